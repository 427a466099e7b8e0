"""The variables of a simulator, and their parts."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from ._calls import c_string, call, output, owned_string, string
from ._native import ffi, lib
from ._records import copy
from .values import CValue, Value, from_c, is_aggregate, literal

if TYPE_CHECKING:
    from .simulator import Simulator


@dataclass(frozen=True)
class VariableInfo:
    name: str | None
    type: str
    form: str
    kind: str
    section: str
    address: str | None
    constant: bool
    reference: bool
    bounds: list[range]


def parts_of(var: Any) -> Iterator[Any]:
    cursor = ffi.new("size_t *")
    while lib.st_var_next(part := ffi.new("st_var *"), var, cursor):
        yield part


def _bounds(var: Any) -> list[range]:
    bounds: list[range] = []
    out = ffi.new("int32_t[2]")
    while lib.st_var_bounds(out, out + 1, var, len(bounds)):
        bounds.append(range(out[0], out[1] + 1))
    return bounds


def _elements(array: Any) -> list[Any]:
    """Arrays of scalars can be long, so their loop makes no C object for each element."""
    part, cursor, value = ffi.new("st_var *"), ffi.new("size_t *"), ffi.new("st_value *")
    elements = []
    while lib.st_var_next(part, array, cursor):
        is_scalar = lib.st_var_read(value, part, ffi.NULL) == lib.ST_OK
        elements.append(from_c(value) if is_scalar else read(part))
    return elements


def read(var: Any) -> Any:
    form = lib.st_var_describe(var).form
    if form == lib.ST_FORM_SCALAR:
        return from_c(output("st_value", lib.st_var_read, var))
    if form == lib.ST_FORM_RECORD:
        # References to arrays and records may lead in a circle.
        return {
            string(info.name): read(part)
            for part, info in ((part, lib.st_var_describe(part)) for part in parts_of(var))
            if not info.reference or info.form == lib.ST_FORM_SCALAR
        }
    elements = _elements(var)
    for size in map(len, reversed(_bounds(var)[1:])):
        elements = [elements[start : start + size] for start in range(0, len(elements), size)]
    return elements


def write(var: Any, value: Value, *, force: bool = False) -> None:
    is_text = lib.st_var_describe(var).kind == lib.ST_VALUE_TEXT
    if is_aggregate(value) or (isinstance(value, str) and not is_text):
        text = c_string(literal(value))
        call(lib.st_var_force_text if force else lib.st_var_write_text, var, text)
    else:
        held = CValue(value)
        call(lib.st_var_force if force else lib.st_var_write, var, held.pointer)


class Variable:
    """Comes from Simulator.find(), and saves looking its path up again."""

    def __init__(self, simulator: "Simulator", var: Any) -> None:
        if not isinstance(var, ffi.CData):
            raise TypeError("a Variable comes from Simulator.find()")
        self._simulator, self._var = simulator, var

    @property
    def info(self) -> VariableInfo:
        with self._simulator._lock:
            return copy(VariableInfo, lib.st_var_describe(self._var), bounds=_bounds(self._var))

    @property
    def parts(self) -> list["Variable"]:
        """Members as declared, or elements with the last index fastest."""
        with self._simulator._lock:
            return [Variable(self._simulator, part) for part in parts_of(self._var)]

    @property
    def value(self) -> Any:
        with self._simulator._lock:
            return read(self._var)

    @value.setter
    def value(self, value: Value) -> None:
        with self._simulator._changing():
            write(self._var, value)

    def force(self, value: Value) -> None:
        with self._simulator._changing():
            write(self._var, value, force=True)

    def release(self) -> None:
        with self._simulator._changing():
            call(lib.st_var_release, self._var)

    @property
    def is_forced(self) -> bool:
        with self._simulator._lock:
            return bool(lib.st_var_is_forced(self._var))

    @property
    def instance(self) -> int:
        """What Call.instance is in the calls of this instance of a block."""
        with self._simulator._lock:
            return int(lib.st_var_instance(self._var))

    def to_json(self) -> str:
        with self._simulator._lock:
            return owned_string(lib.st_var_format_json, self._var)
