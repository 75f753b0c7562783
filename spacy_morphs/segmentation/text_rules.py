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
from ..text.characters import Characters, language_of
from ..text.clitics import Clitics, learn_clitics
from ..text.orthography import Orthography
from ..text.variants import usual_letters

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
    orthography: Orthography = field(default_factory=Orthography)

    @cached_property
    def normalizer(self) -> Normalizer:
        options, learned = self.options.as_dict(), self.orthography
        units = options.pop("units")
        characters = Characters(
            **options,
            text_rules=self.options.text_rules,
            scripts=self.scripts,
            letters=learned.letters,
        )
        return Normalizer(characters, units, self.fixed, learned)

    def learned_from(
        self, counts: Mapping[str, int], least_count: int, named: Iterable[str]
    ) -> "TextRules":
        """With the orthography of these words. It lists none that is rarer than `least_count`."""
        from ..text.bare_words import learn_variants
        from ..text.training_counts import TrainingCounts

        if not self.options.protect:
            return self
        words, learned = TrainingCounts(counts), Orthography()
        if self.options.normalize:
            learned = Orthography(usual_letters(language_of(self.options.lang), words.letters()))
        fold = self.with_orthography(learned).normalizer.fold
        if self.options.normalize and self.options.fold_case:
            learned = Orthography(learned.letters, *learn_variants(words, fold, least_count))
        learned = dataclasses.replace(learned, clitics=learn_clitics(words, fold, least_count))
        return self.with_orthography(learned.keeping_apart(set(map(fold, named))))

    def with_orthography(self, learned: Orthography) -> "TextRules":
        if learned is self.orthography:
            return self
        return dataclasses.replace(self, orthography=learned)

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
        learned = self.orthography
        self.options.write(file, "text")
        file.header |= {"scripts": self.scripts, "letters": learned.letters}
        file.put_strings("variants", [*learned.variants, *learned.capital_variants])
        file.put_strings(
            "variants.usual", [*learned.variants.values(), *learned.capital_variants.values()]
        )
        file.header["capital_variants"] = len(learned.capital_variants)
        file.put_strings("clitics", learned.clitics.forms)
        file.put_strings("wholes", learned.clitics.wholes)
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
            TextOptions.read(file, "text"),
            {"".join(analysis): analysis for analysis in analyses},
            tuple(strings("scripts", file.value("scripts", list))),
            _read_orthography(file),
        )


def _read_orthography(file: ModelFile) -> Orthography:
    letters = None if file.header.get("letters") is None else file.value("letters", dict)
    file.require(
        all(isinstance(b, str) and len(a) == 1 <= len(b) <= 2 for a, b in (letters or {}).items()),
        "its letters are amiss",
    )
    bare, usual = file.strings("variants"), file.strings("variants.usual")
    file.require(list(map(len, bare)) == list(map(len, usual)), "its variants do not add up")
    clitics = Clitics(tuple(file.strings("clitics")), tuple(file.strings("wholes")))
    pairs, n_anywhere = (
        zip(bare, usual, strict=True),
        len(bare) - file.value("capital_variants", int),
    )
    return Orthography(
        letters, dict(islice(pairs, min(max(n_anywhere, 0), len(bare)))), dict(pairs), clitics
    )
