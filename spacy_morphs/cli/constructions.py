"""`spacy-morphs constructions`"""

from typing import Annotated, Any

import typer

from ..checks import require_choice
from ..formats.tables import TABLE_FORMATS, format_table
from . import common
from .common import option
from .standard_output import write_blocks

TableFormat = Annotated[
    str, option("Write the table in this format.", "|".join(TABLE_FORMATS), "--to", "--format")
]

_DIGITS = {"salience": 2, "npmi": 3, "pmi": 2, "llr": 1, "spread": 3}


def constructions(
    context: typer.Context,
    model: common.ModelPath,
    sort: Annotated[
        str, option("Sort by salience, count, npmi, pmi, llr or spread.", "KEY")
    ] = "salience",
    top: Annotated[int | None, option("Show only this many constructions.")] = None,
    fillers: Annotated[int, option("Show this many of the commonest fillers.")] = 5,
    slots: Annotated[bool | None, option("Show only those with a slot, or without one.")] = None,
    min_count: Annotated[int | None, option("Leave out those with fewer uses.")] = None,
    min_npmi: Annotated[float | None, option("Leave out those with a lower NPMI.")] = None,
    min_pmi: Annotated[float | None, option("Leave out those with a lower PMI, in bits.")] = None,
    min_llr: Annotated[
        float | None, option("Leave out those with a lower likelihood ratio.")
    ] = None,
    min_spread: Annotated[
        float | None, option("Leave out those in a lower share of documents.")
    ] = None,
    format: TableFormat = "text",
) -> None:
    """List the constructions of a model, with counts, scores and fillers."""
    from ..models.loading import load
    from ..syntax.constructions.results import Construction

    require_choice("format", format, TABLE_FORMATS)
    least = {k: v for k, v in context.params.items() if k.startswith("min_")}
    table = load(model, "constructions").table(sort, top=top, fillers=fillers, slots=slots, **least)
    header = [name for name in Construction._fields if name != "words" or format == "jsonl"]

    def cell(name: str, value: Any) -> Any:
        if name == "fillers" and format != "jsonl":
            return ", ".join(f"{word} ({count})" for word, count in value)
        return round(value, _DIGITS[name]) if name in _DIGITS else value

    rows = [list(map(cell, header, row)) for row in table]
    write_blocks(format_table(header, [rows], format))
