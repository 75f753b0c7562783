"""Rules that replace one ending by another in some context, as _rewriting.pyx applies them."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from ..._core.arrays import Float32s, Int64s
from ..._core.strings import StringTable
from ...io.model_file import ModelFile
from ...text._normalizer import MAX_WORD_LENGTH
from ._rewriting import Rules

GRADES = 4
"""A rule has a weight for keeping up to 3, 4, 5, and more letters of the word."""

Rule = tuple[int, str, str, Iterable[float]]
"""A context, an ending, its replacement, and the weights."""


@dataclass(frozen=True)
class RuleTable:
    texts: StringTable
    contexts: Int64s
    endings: Int64s
    """One more than the number in `texts`, or 0 for the empty string. So are replacements."""
    replacements: Int64s
    weights: Float32s

    @classmethod
    def of(cls, rules: Iterable[Rule]) -> "RuleTable":
        rows = sorted(rules, key=lambda rule: rule[:3])
        texts = sorted({"", *(text for rule in rows for text in rule[1:3])})
        numbers = {text: number for number, text in enumerate(texts)}
        columns = np.array([(c, numbers[a], numbers[b]) for c, a, b, _ in rows], np.int64)
        weights = np.array([list(rule[3]) for rule in rows], np.float16).reshape(-1, GRADES)
        contexts, endings, replacements = columns.reshape(-1, 3).T.copy()
        return cls(StringTable(texts[1:]), contexts, endings, replacements, weights.astype("f4"))

    @classmethod
    def of_morphs(cls, base_forms: dict[tuple[int, str], str]) -> "RuleTable":
        return cls.of((*key, base, [0] * GRADES) for key, base in base_forms.items())

    def as_morphs(self) -> dict[tuple[int, str], str]:
        texts = ["", *self.texts.texts()]
        rows = zip(self.contexts.tolist(), self.endings, self.replacements, strict=True)
        return {(context, texts[morph]): texts[base] for context, morph, base in rows}

    def __len__(self) -> int:
        return len(self.contexts)

    @cached_property
    def kernel(self) -> Rules:
        return Rules(self.texts, self.contexts, self.endings, self.replacements, self.weights)

    def write(self, file: ModelFile, name: str) -> None:
        file.put_strings(name, self.texts.texts())
        for column in ("contexts", "endings", "replacements"):
            file.put_integers(f"{name}.{column}", getattr(self, column))
        file.arrays[f"{name}.weights"] = self.weights.astype(np.float16).ravel()

    @classmethod
    def read(cls, file: ModelFile, name: str) -> "RuleTable":
        texts = file.string_table(name, MAX_WORD_LENGTH)
        contexts = file.integers(f"{name}.contexts", most=1 << 20)
        endings, replacements = (
            file.integers(f"{name}.{column}", size=len(contexts), most=len(texts))
            for column in ("endings", "replacements")
        )
        weights = file.reals(f"{name}.weights", size=GRADES * len(contexts)).astype(np.float32)
        return cls(texts, contexts, endings, replacements, weights.reshape(-1, GRADES))
