# What tools write, whichever runner starts them.

# The types of a JUnit error that is no failure. PHPUnit 9 writes them for a test that passed, but asserted nothing or printed something.
not_a_failure: '^PHPUnit\\Framework\\(RiskyTestError|OutputError|\w*Cover\w+)$'
# The line where a build's errors start, unless it is a compiler's command line.
error_line: '(?im)^.*(\berror\b[ :\]]|undefined reference)'
command_line: -Wno-error
