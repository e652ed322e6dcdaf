# Calls whose absence or wording no one would write a test for. A `*` stands for any text.
arid_calls:
  - "{*.,@,$,}{log,logger,LOG,LOGGER}{,&}.{debug,info,warn,error,fatal}"
  - "{warn,Kernel.warn,$stderr.*,STDERR.*,*[dD]eprecat{ion,or}.warn,sleep,GC.start,sig}"

arid:
  - id: message
    query: |
      (call method: (identifier) @which arguments: (argument_list [(string) (chained_string) (heredoc_beginning)] @arid) (#any-of? @which "raise" "fail" "abort"))
      (call receiver: (_) @class method: (identifier) @which arguments: (_) @arid (#match? @class "(Error|Exception)$") (#eq? @which "new"))
      ((string) @arid (#match? @arid "[A-Za-z][a-z]+[,:]? \\S+ \\S*[a-z]{2}")
        (#not-match? @arid "(?is)\\b(select\\b.*\\bfrom|insert into|update \\S+ set|delete from|(create|alter) table|where \\S+ ?[=<>])"))
    examples:
      - {code: 'raise ArgumentError, "bad"', spares: ['"bad"']}
      - {code: 'name = "bad"'}

  - id: abstract
    query: '((call method: (identifier) @which arguments: (argument_list . (constant) @class)) @arid (#eq? @which "raise") (#eq? @class "NotImplementedError"))'
    examples:
      - {code: "raise NotImplementedError", spares: ["raise NotImplementedError"]}
      - {code: "raise Closed"}

  - id: loading
    operators: [constant, dropped-call]
    query: '((call !receiver method: (identifier) @which) @arid (#any-of? @which "require" "require_relative" "autoload"))'
    examples:
      - {code: 'require "set"', spares: ['require "set"']}
      - {code: 'use "set"'}

  - id: tuning
    operators: [constant, arithmetic]
    query: |
      (assignment left: (_) @name right: (_) @arid (#match? @name "(?i)(timeout|interval|buffer_size|version)$"))
      (pair key: (_) @name value: (_) @arid (#match? @name "timeout$"))
    examples:
      - {code: "timeout = 5 * 60", spares: ["5 * 60"]}
      - {code: "retries = 3"}

  - id: covered-by-forcing
    # A test that catches the forced condition catches its negation too.
    operators: [comparison, negation]
    query: |
      (_ condition: (binary operator: _ @arid))
      (_ condition: (unary operand: [(identifier) (call) (instance_variable)]) @arid)
    examples:
      - {code: "c if a == b", spares: ["=="]}
      - {code: "c = a == b"}

  - id: clamp
    # At the boundary, both branches give the same value.
    operators: [boundary]
    query: |
      (conditional condition: (binary left: (_) @a operator: _ @arid right: (_) @b) consequence: (_) @x alternative: (_) @y (#eq? @a @x) (#eq? @b @y))
      (conditional condition: (binary left: (_) @a operator: _ @arid right: (_) @b) consequence: (_) @x alternative: (_) @y (#eq? @a @y) (#eq? @b @x))
      (if_modifier body: (assignment left: (_) @x right: (_) @y) condition: (binary left: (_) @a operator: _ @arid right: (_) @b) (#eq? @a @x) (#eq? @b @y))
    examples:
      - {code: "n = most if n > most", spares: [">"]}
      - {code: "n = 0 if n > most"}
