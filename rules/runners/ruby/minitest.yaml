# Any command that starts Minitest, test-unit or RSpec, in its own process or in another, as `rake test` and `rake spec` do.
drop: '^--fail-fast$'
