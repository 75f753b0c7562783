"""Words with their analyses: gold standards, training labels and predictions."""

import unicodedata
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from .errors import InputError, excerpt
from .exports import public

AlternativesByWord = dict[str, list[list[str]]]
# Each word has a list of alternative analyses, or one flat list of morphs.
AnalysesLike = Mapping[str, Sequence[Sequence[str]] | Sequence[str]]
Labels = dict[str, list[list[tuple[str, str]]]]


@public
class Annotations(AlternativesByWord):
    """A mapping of each word to its alternative analyses, each a list of morphs.

    Parameters
    ----------
    analyses : mapping, optional
        The words with their alternatives.
    labels : dict, optional
        ``labels[word][i]`` holds the (morph, label) pairs of ``self[word][i]``, with "" for an
        empty morph or label. It has no entry for a word without labels. Two alternatives of a
        labelled word may have the same morphs.
    is_surface : bool, default True
        Whether the morphs spell their words, unlike base forms and labels.
    """

    def __init__(
        self,
        analyses: Mapping[str, list[list[str]]] | Iterable[tuple[str, list[list[str]]]] = (),
        *,
        labels: Labels | None = None,
        is_surface: bool = True,
    ) -> None:
        super().__init__(analyses)
        self.labels: Labels = labels or {}
        self.is_surface = is_surface


def surface_annotations(annotations: AnalysesLike, source: str = "annotations") -> Annotations:
    """Check that every analysis spells its word, and give each word a list of alternatives.

    Labels are kept. `source` names the mapping in messages.
    """
    analyses = normalize_analyses(annotations, source)
    for word, alternatives in analyses.items():
        for morphs in alternatives:
            if "".join(morphs) != word:
                raise InputError(
                    f"{source}: {describe_misspelling(word, morphs)}. "
                    "Surface segmentations are needed here, not base forms or labels"
                )
    return Annotations(analyses, labels=labels_of(annotations))


def labels_of(annotations: AnalysesLike) -> Labels:
    """The labels of the words that are still in the mapping. A plain mapping has none."""
    labels = annotations.labels if isinstance(annotations, Annotations) else {}
    return {word: pairs for word, pairs in labels.items() if word in annotations}


def format_annotations(annotations: AnalysesLike) -> str:
    """Write surface segmentations as the text of a Morfessor annotation file.

    Parameters
    ----------
    annotations : mapping
        Each word with its morphs, or with a list of alternatives.

    Returns
    -------
    str
        A line for each word.

    Raises
    ------
    InputError
        If morphs do not spell their word, or a word holds white space.
    """
    lines = []
    for word, alternatives in surface_annotations(annotations).items():
        if word.split() != [word]:
            raise InputError(f"an annotation file cannot hold the white space in {excerpt(word)}")
        lines.append(f"{word}\t{', '.join(dict.fromkeys(map(' '.join, alternatives)))}\n")
    return "".join(lines)


def normalize_analyses(analyses: AnalysesLike, source: str) -> AlternativesByWord:
    """Check the shape of a mapping, and copy it with a list of alternatives for each word."""
    if not isinstance(analyses, Mapping):
        raise InputError(
            f"{source}: expected a mapping of words to morphs, not {type(analyses).__name__}. "
            "To read a file, use read_annotations"
        )
    return {word: _alternatives(word, value, source) for word, value in analyses.items()}


def describe_misspelling(word: str, morphs: Sequence[str]) -> str:
    cause = f"the morphs {excerpt(' '.join(morphs))} do not spell the word {excerpt(word)}"
    if loose_spelling("".join(morphs)) == loose_spelling(word):
        return f"{cause} (they differ in case or Unicode normal form)"
    return cause


def loose_spelling(word: str) -> str:
    """Only for explaining a mismatch that is hard to see."""
    return unicodedata.normalize("NFKC", word).casefold()


def _alternatives(word: object, value: Any, source: str) -> list[list[str]]:
    if not isinstance(word, str) or not word:
        raise InputError(f"{source}: a word must be a non-empty string, not {word!r}")
    if _is_filled_sequence(value):
        alternatives = [value] if isinstance(value[0], str) else value
        if all(map(_is_analysis, alternatives)):
            return list(map(list, alternatives))
    raise InputError(
        f"{source}: the word {excerpt(word)} needs a list of morphs, or a list of such lists, "
        f"with nothing empty; it has {value!r:.80}"
    )


def _is_analysis(morphs: Any) -> bool:
    return _is_filled_sequence(morphs) and all(isinstance(morph, str) and morph for morph in morphs)


def _is_filled_sequence(value: object) -> bool:
    return isinstance(value, (list, Sequence)) and not isinstance(value, str) and len(value) > 0
