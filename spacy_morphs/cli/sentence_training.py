"""What the commands that learn from sentences share."""

import time
from collections.abc import Callable
from typing import Annotated, Any

import typer

from . import common
from .common import option

Tokenized = Annotated[
    bool, typer.Option("--tokenized", help="The text already has white space between its tokens.")
]
Seed = Annotated[int | None, option("Orders words of equal counts. Default 0.")]


def run(params: dict[str, Any], train: Callable[..., Any], option_names: list[str]) -> None:
    from ..corpus.sentences import read_sentences

    started, output = time.perf_counter(), params["output"]
    reading = {key: params[key] for key in ("encoding", "tokenized", "documents") if key in params}
    text = read_sentences(params["inputs"], **reading)
    common.check_output(output, text.files)
    options = common.given_options(params, option_names)
    with common.progress_bar(params["quiet"]) as progress:
        model = train(text, progress=progress, **options)
    model.save(output)
    if not params["quiet"]:
        typer.echo(
            f"Learned {len(model):,} {model.kind} from {model.info()['word_tokens']:,} tokens "
            f"in {time.perf_counter() - started:.1f} s and saved {output}",
            err=True,
        )
