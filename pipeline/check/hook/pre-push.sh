#!/bin/sh
# Written by `assay hook install`. `assay hook uninstall` puts back what was here.
refs=$(cat)
replay() { [ -z "$refs" ] || printf '%s\n' "$refs"; }

earlier=$(dirname "$0")/../hooks.before-assay/pre-push
if [ -x "$earlier" ]; then
  replay | "$earlier" "$@" || exit
fi

# A graphical client's PATH may lack Assay, so its place at install time comes first.
assay=PROGRAM
[ -x "$assay" ] || assay=$(command -v assay) || {
  echo "NOT_RUN: assay is not on PATH, so this push was not checked. Run \`assay hook install\` again." >&2
  exit 0
}
replay | "$assay" hook run "$@"
