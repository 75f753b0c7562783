"""`spacy-morphs score`"""

import dataclasses
import json
import math
from collections.abc import Callable, Iterable, Iterator
from itertools import pairwise, tee
from typing import TYPE_CHECKING, Annotated

import typer

from ..errors import OptionError
from ..io.files import STANDARD_STREAM, split_lines
from . import common
from .common import flag

if TYPE_CHECKING:
    from ..ngrams.scores import Scores, Totals


def score(
    model: common.ModelPath,
    file: common.TextPath = STANDARD_STREAM,
    tokens: Annotated[bool, flag("Print the bits of each token instead.", "--tokens")] = False,
    summary: Annotated[
        bool, flag("Print only the figures of the whole text, as JSON.", "--summary")
    ] = False,
    encoding: common.Encoding = "utf-8",
    quiet: Annotated[bool, flag("Show no totals.", "--quiet", "-q")] = False,
) -> None:
    """Print each line's bits, words and unknown words, and then the cross-entropy."""
    converter(model, tokens, summary, None if quiet else _tell).print(file, encoding)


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

    def convert(text: Iterable[str]) -> Iterator[str]:
        total = Totals()
        blocks, again = tee(map(split_lines, text))
        batches = language_model.score_batches(
            [line for line in lines if line.strip()] for lines in again
        )
        for lines, scores in zip(blocks, batches, strict=True):
            total += scores.total
            if not summary:
                rows = _token_rows(scores) if tokens else _sentence_rows(scores)
                yield "".join([next(rows) if line.strip() else "\n" for line in lines])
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


def _sentence_rows(scores: "Scores") -> Iterator[str]:
    columns = (scores.log_probs / -math.log(2), scores.words, scores.unknown_words)
    return map("{:.3f}\t{}\t{}\n".format, *(column.tolist() for column in columns))


def _token_rows(scores: "Scores") -> Iterator[str]:
    bits = list(map("{:.3f}".format, scores.surprisals.tolist()))
    return (" ".join(bits[start:stop]) + "\n" for start, stop in pairwise(scores.offsets.tolist()))
