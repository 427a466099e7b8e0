"""Reads the manual's Markdown: fenced blocks, headings and links."""

import re
import shlex
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
FENCE = re.compile(r"^```(.*)\n((?:.*\n)*?)```$", re.MULTILINE)
HEADING = re.compile(r"^#+ (.*)", re.MULTILINE)
LINK = re.compile(r"\]\(([^)\s]+)\)")
CODE_SPAN = re.compile(r"`[^`]*`")


@dataclass
class Block:
    place: str
    language: str
    marks: dict[str, str]
    text: str


def written_pages() -> list[Path]:
    """All but the generated pages under docs/api, whose blocks are declarations."""
    return [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]


def blocks(page: Path) -> list[Block]:
    text = page.read_text()
    found = []
    for fence in FENCE.finditer(text):
        line = text.count("\n", 0, fence.start()) + 1
        language, *words = shlex.split(fence[1]) or [""]
        marks = {name: value for name, _, value in (word.partition("=") for word in words)}
        found.append(Block(f"{page.name}:{line}", language, marks, fence[2]))
    return found


def slug(heading: str) -> str:
    """The anchor that GitHub gives a heading."""
    return re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-")


def anchors(page: Path) -> set[str]:
    counts = Counter(map(slug, HEADING.findall(FENCE.sub("", page.read_text()))))
    return {f"{name}-{n}" if n else name for name, count in counts.items() for n in range(count)}


def broken_links(page: Path) -> list[str]:
    broken = []
    known: dict[Path, set[str]] = {}
    for link in LINK.findall(CODE_SPAN.sub("", FENCE.sub("", page.read_text()))):
        if "://" in link:
            continue
        path, _, anchor = link.partition("#")
        target = page.parent / path if path else page
        if anchor and target.is_file() and target not in known:
            known[target] = anchors(target)
        if not target.exists() or (anchor and anchor not in known.get(target, ())):
            broken.append(link)
    return broken
