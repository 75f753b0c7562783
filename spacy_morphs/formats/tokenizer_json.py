"""A Hugging Face `tokenizer.json` with a Unigram model.

Each stage has its JSON and a twin in Python, by which the export is compared with the model
without the `tokenizers` library.
"""

import json
import math
import unicodedata
from collections.abc import Collection, Iterable
from typing import Any

import regex

from ..segmentation.baseline.model import BaselineSegmenter
from ..segmentation.segmenter import Segmenter
from ..segmentation.text_rules import TextRules
from .records import ExportReport, is_encodable

_RESERVED = ["<unk>", *(f"<0x{byte:02X}>" for byte in range(256))]
# A letter that is no morph is a last resort, as it is for a model without smoothing.
_LETTER_PENALTY = 100.0
# Longer numbers are not always parsed to the same double, and that could decide a tie.
_DECIMALS = 12


def format_tokenizer(model: Segmenter) -> tuple[str, ExportReport]:
    scores = _morph_scores(model)
    skipped = tuple(morph for morph in scores if morph in _RESERVED or not is_encodable(morph))
    lowest = round(min(scores.values(), default=0) - _LETTER_PENALTY)
    for morph in skipped:
        del scores[morph]
    letters = set(filter(is_encodable, {" ", *"".join(model.lexicon), *model._words.text}))
    scores |= dict.fromkeys(sorted(letters - scores.keys()), float(lowest))
    normalizer, splitter = _NormalizerSteps(model._rules, letters), _splitter(model._rules)
    vocabulary = [*((token, 0.0) for token in _RESERVED), *scores.items()]
    tokenizer: dict[str, Any] = {
        "version": "1.0",
        "truncation": None,
        "padding": None,
        "added_tokens": [],
        "normalizer": normalizer.as_json(),
        "pre_tokenizer": {
            "type": "Split",
            "pattern": {"Regex": splitter},
            "behavior": "Isolated",
            "invert": False,
        },
        "post_processor": None,
        "decoder": {"type": "Sequence", "decoders": [{"type": "ByteFallback"}, {"type": "Fuse"}]},
        "model": {"type": "Unigram", "unk_id": 0, "byte_fallback": True, "vocab": vocabulary},
    }
    words = [word for word, _ in model._words.items()]
    split, unigram = regex.compile(f"({splitter})").split, _Unigram(scores)
    agreeing = sum(
        unigram.tokenize(split(normalizer.apply(word))) == morphs
        for word, morphs in zip(words, model.segment_batch(words), strict=True)
    )
    report = ExportReport(len(vocabulary), skipped, _notes(model), len(words), agreeing)
    return json.dumps(tokenizer, ensure_ascii=False) + "\n", report


def _morph_scores(model: Segmenter) -> dict[str, float]:
    total, smoothing, longest = float(sum(model.lexicon.values())), 0.0, math.inf
    if isinstance(model, BaselineSegmenter):
        smoothing, longest = model._options.smoothing, model._options.max_morph_length
        total += model._n_words + smoothing
    return {
        morph: round(math.log((count + smoothing) / total), _DECIMALS)
        for morph, count in model.lexicon.items()
        if len(morph) <= longest
    }


def _splitter(rules: TextRules) -> str:
    """What is cut off from its neighbours, in a syntax that all the engines share."""
    alone = sorted(filter(is_encodable, set(rules.normalizer.fold(rules.options.force_split))))
    # Text that spells a reserved token would otherwise be decoded as that token.
    patterns = [r"\s", "<(?=0x[0-9A-F]{2}>|unk>)"]
    if alone:
        patterns.append(f"[{_escape(alone)}]")
    if rules.options.protect:
        symbol = rf"[^\p{{L}}\p{{M}}\p{{N}}\s'’<{_escape(alone)}]"
        patterns += [r"\p{N}+(?:[^\p{L}\p{M}\s<]?\p{N})*", rf"(?:{symbol}\p{{M}}*)+"]
        patterns += [r"['’](?!\p{L})", "<"]
    return "|".join(patterns)


def _escape(characters: Iterable[str]) -> str:
    """For use between square brackets."""
    return "".join("\\" + each if each in "\\[]^-&~" else each for each in characters)


def _notes(model: Segmenter) -> tuple[str, ...]:
    text, learned = model._rules.options, model._rules.orthography
    lacks = {
        "unseen morphs": not isinstance(model, BaselineSegmenter) or model._options.smoothing,
        "context between morphs": not isinstance(model, BaselineSegmenter),
        "protected tokens": text.protect,
        "fixed or labelled words": model._rules.fixed,
        "clitics or words without their marks": learned.clitics.forms or learned.variants,
        "units or no-split rules": text.units or text.no_split,
    }
    lost = [name for name, is_used in lacks.items() if is_used]
    return (f"A Unigram tokenizer has no {', no '.join(lost)}",) if lost else ()


class _NormalizerSteps:
    """NFC and lower case, and a replacement wherever the model folds a character otherwise."""

    def __init__(self, rules: TextRules, letters: Collection[str]) -> None:
        self._normalize, self._lower = rules.options.normalize, rules.options.fold_case
        self._replacements: dict[int, str] = {}
        exceptions = {}
        # All such characters are in the basic plane. Each is tried after a digit, as an invisible
        # one is dropped only beside something else.
        for character in filter(is_encodable, map(chr, range(0x10000))):
            folded = rules.normalizer.fold("0" + character)[1:]
            is_useful = all(letter in letters for letter in folded)
            if is_useful and folded != self.apply(character):
                exceptions[ord(character)] = folded
        self._replacements = exceptions

    def apply(self, text: str) -> str:
        text = self._compose(text).translate(self._replacements)
        # One by one, as the library knows no final sigma.
        return self._compose("".join(map(str.lower, text)) if self._lower else text)

    def as_json(self) -> dict[str, Any] | None:
        sources: dict[str, list[str]] = {}
        for code, target in self._replacements.items():
            sources.setdefault(target, []).append(chr(code))
        compose = [{"type": "NFC"}] if self._normalize else []
        replace = [
            {"type": "Replace", "pattern": {"Regex": f"[{_escape(characters)}]"}, "content": target}
            for target, characters in sources.items()
        ]
        steps = [*compose, *replace, *([{"type": "Lowercase"}] if self._lower else []), *compose]
        return {"type": "Sequence", "normalizers": steps} if steps else None

    def _compose(self, text: str) -> str:
        return unicodedata.normalize("NFC", text) if self._normalize else text


class _Unigram:
    """The library's search, with its order of additions and its way with ties."""

    def __init__(self, scores: dict[str, float]) -> None:
        prefixes = (token[:end] for token in scores for end in range(1, len(token)))
        self._scores = dict.fromkeys(prefixes, -math.inf) | scores

    def tokenize(self, parts: list[str]) -> list[str]:
        return [token for part in parts if part for token in self._best(part)]

    def _best(self, text: str) -> list[str]:
        size, find = len(text), self._scores.get
        totals, starts = [0.0] + [-math.inf] * size, [0] * (size + 1)
        for start in range(size):
            before = totals[start]
            for end in range(start + 1, size + 1):
                if (score := find(text[start:end])) is None:
                    break
                if before + score > totals[end]:
                    totals[end], starts[end] = before + score, start
        if totals[size] == -math.inf:
            return []
        tokens = []
        while size:
            tokens.append(text[starts[size] : size])
            size = starts[size]
        return tokens[::-1]
