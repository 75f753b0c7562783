"""What the commands that learn from sentences share."""

import time
import warnings
from collections.abc import Callable
from typing import Any

from ...checks import given_options
from ...errors import MorphsWarning
from .. import common
from ..output_checks import check_output


def run(params: dict[str, Any], train: Callable[..., Any], options: dict[str, Any]) -> None:
    from ...io.corpus.sentences import read_sentences

    started, output = time.perf_counter(), params["output"]
    reading = given_options(
        params, ["encoding", "format", "tokenized", "documents", "column", "unwrap"]
    )
    text = read_sentences(params["inputs"], **reading)
    check_output(output, text.files, params["force"])
    with common.progress_bar(params["quiet"]) as progress:
        model = train(text, progress=progress, **given_options(options, options))
    if not len(model):
        message = f"the text gives no {model.kind}. Give more of it, or a lower --threshold"
        warnings.warn(message, MorphsWarning, stacklevel=1)
    learned = f"{len(model):,} {model.kind} from {model.info()['word_tokens']:,} tokens"
    common.save_learned(model, learned, output, started, params["quiet"])
