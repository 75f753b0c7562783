"""Allomorfessor Baseline as published (thesis 6.4.2): morphemes and their transformations."""

import dataclasses
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Annotated

import numpy as np

from ..._core.arrays import Int64s, shuffled
from ..._core.edits import NO_LETTER_ATOM
from ..._core.strings import StringTable
from ...io.model_file import ModelFile
from ...models.options import Range, TrainingOptions
from ...progress import chunks
from ...segmentation._decoder import EdgeModel
from ...segmentation._word_list import MAX_TOTAL_COUNT
from ...segmentation.categories.tagger import CategoryModel
from ...segmentation.rare_words import RareWords
from ...segmentation.segmenter import Segmenter
from ...segmentation.text_rules import TextRules
from ...segmentation.training_words import AnalysedWords, TrainingJob
from ...segmentation.word_arrays import WordArrays
from ...text._normalizer import MAX_WORD_LENGTH
from .._analyzer import WordAnalyzer
from ..analyzer import Analyzer, AnalyzerState
from ..families.studied_words import STUDIED_WORDS
from ..mutations import Edit, Mutation
from ._trainer import AllomorphTrainer, Limit
from ._viterbi import AllomorphModel

_MOST_EDITS = 16


@dataclass(frozen=True)
class AllomorfessorOptions(TrainingOptions):
    corpus_weight: Annotated[float, Range(1e-6, 1e6)] = 1.0
    max_epochs: Annotated[int, Range(1)] = 30
    tolerance: Annotated[float, Range(0, 1e6)] = 0.005
    """Stop at this gain in nats per word."""


