"""Letting histories share one distribution, after growing (thesis, 4.5 and figure 4.13).

Every history and every share of a cluster has the same price in nats. A sweep clusters the orders
from the lowest up and keeps what is worth its price, which is adjusted until the size is right.
"""

import math
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import Flags, Float64s, Int32s, Int64s
from ._clusters import assign_clusters
from .discounts import Trace
from .search import NgramSearch
from .table import LOG_NEVER, Clusters, NgramTable, parents_of
from .tokens import START, UNKNOWN

_SWEEPS = 12
_NEAR_ENOUGH = 1.05
_ROUNDS = 2
_RISING_PRICES = (0.25, 0.5, 1.0)  # as dropping one share makes the others worth more


class _Order(NamedTuple):
    """The n-grams of one order, with `lowers` their probabilities one order down."""

    totals: Float64s  # by history
    histories: Int64s
    units: Int32s
    continuations: Float64s
    lowers: Float64s
    discounts: Float64s
    n_units: int


class _Fit(NamedTuple):
    """The shares that clusters keep. A key is cluster * n_units + unit."""

    keys: Int64s
    shares: Float64s
    worths: Float64s
    rests: Float64s  # by cluster
    ngram_shares: Float64s
    probabilities: Float64s  # by n-gram


class _Sweep(NamedTuple):
    members: Int64s  # by node
    keys: Int64s
    worths: Float64s

    @property
    def size(self) -> int:
        return int(np.count_nonzero(self.members)) + len(self.keys)


def _sums(groups: Int64s, values: NDArray[Any], n_groups: int = 0) -> Float64s:
    return np.asarray(np.bincount(groups, values, n_groups), np.float64)


def _find_sorted(keys: Int64s, wanted: Int64s) -> Int64s:
    """The place of each among the sorted keys, or their number if it is not there."""
    places = np.searchsorted(keys, wanted)
    return np.where(np.append(keys, -1)[places] == wanted, places, len(keys))


def _discounted(counts: Float64s, discounts: Float64s) -> Float64s:
    cuts: Float64s = discounts[np.clip(counts, 1, 3).astype(int) - 1]
    return np.maximum(counts - cuts, 0)


def _fit(order: _Order, members: Int64s, price: float) -> _Fit:
    clusters = members[order.histories]
    keys, entries = np.unique(clusters * order.n_units + order.units, return_inverse=True)
    owners = keys // order.n_units
    totals = _sums(members, order.totals)
    counts = _sums(entries, order.continuations, len(keys))
    shares = _discounted(counts, order.discounts) / totals[owners] * (owners > 0)
    weights = _discounted(order.continuations, order.discounts)

    def find_rests() -> Float64s:
        return 1 - _sums(owners, shares, len(totals))

    for rising in _RISING_PRICES:
        own, rest = shares[entries], find_rests()[clusters]
        ratios = (own / order.lowers + rest) / (own + rest)
        worths = _sums(entries, weights * np.log(ratios), len(keys))
        shares[worths <= rising * price] = 0
    kept, own, rests = shares > 0, shares[entries], find_rests()
    probabilities = own + rests[clusters] * order.lowers
    return _Fit(keys[kept], shares[kept], worths[kept], rests, own, probabilities)


def _cluster_order(order: _Order, allowed: Flags, price: float) -> tuple[Int64s, _Fit]:
    n = len(order.totals)
    alone = _fit(order, np.arange(1, n + 1), price)
    weights = _discounted(order.continuations, order.discounts)
    rests = alone.rests[1:]
    gains = weights * np.log(alone.probabilities / order.lowers / rests[order.histories])
    gains -= price * (alone.ngram_shares > 0)
    own_gains = _sums(order.histories, gains, n) + order.totals * np.log(rests)
    first = np.searchsorted(order.histories, np.arange(n + 1))
    visits = np.flatnonzero(allowed & (np.diff(first) > 0))
    visits = visits[np.argsort(-order.totals[visits], kind="stable")]
    members = np.zeros(n, np.int64)
    fit = _fit(order, members, price)
    for _ in range(_ROUNDS):
        # A cluster of one is not offered, or its history would have it without paying.
        owners, units = np.divmod(fit.keys, order.n_units)
        offered = np.bincount(members)[owners] > 1
        members = assign_clusters(
            visits,
            first,
            order.totals,
            order.units,
            weights,
            order.lowers,
            alone.ngram_shares,
            own_gains,
            owners[offered],
            units[offered],
            fit.shares[offered],
            fit.rests,
            order.n_units,
            price,
        )
        fit = _fit(order, members, price)
    members[fit.rests[members] == 1] = 0
    return members, fit


