"""Opening the analyzer of a format 1 pipeline, which left its segmenter in a folder beside it."""

import hashlib
from pathlib import Path

from ..errors import FileError, ModelFileError
from ..io.files import read_bytes
from ..io.model_file import ModelFile

_PLACE, _DIGEST = "segmenter.place", "segmenter.digest"


def shares_segmenter(file: ModelFile) -> bool:
    return _PLACE in file.header


def restore_shared_segmenter(file: ModelFile, path: Path) -> None:
    """Put it back into `file`, which was read from `path`. Saving the model then keeps it there."""
    if not shares_segmenter(file):
        return
    other = path.absolute().parent.parent / Path(file.value(_PLACE, str)).name / "model.morphs"
    try:
        data = read_bytes(other)
    except FileError as error:
        raise ModelFileError(f"{file.source} shares its pipeline's segmenter: {error}") from None
    # The header holds the checksum of all the rest.
    header = data[: 8 + int.from_bytes(data[:8], "little")]
    if hashlib.sha256(header).hexdigest() != file.value(_DIGEST, str):
        raise ModelFileError(f"{file.source} was saved with another segmenter than {other}")
    file.value("parts", dict)
    file.put_part("segmenter", ModelFile.from_bytes(data, str(other)))
