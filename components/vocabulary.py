"""Keeping the training text out of the pipeline's vocabulary, which is saved with it."""

import contextlib
import copy
from collections.abc import Callable, Iterator
from typing import Any
from weakref import WeakKeyDictionary

from spacy.language import Language
from spacy.tokenizer import Tokenizer
from spacy.util import registry
from spacy.vocab import Vocab, create_vocab

_noted_strings: "WeakKeyDictionary[Language, list[str]]" = WeakKeyDictionary()


@contextlib.contextmanager
def scratch_vocabulary(nlp: Language | None) -> Iterator[None]:
    """Within this, the documents that `nlp` makes have a vocabulary that is then thrown away.

    A memory zone would do it too, but it turns off the tokenizer's cache, and it spoils any
    document that the caller keeps.
    """
    if nlp is None:
        yield
        return
    own, scratch = (nlp.vocab, nlp.tokenizer), _blank_like(nlp)
    nlp.vocab, nlp.tokenizer = scratch, with_vocabulary(nlp.tokenizer, scratch)
    try:
        yield
    finally:
        nlp.vocab, nlp.tokenizer = own


def with_vocabulary(tokenizer: Any, vocab: Vocab) -> Any:
    """A tokenizer with the same rules, which puts its words into `vocab`."""
    if type(tokenizer) is Tokenizer:
        _, (_, *rules), *_ = tokenizer.__reduce__()
        return Tokenizer(vocab, *rules, faster_heuristics=tokenizer.faster_heuristics)
    if isinstance(tokenizer, Tokenizer) or not hasattr(tokenizer, "__dict__"):
        return tokenizer
    twin = copy.copy(tokenizer)
    for name, value in list(vars(twin).items()):
        if isinstance(value, Vocab):
            setattr(twin, name, vocab)
        elif _is_tokenizer(value):  # it wraps another, as ours does
            setattr(twin, name, with_vocabulary(value, vocab))
    return twin


def _is_tokenizer(value: object) -> bool:
    has_vocabulary = isinstance(getattr(value, "vocab", None), Vocab)
    return has_vocabulary and callable(value) and not isinstance(value, Language)


@registry.callbacks("spacy_morphs.note_vocabulary.v1")
def make_note_vocabulary() -> Callable[[Language], Language]:
    """For `[initialize.before_init]`: notes the strings that the pipeline has before any text."""

    def note(nlp: Language) -> Language:
        _noted_strings[nlp] = list(nlp.vocab.strings)
        return nlp

    return note


@registry.callbacks("spacy_morphs.restore_vocabulary.v1")
def make_restore_vocabulary() -> Callable[[Language], Language]:
    """For `[training.before_to_disk]`: saves only the noted strings, the labels and vectors' keys.

    `spacy train` itself reads the text into the vocabulary, as it trains and scores.
    """

    def restore(nlp: Language) -> Language:
        strings, twin = nlp.vocab.strings, copy.copy(nlp)
        twin.vocab = _blank_like(nlp)
        labels = (
            each for _, pipe in nlp.components for each in getattr(pipe, "labels", None) or ()
        )
        keys = getattr(nlp.vocab.vectors, "key2row", ())
        words = (strings[key] for key in keys if key in strings)
        for string in (*_noted_strings.get(nlp, ()), *labels, *words):
            if isinstance(string, str):
                twin.vocab.strings.add(string)
        return twin

    return restore


def _blank_like(nlp: Language) -> Vocab:
    vocab: Any = create_vocab(nlp.lang, nlp.Defaults)
    # The public setter would tie the vectors to the new vocabulary's strings.
    vocab.lookups, vocab._vectors = nlp.vocab.lookups, nlp.vocab.vectors
    return vocab  # type: ignore[no-any-return]
