#!/usr/bin/env bash
# Installs those toolchains of the checked languages that this machine lacks. It runs before the other scripts.
set -euo pipefail

missing=()
for need in python3:python=3.12 npm:nodejs=22 cargo:rust javac:openjdk=17 mvn:maven cmake:cmake; do
  command -v "${need%%:*}" >/dev/null || missing+=("${need#*:}")
done
[ ${#missing[@]} -gt 0 ] || exit 0

if ! command -v micromamba >/dev/null; then
  echo "The tests need ${missing[*]}. Install them, or micromamba to have this script do it, then run it again." >&2
  exit 1
fi
action=$([ -d .tools/base ] && echo install || echo create)
micromamba "$action" -y -q -p "$PWD/.tools/base" -c conda-forge "${missing[@]}"
