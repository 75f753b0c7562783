"""`spacy-morphs export`"""

from typing import Annotated

from . import common
from .common import option
from .output_checks import EXPORT, check_output


def export(
    model: common.ModelPath,
    output: common.Output,
    to: Annotated[
        str | None,
        option(
            "Write tokenizers, morfessor, morfessor-lexicon, brown or arpa. "
            "By default, the suffix decides: .json, .segm, .lexicon, .paths or .arpa.",
            "FORMAT",
        ),
    ] = None,
    force: common.Force = False,
    quiet: common.Quiet = False,
) -> None:
    """Write a model for another tool."""
    from ..formats import exporting
    from ..models.loading import load

    check_output(output, [model], force, EXPORT)
    report = exporting.export(load(model), output, to)
    lines = [f"Wrote {report.entries:,} entries to {output}", *report.notes]
    if report.agreement is not None:
        lines.append(
            f"It cuts {report.agreeing_words:,} of the {report.compared_words:,} training words "
            f"as the model does ({report.agreement:.2%})"
        )
    common.tell(quiet, *lines)
