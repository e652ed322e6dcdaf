"""A warm worker, which runs tests in forks.

It is two processes. The first stops before the project loads, and the second once the tests are collected.
"""

from __future__ import annotations

import contextlib
import gc
import mmap
import os
import random
import stat
import threading
from collections.abc import Callable, Iterable, Sequence
from time import monotonic  # tests replace it where it lives
from typing import Any

from . import switch
from .channel import Channel, read_strays
from .state import Picture, Watch

READY, UNFORKABLE = b"r", b"u"
IDLE, WORKING, MAKING_WAY = range(3)
NO_TESTS = 5
GRACE_SECONDS = 2  # for watching state, beyond a third of a run's time
MOST_ORDERS = 500  # for one fork, since the runner keeps notes on every run


def open_files(apart_from: Iterable[int] = ()) -> set[tuple[int, int]]:
    found = set()
    for number in os.listdir("/dev/fd"):
        with contextlib.suppress(OSError):
            if not stat.S_ISCHR((info := os.fstat(int(number))).st_mode):
                found.add((info.st_dev, info.st_ino))
    return found - {(info.st_dev, info.st_ino) for info in map(os.fstat, apart_from)}


def has_children() -> bool:
    try:
        return os.waitpid(-1, os.WNOHANG) is not None
    except ChildProcessError:
        return False


def exit_code(pid: int) -> bytes:
    code = os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1])
    return b"%d\n" % (0 if code == NO_TESTS else code)


class Worker:
    """Without a woven order it does nothing, and the process runs its one order."""

    def __init__(self, channel: Channel) -> None:
        self.channel = channel
        self.collecting = self.borrowing = self.confirming = False
        self.orders_left = MOST_ORDERS
        self.chance: tuple[Any, ...] | None = None
        self.drawn: tuple[Any, ...] | None = None
        self.beyond: list[int] = []
        self.watch: Watch | None = None
        self.begun, self.watching, self.is_weary = monotonic(), 0.0, False

    def before_loading(self) -> None:
        """Return only in a fork, to collect the tests or to carry out an order that needs them loaded anew."""
        if not self.channel.woven:
            return
        self.beyond = switch.take_reached()
        bell, answers = (os.open(os.path.join(self.channel.folder, name), os.O_RDWR) for name in ("bell", "answers"))
        (self.orders, relay), (replies, self.replies) = os.pipe(), os.pipe()
        self.inherited = open_files()
        gc.freeze()
        if (collector := os.fork()) == 0:
            self.collecting, self.chance = True, random.getstate()
            return
        os.close(self.replies)
        if not (state := os.read(replies, 1)):
            os._exit(1)
        if state == UNFORKABLE:
            exit_code(collector)
        os.write(answers, b"ready\n" if state == READY else b"bare\n")
        while os.read(bell, 1):
            self.channel.read()
            if state == READY and not self.channel.reload:
                os.write(relay, b"\n")
                os.write(answers, os.read(replies, 32) or os._exit(1))
            elif pid := os.fork():
                os.write(answers, exit_code(pid))
            else:
                return self.begin()

    def before_running(self, forkable: bool, watch: Callable[[], Watch], runners_files: Iterable[int] = ()) -> None:
        """Return in the process that is to run the tests that the channel wants."""
        # A fork lacks the other threads, and shares each open file and child process with every other fork.
        alone = self.collecting and forkable and threading.active_count() == 1 and not has_children()
        if self.collecting and not (alone and open_files(runners_files) <= self.inherited):
            os.write(self.replies, UNFORKABLE)
            self.channel.only = set()
        elif self.collecting:
            switch.reached.update(read_strays(self.channel.folder))
            # Each fork gets a new seed, which is wrong if loading has set one.
            self.chance = None if self.chance == random.getstate() else random.getstate()
            self.watch = watch()
            self.serve(self.watch)
        elif self.channel.inspect:
            self.watch = watch()
        if self.channel.trace:
            self.channel.send("beyond", sites=self.beyond)
            self.send_reach()

    def serve(self, watch: Watch) -> None:
        gc.freeze()
        self.doing = mmap.mmap(-1, 1)  # shared with the fork, which may be killed at any time
        os.write(self.replies, READY)
        while self.doing[0] == MAKING_WAY or os.read(self.orders, 1):
            self.channel.read()
            self.doing[0] = WORKING
            if (pid := os.fork()) == 0:
                self.collecting, self.borrowing = False, True
                watch.last.reread_modules()
                return self.begin()
            code = exit_code(pid)
            if self.doing[0] == WORKING:
                os.write(self.replies, code)
        os._exit(0)

    def begin(self) -> None:
        self.begun, self.watching, self.is_weary = monotonic(), 0.0, False
        if self.chance:
            random.setstate(self.chance)
        self.drawn = self.chance
        if self.channel.trace:
            os.register_at_fork(after_in_child=lambda: switch.record_strays(self.channel.folder))
        else:
            switch.turn_on(self.channel.mutant)

    def confirm(self, again: Callable[[], str], test: dict[str, str]) -> None:
        """Run a test that has just failed again, with the mutant and then without."""
        self.confirming = True
        if again() == "failed":
            switch.become(switch.Switch)
            if again() == "passed":
                self.channel.send("confirmed", **test)
        self.confirming = False

    def send_reach(self, **test: str) -> None:
        if self.channel.trace and (sites := switch.take_reached()):
            self.channel.send("reach", sites=sites, **test)

    def picture(self, values: list[object]) -> Picture:
        assert self.watch
        return self.watch.picture(values)

    def is_contained(self, shared: Sequence[object] = ()) -> bool:
        """Say whether all is as it was at the last call. Later calls watch the shared values too."""
        started = monotonic()
        # Once a look is left out, no later one can tell whose change it sees.
        self.is_weary = self.is_weary or self.watching > GRACE_SECONDS + (started - self.begun) / 3
        if not self.channel.inspect or self.watch is None or self.is_weary:
            return False
        drawn, self.drawn = self.drawn, self.drawn and random.getstate()
        if not (contained := not shared and drawn == self.drawn and self.watch.is_unchanged()):
            self.orders_left = 0
            self.watch.start_anew(shared)
        self.watching += monotonic() - started
        return contained

    def after_running(self, failed: bool = False, repeatable: bool = False) -> None:
        """A fork of the collector never takes the runner down. If nothing has changed in it, it returns with the next order."""
        self.send_reach()
        if self.channel.trace:
            switch.record_strays(self.channel.folder)
        if not self.borrowing:
            return
        if not failed and self.channel.only is None and threading.active_count() > 1:
            threading._shutdown()  # type: ignore[attr-defined]  # a process waits for its threads, perhaps for ever
        self.channel.send("end")
        self.orders_left -= 1
        if not repeatable or self.orders_left <= 0 or self.channel.trace or not (self.watch and self.watch.is_unchanged()):
            os._exit(int(failed))
        self.doing[0] = IDLE
        os.write(self.replies, b"%d %d\n" % (failed, os.getpid()))
        os.read(self.orders, 1)
        self.doing[0] = WORKING
        self.channel.read()
        if self.channel.fresh or self.channel.trace:
            self.doing[0] = MAKING_WAY
            os._exit(0)
        self.begin()
