"""Linear interpolation of n-gram models and a cache, with weights by EM (review, 2.4).

Models are mixed at the tokens that they are given. Each pays for what it does not know, imported
ones too, so they can differ in units and vocabulary.
"""

import copy
import math
from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ...about import __version__
from ...errors import InputError, OptionError
from ...model_file import ModelFile
from ..options import real_number, whole_number
from .base import LanguageModel, Sentence, check_sentences
from .cache import cache_probabilities
from .corpus import read_corpus
from .model import NgramModel
from .scores import Scores
from .units import RESERVED, START, token_reader

MAX_CACHE = 1_000_000

_MOST_STEPS = 200
_LEAST_GAIN = 1e-7  # nats a token
_LEAST_WEIGHT = 1e-6  # so that a cache never takes all, which would make new tokens impossible

Reals = NDArray[np.float64]


class Mixture(LanguageModel):
    """Models with `weights`. If there is a `cache`, the last weight is its."""

    method = "mixture"

    def __init__(
        self,
        models: Sequence[NgramModel],
        weights: Sequence[float],
        cache: int,
        summary: dict[str, Any],
    ) -> None:
        self.models, self.cache = _checked_models(models, cache), int(cache)
        self.weights = _checked_weights(weights, len(self.models), bool(cache))
        self.marker, self._summary = self.models[0].marker, summary

    def score(self, sentences: Iterable[Sentence]) -> Scores:
        """Score a text. The cache starts empty, and lasts from one sentence to the next."""
        return next(self.score_batches([sentences]))

    def score_batches(self, batches: Iterable[Iterable[Sentence]]) -> Iterator[Scores]:
        recent: list[str] = []
        for sentences in batches:
            check_sentences(sentences)
            reader = token_reader()
            text, tokens = reader.read(sentences), reader.new_tokens()
            columns, unknown = _model_columns(self.models, text, tokens)
            log_probs = _mix(columns, self.weights[: len(self.models)])
            if self.cache:
                places, names = np.flatnonzero(text != START), [*RESERVED, *tokens]
                numbers = {name: number for number, name in enumerate(names)}
                earlier = np.array([numbers.get(name, START) for name in recent], np.int32)
                cached = cache_probabilities(np.append(earlier, text[places]), self.cache)
                both = np.stack([log_probs[places], _log(cached[len(recent) :])])
                mixed = _mix(both, [sum(self.weights[:-1]), self.weights[-1]])
                skipped = 0 if recent else 1  # an empty cache has no say
                log_probs[places[skipped:]] = mixed[skipped:]
                recent += [names[number] for number in text[places[-self.cache :]].tolist()]
                del recent[: -self.cache]
            yield self._scores(text, tokens, log_probs.astype(np.float32), unknown)

    def __len__(self) -> int:
        return sum(map(len, self.models))

    def __repr__(self) -> str:
        cache = f" and a cache of {self.cache:,} tokens" if self.cache else ""
        return f"<mixture of {len(self.models)} n-gram model(s){cache}>"

    def _isolated_log_probs(
        self, text: NDArray[np.int32], tokens: list[str]
    ) -> NDArray[np.float32]:
        columns, _ = _model_columns(self.models, text, tokens, isolated=True)
        return _mix(columns, self.weights[: len(self.models)]).astype(np.float32)

    def _facts(self) -> dict[str, Any]:
        return {
            "ngrams": len(self),
            "by_model": list(map(len, self.models)),
            "weights": list(self.weights),
            **copy.deepcopy(self._summary),
            "options": {"cache": self.cache},
        }

    def _fill(self, file: ModelFile) -> None:
        file.header |= {"weights": self.weights, "cache": self.cache, "summary": self._summary}
        for number, model in enumerate(self.models):
            file.put_part(f"model{number}", model.to_file())

    @classmethod
    def from_file(cls, file: ModelFile) -> "Mixture":
        models: list[NgramModel] = []
        while (part := file.part(f"model{len(models)}")) is not None:
            models.append(NgramModel.from_file(part))
        weights, cache = file.value("weights", list), file.value("cache", int)
        return cls(models, weights, cache, file.value("summary", dict))


