"""ARPA files: back-off n-gram models as text, with logarithms to base 10."""

import os
import re
from array import array
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core.arpa_lines import SectionReader
from .._core.strings import StringTable
from ..about import __version__
from ..errors import InputError, excerpt, line_error
from ..files import PathLike, read_chunks, read_lines, source_name
from ..model_file import is_model_file
from ..models.ngrams.base import LanguageModel
from ..models.ngrams.expansion import write_out_clusters
from ..models.ngrams.model import NgramModel
from ..models.ngrams.options import MAX_ORDER
from ..models.ngrams.table import LARGEST_LOG, LOG_TEN, NgramTable, find_sorted
from ..models.ngrams.units import END, RESERVED, START, UNKNOWN, UnitOptions, Units
from ..progress import chunks
from .records import ExportReport, is_encodable

_COUNT = re.compile(r"ngram\s+([0-9]{1,9})\s*=\s*([0-9]{1,18})")
_DIVIDER = re.compile(r"[ \t\n\r\v\f\0]")
_NO_UNKNOWN = -100.0  # what KenLM gives <unk> in a file that has none
_KENLM_ORDER = 6


def format_arpa(model: LanguageModel) -> tuple[str, ExportReport]:
    if not isinstance(model, NgramModel):
        raise InputError("an ARPA file cannot hold a mixture. Export its models one by one")
    for unit in model.vocabulary:
        if _DIVIDER.search(unit) or not is_encodable(unit):
            raise InputError(f"an ARPA file cannot spell the unit {excerpt(unit)}")
    table = write_out_clusters(model.table)
    # KenLM refuses a file with only one order.
    sizes = table.sizes() + [0] * (len(table.sizes()) == 1)
    parts = ["\\data\\\n", *(f"ngram {k}={size}\n" for k, size in enumerate(sizes, 1))]
    words, prefixes, before, start = model.vocabulary, [""], 0, 1
    for order, size in enumerate(sizes, 1):
        parts.append(f"\n\\{order}-grams:\n")
        longer: list[str] = []
        for first, stop in chunks(size, "writing", None):
            nodes = slice(start + first, start + stop)
            parents, units = (table.parents[nodes] - before).tolist(), table.units[nodes].tolist()
            names = [prefixes[p] + words[unit] for p, unit in zip(parents, units, strict=True)]
            parts.append(_format_lines(names, table.log_probs[nodes], table.backoffs[nodes]))
            if order < len(sizes):
                longer += [name + " " for name in names]
        prefixes, before, start = longer, start, start + size
    return "".join([*parts, "\n\\end\\\n"]), ExportReport(sum(sizes), notes=tuple(_notes(model)))


def _format_lines(names: list[str], *logs: NDArray[np.float32]) -> str:
    log_probs, backoffs = ((values.astype(float) / LOG_TEN).tolist() for values in logs)
    return "".join(
        f"{log_prob:.7g}\t{name}\t{backoff:.7g}\n" if backoff else f"{log_prob:.7g}\t{name}\n"
        for log_prob, name, backoff in zip(log_probs, names, backoffs, strict=True)
    )


def _notes(model: NgramModel) -> Iterator[str]:
    options = model.info()["options"]
    if options["units"] != "words":
        yield f"Give it text that is cut into {options['units']} as `units` does, with <w> marks"
    if options["fold_case"] or options["normalize"]:
        yield "Its units are folded, and other tools will not fold the text"
    if model.spells_unknown:
        yield "Other tools charge an unknown unit only for <unk>, and not for its spelling"
    if model.table.clusters is not None:
        yield f"Clusters are written out, so it is larger than the model's {len(model):,} entries"
    if model.order > _KENLM_ORDER:
        yield f"Its order is {model.order}, and KenLM is usually built for {_KENLM_ORDER} or less"


def looks_like_arpa(path: PathLike) -> bool:
    if ".arpa" in Path(os.fspath(path).lower()).suffixes:
        return True
    # Looking into a pipe would use up its bytes.
    start = next(read_chunks(path)).replace(b"\0", b"") if os.path.isfile(path) else b""
    return bool(re.search(rb"\\data\\\s+ngram\s", start))


class _Section(NamedTuple):
    ngrams: NDArray[np.int32]
    values: NDArray[np.float64]
    lines: NDArray[np.int64]


def import_arpa(path: PathLike, *, encoding: str = "utf-8", marker: str = "auto") -> NgramModel:
    """Read an ARPA file, compressed or not. The model will score as it does in other tools.

    `marker` says how its units are marked as parts of words, for counting words.
    """
    options = UnitOptions(marker=marker)
    if is_model_file(path):
        raise InputError(f"{source_name(path)} is a spacy-morphs model, and needs no import")
    parser = _Parser(path, encoding)
    sections = parser.read_sections()
    names = parser.complete_unigrams(sections)
    units = Units(options.with_marker_for(names))
    summary = {"imported": "ARPA", "version": __version__}
    return NgramModel(units, StringTable(names), parser.link(sections, len(names)), summary)


