"""Options as checked, frozen records that go to and from a model file's header."""

import dataclasses
import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, TypeVar

from ..checks import strings, whole_number
from ..errors import OptionError
from ..text.characters import HYPHENS

OptionsT = TypeVar("OptionsT", bound="Options")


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
