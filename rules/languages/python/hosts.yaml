# How mutants stand side by side with the original, to be switched at run time.
# A mutant goes into the smallest host around it. {{.Switch}} holds the number
# that is on. A host that does not compile in its place is left to the plain path.

hosts:
  - query: |
      (_ condition: (_) @host)
      (if_clause (expression) @host)
      (conditional_expression (expression) @host)
      (argument_list (expression) @host)
      (keyword_argument value: (_) @host)
      (pair (expression) @host)
      (list (expression) @host)
      (set (expression) @host)
      (assignment right: [(expression) (expression_list) (yield)] @host)
      (augmented_assignment right: [(expression) (expression_list) (yield)] @host)
      (expression_statement (yield) @host)
      (return_statement (_) @host)
      (lambda body: (_) @host)
      (for_statement right: (_) @host)
      (default_parameter value: (_) @host)
      (typed_default_parameter value: (_) @host)
      (decorator (expression) @host)
      (with_item value: [(call) (attribute) (identifier)] @host)
      (except_clause "except" . [(identifier) (attribute) (tuple)] @host)
      (except_clause (as_pattern . (_) @host))
    template: >-
      ({{range .Variants}}({{.Text}}) if {{.ID}} in {{$.Switch}} else {{end}}({{.Original}}))

  # Without its only `yield`, a real edit would be a function of another kind.
  # The `pass` takes whatever follows a semicolon.
  - query: |
      ([(expression_statement) (return_statement) (raise_statement) (delete_statement) (assert_statement)
        (continue_statement) (break_statement)] @host (#not-match? @host "\\byield\\b"))
    template: |-
      {{range .Variants}}if {{.ID}} in {{$.Switch}}: {{.Text}}
      {{$.Indent}}el{{end}}se: {{.Original}}
      {{.Indent}}pass

  - query: '(decorator) @host'
    template: >-
      @({{range .Variants}}(lambda f: f) if {{.ID}} in {{$.Switch}} else {{end}}{{.Switch}} {{.Original}}{{"\n"}})

  # A variant is evaluated beside the original only if it calls nothing but these.
  - gauges: '^((^|[^\w\]).(]|\b(len|isinstance|hasattr|callable|abs|type|not|and|or|in)|\.(startswith|endswith|is[a-z]+|lower|upper|strip))\(+|[^(:]|:[^=])*$'
    query: |
      ((_ condition: (_) @host) (#not-match? @host "\\b(await|yield)\\b"))
      ((conditional_expression "if" . (expression) @host) (#not-match? @host "\\b(await|yield)\\b"))
      ((comparison_operator) @host (#not-match? @host "\\b(await|yield)\\b"))
    template: ' {{.Switch}}.gauge(({{.Original}}), [{{range .Variants}}({{.ID}}, lambda: ({{.Text}})), {{end}}])'
