# Calls whose absence or wording no one would write a test for. A `*` stands for any text.
arid_calls:
  - "{*[$_>:]log,log,*Log,*logger,*Logger}{,()}{->,?->,::}{debug,info,notice,warning,error,critical,alert,emergency,log}"
  - "{[!$_a-zA-Z],}{assert,error_log,syslog,trigger_deprecation,trigger_error,sleep,usleep,gc_collect_cycles,fclose}"

arid:
  - id: message
    query: |
      (object_creation_expression [(name) (qualified_name)] @class (arguments) @arid (#match? @class "(Exception|Error)$"))
      (throw_expression [(object_creation_expression (arguments) @arid) (scoped_call_expression arguments: (_) @arid)])
      ([(string) (encapsed_string)] @arid (#match? @arid "[A-Za-z][a-z]+[,:]? \\S+ \\S*[a-z]{2}")
        (#not-match? @arid "(?is)\\b(select\\b.*\\bfrom|insert into|update \\S+ set|delete from|(create|alter) table|where \\S+ ?[=<>])"))
    examples:
      - {code: "throw Closed::at('a', 1);", spares: ["('a', 1)"]}
      - {code: "$a = new Name('a');"}

  - id: for-the-compiler
    # An edit to one of these is reverted instead.
    operators: [constant, arithmetic]
    query: |
      [(declare_directive) (attribute_list) (require_expression) (require_once_expression) (include_expression) (include_once_expression)] @arid
      (break_statement (_) @arid)
      (continue_statement (_) @arid)
      (while_statement condition: (_ (boolean) @arid))
    examples:
      - {code: "while ($a) { break 1; }", spares: ["1"]}
      - {code: "return 1;"}

  - id: key
    # A wrong key gives a warning, and shows nothing about what the test checks.
    operators: [constant]
    query: '(subscript_expression (_) . [(string) (encapsed_string)] @arid)'
    examples:
      - {code: "$a = $b['k'];", spares: ["'k'"]}
      - {code: "$a = $b[0];"}

  - id: strict-search
    # Only values of mixed types could show it.
    operators: [constant]
    query: |
      (function_call_expression function: (_) @callee arguments: (arguments (argument (boolean) @arid) .) (#match? @callee "(in_array|array_search)$"))
    examples:
      - {code: "$ok = in_array($a, $b, true);", spares: ["true"]}
      - {code: "$a = json_decode($b, true);"}

  - id: tuning
    operators: [constant, arithmetic]
    query: '(const_element (name) @name . (_) @arid (#match? @name "(TIMEOUT|INTERVAL|BUFFER_SIZE|VERSION)$"))'
    examples:
      - {file: "<?php const TIMEOUT = 5 * 60;", spares: ["5 * 60"]}
      - {file: "<?php const RETRIES = 3;"}

  - id: covered-by-forcing
    # A test that catches the forced condition catches its negation too.
    operators: [comparison, negation]
    query: |
      (_ condition: (parenthesized_expression (binary_expression operator: _ @arid)))
      (conditional_expression condition: (binary_expression operator: _ @arid) body: (_))
      (if_statement condition: (_ (unary_op_expression argument: [(variable_name) (function_call_expression) (member_call_expression)]) @arid))
    examples:
      - {code: "if ($a === $b) c();", spares: ["==="]}
      - {code: "$c = $a === $b;"}

  - id: clamp
    # At the boundary, both branches give the same value.
    operators: [boundary]
    query: |
      (conditional_expression condition: (binary_expression left: (_) @a operator: _ @arid right: (_) @b)
        body: (_) @x alternative: (_) @y (#eq? @a @x) (#eq? @b @y))
      (conditional_expression condition: (binary_expression left: (_) @a operator: _ @arid right: (_) @b)
        body: (_) @x alternative: (_) @y (#eq? @a @y) (#eq? @b @x))
      (if_statement condition: (_ (binary_expression left: (_) @a operator: _ @arid right: (_) @b))
        body: (compound_statement . (expression_statement (assignment_expression left: (_) @x right: (_) @y)) .) (#eq? @a @x) (#eq? @b @y))
    examples:
      - {code: "if ($n > $most) { $n = $most; }", spares: [">"]}
      - {code: "if ($n > $most) { $n = 0; }"}
