"""`spacy-morphs suggest`"""

from typing import Annotated

from . import common
from .common import argument, option
from .standard_output import write_blocks


def suggest(
    model: common.ModelPath,
    inputs: Annotated[
        list[str] | None,
        argument("Choose from these files, not from the model's words.", "[INPUT]..."),
    ] = None,
    number: Annotated[int, option("Print this many.", None, "--number", "-n", min=1)] = 100,
    format: common.InputFormat = "auto",
    encoding: common.Encoding = "utf-8",
    column: common.ColumnName = None,
    unwrap: common.Unwrap = None,
) -> None:
    """Print the words most worth labelling next, as annotations ready to correct."""
    reading = common.reading_of(locals())
    from ..annotations import format_annotations
    from ..errors import InputError
    from ..io.corpus.sources import count_files
    from ..models.loading import load
    from ..segmentation import suggesting

    segmenter = load(model, "segmenter")
    words = count_files(inputs, reading) if inputs else None
    if not (guesses := suggesting.suggest(segmenter, number, words)):
        raise InputError("there are no unlabelled words to choose from. Name a file of words")
    write_blocks([format_annotations(guesses)], encoding)
