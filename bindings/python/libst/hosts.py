"""Python functions in place of ST bodies, for plant models and hardware stand-ins."""

import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from ._calls import c_string, call, string
from ._interrupts import this_thread
from ._native import ffi, lib
from .errors import ArgumentError
from .project import Project
from .values import Value, to_timedelta
from .variables import parts_of, read, write

# By the address of the byte that the library holds for each instance.
_states: dict[Any, dict[str, Any]] = {}


def _forget(_: Any, state: Any) -> None:
    _states.pop(state, None)


_release = ffi.callback("void(void *, void *)", _forget)


class Call:
    """One call of the POU. Indexing reaches its variables, until the function returns."""

    def __init__(self, pointer: Any, state: dict[str, Any]) -> None:
        self._pointer = pointer
        self._lock = threading.Lock()
        self.state = state
        self.pou = string(pointer.pou)
        self.instance: int = pointer.instance
        self.scan: int = pointer.scan
        self.time = to_timedelta(pointer.time)
        self.cycle = to_timedelta(pointer.cycle)

    def __reduce__(self) -> str:
        raise TypeError("a Call cannot be copied or pickled")

    def _end(self) -> None:
        with self._lock:
            self._pointer = None

    @contextmanager
    def _using(self) -> Iterator[Any]:
        with self._lock:
            if self._pointer is None:
                raise ArgumentError("the call has returned")
            yield self._pointer

    @property
    def variables(self) -> dict[str, Any]:
        """The values of them all."""
        with self._using() as current:
            values: dict[str, Any] = read(ffi.addressof(current[0], "variables"))
            return values

    def __getitem__(self, path: str) -> Any:
        with self._using() as current:
            return read(_find(current, path))

    def __setitem__(self, path: str, value: Value) -> None:
        with self._using() as current:
            write(_find(current, path), value)

    def read_memory(self, pointer: int, size: int) -> bytes:
        """The bytes that an ST pointer leads to."""
        out = ffi.new("char[]", size)
        with self._using() as current:
            call(lib.st_call_read_memory, out, current, pointer, size)
        return bytes(ffi.buffer(out))

    def write_memory(self, pointer: int, data: bytes) -> None:
        buffer = ffi.from_buffer(data)
        with self._using() as current:
            call(lib.st_call_write_memory, current, pointer, buffer, len(buffer))


def _find(current: Any, path: str) -> Any:
    var = ffi.new("st_var *")
    call(lib.st_call_find, var, current, c_string(path))
    return var


def _result_of(current: Any) -> Any:
    """The variable for a FUNCTION's result, or None."""
    for part in () if current.instance else parts_of(ffi.addressof(current[0], "variables")):
        info = lib.st_var_describe(part)
        if info.section == lib.ST_TAG_VAR_OUTPUT and string(info.name) == string(current.pou):
            return part
    return None


def _callback(function: Callable[[Call], Any]) -> Any:
    def run(_: Any, pointer: Any, error: Any) -> Any:
        current = Call(pointer, _states.setdefault(pointer.state, {}))
        try:
            with this_thread.barred_from_projects():
                returned = function(current)
            if returned is not None and (result := _result_of(pointer)):
                write(result, returned)
        except Exception as raised:
            # Tests show this message, since their runs have no Python caller.
            room = len(error.message) - 1
            error.message = ascii(raised).encode()[:room]
            raise
        finally:
            current._end()
        return lib.ST_OK

    def keep(kind: object, raised: BaseException, traceback: Any) -> None:
        if this_thread.runs:
            this_thread.runs[-1].keep(kind, raised, traceback)

    return ffi.callback("st_host_callback *", run, error=lib.ST_ERROR_FAULT, onerror=keep)


def set_host_function(
    project: Project, pou: str, function: Callable[[Call], object] | None
) -> None:
    """Simulators made from now on call `function` instead of the POU's body. None undoes that.

    What it returns, unless that is None, is the result of a FUNCTION.
    """
    callback = ffi.NULL if function is None else _callback(function)
    fields = {"callback": callback, "state_size": 1, "release": _release}
    host = ffi.NULL if function is None else ffi.new("st_host_function *", fields)
    with project._changing() as pointer:
        # Earlier simulators may still call the one that this replaces.
        project._host_callbacks.append(callback)
        call(lib.st_project_set_host_function, pointer, c_string(pou), host)
