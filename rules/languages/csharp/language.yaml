grammar: csharp
family: dotnet
files: ["*.cs"]
tests: ["**/{test,tests,Test,Tests,*.Test,*Tests,*.Specs}/**", "*Tests.cs"]
generated:
  - '(?i)//\s*<auto-?generated'
remark: "   //This line changes nothing."
example_frame: |
  class A { int F() {
  CODE
  } }

outline:
  - |
    (method_declaration returns: (_) @returns name: (_) @name body: (_) @body) @function
    (local_function_statement type: (_) @returns name: (_) @name body: (_) @body) @function
    (constructor_declaration name: (_) @name @implicit body: (_) @body) @function
    (operator_declaration type: (_) @returns body: (_) @body) @function
    (property_declaration type: (_) @returns name: (_) @name value: (arrow_expression_clause) @body) @function
    (accessor_declaration body: (_) @body) @function
    (lambda_expression body: (_) @body) @function
    (method_declaration (modifier) @implicit body: (_) (#eq? @implicit "override")) @function
  - |
    (class_declaration name: (_) @name body: (_) @body) @scope
    (struct_declaration name: (_) @name body: (_) @body) @scope
    (record_declaration name: (_) @name body: (_) @body) @scope
    (interface_declaration name: (_) @name body: (_) @body) @scope
    (enum_declaration name: (_) @name body: (_) @body) @scope
    (property_declaration name: (_) @name accessors: (_) @body) @scope
    (namespace_declaration body: (_) @body) @scope
  - |
    [(expression_statement) (local_declaration_statement) (return_statement) (throw_statement) (field_declaration)] @statement
    (if_statement condition: (_) @statement)
  - '[(comment) (preproc_region) (preproc_endregion) (preproc_pragma) (preproc_nullable)] @comment'
  - '[(string_literal) (verbatim_string_literal) (raw_string_literal) (interpolated_string_expression) (character_literal)] @string'
  # A library may write a method's body from its attributes.
  - |
    [(using_directive) (file_scoped_namespace_declaration) (delegate_declaration)] @inert
    ((method_declaration !body) @inert (#not-match? @inert "^\\["))
  - |
    [(accessor_declaration !body) (method_declaration !body) (enum_member_declaration) (record_declaration !body) "#if" "#elif" "#else" "#endif"] @frame
    ((field_declaration) @frame (#not-match? @frame "="))
    (preproc_if condition: (_) @frame)
  - '[(initializer_expression) (enum_member_declaration_list)] @sparse'
  - '(expression_statement (invocation_expression function: (_) @callee)) @call'
  # A condition that counts, assigns or calls as in `F<T>(x)` has an effect of its own.
  - |
    ((if_statement condition: (_) @check consequence: (_) @body !alternative) @guard (#not-match? @check "\\+\\+|--|[^=!<>]=[^=>]|>\\("))

# A grammar cannot follow every use of #if, so the tripwire goes right beside the code.
optional:
  - query: |
      [(compilation_unit) (expression_statement) (local_declaration_statement) (return_statement) (throw_statement) (field_declaration)] @optional
      (if_statement condition: (_) @optional)
      (preproc_if condition: (_) @after) @optional
      (preproc_elif condition: (_) @after) @optional
      (preproc_else "#else" @after) @optional
    tripwire: "\n#error tripwire\n"

# Calls whose absence or wording no one would write a test for. A `*` stands for any text.
arid_calls:
  - "{*.,_,}{log,Log,logger,Logger}{[?],}.*"
  - "{*System.,*Diagnostics.,*Contracts.,UnityEngine.,}{Debug,Trace,Contract,Console.Error}.*"
  - "{*.Log{Trace,Debug,Information,Warning,Error,Critical},Thread.Sleep,GC.*,*.Dispose,*.EnsureCapacity}"

arid:
  - id: message
    query: |
      (object_creation_expression type: (_) @type arguments: (_) @arid (#match? @type "Exception$"))
      ([(string_literal) (interpolated_string_expression)] @arid (#match? @arid "[A-Za-z][a-z]+[,:]? \\S+ \\S*[a-z]{2}")
        (#not-match? @arid "(?is)\\b(select\\b.*\\bfrom|insert into|update \\S+ set|delete from|(create|alter) table|where \\S+ ?[=<>])"))
    examples:
      - {code: 'throw new IOException("bad");', spares: ['("bad")']}
      - {code: 'Use("bad");'}

  - id: hash
    # Any hash is right if equal values share it.
    query: '(method_declaration name: (_) @name body: (_) @arid (#eq? @name "GetHashCode"))'
    examples:
      - {file: "class A { int GetHashCode() => 31 * a; }", spares: ["=> 31 * a"]}
      - {file: "class A { int Size() => 31 * a; }"}

  - id: for-the-compiler
    # An edit to one of these is reverted instead.
    operators: [constant, arithmetic, logic, negation, comparison]
    query: |
      (attribute_list) @arid
      (preproc_if condition: (_) @arid)
      (preproc_elif condition: (_) @arid)
      (while_statement condition: (boolean_literal) @arid)
      (array_creation_expression (array_type) @arid (initializer_expression))
      (invocation_expression function: (_) @callee arguments: (_) @arid (#match? @callee "\\.ConfigureAwait$"))
    examples:
      - {code: "while (true) A();", spares: ["true"]}
      - {code: "while (A(true)) B();"}

  - id: covered-by-forcing
    # A test that catches the forced condition catches its negation too.
    operators: [comparison, negation]
    query: |
      (if_statement condition: (binary_expression operator: _ @arid))
      (conditional_expression condition: (binary_expression operator: _ @arid))
      (if_statement condition: (prefix_unary_expression [(identifier) (member_access_expression) (invocation_expression)]) @arid)
    examples:
      - {code: "if (a == b) C();", spares: ["=="]}
      - {code: "c = a == b;"}

  - id: clamp
    # At the boundary, both branches give the same value.
    operators: [boundary]
    query: |
      (conditional_expression condition: (binary_expression left: (_) @a operator: _ @arid right: (_) @b)
        consequence: (_) @x alternative: (_) @y (#eq? @a @x) (#eq? @b @y))
      (conditional_expression condition: (binary_expression left: (_) @a operator: _ @arid right: (_) @b)
        consequence: (_) @x alternative: (_) @y (#eq? @a @y) (#eq? @b @x))
      (if_statement condition: (binary_expression left: (_) @a operator: _ @arid right: (_) @b)
        consequence: [(expression_statement (assignment_expression left: (_) @x operator: "=" right: (_) @y))
          (block . (expression_statement (assignment_expression left: (_) @x operator: "=" right: (_) @y)) .)] !alternative (#eq? @a @x) (#eq? @b @y))
    examples:
      - {code: "n = a > b ? a : b;", spares: [">"]}
      - {code: "if (n > most) n = most;", spares: [">"]}
      - {code: "if (n > most) n = 0;"}

  - id: default-value
    # A field starts with it.
    operators: [dropped-assignment]
    query: '(constructor_declaration body: (block (expression_statement) @arid (#match? @arid "^(this\\.)?\\w+ = (0|false);$")))'
    examples:
      - {file: "class A { A() { _n = 0; } }", spares: ["_n = 0;"]}
      - {code: "_n = 0;"}
