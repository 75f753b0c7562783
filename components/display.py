"""Morphs and constructions in displaCy."""

from collections.abc import Iterable
from html import escape
from itertools import chain, repeat
from typing import Any

from spacy import displacy
from spacy.tokens import Doc, Span, Token

from ._storage.morphs import categories, offsets

_COLORS = {"prefix": "#ffd9a0", "stem": "#bfe3ff", "suffix": "#c9f0c2"}

Shown = Doc | Span | Iterable[Doc | Span]


def render_morphs(
    docs: Shown,
    *,
    extension_prefix: str = "",
    page: bool = False,
    minify: bool = False,
    jupyter: bool | None = None,
    options: dict[str, Any] | None = None,
) -> Any:
    """Draw each prefix, stem and suffix in a box of its own, with displaCy.

    Parameters
    ----------
    docs : Doc, Span or iterable of them
        What to draw.
    extension_prefix : str, default ""
        Goes before the name of each of our attributes.
    page : bool, default False
        Give a whole HTML page.
    minify : bool, default False
        Leave out needless white space.
    jupyter : bool, optional
        Show it in a notebook. By default, it is shown if one is running.
    options : dict, optional
        displaCy's own, such as ``colors``.

    Returns
    -------
    str
        The HTML, unless it was shown in a notebook.
    """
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
    options = {"colors": _COLORS, **(options or {})}
    return displacy.render(parsed, "ent", page, minify, jupyter, options, manual=True)


def render_constructions(
    docs: Shown,
    *,
    spans_key: str = "constructions",
    page: bool = False,
    minify: bool = False,
    jupyter: bool | None = None,
    options: dict[str, Any] | None = None,
) -> Any:
    """Draw each construction underlined and labelled with its pattern, with displaCy.

    Parameters
    ----------
    docs : Doc, Span or iterable of them
        What to draw.
    spans_key : str, default "constructions"
        Where in ``doc.spans`` they are.
    page : bool, default False
        Give a whole HTML page.
    minify : bool, default False
        Leave out needless white space.
    jupyter : bool, optional
        Show it in a notebook. By default, it is shown if one is running.
    options : dict, optional
        displaCy's own, such as ``colors``.

    Returns
    -------
    str
        The HTML, unless it was shown in a notebook.
    """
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
    return displacy.render(parsed, "span", page, minify, jupyter, options or {}, manual=True)


def _morphs(token: Token, prefix: str) -> Iterable[tuple[tuple[int, int], str]]:
    """Morphs that were assigned may have no categories, and are then drawn as stems."""
    kinds = chain(categories.get(token, prefix), repeat("stem"))
    return zip(offsets.get(token, prefix), kinds, strict=False)


def _spans(docs: Shown) -> list[Span]:
    many = [docs] if isinstance(docs, Doc | Span) else docs
    return [each[:] if isinstance(each, Doc) else each for each in many]
