# Marks the cuts in running text.

from cpython.exc cimport PyErr_CheckSignals
from libcpp.vector cimport vector

from .._core.strings cimport append_text, atom_t, extend, plain_text, to_text
from ..text._tokenizer cimport find_runs
from ._decoder cimport Decoder, DecoderWorker


def mark_cuts(
    Decoder decoder not None,
    text,
    str opener not None,
    str joiner not None,
    str closer not None,
):
    cdef DecoderWorker worker = decoder.borrow()
    cdef vector[atom_t] before, between, after, marked
    cdef Py_ssize_t i, morph, cut, at = 0, copied = 0
    append_text(before, opener)
    append_text(between, joiner)
    append_text(after, closer)
    append_text(worker.text, plain_text(text))
    cdef const atom_t* atoms = worker.text.data()
    cdef bint framed = not (before.empty() and after.empty())
    marked.reserve(2 * worker.text.size())
    while at < <Py_ssize_t>worker.text.size():
        with nogil:
            at = find_runs(worker.normalizer, worker.text, at, worker.starts, worker.stops)
            worker.clear_answer()
            worker.run()
            for i in range(<Py_ssize_t>worker.starts.size()):
                if framed:
                    extend(marked, atoms + copied, worker.starts[i] - copied)
                    extend(marked, before.data(), before.size())
                    copied = worker.starts[i]
                for morph in range(worker.offsets[i], worker.offsets[i + 1] - 1):
                    cut = worker.starts[i] + worker.ends[morph]
                    extend(marked, atoms + copied, cut - copied)
                    extend(marked, between.data(), between.size())
                    copied = cut
                if framed:
                    extend(marked, atoms + copied, worker.stops[i] - copied)
                    extend(marked, after.data(), after.size())
                    copied = worker.stops[i]
        PyErr_CheckSignals()
    extend(marked, atoms + copied, worker.text.size() - copied)
    decoder.give_back(worker)
    return to_text(marked.data(), marked.size())
