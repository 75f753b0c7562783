"""Learning what is joined to words by an apostrophe or a colon: `l'`, `'s`, `'da`, `:n`.

One side of such a joint is a clitic if the other is mostly a common word. So `l'` is one, and
neither the `o'` of `O'Brien` nor the `'t` of `didn't` is.
"""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from itertools import filterfalse
from typing import NamedTuple

from .privacy import is_sensitive
from .training_counts import TrainingCounts

_JOINT = re.compile("['\u2019\u2018\u02bc\u00b4\u2032\uff07\u05f3:]")
_JOINED = re.compile(r"([^\W_]+|[§%])(['\u2019:])([^\W\d_]+)")
_LONGEST_PROCLITIC, _LONGEST_ENCLITIC, _LONGEST_SPLIT_OFF = 7, 14, 2
_COMMONEST, _VERY_COMMON, _COMMON = 200, 1000, 30_000  # ranks
_LEAST_FREE_USES = 0.2  # of a host alone, for each with the clitic
_FEWEST_HOSTS, _JUDGED_HOSTS, _LEAST_FREE_SHARE = 3, 15, 0.6
_MANY_HOSTS, _WIDELY_JUDGED, _MANY_HOSTS_SHARE, _LONG_HOST = 4, 60, 0.15, 5
_LEAST_NAMES, _MOST_OF_ONE_SUFFIX = 0.8, 0.3  # shares of the words with a joint
_LEAST_USE, _LEAST_EXPLAINED = 0.001, 0.3  # shares of the uses of words with a joint
_LEAST_UNCOUNTED = 0.03  # of those words, for a clitic in a list without counts
_FEWEST_TO_JUDGE = 30
_FEW_USES = 10  # of a name, which may never stand alone
_MOST_LEFT_JOINED = 0.02
_FEWEST_OPEN = 12  # suffixes after a joint, for any other to count as one too
_MOST_WHOLES = 5000


@dataclass(frozen=True)
class Clitics:
    forms: tuple[str, ...] = ()
    """Each with its joint. A joint alone says that any suffix can follow it."""
    wholes: tuple[str, ...] = ()
    """Common words with a joint that is not a clitic's."""

    @property
    def is_apostrophe_a_letter(self) -> bool:
        return len(self.wholes) >= _FEWEST_TO_JUDGE and not any("'" in form for form in self.forms)


class _Side(NamedTuple):
    """One side of a joined word, seen as a clitic."""

    form: str
    host: str
    uses: int
    host_count: int
    is_after_name: bool = False


_Sides = tuple[_Side, _Side]


def has_joint(word: str) -> bool:
    return bool(_JOINT.search(word))


def learn_clitics(counts: TrainingCounts, fold: Callable[[str], str], least_count: int) -> Clitics:
    spellings = defaultdict(list)
    for word in filter(has_joint, filterfalse(str.isalpha, counts.counts)):
        spellings[fold(word)].append(word)
    words = _joined_words(counts, spellings)
    with_colon = [sides for sides in words if sides[1].form[0] == ":"]
    with_apostrophe = [sides for sides in words if sides[1].form[0] != ":"]
    commonest, common = counts.count_at(_COMMONEST), counts.count_at(_COMMON)

    def is_common_word(side: _Side) -> bool:
        """An apostrophe can be a letter, and any two letters occur alone now and then."""
        least = common if len(side.host) > 2 else commonest
        return _is_free(side) and (side.host[-1].isdigit() or side.host_count >= least)

    lefts = _by_form(left for left, _ in with_apostrophe)
    proclitics = _proclitics(lefts, is_common_word, counts)
    found = _settled(
        with_apostrophe, proclitics, least_count, lambda s: len(s.host) > 1 and is_common_word(s)
    )
    if counts.are_equal and "'" not in found:
        forms = Counter(side.form for sides in with_apostrophe for side in sides)
        found = {form for form in found if forms[form] >= _LEAST_UNCOUNTED * len(with_apostrophe)}
    # If that explains little, it is a letter, as in Ukrainian and Hebrew, and those are chance.
    explained = _uses(sides for sides in with_apostrophe if _is_explained(sides, found))
    is_judged = len(with_apostrophe) >= _FEWEST_TO_JUDGE
    is_letter = is_judged and explained < _LEAST_EXPLAINED * _uses(with_apostrophe)
    found = (set() if is_letter else found) | _settled(with_colon, set(), least_count, _is_free)
    # `Kur'an'ı` shows that `Kur'an` is a word, even where any suffix can follow an apostrophe.
    hosts = {key.rpartition("'")[0] for key in spellings if key.count("'") > 1}
    listed = {form for form in found if len(form) > 1}
    wholes = [
        word
        for left, right in words
        if left.uses >= least_count and not is_sensitive(left.form + left.host)
        if not _is_explained(
            (left, right), listed if (word := left.form + left.host) in hosts else found
        )
    ]
    if not (is_letter or counts.are_equal or "'" in found):
        found.update(_split_off(counts, fold, lefts, least_count))
    return Clitics(tuple(sorted(found)), tuple(sorted(wholes[:_MOST_WHOLES])))


