#!/bin/sh
# venv.sh FOLDER [PACKAGE...] makes a virtual environment that holds some of the installed tools, with no network.
set -eu
tools=$PROJECT/.tools/python
folder=$1
shift
"$tools/bin/python" -m venv --without-pip "$folder"
echo '*' >"$folder/.gitignore"
for package; do
  case $package in
  pytest) names='pytest _pytest py.py pluggy iniconfig packaging pygments exceptiongroup tomli typing_extensions.py' ;;
  django) names='django asgiref sqlparse typing_extensions.py' ;;
  setuptools) names='setuptools _distutils_hack distutils-precedence.pth' ;;
  plugins) names='pytest_cov coverage xdist pytest_xdist execnet pytest_rerunfailures pytest_rerunfailures.py syrupy' ;;
  esac
  for name in $names; do
    find "$tools"/lib/*/site-packages -maxdepth 1 \( -name "$name" -o -name "$name-*.dist-info" \) \
      -exec ln -s {} "$folder"/lib/*/site-packages \;
  done
done
