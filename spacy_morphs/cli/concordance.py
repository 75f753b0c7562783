"""`spacy-morphs concordance`"""

from itertools import chain, islice
from typing import Annotated

from ..checks import require_choice
from ..formats.tables import TABLE_FORMATS, format_table, printable
from ..io.files import STANDARD_STREAM
from . import common
from .common import Tokenized, argument, option
from .constructions import TableFormat
from .find import Overlapping
from .output_checks import check_standard_output
from .standard_output import write_blocks


def concordance(
    model: common.ModelPath,
    pattern: Annotated[str, argument("Name a construction, as 'as _ as'.", "PATTERN")],
    file: common.TextPath = STANDARD_STREAM,
    width: Annotated[int, option("Show this many characters on each side.")] = 40,
    top: Annotated[int | None, option("Stop after this many uses.")] = None,
    overlapping: Overlapping = False,
    tokenized: Tokenized = False,
    format: TableFormat = "text",
    source_format: common.From = "auto",
    column: common.ColumnName = None,
    unwrap: common.AlwaysUnwrap = False,
    encoding: common.Encoding = "utf-8",
) -> None:
    """Show each use of one construction in its context."""
    reading = common.reading_of(locals())
    from ..checks import whole_number
    from ..models.loading import load
    from ..syntax.constructions.results import ConcordanceLine

    require_choice("format", format, TABLE_FORMATS)
    check_standard_output([file])
    constructions, text = load(model, "constructions"), reading.open_as_it_comes(file)
    found = constructions.concordance(
        pattern,
        chain.from_iterable(text.lines()),
        width=width,
        tokenized=bool(text.splitting),
        overlapping=overlapping,
    )
    found = islice(found, None if top is None else whole_number("top", top, 0))
    if format == "text":
        write_blocks(
            printable(f"{line:>7}  {left:>{width}}[{match}]{right}".replace("\t", " ")) + "\n"
            for line, left, match, right, _ in found
        )
    else:
        write_blocks(format_table(ConcordanceLine._fields, ([row] for row in found), format))
