grammar: swift
family: swift
files: ["*.swift"]
tests: ["**/{Tests,*Tests}/**", "*Tests.swift"]
generated:
  - '(?im)^\s*(//|/?\*).*(\bgenerated\b.*\b(do not (edit|modify)|by the Swift generator|using (Sourcery|SwiftGen))|@generated)'
remark: "   //This line changes nothing."
unset_env: [SNAPSHOT_TESTING_RECORD]
example_frame: |
  func f() -> Int {
  CODE
  }

outline:
  - |
    (function_declaration "func" . (simple_identifier) @name) @function
    (function_declaration body: (_) @body) @function
    (function_declaration "->" . (_) @returns body: (_)) @function
    (init_declaration "init" @name body: (_) @body) @function
    (property_declaration name: (_) @name computed_value: (_) @body) @function
    (lambda_literal) @function
    (function_declaration (modifiers) @implicit body: (_) (#match? @implicit "\\boverride\\b")) @function
    (property_declaration (modifiers) @implicit computed_value: (_) (#match? @implicit "\\boverride\\b")) @function
    (class_declaration name: (_) @name body: (_) @body) @scope
  - |
    [(property_declaration) (assignment) (control_transfer_statement) (enum_entry)] @statement
    (statements (call_expression) @statement)
  - '[(comment) (multiline_comment)] @comment'
  - '[(line_string_literal) (multi_line_string_literal) (raw_string_literal)] @string'
  - '[(import_declaration) (protocol_declaration)] @inert'
  - '(typealias_declaration) @declared'
  - '[(directive) (enum_entry) (property_declaration !value !computed_value)] @frame'
  - '[(array_literal) (dictionary_literal)] @sparse'
  - '(call_expression . [(simple_identifier) (navigation_expression)] @callee) @call'
  - '(if_statement "{" . (statements) @body . "}" .) @guard'
  # What a `guard` binds is used after it.
  - '((guard_statement (statements) @body) @guard (#not-match? @guard "\\b(let|var)\\b"))'

# The grammar takes `#if` for a line like any other, so the tripwire goes beside each statement.
optional:
  - query: |
      (source_file) @optional
      (source_file [(function_declaration) (property_declaration) (class_declaration)] @optional)
      (class_body [(function_declaration) (property_declaration) (init_declaration) (class_declaration)] @optional)
      (enum_class_body [(function_declaration) (property_declaration) (enum_entry)] @optional)
      (statements (_) @optional)
    tripwire: "\n#error(\"tripwire\")\n"

# Calls whose absence or wording no one would write a test for. A `*` stands for any text.
arid_calls:
  - "{*.,}{log,Log,logger,Logger}{[?],}.*"
  - "{NSLog,os_log,debugPrint,assert,assertionFailure,precondition,preconditionFailure,fatalError,sleep,*.reserveCapacity,*.lock,*.unlock}"

arid:
  - id: message
    query: |
      (control_transfer_statement (throw_keyword) (call_expression (call_suffix) @arid))
      ((line_string_literal) @arid (#match? @arid "[A-Za-z][a-z]+[,:]? \\S+ \\S*[a-z]{2}")
        (#not-match? @arid "(?is)\\b(select\\b.*\\bfrom|insert into|update \\S+ set|delete from|(create|alter) table|where \\S+ ?[=<>])"))
    examples:
      - {code: 'throw Failure.bad("a")', spares: ['("a")']}
      - {code: 'use("a")'}

  - id: for-the-compiler
    # An edit to one of these is reverted instead.
    operators: [constant]
    query: |
      [(attribute) (availability_condition) (enum_entry)] @arid
      (navigation_suffix (integer_literal) @arid)
      (while_statement condition: (boolean_literal) @arid)
    examples:
      - {code: "a = pair.0", spares: ["0"]}
      - {code: "a = all[0]"}
