"""A whole corpus as one array of word numbers, for the models that learn from word order."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import Flags, Int64s, UInt32s, count_numbers, renumber
from ..about import __version__
from ..checks import Sentences, require_sentences
from ..errors import InputError
from ..io.corpus.sentences import TextFiles
from ..models.options import FoldingOptions
from ..progress import Progress
from ..text._normalizer import Normalizer
from ..text._numbering import Numberer
from ..text.privacy import private_tokens
from ..text.word_counts import warn_too_long
from ..text.word_order import check_word_order

MAX_TOKENS = 500_000_000

_REPORT_EVERY = 4096


@dataclass(frozen=True)
class NumberedText:
    """Word 0 is the end of a sentence. The commonest word is 1, and rare ones are `unknown`.

    So are private ones, unless they were asked for.
    """

    text: UInt32s
    """Starts and ends with 0."""
    words: list[str]
    """As they are shown, from 0 up to `unknown`."""
    counts: Int64s
    is_punctuation: Flags
    """These two include `unknown`."""
    rare_places: Int64s
    rare_spellings: NDArray[np.object_]
    """Where the text holds `unknown`, and what was written there."""
    document_ends: Int64s

    @property
    def unknown(self) -> int:
        return len(self.words)

    def summary(self) -> dict[str, Any]:
        return {
            "version": __version__,
            "word_tokens": int(self.counts[1:].sum()),
            "word_types": self.unknown - 1 + len(set(self.rare_spellings.tolist())),
            "documents": len(self.document_ends),
        }


def number_text(
    sentences: Sentences | Iterable[Sentences],
    options: FoldingOptions,
    *,
    min_count: int,
    seed: int,
    keep_private: bool,
    by_document: bool = False,
    progress: Progress | None = None,
) -> NumberedText:
    normalizer = options.normalizer
    numberer = Numberer(normalizer, options.tokenizer)
    ends = _read(sentences, numberer, by_document, progress)
    warn_too_long(numberer.too_long)
    text = numberer.take_text()
    counts, is_punctuation, spellings = numberer.describe_words()
    if is_punctuation.all():
        raise InputError("there are no words to learn from")
    check_word_order(text, counts, is_punctuation, spellings)
    ties = np.random.default_rng(seed).permutation(len(counts))
    is_kept = counts >= min_count
    if not keep_private and (
        hidden := private_tokens(dict(zip(spellings, counts.tolist(), strict=True)))
    ):
        is_kept &= [spelling not in hidden for spelling in spellings]
    order = np.lexsort((ties, -counts))
    kept = np.concatenate([[0], order[is_kept[order]]])
    numbers = np.where(is_punctuation, 0, len(kept)).astype(np.uint32)
    numbers[kept] = np.arange(len(kept))
    rare_places = np.flatnonzero((numbers == len(kept))[text])
    rare_spellings = np.array(spellings, object)[text[rare_places]]
    renumber(text, numbers)
    return NumberedText(
        text,
        ["", *(shown_form(spellings[word], normalizer) for word in kept[1:].tolist())],
        count_numbers(text[1:], len(kept) + 1),
        np.append(is_punctuation[kept], False),
        rare_places,
        rare_spellings,
        np.unique([end for end in ends if end > 1]),
    )


def shown_form(spelling: str, normalizer: Normalizer) -> str:
    """In lower case if case is folded, but really spelled: straße, not strasse."""
    if spelling.isascii() and spelling.islower():
        return spelling
    key, lower = normalizer.fold(spelling), spelling.lower()
    if any(map(str.isalpha, spelling)):  # the joiners of an emoji are no noise
        lower = normalizer.characters.spell(spelling)
    return next(form for form in (lower, key, spelling) if normalizer.fold(form) == key)


def _read(
    source: Any, numberer: Numberer, by_document: bool, progress: Progress | None
) -> list[int]:
    """Number it all, and return where each document ends."""
    ends = []
    if isinstance(source, TextFiles):
        for text in source._texts(progress):
            if source.documents == "line":
                for lines in text.lines():
                    for line in lines:
                        numberer.add_text(line, text.splitting)
                        ends.append(len(numberer))
                    _check_size(numberer)
            else:
                for block in text.blocks():
                    numberer.add_text(block, text.splitting)
                    _check_size(numberer)
            ends.append(len(numberer))
        return ends
    require_sentences(source)
    done = 0
    for document in source if by_document else [source]:
        require_sentences(document)
        for sentence in document:
            numberer.add_tokens(sentence)
            done += 1
            if done % _REPORT_EVERY == 0:
                _check_size(numberer)
                if progress:
                    progress("reading", done, 0)
        ends.append(len(numberer))
    _check_size(numberer)
    return ends


def _check_size(numberer: Numberer) -> None:
    if len(numberer) > MAX_TOKENS:
        raise InputError(f"the text has more than {MAX_TOKENS:,} tokens. Learn from a part of it")
