"""The lexicon and rules of the default analyzer: learning them, teaching them and saving them."""

import dataclasses
from collections.abc import Callable, Container, Iterator
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise

import numpy as np
import regex

from ..._core.arrays import Float32s, Int64s, offsets_of, to_text
from ..._core.strings import StringTable
from ...io.model_file import ModelFile, unpack_strings
from ...segmentation._decoder import cut
from ...segmentation._word_list import MAX_TOTAL_COUNT
from ...segmentation.rare_words import RareWords
from ...segmentation.segmenter import Segmenter
from ...segmentation.training_words import TrainingJob
from ...segmentation.word_arrays import WordArrays
from ...text._normalizer import MAX_WORD_LENGTH
from .._analyzer import WordAnalyzer
from ..results import Record
from ._rewriting import Context, Lexicon, RewritingModel
from .base_rules import LETTER_COST, learn_base_rules, log_shares
from .clustering import Families
from .known_forms import affix_forms, vote_on_forms
from .rules import RuleTable
from .stem_rules import learn_stem_rules
from .studied_words import STUDIED_WORDS, StudiedWords, by_importance

_MOST_RARE_WORDS = 1_000_000
_COMMON_WORDS = 1000
_LARGE_TEXT, _LONGEST_PLAIN_WORD = 2_500_000, 8
_PLAIN = regex.compile(r"[\p{L}\p{M}]+")
_ADMITTED_AT_ONCE = 1 << 16


