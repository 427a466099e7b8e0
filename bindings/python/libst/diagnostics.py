"""What is wrong with a source, as data."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Literal

from ._calls import c_string, encode, formatted, optional_string, output, several, until_null
from ._native import ffi, lib
from ._records import copy

Dialect = Literal["auto", "iec", "codesys", "scl"]
Severity = Literal["error", "warning", "note"]


@dataclass(frozen=True)
class Span:
    """Byte offsets into source number `file`; `end` is exclusive."""

    file: int
    start: int
    end: int


@dataclass(frozen=True)
class Position:
    line: int
    column: int


@dataclass(frozen=True)
class Related:
    span: Span
    message: str


@dataclass(frozen=True)
class Fix:
    span: Span
    replacement: str


@dataclass(frozen=True)
class Diagnostic:
    code: str
    severity: Severity
    message: str
    file: str
    position: Position
    span: Span
    related: tuple[Related, ...]
    help: str | None
    fix: Fix | None
    rendered: str = field(repr=False)

    def __str__(self) -> str:
        return self.rendered


@dataclass(frozen=True)
class Code:
    code: str
    severity: Severity
    explanation: str
    wrong: str
    right: str
    dialect: Dialect

    @property
    def is_lint_rule(self) -> bool:
        return bool(lib.st_lint_is_rule(c_string(self.code)))

    @property
    def guideline(self) -> str | None:
        """The rule of the PLCopen Coding Guidelines that it serves, such as "CP8"."""
        return optional_string(lib.st_lint_guideline(c_string(self.code)))


def codes() -> list[Code]:
    return [copy(Code, code) for code in until_null(lib.st_code_at)]


def explain(code: str) -> Code:
    return copy(Code, output("st_code *", lib.st_code_find, c_string(code)))


def guess(word: str, candidates: Iterable[str]) -> str | None:
    """The likeliest correction of a misspelt word, if one is close."""
    wanted, offers = c_string(word), [c_string(candidate) for candidate in several(candidates)]
    state = ffi.new("st_guess *", (wanted, len(wanted) - 1))
    for offer in offers:
        lib.st_guess_offer(state, offer)
    return optional_string(state.best)


def printable(text: str | bytes) -> str:
    """The text on one line, with a visible sign in place of each control character."""
    data = encode(text)
    return formatted(lib.st_text_to_printable, data, len(data))