@dataclass(frozen=True)
class MorphemeLexicon:
    morphemes: StringTable
    counts: Int64s
    transformations: list[list[int]]
    """As edits.pxd lays them out."""
    uses: Int64s
    """Rows of a morpheme, a transformation before it, and how often."""
    n_words: int

    @classmethod
    def of(cls, trainer: AllomorphTrainer, n_words: int) -> "MorphemeLexicon":
        rows = sorted(trainer.morphemes(), key=lambda row: (-row[1], row[0]))
        numbers = {edits: i for i, edits in enumerate(sorted({e for *_, by in rows for e in by}))}
        uses = [
            (i, numbers[e], n) for i, (*_, by) in enumerate(rows) for e, n in sorted(by.items())
        ]
        return cls(
            StringTable([text for text, _, _ in rows]),
            np.array([count for _, count, _ in rows], np.int64),
            list(map(list, numbers)),
            np.array(uses, np.int64).reshape(-1, 3),
            n_words,
        )

    @cached_property
    def kernel(self) -> AllomorphModel:
        return AllomorphModel(
            self.morphemes, self.counts, self.transformations, self.uses, self.n_words
        )

    def without(self, rare: RareWords) -> "MorphemeLexicon":
        morphemes, is_kept = rare.drop_from(self.morphemes)
        uses = self.uses[is_kept[self.uses[:, 0]]]
        uses[:, 0] = (np.cumsum(is_kept) - 1)[uses[:, 0]]
        return dataclasses.replace(
            self, morphemes=morphemes, counts=self.counts[is_kept], uses=uses
        )

    def write(self, file: ModelFile) -> None:
        file.header["words"] = self.n_words
        file.put_strings("morphemes", self.morphemes.texts())
        file.put_integers("morphemes.counts", self.counts)
        file.put_integers("edits", [atom for edits in self.transformations for atom in edits])
        file.put_integers("edits.sizes", [len(edits) // 3 for edits in self.transformations])
        for name, column in zip(("morphemes", "edits", "counts"), self.uses.T, strict=True):
            file.put_integers(f"uses.{name}", column)

    @classmethod
    def read(cls, file: ModelFile) -> "MorphemeLexicon":
        morphemes = file.string_table("morphemes", MAX_WORD_LENGTH)
        n_words = file.value("words", int)
        sizes = 3 * file.integers("edits.sizes", least=1, most=_MOST_EDITS)
        file.require(len(morphemes) and 0 < n_words <= MAX_TOTAL_COUNT, "it has no words")
        file.require(len(sizes) <= Limit.MOST_TRANSFORMATIONS, "it has too many transformations")
        atoms = file.integers("edits", size=int(sizes.sum()), most=NO_LETTER_ATOM)
        file.require((atoms[1::3] != NO_LETTER_ATOM).all(), "a transformation inserts a letter")
        users = file.integers("uses.morphemes", most=len(morphemes) - 1)
        edits = file.integers("uses.edits", size=len(users), most=len(sizes) - 1)
        uses = np.stack([users, edits, file.integers("uses.counts", size=len(users), least=1)], 1)
        counts = file.integers("morphemes.counts", size=len(morphemes), least=1)
        remaining = iter(atoms.tolist())
        transformations = [list(islice(remaining, size)) for size in sizes.tolist()]
        return cls(morphemes, counts, transformations, uses, n_words)


class Allomorfessor(Analyzer):
    """An analyzer of the method "allomorfessor", which makes its own cuts."""

    method = "allomorfessor"
    _options_class = AllomorfessorOptions

    def __init__(
        self,
        state: AnalyzerState,
        rules: TextRules,
        categories: CategoryModel,
        lexicon: MorphemeLexicon,
        words: AnalysedWords,
    ) -> None:
        self._lexicon, self._kept_words = lexicon, words
        super().__init__(state, rules, categories, EdgeModel(), lexicon.kernel)

    @property
    def cost(self) -> float:
        """In nats, at the end of training."""
        return float(self._state.summary["cost"])

    @property
    def lexicon(self) -> dict[str, int]:
        """Each folded morpheme with its count, commonest first."""
        lexicon = self._lexicon
        return dict(zip(lexicon.morphemes.texts(), lexicon.counts.tolist(), strict=True))

    @property
    def transformations(self) -> dict[Mutation, int]:
        """How often training used each, commonest first."""
        _, numbers, counts = self._lexicon.uses.T
        totals = np.bincount(numbers, counts)
        return {
            _as_mutation(self._lexicon.transformations[i]): int(totals[i])
            for i in np.argsort(-totals, kind="stable")
        }

    @classmethod
    def _train(
        cls, job: TrainingJob, segmenter: Segmenter | None, state: AnalyzerState
    ) -> "Allomorfessor":
        options: AllomorfessorOptions = state.options
        trainer = AllomorphTrainer(job.words, options.corpus_weight)
        curve, random = [trainer.cost()], np.random.PCG64(options.seed)
        for epoch in range(1, options.max_epochs + 1):
            order = shuffled(np.arange(trainer.n_parts), random)
            for start, stop in chunks(len(order), f"epoch {epoch}", job.progress):
                trainer.improve(order[start:stop], epoch)
            curve.append(trainer.cost())
            if curve[-2] - curve[-1] <= options.tolerance * len(job.words):
                break
        lexicon, rules = MorphemeLexicon.of(trainer, len(job.words)), job.final_rules()
        del trainer
        kept = WordArrays.of(job.words).first(STUDIED_WORDS)
        records = map(
            WordAnalyzer(rules.normalizer, EdgeModel(), lexicon.kernel).read, kept.texts()
        )
        cuts = np.zeros(len(kept.constraints), bool)
        cuts[kept.offsets] = True
        for start, (_, ends, _) in zip(kept.offsets.tolist(), records, strict=False):
            cuts[[start + end for end in ends]] = True
        words = AnalysedWords.from_arrays(kept, job.counts, cuts)
        categories, rare = CategoryModel.learn(kept, cuts), job.rare
        if rare:
            lexicon, words = lexicon.without(rare), words.without(rare)
            categories = categories.without(rare)
            rules = rules.with_orthography(rules.orthography.without(rare.__contains__))
        stored = StringTable([word for word in job.words.texts() if word not in rare])
        spelling = state.spelling.only(lambda word: stored.index(word) >= 0, rules.normalizer.fold)
        summary = state.summary | {
            "morphemes": len(lexicon.morphemes),
            "transformations": len(lexicon.transformations),
            "cost": curve[-1],
            "curve": curve,
        }
        state = dataclasses.replace(state, summary=summary, spelling=spelling)
        return cls(state, rules, categories, lexicon, words)

    def _taught(self, state: AnalyzerState) -> "Allomorfessor":
        return Allomorfessor(state, self._rules, self._categories, self._lexicon, self._kept_words)

    def _counted_words(self) -> Iterator[tuple[str, int]]:
        return self._kept_words.items()

    def _write(self, file: ModelFile) -> None:
        for part in (self._rules, self._categories, self._lexicon, self._kept_words):
            part.write(file)

    @classmethod
    def _unpack(cls, file: ModelFile) -> "Allomorfessor":
        rules = TextRules.read(file)
        parts = CategoryModel.read(file), MorphemeLexicon.read(file), AnalysedWords.read(file)
        return cls(cls._read_state(file, rules), rules, *parts)


def _as_mutation(atoms: list[int]) -> Mutation:
    letters = ["" if atom == NO_LETTER_ATOM else chr(atom) for atom in atoms]
    return Mutation(tuple(map(Edit, atoms[::3], letters[1::3], letters[2::3])))
