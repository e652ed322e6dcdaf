#!/usr/bin/env bash
# Gives the Rust transcripts a toolchain that works without a home folder, and nextest.
# The adapter has no shims, so `lint` adds nothing.
set -euo pipefail

tools=$PWD/.tools/rust
nextest=0.9.132

mkdir -p "$tools"
ln -sfn "$(rustc --print sysroot)" "$tools/toolchain"

if [[ $("$tools/nextest/bin/cargo-nextest" --version 2>/dev/null) != "cargo-nextest $nextest"* ]]; then
  rm -rf "$tools/nextest"
  if command -v micromamba >/dev/null; then
    micromamba create -y -q -p "$tools/nextest" -c conda-forge "cargo-nextest=$nextest"
  else
    cargo install --quiet --locked --root "$tools/nextest" "cargo-nextest@$nextest"
  fi
fi
