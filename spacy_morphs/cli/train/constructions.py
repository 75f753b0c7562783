"""`spacy-morphs train constructions`"""

from typing import Annotated

import typer

from .. import common
from ..common import option
from ..output_checks import Force
from . import sentence_training
from .sentence_training import Seed, TextFormat, Tokenized


def constructions(
    context: typer.Context,
    inputs: common.RequiredInputs,
    output: common.Output,
    encoding: common.Encoding = "utf-8",
    format: TextFormat = "auto",
    tokenized: Tokenized = False,
    documents: Annotated[
        str, typer.Option(metavar="file|line", help="What counts as a document, for the spread.")
    ] = "file",
    threshold: Annotated[
        float | None, option("More gives fewer and surer phrases. Default: NPMI 0.2.")
    ] = None,
    association: Annotated[
        str | None, option("What --threshold and scores measure. Default npmi.", "npmi|pmi|llr")
    ] = None,
    fixed_expressions: Annotated[
        bool | None,
        option("Only strongly associated phrases without slots.", None, "--fixed-expressions"),
    ] = None,
    cascade: Annotated[
        bool | None, option("Let constructions fill the slots of others.", None, "--cascade")
    ] = None,
    min_count: Annotated[int | None, option("Default: 3, and 1 more per million tokens.")] = None,
    max_length: Annotated[int | None, option("In words, with the slot. Default 6.")] = None,
    min_fixed: Annotated[int | None, option("The fewest fixed words. Default 2.")] = None,
    punctuation: Annotated[
        str | None, option("Where a phrase may hold it. Default never.", "never|fixed|anywhere")
    ] = None,
    lexicon_weight: Annotated[float | None, option("Less admits rarer ones. Default 1.")] = None,
    n_classes: Annotated[int | None, option("Word classes for slots. Default: up to 64.")] = None,
    max_epochs: Annotated[int | None, option("Rounds of trials. Default 3.")] = None,
    seed: Seed = None,
    lang: common.Lang = None,
    fold_case: common.FoldCase = None,
    normalize: common.Normalize = None,
    keep_private: common.KeepPrivate = None,
    force: Force = False,
    quiet: common.Quiet = False,
) -> None:
    """Learn phrases with open slots from running text."""
    from ...syntax.constructions.options import ConstructionOptions
    from ...syntax.constructions.training import train_constructions

    sentence_training.run(context.params, train_constructions, ConstructionOptions.names())
