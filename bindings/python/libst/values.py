"""ST values and durations as Python's own types."""

import datetime as dt
import json
import math
from collections.abc import Mapping, Sequence
from typing import TYPE_CHECKING, Any, Literal, Protocol, Union

from ._calls import c_string, call, constant, decode, formatted, output, string, text_bytes, words
from ._native import ffi, lib
from .errors import ArgumentError, RangeError

if TYPE_CHECKING:
    import numpy as np


class Enumerator(str):
    """The name of an enumeration's value."""

    number: int


class NumPyValue(Protocol):
    """A scalar or an array of NumPy's, or a pandas Series."""

    def tolist(self) -> Any: ...


Scalar = bool | int | float | str | dt.timedelta | dt.time | dt.date | dt.datetime | None
Value = Scalar | NumPyValue | Sequence[Any] | Mapping[str, Any]
Duration = Union[dt.timedelta, str, "np.timedelta64"]

_EPOCH = dt.datetime(1970, 1, 1)
_MICROSECOND = dt.timedelta(microseconds=1)
_KINDS = words("st_value_kind")
_KIND_NUMBERS = {word: number for number, word in _KINDS.items()}


def nanoseconds(duration: Duration | None) -> int:
    """None gives 0, which asks the library for its default."""
    if duration is None:
        return 0
    if isinstance(duration, dt.timedelta) or _numpy_kind(duration) == "m":
        duration = literal(duration)
    if not isinstance(duration, str):
        raise TypeError(f"a duration is a timedelta or a text such as '10ms', not {duration!r}")
    return int(output("int64_t", lib.st_duration_parse, c_string(duration)))


def to_timedelta(count: int) -> dt.timedelta:
    return count // 1000 * _MICROSECOND


def from_c(value: Any) -> Scalar:
    kind = _KINDS[value.kind]
    match kind:
        case "none":
            return None
        case "bool":
            return bool(value.boolean)
        case "int":
            return int(value.integer)
        case "uint":
            return int(value.natural)
        case "real" | "lreal":
            return float(value.real)
        case "text":
            return decode(text_bytes(value.text))
        case "enum":
            if not value.enumerator.name:
                return int(value.enumerator.number)
            name = Enumerator(string(value.enumerator.name))
            name.number = value.enumerator.number
            return name
    span = to_timedelta(value.time.seconds * 10**9 + value.time.nanoseconds)
    if kind in ("time", "ltime"):
        return span
    moment = _EPOCH + span
    if kind in ("tod", "ltod"):
        return moment.time()
    return moment.date() if kind in ("date", "ldate") else moment


def _numpy_kind(value: object) -> str | None:
    return getattr(getattr(value, "dtype", None), "kind", None)


def _is_numpy_time(value: object) -> bool:
    return _numpy_kind(value) in ("m", "M")


def _plain(value: Any) -> Any:
    """What is NumPy's or pandas' becomes Python's, but for times that would lose by it."""
    if _is_numpy_time(value):
        return list(value) if value.ndim else value[()]
    if isinstance(value, dt.timedelta | dt.date) and hasattr(value, "to_numpy"):
        return value if getattr(value, "tzinfo", None) else value.to_numpy()
    return value.tolist() if hasattr(value, "tolist") else value


def _time_count(value: Any) -> tuple[str, int]:
    """Its kind, and its nanoseconds."""
    if numpy_kind := _numpy_kind(value):
        plain = value.item()
        if isinstance(plain, dt.timedelta | dt.date):
            return _time_count(plain)
        if plain is None or not value.dtype.str.endswith("[ns]"):
            raise RangeError(f"ST has no time like {value!r}")
        return "ltime" if numpy_kind == "m" else "ldt", plain
    if getattr(value, "tzinfo", None):
        raise ArgumentError(f"ST has no time zones, and {value} has one")
    if isinstance(value, dt.timedelta):
        kind, span = "ltime", value
    elif isinstance(value, dt.datetime):
        kind, span = "ldt", value - _EPOCH
    elif isinstance(value, dt.date):
        kind, span = "ldate", value - _EPOCH.date()
    else:
        kind, span = "ltod", dt.datetime.combine(_EPOCH, value) - _EPOCH
    return kind, span // _MICROSECOND * 1000


