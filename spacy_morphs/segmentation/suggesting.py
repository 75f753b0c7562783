"""Choosing the words whose labels would teach a model most."""

import heapq
from collections import Counter
from collections.abc import Iterable, Iterator

from ..checks import strings, whole_number
from ..errors import InputError
from ..models.base import Model, segmenter_of
from .segmenter import Segmenter

_SURVEYED_WORDS = 20_000
# Letters before and after a cut.
_CONTEXTS = [(2, 1), (1, 2), (0, 3), (3, 0), (0, 2)]
# A model can be sure and wrong, as when the labeller's conventions are not its own.
_LEAST_DOUBT = 0.15
_WORTH_ONCE_SEEN = 0.1

_Context = tuple[str, str]


def suggest(model: Model, n: int = 100, words: Iterable[str] | None = None) -> dict[str, list[str]]:
    """Choose the words that are most worth labelling next.

    Together they cover the letter contexts in which the model is most often in doubt. Labelled and
    fixed words are left out.

    Parameters
    ----------
    model : Model
        A segmenter, or a model that carries one.
    n : int, default 100
        How many words.
    words : iterable of str, optional
        The words to choose from. By default, the training words.

    Returns
    -------
    dict
        Each word with the model's guess, the best first.

    Raises
    ------
    InputError
        If there is no segmenter.
    """
    model = segmenter_of(model)
    if not isinstance(model, Segmenter):
        raise InputError(f"expected a segmenter, not {type(model).__name__}. For a file, use load")
    n, fold = whole_number("n", n, 1), model._rules.normalizer.fold
    known = [word for word, _ in model._words.items()]
    survey = known[:: max(len(known) // max(_SURVEYED_WORDS, 2 * n), 1)]
    real = {fold(word): word for word in model._spellings}
    candidates = [real.get(w, w) for w in survey] if words is None else strings("words", words)
    taken = set(map(fold, model._rules.fixed))
    spellings = {
        key: word
        for word in reversed(candidates)
        if (key := fold(word)) not in taken and word.split() == [word]
    }
    worth: Counter[_Context] = Counter()
    for word in survey or spellings:
        for context, doubt in _doubts(model, word):
            worth[context] += doubt  # type: ignore[assignment]
    chosen = _cover({key: dict(_doubts(model, key)) for key in spellings}, worth, n)
    return {spellings[key]: model.segment(spellings[key]) for key in chosen}


def _doubts(model: Segmenter, word: str) -> Iterator[tuple[_Context, float]]:
    marked = f" {word} "
    for at, chance in enumerate(model.cut_probabilities(word), 2):
        if 0 < chance < 1:  # the text rules settle the others
            doubt = min(chance, 1 - chance) + _LEAST_DOUBT * chance
            for before, after in _CONTEXTS:
                yield (marked[max(at - before, 0) : at], marked[at : at + after]), doubt


def _cover(doubts: dict[str, dict[_Context, float]], worth: Counter[_Context], n: int) -> list[str]:
    """Greedily. A word's gain can only fall, so it is worked out again only when it leads."""
    left = {context: value**0.5 for context, value in worth.items()}

    def loss(word: str) -> float:
        return -sum(left.get(context, 0) * doubt**0.5 for context, doubt in doubts[word].items())

    heap = [(loss(word), word) for word in doubts if doubts[word]]
    heapq.heapify(heap)
    chosen: list[str] = []
    while heap and len(chosen) < n:
        _, word = heapq.heappop(heap)
        if heap and (entry := (loss(word), word)) > heap[0]:
            heapq.heappush(heap, entry)
            continue
        chosen.append(word)
        for context in doubts[word].keys() & left.keys():
            left[context] *= _WORTH_ONCE_SEEN
    return chosen
