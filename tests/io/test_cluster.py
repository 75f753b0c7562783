"""Counting and `apply` give the same on a real Dask cluster as in one process."""

import gzip
import json
import os
import signal
import socket
import sys
from itertools import islice

import psutil
import pytest

import spacy_morphs as sm
from planted_text import as_text, planted_text
from spacy_morphs.cli.program import build_app
from spacy_morphs.io.cluster import ClusterError, connect
from spacy_morphs.io.corpus.cluster_counts import count_on_cluster
from spacy_morphs.io.corpus.reading import Reading
from spacy_morphs.io.corpus.sources import count_files

NAMES = ["a.txt", "b.txt", "deep/a.txt", "empty.txt"]


@pytest.fixture(scope="module")
def cluster():
    with connect(workers=2) as cluster:
        yield cluster


@pytest.fixture(scope="module")
def address(cluster):
    return cluster.client.scheduler.address


@pytest.fixture(scope="module")
def models(tmp_path_factory, baseline, analyzer):
    import spacy

    folder, sentences = tmp_path_factory.mktemp("models"), planted_text(1500)[0]
    baseline.save(folder / "segmenter")
    analyzer.save(folder / "analyzer")
    sm.train_constructions(sentences).save(folder / "constructions")
    sm.train_classes(sentences, n_classes=3).save(folder / "classes")
    ngrams = sm.train_ngrams(sentences, order=2)
    sm.interpolate([ngrams], sentences[:50], cache=20).save(folder / "ngrams")
    nlp = spacy.blank("xx")
    nlp.add_pipe("morph_segmenter").model = baseline
    nlp.add_pipe("allomorph_analyzer").model = analyzer
    nlp.add_pipe("construction_detector").model = sm.load(folder / "constructions")
    nlp.add_pipe("morph_surprisal").model = ngrams
    nlp.to_disk(folder / "pipeline")
    return folder


@pytest.fixture
def corpus(tmp_path, monkeypatch):
    """The folder `in`, below a working folder that the workers do not share."""
    monkeypatch.chdir(tmp_path)
    (tmp_path / "in/deep").mkdir(parents=True)
    for seed, name in enumerate(NAMES):
        text = "" if "empty" in name else "walked cafés\r\n\n" + as_text(planted_text(30, seed)[0])
        (tmp_path / "in" / name).write_bytes(text.encode())
    return tmp_path / "in"


def run(*arguments):
    build_app()(list(map(str, arguments)), standalone_mode=False)


