"""Running text with its analyses: as a table, JSON lines, CoNLL-U, or stems alone."""

from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any

from ..analysis.analyzer import Analyzer
from ..analysis.results import Analysis
from ..io.corpus.reading import OpenText
from .tables import json_line, row_writer

_CACHED_TOKENS = 1 << 17
_COLUMNS = ["word", "stem", "lemma", *Analysis._fields[1:6], "parts"]
# CoNLL-U has no escapes of its own. These are the usual ones for its last column.
_MISC_ESCAPES = str.maketrans({"\\": "\\\\", "|": "\\p", ",": "\\c", " ": "\\s", "\t": "\\t"})
_mutation_text = lru_cache(1 << 12)(str)


def _line_tokens(analyzer: Analyzer, text: OpenText) -> Iterator[list[list[str]]]:
    """For each run of lines, the tokens of each."""
    split = analyzer._rules.options.tokenizer.tokens if not text.splitting else str.split
    return (list(map(split, lines)) for lines in text.lines())


def _by_token(analyzer: Analyzer, write: Callable[[Analysis], str]) -> Callable[[str], str]:
    """What was written is cached, in place of the analysis."""
    return lru_cache(_CACHED_TOKENS)(lambda token: write(analyzer._kernel.describe(token)[0]))


def _fields(analysis: Analysis) -> dict[str, Any]:
    fields = analysis._asdict() | {"mutations": list(map(_mutation_text, analysis.mutations))}
    return {name: fields[name] for name in _COLUMNS}


def _cells(a: Analysis) -> list[str]:
    lists = a.morphs, a.base_forms, map(_mutation_text, a.mutations), a.categories, a.labels
    return [a.word, a.stem, a.lemma, *map(" ".join, lists), " ".join(a.parts)]


def _tsv(analyzer: Analyzer, text: OpenText) -> Iterator[str]:
    delimit, number = row_writer("tsv"), 0
    heading, row = delimit(["line", *_COLUMNS]), _by_token(analyzer, lambda a: delimit(_cells(a)))
    for lines in _line_tokens(analyzer, text):
        parts = [heading]
        for number, tokens in enumerate(lines, number + 1):  # noqa: B020
            parts.append(f"{number}\t".join(["", *map(row, tokens)]))
        yield "".join(parts)
        heading = ""
    yield heading


def _jsonl(analyzer: Analyzer, text: OpenText) -> Iterator[str]:
    describe = _by_token(analyzer, lambda analysis: json_line(_fields(analysis))[:-1])
    for lines in _line_tokens(analyzer, text):
        yield "".join(f"[{', '.join(map(describe, tokens))}]\n" for tokens in lines)


def _stems(analyzer: Analyzer, text: OpenText) -> Iterator[str]:
    for lines in _line_tokens(analyzer, text):
        yield "".join(" ".join(analyzer.stem_batch(tokens)) + "\n" for tokens in lines)


def _conllu_row(a: Analysis) -> str:
    notes = {"BaseForms": a.base_forms, "Morphs": a.morphs, "Stem": [a.stem]}
    misc = (f"{k}={','.join(x.translate(_MISC_ESCAPES) for x in v)}" for k, v in notes.items())
    return "\t".join([a.word, " ".join(a.lemma.split()), *"______", "|".join(misc)])


def _conllu(analyzer: Analyzer, text: OpenText) -> Iterator[str]:
    row, number = _by_token(analyzer, _conllu_row), 0
    for block in text.blocks():
        rows = []
        for spans in analyzer._rules.options.tokenizer.spans(block, text.splitting):
            number += 1
            shown = " ".join(block[spans[0][0] : spans[-1][1]].split())
            rows.append(f"# sent_id = {number}\n# text = {shown}\n")
            for i, (start, end) in enumerate(spans, 1):
                attached = "|SpaceAfter=No" if block[end : end + 1].strip() else ""
                rows.append(f"{i}\t{row(block[start:end])}{attached}\n")
            rows.append("\n")
        yield "".join(rows)


WRITERS: dict[str, Callable[[Analyzer, OpenText], Iterator[str]]] = {
    "tsv": _tsv,
    "jsonl": _jsonl,
    "conllu": _conllu,
    "stems": _stems,
}
