"""`spacy-morphs train segmenter`"""

import time
from typing import Annotated

import typer

from .. import common
from ..common import option
from ..output_checks import Force, check_output


def segmenter(
    context: typer.Context,
    output: common.Output,
    inputs: common.Inputs = None,
    format: common.InputFormat = "auto",
    wordfreq: common.Wordfreq = None,
    encoding: common.Encoding = "utf-8",
    method: Annotated[str | None, option("consensus (default), categories or baseline.")] = None,
    annotations: Annotated[str | None, option("Labelled words to learn from.", "FILE")] = None,
    dev: Annotated[str | None, option("Labelled words only to tune on.", "FILE")] = None,
    fixed: common.FixedFile = None,
    protected: common.ProtectedFile = None,
    continue_from: Annotated[str | None, option("Add words to a Baseline model.", "MODEL")] = None,
    seed: common.Seed = None,
    min_count: common.MinCount = None,
    keep_private: common.KeepPrivate = None,
    lang: common.Lang = None,
    fold_case: common.FoldCase = None,
    normalize: common.Normalize = None,
    force_split: common.ForceSplit = None,
    no_split: common.NoSplit = None,
    units: common.Units = None,
    granularity: Annotated[
        float | None, option("Consensus: above 0 cuts finer, below 0 coarser. Try 1 or -1.")
    ] = None,
    perplexity_threshold: Annotated[
        float | None, option("Categories: more gives fewer affixes. Default: by the list's size.")
    ] = None,
    corpus_weight: Annotated[
        float | None, option("Baseline: more gives fewer cuts. Default 1, or tuned.")
    ] = None,
    annotation_weight: Annotated[float | None, option("Baseline: default tuned.")] = None,
    target_morphs: Annotated[int | None, option("Baseline: the lexicon size to aim at.")] = None,
    target_morph_length: Annotated[
        float | None, option("Baseline: the mean morph length to aim at.")
    ] = None,
    weighting: Annotated[
        str | None, option("Baseline: how words count. Default types.", "types|log|tokens")
    ] = None,
    algorithm: Annotated[
        str | None, option("Baseline: the search. Default recursive.", "recursive|viterbi")
    ] = None,
    max_epochs: Annotated[int | None, option("Baseline: stop after this many.")] = None,
    tolerance: Annotated[
        float | None, option("Baseline: stop at this gain per word. Default 0.005.")
    ] = None,
    smoothing: Annotated[
        float | None, option("Baseline: 0 admits no unseen morph. Default 1.")
    ] = None,
    max_morph_length: Annotated[int | None, option("Baseline: in decoding. Default 30.")] = None,
    workers: common.Workers = None,
    scheduler: common.Scheduler = None,
    force: Force = False,
    quiet: common.Quiet = False,
) -> None:
    """Learn the morphs of a language from running text or word lists."""
    from ...io.corpus.sources import list_files
    from ...io.tables.annotations import read_annotations
    from ...models.loading import load
    from ...segmentation.training import OPTION_NAMES, resolve_options, train_segmenter

    started = time.perf_counter()
    common.require_words(inputs or wordfreq or annotations)
    options = common.given_options(context.params, OPTION_NAMES)
    earlier = load(continue_from, "segmenter") if continue_from else None
    if wordfreq and not earlier:
        options.setdefault("lang", wordfreq)
    resolve_options(method, options, earlier)
    files = list_files(inputs or [])
    check_output(output, [*files, annotations, dev, fixed, protected, continue_from], force)
    labelled = {
        name: read_annotations(path, encoding=encoding)
        for name, path in [("annotations", annotations), ("dev", dev)]
        if path
    }
    options |= labelled | common.read_overrides(fixed, protected, encoding)
    with common.progress_bar(quiet) as progress:
        counts = common.count_inputs(
            files, wordfreq, format, encoding, progress, workers, scheduler
        )
        model = train_segmenter(
            counts, method=method, continue_from=earlier, progress=progress, **options
        )
    common.save_learned(model, output, started, quiet)
