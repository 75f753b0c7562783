"""Reading ARPA files: back-off n-gram models as text, with logarithms to base 10."""

import os
import re
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from ..._core.arrays import Flags, Float32s, Int32s
from ..._core.strings import StringTable
from ...about import __version__
from ...errors import InputError, excerpt, line_error
from ...io.files import PathLike, read_blocks, read_chunks, source_name, split_lines
from ...io.model_file import is_model_file
from ...ngrams.model import NgramModel
from ...ngrams.options import MAX_ORDER
from ...ngrams.table import LOG_TEN, NgramTable
from ...ngrams.tokens import END, RESERVED, START, UNKNOWN, new_vocabulary
from ...ngrams.units import UnitOptions, UnitSplitter
from ._reading import NodeIndex, SectionReader

_COUNT = re.compile(r"ngram\s+([0-9]{1,9})\s*=\s*([0-9]{1,18})")
_IRSTLM_MARK = re.compile(r"[iq]ARPA(?: [\d ]+)?")  # interpolated, or quantized
_NO_UNKNOWN = np.float32(-100 * LOG_TEN)  # what KenLM gives <unk> in a file that has none


def looks_like_arpa(path: PathLike) -> bool:
    if ".arpa" in Path(os.fspath(path).lower()).suffixes:
        return True
    # Looking into a pipe would use up its bytes.
    start = next(read_chunks(path)).replace(b"\0", b"") if os.path.isfile(path) else b""
    return bool(re.search(rb"\\data\\\s+ngram\s|^\W*[iq]ARPA\b", start))


class _Section(NamedTuple):
    ngrams: Int32s
    log_probs: Float32s
    backoffs: Float32s
    line_of: Callable[[int], int]


def import_arpa(path: PathLike, *, encoding: str = "utf-8", marker: str = "auto") -> NgramModel:
    """Read an ARPA file.

    Parameters
    ----------
    path : str or path
        The file, which may be compressed. "-" is standard input.
    encoding : str, default "utf-8"
        The encoding of the text.
    marker : str, default "auto"
        How its units are marked as parts of words, for counting words: "auto", "none", or a style
        of `Segmenter.segment_text`.

    Returns
    -------
    NgramModel
        It scores as the file does in other tools.

    Raises
    ------
    FileError
        If the file cannot be read.
    InputError
        If it is not a whole ARPA file. The message names the line.
    """
    options = UnitOptions(marker=marker)
    if is_model_file(path):
        raise InputError(f"{source_name(path)} is a spacy-morphs model, and needs no import")
    parser = _Parser(path, encoding)
    sections = parser.read_sections()
    vocabulary = parser.complete_unigrams(sections)
    units = UnitSplitter(options.with_marker_for(vocabulary.texts()))
    summary = {"imported": "ARPA", "version": __version__}
    return NgramModel(units, vocabulary, parser.link(sections), summary)


