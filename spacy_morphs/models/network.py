"""A network with one hidden layer, whose weights ship with the package and suit any language."""

import json
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, fields
from functools import cache
from importlib import resources
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import Float32s

Features = Mapping[str, NDArray[Any]]


@dataclass(frozen=True)
class Network:
    """It avoids BLAS, whose rounding can depend on its number of threads."""

    names: list[str]
    means: Float32s
    scales: Float32s
    hidden_weights: Float32s
    hidden_biases: Float32s
    output_weights: Float32s
    output_bias: Float32s

    def log_odds(self, features: Features) -> Float32s:
        self.require_features(features)
        inputs = standardize(np.array(list(features.values()), np.float32), self.means, self.scales)
        return self.finish(np.einsum("fh,fi->hi", self.hidden_weights, inputs))

    def finish(self, hidden: Float32s) -> Float32s:
        """From the inputs times the hidden weights, by unit and item."""
        active = np.maximum(hidden + self.hidden_biases[:, None], 0)
        return np.asarray(np.einsum("h,hi->i", self.output_weights, active) + self.output_bias)

    def require_features(self, names: Iterable[str]) -> None:
        if self.names != list(names):
            raise RuntimeError("the network was fitted on other features: fit it again")

    def to_json(self) -> str:
        values = {"names": self.names} | {
            field.name: getattr(self, field.name).astype(float).round(4).tolist()
            for field in fields(self)[1:]
        }
        lines = (f'"{name}": {json.dumps(value)}' for name, value in values.items())
        return "{\n" + ",\n".join(lines).replace("], [", "],\n  [") + "\n}\n"

    @classmethod
    def from_json(cls, text: str) -> "Network":
        values = json.loads(text)
        names = values.pop("names")
        return cls(names, **{name: np.array(value, np.float32) for name, value in values.items()})


def standardize(block: Float32s, means: Float32s, scales: Float32s) -> Float32s:
    """In place, with a row for each feature."""
    block -= means[:, None]
    block /= scales[:, None]
    return np.clip(block, -5, 5, out=block)


@cache
def shipped_network(package: str, name: str) -> Network:
    return Network.from_json((resources.files(package) / name).read_text("utf-8"))
