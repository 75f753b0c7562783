"""Scores for the training table and `spacy evaluate`. Without gold data, a score is None."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import Any

from spacy.training import Example
from spacy.util import registry

import spacy_morphs as sm
from spacy_morphs.exports import public

from ._shared.callables import Scorer, ScoreTable
from ._storage.analyses import stem
from ._storage.attributes import is_assigned_to
from ._storage.morphs import morphs


@public
class BoundaryScorer:
    """The scorer ``spacy_morphs.boundary_scorer.v1``: boundary precision, recall and F-score.

    Parameters
    ----------
    annotations : str or None
        A file of labelled words. By default, the morphs that the references hold are the gold.
    encoding : str
        The encoding of the text.
    """

    def __init__(self, annotations: str | None, encoding: str) -> None:
        self.annotations, self.encoding = annotations, encoding

    def __call__(self, examples: Iterable[Example], *, pipe: Any, **settings: Any) -> ScoreTable:
        gold: Any = defaultdict(list)
        if self.annotations:
            gold = sm.read_annotations(self.annotations, encoding=self.encoding)
        else:
            for example in examples:
                for cuts in filter(None, morphs.get_all(example.reference, pipe.prefix)):
                    if cuts not in gold[word := "".join(cuts)] and word.split() == [word]:
                        gold[word].append(cuts)
            gold = {word: analyses for word, analyses in gold.items() if analyses}
        if not gold:
            return _named("morph_boundary", None, None, None)
        found = sm.evaluate(gold, {word: [pipe.model.segment(word)] for word in gold}, "bpr")
        return _named("morph_boundary", found.precision, found.recall, found.f_score)


@public
def score_stems(examples: Iterable[Example], *, pipe: Any, **settings: Any) -> ScoreTable:
    """Score the pairs of distinct words that share a stem against those that share a lemma.

    Parameters
    ----------
    examples : iterable of Example
        The examples to score.
    pipe : object
        The analyzer component.
    **settings
        spaCy's own scoring settings, which are not used.

    Returns
    -------
    dict
        stem_p, stem_r and stem_f, or None for each if the references have no stems or lemmas.
    """
    votes: dict[str, Counter[tuple[str, str]]] = defaultdict(Counter)
    for example in examples:
        found = zip(example.predicted, stem.get_all(example.predicted, pipe.prefix), strict=True)
        by_place = {(token.idx, token.text): own for token, own in found}
        for token in example.reference:
            own, lemma = by_place.get((token.idx, token.text)), token.lemma_
            if is_assigned_to(token, pipe.prefix, stem.name):
                lemma = stem.get(token, pipe.prefix)
            if own and token.is_alpha and lemma not in ("", "_"):
                votes[token.lower_][own, lemma.lower()] += 1
    words = [counts.most_common(1)[0][0] for counts in votes.values()]
    right, gold = _pairs(words), _pairs(lemma for _, lemma in words)
    if not gold:
        return _named("stem", None, None, None)
    made = _pairs(own for own, _ in words)
    return _named("stem", right / made if made else 0.0, right / gold, 2 * right / (made + gold))


@public
def score_coverage(examples: Iterable[Example], *, pipe: Any, **settings: Any) -> ScoreTable:
    """Find the share of words that lie within a construction.

    Parameters
    ----------
    examples : iterable of Example
        The examples to score.
    pipe : object
        The detector component.
    **settings
        spaCy's own scoring settings, which are not used.

    Returns
    -------
    dict
        construction_coverage, or None for it if there are no words.
    """
    covered = total = 0
    for example in examples:
        doc = example.predicted
        words = {token.i for token in doc if not (token.is_punct or token.is_space)}
        spans = doc.spans.get(pipe.spans_key, ())
        covered += len(words & {i for span in spans for i in range(span.start, span.end)})
        total += len(words)
    return {"construction_coverage": covered / total if total else None}


@registry.scorers("spacy_morphs.boundary_scorer.v1")
def make_boundary_scorer(annotations: str | None = None, encoding: str = "utf-8") -> Scorer:
    return BoundaryScorer(annotations, encoding)


@registry.scorers("spacy_morphs.stem_scorer.v1")
def make_stem_scorer() -> Scorer:
    return score_stems


@registry.scorers("spacy_morphs.coverage_scorer.v1")
def make_coverage_scorer() -> Scorer:
    return score_coverage


def _pairs(groups: Iterable[Any]) -> int:
    return sum(size * (size - 1) // 2 for size in Counter(groups).values())


def _named(name: str, *values: float | None) -> ScoreTable:
    return {f"{name}_{letter}": value for letter, value in zip("prf", values, strict=True)}
