# What `assay gate release` scans for. A finding of high severity fails its step; any other asks for a review.

# Here, and in tests, calls and lockfiles are not scanned, and a secret only asks for a review.
not_shipped: ["**/{vendor,_vendor,node_modules,third_party,third-party,.yarn,testdata,fixtures,__fixtures__,test,tests,__tests__}/**", "*.min.js"]

# The files that pin versions. Each format has a reader in evidence/lockfile.
lockfiles:
  - {ecosystem: PyPI, format: python, files: [uv.lock, poetry.lock, pdm.lock]}
  - {ecosystem: PyPI, format: pipenv, files: [Pipfile.lock]}
  - {ecosystem: PyPI, format: requirements, files: ["*requirements*.txt", "**/*requirements/*.txt"], may_be_loose: true}
  - {ecosystem: npm, format: npm, files: [package-lock.json, npm-shrinkwrap.json]}
  - {ecosystem: npm, format: pnpm, files: [pnpm-lock.yaml]}
  - {ecosystem: npm, format: yarn, files: [yarn.lock]}
  - {ecosystem: npm, format: bun, files: [bun.lock]}
  - {ecosystem: npm, format: bun-binary, files: [bun.lockb]}
  - {ecosystem: Go, format: go, files: [go.mod]}
  - {ecosystem: crates.io, format: cargo, files: [Cargo.lock]}

# Each ecosystem's type in the SBOM's package URLs.
package_urls: {PyPI: pypi, npm: npm, Go: golang, crates.io: cargo}

# An advisory with one of these ratings asks for a review. Any other, or none, fails the step.
minor_severities: [LOW, MODERATE, MEDIUM, INFORMATIONAL]

# Dependencies that are declared, with no file that says which versions get installed.
unpinned:
  - {ecosystem: PyPI, file: pyproject.toml, when: 'pyproject.?project.?dependencies.orValue([]) != [] || pyproject.?tool.?poetry.?dependencies.orValue({}).size() > 1'}
  - {ecosystem: PyPI, file: requirements.txt, when: 'grep("requirements.txt", "^[A-Za-z]")'}
  - {ecosystem: npm, file: package.json, when: 'manifest.?dependencies.orValue({}) != {}'}
  - {ecosystem: crates.io, file: Cargo.toml, when: 'toml("Cargo.toml").?dependencies.orValue({}) != {}'}

grammars:
  python: "*.py"
  go: "*.go"
  java: "*.java"
  javascript: "*.{js,mjs,cjs,jsx}"
  typescript: "*.{ts,mts,cts}"
  tsx: "*.tsx"

