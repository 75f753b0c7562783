from .._core.arrays import Float64s, Int32s, Int64s

def assign_clusters(
    visits: Int64s,
    first: Int64s,
    totals: Float64s,
    units: Int32s,
    counts: Float64s,
    lowers: Float64s,
    own_shares: Float64s,
    own_gains: Float64s,
    share_clusters: Int64s,
    share_units: Int64s,
    shares: Float64s,
    rests: Float64s,
    n_units: int,
    price: float,
) -> Int64s:
    """Put each visited history in the cluster that gains most: a given one, or a new one.

    History h has the n-grams `first[h]` to `first[h + 1]`. A new cluster has its `own_shares`, and
    later histories can join it. A history that cannot gain `price` nats gets cluster 0.
    """
