"""Linear interpolation of n-gram models and a cache (review, 2.4).

Models are mixed at the tokens that they are given. Each pays for what it does not know, imported
ones too, so they can differ in units and vocabulary.
"""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any

import numpy as np

from .._core.arrays import Flags, Float32s, Float64s
from ..about import __version__
from ..checks import real_number, whole_number
from ..errors import InputError, OptionError
from ..io.model_file import ModelFile
from ..text._tokenizer import Tokenizer
from .base import LanguageModel
from .cache import cache_log_probs
from .model import NgramModel
from .scores import Scores
from .tokens import START, Sentence, TokenNumbers, number_tokens

MAX_CACHE = 1_000_000


class Mixture(LanguageModel):
    """A linear interpolation of n-gram models, from `interpolate` or `load`.

    Attributes
    ----------
    models : tuple of NgramModel
        What it mixes.
    weights : tuple of float
        One for each model, and then the cache's if there is one.
    cache : int
        How many recent tokens it also predicts from.
    """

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
        self._text_rules = max(model._text_rules for model in self.models)

    def score(self, sentences: Iterable[Sentence]) -> Scores:
        return next(self.score_batches([sentences]))

    def score_batches(self, batches: Iterable[Iterable[Sentence]]) -> Iterator[Scores]:
        recent: list[str] = []
        for sentences in batches:
            text, names = number_tokens(sentences)
            rows, unknown = _model_rows(self.models, text, names)
            log_probs = _mix(rows, self.weights[: len(self.models)])
            if self.cache:
                places = np.flatnonzero(text != START)
                numbers = {name: number for number, name in enumerate(names)}
                earlier = np.array([numbers.get(name, START) for name in recent], np.int32)
                cached = cache_log_probs(np.append(earlier, text[places]), self.cache)
                both = np.stack([log_probs[places], cached[len(recent) :]])
                mixed = _mix(both, [sum(self.weights[:-1]), self.weights[-1]])
                skipped = 0 if recent else 1  # an empty cache has no say
                log_probs[places[skipped:]] = mixed[skipped:]
                recent += [names[number] for number in text[places[-self.cache :]].tolist()]
                del recent[: -self.cache]
            yield self._scores(text, names, log_probs.astype(np.float32), unknown)

    def __len__(self) -> int:
        return sum(map(len, self.models))

    def __repr__(self) -> str:
        cache = f" and a cache of {self.cache:,} tokens" if self.cache else ""
        return f"<mixture of {len(self.models)} n-gram model(s){cache}>"

    def _isolated_log_probs(self, text: TokenNumbers, names: list[str]) -> Float32s:
        rows, _ = _model_rows(self.models, text, names, isolated=True)
        return _mix(rows, self.weights[: len(self.models)]).astype(np.float32)

    @property
    def _tokenizer(self) -> Tokenizer | None:
        own = [model._tokenizer for model in self.models]
        return None if None in own else own[0]

    @property
    def _cuts_tokens(self) -> bool:
        return all(model._cuts_tokens for model in self.models)

    def _facts(self) -> dict[str, Any]:
        return {
            "ngrams": len(self),
            "by_model": list(map(len, self.models)),
            "weights": list(self.weights),
            **self._summary,
            "options": {"cache": self.cache},
        }

    def _fill(self, file: ModelFile) -> None:
        file.header |= {"weights": self.weights, "cache": self.cache, "summary": self._summary}
        for number, model in enumerate(self.models):
            file.put_part(f"model{number}", model._pack())

    @classmethod
    def _unpack(cls, file: ModelFile) -> "Mixture":
        models: list[NgramModel] = []
        while (part := file.part(f"model{len(models)}")) is not None:
            models.append(NgramModel._unpack(part))
        weights, cache = file.value("weights", list), file.value("cache", int)
        return cls(models, weights, cache, file.value("summary", dict))


def interpolate(
    models: Iterable[NgramModel],
    held_out: Iterable[Sentence] | None = None,
    *,
    weights: Sequence[float] | None = None,
    cache: int = 0,
) -> Mixture:
    """Mix n-gram models, and a cache of recent tokens.

    Parameters
    ----------
    models : iterable of NgramModel
        They may differ in units and vocabulary.
    held_out : iterable, optional
        Sentences to find the weights from.
    weights : sequence of float, optional
        In place of `held_out`: one for each model, and then the cache's. They add up to 1.
    cache : int, default 0
        How many recent tokens to predict from as well.

    Returns
    -------
    Mixture
        The mixture.

    Raises
    ------
    InputError
        If the models are not n-gram models, or take differently marked text.
    OptionError
        Unless just one of `held_out` and `weights` is given.
    """
    from .corpus import read_corpus
    from .mixture_weights import fit_weights

    checked = _checked_models(models, cache)
    summary: dict[str, Any] = {"version": __version__}
    if weights is not None and held_out is None:
        return Mixture(checked, weights, cache, summary)
    if weights is not None or held_out is None:
        raise OptionError("give either held-out text to find the weights from, or the weights")
    names, text, _ = read_corpus(held_out, None, None, "held_out")
    rows = _model_rows(checked, text, names)[0][:, text != START]
    summary |= {"sentences": len(text) - rows.shape[1]}
    summary |= {"tokens": rows.shape[1] - summary["sentences"]}
    if cache:
        cached = cache_log_probs(text[text != START], cache)
        rows = np.vstack([rows, cached])[:, 1:]
    found, curve = fit_weights(rows)
    return Mixture(checked, found, cache, summary | {"curve": curve})


def _model_rows(
    models: Sequence[NgramModel], text: TokenNumbers, names: list[str], isolated: bool = False
) -> tuple[Float64s, Flags]:
    """A row of log probabilities for each model, and the tokens that none of them knows."""
    found = [model._token_log_probs(text, names, True, isolated) for model in models]
    log_probs, unknown = zip(*found, strict=True)
    return np.array(log_probs, np.float64), np.logical_and.reduce(unknown)


def _mix(log_probs: Float64s, weights: Sequence[float]) -> Float64s:
    shares = np.array(weights) / sum(weights)
    with np.errstate(divide="ignore"):
        mixed: Float64s = np.logaddexp.reduce(log_probs + np.log(shares)[:, None], axis=0)
    return mixed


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
