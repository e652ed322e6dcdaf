#!/usr/bin/env bash
# Installs the linters that the gate's transcripts run. The test runners come from the languages' own scripts.
set -euo pipefail

bash .ci/python.sh
bash .ci/javascript.sh

tools=$PWD/.tools/gate
packages=(eslint@9.39.1 prettier@3.6.2 @biomejs/biome@2.3.8 pyright@1.1.407)

if [[ ! -f $tools/installed || $(<"$tools/installed") != "${packages[*]}" ]]; then
  rm -rf "$tools"
  mkdir -p "$tools"
  npm install --prefix "$tools" --silent --no-audit --no-fund --ignore-scripts --save-exact "${packages[@]}"
  echo "${packages[*]}" >"$tools/installed"
fi
