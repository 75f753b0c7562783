"""Each morpheme with its variants, and where each variant is used."""

from collections import Counter, defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ..exports import public
from .results import Analysis

_CONTEXTS, _EXAMPLES, _CONTEXT_LETTERS = 5, 3, 2
_RARE_SHARE = 0.2


@public
class Variant(NamedTuple):
    """One spelling of a morpheme.

    Attributes
    ----------
    text : str
        The morph.
    mutation : str
        What turns the base form into it.
    words : int
        How many words have it.
    count : int
        The sum of those words' counts.
    contexts : list of str
        The commonest: the letters before a suffix (``lo_``), or the morph after any other
        (``_ed``).
    productivity : float
        The share of the rarest fifth of the words that have it. New words are mostly rare.
    examples : list of str
        Its commonest words.
    """

    text: str
    mutation: str
    words: int
    count: int  # type: ignore[assignment]
    contexts: list[str]
    productivity: float
    examples: list[str]


@public
class Morpheme(NamedTuple):
    """A base form with its allomorphs.

    Attributes
    ----------
    base_form : str
        For an affix, its commonest variant.
    category : str
        "prefix", "stem" or "suffix".
    words : int
        How many words have it.
    variants : list of Variant
        The commonest comes first.
    """

    base_form: str
    category: str
    words: int
    variants: list[Variant]


def list_morphemes(analysed: Iterable[tuple[Analysis, int]]) -> list[Morpheme]:
    """From words with their counts, commonest first."""
    words = list(analysed)
    first_rare = int((1 - _RARE_SHARE) * len(words))
    uses: dict[tuple[str, str], dict[str, list[tuple[int, int]]]] = defaultdict(dict)
    for rank, (analysis, _) in enumerate(words):
        for i, morph in enumerate(analysis.morphs):
            if analysis.categories[i] != "other":
                key = analysis.base_forms[i], analysis.categories[i]
                uses[key].setdefault(morph, []).append((rank, i))

    def variant(text: str, places: list[tuple[int, int]]) -> Variant:
        ranks = list(dict.fromkeys(rank for rank, _ in places))
        contexts = Counter(_context(words[rank][0], i) for rank, i in places)
        return Variant(
            text,
            str(words[places[0][0]][0].mutations[places[0][1]]),
            len(ranks),
            sum(words[rank][1] for rank in ranks),
            [context for context, _ in contexts.most_common(_CONTEXTS)],
            sum(rank >= first_rare for rank in ranks) / (len(words) - first_rare),
            [words[rank][0].word for rank in ranks[:_EXAMPLES]],
        )

    morphemes = []
    for (base_form, category), by_text in uses.items():
        variants = sorted((variant(*each) for each in by_text.items()), key=lambda v: -v.words)
        morphemes.append(Morpheme(base_form, category, sum(v.words for v in variants), variants))
    return sorted(morphemes, key=lambda morpheme: -morpheme.words)


def _context(analysis: Analysis, i: int) -> str:
    if analysis.categories[i] == "suffix":
        return "".join(analysis.morphs[:i])[-_CONTEXT_LETTERS:] + "_"
    return "_" + "".join(analysis.morphs[i + 1 : i + 2])