def contents(folder):
    files = sorted(file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def test_everything_listens_on_loopback_only(cluster):
    processes = [
        psutil.Process(pid) for pid in [os.getpid(), *cluster.client.run(os.getpid).values()]
    ]
    for process in processes:
        sockets = (getattr(process, "net_connections", None) or process.connections)()
        assert {each.laddr.ip for each in sockets if each.status == "LISTEN"} == {"127.0.0.1"}


def test_counts_are_those_of_one_process_in_the_same_order(cluster, corpus):
    for number in range(20):
        (corpus / f"{number}.gz").write_bytes(gzip.compress(f"{number + 1} walk\n3 é\n".encode()))
    expected = count_files(["in"])
    assert expected["walk"] == 210 and expected["walked"] == 3
    assert list(count_on_cluster(cluster, ["in"], Reading()).items()) == list(expected.items())


def test_warnings_and_the_first_error_come_back_from_workers(cluster, corpus):
    (corpus / "long.txt").write_text("a" * 5000 + " b\n")
    with pytest.warns(sm.MorphsWarning, match="skipped 1 token"):
        count_on_cluster(cluster, ["in"], Reading())
    for name in ("a.txt", "empty.txt"):
        (corpus / name).write_bytes(b"fine\n\xff\n")
    with pytest.raises(sm.InputError, match=r"a\.txt, line 2: the bytes are not utf-8"):
        count_on_cluster(cluster, ["in"], Reading())
    with pytest.raises(sm.OptionError, match="not standard input"):
        count_on_cluster(cluster, ["-"], Reading())


def test_items_that_travel_together_stop_at_their_first_error(cluster):
    items = ["a b"] * 150 + [None] + ["c"] * 150
    results = cluster.map(sm.count_words, items, str, [1] * len(items))
    assert list(islice(results, 150)) == [{"a": 1, "b": 1}] * 150
    with pytest.raises(sm.InputError, match="not NoneType"):
        next(results)


def test_training_on_cluster_counts_gives_the_same_model(address, corpus, tmp_path):
    train = ["train", "segmenter", "--method", "baseline", "-q"]
    run(*train, "in", "-o", "one")
    run(*train, "in", "-o", "many", "--scheduler", address)
    run("count", "in", "-o", "list", "--scheduler", address)
    assert sm.read_counts("list") == count_files(["in"])
    assert (tmp_path / "one").read_bytes() == (tmp_path / "many").read_bytes()


@pytest.mark.parametrize(
    ("model", "command", "options", "suffix"),
    [
        ("segmenter", "segment", ["--marker", "both"], ".seg"),
        ("segmenter", "segment", ["--details"], ".jsonl"),
        ("analyzer", "analyze", ["--to", "conllu"], ".conllu"),
        ("constructions", "find", ["--overlapping"], ".jsonl"),
        ("ngrams", "score", [], ".bits"),
        ("ngrams", "score", ["--summary"], ".json"),
    ],
)
def test_apply_writes_what_the_command_prints(
    address, models, corpus, tmp_path, capsysbinary, model, command, options, suffix
):
    expected = {}
    for name in NAMES:
        run(command, models / model, corpus / name, *options)
        expected[name + suffix] = capsysbinary.readouterr().out
    assert expected["a.txt" + suffix]
    run("apply", models / model, "in", "-o", "one", *options)
    run("apply", models / model, "in", "-o", "many", "--scheduler", address, *options)
    assert contents(tmp_path / "one") == contents(tmp_path / "many") == expected


def test_a_saved_pipeline(address, models, corpus, tmp_path, baseline):
    import spacy
    from spacy.tokens import DocBin

    run("apply", models / "pipeline", "in", "-o", "one")
    run("apply", models / "pipeline", "in", "-o", "many", "--scheduler", address)
    assert contents(tmp_path / "one") == contents(tmp_path / "many")
    records = list(map(json.loads, contents(tmp_path / "many")["a.txt.jsonl"].splitlines()))
    assert [each["text"] for each in records] == (corpus / "a.txt").read_text("utf-8").splitlines()
    first = records[0]["tokens"][0]
    assert first["morphs"] == baseline.segment("walked") and first["surprisal"] > 0
    assert any(each["spans"]["constructions"] for each in records)
    run("apply", models / "pipeline", "in", "-o", "bins", "--scheduler", address, "--to", "spacy")
    docs = list(DocBin().from_disk("bins/a.txt.spacy").get_docs(spacy.blank("xx").vocab))
    assert len(docs) == len(records) and docs[0][0]._.morphs == first["morphs"]
    (corpus / "b.txt").write_text("fine\n" + "a " * 500_001)
    with pytest.raises(sm.InputError, match=r"b\.txt, line 2: spaCy takes at most"):
        run("apply", models / "pipeline", "in/b.txt", "-o", "long")


def test_workers_drop_the_model_of_an_earlier_run(address, corpus, tmp_path, baseline):
    for model, start in [
        (baseline, b"walk@@ ed"),
        (baseline.with_overrides(protected=["walked"]), b"walked"),
    ]:
        model.save("model")
        run("apply", "model", "in", "-o", "out", "--overwrite", "--scheduler", address)
        assert all(data.startswith(start) for data in contents(tmp_path / "out").values() if data)


@pytest.mark.parametrize("on_dask", [False, True])
def test_a_failed_run_keeps_whole_results_and_can_be_resumed(
    address, models, corpus, tmp_path, on_dask
):
    arguments, out = ["apply", models / "segmenter", "in", "-o", "out"], tmp_path / "out"
    arguments += ["--scheduler", address] * on_dask
    (corpus / "b.txt").write_bytes(b"walked\n" * 100_000 + b"\xff")
    with pytest.raises(sm.InputError, match=r"b\.txt, line 100001"):
        run(*arguments)
    assert os.listdir(out) == ["a.txt.seg"]
    (corpus / "b.txt").write_bytes(b"walked\n")
    (out / "a.txt.seg").write_bytes(b"kept")
    with pytest.raises(sm.OptionError, match=r"exists\. Give --overwrite"):
        run(*arguments)
    run(*arguments, "--resume")
    assert contents(out)["a.txt.seg"] == b"kept" and contents(out)["b.txt.seg"] == b"walk@@ ed\n"


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("segmenter in/a.txt in/deep/a.txt -o out", "would both be written"),
        ("segmenter in/a.txt A.TXT.gz -o out", "would both be written"),
        ("segmenter in/a.txt nested -o out", "would both be written"),
        ("segmenter in -o in/out", "outside the input folder"),
        ("segmenter in/a.txt a.txt.seg -o . --overwrite", "would overwrite the input"),
        ("segmenter in -o a.txt.seg", "cannot write"),
        ("segmenter - -o out", "standard input"),
        ("segmenter hollow -o out", "there are no files"),
        ("segmenter missing -o out", "no such file"),
        ("segmenter in -o out --tokens", "--tokens is not an option"),
        ("segmenter in -o out --workers 0", "at least 1"),
        ("segmenter in -o out --workers 1 --scheduler x", "not both"),
        ("analyzer in -o out --to xml", "must be one of"),
        ("classes in -o out", "cannot be applied"),
        (". in -o out", "as a spaCy pipeline"),
    ],
)
def test_refusals_write_nothing(models, corpus, tmp_path, arguments, message):
    os.makedirs("nested/a.txt.seg")
    os.mkdir("hollow")
    for name in ("A.TXT.gz", "a.txt.seg", "nested/a.txt.seg/x"):
        (tmp_path / name).write_bytes(b"mine")
    before, (model, *rest) = contents(tmp_path), arguments.split()
    with pytest.raises(sm.MorphsError, match=message):
        run("apply", models / model, *rest)
    assert contents(tmp_path) == before


