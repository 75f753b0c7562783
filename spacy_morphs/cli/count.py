"""`spacy-morphs count`"""

from typing import Annotated

from ..io.outputs import write_atomically
from . import common
from .common import option
from .output_checks import WORD_LIST, check_output, check_standard_output
from .standard_output import write_blocks


def count(
    inputs: common.RequiredInputs,
    output: Annotated[
        str | None, option("Write this file, not standard output.", "FILE", "--output", "-o")
    ] = None,
    format: common.InputFormat = "auto",
    encoding: common.Encoding = "utf-8",
    column: common.ColumnName = None,
    unwrap: common.Unwrap = None,
    workers: common.Workers = None,
    scheduler: common.Scheduler = None,
    force: common.Force = False,
    quiet: common.Quiet = False,
) -> None:
    """Count the words of text, as a list to train on: commonest first, in UTF-8."""
    reading = common.reading_of(locals())
    from ..io.corpus.sources import list_files

    files = list_files(inputs)
    if output is not None:
        check_output(output, files, force, WORD_LIST)
    else:
        check_standard_output(inputs)
    with common.progress_bar(quiet) as progress:
        counts = common.count_inputs(files, reading, progress, workers=workers, scheduler=scheduler)
    words = sorted(counts, key=counts.__getitem__, reverse=True)
    text = "".join([f"{counts[word]}\t{word}\n" for word in words])
    if output is None:
        write_blocks([text])
    else:
        with write_atomically(output) as file:
            file.write(text.encode())
