# What is known of a word, as one `bytes`. Unlike nested tuples, that gives the garbage collector
# nothing to do, and a document that holds it is quick to copy and to save.
#
# A record is a row of fields. A field is a count, then so many strings. A string is a size, then so
# many bytes of UTF-8. A number takes seven bits to a byte, lowest first; the eighth says "more".
# Records come back from saved documents, so each read is checked.

from cpython.bytes cimport PyBytes_AS_STRING, PyBytes_GET_SIZE
from cpython.unicode cimport PyUnicode_AsUTF8AndSize, PyUnicode_DecodeUTF8
from libc.stdint cimport uint8_t, uint64_t
from libcpp.string cimport string

from spacy_morphs.errors import InputError


cdef struct Cursor:
    const uint8_t* at
    const uint8_t* end


def pack(*fields):
    cdef string record
    cdef const char* data
    cdef Py_ssize_t size = 0
    record.reserve(256)
    for texts in fields:
        _put_number(record, len(texts))
        for text in texts:
            data = PyUnicode_AsUTF8AndSize(text, &size)
            _put_number(record, size)
            record.append(data, size)
    return <bytes>record


def unpack(bytes record not None):
    cdef Cursor cursor = _seek(record, 0)
    cdef list fields = []
    while cursor.at < cursor.end:
        fields.append(_take_field(&cursor))
    return fields


cpdef list field(bytes record, Py_ssize_t index):
    cdef Cursor cursor = _seek(record, index)
    return _take_field(&cursor)


def column(list records not None, Py_ssize_t index):
    return [field(record, index) for record in records]


def joined_column(list records not None, Py_ssize_t index):
    return ["".join(field(record, index)) for record in records]


def spread(list records not None, Py_ssize_t index, list flags not None):
    cdef list own, texts = [], marks = []
    cdef Py_ssize_t i
    for record, flag in zip(records, flags, strict=True):
        own = field(record, index)
        for i in range(len(own)):
            texts.append(own[i])
            marks.append(flag and i == len(own) - 1)
    return texts, marks


cdef int _put_number(string& record, size_t number) except -1:
    while number >= 128:
        record.push_back(<char>(number | 128))
        number >>= 7
    record.push_back(<char>number)
    return 0


cdef Py_ssize_t _take_number(Cursor* cursor) except -1:
    """Whether it counts strings or bytes, it cannot exceed the bytes that are left."""
    cdef uint64_t byte, number = 0
    cdef int shift = 0
    while cursor.at < cursor.end and shift < 64:
        byte = cursor.at[0]
        cursor.at += 1
        number |= (byte & 127) << shift
        if byte < 128 and number <= <uint64_t>(cursor.end - cursor.at):
            return number
        if byte < 128:
            break
        shift += 7
    raise InputError("what this document holds of a word is damaged")


cdef Cursor _seek(bytes record, Py_ssize_t index) except *:
    cdef Cursor cursor
    cdef Py_ssize_t _field, _text, size
    if record is None:
        raise TypeError("a record must be bytes")
    cursor.at = <const uint8_t*>PyBytes_AS_STRING(record)
    cursor.end = cursor.at + PyBytes_GET_SIZE(record)
    for _field in range(index):
        for _text in range(_take_number(&cursor)):
            size = _take_number(&cursor)
            cursor.at += size
    return cursor


cdef list _take_field(Cursor* cursor):
    cdef Py_ssize_t i, size
    cdef list texts = [None] * _take_number(cursor)
    for i in range(len(texts)):
        size = _take_number(cursor)
        texts[i] = PyUnicode_DecodeUTF8(<const char*>cursor.at, size, NULL)
        cursor.at += size
    return texts
