# Calls and macros whose absence or wording no one would write a test for. A `*` stands for any text.
arid_calls:
  - "{log::,tracing::,defmt::,slog::,}{trace,debug,info,warn,error,event,span,trace_span,debug_span,info_span}"
  - "{eprint,eprintln,dbg,debug_assert,debug_assert_eq,debug_assert_ne,unreachable,compile_error}"
  - "{*::,}{sleep,yield_now,spin_loop,unreachable_unchecked}"
  - "{*::,}{drop,forget}"
  - "*.{reserve,reserve_exact,shrink_to_fit}"

arid:
  - id: test
    # `cfg(test)`, `cfg(all(test, ..))`, and the attributes that make a function a test.
    query: |
      ((attribute_item) @mark . [(attribute_item) (line_comment) (block_comment)]* . (_) @arid @test
        (#match? @mark "^#\\[(cfg\\((all\\(([^()]*,\\s*)?)?(doc)?test\\s*[,)]|(\\w+::)*(\\w*test|test_case|bench|quickcheck)\\b)"))
      ((attribute_item) @arid @test (#match? @arid "^#\\[(ignore|should_panic|(\\w+::)*(\\w*test|test_case|bench|quickcheck))\\b"))
      ((source_file (inner_attribute_item) @mark) @arid @test (#eq? @mark "#![cfg(test)]"))
    examples:
      - {file: "#[cfg(test)] mod t { const A: u8 = 1; } const B: u8 = 2;", spares: ["mod t { const A: u8 = 1; }"]}
      - {file: "#[cfg(all(unix, test))] fn a() {} fn b() {}", spares: ["fn a() {}"]}
      - {file: "#[tokio::test] async fn a() {}", spares: ["#[tokio::test]", "async fn a() {}"]}
      - {file: "#[cfg(not(test))] fn a() {} #[cfg(any(test, unix))] fn b() {}"}

  - id: message
    query: |
      (macro_invocation macro: (_) @callee (token_tree) @arid (#match? @callee "(^|::)(panic|todo|unimplemented|anyhow|bail|eyre|format_err)$"))
      (call_expression function: (field_expression field: (_) @callee) arguments: (_) @arid
        (#any-of? @callee "expect" "expect_err" "context" "with_context" "wrap_err" "wrap_err_with"))
      ((string_literal) @arid (#match? @arid "[A-Za-z][a-z]+[,:]? \\S+ \\S*[a-z]{2}")
        (#not-match? @arid "(?is)\\b(select\\b.*\\bfrom|insert into|update \\S+ set|delete from|(create|alter) table|where \\S+ ?[=<>])"))
    examples:
      - {code: 'a.expect("set");', spares: ['("set")']}
      - {code: 's = "not a valid name";', spares: ['"not a valid name"']}
      - {code: 's = format!("{} {}", n, unit);'}

  - id: diagnostics
    # What programmers read, and not programs.
    query: |
      ((impl_item trait: (_) @trait) @arid (#match? @trait "(^|::)Debug$"))
      ((function_item name: (_) @name) @arid (#any-of? @name "expecting" "size_hint"))
    examples:
      - {file: "impl fmt::Debug for A {}", spares: ["impl fmt::Debug for A {}"]}
      - {file: "impl fmt::Display for A {}"}

  - id: size-hint
    query: '(call_expression function: (_) @callee arguments: (_) @arid (#match? @callee "::with_capacity$"))'
    examples:
      - {code: "a = Vec::with_capacity(n + 1);", spares: ["(n + 1)"]}
      - {code: "a = take(n + 1);"}

  - id: tuning
    operators: [constant, arithmetic]
    query: |
      (field_initializer field: (_) @name value: (_) @arid (#match? @name "(timeout|interval|capacity|buffer_size)$"))
      (const_item name: (_) @name value: (_) @arid (#match? @name "(TIMEOUT|INTERVAL|CAPACITY|BUF(FER)?_SIZE)$"))
    examples:
      - {code: "c = Client { timeout: 5 * 60 };", spares: ["5 * 60"]}
      - {code: "c = Client { retries: 5 };"}

  - id: part-of-a-type
    # The compiler checks these, or keeps them distinct and exhaustive.
    operators: [constant, arithmetic]
    query: |
      [(array_type) (type_arguments) (attribute) (extern_modifier) (macro_definition)] @arid
      (array_expression length: (_) @arid)
      (field_expression field: (integer_literal) @arid)
      (field_initializer field: (integer_literal) @arid)
      (match_pattern . (_) @arid)
    examples:
      - {code: "a = [0; 4];", spares: ["4"]}
      - {code: "a = b.0;", spares: ["0"]}
      - {code: "a = [0, 4];"}

  - id: macro-input
    # Only the macro knows what its literals mean.
    operators: [constant]
    query: '(macro_invocation macro: (_) @callee (token_tree) @arid (#not-any-of? @callee "vec" "matches"))'
    examples:
      - {code: 'a = env!("HOME");', spares: ['("HOME")']}
      - {code: "a = vec![1];"}

  - id: build-condition
    operators: [never, always, negation]
    query: '(if_expression condition: (_) @arid (#match? @arid "^!?cfg!\\([^&|]*\\)$"))'
    examples:
      - {code: "if cfg!(unix) { a(); }", spares: ["cfg!(unix)"]}
      - {code: "if unix { a(); }"}

  - id: covered-by-forcing
    # A test that catches the forced condition catches its negation too.
    operators: [comparison, negation, predicate]
    query: |
      (_ condition: (binary_expression operator: _ @arid))
      (_ condition: (unary_expression [(identifier) (field_expression) (call_expression) (macro_invocation)]) @arid)
      (_ condition: (call_expression function: (field_expression field: (_) @arid)))
    examples:
      - {code: "if a == b { c = 1; }", spares: ["=="]}
      - {code: "c = a == b;"}

  - id: clamp
    # At the boundary, both branches give the same value.
    operators: [boundary]
    query: |
      (if_expression condition: (binary_expression left: (_) @a operator: _ @arid right: (_) @b)
        consequence: (block . (expression_statement (assignment_expression left: (_) @x right: (_) @y)) .)
        (#eq? @a @x) (#eq? @b @y))
      (if_expression condition: (binary_expression left: (_) @a operator: _ @arid right: (_) @b)
        consequence: (block . (expression_statement (assignment_expression left: (_) @x right: (_) @y)) .)
        (#eq? @a @y) (#eq? @b @x))
      (if_expression condition: (binary_expression left: (_) @a operator: _ @arid right: (_) @b)
        consequence: (block . (_) @x .) alternative: (else_clause (block . (_) @y .)) (#eq? @a @x) (#eq? @b @y))
      (if_expression condition: (binary_expression left: (_) @a operator: _ @arid right: (_) @b)
        consequence: (block . (_) @x .) alternative: (else_clause (block . (_) @y .)) (#eq? @a @y) (#eq? @b @x))
    examples:
      - {code: "if n > most { n = most; }", spares: [">"]}
      - {code: "n = if a < b { a } else { b };", spares: ["<"]}
      - {code: "if n > most { n = 0; }"}

  - id: after-a-cast
    # After a type, `<` opens its arguments.
    operators: [boundary, comparison, arithmetic]
    query: '(binary_expression left: (_) @left operator: ["<=" ">=" ">>"] @arid (#match? @left " as \\w+$"))'
    examples:
      - {code: "ok = a as u8 >= b;", spares: [">="]}
      - {code: "ok = (a as u8) >= b;"}

  - id: first-assignment
    # A variable that is declared without a value must get one.
    operators: [dropped-assignment]
    query: |
      (block (let_declaration !value) . (_) @arid)
    examples:
      - {code: "let a; a = 1;", spares: ["a = 1;"]}
      - {code: "let mut a = 0; a = 1;"}
