#!/usr/bin/env python3
"""Writes docs/api.md and docs/api/ from the comments of the public headers.

A comment describes the declarations below it, up to the next blank line or comment. One that
stands alone opens a section: its first sentence is the title. A header's first comment is its
introduction, and the first sentence of that is its line in the index.
"""

import re
import textwrap
from dataclasses import dataclass, field
from pathlib import Path

from pages import ROOT, slug

HEADERS = ROOT / "include/libst"
AREAS = {
    "Basics": ["base", "value", "diagnostic", "project"],
    "Running": ["sim", "engine", "host", "debug", "trace", "compare"],
    "Testing and proving": ["test", "coverage", "mutation", "prove", "plcverif", "report"],
    "Tools": ["syntax", "index", "assist", "ground", "lint", "format", "edit"],
}
NOTICE = "<!-- Made from include/libst by tests/manual/api_reference.py. Edit the headers. -->\n\n"
INTRODUCTION = """\
# API reference

Every public function, type and constant. `<libst/libst.h>` includes all the headers, and each can
be included alone. [Embedding](embedding.md) has a first program, and the rules for errors,
ownership and threads.
"""
COMMENT = re.compile(r"/\*.*?\*/", re.DOTALL)
# From the left margin: a comment, or else the lines up to the next such comment, or up to a
# blank line outside braces.
PIECE = re.compile(r"^(/\*.*?\*/)\n(\n?)|^((?:(?!/\*)[^\n]+\n|\n(?= ))+)", re.DOTALL | re.MULTILINE)
DECLARED = re.compile(
    r"^ST_API [^(]*?(\w+)\(|^typedef [^({;]*?(\w+)[(;]|^typedef \w+ (\w+) \{|^#define (ST_\w+)",
    re.MULTILINE,
)
ENUMERATOR = re.compile(r"[{,]\s*(ST_\w+)(?=\s*[,}=])")
IN_PROSE = re.compile(
    r"`[^`]*`|docs/(\w+)\.md|<libst/(\w+)\.h>|\b((?:st|ST)_\w+)(?:\(\))?|\bfree\(\)|(?<!\w)\*\w+|[*<]"
)


@dataclass
class Entry:
    """Declarations with their comment; without declarations, the head of a section."""

    comment: str
    code: str = ""
    names: list[str] = field(default_factory=list)
    enumerators: list[str] = field(default_factory=list)

    @property
    def title(self) -> str:
        return ", ".join(self.names or self.enumerators)


def expand_table(include: re.Match[str]) -> str:
    """The rows of a .def file as the enumerators that they become, with their comments."""
    macro, name = include.groups()
    text = re.sub(r"\n \*\n \* ST_\w+\(name.*?\)", "", (HEADERS / name).read_text(), count=1)
    text = re.sub(rf'^{macro}\((\w+)(, ".*")?\)', rf"{macro}_\1,", text, flags=re.MULTILINE)
    return textwrap.indent(re.sub(r"#undef.*", "", text).strip(), "    ")


def declare(comment: str, code: str) -> Entry:
    code = re.sub(r"#define (\w+)\(.*\n#include <libst/(.*)>", expand_table, code)
    bare = COMMENT.sub("", code)
    names = ["".join(groups) for groups in DECLARED.findall(bare)]
    return Entry(comment, code, names, ENUMERATOR.findall(bare))


def uncomment(comment: str) -> str:
    return re.sub(r"^(/\*| \*(?!/)) ?|\s*\*/$", "", comment, flags=re.MULTILINE)


def read_header(text: str) -> tuple[str, list[Entry]]:
    """Gives the introduction and the entries."""
    body = text.split("\nST_BEGIN_DECLS\n")[1].split("\nST_END_DECLS\n")[0]
    entries, comment = [], ""
    for above, stands_alone, code in PIECE.findall(body):
        if code:
            entries.append(declare(comment, code))
        elif stands_alone:
            entries.append(Entry(uncomment(above)))
        comment = "" if stands_alone else uncomment(above)
    return uncomment(text[: text.index("*/") + 2]), entries


def first_sentence(text: str) -> tuple[str, str]:
    first, *rest = re.split(r"\.(?:\s+|$)", text, maxsplit=1)
    return " ".join(first.split()), "".join(rest)


def without_api_macro(code: str) -> str:
    """Keeps continued lines under their bracket."""
    return re.sub(
        r"^ST_API ([^;]*;)",
        lambda found: found[1].replace("\n" + " " * len("ST_API "), "\n"),
        code,
        flags=re.MULTILINE,
    )


class Reference:
    def __init__(self) -> None:
        self.headers = {
            name: read_header((HEADERS / f"{name}.h").read_text())
            for names in AREAS.values()
            for name in names
        }
        self.links = {
            name: f"{header}.md#{slug(entry.title)}"
            for header, (_, entries) in self.headers.items()
            for entry in entries
            for name in entry.names + entry.enumerators
        }

    def prose(self, comment: str, own: list[str]) -> str:
        def mark_up(found: re.Match[str]) -> str:
            word, (page, header, name) = found[0], found.groups()
            if page:
                return f"[{word}](../{page}.md)"
            if header:
                return f"[`{word}`]({header}.md)"
            if name in self.links and name not in own:
                return f"[`{word}`]({self.links[name]})"
            if len(word) == 1:
                return "\\" + word
            return word if word[0] == "`" else f"`{word}`"

        return "".join(
            f"```text\n{textwrap.dedent(paragraph)}\n```\n\n"
            if paragraph.startswith(" ")
            else IN_PROSE.sub(mark_up, paragraph) + "\n\n"
            for paragraph in comment.split("\n\n")
            if paragraph
        )

    def header_page(self, header: str) -> str:
        introduction, entries = self.headers[header]
        page = f"{NOTICE}# `<libst/{header}.h>`\n\n{self.prose(introduction, [])}"
        level = "##"
        for entry in entries:
            if entry.code:
                page += f"{level} {entry.title}\n\n```c\n{without_api_macro(entry.code)}```\n\n"
                page += self.prose(entry.comment, entry.names + entry.enumerators)
            else:
                title, rest = first_sentence(entry.comment)
                page += f"## {title}\n\n{self.prose(rest, [])}"
                level = "###"
        return page + "[All headers and names](../api.md)\n"

    def index_page(self) -> str:
        page = f"{NOTICE}{INTRODUCTION}\n| Area | Header | Holds |\n|---|---|---|\n"
        for area, headers in AREAS.items():
            for header in headers:
                summary, _ = first_sentence(self.headers[header][0])
                shown = area if header == headers[0] else ""
                page += f"| {shown} | [`{header}.h`](api/{header}.md) | {summary} |\n"
        for title, prefix in ("Functions and types", "st_"), ("Constants", "ST_"):
            names = sorted(name for name in self.links if name.startswith(prefix))
            page += f"\n## {title}\n"
            family = ""
            for name in names:
                page += "" if family == name.split("_")[1] else "\n"
                family = name.split("_")[1]
                page += f"[`{name}`](api/{self.links[name]})\n"
        return page

    def pages(self) -> dict[Path, str]:
        pages = {ROOT / f"docs/api/{name}.md": self.header_page(name) for name in self.headers}
        return pages | {ROOT / "docs/api.md": self.index_page()}


if __name__ == "__main__":
    for path, content in Reference().pages().items():
        path.write_text(content)
