# How mutants are compiled side by side with the original, to be switched at run
# time. A mutant goes into the smallest host around it. No template needs a
# type, and each /*line*/ directive keeps positions as the tests know them.
# {{.Switch}} is the package with On(id) and Bit(id).

hosts:
  - query: |
      (if_statement condition: (_) @host)
      (for_statement . (_expression) @host)
      (for_clause condition: (_) @host)
      (expression_switch_statement !value (expression_case value: (expression_list (_) @host)))
    template: |-
      ({{range .Variants}}{{$.Switch}}.On({{.ID}}) && (
      /*line :{{$.Line}}:1*/{{.Text}}) ||
      {{end}}{{range .Variants}}!{{$.Switch}}.On({{.ID}}) && {{end}}(
      /*line :{{.Line}}:1*/{{.Original}})/*line :{{.EndLine}}:1*/)

  - query: |
      (block [(expression_statement) (send_statement) (inc_statement) (dec_statement) (assignment_statement)
        (return_statement) (go_statement) (defer_statement) (break_statement) (continue_statement) (if_statement)
        (for_statement) (expression_switch_statement) (type_switch_statement) (select_statement)] @host)
      (expression_case (_statement) @host (#not-match? @host "^(var |const |type |fallthrough|[\\w, ]+:)"))
      (default_case (_statement) @host (#not-match? @host "^(var |const |type |fallthrough|[\\w, ]+:)"))
      (type_case (_statement) @host (#not-match? @host "^(var |const |type |[\\w, ]+:)"))
      (communication_case ":" (_statement) @host (#not-match? @host "^(var |const |type |[\\w, ]+:)"))
    template: &statements |-
      {{range .Variants}}if {{$.Switch}}.On({{.ID}}) {
      /*line :{{$.Line}}:1*/{{.Text}}
      } else {{end}}{
      /*line :{{.Line}}:1*/{{.Original}}
      /*line :{{.EndLine}}:1*/};

  # What follows a declaration needs its names, so it is repeated with it.
  - query: |
      (block [(short_var_declaration) (var_declaration) (const_declaration)] @host "}" @until)
      (expression_case [(short_var_declaration) (var_declaration)] @host) @within
      (default_case [(short_var_declaration) (var_declaration)] @host) @within
      (type_case [(short_var_declaration) (var_declaration)] @host) @within
      (communication_case [(short_var_declaration) (var_declaration)] @host) @within
    template: *statements

  # Outside functions: a value whose type is written beside it.
  - top_level: true
    query: |
      (var_spec value: (_ . (composite_literal type: [(map_type) (slice_type) (array_type) (type_identifier) (qualified_type)] @type) @host .))
      (composite_literal type: (_ element: (_) @type) body: (_ (literal_element [(int_literal) (float_literal)] @host)))
      (var_spec type: (_) @type value: (_ . (_) @host .))
    template: |-
      func() {{.Type}} { {{range .Variants}}if {{$.Switch}}.On({{.ID}}) { return (
      /*line :{{$.Line}}:1*/{{.Text}}) }
      {{end}}return (
      /*line :{{.Line}}:1*/{{.Original}})/*line :{{.EndLine}}:1*/}()

  # A constant that is shifted by a variable takes its type from its place.
  - top_level: true
    query: |
      (argument_list (int_literal) @host)
      (var_spec value: (_ (int_literal) @host))
    template: |-
      ({{range .Variants}}(({{.Text}})-({{$.Original}}))*(1<<{{$.Switch}}.Bit({{.ID}})-1) +
      {{end}}/*line :{{.Line}}:1*/{{.Original}})

  - top_level: true
    query: '(argument_list [(interpreted_string_literal) (raw_string_literal)] @host)'
    template: |-
      func() string { {{range .Variants}}if {{$.Switch}}.On({{.ID}}) { return (
      /*line :{{$.Line}}:1*/{{.Text}}) }
      {{end}}return (
      /*line :{{.Line}}:1*/{{.Original}})/*line :{{.EndLine}}:1*/}()

  # A variant is evaluated beside the original only if it receives nothing, and calls nothing but these.
  - gauges: '^(false &&|true \|\|) |^((^|[^\w\]).(]|\b(len|cap|u?int\d*|float\d+|[iI]s\w*|[hH]as\w*|Contains\w*|Equal\w*|Index\w*|Len|Kind))\(+|<[^-]|[^(<])*$'
    query: |
      (if_statement condition: (_) @host)
      (for_statement . (_expression) @host)
      (for_clause condition: (_) @host)
      (binary_expression operator: ["<" "<=" ">" ">=" "==" "!=" "&&" "||"]) @host
    template: |-
      {{range .Variants}} {{$.Switch}}.Gauge({{end}}{{.Original}}{{range .Variants}}, {{.ID}}, func() bool { return (
      /*line :{{$.Line}}:1*/{{.Text}}) }){{end}}/*line :{{.EndLine}}:1*/
