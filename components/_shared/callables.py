"""The types of the functions that a config hands to a component."""

from collections.abc import Callable, Iterable

from spacy.language import Language
from spacy.tokens import Doc
from spacy.training import Example

Corpus = Callable[[Language], Iterable[Example | Doc | str]]
GetExamples = Callable[[], Iterable[Example]]
ScoreTable = dict[str, float | None]
Scorer = Callable[..., ScoreTable]
"""Takes examples, and the component as `pipe`."""
