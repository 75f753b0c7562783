"""What an analyzer was told: the analyses and stems of some words, and the labels of morphs."""

from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import accumulate, islice

from ..annotations import Labels
from ..errors import InputError, excerpt
from ..io.model_file import ModelFile
from ..segmentation.labeller import Labeller
from ..text._normalizer import MAX_WORD_LENGTH, Normalizer
from ._analyzer import WordAnalyzer
from .alignment import AlignedMorph, is_tag
from .results import Record

# A tag marks inflection, unless it ends several words and the model hardly ever strips it.
_LEAST_DERIVED_WORDS, _MOST_STRIPPED_SHARE = 3, 0.3


@dataclass(frozen=True)
class Overrides:
    records: dict[str, Record] = field(default_factory=dict)
    """By folded word, with ends in that word. A word that only has a stem has no ends."""
    labeller: Labeller | None = None

    def extended(
        self,
        analyzer: WordAnalyzer,
        normalizer: Normalizer,
        spell: Callable[[str], str],
        aligned: dict[str, list[list[AlignedMorph]]],
        stems: Mapping[str, str],
        protected: Sequence[str],
    ) -> "Overrides":
        """`spell` gives a stem or a base form the one spelling that the model has for it."""
        records = dict(self.records)
        chosen = {word: _closest(analyzer, word, options) for word, options in aligned.items()}
        derivational = _derivational_tags(analyzer, chosen)
        for word, pieces in chosen.items():
            _check_length(word, *(piece.base_form or "" for piece in pieces))
            morphs, key = [piece.morph for piece in pieces], normalizer.fold(word)
            ends = (*normalizer.atom_cuts(morphs), len(key))
            stem, _, guesses = analyzer.read(word, list(accumulate(map(len, morphs))))
            if any(piece.base_form for piece in pieces):
                stem = spell(_stem(analyzer, pieces, derivational))
                records.setdefault(normalizer.fold(stem), (stem, (), ()))
            bases = tuple(
                spell(piece.base_form) if piece.base_form else guess
                for piece, guess in zip(pieces, guesses, strict=True)
            )
            records[key] = stem, ends, bases
        for word, stem in stems.items():
            _check_length(word, stem)
            stem = spell(stem)
            records[normalizer.fold(word)] = stem, (), ()
            records.setdefault(normalizer.fold(stem), (stem, (), ()))
        for word in protected:
            _check_length(word)
            stem = spell(word)
            records[normalizer.fold(word)] = stem, (len(normalizer.fold(word)),), (stem,)
        labeller = Labeller.learn(_labels(aligned), normalizer.fold, self.labeller)
        return Overrides(dict(sorted(records.items())), labeller)

    def relabel(
        self, labels: list[tuple[str, ...]], morphs: list[str], bases: Sequence[str]
    ) -> None:
        """In place, by morph. One that was taught can have no label, or several."""
        assert self.labeller is not None
        knows, index = self.labeller.knows, -1
        known = [m if knows(m) else base for m, base in zip(morphs, bases, strict=True)]
        for morph, label in self.labeller.pairs(known):
            index += bool(morph)
            if not morph:
                labels[max(index, 0)] += (label,)
            elif label != morph:
                labels[index] = (label,) if label else ()

    def write(self, file: ModelFile) -> None:
        records = self.records.values()
        file.put_strings("taught.words", list(self.records))
        file.put_integers("taught.sizes", [len(ends) for _, ends, _ in records])
        file.put_integers("taught.ends", [end for _, ends, _ in records for end in ends])
        file.put_strings("taught.bases", [base for _, _, bases in records for base in bases])
        file.put_strings("taught.stems", [stem for stem, _, _ in records])
        if self.labeller:
            self.labeller.write(file)

    @classmethod
    def read(cls, file: ModelFile, fold: Callable[[str], str]) -> "Overrides":
        words, bases, stems = (file.strings(f"taught.{x}") for x in ("words", "bases", "stems"))
        sizes = file.integers("taught.sizes", size=len(words), most=MAX_WORD_LENGTH).tolist()
        ends = file.integers("taught.ends", size=len(bases), least=1, most=MAX_WORD_LENGTH)
        longest = max(map(len, [*bases, *stems]), default=0)
        file.require(sum(sizes) == len(bases) and len(stems) == len(words), "its words are amiss")
        file.require(longest <= MAX_WORD_LENGTH, "a base form is too long")
        all_ends, all_bases = iter(ends.tolist()), iter(bases)
        records = {
            word: (stem, tuple(islice(all_ends, size)), tuple(islice(all_bases, size)))
            for word, size, stem in zip(words, sizes, stems, strict=True)
        }
        return cls(records, Labeller.read(file, fold))


def _check_length(*texts: str) -> None:
    for text in texts:
        if len(text) > MAX_WORD_LENGTH // 3:  # folding can triple it
            raise InputError(f"{excerpt(text)} has more than {MAX_WORD_LENGTH // 3} characters")


def _closest(
    analyzer: WordAnalyzer, word: str, alternatives: list[list[AlignedMorph]]
) -> list[AlignedMorph]:
    ends = set(analyzer.read(word)[1])
    return min(alternatives, key=lambda a: len(ends ^ set(accumulate(len(p.morph) for p in a))))


def _derivational_tags(analyzer: WordAnalyzer, words: dict[str, list[AlignedMorph]]) -> set[str]:
    seen: Counter[str] = Counter()
    stripped: Counter[str] = Counter()
    for word, pieces in words.items():
        for tag in filter(is_tag, pieces[-1].labels[-1:]):
            seen[tag] += 1
            stripped[tag] += len(analyzer.stem(word)) < len(word)
    return {
        tag
        for tag, count in seen.items()
        if count >= _LEAST_DERIVED_WORDS and stripped[tag] < _MOST_STRIPPED_SHARE * count
    }


def _stem(analyzer: WordAnalyzer, pieces: list[AlignedMorph], derivational: set[str]) -> str:
    """The word up to its last piece that is not inflection, which is in its base form."""

    def up_to(last: int) -> str:
        start = "".join(piece.morph for piece in pieces[:last])
        return start + (pieces[last].base_form or pieces[last].morph)

    last = len(pieces) - 1
    while last:
        tags = set(filter(is_tag, pieces[last].labels[:1]))
        # Written as `child s`, even an irregular form is one that the model can judge.
        if tags & derivational or not (
            tags or analyzer.stem(up_to(last)) == analyzer.stem(up_to(last - 1))
        ):
            break
        last -= 1
    return up_to(last)


def _labels(aligned: dict[str, list[list[AlignedMorph]]]) -> Labels:
    return {
        word: [
            [
                (piece.morph if i == 0 else "", label)
                for piece in pieces
                for i, label in enumerate(piece.labels or ("",))
            ]
            for pieces in alternatives
        ]
        for word, alternatives in aligned.items()
        if any(piece.labels for pieces in alternatives for piece in pieces)
    }
