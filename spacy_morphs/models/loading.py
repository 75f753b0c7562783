"""Opening a saved model of any kind."""

import re

from ..errors import InputError, ModelFileError, OptionError
from ..files import PathLike, read_bytes, source_name
from ..model_file import ModelFile
from .baseline import BaselineSegmenter
from .categories import CategoriesSegmenter
from .consensus.model import ConsensusSegmenter
from .segmenter import Segmenter

_CLASSES: list[type[Segmenter]] = [ConsensusSegmenter, CategoriesSegmenter, BaselineSegmenter]
SEGMENTERS = {cls.method: cls for cls in _CLASSES}

# A pickle, a gzip or bzip2 file, or lines such as "2 walk + ed".
_MORFESSOR_START = re.compile(rb"\x80[\x02-\x05]|\x1f\x8b|BZh|#.*Morfessor|(?s:.*\n)?\d+ \S+ \+ ")


def load(path: PathLike) -> Segmenter:
    """Open a model that `save` wrote."""
    return from_bytes(read_bytes(path), source_name(path))


def from_bytes(data: bytes, source: str = "the model") -> Segmenter:
    """Open a model that `to_bytes` returned."""
    if data[8:10] != b'{"' and _MORFESSOR_START.match(data[:1024]):
        raise ModelFileError(
            f"{source} is not a spacy-morphs model. If it is Morfessor's, convert it with "
            "`spacy-morphs import FILE -o MODEL` (in Python, import_morfessor)"
        )
    file = ModelFile.from_bytes(data, source)
    kind, method = file.value("kind", str), file.value("method", str)
    if kind != "segmenter" or method not in SEGMENTERS:
        raise ModelFileError(
            f"{source} holds a {method} {kind}, which this spacy-morphs does not know. Upgrade it"
        )
    try:
        return SEGMENTERS[method].from_file(file)
    except (InputError, OptionError) as error:
        raise file.damaged(str(error)) from None
