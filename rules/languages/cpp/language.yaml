# A header may be in either language, and this grammar reads both.
extends: c
grammar: cpp
files: ["*.{cc,cpp,cxx,c++,h,hh,hpp,hxx,h++,ipp,tpp,inl}"]

outline:
  - |
    (function_definition declarator: (reference_declarator (function_declarator declarator: (_) @name)) body: (_) @body) @function
    (function_definition declarator: (operator_cast) @name body: (_) @body) @function
    (lambda_expression body: (_) @body) @function
    (function_definition declarator: (function_declarator declarator: (_) @implicit) (#match? @implicit "~|operator")) @function
    (function_definition declarator: (function_declarator (virtual_specifier) @implicit) body: (_)) @function
  - |
    (class_specifier name: (_) @name body: (_) @body) @scope
    (struct_specifier name: (_) @name body: (_) @body) @scope
    (namespace_definition body: (_) @body) @scope
  - '(raw_string_literal) @string'
  - '[(using_declaration) (namespace_alias_definition) (friend_declaration (declaration)) (access_specifier)] @inert'
  - '[(alias_declaration) (concept_definition) (function_definition [(default_method_clause) (delete_method_clause)])] @declared'
  - '(template_declaration "template" @frame parameters: (_) @frame)'
  - '(throw_statement) @statement'

arid_calls:
  - "{log,*[_.>:]log,*Log,*[lL]ogger}{,_}{.,->,::}*"
  - "{spdlog::*,SPDLOG_*,std::this_thread::*,*.{reserve,shrink_to_fit,lock,unlock}}"

arid:
  - id: stream-or-exception
    query: |
      ((expression_statement (binary_expression operator: "<<")) @arid
        (#match? @arid "^((std::)?(cerr|clog)|\\w*LOG\\w*(\\([^()]*\\))?|q(Debug|Info|Warning|Critical)\\(\\))\\s*<<"))
      (throw_statement (call_expression arguments: (_) @arid))
      (static_assert_declaration) @arid
    examples:
      - {code: 'std::cerr << "n" << 1;', spares: ['std::cerr << "n" << 1;']}
      - {code: 'throw std::range_error("n");', spares: ['("n")']}
      - {code: 'out << "n";'}

  - id: part-of-a-type
    # Another value there seldom compiles.
    operators: [constant, arithmetic, boundary, comparison, logic, negation, never, always]
    query: |
      [(template_argument_list) (template_parameter_list) (requires_clause) (concept_definition) (decltype) (noexcept) (user_defined_literal)] @arid
      (if_statement "constexpr" condition: (_) @arid)
      (field_declaration declarator: [(function_declarator) (pointer_declarator (function_declarator)) (reference_declarator (function_declarator))]
        default_value: (_) @arid)
    examples:
      - {code: "std::array<int, 3> a;", spares: ["<int, 3>"]}
      - {file: "struct A { virtual int f() = 0; };", spares: ["0"]}
      - {file: "struct A { int a = 0; };"}

operators:
  - id: logic
    query: '(binary_expression left: (_) @left operator: ["and" "or"] @site right: (_) @right)'
    swap: {and: or, or: and}
    hint: "a test where only one of `{left}` and `{right}` holds"
    examples:
      - {code: "ok = a and b;", becomes: ["ok = a or b;"]}
      - {code: "ok = a;"}

  - id: never
    query: '(for_range_loop right: (_) @range body: (_) @site)'
    with: "{ if (0) {site} }"
    hint: "a test where `{range}` is not empty, and that checks what the loop does"
    examples:
      - {code: "for (auto a : all) b(a);", becomes: ["for (auto a : all) { if (0) b(a); }"]}
      - {code: "for (;;) b();"}

  - id: wrong-error
    # A `throw` behind an `if` is dropped by `never`.
    query: |
      (function_definition body: (compound_statement (throw_statement (expression) @site)))
      (catch_clause body: (compound_statement (throw_statement (expression) @site)))
      (case_statement (throw_statement (expression) @site))
    with: "0"
    hint: "a test that provokes `{site}` and expects it"
    examples:
      - {code: "throw Closed();", becomes: ["throw 0;"]}
      - {code: "if (a) { throw Closed(); }"}

  - id: dropped-result
    query: '(return_statement [(identifier) (call_expression) (field_expression) (subscript_expression)] @site)'
    when: {returns: '^std::(w?string|string_view|(vector|map|set|unordered_\w+|optional|unique_ptr|shared_ptr)<.*>)$'}
    with: "{}"
    hint: "a test that checks what this returns"
    examples:
      - {file: "std::string f() { return a; }", becomes: ["std::string f() { return {}; }"]}
      - {file: "const std::string &f() { return a; }"}
