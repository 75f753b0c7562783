"""The small network that turns evidence into the odds of a cut, in any language.

Its weights were fitted on labelled words by tools/fit_combiner.py. See docs/methods.md.
"""

import numpy as np

from ..._core.arrays import Float32s
from ...models.network import Network, shipped_network
from .evidence import Evidence


def log_odds(evidence: Evidence, network: Network | None = None) -> Float32s:
    network = network or shipped_combiner()
    network.require_features(evidence.columns)
    blocks = evidence.project(network.hidden_weights, network.means, network.scales)
    return np.concatenate([network.finish(hidden) for hidden in blocks])


def shipped_combiner() -> Network:
    return shipped_network(__package__, "combiner.json")