class _Clustering:
    def __init__(self, search: NgramSearch) -> None:
        self.search, self.n_units = search, search.n_units
        first, self.units, self.suffixes, counts = search.tree.arrays()
        self.parents, self.counts = parents_of(first), counts.astype(np.float64)
        self.starts = search.tree.order_starts
        self.continuations, self.totals = self._pass_down(np.ones(len(counts), bool))

    def sweep(self, price: float) -> _Sweep:
        members = np.zeros(len(self.units), np.int64)
        probabilities, included = np.zeros(len(members)), np.zeros(len(members), bool)
        probabilities[self._nodes(1)] = self._unigrams()
        keys, worths, n_clusters = [np.zeros(0, np.int64)], [np.zeros(0)], 0
        for k in range(2, len(self.starts) - 1):
            histories, nodes = self._nodes(k - 1), self._nodes(k)
            order = _Order(
                self.totals[histories],
                self.parents[nodes].astype(np.int64) - histories.start,
                self.units[nodes],
                self.continuations[nodes],
                probabilities[self.suffixes[nodes]],
                self.search.discounts[k - 1],
                self.n_units,
            )
            # Scoring reaches a history through its own history.
            allowed = (members[self.parents[histories]] > 0) | (k == 2)
            if not allowed.any():
                break
            found, fit = _cluster_order(order, allowed, price)
            members[histories] = np.where(found, found + n_clusters, 0)
            probabilities[nodes], included[nodes] = fit.probabilities, fit.ngram_shares > 0
            keys.append(fit.keys + n_clusters * self.n_units)
            worths.append(fit.worths)
            n_clusters += len(fit.rests)
        self.continuations, self.totals = self._pass_down(included)
        return _Sweep(members, np.concatenate(keys), np.concatenate(worths))

    def table(self, members: Int64s, keys: Int64s) -> NgramTable:
        """Count the chosen shares afresh, tune the discounts, and lay out the result."""
        entries = _find_sorted(keys, members[self.parents] * self.n_units + self.units)
        self.continuations, self.totals = self._pass_down(entries < len(keys))
        counts = _sums(entries, self.continuations, len(keys) + 1)[:-1]
        owners, units = np.divmod(keys, self.n_units)
        totals = np.maximum(_sums(members, self.totals), 1)
        if self.search.held_out is not None:
            self._tune(self.search.held_out, members, keys, counts, totals)
        orders = np.zeros(len(totals), np.int64)
        orders[members] = np.searchsorted(self.starts, np.arange(len(members)), "right") - 1
        cuts = self.search.discounts[orders[owners], np.minimum(counts, 3).astype(int) - 1]
        shares = (counts - cuts) / totals[owners]
        rests = 1 - _sums(owners, shares, len(totals))

        kept = members > 0
        kept[: self.starts[2]] = True
        numbers = np.concatenate([[0], np.cumsum(kept)]).astype(np.int32)
        log_probs = np.zeros(numbers[-1], np.float32)
        log_probs[self._nodes(1)] = np.log(self._unigrams())
        log_probs[1 + START] = LOG_NEVER
        return NgramTable(
            sorted(set(numbers[self.starts].tolist())),
            numbers[self.parents[kept]],
            np.maximum(self.units[kept], 0),
            log_probs,
            np.log(rests[members[kept]]).astype(np.float32),
            Clusters(
                members[kept].astype(np.int32),
                owners.astype(np.int32),
                units.astype(np.int32),
                shares.astype(np.float32),
            ),
        )

    def _tune(
        self, text: Int32s, members: Int64s, keys: Int64s, counts: Float64s, totals: Float64s
    ) -> None:
        # The unigrams take part as one more cluster.
        root, unigrams = len(totals), self.continuations[self._nodes(1)]
        keys = np.append(keys, root * self.n_units + np.arange(self.n_units))
        counts, totals = np.append(counts, unigrams), np.append(totals, self.totals[0])
        owners = keys // self.n_units
        classes = [_sums(owners, np.minimum(counts, 3) == count) for count in (1, 2, 3)]
        tallies = np.column_stack([*classes, totals - _sums(owners, counts), totals])
        histories, _, lengths, rows, _ = self.search.tree.trace(text)
        clusters = np.where(histories, members[histories], root)[rows]
        wanted = clusters * self.n_units + np.repeat(text[text != START], lengths)
        continuations = np.append(counts, 0)[_find_sorted(keys, wanted)].astype(np.int32)
        self.search.tune(Trace(tallies, lengths, clusters.astype(np.int32), continuations))

    def _nodes(self, order: int) -> slice:
        return slice(self.starts[order], self.starts[order + 1])

    def _unigrams(self) -> Float64s:
        shares = _discounted(self.continuations[self._nodes(1)], self.search.discounts[0])
        shares /= self.totals[0]
        shares += (1 - shares.sum()) * self.search.uniform
        shares[UNKNOWN] *= self.search.unknown_weight
        return shares

    def _pass_down(self, included: Flags) -> tuple[Float64s, Float64s]:
        """Equations 4.60 and 4.61: an n-gram with a share passes on 1, and others all they got."""
        continuations, totals = self.counts.copy(), self.counts.copy()
        continuations[1 + START] = 0
        for order in range(len(self.starts) - 2, 1, -1):
            nodes = self._nodes(order)
            withheld = self.counts[nodes] - np.where(included[nodes], 1, continuations[nodes])
            np.subtract.at(continuations, self.suffixes[nodes], withheld)
            np.subtract.at(totals, self.suffixes[self.parents[nodes]], withheld)
        return continuations, totals


