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
    format: common.TextFormat = "auto",
    tokenized: common.Tokenized = False,
    encoding: common.Encoding = "utf-8",
    column: common.ColumnName = None,
    unwrap: common.Unwrap = None,
    force: common.Force = False,
    quiet: common.Quiet = False,
) -> None:
    """Mix n-gram models, and a cache of recent tokens."""
    from ..io.corpus.sentences import TextFiles
    from ..io.corpus.sources import list_files
    from ..models.loading import load
    from ..ngrams import mixture
    from ..ngrams.text_files import file_sentences
    from ..text.tokenizer import tokenizer_for

    files = list_files([held_out] if held_out else [])
    check_output(output, [*models, *files], force)
    loaded = [load(path, "ngrams") for path in models]
    # The text is read as `score` would read it.
    tokenizers = [model._tokenizer for model in loaded]
    format = "sentences" if None in tokenizers else format
    text = TextFiles(tuple(files), encoding, tokenized, "file", format, column, unwrap)
    mixed = mixture.interpolate(
        loaded,  # type: ignore[arg-type]  # it refuses a mixture
        file_sentences(text, tokenizers[0] or tokenizer_for()) if held_out else None,
        weights=weights or None,
        cache=cache,
    )
    mixed.save(output)
    shares = map("{:.4f}  {}".format, mixed.weights, [*models, "the cache"])
    common.tell(quiet, *shares, f"Saved {output}")
