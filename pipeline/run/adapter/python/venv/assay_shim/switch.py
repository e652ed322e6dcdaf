"""Woven code asks `N in __assay__` to learn whether mutant N is on."""

from __future__ import annotations

import builtins
import contextlib
import os
from collections.abc import Callable
from typing import TypeVar

from .channel import append_event, read_order

T = TypeVar("T")
reached: set[int] = set()  # since the last take_reached


class Switch(set[int]):
    def __matmul__(self, decorator: T) -> T:
        """Let `__assay__ @decorator` stand for the decorator, so that its line can be woven whole."""
        return decorator

    def gauge(self, original: T, variants: list[tuple[int, Callable[[], object]]]) -> T:
        """Ask about each mutant whose truth differs from the original's, so that a trace records it."""
        for site, variant in variants:
            with contextlib.suppress(Exception):
                if bool(variant()) is bool(original):
                    continue
            self.__contains__(site)
        return original


class Recorder(Switch):
    __contains__ = staticmethod(reached.add)  # type: ignore[assignment]


class StrayRecorder(Switch):
    """Serves a process that a test started, which may end in any way."""

    folder = ""

    def __contains__(self, site: object) -> bool:
        if isinstance(site, int) and site not in reached:
            reached.add(site)
            append_event(self.folder, event="stray", sites=[site])
        return False


switch = Switch()


def become(kind: type[Switch], *mutants: int) -> None:
    """Keep the one object, since a name that is replaced counts as state that a test has left."""
    switch.__class__ = kind
    switch.clear()
    switch.update(mutants)
    vars(builtins)["__assay__"] = switch


def turn_on(mutant: int) -> None:
    become(Switch, mutant)


def record_strays(folder: str) -> None:
    StrayRecorder.folder = folder
    reached.clear()
    become(StrayRecorder)


def obey(folder: str) -> None:
    """Set the switch as a process starts, if the code is woven."""
    order = read_order(folder) if os.path.isdir(folder) else {}
    if order.get("extra") != "woven":
        return
    if "ASSAY_SHIM" in os.environ:
        become(Recorder)  # a worker keeps what runs as it loads for a later trace
    elif order["mutant"] < 0:
        record_strays(folder)
    else:
        turn_on(order["mutant"])


def take_reached() -> list[int]:
    return [reached.pop() for _ in range(len(reached))]  # another thread may be adding
