tables:
  # A condition keeps a name that it binds, and its brackets may be all that parts it from `if`.
  never:
    - {match: '(?s)^.*:=.*$', gives: '($0) and False'}
    - {match: '^\w', gives: "False"}
    - {match: '', gives: "(False)"}
  always:
    - {match: '(?s)^.*:=.*$', gives: '($0) or True'}
    - {match: '^\w', gives: "True"}
    - {match: '', gives: "(True)"}

operators:
  - id: boundary
    query: '(comparison_operator (_) @left . ["<" "<=" ">" ">="] @site . (_) @right)'
    swap: {"<": "<=", "<=": "<", ">": ">=", ">=": ">"}
    hint: "a test where `{left}` is exactly `{right}`"
    examples:
      - {code: "ok = a < b <= c", becomes: ["ok = a <= b <= c", "ok = a < b < c"]}
      - {code: "ok = a == b"}

  - id: comparison
    query: '(comparison_operator operators: _ @site) @whole'
    swap: {"==": "!=", "!=": "==", "<": ">=", "<=": ">", ">": "<=", ">=": "<", "in": "not in", "not in": "in", "is": "is not", "is not": "is"}
    hint: "a test whose result depends on `{whole}`"
    examples:
      - {code: "ok = a == b", becomes: ["ok = a != b"]}
      - {code: "ok = a not in b", becomes: ["ok = a in b"]}
      - {code: "ok = a is None", becomes: ["ok = a is not None"]}
      - {code: "ok = a and b"}

  - id: arithmetic
    # Joining, repeating and formatting have no opposite.
    query: |
      (binary_operator left: (_) @left operator: _ @site right: (_) @right) @whole
      (augmented_assignment left: (_) @left operator: _ @site right: (_) @right) @whole
    unless: {left: &sequence '^(\[|\w{0,2}["''])|["'']$', right: *sequence}
    swap: {"+": "-", "-": "+", "*": "/", "/": "*", "//": "*", "%": "//", "**": "*", "<<": ">>", ">>": "<<", "&": "|", "|": "&", "^": "&",
      "+=": "-=", "-=": "+=", "*=": "/=", "/=": "*=", "//=": "*=", "%=": "//=", "|=": "&=", "&=": "|="}
    hint: "a test that checks the exact value of `{whole}`"
    examples:
      - {code: "n = a + b", becomes: ["n = a - b"]}
      - {code: "n *= 2", becomes: ["n /= 2"]}
      - {code: 's = "%d" % n'}
      - {code: "s = a + [b]"}

  - id: arithmetic
    query: '(unary_operator operator: "-" @site argument: (_) @value (#not-match? @value "^[0-9]"))'
    with: "+"
    hint: "a test that checks the sign of `-{value}`"
    examples:
      - {code: "n = -a", becomes: ["n = +a"]}
      - {code: "n = -1"}

  - id: logic
    query: '(boolean_operator left: (_) @left operator: _ @site right: (_) @right)'
    swap: {"and": "or", "or": "and"}
    hint: "a test where only one of `{left}` and `{right}` holds"
    examples:
      - {code: "ok = a and b", becomes: ["ok = a or b"]}
      - {code: "n = a & b"}

  - id: negation
    query: '(not_operator argument: (_) @value) @site'
    with: "{value}"
    hint: "a test whose result depends on `{value}`"
    examples:
      - {code: "ok = not a", becomes: ["ok = a"]}
      - {code: "ok = a != b"}

  - id: opposite-call
    query: '(call function: (identifier) @site (#any-of? @site "min" "max" "any" "all")) @whole'
    swap: {min: max, max: min, any: all, all: any}
    hint: "a test where the values in `{whole}` differ"
    examples:
      - {code: "n = min(a, b)", becomes: ["n = max(a, b)"]}
      - {code: "n = sum(a)"}

  - id: never
    query: &condition |
      (if_statement condition: (_) @site)
      (elif_clause condition: (_) @site)
      (if_clause (expression) @site)
      (conditional_expression "if" . (expression) @site)
    with: "{site|never}"
    hint: "a test where `{site}` is true, and that checks the effect"
    examples:
      - {code: "if a: b = 1", becomes: ["if False: b = 1"]}
      - {code: "if(a): b = 1", becomes: ["if(False): b = 1"]}
      - {code: "if m := f(): b = m", becomes: ["if (m := f()) and False: b = m"]}
      - {code: "c = [a for a in b if a]", becomes: ["c = [a for a in b if False]"]}
      - {code: "d = a if b else c", becomes: ["d = a if False else c"]}
      - {code: "d = a or c"}

  - id: always
    query: *condition
    with: "{site|always}"
    hint: "a test where `{site}` is false, and that checks the effect"
    examples:
      - {code: "if a: b = 1", becomes: ["if True: b = 1"]}
      - {code: "match a:\n  case b if c: d()", becomes: ["case b if True: d()"]}
      - {code: "while a: b = 1"}

  - id: never
    query: '(while_statement condition: (_) @site (#not-eq? @site "True"))'
    with: "{site|never}"
    hint: "a test that enters this loop and checks what it does"
    examples:
      - {code: "while a: b = 1", becomes: ["while False: b = 1"]}
      - {code: "while True: b = 1"}

  - id: never
    query: '((for_statement right: (_) @site) @loop (#not-match? @loop "^async"))'
    with: "()"
    hint: "a test that enters this loop and checks what it does"
    examples:
      - {code: "for a in b: c(a)", becomes: ["for a in (): c(a)"]}
      - {code: "async for a in b: c(a)"}

  - id: never
    query: '(case_clause (case_pattern) @site . consequence: (_) (#not-match? @site "^\\w+$"))'
    with: "{site} if False"
    hint: "a test that takes the case `{site}`"
    examples:
      - {code: "match a:\n  case [b]: d()", becomes: ["case [b] if False: d()"]}
      - {code: "match a:\n  case _: d()"}

  - id: dropped-handler
    query: |
      (except_clause "except" . [(identifier) (attribute) (tuple)] @site)
      (except_clause (as_pattern . (_) @site))
    with: "()"
    hint: "a test that provokes `{site}` here, and checks how it is handled"
    examples:
      - {code: "try: a()\nexcept KeyError: b()", becomes: ["except (): b()"]}
      - {code: "try: a()\nexcept (A, B) as e: b()", becomes: ["except () as e: b()"]}
      - {code: "try: a()\nfinally: b()"}

  - id: dropped-context
    query: '((with_statement (with_clause (with_item value: [(call) (attribute) (identifier)] @site))) @whole (#not-match? @whole "^async"))'
    with: '__import__("contextlib").nullcontext()'
    hint: "a test that depends on this running within `{site}`"
    examples:
      - {code: "with atomic(): a()", becomes: ['with __import__("contextlib").nullcontext(): a()']}
      - {code: "with open(p) as f: a(f)"}

  - id: dropped-decorator
    query: '(decorator (expression) @name) @site'
    with: ""
    hint: "a test that depends on `@{name}`"
    examples:
      - {code: "@login_required\ndef f(): pass", becomes: [""]}
      - {code: "def f(): pass"}

  - id: dropped-call
    query: |
      (expression_statement . [(call function: (_) @callee) (await (call function: (_) @callee)) (await [(identifier) (attribute)] @callee)] .) @site
      (delete_statement "del" @callee (subscript)) @site
    with: "pass"
    hint: "a test that checks the effect of `{callee}` here"
    examples:
      - {code: "save(a)", becomes: ["pass"]}
      - {code: "await save(a)", becomes: ["pass"]}
      - {code: "del a[b]", becomes: ["pass"]}
      - {code: "del a"}

  - id: dropped-assignment
    # These change something that already has a value.
    query: |
      (expression_statement (assignment left: [(attribute) (subscript)] @target right: (_) @part) @site)
      (augmented_assignment left: (_) @target right: (_) @part) @site
      (expression_statement (assignment left: (identifier) @target
        right: (call [(attribute object: (identifier) @old) (argument_list (identifier) @old)]) @part) @site (#eq? @target @old))
    with: "pass"
    hint: "a test that depends on `{target}` being set here"
    examples:
      - {code: "self.a = b", becomes: ["pass"]}
      - {code: "a = a.strip()", becomes: ["pass"]}
      - {code: "a = clean(a, b)", becomes: ["pass"]}
      - {code: "a = clean(b)"}

  - id: dropped-assignment
    query: |
      (assignment left: (_) @target right: [(call) (await) (identifier) (attribute) (subscript) (list) (tuple) (set) (dictionary)
        (list_comprehension) (set_comprehension) (dictionary_comprehension) (generator_expression) (expression_list)] @part) @site
    unless: {target: '^_$'}
    with: "{before}None"
    hint: "a test that depends on the value of `{target}`"
    examples:
      - {code: "a: int = f(b)", becomes: ["a: int = None"]}
      - {code: "a = 1"}

  - id: dropped-raise
    query: '(raise_statement) @site'
    with: "pass"
    hint: "a test that provokes this error and expects it"
    examples:
      - {code: "raise KeyError(a)", becomes: ["pass"]}
      - {code: "return KeyError(a)"}

  - id: dropped-return
    query: |
      (if_statement consequence: (block (expression_statement) . [(return_statement) (continue_statement) (break_statement)] @site .) !alternative
        (#match? @site "^\\w+( None)?$"))
    with: "pass"
    hint: "a test that reaches `{site}` and checks that what follows is skipped"
    examples:
      - {code: "if a: b(); return", becomes: ["if a: b(); pass"]}
      - {code: "if a: return"}

  - id: early-break
    query: '(continue_statement) @site'
    with: "break"
    hint: "a test where an item that matters follows one that is skipped"
    examples:
      - {code: "for a in b: continue", becomes: ["for a in b: break"]}
      - {code: "for a in b: break"}

  - id: dropped-result
    # Other operators already change a literal or a test.
    query: |
      (return_statement (_) @part) @site
      (yield "yield" . (_) @part) @site
      (lambda body: (_) @part) @site
    unless: {part: '^(None|True|False|-?[0-9.]+|\w{0,2}"[^"]*"|\w{0,2}''[^'']*''|not .*|[\w.]+ ([=!<>]=|[<>]|is|in|not in) .*)$'}
    with: "{before}None"
    hint: "a test that checks this result"
    examples:
      - {code: "return f(a)", becomes: ["return None"]}
      - {code: "yield a", becomes: ["yield None"]}
      - {code: "key = lambda a: a.b", becomes: ["key = lambda a: None"]}
      - {code: "return a < b"}

  - id: dropped-result
    query: '(yield "from" . (_) @site)'
    with: "()"
    hint: "a test that checks the items from `{site}`"
    examples:
      - {code: "yield from a", becomes: ["yield from ()"]}
      - {code: "yield"}

  - id: constant
    query: '[(true) (false)] @site'
    swap: {"True": "False", "False": "True"}
    hint: "a test that depends on this being `{site}`"
    examples:
      - {code: "def f(a=True): pass", becomes: ["def f(a=False): pass"]}
      - {code: "a = None"}

  - id: constant
    # Octal literals are file modes.
    query: '((integer) @site (#not-match? @site "^0[oO]"))'
    with: "{site|next}"
    hint: "a test that tells `{site}` from `{site|next}` here"
    examples:
      - {code: "a = 1_000", becomes: ["a = 1001"]}
      - {code: "a = 0o644"}

  - id: constant
    # A sum could not stand in a pattern.
    query: '(float) @site'
    with: "1{site}"
    hint: "a test that depends on this being `{site}`"
    examples:
      - {code: "a = 0.5", becomes: ["a = 10.5"]}
      - {code: "a = b"}

  - id: constant
    # The same quotes keep it valid within an f-string.
    query: '(string (string_start) @open . [(string_content) (interpolation)] (string_end) @close) @site'
    with: "{open}{close}"
    hint: "a test that depends on the text `{site}`"
    examples:
      - {code: "a = b'x'", becomes: ["a = b''"]}
      - {code: 'a = f"{b}:{c}"', becomes: ['a = f""']}
      - {code: 'a = ""'}

  - id: constant
    query: '(string (string_start) @open . (string_end) @close) @site'
    with: "{open}?{close}"
    hint: "a test that depends on this text being empty"
    examples:
      - {code: 'a = ""', becomes: ['a = "?"']}
      - {code: 'a = "x"'}
