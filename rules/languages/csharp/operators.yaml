# C# refuses a variable that may be unset, but takes all to be set in code that cannot be reached.

tables:
  other:
    - {match: '^@?""$', gives: '"?"'}
    - {match: '^[@$]*"(?s:.*)"$', gives: '""'}
    - {match: "^'\\?'$", gives: "'!'"}
    - {match: "^'", gives: "'?'"}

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
      (binary_expression operator: ["+" "-" "*" "/" "%" "&" "|" "<<" ">>"] @site) @whole
      (assignment_expression operator: ["+=" "-=" "*=" "/=" "|=" "&="] @site) @whole
    # A string has no opposite, and two dates have no sum.
    unless: {whole: '"|\+=? *''|(?i:(name|path|text|prefix|suffix|str|string)\b(\(\))? *(\+|$))|Now - '}
    swap: {"+": "-", "-": "+", "*": "/", "/": "*", "%": "*", "&": "|", "|": "&", "<<": ">>", ">>": "<<",
      "+=": "-=", "-=": "+=", "*=": "/=", "/=": "*=", "|=": "&=", "&=": "|="}
    hint: "a test that checks the exact value of `{whole}`"
    examples:
      - {code: "n = a + b;", becomes: ["n = a - b;"]}
      - {code: 's = a + "b";'}

  - id: logic
    query: '(binary_expression left: (_) @left operator: ["&&" "||"] @site right: (_) @right) @whole'
    # Whether a pattern's variable is set follows from the operator.
    unless: {whole: &binds '\bis\s+(not\s+)?([\w.<>\[\]]+|\{.*\})\s+[a-z_]\w*\b *($|[&|)])|\bout\s'}
    swap: {"&&": "||", "||": "&&"}
    hint: "a test where only one of `{left}` and `{right}` holds"
    examples:
      - {code: "ok = a && b;", becomes: ["ok = a || b;"]}
      - {code: "ok = a is B b && b.C;"}

  - id: negation
    query: '(prefix_unary_expression "!" (_) @value) @site'
    unless: {site: *binds}
    with: "{value}"
    hint: "a test whose result depends on `{value}`"
    examples:
      - {code: "ok = !a;", becomes: ["ok = a;"]}
      - {code: "ok = -a;"}

  - id: never
    query: &condition |
      (if_statement condition: (_) @site)
      (conditional_expression condition: (_) @site)
    unless: {site: '\bis not [A-Z{]\S*( \})? [a-z]|!\(.*\bis\b|\|\|.*\bout\s'}
    with: "({site}) && false"
    hint: "a test where `{site}` is true, and that checks the effect"
    examples:
      - {code: "if (a) B();", becomes: ["if ((a) && false) B();"]}
      - {code: "if (a is not B b) return 1;"}

  - id: always
    query: *condition
    unless: {site: '\bis [A-Z{a-mo-z]\S*( \})? [a-z]|&&.*\bout\s'}
    with: "({site}) || true"
    hint: "a test where `{site}` is false, and that checks the effect"
    examples:
      - {code: "n = a ? b : c;", becomes: ["n = (a) || true ? b : c;"]}
      - {code: "if (a is B b) b.C();"}

  - id: never
    query: '[(while_statement condition: (_) @site) (for_statement condition: (_) @site)]'
    unless: {site: '^true$'}
    with: "({site}) && false"
    hint: "a test that goes round this loop and checks what it does"
    examples:
      - {code: "while (a) B();", becomes: ["while ((a) && false) B();"]}
      - {code: "while (true) B();"}

  - id: dropped-call
    # The outer braces keep a later `else` with its own `if`.
    query: |
      (expression_statement [(invocation_expression function: (_) @callee) (await_expression (invocation_expression function: (_) @callee))]) @site
    unless: {site: '\bout\s'}
    with: &dead "{ if (false) {site} }"
    hint: "a test that checks the effect of `{callee}` here"
    examples:
      - {code: "await a.Save();", becomes: ["{ if (false) await a.Save(); }"]}
      - {code: "Read(out var a);"}

  - id: dropped-assignment
    # These change what already has a value.
    query: |
      (expression_statement (postfix_unary_expression (_) @target)) @site
      (expression_statement (assignment_expression left: (_) @target operator: ["+=" "-=" "*=" "/=" "|=" "&=" "??="])) @site
      (expression_statement (assignment_expression left: [(member_access_expression) (element_access_expression)] @target operator: "=")) @site
      (expression_statement (assignment_expression left: (identifier) @target operator: "=") (#match? @target "^(_\\w|m_|[A-Z])")) @site
    with: *dead
    hint: "a test that depends on `{target}` being set here"
    examples:
      - {code: "_a = b;", becomes: ["{ if (false) _a = b; }"]}
      - {code: "a = b;"}

  - id: dropped-result
    query: &result |
      (return_statement [(identifier) (invocation_expression) (member_access_expression) (element_access_expression) (await_expression)
        (object_creation_expression)] @site)
      (arrow_expression_clause [(identifier) (invocation_expression) (member_access_expression) (element_access_expression) (object_creation_expression)] @site)
    when: {returns: '^bool$'}
    with: "!({site})"
    hint: &checks "a test that checks what this returns"
    examples:
      - {file: "class A { bool F() => G(); }", becomes: ["class A { bool F() => !(G()); }"]}
      - {file: "class A { bool F() => a < b; }"}

  - id: dropped-result
    query: *result
    when: {returns: .}
    unless: {returns: '^(void|Task|ValueTask|ref .*)$', site: '\bout\s|^(Guid\.Empty|CancellationToken\.None|(TimeSpan|IntPtr)\.Zero|DateTime\.MinValue)$'}
    with: "default"
    hint: *checks
    examples:
      - {code: "return G();", becomes: ["return default;"]}
      - {file: "class A { void F() => G(); }"}
      - {file: "class A { Guid F() => Guid.Empty; }"}

  - id: constant
    query: '(boolean_literal) @site'
    swap: {"true": "false", "false": "true"}
    hint: &depends "a test that depends on this being `{site}`"
    examples:
      - {code: "a = true;", becomes: ["a = false;"]}
      - {code: "a = null;"}

  # Cases must stay distinct, so this comes before the general ones.
  - id: constant
    query: '(constant_pattern (integer_literal) @site)'
    with: "{site} + 100"
    hint: "a test that takes the case `{site}`"
    examples:
      - {code: "switch (n) { case 1: break; }", becomes: ["switch (n) { case 1 + 100: break; }"]}
      - {code: "n = 1;"}

  - id: constant
    query: '(integer_literal) @site'
    with: "{site|next}"
    hint: "a test that tells `{site}` from `{site|next}` here"
    examples:
      - {code: "a = 1_000;", becomes: ["a = 1001;"]}
      - {code: "a = 5L;"}

  - id: constant
    query: '[(integer_literal) (real_literal)] @site'
    with: "({site} + 1)"
    hint: *depends
    examples:
      - {code: "a = 0.5m;", becomes: ["a = (0.5m + 1);"]}
      - {code: "a = b;"}

  - id: constant
    query: '[(string_literal) (verbatim_string_literal) (interpolated_string_expression) (character_literal)] @site'
    with: "{site|other}"
    hint: "a test that depends on the text `{site}`"
    examples:
      - {code: 'a = $"x{b}";', becomes: ['a = "";']}
      - {code: "a = b;"}
