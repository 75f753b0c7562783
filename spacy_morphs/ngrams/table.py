"""The numbers of an n-gram model, as arrays that go to and from a file."""

from dataclasses import dataclass
from itertools import pairwise
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .._core.arrays import Float32s, Int32s
from ..io.model_file import ModelFile
from ._scorer import NgramScorer
from .options import MAX_ORDER
from .tokens import FORGET, START

if TYPE_CHECKING:
    from ._tree import NgramTree

LOG_TEN = float(np.log(10))
LOG_NEVER = -99 * LOG_TEN
"""How ARPA files say that <s> is never predicted."""
LARGEST_LOG = 1e6


class Clusters(NamedTuple):
    """Each node's cluster, or 0, and the share of probability that clusters give to units."""

    of_nodes: Int32s
    of_shares: Int32s
    units: Int32s
    shares: Float32s


@dataclass(frozen=True)
class NgramTable:
    """Node 0 is the empty n-gram and node 1 + w the unigram of w. Longer ones follow by order.

    With `clusters`, the nodes above order 1 are only histories, and have no `log_probs`.
    """

    starts: list[int]
    """The first node of each order from 0, and then the number of nodes."""
    parents: Int32s
    units: Int32s
    log_probs: Float32s
    backoffs: Float32s
    clusters: Clusters | None = None

    @classmethod
    def from_tree(cls, tree: "NgramTree") -> "NgramTable":
        first, units, _, _ = tree.arrays()
        log_probs, backoffs = (np.log(values, out=values) for values in tree.estimates())
        log_probs[1 + START] = LOG_NEVER
        units[0] = log_probs[0] = backoffs[0] = 0
        return cls(tree.order_starts, parents_of(first), units, log_probs, backoffs)

    @property
    def n_units(self) -> int:
        return self.starts[2] - 1

    def sizes(self) -> list[int]:
        """By order: the n-grams, or else the histories and their clusters' shares."""
        if self.clusters is None:
            return [stop - start for start, stop in pairwise(self.starts[1:])]
        sizes = [self.n_units]
        for start, stop in pairwise(self.starts[1:]):
            members = self.clusters.of_nodes[start:stop]
            histories = np.count_nonzero(members) if start == 1 else len(members)
            sizes.append(int(histories + np.isin(self.clusters.of_shares, members).sum()))
        return sizes if sizes[-1] else sizes[:-1]

    def scorer(self) -> NgramScorer:
        arrays = (self.parents, self.units, self.log_probs, self.backoffs)
        return NgramScorer(self.n_units, *arrays, self.clusters)

    def write(self, file: ModelFile) -> None:
        file.put_integers("starts", self.starts)
        file.put_integers("parents", self.parents)
        file.put_integers("units", self.units)
        file.arrays |= {"log_probs": self.log_probs, "backoffs": self.backoffs}
        if self.clusters is not None:
            file.put_integers("clusters", self.clusters.of_nodes)
            file.put_integers("shares.clusters", self.clusters.of_shares)
            file.put_integers("shares.units", self.clusters.units)
            file.arrays["shares"] = self.clusters.shares

    @classmethod
    def read(cls, file: ModelFile, n_units: int) -> "NgramTable":
        def integers(name: str, size: int | None, most: int, least: int = 0) -> Int32s:
            return file.integers(name, size=size, least=least, most=most).astype(np.int32)

        def reals(name: str, size: int, least: float, most: float) -> Float32s:
            values = file.reals(name, size=size).astype(np.float32, copy=False)
            inside = least <= values.min(initial=0) and values.max(initial=0) <= most
            file.require(inside, f"{name!r} is out of range")
            return values

        starts = integers("starts", None, 2**31 - 1).tolist()
        file.require(
            starts[:3] == [0, 1, 1 + n_units]
            and len(starts) <= MAX_ORDER + 2
            and all(start < stop for start, stop in pairwise(starts)),
            "its orders do not add up",
        )
        size = starts[-1]
        parents, units = integers("parents", size, size), integers("units", size, n_units - 1)
        file.require((units[1 : starts[2]] == np.arange(n_units)).all(), "a unigram is missing")
        for before, start, stop in zip(starts, starts[1:], starts[2:], strict=False):
            histories = parents[start:stop]
            inside = before <= histories.min() and histories.max() < start
            file.require(inside, "an n-gram has a history of the wrong order")
        clusters = None
        if "clusters" in file.arrays:
            of_shares = integers("shares.clusters", None, 2**31 - 1, 1)
            clusters = Clusters(
                integers("clusters", size, 2**31 - 1),
                of_shares,
                integers("shares.units", len(of_shares), n_units - 1),
                reals("shares", len(of_shares), 0, 1),
            )
        log_probs = reals("log_probs", size, -LARGEST_LOG, 0)
        backoffs = reals("backoffs", size, -LARGEST_LOG, 0 if clusters else LARGEST_LOG)
        return cls(starts, parents, units, log_probs, backoffs, clusters)


def parents_of(first: Int32s) -> Int32s:
    """From each node's first child. The root counts as its own parent."""
    children = np.diff(first)
    children[0] += 1
    return np.repeat(np.arange(len(children), dtype=np.int32), children)


def last_log_probs(scorer: NgramScorer, ngrams: Int32s) -> Float32s:
    """For each row, the probability of its last unit after the others."""
    text = np.column_stack([np.full(len(ngrams), FORGET, np.int32), ngrams])
    found = scorer.log_probs(text.ravel()).reshape(text.shape)[:, -1]
    return np.where(ngrams[:, -1] == START, np.float32(LOG_NEVER), found)
