"""Merging tokens without spoiling the spans of a `Doc`."""

from collections.abc import Iterable
from itertools import accumulate

from spacy.tokens import Doc, Span, SpanGroup


def merge_tokens(doc: Doc, ranges: Iterable[tuple[int, int]]) -> None:
    """Make one token of each range, unless it overlaps an earlier one or holds a span's edge."""
    groups = {
        key: [(span.start, span.end, span.label, span.kb_id, span.id) for span in group]
        for key, group in doc.spans.items()
    }
    edges = {edge for spans in groups.values() for span in spans for edge in span[:2]}
    edges.update(edge for entity in doc.ents for edge in (entity.start, entity.end))
    survives = [1] * len(doc)
    done = 0
    with doc.retokenize() as retokenizer:
        for start, end in ranges:
            if start >= done and edges.isdisjoint(range(start + 1, end)):
                retokenizer.merge(doc[start:end])
                survives[start + 1 : end] = [0] * (end - start - 1)
                done = end
    if not done:
        return
    moved = [0, *accumulate(survives)]
    for key, spans in groups.items():
        old = doc.spans[key]
        rebuilt = [
            Span(doc, moved[start], moved[end], label=label, kb_id=kb_id, span_id=span_id)
            for start, end, label, kb_id, span_id in spans
        ]
        doc.spans[key] = SpanGroup(doc, name=old.name, attrs=old.attrs, spans=rebuilt)
