# How Assay checks itself. Only the quick packages are here: the transcripts in
# cmd/assay take minutes, and pipeline/batch/fleet needs Temporal.
version: 1
packages:
  # These three trees answer for their own code, so a survivor reruns no later stage.
  - {root: compiler, command: [go, test, ./...], paths: ["compiler/*", "rules/*", go.mod, go.sum]}
  - {root: policy, command: [go, test, ./...], paths: ["policy/*", go.mod, go.sum]}
  - {root: pipeline/probe, command: [go, test, ./...], paths: ["pipeline/probe/*", "rules/*", go.mod, go.sum]}
  - command: [go, test, ./bench/..., ./cmd/internal/..., ./evidence/..., ./pipeline/check/..., ./pipeline/gate/..., ./pipeline/ingest, ./pipeline/run/...,
      ./pipeline/batch/job, ./pipeline/batch/kept, ./pipeline/batch/pool, ./pipeline/batch/query]
    paths: ["*", "!compiler/*", "!policy/*", "!pipeline/probe/*"]

# Shims and scripts in other languages, which only the transcripts run, and fixtures.
exclude:
  - "*.{c,cjs,exs,java,js,mjs,php,py,rb,rs,scala,sh,ts}"
  - "testdata/**"
