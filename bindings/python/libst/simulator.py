"""Runs a program scan by scan, in virtual time."""

import operator
import os
import threading
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import dataclass, field
from datetime import timedelta
from typing import Any, Literal, SupportsIndex

from ._calls import (
    Arguments,
    Handle,
    Path,
    c_string,
    call,
    counted,
    output,
    several,
    string,
    text_pairs,
    unexplained_output,
    until_null,
    words,
)
from ._interrupts import Callbacks, abandonable, this_thread
from ._native import ffi, lib
from ._records import copy
from .errors import ArgumentError, NotFoundError, RangeError
from .project import Project
from .traces import Trace
from .values import Duration, Value, literal, nanoseconds, to_timedelta
from .variables import Variable

Engine = Literal["auto", "interp", "jit"]
Progress = Callable[[int, int], object]


@dataclass(frozen=True)
class Plant:
    """A model of what the entry controls. `connections` maps its pins to ST."""

    pou: str
    connections: Mapping[str, str] = field(default_factory=dict)


@dataclass(frozen=True)
class Frame:
    pou: str | None
    file: str | None
    line: int
    column: int


@dataclass(frozen=True)
class Fault:
    kind: str
    message: str
    file: str | None
    line: int
    column: int
    scan: int
    time: timedelta
    frames: tuple[Frame, ...]


@dataclass(frozen=True)
class Write:
    writer: str
    place: Frame
    scan: int


class Snapshot:
    """The variables, the clock, the forces and the fault. It may outlive its simulator."""

    def __init__(self, pointer: Any) -> None:
        self._handle = Handle(pointer, lib.st_snapshot_free)


def _plant_fields(plant: Plant) -> dict[str, Any]:
    pins = text_pairs("pin", "text", plant.connections)
    return {"pou": c_string(plant.pou)} | counted("connections", "connection_count", pins)


