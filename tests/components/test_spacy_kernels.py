"""The kernels that put results into a `Doc` and find them again."""

import pickle
from contextlib import suppress
from struct import pack

import pytest
from hypothesis import given, strategies as st

import spacy_morphs as sm
from spacy_morphs.components._kernels import records, token_table
from spacy_morphs.components._kernels.token_table import WordCache

FIELDS = st.lists(st.lists(st.text() | st.just("ä" * 9000), max_size=4) | st.just([""] * 200))
# The key of each token, by where it starts.
TOKENS = st.dictionaries(st.integers(0, 12), st.sampled_from([1, 2**64 - 1]))


def table(tokens, length=1):
    return b"".join(pack("Qqq", tokens[start], start, length) for start in sorted(tokens))


@given(FIELDS)
def test_a_record_gives_back_its_fields(fields):
    record = records.pack(*fields)
    assert records.unpack(record) == fields
    for i, texts in enumerate(fields):
        assert records.column([record], i) == [texts]
        assert records.joined_column([record], i) == ["".join(texts)]


@given(st.binary(), st.integers(0, 3))
def test_any_bytes_are_read_within_their_bounds(data, index):
    with suppress(sm.InputError, UnicodeDecodeError):
        assert len("".join(records.field(data, index))) < len(data)


def test_a_record_that_is_cut_short_is_refused():
    record = records.pack(["walk", "ed"], ["x" * 300])
    for size in range(len(record)):
        with pytest.raises(sm.InputError, match="damaged"):
            records.field(record[:size], 1)


@given(TOKENS, st.lists(st.tuples(st.integers(-6, 6), TOKENS), max_size=3))
def test_tokens_get_their_values_from_the_first_run_that_has_them(tokens, runs):
    expected = [
        next(((n, at - by) for n, (by, run) in enumerate(runs) if run.get(at - by) == key), None)
        for at, key in sorted(tokens.items())
    ]
    stored = [
        (by, (table(run), [(n, at) for at in sorted(run)])) for n, (by, run) in enumerate(runs)
    ]
    assert token_table.align(table(tokens), stored) == expected


@given(TOKENS, st.integers(-1, 13))
def test_rows_are_found_by_offset(tokens, offset):
    row = sum(start <= offset for start in tokens) - 1
    assert token_table.row_at(table(tokens), offset) == row
    assert token_table.find_row(table(tokens), offset, 1) == (
        row if tokens.get(offset) == 1 else -1
    )


@given(st.lists(st.tuples(st.integers(0, 5), st.sampled_from([None, b"a", b"b"]))))
def test_a_cache_changes_no_answer_and_stays_within_its_limit(tokens):
    cache, hints = WordCache(3), [hint for _, hint in tokens]
    keys = table(dict(enumerate(key for key, _ in tokens)))
    assert cache.look_up(keys, range(6), lambda *pair: pair, hints) == tokens
    assert len(cache) <= 3


def test_a_cache_keeps_words_but_no_long_strings_and_is_pickled_empty():
    cache, made = WordCache(), []
    cache.look_up(table({0: 0, 1: 0}) + table({2: 1, 3: 1}, length=1000), "ab", made.append)
    assert made == ["a", "b", "b"]
    assert (len(cache), len(pickle.loads(pickle.dumps(cache)))) == (1, 0)
