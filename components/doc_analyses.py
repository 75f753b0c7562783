"""The getters of base forms, labels and stems. They live in a `Doc` as morphs do."""

from collections.abc import Callable, Sequence
from typing import Any

from spacy.tokens import Doc, Token

from .doc_morphs import find_pieces, find_record

NAME = "spacy_morphs.analyses"

Meaning = tuple[str, str, Sequence[str], Sequence[str]]
"""A morph, its base form, its labels, and the word with its stem if the morph is its first."""
Record = tuple[str, Sequence[int], Sequence[Meaning], str, Sequence[str]]
"""A token's text, where its morphs end, what they mean, its stem, and the stem's parts."""


def get_base_forms(token: Token) -> list[str]:
    return [meaning[1] for meaning in _meanings(token)]


def get_morph_labels(token: Token) -> list[str]:
    return [label for meaning in _meanings(token) for label in meaning[2]]


def get_stem(token: Token) -> str:
    """Empty if the token was not analysed. Of a merged token, its words' stems."""
    if record := find_record(token, NAME):
        return str(record[3])
    text, stem, at, covered = token.text, "", 0, 0
    for morph, _, _, opened in _meanings(token):
        if opened and text.startswith(opened[0], at):
            stem, covered = stem + opened[1], at + len(opened[0])
        elif at >= covered:
            stem += morph
        at += len(morph)
    return stem


def get_stem_parts(token: Token) -> list[str]:
    record = find_record(token, NAME)
    return list(record[4]) if record else get_stem(token).split()


def stems(doc: Doc) -> list[str]:
    """The stem of each token, much sooner than through `token._`."""
    return [get_stem(token) for token in doc]


def register_extensions(force: bool) -> None:
    getters: dict[str, Callable[[Token], Any]] = {
        "base_forms": get_base_forms,
        "morph_labels": get_morph_labels,
        "stem": get_stem,
        "stem_parts": get_stem_parts,
    }
    for name, getter in getters.items():
        if force or not Token.has_extension(name):
            Token.set_extension(name, getter=getter, force=True)


def _meanings(token: Token) -> list[Meaning]:
    """What is left of a morph that was split stands only for itself."""
    text, meanings = token.text, []
    for start, end, meaning in find_pieces(token, NAME):
        piece = text[start:end]
        whole = not isinstance(meaning, str) and meaning[0] == piece
        meanings.append(meaning if whole else (piece, piece, (piece,), ()))
    return meanings
