"""The getters of base forms, labels and stems.

A record's fields are the morphs, their base forms, the stem, its parts, then each morph's labels.
"""

from functools import partial

from spacy.tokens import Doc, Token

from .. import _kernels
from .attributes import Attribute, TokenAttribute, need_string, need_strings
from .record_store import MorphPiece, RecordStore

_MORPHS, _BASE_FORMS, _STEM, _PARTS, _FIRST_LABELS = range(5)


def _compose(pieces: list[MorphPiece]) -> bytes:
    """Whole words give their stems. What is left of a morph or a word stands only for itself."""
    texts = [text for text, _, _ in pieces]
    bases, labels, stem, covered = [], [], "", 0
    for i, (text, fields, morph) in enumerate(pieces):
        whole = fields and fields[_MORPHS][morph] == text
        bases.append(fields[_BASE_FORMS][morph] if whole else text)
        labels.append(fields[_FIRST_LABELS + morph] if whole else [text])
        if whole and not morph and texts[i : i + len(fields[_MORPHS])] == fields[_MORPHS]:
            stem, covered = stem + fields[_STEM][0], i + len(fields[_MORPHS])
        elif i >= covered:
            stem += text
    return _kernels.records.pack(texts, bases, [stem], stem.split(), *labels)


ANALYSES = RecordStore("analyses", _compose)


def _labels(token: Token, prefix: str) -> list[str]:
    fields = _kernels.records.unpack(ANALYSES.record(token, prefix))
    return [label for labels in fields[_FIRST_LABELS:] for label in labels]


def _stem(token: Token, prefix: str) -> str:
    """Empty if the token was not analysed. Of a merged token, its words' stems."""
    return ANALYSES.field(_STEM, token, prefix)[0]


def _all_stems(doc: Doc, prefix: str) -> list[str]:
    return _kernels.records.joined_column(ANALYSES.records(doc, prefix), _STEM)


_base_forms = partial(ANALYSES.field, _BASE_FORMS)
_all_base_forms = partial(ANALYSES.column, _BASE_FORMS)
stem = TokenAttribute(Token, "stem", _stem, need_string, _all_stems, "stems")

ATTRIBUTES: list[Attribute] = [
    TokenAttribute(Token, "base_forms", _base_forms, need_strings, _all_base_forms, "base_forms"),
    TokenAttribute(Token, "morph_labels", _labels, need_strings),
    stem,
    TokenAttribute(Token, "stem_parts", partial(ANALYSES.field, _PARTS), need_strings),
]
