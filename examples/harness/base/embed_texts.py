#!/usr/bin/env python3
"""Write each file as a C string, NAME_page for NAME.md."""

import sys
from pathlib import Path


def definition(page: Path) -> str:
    values = ",".join(map(str, page.read_bytes()))
    return f"static const unsigned char {page.stem}_page[] = {{{values},0}};\n"


if __name__ == "__main__":
    output, *pages = map(Path, sys.argv[1:])
    output.write_text("".join(map(definition, pages)))
