"""What every metric gives: credit for each word, and the scores that it adds up to."""

from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from .._core.arrays import Float64s
from ..annotations import AlternativesByWord
from ..exports import public


@public
class Credit(NamedTuple):
    """What each word earned.

    A score is the sum of what was earned over the sum of what was possible.

    Attributes
    ----------
    precision_earned, precision_possible, recall_earned, recall_possible : numpy.ndarray
        By gold word. One that could earn nothing does not count.
    """

    precision_earned: Float64s
    precision_possible: Float64s
    recall_earned: Float64s
    recall_possible: Float64s


@public
class WordError(NamedTuple):
    """A word that is short of full marks.

    Attributes
    ----------
    word : str
        The gold word.
    gold, predicted : list of list of str
        Its alternatives on each side.
    precision, recall : float or None
        None where the metric does not count the word.
    """

    word: str
    gold: list[list[str]]
    predicted: list[list[str]]
    precision: float | None
    recall: float | None


@public
@dataclass(frozen=True)
class Score:
    """What `evaluate` returns.

    Attributes
    ----------
    metric : str
        As it was asked for.
    beta : float
        The weight of recall in the F-score.
    precision, recall, f_score : float
        From 0 to 1.
    mapping : dict or None
        EMMA's choice of a gold morpheme for each predicted one. Other metrics have none.
    gold, predicted : dict
        The analyses as they were compared.
    credit : Credit
        What each word earned.
    """

    metric: str
    beta: float
    precision: float
    recall: float
    f_score: float
    mapping: dict[str, str] | None = field(repr=False, compare=False)
    gold: AlternativesByWord = field(repr=False, compare=False)
    predicted: AlternativesByWord = field(repr=False, compare=False)
    credit: Credit = field(repr=False, compare=False)

    def errors(self) -> list[WordError]:
        """List the words that lost precision or recall.

        Returns
        -------
        list of WordError
            The worst come first.
        """
        precision, recall, f_score = scores_of(np.array(self.credit), self.beta)
        words = list(self.gold)
        return [
            WordError(
                words[index],
                self.gold[words[index]],
                self.predicted[words[index]],
                float(precision[index]) if self.credit.precision_possible[index] else None,
                float(recall[index]) if self.credit.recall_possible[index] else None,
            )
            for index in np.argsort(f_score, kind="stable")
            if f_score[index] < 1 - ROUNDING
        ]


# Scores closer than this differ only by the order of their sums.
ROUNDING = 1e-12


def mean_credit(
    precision: Float64s,
    recall: Float64s,
    in_precision: ArrayLike = True,
    in_recall: ArrayLike = True,
) -> Credit:
    """Give each word that counts the same weight."""
    ones = np.ones(len(precision))
    precision_weight, recall_weight = ones * np.asarray(in_precision), ones * np.asarray(in_recall)
    return Credit(
        precision * precision_weight, precision_weight, recall * recall_weight, recall_weight
    )


def scores_of(credit: Float64s, beta: float) -> Float64s:
    """Precision, recall and F-score, from the four fields of `Credit` along the first axis."""
    precision, recall = ratio(credit[0], credit[1], 1.0), ratio(credit[2], credit[3], 1.0)
    return np.array([precision, recall, f_measure(precision, recall, beta)])


def f_measure(precision: Float64s, recall: Float64s, beta: float) -> Float64s:
    return ratio((1 + beta**2) * precision * recall, beta**2 * precision + recall)


def ratio(part: ArrayLike, whole: ArrayLike, if_empty: float = 0.0) -> Float64s:
    result = np.full(np.shape(whole), if_empty)
    np.divide(part, whole, out=result, where=np.asarray(whole) != 0)
    return result
