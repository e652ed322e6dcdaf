grammar: elixir
family: elixir
# A script (.exs) is not compiled, so nothing would show whether the tests load it.
files: ["*.ex", "*_test.exs", "test_helper.exs"]
tests: ["**/test/**", "*.exs"]
generated:
  - '(?im)^\s*#.*\b(generated\b.*\bdo not (edit|modify)|@generated)'
remark: "   #this line changes nothing "
example_frame: |
  def f(a) do
  CODE
  end

outline:
  - |
    (call target: (identifier) @kind (#any-of? @kind "def" "defp" "defmacro" "defmacrop")
      (arguments . [(identifier) @name (call target: (_) @name) (binary_operator left: [(identifier) @name (call target: (_) @name)])])
      (do_block) @body) @function @clause
    (call target: (identifier) @kind (#any-of? @kind "def" "defp" "defmacro" "defmacrop")
      (arguments . [(identifier) @name (call target: (_) @name) (binary_operator left: [(identifier) @name (call target: (_) @name)])]
        (keywords . (pair value: (_) @body)))) @function @clause
    (call target: (identifier) @kind (#eq? @kind "def") (arguments . (_) @implicit) (#match? @implicit "^(handle_\\w+|init|terminate|code_change)\\(")) @function
    (call target: (identifier) @kind (#any-of? @kind "defmodule" "defimpl" "defprotocol") (arguments . (_) @name) (do_block) @body) @scope
  - |
    (do_block [(call) (binary_operator) (unary_operator)] @statement (#not-match? @statement "\\bdo\\n"))
  - |
    (comment) @comment
    ((unary_operator operator: "@" operand: (call target: (identifier) @which)) @comment (#any-of? @which "doc" "moduledoc" "typedoc"))
  - '[(string) (charlist) (sigil)] @string'
  - |
    ((call target: (identifier) @which) @inert (#any-of? @which "alias" "import" "require"))
    ((unary_operator operator: "@" operand: (call target: (identifier) @which)) @inert
      (#match? @which "^(spec|typep?|opaque|(macro)?callback|impl|behaviour|deprecated|dialyzer|compile|optional_callbacks)$"))
    "end" @inert
  - '((call target: (identifier) @which) @frame (#any-of? @which "use" "defstruct" "defexception" "defdelegate"))'
  - '(unary_operator operator: "@" operand: (call (arguments [(list) (map)] @sparse)))'
  - '(call target: (dot) @callee) @call'
  - '(call target: (identifier) @which (do_block . (_) @body .) (#any-of? @which "if" "unless")) @guard'

# A function's body is compiled only where its definition is evaluated, which an `if` in a module decides.
optional:
  - query: '(source) @optional'
    tripwire: "\n) tripwire\n"
  - query: '((call target: (identifier) @kind) @optional (#any-of? @kind "def" "defp"))'
    tripwire: "\nraise \"tripwire\"\n"

# Calls whose absence or wording no one would write a test for. A `*` stands for any text.
arid_calls:
  - "{Logger.*,:logger.*,IO.warn,IO.inspect,:telemetry.execute,Process.sleep,:timer.sleep}"

arid:
  - id: message
    query: |
      (call target: (identifier) @which (arguments [(string) (keywords) (binary_operator)] @arid) (#any-of? @which "raise" "reraise"))
      ((string) @arid (#match? @arid "[A-Za-z][a-z]+[,:]? \\S+ \\S*[a-z]{2}")
        (#not-match? @arid "(?is)\\b(select\\b.*\\bfrom|insert into|update \\S+ set|delete from|(create|alter) table|where \\S+ ?[=<>])"))
    examples:
      - {code: 'raise ArgumentError, "bad"', spares: ['"bad"']}
      - {code: 'use_it("bad")'}

  - id: no-value
    # An arity, a placeholder, a segment's type, or what only the compiler reads.
    operators: [constant, arithmetic]
    query: |
      (unary_operator operator: "&" operand: (integer) @arid)
      (unary_operator operator: "&" operand: (binary_operator operator: "/" right: (integer)) @arid (#not-match? @arid "&"))
      (binary_operator operator: "::" right: (_) @arid)
      ((call target: (identifier) @which) @arid (#any-of? @which "alias" "import" "require" "use" "defoverridable"))
      ((unary_operator operator: "@" operand: (call target: (identifier) @which)) @arid
        (#match? @which "^(spec|typep?|opaque|(macro)?callback|impl|deprecated|dialyzer|compile|optional_callbacks|\\w*(timeout|interval|version))$"))
    examples:
      - {code: "map(a, &g/2)", spares: ["g/2"]}
      - {code: "a / 2"}

  - id: covered-by-forcing
    # A test that catches the forced condition catches its negation too.
    operators: [comparison]
    query: '(call target: (identifier) @which (arguments . (binary_operator operator: _ @arid)) (#any-of? @which "if" "unless"))'
    examples:
      - {code: "if a == b, do: c", spares: ["=="]}
      - {code: "c(a == b)"}

  - id: clamp
    # At the boundary, both branches give the same value.
    operators: [boundary]
    query: |
      (call target: (identifier) @which (arguments . (binary_operator left: (_) @a operator: _ @arid right: (_) @b)
        . (keywords . (pair value: (_) @x) . (pair value: (_) @y))) (#eq? @which "if") (#eq? @a @x) (#eq? @b @y))
      (call target: (identifier) @which (arguments . (binary_operator left: (_) @a operator: _ @arid right: (_) @b)
        . (keywords . (pair value: (_) @x) . (pair value: (_) @y))) (#eq? @which "if") (#eq? @a @y) (#eq? @b @x))
    examples:
      - {code: "if a > b, do: a, else: b", spares: [">"]}
      - {code: "if a > b, do: a, else: 0"}
