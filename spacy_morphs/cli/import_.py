"""`spacy-morphs import`"""

from typing import Annotated

import typer

from ..checks import given_options, require_choice
from ..errors import OptionError
from . import common
from .common import argument, option
from .output_checks import check_output

_OPTIONS = {
    "arpa": ("marker",),
    "morfessor": ("corpus_weight", "no_split", "smoothing", "max_morph_length"),
}


def import_(
    context: typer.Context,
    file: Annotated[str, argument("Name an ARPA file or a Morfessor model.", "FILE")],
    output: common.Output,
    format: Annotated[
        str, option("With auto, the file itself decides.", "auto|arpa|morfessor")
    ] = "auto",
    encoding: common.Encoding = "utf-8",
    marker: Annotated[
        str | None, option("Take an ARPA file's units as marked in this style.", "STYLE")
    ] = None,
    corpus_weight: Annotated[
        float | None, option("Set Morfessor's -w. The default is a binary model's own, or 1.")
    ] = None,
    no_split: Annotated[
        str | None, option("Set Morfessor's --nosplit-re. A binary model has its own.", "REGEX")
    ] = None,
    smoothing: Annotated[
        float | None, option("Set Morfessor's --viterbi-smoothing. The default is 0.")
    ] = None,
    max_morph_length: Annotated[
        int | None, option("Set Morfessor's --viterbi-maxlen. The default is 30.")
    ] = None,
    force: common.Force = False,
    quiet: common.Quiet = False,
) -> None:
    """Convert an ARPA file or a Morfessor Baseline model. It will work as it did there."""
    from ..formats.arpa.reading import import_arpa, looks_like_arpa
    from ..formats.morfessor.importing import import_morfessor

    require_choice("--format", format, ["auto", *_OPTIONS])
    check_output(output, [file], force)
    if format == "auto":
        format = "arpa" if looks_like_arpa(file) else "morfessor"
    names = [name for names in _OPTIONS.values() for name in names]
    options = given_options(context.params, names)
    if foreign := sorted(options.keys() - _OPTIONS[format]):
        raise OptionError(f"--{foreign[0].replace('_', '-')} does not apply to the format {format}")
    if format == "arpa":
        ngrams = import_arpa(file, encoding=encoding, **options)
        ngrams.save(output)
        size = f"{len(ngrams):,} n-grams up to order {ngrams.order}"
    else:
        segmenter = import_morfessor(file, encoding=encoding, **options)
        segmenter.save(output)
        size = f"{len(segmenter.lexicon):,} morphs and {len(segmenter._words):,} words"
    common.tell(quiet, f"Imported {size} and saved {output}")