def interpolate(
    models: Iterable[NgramModel],
    held_out: Iterable[Sentence] | None = None,
    *,
    weights: Sequence[float] | None = None,
    cache: int = 0,
) -> Mixture:
    """Mix models, and a cache of the last `cache` tokens, by weights that suit `held_out` best.

    Or give the `weights`, with the cache's last.
    """
    checked = _checked_models(models, cache)
    summary: dict[str, Any] = {"version": __version__}
    if weights is not None and held_out is None:
        return Mixture(checked, weights, cache, summary)
    if weights is not None or held_out is None:
        raise OptionError("give either held-out text to find the weights from, or the weights")
    names, text, _ = read_corpus(held_out, None, None, "held_out")
    columns = _model_columns(checked, text, names[len(RESERVED) :])[0][:, text != START]
    summary |= {"sentences": len(text) - columns.shape[1]}
    summary |= {"tokens": columns.shape[1] - summary["sentences"]}
    if cache:
        cached = _log(cache_probabilities(text[text != START], cache))
        columns = np.vstack([columns, cached])[:, 1:]
    found, curve = _fit_weights(columns)
    return Mixture(checked, found, cache, summary | {"curve": curve})


def _fit_weights(log_probs: Reals) -> tuple[list[float], list[float]]:
    """The weights of the rows, and the bits per token before each step."""
    tops = log_probs.max(axis=0)
    scaled, offset = np.exp(log_probs - tops), float(tops.mean())
    weights, costs = np.full(len(scaled), 1 / len(scaled)), [math.inf]
    for _ in range(_MOST_STEPS):
        parts = scaled * weights[:, None]
        mixed = parts.sum(axis=0)
        costs.append(-float(np.log(mixed).mean()) - offset)
        if costs[-2] - costs[-1] < _LEAST_GAIN:
            break
        weights = np.maximum((parts / mixed).mean(axis=1), _LEAST_WEIGHT)
        weights /= weights.sum()
    return weights.tolist(), [round(cost / math.log(2), 4) for cost in costs[1:]]


def _model_columns(
    models: Sequence[NgramModel], text: NDArray[np.int32], tokens: list[str], isolated: bool = False
) -> tuple[Reals, NDArray[np.bool_]]:
    """A row of log probabilities for each model, and the tokens that none of them knows."""
    found = [model.token_log_probs(text, tokens, True, isolated) for model in models]
    log_probs, unknown = zip(*found, strict=True)
    return np.array(log_probs, np.float64), np.logical_and.reduce(unknown)


def _mix(log_probs: Reals, weights: Sequence[float]) -> Reals:
    shares = np.array(weights) / sum(weights)
    mixed: Reals = np.logaddexp.reduce(log_probs + _log(shares)[:, None], axis=0)
    return mixed


def _log(values: Reals) -> Reals:
    with np.errstate(divide="ignore"):
        return np.log(values)


def _checked_models(models: Iterable[NgramModel], cache: int) -> tuple[NgramModel, ...]:
    whole_number("cache", cache, 0, MAX_CACHE)
    found = tuple(models) if isinstance(models, Iterable) else ()
    if not found or not all(isinstance(model, NgramModel) for model in found):
        raise InputError(
            "models must be a list of models from train_ngrams or import_arpa. "
            "To add to a mixture, pass its models"
        )
    if len(markers := sorted({model.marker for model in found})) > 1:
        raise InputError(
            f"these models take text that is marked in different ways: {', '.join(markers)}"
        )
    return found


def _checked_weights(weights: Sequence[float], n_models: int, cached: bool) -> tuple[float, ...]:
    given = weights if isinstance(weights, Iterable) else ()
    found = tuple(real_number("a weight", weight, 0, 1) for weight in given)
    if len(found) != n_models + cached or abs(sum(found) - 1) > 1e-3:
        raise OptionError(
            f"there must be {n_models + cached} weights that add up to 1: one for each model"
            + ", and then the cache's" * cached
        )
    if not any(found[:n_models]):
        raise OptionError("a cache cannot have all the weight, as it knows no new token")
    return found
