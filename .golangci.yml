version: "2"

linters:
  default: standard
  enable:
    - bodyclose
    - copyloopvar
    - depguard
    - errorlint
    - gocritic
    - intrange
    - misspell
    - nilerr
    - nolintlint
    - revive
    - unconvert
    - unparam
    - usetesting
  settings:
    misspell:
      ignore-rules: [dependant, dependants]
    # Imports run down this list and never up:
    # cmd, batch, gate, check, run, probe, ingest, policy | compiler, evidence, model, rules.
    depguard:
      rules:
        pipeline:
          files: ["${config-path}/pipeline/**"]
          deny:
            - {pkg: github.com/assay-gate/assay/cmd, desc: stages know no front end}
        gate:
          files: ["${config-path}/pipeline/gate/**"]
          deny:
            - &batch {pkg: github.com/assay-gate/assay/pipeline/batch, desc: imports run down the stages}
        check:
          files: ["${config-path}/pipeline/check/**"]
          deny:
            - *batch
            - &gate {pkg: github.com/assay-gate/assay/pipeline/gate, desc: imports run down the stages}
        run:
          files: ["${config-path}/pipeline/run/**"]
          deny:
            - *batch
            - *gate
            - &check {pkg: github.com/assay-gate/assay/pipeline/check, desc: imports run down the stages}
        probe:
          files: ["${config-path}/pipeline/probe/**"]
          deny:
            - *batch
            - *gate
            - *check
            - &run {pkg: github.com/assay-gate/assay/pipeline/run, desc: imports run down the stages}
        ingest:
          files: ["${config-path}/pipeline/ingest/**"]
          deny:
            - *batch
            - *gate
            - *check
            - *run
            - {pkg: github.com/assay-gate/assay/pipeline/probe, desc: imports run down the stages}
        policy:
          files: ["${config-path}/policy/**"]
          deny:
            - &cmd {pkg: github.com/assay-gate/assay/cmd, desc: imports run down the layout}
            - &pipeline {pkg: github.com/assay-gate/assay/pipeline, desc: imports run down the layout}
            - &compiler {pkg: github.com/assay-gate/assay/compiler, desc: only stages and front ends use the compiler}
        compiler:
          files: ["${config-path}/compiler/**"]
          deny:
            - *cmd
            - *pipeline
            - &policy {pkg: github.com/assay-gate/assay/policy, desc: only stages and front ends use the policy}
        evidence:
          files: ["${config-path}/evidence/**"]
          deny: [*cmd, *pipeline, *compiler, *policy]
        leaves:
          files: ["${config-path}/evidence/model/**", "${config-path}/rules/**"]
          deny:
            - {pkg: github.com/assay-gate/assay, desc: values and rules import nothing of ours}

formatters:
  enable: [gofmt, goimports]
  settings:
    goimports:
      local-prefixes: [github.com/assay-gate/assay]

issues:
  max-issues-per-linter: 0
  max-same-issues: 0
