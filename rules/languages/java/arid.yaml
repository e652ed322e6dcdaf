# Calls whose absence or wording no one would write a test for. A `*` stands for any text.
arid_calls:
  - "{*.,}{log,LOG,Log,logger,LOGGER,Logger,Timber}.*"
  - "{*.,}{getLog,getLogger,log,logger}().*"
  - "{LoggerFactory,LogManager,LogFactory}.get*"
  - "System.err.*"
  - "*.{printStackTrace,ensureCapacity,trimToSize}"
  - "{Thread.sleep,Thread.yield,Thread.onSpinWait,System.gc,TimeUnit.*.sleep}"

arid:
  - id: message
    query: |
      (object_creation_expression type: (_) @type arguments: (_) @arid (#match? @type "(Exception|Error)$"))
      (method_invocation name: (_) @callee arguments: (argument_list . (_) (_) @arid)
        (#any-of? @callee "requireNonNull" "checkNotNull" "checkArgument" "checkState" "notNull" "isTrue"))
      ((string_literal) @arid (#match? @arid "[A-Za-z][a-z]+[,:]? \\S+ \\S*[a-z]{2}")
        (#not-match? @arid "(?is)\\b(select\\b.*\\bfrom|insert into|update \\S+ set|delete from|(create|alter) table|where \\S+ ?[=<>])"))
    examples:
      - {code: 'throw new IOException("bad " + n);', spares: ['("bad " + n)']}
      - {code: 'requireNonNull(a, "a");', spares: ['"a"']}
      - {code: 's = "not a valid name";', spares: ['"not a valid name"']}
      - {code: 's = format("%d %s", n, unit);'}

  - id: assertion
    # It states what cannot happen.
    query: |
      (assert_statement) @arid
      ((throw_statement (object_creation_expression type: (_) @type)) @arid (#any-of? @type "AssertionError" "InternalError"))
    examples:
      - {code: "assert n > 0;", spares: ["assert n > 0;"]}
      - {code: "throw new Closed();"}

  - id: no-instances
    query: |
      (constructor_declaration (modifiers "private") parameters: (_) @none body: (_ . (throw_statement) @arid .) (#eq? @none "()"))
    examples:
      - {file: "class A { private A() { throw new No(); } }", spares: ["throw new No();"]}
      - {file: "class A { A() { throw new No(); } }"}

  - id: bookkeeping-field
    query: |
      (field_declaration (variable_declarator name: (_) @name) (#eq? @name "serialVersionUID")) @arid
      (field_declaration type: (_) @type (#match? @type "^(\\w+\\.)*(Log|Logger|FluentLogger)$")) @arid
    examples:
      - {file: "class A { long serialVersionUID = 1L; }", spares: ["long serialVersionUID = 1L;"]}
      - {file: "class A { long limit = 1L; }"}

  - id: hash
    # Any hash is right if equal values share it.
    query: '(method_declaration name: (_) @name body: (_) @arid (#eq? @name "hashCode"))'
    examples:
      - {file: "class A { int hashCode() { return 31 * a; } }", spares: ["{ return 31 * a; }"]}
      - {file: "class A { int size() { return 31 * a; } }"}

  - id: identity-shortcut
    # The comparison that follows gives the same answer.
    operators: [never]
    query: |
      (if_statement condition: (_ (binary_expression operator: "==") @arid) consequence: (_) @then
        (#match? @arid "^this ==|== this$") (#match? @then "^\\{?\\s*return (true|0);"))
    examples:
      - {code: "if (this == other) return true;", spares: ["this == other"]}
      - {code: "if (owner == other) return true;"}

  - id: annotation
    # An edit to one is reverted instead.
    operators: [constant, arithmetic]
    query: '(annotation_argument_list) @arid'
    examples:
      - {file: 'class A { @Name("a") int a; }', spares: ['("a")']}
      - {file: 'class A { int a = name("a"); }'}

  - id: size-hint
    query: |
      (object_creation_expression type: (_) @type arguments: (argument_list . [(decimal_integer_literal) (binary_expression)] @arid)
        (#match? @type "^(Array(List|Deque)|(Linked|Concurrent|Identity)?Hash(Map|Set)|StringBu(ilder|ffer)|ByteArrayOutputStream)\\b")
        (#not-match? @arid "\""))
    examples:
      - {code: "a = new ArrayList<>(n + 1);", spares: ["n + 1"]}
      - {code: "a = new int[n + 1];"}

  - id: tuning
    operators: [constant, arithmetic]
    query: |
      (variable_declarator name: (_) @name value: (_) @arid (#match? @name "(?i)(timeout|interval|buf(fer)?_?size|initial_?capacity)(_?(ms|millis|seconds))?$"))
      (method_invocation name: (_) @callee arguments: (_) @arid (#match? @callee "([tT]imeout|^awaitTermination)$"))
    examples:
      - {code: "int BUFFER_SIZE = 8 * 1024;", spares: ["8 * 1024"]}
      - {code: "int retries = 3;"}

  - id: sign-only
    # Callers of a comparison or a search look at the sign alone.
    operators: [constant]
    query: |
      (unary_expression operator: "-" operand: (_) @arid (#eq? @arid "1"))
    examples:
      - {code: "n = -1;", spares: ["1"]}
      - {code: "n = a - 1;"}

  - id: join
    # A sum beside a string is most likely a string too.
    operators: [arithmetic]
    query: '(binary_expression left: (binary_expression operator: "+" @arid) operator: "+" right: (string_literal))'
    examples:
      - {code: 's = a + b + "c";', spares: ["+"]}
      - {code: 's = (a + b) + "c";'}

  - id: covered-by-forcing
    # A test that catches the forced condition catches its negation too.
    operators: [comparison, negation]
    query: |
      (_ condition: (parenthesized_expression (binary_expression operator: _ @arid)))
      (_ condition: (binary_expression operator: _ @arid))
      (if_statement condition: (_ (unary_expression operand: [(identifier) (field_access) (method_invocation)]) @arid))
    examples:
      - {code: "if (a == b) c();", spares: ["=="]}
      - {code: "c = a == b;"}

  - id: endless-loop
    # With `false`, the loop's body would be unreachable.
    operators: [constant]
    query: '(_ condition: (parenthesized_expression [(true) (false)] @arid))'
    examples:
      - {code: "while (true) a();", spares: ["true"]}
      - {code: "while (a(true)) b();"}

  - id: size-is-never-negative
    operators: [boundary]
    query: |
      (binary_expression left: (_) @size operator: [">" "<="] @arid right: (_) @zero
        (#match? @size "\\.(length|length\\(\\)|size\\(\\))$") (#eq? @zero "0"))
    examples:
      - {code: "ok = a.size() > 0;", spares: [">"]}
      - {code: "ok = a.size() > 1;"}

  - id: clamp
    # At the boundary, both branches give the same value.
    operators: [boundary]
    query: |
      (if_statement condition: (_ (binary_expression left: (_) @a operator: _ @arid right: (_) @b))
        consequence: (block . (expression_statement (assignment_expression left: (_) @x operator: "=" right: (_) @y)) .)
        (#eq? @a @x) (#eq? @b @y))
      (if_statement condition: (_ (binary_expression left: (_) @a operator: _ @arid right: (_) @b))
        consequence: (block . (expression_statement (assignment_expression left: (_) @x operator: "=" right: (_) @y)) .)
        (#eq? @a @y) (#eq? @b @x))
      (ternary_expression condition: (binary_expression left: (_) @a operator: _ @arid right: (_) @b)
        consequence: (_) @x alternative: (_) @y (#eq? @a @x) (#eq? @b @y))
      (ternary_expression condition: (binary_expression left: (_) @a operator: _ @arid right: (_) @b)
        consequence: (_) @x alternative: (_) @y (#eq? @a @y) (#eq? @b @x))
    examples:
      - {code: "if (n > most) { n = most; }", spares: [">"]}
      - {code: "n = a < b ? a : b;", spares: ["<"]}
      - {code: "if (n > most) { n = 0; }"}

  - id: switch-value
    # No block may stand for it where the switch is an expression.
    operators: [dropped-assignment]
    query: '(_ value: (switch_expression (switch_block (switch_rule (expression_statement) @arid))))'
    examples:
      - {code: "int n = switch (a) { default -> b++; };", spares: ["b++;"]}
      - {code: "switch (a) { default -> b++; }"}

  - id: release
    # Only a race or a leak would show it.
    query: |
      ((expression_statement (method_invocation object: (_) name: (_) @callee arguments: (_) @none)) @arid
        (#any-of? @callee "lock" "unlock") (#eq? @none "()"))
      (finally_clause (block (expression_statement (method_invocation name: (_) @callee)) @arid)
        (#any-of? @callee "close" "closeQuietly" "shutdown"))
    examples:
      - {code: "try { a(); } finally { in.close(); }", spares: ["in.close();"]}
      - {code: "try { a(); } finally { undo(); }"}
