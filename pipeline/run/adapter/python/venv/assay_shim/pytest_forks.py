"""The part of the pytest plugin that only a warm worker uses. PYTEST_DONT_REWRITE"""

from __future__ import annotations

import gc
import traceback
from collections import Counter
from collections.abc import Generator
from typing import Any

import pytest

from .for_pytest import channel, identify, shared, status, uncollected, worker
from .state import Watch

FAREWELLS = ("pytest_sessionfinish", "pytest_unconfigure", "pytest_terminal_summary")
collected: dict[tuple[str, str], list[int]] = {}  # the places of the items, by unit and name


def describe_briefly(node: Any, failure: Any, style: Any = None) -> str:
    """Stand in for pytest's own account, which parses each file in the traceback."""
    frames = [(frame, line) for frame, line in traceback.walk_tb(failure.tb) if channel.owns(frame.f_code.co_filename)]
    lines = (
        f"{frame.filename}: in {frame.name}\n    {frame.line}\n" for frame in traceback.StackSummary.extract(iter(frames[-3:]))
    )
    return "".join(lines) + "E   " + str(failure.exconly(True))


def has_own_farewell(config: Any) -> bool:
    """Say whether the project has code for the end of a run, which forks of one process could not each go through."""
    hooks = (hook for name in FAREWELLS for hook in getattr(config.hook, name).get_hookimpls())
    return any(channel.owns(hook.function.__code__.co_filename) for hook in hooks)


def capture_files(config: Any) -> list[int]:
    capturing = getattr(config.pluginmanager.getplugin("capturemanager"), "_global_capturing", None)
    captures = (getattr(capturing, name, None) for name in ("out", "err"))
    return [capture.tmpfile.fileno() for capture in captures if capture and hasattr(capture, "targetfd")]


def parameters(item: Any) -> list[object]:
    return list(item.callspec.params.values()) if hasattr(item, "callspec") else []


def watch(items: list[Any]) -> Watch:
    values = [value for item in items for value in parameters(item)]
    uses = Counter(map(id, values))
    common = {id(value): value for value in values if uses[id(value)] > 1}
    return Watch(channel.owns, common.values(), [item.function for item in items if hasattr(item, "function")])


def wanted(items: list[Any]) -> list[Any]:
    if channel.only is not None and all(name for _, name in channel.only):
        items = [items[place] for place in sorted(place for test in channel.only for place in collected.get(test, ()))]
    return [item for item in items if channel.wants(**identify(item))]


def silence_terminal(config: Any) -> None:
    """Spare each test the hooks that only print. The reporter stays, since assertions use its writer."""
    terminal = config.pluginmanager.getplugin("terminalreporter")
    for name in ("pytest_runtest_logstart", "pytest_runtest_logreport", "pytest_runtest_logfinish"):
        for hook in getattr(config.hook, name).get_hookimpls():
            if hook.plugin is terminal:
                hook.function = lambda *_: None


@pytest.hookimpl(tryfirst=True)
def pytest_runtestloop(session: Any) -> None:
    """Return only if this process is to run its tests and end in pytest's own way."""
    config = session.config
    for place, item in enumerate(session.items):
        collected.setdefault((identify(item)["unit"], identify(item)["name"]), []).append(place)
    silence_terminal(config)
    if hasattr(config, "cache"):
        config.cache.set = lambda key, value: None  # a file left behind would count as state
    worker.before_running(not has_own_farewell(config), lambda: watch(session.items), capture_files(config))
    while worker.borrowing:
        for result in uncollected:
            if channel.wants(result["unit"], ""):
                channel.send("result", **result)
        config.option.maxfail = session.testsfailed = 0
        repeatable = run(session, wanted(session.items))
        if hasattr(config, "_tmp_path_factory"):
            config._tmp_path_factory._basetemp = None  # Assay is about to remove it
        worker.after_running(bool(session.testsfailed), repeatable)
    session.items[:] = wanted(session.items)


def run(session: Any, items: list[Any]) -> bool:
    """Run items as pytest's own loop does, and say whether they could run again in this process."""
    repeatable, failed = True, None
    for item, following in zip(items, [*items[1:], None]):
        repeatable = run_one(item, following) and repeatable
        if session.shouldstop or session.testsfailed and channel.stop_early:
            failed = item if status() == "failed" else None
            break
    if session._setupstate.stack:
        session._setupstate.teardown_exact(None)
    if failed and repeatable and channel.confirm:

        def again() -> str:
            nonlocal repeatable
            repeatable = run_one(failed, None) and repeatable
            return status()

        worker.confirm(again, identify(failed))
    return repeatable and not session.shouldstop


def run_one(item: Any, following: Any) -> bool:
    given = worker.picture(parameters(item))
    item.config.hook.pytest_runtest_protocol(item=item, nextitem=following)
    item._report_sections.clear()
    if getattr(item, "cls", None):  # a test class is made anew for each run
        vars(item).pop("_instance", None)
        item._obj = None
    return isinstance(item, pytest.Function) and given.is_unchanged()


@pytest.hookimpl(hookwrapper=True)
def pytest_fixture_setup(fixturedef: Any) -> Generator[None, Any, None]:
    outcome = yield
    if channel.inspect and fixturedef.scope != "function" and not str(fixturedef.func.__module__).startswith("_pytest"):
        shared.append(None if outcome.excinfo else outcome.get_result())
        if channel.trace:
            fixturedef.addfinalizer(lambda: shared.append(None))


def pytest_runtest_teardown(nextitem: pytest.Item | None) -> None:
    if nextitem is None:
        gc.collect()  # a finalizer can fail a run, and a fork does not live to see the last ones


@pytest.hookimpl(tryfirst=True)
def pytest_sessionfinish() -> None:
    worker.after_running()


pytest.Item._repr_failure_py = describe_briefly  # type: ignore[method-assign, assignment]
