"""`spacy-morphs find`"""

from collections.abc import Iterable, Iterator
from json.encoder import encode_basestring, encode_basestring_ascii
from typing import TYPE_CHECKING, Annotated, Any

from ..checks import require_choice
from ..formats.tables import format_table
from ..io.corpus.reading import OpenText
from ..io.files import STANDARD_STREAM
from . import common
from .common import Tokenized, flag, option

if TYPE_CHECKING:
    from ..syntax.constructions.model import Constructions

Overlapping = Annotated[bool, flag("Give every match, not only the best cover.", "--overlapping")]

_FORMATS = ("jsonl", "tsv", "csv")
_HEADER = ("line", "start", "end", "pattern", "score", "text", "filler")


def find(
    model: common.ModelPath,
    file: common.TextPath = STANDARD_STREAM,
    overlapping: Overlapping = False,
    tokenized: Tokenized = False,
    format: Annotated[
        str,
        option(
            "Write a JSON list for each line, or a row for each match.",
            "|".join(_FORMATS),
            "--to",
            "--format",
        ),
    ] = "jsonl",
    source_format: common.From = "auto",
    column: common.ColumnName = None,
    unwrap: common.AlwaysUnwrap = False,
    encoding: common.Encoding = "utf-8",
) -> None:
    """Find constructions in text. Offsets count the characters of the line."""
    reading = common.reading_of(locals())
    converter(model, format, overlapping).print(file, reading)


def converter(model: str, to: str = "jsonl", overlapping: bool = False) -> common.Converter:
    from ..models.loading import load

    require_choice("format", to, _FORMATS)
    constructions = load(model, "constructions")

    def convert(text: OpenText) -> Iterator[str]:
        lines, tokenized = text.lines(), bool(text.splitting)
        if to == "jsonl":
            return _json_lines(constructions, lines, tokenized, overlapping)
        return format_table(_HEADER, _rows(constructions, lines, tokenized, overlapping), to)

    return common.Converter(convert, f".{to}")


def _json_lines(
    model: "Constructions", blocks: Iterable[list[str]], tokenized: bool, overlapping: bool
) -> Iterator[str]:
    # With `json.dumps` of a dictionary for each match, the command takes up to a third longer.
    facts = [
        f'"pattern": {_quote(pattern)}, "score": {round(score, 3)}'
        for pattern, score in zip(model.patterns, model.scores, strict=True)
    ]

    def describe(line: str) -> str:
        quote = encode_basestring if line.isprintable() else _quote
        matches = [
            f'{{"start": {start}, "end": {end}, {facts[i]}, "text": {quote(line[start:end])}, '
            f'"filler": {quote(line[at:stop]) if at >= 0 else "null"}}}'
            for start, end, at, stop, i in model._finder.find_text(
                line, tokenized, overlapping
            ).tolist()
        ]
        return f"[{', '.join(matches)}]\n"

    return ("".join(map(describe, lines)) for lines in blocks)


def _quote(text: str) -> str:
    return encode_basestring(text) if text.isprintable() else encode_basestring_ascii(text)


def _rows(
    model: "Constructions", blocks: Iterable[list[str]], tokenized: bool, overlapping: bool
) -> Iterator[list[tuple[Any, ...]]]:
    done = 0
    for lines in blocks:
        yield [
            (number, start, end, pattern, round(score, 3), text, filler)
            for number, line in enumerate(lines, done + 1)
            for start, end, pattern, score, text, filler in model.find_text(
                line, tokenized=tokenized, overlapping=overlapping
            )
        ]
        done += len(lines)
