import contextlib
import io

import pytest

from spacy_morphs.cli import main


def run_command(*arguments):
    """Run the program in this process, which is much quicker, and give what it prints."""
    output = io.TextIOWrapper(io.BytesIO())
    with contextlib.redirect_stdout(output), pytest.raises(SystemExit, match=r"^0$"):
        main(list(map(str, arguments)))
    return output.buffer.getvalue().decode()
