"""What Assay asks of a run, and the events that go back."""

from __future__ import annotations

import os
from json import dumps, load

LONGEST_OUTPUT = 16_000


class Channel:
    def __init__(self, variable: str) -> None:
        # Taking the variable keeps out a test run that the tests themselves start.
        with open(os.environ.pop(variable), encoding="utf-8") as stream:
            request = load(stream)
        self.root: str = request["root"]
        self.stop_early: bool = request["stop_early"]
        self.only = None if request["only"] is None else {(test["unit"], test["name"]) for test in request["only"]}
        self.skip = {(test["unit"], test["name"]) for test in request["skip"] or []}
        self.events = open(request["events"], "ab", buffering=0)  # noqa: SIM115

    def unit(self, path: object) -> str:
        """Return a file's path from the repository's root, or nothing if it lies outside."""
        inside = self.root + os.sep
        return str(path)[len(inside) :] if str(path).startswith(inside) else ""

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
