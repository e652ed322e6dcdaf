grammar: php
family: php
files: ["*.php"]
tests: ["**/{test,tests,Test,Tests}/**", "*Test.php"]
generated:
  - '(?im)^\s*(//|#|/?\*).*(\bgenerated\b.*\bdo not (edit|modify)|@generated|\bauto-?generated (by|from))'
# Before `declare` or `namespace` it is a fatal error instead, which serves as well.
canary: "<?php exit(86); ?>"
# A file may end inside or outside its tags, and only a blank line is nothing in both.
remark: "   "
env: {CREATE_SNAPSHOTS: "false"}
unset_env: [UPDATE_SNAPSHOTS]
example_frame: |
  <?php function f(): int {
  CODE
  }

outline:
  - |
    (function_definition name: (_) @name return_type: (_)? @returns body: (_) @body) @function
    (method_declaration name: (_) @name return_type: (_)? @returns body: (_) @body) @function
    (anonymous_function return_type: (_)? @returns body: (_) @body) @function
    (method_declaration name: (_) @implicit (#match? @implicit "^__")) @function
    (method_declaration body: (_) @implicit (#match? @implicit "\\bparent::")) @function
    (class_declaration name: (_) @name body: (_) @body) @scope
    (trait_declaration name: (_) @name body: (_) @body) @scope
    (interface_declaration name: (_) @name body: (_) @body) @scope
    (enum_declaration name: (_) @name body: (_) @body) @scope
  - |
    [(expression_statement) (return_statement) (echo_statement) (property_declaration) (const_declaration) (enum_case)] @statement
    (if_statement condition: (_) @statement)
  # Libraries act on annotations such as @Route("/a") and @ORM\Id.
  - |
    ((comment) @comment (#not-match? @comment "(?s)^/\\*\\*.*\\s@[A-Z]\\w*[(\\\\]"))
    ((comment) @frame (#match? @frame "(?s)^/\\*\\*.*\\s@[A-Z]\\w*[(\\\\]"))
    (array_creation_expression "," @comment . "]")
    ((object_creation_expression (arguments) @comment) (#eq? @comment "()"))
    (arguments "," @comment . ")")
    (formal_parameters "," @comment . ")")
  - '[(string) (encapsed_string) (heredoc) (nowdoc) (text)] @string'
  - '[(php_tag) (declare_statement) (namespace_use_declaration) (namespace_definition !body) (method_declaration !body)] @inert'
  - '[(use_declaration) (enum_case !value) (property_declaration (property_element !default_value))] @frame'
  - '(array_creation_expression) @sparse'
  - |
    (expression_statement (function_call_expression function: (_) @callee)) @call
    (expression_statement (error_suppression_expression (function_call_expression function: (_) @callee))) @call
    (expression_statement (member_call_expression object: (_) @callee name: (_) @callee)) @call
    (expression_statement (nullsafe_member_call_expression object: (_) @callee name: (_) @callee)) @call
    (expression_statement (scoped_call_expression scope: (_) @callee name: (_) @callee)) @call
  # A condition that counts or assigns has an effect of its own.
  - |
    ((if_statement condition: (_) @check body: (_) @body !alternative) @guard (#not-match? @check "\\+\\+|--|[^=!<>]=[^=>]"))
