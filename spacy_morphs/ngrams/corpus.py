"""Training text as numbered units, and the choice of the vocabulary."""

import warnings
import zlib
from array import array
from collections.abc import Iterable, Iterator
from itertools import islice, repeat
from typing import NamedTuple

import numpy as np

from .._core.arrays import Int64s, count_numbers, renumber
from ..checks import require_many
from ..errors import InputError, MorphsWarning
from ..progress import Progress, chunks
from ._token_reader import TokenReader, expand
from .options import NgramOptions
from .tokens import BOUNDARY, END, RESERVED, START, UNKNOWN, Sentence, TokenNumbers, new_vocabulary
from .units import UnitSplitter

MAX_UNITS = 2_000_000_000

_BATCH = 4096


class TrainingText(NamedTuple):
    names: list[str]
    """Of the tokens or units, by number."""
    text: TokenNumbers
    held_out: TokenNumbers | None


def read_corpus(
    sentences: Iterable[Sentence],
    held_out: Iterable[Sentence] | None,
    progress: Progress | None,
    name: str = "the training text",
) -> TrainingText:
    vocabulary = new_vocabulary()
    reader = TokenReader(None, vocabulary)

    def batches(source: Iterator[Sentence]) -> Iterator[TokenNumbers]:
        size = 0
        while len(batch := reader.read(islice(source, _BATCH))):
            size += len(batch)
            _check_size(size)
            if progress:
                progress("reading", size, 0)
            yield without_empty_sentences(batch)  # blank lines only divide paragraphs

    def read(source: Iterable[Sentence], name: str) -> TokenNumbers:
        require_many(name, source, "sentences")
        numbers = array("i")
        for batch in batches(iter(source)):
            numbers.frombytes(batch.data.cast("B"))
        if not numbers:
            raise InputError(f"{name} holds no tokens")
        return np.frombuffer(numbers, np.int32)

    if held_out is not None:
        require_many("held_out", held_out, "sentences")
    text = read(sentences, name)
    held = None if held_out is None else read(held_out, "held_out")
    return TrainingText(vocabulary.strings.texts(), text, held)


def without_empty_sentences(text: TokenNumbers) -> TokenNumbers:
    empty = np.flatnonzero((text[:-1] == START) & (text[1:] == END))
    return np.delete(text, np.append(empty, empty + 1)) if len(empty) else text


def split_tokens(
    corpus: TrainingText, units: UnitSplitter, progress: Progress | None
) -> TrainingText:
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
    _check_size(int(count_numbers(corpus.text, len(corpus.names)) @ np.diff(offsets)))
    held = (
        None
        if corpus.held_out is None
        else expand(corpus.held_out, offsets[:-1], offsets[1:], flat)
    )
    return TrainingText(list(numbers), expand(corpus.text, offsets[:-1], offsets[1:], flat), held)


def choose_vocabulary(corpus: TrainingText, options: NgramOptions) -> TrainingText:
    """Number the units commonest first, in place. Those that are left out become <unk>."""
    counts = count_numbers(corpus.text, len(corpus.names))
    counts[: len(RESERVED)] = 0
    kept = _rank(corpus.names, counts, options.seed)
    kept = kept[counts[kept] >= options.min_count]
    if not len(kept):
        raise InputError(f"no unit is seen at least {options.min_count} times (min_count)")
    if options.size is not None and len(kept) + len(RESERVED) >= options.size:
        warnings.warn(
            f"a size of {options.size:,} has no room for {len(kept):,} units and their n-grams, "
            f"so only the {options.size // 2:,} commonest are kept",
            MorphsWarning,
            stacklevel=4,
        )
        kept = kept[: options.size // 2]
    kept = np.append([UNKNOWN, START, END], kept)
    renumbered = np.zeros(len(counts), np.int32)
    renumbered[kept] = np.arange(len(kept))
    renumber(corpus.text, renumbered)
    if corpus.held_out is not None:
        renumber(corpus.held_out, renumbered)
    return corpus._replace(names=np.array(corpus.names, object)[kept].tolist())


def _rank(names: list[str], counts: Int64s, seed: int) -> Int64s:
    """<w> and then the commonest, with ties by a seeded hash and last by name."""
    encoded = map(str.encode, names, repeat("utf-8"), repeat("surrogatepass"))
    salted = map(zlib.crc32, repeat(seed.to_bytes(8, "little")), map(zlib.crc32, encoded))
    hashes = np.fromiter(salted, np.uint32, len(names)) * np.uint32((2 * seed + 1) % 2**32)
    keys = hashes - (counts << 32)
    if BOUNDARY in names:
        keys[names.index(BOUNDARY)] = np.iinfo(np.int64).min
    order = np.argsort(keys)
    same = np.diff(keys[order]) == 0
    tied = np.append(same, False) | np.append(False, same)
    order[tied] = sorted(order[tied].tolist(), key=lambda number: (keys[number], names[number]))
    return order


def set_aside(text: TokenNumbers, every: int) -> tuple[TokenNumbers, TokenNumbers]:
    """The text without each `every`th sentence, and those sentences."""
    lengths = np.diff(np.flatnonzero(text == START), append=len(text))
    every = min(every, len(lengths))
    chosen = np.repeat(np.arange(len(lengths)) % every == every // 2, lengths)
    return text[~chosen], text[chosen]


def _check_size(size: int) -> None:
    if size > MAX_UNITS:
        raise InputError(f"the text has more than {MAX_UNITS:,} units. Train on a part of it")
