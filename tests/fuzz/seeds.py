"""First inputs and dictionaries for the fuzz targets, made from the repository's own files."""

import io
import json
import re
import zipfile
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
SUFFIXES = {"iec": ".iec.st", "codesys": ".st", "scl": ".scl"}

Seeds = Iterator[bytes]


def bundle(*parts: tuple[str, str | bytes]) -> bytes:
    """An input as fuzz.h describes it."""
    return b"\n".join(
        f"//// {re.sub(r'[^A-Za-z0-9_.]', '_', name)}\n".encode()
        + (text.encode() if isinstance(text, str) else text)
        for name, text in parts
    )


def files(*patterns: str) -> list[Path]:
    return [path for pattern in patterns for path in sorted(ROOT.glob(pattern)) if path.is_file()]


def part(path: Path) -> tuple[str, bytes]:
    return path.name, path.read_bytes()


def programs() -> Seeds:
    for path in files("tests/cases/*.jsonl"):
        for case in map(json.loads, path.read_text().splitlines()):
            if "source" in case:
                yield bundle(("a" + SUFFIXES[case.get("dialect", "codesys")], case["source"]))
    for path in files("tests/sema/cases/*"):
        # A seed for each of the file's runs, since only the last POUs of an input are run.
        text = path.read_bytes()
        for run in re.finditer(rb"^END_(PROGRAM|CONFIGURATION|ORGANIZATION_BLOCK)\b", text, re.M):
            yield bundle((path.name, text[: run.end()]))
    for path in files(
        "tests/sema/cases/*",
        "tests/prove/scans/*",
        "tests/bench/*.st",
        "tests/tcunit/cases/*.st",
        "tests/harness/*.scl",
        "examples/plants/starter/*.st",
    ):
        yield bundle(part(path))


def sources() -> Seeds:
    yield from programs()
    for path in files("tests/syntax/samples/*", "tests/format/examples/*.in.*", "lib/std/*.st"):
        yield bundle((path.name, path.read_bytes()[:1024]))
    # The wrong and right examples of each diagnostic.
    for path in files("lib/source/*diags.def"):
        for text in re.findall(r'(?:"(?:[^"\\]|\\.)*"\s*)+', path.read_text()):
            if "END_" in text and "\\n" in text:
                yield bundle(("a.scl" if "BEGIN" in text else "a.st", c_string(text)))


def c_string(literals: str) -> bytes:
    pieces = re.findall(r'"((?:[^"\\]|\\.)*)"', literals)
    return "".join(pieces).encode().decode("unicode_escape").encode("latin-1")


def forms() -> Seeds:
    samples = "tests/forms/samples"
    for path in files(f"{samples}/**/*", "tests/format/examples/*.in.[eT]*"):
        yield bundle(part(path))
    for folder in ("tia", "twincat/Tools", "twincat/Line"):
        parts = [part(path) for path in files(f"{samples}/{folder}/**/*")]
        # An input has no folders.
        yield bundle(
            *((name, re.sub(rb'Include="\w+\\', b'Include="', text)) for name, text in parts)
        )


def examples_in(page: str, language: str) -> list[str]:
    return re.findall(rf"```{language}\n(.*?)```", (ROOT / "docs" / page).read_text(), re.S)


def samples_for(target: str) -> Seeds:
    return (path.read_bytes() for path in files(f"tests/fuzz/samples/{target}.*"))


def settings() -> Seeds:
    yield from samples_for("settings")
    starter = [part(path) for path in files("examples/plants/starter/[prt]*[tv]")]
    for path in files("examples/plants/starter/*.json"):
        yield bundle(part(path), *starter)
    yield bundle(*map(part, files("tests/robust/plant/oven.*")))
    for text in examples_in("lint.md", "json"):
        yield bundle(
            ("stproject.json", text.replace("io/", "")),
            *map(part, files("tests/robust/plant/[ot]*[tv]")),
        )
    for text in examples_in("plcverif.md", "json"):
        yield bundle(("plcverif", text))


def tables() -> Seeds:
    for path in files(
        "tests/trace/fixtures/*", "examples/plants/*/*.csv", "tests/robust/plant/tags.*"
    ):
        yield bundle(part(path))
    for language in ("csv", "json"):
        for text in examples_in("traces.md", language):
            yield bundle((f"a.{language}", text))
    with zipfile.ZipFile(ROOT / "tests/robust/plant/tags.xlsx") as book:
        yield bundle(*((name.replace("/", "..."), book.read(name)) for name in book.namelist()))
    yield from map(bundle, FOREIGN_TABLES)


