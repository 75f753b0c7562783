"""From folded keys back to words as they are written: `straße`, not `strasse`, and `Helsinki`."""

from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field

from ..io.model_file import ModelFile
from ..text._normalizer import Normalizer

Fold = Callable[[str], str]

_LEAST_CAPITAL_SHARE = 0.8  # well above that of a word that only starts many sentences


@dataclass(frozen=True)
class Spelling:
    respelled: Sequence[str] = ()
    """Words in lower case that folding misspells."""
    capitalized: Mapping[str, str] = field(default_factory=dict)
    """By folded word, for those that are nearly always written with capitals."""

    @classmethod
    def learn(
        cls, counts: Mapping[str, int], respelled: Iterable[str], normalizer: Normalizer
    ) -> "Spelling":
        fold = normalizer.fold
        totals: dict[str, int] = defaultdict(int)
        commonest: dict[str, tuple[int, str]] = {}
        for word, count in counts.items():
            if not word.islower() and word != word.lower() and (key := fold(word)) != word:
                totals[key] += count
                commonest[key] = max(commonest.get(key, (0, "")), (count, word))
        usual = {fold(word): normalizer.characters.spell(word) for word in respelled}
        capitalized = {}
        for key, (_, word) in sorted(commonest.items()):
            small = sum(counts.get(form, 0) for form in {key, word.lower(), usual.get(key, key)})
            if totals[key] >= _LEAST_CAPITAL_SHARE * (totals[key] + small):
                capitalized[key] = normalizer.characters.tidy(word)
        return cls(sorted(set(usual.values())), capitalized)

    def only(self, is_kept: Callable[[str], bool], fold: Fold) -> "Spelling":
        return Spelling(
            [word for word in self.respelled if is_kept(fold(word))],
            {key: word for key, word in self.capitalized.items() if is_kept(key)},
        )

    def taught(
        self, stems: Sequence[str], base_forms: Iterable[str], normalizer: Normalizer
    ) -> "Spelling":
        """With the capitals of these stems, and letters such as ß where the model has none."""
        fold, characters = normalizer.fold, normalizer.characters
        respellings, capitalized = self.respellings(fold), dict(self.capitalized)
        for text in (*stems, *base_forms):
            if characters.is_respelled(text) and fold(text) == fold(text.casefold()):
                respellings.setdefault(fold(text), characters.spell(text))
        for stem in map(characters.tidy, stems):
            if stem.lower() != stem != fold(stem):
                capitalized[fold(stem)] = stem
        return Spelling(sorted(respellings.values()), dict(sorted(capitalized.items())))

    def respellings(self, fold: Fold) -> dict[str, str]:
        return {fold(word): word for word in self.respelled}

    def write(self, file: ModelFile) -> None:
        file.put_strings("respelled", self.respelled)
        file.put_strings(
            "capitalized", [text for pair in self.capitalized.items() for text in pair]
        )

    @classmethod
    def read(cls, file: ModelFile) -> "Spelling":
        texts = file.strings("capitalized")
        return cls(file.strings("respelled"), dict(zip(texts[::2], texts[1::2], strict=False)))
