"""Options as checked, frozen records that go to and from a model file's header.

A field declares an option's default and the values that it may take. The training function that
takes it says what it means, and the command line is made from that function.
"""

import dataclasses
import re
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, Any, Literal, NamedTuple, TypeVar, get_args, get_origin

from ..checks import check_names, real_number, require_choice, strings, whole_number
from ..errors import OptionError
from ..io.model_file import ModelFile
from ..text._normalizer import Normalizer
from ..text._tokenizer import Tokenizer
from ..text.characters import HYPHENS, TEXT_RULES, Characters
from ..text.tokenizer import tokenizer_for

OptionsT = TypeVar("OptionsT", bound="Options")
FoldingT = TypeVar("FoldingT", bound="FoldingOptions")


class Range(NamedTuple):
    least: float
    most: float = 2**63 - 1


@dataclass(frozen=True)
class Options:
    def __post_init__(self) -> None:
        for field in dataclasses.fields(self):
            value = _checked(field.name, getattr(self, field.name), field.type)
            object.__setattr__(self, field.name, value)

    @classmethod
    def names(cls) -> list[str]:
        """Of those that a user can give."""
        return [field.name for field in dataclasses.fields(cls) if field.name != "text_rules"]

    @classmethod
    def pick(cls: type[OptionsT], given: Mapping[str, Any]) -> OptionsT:
        """Take the options that are this class's, and leave the others."""
        return cls(**{name: given[name] for name in cls.names() if name in given})

    @classmethod
    def checked(cls: type[OptionsT], given: Mapping[str, Any], owner: str = "it") -> OptionsT:
        check_names(given, cls.names(), owner)
        return cls(**given)

    def as_dict(self) -> dict[str, Any]:
        return {name: getattr(self, name) for name in self.names()}


@dataclass(frozen=True)
class TrainingOptions(Options):
    """What every kind of model takes."""

    seed: Annotated[int, Range(0)] = 0
    min_count: Annotated[int, Range(1)] = 1
    keep_private: bool = False


@dataclass(frozen=True)
class FoldingOptions(Options):
    """How tokens are folded. See docs/text.md."""

    lang: str | None = None
    fold_case: bool = True
    normalize: bool = True
    text_rules: Annotated[int, Range(1, TEXT_RULES)] = TEXT_RULES

    @cached_property
    def normalizer(self) -> Normalizer:
        folding = FoldingOptions.pick(vars(self)).as_dict()
        return Normalizer(Characters(**folding, text_rules=self.text_rules))

    @property
    def tokenizer(self) -> Tokenizer:
        return tokenizer_for(self.lang, self.text_rules)

    def write(self, file: ModelFile, name: str) -> None:
        file.header |= {name: self.as_dict(), "text_rules": self.text_rules}

    @classmethod
    def read(cls: type[FoldingT], file: ModelFile, name: str) -> FoldingT:
        options = cls.checked(file.value(name, dict))
        return dataclasses.replace(options, text_rules=file.value("text_rules", int))


@dataclass(frozen=True)
class TextOptions(FoldingOptions):
    """And where they may be cut."""

    protect: bool = True
    force_split: str = HYPHENS
    no_split: str | None = None
    units: tuple[str, ...] = ()

    def __post_init__(self) -> None:
        super().__post_init__()
        try:
            re.compile(self.no_split or "")
        except (re.error, OverflowError, RecursionError) as error:
            raise OptionError(f"no_split is not a regular expression: {error}") from None


def _checked(name: str, value: Any, hint: Any) -> Any:
    hint, *ranges = get_args(hint) if get_origin(hint) is Annotated else [hint]
    if get_origin(hint) is Literal:
        require_choice(name, value, get_args(hint))
        return value
    if get_origin(hint) is tuple:
        return tuple(sorted(set(strings(name, value))))
    kind, *or_none = get_args(hint) or [hint]
    if ranges and not (value is None and or_none):
        return (whole_number if kind is int else real_number)(name, value, *ranges[0])
    if not isinstance(value, hint):
        raise OptionError(f"{name} must be a {kind.__name__}, not {value!r}")
    return value
