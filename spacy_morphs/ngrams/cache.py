"""A cache model: a token is as likely as it was frequent among the last few (review, 2.4)."""

import numpy as np

from .._core.arrays import Float64s, Int32s


def cache_log_probs(tokens: Int32s, size: int) -> Float64s:
    """The log of each token's share of the `size` tokens before it. The first has no share."""
    n = len(tokens)
    places = np.arange(n)
    # Sorted by token and then place, the earlier uses within reach lie just before each use.
    keys = np.sort(tokens.astype(np.int64) * n + places)
    where = keys % max(n, 1)
    counts = np.empty(n)
    counts[where] = places - np.searchsorted(keys, keys - np.minimum(where, size))
    with np.errstate(divide="ignore"):
        return np.log(counts / np.clip(places, 1, size))
