"""Learns which spelling changes go with which following morph, as y to i before `ness`.

All of a word before a cut is taken to be an attested word that some rule has changed, or else a
string that is not listed. EM finds how likely each rule is before each morph. This reaches
derivation and compounds, which families of inflected forms do not.
"""

from collections import Counter
from dataclasses import dataclass

import numpy as np

from ..._core.arrays import Float32s, Int64s, Numbers, examples_of, offsets_of, ranges, to_text
from ...segmentation.word_arrays import FREE, WordArrays, number_rows
from ._rewriting import Context
from .rules import GRADES, Rule
from .studied_words import NO_CHANGES, IndexedWords, StudiedWords, WordPairs

LETTER_COST = 3.0
"""In nats, for spelling a string that is not listed."""

_MOST_CONTEXTS, _LEAST_CONTEXT_USES = 600, 15
_SHORTEST_BASE, _LONGEST_CHANGE = 3, 3
_FLATTENING = 0.6  # rare words are built on far more often than their counts suggest
_ROUNDS = 8
_DISCOUNT = 3.0  # so that a rule cannot live on one or two words
_HEAD_START = 10.0  # of no change over each change
_LEAST_CHANCE = 0.004
_UNCHANGED, _NEVER = 0, -1000.0


@dataclass(frozen=True)
class BaseRules:
    contexts: list[str]
    rules: list[Rule]
    log_unlisted: Float32s
    """By context."""


@dataclass(frozen=True)
class _Choices:
    """Each way to read a left part as a word, in order of the parts."""

    parts: Int64s
    changes: Int64s
    priors: Numbers
    """The chance of that word among those that could undergo the change."""
    texts: dict[int, tuple[str, str, float]]
    """By change: the part's ending, the word's, and the log of how rare the word's is."""


def log_shares(counts: Int64s, lemmas: Int64s) -> Float32s:
    """How likely each word is to be built on. A lemma has the counts of its whole family."""
    weights = np.maximum(np.bincount(lemmas, counts, len(counts)), counts) ** _FLATTENING
    return np.asarray(np.log(weights / weights.sum()), np.float32)


def learn_base_rules(words: StudiedWords, lemmas: Int64s) -> BaseRules:
    cuts = _find_cuts(words)
    common = Counter(morph for _, morph in cuts).most_common(_MOST_CONTEXTS)
    contexts = [morph for morph, count in common if count >= _LEAST_CONTEXT_USES]
    context_of = {morph: Context.FIRST_MORPH + i for i, morph in enumerate(contexts)}
    n_contexts = Context.FIRST_MORPH + len(contexts)
    part_of = {part: i for i, part in enumerate(dict.fromkeys(part for part, _ in cuts))}
    uses = {(part_of[part], context_of.get(morph, Context.ANY_MORPH)): 0 for part, morph in cuts}
    use_parts, use_contexts = np.array(list(uses), np.int64).reshape(-1, 2).T

    choices = _find_choices(words, lemmas, list(part_of))
    sizes = np.bincount(choices.parts, minlength=len(part_of))
    chosen = ranges(offsets_of(sizes)[use_parts], sizes[use_parts])
    users = np.repeat(np.arange(len(uses)), sizes[use_parts])
    rules = number_rows(use_contexts[users], choices.changes[chosen])
    examples = examples_of(rules, int(rules.max(initial=-1)) + 1)
    rule_contexts, changes = use_contexts[users[examples]], choices.changes[chosen[examples]]
    followers = [""] * Context.FIRST_MORPH + contexts
    # To read `teach` before `er` as `teacher` explains nothing. But before one letter, as in
    # `quot e`, it shows that the cut is doubtful, and keeps other rules from taking the credit.
    echoed = np.array(
        [
            len(followers[context]) * _echoes(*choices.texts[change][:2], followers[context])
            for context, change in zip(rule_contexts.tolist(), changes.tolist(), strict=True)
        ]
    )
    spelled = np.exp(-LETTER_COST * np.fromiter(map(len, part_of), float))[use_parts]

    counts = np.where(changes == _UNCHANGED, _HEAD_START, echoed <= 1)
    unlisted: Numbers = np.ones(n_contexts)
    priors = choices.priors[chosen]
    for _ in range(_ROUNDS):
        shares, rest = priors * counts[rules], spelled * unlisted[use_contexts]
        totals = np.bincount(users, shares, len(uses)) + rest
        counts = np.bincount(rules, shares / totals[users], len(examples))
        counts = np.where(changes == _UNCHANGED, counts + 1, (counts - _DISCOUNT).clip(0))
        unlisted = np.bincount(use_contexts, rest / totals, n_contexts) + 1
    totals = np.bincount(rule_contexts, counts, n_contexts) + unlisted
    chances = counts / totals[rule_contexts]
    learned: list[Rule] = []
    for rule in np.flatnonzero((chances >= _LEAST_CHANCE) & (echoed == 0) | (changes == 0)):
        ending, replacement, log_rarity = choices.texts[changes[rule]]
        weights = [np.log(chances[rule]) + log_rarity] * GRADES
        if len(ending) == _LONGEST_CHANGE:
            weights[0] = _NEVER  # it would leave next to nothing of a short word
        learned.append((int(rule_contexts[rule]), ending, replacement, weights))
    return BaseRules(contexts, learned, np.log(unlisted / totals).astype(np.float32))


