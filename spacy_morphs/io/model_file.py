"""The model file: a safetensors file of arrays, with one JSON header and a checksum.

Its libraries are imported on first use, as they take memory that training has no use for.
"""

import contextlib
import json
import os
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import pairwise
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import Int64s, UInt8s
from .._core.strings import StringTable
from ..errors import FileError, ModelFileError
from .file_kinds import MODEL_MAGIC, starts_like_model
from .files import PathLike, read_chunks, source_name
from .migrations import from_format_1

FORMAT_VERSION = 2

_KEY = "spacy_morphs"
_MAGIC_END = 8 + len(MODEL_MAGIC)
_LARGEST_REAL = 1e30

T = TypeVar("T")


def is_model_file(path: PathLike) -> bool:
    """Whether this is a model, compressed or not. Looking into a pipe would use it up."""
    try:
        return os.path.isfile(path) and starts_like_model(next(read_chunks(path)))
    except FileError:
        return False


def read_model_bytes(path: PathLike) -> bytes:
    """After decompression. Of a file that is no model, only the start."""
    with contextlib.suppress(OSError):  # most are plain files, and need no decompressor imported
        if os.path.isfile(path):
            with open(path, "rb", buffering=0) as file:
                if starts_like_model(file.read(_MAGIC_END)):
                    file.seek(0)
                    return file.readall()
    chunks, data = read_chunks(path), bytearray()
    try:
        for chunk in chunks:
            data += chunk
            if len(data) >= _MAGIC_END and not starts_like_model(bytes(data[:_MAGIC_END])):
                break
    except FileError as error:
        if not (data or (os.path.isfile(path) and os.access(path, os.R_OK))):
            raise
        raise ModelFileError(f"{source_name(path)} is incomplete or damaged ({error})") from None
    return bytes(data)


