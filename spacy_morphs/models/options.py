"""Options as checked, frozen records that go to and from a model file's header."""

import dataclasses
import difflib
import math
import numbers
import re
from collections.abc import Collection, Iterable, Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from ..errors import OptionError
from ..text.characters import HYPHENS

OptionsT = TypeVar("OptionsT", bound="Options")

# The built-in types come first, as asking an abstract class takes longer than cutting a word.
_WHOLE, _REAL = (int, numbers.Integral), (float, int, numbers.Real)


def check_names(given: Iterable[str], known: Collection[str], owner: str) -> None:
    for name in given:
        if name not in known:
            near = difflib.get_close_matches(name, known, 1)
            hint = f"Did you mean {near[0]!r}?" if near else f"It has: {', '.join(sorted(known))}"
            raise OptionError(f"{owner} has no option {name!r}. {hint}")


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


@dataclass(frozen=True)
class Options:
    @classmethod
    def names(cls) -> list[str]:
        return [field.name for field in dataclasses.fields(cls)]

    @classmethod
    def pick(cls: type[OptionsT], given: Mapping[str, Any]) -> OptionsT:
        """Take the options that are this class's, and leave the others."""
        return cls(**{name: given[name] for name in cls.names() if name in given})

    def as_dict(self) -> dict[str, Any]:
        return dataclasses.asdict(self)

    def _check(self, name: str, check: Any, *bounds: float, optional: bool = False) -> None:
        value = getattr(self, name)
        if value is not None or not optional:
            object.__setattr__(self, name, check(name, value, *bounds))

    def _check_type(self, kind: type, *names: str, optional: bool = False) -> None:
        for name in names:
            value = getattr(self, name)
            if not isinstance(value, kind) and not (optional and value is None):
                raise OptionError(f"{name} must be a {kind.__name__}, not {value!r}")


@dataclass(frozen=True)
class TextOptions(Options):
    """How tokens are folded, and where they may be cut. See docs/text.md."""

    lang: str | None = None
    fold_case: bool = True
    normalize: bool = True
    protect: bool = True
    force_split: str = HYPHENS
    no_split: str | None = None
    units: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        self._check_type(bool, "fold_case", "normalize", "protect")
        self._check_type(str, "force_split")
        self._check_type(str, "lang", "no_split", optional=True)
        object.__setattr__(self, "units", tuple(sorted(set(strings("units", self.units)))))
        try:
            re.compile(self.no_split or "")
        except (re.error, OverflowError, RecursionError) as error:
            raise OptionError(f"no_split is not a regular expression: {error}") from None


@dataclass(frozen=True)
class MethodOptions(Options):
    """What every method of segmentation takes."""

    seed: int = 0
    min_count: int = 1
    keep_private: bool = False

    def __post_init__(self) -> None:
        self._check_type(bool, "keep_private")
        self._check("seed", whole_number, 0)
        self._check("min_count", whole_number, 1)
