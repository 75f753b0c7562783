"""A command's options, made from the signature and the docstring of its training function."""

import inspect
import re
from collections.abc import Callable, Collection, Iterable
from typing import Annotated, Any, Literal, TypeVar, get_args, get_origin

from ..common import option

CommandT = TypeVar("CommandT", bound=Callable[..., None])

_METAVARS = {"lang": "LANG", "force_split": "CHARS", "no_split": "REGEX", "marker": "STYLE"}


def with_options(
    train: Callable[..., Any], names: Collection[str]
) -> Callable[[CommandT], CommandT]:
    """The command gets them as `**options`, with None for those that were not given."""
    parameters = inspect.signature(train).parameters
    entries = re.findall(r"^(\w+) : .*((?:\n    .*)+)", inspect.getdoc(train) or "", re.MULTILINE)
    helps = {name: " ".join(text.split()) for name, text in entries}

    def flag(name: str) -> str:
        return f"--{name.replace('_', '-')}" if name in parameters else name

    def as_option(parameter: inspect.Parameter) -> inspect.Parameter:
        name, hint, flags = parameter.name, parameter.annotation, []
        kind = get_args(hint)[0] if type(None) in get_args(hint) else hint
        help = re.sub(r"`(\w+)`", lambda quoted: flag(quoted[1]), helps.get(name, ""))
        metavar = _METAVARS.get(name)
        if get_origin(kind) is Literal:
            kind, metavar = str, "|".join(get_args(kind))
        elif get_origin(kind) is Iterable:
            kind, metavar, flags = list[str], "TEXT", [flag(name)[:-1]]
            help += " Give it once for each."
        annotation = Annotated[kind | None, option(help, metavar, *flags)]  # type: ignore[valid-type]
        return parameter.replace(default=None, annotation=annotation)

    def decorate(command: CommandT) -> CommandT:
        *own, _ = inspect.signature(command).parameters.values()
        added = [as_option(each) for name, each in parameters.items() if name in names]
        command.__signature__ = inspect.Signature([*own, *added])  # type: ignore[attr-defined]
        return command

    return decorate
