"""How well the surprisal of words predicts the time that people take to recognise them."""

import math
import numbers
import warnings
from collections import Counter
from collections.abc import Mapping
from typing import Any, NamedTuple

import numpy as np

from ..._core.arrays import Float64s
from ...errors import InputError, MorphsWarning, OptionError, excerpt
from ...exports import public
from ...text.characters import Characters
from ..uncertainty import Interval, estimate
from .correlation import correlate, standardize

_LEAST_WORDS = 10


@public
class Correlation(NamedTuple):
    """How well one predictor follows reaction times.

    Attributes
    ----------
    predictor : str
        "length", "log frequency", or the name of a model.
    r : float
        Pearson's correlation.
    interval : Interval
        That of `r`.
    partial : float or None
        What is left of it once the baselines are regressed out. They themselves have None.
    words : int
        How many words it is over.
    """

    predictor: str
    r: float
    interval: Interval
    partial: float | None
    words: int


def evaluate_reaction_times(
    times: Mapping[str, float],
    models: Any = None,
    counts: Mapping[str, int] | None = None,
    *,
    log_times: bool = True,
    lang: str | None = None,
    confidence: float = 0.95,
    samples: int = 1000,
    seed: int = 0,
) -> list[Correlation]:
    """Correlate reaction times with length, log frequency and each model's surprisal.

    Parameters
    ----------
    times : mapping
        Each word with its time.
    models : object, optional
        A language model, a Baseline or categories segmenter, or a mapping of names to them.
    counts : mapping, optional
        Word counts, for the baseline of log frequency.
    log_times : bool, default True
        Take the logarithm of the times.
    lang : str, optional
        The language whose case rules match words with their counts.
    confidence : float, default 0.95
        The coverage of an interval, between 0 and 1.
    samples : int, default 1000
        How many times to resample.
    seed : int, default 0
        Seeds the resampling.

    Returns
    -------
    list of Correlation
        The baselines, and then the models.

    Raises
    ------
    InputError
        If there are under ten words, or a time has no logarithm.
    OptionError
        If a model gives words no probability.
    """
    words, observed = _observations(times, log_times)
    if not isinstance(models, Mapping):
        models = {} if models is None else {"surprisal": models}
    characters = Characters(lang=lang)
    names, columns = ["length"], [[len(characters.fold_clusters(word)) for word in words]]
    if counts is not None:
        names.append("log frequency")
        columns.append(_log_frequencies(words, counts, characters))
    n_baselines = len(names)
    names += models
    columns += [_surprisals(name, model, words) for name, model in models.items()]
    table = np.array([observed, *columns], float).T
    table = table[np.isfinite(table).all(axis=1)]
    if unscored := len(words) - len(table):
        message = f"left out {unscored:,} word(s) to which a model gives no probability"
        warnings.warn(message, MorphsWarning, stacklevel=2)
    if len(table) < _LEAST_WORDS:
        raise InputError(f"a correlation needs {_LEAST_WORDS} words or more, not {len(table)}")
    if not (table := standardize(table))[:, 0].any():
        raise InputError("all words have the same time")
    baselines = table[:, 1 : 1 + n_baselines]
    rest = (table - baselines @ np.linalg.lstsq(baselines, table, rcond=None)[0]).round(9)

    def row(column: int, name: str) -> Correlation:
        x, y = table[:, column].copy(), table[:, 0].copy()
        r, interval = estimate(
            lambda rows: float(correlate(x[rows], y[rows])),
            len(table),
            confidence=confidence,
            samples=samples,
            seed=seed,
        )
        partial = float(correlate(rest[:, column], rest[:, 0])) if column > n_baselines else None
        return Correlation(name, r, interval, partial, len(table))

    return [row(column, name) for column, name in enumerate(names, 1)]


def _observations(times: Mapping[str, float], log_times: bool) -> tuple[list[str], Float64s]:
    if not isinstance(times, Mapping):
        raise InputError(f"times must map each word to its time, not be {type(times).__name__}")
    for word, time in times.items():
        if not isinstance(word, str) or not isinstance(time, numbers.Real) or not np.isfinite(time):
            raise InputError(f"times must map words to numbers, not {word!r} to {time!r}")
        if log_times and time <= 0:
            raise InputError(
                f"{excerpt(word)} has the time {time:g}, which has no logarithm. For z-scores or "
                "log times, use --no-log-times (in Python, log_times=False)"
            )
    values = np.array(list(times.values()), float)
    return list(times), np.log(values) if log_times else values


def _log_frequencies(words: list[str], counts: Mapping[str, int], characters: Characters) -> Any:
    if not isinstance(counts, Mapping):
        raise InputError(f"counts must map each word to its count, not be {type(counts).__name__}")
    folded: Counter[str] = Counter()
    for word, count in counts.items():
        folded[characters.fold(word)] += count
    return [math.log1p(folded[characters.fold(word)]) for word in words]


def _surprisals(name: str, model: Any, words: list[str]) -> Any:
    if hasattr(model, "word_surprisals"):
        facts = model.info()
        # Kneser-Ney keeps the true counts of a word list only in n-grams that start a sentence.
        if facts.get("sentences") and facts["sentences"] == facts.get("tokens"):
            return model.score(zip(words)).log_probs / -math.log(2)
        return model.word_surprisals(words)
    # The consensus segmenter's costs compare the cuts of one word, and not one word with another.
    if getattr(model, "kind", None) == "segmenter" and model.method != "consensus":
        return [model.nbest(word, 1)[0].cost / math.log(2) for word in words]
    raise OptionError(
        f"{name}: {excerpt(repr(model))} gives words no probability. Use an n-gram model, or a "
        "segmenter of the method baseline or categories"
    )
