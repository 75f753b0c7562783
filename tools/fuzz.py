"""Fuzz one of our parsers with atheris: python -m tools.fuzz PARSER [libFuzzer's options]

Whatever the bytes, a parser must return or raise a MorphsError.
"""

import contextlib
import pickle
import sys
import tempfile
import warnings
from pathlib import Path

import atheris

with atheris.instrument_imports(include=["spacy_morphs"]):
    import spacy_morphs as sm
    from spacy_morphs.analysis.alignment import align_annotations
    from spacy_morphs.io.corpus.sources import count_files
    from spacy_morphs.text.markers import MARKERS

    read_annotations, import_morfessor, import_arpa = (
        sm.read_annotations,
        sm.import_morfessor,
        sm.import_arpa,
    )

SAVED = Path(__file__).parent.parent / "tests" / "saved"
ARPA = (
    b"\\data\\\nngram 1=4\nngram 2=2\n\n\\1-grams:\n-1\t<s>\t-0.3\n-0.5\ta\t-0.2\n-0.6\t</s>\n"
    b"-2\t<unk>\n\n\\2-grams:\n-0.2\t<s> a\n-0.3\ta </s>\n\n\\end\\\n"
)
segmenter = sm.load(SAVED / "1-baseline.morphs")


def _round_trip(path):
    text = path.read_bytes().decode(errors="replace")
    for marker in MARKERS:
        assert sm.join_text(segmenter.segment_text(text, marker), marker) == text


def _morfessor_pickle():
    import morfessor

    model = morfessor.BaselineModel()
    model.load_segmentations([(2, "walked", ["walk", "ed"]), (1, "walk", ["walk"])])
    return pickle.dumps(model)


# Each parser, and the files that fuzzing starts from.
PARSERS = {
    "counts": (
        lambda path: count_files([path]),
        [b"5 walked\n4 talked\n3 a\n", b'Title\nword;count\n"a b";1.200\nc;3\n', b"Some text.\n"],
    ),
    "text": (
        lambda path: list(sm.read_sentences(path)),
        [b'id,text\n1,"Mr. A, b."\n', b"1\ta" + b"\t_" * 8 + b"\n", b'{"text": "e.g. a-"}\n'],
    ),
    "annotations": (
        lambda path: align_annotations(read_annotations(path)),
        [b"ab\ta b, ab\n", b"ab\ta:a_V b:+PL ~:+X\n", b"tried\ttry @@ed\t100\n", b"a\tb_V +PL\n"],
    ),
    "morfessor": (
        lambda path: import_morfessor(path).segment("walked"),
        [b"# Morfessor\n2 walk + ed\n1 talk\n"],
    ),
    "pickle": (lambda path: import_morfessor(path).segment("walked"), [_morfessor_pickle()]),
    "arpa": (lambda path: import_arpa(path).log_prob(["a", "b", "a"]), [ARPA]),
    "markers": (_round_trip, [b"carried@@ ed +s+ + <w> walks \\\r\n"]),
}


def main():
    parse, seeds = PARSERS[sys.argv[1]]
    warnings.simplefilter("ignore", sm.MorphsWarning)
    with tempfile.TemporaryDirectory() as folder:
        corpus, path = Path(folder) / "corpus", Path(folder) / "input"
        corpus.mkdir()
        for number, seed in enumerate(seeds):
            (corpus / str(number)).write_bytes(seed)

        def try_one(data):
            path.write_bytes(data)
            with contextlib.suppress(sm.MorphsError):
                parse(path)

        options = [str(corpus), "-timeout=10", f"-artifact_prefix={tempfile.gettempdir()}/"]
        atheris.Setup([sys.argv[0], *options, *sys.argv[2:]], try_one)
        atheris.Fuzz()


if __name__ == "__main__":
    main()
