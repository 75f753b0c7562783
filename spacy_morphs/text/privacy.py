"""Which strings of a text may identify someone or open something, and so stay out of any file.

A token is sensitive if it holds an address, or is a long one with a digit, as account numbers and
keys are. It is private if it is also rare: `covid-19` and a firm's own web address are not.
"""

import re
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence

from ._tokenizer import SHORTEST_CODE
from .addresses import find_addresses

LEAST_PUBLIC_COUNT = 5

_FEWEST_TOKENS, _MOST_SPARED = 30, 0.8
_DIGIT = re.compile(r"\d")
_ADDRESS_MARK = re.compile(r"\w@\w|://")
_HINT = re.compile(r"\d|[@.]\w|://")
# Scripts that are written without spaces end a run too, or a whole clause would be one.
_RUN = re.compile(
    r"[^\s\u0e00-\u0eff\u1000-\u109f\u1780-\u17ff\u3001-\u9fff\uff01-\uff0f\uff1a-\uff20]+"
)
_CORE = re.compile(r"[^\W_](?:.*[^\W_])?", re.DOTALL)


def is_sensitive(token: str) -> bool:
    if len(token) >= SHORTEST_CODE and _DIGIT.search(token):
        return True
    return bool(_ADDRESS_MARK.search(token)) or ("." in token and any(find_addresses(token)))


def private_tokens(counts: Mapping[str, int]) -> set[str]:
    """A token's uses add up whatever their case, and whatever punctuation is around them."""
    keys: dict[str, str] = {}
    totals: Counter[str] = Counter()
    for token, count in counts.items():
        if not token.isalpha() and is_sensitive(token):
            core = _CORE.search(token)
            keys[token] = key = (core[0] if core else token).casefold()
            totals[key] += count
    return {token for token, key in keys.items() if totals[key] < LEAST_PUBLIC_COUNT}


def can_spare(n_seen_once: int, n_tokens: int) -> bool:
    """Whether a model can do without the words seen once. A few sentences have little else."""
    return n_tokens >= _FEWEST_TOKENS and n_seen_once <= _MOST_SPARED * n_tokens


def sensitive_spans(text: str) -> Iterator[tuple[int, int]]:
    """Of the runs between white space, without the punctuation around them."""
    for run in _RUN.finditer(text) if _HINT.search(text) else ():
        if not run[0].isalpha() and is_sensitive(run[0]) and (core := _CORE.search(run[0])):
            yield run.start() + core.start(), run.start() + core.end()


def mask_private(texts: Sequence[str], mask: str) -> list[str]:
    """The texts with `mask` for each token that is private within them."""
    runs = (run for text in texts if _HINT.search(text) for run in _RUN.findall(text))
    if not (hidden := private_tokens(Counter(runs))):
        return list(texts)
    return [_RUN.sub(lambda run: mask if run[0] in hidden else run[0], text) for text in texts]
