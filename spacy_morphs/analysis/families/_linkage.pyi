import numpy as np
from numpy.typing import NDArray

def link(
    weights: NDArray[np.float32],
    pairs: NDArray[np.int32],
    chances: NDArray[np.float32],
    threshold: float,
) -> NDArray[np.int32]:
    """For each item, a member of its cluster."""