class Simulator:
    """Does not need the project again. The options are those of st_sim_options."""

    def __init__(
        self,
        project: Project,
        entry: str | None = None,
        *,
        cycle: Duration | None = None,
        engine: Engine = "auto",
        jit_program: Path | None = None,
        cache_folder: Path | None = None,
        settings: Mapping[str, Value] | None = None,
        inputs: Path | None = None,
        plant: Plant | None = None,
        instances: Iterable[str] = (),
        conditions: Iterable[str] = (),
        assumptions: Iterable[str] = (),
        budget: int = 0,
        tolerates_missing: bool = False,
        assertions: bool = False,
        marks: bool = False,
        debugging: bool = False,
        no_skip: bool = False,
        without_host: bool = False,
    ) -> None:
        assumed = several(assumptions)
        self._conditions = assumed + several(conditions)
        written = text_pairs("path", "text", {p: literal(v) for p, v in (settings or {}).items()})
        fields = {
            "entry": entry,
            "cycle": nanoseconds(cycle),
            "budget": budget,
            "engine": {"engine": engine, "jit_program": jit_program, "cache_folder": cache_folder},
            "inputs": inputs,
            "plant": None if plant is None else _plant_fields(plant),
            "assumption_count": len(assumed),
            "tolerates_missing": tolerates_missing,
            "assertions": assertions,
            "marks": marks,
            "debugging": debugging,
            "no_skip": no_skip,
            "without_host": without_host,
            **counted("settings", "setting_count", written),
            **counted("instances", "instance_count", instances),
            **counted("conditions", "condition_count", self._conditions),
        }
        self._lock = threading.RLock()
        self._is_running = False
        self._tracked: list[str] = []
        self._callbacks = Callbacks()
        self._pause_callback: Any = None
        self._has_hosts = bool(project._host_callbacks)
        if self._has_hosts:
            # Initial values may call them, and they expect the caller's thread.
            with self._calling_back():
                self._load(project, fields)
        elif engine == "jit":
            abandonable(self._load)(project, fields)
        else:
            self._load(project, fields)

    def _load(self, project: Project, fields: dict[str, Any]) -> None:
        arguments = Arguments()
        options = arguments.new("st_sim_options", fields)
        with project._using() as pointer:
            self._origin = (project, project._version)
            sim = output("st_sim *", lib.st_sim_new, pointer, options)
            self._handle = Handle(sim, lib.st_sim_free)

    def __repr__(self) -> str:
        return f"<Simulator of {self.entry} at {self.time}>"

    def __reduce__(self) -> str:
        raise TypeError("a Simulator cannot be copied or pickled; take a snapshot")

    def _ask(self, function: Any, *arguments: Any) -> Any:
        with self._lock:
            return function(self._handle.pointer, *arguments)

    @contextmanager
    def _changing(self) -> Iterator[Any]:
        with self._lock:
            if self._is_running:
                raise ArgumentError("a callback may only read the simulator that is running it")
            yield self._handle.pointer

    @contextmanager
    def _calling_back(self) -> Iterator[None]:
        outer_runs = this_thread.runs
        try:
            self._is_running = True
            this_thread.runs = [*outer_runs, self._callbacks]
            with self._callbacks.keeping_ctrl_c() if self._has_hosts else nullcontext():
                yield
        finally:
            self._is_running = False
            this_thread.runs = outer_runs
            self._callbacks.reraise()

    # Running

    @property
    def entry(self) -> str:
        return string(self._ask(lib.st_sim_entry_name))

    @property
    def cycle(self) -> timedelta:
        return to_timedelta(self._ask(lib.st_sim_cycle))

    @property
    def scans(self) -> int:
        return int(self._ask(lib.st_sim_scans))

    @property
    def skipped_scans(self) -> int:
        return int(self._ask(lib.st_sim_skipped_scans))

    @property
    def time(self) -> timedelta:
        return to_timedelta(self._ask(lib.st_sim_time))

    @property
    def engine(self) -> str:
        return words("st_engine")[self._ask(lib.st_sim_engine)]

    @property
    def fault(self) -> Fault | None:
        with self._lock:
            fault = self._ask(lib.st_sim_fault)
            return copy(Fault, fault) if fault else None

    def render_fault(self, *, color: bool = False) -> str:
        """The fault with its source lines and call chain. The project must not have changed."""
        project, version = self._origin
        with self._lock, project._using(version) as pointer:
            fault = self._ask(lib.st_sim_fault)
            if not fault:
                raise ArgumentError("the program has not faulted")
            return string(unexplained_output("char *", lib.st_fault_render, fault, pointer, color))

    def step(self) -> None:
        with self._changing() as sim, self._calling_back():
            call(lib.st_sim_step, sim)

    def run(
        self,
        length: SupportsIndex | Duration | None = None,
        *,
        until: str | None = None,
        progress: Progress | None = None,
    ) -> bool:
        """Runs so many scans, or for so long, or else to the end of the inputs.

        Returns whether the condition `until` ended it. `progress` gets the scans done and wanted.
        """

        # Python runs its signal handlers on entering this, which is how Ctrl-C ends a run.
        def report(_: Any, done: int, total: int) -> bool:
            if progress:
                progress(done, total)
            return not self._callbacks.failed

        callback = self._callbacks.wrap("st_progress *", report, False)
        watches = [] if until is None else [(self._condition_number(until), True)]
        with self._changing() as sim, self._calling_back():
            scans = self._scans_in(length)
            try:
                call(lib.st_sim_watch, sim, watches, len(watches))
                lib.st_sim_on_progress(sim, callback, ffi.NULL)
                call(lib.st_sim_run, sim, scans)
                return bool(watches and lib.st_sim_stopped_by(sim) == 0)
            finally:
                lib.st_sim_on_progress(sim, ffi.NULL, ffi.NULL)
                call(lib.st_sim_watch, sim, ffi.NULL, 0)

    def _scans_in(self, length: Any) -> Any:
        if length is None:
            return self._ask(lib.st_sim_input_scans)
        if hasattr(length, "__index__"):
            return operator.index(length)
        return self._ask(lib.st_sim_scans_in, nanoseconds(length))

    def cancel(self) -> None:
        """From any thread: the present run, or else the next, raises CancelledError."""
        lib.st_sim_cancel(self._handle.pointer)

    def _condition_number(self, condition: str) -> int:
        if condition not in self._conditions:
            raise ArgumentError(f"{condition!r} is not among the simulator's `conditions`")
        return self._conditions.index(condition)

    def holds(self, condition: str) -> bool:
        with self._changing() as sim, self._calling_back():
            return bool(output("bool", lib.st_sim_evaluate, sim, self._condition_number(condition)))

    def condition_paths(self, condition: str) -> list[str]:
        """The variables that it names, as written."""
        number = self._condition_number(condition)
        with self._lock:
            paths = until_null(lib.st_sim_condition_path, self._handle.pointer, number)
            return [string(path) for path in paths]

    # Variables

    def find(self, path: str) -> Variable:
        var = ffi.new("st_var *")
        with self._lock:
            call(lib.st_sim_find, var, self._handle.pointer, c_string(path))
        return Variable(self, var)

    @property
    def variables(self) -> Variable:
        """A record of the entry's variables."""
        return Variable(self, ffi.new("st_var *", self._ask(lib.st_sim_entry)))

    @property
    def globals(self) -> Variable:
        return Variable(self, ffi.new("st_var *", self._ask(lib.st_sim_globals)))

    def __getitem__(self, path: str) -> Any:
        return self.find(path).value

    def __setitem__(self, path: str, value: Value) -> None:
        self.find(path).value = value

    def __contains__(self, path: str) -> bool:
        try:
            self.find(path)
        except (NotFoundError, RangeError):
            return False
        return True

    def force(self, path: str, value: Value) -> None:
        self.find(path).force(value)

    def release(self, path: str) -> None:
        self.find(path).release()

    def track_writes(self, *paths: str) -> None:
        """Notes from now on who writes these. It needs `marks`."""
        with self._changing() as sim:
            found = [self.find(path)._var[0] for path in paths]
            call(lib.st_sim_track_writes, sim, found, len(found))
            self._tracked = list(paths)

    @property
    def last_writes(self) -> dict[str, Write]:
        out = ffi.new("st_write *")
        with self._lock:
            return {
                path: copy(Write, out)
                for number, path in enumerate(self._tracked)
                if lib.st_sim_last_write(out, self._handle.pointer, number)
            }

    # Snapshots, inputs and recording

    def snapshot(self) -> Snapshot:
        with self._changing() as sim:
            return Snapshot(output("st_snapshot *", lib.st_sim_snapshot, sim))

    def restore(self, snapshot: Snapshot) -> None:
        with self._changing() as sim:
            call(lib.st_sim_restore, sim, snapshot._handle.pointer)

    def drive(self, inputs: Trace | Path) -> None:
        with self._changing() as sim:
            if isinstance(inputs, Trace):
                call(lib.st_sim_drive, sim, inputs._pointer)
            else:
                call(lib.st_sim_drive_file, sim, c_string(inputs))

    def record(
        self, *paths: str, max_scans: int | None = None, max_changes: int | None = None
    ) -> None:
        """Starts a new trace of the paths, or else of the entry's variables."""
        limits = [2**64 - 1 if limit is None else limit for limit in (max_scans, max_changes)]
        names = [c_string(path) for path in paths]
        with self._changing() as sim:
            call(lib.st_sim_record, sim, names, len(names))
            lib.st_sim_limit_recording(sim, *limits)

    def stream_recording(self, path: Path) -> None:
        """Makes the present recording one for a trace file, so that it takes little memory."""
        # The working folder may change before the file is written.
        fixed = os.path.join(os.getcwd(), path)
        with self._changing() as sim:
            call(lib.st_sim_stream_recording, sim, c_string(fixed))

    def finish_stream(self) -> None:
        """Stops such a recording and writes its file."""
        with self._changing() as sim:
            call(lib.st_sim_finish_stream, sim)

    def take_trace(self) -> Trace:
        """Stops recording. Of a long recording for a file, it gives only the start."""
        with self._changing() as sim:
            trace = lib.st_sim_take_trace(sim)
            if not trace:
                raise ArgumentError("nothing is being recorded; call record() first")
            return Trace._adopt(trace)
