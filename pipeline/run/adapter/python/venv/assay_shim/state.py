"""Tells whether a test has left state that a later test could read.

It watches all that the project's modules can reach, and what tests commonly change in the process.
"""

from __future__ import annotations

import contextvars
import gc
import locale
import os
import random
import signal
import sys
import threading
from collections import OrderedDict, defaultdict, deque
from collections.abc import Callable, Iterable
from functools import partial
from itertools import chain
from operator import is_
from types import BuiltinFunctionType, ModuleType
from typing import Any

MOST_OBJECTS = 50_000
CONTAINERS = (dict, list, set, deque, OrderedDict, defaultdict)
IMMUTABLE_TYPE, HEAP_TYPE, HAS_REFERENTS = 1 << 8, 1 << 9, 1 << 14

# Types that are written in C, by how their state shows. One that is not here could hide any.
IN_REFERENTS = {
    *("object", "dict", "list", "tuple", "set", "frozenset", "deque", "OrderedDict", "defaultdict", "mappingproxy"),
    *("SimpleNamespace", "cell", "function", "method", "property", "staticmethod", "classmethod", "partial"),
    *("_lru_cache_wrapper", "_local", "str", "bytes", "int", "float"),
}
SHOWN_BY: dict[str, Callable[[Any], object]] = {
    **dict.fromkeys(["lock", "RLock", "count", "bytearray"], repr),
    "Random": lambda generator: isinstance(generator, random.SystemRandom) or generator.getstate(),
}
NOWHERE = {
    *("NoneType", "NotImplementedType", "ellipsis", "bool", "complex", "range", "slice", "code"),
    *("builtin_function_or_method", "method_descriptor", "wrapper_descriptor", "getset_descriptor", "member_descriptor"),
    *("classmethod_descriptor", "method-wrapper", "_tuplegetter", "_abc_data", "Pattern", "Struct", "date", "time"),
    *("datetime", "timedelta", "timezone", "tzinfo", "ZoneInfo", "Decimal", "attrgetter", "itemgetter", "methodcaller"),
    *("ContextVar", "ReferenceType", "weakref", "GenericAlias", "UnionType", "Union", "TypeVar", "TypeVarTuple"),
    *("ParamSpec", "TypeAliasType", "NoDefaultType", "Generic", "version_info", "type"),
}
# The runner's own objects and loggers change in every test, and the rest are caches.
UNWATCHED_PACKAGES = ("_pytest", "pluggy", "logging", "typing", "typing_extensions")
UNWATCHED_NAMES = ("__warningregistry__", "__loader__", "__spec__", "__builtins__")
# What unittest and pickle leave on a class, and make again when they need it.
JOTTINGS = {"tearDown_exceptions", "__slotnames__"}

BASES: dict[type, str] = {}


def base_name(kind: type, own_names: set[Any]) -> str:
    """Name the type in C that a type is built on."""

    def is_native(base: type) -> bool:
        flags = base.__flags__
        return not flags & HEAP_TYPE or bool(flags & IMMUTABLE_TYPE) or isinstance(vars(base).get("__new__"), BuiltinFunctionType)

    module = str(kind.__module__)
    if issubclass(kind, (type, BaseException)):
        return "type" if issubclass(kind, type) else "object"
    if module.partition(".")[0] in UNWATCHED_PACKAGES and module not in own_names:
        return "NoneType"
    return next(filter(is_native, kind.__mro__)).__name__


def names_of(module: object) -> dict[str, Any]:
    # Reading a lazy module's attributes the usual way would load it.
    return dict[str, Any]() if not issubclass(type(module), ModuleType) else object.__getattribute__(module, "__dict__")


def logging_state() -> list[object]:
    if "logging" not in sys.modules:
        return []
    root = sys.modules["logging"].root
    loggers = [log for log in (root, *root.manager.loggerDict.values()) if hasattr(log, "level")]
    handlers = [
        (log, handler) for log in loggers for handler in log.handlers if not type(handler).__module__.startswith("_pytest")
    ]
    return [root.manager.disable, handlers, [(log, log.level) for log in loggers if log.level]]


def decimal_state() -> object:
    if "decimal" not in sys.modules:
        return None
    context = sys.modules["decimal"].getcontext()
    return (context.prec, context.rounding, dict(context.traps))


def process_state() -> list[object]:
    decimal_state()  # its first use sets a context variable
    environment = dict(vars(os.environ).get("_data", os.environ))
    context = [(key, id(value)) for key, value in contextvars.copy_context().items()]
    imports = (sys.path[:], sys.meta_path[:])
    handlers = [
        signal.getsignal(number) for number in (signal.SIGINT, signal.SIGTERM, signal.SIGALRM, signal.SIGHUP, signal.SIGCHLD)
    ]
    os.umask(mask := os.umask(0o022))
    settings = (locale.setlocale(locale.LC_ALL), mask, sys.getrecursionlimit(), decimal_state(), logging_state())
    return [environment, os.getcwd(), imports, threading.active_count(), context, handlers, settings]


