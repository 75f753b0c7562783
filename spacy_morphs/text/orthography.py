"""What a model learns about how its language is written, before it learns any morph."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass, field, replace

from .clitics import Clitics


@dataclass(frozen=True)
class Orthography:
    letters: Mapping[str, str] | None = None
    """The usual one of each look-alike. None if the language alone decides."""
    variants: Mapping[str, str] = field(default_factory=dict)
    """The usual key of each word that is also written without marks, by that spelling."""
    capital_variants: Mapping[str, str] = field(default_factory=dict)
    """The same, where only a capital letter can be one that lacks its mark."""
    clitics: Clitics = field(default_factory=Clitics)

    def without(self, is_rare: Callable[[str], bool]) -> "Orthography":
        wholes = tuple(word for word in self.clitics.wholes if not is_rare(word))
        kept = self._with_variants(lambda _, word: not is_rare(word))
        return replace(kept, clitics=replace(self.clitics, wholes=wholes))

    def keeping_apart(self, keys: Collection[str]) -> "Orthography":
        """A word that a user has named is a word of its own."""
        if not any(key in self.variants or key in self.capital_variants for key in keys):
            return self
        return self._with_variants(lambda bare, _: bare not in keys)

    def _with_variants(self, is_kept: Callable[[str, str], bool]) -> "Orthography":
        variants, capital_variants = (
            {bare: word for bare, word in each.items() if is_kept(bare, word)}
            for each in (self.variants, self.capital_variants)
        )
        return replace(self, variants=variants, capital_variants=capital_variants)
