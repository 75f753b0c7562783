"""Reads the manual's Markdown pages, and runs their examples.

In a Python or shell block, comments on lines of their own are the output of the step before them.
"""

import ast
import contextlib
import io
import os
import re
import subprocess
import sysconfig
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path
from typing import NamedTuple

import pytest
import spacy

ROOT = Path(__file__).parents[2]
PAGES = ["README.md", *sorted(f"docs/{path.name}" for path in ROOT.glob("docs/*.md"))]

_FENCE = re.compile(r"^( *)```(.*)\n((?s:.*?))^\1```$", re.MULTILINE)


class Step(NamedTuple):
    """A Python statement, a shell command, or the whole of any other block."""

    place: str
    kind: str
    code: str
    shown: list[str]


def read(page: str) -> str:
    return (ROOT / page).read_text("utf-8")


def prose(page: str) -> str:
    return _FENCE.sub("", read(page))


def steps(page: str, text: str | None = None) -> Iterator[Step]:
    text = read(page) if text is None else text
    for block in _FENCE.finditer(text):
        indent, kind, body = block.groups()
        lines = [line.removeprefix(indent) for line in body.splitlines()]
        first = text.count("\n", 0, block.start(3)) + 1
        unread = {i for i, line in enumerate(lines) if line.strip()}
        for start, end in _spans(kind, lines):
            shown = [line[2:] for line in takewhile(lambda line: line[:1] == "#", lines[end:])]
            unread -= set(range(start, end + len(shown)))
            yield Step(f"{page}:{first + start}", kind, "\n".join(lines[start:end]), shown)
        assert not unread, f"{page}:{first + min(unread)} is the output of no step"


def _spans(kind: str, lines: list[str]) -> list[tuple[int, int]]:
    if kind == "python":
        return [(node.lineno - 1, node.end_lineno) for node in ast.parse("\n".join(lines)).body]
    if kind != "sh":
        return [(0, len(lines))]
    spans = []
    for i, line in enumerate(lines):
        if i and lines[i - 1].endswith("\\"):
            spans[-1] = spans[-1][0], i + 1
        elif line and not line.startswith("#"):
            spans.append((i, i + 1))
    return spans


class Reader:
    """Follows one page from top to bottom, in a folder of its own."""

    def __init__(self, folder: Path) -> None:
        self.folder, self.names = folder, {}

    def follow(self, page_steps: list[Step]) -> list[str]:
        """A message for each step whose output is not what the page shows."""
        faults = []
        with pytest.MonkeyPatch.context() as patch:
            patch.chdir(self.folder)
            for step in page_steps:
                real = [line.rstrip() for line in self._run(step).splitlines()]
                if step.shown and real != step.shown:
                    shown, real = ("\n# ".join(["", *lines]) for lines in (step.shown, real))
                    faults.append(f"{step.place}\n{step.code}\nshows:{shown}\nbut gives:{real}")
        return faults

    def _run(self, step: Step) -> str:
        if title := re.fullmatch(r'\w+ title="([\w.-]+)"', step.kind):
            (self.folder / title[1]).write_text(f"{step.code}\n", "utf-8")
            return ""
        runners = {"python": self._python, "sh": self._shell, "ini": self._config}
        assert step.kind in runners, f"{step.place}: cannot run a block of kind {step.kind!r}"
        return runners[step.kind](step)

    def _python(self, step: Step) -> str:
        """As at the prompt, a bare expression prints its value."""
        with contextlib.redirect_stdout(io.StringIO()) as output:
            exec(compile(f"{step.code}\n", step.place, "single"), self.names)
        return output.getvalue()

    def _shell(self, step: Step) -> str:
        path = os.pathsep.join([sysconfig.get_path("scripts"), os.environ["PATH"]])
        spacys_own = "ignore:The parameter -R is used more than once"  # `package`, in 3.8.2
        result = subprocess.run(
            ["bash", "-e", "-o", "pipefail", "-c", step.code],
            stdin=subprocess.DEVNULL,
            capture_output=True,
            encoding="utf-8",
            env=os.environ | {"PATH": path, "PYTHONWARNINGS": spacys_own},
        )
        message = f"{step.place}\n{step.code}\n{result.stdout}{result.stderr}"
        assert result.returncode == 0 and "Warning:" not in result.stderr, message
        return result.stdout

    def _config(self, step: Step) -> str:
        """Builds the pipeline, and puts a text through it."""
        config = spacy.util.load_config_from_str(step.code)
        nlp = spacy.util.load_model_from_config(config, auto_fill=True)
        nlp.initialize()
        assert nlp("She tried walking.").text == "She tried walking."
        return ""