class CValue:
    """An st_value, and the text that it borrows."""

    def __init__(self, value: object) -> None:
        self.pointer = out = ffi.new("st_value *")
        if not isinstance(value, int | float):
            value = _plain(value)
        if isinstance(value, bool):
            kind, out.boolean = "bool", value
        elif isinstance(value, int):
            if not -(2**63) <= value < 2**64:
                raise RangeError("the integer does not fit in 64 bits")
            kind, out.natural = "int" if value < 2**63 else "uint", value % 2**64
        elif isinstance(value, float):
            kind, out.real = "lreal", value
        elif isinstance(value, str):
            data = _whole_text(value).encode()
            self._text = ffi.new("char[]", data)
            kind, out.text = "text", (self._text, len(data))
        elif isinstance(value, dt.timedelta | dt.time | dt.date) or _is_numpy_time(value):
            kind, count = _time_count(value)
            out.time = divmod(count, 10**9)
        else:
            raise TypeError(f"ST has no value like {value!r}")
        out.kind = _KIND_NUMBERS[kind]


def unite_kinds(values: Sequence[CValue]) -> int:
    """Makes integers of the kind of the wider numbers beside them, and gives the first's kind."""
    kinds = {value.pointer.kind for value in values}
    for held in (value.pointer for value in values):
        if held.kind in (lib.ST_VALUE_INT, lib.ST_VALUE_UINT) and lib.ST_VALUE_LREAL in kinds:
            held.real, held.kind = from_c(held), lib.ST_VALUE_LREAL
        elif held.kind == lib.ST_VALUE_INT and held.integer >= 0 and lib.ST_VALUE_UINT in kinds:
            held.kind = lib.ST_VALUE_UINT
    return int(values[0].pointer.kind)


def _whole_text(text: str) -> str:
    if "\0" in text:
        raise ArgumentError(f"{text!r} holds a zero character, at which ST would end it")
    # Refuses a lone surrogate, which the library would read as a byte of Windows-1252.
    text.encode()
    return text


def is_aggregate(value: object) -> bool:
    if isinstance(value, int | float | str | bytes):
        return False
    return isinstance(_plain(value), Sequence | Mapping)


def literal(value: object) -> str:
    """Spells a value as the library reads it. A str is taken to be spelt already."""
    if isinstance(value, str):
        return _whole_text(value)
    if is_aggregate(value):
        return json.dumps(_for_json(value), ensure_ascii=False)
    return format_value(value)


def _for_json(value: Any) -> object:
    if type(value) is int or value is None:
        return value
    if isinstance(value, float):
        return value if math.isfinite(value) else format_value(value)
    if is_aggregate(value):
        parts = _plain(value)
        if isinstance(parts, Mapping):
            return {_whole_text(name): _for_json(part) for name, part in parts.items()}
        return [_for_json(part) for part in parts]
    plain = _plain(value)
    return plain if isinstance(plain, int) else literal(plain)


def format_value(value: object, style: Literal["literal", "plain", "json"] = "literal") -> str:
    """A scalar as text. Times are spelt in their long types."""
    held = CValue(value)
    return formatted(lib.st_value_format, held.pointer, constant("st_value_style", style))


def parse_value(text: str, kind: str = "none") -> Scalar:
    """Reads what a person would type for a kind such as "time". "none" goes by the spelling."""
    data, out = text.encode(), ffi.new("st_value *")
    buffer = ffi.new("char[]", lib.ST_VALUE_BUFFER_SIZE(len(data)))
    call(lib.st_value_parse, out, buffer, constant("st_value_kind", kind), data, len(data))
    return from_c(out)


def format_duration(duration: Duration) -> str:
    """Such as "1h30m"."""
    out = ffi.new("char[]", lib.ST_DURATION_SIZE)
    return string(lib.st_duration_format(out, nanoseconds(duration)))
