"""Learning which words are also written without their marks, as `église` is in `EGLISE`.

A bare spelling is only a variant if it is no commoner than the language's habit explains. French
leaves the mark off é in one use of a hundred, and off É in one of ten. Spanish hardly ever leaves
it off ñ, and so `ano` stays a word of its own, rare as it is beside `año`.
"""

import re
import unicodedata
from collections import Counter, defaultdict
from collections.abc import Callable, Collection, Iterable, Mapping
from itertools import filterfalse
from statistics import quantiles

from .training_counts import TrainingCounts

_MOST_WORDS, _RANKS, _JUDGED_WORDS = 15_000, 60_000, 3000
_FEWEST_EXAMPLES = 8
_HABIT = 0.01  # the share of a letter's uses that lack its mark, if that is usual
_WIDEST_SPREAD, _HIGHEST_QUARTILE = 8, 0.7
_ABOVE_HABIT, _ABOVE_HABIT_INITIAL = 1.5, 10
# Two short words often differ in a mark alone. Two long ones that do are nearly always related.
_SHORTEST, _MIDDLING, _LONG = 3, 5, 7
# Bare uses for each marked one.
_MOST_INITIAL, _MOST_IN_CAPITALS, _MOST_UNUSUAL = 0.5, 0.4, 0.03
_RIVAL_SHARE = 0.1

_OFF_IN_CAPITALS = "áàâéèêëíìîïóòôúùûýÿç"  # by a convention of print, even in careful text
_BARE = {"ı": "i", "ł": "l", "đ": "d", "ø": "o", "ة": "ه"}  # Unicode sets no mark apart
_OWN_LETTERS = "йўѓќї"

_Habits = Mapping[tuple[str, bool], float]
"""By letter, and whether it starts the word: the usual share of uses without its mark."""


def learn_variants(
    counts: TrainingCounts, fold: Callable[[str], str], least_count: int
) -> tuple[dict[str, str], dict[str, str]]:
    """By bare spelling: the variants in any case, and those in capitals alone."""
    words = list(filterfalse(str.isascii, counts.ranked(_RANKS)))
    alphabet = set("".join(set("".join(words))).lower())
    letters = {letter: bare for letter in alphabet if (bare := _bare(letter)) != letter}
    judged = _with_any(letters, words, counts, fold, _JUDGED_WORDS)
    habits = _habits(judged, counts, str.maketrans(letters))
    loose = {letter for letter, _ in habits}.union(_OFF_IN_CAPITALS).intersection(letters)
    marked = _with_any(loose, words, counts, fold, _MOST_WORDS)
    table = str.maketrans({letter: letters[letter] for letter in loose})
    sources: dict[str, list[str]] = defaultdict(list)
    for word, _ in marked.most_common():
        if (bare := word.translate(table)) != word and fold(word) == word:
            for each in {bare, bare[0] + word[1:]} - {word}:
                sources[each].append(word)
    anywhere, in_capitals = {}, {}
    for bare, (word, *rivals) in sorted(sources.items()):
        if (count := marked[word]) < least_count or len(bare) < _SHORTEST:
            continue
        ratio = max(marked.get(bare, 0), counts.uses(bare)) / count
        habit = min(habits.get(each, habits.get((each[0], False), 0)) for each in _lost(bare, word))
        is_clear = not rivals or marked[rivals[0]] < _RIVAL_SHARE * count
        most = _MOST_INITIAL if bare[1:] == word[1:] else _MOST_IN_CAPITALS
        if is_clear and _is_only_a_variant(bare, word, ratio, habit):
            anywhere[bare] = word
        elif ratio <= (most if habit else _MOST_UNUSUAL) and bare != bare.upper():
            in_capitals[bare] = word
    return anywhere, in_capitals


def _is_only_a_variant(bare: str, word: str, ratio: float, habit: float) -> bool:
    """Even in small letters. `ratio` is of its uses to those of `word`."""
    is_initial = bare[1:] == word[1:]
    most = min(_ABOVE_HABIT_INITIAL * habit, _MOST_INITIAL) if is_initial else _ABOVE_HABIT * habit
    if ratio > most:
        return False
    if is_initial:
        return habit > 0 or len(bare) >= _MIDDLING
    return len(bare) >= _LONG or (len(bare) >= _MIDDLING and habit > 0 and not ratio)


def _with_any(
    letters: Collection[str],
    words: list[str],
    counts: TrainingCounts,
    fold: Callable[[str], str],
    size: int,
) -> Counter[str]:
    """The commonest of `words` that have one of these letters, in small letters."""
    found: Counter[str] = Counter()
    if letters:
        own = "".join(letters)
        chosen = filter(str.isalpha, filter(re.compile(f"[{own}{own.upper()}]").search, words))
        for word, count in counts.commonest(size, chosen):
            found[word if word == word.lower() else fold(word)] += count
    return found


def _habits(marked: Counter[str], counts: TrainingCounts, table: Mapping[int, str]) -> _Habits:
    """Those that are habits, judged by common words with one mark."""
    ratios = defaultdict(list)
    for word, count in marked.items():
        bare = word.translate(table)
        if count > 0 and len(bare) >= _MIDDLING and len(lost := set(_lost(bare, word))) == 1:
            ratios[lost.pop()].append(counts.uses(bare) / count)
    usual = {mark: quantiles(own) for mark, own in ratios.items() if len(own) >= _FEWEST_EXAMPLES}
    # A habit touches all words much alike. Where bare twins are other words, they vary widely.
    habits = {
        mark: middle
        for mark, (low, middle, high) in usual.items()
        if middle >= _HABIT and middle <= _WIDEST_SPREAD * low and high <= _HIGHEST_QUARTILE
    }
    # A letter that is too rare to judge goes with the others, if print allows it.
    rare = [(letter, False) for letter in _OFF_IN_CAPITALS if (letter, False) not in usual]
    return habits | dict.fromkeys(rare if habits else [], _HABIT)


def _lost(bare: str, word: str) -> Iterable[tuple[str, bool]]:
    """Each letter that lost its mark, and whether it is the first."""
    return ((own, i == 0) for i, own in enumerate(word) if own != bare[i])


def _bare(letter: str) -> str:
    base, *marks = list(unicodedata.normalize("NFD", letter))
    # Not a Hangul syllable, nor voiced kana.
    is_accented = marks and all(unicodedata.combining(mark) >= 200 for mark in marks)
    return base if is_accented and letter not in _OWN_LETTERS else _BARE.get(letter, letter)
