"""A signal's changes as NumPy arrays, taken column by column from the C records."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import NDArray

from ._native import ffi, lib
from .errors import RangeError
from .values import from_c

_NUMBERS = {"bool": "?", "int": "i8", "uint": "u8", "real": "f8", "lreal": "f8"}
_MOST_SECONDS = 2**63 // 10**9 - 1


def _column(changes: Any, dtype: str, *field: str) -> NDArray[Any]:
    if not len(changes):
        return np.empty(0, dtype)
    offset, stride = ffi.offsetof("st_change", *field), ffi.sizeof("st_change")
    return np.ndarray(len(changes), dtype, ffi.buffer(changes), offset, (stride,)).copy()


def _time_values(changes: Any, kind: str, known: NDArray[Any]) -> NDArray[Any]:
    seconds: NDArray[Any] = _column(changes, "i8", "value", "time", "seconds") * known
    if kind in ("date", "dt"):
        return seconds.view("M8[s]")
    if (abs(seconds) > _MOST_SECONDS).any():
        raise RangeError("a time does not fit in NumPy's 64 bits of nanoseconds")
    counts: NDArray[Any] = seconds * 10**9 + _column(changes, "u4", "value", "time", "nanoseconds")
    return counts.view("M8[ns]" if kind in ("ldate", "ldt") else "m8[ns]")


def _objects(changes: Any, places: Any) -> NDArray[Any]:
    return np.array([from_c(changes[place].value) for place in places], object)


def _enumerators(changes: Any, known: NDArray[Any]) -> NDArray[Any]:
    numbers = _column(changes, "i8", "value", "enumerator", "number")[known]
    _, firsts, choices = np.unique(numbers, return_index=True, return_inverse=True)
    names = np.full(len(changes), None, object)
    names[known] = _objects(changes, np.flatnonzero(known)[firsts].tolist())[choices]
    return names


def times(changes: Any) -> NDArray[np.timedelta64]:
    return _column(changes, "m8[ns]", "time")


def values(changes: Any, kind: str) -> NDArray[Any]:
    known = _column(changes, "u4", "value", "kind") != lib.ST_VALUE_NONE
    if kind in _NUMBERS:
        found = _column(changes, _NUMBERS[kind], "value", "integer")
    elif kind == "enum":
        found = _enumerators(changes, known)
    elif kind in ("text", "none"):
        found = _objects(changes, range(len(changes)))
    else:
        found = _time_values(changes, kind, known)
    return _masked(found, ~known)


def _masked(found: NDArray[Any], missing: NDArray[Any]) -> NDArray[Any]:
    masked_array: Callable[..., NDArray[Any]] = np.ma.MaskedArray
    return masked_array(found, missing) if missing.any() else found


def merged(lists: list[NDArray[Any]]) -> NDArray[np.timedelta64]:
    """The times of them all, once each."""
    counts = np.concatenate([np.empty(0, "i8"), *(times.view("i8") for times in lists)])
    # The stable sort merges runs that are in order, where np.unique() would sort afresh.
    counts.sort(kind="stable")
    is_first = np.ones(len(counts), bool)
    is_first[1:] = counts[1:] != counts[:-1]
    found: NDArray[np.timedelta64] = counts[is_first].view("m8[ns]")
    return found


def sample(changed: NDArray[Any], found: NDArray[Any], at: NDArray[Any]) -> NDArray[Any]:
    """The values that hold at the times `at`."""
    if len(at) and np.asarray(at).dtype.kind in "biuf":
        raise TypeError("times are timedeltas, and bare numbers have no unit")
    counts, wanted = changed.view("i8"), np.asarray(at, "m8[ns]").view("i8")
    if np.array_equal(counts, wanted):
        return found
    places = np.searchsorted(counts, wanted, "right") - 1
    return _masked(found[places] if len(found) else np.zeros(len(at), found.dtype), places < 0)
