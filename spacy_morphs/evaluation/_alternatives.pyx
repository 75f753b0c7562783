"""Single passes over analyses held as Python lists, where boundary metrics spend their time."""

from cpython.unicode cimport PyUnicode_Tailmatch
from libcpp.vector cimport vector

from .._core.strings cimport to_array


def nest_surface(dict analyses not None):
    """Copy the mapping, with each flat list of morphs made a list of one alternative.

    Gives None unless all is plain lists and strings that spell their words. The caller then
    takes the slower way, which converts other sequences and explains faults.
    """
    cdef dict nested = analyses.copy()
    for word, value in analyses.items():
        if type(word) is not str or type(value) is not list or not value:
            return None
        if type((<list>value)[0]) is str:
            value = nested[word] = [value]
        for morphs in <list>value:
            if type(morphs) is not list or not _spells(<list>morphs, <str>word):
                return None
    return nested


def measure(list by_word not None):
    """Count each word's alternatives, each alternative's morphs and each morph's letters."""
    cdef vector[Py_ssize_t] counts, sizes, lengths
    cdef list alternatives, morphs
    for alternatives in by_word:
        counts.push_back(len(alternatives))
        for morphs in alternatives:
            sizes.push_back(len(morphs))
            for morph in morphs:
                lengths.push_back(len(morph))
    return _to_array(counts), _to_array(sizes), _to_array(lengths)


cdef bint _spells(list morphs, str word) except -1:
    cdef Py_ssize_t start = 0, end
    for morph in morphs:
        if type(morph) is not str:
            return False
        end = start + len(<str>morph)
        if end == start or not PyUnicode_Tailmatch(word, morph, start, end, -1):
            return False
        start = end
    return 0 < start == len(word)


cdef object _to_array(const vector[Py_ssize_t]& values):
    return to_array(values.const_data(), values.size(), "intp")
