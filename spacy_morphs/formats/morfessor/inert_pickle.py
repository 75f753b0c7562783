"""Reads a pickle as plain data. Nothing that it names is imported or called.

`pickle.Unpickler` with a list of classes would run no foreign code either, but a few crafted bytes
make it allocate gigabytes for its memo, or hash a nested tuple until the process dies.
"""

import pickletools
from collections.abc import Collection
from dataclasses import dataclass
from typing import Any

from ...errors import ModelFileError, excerpt

_LITERALS = {"BININT", "BININT1", "BININT2", "INT", "LONG1", "BINFLOAT", "NONE"}
_LITERALS |= {"BINUNICODE", "SHORT_BINUNICODE", "BINSTRING", "SHORT_BINSTRING"}
_TUPLE_SIZES = {"TUPLE1": 1, "TUPLE2": 2, "TUPLE3": 3}
_CONSTANTS = {"NEWTRUE": True, "NEWFALSE": False, "EMPTY_TUPLE": ()}


@dataclass(eq=False, repr=False, slots=True)
class StandIn:
    """A class by its name or, once it has arguments, an object of that class."""

    name: str
    arguments: object = None
    state: object = None


def is_pickle(start: bytes) -> bool:
    """Protocols 2 and up begin so, and UTF-8 text cannot."""
    return start[:1] == b"\x80"


def unpickle(data: bytes, classes: Collection[str], source: str) -> object:
    """Sets become lists. Containers may hold themselves, so walk the result with care."""
    machine = _Machine(classes)
    try:
        for opcode, argument, _ in pickletools.genops(data):
            machine.step(opcode.name, argument)
        return machine.stack.pop()
    except ModelFileError as error:
        raise ModelFileError(f"{source} cannot be imported: {error}") from None
    except (ValueError, TypeError, LookupError, AttributeError) as error:
        raise ModelFileError(f"{source} is an incomplete or damaged pickle ({error})") from None


class _Machine:
    def __init__(self, classes: Collection[str]) -> None:
        self.stack: list[Any] = []
        self._classes = classes
        self._marks: list[int] = []
        self._memo: dict[int, object] = {}

    def step(self, name: str, argument: Any) -> None:
        stack = self.stack
        if name in _LITERALS:
            stack.append(argument)
        elif name == "MEMOIZE":
            self._memo[len(self._memo)] = stack[-1]
        elif name in ("BINGET", "LONG_BINGET"):
            stack.append(self._memo[argument])
        elif name in ("BINPUT", "LONG_BINPUT"):
            self._memo[argument] = stack[-1]
        elif name in _TUPLE_SIZES:
            stack.append(tuple(self._take(_TUPLE_SIZES[name])))
        elif name in ("NEWOBJ", "REDUCE"):
            cls, arguments = self._take(2)
            stack.append(StandIn(cls.name, arguments))
        elif name in _CONSTANTS:
            stack.append(_CONSTANTS[name])
        elif name == "MARK":
            self._marks.append(len(stack))
        elif name in ("TUPLE", "FROZENSET"):
            stack.append(tuple(self._take()))
        elif name in ("EMPTY_LIST", "EMPTY_SET", "EMPTY_DICT"):
            stack.append({} if name == "EMPTY_DICT" else [])
        elif name in ("APPEND", "APPENDS", "ADDITEMS"):
            items = self._take(1 if name == "APPEND" else None)
            stack[-1].extend(items)
        elif name in ("SETITEM", "SETITEMS"):
            self._set_items(self._take(2 if name == "SETITEM" else None))
        elif name == "BUILD":
            state = stack.pop()
            stack[-1].state = state
        elif name in ("GLOBAL", "STACK_GLOBAL"):
            self._name_class(".".join(argument.split(" ") if argument else self._take(2)))
        elif name not in ("PROTO", "FRAME", "STOP"):
            raise ModelFileError(f"it is a pickle of something else, with the instruction {name}")

    def _take(self, size: int | None = None) -> list[Any]:
        """The top items of the stack: by default, those above the latest mark."""
        start = self._marks.pop() if size is None else len(self.stack) - size
        if start < 0:
            raise ValueError("a value is missing")
        items = self.stack[start:]
        del self.stack[start:]
        return items

    def _set_items(self, items: list[Any]) -> None:
        if not all(type(key) is str for key in items[::2]):
            raise ModelFileError(
                "it has keys that are not strings, as a model made with --atom-separator has"
            )
        self.stack[-1].update(zip(items[::2], items[1::2], strict=True))

    def _name_class(self, name: str) -> None:
        if name not in self._classes:
            raise ModelFileError(f"it is a pickle of something else, and names {excerpt(name)}")
        self.stack.append(StandIn(name))
