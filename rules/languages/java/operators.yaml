# Java refuses unreachable statements, variables that may be unset, and a `catch` for
# what is never thrown. It exempts `if (false)`, so most mistakes here leave the code in place.

tables:
  zero:
    - {match: '^(int|short|byte|char|Integer|Short|Byte|Character)$', gives: "0"}
    - {match: '^(long|Long)$', gives: "0L"}
    - {match: '^(float|Float)$', gives: "0f"}
    - {match: '^(double|Double)$', gives: "0d"}
    - {match: '^(boolean|Boolean)$', gives: "false"}
    - {match: '^String$', gives: '""'}
    - {match: '^Optional<', gives: "Optional.empty()"}
    - {match: '^(List|Collection|Iterable)<', gives: "java.util.Collections.emptyList()"}
    - {match: '^(Set|Map)<', gives: "java.util.Collections.empty${1}()"}
    - {match: '(?s)^.+$', gives: "null"}
  misspelt:
    - {match: '(?s)^(.*)"$', gives: '${1}?"'}

operators:
  - id: boundary
    query: '(binary_expression left: (_) @left operator: ["<" "<=" ">" ">="] @site right: (_) @right)'
    swap: {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
    hint: "a test where `{left}` is exactly `{right}`"
    examples:
      - {code: "ok = a < b;", becomes: ["ok = a <= b;"]}
      - {code: "List<A> all = b;"}

  - id: comparison
    query: '(binary_expression operator: ["==" "!=" "<" "<=" ">" ">="] @site) @whole'
    swap: {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
    hint: "a test whose result depends on `{whole}`"
    examples:
      - {code: "ok = a == b;", becomes: ["ok = a != b;"]}
      - {code: "ok = a && b;"}

  - id: arithmetic
    query: |
      (binary_expression operator: ["-" "*" "/" "%" "<<" ">>" ">>>" "&" "|" "^"] @site) @whole
      (assignment_expression operator: ["-=" "*=" "/=" "%=" "|=" "&=" "^=" "<<=" ">>=" ">>>="] @site) @whole
    swap: {"-": "+", "*": "/", "/": "*", "%": "*", "<<": ">>", ">>": "<<", ">>>": "<<", "&": "|", "|": "&", "^": "&",
      "-=": "+=", "*=": "/=", "/=": "*=", "%=": "*=", "|=": "&=", "&=": "|=", "^=": "&=", "<<=": ">>=", ">>=": "<<=", ">>>=": "<<="}
    hint: &exact "a test that checks the exact value of `{whole}`"
    examples:
      - {code: "n = a - b;", becomes: ["n = a + b;"]}
      - {code: "n *= 2;", becomes: ["n /= 2;"]}
      - {code: "n = a;"}

  # `+` also joins strings, which has no opposite. So a sum needs a sign of numbers, or else no sign of text.
  - id: arithmetic
    query: &sum |
      ((binary_expression operator: "+" @site) @whole (#not-match? @whole "\""))
      ((assignment_expression operator: "+=" @site) @whole (#not-match? @whole "\""))
    when: {whole: '\+=? *[0-9][\w.]*$|^[0-9][\w.]* *\+|\.(length|length\(\)|size\(\)|hashCode\(\))$|^[\w.]+ *[*/%-] '}
    swap: &minus {"+": "-", "+=": "-="}
    hint: *exact
    examples:
      - {code: "String s = t.substring(at + 1);", becomes: ["String s = t.substring(at - 1);"]}
      - {code: 's = "n" + 1;'}
      - {code: "s = a + b;"}

  - id: arithmetic
    query: *sum
    unless: {function: '\bString\b|"', whole: "'|[A-Z_]{3}|(?i:name|path|text|prefix|suffix|separator|str(ing)?)\\b"}
    swap: *minus
    hint: *exact
    examples:
      - {code: "n = a + b;", becomes: ["n = a - b;"]}
      - {code: "String s = a + b;"}
      - {code: "use(prefix + b);"}

  - id: arithmetic
    query: '(unary_expression operator: "-" @site operand: (_) @value (#not-match? @value "^[0-9]"))'
    with: "+"
    hint: "a test that checks the sign of `-{value}`"
    examples:
      - {code: "n = -a;", becomes: ["n = +a;"]}
      - {code: "n = -1;"}

  - id: logic
    query: '(binary_expression left: (_) @left operator: ["&&" "||"] @site right: (_) @right) @whole'
    # Where a pattern's variable is in scope, and an assigned one is set, follows from the operator.
    unless: {whole: &binds '\binstanceof\s+(final\s+)?[\w.]+(<[^()]*>)?(\[\])*(\s+\w|\()|\(\w+ *=[^=]'}
    swap: {"&&": "||", "||": "&&"}
    hint: "a test where only one of `{left}` and `{right}` holds"
    examples:
      - {code: "ok = a && b;", becomes: ["ok = a || b;"]}
      - {code: "ok = a instanceof B && c;", becomes: ["ok = a instanceof B || c;"]}
      - {code: "ok = a instanceof B b && b.c;"}

  - id: negation
    query: '(unary_expression operator: "!" operand: (_) @value) @site'
    unless: {site: *binds}
    with: "{value}"
    hint: "a test whose result depends on `{value}`"
    examples:
      - {code: "ok = !a;", becomes: ["ok = a;"]}
      - {code: "ok = !(a instanceof B b);"}

  - id: never
    query: &condition |
      (if_statement condition: (parenthesized_expression (expression) @site))
      (ternary_expression condition: (_) @site)
    unless: {site: '!\(.*\binstanceof\s+[\w.<>?, ]+\s\w+\)|\(\w+ *=[^=]'}
    with: "false && ({site})"
    hint: "a test where `{site}` is true, and that checks the effect"
    examples:
      - {code: "if (a) b();", becomes: ["if (false && (a)) b();"]}
      - {code: "n = a ? 1 : 2;", becomes: ["n = false && (a) ? 1 : 2;"]}
      - {code: "if (!(a instanceof B b)) return;"}

  - id: always
    query: *condition
    unless: {site: '^[^!]*\binstanceof\s+(final\s+)?[\w.]+(<[^()]*>)?(\[\])*(\s+\w|\()|\(\w+ *=[^=]'}
    with: "true || ({site})"
    hint: "a test where `{site}` is false, and that checks the effect"
    examples:
      - {code: "if (a) b();", becomes: ["if (true || (a)) b();"]}
      - {code: "if (a instanceof B b) b.c();"}

  - id: never
    query: |
      (while_statement condition: (parenthesized_expression (expression) @site))
      (do_statement condition: (parenthesized_expression (expression) @site))
      (for_statement condition: (_) @site)
    unless: {site: '^(true|false)$'}
    with: "false && ({site})"
    hint: "a test that goes round this loop and checks what it does"
    examples:
      - {code: "while (a) b();", becomes: ["while (false && (a)) b();"]}
      - {code: "while (true) b();"}

  - id: dropped-call
    query: |
      (block (expression_statement (method_invocation name: (_) @callee)) @site)
      (constructor_body (expression_statement (method_invocation name: (_) @callee)) @site)
      (switch_block_statement_group (expression_statement (method_invocation name: (_) @callee)) @site)
    with: &dead "if (false) { {site} }"
    hint: &effect "a test that checks the effect of `{callee}` here"
    examples:
      - {code: "a.save(b);", becomes: ["if (false) { a.save(b); }"]}
      - {code: "n = switch (a) { default -> b(); };"}

  - id: dropped-call
    # The outer braces keep a later `else` with its own `if`.
    query: |
      (if_statement alternative: (expression_statement (method_invocation name: (_) @callee)) @site)
      (_ body: (expression_statement (method_invocation name: (_) @callee)) @site)
    with: "{ if (false) {site} }"
    hint: *effect
    examples:
      - {code: "for (A a : all) save(a);", becomes: ["for (A a : all) { if (false) save(a); }"]}
      - {code: "if (a) save(a);"}

  - id: dropped-assignment
    # These change what already has a value.
    query: |
      (expression_statement (update_expression (_) @target)) @site
      (expression_statement (assignment_expression left: (_) @target operator: _ @operator) (#not-eq? @operator "=")) @site
      (expression_statement (assignment_expression left: [(array_access) (field_access object: (identifier))] @target operator: "=")) @site
    with: &braced "{ if (false) {site} }"
    hint: &set "a test that depends on `{target}` being set here"
    examples:
      - {code: "n++;", becomes: ["{ if (false) n++; }"]}
      - {code: "a[0] = b;", becomes: ["{ if (false) a[0] = b; }"]}
      - {code: "a = b;"}

  - id: dropped-assignment
    query: '(expression_statement (assignment_expression left: (field_access object: (this)) @target operator: "=")) @site'
    when: {method: .}
    with: *braced
    hint: *set
    examples:
      - {code: "this.a = b;", becomes: ["{ if (false) this.a = b; }"]}
      - {file: "class A { A() { this.a = b; } }"}

  - id: dropped-assignment
    query: '(expression_statement (assignment_expression left: (identifier) @target operator: "=")) @site'
    when: {method: .}
    # A local that is declared without a value must be given one on every path.
    unless: {method: '[{};\n]\s*(final\s+)?(boolean|byte|char|short|int|long|float|double|[A-Z][\w.]*(<[^;=()]*>)?)(\[\])*\s+\w+\s*[;,]'}
    with: *braced
    hint: *set
    examples:
      - {code: "int a = c;\na = b;", becomes: ["{ if (false) a = b; }"]}
      - {code: "int a; a = b;"}

  - id: dropped-assignment
    # A field may be final, so a constructor still sets it.
    query: |
      (constructor_declaration
        parameters: (_ (formal_parameter type: (_) @type name: (_) @parameter))
        body: (_ (expression_statement (assignment_expression left: (_) @target operator: "=" right: (identifier) @site)))
        (#eq? @parameter @site))
      (constructor_declaration
        parameters: (_ (formal_parameter type: (_) @type name: (_) @parameter))
        body: (_ (expression_statement (assignment_expression left: (_) @target operator: "="
          right: (method_invocation name: (_) @callee arguments: (_ . (identifier) @checked)) @site)))
        (#eq? @parameter @checked) (#any-of? @callee "requireNonNull" "checkNotNull" "copyOf"))
    with: "{type|zero}"
    hint: *set
    examples:
      - {file: "class A { A(int a, B b) { this.b = b; } }", becomes: ["class A { A(int a, B b) { this.b = null; } }"]}
      - {file: "class A { A(B b) { this.b = requireNonNull(b); } }", becomes: ["class A { A(B b) { this.b = null; } }"]}
      - {file: "class A { A(int a) { this.b = c; } }"}

  - id: dropped-assignment
    query: |
      (constructor_body (expression_statement
        (assignment_expression left: (_) @target operator: "=" right: [(object_creation_expression) (array_creation_expression)] @site)))
    with: "null"
    hint: *set
    examples:
      - {file: "class A { A() { b = new B(); } }", becomes: ["class A { A() { b = null; } }"]}
      - {code: "b = new B();"}

  - id: dropped-assignment
    # A value with a literal in it gets that literal's mistake.
    query: |
      (field_declaration type: (_) @type declarator: (_ name: (_) @target
        value: [(method_invocation) (object_creation_expression) (field_access) (identifier)] @site))
    unless: {site: '["''{]|\b[0-9]|\b(true|false)\b|(\bempty\w*|\bof)\(\)$'}
    with: "{type|zero}"
    hint: *set
    examples:
      - {file: "class A { static final B b = make(); }", becomes: ["class A { static final B b = null; }"]}
      - {file: "class A { static final B b = make(3); }"}
      - {file: "class A { List<B> all = new ArrayList<>(); }", becomes: ["class A { List<B> all = java.util.Collections.emptyList(); }"]}

  - id: dropped-return
    # Where the jump is all that its branch does, `never` makes the same mistake.
    query: |
      (if_statement consequence: (block (expression_statement) . [(return_statement) (continue_statement) (break_statement)] @site .) !alternative)
    with: *dead
    hint: "a test that reaches `{site}` and checks that what follows is skipped"
    examples:
      - {code: "if (a) { b(); return; }", becomes: ["if (a) { b(); if (false) { return; } }"]}
      - {code: "if (a) { return; }"}

  - id: wrong-error
    # A `throw` behind an `if` is dropped by `never`. These cannot be dropped: the method would lack a result.
    query: |
      (catch_clause body: (block (throw_statement (expression) @site)))
      (method_declaration body: (block (throw_statement (expression) @site)))
      (if_statement alternative: (block (throw_statement (expression) @site)))
      (switch_block_statement_group (throw_statement (expression) @site))
      (switch_rule (throw_statement (expression) @site))
    with: "new java.lang.Error()"
    hint: "a test that provokes `{site}` and expects it"
    examples:
      - {code: "throw new Closed();", becomes: ["throw new java.lang.Error();"]}
      - {code: "if (a) { throw new Closed(); }"}

  - id: dropped-result
    query: '(return_statement (expression) @site)'
    when: {returns: '^(boolean|Boolean)$'}
    unless: {site: '^(true|false|null)$|^!| [=!<>]= | [<>] |&&|\|\|'}
    with: "!({site})"
    hint: &result "a test that checks what this returns"
    examples:
      - {file: "class A { boolean f() { return g(); } }", becomes: ["class A { boolean f() { return !(g()); } }"]}
      - {file: "class A { boolean f() { return a < b; } }"}

  - id: dropped-result
    # The call stays, since it may be all that throws what is caught.
    query: '(block (return_statement (expression) @part) @site)'
    when: {method: '\bcatch\s*\(', part: '\('}
    unless: &hasNoOpposite
      returns: '^(boolean|Boolean|Void)$'
      part: '^(this|null|-?[0-9][\w.]*|"[^"]*"|''[^'']+''|[\w.<>]*(\bempty\w*|\bof)\(\)|new \w+(List|Set|Map)<[^()]*>\(\))$'
    with: "if (true) return {returns|zero}; {site}"
    hint: *result
    examples:
      - file: "class A { int f() { try {\nreturn g();\n} catch (E e) { } } }"
        becomes: ["if (true) return 0; return g();"]
      - file: "class A { int f() { return g(); } }"

  - id: dropped-result
    query: '(return_statement (expression) @part) @site'
    unless: *hasNoOpposite
    with: "return {returns|zero};"
    hint: *result
    examples:
      - {file: "class A { Long f() { return g(); } }", becomes: ["class A { Long f() { return 0L; } }"]}
      - {file: "class A { Optional<B> f() { return b; } }", becomes: ["class A { Optional<B> f() { return Optional.empty(); } }"]}
      - {file: "class A { Optional<B> f() { return Optional.empty(); } }"}
      - {file: "class A { B f() { use(() -> { return c; }); } }"}

  - id: constant
    query: '[(true) (false)] @site'
    swap: {"true": "false", "false": "true"}
    hint: &depends "a test that depends on this being `{site}`"
    examples:
      - {code: "a = true;", becomes: ["a = false;"]}
      - {code: "a = null;"}

  # Cases must stay distinct, so these two come before the general ones.
  - id: constant
    query: '(switch_label [(decimal_integer_literal) (hex_integer_literal) (character_literal)] @site)'
    with: "{site} + 1000"
    hint: &case "a test that takes the case `{site}`"
    examples:
      - {code: "switch (c) { case 'a': }", becomes: ["switch (c) { case 'a' + 1000: }"]}
      - {code: "switch (c) { case A: }"}

  - id: constant
    query: '(switch_label (string_literal) @site)'
    with: "{site|misspelt}"
    hint: *case
    examples:
      - {code: 'switch (s) { case "k": }', becomes: ['switch (s) { case "k?": }']}
      - {code: 's = "k";'}

  - id: constant
    query: '[(decimal_integer_literal) (hex_integer_literal)] @site'
    unless: {site: '^(2147483647|2147483648|0[xX][fF_]{8,9})$'}
    with: "{site|next}"
    hint: "a test that tells `{site}` from `{site|next}` here"
    examples:
      - {code: "a = 1_000;", becomes: ["a = 1001;"]}
      - {code: "a = 0xffffffff;"}

  - id: constant
    query: |
      (decimal_floating_point_literal) @site
      ([(decimal_integer_literal) (hex_integer_literal)] @site (#match? @site "[lL]$"))
    with: "({site} + 1)"
    hint: *depends
    examples:
      - {code: "a = 0.5f;", becomes: ["a = (0.5f + 1);"]}
      - {code: "a = 5L;", becomes: ["a = (5L + 1);"]}
      - {code: "a = 5;"}

  - id: constant
    query: '(character_literal) @site'
    with: "(char) ({site} + 1)"
    hint: *depends
    examples:
      - {code: "a = '.';", becomes: ["a = (char) ('.' + 1);"]}
      - {code: "a = b;"}

  - id: constant
    query: '(string_literal) @site'
    with: '""'
    hint: "a test that depends on the text `{site}`"
    examples:
      - {code: 'a = "x";', becomes: ['a = "";']}
      - {code: 'a = "";'}

  - id: constant
    query: '((string_literal) @site (#eq? @site "\"\""))'
    with: '"?"'
    hint: "a test that depends on this text being empty"
    examples:
      - {code: 'a = "";', becomes: ['a = "?";']}
      - {code: 'a = "x";'}
