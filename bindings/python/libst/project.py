"""A set of sources that are checked together."""

import threading
from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from dataclasses import astuple, dataclass, field
from datetime import timedelta
from typing import Any

from ._calls import (
    Arguments,
    Handle,
    Path,
    c_string,
    call,
    encode,
    output,
    owned_string,
    string,
    text_pairs,
    unexplained_output,
    until_null,
    words,
)
from ._interrupts import abandonable, this_thread
from ._native import ffi, lib
from ._records import copy
from .diagnostics import Diagnostic, Dialect, Position, Span
from .errors import ArgumentError, NotFoundError


@dataclass(frozen=True)
class File:
    name: str
    text: bytes = field(repr=False)
    dialect: Dialect


@dataclass(frozen=True)
class Settings:
    """What project files ask of a run. A zero cycle asks nothing."""

    pou: str | None
    cycle: timedelta


def is_source_name(name: Path) -> bool:
    """Whether the extension alone makes it a source."""
    return bool(lib.st_is_source_name(c_string(name)))


class Project:
    """Each path is a source file, a project file or a folder."""

    def __init__(
        self, *paths: Path, dialect: Dialect = "auto", encoding: str | None = None
    ) -> None:
        arguments = Arguments()
        options = arguments.new("st_project_options", {"dialect": dialect, "encoding": encoding})
        pointer = output("st_project *", lib.st_project_new, options)
        self._handle = Handle(pointer, lib.st_project_free)
        self._lock = threading.RLock()
        self._version = 0
        self._host_callbacks: list[Any] = []
        for path in paths:
            self.add_path(path)

    @classmethod
    def from_text(
        cls, text: str | bytes, name: str = "main.st", *, dialect: Dialect = "auto"
    ) -> "Project":
        project = cls(dialect=dialect)
        project.set_source(name, text)
        return project

    def __reduce__(self) -> str:
        raise TypeError("a Project cannot be copied or pickled")

    @contextmanager
    def _using(self, version: int | None = None) -> Iterator[Any]:
        """What borrows from the project gives the version that it was made from."""
        if this_thread.is_barred:
            raise ArgumentError("a host function, or a callback of tests, cannot use a project")
        with self._lock:
            if version not in (None, self._version):
                raise ArgumentError("the project has changed since this object was made")
            yield self._handle.pointer

    @contextmanager
    def _changing(self) -> Iterator[Any]:
        with self._using() as project:
            self._version += 1
            yield project

    @abandonable
    def add_path(self, path: Path) -> None:
        with self._changing() as project:
            call(lib.st_project_add_path, project, c_string(path))

    @abandonable
    def add_test_sources(self, *paths: Path) -> bool:
        """Adds what the tests at the paths need. False if that had to be looked for near them."""
        names = [c_string(path) for path in paths]
        with self._changing() as project:
            return bool(output("bool", lib.st_project_add_test_sources, project, names, len(names)))

    def set_source(self, name: Path, text: str | bytes) -> None:
        """Adds a source, or replaces the one of that name."""
        data = encode(text)
        with self._changing() as project:
            call(lib.st_project_set_source, project, c_string(name), data, len(data))

    def remove_source(self, name: Path) -> None:
        with self._changing() as project:
            call(lib.st_project_remove_source, project, c_string(name))

    def set_stand_ins(self, replacements: Mapping[str, str]) -> None:
        """Wherever the sources name a key, they mean the project's POU or type for it."""
        arguments = Arguments()
        pairs = text_pairs("name", "replacement", replacements)
        listed = arguments.new("st_stand_in", pairs)
        with self._changing() as project:
            call(lib.st_project_set_stand_ins, project, listed, len(pairs))

    @property
    def files(self) -> list[File]:
        with self._using() as project:
            return [self._file(number) for number in range(lib.st_project_file_count(project))]

    def _file(self, number: int) -> File:
        file = lib.st_project_file(self._handle.pointer, number)
        return copy(File, file, text=ffi.unpack(file.text, file.length))

    @property
    def settings(self) -> Settings:
        with self._using() as project:
            return copy(Settings, lib.st_project_get_settings(project))

    def _file_number(self, file: Path | int) -> int:
        if isinstance(file, int):
            return file
        name = ffi.string(c_string(file))
        with self._using() as project:
            for number, known in enumerate(until_null(lib.st_project_file, project)):
                if ffi.string(known.name) == name:
                    return number
        raise NotFoundError(f"the project has no file {str(file)!r}")

    @abandonable
    def check(self, *, syntax_only: bool = False) -> list[Diagnostic]:
        # A check of the other kind ends what the project has lent.
        with self._changing() if syntax_only else self._using() as project:
            call(lib.st_project_check_syntax if syntax_only else lib.st_project_check, project)
            return [self._diagnostic(project, d) for d in until_null(lib.st_project_diag, project)]

    @property
    def diagnostic_counts(self) -> dict[str, int]:
        """By severity, how many the last check found, even past those that it lists."""
        with self._using() as project:
            severities = words("st_severity").items()
            return {word: lib.st_project_diag_count(project, number) for number, word in severities}

    def _diagnostic(self, project: Any, diag: Any) -> Diagnostic:
        rendered = unexplained_output("char *", lib.st_project_render, project, diag, False)
        return copy(
            Diagnostic,
            diag,
            rendered=string(rendered),
            position=self.position(copy(Span, diag.span)),
            file=string(lib.st_project_file(project, diag.span.file).name),
        )

    def position(self, span: Span) -> Position:
        """Of the span's start."""
        with self._using() as project:
            place = project, span.file, span.start
            return copy(
                Position, unexplained_output("st_position", lib.st_project_position, *place)
            )

    def excerpt(self, span: Span, limit: int = 200) -> str:
        """The first line of the span's ST, cut off at `limit` bytes."""
        out = ffi.new("char[]", max(limit, 0) + 1)
        with self._using() as project:
            return string(lib.st_project_excerpt(out, len(out), project, astuple(span)))

    def ir_listing(self, entry: str | None = None) -> str:
        with self._using() as project:
            name = ffi.NULL if entry is None else c_string(entry)
            return owned_string(lib.st_project_ir_listing, project, name)
