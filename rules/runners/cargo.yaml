# What the Cargo adapter knows of cargo, libtest, nextest and rustc. The flags follow their help.

# Flags that take a value.
cargo_valued: [
  --package, -p, --exclude, --bin, --example, --test, --bench, --features, -F, --jobs, -j, --profile, --target, --target-dir,
  --manifest-path, --lockfile-path, --message-format, --color, --config, -Z,
]
libtest_valued: [--skip, --test-threads, --format, --color, --logfile, --shuffle-seed, -Z]
nextest_valued: [
  --cargo-profile, --build-jobs, -P, -E, --filterset, --filter-expr, --run-ignored, --partition, --platform-filter,
  --test-threads, --retries, --flaky-result, --max-fail, --no-tests, --failure-output, --success-output, --status-level,
  --final-status-level, --show-progress, --message-format-version, --cargo-message-format, --config-file, --user-config-file,
  --tool-config-file,
]
# Flags of nextest that do not concern the build.
nextest_runs: [
  --profile, -P, -j, --jobs, --test-threads, --run-ignored, --partition, --platform-filter, --ignore-default-filter,
  --config-file, --user-config-file, --tool-config-file, --override-version-check,
]
# Flags of nextest that cargo has under another name.
cargo_spelling: {--cargo-profile: --profile, --build-jobs: --jobs}
# Flags that only report, repeat, stop early or say where to build.
dropped: [
  -q, --quiet, -v, -vv, --verbose, --color, --message-format, --target-dir, --no-fail-fast, --timings,
  --future-incompat-report, --nocapture, --no-capture, --show-output, --format, --logfile, --report-time, --shuffle,
  --shuffle-seed, --fail-fast, --ff, --nff, --max-fail, --retries, --flaky-result, --no-tests, --failure-output,
  --success-output, --status-level, --final-status-level, --show-progress, --hide-progress-bar, --no-input-handler,
  --no-output-indent, --no-pager, --message-format-version, --cargo-message-format, --cargo-quiet, --cargo-verbose,
]

# The lints that a mutant can trip and that rustc denies unasked.
denied_lints: [arithmetic_overflow, overflowing_literals, unconditional_panic, &endless long_running_const_eval]
# It is all that stops a constant with an endless loop.
endless_lint: *endless
# The errors that no larger host mends: a missing operator, method or trait.
own_faults: [E0277, E0368, E0369, E0599, E0600]