def cluster(search: NgramSearch, size: int) -> NgramTable:
    """A model of at most `size` unigrams, histories and shares."""
    # Shared distributions draw on n-grams that are too rare to keep, but sweeps must stay quick.
    search.prune_to(min(30 * size, 1_000_000 + 4 * size))
    wanted = size - search.n_units
    clustering = _Clustering(search)
    losses = np.sort(search.tree.losses())[::-1]
    price = max(float(losses[min(wanted, len(losses) - 1)]), 0.01)
    clustering.sweep(price)  # only to find what the lower orders are left to predict
    sweeps, cheap, dear = [], 0.0, math.inf
    for step in range(_SWEEPS):
        sweeps.append(clustering.sweep(price))
        search.report("clustering", step + 1, 0)
        ratio = sweeps[-1].size / wanted
        if 1 <= ratio <= _NEAR_ENOUGH:
            break
        cheap, dear = (price, dear) if ratio > 1 else (cheap, price)
        # Size falls about as the price rises. Each failed step is bolder, until one overshoots.
        price *= min(max(ratio / math.sqrt(_NEAR_ENOUGH), 0.5), 2) ** (1 + step)
        if not cheap < price < dear:
            price = math.sqrt(cheap * dear)
    members, keys, worths = min(sweeps, key=lambda s: (s.size < wanted, abs(s.size - wanted)))
    histories = np.flatnonzero(members)
    members[histories[wanted:]] = 0
    best = np.argsort(-worths, kind="stable")[: max(wanted - len(histories), 0)]
    return clustering.table(members, keys[np.sort(best)])
