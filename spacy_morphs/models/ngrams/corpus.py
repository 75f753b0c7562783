"""Training text as numbered units, and the choice of the vocabulary."""

import warnings
import zlib
from array import array
from collections.abc import Iterable, Iterator
from itertools import chain, islice
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._core.ngram_units import expand
from ...errors import InputError, MorphsWarning
from ...progress import Progress, chunks
from .base import Sentence, check_sentences
from .options import NgramOptions
from .units import BOUNDARY, END, RESERVED, START, UNKNOWN, Units, token_reader

MAX_UNITS = 2_000_000_000

_BATCH = 4096
_COUNTED_AT_ONCE = 1 << 20  # NumPy widens what it counts to 64 bits

Text = NDArray[np.int32]


class Corpus(NamedTuple):
    names: list[str]
    """Of the tokens or units, by number."""
    text: Text
    held_out: Text | None


def read_corpus(
    sentences: Iterable[Sentence],
    held_out: Iterable[Sentence] | None,
    progress: Progress | None,
    name: str = "the training text",
) -> Corpus:
    reader = token_reader()

    def batches(source: Iterator[Sentence]) -> Iterator[Text]:
        size = 0
        while len(batch := reader.read(islice(source, _BATCH))):
            size += len(batch)
            _check_size(size)
            if progress:
                progress("reading", size, 0)
            # Blank lines only divide paragraphs.
            empty = np.flatnonzero((batch[:-1] == START) & (batch[1:] == END))
            yield np.delete(batch, np.append(empty, empty + 1)) if len(empty) else batch

    def read(source: Iterable[Sentence], name: str) -> Text:
        check_sentences(source, name)
        numbers = array("i")
        for batch in batches(iter(source)):
            numbers.frombytes(batch.data.cast("B"))
        if not numbers:
            raise InputError(f"{name} holds no tokens")
        return np.frombuffer(numbers, np.int32)

    if held_out is not None:
        check_sentences(held_out, "held_out")
    text = read(sentences, name)
    held = None if held_out is None else read(held_out, "held_out")
    return Corpus([*RESERVED, *reader.new_tokens()], text, held)


def count(text: Text, n_names: int) -> NDArray[np.int64]:
    counts = np.zeros(n_names, np.int64)
    for start in range(0, len(text), _COUNTED_AT_ONCE):
        counts += np.bincount(text[start : start + _COUNTED_AT_ONCE], minlength=n_names)
    return counts


def split_tokens(corpus: Corpus, units: Units, progress: Progress | None) -> Corpus:
    """From tokens to units."""
    if units.are_tokens:
        return corpus
    numbers = {name: number for number, name in enumerate([*RESERVED, *units.opening])}
    opening = [numbers[unit] for unit in units.opening]
    pieces = array("i", [UNKNOWN, *opening, START, *opening, END])
    ends = [0, 1 + len(opening), len(pieces) - 1, len(pieces)]
    tokens = corpus.names[len(RESERVED) :]
    for start, stop in chunks(len(tokens), "cutting words", progress):
        for token in tokens[start:stop]:
            found = (numbers.setdefault(unit, len(numbers)) for unit in units.of_token(token))
            pieces.extend([number if number > END else UNKNOWN for number in found])
            ends.append(len(pieces))
    offsets, flat = np.array(ends), np.frombuffer(pieces, np.int32)
    _check_size(int(count(corpus.text, len(corpus.names)) @ np.diff(offsets)))
    held = (
        None
        if corpus.held_out is None
        else expand(corpus.held_out, offsets[:-1], offsets[1:], flat)
    )
    return Corpus(list(numbers), expand(corpus.text, offsets[:-1], offsets[1:], flat), held)


def choose_vocabulary(corpus: Corpus, options: NgramOptions) -> Corpus:
    """Number the units commonest first, in place. Those that are left out become <unk>."""
    counts = count(corpus.text, len(corpus.names)).tolist()
    salt = options.seed.to_bytes(8, "little")

    def rank(number: int) -> tuple[bool, int, int, str]:
        name = corpus.names[number]
        hashed = zlib.crc32(name.encode(errors="surrogatepass") + salt)
        return name != BOUNDARY, -counts[number], hashed * (2 * options.seed + 1) % 2**32, name

    numbers = range(len(RESERVED), len(counts))
    kept = sorted((number for number in numbers if counts[number] >= options.min_count), key=rank)
    if not kept:
        raise InputError(f"no unit is seen at least {options.min_count} times (min_count)")
    if options.size is not None and len(kept) + len(RESERVED) >= options.size:
        warnings.warn(
            f"a size of {options.size:,} has no room for {len(kept):,} units and their n-grams, "
            f"so only the {options.size // 2:,} commonest are kept",
            MorphsWarning,
            stacklevel=3,
        )
        del kept[options.size // 2 :]
    kept = [UNKNOWN, START, END, *kept]
    renumbered = np.zeros(len(counts), np.int32)
    renumbered[kept] = np.arange(len(kept))
    for text in chain([corpus.text], [] if corpus.held_out is None else [corpus.held_out]):
        for start in range(0, len(text), _COUNTED_AT_ONCE):
            part = text[start : start + _COUNTED_AT_ONCE]
            part[:] = renumbered[part]
    return corpus._replace(names=[corpus.names[number] for number in kept])


def set_aside(text: Text, every: int) -> tuple[Text, Text]:
    """The text without each `every`th sentence, and those sentences."""
    lengths = np.diff(np.flatnonzero(text == START), append=len(text))
    every = min(every, len(lengths))
    chosen = np.repeat(np.arange(len(lengths)) % every == every // 2, lengths)
    return text[~chosen], text[chosen]


def _check_size(size: int) -> None:
    if size > MAX_UNITS:
        raise InputError(f"the text has more than {MAX_UNITS:,} units. Train on a part of it")
