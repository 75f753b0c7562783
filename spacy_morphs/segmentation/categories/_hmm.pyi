from typing import final

import numpy as np
from numpy.typing import NDArray

from ..._core.strings import StringTable
from .._decoder import EdgeModel

@final
class HmmModel(EdgeModel):
    """In a state, a string costs the less of its cost as a morph and its cost as an unseen one.

    That is `unseen_costs[length, state]` plus its letters' costs, which go by code point and end
    with that of an unknown letter.
    """

    def __init__(
        self,
        morphs: StringTable,
        morph_costs: NDArray[np.float32],
        unseen_costs: NDArray[np.float64],
        letter_costs: NDArray[np.float64],
        transitions: NDArray[np.float64],
    ) -> None: ...

def tag_tokens(
    morphs: NDArray[np.int32],
    offsets: NDArray[np.int64],
    morph_costs: NDArray[np.float32],
    transitions: NDArray[np.float64],
) -> NDArray[np.uint8]:
    """The best states for words that are already cut into numbered morphs."""

def best_substructures(
    morphs: StringTable,
    candidates: NDArray[np.int32],
    starts: NDArray[np.int64],
    constraints: NDArray[np.uint8],
    morph_costs: NDArray[np.float32],
    pair_costs: NDArray[np.float64],
) -> tuple[NDArray[np.int32], NDArray[np.float64]]:
    """Each candidate's cheapest cut into two morphs, and its cost. `starts` index `constraints`."""
