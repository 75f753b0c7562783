"""`spacy-morphs suggest`"""

from typing import Annotated

import typer

from . import common
from .standard_output import write_blocks


def suggest(
    model: common.ModelPath,
    inputs: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="[INPUT]...", help="Choose from these files, not from the model's words."
        ),
    ] = None,
    number: Annotated[int, typer.Option("--number", "-n", min=1, help="Print this many.")] = 100,
    format: common.InputFormat = "auto",
    encoding: common.Encoding = "utf-8",
) -> None:
    """Print the words most worth labelling next, as annotations ready to correct."""
    from ..annotations import format_annotations
    from ..errors import InputError
    from ..io.corpus.sources import count_files
    from ..models.loading import load
    from ..segmentation import suggesting

    segmenter = load(model, "segmenter")
    words = count_files(inputs, format, encoding) if inputs else None
    if not (guesses := suggesting.suggest(segmenter, number, words)):
        raise InputError("there are no unlabelled words to choose from. Name a file of words")
    write_blocks([format_annotations(guesses)], encoding)