class Picture:
    """All that can be reached from some values, as it is now."""

    def __init__(self, values: list[object], unwatched: set[int], own_names: set[Any]) -> None:
        self.holders, self.shown, self.whole = list[object](), list[Callable[[], object]](), True
        # Of a module, only a replaced name counts: new ones come from lazy imports and caches.
        self.modules: list[tuple[dict[str, Any], list[object]]] = []
        self.classes: list[type] = []
        waiting, seen = values[:], set[int]()
        while waiting and self.whole and len(seen) < MOST_OBJECTS:
            if (key := id(value := waiting.pop())) in seen or key in unwatched:
                continue
            seen.add(key)
            kind = type(value)
            base = BASES.get(kind) or BASES.setdefault(kind, base_name(kind, own_names))
            if base == "module":
                self.modules.append((names_of(value), list(names_of(value).values())))
            elif base in IN_REFERENTS or base == "type" and value.__module__ in own_names:
                if base == "type":
                    self.classes += wiped([value])
                elif kind.__dictoffset__:
                    object.__getattribute__(value, "__dict__")  # its first use changes the referents
                if kind.__flags__ & HAS_REFERENTS:
                    self.holders.append(value)
                    waiting += gc.get_referents(value)
            elif base in SHOWN_BY and (not kind.__dictoffset__ or kind.__module__ == "random"):  # a subclass may hold more
                self.shown.append(partial(SHOWN_BY[base], value))
            elif base not in NOWHERE:
                self.whole = False
        self.whole = self.whole and not waiting
        # The referents come as one list, and without the keys that are text.
        self.sized: list[Any] = [holder for holder in self.holders if type(holder) in CONTAINERS]
        self.keyed = [holder for holder in self.sized if isinstance(holder, dict)]
        self.sizes, self.keys = list(map(len, self.sized)), list(chain.from_iterable(self.keyed))
        self.held, self.looks = gc.get_referents(*self.holders), [show() for show in self.shown]

    def reread_modules(self) -> None:
        """A fork replaces some of their names, such as the locks of `threading`."""
        self.modules = [(names, list(names.values())) for names, _ in self.modules]

    def is_unchanged(self) -> bool:
        wiped(self.classes)
        return (
            self.whole
            and same(gc.get_referents(*self.holders), self.held)
            and list(map(len, self.sized)) == self.sizes
            and same(list(chain.from_iterable(self.keyed)), self.keys)
            and all(len(names) >= len(was) and all(map(is_, names.values(), was)) for names, was in self.modules)
            and [show() for show in self.shown] == self.looks
        )


def wiped(classes: list[Any]) -> list[type]:
    for own in classes:
        for name in JOTTINGS & vars(own).keys():
            type.__delattr__(own, name)
    return classes


def same(these: list[Any], those: list[Any]) -> bool:
    return len(these) == len(those) and all(map(is_, these, those))


class Watch:
    def __init__(self, owns: Callable[[str], bool], shared: Iterable[object] = (), tests: Iterable[object] = ()) -> None:
        """Watch the shared values too, but not the tests, whose decorators keep notes on each run."""
        self.owns, self.shared, self.tests = owns, list(shared), list(tests)
        self.look()

    def own_modules(self) -> list[dict[str, Any]]:
        self.modules = list(sys.modules.values())
        return list({id(names): names for names in map(names_of, self.modules) if self.owns(str(names.get("__file__")))}.values())

    def look(self) -> None:
        self.own = self.own_modules()
        self.own_names = {names.get("__name__") for names in self.own}
        self.unwatched = {id(names_of(module)) for module in self.modules} | set(map(id, self.tests))
        self.unwatched.add(id(vars(random)["_inst"]))  # the worker watches it, if it is seeded
        self.unwatched |= {id(names.get(name)) for names in self.own for name in UNWATCHED_NAMES}
        self.named = gc.get_referents(*self.own)
        self.last, self.state = self.picture(self.named + self.shared), process_state()

    def picture(self, values: list[object]) -> Picture:
        return Picture(values, self.unwatched, self.own_names)

    def is_unchanged(self) -> bool:
        unchanged = self.last.is_unchanged() and same(gc.get_referents(*self.own), self.named) and self.state == process_state()
        return unchanged and (same(list(sys.modules.values()), self.modules) or same(self.own_modules(), self.own))

    def start_anew(self, shared: Iterable[object]) -> None:
        self.shared += shared
        if self.last.whole:
            self.look()
