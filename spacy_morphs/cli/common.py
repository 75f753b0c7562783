"""What several commands share: arguments, reading the inputs, and progress bars."""

import contextlib
import sys
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Annotated, Any, NamedTuple

import typer

from ..errors import OptionError
from ..io.files import PathLike, read_blocks
from ..progress import Progress
from ..text.markers import MARKERS
from .output_checks import check_standard_output
from .standard_output import write_blocks

ModelPath = Annotated[str, typer.Argument(metavar="MODEL", help="A model file.")]
TextPath = Annotated[
    str,
    typer.Argument(metavar="[FILE]", help="Text, which may be compressed. - is standard input."),
]
Output = Annotated[str, typer.Option("--output", "-o", metavar="FILE", help="Where to write.")]
Encoding = Annotated[str, typer.Option(metavar="NAME", help="The encoding of the text files.")]
InputFormat = Annotated[
    str,
    typer.Option(
        metavar="auto|text|counts",
        help="Running text or word lists. auto: text unless it has counts.",
    ),
]
Quiet = Annotated[bool, typer.Option("--quiet", "-q", help="Show no progress.")]
MarkerName = Annotated[
    str,
    typer.Option(
        "--marker",
        metavar="|".join(MARKERS),
        help="walk@@ ed, walk @@ed, walk+ +ed or <w> walk ed <w>.",
    ),
]
FixedFile = Annotated[
    str | None,
    typer.Option(
        "--fixed", metavar="FILE", help="Annotations: words that get exactly these morphs."
    ),
]
ProtectedFile = Annotated[
    str | None, typer.Option("--protected", metavar="FILE", help="A list of words to leave whole.")
]


def option(help: str, metavar: str | None = None, *names: str) -> Any:
    """An option whose default is the library's, and is told in its help."""
    return typer.Option(*names, help=help, metavar=metavar, show_default=False)


Inputs = Annotated[
    list[str] | None,
    typer.Argument(metavar="INPUT...", help="Files, folders, or - for standard input."),
]
RequiredInputs = Annotated[
    list[str], typer.Argument(metavar="INPUT...", help="Files, folders, or - for standard input.")
]
Workers = Annotated[int | None, option("Share the files among this many Dask processes.", "N")]
Scheduler = Annotated[str | None, option("Share the files among a Dask cluster.", "ADDRESS")]
Wordfreq = Annotated[str | None, option("Learn from wordfreq's list.", "LANG")]
Seed = Annotated[int | None, option("For everything random. Default 0.")]
KeepPrivate = Annotated[
    bool | None,
    option("Also store rare addresses and codes, and words seen once.", None, "--keep-private"),
]
MinCount = Annotated[int | None, option("Leave out rarer words. Default 1.")]
Lang = Annotated[str | None, option("Language code, for its case rules.", "LANG")]
FoldCase = Annotated[bool | None, option("Treat A and a alike. Default: yes.")]
Normalize = Annotated[bool | None, option("Treat NFC and NFD alike. Default: yes.")]
ForceSplit = Annotated[
    str | None, option("Characters that are morphs of their own. Default: hyphens.", "CHARS")
]
NoSplit = Annotated[str | None, option("No cut between two characters that match.", "REGEX")]
Units = Annotated[
    list[str] | None, option("Letters never cut apart. Repeat it for more.", "TEXT", "--unit")
]
StemsFile = Annotated[
    str | None, option("Lines of a word, a tab and the stem that it gets.", "FILE", "--stems")
]


class Converter(NamedTuple):
    """A loaded model with its options. Each call of `convert` takes the blocks of one text."""

    convert: Callable[[Iterable[str]], Iterable[str | bytes]]
    suffix: str
    encoding: str = "utf-8"
    """Of the results."""
    whole_lines: bool = True

    def print(self, file: str, encoding: str) -> None:
        check_standard_output([file])
        write_blocks(self.convert(read_blocks(file, encoding, self.whole_lines)), self.encoding)


def given_options(params: Mapping[str, Any], names: Collection[str]) -> dict[str, Any]:
    """Those left out keep the library's defaults."""
    return {
        name: value
        for name, value in params.items()
        if name in names and value not in (None, (), [])
    }


def require_words(source: object) -> None:
    if not source:
        raise OptionError("name the text to learn from, or use --wordfreq LANG")


def count_inputs(
    files: list[PathLike],
    wordfreq: str | None,
    format: str,
    encoding: str,
    progress: Progress | None,
    workers: int | None = None,
    scheduler: str | None = None,
) -> Mapping[str, int]:
    from ..io.cluster import connect
    from ..io.corpus.cluster_counts import count_on_cluster
    from ..io.corpus.wordfreq_lists import wordfreq_counts

    with connect(workers, scheduler) as cluster:
        counts = count_on_cluster(cluster, files, progress, format=format, encoding=encoding)
    if wordfreq:
        counts.add(wordfreq_counts(wordfreq))
    return counts


def save_learned(model: Any, output: str, started: float, quiet: bool) -> None:
    model.save(output)
    if not quiet:
        seconds, size = time.perf_counter() - started, model.info()["word_types"]
        typer.echo(f"Learned from {size:,} words in {seconds:.1f} s and saved {output}", err=True)


def read_stem_overrides(stems: str | None, protected: str | None, encoding: str) -> dict[str, Any]:
    from ..io.tables.stems import read_stems

    return {
        "stems": read_stems(stems, encoding) if stems else {},
        "protected": read_overrides(None, protected, encoding)["protected"],
    }


def read_overrides(fixed: str | None, protected: str | None, encoding: str) -> dict[str, Any]:
    from ..annotations import surface_annotations
    from ..io.tables.annotations import read_annotations
    from ..io.tables.word_lists import read_counts

    analyses = (
        surface_annotations(read_annotations(fixed, encoding=encoding), fixed) if fixed else {}
    )
    return {
        "fixed": {word: alternatives[0] for word, alternatives in analyses.items()},
        "protected": list(read_counts(protected, encoding)) if protected else [],
    }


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
