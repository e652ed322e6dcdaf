rules:
  idiomatic:
    # The files are embedded by, and so lie in, the Go package that evaluates them.
    directory-package-mismatch: {level: ignore}
  imports:
    # Go supplies these two documents at each evaluation.
    unresolved-reference:
      except-paths: ["data.settings.**", "data.assay.own.**"]
  style:
    # A chain of `else` reads as the table in the manual does: the first row that fits.
    default-over-else: {level: ignore}
    # Functions consult the settings.
    external-reference: {level: ignore}
    line-length: {max-line-length: 145}
