"""The getters of base forms, labels and stems.

A record's fields are the morphs, their base forms, the stem, its parts, then each morph's labels.
"""

from spacy.tokens import Doc, Token

from . import kernels
from .doc_records import Piece, RecordStore
from .doc_store import Extension

_MORPHS, _BASE_FORMS, _STEM, _PARTS, _FIRST_LABELS = range(5)


def _compose(pieces: list[Piece]) -> bytes:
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
    return kernels.records.pack(texts, bases, [stem], stem.split(), *labels)


ANALYSES = RecordStore("analyses", _compose)


def get_base_forms(token: Token, prefix: str = "") -> list[str]:
    return kernels.records.field(ANALYSES.record(token, prefix), _BASE_FORMS)


def get_morph_labels(token: Token, prefix: str = "") -> list[str]:
    fields = kernels.records.unpack(ANALYSES.record(token, prefix))
    return [label for labels in fields[_FIRST_LABELS:] for label in labels]


def get_stem(token: Token, prefix: str = "") -> str:
    """Empty if the token was not analysed. Of a merged token, its words' stems."""
    return kernels.records.field(ANALYSES.record(token, prefix), _STEM)[0]


def get_stem_parts(token: Token, prefix: str = "") -> list[str]:
    return kernels.records.field(ANALYSES.record(token, prefix), _PARTS)


def stems(doc: Doc, prefix: str = "") -> list[str]:
    """The stem of each token, much sooner than through `token._`."""
    return kernels.records.joined_column(ANALYSES.records(doc, prefix), _STEM)


def base_forms(doc: Doc, prefix: str = "") -> list[list[str]]:
    return kernels.records.column(ANALYSES.records(doc, prefix), _BASE_FORMS)


EXTENSIONS: list[Extension] = [
    (Token, "base_forms", get_base_forms),
    (Token, "morph_labels", get_morph_labels),
    (Token, "stem", get_stem),
    (Token, "stem_parts", get_stem_parts),
    (Doc, "base_forms", base_forms),
    (Doc, "stems", stems),
]
