"""Scores predicted analyses against a gold standard."""

from .inputs import predictions_for
from .metrics import METRICS, evaluate
from .scores import Score, WordError
from .uncertainty import Comparison, Interval, Intervals, bootstrap, compare

__all__ = [
    "METRICS",
    "Comparison",
    "Interval",
    "Intervals",
    "Score",
    "WordError",
    "bootstrap",
    "compare",
    "evaluate",
    "predictions_for",
]
