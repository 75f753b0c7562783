"""A saved spaCy pipeline as a converter of text: a `Doc` for each line."""

from collections.abc import Iterable, Iterator
from functools import cache
from itertools import chain
from pathlib import Path
from typing import Any

from ..checks import require_choice
from ..errors import InputError, ModelFileError, MorphsError
from ..formats.tables import json_line
from ..io.corpus.reading import OpenText
from . import common

_TOKEN_EXTENSION = "token._."


class LongLineError(InputError):
    """Its message lacks the name of the file."""


def converter(model: str, to: str = "jsonl") -> common.Converter:
    """The pipeline is loaded on first use, so a process that only hands out files is spared it."""
    require_choice("--to", to, ("jsonl", "spacy"))
    pipeline = cache(lambda: _load(model))

    def convert(text: OpenText) -> Iterator[str | bytes]:
        nlp = pipeline()
        docs = nlp.pipe(_lines(text, nlp.max_length))
        return _json_lines(nlp, docs) if to == "jsonl" else _doc_bin(docs)

    return common.Converter(convert, f".{to}")


def _load(folder: str) -> Any:
    import spacy

    try:
        return spacy.load(Path(folder))
    except MorphsError:
        raise
    except Exception as error:  # whatever any of its components raises
        raise ModelFileError(f"cannot load {folder} as a spaCy pipeline: {error}") from None


def _lines(text: OpenText, longest: int) -> Iterator[str]:
    for number, line in enumerate(chain.from_iterable(text.lines()), 1):
        if len(line) > longest:
            raise LongLineError(f"line {number}: spaCy takes at most {longest:,} characters a line")
        yield line


def _json_lines(nlp: Any, docs: Iterable[Any]) -> Iterator[str]:
    """With our attributes in each token, where `Doc.to_json` has no place for them."""
    names = [
        assigned.removeprefix(_TOKEN_EXTENSION)
        for name, pipe in nlp.pipeline
        if type(pipe).__module__ == "spacy_morphs"
        for assigned in nlp.get_pipe_meta(name).assigns
        if assigned.startswith(_TOKEN_EXTENSION)
    ]
    for doc in docs:
        record = doc.to_json()
        for token, fields in zip(doc, record["tokens"], strict=True):
            extensions = token._
            fields.update({name: extensions.get(name) for name in names})
        yield json_line(record)


def _doc_bin(docs: Iterable[Any]) -> Iterator[bytes]:
    from spacy.tokens import DocBin

    yield DocBin(docs=docs, store_user_data=True).to_bytes()
