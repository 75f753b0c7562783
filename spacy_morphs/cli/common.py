"""What several commands share: arguments, reading the inputs, and progress bars."""

import contextlib
import sys
import time
from collections.abc import Callable, Iterable, Iterator, Mapping
from typing import Annotated, Any, NamedTuple

import typer

from ..checks import given_options, require_choice
from ..io.corpus.reading import TEXT_FORMATS, OpenText, Reading
from ..io.files import PathLike
from ..progress import Progress
from ..text.markers import MARKERS
from .output_checks import check_standard_output
from .standard_output import write_blocks


def argument(help: str, metavar: str | None = None) -> Any:
    return typer.Argument(help=help, metavar=metavar)


def option(help: str, metavar: str | None = None, *names: str, min: int | None = None) -> Any:
    """With None for a default, the library's own applies, and `help` should tell it."""
    return typer.Option(*names, help=help, metavar=metavar, min=min)


def flag(help: str, *names: str) -> Any:
    """An option that has no form with `--no-`."""
    return option(help, None, *names)


ModelPath = Annotated[str, argument("Name a model file.", "MODEL")]
TextPath = Annotated[str, argument("Name a text file, or - for standard input.", "[FILE]")]
Output = Annotated[str, option("Write this file.", "FILE", "--output", "-o")]
Encoding = Annotated[str, option("Read text in this encoding.", "NAME")]
InputFormat = Annotated[
    str,
    option(
        "Read plain text or word lists, or take each line for one sentence of tokens. With auto, "
        "JSON lines, CoNLL-U and .spacy files are known too.",
        "auto|text|sentences|counts",
    ),
]
_TEXT_FORMAT = (
    "With auto, know JSON lines, CoNLL-U and .spacy files. With text, read any file as plain text. "
    "With sentences, take each line for one sentence of tokens.",
    "auto|text|sentences",
)
TextFormat = Annotated[str, option(*_TEXT_FORMAT)]
From = Annotated[str, option(*_TEXT_FORMAT, "--from")]
ColumnName = Annotated[
    str | None, option("Read this column of a CSV or TSV file, or this key of JSON lines.", "NAME")
]
Unwrap = Annotated[
    bool | None, option("Join the lines of each paragraph. By default, do so if they look wrapped.")
]
AlwaysUnwrap = Annotated[bool, flag("Join the lines of each paragraph.", "--unwrap")]
Tokenized = Annotated[bool, flag("Take only white space as separating tokens.", "--tokenized")]
Quiet = Annotated[bool, flag("Show no progress.", "--quiet", "-q")]
MarkerName = Annotated[
    str,
    option(
        "Mark cuts as walk@@ ed, walk @@ed, walk+ +ed or <w> walk ed <w>.",
        "|".join(MARKERS),
        "--marker",
    ),
]
FixedFile = Annotated[
    str | None,
    option("Give the words of this annotation file exactly its morphs.", "FILE", "--fixed"),
]
ProtectedFile = Annotated[
    str | None, option("Leave the words of this list whole.", "FILE", "--protected")
]


Force = Annotated[
    bool, flag("Replace the output even if it is an input or another file.", "--force")
]
Inputs = Annotated[
    list[str] | None, argument("Name files or folders, or - for standard input.", "INPUT...")
]
RequiredInputs = Annotated[
    list[str], argument("Name files or folders, or - for standard input.", "INPUT...")
]
Workers = Annotated[int | None, option("Share the files among this many Dask processes.", "N")]
Scheduler = Annotated[str | None, option("Share the files among a Dask cluster.", "ADDRESS")]
Wordfreq = Annotated[str | None, option("Learn from wordfreq's list.", "LANG")]
Lang = Annotated[str | None, option("Follow the spelling rules of this language.", "LANG")]
StemsFile = Annotated[
    str | None, option("Give the words of this table the stems that it lists.", "FILE", "--stems")
]


class Converter(NamedTuple):
    """A loaded model with its options. Each call of `convert` takes one text."""

    convert: Callable[[OpenText], Iterable[str | bytes]]
    suffix: str
    encoding: str = "utf-8"
    """Of the results."""
    whole_lines: bool = True

    def results(self, file: PathLike, reading: Reading) -> Iterable[str | bytes]:
        return self.convert(reading.open_as_it_comes(file, self.whole_lines))

    def print(self, file: str, reading: Reading) -> None:
        check_standard_output([file])
        write_blocks(self.results(file, reading), self.encoding)


def reading_of(params: Mapping[str, Any]) -> Reading:
    """From a command's parameters. One that applies a model has `--from` for `--format`."""
    if "source_format" in params:
        require_choice("--from", params["source_format"], TEXT_FORMATS)
    format = params.get("source_format") or params.get("format", "auto")
    return Reading(format, **given_options(params, ["encoding", "column", "tokenized", "unwrap"]))


def count_inputs(
    files: list[PathLike],
    reading: Reading,
    progress: Progress | None,
    *,
    wordfreq: str | None = None,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Mapping[str, int]:
    from ..io.cluster import connect
    from ..io.corpus.cluster_counts import count_on_cluster
    from ..io.corpus.wordfreq_lists import wordfreq_counts

    listed = wordfreq_counts(wordfreq) if wordfreq else {}
    with connect(workers, scheduler) as cluster:
        counts = count_on_cluster(cluster, files, reading, progress)
    counts.add(listed)
    return counts


def read_overrides(
    encoding: str, protected: str | None, fixed: str | None = None, stems: str | None = None
) -> dict[str, Any]:
    from ..annotations import surface_annotations
    from ..io.tables.annotations import read_annotations
    from ..io.tables.stems import read_stems
    from ..io.tables.word_lists import read_counts

    found: dict[str, Any] = {"stems": read_stems(stems, encoding)} if stems else {}
    if fixed:
        analyses = surface_annotations(read_annotations(fixed, encoding=encoding), fixed)
        found["fixed"] = {word: alternatives[0] for word, alternatives in analyses.items()}
    return found | {"protected": list(read_counts(protected, encoding)) if protected else []}


def tell(quiet: bool, *lines: str) -> None:
    if not quiet:
        typer.echo("\n".join(lines), err=True)


def save_learned(model: Any, what: str, output: str, started: float, quiet: bool) -> None:
    model.save(output)
    tell(quiet, f"Learned {what} in {time.perf_counter() - started:.1f} s and saved {output}")


@contextlib.contextmanager
def progress_bar(quiet: bool) -> Iterator[Progress | None]:
    """One line on a terminal's standard error, reused from stage to stage."""
    if quiet or not sys.stderr.isatty():
        yield None
        return
    from tqdm import tqdm

    with tqdm(unit_scale=True, unit="", leave=False) as bar:

        def show(stage: str, done: int, total: int) -> None:
            if stage != bar.desc or done < bar.n:
                bar.set_description_str(stage, refresh=False)
                bar.total = total or None
                bar.reset()
            bar.update(done - bar.n)

        yield show
