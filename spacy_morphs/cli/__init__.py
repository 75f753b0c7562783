"""The `spacy-morphs` command."""

import os
import sys
import warnings
from typing import Annotated

import typer

from ..about import __version__
from ..errors import MorphsError, MorphsWarning
from . import (
    allomorphs,
    analyze,
    apply,
    concordance,
    config,
    constructions,
    count,
    evaluate,
    export,
    find,
    import_,
    info,
    interpolate,
    join,
    report,
    score,
    segment,
    suggest,
    train_analyzer,
    train_classes,
    train_constructions,
    train_ngrams,
    train_segmenter,
)

app = typer.Typer(
    help="Learn the morphs of any language from raw text.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)
train = typer.Typer(help="Learn a model from text.", no_args_is_help=True, rich_markup_mode=None)
train.command()(train_segmenter.segmenter)
train.command()(train_analyzer.analyzer)
train.command()(train_constructions.constructions)
train.command()(train_classes.classes)
train.command()(train_ngrams.ngrams)
app.add_typer(train, name="train")
app.command()(segment.segment)
app.command()(join.join)
app.command()(analyze.analyze)
app.command()(allomorphs.allomorphs)
app.command()(find.find)
app.command()(constructions.constructions)
app.command()(concordance.concordance)
app.command()(score.score)
app.command()(apply.apply)
app.command()(count.count)
app.command()(interpolate.interpolate)
app.command()(suggest.suggest)
app.command()(info.info)
app.command()(report.report)
app.add_typer(evaluate.app, name="evaluate")
app.command("import")(import_.import_)
app.command()(export.export)
app.command()(config.config)


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(__version__)
        raise typer.Exit


@app.callback()
def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass


def main(arguments: list[str] | None = None, name: str = "spacy-morphs") -> None:
    # Starting a pool of BLAS threads takes longer than many a whole command.
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    warnings.simplefilter("always", MorphsWarning)
    warnings.formatwarning = lambda message, *_, **__: f"Warning: {message}\n"
    try:
        app(arguments, prog_name=name)
    except MorphsError as error:
        sys.exit(f"Error: {error}")
    except BrokenPipeError:
        # Without this, Python fails again when it flushes the closed pipe on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
