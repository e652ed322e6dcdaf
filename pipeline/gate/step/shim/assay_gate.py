"""Tells the gate how each test ended, which imports and fixtures were missing, and where modules came from.

It is a pytest plugin. Run as a script, it watches unittest while it runs the rest of its line.
Each event is a line of JSON in the file `events` beside it.
"""

from __future__ import annotations

import atexit
import json
import os
import runpy
import sys
import traceback
from collections.abc import Generator
from typing import Any

# Tests may replace these with fakes.
dumps, write = json.dumps, os.write
events = os.open(os.path.join(os.path.dirname(os.path.abspath(__file__)), "events"), os.O_WRONLY | os.O_APPEND | os.O_CREAT)


def emit(**event: object) -> None:
    write(events, (dumps(event) + "\n").encode())


def missing_module(error: BaseException | None) -> str:
    """Returns the module whose absence caused the error. Only the import system sets `name`."""
    seen = set()
    while error is not None and id(error) not in seen:
        if isinstance(error, ModuleNotFoundError) and error.name:
            return error.name
        seen.add(id(error))
        error = error.__cause__ or error.__context__
    return ""


def failure(error: BaseException, name: str, file: str) -> None:
    while type(error).__name__ in ("CollectError", "ConftestImportFailure") and error.__cause__:
        error = error.__cause__
    places = [f"{frame.filename}:{frame.lineno}" for frame in traceback.extract_tb(error.__traceback__)]
    if isinstance(error, SyntaxError):
        places.append(f"{error.filename}:{error.lineno}")
    output = "\n".join([f"{type(error).__name__}: {error}"[:2000], *reversed(places)])
    fixture = getattr(error, "argname", "") if type(error).__name__ == "FixtureLookupError" else ""
    emit(status="failed", name=name, file=file, output=output, missing=missing_module(error), fixture=fixture)


@atexit.register
def report_modules() -> None:
    files = {name: vars(module).get("__file__") for name, module in list(sys.modules.items()) if type(module) is type(sys)}
    emit(modules={name: file for name, file in files.items() if "." not in name and isinstance(file, str)})


if __name__ != "__main__":
    import pytest

    @pytest.hookimpl(hookwrapper=True)
    def pytest_load_initial_conftests() -> Generator[None, Any, None]:
        outcome = yield
        if outcome.excinfo:
            failure(outcome.excinfo[1], "", str(getattr(outcome.excinfo[1], "path", "")))

    def pytest_exception_interact(node: Any, call: Any) -> None:
        if call.excinfo:
            name = node.nodeid.partition("::")[2]
            failure(call.excinfo.value, name, str(getattr(node, "path", None) or node.fspath))

    @pytest.hookimpl(hookwrapper=True, tryfirst=True)
    def pytest_runtest_makereport() -> Generator[None, Any, None]:
        report = (yield).get_result()
        if report.skipped or (report.passed and report.when == "call"):
            emit(status=report.outcome)

else:
    import unittest

    def watch(method: str, status: str) -> None:
        original = getattr(unittest.TestResult, method)

        def watched(result: Any, test: Any, *rest: Any) -> None:
            error = rest[-1] if rest else None
            if status != "failed":
                emit(status=status)
            elif error and (unloaded := getattr(test, "_exception", None)):
                # The loader keeps only the text of an import's failure, so ask the import system again.
                try:
                    __import__(test._testMethodName)
                except BaseException as again:
                    unloaded = again
                failure(unloaded, "", "")
            elif error:
                test_case = getattr(test, "test_case", test)  # of a subtest
                name = ".".join(test_case.id().split(".")[-2:])
                failure(error[1], name, getattr(sys.modules.get(type(test_case).__module__), "__file__", ""))
            original(result, test, *rest)

        setattr(unittest.TestResult, method, watched)

    watch("addSuccess", "passed")
    watch("addSkip", "skipped")
    for method in "addFailure", "addError", "addSubTest":
        watch(method, "failed")
    try:
        if sys.argv[1] == "-m":
            sys.argv, sys.path[0] = sys.argv[2:], os.getcwd()
            runpy.run_module(sys.argv[0], run_name="__main__", alter_sys=True)
        else:
            sys.argv, sys.path[0] = sys.argv[1:], os.path.dirname(os.path.abspath(sys.argv[1]))
            runpy.run_path(sys.argv[0], run_name="__main__")
    except Exception as error:
        failure(error, "", "")
        raise
