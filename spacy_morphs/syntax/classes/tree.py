"""A binary tree over word classes, by merging the two that lose the least likelihood."""

import numpy as np

from ..._core.arrays import Float64s, Int64s


def merge_paths(class_pairs: Int64s) -> tuple[str, ...]:
    """The path of each class. The first row and column are the sentence end, which stays apart."""
    pairs = class_pairs.astype(float)
    members = [[number] for number in range(-1, len(pairs) - 1)]
    paths = [""] * (len(pairs) - 1)
    # For each two classes, what merging would add to the sum of n ln n over their contexts.
    shared = sum((_pooled(each) for each in (*pairs, *pairs.T)), np.zeros_like(pairs))
    while len(members) > 2:
        gains = _gains(pairs, shared)
        gains[0] = gains[np.tril_indices(len(pairs))] = -np.inf
        kept, gone = divmod(int(gains.argmax()), len(pairs))
        for bit, side in enumerate((kept, gone)):
            for number in members[side]:
                paths[number] = f"{bit}{paths[number]}"
        members[kept] += members.pop(gone)
        for view in (pairs, pairs.T):
            shared += _pooled(view[kept] + view[gone]) - _pooled(view[kept]) - _pooled(view[gone])
        pairs[kept] += pairs[gone]
        pairs[:, kept] += pairs[:, gone]
        pairs, shared = (np.delete(np.delete(each, gone, 0), gone, 1) for each in (pairs, shared))
        shared[kept] = shared[:, kept] = sum(
            _pool(view, view[kept]).sum(axis=1) for view in (pairs, pairs.T)
        )
    return tuple(path or "0" for path in paths)


def _gains(pairs: Float64s, shared: Float64s) -> Float64s:
    """`shared` takes the four pairs within the two classes for contexts, so they are put right."""
    own = pairs.diagonal()[:, None]
    counted = _pool(own, pairs) + _pool(own, pairs.T)
    block = _f(own + own.T + pairs + pairs.T) - _f(own) - _f(own.T) - _f(pairs) - _f(pairs.T)
    return shared - counted - counted.T + block - 2 * _pooled(pairs.sum(axis=1))


def _pooled(counts: Float64s) -> Float64s:
    return _pool(counts[:, None], counts)


def _pool(a: Float64s, b: Float64s) -> Float64s:
    return _f(a + b) - _f(a) - _f(b)


def _f(counts: Float64s) -> Float64s:
    return np.multiply(counts, np.log(np.maximum(counts, 1)), dtype=float)
