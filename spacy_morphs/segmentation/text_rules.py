"""Everything outside a model's statistics that decides where a token may or must be cut."""

import dataclasses
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from itertools import islice

from ..checks import strings
from ..errors import InputError, OptionError, excerpt
from ..io.model_file import ModelFile
from ..models.options import TextOptions
from ..text._normalizer import MAX_WORD_LENGTH, Normalizer
from ..text.characters import Characters

FixedAnalyses = Mapping[str, Sequence[str]]


def check_length(word: str, morphs: Sequence[str]) -> None:
    if len(word) > MAX_WORD_LENGTH and len(morphs) > 1:
        raise InputError(f"{excerpt(word)} has more than {MAX_WORD_LENGTH} characters")


@dataclass(frozen=True)
class TextRules:
    options: TextOptions
    fixed: Mapping[str, tuple[str, ...]] = field(default_factory=dict)
    scripts: tuple[str, ...] | None = None
    """The scripts of the training words. None before training, when all are welcome."""

    @cached_property
    def normalizer(self) -> Normalizer:
        options = self.options.as_dict()
        units = options.pop("units")
        return Normalizer(Characters(**options, scripts=self.scripts), units, self.fixed)

    def with_fixed(self, fixed: FixedAnalyses | None, protected: Iterable[str] = ()) -> "TextRules":
        if not isinstance(fixed, Mapping | None):
            raise OptionError("fixed must map each word to the list of its morphs")
        added: dict[str, tuple[str, ...]] = {
            word: (word,) for word in strings("protected", protected)
        }
        for word, given in (fixed or {}).items():
            morphs = tuple(strings(f"the fixed analysis of {word!r}", given))
            added.setdefault(word, morphs)
            if "".join(morphs) != word or not word:
                raise InputError(f"the morphs {' '.join(morphs)!r} do not spell {word!r}")
        for word, morphs in added.items():
            check_length(word, morphs)
        if not added:
            return self
        replaced = set(map(self.normalizer.fold, added))
        kept = {w: m for w, m in self.fixed.items() if self.normalizer.fold(w) not in replaced}
        return dataclasses.replace(self, fixed=dict(sorted((kept | added).items())))

    def write(self, file: ModelFile) -> None:
        file.header |= {"text": self.options.as_dict(), "scripts": self.scripts}
        file.put_strings("fixed", [morph for morphs in self.fixed.values() for morph in morphs])
        file.put_integers("fixed.sizes", [len(morphs) for morphs in self.fixed.values()])

    @classmethod
    def read(cls, file: ModelFile) -> "TextRules":
        morphs = file.strings("fixed")
        sizes = file.integers("fixed.sizes", least=1, most=len(morphs))
        file.require(sizes.sum() == len(morphs), "its fixed analyses do not add up")
        remaining = iter(morphs)
        analyses = [tuple(islice(remaining, size)) for size in sizes.tolist()]
        return cls(
            TextOptions.checked(file.value("text", dict)),
            {"".join(analysis): analysis for analysis in analyses},
            tuple(strings("scripts", file.value("scripts", list))),
        )
