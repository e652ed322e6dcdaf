# How mutants are compiled side by side with the original, to be switched at run time. A mutant goes
# into the smallest host around it. One that has none, or that javac refuses there, is compiled as a real edit.
# Each variant has lines of its own, which tells whose an error is. No host is part of a constant
# expression, since other classes hold copies of those. {{.Switch}} is the class with on(id).

hosts:
  # A pattern's variable would not outlive the `?:`. The literals are of one type with their mutants, so nothing is converted.
  - query: |
      (if_statement condition: (parenthesized_expression (expression) @host) (#not-match? @host "\\binstanceof\\s+(final\\s+)?[\\w.]+(<[^()]*>)?(\\[\\])*(\\s+\\w|\\()"))
      ([(while_statement condition: (parenthesized_expression (expression) @host)) (for_statement condition: (_) @host)
        (do_statement condition: (parenthesized_expression (expression) @host))]
        (#match? @host "\\b[a-z]") (#not-match? @host "^!?[\\w.]+$|\\b(instanceof|true|false)\\b"))
      (explicit_constructor_invocation (argument_list [(true) (false) (decimal_integer_literal) (string_literal) (character_literal)] @host))
      (enum_constant (argument_list [(true) (false) (decimal_integer_literal) (string_literal) (character_literal)] @host))
    template: |-
      ({{range .Variants}}{{$.Switch}}.on({{.ID}}) ? (
      {{.Text}}
      ) : {{end}}({{.Original}}))

  # A loop whose condition may be a constant is repeated whole, since that decides what can be reached.
  - query: |
      (block [(expression_statement) (return_statement) (throw_statement) (yield_statement) (break_statement) (continue_statement)
        (for_statement) (enhanced_for_statement) (while_statement) (do_statement) (labeled_statement) (switch_expression)
        (try_with_resources_statement) (synchronized_statement)] @host)
      (constructor_body [(expression_statement) (throw_statement) (for_statement) (enhanced_for_statement) (while_statement)
        (do_statement) (labeled_statement) (switch_expression) (try_with_resources_statement)] @host)
      (switch_block_statement_group [(expression_statement) (return_statement) (throw_statement) (yield_statement)] @host)
      (if_statement consequence: [(expression_statement) (return_statement) (throw_statement)] @host)
      (if_statement alternative: [(expression_statement) (return_statement) (throw_statement)] @host)
      (method_declaration body: (block) @host)
    template: |-
      { {{range .Variants}}if ({{$.Switch}}.on({{.ID}})) {
      {{.Text}}
      } else {{end}}{ {{.Original}} } }

  # A variable is declared first, and then set in each branch.
  - query: |
      (block (local_variable_declaration type: (_) @written .
        declarator: (variable_declarator name: (_) @type !dimensions value: (expression)) @host .) @whole
        (#not-eq? @written "var") (#not-match? @whole "\\bfinal\\s+(boolean|byte|char|short|int|long|float|double|(java\\.lang\\.)?String)\\s+\\w+\\s*=([^(]|\\((\\W|\\w+\\)))*$"))
      (constructor_body (local_variable_declaration . type: (_) @written .
        declarator: (variable_declarator name: (_) @type !dimensions value: (expression)) @host .)
        (#not-eq? @written "var"))
    template: |-
      {{.Type}}; {{range .Variants}}if ({{$.Switch}}.on({{.ID}}))
      {{.Text}};
      else {{end}}{{.Original}}

  # The same for a field, unless it may be a constant, or has an annotation that may read its initialiser.
  - query: |
      (field_declaration . (modifiers) @modifiers . type: (_) @written .
        declarator: (variable_declarator name: (_) @type !dimensions value: (expression)) @host .
        (#match? @modifiers "^[a-z\\s]*\\bstatic\\b[a-z\\s]*$")
        (#not-match? @written "^(boolean|byte|char|short|int|long|float|double|(java\\.lang\\.)?String)$"))
    template: |-
      {{.Type}}; static { {{range .Variants}}if ({{$.Switch}}.on({{.ID}}))
      {{.Text}};
      else {{end}}{{.Original}}; }

  - query: |
      ((field_declaration type: (_) . declarator: (variable_declarator name: (_) @type !dimensions value: (expression)) @host .) @whole
        (#not-match? @whole "^[^=]*(@|\\bstatic\\b|\\bfinal\\s+(boolean|byte|char|short|int|long|float|double|(java\\.lang\\.)?String)\\s)"))
    template: |-
      {{.Type}}; { {{range .Variants}}if ({{$.Switch}}.on({{.ID}}))
      {{.Text}};
      else {{end}}{{.Original}}; }

  # A variant is evaluated beside the original, where nothing could catch its exception. So it has no index, no division
  # and no call but these, and no field or method at all where it may have lost a guard.
  - gauges: '^(false &&|true \|\|) |^((^|[^\w\]).(]|\.(size|length|is[A-Z]\w*|equals\w*|contains\w*|startsWith|endsWith|compareTo))\(+|[!=<>]=|[-+][\w\s]|[^(\[/%=+&|-])*$|^([\w\s!<>&|'']|[!=<>]=|(^|[\s!])\(+|\))*$'
    query: |
      ([(if_statement condition: (parenthesized_expression (expression) @host)) (ternary_expression condition: (_) @host)
        (binary_expression operator: ["<" "<=" ">" ">=" "==" "!=" "&&" "||"]) @host]
        (#not-match? @host "\\binstanceof\\s+(final\\s+)?[\\w.]+(<[^()]*>)?(\\[\\])*(\\s+\\w|\\()"))
    template: |-
      {{range .Variants}} {{$.Switch}}.gauge({{end}}{{.Original}}{{range .Variants}}, {{.ID}},
      {{.Text}}
      ){{end}}
