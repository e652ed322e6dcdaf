#!/usr/bin/env bash
# Fetches the Go modules. With "lint", also checks the switch that the Go adapter
# embeds, which no other build of this project compiles.
set -euo pipefail

go mod download
[ "${1:-}" = lint ] || exit 0

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
sed 's/COUNT/1/' pipeline/run/adapter/gotest/switch.go.txt >"$scratch/switch.go"
printf 'module switch\n\ngo 1.11\n' >"$scratch/go.mod"
test -z "$(gofmt -l "$scratch")"
go -C "$scratch" vet .
