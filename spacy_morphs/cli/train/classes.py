"""`spacy-morphs train classes`"""

from typing import Annotated

import typer

from .. import common
from ..common import option
from ..output_checks import Force
from . import sentence_training
from .sentence_training import Seed, TextFormat, Tokenized


def classes(
    context: typer.Context,
    inputs: common.RequiredInputs,
    output: common.Output,
    encoding: common.Encoding = "utf-8",
    format: TextFormat = "auto",
    tokenized: Tokenized = False,
    n_classes: Annotated[int | None, option("Default: 100, or fewer for a small text.")] = None,
    min_count: Annotated[int | None, option("Leave out rarer words. Default 1.")] = None,
    max_epochs: Annotated[int | None, option("Stop after this many. Default 20.")] = None,
    tolerance: Annotated[
        float | None, option("Stop when this share of the words moves. Default 0.001.")
    ] = None,
    seed: Seed = None,
    lang: common.Lang = None,
    fold_case: common.FoldCase = None,
    normalize: common.Normalize = None,
    keep_private: common.KeepPrivate = None,
    force: Force = False,
    quiet: common.Quiet = False,
) -> None:
    """Group words by their contexts. `export` writes the classes as Brown clusters."""
    from ...syntax.classes.model import train_classes
    from ...syntax.classes.options import ClassOptions

    sentence_training.run(context.params, train_classes, ClassOptions.names())
