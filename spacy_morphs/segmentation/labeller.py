"""Gives morphs the labels that they had in labelled words (thesis 6.4.4.2).

The thesis gives a morph its commonest label. Here its place in the word and the next morph refine
that choice. Null morphemes are not guessed, which did not help in cross-validation.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice

from ..annotations import Labels, describe_misspelling
from ..errors import InputError, excerpt
from ..io.model_file import ModelFile

LabelledMorphs = list[tuple[str, str]]
_Context = tuple[str | bool, ...]


class Labeller:
    def __init__(self, labels: Labels, fold: Callable[[str], str]) -> None:
        self.labels = {word: _checked(word, labels[word]) for word in sorted(labels)}
        self._fold = fold
        self._written: dict[tuple[str, ...], LabelledMorphs] = {}
        self._folded: dict[tuple[str, ...], LabelledMorphs] = {}
        self._counts: dict[_Context, dict[str, float]] = {}
        for alternatives in self.labels.values():
            for pairs in alternatives:
                self._count(pairs, 1 / len(alternatives))

    @classmethod
    def learn(
        cls, labels: Labels, fold: Callable[[str], str], earlier: "Labeller | None" = None
    ) -> "Labeller | None":
        """From these labels and an earlier labeller's, if there are any."""
        labels = (earlier.labels if earlier else {}) | labels
        return cls(labels, fold) if labels else None

    def knows(self, morph: str) -> bool:
        return (self._fold(morph),) in self._counts

    def label(self, morphs: Sequence[str]) -> list[str]:
        """One label for most morphs. A morph that was never labelled is its own label."""
        return [label for _, label in self.pairs(morphs) if label]

    def pairs(self, morphs: Sequence[str]) -> LabelledMorphs:
        """Each morph with its label, as in `Annotations.labels`."""
        folded = tuple(map(self._fold, morphs))
        if known := self._written.get(tuple(morphs)) or self._folded.get(folded):
            spellings = iter(morphs)
            return [(morph and next(spellings), label) for morph, label in known]
        labels = [
            self._likeliest(contexts) if contexts[0] in self._counts else morph
            for morph, contexts in zip(morphs, _contexts(folded), strict=True)
        ]
        return list(zip(morphs, labels if any(labels) else morphs, strict=True))

    def write(self, file: ModelFile) -> None:
        analyses = [pairs for alternatives in self.labels.values() for pairs in alternatives]
        texts = [text for pairs in analyses for pair in pairs for text in pair]
        numbers = {text: number for number, text in enumerate(dict.fromkeys(["", *texts]))}
        file.header["labelled"] = True
        file.put_strings("labels", list(numbers)[1:])
        file.put_integers("labels.pairs", [numbers[text] for text in texts])
        file.put_integers("labels.sizes", list(map(len, analyses)))

    @classmethod
    def read(cls, file: ModelFile, fold: Callable[[str], str]) -> "Labeller | None":
        """The labeller that was written to the file, if one was."""
        if not file.header.get("labelled"):
            return None
        table = ["", *file.strings("labels")]
        texts = [table[i] for i in file.integers("labels.pairs", most=len(table) - 1).tolist()]
        sizes = file.integers("labels.sizes", least=1, most=len(texts))
        file.require(0 < 2 * sizes.sum() == len(texts), "its labels do not add up")
        remaining = zip(texts[::2], texts[1::2], strict=True)
        labels: Labels = {}
        for size in sizes.tolist():
            pairs = list(islice(remaining, size))
            word = "".join(morph for morph, _ in pairs)
            file.require(word, "one of its labelled words is empty")
            labels.setdefault(word, []).append(pairs)
        return cls(labels, fold)

    def _count(self, pairs: LabelledMorphs, weight: float) -> None:
        morphs = tuple(morph for morph, _ in pairs if morph)
        folded = tuple(map(self._fold, morphs))
        self._written.setdefault(morphs, pairs)
        self._folded.setdefault(folded, pairs)
        labels = (label for morph, label in pairs if morph)
        for label, contexts in zip(labels, _contexts(folded), strict=True):
            for context in contexts:
                self._counts.setdefault(context, defaultdict(float))[label] += weight

    def _likeliest(self, contexts: list[_Context]) -> str:
        """Each context's counts are smoothed by one count of the wider context's estimate."""
        chances = dict.fromkeys(sorted(self._counts[contexts[0]]), 0.0)
        for counts in filter(None, map(self._counts.get, contexts)):
            for label in chances:
                chances[label] += counts.get(label, 0)
            total = sum(chances.values())
            chances = {label: chance / total for label, chance in chances.items()}
        return max(chances, key=chances.__getitem__)


def _contexts(morphs: tuple[str, ...]) -> Iterator[list[_Context]]:
    """For each morph, its contexts from the widest to the narrowest."""
    for index, morph in enumerate(morphs):
        following = morphs[index + 1 : index + 2]
        place = (morph, index == 0, not following)
        yield [(morph,), place, (*place, "".join(following))]


def _checked(word: str, alternatives: list[LabelledMorphs]) -> list[LabelledMorphs]:
    try:
        copies = [[(morph + "", label + "") for morph, label in pairs] for pairs in alternatives]
    except (TypeError, ValueError):
        copies = []
    if not copies:
        raise InputError(f"the labels of {excerpt(word)} must be lists of (morph, label) strings")
    for pairs in copies:
        if "".join(morphs := [morph for morph, _ in pairs]) != word:
            raise InputError(f"labels: {describe_misspelling(word, morphs)}")
    return copies
