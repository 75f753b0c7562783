"""What every segmenter can do, whichever method trained it."""

import copy
import math
import secrets
from abc import ABC, abstractmethod
from collections.abc import Iterable
from itertools import accumulate
from typing import Any, ClassVar, TypeVar

from .._core.decoder import Decoder, EdgeModel
from .._core.running import mark_cuts
from ..errors import InputError, NotTrainedError
from ..files import PathLike, write_atomically
from ..markers import DEFAULT_MARKER, get_marker
from ..model_file import FORMAT_VERSION, ModelFile
from ..results import Candidate, Segmentations
from .labeller import Labeller
from .options import MethodOptions, check_names, real_number, whole_number
from .text_rules import FixedAnalyses, TextRules
from .training_words import Job

MAX_NBEST = 1000

SegmenterT = TypeVar("SegmenterT", bound="Segmenter")


class Segmenter(ABC):
    """Cuts words into morphs. It never changes, so threads can share it."""

    method: ClassVar[str]
    options_class: ClassVar[type[MethodOptions]]
    labeller: Labeller | None = None

    def __init__(
        self, rules: TextRules, options: MethodOptions, summary: dict[str, Any], edges: EdgeModel
    ) -> None:
        self.options = options
        self._summary = summary
        self._edges = edges
        self._use_rules(rules)

    def segment(self, word: str) -> list[str]:
        """The morphs of one token. They join to exactly that token."""
        return self._decoder.segment(word)

    def segment_batch(self, words: Iterable[str]) -> Segmentations:
        if isinstance(words, str):
            raise InputError("segment_batch takes many words. Use segment or segment_text")
        words = list(words)
        return Segmentations(words, *self._decoder.segment_batch(words))

    def segment_text(self, text: str, marker: str = DEFAULT_MARKER) -> str:
        """Mark the cuts in running text, in a way that `join_text` undoes."""
        style = get_marker(marker)
        if not isinstance(text, str):
            raise InputError(f"text must be a string, not {type(text).__name__}")
        return style.tidy(
            mark_cuts(self._decoder, style.escape(text), style.opener, style.joiner, style.closer)
        )

    def label(self, word: str) -> list[str]:
        """The labels of a token's morphs, such as `talo_N` and `+INE`."""
        if self.labeller is None:
            raise NotTrainedError("this model has no labels. Train it on morph:label annotations")
        return self.labeller.label(self.segment(word))

    def nbest(self, word: str, n: int) -> list[Candidate]:
        """Up to `n` ways to cut a token, the best first."""
        found = self._decoder.nbest(word, whole_number("n", n, 1, MAX_NBEST))
        return [Candidate(*each) for each in found or [(self.segment(word), math.inf)]]

    def sample(self, word: str, seed: int | None = None, temperature: float = 1.0) -> list[str]:
        """Draw a way to cut a token. A higher temperature gives more variety."""
        sharpness = 1 / real_number("temperature", temperature, 1e-3, 1e6)
        seed = secrets.randbits(63) if seed is None else whole_number("seed", seed, 0)
        return self._decoder.sample(word, sharpness, seed) or self.segment(word)

    def cut_probabilities(self, word: str) -> list[float]:
        """Item i is the probability of a cut between `word[i]` and `word[i + 1]`."""
        return self._decoder.cut_probabilities(word)

    def ends_and_categories(self, word: str) -> tuple[tuple[int, ...], tuple[str, ...]]:
        """Where a token's morphs end, and whether each is a prefix, stem, suffix or other."""
        morphs = self.segment(word)
        stem = max(range(len(morphs)), key=lambda i: len(morphs[i]), default=0)
        categories = ["prefix"] * stem + ["stem"] + ["suffix"] * (len(morphs) - stem - 1)
        return tuple(accumulate(map(len, morphs))), tuple(categories[: len(morphs)])

    def with_overrides(
        self: SegmenterT, fixed: FixedAnalyses | None = None, protected: Iterable[str] = ()
    ) -> SegmenterT:
        """A copy that gives `fixed` words these morphs, and leaves `protected` ones whole."""
        changed = copy.copy(self)
        changed._use_rules(self.rules.with_fixed(fixed, protected))
        return changed

    def info(self) -> dict[str, Any]:
        """How the model was made, and how large it is."""
        return {
            "kind": "segmenter",
            "method": self.method,
            "format": FORMAT_VERSION,
            **copy.deepcopy(self._summary),
            "fixed_words": len(self.rules.fixed),
            "scripts": list(self.rules.scripts or ()),
            "options": self.options.as_dict() | self.rules.options.as_dict(),
        }

    def save(self, path: PathLike) -> None:
        data = self.to_bytes()
        with write_atomically(path) as file:
            file.write(data)

    def to_bytes(self) -> bytes:
        file = ModelFile(
            {
                "kind": "segmenter",
                "method": self.method,
                "options": self.options.as_dict(),
                "summary": self._summary,
            }
        )
        self.rules.write(file)
        self._write(file)
        if self.labeller:
            self.labeller.write(file)
        return file.to_bytes()

    @classmethod
    def from_file(cls: type[SegmenterT], file: ModelFile) -> SegmenterT:
        given = file.value("options", dict)
        check_names(given, cls.options_class.names(), f"method {cls.method!r}")
        options = cls.options_class.pick(given)
        model = cls._read(file, TextRules.read(file), options, file.value("summary", dict))
        model.labeller = Labeller.read(file, model.rules.shaper.fold)
        return model

    def __copy__(self: SegmenterT) -> SegmenterT:
        twin = object.__new__(type(self))
        twin.__dict__.update(self.__dict__)
        return twin

    def __reduce__(self) -> tuple[Any, ...]:
        return _unpickle, (type(self), self.to_bytes())

    def __repr__(self) -> str:
        return f"<{self.method} segmenter, trained on {self._summary.get('word_types')} words>"

    def _use_rules(self, rules: TextRules) -> None:
        self.rules = rules
        self._decoder = Decoder(rules.shaper, self._edges)

    @classmethod
    @abstractmethod
    def train(cls: type[SegmenterT], job: Job, options: Any) -> SegmenterT: ...

    @abstractmethod
    def _write(self, file: ModelFile) -> None: ...

    @classmethod
    @abstractmethod
    def _read(
        cls: type[SegmenterT],
        file: ModelFile,
        rules: TextRules,
        options: Any,
        summary: dict[str, Any],
    ) -> SegmenterT: ...


def _unpickle(cls: type[Segmenter], data: bytes) -> Segmenter:
    return cls.from_file(ModelFile.from_bytes(data))
