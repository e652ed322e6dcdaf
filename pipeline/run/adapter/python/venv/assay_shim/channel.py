"""What Assay asks of a run, and the events that go back."""

from __future__ import annotations

import os
import sys
from json import dumps, loads
from os import close, read, write
from os import open as open_file  # tests replace these where they live
from typing import Any

LONGEST_OUTPUT = 16_000


def read_order(folder: str) -> Any:
    return loads(read_file(os.path.join(folder, "order")))


def read_strays(folder: str) -> list[int]:
    events = map(loads, read_file(os.path.join(folder, "events")).strip().splitlines())
    return [site for event in events if event["event"] == "stray" for site in event["sites"]]


def read_file(path: str) -> bytes:
    file, text = open_file(path, os.O_RDONLY), b""
    while piece := read(file, 1 << 16):
        text += piece
    close(file)
    return text


def append_event(folder: str, **fields: object) -> None:
    file = open_file(folder + "/events", os.O_WRONLY | os.O_APPEND)
    write(file, dumps(fields).encode() + b"\n")
    close(file)


class Channel:
    def __init__(self) -> None:
        # Taking the variable keeps out a test run that the tests themselves start.
        self.folder = os.environ.pop("ASSAY_SHIM")
        self.events = open(os.path.join(self.folder, "events"), "ab", buffering=0)  # noqa: SIM115
        self.read()

    def read(self) -> None:
        order = read_order(self.folder)
        self.root: str = order["root"]
        self.mutant: int = order["mutant"]
        self.trace, self.reload, self.inspect = bool(order["trace"]), bool(order["reload"]), bool(order["inspect"])
        self.stop_early, self.fresh, self.confirm = bool(order["stop_early"]), bool(order["fresh"]), bool(order["confirm"])
        self.woven = order.get("extra") == "woven"
        self.only = None if order["only"] is None else {(test["unit"], test["name"]) for test in order["only"]}
        self.skip = {(test["unit"], test["name"]) for test in order["skip"]}

    def unit(self, path: object) -> str:
        """Return a file's path from the repository's root, or nothing if it lies outside."""
        inside = self.root + os.sep
        return str(path)[len(inside) :] if str(path).startswith(inside) else ""

    def owns(self, file: str) -> bool:
        """Say whether a file is the project's, and not of the environment that may lie within it."""
        return file.startswith(self.root + os.sep) and not file.startswith(sys.prefix + os.sep)

    def portable(self, text: str) -> str:
        return text.replace(self.root + os.sep, "").replace(self.root, ".")

    def wants(self, unit: str, name: str) -> bool:
        names = {(unit, name), (unit, ""), ("", "")}
        return not names & self.skip and (self.only is None or bool(names & self.only))

    def wants_any_of(self, unit: str) -> bool:
        return self.wants(unit, "") or any(unit == other and self.wants(unit, name) for other, name in self.only or ())

    def send(self, event: str, output: str = "", **fields: object) -> None:
        line = dumps({"event": event, "output": self.portable(output)[:LONGEST_OUTPUT], **fields})
        self.events.write(line.encode() + b"\n")

    def note_missing_module(self, error: BaseException | None) -> None:
        """Tell of a module whose absence kept tests from loading."""
        for cause in (error, getattr(error, "__cause__", None)):
            if isinstance(cause, ModuleNotFoundError):
                self.send("missing", name=cause.name)
