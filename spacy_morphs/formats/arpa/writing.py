"""Writing ARPA files: back-off n-gram models as text, with logarithms to base 10."""

import re
from collections.abc import Iterator

from ...errors import InputError, excerpt
from ...ngrams.base import LanguageModel
from ...ngrams.expansion import write_out_clusters
from ...ngrams.model import NgramModel
from ...progress import chunks
from ..records import ExportReport
from ._writing import LineWriter

_UNWRITABLE = re.compile("[ \t\n\r\v\f\0\ud800-\udfff]")
_KENLM_ORDER = 6


def format_arpa(model: LanguageModel) -> tuple[Iterator[bytes], ExportReport]:
    if not isinstance(model, NgramModel):
        raise InputError("an ARPA file cannot hold a mixture. Export its models one by one")
    if _UNWRITABLE.search("".join(model.vocabulary)):
        unit = next(filter(_UNWRITABLE.search, model.vocabulary))
        raise InputError(f"an ARPA file cannot spell the unit {excerpt(unit)}")
    table = write_out_clusters(model._table)
    # KenLM refuses a file with only one order.
    sizes = table.sizes() + [0] * (len(table.sizes()) == 1)
    names = " ".join([*model.vocabulary, ""]).encode()
    writer = LineWriter(names, table.parents, table.units, table.log_probs, table.backoffs)
    return _blocks(writer, sizes), ExportReport(sum(sizes), notes=tuple(_notes(model)))


def _blocks(writer: LineWriter, sizes: list[int]) -> Iterator[bytes]:
    yield b"\\data\\\n" + b"".join(b"ngram %d=%d\n" % pair for pair in enumerate(sizes, 1))
    start = 1
    for order, size in enumerate(sizes, 1):
        yield b"\n\\%d-grams:\n" % order
        for first, stop in chunks(size, "writing", None):
            yield writer.lines(order, start + first, start + stop)
        start += size
    yield b"\n\\end\\\n"


def _notes(model: NgramModel) -> Iterator[str]:
    options = model.info()["options"]
    if options["units"] != "words":
        yield f"Give it text that is cut into {options['units']} as `units` does, with <w> marks"
    if options["fold_case"] or options["normalize"]:
        yield "Its units are folded, and other tools will not fold the text"
    if model._spells_unknown:
        yield "Other tools charge an unknown unit only for <unk>, and not for its spelling"
    if model._table.clusters is not None:
        yield f"Clusters are written out, so it is larger than the model's {len(model):,} entries"
    if model.order > _KENLM_ORDER:
        yield f"Its order is {model.order}, and KenLM is usually built for {_KENLM_ORDER} or less"
