from ..._core.arrays import Float32s, Int32s

def link(weights: Float32s, pairs: Int32s, chances: Float32s, threshold: float) -> Int32s:
    """For each item, a member of its cluster."""
