"""`spacy-morphs train ngrams`"""

import time
from dataclasses import replace
from typing import Annotated, Any

from ...io.corpus.sentences import TextFiles
from ...io.corpus.sources import list_files
from ...models.loading import load
from ...ngrams.training import OPTION_NAMES, train_ngrams
from .. import common
from ..common import option
from ..output_checks import check_output
from .options import with_options


@with_options(train_ngrams, OPTION_NAMES)
def ngrams(
    inputs: common.RequiredInputs,
    output: common.Output,
    format: common.InputFormat = "auto",
    tokenized: common.Tokenized = False,
    held_out: Annotated[str | None, option("Tune the discounts on this text.", "FILE")] = None,
    segmenter: Annotated[
        str | None, option("Cut words with this segmenter, not with a new one.", "MODEL")
    ] = None,
    encoding: common.Encoding = "utf-8",
    column: common.ColumnName = None,
    unwrap: common.Unwrap = None,
    force: common.Force = False,
    quiet: common.Quiet = False,
    **options: Any,
) -> None:
    """Learn a Kneser-Ney language model over words, letters or morphs."""
    started = time.perf_counter()
    files, held_files = list_files(inputs), list_files([held_out] if held_out else [])
    check_output(output, [*files, *held_files, segmenter], force)
    text = TextFiles(tuple(files), encoding, tokenized, "file", format, column, unwrap)
    with common.progress_bar(quiet) as progress:
        model = train_ngrams(
            text,
            held_out=replace(text, files=tuple(held_files)) if held_out else None,
            segmenter=load(segmenter, "segmenter") if segmenter else None,
            progress=progress,
            **options,
        )
    learned = f"{len(model):,} n-grams up to order {model.order}"
    common.save_learned(model, learned, output, started, quiet)
