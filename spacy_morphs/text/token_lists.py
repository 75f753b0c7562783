"""Sentences as a caller gives them."""

from collections.abc import Iterable, Mapping
from os import PathLike

from ..errors import InputError

Sentences = Iterable[Iterable[str]]


def require_sentences(sentences: object) -> None:
    if isinstance(sentences, str | bytes | PathLike | Mapping) or not isinstance(
        sentences, Iterable
    ):
        raise InputError(
            f"expected sentences, each a list of tokens, not {type(sentences).__name__}. "
            "Use read_sentences for files and split_sentences for running text"
        )
