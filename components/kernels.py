"""The kernels that components use, each loaded on first use: every start of spaCy imports us."""

import importlib
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from spacy_morphs._core import records as records
    from spacy_morphs._core import token_table as token_table
    from spacy_morphs._core import word_cache as word_cache
else:

    def __getattr__(name: str) -> Any:
        if name not in ("records", "token_table", "word_cache"):
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        module = globals()[name] = importlib.import_module(f"spacy_morphs._core.{name}")
        return module
