"""What the commands that learn from the counts of words share."""

import time
from collections.abc import Callable
from typing import Any

from ...checks import given_options
from ...errors import OptionError
from ...io.corpus.sources import list_files
from ...io.tables.annotations import read_annotations
from ...models.loading import load
from .. import common
from ..output_checks import check_output

_FILES = ("annotations", "dev", "fixed", "protected", "stems", "segmenter", "continue_from")


def run(
    given: dict[str, Any],
    options: dict[str, Any],
    basis: str,
    resolve: Callable[..., Any],
    train: Callable[..., Any],
) -> None:
    """`given` holds all the parameters, of which `basis` names a segmenter to build on."""
    started, output, encoding = time.perf_counter(), given["output"], given["encoding"]
    if not (given["inputs"] or given["wordfreq"] or given["annotations"]):
        raise OptionError("name the text to learn from, or use --wordfreq LANG")
    method, segmenter = options.pop("method"), given[basis] and load(given[basis], "segmenter")
    resolve(method, given_options(options, options), segmenter or None)
    files, named = list_files(given["inputs"] or []), {name: given.get(name) for name in _FILES}
    check_output(output, [*files, *named.values()], given["force"])
    for name in filter(named.get, ["annotations", "dev"]):
        options[name] = read_annotations(given[name], encoding=encoding)
    options |= common.read_overrides(encoding, named["protected"], named["fixed"], named["stems"])
    sources = given_options(given, ["wordfreq", "workers", "scheduler"])
    with common.progress_bar(given["quiet"]) as progress:
        counts = common.count_inputs(files, common.reading_of(given), progress, **sources)
        model = train(
            counts, method=method, progress=progress, **{basis: segmenter or None}, **options
        )
    learned = f"from {model.info()['word_types']:,} words"
    common.save_learned(model, learned, output, started, given["quiet"])
