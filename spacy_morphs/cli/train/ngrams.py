"""`spacy-morphs train ngrams`"""

import time
from typing import Annotated

import typer

from .. import common
from ..common import option
from ..output_checks import Force, check_output


def ngrams(
    context: typer.Context,
    inputs: Annotated[
        list[str],
        typer.Argument(
            metavar="INPUT...", help="Files, folders, or - for standard input. A sentence a line."
        ),
    ],
    output: common.Output,
    format: Annotated[
        str, typer.Option(metavar="auto|text|counts", help="counts: each word of a list, once.")
    ] = "auto",
    held_out: Annotated[str | None, option("Text to tune the discounts on.", "FILE")] = None,
    size: Annotated[int | None, option("How many n-grams the model gets.")] = None,
    order: Annotated[
        int | None, option("The longest n-gram. On its own, it asks for all n-grams up to it.")
    ] = None,
    units: Annotated[
        str | None, option("Default: morphs with a segmenter, else words.", "words|letters|morphs")
    ] = None,
    segmenter: Annotated[
        str | None, option("Cuts words into morphs. Default: one learned from INPUT.", "MODEL")
    ] = None,
    marker: Annotated[
        str | None,
        option("How INPUT is already cut: auto (default), none, or as in `segment`.", "STYLE"),
    ] = None,
    grow: Annotated[bool | None, option("Select histories, or start from all n-grams.")] = None,
    grow_threshold: Annotated[float | None, option("More grows less. Default: by size.")] = None,
    prune_threshold: Annotated[
        float | None, option("In place of a size: the bits that an n-gram must be worth.")
    ] = None,
    cluster: Annotated[
        bool | None, option("Let histories share distributions. For very small sizes.")
    ] = None,
    smoothing: Annotated[
        str | None, option("Three discounts an order (default), or one.", "modified|interpolated")
    ] = None,
    min_count: Annotated[int | None, option("Rarer units become <unk>. Default 1.")] = None,
    spell_unknown: Annotated[
        bool | None, option("Price unknown units by their letters. Default: not words.")
    ] = None,
    lang: Annotated[str | None, option("Language code, for its case rules.", "LANG")] = None,
    fold_case: Annotated[bool | None, option("Treat A and a alike. Default: not words.")] = None,
    normalize: Annotated[bool | None, option("Treat NFC and NFD alike. Likewise.")] = None,
    seed: Annotated[int | None, option("Orders units of equal count. Default 0.")] = None,
    encoding: common.Encoding = "utf-8",
    keep_private: common.KeepPrivate = None,
    force: Force = False,
    quiet: common.Quiet = False,
) -> None:
    """Learn a Kneser-Ney language model over words, letters or morphs."""
    from ...io.corpus.sentence_lines import read_sentence_lines
    from ...io.corpus.sources import list_files
    from ...models.loading import load
    from ...ngrams.training import OPTION_NAMES, train_ngrams

    started = time.perf_counter()
    files, held_files = list_files(inputs), list_files([held_out] if held_out else [])
    check_output(output, [*files, *held_files, segmenter], force)
    with common.progress_bar(quiet) as progress:
        model = train_ngrams(
            read_sentence_lines(files, encoding, format),
            held_out=read_sentence_lines(held_files, encoding, format) if held_out else None,
            segmenter=load(segmenter, "segmenter") if segmenter else None,
            progress=progress,
            **common.given_options(context.params, OPTION_NAMES),
        )
    model.save(output)
    if not quiet:
        seconds = time.perf_counter() - started
        learned = f"{len(model):,} n-grams up to order {model.order}"
        typer.echo(f"Learned {learned} in {seconds:.1f} s and saved {output}", err=True)
