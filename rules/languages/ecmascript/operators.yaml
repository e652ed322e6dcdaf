# A line that starts with ( [ ` + - or / continues the line before it, so no
# replacement starts with one unless its original does. A dropped statement
# becomes `{}`, which needs no semicolon on either side.

tables:
  other_method:
    - {match: '^startsWith$', gives: endsWith}
    - {match: '^endsWith$', gives: startsWith}
    - {match: '^some$', gives: every}
    - {match: '^every$', gives: some}
    - {match: '^min$', gives: max}
    - {match: '^max$', gives: min}
    - {match: '^(floor|round|trunc)$', gives: ceil}
    - {match: '^ceil$', gives: floor}

operators:
  - id: boundary
    query: '(binary_expression left: (_) @left operator: ["<" "<=" ">" ">="] @site right: (_) @right)'
    swap: {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
    hint: "a test where `{left}` equals `{right}`"
    examples:
      - {code: "ok = a < b", becomes: ["ok = a <= b"]}
      - {code: "ok = a === b"}

  - id: comparison
    query: '(binary_expression operator: ["===" "!==" "==" "!=" "<" "<=" ">" ">="] @site) @whole'
    swap: {"===": "!==", "!==": "===", "==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<"}
    hint: "a test whose result depends on `{whole}`"
    examples:
      - {code: "ok = a === b", becomes: ["ok = a !== b"]}
      - {code: "ok = a && b"}

  - id: arithmetic
    # A sum with a string in it is a join, which has no opposite.
    query: |
      ((binary_expression operator: "+" @site) @whole (#not-match? @whole "[\"'`]"))
      (binary_expression operator: ["-" "*" "/" "%" "**" "<<" ">>" "&" "|" "^"] @site) @whole
      ((augmented_assignment_expression operator: ["+=" "-=" "*=" "/=" "|=" "&="] @site) @whole (#not-match? @whole "[\"'`]"))
    swap: {"+": "-", "-": "+", "*": "/", "/": "*", "%": "*", "**": "*", "<<": ">>", ">>": "<<", "&": "|", "|": "&", "^": "&",
      "+=": "-=", "-=": "+=", "*=": "/=", "/=": "*=", "|=": "&=", "&=": "|="}
    hint: "a test that checks the exact value of `{whole}`"
    examples:
      - {code: "n = a + b", becomes: ["n = a - b"]}
      - {code: "n *= 2", becomes: ["n /= 2"]}
      - {code: "s = a + 'b'"}

  - id: arithmetic
    query: '(unary_expression operator: "-" @site argument: (_) @value (#not-match? @value "^[0-9]"))'
    with: "+"
    hint: "a test that checks the sign of `-{value}`"
    examples:
      - {code: "n = -a", becomes: ["n = +a"]}
      - {code: "n = -1"}

  - id: arithmetic
    query: '(update_expression operator: _ @site) @whole'
    swap: {"++": "--", "--": "++"}
    hint: "a test that checks the count after `{whole}`"
    examples:
      - {code: "id = n++", becomes: ["id = n--"]}
      - {code: "id = n"}

  - id: logic
    query: '(binary_expression left: (_) @left operator: ["&&" "||"] @site right: (_) @right)'
    swap: {"&&": "||", "||": "&&"}
    hint: "a test where only one of `{left}` and `{right}` holds"
    examples:
      - {code: "ok = a && b", becomes: ["ok = a || b"]}
      - {code: "n = a ?? b"}

  - id: negation
    query: '(unary_expression operator: "!" @site argument: (_) @value (#not-match? @value "^(!|\\(?(async )?function\\b)"))'
    with: "!!"
    hint: "a test whose result depends on `{value}`"
    examples:
      - {code: "ok = !a", becomes: ["ok = !!a"]}
      - {code: "!(a) && b()", becomes: ["!!(a) && b()"]}
      - {code: "ok = a != b"}

  - id: never
    query: &condition |
      (if_statement condition: (parenthesized_expression [(expression) (sequence_expression)] @site))
      (ternary_expression condition: (_) @site)
    with: "false"
    hint: "a test where `{site}` is true, and that checks the effect"
    examples:
      - {code: "if (a) b()", becomes: ["if (false) b()"]}
      - {code: "n = a ? 1 : 2", becomes: ["n = false ? 1 : 2"]}
      - {code: "switch (a) {}"}

  - id: always
    query: *condition
    with: "true"
    hint: "a test where `{site}` is false, and that checks the effect"
    examples:
      - {code: "if (a) b()", becomes: ["if (true) b()"]}
      - {code: "while (a) b()"}

  - id: never
    query: |
      (while_statement condition: (parenthesized_expression (expression) @site))
      (for_statement condition: (binary_expression) @site)
    with: "false"
    hint: "a test that enters this loop and checks what it does"
    examples:
      - {code: "while (a) b()", becomes: ["while (false) b()"]}
      - {code: "for (let i = 0; i < n; i++) b()", becomes: ["for (let i = 0; false; i++) b()"]}
      - {code: "for (;;) b()"}

  - id: dropped-default
    query: |
      (binary_expression left: (_) @value operator: "??" right: (_) @site)
      (binary_expression left: (_) @value operator: "||" right: [(object) (array) (new_expression)] @site)
      (object_assignment_pattern left: (_) @value right: (_) @site)
      (assignment_pattern left: (_) @value right: (_) @site)
    unless: {site: &plain '^(null|undefined|void 0|true|false|-?[0-9.]+|".*"|''.*'')$'}
    with: "undefined"
    hint: "a test where `{value}` is missing, and that depends on `{site}`"
    examples:
      - {code: "n = a ?? b", becomes: ["n = a ?? undefined"]}
      - {code: "o = a || {}", becomes: ["o = a || undefined"]}
      - {code: "const { a = [] } = o", becomes: ["const { a = undefined } = o"]}
      - {code: "n = a ?? null"}

  - id: forced-default
    query: '(binary_expression left: (_) @site operator: "??")'
    with: "undefined"
    hint: "a test that sets `{site}`, and checks that it is used"
    examples:
      - {code: "n = a.b ?? 3", becomes: ["n = undefined ?? 3"]}
      - {code: "n = a || 3"}

  - id: forced-default
    query: '(augmented_assignment_expression left: (_) @target operator: ["??=" "||="] @site)'
    with: "="
    hint: "a test where `{target}` is already set, and that checks that it stays"
    examples:
      - {code: "a ??= b", becomes: ["a = b"]}
      - {code: "a += b"}

  - id: optional-chain
    query: '(member_expression object: (_) @value optional_chain: (_) @site)'
    with: "."
    hint: &absent "a test where `{value}` is null or undefined"
    examples:
      - {code: "n = a?.b", becomes: ["n = a.b"]}
      - {code: "n = a.b"}

  - id: optional-chain
    query: |
      (subscript_expression object: (_) @value optional_chain: (_) @site)
      (call_expression function: (_) @value . _ @site (#eq? @site "?."))
    with: ""
    hint: *absent
    examples:
      - {code: "n = a?.[0]", becomes: ["n = a[0]"]}
      - {code: "n = a?.()", becomes: ["n = a()"]}
      - {code: "n = a[0]()"}

  - id: dropped-call
    query: |
      (expression_statement [
        (call_expression function: (_) @callee)
        (await_expression (call_expression function: (_) @callee))
        (unary_expression operator: "void" argument: (call_expression function: (_) @callee))
        (yield_expression) @callee]) @site
    unless: {callee: '^super$|^\((async )?(function\b|\()'}
    with: "{}"
    hint: "a test that checks the effect of `{callee}` here"
    examples:
      - {code: "save(a);", becomes: ["{}"]}
      - {code: "if (a) await save(a); else b = 1", becomes: ["if (a) {} else b = 1"]}
      - {code: "(function () {})()"}

  - id: dropped-assignment
    query: |
      (expression_statement [
        (assignment_expression left: (_) @target)
        (augmented_assignment_expression left: (_) @target)
        (update_expression argument: (_) @target)
        (unary_expression operator: "delete" argument: (_) @target)]) @site
    # A function has mistakes of its own.
    unless: {site: '^[\w$.]+\s*=\s*(async\s+)?function\b'}
    with: "{}"
    hint: "a test that depends on `{target}` being changed here"
    examples:
      - {code: "a.b = c", becomes: ["{}"]}
      - {code: "delete a.b", becomes: ["{}"]}
      - {code: "a.b = function () {}"}
      - {code: "const a = b"}

  - id: dropped-return
    # Where the jump is all that its branch does, `never` makes the same mistake.
    query: |
      (if_statement consequence: (statement_block (expression_statement)
        . [(return_statement) (continue_statement) (break_statement)] @site .) !alternative)
    when: {site: '^(return|continue|break)\s*;?$'}
    with: "{}"
    hint: "a test that reaches `{site}` and checks that what follows is skipped"
    examples:
      - {code: "if (a) { b(); return }", becomes: ["if (a) { b(); {} }"]}
      - {code: "if (a) { return }"}

  - id: dropped-throw
    query: '(throw_statement) @site'
    with: "{}"
    hint: "a test that provokes this error and expects it"
    examples:
      - {code: "try { a() } catch (e) { throw e }", becomes: ["try { a() } catch (e) { {} }"]}
      - {code: "return e"}

  - id: dropped-await
    query: '(expression_statement (await_expression "await" @site (call_expression function: (_) @callee)))'
    with: "void"
    hint: "a test where `{callee}` is slow or fails"
    examples:
      - {code: "await save(a)", becomes: ["void save(a)"]}
      - {code: "return await save(a)"}

  - id: dropped-result
    query: '(return_statement [(expression) (sequence_expression)] @part) @site'
    unless: {part: *plain}
    with: "return undefined{after}"
    hint: "a test that checks what this returns"
    examples:
      - {code: "return g(a);", becomes: ["return undefined;"]}
      - {code: "return(a)", becomes: ["return undefined"]}
      - {code: "return 3"}

  - id: dropped-result
    query: '(arrow_function body: (expression) @site)'
    unless: {site: *plain}
    with: "undefined"
    hint: "a test that depends on the result or the effect of `{site}`"
    examples:
      - {code: "g = (a) => ({ a })", becomes: ["g = (a) => undefined"]}
      - {code: "g = (a) => { a() }"}

  - id: dropped-value
    query: |
      (program (lexical_declaration (variable_declarator name: (identifier) @target value: [(call_expression) (new_expression) (member_expression)] @site)))
      (export_statement (lexical_declaration (variable_declarator name: (identifier) @target value: [(call_expression) (new_expression) (member_expression)] @site)))
      (export_statement "default" @target value: [(call_expression) (new_expression)] @site)
    with: "undefined"
    hint: "a test that uses `{target}`"
    examples:
      - {file: "export const a = make(b)", becomes: ["export const a = undefined"]}
      - {code: "const a = make(b)"}

  - id: dropped-step
    query: |
      (call_expression function: (member_expression object: (_) @value property: (_) @method)
        (#any-of? @method "trim" "trimStart" "trimEnd" "toLowerCase" "toUpperCase" "normalize" "replace" "replaceAll" "padStart" "padEnd"
          "substring" "filter" "sort" "toSorted" "reverse" "toReversed" "flat" "catch" "finally")) @site
      (call_expression function: (member_expression object: (_) @value property: (_) @method) arguments: (arguments (_) @first)
        (#eq? @method "slice") (#not-eq? @first "0")) @site
    with: "{value}"
    hint: "a test where `.{method}()` makes a difference"
    examples:
      - {code: "s = a.b.trim()", becomes: ["s = a.b"]}
      - {code: "s = a.slice(1)", becomes: ["s = a"]}
      - {code: "s = a.slice()"}

  - id: other-method
    query: '(call_expression function: (member_expression property: (_) @site))'
    with: "{site|other_method}"
    hint: "a test that tells `{site}` from `{site|other_method}` here"
    examples:
      - {code: "ok = a.some(b)", becomes: ["ok = a.every(b)"]}
      - {code: "ok = a.has(b)"}

  - id: dropped-spread
    query: '(object (spread_element (_) @site))'
    with: "{}"
    hint: "a test that depends on what `{site}` adds"
    examples:
      - {code: "o = { ...a, b }", becomes: ["o = { ...{}, b }"]}
      - {code: "g(...a)"}

  - id: dropped-decorator
    query: '(decorator) @site'
    with: ""
    hint: "a test that depends on `{site}`"
    examples:
      - {file: "class A { @cached b() {} }", becomes: ["class A {  b() {} }"]}
      - {file: "class A { b() {} }"}

  - id: constant
    query: '[(true) (false)] @site'
    swap: {"true": "false", "false": "true"}
    hint: &this_value "a test that depends on this being `{site}`"
    examples:
      - {code: "a = true", becomes: ["a = false"]}
      - {code: "a = null"}

  - id: constant
    # Octal literals are file modes.
    query: '((number) @site (#not-match? @site "^0[0-9oO]"))'
    with: "{site|next}"
    hint: "a test that tells `{site}` from `{site|next}` here"
    examples:
      - {code: "a = 1_000", becomes: ["a = 1001"]}
      - {code: "a = 0o644"}

  - id: constant
    query: '((number) @site (#match? @site "^[0-9_]*[.en]"))'
    with: "1{site}"
    hint: *this_value
    examples:
      - {code: "a = 0.5", becomes: ["a = 10.5"]}
      - {code: "a = 2n", becomes: ["a = 12n"]}
      - {code: "a = 2"}

  - id: constant
    query: '((string) @site (#match? @site "^..$"))'
    with: '"?"'
    hint: "a test that depends on this text being empty"
    examples:
      - {code: "a = ''", becomes: ['a = "?"']}
      - {code: "a = 'x'"}

  - id: constant
    query: '((string) @site (#not-match? @site "^..$"))'
    with: '""'
    hint: &this_text "a test that depends on the text `{site}`"
    examples:
      - {code: "a = 'x'", becomes: ['a = ""']}
      - {code: "a = ''"}

  - id: constant
    query: '(template_string) @site'
    with: "``"
    hint: *this_text
    examples:
      - {code: "a = `x${b}`", becomes: ["a = ``"]}
      - {code: "a = ``"}

  - id: pattern
    query: '(regex pattern: (_) @site) @whole'
    with: "(?!)"
    hint: "a test with text that `{whole}` matches"
    examples:
      - {code: "a = /x+/g", becomes: ["a = /(?!)/g"]}
      - {code: "a = b / c"}
