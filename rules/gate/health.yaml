# What `assay doctor` asks of a repository's files. A check fails when `fails` gives any text:
# the files at fault, or the settings `in` one file. `grave_when` raises its severity to high.
# The gate's doctor step fails on those of high severity, or medium with --strict.
health:
  - id: manifests
    severity: high
    fails: >-
      (grep("pyproject.toml", r'^\s*[^#\s]') && pyproject == {} ? ["pyproject.toml"] : []) +
      (grep("Cargo.toml", r'^\s*[^#\s]') && toml("Cargo.toml") == {} ? ["Cargo.toml"] : []) +
      (grep("package.json", '"') && manifest == {} ? ["package.json"] : []) +
      (grep(".pre-commit-config.yaml", '^repos:') && yaml(".pre-commit-config.yaml") == {} ? [".pre-commit-config.yaml"] : [])
    problem: cannot be parsed
    remedy: Mend its syntax.

  - id: ci_workflows
    severity: medium
    fails: glob(".{github,forgejo,gitea}/workflows/*.{yml,yaml}").filter(f, grep(f, '^jobs:') && yaml(f) == {})
    problem: cannot be parsed, so it runs nothing
    remedy: Mend its syntax.

  # Code that imports from `src.` hides nothing, so this is certain only where the settings put src on the import path.
  - id: stdlib_shadowing
    severity: medium
    grave_when: >-
      ["pyproject.toml", "setup.cfg", "pytest.ini", "tox.ini"].exists(c, grep(c, r'^(pythonpath|where|package[-_]dir) *=.*\bsrc([^\w/]|$)'))
    fails: >-
      glob("src/{abc,argparse,asyncio,collections,copy,csv,dataclasses,datetime,email,enum,functools,html,http,inspect,json,logging,math,pathlib,platform,queue,random,re,select,signal,socket,string,subprocess,token,tomllib,types,typing,unittest}{.py,/__init__.py}").filter(f, !exists("src/__init__.py"))
    problem: hides a module of Python's standard library
    remedy: Rename it.

  - id: sdetkit_settings
    severity: low
    fails: >-
      ["doctor_args", "ci_templates"].filter(k, ["assay", "sdetkit"].exists(t, pyproject.?tool[?t].?gate[?k].hasValue())) +
      (has(pyproject.tool.sdetkit.doctor.release_tag_check_script) ? ["release_tag_check_script"] : [])
    in: pyproject.toml
    problem: is not read by Assay
    remedy: Remove it. A check of your own goes under gate.steps in .assay/tests.yaml.

  - id: commitscale_policy
    severity: medium
    fails: glob(".commitscale/policy.yaml")
    problem: is not read by Assay
    remedy: Write its rules in .assay/policy.yaml.

  - id: release_version
    severity: high
    release: true
    fails: >-
      [pyproject.?project.?version, pyproject.?tool.?poetry.?version, manifest.?version, toml("Cargo.toml").?package.?version]
        .map(v, v.orValue("")).filter(v, type(v) == string && v != "" && v != "0.0.0")
        .map(v, glob("{CHANGELOG,CHANGES,HISTORY,NEWS,Changelog,History,changelog}{,.md,.rst,.txt}")
          .filter(f, !captures(f, r'^(?:#+ *)?(?:[\w@/-]+ )?[\[`]?v?(\d+\.\d+[\w.+-]*)').exists(h, h == v)))
        .flatten()
    problem: has no heading for the version in the manifest
    remedy: Add the release's heading, or correct the version.

  # Some projects keep their notes on the forge alone.
  - id: changelog
    severity: medium
    release: true
    fails: 'exists("{,doc/,docs/}{CHANGE,HISTORY,NEWS,RELEASE,Change,History,change,history,news,release}*") ? [] : ["CHANGELOG.md"]'
    problem: is missing, so nothing describes the release
    remedy: Add one, with a heading for the version.

  - id: security_policy
    severity: low
    release: true
    fails: 'exists("{,.github/,docs/}{SECURITY,security}{,.md,.rst,.txt}") ? [] : ["SECURITY.md"]'
    problem: is missing
    remedy: Say in it how to report a vulnerability.

  - id: license
    severity: low
    release: true
    fails: 'exists("{LICENSE,LICENCE,COPYING,UNLICENSE,license,License}*") || exists("LICENSES/*") ? [] : ["LICENSE"]'
    problem: is missing
    remedy: Add the licence that the release is under.
