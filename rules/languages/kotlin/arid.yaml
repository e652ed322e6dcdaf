# Calls whose absence or wording no one would write a test for. A `*` stands for any text.
arid_calls:
  - "{*.,}{log,LOG,Log,logger,LOGGER,Logger,Timber}{[?],}.*"
  - "{LoggerFactory.getLogger,KotlinLogging.logger,System.err.*,*.printStackTrace,*.ensureCapacity}"
  - "{assert,contract,TODO,delay,Thread.sleep,*.lock,*.unlock}"

arid:
  - id: message
    query: |
      (call_expression . (identifier) @callee (value_arguments) @arid (#match? @callee "^([A-Z]\\w*)?(Exception|Error)$|^error$"))
      (call_expression . (call_expression . (identifier) @callee) (annotated_lambda) @arid (#match? @callee "^(require|check)(NotNull)?$"))
      ((string_literal) @arid (#match? @arid "[A-Za-z][a-z]+[,:]? \\S+ \\S*[a-z]{2}")
        (#not-match? @arid "(?is)\\b(select\\b.*\\bfrom|insert into|update \\S+ set|delete from|(create|alter) table|where \\S+ ?[=<>])"))
    examples:
      - {code: 'throw IOException("bad")', spares: ['("bad")']}
      - {code: 'require(a) { "bad" }', spares: ['{ "bad" }']}
      - {code: 'use("bad")'}

  - id: hash
    # Any hash is right if equal values share it.
    query: '(function_declaration name: (_) @name (function_body) @arid (#eq? @name "hashCode"))'
    examples:
      - {file: "fun hashCode() = 31 * a\n", spares: ["= 31 * a"]}
      - {file: "fun size() = 31 * a\n"}

  - id: for-the-compiler
    # An edit to one of these is reverted instead.
    operators: [constant, arithmetic]
    query: |
      [(annotation) (file_annotation)] @arid
      (while_statement condition: (identifier) @arid)
    examples:
      - {code: "while (true) a()", spares: ["true"]}
      - {code: "while (a(true)) b()"}

  - id: tuning
    operators: [constant, arithmetic]
    query: |
      (property_declaration (variable_declaration . (identifier) @name) (#match? @name "(?i)(timeout|interval|buffer_?size|capacity|serialVersionUID)(_?ms|_?millis)?$")) @arid
    examples:
      - {code: "val bufferSize = 8 * 1024", spares: ["val bufferSize = 8 * 1024"]}
      - {code: "val retries = 3"}

  - id: covered-by-forcing
    # A test that catches the forced condition catches its negation too.
    operators: [comparison, negation]
    query: |
      (if_expression condition: (binary_expression operator: _ @arid))
      (if_expression condition: (unary_expression argument: [(identifier) (navigation_expression) (call_expression)]) @arid)
    examples:
      - {code: "if (a == b) c()", spares: ["=="]}
      - {code: "c = a == b"}

  - id: clamp
    # At the boundary, both branches give the same value.
    operators: [boundary]
    query: |
      (if_expression condition: (binary_expression left: (_) @a operator: _ @arid right: (_) @b) . (_) @x . (_) @y . (#eq? @a @x) (#eq? @b @y))
      (if_expression condition: (binary_expression left: (_) @a operator: _ @arid right: (_) @b) . (_) @x . (_) @y . (#eq? @a @y) (#eq? @b @x))
      (if_expression condition: (binary_expression left: (_) @a operator: _ @arid right: (_) @b)
        . [(assignment left: (_) @x operator: "=" right: (_) @y) (block . (assignment left: (_) @x operator: "=" right: (_) @y) .)] . (#eq? @a @x) (#eq? @b @y))
    examples:
      - {code: "n = if (a > b) a else b", spares: [">"]}
      - {code: "if (n > most) n = most", spares: [">"]}
      - {code: "if (n > most) n = 0"}
