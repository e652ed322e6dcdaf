# How mutants are compiled side by side with the original, to be switched at run
# time. {{.Switch}} is the crate with on(id) and on_const(id).
#
# A variant must build only where its real edit does, and mean the same. So a
# host is always a value and never a place, and it is no operand of a cast, whose
# literal would change its type.

hosts:
  # The compiler follows a constant through `let` to find an overflow or an index
  # out of range, so only a value that calls something is switched by itself. One
  # with a closure would have another type in each variant.
  - query: |
      (if_expression condition: (_expression) @host)
      (while_expression condition: (_expression) @host)
      (match_pattern condition: (_expression) @host)
      (let_chain (_expression) @host)
      (arguments [(binary_expression) (unary_expression) (_literal)] @host)
      (let_declaration value: [(call_expression) (macro_invocation) (try_expression) (await_expression) (if_expression)
        (match_expression) (struct_expression) (binary_expression) (type_cast_expression)] @host
        (#match? @host "\\w\\(|\\w![(\\[]") (#not-match? @host "\\|"))
    template: '({{range .Variants}}if {{$.Switch}}::on({{.ID}}) { ({{.Text}}) } else {{end}}{ ({{.Original}}) })'

  - query: |
      (match_arm value: (_) @host (#not-match? @host "^\\{"))
      (closure_expression body: (_) @host (#not-match? @host "^\\{"))
    template: '{{range .Variants}}if {{$.Switch}}::on({{.ID}}) { ({{.Text}}) } else {{end}}{ ({{.Original}}) }'

  - query: |
      (block (expression_statement) @host)
      (block (_expression) @host .)
    template: '{{range .Variants}}if {{$.Switch}}::on({{.ID}}) { {{.Text}} } else {{end}}{ {{.Original}} }'

  # A label cannot be repeated around its block.
  - reverts: true
    query: '((block) @host (#match? @host "^\\{"))'
    template: '{ {{range .Variants}}if {{$.Switch}}::on({{.ID}}) {{.Text}} else {{end}}{{.Original}} }'

  # If the compiler comes to evaluate this function, the switch breaks the build.
  - sealed: true
    reverts: true
    query: '(function_item (function_modifiers "const") body: (_) @host)'
    template: '{ {{range .Variants}}if {{$.Switch}}::on_const({{.ID}}) {{.Text}} else {{end}}{{.Original}} }'

  # The compiler evaluates these, apart from the functions in them.
  - sealed: true
    query: '([(const_item) (static_item) (const_block) (enum_variant)] @host (#not-match? @host "\\|\\||[(,=:]\\s*(move )?\\||\\bfn \\w"))'

  # A variant is evaluated beside the original only if it calls nothing but these.
  - gauges: '^(false &&|true \|\|) |^((^|[^\w\]).(]|\b(len|is_\w+|contains\w*|starts_with|ends_with|Some))\(+|[^(?{])*$'
    query: |
      (if_expression condition: (_expression) @host)
      (while_expression condition: (_expression) @host)
      (binary_expression operator: ["<" "<=" ">" ">=" "==" "!=" "&&" "||"]) @host
    template: '{{range .Variants}} {{$.Switch}}::gauge({{end}}{{.Original}}{{range .Variants}}, {{.ID}}, || {{.Text}}){{end}}'
