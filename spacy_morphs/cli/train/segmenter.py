"""`spacy-morphs train segmenter`"""

from typing import Annotated, Any

from ...segmentation.training import OPTION_NAMES, resolve_options, train_segmenter
from .. import common
from ..common import option
from . import word_training
from .options import with_options


@with_options(train_segmenter, ["method", *OPTION_NAMES])
def segmenter(
    output: common.Output,
    inputs: common.Inputs = None,
    format: common.InputFormat = "auto",
    wordfreq: common.Wordfreq = None,
    encoding: common.Encoding = "utf-8",
    column: common.ColumnName = None,
    unwrap: common.Unwrap = None,
    annotations: Annotated[str | None, option("Learn from these labelled words.", "FILE")] = None,
    dev: Annotated[str | None, option("Only tune on these labelled words.", "FILE")] = None,
    fixed: common.FixedFile = None,
    protected: common.ProtectedFile = None,
    continue_from: Annotated[str | None, option("Add words to a Baseline model.", "MODEL")] = None,
    workers: common.Workers = None,
    scheduler: common.Scheduler = None,
    force: common.Force = False,
    quiet: common.Quiet = False,
    **options: Any,
) -> None:
    """Learn the morphs of a language from running text or word lists."""
    word_training.run(locals(), options, "continue_from", resolve_options, train_segmenter)
