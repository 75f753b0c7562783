import numpy as np
from numpy.typing import NDArray

def assign_clusters(
    visits: NDArray[np.int64],
    first: NDArray[np.int64],
    totals: NDArray[np.float64],
    units: NDArray[np.int32],
    counts: NDArray[np.float64],
    lowers: NDArray[np.float64],
    own_shares: NDArray[np.float64],
    own_gains: NDArray[np.float64],
    share_clusters: NDArray[np.int64],
    share_units: NDArray[np.int64],
    shares: NDArray[np.float64],
    rests: NDArray[np.float64],
    n_units: int,
    price: float,
) -> NDArray[np.int64]:
    """Put each visited history in the cluster that gains most: a given one, or a new one.

    History h has the n-grams `first[h]` to `first[h + 1]`. A new cluster has its `own_shares`, and
    later histories can join it. A history that cannot gain `price` nats gets cluster 0.
    """
