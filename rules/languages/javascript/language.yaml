extends: [ecmascript, jsx]
grammar: javascript
files: ["*.{js,mjs,cjs,jsx}"]

outline:
  - |
    (field_definition property: (_) @name value: [(arrow_function body: (_) @body) (function_expression body: (_) @body)]) @function
    (field_definition) @statement
    (field_definition !value) @inert

operators:
  - id: dropped-value
    query: '(field_definition property: (_) @target value: [(call_expression) (new_expression) (object) (array) (identifier) (member_expression)] @site)'
    with: "undefined"
    hint: "a test that uses `{target}`"
    examples:
      - {file: "class A { static b = new Map() }", becomes: ["class A { static b = undefined }"]}
      - {file: "class A { b = 1 }"}
