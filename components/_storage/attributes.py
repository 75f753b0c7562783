"""Our attributes under `._`: registering them, and keeping the values that a user assigns.

An assigned value lies in `doc.user_data` under spaCy's own key for that extension, so it travels as
any other does. It comes before what a component found, until None is assigned.
"""

from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

from spacy.tokens import Doc, Span, Token

import spacy_morphs as sm

_SPACYS_MARK = "._."


class Extension(NamedTuple):
    owner: Any
    name: str
    getter: Callable[..., Any]
    setter: Callable[..., Any]
    is_needed: bool = True
    """If not, it gives way to other code that has the name."""


@dataclass(frozen=True)
class Attribute:
    """`read` gives what a component found, for a `Doc`, `Span` or `Token` and a prefix."""

    owner: Any
    name: str
    read: Callable[[Any, str], Any]
    fault: Callable[[Any, Any], str | None] | None = None
    """Says what a value for this object must be, if it is not that."""

    def get(self, item: Any, prefix: str = "") -> Any:
        value = item.doc.user_data.get(_key(item, prefix + self.name))
        # Tokens can have been merged or split since.
        if value is None or (self.fault and self.fault(item, value)):
            return self.read(item, prefix)
        # Saving makes tuples of lists.
        return list(value) if isinstance(value, list | tuple) else value

    def set(self, item: Any, value: Any, prefix: str = "") -> None:
        key = _key(item, prefix + self.name)
        if value is None:
            item.doc.user_data.pop(key, None)
        elif self.fault and (needed := self.fault(item, value)):
            raise sm.InputError(f"._.{key[1]} of {item.text!r} must be {needed}, not {value!r:.80}")
        else:
            item.doc.user_data[key] = list(value) if isinstance(value, list | tuple) else value

    def extensions(self) -> Iterator[Extension]:
        yield Extension(self.owner, self.name, self.get, self.set)


@dataclass(frozen=True)
class TokenAttribute(Attribute):
    """A `Doc` has the list of them under the same name, which is where `to_json` looks."""

    read_all: Callable[[Doc, str], list[Any]] | None = None
    """Much sooner than token by token."""
    plural: str = ""
    """The name of that list in the manual, if it has one."""
    follows: Sequence[str] = ()
    """The attributes whose assigned values change this one."""

    def get_all(self, doc: Doc, prefix: str = "") -> list[Any]:
        if self.read_all is None or is_assigned(doc, prefix, self.name, *self.follows):
            return [self.get(token, prefix) for token in doc]
        return self.read_all(doc, prefix)

    def set_all(self, doc: Doc, values: Any, prefix: str = "") -> None:
        values = [None] * len(doc) if values is None else values
        if isinstance(values, str) or not hasattr(values, "__len__") or len(values) != len(doc):
            raise sm.InputError(f"._.{prefix}{self.name} of a Doc needs a value for each token")
        for token, value in zip(doc, values, strict=True):
            self.set(token, value, prefix)

    def extensions(self) -> Iterator[Extension]:
        yield from super().extensions()
        for name in dict.fromkeys([self.name, self.plural or self.name]):
            yield Extension(Doc, name, self.get_all, self.set_all, name == self.plural)


def is_assigned(doc: Doc, prefix: str, *names: str) -> bool:
    """Whether any token of `doc` has been given one of these attributes."""
    wanted = [prefix + name for name in names]
    data: dict[Any, Any] = doc.user_data
    return any(type(key) is tuple and key[1:2] and key[1] in wanted for key in data)


def is_assigned_to(token: Token, prefix: str, name: str) -> bool:
    data: dict[Any, Any] = token.doc.user_data
    return _key(token, prefix + name) in data


def need_strings(_: object, value: object) -> str | None:
    is_right = isinstance(value, list | tuple) and all(isinstance(each, str) for each in value)
    return None if is_right else "a list of strings"


def need_string(_: object, value: object) -> str | None:
    return None if isinstance(value, str) else "a string"


def register(attributes: Iterable[Attribute], prefix: str = "") -> None:
    """All of them or, if other code has one of the names, none."""
    if prefix and not prefix.isidentifier():
        raise sm.OptionError(
            f"extension_prefix must be able to start a Python name, not {prefix!r}"
        )
    extensions = [each for attribute in attributes for each in attribute.extensions()]
    free = [each for each in extensions if _is_free(each, prefix)]
    for each in extensions:
        if each.is_needed and each not in free:
            raise sm.OptionError(
                f"{each.owner.__name__.lower()}._.{prefix}{each.name} is already an extension of "
                'other code. Give ours other names with extension_prefix, such as "sm_"'
            )
    for owner, name, getter, setter, _ in free:
        # Unlike a lambda, a partial can be pickled for a spawned process.
        getter, setter = partial(getter, prefix=prefix), partial(setter, prefix=prefix)
        owner.set_extension(prefix + name, getter=getter, setter=setter, force=True)


def _is_free(extension: Extension, prefix: str) -> bool:
    """It is if nothing has the name, or this very extension has."""
    if not extension.owner.has_extension(prefix + extension.name):
        return True
    getter = extension.owner.get_extension(prefix + extension.name)[2]
    attribute = getattr(getattr(getter, "func", None), "__self__", None)
    return isinstance(attribute, Attribute) and getter.keywords == {"prefix": prefix}


def _key(item: Doc | Span | Token, name: str) -> tuple[str, str, int | None, int | None]:
    if isinstance(item, Token):
        return _SPACYS_MARK, name, item.idx, None
    if isinstance(item, Span):
        return _SPACYS_MARK, name, item.start_char, item.end_char
    return _SPACYS_MARK, name, None, None
