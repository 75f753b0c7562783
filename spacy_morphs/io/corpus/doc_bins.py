"""The documents and sentences of `.spacy` files."""

from collections.abc import Iterator
from typing import Any

from ...errors import InputError
from ...text._tokenizer import Splitting
from ...text.tokenizer import tokenizer_for
from ..files import PathLike, read_chunks, source_name


def saved_docs(path: PathLike, vocab: Any = None) -> Iterator[Any]:
    import spacy

    data, own = b"".join(read_chunks(path)), spacy.vocab.Vocab() if vocab is None else vocab
    try:
        yield from spacy.tokens.DocBin().from_bytes(data).get_docs(own)
    except (ValueError, KeyError, TypeError) as error:
        raise InputError(f"{source_name(path)} is not a whole DocBin: {error}") from None


def doc_sentences(path: PathLike) -> Iterator[list[str]]:
    """For each document, lines with a space between their tokens.

    The sentence rule serves one that does not mark its sentences.
    """
    for doc in saved_docs(path):
        if doc.has_annotation("SENT_START"):
            lines = (" ".join(" ".join(token.text for token in span).split()) for span in doc.sents)
            yield list(filter(None, lines))
        else:
            text = " ".join(token.text for token in doc)
            yield tokenizer_for().sentence_lines(text, Splitting.AT_SPACES)