def _proclitics(
    lefts: dict[str, list[_Side]], is_host: Callable[[_Side], bool], counts: TrainingCounts
) -> set[str]:
    very_common, commonest = counts.count_at(_VERY_COMMON), counts.count_at(_COMMONEST)
    found, elided = set(), Counter[str]()
    candidates = {
        form: own[:_WIDELY_JUDGED]
        for form, own in lefts.items()
        if len(form) <= _LONGEST_PROCLITIC + 1 and form[:-1].isalpha()
    }
    for form, own in candidates.items():
        hosts = list(filter(is_host, own))
        # A noun is often commoner with its article than without, so many hosts do as well as most.
        n_long = sum(len(side.host) >= _LONG_HOST for side in hosts)
        is_frequent = sum(side.uses for side in lefts[form]) >= commonest
        has_many = is_frequent and n_long >= max(_MANY_HOSTS, _MANY_HOSTS_SHARE * len(own))
        if has_many or (
            _mostly(own, is_host) and sum(side.host_count >= very_common for side in hosts) > 1
        ):
            found.add(form)
        if has_many:
            elided.update({side.host: side.uses for side in lefts[form]})
    # In a language that elides so much, less will do: `c'est` and `s'agit` follow `l'eau`.
    for form, own in candidates.items() if elided else ():
        shared = [side._replace(host_count=side.host_count + elided[side.host]) for side in own]
        if (len(form) == 2 and any(map(is_host, shared))) or _mostly(shared, is_host):
            found.add(form)
    return found


def _settled(
    words: list[_Sides], proclitics: set[str], least_count: int, is_host: Callable[[_Side], bool]
) -> set[str]:
    """The clitics of one joint, given those that may come before it."""
    lefts, rights = _by_form(left for left, _ in words), _by_form(right for _, right in words)
    enclitics = {
        form
        for form, own in rights.items()
        if len(form) <= _LONGEST_ENCLITIC + 1 and _mostly(own, is_host)
    }
    # `l'eau` and `Ankara'da` can be read both ways. The clitic is what goes with more words.
    votes: Counter[str] = Counter()
    for left, right in words:
        if left.form in proclitics and right.form in enclitics:
            lead = 1 if len(lefts[left.form]) > len(rights[right.form]) else -1
            votes.update({left.form: lead, right.form: -lead})
    least = max(_LEAST_USE * _uses(words), least_count)
    found = {
        form
        for form in enclitics | proclitics
        if votes[form] >= 0 and sum(side.uses for side in lefts.get(form) or rights[form]) >= least
    }
    suffixes = sorted(found & enclitics)
    # A small text has few uses of each suffix, but it shows many different ones after names.
    after_names = Counter(right.form for _, right in words if right.is_after_name)
    is_varied = max(after_names.values(), default=0) <= _MOST_OF_ONE_SUFFIX * len(words)
    if len(suffixes) >= _FEWEST_OPEN or (
        len(after_names) >= _FEWEST_OPEN
        and is_varied
        and after_names.total() >= _LEAST_NAMES * len(words)
    ):
        return {words[0][1].form[0], *suffixes}
    # The `è` of `com'è` and `dov'è` is no suffix.
    elided: Counter[str] = Counter()
    for left, right in words:
        elided[right.form] += left.uses if left.form in found else -left.uses
    return {form for form in found if elided[form] <= 0}


def _is_free(side: _Side) -> bool:
    return not side.host[-1].isalpha() or side.host_count >= _LEAST_FREE_USES * side.uses


def _is_explained(sides: _Sides, clitics: set[str]) -> bool:
    left, right = sides
    is_listed = left.form in clitics or right.form in clitics
    return is_listed or (right.form[0] in clitics and (_is_free(right) or right.uses < _FEW_USES))


def _mostly(sides: list[_Side], holds: Callable[[_Side], bool]) -> bool:
    if len(judged := sides[:_JUDGED_HOSTS]) < _FEWEST_HOSTS:
        return False
    return sum(map(holds, judged)) >= max(_FEWEST_HOSTS, _LEAST_FREE_SHARE * len(judged))


def _uses(words: Iterable[_Sides]) -> int:
    return sum(left.uses for left, _ in words)


def _joined_words(counts: TrainingCounts, spellings: dict[str, list[str]]) -> list[_Sides]:
    """The two sides of each word with one joint, commonest first."""
    words = []
    for key, own in spellings.items():
        if parts := _JOINED.fullmatch(key):
            left, joint, right = parts.groups()
            count, written = sum(map(counts.counts.__getitem__, own)), list(map(_JOINT.split, own))
            before, after = [each[0] for each in written], [each[-1] for each in written]
            is_name = len(left) > 2 and not any(map(str.islower, before)) and left != left.upper()
            words.append(
                (
                    _Side(left + joint, right, count, counts.uses(right, *after)),
                    _Side(
                        joint + right,
                        left,
                        count,
                        counts.uses(left, *before),
                        is_name or left.isdigit(),
                    ),
                )
            )
    return sorted(words, key=lambda sides: (-sides[0].uses, sides))


def _by_form(sides: Iterable[_Side]) -> dict[str, list[_Side]]:
    grouped = defaultdict(list)
    for side in sides:
        grouped[side.form].append(side)
    return dict(grouped)


def _split_off(
    counts: TrainingCounts, fold: Callable[[str], str], lefts: dict[str, list[_Side]], least: int
) -> Iterable[str]:
    """Those that a tokenizer has cut off already: spaCy gives `l'` and `'s`, and wordfreq `l`."""
    for word, count in counts.commonest(_COMMONEST):
        key = fold(word) if count >= least else ""
        if key.strip("'").isalpha() and key.count("'") == 1 and len(key) <= _LONGEST_PROCLITIC + 1:
            yield key
        joined = sum(side.uses for side in lefts.get(f"{key}'", ()))
        if key.isalpha() and len(key) <= _LONGEST_SPLIT_OFF and joined <= _MOST_LEFT_JOINED * count:
            yield f"{key}'"
