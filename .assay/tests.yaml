# How Assay checks itself. Only the quick packages are here: the transcripts in
# cmd/assay take minutes, and pipeline/batch/fleet needs Temporal.
version: 1

# Each tree answers for its own code, so that a change builds and reruns few packages.
packages:
  - {root: compiler, command: &all [go, test, ./...], paths: ["compiler/*", "rules/*"]}
  - {root: evidence, command: *all}
  - {root: policy, command: *all}
  - {root: pipeline/ingest, command: *all}
  - {root: pipeline/probe, command: *all, paths: ["pipeline/probe/*", "rules/*", "!rules/*/*"]}
  - {root: pipeline/run, command: *all, paths: ["pipeline/run/*", "rules/runners/*"]}
  - {root: pipeline/check, command: *all, paths: ["pipeline/check/*", "rules/*", "!rules/runners/*", "!rules/gate/*"]}
  - {root: pipeline/gate, command: *all, paths: ["pipeline/gate/*", "rules/gate/*"]}
  - {root: pipeline/batch, command: [go, test, ./job, ./kept, ./pool, ./query]}
  - {root: bench, command: *all}
  # It takes the rest too, since a path that no suite claims would run them all.
  - {root: cmd/internal, command: *all, paths: ["*", "!bench/*", "!compiler/*", "!evidence/*", "!pipeline/*", "!policy/*", "!rules/*"]}

# Shims and scripts in other languages, which only the transcripts run, and fixtures.
exclude:
  - "*.{c,cjs,exs,java,js,mjs,php,py,rb,rs,scala,sh,ts}"
  - "testdata/**"
