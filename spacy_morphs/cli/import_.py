"""`spacy-morphs import`"""

from typing import Annotated

import typer

from . import common


def import_(
    file: Annotated[
        str, typer.Argument(metavar="FILE", help="A segmentation file or a binary model.")
    ],
    output: common.Output,
    encoding: common.Encoding = "utf-8",
    corpus_weight: Annotated[
        float | None, typer.Option(help="Morfessor's -w. Default: a binary model's own, or 1.")
    ] = None,
    no_split: Annotated[
        str | None,
        typer.Option(metavar="REGEX", help="Its --nosplit-re. Default: a binary model's own."),
    ] = None,
    smoothing: Annotated[float, typer.Option(help="Its --viterbi-smoothing.")] = 0.0,
    max_morph_length: Annotated[int, typer.Option(help="Its --viterbi-maxlen.")] = 30,
    quiet: common.Quiet = False,
) -> None:
    """Convert a Morfessor Baseline model. It will cut words as Morfessor does."""
    from ..formats.importing import import_morfessor

    common.check_output(output, [file])
    model = import_morfessor(
        file,
        encoding=encoding,
        corpus_weight=corpus_weight,
        no_split=no_split,
        smoothing=smoothing,
        max_morph_length=max_morph_length,
    )
    model.save(output)
    if not quiet:
        size = f"{len(model.lexicon):,} morphs and {len(model.words):,} words"
        typer.echo(f"Imported {size} and saved {output}", err=True)
