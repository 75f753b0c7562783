"""Opening a saved model of any kind."""

from ..errors import InputError, ModelFileError, OptionError
from ..files import PathLike, read_bytes, source_name
from ..model_file import ModelFile
from .baseline import BaselineSegmenter
from .segmenter import Segmenter

SEGMENTERS: dict[str, type[Segmenter]] = {cls.method: cls for cls in [BaselineSegmenter]}


def load(path: PathLike) -> Segmenter:
    """Open a model that `save` wrote."""
    return from_bytes(read_bytes(path), source_name(path))


def from_bytes(data: bytes, source: str = "the model") -> Segmenter:
    """Open a model that `to_bytes` returned."""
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
