"""Pickles name only what is public, and those of the first version open through the migration."""

import io
import json
import pickle
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest
import spacy

import spacy_morphs as sm
from model_kinds import answers

SAVED = Path(__file__).parent / "saved"
OLD = (SAVED / "1-objects.pickle").read_bytes()
EXPECTED = json.loads((SAVED / "1-objects.json").read_text("utf-8"))
KINDS = "consensus categories baseline families allomorfessor constructions classes ngrams mixture"
TEXT = "as walk as go once upon a time"


def round_trip(value):
    """A copy through a pickle, which must name nothing of ours but the package's exports."""
    named = set()

    class Recorder(pickle.Unpickler):
        def find_class(self, module, name):
            named.add((module, name))
            return super().find_class(module, name)

    copy = Recorder(io.BytesIO(pickle.dumps(value))).load()
    ours = {pair for pair in named if pair[0].startswith("spacy_morphs")}
    assert ours and ours <= {("spacy_morphs", name) for name in sm.__all__}
    return copy


@pytest.fixture(scope="module", params=["migrated", "pickled again"])
def objects(request):
    with sm.reading_old_pickles():
        found = pickle.loads(OLD)
    return found if request.param == "migrated" else round_trip(found)


def test_text_units_and_vectors_keep_their_answers(objects):
    assert objects["units"](f"{TEXT} Carried") == EXPECTED["units"]
    first, second = objects["vectors"].transform(["walk it", "walk on"])
    assert first @ second == pytest.approx(EXPECTED["similarity"], abs=1e-3)


def test_models_keep_their_answers(objects):
    for kind, model in zip(KINDS.split(), objects["models"], strict=True):
        assert answers(model) == json.loads((SAVED / f"1-{kind}.json").read_text("utf-8"))


def test_results_keep_their_values(objects):
    assert list(map(repr, objects["results"])) == EXPECTED["results"]
    analysis, batch, *_ = objects["results"]
    assert (list(batch), batch.base_forms) == ([analysis], [analysis.base_forms])


def test_components_keep_their_answers(objects):
    doc = spacy.blank("en")(f"{TEXT} carried")
    for pipe in objects["pipes"]:
        doc = pipe(doc)
    labels = [span.label_ for span in doc._.constructions]
    assert [doc._.morphs, doc._.stems, labels] == EXPECTED["doc"][:3]
    assert doc._.surprisals == pytest.approx(EXPECTED["doc"][3], abs=0.01)


def test_the_migration_leaves_nothing_behind():
    with sm.reading_old_pickles(), sm.reading_old_pickles():
        assert pickle.loads(b"cspacy_morphs.formats.arpa\nimport_arpa\n.") is sm.import_arpa
    assert "spacy_morphs.models.text_units" not in sys.modules
    with pytest.raises(ModuleNotFoundError):
        pickle.loads(OLD)


def test_the_migration_works_before_anything_else_is_imported():
    script = (
        "import pickle, sys, spacy_morphs as sm\n"
        "with sm.reading_old_pickles(): print(*pickle.load(sys.stdin.buffer)['units']('Carried'))"
    )
    done = subprocess.run([sys.executable, "-c", script], input=OLD, capture_output=True)
    assert done.stdout.decode().split() == ["stem:carry", "morph:carri", "morph:ed"], done.stderr


def test_every_export_pickles_by_its_public_name():
    exports = [getattr(sm, name) for name in sm.__all__]
    assert round_trip(exports) == exports


def test_counts_and_sentences_pickle(saved):
    counts, sentences = round_trip((sm.count_words("a b a"), sm.read_sentences(saved("A b."))))
    assert (counts, list(sentences)) == ({"a": 2, "b": 1}, [["A", "b", "."]])


def test_a_pipeline_with_a_morph_tokenizer_and_a_morph_embedding_pickles(baseline, baseline_path):
    tokenizer = {"@tokenizers": "spacy_morphs.MorphTokenizer.v1"}
    nlp = spacy.blank("en", config={"nlp": {"tokenizer": tokenizer}})
    nlp.tokenizer.model = baseline
    embed = {"@architectures": "spacy_morphs.MorphEmbed.v1", "width": 96, "rows": 50}
    embed["model_path"] = str(baseline_path)
    model = {"@architectures": "spacy.Tok2Vec.v2", "embed": embed}
    model["encode"] = {"@architectures": "spacy.MishWindowEncoder.v2", "width": 96}
    model["encode"] |= {"window_size": 1, "depth": 1}
    nlp.add_pipe("tok2vec", config={"model": model})
    nlp.initialize()
    before, after = nlp("walked home"), round_trip(nlp)("walked home")
    assert [token.text for token in after] == ["walk", "ed", "home"]
    np.testing.assert_array_equal(after.tensor, before.tensor)
