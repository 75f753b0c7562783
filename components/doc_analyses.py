"""The getters of base forms, labels and stems. They live in a `Doc` as morphs do."""

from collections.abc import Sequence
from operator import itemgetter

from spacy.tokens import Doc, Token

from .doc_morphs import current_records, find_pieces, find_record, record_extent
from .doc_store import Extension, Store

ANALYSES = Store("analyses", record_extent)

Meaning = tuple[str, str, Sequence[str], Sequence[str]]
"""A morph, its base form, its labels, and the word with its stem if the morph is its first."""
Record = tuple[str, Sequence[int], Sequence[Meaning], str, Sequence[str]]
"""A token's text, where its morphs end, what they mean, its stem, and the stem's parts."""


def get_base_forms(token: Token, prefix: str = "") -> list[str]:
    return [meaning[1] for meaning in _meanings(token, prefix)]


def get_morph_labels(token: Token, prefix: str = "") -> list[str]:
    return [label for meaning in _meanings(token, prefix) for label in meaning[2]]


def get_stem(token: Token, prefix: str = "") -> str:
    """Empty if the token was not analysed. Of a merged token, its words' stems."""
    if record := find_record(token, prefix, ANALYSES):
        return str(record[3])
    text, stem, at, covered = token.text, "", 0, 0
    for morph, _, _, opened in _meanings(token, prefix):
        if opened and text.startswith(opened[0], at):
            stem, covered = stem + opened[1], at + len(opened[0])
        elif at >= covered:
            stem += morph
        at += len(morph)
    return stem


def get_stem_parts(token: Token, prefix: str = "") -> list[str]:
    record = find_record(token, prefix, ANALYSES)
    return list(record[4]) if record else get_stem(token, prefix).split()


def stems(doc: Doc, prefix: str = "") -> list[str]:
    """The stem of each token, much sooner than through `token._`."""
    if (records := current_records(doc, prefix, ANALYSES)) is None:
        return [get_stem(token, prefix) for token in doc]
    return list(map(itemgetter(3), records))


def base_forms(doc: Doc, prefix: str = "") -> list[list[str]]:
    if (records := current_records(doc, prefix, ANALYSES)) is None:
        return [get_base_forms(token, prefix) for token in doc]
    return [[meaning[1] for meaning in record[2]] for record in records]


EXTENSIONS: list[Extension] = [
    (Token, "base_forms", get_base_forms),
    (Token, "morph_labels", get_morph_labels),
    (Token, "stem", get_stem),
    (Token, "stem_parts", get_stem_parts),
    (Doc, "base_forms", base_forms),
    (Doc, "stems", stems),
]


def _meanings(token: Token, prefix: str) -> list[Meaning]:
    """What is left of a morph that was split stands only for itself."""
    text, meanings = token.text, []
    for start, end, meaning in find_pieces(token, prefix, ANALYSES):
        piece = text[start:end]
        whole = not isinstance(meaning, str) and meaning[0] == piece
        meanings.append(meaning if whole else (piece, piece, (piece,), ()))
    return meanings
