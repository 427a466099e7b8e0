"""Traces, which hold the changes of named signals over time.

NumPy and pandas are imported on first need, since they take longer to load than most runs take.
"""

import importlib
from collections.abc import Iterable, Iterator, Mapping
from datetime import timedelta
from typing import TYPE_CHECKING, Any

from ._calls import (
    Handle,
    Path,
    c_string,
    call,
    check,
    output,
    string,
    unexplained_output,
    words,
)
from ._interrupts import abandonable
from ._native import ffi, lib
from .comparing import compare
from .errors import ArgumentError
from .values import CValue, Duration, Scalar, Value, from_c, nanoseconds, to_timedelta, unite_kinds

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


class Trace(Mapping[str, "Signal"]):
    """Maps names, whose case is ignored, to signals. It never changes."""

    def __init__(self, pointer: Any, owner: Handle) -> None:
        """Traces come from read(), from_changes(), simulators, tests and proofs."""
        self._pointer, self._owner = pointer, owner

    @classmethod
    def _adopt(cls, pointer: Any) -> "Trace":
        return cls(pointer, Handle(pointer, lib.st_trace_free))

    @classmethod
    def _borrow(cls, pointer: Any, owner: Handle) -> "Trace | None":
        return cls(pointer, owner) if pointer else None

    @classmethod
    @abandonable
    def read(cls, path: Path, cycle: Duration | None = None) -> "Trace":
        """A .csv, .json or .vcd file. `cycle` is for a CSV file whose rows are scans."""
        pointer = output("st_trace *", lib.st_trace_read, c_string(path), nanoseconds(cycle))
        return cls._adopt(pointer)

    @classmethod
    def from_changes(
        cls,
        signals: Mapping[str, Iterable[tuple[Duration, Value]]],
        *,
        cycle: Duration | None = None,
        end: Duration | None = None,
    ) -> "Trace":
        """Each signal has its times in order, and values of one kind. None is no value."""
        trace = cls._adopt(unexplained_output("st_trace *", lib.st_trace_new, nanoseconds(cycle)))
        for name, changes in signals.items():
            trace._add_signal(name, list(changes))
        lib.st_trace_set_end(trace._pointer, nanoseconds(end))
        return trace

    def _add_signal(self, name: str, changes: list[tuple[Duration, Value]]) -> None:
        values = [None if value is None else CValue(value) for _, value in changes]
        known = [value for value in values if value is not None]
        if not known:
            raise ArgumentError(f"{name!r} has no values")
        kind = unite_kinds(known)
        number = output("size_t", lib.st_trace_add_signal, self._pointer, c_string(name), kind)
        for (time, _), value in zip(changes, values, strict=True):
            held = ffi.new("st_value *") if value is None else value.pointer
            status = lib.st_trace_append(self._pointer, number, nanoseconds(time), held)
            if status == lib.ST_ERROR_ARGUMENT:
                raise ArgumentError(f"{name!r} needs values of one type, in order of time")
            check(status)

    @staticmethod
    def format_of(path: Path) -> str:
        """By its extension: "csv", "json" or "vcd"."""
        number = output("st_trace_format", lib.st_trace_format_of, c_string(path))
        return words("st_trace_format")[number]

    def __reduce__(self) -> str:
        raise TypeError("a Trace cannot be copied or pickled; write it to a file")

    def write(self, path: Path) -> None:
        call(lib.st_trace_write, self._pointer, c_string(path))

    @property
    def cycle(self) -> timedelta:
        return to_timedelta(lib.st_trace_cycle(self._pointer))

    @property
    def end(self) -> timedelta:
        return to_timedelta(lib.st_trace_end(self._pointer))

    def __repr__(self) -> str:
        return f"<Trace of {len(self)} signals over {self.end}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Trace) and compare(self, other).equal

    def __len__(self) -> int:
        return int(lib.st_trace_signal_count(self._pointer))

    def __iter__(self) -> Iterator[str]:
        return (Signal(self, number).name for number in range(len(self)))

    def __getitem__(self, name: str) -> "Signal":
        number = output("size_t", lib.st_trace_find_signal, self._pointer, c_string(name))
        return Signal(self, number)

    def _first_changes(self, signal: int, count: int) -> Any:
        changes = ffi.new("st_change[]", count)
        cursor = unexplained_output(
            "st_trace_cursor *", lib.st_trace_cursor_new, self._pointer, signal
        )
        lib.st_trace_cursor_read(changes, count, cursor)
        lib.st_trace_cursor_free(cursor)
        return changes

    def scan_times(self) -> "NDArray[np.timedelta64]":
        """From the first scan that has a value, since a recording may start late in a run."""
        import numpy as np

        cycle = lib.st_trace_cycle(self._pointer)
        if not cycle:
            raise ArgumentError("the trace does not know its cycle")
        [start] = [change.time for change in self._first_changes(lib.ST_ALL_SIGNALS, 1)]
        times = np.arange(start + -start % cycle, lib.st_trace_end(self._pointer), cycle, "i8")
        return times.view("m8[ns]")

    def change_times(self) -> "NDArray[np.timedelta64]":
        from . import _arrays

        return _arrays.merged([signal.times for signal in self.values()])

    def to_pandas(self, *, every_scan: bool = False) -> Any:
        """A DataFrame by time, with a row for each time at which something changes."""
        from . import _arrays

        pandas = importlib.import_module("pandas")
        changes = {name: signal._columns() for name, signal in self.items()}
        at = self.scan_times() if every_scan else _arrays.merged([c[0] for c in changes.values()])
        columns = {name: _arrays.sample(*changes[name], at) for name in changes}
        return pandas.DataFrame(columns, index=pandas.TimedeltaIndex(at, name="time"))


class Signal:
    """An array of its values is masked where it has none."""

    def __init__(self, trace: Trace, number: int) -> None:
        if not 0 <= number < len(trace):
            raise ArgumentError(f"the trace has no signal number {number}")
        self._trace, self._number = trace, number
        self.name = string(lib.st_trace_signal_name(trace._pointer, number))
        self.kind = words("st_value_kind")[lib.st_trace_signal_kind(trace._pointer, number)]

    def __repr__(self) -> str:
        return f"<Signal {self.name} with {len(self)} changes>"

    def __len__(self) -> int:
        return int(lib.st_trace_change_count(self._trace._pointer, self._number))

    def _read(self) -> Any:
        return self._trace._first_changes(self._number, len(self))

    def __iter__(self) -> Iterator[tuple[timedelta, Scalar]]:
        changes = self._read()
        for change in changes:
            yield to_timedelta(change.time), from_c(change.value)

    @property
    def times(self) -> "NDArray[np.timedelta64]":
        from . import _arrays

        return _arrays.times(self._read())

    @property
    def values(self) -> "NDArray[Any]":
        from . import _arrays

        return _arrays.values(self._read(), self.kind)

    def sample(self, times: "NDArray[np.timedelta64] | None" = None) -> "NDArray[Any]":
        """Its value at each of the times, or else after each scan."""
        from . import _arrays

        return _arrays.sample(
            *self._columns(), self._trace.scan_times() if times is None else times
        )

    def _columns(self) -> "tuple[NDArray[np.timedelta64], NDArray[Any]]":
        from . import _arrays

        changes = self._read()
        return _arrays.times(changes), _arrays.values(changes, self.kind)
