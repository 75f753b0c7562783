"""Putting words into classes, by the exchange algorithm on class-bigram likelihood."""

from ..._core.arrays import UInt32s
from ...progress import Progress
from ._exchange import Exchange

_FIRST_WORDS_PER_CLASS = 20


def default_class_count(n_words: int, most: int) -> int:
    return max(1, min(most, round(n_words**0.5)))


def exchange_words(
    text: UInt32s,
    n_words: int,
    n_classes: int,
    max_epochs: int,
    tolerance: float,
    progress: Progress | None,
) -> tuple[Exchange, list[float]]:
    """Words go commonest first, and the last stands for all later ones. The curve is in nats."""
    exchange = Exchange(text, n_words, n_classes + 1)
    curve = [-exchange.log_likelihood()]
    # The common words settle first, cheaply, and then give the others telling contexts.
    for _ in range(3):
        exchange.sweep(min(n_words, _FIRST_WORDS_PER_CLASS * n_classes))
    for epoch in range(max_epochs):
        moved = exchange.sweep(n_words)
        curve.append(-exchange.log_likelihood())
        if progress:
            progress("word classes", epoch + 1, max_epochs)
        if moved <= tolerance * n_words:
            break
    return exchange, curve
