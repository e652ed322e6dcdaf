# How to tell whether an edit to configuration or to a script changes what it
# does. The first format that fits a file wins.
#
# files, starts: globs, or a pattern for the file's first line.
# read:    json, yaml, toml, xml, shell, pairs (name = value, in sections), recipes or lines.
# comment: for pairs, recipes and lines, a line that is passed over.
# heading: for recipes, the line that starts one. Its group is the name.
# exact:   text that the reader would lose or ignore, and that must stay as it is.
# counted: the same for its first group, in any order.
# prose:   a setting's path, or a statement, whose change is only one of wording.
formats:
  # In a task file only the commands count. The rest is build settings.
  - read: recipes
    files: ["{Makefile,makefile,GNUmakefile}"]
    heading: '^([^:=]+)::?(?:$|[^:=])'
    comment: '^( |(ifn?(eq|def)|else|endif)\b)|^\s*@?(#|(echo|printf)( [^$`<>|;&]*)?$)'
    examples:
      - {path: Makefile, old: "a:\n\trm b\n", new: "a:\n\trm -r b\n", is: behaviour}
      - {path: Makefile, old: "a:\n\tb\nc:\n", new: "a:\nc:\n\tb\n", is: behaviour}
      - {path: Makefile, old: "a:\nifdef X\n\tb\nendif\n", new: "a:\nifdef X\n\tc\nendif\n", is: behaviour}
      - {path: Makefile, old: "a:\n\t@echo b >c\n", new: "a:\n\t@echo d >c\n", is: behaviour}
      - {path: Makefile, old: "V := 1\na: b.o\n\tcc $^\n", new: "V := 2\na: b.o c.o\n\t@echo linking\n\tcc $^\n", is: same}
      - {path: Makefile, old: "a:\n\tb\nS = \\\n\ta.c\n", new: "a:\n\tb\nS = \\\n\ta.c \\\n\tb.c\n", is: same}

  - read: recipes
    files: ["{justfile,Justfile}"]
    heading: '^@?([\w-]+)(?: .*)?:(?:$|\s)'
    comment: '^\s*@?(#([^!]|$)|(echo|printf)( [^$`<>|;&]*)?$)'
    examples:
      - {path: justfile, old: "a b='c':\n  rm {{b}}\n", new: "a b='c':\n  rm -r {{b}}\n", is: behaviour}
      - {path: justfile, old: "v := '1'\na:\n  b\n", new: "v := '2'\n# why\na:\n    b\n", is: same}

  - read: yaml
    files: ["Taskfile.{yml,yaml}"]
    prose: '^(version|vars|env|dotenv|includes|output|silent)\b|^tasks\.[^.]+\.(desc|summary|aliases|label|vars|env|deps|sources|generates|silent)\b'
    examples:
      - {path: Taskfile.yml, old: "tasks: {a: {cmds: [b]}}", new: "tasks: {a: {cmds: [c]}}", is: behaviour}
      - {path: Taskfile.yml, old: "vars: {V: 1}", new: "vars: {V: 2}", is: wording}
      - {path: Taskfile.yml, old: "vars: {V: 1}", new: "vars: {V: 1} # why", is: same}

  - read: json
    files: ["*.{json,jsonc,json5,jsonld,webmanifest}"]
    prose: &prose_key '(?i)^version$|(^|\.)(\$schema|funding|donations?|sponsors?|maintainers?|contributors?|\$?comment|//|_\w*comment|description|summary|title|help|label|message|notes?|examples?|authors?|homepage|keywords|copyright|license|(display_?)name|\w*docs?)(\[\d+\]|\.|$)'
    examples:
      - {path: a.json, old: '{"a": 1, "b": [2]}', new: "{\n  // why\n  \"b\": [2],\n  \"a\": 1\n}", is: same}
      - {path: a.json, old: '{"a": {"port": 80}}', new: '{"a": {"port": "80"}}', is: behaviour}
      - {path: a.json, old: '{"a": [1, 2]}', new: '{"a": [2, 1]}', is: behaviour}
      - {path: a.json, old: '{"a": []}', new: '{"a": {}}', is: behaviour}
      - {path: a.json, old: '{"a.b": 1}', new: '{"a": {"b": 1}}', is: behaviour}
      - {path: a.json, old: '{"description": "x"}', new: '{"description": "y"}', is: wording}
      - {path: a.json, old: '{"a": 1}', new: '{"a": ', is: unknown}

  - read: yaml
    files: ["*.{yaml,yml}"]
    exact: '(?m)\{\{.*\}\}|\{%.*%\}|(^|\s)![!\w].*|^#(!|cloud-config|@).*|^\s*\? .*'
    # Without quotes, YAML 1.1 takes these for booleans, numbers and dates.
    counted: '(?mi)^[^#\n]*?[:,\[-] +(yes|no|on|off|y|n|\d+:[\d:]+|\d{4}-\d\d-\d\d|0\d+)\b'
    prose: *prose_key
    examples:
      - {path: a.yaml, old: "a: 1\nb: x\n", new: "\uFEFF# why\r\nb:   'x'\r\na: 1\r\n", is: same}
      - {path: a.yaml, old: "a: 1\n", new: "a: 2\n", is: behaviour}
      - {path: a.yaml, old: "a: 'no'\n", new: "a: no\n", is: behaviour}
      - {path: a.yaml, old: "a: no\nb: yes\n", new: "b: yes\na: no\n", is: same}
      - {path: a.yaml, old: "a: !Ref x\n", new: "a: !Sub x\n", is: behaviour}
      - {path: a.yaml, old: "a: {{ .x }}\n", new: "a: {{ .y }}\n", is: behaviour}

  - read: toml
    files: ["*.toml"]
    prose: *prose_key
    examples:
      - {path: a.toml, old: "[s]\na = 1\nb = 2\n", new: "s = {b = 2, a = 1} # why\n", is: same}
      - {path: a.toml, old: "a = 1\n", new: "a = 1\nb = 2\n", is: behaviour}

  - read: xml
    files: ["*.{xml,plist,xsd,props,targets}"]
    prose: *prose_key
    examples:
      - {path: a.xml, old: '<a x="1" y="2"><b>c</b></a>', new: "<a y='2' x='1'>\n  <!-- why -->\n  <b>c</b>\n</a>", is: same}
      - {path: a.xml, old: '<a><b/><c/></a>', new: '<a><c/><b/></a>', is: behaviour}
      - {path: a.xml, old: '<a><b/><c/></a>', new: '<a><b><c/></b></a>', is: behaviour}

  - read: shell
    files: ["*.{sh,bash}"]
    starts: '^#!.*\b(ba|da)?sh\b'
    exact: '\A(#!.*|\x{FEFF})|\r'
    prose: '^(echo|printf|log\w*|info|warn\w*) [^$`]*$'
    examples:
      - {path: a.sh, old: "if a; then b; fi\n", new: "# why\nif a\nthen\n    b\nfi\n", is: same}
      - {path: run, old: "#!/bin/sh\nrm -f a\n", new: "#!/bin/sh\nrm -rf a\n", is: behaviour}
      - {path: a.sh, old: "a\n", new: "a\r\n", is: behaviour}
      - {path: a.sh, old: "a && b\n", new: "a || b\n", is: behaviour}
      - {path: a.sh, old: "#!/bin/sh\na\n", new: "#!/bin/sh -e\na\n", is: behaviour}
      - {path: a.sh, old: "echo done\n", new: "echo finished\n", is: wording}
      - {path: run, old: "rm a\n", new: "rm b\n", is: unknown}

  - read: pairs
    files: ["*.{ini,cfg,properties,env}", ".env", ".env.*"]
    comment: '^\s*[#;]'
    exact: '="[^"]*\n[^"]*"'
    prose: *prose_key
    examples:
      - {path: a.ini, old: "[s]\na = 1\nb = 2\n", new: "; why\n[s]\nb = 2\n\na = 1\n", is: same}
      - {path: a.ini, old: "[s]\na = 1\n[t]\n", new: "[s]\n[t]\na = 1\n", is: behaviour}
      - {path: .env, old: "A=1\nB=$A\n", new: "B=$A\nA=1\n", is: behaviour}
      - {path: .env, old: "A=1\nA=2\n", new: "A=2\nA=1\n", is: behaviour}

  - read: lines
    files: ["{Dockerfile,Containerfile}{,.*}", "*.{dockerfile,conf,service,timer,tf,tfvars,hcl,ps1}", "{Procfile,Caddyfile,crontab}"]
    comment: '^\s*#'
    exact: '(?m)^#\s*(syntax|escape)=.*|^#[Rr]equires.*|(?s:(<<|@["'']).*)'
    prose: '(?i)^(LABEL|MAINTAINER|description|Write-Host)\b'
    examples:
      - {path: Dockerfile, old: "FROM a\nRUN b c\n", new: "# why\nFROM a\n\nRUN  b   c\n", is: same}
      - {path: Dockerfile, old: "RUN a\nRUN b\n", new: "RUN b\nRUN a\n", is: behaviour}
      - {path: a.tf, old: "a = \"b c\"\n", new: "a = \"b  c\"\n", is: behaviour}

  - read: lines
    files: ["*.sql"]
    comment: '^\s*--'
    exact: '(?mi)^\s*--\s*(\+|name:|migrate:|changeset|liquibase).*'
    examples:
      - {path: a.sql, old: "SELECT 1;\n", new: "-- why\nSELECT   1;\n", is: same}
      - {path: a.sql, old: "-- +goose Up\nDROP a;\n", new: "-- +goose Down\nDROP a;\n", is: behaviour}

# Files of those formats whose values are words for people, or are only an illustration.
wording:
  - "**/{locale,locales,i18n,l10n,lang,langs,translations,messages}/**"
  - "{messages,strings}*.{properties,xml,json}"
  - "*.{example,sample}{,.*}"
  - "**/{,_}{snippets,samples}/**"
  - "{FUNDING,funding,codemeta,.zenodo}.*"
