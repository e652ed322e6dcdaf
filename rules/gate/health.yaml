# What `assay doctor` asks of a repository's files. A check fails when `fails` gives any text:
# the files at fault. The gate's doctor step fails on those of high severity.
health:
  - id: manifests
    severity: high
    fails: >-
      (grep("pyproject.toml", r'^\s*[^#\s]') && pyproject == {} ? ["pyproject.toml"] : []) +
      (grep("Cargo.toml", r'^\s*[^#\s]') && toml("Cargo.toml") == {} ? ["Cargo.toml"] : []) +
      (grep("package.json", '"') && manifest == {} ? ["package.json"] : [])
    problem: cannot be parsed
    remedy: Mend its syntax.

  - id: stdlib_shadowing
    severity: medium
    fails: >-
      glob("src/{abc,argparse,asyncio,collections,copy,csv,dataclasses,datetime,email,enum,functools,html,http,inspect,json,logging,math,pathlib,platform,queue,random,re,select,signal,socket,string,subprocess,token,tomllib,types,typing,unittest}{.py,/__init__.py}").filter(f, !exists("src/__init__.py"))
    problem: hides a module of Python's standard library
    remedy: Rename it.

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

  - id: license
    severity: low
    release: true
    fails: 'exists("{LICENSE,LICENCE,COPYING,UNLICENSE,license,License}*") || exists("LICENSES/*") ? [] : ["LICENSE"]'
    problem: is missing
    remedy: Add the licence that the release is under.
