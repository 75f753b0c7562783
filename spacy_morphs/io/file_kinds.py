"""Telling text from the files that only get taken for it: documents, archives and binary data."""

import re

MODEL_MAGIC = b'{"__metadata__":{"spacy_morphs":'  # follows the 8 bytes of the header's length

_MOST_CONTROLS = 0.05  # of all characters; web text has a stray one now and then
_STRAY_CONTROLS = 3
_SAMPLE_SIZE = 1 << 13
_CONTROL = re.compile(r"[\x00-\x08\x0e-\x1a]")
_MADE_OF_TEXT = ("pdf", "rtf")
# The files of this field, and old Office files, which the library lacks or knows only in part.
_SIGNATURES = {
    rb"\x80[\x02-\x05]": "a Python pickle",
    rb"\x93NUMPY": "a NumPy array",
    rb"PAR1": "a Parquet file",
    rb"x[\x01\x9c\xda]": "zlib data, as a .spacy file is",
    rb"mmap lm ": "a binary KenLM model",
    rb"\xd0\xcf\x11\xe0": "a Microsoft Office file",
}


def starts_like_model(start: bytes) -> bool:
    return start.startswith(MODEL_MAGIC, 8)


def binary_kind(start: bytes) -> str | None:
    """What a file with this start is, such as "a PDF file". None for text, or an unknown kind."""
    import filetype

    if starts_like_model(start):
        return "a spacy-morphs model"
    sample = start[:_SAMPLE_SIZE]
    known = filetype.guess(sample) if sample else None
    # Some magic numbers are ordinary letters: text about BMW is no bitmap.
    is_binary = _CONTROL.search(sample.decode("latin-1"))
    if known and (is_binary or known.extension in _MADE_OF_TEXT):
        return f"a file of type {known.extension.upper()}"
    named = (name for signature, name in _SIGNATURES.items() if re.match(signature, sample))
    return next(named, None) if is_binary else None


def is_binary_text(opening: str) -> bool:
    """Whether this came of decoding binary data, or UTF-16 as single bytes."""
    sample = opening[:_SAMPLE_SIZE]
    return len(_CONTROL.findall(sample)) > max(_MOST_CONTROLS * len(sample), _STRAY_CONTROLS)