# A query captures the call as @call. It is passed over if the call's text matches `unless`.
# Only a file that matches `hint` is parsed. Each of `finds` is found on its last line.
calls:
  - id: python-eval
    grammars: [python]
    severity: high
    message: eval and exec run text as code
    hint: '\b(eval|exec)\('
    query: '(call function: (identifier) @f (#any-of? @f "eval" "exec")) @call'
    unless: '^\w+\(("[^"]*"|''[^'']*'')[,)]'
    finds: ["eval(text)", "exec(f'{x}', {})"]
    quiet: ["model.eval()", "ast.literal_eval(text)", "# eval(text)", "exec('import os')"]

  - id: python-shell
    grammars: [python]
    severity: high
    message: a shell reads this command; pass a list of words to subprocess
    hint: 'shell\s*=\s*True|os\.(system|popen)'
    query: |
      (call arguments: (argument_list (keyword_argument name: (identifier) @k value: (true)) (#eq? @k "shell"))) @call
      (call function: (attribute) @f (#any-of? @f "os.system" "os.popen")) @call
    unless: '^[\w.]+\(\s*("[^"]*"|''[^'']*'')\s*[,)]'
    finds: ["subprocess.run(line, shell=True)", "os.system('rm ' + path)"]
    quiet: ["subprocess.run(line, shell=False)", "os.system('clear')"]

  - id: python-unpickle
    grammars: [python]
    severity: high
    message: loading a pickle runs code from its data
    hint: '(pickle|marshal|dill)\.load'
    query: '(call function: (attribute) @f (#match? @f "^(c?[pP]ickle|marshal|dill)[.]loads?$")) @call'
    finds: ["pickle.loads(data)"]
    quiet: ["pickle.dumps(data)", "json.loads(data)"]

  - id: python-yaml-load
    grammars: [python]
    severity: high
    message: this YAML loader can build any object; use yaml.safe_load
    hint: 'yaml\.(unsafe_)?load'
    query: '(call function: (attribute) @f (#match? @f "^yaml[.](unsafe_)?load(_all)?$")) @call'
    unless: '(Safe|Base)Loader'
    finds: ["yaml.load(text)", "yaml.load(text, Loader=yaml.Loader)"]
    quiet: ["yaml.safe_load(text)", "yaml.load(text, Loader=yaml.CSafeLoader)"]

  - id: python-request-path
    grammars: [python]
    severity: high
    message: the request chooses this path, and may reach any file; use safe_join or send_from_directory
    hint: '\brequest\.(args|form|values|GET|POST|query_params)\b'
    query: |
      (call
        function: (_) @f (#match? @f "^(open|(flask[.])?send_file|os[.](remove|unlink)|shutil[.]rmtree)$")
        arguments: (argument_list . (_) @path (#match? @path "(^|[^A-Za-z_])request[.](args|form|values|GET|POST|query_params)[.\\[]"))) @call
    # A call or a lookup may well make the value safe.
    unless: '^[\w.]+\((?s:.*)(safe|secure|sanit|clean|valid|basename|\bint\(|\w\[request)'
    finds: ["open(request.args['name'])", "send_file(os.path.join(root, request.args.get('name')))"]
    quiet: ["open(secure_filename(request.args['name']))", "open(FILES[request.args['name']])", "open(path, request.args['mode'])"]

  - id: python-tar-traversal
    grammars: [python]
    severity: medium
    message: before Python 3.14 an archive's members can land outside the folder; pass filter="data"
    hint: '\btarfile\b'
    query: '(call function: (attribute) @f (#match? @f "^(tar(_?file|ball)?|tarfile[.]open[(].*[)])[.]extractall$")) @call'
    unless: '(filter|members)\s*=|\*\*'
    finds: ["tarfile.open(name).extractall(to)", "with tarfile.open(name) as tar: tar.extractall(to)"]
    quiet: ["tarfile.open(name).extractall(to, filter='data')", "import tarfile; zipped.extractall(to)"]

  - id: python-empty-except
    grammars: [python]
    severity: medium
    message: this hides every error, and Ctrl-C too; name the exceptions
    hint: 'except( BaseException)?:'
    query: '((except_clause) @call (#match? @call "^except( BaseException)?:\\s*pass\\s*$"))'
    finds: ["try: f()\nexcept: pass"]
    quiet: ["try:\n    f()\nexcept KeyError:\n    pass\n", "try:\n    f()\nexcept:\n    undo()\n    raise\n"]

  - id: python-weak-hash
    grammars: [python]
    severity: medium
    message: MD5 and SHA-1 are not safe against collisions
    hint: 'hashlib\.(md5|sha1)'
    query: '(call function: (attribute) @f (#any-of? @f "hashlib.md5" "hashlib.sha1")) @call'
    unless: 'usedforsecurity\s*=\s*False'
    finds: ["hashlib.md5(data)"]
    quiet: ["hashlib.md5(data, usedforsecurity=False)", "hashlib.sha256(data)"]

  - id: python-no-timeout
    grammars: [python]
    severity: medium
    message: this request waits for ever; give it a timeout
    hint: '\brequests\.|urlopen'
    query: '(call function: (_) @f (#match? @f "^(requests[.](get|post|put|patch|delete|head|request)|(urllib[.]request[.])?urlopen)$")) @call'
    unless: 'timeout|\*\*'
    finds: ["requests.get(url)"]
    quiet: ["requests.get(url, timeout=5)", "requests.get(url, **options)"]

  - id: js-eval
    grammars: &js [javascript, typescript, tsx]
    severity: high
    message: eval and Function run text as code
    hint: '\b(eval|Function)\('
    query: |
      (call_expression function: (identifier) @f (#eq? @f "eval")) @call
      (new_expression constructor: (identifier) @f (#eq? @f "Function")) @call
    unless: '^[\w ]+\(("[^"]*"|''[^'']*'')\)'
    finds: ["eval(text)", "new Function('a', body)"]
    quiet: ["page.eval(text)", "new Function('return this')"]

  - id: js-shell
    grammars: *js
    severity: high
    message: a shell reads this computed command; use execFile or spawn
    hint: child_process
    query: |
      (call_expression
        function: (_) @f (#match? @f "^((cp|child_process|childProcess)[.])?exec(Sync)?$")
        arguments: (arguments . [(binary_expression) (template_string (template_substitution))])) @call
    finds: ["require('child_process'); execSync(`rm ${path}`)", "cp = require('child_process'); cp.exec('rm ' + path)"]
    quiet: ["require('child_process'); execSync(`git status`); pattern.exec(a + b)"]

  - id: go-shell
    grammars: [go]
    severity: high
    message: a shell reads this computed command; pass its words to exec.Command
    hint: 'exec\.Command'
    query: |
      (call_expression
        function: (selector_expression) @f (#match? @f "^exec[.]Command(Context)?$")
        arguments: (argument_list
          (interpreted_string_literal) @shell (#match? @shell "[\"/](ba|z)?sh\"$") .
          (interpreted_string_literal) @flag (#eq? @flag "\"-c\"") .
          [(binary_expression) (call_expression)])) @call
    finds: ['var c = exec.Command("sh", "-c", "rm "+path)']
    quiet: ['var c = exec.Command("sh", "-c", "ls")', 'var c = exec.Command("rm", "-c", dir+name)']

  - id: go-unverified-tls
    grammars: [go]
    severity: medium
    message: this turns off the checking of certificates
    hint: InsecureSkipVerify
    query: '(keyed_element (literal_element) @k (literal_element (true)) (#eq? @k "InsecureSkipVerify")) @call'
    finds: ["var c = tls.Config{InsecureSkipVerify: true}"]
    quiet: ["var c = tls.Config{InsecureSkipVerify: false}"]

  - id: java-shell
    grammars: [java]
    severity: high
    message: this computed command is split at spaces; pass its words to ProcessBuilder
    hint: getRuntime
    query: |
      (method_invocation
        object: (_) @runtime (#eq? @runtime "Runtime.getRuntime()")
        name: (identifier) @f (#eq? @f "exec")
        arguments: (argument_list . (binary_expression))) @call
    finds: ['class A { void f() { Runtime.getRuntime().exec("rm " + path); } }']
    quiet: ['class A { void f() { Runtime.getRuntime().exec(words); } }']

  - id: java-deserialize
    grammars: [java]
    severity: medium
    message: Java deserialization can run code from its data
    hint: 'ObjectInputStream|XMLDecoder'
    query: '(object_creation_expression type: (type_identifier) @t (#any-of? @t "ObjectInputStream" "XMLDecoder")) @call'
    finds: ["class A { Object o = new ObjectInputStream(in); }"]
    quiet: ["class A { void readObject(ObjectInputStream in) {} }"]
