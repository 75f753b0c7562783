"""`spacy-morphs interpolate`"""

from typing import Annotated

from . import common
from .common import argument, option
from .output_checks import check_output


def interpolate(
    models: Annotated[list[str], argument("Name n-gram models.", "MODEL...")],
    output: common.Output,
    held_out: Annotated[str | None, option("Find the weights from this text.", "FILE")] = None,
    weights: Annotated[
        list[float] | None,
        option("Give one for each model and then the cache, or else --held-out.", "X", "--weight"),
    ] = None,
    cache: Annotated[int, option("Also predict from this many recent tokens.")] = 0,
    encoding: common.Encoding = "utf-8",
    force: common.Force = False,
    quiet: common.Quiet = False,
) -> None:
    """Mix n-gram models, and a cache of recent tokens."""
    from ..io.corpus.sentence_lines import read_sentence_lines
    from ..io.corpus.sources import list_files
    from ..models.loading import load
    from ..ngrams import mixture

    files = list_files([held_out] if held_out else [])
    check_output(output, [*models, *files], force)
    mixed = mixture.interpolate(
        [load(path, "ngrams") for path in models],  # type: ignore[misc]  # it refuses a mixture
        read_sentence_lines(files, encoding) if held_out else None,
        weights=weights or None,
        cache=cache,
    )
    mixed.save(output)
    shares = map("{:.4f}  {}".format, mixed.weights, [*models, "the cache"])
    common.tell(quiet, *shares, f"Saved {output}")
