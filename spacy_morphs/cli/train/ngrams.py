"""`spacy-morphs train ngrams`"""

import time
from typing import Annotated, Any

import typer

from ...io.corpus.sentence_lines import read_sentence_lines
from ...io.corpus.sources import list_files
from ...models.loading import load
from ...ngrams.training import OPTION_NAMES, train_ngrams
from .. import common
from ..common import option
from ..output_checks import Force, check_output
from .options import with_options


@with_options(train_ngrams, OPTION_NAMES)
def ngrams(
    inputs: Annotated[
        list[str],
        typer.Argument(
            metavar="INPUT...",
            help="Name files or folders with a sentence on each line, or - for standard input.",
        ),
    ],
    output: common.Output,
    format: Annotated[
        str,
        typer.Option(metavar="auto|text|counts", help="With counts, learn each listed word once."),
    ] = "auto",
    held_out: Annotated[str | None, option("Tune the discounts on this text.", "FILE")] = None,
    segmenter: Annotated[
        str | None, option("Cut words with this segmenter, not with a new one.", "MODEL")
    ] = None,
    encoding: common.Encoding = "utf-8",
    force: Force = False,
    quiet: common.Quiet = False,
    **options: Any,
) -> None:
    """Learn a Kneser-Ney language model over words, letters or morphs."""
    started = time.perf_counter()
    files, held_files = list_files(inputs), list_files([held_out] if held_out else [])
    check_output(output, [*files, *held_files, segmenter], force)
    with common.progress_bar(quiet) as progress:
        model = train_ngrams(
            read_sentence_lines(files, encoding, format),
            held_out=read_sentence_lines(held_files, encoding, format) if held_out else None,
            segmenter=load(segmenter, "segmenter") if segmenter else None,
            progress=progress,
            **options,
        )
    model.save(output)
    if not quiet:
        seconds = time.perf_counter() - started
        learned = f"{len(model):,} n-grams up to order {model.order}"
        typer.echo(f"Learned {learned} in {seconds:.1f} s and saved {output}", err=True)
