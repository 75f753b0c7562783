"""What the commands that learn from sentences share."""

import time
import warnings
from collections.abc import Callable
from typing import Annotated, Any

import typer

from ...checks import given_options
from ...errors import MorphsWarning
from .. import common
from ..output_checks import check_output

TextFormat = Annotated[
    str, typer.Option(metavar="auto|text", help="With text, also read lists and markup.")
]


def run(params: dict[str, Any], train: Callable[..., Any], options: dict[str, Any]) -> None:
    from ...io.corpus.sentences import read_sentences

    started, output = time.perf_counter(), params["output"]
    reading = given_options(params, ["encoding", "format", "tokenized", "documents"])
    text = read_sentences(params["inputs"], **reading)
    check_output(output, text.files, params["force"])
    with common.progress_bar(params["quiet"]) as progress:
        model = train(text, progress=progress, **given_options(options, options))
    model.save(output)
    if not len(model):
        message = f"the text gives no {model.kind}. Give more of it, or a lower --threshold"
        warnings.warn(message, MorphsWarning, stacklevel=1)
    if not params["quiet"]:
        typer.echo(
            f"Learned {len(model):,} {model.kind} from {model.info()['word_tokens']:,} tokens "
            f"in {time.perf_counter() - started:.1f} s and saved {output}",
            err=True,
        )
