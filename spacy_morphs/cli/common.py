"""What several commands share: arguments, progress bars and writing to standard output."""

import codecs
import contextlib
import os
import sys
import time
from collections.abc import Callable, Collection, Iterable, Iterator, Mapping
from typing import Annotated, Any, NamedTuple

import typer

from ..errors import FileError, InputError, OptionError, excerpt
from ..files import STANDARD_STREAM, PathLike, check_writable, read_blocks
from ..markers import MARKERS
from ..progress import Progress

Model = Annotated[str, typer.Argument(metavar="MODEL", help="A model file.")]
Text = Annotated[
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
    from ..cluster import connect
    from ..corpus.cluster_counts import count_on_cluster
    from ..corpus.wordfreq_lists import wordfreq_counts

    with connect(workers, scheduler) as cluster:
        counts = count_on_cluster(cluster, files, progress, format=format, encoding=encoding)
    if wordfreq:
        counts.update(wordfreq_counts(wordfreq))
    return counts


def save_learned(model: Any, output: str, started: float, quiet: bool) -> None:
    model.save(output)
    if not quiet:
        seconds, size = time.perf_counter() - started, model.info()["word_types"]
        typer.echo(f"Learned from {size:,} words in {seconds:.1f} s and saved {output}", err=True)


def read_stem_overrides(stems: str | None, protected: str | None, encoding: str) -> dict[str, Any]:
    from ..corpus.annotations import read_annotations

    given = read_annotations(stems, "labels", encoding) if stems else {}
    for word, alternatives in given.items():
        if len(alternatives) > 1 or len(alternatives[0]) > 1:
            raise InputError(f"{stems}: {excerpt(word)} must have exactly one stem")
    return {
        "stems": {word: alternatives[0][0] for word, alternatives in given.items()},
        "protected": read_overrides(None, protected, encoding)["protected"],
    }


def read_overrides(fixed: str | None, protected: str | None, encoding: str) -> dict[str, Any]:
    from ..annotations import surface_annotations
    from ..corpus.annotations import read_annotations
    from ..corpus.word_lists import read_counts

    analyses = (
        surface_annotations(read_annotations(fixed, encoding=encoding), fixed) if fixed else {}
    )
    return {
        "fixed": {word: alternatives[0] for word, alternatives in analyses.items()},
        "protected": list(read_counts(protected, encoding)) if protected else [],
    }


def check_output(output: str, inputs: Iterable[PathLike | None]) -> None:
    if output == STANDARD_STREAM:
        raise OptionError("-o needs the name of a file")
    check_writable(output)
    for path in inputs:
        with contextlib.suppress(OSError):
            if path and os.path.samefile(path, output):
                raise OptionError(f"-o would overwrite the input {path}")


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


def encode_blocks(blocks: Iterable[str | bytes], encoding: str) -> Iterator[bytes]:
    encoder = None
    for block in blocks:
        if encoder is None:  # only now, as reading the first block reports an unknown encoding
            encoder = codecs.getincrementalencoder(
                codecs.lookup(encoding).name.removesuffix("-sig")
            )()
        try:
            yield block if isinstance(block, bytes) else encoder.encode(block)
        except UnicodeEncodeError as error:
            unwritable = excerpt(error.object[error.start : error.end])
            raise OptionError(f"{unwritable} cannot be written in {encoding}") from None


def write_blocks(blocks: Iterable[str | bytes], encoding: str = "utf-8") -> None:
    """Write each block at once, with its line ends as they are."""
    for data in encode_blocks(blocks, encoding):
        try:
            sys.stdout.buffer.write(data)
            sys.stdout.buffer.flush()
        except BrokenPipeError:
            raise
        except OSError as error:
            raise FileError(f"cannot write standard output: {error.strerror}") from None
