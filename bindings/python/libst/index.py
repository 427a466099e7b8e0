"""Questions about a whole project: declarations, uses, completion and grounding."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from typing import Any

from ._calls import Handle, Path, c_string, call, optional_string, output, string, until_null
from ._interrupts import Callbacks, abandonable
from ._native import ffi, lib
from ._records import Copier, items
from .diagnostics import Span
from .errors import ArgumentError
from .project import Project
from .syntax import Node, Tree, walk_pointers


@dataclass(frozen=True, eq=False)
class Symbol:
    kind: str
    name: str
    path: str
    parent: "Symbol | None" = field(repr=False)
    type: str | None
    type_symbol: "Symbol | None" = field(repr=False)
    section: str
    address: str | None
    constant: bool
    comment: str | None
    in_source: bool
    name_span: Span
    span: Span


@dataclass(frozen=True)
class Reference:
    symbol: Symbol
    use: str
    span: Span
    within: Symbol | None
    callee: Symbol | None


@dataclass(frozen=True)
class Completion:
    kind: str
    name: str
    symbol: Symbol | None
    needs_quotes: bool


@dataclass(frozen=True)
class Completions:
    items: tuple[Completion, ...]
    replaced: Span
    are_members: bool


@dataclass(frozen=True)
class Signature:
    callee: Symbol
    parameters: list[Symbol]
    active: int | None


@dataclass(frozen=True)
class GroundItem:
    symbol: Symbol
    score: float
    text: str
    abridged: bool


@dataclass(frozen=True)
class Grounding:
    items: list[GroundItem]
    omitted: int


class Index:
    """Answers for the project as it is now. After a change, its methods raise ArgumentError.

    A file is given by its name or number, and a symbol as itself or by its path.
    """

    @abandonable
    def __init__(self, project: Project) -> None:
        self._project = project
        self._copier = Copier()
        self._trees: dict[int, Tree] = {}
        self._twins: dict[Any, tuple[int, Any]] = {}
        with project._using() as pointer:
            self._version = project._version
            index = output("st_index *", lib.st_index_new, pointer)
            self._handle = Handle(index, lib.st_index_free, project._handle)

    @contextmanager
    def _using(self) -> Iterator[Any]:
        with self._project._using(self._version):
            yield self._handle.pointer

    def _original(self, symbol: Symbol | str) -> Any:
        found = self.find(symbol) if isinstance(symbol, str) else symbol
        if id(found) not in self._copier.originals:
            raise ArgumentError("the symbol is not from this index")
        return self._copier.originals[id(found)]

    def _symbol(self, pointer: Any) -> Symbol:
        return self._copier.copy(Symbol, pointer)

    def _reference(self, pointer: Any) -> Reference:
        callee = lib.st_reference_callee(pointer)
        return self._copier.copy(
            Reference, pointer, callee=self._symbol(callee) if callee else None
        )

    def _symbols(self, function: Any, *arguments: Any) -> list[Symbol]:
        with self._using() as index:
            found = output("st_symbols", function, index, *arguments)
            return [self._symbol(symbol) for symbol in items(found.items, found.count)]

    def _references(self, function: Any, argument: Any) -> list[Reference]:
        with self._using() as index:
            found = output("st_references", function, index, argument)
            return [self._reference(found.items + number) for number in range(found.count)]

    def find(self, path: str) -> Symbol:
        with self._using() as index:
            return self._symbol(output("st_symbol *", lib.st_index_find, index, c_string(path)))

    def symbols(self, file: Path | int) -> list[Symbol]:
        return self._symbols(lib.st_index_symbols, self._project._file_number(file))

    def implementers(self, symbol: Symbol | str) -> list[Symbol]:
        return self._symbols(lib.st_index_implementers, self._original(symbol))

    def io(self) -> list[Symbol]:
        return self._symbols(lib.st_index_io)

    def references(self, symbol: Symbol | str) -> list[Reference]:
        return self._references(lib.st_index_references, self._original(symbol))

    def uses(self, symbol: Symbol | str) -> list[Reference]:
        """The references, and for a located variable also those that spell its address."""
        return self._references(lib.st_index_uses, self._original(symbol))

    def file_references(self, file: Path | int) -> list[Reference]:
        return self._references(lib.st_index_file_references, self._project._file_number(file))

    def _ask_at(self, ctype: str, function: Any, file: Path | int, offset: int) -> Any:
        number = self._project._file_number(file)
        return output(ctype, function, self._handle.pointer, number, offset)

    def at(self, file: Path | int, offset: int) -> Reference | None:
        with self._using():
            found = self._ask_at("st_reference *", lib.st_index_at, file, offset)
            return self._reference(found) if found else None

    def complete(self, file: Path | int, offset: int) -> Completions:
        with self._using():
            found = self._ask_at("st_completions", lib.st_index_complete, file, offset)
            return self._copier.copy(Completions, found)

    def signature(self, file: Path | int, offset: int) -> Signature | None:
        with self._using():
            found = self._ask_at("st_signature", lib.st_index_signature, file, offset)
            if not found.callee:
                return None
            pins = [self._symbol(p) for p in items(found.parameters.items, found.parameters.count)]
            active = found.active if found.active < len(pins) else None
            return Signature(self._symbol(found.callee), pins, active)

    def rename(self, symbol: Symbol | str, name: str) -> list[Span]:
        """Where the new name must be written. Nothing is changed."""
        with self._using() as index:
            original = self._original(symbol)
            found = output("st_spans", lib.st_index_rename, index, original, c_string(name))
            return [self._copier.copy(Span, span) for span in items(found.items, found.count)]

    def tree(self, file: Path | int) -> Tree:
        """The file's syntax tree, for type_of(). It outlasts changes, and its spans have file 0."""
        with self._using() as index:
            number = self._project._file_number(file)
            root = output("st_node *", lib.st_index_tree, index, number)
            if number not in self._trees:
                # The project only lends its tree, so the caller gets a second one of that text.
                source = self._project._file(number)
                tree = Tree(source.text, source.name, dialect=source.dialect)
                pairs = zip(walk_pointers(tree.root._node), walk_pointers(root), strict=True)
                self._twins |= {own: (number, lent) for own, lent in pairs}
                self._trees[number] = tree
            return self._trees[number]

    def type_of(self, node: Node) -> str | None:
        """Of an expression in a body, before any conversion for its use."""
        with self._using() as index:
            if node._node not in self._twins:
                raise ArgumentError("the node is not from a tree of this index")
            twin = self._twins[node._node]
            return optional_string(output("char *", lib.st_index_type_of, index, *twin))

    def built_in_source(self, symbol: Symbol | str) -> tuple[str, int]:
        """The ST that declares a built-in symbol, and the byte offset of the name in it."""
        offset = ffi.new("uint32_t *")
        with self._using() as index:
            original = self._original(symbol)
            text = output("char *", lib.st_index_built_in_source, offset, index, original)
            return string(text), offset[0]

    def instances(self) -> list[tuple[int, Symbol]]:
        """The tree of instances, parents first, each with its depth."""
        found, callbacks = [], Callbacks()

        def visit(instance: Any, depth: int, _: Any) -> Any:
            found.append((depth, self._symbol(instance)))
            return lib.ST_WALK_CONTINUE

        visitor = callbacks.wrap("st_instance_visitor *", visit, lib.ST_WALK_STOP)
        with self._using() as index:
            call(lib.st_index_walk_instances, index, visitor, ffi.NULL)
        callbacks.reraise()
        return found

    def ground(self, requirement: str, budget: int = 8000) -> Grounding:
        """The parts that a requirement in plain words touches, in at most `budget` bytes."""
        with self._using() as index:
            words = c_string(requirement)
            grounding = output("st_grounding *", lib.st_grounding_new, index, words, budget)
            try:
                listed = until_null(lib.st_grounding_item, grounding)
                found = [self._copier.copy(GroundItem, item) for item in listed]
                return Grounding(found, lib.st_grounding_omitted(grounding))
            finally:
                lib.st_grounding_free(grounding)