class _Parser:
    def __init__(self, path: PathLike, encoding: str) -> None:
        self._source, self._blocks = source_name(path), read_blocks(path, encoding)
        self._block, self._at = "", 0
        self._number, self._line = 0, ""  # the last line that was read
        self._vocabulary = new_vocabulary()

    def read_sections(self) -> list[_Section]:
        while self._line != "\\data\\":  # anything before it is a comment
            self._advance("it has no \\data\\ line, so it is not an ARPA file")
            if _IRSTLM_MARK.fullmatch(self._line):
                raise self._error(
                    f"{self._line.split()[0]} is a format of IRSTLM's own, whose numbers are not "
                    "ARPA's. Convert it with IRSTLM's `compile-lm --text=yes`"
                )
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
        if self._next_line():
            raise self._error("there is text after \\end\\")
        sections[-1].backoffs[:] = 0  # nothing backs off from the top order
        return sections

    def complete_unigrams(self, sections: list[_Section]) -> StringTable:
        """See that <unk>, <s> and </s> have lines. Returns the vocabulary."""
        strings, (ngrams, log_probs, backoffs, line_of) = self._vocabulary.strings, sections[0]
        for unit in (START, END):
            if unit not in ngrams:
                cause = f"the 1-grams end without {RESERVED[unit]}"
                raise line_error(self._source, line_of(len(ngrams) - 1), cause)
        if UNKNOWN in ngrams:
            return strings
        if (capitals := strings.index("<UNK>")) < 0:
            ngrams = np.vstack([ngrams, np.int32(UNKNOWN)])
            logs = np.append(log_probs, _NO_UNKNOWN), np.append(backoffs, np.float32(0))
            sections[0] = _Section(ngrams, *logs, line_of)
            return strings
        for ngrams, *_ in sections:
            ngrams[ngrams == capitals] = UNKNOWN
            ngrams -= ngrams > capitals
        return StringTable([name for name in strings.texts() if name != "<UNK>"])

    def link(self, sections: list[_Section]) -> NgramTable:
        """Find each n-gram's history. Unigrams go by unit, and the rest stay as they came."""
        starts, indices = [0, 1], list[NodeIndex]()
        columns: list[list[NDArray[Any]]] = [
            [np.zeros(1, dtype)] for dtype in (np.int32, np.int32, np.float32, np.float32)
        ]
        for order, (ngrams, log_probs, backoffs, line_of) in enumerate(sections, 1):
            histories = np.ascontiguousarray(ngrams[:, 0]) * (order > 1)
            for below, index in enumerate(indices[1:], 2):
                histories = index.find(histories, ngrams[:, below - 1])
                cause = f"its first {below} word(s) are not a {below}-gram"
                self._refuse(line_of, histories < 0, cause)
            indices.append(NodeIndex(histories, ngrams[:, -1]))
            if (repeated := indices[-1].repeated) >= 0:
                raise line_error(self._source, line_of(repeated), "this n-gram was already given")
            if len(ngrams):
                ranks = np.argsort(ngrams[:, 0], kind="stable") if order == 1 else slice(None)
                parts = (histories + starts[-2], ngrams[:, -1], log_probs, backoffs)
                for column, part in zip(columns, parts, strict=True):
                    column.append(part[ranks])
                starts.append(starts[-1] + len(ngrams))
        parents, units, log_probs, backoffs = map(np.concatenate, columns)
        return NgramTable(starts, parents, units, log_probs, backoffs)

    def _read_section(self, order: int, size: int) -> _Section:
        if self._line != f"\\{order}-grams:":
            raise self._unexpected(f"\\{order}-grams:")
        n_words = len(self._vocabulary.strings)
        reader = SectionReader(self._vocabulary, order, self._number + 1, size)
        while self._has_text():
            try:
                self._at = reader.read(self._block, self._at)
            except ValueError as error:
                raise line_error(self._source, reader.line, str(error)) from None
            if self._at < len(self._block):
                break
        self._number = reader.line - 1
        cause = f"the file is incomplete: it ends after {len(reader):,} of {size:,} {order}-grams"
        self._advance(f"{cause}, with no \\end\\")
        section = _Section(*reader.take_arrays(), reader.line_of)
        if order > 1 and len(self._vocabulary.strings) > n_words:
            cause = f"{excerpt(self._vocabulary.strings.texts()[n_words])} is not among the 1-grams"
            self._refuse(section.line_of, (section.ngrams == n_words).any(axis=1), cause)
        if (found := len(section.ngrams)) != size:
            raise self._error(f"{found:,} {order}-grams end here, and the header says {size:,}")
        return section

    def _advance(self, at_end: str = "the file is incomplete: it ends in its header") -> str:
        if not self._next_line():
            raise self._error(at_end)
        return self._line

    def _next_line(self) -> bool:
        """Go to the next line that is not blank, if there is one."""
        while self._has_text():
            start, self._at = self._at, self._block.index("\n", self._at) + 1
            self._number, self._line = self._number + 1, self._block[start : self._at].strip()
            if self._line:
                return True
        return False

    def _has_text(self) -> bool:
        """Moves on from a block that is used up. Each line of a block ends in a line feed."""
        if self._at == len(self._block):
            block = next(self._blocks, "")
            if block and ("\r" in block or block[-1] != "\n"):
                block = "\n".join([*split_lines(block), ""])
            self._block, self._at = block, 0
        return bool(self._block)

    def _refuse(self, line_of: Callable[[int], int], faulty: Flags, cause: str) -> None:
        if faulty.any():
            raise line_error(self._source, line_of(int(faulty.argmax())), cause)

    def _unexpected(self, expected: str) -> InputError:
        return self._error(f"expected {expected}, not {excerpt(self._line)}")

    def _error(self, cause: str) -> InputError:
        return line_error(self._source, max(self._number, 1), cause)
