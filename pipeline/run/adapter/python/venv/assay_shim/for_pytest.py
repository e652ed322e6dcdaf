"""A pytest plugin that selects tests and reports each one's end. PYTEST_DONT_REWRITE"""

from __future__ import annotations

import os
from collections.abc import Generator
from pathlib import Path
from typing import Any

import pytest
from _pytest.assertion import rewrite

from .bytecode import remember
from .channel import Channel
from .startup import SETTINGS
from .worker import Worker

channel = Channel()
worker = Worker(channel)
os.environ["PYTEST_PLUGINS"] = os.environ["PYTEST_PLUGINS"].replace(__name__, "").strip(",")
files: dict[str, str] = {}  # the unit of each collector that is in one file
reports: list[Any] = []  # of the running test's phases and subtests
uncollected: list[dict[str, str]] = []  # the results of units that a worker's collector could not load
names: dict[pytest.Item, dict[str, str]] = {}
shared: list[object] = []  # what the running test did with fixtures that outlast it


def override(options: object) -> None:
    for name, value in {**SETTINGS["pytest_overrides"], "maxfail": int(channel.stop_early)}.items():
        if hasattr(options, name):
            setattr(options, name, value)


def path_of(node: Any) -> str:
    return str(getattr(node, "path", None) or node.fspath)


def identify(item: pytest.Item) -> dict[str, str]:
    if item not in names:
        names[item] = {"unit": channel.unit(path_of(item)), "name": channel.portable(item.nodeid.partition("::")[2] or item.name)}
    return names[item]


def cache_rewritten_tests(rewrite_test: Any = rewrite._rewrite_test) -> None:
    def rewrite_once(*args: Any) -> Any:
        path = next(arg for arg in args if isinstance(arg, os.PathLike))
        return os.stat(path), remember(
            SETTINGS["own_bytecode"], f"test {path}", Path(path).read_bytes(), lambda: rewrite_test(*args)[1]
        )

    rewrite._rewrite_test = rewrite_once  # type: ignore[assignment]


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_load_initial_conftests(early_config: Any, parser: Any, args: list[str]) -> Generator[None, Any, None]:
    cache_rewritten_tests()
    if channel.woven:
        early_config.pluginmanager.import_plugin("assay_shim.pytest_forks")
    worker.before_loading()
    override(early_config.known_args_namespace)
    outcome = yield
    if outcome.excinfo:
        channel.note_missing_module(outcome.excinfo[1])
    elif unknown := [arg for arg in parser.parse_known_and_unknown_args(args)[1] if arg.startswith("-")]:
        channel.send("unknown-option", name=unknown[0])


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_cmdline_main(config: Any) -> Generator[None, Any, None]:
    override(config.option)
    yield


@pytest.hookimpl(tryfirst=True)
def pytest_make_collect_report(collector: Any) -> pytest.CollectReport | None:
    """Leave unwanted files unloaded."""
    path = path_of(collector)
    if os.path.isfile(path) and not isinstance(collector, pytest.Package):
        files[collector.nodeid] = channel.unit(path)
        if not channel.wants_any_of(channel.unit(path)) and not any("::" in arg for arg in collector.config.args):
            return pytest.CollectReport(collector.nodeid, "passed", None, [])
    return None


def pytest_collectreport(report: pytest.CollectReport) -> None:
    if not report.passed:
        uncollected.append({"output": report.longreprtext, "unit": files.get(report.nodeid, ""), "status": report.outcome})
        channel.send("result", **uncollected[-1])


def pytest_exception_interact(call: Any) -> None:
    if call.when == "collect":
        channel.note_missing_module(call.excinfo.value)


@pytest.hookimpl(trylast=True)
def pytest_collection_modifyitems(config: Any, items: list[pytest.Item]) -> None:
    if unwanted := {item for item in items if not channel.wants(**identify(item))}:
        config.hook.pytest_deselected(items=list(unwanted))
        items[:] = [item for item in items if item not in unwanted]


def pytest_runtest_logreport(report: pytest.TestReport) -> None:
    reports.append(report)


def status() -> str:
    """Say how the last test ended."""
    skipped = any(report.skipped and not hasattr(report, "context") for report in reports)  # a subtest has a context
    return "failed" if any(report.failed for report in reports) else "skipped" if skipped else "passed"


@pytest.hookimpl(hookwrapper=True, tryfirst=True)
def pytest_runtest_protocol(item: pytest.Item) -> Generator[None, Any, None]:
    test = identify(item)
    reports.clear()
    shared.clear()
    if worker.confirming:
        yield
        return
    worker.send_reach()
    channel.send("start", **test)
    outcome = yield
    worker.send_reach(**test)
    failures = [report.longreprtext for report in reports if report.failed]
    if outcome.excinfo and not failures:
        return  # it ended the whole run, and is still the running test
    line = item.location[1]
    channel.send(
        "result",
        "\n".join(failures),
        status=status(),
        function=test["name"].partition("[")[0],
        line=0 if line is None else line + 1,
        seconds=sum(report.duration for report in reports),
        contained=worker.is_contained(shared),
        **test,
    )


def pytest_sessionfinish(exitstatus: int) -> None:
    if exitstatus in (pytest.ExitCode.OK, pytest.ExitCode.NO_TESTS_COLLECTED):
        channel.send("end")
