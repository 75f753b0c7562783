"""The tables of the report, for each kind of model."""

import heapq
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator
from itertools import islice
from typing import Any, NamedTuple

from ...models.base import Model

CUT = "·"

_CATEGORIES = {"prefix": "Prefixes", "stem": "Stems", "suffix": "Suffixes"}
_EXAMPLES, _FILLERS, _MEMBERS = 5, 10, 50
_STUDIED_WORDS = 100_000
_MOST_PROBABILITIES = 3_000_000  # what follows a unit takes one for every unit of the model


class ReportTable(NamedTuple):
    title: str
    note: str
    header: list[str]
    rows: list[list[Any]]
    total: int
    """How many rows there would be without a limit."""


def list_tables(model: Model, top: int) -> list[ReportTable]:
    return [table for table in _TABLES[model.kind](model, top) if table.rows]


def common_words(model: Any, most: int) -> list[tuple[str, int]]:
    """Of a segmenter or an analyzer, with their counts."""
    if model.kind == "analyzer":
        return list(islice(model._counted_words(), most))
    spellings = {model._rules.normalizer.fold(word): word for word in model._spellings}
    words = heapq.nlargest(most, model._words.items(), key=lambda pair: pair[1])
    return [(spellings.get(word, word), count) for word, count in words]


def _segmenter(model: Any, top: int) -> Iterator[ReportTable]:
    words = common_words(model, _STUDIED_WORDS)
    uses: dict[str, dict[str, list[int]]] = defaultdict(lambda: defaultdict(list))
    cut_words = []
    for rank, (word, _) in enumerate(words):
        morphs = model.segment(word)
        cut_words.append(CUT.join(morphs))
        for morph, category in dict.fromkeys(zip(morphs, model.categories(word), strict=True)):
            uses[category][morph].append(rank)
    for category, title in _CATEGORIES.items():
        commonest = heapq.nlargest(top, uses[category].items(), key=lambda pair: len(pair[1]))
        rows = [
            [morph, len(ranks), [cut_words[rank] for rank in _spread(ranks)]]
            for morph, ranks in commonest
        ]
        note = f"In {len(words):,} training words"
        yield ReportTable(title, note, ["Morph", "Words", "Examples"], rows, len(uses[category]))
    rows = [[cuts, count] for cuts, (_, count) in zip(cut_words[:top], words, strict=False)]
    yield ReportTable("Words", "Commonest first", ["Morphs", "Count"], rows, len(words))
    if not words:  # an imported lexicon
        rows = list(map(list, islice(model.lexicon.items(), top)))
        yield ReportTable("Morphs", "Commonest first", ["Morph", "Count"], rows, len(model.lexicon))


def _spread(ranks: list[int]) -> list[int]:
    """The commonest words are short and irregular, so alone they would mislead."""
    return ranks[:: max(len(ranks) // _EXAMPLES, 1)][:_EXAMPLES]


def _analyzer(model: Any, top: int) -> Iterator[ReportTable]:
    def cut(words: Iterable[str]) -> list[str]:
        return [CUT.join(model.analyze(word).morphs) for word in words]

    def variants(morpheme: Any) -> list[str]:
        return [f"{each.text} ({each.words:,})" for each in morpheme.variants[:_FILLERS]]

    def examples(morpheme: Any) -> list[str]:
        """One for each variant first."""
        shown = morpheme.variants[:_FILLERS]
        words = [word for i in range(_EXAMPLES) for v in shown for word in v.examples[i : i + 1]]
        return cut(list(dict.fromkeys(words))[: max(_EXAMPLES, len(shown))])

    morphemes = model.morphemes()
    groups = [morpheme for morpheme in morphemes if len(morpheme.variants) > 1]
    yield ReportTable(
        "Allomorph groups",
        "Each variant with the number of words that have it",
        ["Base form", "Category", "Variants", "Examples"],
        [[each.base_form, each.category, variants(each), examples(each)] for each in groups[:top]],
        len(groups),
    )
    for category, title in _CATEGORIES.items():
        own = [morpheme for morpheme in morphemes if morpheme.category == category]
        rows = [[each.base_form, each.words, examples(each)] for each in own[:top]]
        note = "In the commonest training words"
        yield ReportTable(title, note, ["Base form", "Words", "Examples"], rows, len(own))


def _constructions(model: Any, top: int) -> Iterator[ReportTable]:
    slotted, header = model.info()["with_slots"], ["Pattern", "Count", "NPMI"]
    rows = [
        [row.pattern, row.count, round(row.npmi, 2), [f"{w} ({n:,})" for w, n in row.fillers]]
        for row in model.table(top=top, fillers=_FILLERS, slots=True)
    ]
    note = "Most salient first"
    yield ReportTable("Constructions with a slot", note, [*header, "Fillers"], rows, slotted)
    fixed = model.table(top=top, slots=False)
    rows = [[row.pattern, row.count, round(row.npmi, 2)] for row in fixed]
    yield ReportTable("Fixed phrases", note, header, rows, len(model) - slotted)


def _classes(model: Any, top: int) -> Iterator[ReportTable]:
    rows = []
    for number in range(min(len(model), top)):
        members = model.members(number)
        rows.append([number, len(members), list(islice(members, _MEMBERS))])
    yield ReportTable(
        "Word classes", "Commonest words first", ["Class", "Size", "Words"], rows, len(model)
    )


def _ngrams(model: Any, top: int) -> Iterator[ReportTable]:
    if model.method == "mixture":
        for number, part in enumerate(model.models, 1):
            for table in _ngrams(part, top):
                yield table._replace(title=f"{table.title} of model {number}")
        return

    def likeliest(history: list[str], most: int) -> list[tuple[str, float]]:
        return heapq.nlargest(most, model.distribution(history).items(), key=lambda pair: pair[1])

    affordable = max(_MOST_PROBABILITIES // len(model.vocabulary), _FILLERS)
    rows = [
        [unit, chance, [f"{after} ({p:.0%})" for after, p in likeliest([unit], _EXAMPLES)]]
        for unit, chance in likeliest([], min(top, affordable) + 1)
        if unit != "</s>"
    ]
    header = ["Unit", "Probability", "Likeliest next"]
    yield ReportTable(
        "Units", "Likeliest with no context first", header, rows[:top], len(model.vocabulary) - 2
    )
    sizes = [[order, size] for order, size in enumerate(model.info()["by_order"], 1)]
    yield ReportTable("Sizes", "By order", ["Order", "N-grams"], sizes, len(sizes))


_TABLES: dict[str, Callable[[Any, int], Iterator[ReportTable]]] = {
    "segmenter": _segmenter,
    "analyzer": _analyzer,
    "constructions": _constructions,
    "classes": _classes,
    "ngrams": _ngrams,
}
