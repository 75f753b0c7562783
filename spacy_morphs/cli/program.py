"""The commands, put together as one Typer application."""

import importlib
from collections.abc import Sequence
from typing import Annotated, Any

import typer
from typer.core import TyperGroup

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


class _AnalysesByDefault(TyperGroup):
    def parse_args(self, ctx: Any, args: list[str]) -> list[str]:
        if args and args[0] not in (*self.commands, *ctx.help_option_names):
            args = ["analyses", *args]
        return super().parse_args(ctx, args)


_GROUPS: dict[str, tuple[list[str], dict[str, Any]]] = {
    "train": (
        ["segmenter", "analyzer", "constructions", "classes", "ngrams"],
        {"help": "Learn a model from text."},
    ),
    "evaluate": (
        ["analyses", "vectors", "reaction_times"],
        {
            "help": "Score a model against a gold standard, parallel text or reaction times.\n\n"
            "`evaluate GOLD SYSTEM` is short for `evaluate analyses GOLD SYSTEM`.",
            "cls": _AnalysesByDefault,
        },
    ),
}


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
    for name in _named(arguments[:1], [*_COMMANDS, *_GROUPS]):
        if name in _COMMANDS:
            _add(app, name)
            continue
        names, settings = _GROUPS[name]
        app.add_typer(group := typer.Typer(name=name, no_args_is_help=True, **settings))
        for each in _named(arguments[1:2], names) if name in arguments or not arguments else ():
            _add(group, each, f".{name}")
    return app


def _spelled(name: str) -> str:
    return name.rstrip("_").replace("_", "-")


def _named(given: Sequence[str], names: list[str]) -> list[str]:
    return [name for name in names if _spelled(name) in given] or names


def _add(app: typer.Typer, name: str, folder: str = "") -> None:
    module = importlib.import_module(f"{__package__}{folder}.{name}")
    app.command(_spelled(name))(getattr(module, name))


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
