"""How tokens become the units that a model predicts."""

import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from ..checks import require_choice
from ..errors import OptionError
from ..io.model_file import ModelFile
from ..models.loading import unpack_model
from ..models.options import FoldingOptions
from ..text.markers import MARKERS
from .marks import guess_marker
from .options import Unit
from .tokens import BOUNDARY

if TYPE_CHECKING:
    from ..segmentation.segmenter import Segmenter


@dataclass(frozen=True)
class UnitOptions(FoldingOptions):
    units: Unit = "words"
    marker: str = "auto"
    fold_case: bool = False
    normalize: bool = False

    def __post_init__(self) -> None:
        super().__post_init__()
        require_choice("marker", self.marker, ["auto", "none", *MARKERS])
        if self.units != "words" and self.marker not in ("auto", "none"):
            raise OptionError("marker is for text that is already cut, whose units are 'words'")

    def with_marker_for(self, vocabulary: Sequence[str]) -> "UnitOptions":
        if self.marker != "auto":
            return self
        return replace(self, marker=guess_marker(vocabulary) if self.units == "words" else "none")


@dataclass(frozen=True)
class UnitSplitter:
    options: UnitOptions
    segmenter: "Segmenter | None" = None

    @cached_property
    def are_tokens(self) -> bool:
        """Whether every token is a unit as it stands."""
        options = self.options
        return options.units == "words" and not (options.fold_case or options.normalize)

    @property
    def opening(self) -> tuple[str, ...]:
        """The units that every sentence has after <s>."""
        return () if self.options.units == "words" else (BOUNDARY,)

    def of_token(self, token: str) -> list[str]:
        if self.options.units == "words":
            return [token if self.are_tokens else self.options.normalizer.fold(token)]
        if token.isalnum():
            return [*self._pieces(token), BOUNDARY]
        # Punctuation around a word is set apart, so that text scores alike tokenised or not.
        if self.options.text_rules > 1:
            words = list(map(self._pieces, self.options.tokenizer.tokens(token) or [token]))
        else:
            words = _with_marks_apart(self._pieces(token))
        return [unit for word in words if word for unit in (*word, BOUNDARY)]

    def _pieces(self, word: str) -> list[str]:
        if self.segmenter is None:
            return list(self.options.normalizer.fold(word))
        return self.segmenter._rules.normalizer.fold_morphs(self.segmenter.segment(word))

    def write(self, file: ModelFile) -> None:
        self.options.write(file, "units")
        if self.segmenter is not None:
            file.put_part("segmenter", self.segmenter._pack())

    @classmethod
    def read(cls, file: ModelFile) -> "UnitSplitter":
        options, part = UnitOptions.read(file, "units"), file.part("segmenter")
        file.require((part is not None) == (options.units == "morphs"), "its units do not fit")
        return cls(options, None if part is None else unpack_model(part, "segmenter"))


def _with_marks_apart(pieces: list[str]) -> list[list[str]]:
    """What a model of the first text rules does in place of tokenizing."""
    inside = [i for i, piece in enumerate(pieces) if not _is_punctuation(piece)]
    start, stop = (inside[0], inside[-1] + 1) if inside else (0, 0)
    before, after = "".join(pieces[:start]), "".join(pieces[stop:])
    return [*map(list, before), pieces[start:stop], *map(list, after)]


def _is_punctuation(piece: str) -> bool:
    return all(unicodedata.category(character)[0] in "PS" for character in piece)
