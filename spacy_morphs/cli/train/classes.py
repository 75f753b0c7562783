"""`spacy-morphs train classes`"""

from typing import Any

from ...syntax.classes.model import train_classes
from ...syntax.classes.options import ClassOptions
from .. import common
from ..common import Tokenized
from . import sentence_training
from .options import with_options


@with_options(train_classes, ClassOptions.names())
def classes(
    inputs: common.RequiredInputs,
    output: common.Output,
    encoding: common.Encoding = "utf-8",
    column: common.ColumnName = None,
    unwrap: common.Unwrap = None,
    format: common.TextFormat = "auto",
    tokenized: Tokenized = False,
    force: common.Force = False,
    quiet: common.Quiet = False,
    **options: Any,
) -> None:
    """Group words by their contexts. `export` writes the classes as Brown clusters."""
    sentence_training.run(locals(), train_classes, options)
