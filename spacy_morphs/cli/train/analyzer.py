"""`spacy-morphs train analyzer`"""

from typing import Annotated, Any

from ...analysis.training import OPTION_NAMES, resolve_options, train_analyzer
from .. import common
from ..common import option
from . import word_training
from .options import with_options


@with_options(train_analyzer, ["method", *OPTION_NAMES])
def analyzer(
    output: common.Output,
    inputs: common.Inputs = None,
    format: common.InputFormat = "auto",
    wordfreq: common.Wordfreq = None,
    encoding: common.Encoding = "utf-8",
    column: common.ColumnName = None,
    unwrap: common.Unwrap = None,
    segmenter: Annotated[str | None, option("Build on this trained segmenter.", "MODEL")] = None,
    annotations: Annotated[
        str | None, option("Learn from these words' morphs, base forms or labels.", "FILE")
    ] = None,
    stems: common.StemsFile = None,
    protected: common.ProtectedFile = None,
    workers: common.Workers = None,
    scheduler: common.Scheduler = None,
    force: common.Force = False,
    quiet: common.Quiet = False,
    **options: Any,
) -> None:
    """Learn base forms and stems from running text or word lists."""
    word_training.run(locals(), options, "segmenter", resolve_options, train_analyzer)
