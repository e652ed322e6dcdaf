# A check for null or for a type lets later code take a value for that type, so such a check is left as it is.

tables:
  zero:
    - {match: '\?$', gives: "null"}
    - {match: '^(Int|Long|Short|Byte)$', gives: "0"}
    - {match: '^Double$', gives: "0.0"}
    - {match: '^Float$', gives: "0f"}
    - {match: '^String$', gives: '""'}
    - {match: '^(List|Set|Map|Sequence)<', gives: "empty${1}()"}
  other:
    - {match: '^""$', gives: '"?"'}
    - {match: '^"', gives: '""'}
    - {match: "^'\\?'$", gives: "'!'"}
    - {match: "^'", gives: "'?'"}

operators:
  - id: boundary
    query: '(binary_expression left: (_) @left operator: ["<" "<=" ">" ">="] @site right: (_) @right) @whole'
    # The grammar can take a call's type arguments for two comparisons.
    when: {whole: &spaced '\s[<>=!]=*\s'}
    swap: {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
    hint: "a test where `{left}` is exactly `{right}`"
    examples:
      - {code: "ok = a < b", becomes: ["ok = a <= b"]}
      - {code: "ok = a<B>(c)"}

  - id: boundary
    query: '(infix_expression (_) . (identifier) @site . (_) @end (#eq? @site "until"))'
    with: ".."
    hint: "a test that depends on whether the range includes `{end}`"
    examples:
      - {code: "all = 0 until n", becomes: ["all = 0 .. n"]}
      - {code: "all = 0 to n"}

  - id: comparison
    query: '(binary_expression operator: ["==" "!=" "===" "!==" "<" "<=" ">" ">="] @site) @whole'
    when: {whole: *spaced}
    unless: {whole: &casts '[=!]= *null\b|\bnull *[=!]=|\bis\b'}
    swap: {"==": "!=", "!=": "==", "===": "!==", "!==": "===", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
    hint: "a test whose result depends on `{whole}`"
    examples:
      - {code: "ok = a == b", becomes: ["ok = a != b"]}
      - {code: "ok = a != null && a.b"}

  - id: arithmetic
    query: |
      (binary_expression operator: ["+" "-" "*" "/" "%"] @site) @whole
      (assignment operator: ["+=" "-=" "*=" "/="] @site) @whole
    unless: {whole: '"|\+=? *''|(?i:(name|path|text|prefix|suffix|str|string)\b(\(\))? *(\+|$))'}
    swap: {"+": "-", "-": "+", "*": "/", "/": "*", "%": "*", "+=": "-=", "-=": "+=", "*=": "/=", "/=": "*="}
    hint: "a test that checks the exact value of `{whole}`"
    examples:
      - {code: "n = a + b", becomes: ["n = a - b"]}
      - {code: 's = a + "b"'}

  - id: logic
    query: '(binary_expression left: (_) @left operator: ["&&" "||"] @site right: (_) @right) @whole'
    unless: {whole: *casts}
    swap: {"&&": "||", "||": "&&"}
    hint: "a test where only one of `{left}` and `{right}` holds"
    examples:
      - {code: "ok = a && b", becomes: ["ok = a || b"]}
      - {code: "ok = a is B && a.b"}

  - id: fallback
    query: '(binary_expression left: (_) @left operator: "?:" right: (_) @right) @site'
    with: "({left})!!"
    hint: "a test where `{left}` is null"
    examples:
      - {code: "n = a ?: b", becomes: ["n = (a)!!"]}
      - {code: "n = a?.b"}

  - id: negation
    query: '(unary_expression operator: "!" argument: (_) @value) @site'
    unless: {site: '[=!]= *null\b|\bis\b|isNullOr'}
    with: "{value}"
    hint: "a test whose result depends on `{value}`"
    examples:
      - {code: "ok = !a", becomes: ["ok = a"]}
      - {code: "ok = a!!"}

  # What a condition shows when it is true survives `&&`, and what it shows when it is false survives `||`.
  - id: never
    query: '(if_expression condition: (_) @site)'
    unless: {site: '== *null\b|!is\b|^[^!]*isNullOr|!\(.*\bis\b'}
    with: "({site}) && false"
    hint: "a test where `{site}` is true, and that checks the effect"
    examples:
      - {code: "if (a != null) b()", becomes: ["if ((a != null) && false) b()"]}
      - {code: "if (a == null) return 1"}

  - id: always
    query: '(if_expression condition: (_) @site)'
    unless: {site: '!= *null\b|(^|[^!])\bis\b|!.*isNullOr|\?\..*== *true'}
    with: "({site}) || true"
    hint: "a test where `{site}` is false, and that checks the effect"
    examples:
      - {code: "if (a == null) return 1", becomes: ["if ((a == null) || true) return 1"]}
      - {code: "if (a is B) b()"}

  - id: never
    query: '(while_statement condition: (_) @site)'
    unless: {site: '^true$|== *null\b'}
    with: "({site}) && false"
    hint: "a test that goes round this loop and checks what it does"
    examples:
      - {code: "while (a) b()", becomes: ["while ((a) && false) b()"]}
      - {code: "while (true) b()"}

  - id: dropped-call
    # The last call of a branch or a lambda may be its value.
    query: |
      (block (call_expression) @site . [(call_expression) (assignment) (property_declaration) (return_expression) (if_expression) (for_statement)])
      (lambda_literal (call_expression) @site . [(call_expression) (assignment) (property_declaration) (return_expression)])
      (function_body (block (call_expression) @site .))
      (for_statement (block (call_expression) @site .))
      (while_statement (block (call_expression) @site .))
      (anonymous_initializer (block (call_expression) @site .))
      (function_body (block (if_expression (block (call_expression) @site .))))
    unless: {site: '^(error|fail|exitProcess|\w+NotNull)\(|^(require|check)\(.*(\bnull\b|\bis\b|isNullOr)'}
    with: &dead "if (false) { {site} }"
    hint: "a test that checks the effect of `{site}`"
    examples:
      - {code: "a.save(b)", becomes: ["if (false) { a.save(b) }"]}
      - {code: "n = if (a) {\nb()\n} else c"}

  - id: dropped-assignment
    # These change what already has a value.
    query: |
      (block (unary_expression argument: (_) @target operator: ["++" "--"]) @site)
      (block (assignment left: (_) @target operator: ["+=" "-=" "*=" "/="]) @site)
      (block (assignment left: [(index_expression) (navigation_expression . (identifier))] @target operator: "=") @site)
    with: *dead
    hint: &set "a test that depends on `{target}` being set here"
    examples:
      - {code: "a[0] = b", becomes: ["if (false) { a[0] = b }"]}
      - {code: "a = b"}

  - id: dropped-assignment
    query: '(block (assignment left: [(identifier) (navigation_expression . (this_expression))] @target operator: "=") @site)'
    when: {name: .}
    # A local that is declared without a value must be given one on every path.
    unless: {body: '(?m)\bva[lr] \w+: [^=\n]*$'}
    with: *dead
    hint: *set
    examples:
      - {code: "a = b", becomes: ["if (false) { a = b }"]}
      - {code: "val a: Int\na = b"}

  - id: dropped-result
    query: &result |
      (return_expression "return" (_) @site)
      (function_body "=" (_) @site)
    when: {returns: '^Boolean$'}
    unless: {site: '^(true|false)$|^!| [=!<>]=+ | [<>] |&&|\|\||^throw\b'}
    with: "!({site})"
    hint: &checks "a test that checks what this returns"
    examples:
      - {file: "fun f(): Boolean = g()\n", becomes: ["fun f(): Boolean = !(g())"]}
      - {file: "fun f(): Boolean = a < b\n"}

  - id: dropped-result
    query: *result
    unless: {site: '^(-?\d[\w.]*|"[^"]*"|(empty\w+|\w+Of)(<.*>)?\(\))$'}
    with: "{returns|zero}"
    hint: *checks
    examples:
      - {code: "return g()", becomes: ["return 0"]}
      - {file: "fun f(): Thing = g()\n"}
      - {file: "fun f(): List<A> = emptyList<A>()\n"}

  - id: constant
    query: '((identifier) @site (#any-of? @site "true" "false"))'
    swap: {"true": "false", "false": "true"}
    hint: &depends "a test that depends on this being `{site}`"
    examples:
      - {code: "a = true", becomes: ["a = false"]}
      - {code: "a = null"}

  - id: constant
    query: '(number_literal) @site'
    with: "{site|next}"
    hint: "a test that tells `{site}` from `{site|next}` here"
    examples:
      - {code: "a = 1_000", becomes: ["a = 1001"]}
      - {code: "a = 5L"}

  - id: constant
    query: '[(number_literal) (float_literal)] @site'
    with: "{site}.inc()"
    hint: *depends
    examples:
      - {code: "a = 5L", becomes: ["a = 5L.inc()"]}
      - {code: "a = b"}

  - id: constant
    query: '[(string_literal) (character_literal)] @site'
    with: "{site|other}"
    hint: "a test that depends on the text `{site}`"
    examples:
      - {code: 'a = "x"', becomes: ['a = ""']}
      - {code: "a = 'x'", becomes: ["a = '?'"]}
      - {code: "a = b"}
