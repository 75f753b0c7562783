"""`spacy-morphs export`"""

from typing import Annotated

import typer

from . import common
from .output_checks import EXPORT, Force, check_output


def export(
    model: common.ModelPath,
    output: common.Output,
    to: Annotated[
        str | None,
        typer.Option(
            metavar="FORMAT",
            help="Write tokenizers, morfessor, morfessor-lexicon, brown or arpa. "
            "By default, the suffix decides: .json, .segm, .lexicon, .paths or .arpa.",
        ),
    ] = None,
    force: Force = False,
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
    if not quiet:
        typer.echo("\n".join(lines), err=True)