FOREIGN_TABLES = [
    ("a.csv", 'Title\r\nt [ms];delay (s);x;# note\r\n0;1 234,5;WAHR;"a"\r\n1,5;;29.02.2024;\r\n'),
    ("a.csv", "scan\ta\tb\n0\t16#FF\t6:30\n3\t1E3\t2024-02-29T06:30:00\n"),
    (
        "a.vcd",
        "$timescale 10 ps $end $scope module m $end $var wire 1 ! clk $end\n"
        "$var integer 8 # n [7:0] $end $var real 64 % r $end $var wire 70 & w $end $upscope $end\n"
        "$enddefinitions $end #0 $dumpvars x! b1z # r1.5 % b1 & $end #100 1! b101 #\n",
    ),
    ("tags.xml", '<Tagtable name="a"><Tag type="Bool" addr="%I0.0">start</Tag></Tagtable>'),
    (
        "tags.xml",
        "<Document><SW.Tags.PlcTag><AttributeList><Name>a &amp; b</Name>"
        "<DataTypeName>Int</DataTypeName><LogicalAddress>%IW2</LogicalAddress>"
        "</AttributeList></SW.Tags.PlcTag></Document>",
    ),
]


def values() -> Seeds:
    for lines in (
        "b=on\ni=16#7F\nu=1_000\nw.%B1=0xFF\nw.3=1\ns=INT#5\nr=1e-3\nl=-Inf",
        "t=T#1h30m\nlt=1.5 s\nd=29.02.2024\ntd=6:30\nstamp=2024-02-29T23:30:00.5\nt=0:00:05",
        "text='it$'s'\nwide=\"w$00E4\"\ne=Mode#Busy\n%QX0.1=1\nm[1,-1]=4\nk=1\nref_i=3",
        'm=[1, 2, 3(0)]\np=(x := 1, label := \'a\')\nps=[{"x": 1}, {"label": "\\u00e4"}]',
        "?b AND NOT PREV(b) --> i = OLD(i) + 1",
        "?WITHIN(delay.Q, T#200ms, ONCE(e = Mode.Busy))",
        "?to_p^.x < Twice(m[1, i]) OR PREV(text, 'a') <> p.label OR %IW2 > 0",
    ):
        yield bundle(("lines", lines))


def json_lines(*values: object) -> str:
    return "\n".join(map(json.dumps, values))


def lsp() -> Seeds:
    root = "file:///proc/self/cwd/"
    text = (
        "FUNCTION F : INT VAR_INPUT n : INT; END_VAR F := n; END_FUNCTION\r\n"
        "PROGRAM main VAR t : TON; level : INT; END_VAR (* \u00e4\U0001f600 *)\n"
        "level := F(n := levl); t(IN := TRUE);\nEND_PROGRAM"
    )
    twincat = part(ROOT / "tests/forms/samples/twincat/Tools/Scale.TcPOU")
    watch = {"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": True}}}
    methods = re.findall(r'\{"(\w+/[\w/]+)", \w', (ROOT / "tools/stc/lsp/server.c").read_text())
    for number, method in enumerate(methods):
        document = {"uri": root + "a.st", "version": 1}
        start, end = {"line": 2, "character": 9 + 14 * (number % 2)}, {"line": 2, "character": 24}
        span = {"start": start, "end": end}
        own_params: dict[str, dict[str, object]] = {
            "textDocument/rename": {"newName": "G"},
            "textDocument/references": {"context": {"includeDeclaration": True}},
            "textDocument/formatting": {"options": {"tabSize": 2, "insertSpaces": True}},
            "textDocument/didChange": {"contentChanges": [{"range": span, "text": "1;\n"}]},
            "workspace/symbol": {"query": "lev"},
            "workspace/didChangeWatchedFiles": {"changes": [{"uri": root + "b.st", "type": 1}]},
            "workspace/didChangeWorkspaceFolders": {"event": {"removed": [{"uri": root}]}},
        }
        item = {"uri": root + "a.st", "selectionRange": span, "data": "F"}
        place = {"textDocument": document, "position": start, "range": span}
        params = {**place, **own_params.get(method, {"item": item})}
        messages = json_lines(
            {"id": 0, "method": "initialize", "params": {"rootUri": root, "capabilities": watch}},
            {"method": "initialized"},
            {
                "method": "textDocument/didOpen",
                "params": {"textDocument": document | {"text": text}},
            },
            {"method": method, "params": params} | ({} if "/did" in method else {"id": 1}),
        )
        cancel = json.dumps({"method": "$/cancelRequest", "params": {"id": 2}})
        stream = f"Content-Length: {len(cancel)}\r\n\r\n{cancel}"
        yield bundle(("messages", messages), ("stream", stream), *[twincat][: number % 3])
    for line in ("help run", "--json run a.st --set a=1 --dialect=scl -- -b", "check --encodin x"):
        yield bundle(("arguments", line.replace(" ", "\n")))


