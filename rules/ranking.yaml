# How the candidates of one directory are judged.

amendments:
  - when: >-
      candidate.kind == "test" && candidate.steps.exists(s,
        "watch-outside-ci" in s.traits || "may-watch" in s.traits && vitest_watches_without_a_terminal)
    run: env CI=true {command}

objections:
  - when: candidate.kind == "script"
    why: it hands a script to a shell or an interpreter, and what runs is in the quoted text
  - when: candidate.tier == "container"
    why: it is written for a container, and may install into its global interpreter
  - when: candidate.tier == "ci" && candidate.kind == "setup"
    why: CI installs things that a checkout must not
  - when: candidate.steps.exists(s, "sudo" in s.traits && (candidate.kind == "setup" || !("conditional" in s.traits)))
    why: it needs sudo
  - when: >-
      candidate.steps.exists(s, (s.role == "system" || "outside" in s.traits) && (candidate.kind == "setup" || !("conditional" in s.traits)))
    why: it writes to the home folder or the system
  - when: candidate.steps.exists(s, "watch" in s.traits && !("conditional" in s.traits) && !s.text.matches('--watch(All)?=false'))
    why: it watches for changes and never ends
  - when: candidate.kind == "test" && candidate.steps.all(s, s.role in ["quiet", "lint", "install", "build"])
    why: it runs no tests
  - when: >-
      candidate.kind == "test" && candidate.steps.exists(s, "untested" in s.traits) &&
      !candidate.steps.exists(s, s.role == "test" && !("untested" in s.traits) || s.role == "unknown" && "names-tests" in s.traits)
    why: there are no tests behind it
  - when: >-
      candidate.steps.exists(s, s.role == "test" && "e2e" in s.traits) &&
      candidate.steps.all(s, s.role != "test" || "e2e" in s.traits)
    why: it runs only end-to-end tests
  - when: candidate.traits.exists(t, t == "affected")
    why: it tests only what changed, which on a clean checkout is nothing
  - when: >-
      candidate.kind == "setup" && candidate.tier == "runner" &&
      candidate.steps.exists(s, "uncertain" in s.traits) && !candidate.steps.exists(s, s.role == "install")
    why: it shows no install, and what it does is known only when it runs
  - when: candidate.kind == "setup" && candidate.steps.exists(s, "hooks" in s.traits)
    why: it installs git hooks
  - when: candidate.kind == "setup" && candidate.steps.exists(s, "rewrites" in s.traits)
    why: it rewrites manifests or lockfiles
  - when: candidate.kind == "setup" && candidate.steps.exists(s, s.tool == "pip" && "bare" in s.traits && !("conditional" in s.traits))
    why: it installs into whichever Python is on PATH

preferences:
  - prefer: candidate.tier != "ci" || !("bare" in candidate.traits) || candidate.command.matches(r'^(make|just|task|\./)')
    why: it runs a bare tool, which only CI has on its PATH
  - prefer: candidate.doubt == ""
    why: its rule doubts it
  - prefer: candidate.kind != "setup" || candidate.tier != "runner" || candidate.steps.exists(s, s.role in ["install", "unknown"])
    why: it installs nothing
  - prefer: 'candidate.tier != "runner" || !candidate.command.endsWith(" check") || candidate.steps.exists(s, s.role == "test" || "names-tests" in s.traits)'
    why: nothing that it runs is a known test
  - prefer: candidate.tier == "runner"
    why: the repository's own task comes first
  - prefer: candidate.tier == "toolchain"
    why: a CI job is often one slice of the suite
  - prefer: candidate.in_ci
    why: CI runs the other one
  - prefer: candidate.tier != "ci" || !candidate.command.matches('(?i)e2e|integration|bench|fuzz|smoke|browser')
    why: it is named for a special kind of test
