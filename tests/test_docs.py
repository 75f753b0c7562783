"""The manual's examples run and print what it shows, and its links lead somewhere."""

import re
import shlex
import shutil
from functools import cache

import pytest

import spacy_morphs as sm
from manual_files import write_files
from manual_pages import PAGES, ROOT, Reader, prose, read, steps

# A shell command that matches one of these is left out. Every other step of every block runs.
NOT_RUN = [
    r"^make ",  # builds the kernels, or runs these tests
    r"^pip install ",  # needs the network
    r" --scheduler ",  # needs a cluster
    r"^python -m (benchmarks|tools\.\w+) DATA",  # needs the data folder
]
# Each starts with the files that the one before it left, and all others with those of the last.
FIRST_PAGES = ["README.md", "docs/getting-started.md"]


def to_run(page):
    return [
        step
        for step in steps(page)
        if step.kind != "sh" or not any(re.search(pattern, step.code) for pattern in NOT_RUN)
    ]


def training(step):
    """A command that trains, which need not run again where an earlier page left its model."""
    is_training = step.code.startswith("spacy-morphs train") and not step.shown
    return tuple(shlex.split(step.code, comments=True)) if is_training else None


@pytest.fixture(scope="module")
def follow(tmp_path_factory):
    """Runs a page once. Gives the folder that it leaves, and where its output differs."""

    @cache
    def follow(page):
        folder = tmp_path_factory.mktemp("manual")
        earlier = FIRST_PAGES[: FIRST_PAGES.index(page)] if page in FIRST_PAGES else FIRST_PAGES
        if earlier:
            shutil.copytree(follow(earlier[-1])[0], folder, dirs_exist_ok=True)
        else:
            write_files(folder)
        trained = {training(step) for other in earlier for step in to_run(other)} - {None}
        new = [step for step in to_run(page) if training(step) not in trained]
        return folder, Reader(folder).follow(new)

    return follow


@pytest.mark.parametrize("page", [page for page in PAGES if to_run(page)])
def test_examples_run_and_print_what_is_shown(page, follow):
    _, faults = follow(page)
    if faults:
        pytest.fail("\n\n".join(faults), pytrace=False)


@pytest.mark.parametrize(
    ("kind", "body"),
    [("sh", "echo \\\n  2\n# 3"), ("python", "1 + 1\n# 3"), ("python", "print(2)\n# 3")],
)
def test_wrong_output_is_reported_with_the_real_one(kind, body, tmp_path):
    (fault,) = Reader(tmp_path).follow(list(steps("page", f"Text\n```{kind}\n{body}\n```\n")))
    assert fault.startswith("page:3\n") and fault.endswith("shows:\n# 3\nbut gives:\n# 2")


@pytest.mark.parametrize(
    ("kind", "body", "message"),
    [
        ("", "ls", "cannot run a block"),
        ("json", "{}", "cannot run a block"),
        ("sh", "false | cat", "false"),
        ("python", "# 2\n1 + 1", "output of no step"),
    ],
)
def test_a_block_that_is_not_run_in_full_fails(kind, body, message, tmp_path):
    with pytest.raises(AssertionError, match=message):
        Reader(tmp_path).follow(list(steps("page", f"```{kind}\n{body}\n```\n")))


@pytest.mark.parametrize("page", PAGES)
def test_no_block_or_value_escapes_the_check(page):
    assert not re.search("```|~~~", prose(page))
    for step in steps(page):
        assert not re.search(r"""  # [-\d\[({'"]""", step.code), f"{step.place}: move it below"


def test_each_reason_not_to_run_is_in_use():
    commands = [step.code for page in PAGES for step in steps(page) if step.kind == "sh"]
    assert [each for each in NOT_RUN if not any(re.search(each, code) for code in commands)] == []


def links(page):
    """The file and the anchor of each relative link."""
    for target in re.findall(r"\]\(([^)\s]+)\)", prose(page)):
        if "://" not in target:
            path, _, anchor = target.partition("#")
            yield ((ROOT / page).parent / path if path else ROOT / page).resolve(), anchor


def anchors(path):
    headings = re.findall(r"^#+ (.+)", prose(path), re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES)
def test_links_and_anchors_resolve(page):
    broken = [
        (path.name, anchor)
        for path, anchor in links(page)
        if not path.exists() or (anchor and anchor not in anchors(path))
    ]
    assert broken == []


def test_the_readme_links_every_page():
    linked = {path for path, _ in links("README.md")}
    assert [page for page in PAGES[1:] if (ROOT / page).resolve() not in linked] == []


def test_the_command_line_page_names_every_command(cli):
    def commands(*group):
        listing = cli(*group, "--help").stdout.decode().partition("Commands:")[2]
        return [" ".join([*group, name]) for name in re.findall(r"^  (\S+)", listing, re.MULTILINE)]

    every = {*commands(), *commands("train"), *commands("evaluate")} - {"train", "evaluate"}
    rows = re.findall(r"^\| `([a-z][a-z -]*[a-z])[ `]", read("docs/command-line.md"), re.MULTILINE)
    assert set(rows) == every


def test_the_manual_names_every_public_function_and_error():
    manual = "".join(map(read, PAGES))
    names = [
        name for name in sm.__all__ if name.islower() or issubclass(getattr(sm, name), Exception)
    ]
    assert names
    assert [name for name in names if not re.search(rf"(sm\.|`){name}\b", manual)] == []
