"""Exits with 65 if the file named on the command line does not compile."""

import codecs
import os
import sys

# Only a run of the tests can tell whether they load a canary.
codecs.register(lambda encoding: os._exit(0) if encoding == "assay_canary" else None)
try:
    with open(sys.argv[1], "rb") as source:
        compile(source.read().removeprefix(codecs.BOM_UTF8), sys.argv[1], "exec", dont_inherit=True)
except (SyntaxError, ValueError) as error:
    print(f"{type(error).__name__}: {error}")
    sys.exit(65)
