# How mutants are woven side by side with the original, to be switched at run
# time. A mutant goes into the smallest host around it. {{.Switch}}(id) says
# whether one is on. Each template starts with a word and ends as the original
# does, so semicolons are inserted where they were. A space keeps that word apart
# from the one before it, as in `return(a)`.

hosts:
  # Places that take any value. A callee or a target is none: it would lose its `this`, or stop being one.
  - query: |
      (arguments (expression) @host)
      (array (expression) @host)
      (pair value: (_) @host)
      (spread_element (expression) @host)
      (template_substitution (expression) @host)
      (subscript_expression index: (expression) @host)
      (variable_declarator value: (_) @host)
      (assignment_expression right: (_) @host)
      (augmented_assignment_expression right: (_) @host)
      (assignment_pattern right: (_) @host)
      (object_assignment_pattern right: (_) @host)
      (ternary_expression consequence: (_) @host)
      (ternary_expression alternative: (_) @host)
      (arrow_function body: (expression) @host)
      (return_statement (expression) @host)
      (export_statement value: (_) @host)
      (if_statement condition: (parenthesized_expression (expression) @host))
      (while_statement condition: (parenthesized_expression (expression) @host))
      (do_statement condition: (parenthesized_expression (expression) @host))
      (switch_statement value: (parenthesized_expression (expression) @host))
      (switch_case value: (expression) @host)
      (for_statement condition: (binary_expression) @host)
      (for_statement increment: (expression) @host)
      (for_in_statement right: (expression) @host)
    template: ' {{range .Variants}}{{$.Switch}}({{.ID}}) ? ({{.Text}}) : {{end}}{{.Original}}'

  - query: |
      [(expression_statement) (return_statement) (throw_statement) (break_statement) (continue_statement)] @host
    template: '{{range .Variants}}if ({{$.Switch}}({{.ID}})) { {{.Text}} } else {{end}}{ {{.Original}} }'

  # A constructor's body is none, since TypeScript puts fields after its `super()`.
  - reverts: true
    query: |
      ([(function_declaration body: (_) @host) (function_expression body: (_) @host) (arrow_function body: (statement_block) @host)
        (generator_function_declaration body: (_) @host)] (#not-match? @host "use strict"))
      (method_definition name: (_) @name body: (_) @host (#not-eq? @name "constructor"))
    template: '{ {{range .Variants}}if ({{$.Switch}}({{.ID}})) {{.Text}} else {{end}}{{.Original}} }'

  # A variant is evaluated beside the original only if it assigns nothing, and calls nothing but these.
  - gauges: '^((^|[^\w\]).(]|\b(is[A-Z]\w*|has\w*|includes|startsWith|endsWith|indexOf|charCodeAt|charAt|at))\(+|[!=<>]=+|[-+][\w\s]|[^(=+-])*$'
    query: |
      ([(if_statement condition: (parenthesized_expression (expression) @host)) (while_statement condition: (parenthesized_expression (expression) @host))
        (ternary_expression condition: (_) @host) (binary_expression operator: ["<" "<=" ">" ">=" "==" "===" "!=" "!=="]) @host]
        (#not-match? @host "\\b(await|yield)\\b"))
    template: ' {{.Switch}}gauge(({{.Original}}), [{{range .Variants}}[{{.ID}}, () => ({{.Text}})], {{end}}])'