@dataclass
class ModelFile:
    """What a model saves. Every getter checks what it returns, as a file can hold anything."""

    header: dict[str, Any]
    arrays: dict[str, NDArray[Any]] = field(default_factory=dict)
    source: str = "the model"

    def to_bytes(self) -> bytes:
        import safetensors.numpy

        arrays = {name: np.ascontiguousarray(array) for name, array in self.arrays.items()}
        header = {**self.header, "format": FORMAT_VERSION}
        header["checksum"] = _checksum(header, arrays)
        return safetensors.numpy.save(arrays, {_KEY: json.dumps(header, sort_keys=True)})

    @classmethod
    def from_bytes(cls, data: bytes, source: str = "the model") -> "ModelFile":
        import safetensors.numpy

        if not MODEL_MAGIC.startswith(data[8:_MAGIC_END]):
            raise ModelFileError(f"{source} is not a spacy-morphs model")
        file = cls({}, source=source)
        body = 8 + int.from_bytes(data[:8], "little")
        incomplete = f"{source} is incomplete: it ends after {len(data):,} bytes"
        if len(data) < max(body, _MAGIC_END):
            raise ModelFileError(incomplete)
        try:
            layout = json.loads(data[8:body])
            written = layout.pop("__metadata__")[_KEY]
            file.header = dict(json.loads(written))
            size = body + max(entry["data_offsets"][1] for entry in layout.values())
        except (ValueError, TypeError, LookupError, RecursionError):
            raise file.damaged("its header cannot be read") from None
        if len(data) < size:
            raise ModelFileError(f"{incomplete} of {size:,}")
        if (version := file.value("format", int)) > FORMAT_VERSION:
            raise ModelFileError(
                f"{source} has format {version}, and this spacy-morphs reads up to "
                f"{FORMAT_VERSION}. Upgrade spacy-morphs"
            )
        try:
            file.arrays = safetensors.numpy.load(data)
        except (safetensors.SafetensorError, ValueError, TypeError, KeyError) as error:
            raise file.damaged(str(error)) from None
        # The checksum is of the values, and a changed last digit can parse to the same number.
        is_verbatim = written == json.dumps(file.header, sort_keys=True)
        expected = file.header.pop("checksum", None)
        if not is_verbatim or expected != _checksum(file.header, file.arrays):
            raise file.damaged("its checksum does not match")
        if version == 1:
            from_format_1(file.header, file.arrays)
        return file

    def damaged(self, cause: str) -> ModelFileError:
        return ModelFileError(f"{self.source} is damaged: {cause}")

    def require(self, condition: object, cause: str) -> None:
        if not condition:
            raise self.damaged(cause)

    def value(self, name: str, kind: type[T]) -> T:
        value = self.header.get(name)
        if not isinstance(value, kind):
            raise self.damaged(f"its header has no valid {name!r}")
        return value

    def put_part(self, name: str, part: "ModelFile") -> None:
        """Carry another model, such as the segmenter that this one is built on."""
        self.header.setdefault("parts", {})[name] = part.header
        self.arrays |= {f"{name}/{key}": array for key, array in part.arrays.items()}

    def part(self, name: str) -> "ModelFile | None":
        header = self.value("parts", dict).get(name) if "parts" in self.header else None
        if header is None:
            return None
        self.require(isinstance(header, dict), f"its part {name!r} has no header")
        prefix = f"{name}/"
        arrays = {
            key.removeprefix(prefix): array
            for key, array in self.arrays.items()
            if key.startswith(prefix)
        }
        return ModelFile(header, arrays, self.source)

    def needed_part(self, name: str) -> "ModelFile":
        if (part := self.part(name)) is None:
            raise self.damaged(f"it has no {name!r}")
        return part

    def put_integers(self, name: str, values: NDArray[np.integer[Any]] | Sequence[int]) -> None:
        """Store numbers from 0 up, in as few bytes each as the largest needs."""
        array = np.asarray(values)
        self.arrays[name] = array.astype(np.min_scalar_type(int(array.max(initial=0))))

    def integers(
        self, name: str, *, size: int | None = None, least: int = 0, most: int = 2**62
    ) -> Int64s:
        array = self._array(name, "u", size)
        self.require(
            not array.size or least <= int(array.min()) <= int(array.max()) <= most,
            f"{name!r} is out of range",
        )
        return array.astype(np.int64)

    def reals(self, name: str, *, size: int | None = None) -> NDArray[np.floating[Any]]:
        array = self._array(name, "f", size)
        self.require(float(np.abs(array).max(initial=0)) < _LARGEST_REAL, f"{name!r} is not finite")
        return array

    def put_flags(self, name: str, flags: UInt8s) -> None:
        self.arrays[name] = np.packbits(flags)

    def flags(self, name: str, size: int) -> UInt8s:
        packed = self._array(name, "u", (size + 7) // 8)
        return np.unpackbits(packed.astype(np.uint8, copy=False), count=size)

    def put_packed_strings(self, name: str, text: str, lengths: Int64s) -> None:
        self.arrays[f"{name}.text"] = np.frombuffer(text.encode("utf-8", "surrogatepass"), np.uint8)
        self.put_integers(f"{name}.lengths", lengths)

    def packed_strings(self, name: str) -> tuple[str, Int64s]:
        """Strings that are not empty: end to end, and the length of each."""
        try:
            text = self._array(f"{name}.text", "u").tobytes().decode("utf-8", "surrogatepass")
        except UnicodeError:
            raise self.damaged(f"{name!r} is not text") from None
        lengths = self.integers(f"{name}.lengths", least=1, most=len(text))
        self.require(lengths.sum() == len(text), f"the lengths of {name!r} do not add up")
        return text, lengths

    def put_strings(self, name: str, strings: Sequence[str]) -> None:
        self.put_packed_strings(name, "".join(strings), np.fromiter(map(len, strings), np.int64))

    def strings(self, name: str) -> list[str]:
        return unpack_strings(*self.packed_strings(name))

    def string_table(self, name: str, longest: int) -> StringTable:
        text, lengths = self.packed_strings(name)
        self.require(lengths.max(initial=0) <= longest, f"one of {name!r} is too long")
        table = StringTable.unpack(text, lengths)
        self.require(len(table) == len(lengths), f"one of {name!r} is there twice")
        return table

    def _array(self, name: str, kind: str, size: int | None = None) -> NDArray[Any]:
        array = self.arrays.get(name)
        if array is None or array.dtype.kind != kind or array.ndim != 1:
            raise self.damaged(f"it has no valid {name!r}")
        self.require(size in (None, array.size), f"{name!r} has the wrong size")
        return array


def unpack_strings(text: str, lengths: Int64s) -> list[str]:
    return [text[start:end] for start, end in pairwise([0, *np.cumsum(lengths).tolist()])]


def _checksum(header: dict[str, Any], arrays: dict[str, NDArray[Any]]) -> str:
    import hashlib

    digest = hashlib.sha256(json.dumps(header, sort_keys=True).encode())
    for name, array in sorted(arrays.items()):
        digest.update(f"{name} {array.dtype.str} {array.shape}".encode(errors="replace"))
        digest.update(array.data)
    return digest.hexdigest()