def test_an_absent_scheduler_or_dask_is_a_clear_error(monkeypatch):
    import dask.config

    with socket.socket() as deaf, dask.config.set({"distributed.comm.timeouts.connect": "0.2s"}):
        deaf.bind(("127.0.0.1", 0))
        absent = connect(scheduler=f"tcp://127.0.0.1:{deaf.getsockname()[1]}")
        with pytest.raises(ClusterError, match="cannot reach"), absent:
            pass
    monkeypatch.setitem(sys.modules, "distributed", None)
    with pytest.raises(sm.OptionError, match="need Dask"), connect(workers=2):
        pass


def test_one_process_imports_neither_dask_nor_spacy(cli, models, corpus):
    profile = {"PYTHONPROFILEIMPORTTIME": "1"}
    for arguments in (["count", "in"], ["apply", models / "segmenter", "in", "-o", "out"]):
        lines = cli(*arguments, env=profile).stderr.decode().splitlines()
        imported = {line.split("|")[-1].strip() for line in lines}
        assert "spacy_morphs.io.cluster" in imported
        assert not imported & {"dask", "distributed", "spacy"}


def test_the_workers_option_starts_its_own_cluster(cli, corpus):
    many = cli("count", "in", "--workers", "2")
    assert many.stdout == cli("count", "in").stdout != b"" and many.stderr == b""


def kill_in_the_middle(client, module, flag):
    """The first worker to read on past a file's first block is killed, as by the system."""

    def arm():
        import importlib

        reader = importlib.import_module(module)
        read_blocks = reader.read_blocks

        def fatal(*arguments, **options):
            for block in read_blocks(*arguments, **options):
                yield block
                try:
                    flag.unlink()
                except FileNotFoundError:
                    continue
                os.kill(os.getpid(), signal.SIGKILL)

        reader.read_blocks = fatal

    flag.touch()
    client.wait_for_workers(2, timeout=60)
    client.run(arm)


def test_counts_survive_a_killed_worker(cluster, corpus, tmp_path):
    kill_in_the_middle(cluster.client, "spacy_morphs.io.corpus.reading", tmp_path / "flag")
    assert list(count_on_cluster(cluster, ["in"], Reading()).items()) == list(
        count_files(["in"]).items()
    )
    assert not (tmp_path / "flag").exists()


def test_apply_survives_a_killed_worker_and_leaves_no_draft(
    cluster, address, models, corpus, tmp_path
):
    kill_in_the_middle(cluster.client, "spacy_morphs.io.corpus.reading", tmp_path / "flag")
    run("apply", models / "segmenter", "in", "-o", "many", "--scheduler", address)
    assert not (tmp_path / "flag").exists()
    run("apply", models / "segmenter", "in", "-o", "one")
    assert contents(tmp_path / "many") == contents(tmp_path / "one")


def test_an_item_that_kills_its_workers_is_named(cluster):
    cluster.client.run_on_scheduler(
        lambda dask_scheduler: setattr(dask_scheduler, "allowed_failures", 0)
    )
    with pytest.raises(ClusterError, match="every worker that took item 3 died"):
        list(cluster.map(os._exit, [3], "item {}".format))
