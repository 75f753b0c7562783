"""The getters of morphs. A record has two fields: the morphs, and their categories."""

from itertools import accumulate, pairwise

from spacy.tokens import Doc, Token

from spacy_morphs.compounds import compound_parts

from . import kernels
from .doc_records import Piece, RecordStore
from .doc_store import Extension

_MORPHS, _CATEGORIES = range(2)


def _compose(pieces: list[Piece]) -> bytes:
    kinds = [fields[_CATEGORIES][morph] if fields else "other" for _, fields, morph in pieces]
    return kernels.records.pack([text for text, _, _ in pieces], kinds)


MORPHS = RecordStore("segments", _compose)


def morphs(doc: Doc, prefix: str = "") -> list[list[str]]:
    """Those of each token, much sooner than through `token._`."""
    return kernels.records.column(MORPHS.records(doc, prefix), _MORPHS)


def categories(doc: Doc, prefix: str = "") -> list[list[str]]:
    return kernels.records.column(MORPHS.records(doc, prefix), _CATEGORIES)


def get_morphs(token: Token, prefix: str = "") -> list[str]:
    return kernels.records.field(MORPHS.record(token, prefix), _MORPHS)


def get_morph_offsets(token: Token, prefix: str = "") -> list[tuple[int, int]]:
    return list(pairwise(accumulate(map(len, get_morphs(token, prefix)), initial=0)))


def get_morph_categories(token: Token, prefix: str = "") -> list[str]:
    return kernels.records.field(MORPHS.record(token, prefix), _CATEGORIES)


def get_compound_parts(token: Token, prefix: str = "") -> list[str]:
    texts, kinds = kernels.records.unpack(MORPHS.record(token, prefix))
    return compound_parts(token.text, list(accumulate(map(len, texts))), kinds)


EXTENSIONS: list[Extension] = [
    (Token, "morphs", get_morphs),
    (Token, "morph_offsets", get_morph_offsets),
    (Token, "morph_categories", get_morph_categories),
    (Token, "compound_parts", get_compound_parts),
    (Doc, "morphs", morphs),
    (Doc, "morph_categories", categories),
]