@dataclass(frozen=True)
class Forms:
    text: str
    """The studied words end to end, and then the rarer ones that are forms of no other."""
    lengths: Int64s
    counts: Int64s
    """Of the studied words."""
    lemmas: Int64s
    """Words past its end are their own."""
    rules: RuleTable
    known: RuleTable
    contexts: list[str]
    log_unlisted: Float32s

    @classmethod
    def learn(cls, job: TrainingJob, segmenter: Segmenter, breadth: float) -> "Forms":
        words = StudiedWords.choose(job.words, segmenter)
        families = Families.find(words, breadth, job.progress)
        base_rules = learn_base_rules(words, families.lemmas)
        rules = RuleTable.of([*learn_stem_rules(words, families), *base_rules.rules])
        rare = _find_rare_lemmas(
            job, Lexicon(StringTable(words.texts), families.lemmas, rules.kernel)
        )
        forms = cls(
            to_text(np.append(words.words.atoms, rare.atoms)),
            np.append(words.lengths, rare.lengths),
            words.counts,
            families.lemmas,
            rules,
            RuleTable.of([]),
            base_rules.contexts,
            base_rules.log_unlisted,
        )
        kernel = WordAnalyzer(segmenter._rules.normalizer, segmenter._edges, forms.kernel)
        records = zip(words.texts, map(kernel.read, words.texts), strict=True)
        analyses = [(cut(word, ends), bases) for word, (_, ends, bases) in records]
        known = vote_on_forms(analyses, forms.contexts)
        known |= affix_forms(analyses, segmenter._categories, words.texts[:_COMMON_WORDS])
        return dataclasses.replace(forms, known=RuleTable.of_morphs(known))

    @cached_property
    def table(self) -> StringTable:
        return StringTable.unpack(self.text, self.lengths)

    @cached_property
    def kernel(self) -> RewritingModel:
        studied = self.lemmas[: len(self.counts)]
        own = np.where(studied < len(studied), studied, np.arange(len(studied)))
        return RewritingModel(
            Lexicon(self.table, self.lemmas, self.rules.kernel),
            self.known.kernel,
            StringTable(self.contexts),
            log_shares(self.counts, own),
            self.log_unlisted,
            LETTER_COST,
        )

    def without(self, rare: RareWords, names: Container[str]) -> "Forms":
        """A rare word stays as the stem of a word that stays.

        A small text has most of its stems only once. There a rare word goes only if it has
        no relatives and could tell much: if it is among `names`, long, or not all letters.
        """
        if not rare:
            return self
        words, n_studied = WordArrays.of_packed(self.text, self.lengths), len(self.counts)
        is_kept = ~rare.among(words)
        if rare.counts.sum() < _LARGE_TEXT:
            is_kept[:n_studied] |= np.bincount(self.lemmas)[self.lemmas] > 1
            short = np.flatnonzero(~is_kept & (self.lengths <= _LONGEST_PLAIN_WORD))
            texts = words.take(short).texts()
            is_kept[short] = [word not in names and bool(_PLAIN.fullmatch(word)) for word in texts]
        is_kept[self.lemmas[is_kept[:n_studied]]] = True
        kept, studied = np.flatnonzero(is_kept), is_kept[:n_studied]
        return dataclasses.replace(
            self,
            text=to_text(words.take(kept).atoms),
            lengths=self.lengths[kept],
            counts=self.counts[studied],
            lemmas=(np.cumsum(is_kept) - 1)[self.lemmas[studied]],
        )

    def studied_words(self) -> Iterator[tuple[str, int]]:
        words = unpack_strings(self.text, self.lengths[: len(self.counts)])
        return zip(words, self.counts.tolist(), strict=True)

    def taught(self, records: dict[str, Record], fold: Callable[[str], str]) -> "Forms":
        """Let the relatives of the taught words follow them."""
        stems = {word: fold(stem) for word, (stem, _, _) in records.items()}
        new = [w for w in dict.fromkeys([*stems, *stems.values()]) if self.table.index(w) < 0]
        grown = dataclasses.replace(
            self,
            text=self.text + "".join(new),
            lengths=np.append(self.lengths, np.fromiter(map(len, new), np.int64)),
        )
        index, offsets = grown.table.index, offsets_of(grown.lengths)
        old = np.append(self.lemmas, np.arange(len(self.lemmas), len(grown.lengths)))
        lemmas, by_lemma = old.copy(), np.argsort(old, kind="stable")
        bounds = offsets_of(np.bincount(old, minlength=len(old)))

        def family(word: str) -> Int64s:
            return by_lemma[bounds[old[index(word)]] : bounds[old[index(word)] + 1]]

        def move(members: Int64s, start: str, lemma: str) -> None:
            moved = [i for i in members.tolist() if grown.text.startswith(start, offsets[i])]
            lemmas[moved] = index(lemma)

        for word, stem in stems.items():
            if word != stem:
                # `buildings` takes only its like away from `build`.
                move(family(stem), stem if word.startswith(stem) else "", stem)
        known = self.known.as_morphs()
        for word, (_, ends, bases) in records.items():
            for (start, end), base in zip(pairwise((0, *ends)), map(fold, bases), strict=True):
                # A morph that is no word, as `käde`, stands for the same base form everywhere.
                if (
                    start == 0
                    and base != word[:end]
                    and not 0 <= index(word[:end]) < len(self.counts)
                ):
                    known[Context.PREFIXES, word[:end]] = base
                    if base == stems[word]:
                        move(family(word), word[:end], base)
        for word, stem in stems.items():
            lemmas[index(word)] = index(stem)
        return dataclasses.replace(grown, lemmas=lemmas, known=RuleTable.of_morphs(known))

    def write(self, file: ModelFile) -> None:
        file.put_packed_strings("words", self.text, self.lengths)
        file.put_integers("words.counts", self.counts)
        file.put_integers("words.heads", self.lemmas)
        self.rules.write(file, "rules")
        self.known.write(file, "known")
        file.put_strings("contexts", self.contexts)
        file.arrays["contexts.unlisted"] = self.log_unlisted

    @classmethod
    def read(cls, file: ModelFile) -> "Forms":
        text, lengths = file.packed_strings("words")
        counts = file.integers("words.counts", least=1, most=MAX_TOTAL_COUNT)
        lemmas = file.integers("words.heads", most=len(lengths) - 1)
        file.require(len(counts) <= len(lemmas) <= len(lengths), "its words do not add up")
        file.require(lengths.max(initial=0) <= MAX_WORD_LENGTH, "a word is too long")
        contexts = file.string_table("contexts", MAX_WORD_LENGTH).texts()
        unlisted = file.reals("contexts.unlisted", size=Context.FIRST_MORPH + len(contexts))
        rules, known = RuleTable.read(file, "rules"), RuleTable.read(file, "known")
        forms = cls(text, lengths, counts, lemmas, rules, known, contexts, unlisted.astype("f4"))
        file.require(len(forms.table) == len(lengths), "one of its words is there twice")
        return forms


def _find_rare_lemmas(job: TrainingJob, lexicon: Lexicon) -> WordArrays:
    """Of the words too rare to study, those that are no form of a commoner or shorter one."""
    rare = by_importance(job.words)[STUDIED_WORDS:][:_MOST_RARE_WORDS]
    rare = rare[np.argsort(job.lengths[rare], kind="stable")]
    listed, admitted = WordArrays.of(job.words), [rare[:0]]
    for start in range(0, len(rare), _ADMITTED_AT_ONCE):
        some = rare[start : start + _ADMITTED_AT_ONCE]
        words = listed.take(some)
        admitted.append(some[lexicon.admit(words.atoms, words.offsets)])
    return listed.take(np.concatenate(admitted))
