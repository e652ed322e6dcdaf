# What the Python adapters know of test runners and packaging.

oldest_python: "3.9"
# A saved result lapses when one of these variables changes.
identity: [PYTEST_ADDOPTS, PYTEST_PLUGINS, PYTHONWARNINGS, PYTHONOPTIMIZE, DJANGO_SETTINGS_MODULE]
# For each runner's script, the module that does the same.
modules: {pytest: pytest, py.test: pytest, django-admin: django}

# A project below one of these folders is a sample, and may bear the name of a real dependency.
samples: '(^|/)(tests?|testdata|fixtures|examples?|templates?|_?vendor|third[_-]party)/'
# The names that the package of an imported module may have.
provided_by: ["{name}", "py{name}", "python-{name}"]
# The endings of builds that are published under a longer name.
variants: [-binary, -headless, -cpu, -gpu]
# What a new environment comes with, whatever the lockfile says.
seeded: [pip, setuptools, wheel]
# Tools that make an environment of their own: in the project's folder .NAME, or where Assay does not look.
makers: [tox, nox]
distant_makers: [hatch]

# What pytest runs with, by the names that it and its plugins keep their options under.
pytest_overrides: {
  cov_source: [], cov_fail_under: 0,
  numprocesses: 0, dist: "no", tx: [], distload: false, looponfail: false,
  reruns: 0, force_reruns: 0, retries: 0, force_flaky: false,
  randomly_reorganize: false, random_order_enabled: false, random_order_bucket: none,
  lf: false, failedfirst: false, newfirst: false, stepwise: false, testmon: false,
  update_snapshots: false, warn_unused_snapshots: true, snapshot_update: false, inline_snapshot: disable,
  force_regen: false, regen_all: false, update_goldens: false,
  flake8: false, pylint: false, mypy: false, ruff: false, ruff_format: false, black: false, isort: false,
  usepdb: false, benchmark_disable: true, continue_on_collection_errors: true, tbstyle: short, color: "no",
}
