"""The metrics by name."""

from collections.abc import Callable
from functools import partial
from operator import attrgetter
from typing import Any

import numpy as np

from ..annotations import AlternativesByWord, AnalysesLike
from ..checks import require_choice
from ..errors import InputError, OptionError
from . import assignment, boundaries, cooccurrence, overlap
from .alternatives import AlternativePairs
from .inputs import (
    BatchSegmenter,
    SupportsAnalyze,
    as_labels,
    as_morphs,
    as_stems,
    as_surface,
    predictions_for,
)
from .scores import Credit, Score, scores_of

_View = Callable[[AnalysesLike, str], AlternativesByWord]

# What each metric looks at, and how it gives credit.
_METRICS: dict[str, tuple[_View, Callable[..., Credit]]] = {
    "bpr": (as_surface, boundaries.bpr),
    "bpr-s": (as_surface, boundaries.strict_bpr),
    "mc": (as_labels, cooccurrence.mc),
    "emma": (as_labels, assignment.emma),
    "emma-2": (as_labels, assignment.emma_2),
    "emma-2-thesis": (as_labels, assignment.thesis_emma_2),
    "comma-b0": (as_labels, partial(cooccurrence.comma_b, with_self=False)),
    "comma-b1": (as_labels, partial(cooccurrence.comma_b, with_self=True)),
    "comma-s0": (as_labels, partial(cooccurrence.comma_s, with_self=False)),
    "comma-s1": (as_labels, partial(cooccurrence.comma_s, with_self=True)),
    "morpheme-f1": (as_morphs, overlap.morpheme_f1),
    "b-cubed": (as_stems, overlap.b_cubed),
}
# What each view sees of an analyzer's answer.
_VIEWED: dict[_View, Callable[[Any], list[str]]] = {
    as_surface: attrgetter("morphs"),
    as_labels: attrgetter("labels"),
    as_morphs: attrgetter("base_forms"),
    as_stems: lambda analysis: [analysis.stem],
}
METRICS = tuple(_METRICS)
_MAX_BETA = 1e6


def evaluate(
    gold: AnalysesLike,
    predicted: AnalysesLike | BatchSegmenter | SupportsAnalyze,
    metric: str = "bpr",
    beta: float = 1.0,
    *,
    use_labels: bool = True,
) -> Score:
    """Score predictions, a segmenter or an analyzer on the words of a gold standard.

    Parameters
    ----------
    gold : mapping
        Each word with its morphs, or with a list of alternatives.
    predicted : mapping, Segmenter or Analyzer
        A mapping of the same shape, or a model.
    metric : str, default "bpr"
        bpr, bpr-s, mc, emma, emma-2, emma-2-thesis, comma-b0, comma-b1, comma-s0, comma-s1,
        morpheme-f1 or b-cubed.
    beta : float, default 1.0
        Above 1, the F-score favours recall.
    use_labels : bool, default True
        Let MC, EMMA and CoMMA compare labels, where `Annotations` or the model have them.

    Returns
    -------
    Score
        Precision, recall and F-score, and what each word earned.

    Raises
    ------
    InputError
        If a gold word has no prediction, or the analyses do not suit the metric.
    OptionError
        If an option is unknown, or has a value that it cannot take.
    """
    require_choice("metric", metric, METRICS)
    if not isinstance(beta, int | float | np.number) or not 0 < beta <= _MAX_BETA:
        raise OptionError(f"beta must be above 0 and at most {_MAX_BETA:,.0f}, not {beta!r}")
    view, give_credit = _METRICS[metric]
    if view is as_labels and not use_labels:
        view = as_morphs
    gold = view(gold, "gold standard")
    if not gold:
        raise InputError("the gold standard has no words")
    if isinstance(predicted, SupportsAnalyze):
        predicted = {word: _VIEWED[view](predicted.analyze(word)) or [word] for word in gold}
    predicted = view(predictions_for(gold, predicted), "predictions")

    pairs = AlternativePairs(gold, predicted)
    mapping = assignment.emma_mapping(pairs) if metric == "emma" else None
    credit = give_credit(pairs, beta) if mapping is None else give_credit(pairs, beta, mapping)
    precision, recall, f_score = scores_of(np.sum(credit, axis=1), beta).tolist()
    return Score(metric, beta, precision, recall, f_score, mapping, gold, predicted, credit)
