"""`spacy-morphs apply`"""

import inspect
import os
import threading
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Annotated, Any, NamedTuple

import typer

from ..errors import InputError, OptionError
from ..io.corpus.reading import Reading
from ..io.outputs import check_writable, write_atomically
from . import analyze, common, find, pipelines, score, segment
from .common import argument, flag, option
from .output_checks import check_not_inputs
from .standard_output import encode_blocks

_CONVERTERS: dict[str, Callable[..., common.Converter]] = {
    "segmenter": segment.converter,
    "analyzer": analyze.converter,
    "constructions": find.converter,
    "ngrams": score.converter,
    "pipeline": pipelines.converter,
}
_FILE_OPTIONS = ("fixed", "protected", "stems")
_OPTIONS = ("to", "marker", "details", "overlapping", "tokens", "summary")

# A worker's thread keeps its converter from file to file. Threads cannot share a spaCy pipeline.
_kept = threading.local()


class _Request(NamedTuple):
    kind: str
    model: str
    options: dict[str, Any]
    reading: Reading
    drafts: Path
    """New in each run, so that no worker answers with the model of an earlier one."""


def apply(
    context: typer.Context,
    model: Annotated[str, argument("Name a model file or a saved pipeline.", "MODEL")],
    inputs: Annotated[list[str], argument("Name files or folders.", "INPUT...")],
    output: Annotated[str, option("Write the results to this folder.", "FOLDER", "--output", "-o")],
    workers: common.Workers = None,
    scheduler: common.Scheduler = None,
    resume: Annotated[bool, flag("Skip the files that have a result.", "--resume")] = False,
    overwrite: Annotated[bool, flag("Replace earlier results.", "--overwrite")] = False,
    force: common.Force = False,
    to: Annotated[
        str | None,
        option(
            "Write a format of `analyze` or `find`. A pipeline writes jsonl or spacy.",
            "FORMAT",
            "--to",
        ),
    ] = None,
    marker: Annotated[str | None, option("Mark cuts as `segment` does.", "STYLE")] = None,
    details: Annotated[bool, flag("Print JSON, as `segment` does.", "--details")] = False,
    fixed: common.FixedFile = None,
    protected: common.ProtectedFile = None,
    stems: common.StemsFile = None,
    tokenized: common.Tokenized = False,
    overlapping: find.Overlapping = False,
    tokens: Annotated[bool, flag("Score each token, as `score` does.", "--tokens")] = False,
    summary: Annotated[bool, flag("Score only each whole file.", "--summary")] = False,
    source_format: common.From = "auto",
    column: common.ColumnName = None,
    unwrap: common.AlwaysUnwrap = False,
    encoding: common.Encoding = "utf-8",
    quiet: common.Quiet = False,
) -> None:
    """Run a model or a saved spaCy pipeline on many files, here or on Dask."""
    from ..io.cluster import check_choice, connect
    from ..io.corpus.cluster_counts import shared_paths
    from .output_folder import drafts_in, name_outputs, publish

    check_choice(workers, scheduler)
    if resume and overwrite:
        raise OptionError("give --resume or --overwrite, not both")
    kind = _kind(model)
    if kind == "analyzer" and (marker or details or fixed):  # these ask for its segmenter
        kind = "segmenter"
    options, reading = _options(kind, context.params), common.reading_of(context.params)
    if tokenized and kind in ("segmenter", "pipeline"):
        raise OptionError(f"--tokenized is not an option for a model of kind {kind!r}")
    suffix = _CONVERTERS[kind](model, **options).suffix
    sources = name_outputs(inputs, Path(output), suffix)
    existing = [path for path in sources if os.path.exists(path)]
    if not force:
        check_not_inputs(existing, [model, *sources.values(), fixed, protected, stems])
    for path in existing:
        check_writable(path)
    if existing and not (resume or overwrite or force):
        raise OptionError(f"{existing[0]} exists. Give --overwrite, or --resume to keep it")
    for path in existing if resume else []:
        del sources[path]
    tasks = list(enumerate(shared_paths(sources.values())))
    sizes = [os.path.getsize(source) for _, source in tasks]
    with (
        drafts_in(Path(output)) as drafts,
        connect(workers, scheduler) as cluster,
        common.progress_bar(quiet) as progress,
    ):
        job = _Request(kind, os.path.realpath(model), options, reading, drafts)
        results = cluster.map(partial(_convert_file, job), tasks, lambda task: task[1], sizes)
        for done, (draft, path) in enumerate(zip(results, sources, strict=True), 1):
            publish(draft, path)
            if progress:
                progress("files", done, len(tasks))
    kept = f", and kept {len(existing):,}" if resume else ""
    common.tell(quiet, f"Wrote {len(tasks):,} file(s) to {output}{kept}")


def _kind(model: str) -> str:
    from ..models.loading import load

    if os.path.isdir(model):
        return "pipeline"
    if os.path.exists(model) != os.path.isfile(model) or model == "-":
        raise OptionError("MODEL must be a file or a folder, not standard input or a pipe")
    kind: str = load(model).kind
    if kind not in _CONVERTERS:
        raise OptionError(f"{model} is a model of kind {kind!r}, which cannot be applied to text")
    return kind


def _options(kind: str, given: dict[str, Any]) -> dict[str, Any]:
    options = {name: given[name] for name in _OPTIONS if given[name] not in (None, False)}
    options |= {name: os.path.realpath(given[name]) for name in _FILE_OPTIONS if given[name]}
    known = inspect.signature(_CONVERTERS[kind]).parameters
    for name in options:
        if name not in known:
            raise OptionError(f"--{name} is not an option for a model of kind {kind!r}")
    return options | ({"encoding": given["encoding"]} if "encoding" in known else {})


def _convert_file(job: _Request, task: tuple[int, str]) -> Path:
    number, source = task
    if getattr(_kept, "job", None) != job:
        _kept.converter, _kept.job = _CONVERTERS[job.kind](job.model, **job.options), job
    converter: common.Converter = _kept.converter
    draft = job.drafts / str(number)
    blocks = converter.results(source, job.reading)
    try:
        with write_atomically(draft) as file:
            file.writelines(encode_blocks(blocks, converter.encoding))
    except pipelines.LongLineError as error:
        raise InputError(f"{source}, {error}") from None
    return draft
