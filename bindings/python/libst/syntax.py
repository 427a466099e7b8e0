"""Tokens and syntax trees of one text. A tree never changes."""

import threading
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from ._calls import (
    Handle,
    c_string,
    check,
    constant,
    encode,
    formatted,
    string,
    unexplained_output,
    until_null,
    words,
)
from ._native import ffi, lib
from ._records import copy, items
from .diagnostics import Diagnostic, Dialect, Position, Span


@dataclass(frozen=True)
class Token:
    kind: str
    span: Span
    text: str


def _utf8(text: Any) -> str:
    return formatted(lib.st_text_to_utf8, text)


class Tree:
    """Invalid ST gives a tree too: see `diagnostics`."""

    def __init__(
        self, text: str | bytes, name: str = "main.st", *, dialect: Dialect = "auto"
    ) -> None:
        data = encode(text)
        source = c_string(name), data, len(data), constant("st_dialect", dialect)
        self._handle = Handle(
            unexplained_output("st_tree *", lib.st_tree_parse, *source), lib.st_tree_free
        )
        self._lock = threading.Lock()
        self.name = name

    @property
    def root(self) -> "Node":
        return Node(self._handle, lib.st_tree_root(self._handle.pointer))

    @property
    def diagnostics(self) -> list[Diagnostic]:
        return [self._diagnostic(d) for d in until_null(lib.st_tree_diag, self._handle.pointer)]

    def _diagnostic(self, diag: Any) -> Diagnostic:
        at = self.position(diag.span.start)
        rendered = f"{self.name}:{at.line}:{at.column}: {string(diag.message)}\n"
        return copy(Diagnostic, diag, file=self.name, position=at, rendered=rendered)

    @property
    def tokens(self) -> list[Token]:
        tree, tokens, count = self._handle.pointer, ffi.new("st_token **"), ffi.new("size_t *")
        with self._lock:
            check(lib.st_tree_tokens(tokens, count, tree))
        return [
            copy(Token, token, text=_utf8(lib.st_tree_text(tree, token.span)))
            for token in items(tokens[0], count[0])
        ]

    def position(self, offset: int) -> Position:
        out = ffi.new("uint32_t[2]")
        lib.st_tree_position(out, out + 1, self._handle.pointer, offset)
        return Position(*out)


def _children(node: Any) -> list[Any]:
    children, child = [], lib.st_node_first_child(node)
    while child:
        children.append(child)
        child = lib.st_node_next_sibling(child)
    return children


def walk_pointers(root: Any) -> Iterator[Any]:
    pending = [root]
    while pending:
        node = pending.pop()
        yield node
        pending += reversed(_children(node))


class Node:
    """Kinds, roles and tags are those of libst/nodes.def, in lower case."""

    def __init__(self, tree: Handle, node: Any) -> None:
        self._tree, self._node = tree, node

    def __repr__(self) -> str:
        return f"<Node {self.kind} {self.span.start}..{self.span.end}>"

    def __eq__(self, other: object) -> bool:
        return isinstance(other, Node) and self._node == other._node

    def __hash__(self) -> int:
        return hash(self._node)

    @property
    def kind(self) -> str:
        return words("st_node_kind")[lib.st_node_get_kind(self._node)]

    @property
    def role(self) -> str:
        return words("st_role")[lib.st_node_role(self._node)]

    @property
    def tag(self) -> str:
        return words("st_tag")[lib.st_node_tag(self._node)]

    @property
    def spelling(self) -> str:
        """Its tag as ST writes it, such as ":="."""
        return string(lib.st_tag_spelling(lib.st_node_tag(self._node)))

    @property
    def span(self) -> Span:
        """The part of the text that the node stands for."""
        return copy(Span, lib.st_tree_locate(self._tree.pointer, lib.st_node_span(self._node)))

    @property
    def text(self) -> str:
        return _utf8(lib.st_node_text(self._tree.pointer, self._node))

    @property
    def name(self) -> str:
        return _utf8(lib.st_node_name(self._tree.pointer, self._node))

    @property
    def is_repaired(self) -> bool:
        return bool(lib.st_node_is_repaired(self._node))

    @property
    def children(self) -> list["Node"]:
        return [Node(self._tree, child) for child in _children(self._node)]

    def child(self, role: str) -> "Node | None":
        child = lib.st_node_child(self._node, constant("st_role", role))
        return Node(self._tree, child) if child else None

    def walk(self) -> Iterator["Node"]:
        """This node and all below it, parents first, in source order."""
        return (Node(self._tree, node) for node in walk_pointers(self._node))
