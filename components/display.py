"""Morphs and constructions in displaCy. Other keywords go to `displacy.render`."""

from collections.abc import Iterable
from html import escape
from itertools import chain, repeat
from typing import Any

from spacy import displacy
from spacy.tokens import Doc, Span, Token

from ._storage.morphs import categories, offsets

_COLORS = {"prefix": "#ffd9a0", "stem": "#bfe3ff", "suffix": "#c9f0c2"}

Shown = Doc | Span | Iterable[Doc | Span]


def render_morphs(docs: Shown, *, extension_prefix: str = "", **settings: Any) -> Any:
    """Each prefix, stem and suffix in a box of its own."""
    parsed = [
        {
            "text": span.text,
            "ents": [
                {"start": at + start, "end": at + end, "label": category}
                for token in span
                for at in [token.idx - span.start_char]
                for (start, end), category in _morphs(token, extension_prefix)
                if category in _COLORS
            ],
        }
        for span in _spans(docs)
    ]
    settings["options"] = {"colors": _COLORS, **settings.get("options", {})}
    return displacy.render(parsed, style="ent", manual=True, **settings)


def render_constructions(docs: Shown, *, spans_key: str = "constructions", **settings: Any) -> Any:
    """Each construction underlined and labelled with its pattern. They may overlap."""
    parsed = [
        {
            "text": span.text,
            "tokens": [token.text for token in span],
            "spans": [
                {
                    "start_token": found.start - span.start,
                    "end_token": found.end - span.start,
                    # A pattern is made of the user's words, and displaCy does not escape labels.
                    "label": escape(found.label_),
                }
                for found in span.doc.spans.get(spans_key, ())
                if span.start <= found.start and found.end <= span.end
            ],
        }
        for span in _spans(docs)
    ]
    return displacy.render(parsed, style="span", manual=True, **settings)


def _morphs(token: Token, prefix: str) -> Iterable[tuple[tuple[int, int], str]]:
    """Morphs that were assigned may have no categories, and are then drawn as stems."""
    kinds = chain(categories.get(token, prefix), repeat("stem"))
    return zip(offsets.get(token, prefix), kinds, strict=False)


def _spans(docs: Shown) -> list[Span]:
    many = [docs] if isinstance(docs, Doc | Span) else docs
    return [each[:] if isinstance(each, Doc) else each for each in many]
