"""The small network that turns evidence into the odds of a cut, in any language.

Its weights were fitted on labelled words by tools/fit_combiner.py. See docs/methods.md.
"""

import json
from dataclasses import dataclass, fields
from functools import cache
from importlib import resources

import numpy as np

from .evidence import Evidence, Floats


@dataclass(frozen=True)
class Combiner:
    names: list[str]
    means: Floats
    scales: Floats
    hidden_weights: Floats
    hidden_biases: Floats
    output_weights: Floats
    output_bias: Floats

    def log_odds(self, evidence: Evidence) -> Floats:
        if self.names != list(evidence.columns):
            raise RuntimeError("the combiner was fitted on other evidence: fit it again")
        blocks = (
            np.einsum(
                "h,hi->i", self.output_weights, np.maximum(hidden + self.hidden_biases[:, None], 0)
            )
            for hidden in evidence.project(self.hidden_weights, self.means, self.scales)
        )
        return np.asarray(np.concatenate(list(blocks)) + self.output_bias)

    def to_json(self) -> str:
        values = {"names": self.names} | {
            field.name: getattr(self, field.name).astype(float).round(4).tolist()
            for field in fields(self)[1:]
        }
        lines = (f'"{name}": {json.dumps(value)}' for name, value in values.items())
        return "{\n" + ",\n".join(lines).replace("], [", "],\n  [") + "\n}\n"

    @classmethod
    def from_json(cls, text: str) -> "Combiner":
        values = json.loads(text)
        names = values.pop("names")
        return cls(names, **{name: np.array(value, np.float32) for name, value in values.items()})


@cache
def shipped_combiner() -> Combiner:
    return Combiner.from_json((resources.files(__package__) / "combiner.json").read_text("utf-8"))
