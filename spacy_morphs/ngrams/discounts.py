"""Kneser-Ney discounts: estimated from counts, or tuned on held-out text."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from .._core.arrays import Float64s, Int32s
from ._tuning import held_out_cost

Discounts = Float64s
"""A row for each order, with what is taken from a count of one, of two, and of more."""

FALLBACK = (0.5, 1.0, 1.5)
LEAST = 0.01  # so that every history leaves something for the units that it never saw

_PULL = 4.0  # nats for straying by 1 from the estimate, which is all that a few sentences can say


def estimate(counts_of_counts: Sequence[int], modified: bool) -> tuple[float, ...] | None:
    """From how many n-grams have a count of 1, 2, 3 and 4. None if there are too few to tell."""
    n = counts_of_counts
    if not all(n[: 4 if modified else 2]):
        return None
    single = n[0] / (n[0] + 2 * n[1])
    if not modified:
        return (max(single, LEAST),) * 3
    found = tuple(count - (count + 1) * single * n[count] / n[count - 1] for count in (1, 2, 3))
    return found if min(found) >= LEAST else None


class Trace(NamedTuple):
    """What the probabilities of a text's units depend on, apart from the discounts.

    A unit has `lengths[i]` links, from its longest history down to the empty one. A link is a row
    of `tallies` and the unit's count there. A row says how many units have a count of one, two and
    more, then the count that was pruned, and then the total.
    """

    tallies: Float64s
    lengths: Int32s
    rows: Int32s
    continuations: Int32s


def tune(
    trace: Trace, start: Discounts, prior: Discounts, uniform: float, modified: bool, steps: int
) -> tuple[Discounts, float]:
    """The discounts after up to `steps` steps of descent, and the text's cost in nats."""
    scaled = trace.tallies / trace.tallies[:, 4:]
    scaled[:, 4] = 1 / trace.tallies[:, 4]
    arguments = (scaled, trace.lengths, trace.rows, trace.continuations, uniform)
    if not steps:
        return start, held_out_cost(start, *arguments)[0]
    from scipy.optimize import minimize

    width = 3 if modified else 1
    # An order that few units reach has a flat cost, so it is stretched to converge with the rest.
    uses = np.bincount(trace.lengths, minlength=len(start) + 1)[:0:-1].cumsum()[::-1]
    stretch = np.sqrt(0.05 * uses + 2 * _PULL)[:, None]

    def discounts_at(point: Float64s) -> Discounts:
        return np.repeat(point.reshape(-1, width) / stretch, 3 // width, axis=1)

    def objective(point: Float64s) -> tuple[float, Float64s]:
        discounts = discounts_at(point)
        cost, gradient = held_out_cost(discounts, *arguments)
        gradient += 2 * _PULL * (discounts - prior)
        gradient = gradient.reshape(len(start), width, -1).sum(axis=2) / stretch
        return cost + _PULL * ((discounts - prior) ** 2).sum(), gradient.ravel()

    most = (np.arange(1, width + 1) - LEAST) * stretch
    found = minimize(
        objective,
        (start[:, :width] * stretch).ravel(),
        jac=True,
        method="L-BFGS-B",
        bounds=list(zip(np.repeat(LEAST * stretch, width), most.ravel(), strict=True)),
        options={"maxiter": steps, "ftol": 1e-6},
    )
    tuned = discounts_at(found.x)
    return tuned, float(found.fun - _PULL * ((tuned - prior) ** 2).sum())
