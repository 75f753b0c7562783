"""`spacy-morphs analyze`"""

from functools import partial
from typing import Annotated

from ..checks import require_choice
from ..io.files import STANDARD_STREAM
from . import common
from .common import option


def analyze(
    model: common.ModelPath,
    file: common.TextPath = STANDARD_STREAM,
    to: Annotated[
        str,
        option(
            "Write a row for each token, or with jsonl and stems a line for each line.",
            "tsv|jsonl|conllu|stems",
        ),
    ] = "tsv",
    tokenized: common.Tokenized = False,
    stems: common.StemsFile = None,
    protected: common.ProtectedFile = None,
    source_format: common.From = "auto",
    column: common.ColumnName = None,
    unwrap: common.AlwaysUnwrap = False,
    encoding: common.Encoding = "utf-8",
) -> None:
    """Give the morphs, base forms and stem of each word in text."""
    reading = common.reading_of(locals())
    converter(model, to, stems, protected, encoding).print(file, reading)


def converter(
    model: str,
    to: str = "tsv",
    stems: str | None = None,
    protected: str | None = None,
    encoding: str = "utf-8",
) -> common.Converter:
    from ..formats.analyses import WRITERS
    from ..models.loading import load

    require_choice("--to", to, WRITERS)
    analyzer = load(model, "analyzer")
    if stems or protected:
        analyzer = analyzer.with_overrides(
            **common.read_overrides(encoding, protected, None, stems)
        )
    return common.Converter(partial(WRITERS[to], analyzer), f".{to}")
