"""Brings annotations of every kind to one form: morphs that spell the word, with what they mean."""

import re
import unicodedata
from collections.abc import Sequence
from functools import cache
from typing import NamedTuple

from .._core.edits import shortest_edits
from ..annotations import AnalysesLike, Annotations, labels_of, normalize_analyses
from ..errors import InputError, excerpt

_WORD_CLASS = re.compile(r"(?<=.)_[A-Za-z/]{1,4}$")
_LONGEST_WORD, _MOST_MORPHEMES = 100, 30
_TAG_LETTER_COST = 0.4
_AFFIX_EDIT_COST = 0.8  # affixes vary more than stems


class AlignedMorph(NamedTuple):
    morph: str
    base_form: str | None
    """None where only a tag such as +PAST is given."""
    labels: tuple[str, ...]


def align_annotations(annotations: AnalysesLike) -> dict[str, list[list[AlignedMorph]]]:
    """The alternatives of each word."""
    analyses, labels = normalize_analyses(annotations, "annotations"), labels_of(annotations)
    return {
        word: [_from_pairs(pairs) for pairs in labels[word]]
        if word in labels
        else [_align(word, morphemes) for morphemes in alternatives]
        for word, alternatives in analyses.items()
    }


def surface_of(aligned: dict[str, list[list[AlignedMorph]]]) -> Annotations:
    """What a segmenter can learn from."""
    return Annotations(
        (word, [[piece.morph for piece in pieces] for pieces in alternatives])
        for word, alternatives in aligned.items()
    )


def is_tag(label: str) -> bool:
    return label.startswith("+") and len(label) > 1


def _base_form(label: str) -> str | None:
    return None if not label or is_tag(label) else _WORD_CLASS.sub("", label)


def _from_pairs(pairs: Sequence[tuple[str, str]]) -> list[AlignedMorph]:
    """A label without a morph joins the morph before it."""
    pieces: list[AlignedMorph] = []
    waiting: tuple[str, ...] = ()
    for morph, label in pairs:
        labels = (label,) if label else ()
        if morph:
            pieces.append(AlignedMorph(morph, _base_form(label), waiting + labels))
            waiting = ()
        elif pieces:
            pieces[-1] = pieces[-1]._replace(labels=pieces[-1].labels + labels)
        else:
            waiting += labels
    return pieces


def _align(word: str, morphemes: Sequence[str]) -> list[AlignedMorph]:
    """Cut the word where its pieces need the fewest edits to become the morphemes."""
    if "".join(morphemes) == word:
        return [AlignedMorph(morph, None, ()) for morph in morphemes]
    if len(word) > _LONGEST_WORD or len(morphemes) > _MOST_MORPHEMES:
        raise InputError(
            f"annotations: {excerpt(word)} is too long to match with base forms. The limits are "
            f"{_LONGEST_WORD} characters and {_MOST_MORPHEMES} morphemes"
        )
    bases = [_base_form(morpheme) for morpheme in morphemes]
    stops = [i for i, letter in enumerate(word + " ") if unicodedata.category(letter)[0] != "M"]

    def cost(index: int, piece: str) -> float:
        if (base := bases[index]) is None:
            return _TAG_LETTER_COST * len(piece) + 0.01 * len(piece) ** 2
        if piece.lower() == (base + base[-1]).lower():  # a doubled letter goes with its twin
            return 0
        edits = len(shortest_edits(base.lower(), piece.lower(), True) or ())
        return edits * (_AFFIX_EDIT_COST if index else 1)

    @cache
    def best(index: int, start: int) -> tuple[float, tuple[str, ...]]:
        if index == len(bases) - 1:
            return cost(index, word[start:]), (word[start:],)
        choices = ((word[start:i], best(index + 1, i)) for i in stops if i >= start)
        return min((cost(index, piece) + rest[0], (piece, *rest[1])) for piece, rest in choices)

    morphs = best(0, 0)[1]
    if bases[0] and len(bases) <= 2 and cost(0, morphs[0]) >= len(bases[0]):  # as go and went
        morphs = (word, *[""] * (len(bases) - 1))
    pieces = _from_pairs(list(zip(morphs, morphemes, strict=True)))
    has_labels = any(base != morpheme for base, morpheme in zip(bases, morphemes, strict=True))
    return pieces if has_labels else [piece._replace(labels=()) for piece in pieces]
