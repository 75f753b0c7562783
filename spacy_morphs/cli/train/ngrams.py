"""`spacy-morphs train ngrams`"""

import time
from typing import Annotated, Any

from ...io.corpus.sentence_lines import read_sentence_lines
from ...io.corpus.sources import list_files
from ...models.loading import load
from ...ngrams.training import OPTION_NAMES, train_ngrams
from .. import common
from ..common import argument, option
from ..output_checks import check_output
from .options import with_options


@with_options(train_ngrams, OPTION_NAMES)
def ngrams(
    inputs: Annotated[
        list[str],
        argument(
            "Name files or folders with a sentence on each line, or - for standard input.",
            "INPUT...",
        ),
    ],
    output: common.Output,
    format: Annotated[
        str, option("With counts, learn each listed word once.", "auto|text|counts")
    ] = "auto",
    held_out: Annotated[str | None, option("Tune the discounts on this text.", "FILE")] = None,
    segmenter: Annotated[
        str | None, option("Cut words with this segmenter, not with a new one.", "MODEL")
    ] = None,
    encoding: common.Encoding = "utf-8",
    force: common.Force = False,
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
    learned = f"{len(model):,} n-grams up to order {model.order}"
    common.save_learned(model, learned, output, started, quiet)
