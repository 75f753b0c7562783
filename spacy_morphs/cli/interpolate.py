"""`spacy-morphs interpolate`"""

from typing import Annotated

import typer

from . import common
from .common import option
from .output_checks import Force, check_output


def interpolate(
    models: Annotated[list[str], typer.Argument(metavar="MODEL...", help="Name n-gram models.")],
    output: common.Output,
    held_out: Annotated[str | None, option("Find the weights from this text.", "FILE")] = None,
    weights: Annotated[
        list[float] | None,
        option("Give one for each model and then the cache, or else --held-out.", "X", "--weight"),
    ] = None,
    cache: Annotated[int, typer.Option(help="Also predict from this many recent tokens.")] = 0,
    encoding: common.Encoding = "utf-8",
    force: Force = False,
    quiet: common.Quiet = False,
) -> None:
    """Mix n-gram models, and a cache of recent tokens."""
    from ..io.corpus.sentence_lines import read_sentence_lines
    from ..io.corpus.sources import list_files
    from ..models.loading import load
    from ..ngrams import mixture

    files = list_files([held_out] if held_out else [])
    check_output(output, [*models, *files], force)
    mixed = mixture.interpolate(
        [load(path, "ngrams") for path in models],  # type: ignore[misc]  # it refuses a mixture
        read_sentence_lines(files, encoding) if held_out else None,
        weights=weights or None,
        cache=cache,
    )
    mixed.save(output)
    if not quiet:
        for name, weight in zip([*models, "the cache"], mixed.weights, strict=False):
            typer.echo(f"{weight:.4f}  {name}", err=True)
        typer.echo(f"Saved {output}", err=True)
