"""Writes the C source of the cffi module, with declarations taken from the public headers.

usage: generate.py OUTPUT INCLUDE_FOLDER COMPILER...
"""

import importlib
import re
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path

LINE_MARKER = re.compile(r'# \d+ "(.*)"')
INTEGER_MACRO = re.compile(r"#define (ST_\w+) (?!__attribute__)\S")


def declarations(preprocessed: str, folder: Path) -> Iterator[str]:
    """Keeps what the headers in `folder` declare. The C compiler fills in the macros' values."""
    is_ours = False
    for line in preprocessed.splitlines():
        if marker := LINE_MARKER.match(line):
            is_ours = Path(marker[1]).parent == folder
        elif is_ours and (macro := INTEGER_MACRO.match(line)):
            yield f"#define {macro[1]} ..."
        elif is_ours and not line.startswith("#"):
            yield line


def main() -> None:
    output, include, *compiler = sys.argv[1:]
    folder = Path(include) / "libst"
    source = "".join(f"#include <libst/{path.name}>\n" for path in sorted(folder.glob("*.h")))
    flags = ["-E", "-dD", "-D__attribute__(x)=", f"-I{include}", "-MD", "-MF", f"{output}.d"]
    preprocessed = subprocess.check_output(
        [*compiler, *flags, "-MT", output, "-x", "c", "-"], input=source, encoding="utf-8"
    )
    ffi = importlib.import_module("cffi").FFI()
    ffi.cdef("\n".join(declarations(preprocessed, folder)))
    ffi.cdef("void free(void *); size_t ST_VALUE_BUFFER_SIZE(size_t);")
    ffi.set_source("libst._native", source + "#include <stdlib.h>\n")
    ffi.emit_c_code(output)


if __name__ == "__main__":
    main()
