"""`python -m spacy morphs`. The arguments are passed on, so other commands load nothing of ours."""

import typer
from spacy.cli._util import app


@app.command(
    "morphs",
    add_help_option=False,
    context_settings={"allow_extra_args": True, "ignore_unknown_options": True},
)
def morphs(context: typer.Context) -> None:
    """Learn the morphs of any language from raw text."""
    from spacy_morphs.cli import main

    main(context.args, context.command_path)
