# What becomes of each flag of `go test`. They follow `go help test`, `go help testflag` and `go help build`.
# Any other is one that the tests define themselves.
flags:
  # They change what is compiled.
  build:
    switches: [race, msan, asan, trimpath, buildvcs, modcacherw, linkshared]
    valued: [
      tags, mod, modfile, overlay, pgo, gcflags, asmflags, gccgoflags, buildmode, compiler, installsuffix, pkgdir, toolexec,
    ]
  # They go to the test binary as -test.NAME.
  testing:
    switches: [short, fullpath]
    valued: [cpu, parallel, timeout]
  # They only report, repeat, reorder or rewrite snapshots.
  dropped:
    switches: [a, "n", x, v, c, work, json, cover, failfast, benchmem, artifacts, update, update-golden, update-snapshots]
    valued: [
      o, count, shuffle, covermode, coverpkg, coverprofile, bench, benchtime, fuzz, fuzztime, fuzzminimizetime, list,
      outputdir, trace, cpuprofile, memprofile, memprofilerate, blockprofile, blockprofilerate, mutexprofile,
      mutexprofilefraction,
    ]
  # The adapter does for each what the go command would.
  special:
    valued: [C, p, vet, exec, run, skip, ldflags]
