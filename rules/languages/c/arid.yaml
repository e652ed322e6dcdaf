# Calls whose absence or wording no one would write a test for. A `*` stands for any text.
arid_calls:
  - "{assert,*_assert,*ASSERT*,DCHECK*,static_assert,__builtin_unreachable,__builtin_prefetch,*UNREACHABLE*,*UNUSED}"
  - "{perror,syslog,printk,warn,warnx,log,log_*,*_log,*_log_*,LOG,LOG?,LOG_*,LOGGER*,*_LOG,*_LOG_*,*DEBUG*,*TRACE*,debug,*_debug,dbg,g_warning,g_message}"
  - "{sleep,usleep,nanosleep,sched_yield}"
  # Only a leak or a race would show these.
  - "{free,*_free,*.deallocate,fclose,close,closedir,munmap,va_end,*mutex_lock,*mutex_unlock,*mutex_destroy}"

arid:
  - id: message
    query: |
      ((expression_statement (call_expression arguments: (argument_list . (identifier) @stream))) @arid (#eq? @stream "stderr"))
      ((string_literal) @arid (#match? @arid "[A-Za-z][a-z]+[,:]? \\S+ \\S*[a-z]{2}")
        (#not-match? @arid "(?is)\\b(select\\b.*\\bfrom|insert into|update \\S+ set|delete from|(create|alter) table|where \\S+ ?[=<>])"))
    examples:
      - {code: 'fprintf(stderr, "%d", n);', spares: ['fprintf(stderr, "%d", n);']}
      - {code: 's = "not a valid name";', spares: ['"not a valid name"']}
      - {code: 'fprintf(out, "%d", n);'}

  - id: out-of-memory
    # Few suites can make an allocation fail.
    query: |
      (compound_statement
        [(declaration (init_declarator declarator: [(identifier) @block (pointer_declarator declarator: [(identifier) @block (_ (identifier) @block)])]))
          (expression_statement (assignment_expression left: (_) @block))] @made
        . (if_statement condition: (_ (_ (_) @checked)) @check !alternative) @arid (#eq? @block @checked)
        (#match? @made "= *(\\([^()]*\\) *)?\\w*(alloc|strdup|strndup)\\(") (#match? @check "^\\((![\\w.>-]+|[\\w.>-]+ == NULL|NULL == [\\w.>-]+)\\)$"))
    examples:
      - {code: "p = malloc(n); if (!p) return 1;", spares: ["if (!p) return 1;"]}
      - {code: "char **p = malloc(n); if (NULL == p) return 1;", spares: ["if (NULL == p) return 1;"]}
      - {code: "char *p = malloc(n); if (p == NULL) return 1;", spares: ["if (p == NULL) return 1;"]}
      - {code: "p = malloc(n); if (!ready) return 1;"}
      - {code: "p = find(n); if (!p) return 1;"}

  - id: for-the-compiler
    # An edit to one of these is reverted instead.
    operators: [constant, arithmetic, boundary, comparison, logic, negation]
    query: |
      (preproc_if condition: (_) @arid)
      (preproc_elif condition: (_) @arid)
      (linkage_specification value: (_) @arid)
      (array_declarator size: (_) @arid)
      [(preproc_include) (bitfield_clause) (attribute_specifier) (attribute_declaration) (gnu_asm_expression) (subscript_designator)] @arid
    examples:
      - {code: "char a[8 + 1];", spares: ["8 + 1"]}
      - {code: "a[8] = 1;"}

  - id: fixed-loop
    operators: [constant]
    query: |
      (while_statement condition: (_ . [(number_literal) (true)] @arid .))
      (do_statement condition: (_ . [(number_literal) (true) (false)] @arid .))
    examples:
      - {code: "do { a(); } while (0);", spares: ["0"]}
      - {code: "while (a(0)) b();"}

  - id: zero-result
    # It may be a null pointer, which `dropped-result` can tell.
    operators: [constant]
    query: '(return_statement (number_literal) @arid (#eq? @arid "0"))'
    examples:
      - {code: "return 0;", spares: ["0"]}
      - {code: "return 2;"}

  - id: tuning
    operators: [constant, arithmetic]
    query: |
      (init_declarator declarator: (identifier) @name value: (_) @arid (#match? @name "(?i)(timeout|interval|buf(fer)?_?size|initial_?(capacity|size))(_?ms)?$"))
      (preproc_def name: (_) @name value: (_) @arid (#match? @name "(?i)(timeout|interval|buf(fer)?_?(size|len)|initial_?(capacity|size)|version\\w*)(_?ms)?$"))
    examples:
      - {code: "int buffer_size = 8 * 1024;", spares: ["8 * 1024"]}
      - {code: "int retries = 3;"}

  - id: covered-by-forcing
    # A test that catches the forced condition catches its negation too.
    operators: [comparison, negation]
    query: |
      (if_statement condition: (_ (binary_expression operator: _ @arid)))
      (if_statement condition: (_ (unary_expression argument: [(identifier) (field_expression) (call_expression)]) @arid))
      (conditional_expression condition: (binary_expression operator: _ @arid))
    examples:
      - {code: "if (a == b) c();", spares: ["=="]}
      - {code: "c = a == b;"}

  - id: clamp
    # At the boundary, both branches give the same value.
    operators: [boundary]
    query: |
      (conditional_expression condition: (binary_expression left: (_) @a operator: _ @arid right: (_) @b)
        consequence: (_) @x alternative: (_) @y (#eq? @a @x) (#eq? @b @y))
      (conditional_expression condition: (binary_expression left: (_) @a operator: _ @arid right: (_) @b)
        consequence: (_) @x alternative: (_) @y (#eq? @a @y) (#eq? @b @x))
      (if_statement condition: (_ (binary_expression left: (_) @a operator: _ @arid right: (_) @b))
        consequence: [(expression_statement (assignment_expression left: (_) @x operator: "=" right: (_) @y))
          (compound_statement . (expression_statement (assignment_expression left: (_) @x operator: "=" right: (_) @y)) .)]
        (#eq? @a @x) (#eq? @b @y))
    examples:
      - {code: "n = a < b ? a : b;", spares: ["<"]}
      - {code: "if (n > most) n = most;", spares: [">"]}
      - {code: "if (n > most) n = 0;"}