def helpers() -> Seeds:
    for program in programs():
        if len(program) < 1500:
            yield program + b"\n" + bundle(("module", bytes(8)))
    divides = (
        "PROGRAM main VAR_INPUT a : INT; b : BOOL; r : REAL; END_VAR VAR t : TON; END_VAR\n"
        "t(IN := b, PT := T#1s); IF t.Q AND r > 0 THEN a := 1 / (a - 7); END_IF END_PROGRAM"
    )
    # A depth, a run and a guess, a doubt, a reason to give up, and safety: see prove/answer.h.
    run = [8, 101, 3, 0, 7, 1, 1, 2, 9]
    for answers in ([5, 1, 9], [2, *run], [3, *run], [4, 0], [6, 1, 65], [1, 0]):
        yield bundle(("a.st", divides), ("answers", bytes(answers)))
    tests_a_bit = divides.replace("t.Q AND", "t.Q AND a.2 AND")
    yield bundle(("a.st", tests_a_bit), ("request", bytes(8)))
    yield bundle(("entry", b"\x7fELF" + bytes(60)))


def harness() -> Seeds:
    yield from samples_for("harness")
    upgrade = b"HTTP/1.1 101 Switching Protocols\r\n\r\n"
    frames = b'\x01\x04{"a"\x89\x00\x80\x7e\x00\x03:1}\x81\x7f' + bytes(7) + b"\x011\x88\x00"
    yield bundle(("frames", upgrade + frames))
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr(zipfile.ZipInfo("a.scl"), "FUNCTION A : Void END_FUNCTION")
    artifact = {"name": "A", "filename": "a.scl", "type": "FC", "dependencies": ["A"]}
    job = {"job_id": "1", "job_type": "IMPORT_ONLY", "manifest": {"artifacts": [artifact]}}
    yield bundle(("job", json.dumps(job)), ("bundle", packed.getvalue()))


def quoted_in(*patterns: str) -> set[str]:
    """The short strings in C files and tables, which hold a reader's keywords."""
    text = "".join(path.read_text() for path in files(*patterns))
    text = re.sub(r"^#include.*", "", text, flags=re.M)
    strings = re.findall(r'"((?:[^"\\\n]|\\.)*)"', text)
    return {word for word in strings if re.fullmatch(r"[!#-\[\]-~]{2,32}", word)}


ST_WORDS = ("lib/syntax/lexemes.def", "lib/syntax/slips.def", "lib/sema/*.def", "lib/base/*.def")


@dataclass(frozen=True)
class Target:
    seeds: Callable[[], Seeds]
    word_files: tuple[str, ...]
    max_size: int = 16384


TARGETS = {
    "syntax": Target(sources, (*ST_WORDS, "lib/syntax/*.c", "grammar/*.re"), 1024),
    "editor": Target(sources, (*ST_WORDS, "lib/lint/*.c"), 4096),
    "run": Target(programs, (*ST_WORDS, "lib/sema/*.c")),
    "forms": Target(forms, (*ST_WORDS[:1], "lib/forms/*.c")),
    "settings": Target(
        settings, ("lib/scenario/*.c", "lib/project/*.c", "lib/lint/settings.c", "lib/plcverif/*.c")
    ),
    "tables": Target(tables, ("lib/trace/*.c", "lib/tags/*.c"), 4096),
    "values": Target(values, (*ST_WORDS, "lib/trace/value*.c", "lib/base/literal*.c"), 512),
    "lsp": Target(lsp, ("tools/stc/lsp/*.c", "tools/stc/*.c"), 4096),
    "helpers": Target(helpers, ("lib/prove/decide.c",), 2048),
    "harness": Target(harness, ("examples/harness/*/*.c", "examples/harness/mcp.c"), 4096),
}
