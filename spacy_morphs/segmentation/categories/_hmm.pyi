from typing import final

from ..._core.arrays import Float32s, Float64s, Int32s, Int64s, UInt8s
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
        morph_costs: Float32s,
        unseen_costs: Float64s,
        letter_costs: Float64s,
        transitions: Float64s,
    ) -> None: ...

def tag_tokens(
    morphs: Int32s, offsets: Int64s, morph_costs: Float32s, transitions: Float64s
) -> UInt8s:
    """The best states for words that are already cut into numbered morphs."""

def best_substructures(
    morphs: StringTable,
    candidates: Int32s,
    starts: Int64s,
    constraints: UInt8s,
    morph_costs: Float32s,
    pair_costs: Float64s,
) -> tuple[Int32s, Float64s]:
    """Each candidate's cheapest cut into two morphs, and its cost. `starts` index `constraints`."""
