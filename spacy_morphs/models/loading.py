"""Opening a saved model of any kind."""

import importlib
import re
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal, cast, overload

from ..errors import ModelFileError
from ..io.files import PathLike, source_name
from ..io.model_file import ModelFile, read_model_bytes
from .base import Model
from .shared_segmenters import restore_shared_segmenter

if TYPE_CHECKING:
    from .. import Analyzer, Constructions, Mixture, NgramModel, Segmenter, WordClasses

# By name, so that opening one model does not import the code of all the others.
_CLASSES = {
    "segmenter": {
        "consensus": "segmentation.consensus.model:ConsensusSegmenter",
        "categories": "segmentation.categories.model:CategoriesSegmenter",
        "baseline": "segmentation.baseline.model:BaselineSegmenter",
    },
    "constructions": {"description-length": "syntax.constructions.model:Constructions"},
    "classes": {"exchange": "syntax.classes.model:WordClasses"},
    "analyzer": {
        "families": "analysis.families.model:FamilyAnalyzer",
        "allomorfessor": "analysis.allomorfessor.model:Allomorfessor",
    },
    "ngrams": {"kneser-ney": "ngrams.model:NgramModel", "mixture": "ngrams.mixture:Mixture"},
}

# A pickle, a gzip or bzip2 file, or lines such as "2 walk + ed".
_MORFESSOR_START = re.compile(rb"\x80[\x02-\x05]|\x1f\x8b|BZh|#.*Morfessor|(?s:.*\n)?\d+ \S+ \+ ")


def methods(kind: str) -> list[str]:
    return list(_CLASSES.get(kind, ()))


def model_class(kind: str, method: str) -> Any:
    module, name = _CLASSES[kind][method].split(":")
    return getattr(importlib.import_module(f"spacy_morphs.{module}"), name)


@overload
def load(path: PathLike, kind: Literal["segmenter"]) -> "Segmenter": ...
@overload
def load(path: PathLike, kind: Literal["analyzer"]) -> "Analyzer": ...
@overload
def load(path: PathLike, kind: Literal["constructions"]) -> "Constructions": ...
@overload
def load(path: PathLike, kind: Literal["classes"]) -> "WordClasses": ...
@overload
def load(path: PathLike, kind: Literal["ngrams"]) -> "NgramModel | Mixture": ...
@overload
def load(path: PathLike, kind: str | None = None) -> Model: ...
def load(path: PathLike, kind: str | None = None) -> Model:
    """Open a model that `Model.save` wrote.

    Parameters
    ----------
    path : str or path
        The file, which may be compressed. "-" is standard input.
    kind : str, optional
        Insist on a "segmenter", "analyzer", "constructions", "classes" or "ngrams". A model that
        carries a segmenter gives it when one is asked for.

    Returns
    -------
    Model
        Of the class of its kind, which type checkers know if `kind` is given.

    Raises
    ------
    FileError
        If the file cannot be read.
    ModelFileError
        If it is damaged, of another kind, from a later version, or no model.
    """
    if Path(path, "config.cfg").is_file():
        raise ModelFileError(f"{path} is a spaCy pipeline, not a model. Open it with spacy.load")
    file = _parse(read_model_bytes(path), source_name(path))
    restore_shared_segmenter(file, Path(path))
    return cast(Model, unpack_model(file, kind))


def from_bytes(data: bytes, source: str = "the model", kind: str | None = None) -> Model:
    """Open a model that `Model.to_bytes` returned.

    Parameters
    ----------
    data : bytes
        The model.
    source : str, default "the model"
        What error messages call it.
    kind : str, optional
        As for `load`.

    Returns
    -------
    Model
        Of the class of its kind.

    Raises
    ------
    ModelFileError
        If it is damaged, of another kind, from a later version, or no model.
    """
    return cast(Model, unpack_model(_parse(data, source), kind))


def _parse(data: bytes, source: str) -> ModelFile:
    if data[8:10] != b'{"' and _MORFESSOR_START.match(data[:1024]):
        raise ModelFileError(
            f"{source} is not a spacy-morphs model. If it is Morfessor's, convert it with "
            "`spacy-morphs import FILE -o MODEL` (in Python, import_morfessor)"
        )
    return ModelFile.from_bytes(data, source)


def unpack_model(file: ModelFile, kind: str | None = None) -> Any:
    """A model that carries one of the `kind` asked for, as a part of that name, gives it."""
    found, method = file.value("kind", str), file.value("method", str)
    if method not in methods(found):
        raise ModelFileError(
            f"{file.source} holds a {method} {found}, which this spacy-morphs does not know. "
            "Upgrade it"
        )
    if kind is not None and found != kind:
        if (part := file.part(kind)) is not None:
            return unpack_model(part, kind)
        raise ModelFileError(
            f"{file.source} is a model of kind {found!r}, and one of kind {kind!r} is needed. "
            f"Make one with `spacy-morphs train {kind}`"
        )
    try:
        return model_class(found, method)._unpack(file)
    except ModelFileError:
        raise
    except ValueError as error:  # from the checks of options, and those of kernels
        raise file.damaged(str(error)) from None
