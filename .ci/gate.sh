#!/usr/bin/env bash
# Installs the linters that the gate's transcripts run. The test runners come from the languages' own scripts.
# With `lint`, also checks the pytest plugin.
set -euo pipefail

for language in python javascript rust java; do
  bash ".ci/$language.sh"
done

tools=$PWD/.tools/gate
packages=(eslint@9.39.1 prettier@3.6.2 @biomejs/biome@2.3.8 pyright@1.1.407 c8@10.1.3)

if [[ ! -f $tools/installed || $(<"$tools/installed") != "${packages[*]}" ]]; then
  rm -rf "$tools"
  mkdir -p "$tools"
  npm install --prefix "$tools" --silent --no-audit --no-fund --ignore-scripts --save-exact "${packages[@]}"
  echo "${packages[*]}" >"$tools/installed"
fi

if [[ ${1:-} == lint ]]; then
  python=.tools/python
  style=(--no-cache --line-length 130 --target-version py39)
  "$python/bin/ruff" check "${style[@]}" --select E,F,I,B,UP,SIM pipeline/gate/step/shim
  "$python/bin/ruff" format "${style[@]}" --check pipeline/gate/step/shim
  "$python/bin/mypy" --strict --cache-dir "$python/mypy-cache" pipeline/gate/step/shim
fi
