"""The `spacy-morphs` command."""

import os
import sys
import warnings

import typer

from ..errors import MorphsError, MorphsWarning

app = typer.Typer(
    help="Learn the morphs of any language from raw text.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)


def main() -> None:
    warnings.simplefilter("always", MorphsWarning)
    warnings.formatwarning = lambda message, *_, **__: f"Warning: {message}\n"
    try:
        app(prog_name="spacy-morphs")
    except MorphsError as error:
        sys.exit(f"Error: {error}")
    except BrokenPipeError:
        # Without this, Python fails again when it flushes the closed pipe on its way out.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
