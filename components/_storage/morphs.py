"""The getters of morphs. A record has two fields: the morphs, and their categories."""

from functools import partial
from itertools import accumulate, pairwise
from typing import Any

from spacy.tokens import Token

from spacy_morphs.segmentation.compounds import compound_parts

from .. import _kernels
from .attributes import Attribute, TokenAttribute, is_assigned_to, need_strings
from .record_store import MorphPiece, RecordStore

_MORPHS, _CATEGORIES = range(2)


def _compose(pieces: list[MorphPiece]) -> bytes:
    kinds = [fields[_CATEGORIES][morph] if fields else "other" for _, fields, morph in pieces]
    return _kernels.records.pack([text for text, _, _ in pieces], kinds)


MORPHS = RecordStore("segments", _compose)


def _found_categories(token: Token, prefix: str) -> list[str]:
    """Those of the segmenter's cuts say nothing of other ones."""
    is_assigned = is_assigned_to(token, prefix, morphs.name)
    if is_assigned and morphs.get(token, prefix) != MORPHS.field(_MORPHS, token, prefix):
        return []
    return MORPHS.field(_CATEGORIES, token, prefix)


def _offsets(token: Token, prefix: str) -> list[tuple[int, int]]:
    return list(pairwise(accumulate(map(len, morphs.get(token, prefix)), initial=0)))


def _parts(token: Token, prefix: str) -> list[str]:
    texts, kinds = morphs.get(token, prefix), categories.get(token, prefix)
    if len(texts) != len(kinds):
        return [token.text]
    return compound_parts(texts, kinds)


def _need_spelling(token: Token, value: Any) -> str | None:
    is_right = not need_strings(token, value) and all(value) and "".join(value) in ("", token.text)
    return None if is_right else "a list of strings that spell it"


_found, _all = partial(MORPHS.field, _MORPHS), partial(MORPHS.column, _MORPHS)
morphs = TokenAttribute(Token, "morphs", _found, _need_spelling, _all, "morphs")
categories = TokenAttribute(
    Token,
    "morph_categories",
    _found_categories,
    need_strings,
    partial(MORPHS.column, _CATEGORIES),
    "morph_categories",
    follows=["morphs"],
)
offsets = TokenAttribute(Token, "morph_offsets", _offsets)

ATTRIBUTES: list[Attribute] = [
    morphs,
    offsets,
    categories,
    TokenAttribute(Token, "compound_parts", _parts, need_strings),
]
