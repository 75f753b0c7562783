"""`spacy-morphs allomorphs`"""

from typing import Annotated

from ..checks import require_choice
from ..formats.tables import TABLE_FORMATS, format_table
from . import common
from .common import flag, option
from .constructions import TableFormat
from .standard_output import write_blocks

_CATEGORIES = ("prefix", "stem", "suffix")


def allomorphs(
    model: common.ModelPath,
    category: Annotated[
        str | None, option("List only this category of morpheme.", "|".join(_CATEGORIES))
    ] = None,
    top: Annotated[int | None, option("Show only this many morphemes.", min=1)] = None,
    every: Annotated[bool, flag("Also list morphemes with one variant.", "--all")] = False,
    format: TableFormat = "text",
) -> None:
    """List each morpheme's variants, with their counts, contexts and productivity."""
    from ..analysis.morphemes import Variant
    from ..models.loading import load

    require_choice("format", format, TABLE_FORMATS)
    if category is not None:
        require_choice("category", category, _CATEGORIES)
    morphemes = [
        morpheme
        for morpheme in load(model, "analyzer").morphemes()
        if (every or len(morpheme.variants) > 1) and category in (None, morpheme.category)
    ]

    def cell(value: object) -> object:
        if isinstance(value, list) and format != "jsonl":
            return " ".join(value)
        return round(value, 4) if isinstance(value, float) else value

    rows = [
        [morpheme.base_form, morpheme.category, *map(cell, variant)]
        for morpheme in morphemes[:top]
        for variant in morpheme.variants
    ]
    header = ["morpheme", "category", "variant", *Variant._fields[1:]]
    write_blocks(format_table(header, [rows], format))
