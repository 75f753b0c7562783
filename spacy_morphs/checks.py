"""Checking the values that callers give."""

import difflib
import functools
import inspect
import math
import numbers
from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Any, ParamSpec, TypeVar

from .errors import InputError, OptionError

P = ParamSpec("P")
T = TypeVar("T")
Sentences = Iterable[Iterable[str]]
# The built-in types come first, as asking an abstract class takes longer than cutting a word.
_WHOLE, _REAL = (int, numbers.Integral), (float, int, numbers.Real)


def check_names(given: Iterable[str], known: Collection[str], owner: str) -> None:
    for name in given:
        if name not in known:
            near = difflib.get_close_matches(name, known, 1)
            hint = f"Did you mean {near[0]!r}?" if near else f"It has: {', '.join(sorted(known))}"
            raise OptionError(f"{owner} has no option {name!r}. {hint}")


def checks_keywords(function: Callable[P, T]) -> Callable[P, T]:
    """Makes an unknown keyword an `OptionError`, which names the nearest known one."""
    known = inspect.signature(function).parameters

    @functools.wraps(function)
    def checked(*arguments: P.args, **keywords: P.kwargs) -> T:
        check_names(keywords, known, function.__name__)
        return function(*arguments, **keywords)

    return checked


def given_options(arguments: Mapping[str, Any], names: Collection[str]) -> dict[str, Any]:
    """Of these names, those that are set. The others keep their defaults."""
    return {name: value for name, value in arguments.items() if name in names and value is not None}


def whole_number(name: str, value: object, least: int, most: int = 2**63 - 1) -> int:
    if isinstance(value, bool) or not isinstance(value, _WHOLE):
        raise OptionError(f"{name} must be a whole number, not {value!r}")
    if not least <= int(value) <= most:
        raise OptionError(f"{name} must be from {least:,} to {most:,}, not {value}")
    return int(value)


def real_number(name: str, value: object, least: float, most: float) -> float:
    if isinstance(value, bool) or not isinstance(value, _REAL):
        raise OptionError(f"{name} must be a number, not {value!r}")
    if not -math.inf < value < math.inf or value < least or most < value:  # type: ignore[operator]
        raise OptionError(f"{name} must be from {least:g} to {most:g}, not {value}")
    return float(value)


def strings(name: str, values: object) -> list[str]:
    """A lone string is refused, as it would be read letter by letter."""
    if isinstance(values, str) or not isinstance(values, Iterable):
        raise OptionError(f"{name} must be a list of strings, not {values!r}")
    values = list(values)
    for value in values:
        if not isinstance(value, str) or not value:
            raise OptionError(f"{name} must hold strings that are not empty, not {value!r}")
    return values


def require_choice(name: str, value: object, choices: Collection[str]) -> None:
    if not isinstance(value, str) or value not in choices:
        raise OptionError(f"{name} must be one of {', '.join(choices)}, not {value!r}")


def require_many(name: str, values: object, items: str, advice: str = "") -> None:
    """A lone string would be read letter by letter, and a mapping by its keys."""
    if isinstance(values, str | bytes | Mapping) or not isinstance(values, Iterable):
        raise InputError(f"{name} must be a list of {items}, not {type(values).__name__}{advice}")


def require_sentences(sentences: object) -> None:
    advice = ". Use read_sentences for files and split_sentences for running text"
    require_many("sentences", sentences, "token lists", advice)


def require_text(text: object, name: str = "text") -> None:
    if not isinstance(text, str):
        raise InputError(f"{name} must be a string, not {type(text).__name__}")


def many_words(words: Iterable[str], taker: str) -> list[str]:
    if isinstance(words, str) or not isinstance(words, Iterable):
        raise InputError(f"{taker} takes many words, not {type(words).__name__}")
    return list(words)
