#!/usr/bin/env bash
# Installs what the Python transcripts use. With `lint`, also checks the shim.
set -euo pipefail

tools=.tools/python
packages=(
  pytest==8.4.2 pytest-cov==7.0.0 pytest-xdist==3.8.0 pytest-rerunfailures==15.1 syrupy==4.9.1
  django==4.2.24 setuptools==80.9.0 ruff==0.13.0 mypy==1.18.1
)

if [[ "$(cat "$tools/installed" 2>/dev/null)" != "$PWD ${packages[*]}" ]]; then
  rm -rf "$tools"
  python3 -m venv "$tools"
  "$tools/bin/pip" install --quiet --disable-pip-version-check "${packages[@]}"
  echo "$PWD ${packages[*]}" >"$tools/installed"
fi

if [[ "${1:-}" == lint ]]; then
  shim=pipeline/run/adapter/python/venv/assay_shim
  style=(--no-cache --line-length 130 --target-version py39)
  "$tools/bin/ruff" check "${style[@]}" --select E,F,I,B,UP,SIM "$shim"
  "$tools/bin/ruff" format "${style[@]}" --check "$shim"
  "$tools/bin/mypy" --strict --cache-dir "$tools/mypy-cache" "$shim"
fi
