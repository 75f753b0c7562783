"""The HTML report, as a parser reads it and as a browser runs it."""

import os
import shutil
import subprocess
from html.parser import HTMLParser

import pytest

import spacy_morphs as sm
from planted_text import PLANTED, as_text, planted_text
from spacy_morphs.formats.report.page import render_report
from spacy_morphs.syntax.constructions.labels import label

HOSTILE = ["<img/src=x/onerror=document.title='ran'>", "</script><b>", "{{7*7}}", '"&amp;']
BROWSER = shutil.which("chromium") or shutil.which("google-chrome")
OUR_TAGS = """html head meta title style body header h1 nav a span input main section h2 small div
h3 dl dt dd details summary svg path polyline circle text p code ruby rt table thead tbody tr th td
footer script"""


class Page(HTMLParser):
    """`tables` has the rows under each heading, and `texts` each piece of text with its class."""

    def __init__(self, html):
        super().__init__()
        self.tags, self.texts, self.tables = [], [], {}
        self._open = None
        self.feed(html)

    def handle_starttag(self, tag, attributes):
        self._open = tag, dict(attributes)
        self.tags.append(self._open)
        if tag == "tr":
            self._rows.append([])

    def handle_endtag(self, tag):
        self._open = None

    def handle_data(self, data):
        tag, attributes = self._open or ("", {})
        self.texts.append((attributes.get("class", tag), data))
        if tag == "h3":
            self._rows = self.tables.setdefault(data.strip(), [])
        elif tag == "td":
            self._rows[-1].append(data)

    def rows(self, title):
        return [row for row in self.tables[title] if row]

    def count(self, tag):
        return sum(name == tag for name, _ in self.tags)


def page_of(model, sample=None, top=1000):
    return Page(render_report([("model", model)], sample, top))


@pytest.fixture(scope="module")
def sentences():
    planted = PLANTED | {f"{HOSTILE[0]} _ {HOSTILE[1]}": [*HOSTILE, *"abcdefgh"]}
    return planted_text(planted=planted | {" ".join(HOSTILE[::-1]): None})[0]


@pytest.fixture(scope="module")
def every_kind(sentences, baseline, analyzer):
    ngrams = sm.train_ngrams(sentences, order=2)
    return {
        "segmenter": baseline,
        "analyzer": analyzer,
        "constructions": sm.train_constructions(sentences),
        "classes": sm.train_classes(sentences, n_classes=40),
        "ngrams": ngrams,
        "mixture": sm.interpolate([ngrams], sentences[:50], cache=20),
    }


@pytest.fixture(scope="module")
def hostile_page(every_kind):
    named = [(HOSTILE[0] + name, model) for name, model in every_kind.items()]
    return render_report(
        named, [" ".join(HOSTILE), "a\0b \x1b[0m \ud800 \u202e", "<s>", "</s>"], 300
    )


def test_a_segmenter_has_its_morphs_by_category_and_a_cut_sample(model):
    page = page_of(model, ["walked"])
    morphs = list(zip(model.categories("walked"), model.segment("walked"), strict=True))
    assert all(morph in page.texts for morph in morphs)
    listed = [(title, row) for title in ("Stems", "Words") for row in page.rows(title)]
    assert ("Words", "·".join(model.segment("walked"))) in {(t, row[0]) for t, row in listed}
    for morph, _, examples in page.rows("Stems"):
        assert all(morph in example.split("·") for example in examples.split(", "))


def test_the_curve_has_a_point_for_each_step_and_falls(every_kind):
    model = every_kind["classes"]
    heights = [float(at["cy"]) for tag, at in page_of(model).tags if tag == "circle"]
    assert len(heights) == len(model.info()["curve"]) > 1
    assert heights[0] < heights[-1]


def test_an_analyzer_has_its_allomorph_groups(any_analyzer):
    groups = [each for each in any_analyzer.morphemes() if len(each.variants) > 1]
    rows = page_of(any_analyzer).rows("Allomorph groups")
    assert [row[0] for row in rows] == [group.base_form for group in groups] != []
    assert all(variant.text in rows[0][2] for variant in groups[0].variants)


