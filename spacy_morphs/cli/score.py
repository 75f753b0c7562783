"""`spacy-morphs score`"""

import dataclasses
import json
import math
import re
from collections.abc import Callable, Iterator
from itertools import accumulate, chain, pairwise, tee
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import OptionError
from ..io.corpus.reading import OpenText
from ..io.files import STANDARD_STREAM
from . import common
from .common import flag

if TYPE_CHECKING:
    from ..ngrams.base import LanguageModel
    from ..ngrams.scores import Scores, Totals

_RESERVED = re.compile("</?s>|<unk>")


def score(
    model: common.ModelPath,
    file: common.TextPath = STANDARD_STREAM,
    tokens: Annotated[bool, flag("Print the bits of each token instead.", "--tokens")] = False,
    summary: Annotated[
        bool, flag("Print only the figures of the whole text, as JSON.", "--summary")
    ] = False,
    tokenized: common.Tokenized = False,
    source_format: common.From = "auto",
    column: common.ColumnName = None,
    unwrap: common.AlwaysUnwrap = False,
    encoding: common.Encoding = "utf-8",
    quiet: Annotated[bool, flag("Show no totals.", "--quiet", "-q")] = False,
) -> None:
    """Print each line's bits, words and unknown words, and then the cross-entropy."""
    reading = common.reading_of(locals())
    converter(model, tokens, summary, None if quiet else _tell).print(file, reading)


def converter(
    model: str,
    tokens: bool = False,
    summary: bool = False,
    tell: Callable[["Totals"], None] | None = None,
) -> common.Converter:
    from ..models.loading import load
    from ..ngrams.scores import Totals

    if tokens and summary:
        raise OptionError("give --tokens or --summary, not both")
    language_model = load(model, "ngrams")

    def convert(text: OpenText) -> Iterator[str]:
        total = Totals()
        runs, again = tee(_sentences(language_model, lines, text) for lines in text.lines())
        batches = language_model.score_batches(list(chain.from_iterable(run)) for run in again)
        for run, scores in zip(runs, batches, strict=True):
            total += scores.total
            if not summary:
                bounds = [0, *accumulate(map(len, run))]
                yield "".join(_token_rows(scores, bounds) if tokens else _line_rows(scores, bounds))
        if summary:
            yield _summary(total)
        elif total.words and tell:
            tell(total)

    return common.Converter(convert, ".json" if summary else ".bits")


def _summary(total: "Totals") -> str:
    rates = {"cross_entropy": total.cross_entropy, "perplexity": total.perplexity}
    finite = {name: rate if math.isfinite(rate) else None for name, rate in rates.items()}
    return json.dumps(finite | dataclasses.asdict(total), indent=2) + "\n"


def _tell(total: "Totals") -> None:
    typer.echo(
        f"{total.cross_entropy:.3f} bits per word (perplexity {total.perplexity:.6g}) over "
        f"{total.words:,} words, {total.unknown_words:,} of them unknown",
        err=True,
    )


def _sentences(model: "LanguageModel", lines: list[str], text: OpenText) -> list[list[str]]:
    """Those of each line, as training reads them. One with <s>, </s> or <unk> is as it is."""
    from ..text._tokenizer import Splitting

    tokenizer = model._tokenizer

    if tokenizer is None or text.splitting == Splitting.AS_LINES:
        return [[line] if line.strip() else [] for line in lines]

    def split(line: str) -> list[str]:
        if "<" in line and _RESERVED.search(line):
            return [line]
        if text.splitting or not model._cuts_tokens:
            return tokenizer.sentence_lines(line, text.splitting)
        # As strings, so that punctuation counts as no word.
        return [line[spans[0][0] : spans[-1][1]] for spans in tokenizer.spans(line)]

    return list(map(split, lines))


def _line_rows(scores: "Scores", bounds: list[int]) -> Iterator[str]:
    import numpy as np

    firsts = [start for start, stop in pairwise(bounds) if stop > start]
    columns = (scores.log_probs / -math.log(2), scores.words, scores.unknown_words)
    sums = (np.add.reduceat(column, np.array(firsts, int)).tolist() for column in columns)
    rows = map("{:.3f}\t{}\t{}\n".format, *sums)
    return (next(rows) if stop > start else "\n" for start, stop in pairwise(bounds))


def _token_rows(scores: "Scores", bounds: list[int]) -> Iterator[str]:
    bits = list(map("{:.3f}".format, scores.surprisals.tolist()))
    offsets = scores.offsets[bounds].tolist()
    return (" ".join(bits[start:stop]) + "\n" for start, stop in pairwise(offsets))
