"""The commands, put together as one Typer application."""

import importlib
from collections.abc import Sequence
from typing import Annotated, Any

import typer

from ..about import __version__

# Each is a function in the module of its name.
_COMMANDS = [
    "segment",
    "join",
    "analyze",
    "allomorphs",
    "find",
    "constructions",
    "concordance",
    "score",
    "apply",
    "count",
    "interpolate",
    "suggest",
    "info",
    "report",
    "import_",
    "export",
    "config",
]
_TRAINED = ["segmenter", "analyzer", "constructions", "classes", "ngrams"]


def build_app(arguments: Sequence[str] = ()) -> typer.Typer:
    """With only the command that `arguments` name, if they do, as each takes time to set up."""
    app = typer.Typer(
        help="Learn the morphs of any language from raw text.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        rich_markup_mode=None,
        context_settings={"help_option_names": ["-h", "--help"]},
    )
    app.callback()(_options)
    for name in _named(arguments[:1], [*_COMMANDS, "train", "evaluate"]):
        if name == "train":
            train = typer.Typer(help="Learn a model from text.", no_args_is_help=True)
            for kind in _named(arguments[1:2], _TRAINED):
                train.command()(_load(f"train.{kind}", kind))
            app.add_typer(train, name=name)
        elif name == "evaluate":
            app.add_typer(_load("evaluate.analyses", "app"), name=name)
        else:
            app.command(name.rstrip("_"))(_load(name, name))
    return app


def _named(given: Sequence[str], names: list[str]) -> list[str]:
    return [name for name in names if name.rstrip("_") in given] or names


def _load(module: str, name: str) -> Any:
    return getattr(importlib.import_module(f"{__package__}.{module}"), name)


def _print_version(asked: bool) -> None:
    if asked:
        typer.echo(__version__)
        raise typer.Exit


def _options(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version and exit.")
    ] = False,
) -> None:
    pass
