"""What the models of word order share: folding options, and a saved list of words."""

from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from .._core.strings import StringTable
from ..checks import check_names, whole_number
from ..io.model_file import ModelFile
from ..models.options import Options
from ..text._normalizer import MAX_WORD_LENGTH, Normalizer
from ..text._numbering import Numberer
from ..text.characters import Characters

OptionsT = TypeVar("OptionsT", bound="WordOptions")


@dataclass(frozen=True)
class WordOptions(Options):
    seed: int = 0
    lang: str | None = None
    fold_case: bool = True
    normalize: bool = True
    keep_private: bool = False

    def __post_init__(self) -> None:
        self._check("seed", whole_number, 0)
        self._check_type(bool, "fold_case", "normalize", "keep_private")
        self._check_type(str, "lang", optional=True)

    @classmethod
    def checked(cls: type[OptionsT], given: dict[str, object], owner: str) -> OptionsT:
        check_names(given, cls.names(), owner)
        return cls.pick(given)

    @cached_property
    def normalizer(self) -> Normalizer:
        return Normalizer(
            Characters(lang=self.lang, fold_case=self.fold_case, normalize=self.normalize)
        )


def index_words(words: list[str], normalizer: Normalizer) -> StringTable:
    """Their folded forms. Word 0 is the empty string."""
    numberer = Numberer(normalizer)
    numberer.add_tokens(words[1:])
    return numberer.words


def write_words(file: ModelFile, words: list[str]) -> None:
    file.put_strings("words", words[1:])


def read_words(file: ModelFile, normalizer: Normalizer) -> tuple[list[str], StringTable]:
    words = ["", *file.strings("words")]
    file.require(max(map(len, words)) <= MAX_WORD_LENGTH, "one of its words is too long")
    table = index_words(words, normalizer)
    file.require(len(table) == len(words), "one of its words is blank or there twice")
    return words, table
