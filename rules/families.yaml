# What the toolchains of one language share.
#
# "untested" holds only where there is code to see and no test among it. A
# manifest with nothing beside it gets the benefit of the doubt.

define:
  any_test_name: exists("**/*{test,Test,spec,Spec}*") || exists("**/*{test,Test,spec,Spec}*/**")
  plain_ruby: '!exists("Gemfile") && !exists("features/**")'

families:
  go:
    border: go.mod
    untested: >-
      exists("**/*.go") &&
      !(exists("go.mod") && !exists("go.work") ? exists("**/*_test.go", "go.mod") : exists("**/*_test.go"))
    direct:
      - when: exists("go.mod") && exists("**/*_test.go", "go.mod") && !dir.matches('(^|/)(testdata|vendor|node_modules|[._][^/]+)(/|$)')
        run: go test ./...

  python:
    untested: >-
      !exists("**/{test*,*_test,*_tests,*_spec,conftest,runtests}.py") && !exists("**/{test,tests,testing}/**/*.py") &&
      exists("**/*.py") && !grep("{pyproject.toml,setup.cfg,tox.ini,pytest.ini}", 'doctest|python_files')
    relative_env: [PYTHONPATH]
    direct:
      - {when: django_tests && !names_pytest, run: python manage.py test}
      - {when: unittest_tests && !names_pytest, run: "python -m unittest {unittest_arguments}"}
      - {when: 'names_pytest || exists("**/{test_*,*_test}.py")', run: pytest}

  js:
    untested: >-
      !exists("**/*{test,Test,spec,Spec}*.{js,mjs,cjs,jsx,ts,mts,cts,tsx,coffee}") && !exists("**/*{test,spec}*/**") &&
      exists("**/*.{js,mjs,jsx,ts,tsx}") && !grep("vite*.config.*", 'includeSource')
    relative_env: [NODE_PATH]
    direct:
      # ts-scripts ends in this command, unless its settings list folders and configurations. Old releases ran Jest.
      - when: >-
          json("package.json").?scripts.?test.orValue("").matches(r'\bts-scripts (test|specs)( --coverage)? *($|&&)') &&
          grep("package.json", '"@borderless/ts-scripts":') && grep("package.json", '"(vitest|@vitest/[^"]+)":') &&
          !json("package.json")[?"ts-scripts"].?test.hasValue()
        run: vitest run --passWithNoTests

  rust:
    untested: >-
      !exists("**/tests/*.rs") && exists("**/*.rs") &&
      !grep("**/*.rs", grep("Cargo.toml", 'cdylib') ? r'#\[(\w+::)?test\b' : r'#\[(\w+::)?(rs)?test\b|#\[cfg\(test|//[/!] ```|doc = include_str')
    direct:
      - {when: 'has(toml("Cargo.toml").workspace)', run: cargo test --workspace}
      - {when: exists("Cargo.toml"), run: cargo test}

  jvm:
    untested: '!any_test_name && exists("**/*.{java,kt,scala,groovy}")'
  dotnet:
    untested: '!any_test_name && exists("**/*.{cs,fs,vb}") && !grep("*.{sln,slnx}", "(?i)test")'
  c:
    untested: >-
      exists("**/*.{c,cc,cpp,cxx,h,hpp}") &&
      !grep("**/{CMakeLists.txt,*.cmake,meson.build,Makefile.am,Makefile.in}", r'(?i)enable_testing|ctest|add_test|_discover_tests|\btest\(|TESTS|^check')
  ruby:
    untested: '!exists("{test,spec,features}/**") && !exists("**/*_{test,spec}.rb") && exists("**/*.rb")'
    direct:
      - {when: 'plain_ruby && exists(".rspec")', run: rspec}
      - {when: 'plain_ruby && grep("Rakefile", r"TestTask|^task\W+test\b")', run: rake test}
      - {when: 'plain_ruby && grep("Rakefile", r"RSpec::Core::RakeTask|^task\W+spec\b")', run: rake spec}
  php:
    untested: '!any_test_name && exists("**/*.php")'
    direct:
      - {when: 'exists("phpunit.{xml,xml.dist,dist.xml}") && !grep("composer.json", "pestphp/|behat/|phpspec/phpspec|codeception/")', run: phpunit}
  elixir:
    untested: '!exists("**/*_test.exs") && exists("**/*.ex")'
    direct:
      - {when: exists("mix.exs"), run: mix test}
  swift:
    untested: grep("Package.swift", r'\.(executableTarget|target)\(') && !grep("Package*.swift", 'testTarget')
  dart:
    untested: '!exists("**/*_test.dart") && exists("**/*.dart")'
  zig:
    untested: grep("build.zig", 'fn build') && !grep("build.zig", '"test"')
  deno:
    untested: '!any_test_name && exists("**/*.{ts,js,tsx}")'

leftovers:
  - {name: node_modules, advice: "Add it to .gitignore, or `git add -A` will take it."}
  - {holds: pyvenv.cfg, advice: "Add it to .gitignore, or `git add -A` will take it."}
  - {name: uv.lock, advice: "Commit one, made with `uv lock`, so that every checkout installs the same versions."}
  - {name: Cargo.lock, advice: "Commit one, made with `cargo generate-lockfile`, so that every checkout builds the same versions."}
