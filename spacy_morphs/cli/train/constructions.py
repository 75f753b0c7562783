"""`spacy-morphs train constructions`"""

from typing import Annotated, Any

from ...syntax.constructions.options import ConstructionOptions
from ...syntax.constructions.training import train_constructions
from .. import common
from ..common import Tokenized, option
from . import sentence_training
from .options import with_options


@with_options(train_constructions, ConstructionOptions.names())
def constructions(
    inputs: common.RequiredInputs,
    output: common.Output,
    encoding: common.Encoding = "utf-8",
    column: common.ColumnName = None,
    unwrap: common.Unwrap = None,
    format: common.TextFormat = "auto",
    tokenized: Tokenized = False,
    documents: Annotated[
        str, option("Count each file or line as a document.", "file|line")
    ] = "file",
    force: common.Force = False,
    quiet: common.Quiet = False,
    **options: Any,
) -> None:
    """Learn phrases with open slots from running text."""
    sentence_training.run(locals(), train_constructions, options)