def _echoes(ending: str, replacement: str, following: str) -> bool:
    return replacement.startswith(ending + following[:2])


def _find_cuts(words: StudiedWords) -> list[tuple[str, str]]:
    """What comes before each free cut, with the morph after it. Each pair counts once."""
    bounds = np.flatnonzero(words.cuts)
    text, starts = to_text(words.words.atoms), words.words.by_atom(words.starts)[bounds[:-1]]
    inner = (words.words.constraints[bounds[:-1]] == FREE) & (
        bounds[:-1] - starts >= _SHORTEST_BASE
    )
    spans = zip(*(each[inner].tolist() for each in (starts, bounds[:-1], bounds[1:])), strict=True)
    return list(dict.fromkeys((text[start:cut], text[cut:end]) for start, cut, end in spans))


def _find_choices(words: StudiedWords, lemmas: Int64s, parts: list[str]) -> _Choices:
    shares = np.exp(log_shares(words.counts, lemmas))
    bases = np.flatnonzero(lemmas == np.arange(len(words)))
    bases = bases[np.argsort(-shares[bases], kind="stable")]
    both = IndexedWords(WordArrays.of_texts([*(words.texts[i] for i in bases.tolist()), *parts]))
    pairs = WordPairs.find(both, len(bases), len(both), NO_CHANGES)
    pairs = pairs[(pairs.sides[1] < len(bases)) & _could_be_changes(both, pairs)]
    # A doubled letter is learned with its twin, or the rule would fit any word.
    kept = pairs.shared - (both.lengths[pairs.sides[1]] == pairs.shared)
    endings = [both.ending(side, kept) for side in pairs.sides]
    changes = number_rows(*endings) + 1
    base_shares = np.append(shares[bases], np.zeros(len(parts)))
    rarities = 1 / (both.sum_by_ending(base_shares, least_start=1)[endings[1]] + 0.01)
    texts = {_UNCHANGED: ("", "", 0.0)}
    is_common = np.bincount(changes, minlength=1) > _DISCOUNT
    examples = examples_of(changes, len(is_common))
    for change in np.flatnonzero(is_common).tolist():
        pair = examples[change]
        ending, replacement = (both.texts[side[pair]][kept[pair] :] for side in pairs.sides)
        texts[change] = (ending, replacement, float(np.log(rarities[pair])))

    numbers = {text: number for number, text in enumerate(words.texts)}
    same = np.array([numbers.get(part, -1) for part in parts], np.int64)
    listed, changed = np.flatnonzero(same >= 0), np.flatnonzero(is_common[changes])
    found = np.append(listed, pairs.sides[0][changed] - len(bases))
    priors = np.append(shares[same[listed]], (base_shares[pairs.sides[1]] * rarities)[changed])
    all_changes = np.append(np.full(len(listed), _UNCHANGED), changes[changed])
    order = np.argsort(found, kind="stable")
    return _Choices(found[order], all_changes[order], priors[order], texts)


def _could_be_changes(words: IndexedWords, pairs: WordPairs) -> Numbers:
    """More than a letter lost, or any gained but a doubled one, is an affix and not a change."""
    gained, lost = (words.lengths[side] - pairs.shared for side in pairs.sides)
    end, atoms = words.starts[pairs.sides[0]] + pairs.shared, words.words.atoms
    doubled = (gained == 1) & (atoms.take(end, mode="clip") == atoms[end - 1])
    replaced = (np.minimum(gained, lost) > 0) & (np.maximum(gained, lost) <= _LONGEST_CHANGE)
    return np.asarray(replaced | (gained == 0) & (lost == 1) | (lost == 0) & doubled)
