"""Brings what users pass to one form: analyses of the same words on both sides."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, Protocol, runtime_checkable

from ..annotations import (
    AlternativesByWord,
    AnalysesLike,
    Annotations,
    labels_of,
    loose_spelling,
    normalize_analyses,
    surface_annotations,
)
from ..errors import InputError, excerpt
from ._alternatives import nest_surface


class BatchSegmenter(Protocol):
    def segment_batch(self, words: list[str], /) -> Iterable[Sequence[str]]: ...


@runtime_checkable
class SupportsAnalyze(Protocol):
    def analyze(self, word: str, /) -> Any: ...


def predictions_for(
    gold: AnalysesLike, system: AnalysesLike | BatchSegmenter, source: str = "predictions"
) -> AnalysesLike:
    """A system's analyses of the gold words, and of no others."""
    if not isinstance(system, Mapping):
        if not hasattr(system, "segment_batch"):
            raise InputError(
                f"{source}: expected a mapping of words to morphs or a segmenter, "
                f"not {type(system).__name__}. To read a file, use read_annotations"
            )
        segmentations = list(system.segment_batch(list(gold)))
        if len(segmentations) != len(gold):
            raise InputError(f"{source}: got {len(segmentations)} analyses of {len(gold)} words")
        predicted = dict(zip(gold, segmentations, strict=True))
        if labeller := getattr(system, "labeller", None):
            labels = {word: [labeller.pairs(morphs)] for word, morphs in predicted.items()}
            return Annotations(normalize_analyses(predicted, source), labels=labels)
        return predicted
    if list(system) == list(gold):
        return system
    if missing := [word for word in gold if word not in system]:
        raise InputError(f"{source}: {_describe_missing(missing, system)}")
    kept = {word: value for word, value in system.items() if word in gold}
    if isinstance(system, Annotations):
        analyses = normalize_analyses(kept, source)
        return Annotations(analyses, labels=system.labels, is_surface=system.is_surface)
    return kept


def as_morphs(analyses: AnalysesLike, source: str) -> AlternativesByWord:
    return _merge_label_variants(normalize_analyses(analyses, source), analyses)


def as_surface(analyses: AnalysesLike, source: str) -> AlternativesByWord:
    quick = nest_surface(dict(analyses)) if isinstance(analyses, dict) else None
    return _merge_label_variants(quick or surface_annotations(analyses, source), analyses)


def as_labels(analyses: AnalysesLike, source: str) -> AlternativesByWord:
    """Labels for the words that have them, and morphs for the rest."""
    result = normalize_analyses(analyses, source)
    for word, alternatives in labels_of(analyses).items():
        labels = ([label for _, label in pairs if label] for pairs in alternatives)
        result[word] = _distinct(filter(None, labels)) or result[word]
    return result


def as_stems(analyses: AnalysesLike, source: str) -> AlternativesByWord:
    """One stem for each word, which may be given as a bare string."""
    if isinstance(analyses, Mapping):
        analyses = {w: [stem] if isinstance(stem, str) else stem for w, stem in analyses.items()}
    stems = normalize_analyses(analyses, source)
    for word, alternatives in stems.items():
        if len(alternatives) > 1 or len(alternatives[0]) > 1:
            raise InputError(
                f"{source}: b-cubed needs one stem or lemma for each word, "
                f"but {excerpt(word)} has {alternatives!r:.80}"
            )
    return stems


def _merge_label_variants(result: AlternativesByWord, original: AnalysesLike) -> AlternativesByWord:
    """Alternatives that differ only in their labels are one analysis once those are gone."""
    for word in labels_of(original):
        result[word] = _distinct(result[word])
    return result


def _distinct(alternatives: Iterable[list[str]]) -> list[list[str]]:
    return [list(morphs) for morphs in dict.fromkeys(map(tuple, alternatives))]


def _describe_missing(missing: list[str], present: Iterable[str]) -> str:
    cause = f"the gold word {excerpt(missing[0])} is missing"
    if len(missing) > 1:
        cause += f", and {len(missing) - 1:,} more"
    wanted = loose_spelling(missing[0])
    for word in present:
        if isinstance(word, str) and loose_spelling(word) == wanted:
            return f"{cause}. There is {excerpt(word)}, in another case or Unicode normal form"
    return cause
