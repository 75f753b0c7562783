from typing import final

from ..._core.arrays import Int32s, Int64s, UInt8s, UInt32s

@final
class Neighbours:
    def __init__(self, atoms: UInt32s, offsets: Int64s, prefixes: Int32s, n_nodes: int) -> None: ...
    def pairs(self, first: int, stop: int, changes: UInt32s) -> Int32s:
        """Rows of a word in this range and an earlier one, in order of the first.

        Each row of `changes` is a letter and another that may stand for it inside the earlier word.
        """
    def align(self, pairs: Int32s) -> UInt8s:
        """Four rows: the length of the shared start; where each word's ending starts if one
        letter after that start may differ; and how many shared letters follow that letter.

        A doubled letter, as in `running` beside `run`, counts as a middle with no changed letter.
        """
