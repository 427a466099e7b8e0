"""Calling the C library: arguments, statuses and ownership.

cffi releases the GIL in every call, so each handle that can change is used under a lock.
"""

import os
import weakref
from collections.abc import Iterable, Iterator, Mapping
from functools import cache
from itertools import count, takewhile
from typing import Any, TypeVar

from . import errors
from ._native import ffi, lib

T = TypeVar("T")
Path = str | os.PathLike[str]

_EXCEPTIONS: dict[int, type[Exception]] = {
    lib.ST_ERROR_MEMORY: MemoryError,
    lib.ST_ERROR_IO: errors.FileError,
    lib.ST_ERROR_FORMAT: errors.FormatError,
    lib.ST_ERROR_ARGUMENT: errors.ArgumentError,
    lib.ST_ERROR_NOT_FOUND: errors.NotFoundError,
    lib.ST_ERROR_RANGE: errors.RangeError,
    lib.ST_ERROR_LIMIT: errors.LimitError,
    lib.ST_ERROR_PROGRAM: errors.ProgramError,
    lib.ST_ERROR_FAULT: errors.FaultError,
    lib.ST_ERROR_ENGINE: errors.EngineError,
    lib.ST_ERROR_CANCELLED: errors.CancelledError,
}


def encode(text: str | bytes) -> bytes:
    return text if isinstance(text, bytes) else str.encode(text, "utf-8", "surrogateescape")


def decode(data: bytes) -> str:
    return data.decode("utf-8", "surrogateescape")


def c_string(text: Path) -> Any:
    data = encode(os.fspath(text))
    if b"\0" in data:
        raise errors.ArgumentError(f"{text!r} holds a zero character")
    return ffi.new("char[]", data)


def string(pointer: Any) -> str:
    return decode(ffi.string(pointer))


def optional_string(pointer: Any) -> str | None:
    return string(pointer) if pointer else None


def text_bytes(text: Any) -> bytes:
    return bytes(ffi.unpack(text.bytes, text.length)) if text.length else b""


def check(status: int, message: str = "") -> None:
    if status != lib.ST_OK:
        kind = _EXCEPTIONS.get(status, errors.Error)
        raise kind(message or string(lib.st_status_text(status)))


def call(function: Any, *arguments: Any) -> None:
    """Calls a function whose last parameter is an st_error."""
    error = ffi.new("st_error *")
    status = function(*arguments, error)
    if status != lib.ST_OK:
        check(status, string(error.message))


def output(ctype: str, function: Any, *arguments: Any) -> Any:
    """As call(), and returns what it stores through its first parameter."""
    out = ffi.new(f"{ctype} *")
    call(function, out, *arguments)
    return out[0]


def unexplained_output(ctype: str, function: Any, *arguments: Any) -> Any:
    """As output(), for a function that takes no st_error."""
    out = ffi.new(f"{ctype} *")
    check(function(out, *arguments))
    return out[0]


def owned_string(function: Any, *arguments: Any) -> str:
    pointer = output("char *", function, *arguments)
    try:
        return string(pointer)
    finally:
        lib.free(pointer)


def formatted(function: Any, *arguments: Any) -> str:
    """Calls a function that writes text as snprintf() does."""
    size = function(ffi.NULL, 0, *arguments) + 1
    out = ffi.new("char[]", size)
    function(out, size, *arguments)
    return decode(ffi.unpack(out, size - 1))


def until_null(function: Any, *arguments: Any) -> Iterator[Any]:
    return takewhile(bool, (function(*arguments, index) for index in count()))


@cache
def words(enum: str) -> dict[int, str]:
    """The constants of a C enum, in lower case and without their common prefix."""
    names = ffi.typeof(enum).elements
    start = os.path.commonprefix(list(names.values())).rindex("_") + 1  # noqa: RUF071
    return {number: name[start:].lower() for number, name in names.items()}


def constant(enum: str, word: str) -> int:
    for number, known in words(enum).items():
        if known == word:
            return number
    raise errors.ArgumentError(f"{word!r} is not one of: {', '.join(words(enum).values())}")


def several(items: Iterable[T]) -> list[T]:
    if isinstance(items, str):
        raise TypeError(f"expected a list, not the string {items!r}")
    return list(items)


class Arguments:
    """Builds C structures from dicts, lists, texts and words. They last as long as it does."""

    def __init__(self) -> None:
        self._kept: list[Any] = []

    def new(self, ctype: str, value: Any) -> Any:
        return self._convert(ffi.typeof(f"{ctype} *"), value)

    def _convert(self, ctype: Any, value: Any) -> Any:
        if isinstance(value, ffi.CData):
            self._kept.append(value)
            return value
        if ctype.kind == "enum":
            return constant(ctype.cname, value)
        if ctype.kind == "struct":
            fields = dict(ctype.fields)
            given = ((name, item) for name, item in value.items() if item is not None)
            return {name: self._convert(fields[name].type, item) for name, item in given}
        if ctype.kind != "pointer":
            return value
        if ctype.item.cname == "char":
            pointer = c_string(value)
        else:
            items = [value] if isinstance(value, Mapping) else value
            converted = [self._convert(ctype.item, item) for item in items]
            pointer = ffi.new(ffi.getctype(ctype.item, "[]"), converted)
        self._kept.append(pointer)
        return pointer


def text_pairs(first: str, second: str, pairs: Mapping[str, str]) -> list[dict[str, Any]]:
    """Structures of two texts, neither of which C takes as NULL."""
    return [{first: c_string(key), second: c_string(text)} for key, text in pairs.items()]


def counted(name: str, count_name: str, items: Iterable[Any]) -> dict[str, Any]:
    """The two fields of a structure that hold a list."""
    listed = several(items)
    return {name: listed, count_name: len(listed)}


def _release(free: Any, pointer: Any, owners: object) -> None:
    free(pointer)


class Handle:
    """Owns a C object, and frees it before any of its owners, even in a garbage cycle."""

    def __init__(self, pointer: Any, free: Any, *owners: object) -> None:
        # The collector ends weak references to a cycle before it runs the cycle's __del__ methods,
        # which may use the object. It does not track cffi's pointers, so this one outlasts them.
        self.pointer = ffi.cast(ffi.typeof(pointer), pointer)
        # At exit, a daemon thread may still be using it.
        weakref.finalize(self.pointer, _release, free, pointer, owners).atexit = False

    def __reduce__(self) -> str:
        raise TypeError("an object of the C library cannot be pickled or deep-copied")