class _Parser:
    def __init__(self, path: PathLike, encoding: str) -> None:
        self._source = source_name(path)
        self._lines = enumerate(read_lines(path, encoding), 1)
        self._number, self._line = 0, ""
        self._vocabulary = StringTable(RESERVED)

    def read_sections(self) -> list[_Section]:
        while self._line != "\\data\\":  # anything before it is a comment
            self._advance("it has no \\data\\ line, so it is not an ARPA file")
        sizes: list[int] = []
        while match := _COUNT.fullmatch(self._advance()):
            if int(match[1]) != len(sizes) + 1:
                raise self._unexpected(f"ngram {len(sizes) + 1}=COUNT")
            if len(sizes) == MAX_ORDER:
                raise self._error(f"the highest order that can be read is {MAX_ORDER}")
            sizes.append(int(match[2]))
        if not sizes:
            raise self._unexpected("ngram 1=COUNT")
        sections = [self._read_section(order, size) for order, size in enumerate(sizes, 1)]
        if self._line != "\\end\\":
            raise self._unexpected("\\end\\")
        for number, line in self._lines:
            if line.strip():
                raise line_error(self._source, number, "there is text after \\end\\")
        sections[-1].values[:, 1] = 0  # nothing backs off from the top order
        return sections

    def complete_unigrams(self, sections: list[_Section]) -> list[str]:
        """See that <unk>, <s> and </s> have lines. Returns the vocabulary."""
        names, (ngrams, values, lines) = self._vocabulary.texts(), sections[0]
        for unit in (START, END):
            if unit not in ngrams:
                cause = f"the 1-grams end without {RESERVED[unit]}"
                raise line_error(self._source, int(lines.max(initial=1)), cause)
        if UNKNOWN in ngrams:
            return names
        if (capitals := self._vocabulary.index("<UNK>")) < 0:
            ngrams = np.vstack([ngrams, np.int32(UNKNOWN)])
            values = np.vstack([values, [_NO_UNKNOWN, 0]])
            sections[0] = _Section(ngrams, values, np.append(lines, 0))
            return names
        for ngrams, _, _ in sections:
            ngrams[ngrams == capitals] = UNKNOWN
            ngrams -= ngrams > capitals
        return names[:capitals] + names[capitals + 1 :]

    def link(self, sections: list[_Section], n_units: int) -> NgramTable:
        """Sort each order by history and unit, and find each n-gram's history."""
        starts, keys = [0, 1], [np.zeros(1, np.int64)]
        parents, values = [keys[0]], [np.zeros((1, 2))]
        for order, (ngrams, numbers, lines) in enumerate(sections, 1):
            if not len(ngrams):
                keys.append(np.zeros(0, np.int64))
                continue
            histories = np.zeros(len(ngrams), np.int64)
            for below in range(1, order):
                histories = find_sorted(keys[below], histories * n_units + ngrams[:, below - 1])
                missing = histories == len(keys[below])
                self._refuse(lines, missing, f"its first {below} word(s) are not a {below}-gram")
            unsorted = histories * n_units + ngrams[:, -1]
            ranks = np.argsort(unsorted, kind="stable")
            keys.append(unsorted[ranks])
            self._refuse(lines[ranks[1:]], np.diff(keys[-1]) == 0, "this n-gram was already given")
            parents.append(histories[ranks] + starts[-2])
            values.append(numbers[ranks])
            starts.append(starts[-1] + len(ngrams))
        logs = np.maximum(np.concatenate(values).T * LOG_TEN, -LARGEST_LOG)
        return NgramTable(
            starts,
            np.concatenate(parents).astype(np.int32),
            (np.concatenate(keys) % n_units).astype(np.int32),
            logs[0].astype(np.float32),
            logs[1].astype(np.float32),
        )

    def _read_section(self, order: int, size: int) -> _Section:
        if self._line != f"\\{order}-grams:":
            raise self._unexpected(f"\\{order}-grams:")
        reader, lines, number = SectionReader(self._vocabulary, order), array("q"), self._number
        for number, line in self._lines:
            if (start := line.lstrip()[:1]) == "\\":
                break
            if start:
                try:
                    reader.add(line)
                except ValueError as error:
                    raise line_error(self._source, number, str(error)) from None
                lines.append(number)
        else:
            cause = (
                f"the file is incomplete: it ends after {len(lines):,} of {size:,} {order}-grams"
            )
            raise line_error(self._source, number, f"{cause}, with no \\end\\")
        self._number, self._line = number, line.strip()
        if len(lines) != size:
            raise self._error(
                f"{len(lines):,} {order}-grams end here, and the header says {size:,}"
            )
        section = _Section(*reader.arrays(), np.array(lines, np.int64))
        log_probs, backoffs = section.values.T
        self._refuse(section.lines, ~(log_probs <= 0), "a log probability must be 0 or less")
        absurd = ~(backoffs < LARGEST_LOG / LOG_TEN)
        self._refuse(section.lines, absurd, "the back-off weight is out of range")
        np.maximum(section.values, -LARGEST_LOG, out=section.values)
        return section

    def _advance(self, at_end: str = "the file is incomplete: it ends in its header") -> str:
        """Go to the next line that is not blank."""
        for number, line in self._lines:
            self._number, self._line = number, line.strip()
            if self._line:
                return self._line
        raise self._error(at_end)

    def _refuse(self, lines: NDArray[np.int64], faulty: NDArray[np.bool_], cause: str) -> None:
        if faulty.any():
            raise line_error(self._source, int(lines[faulty].min()), cause)

    def _unexpected(self, expected: str) -> InputError:
        return self._error(f"expected {expected}, not {excerpt(self._line)}")

    def _error(self, cause: str) -> InputError:
        return line_error(self._source, max(self._number, 1), cause)
