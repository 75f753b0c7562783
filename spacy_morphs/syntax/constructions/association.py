"""How strongly the two parts of a phrase attract each other."""

from typing import Any, Literal, get_args

import numpy as np
from numpy.typing import NDArray

from ..._core.arrays import Float64s

Measure = Literal["npmi", "pmi", "llr"]
MEASURES = get_args(Measure)


def associate(counts: NDArray[Any], total: float) -> dict[str, Float64s]:
    """Each row counts a whole phrase, its left part and its right part, among `total` places.

    PMI is in bits. Dunning's likelihood ratio is G squared, negated for parts that repel.
    """
    both, left, right = counts.T.astype(float)
    pmi = np.log(both * total / (left * right))
    llr = np.zeros(len(counts))
    for seen, row, column in [
        (both, left, right),
        (left - both, left, total - right),
        (right - both, total - left, right),
        (total - left - right + both, total - left, total - right),
    ]:
        some = seen > 0
        llr[some] += 2 * seen[some] * np.log(seen[some] * total / (row * column)[some])
    return {"npmi": pmi / np.log(total / both), "pmi": pmi / np.log(2), "llr": np.sign(pmi) * llr}
