"""Choosing the n-grams: Kneser-Ney growing, then revised Kneser pruning (thesis, 4.4.2)."""

import math

import numpy as np

from .._core.arrays import Int32s
from ..progress import Progress
from . import discounts
from ._tree import NgramTree
from .discounts import Trace
from .options import NgramOptions

_GROW_THRESHOLD = 0.03
_GROW_SCALE = 0.015  # times the cube root of the units of text for each n-gram wanted
_LEAST_GROW_THRESHOLD = 0.002
_SAMPLE = 20_000  # units of the training text, whose cost is noted if no text is held out
# A history can gain little itself and still lead to longer ones that do, as when it is nearly
# always followed by a word boundary. So each repeat is credited with some bits: this times the
# square of the bits that a unit still costs, as there is little to find where little is unknown.
_PROMISE, _MOST_PROMISE = 0.025, 0.5
_SURPLUS = 1.5  # growing is redone unless it leaves pruning this much to choose from
_PRUNED_AT_ONCE = 0.4
_QUICK_STEPS, _FULL_STEPS = 3, 40


class NgramSearch:
    """A tree of n-grams with its discounts, which are kept up to date as it changes."""

    def __init__(
        self,
        text: Int32s,
        held_out: Int32s | None,
        n_units: int,
        unknown_weight: float,
        options: NgramOptions,
        progress: Progress | None,
    ) -> None:
        self.n_units, self.options, self.held_out = n_units, options, held_out
        self.unknown_weight, self.uniform = unknown_weight, 1 / (n_units - 2 + unknown_weight)
        self.report = progress or (lambda *_: None)
        self._text = text
        self.discounts: discounts.Discounts
        self._start()

    def grow(self, size: int | None) -> None:
        """Add orders, with enough n-grams to prune to `size`."""
        threshold = self.options.grow_threshold if self.options.grows else 0.0
        if threshold is not None or size is None:
            self._grow(_GROW_THRESHOLD if threshold is None else threshold)
        else:
            threshold = _GROW_SCALE * (len(self._text) / size) ** (1 / 3)
            self._grow(threshold)
            while threshold and len(self.tree) < _SURPLUS * size:
                threshold = threshold / 2 if threshold > _LEAST_GROW_THRESHOLD else 0.0
                self._start()
                self._grow(threshold)
        self.tree.stop_growing()

    def prune_to(self, size: int) -> None:
        """Prune the least useful n-grams, in rounds, until exactly `size` are left."""
        at_start = len(self.tree)
        while (excess := len(self.tree) - size) > 0:
            losses = self.tree.losses()
            # Each n-gram that goes changes what others are worth, so the size is neared by steps.
            wanted = min(math.ceil(_PRUNED_AT_ONCE * excess) + size // 100, len(losses))
            losses.partition(wanted - 1)
            threshold = float(losses[wanted - 1])
            del losses
            pruned = self.tree.prune(threshold, excess)
            self._settle(_QUICK_STEPS if pruned > size // 20 else None)
            self.report("pruning", at_start - len(self.tree), at_start - size)

    def prune_below(self, bits: float) -> None:
        self.tree.prune(bits * math.log(2), len(self.tree))
        self._settle(None)

    def finish(self, absorb: bool) -> None:
        """Tune in full. With `absorb`, the held-out text is then counted too."""
        self._settle(_FULL_STEPS)
        if absorb and self.held_out is not None:
            self.tree.absorb(self.held_out)
            self._settle(None)

    def tune(self, trace: Trace, steps: int = _FULL_STEPS) -> None:
        self.discounts, cost = discounts.tune(
            trace, self.discounts, self._estimates, self.uniform, self.options.modified, steps
        )
        self.curve.append(cost / len(trace.lengths) / math.log(2))

    def _start(self) -> None:
        self.tree = NgramTree(self._text, self.n_units, self.unknown_weight)
        fallback = discounts.FALLBACK if self.options.modified else discounts.FALLBACK[:1] * 3
        self._estimates = np.tile(fallback, (self.options.top_order + 1, 1))
        self.discounts = self._estimates.copy()
        self.curve: list[float] = []
        self.fallback_orders: set[int] = set()
        self._estimate(1)
        self._settle(0)

    def _grow(self, threshold: float) -> None:
        self.grow_threshold = threshold
        while self.tree.order < self.options.top_order:
            promise = min(_PROMISE * self.curve[-1] ** 2, _MOST_PROMISE)
            if not (added := self.tree.grow(threshold, promise)):
                break
            self._estimate(self.tree.order - 1)
            self._estimate(self.tree.order)
            self._settle(_QUICK_STEPS * bool(threshold) if added > len(self.tree) // 50 else None)
            self.report("growing", len(self.tree), 0)

    def _estimate(self, order: int) -> None:
        """The next order starts with the same discounts, as it has no counts yet."""
        found = discounts.estimate(self.tree.counts_of_counts(order), self.options.modified)
        self.fallback_orders.discard(order)
        if found is None:
            self.fallback_orders.add(order)
        self._estimates[order - 1] = found or self._estimates[-1]
        self.discounts[order - 1 : order + 1] = self._estimates[order - 1]

    def _settle(self, steps: int | None) -> None:
        """Tune for `steps` steps and note the cost, unless the change was too small for that."""
        if steps is not None:
            if self.held_out is None:
                self.tune(Trace(*self.tree.trace(self._text[:_SAMPLE])[1:]), 0)
            else:
                self.tune(Trace(*self.tree.trace(self.held_out)[1:]), steps)
        self.tree.smooth(self.discounts)
