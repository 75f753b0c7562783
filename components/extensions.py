"""Reading a saved `Doc` without the pipeline that made it."""

from collections.abc import Iterable

from spacy_morphs.checks import require_choice

from ._storage import (
    analyses as doc_analyses,
    constructions as doc_constructions,
    morphs as doc_morphs,
    surprisal as doc_surprisal,
    words as doc_words,
)
from ._storage.attributes import register

_ATTRIBUTES = {
    "morph_segmenter": doc_morphs.ATTRIBUTES,
    "allomorph_analyzer": doc_analyses.ATTRIBUTES,
    "construction_detector": doc_constructions.ATTRIBUTES,
    "morph_surprisal": doc_surprisal.ATTRIBUTES,
    "tokenizer": doc_words.ATTRIBUTES,
}


def register_extensions(
    components: str | Iterable[str] | None = None, *, extension_prefix: str = ""
) -> None:
    """Make `token._.morphs` and our other attributes exist, as making a component does.

    Parameters
    ----------
    components : str or iterable of str, optional
        The factories whose attributes are wanted, or "tokenizer". By default, all.
    extension_prefix : str
        The one that the components had.

    Raises
    ------
    OptionError
        If other code has registered one of the names. Then none is registered.
    """
    chosen = _ATTRIBUTES if components is None else components
    names = [chosen] if isinstance(chosen, str) else list(chosen)
    for name in names:
        require_choice("a component", name, _ATTRIBUTES)
    register([each for name in names for each in _ATTRIBUTES[name]], extension_prefix)