def test_constructions_have_their_fillers(every_kind):
    page = page_of(every_kind["constructions"], ["w1 as adj3 as w2 new york"])
    assert "adj" in {row[0]: row[3] for row in page.rows("Constructions with a slot")}["as _ as"]
    assert "once upon a time" in [row[0] for row in page.rows("Fixed phrases")]
    assert {("slotted", "as adj3 as"), ("rt", "as _ as"), ("fixed", "new york")} <= {*page.texts}


def test_classes_and_ngrams_show_the_models_own_figures(every_kind):
    classes, ngrams = every_kind["classes"], every_kind["ngrams"]
    page = page_of(classes, ["york"])
    assert len(page.rows("Word classes")) == 40
    assert ("rt", str(classes.class_of("york"))) in page.texts
    page = page_of(ngrams, ["new york"])
    assert {row[0]: row[2] for row in page.rows("Units")}["new"].startswith("york (")
    assert ("rt", f"{ngrams.surprisals('new york')[0]:.0f}") in page.texts
    assert page_of(every_kind["mixture"], top=3).rows("Units of model 1") == page.rows("Units")[:3]


def test_a_model_with_only_a_lexicon(from_lexicon):
    page = page_of(from_lexicon({"walk": 2, "ed": 5}, 3))
    assert page.rows("Morphs") == [["ed", "5"], ["walk", "2"]]


def check_inert(page):
    assert {tag for tag, _ in page.tags} <= set(OUR_TAGS.split()) and page.count("script") == 1
    links = [at.get("href", "#") + at.get("src", "") for _, at in page.tags]
    assert all(link.rstrip("0123456789") in ("#", "#model") for link in links)
    assert label((HOSTILE[0], None, HOSTILE[1])) in [
        row[0] for row in page.rows("Constructions with a slot")
    ]


def test_corpus_text_stays_text(hostile_page):
    page = Page(hostile_page.encode().decode())
    check_inert(page)
    assert set(HOSTILE) <= {text for _, text in page.texts}
    assert not {"\0", "\x1b", "\u202e"} & set(hostile_page)


@pytest.mark.skipif(not BROWSER, reason="needs Chromium or Chrome")
def test_search_in_a_browser(hostile_page, tmp_path):
    (tmp_path / "page.html").write_text(hostile_page, "utf-8")
    flags = "--headless --disable-gpu --no-first-run --disable-background-networking --dump-dom"
    flags += " --disable-component-update --disable-sync --disable-quic"
    flags += " --no-sandbox" * (hasattr(os, "geteuid") and os.geteuid() == 0)

    def searched(query):
        address = f"{(tmp_path / 'page.html').as_uri()}#q={query}"
        command = [BROWSER, *flags.split(), f"--user-data-dir={tmp_path / 'profile'}", address]
        unsanitized = os.environ | {"LD_PRELOAD": ""}
        return Page(subprocess.check_output(command, timeout=120, env=unsanitized).decode())

    page = searched("WALKED")
    assert [row[0] for row in page.rows("Words")] == ["walk·ed"]
    assert not page.rows("Fixed phrases")
    page = searched("onerror")
    check_inert(page)
    assert ("title", "ran") not in page.texts and not page.rows("Words")


def test_the_command(cli, tmp_path, baseline_path, every_kind, sentences):
    every_kind["constructions"].save(tmp_path / "phrases")
    (tmp_path / "text").write_text("walked\n" + as_text(sentences))
    cli("report", baseline_path, "phrases", "--text", "text", "--top", "2", "-o", "page.html")
    html = (tmp_path / "page.html").read_text("utf-8")
    page = Page(html)
    assert page.count("section") == 2 and len(page.rows("Stems")) == 2
    assert ("stem", "walk") in page.texts and page.count("p") < 400
    assert str(baseline_path.parent) not in html
    assert b"would overwrite" in cli("report", "phrases", "-o", "phrases", status=1).stderr
    assert b"no text" in cli("report", "phrases", "--text", "-", "-o", "x", status=1).stderr
