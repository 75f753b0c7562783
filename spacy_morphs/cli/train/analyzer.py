"""`spacy-morphs train analyzer`"""

import time
from typing import Annotated

import typer

from .. import common
from ..common import option
from ..output_checks import Force, check_output

_OPTIONS = (
    "seed",
    "min_count",
    "keep_private",
    "breadth",
    "granularity",
    "corpus_weight",
    "max_epochs",
)


def analyzer(
    context: typer.Context,
    output: common.Output,
    inputs: common.Inputs = None,
    format: common.InputFormat = "auto",
    wordfreq: common.Wordfreq = None,
    encoding: common.Encoding = "utf-8",
    method: Annotated[str | None, option("families (default) or allomorfessor.")] = None,
    segmenter: Annotated[str | None, option("Build on this trained segmenter.", "MODEL")] = None,
    annotations: Annotated[
        str | None, option("Words with their morphs, base forms or labels.", "FILE")
    ] = None,
    stems: common.StemsFile = None,
    protected: common.ProtectedFile = None,
    seed: common.Seed = None,
    min_count: common.MinCount = None,
    keep_private: common.KeepPrivate = None,
    lang: common.Lang = None,
    fold_case: common.FoldCase = None,
    normalize: common.Normalize = None,
    force_split: common.ForceSplit = None,
    no_split: common.NoSplit = None,
    units: common.Units = None,
    breadth: Annotated[
        float | None, option("Families: above 0 gives more words one stem. Try 1 or -1.")
    ] = None,
    granularity: Annotated[float | None, option("Families: above 0 cuts finer.")] = None,
    corpus_weight: Annotated[float | None, option("Allomorfessor: more gives fewer cuts.")] = None,
    max_epochs: Annotated[int | None, option("Allomorfessor: stop after this many.")] = None,
    workers: common.Workers = None,
    scheduler: common.Scheduler = None,
    force: Force = False,
    quiet: common.Quiet = False,
) -> None:
    """Learn base forms and stems from running text or word lists."""
    from ...analysis.training import resolve_options, train_analyzer
    from ...io.corpus.sources import list_files
    from ...io.tables.annotations import read_annotations
    from ...models.loading import load
    from ...models.options import TextOptions

    started = time.perf_counter()
    common.require_words(inputs or wordfreq or annotations)
    options = common.given_options(context.params, [*_OPTIONS, *TextOptions.names()])
    built_on = load(segmenter, "segmenter") if segmenter else None
    if wordfreq and not built_on:
        options.setdefault("lang", wordfreq)
    resolve_options(method, options, built_on)
    files = list_files(inputs or [])
    check_output(output, [*files, annotations, stems, protected, segmenter], force)
    options |= common.read_stem_overrides(stems, protected, encoding)
    if annotations:
        options["annotations"] = read_annotations(annotations, encoding=encoding)
    with common.progress_bar(quiet) as progress:
        counts = common.count_inputs(
            files, wordfreq, format, encoding, progress, workers, scheduler
        )
        model = train_analyzer(
            counts, method=method, segmenter=built_on, progress=progress, **options
        )
    common.save_learned(model, output, started, quiet)
