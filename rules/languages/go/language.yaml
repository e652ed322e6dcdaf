grammar: go
family: go
files: ["*.go"]
tests: ["*_test.go"]
# The line counts only before the first code, so a generator's own template does not.
generated: ['(?m)\A\x{FEFF}?(\s|//.*$|/\*(?s:.*?)\*/)*// Code generated .* DO NOT EDIT\.\r?$']
remark: "// This line changes nothing."
# Snapshot libraries accept any output while these are set.
unset_env: [UPDATE_SNAPS, UPDATE_SNAPSHOTS, UPDATE_GOLDEN, GOLDIE_UPDATE, GOTESTTOOLS_UPDATE]
example_frame: |
  package p
  func f() {
  CODE
  }

outline:
  - |
    (function_declaration name: (_) @name body: (_) @body) @function
    (method_declaration
      receiver: (parameter_list (parameter_declaration type: (_) @owner))
      name: (_) @name body: (_) @body) @function
    (func_literal body: (_) @body) @function
  # Result types, for the operators that replace what is returned.
  - |
    (_ result: (_) @only body: (block) (#not-match? @only "^\\(")) @function
    (_ result: (parameter_list . (parameter_declaration type: (_) @only) @alone .) body: (block)
      (#not-match? @alone "^\\w+,")) @function
    (_ result: (parameter_list . (parameter_declaration type: (_) @first) . (parameter_declaration type: (_) @second) .) body: (block)) @function
    (_ result: (_) @results body: (block)) @function
  - |
    [(expression_statement) (send_statement) (inc_statement) (dec_statement) (assignment_statement)
     (short_var_declaration) (return_statement) (go_statement) (defer_statement) (const_spec) (var_spec)
     (field_declaration)] @statement
    (if_statement condition: (_) @statement)
  # A directive looks like a comment and acts like code.
  - '((comment) @comment (#not-match? @comment "^//(go:(build|embed|linkname|debug)|export )"))'
  - '[(interpreted_string_literal) (raw_string_literal) (rune_literal)] @string'
  - |
    (package_clause) @inert
    (import_declaration "import" @inert)
    (import_spec_list ["(" ")"] @inert)
    ((import_spec) @inert (#not-match? @inert "^_ "))
    (_ parameters: (parameter_list (_ type: (_) @inert)))
    (_ result: (_) @inert)
    (var_spec type: (_) @inert)
    (var_spec !value) @inert
    (var_declaration "var" @inert)
    (const_declaration "const" @inert)
    (var_declaration (var_spec name: (_) @blank type: (_) (#eq? @blank "_"))) @inert
  # Once an error is known to be nil, returning it and returning nil are the same.
  - |
    (_ name: (_) body: (block (return_statement) @inert .) (#eq? @inert "return err"))
    (_ name: (_) body: (block (if_statement condition: (_) @check consequence: (_ (return_statement) .) !alternative)
      . (assignment_statement)? @step . (return_statement) @inert .)
      (#eq? @check "err != nil") (#not-match? @step "\\berr\\b") (#eq? @inert "return nil"))
  # An import for its effects alone, like a directive, has no user whose change would show its own.
  - '((import_spec) @frame (#match? @frame "^_ "))'
  - '[(type_declaration) (const_spec !value)] @declared'
  # These run without a call that names them.
  - |
    (function_declaration name: (_) @implicit (#eq? @implicit "init")) @function
    (method_declaration name: (_) @implicit
      (#match? @implicit "^(String|Error|Format|Unwrap|Is|As|Scan|Value|(Unm|M)arshal[A-Z]\\w*)$")) @function
  - '((comment) @frame (#match? @frame "^//(go:|export )"))'
  # gofmt adds this line to say again what the next one does.
  - '((comment) @additive . (comment) @older (#match? @additive "^//go:build ") (#match? @older "^// \\+build "))'
  # These cost a build for each mutant, or hold one value: one mistake is enough.
  - |
    [(const_spec) (type_spec)] @sparse
    (source_file (var_declaration (var_spec value: (_ (composite_literal body: (_ [(keyed_element) (literal_element)] @sparse))))))
  - |
    (call_expression function: (_) @callee) @call
    (defer_statement (call_expression function: (_) @callee)) @call
  - |
    (if_statement !initializer consequence: (_) @body !alternative) @guard
    (if_statement !initializer consequence: (_) @body alternative: (_) @body) @guard
