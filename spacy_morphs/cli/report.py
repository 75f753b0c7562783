"""`spacy-morphs report`"""

import os
from typing import Annotated

from ..errors import InputError
from ..io.corpus.reading import Reading
from ..io.files import lines_of, source_name
from ..io.outputs import write_atomically
from . import common
from .common import argument, flag, option
from .output_checks import REPORT, check_output

_SAMPLE_CHARACTERS = 3000


def report(
    models: Annotated[list[str], argument("Name model files.", "MODEL...")],
    output: common.Output,
    text: Annotated[str | None, option("Draw the start of this text as a sample.", "FILE")] = None,
    top: Annotated[int, option("Limit tables to N rows.", "N", min=1)] = 1000,
    source_format: common.From = "auto",
    column: common.ColumnName = None,
    unwrap: common.AlwaysUnwrap = False,
    encoding: common.Encoding = "utf-8",
    keep_private: Annotated[
        bool, flag("Show the sample's rare addresses and codes.", "--keep-private")
    ] = False,
    force: common.Force = False,
) -> None:
    """Write one self-contained HTML page to explore models."""
    reading = common.reading_of(locals())
    from ..formats.report.page import render_report
    from ..models.loading import load
    from ..text.privacy import mask_private

    check_output(output, [*models, text], force, REPORT)
    sample = None if text is None else _read_sample(text, reading)
    if sample and not keep_private:
        sample = mask_private(sample, "[…]")
    # Only the file's own name, as the page may be passed on.
    named = [(os.path.basename(source_name(path)), load(path)) for path in models]
    page = render_report(named, sample, top)
    with write_atomically(output) as file:
        file.write(page.encode())


def _read_sample(path: str, reading: Reading) -> list[str]:
    lines, room = [], _SAMPLE_CHARACTERS
    for line in filter(None, map(str.strip, lines_of(reading.open_as_it_comes(path).blocks()))):
        if len(line) >= room:
            lines.append(line[: room + 1].rsplit(None, 1)[0])  # no half word, if there is a choice
            break
        lines.append(line)
        room -= len(line)
    if not lines:
        raise InputError(f"{source_name(path)} has no text to draw")
    return lines
