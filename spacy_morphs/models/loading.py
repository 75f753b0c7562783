"""Opening a saved model of any kind."""

import importlib
import re
from pathlib import Path
from typing import Any

from ..errors import InputError, ModelFileError, OptionError
from ..io.files import PathLike, source_name
from ..io.model_file import ModelFile, read_model_bytes
from .shared_segmenters import restore_shared_segmenter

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


def load(path: PathLike, kind: str | None = None) -> Any:
    """Open a model that `save` wrote. With `kind`, refuse a model of another kind."""
    if Path(path, "config.cfg").is_file():
        raise ModelFileError(f"{path} is a spaCy pipeline, not a model. Open it with spacy.load")
    file = _parse(read_model_bytes(path), source_name(path))
    restore_shared_segmenter(file, Path(path))
    return from_file(file, kind)


def from_bytes(data: bytes, source: str = "the model", kind: str | None = None) -> Any:
    """Open a model that `to_bytes` returned."""
    return from_file(_parse(data, source), kind)


def _parse(data: bytes, source: str) -> ModelFile:
    if data[8:10] != b'{"' and _MORFESSOR_START.match(data[:1024]):
        raise ModelFileError(
            f"{source} is not a spacy-morphs model. If it is Morfessor's, convert it with "
            "`spacy-morphs import FILE -o MODEL` (in Python, import_morfessor)"
        )
    return ModelFile.from_bytes(data, source)


def from_file(file: ModelFile, kind: str | None = None) -> Any:
    """A model that carries one of the `kind` asked for, as a part of that name, gives it."""
    found, method = file.value("kind", str), file.value("method", str)
    if method not in methods(found):
        raise ModelFileError(
            f"{file.source} holds a {method} {found}, which this spacy-morphs does not know. "
            "Upgrade it"
        )
    if kind is not None and found != kind:
        if (part := file.part(kind)) is not None:
            return from_file(part, kind)
        raise ModelFileError(
            f"{file.source} is a model of kind {found!r}, and one of kind {kind!r} is needed. "
            f"Make one with `spacy-morphs train {kind}`"
        )
    try:
        return model_class(found, method).from_file(file)
    except (InputError, OptionError) as error:
        raise file.damaged(str(error)) from None
