"""Times stc lsp on the 50,000-line plant, with one POU to a file. Usage: latency.py STC"""

import re
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from client import Client, place

GENERATOR = Path(__file__).resolve().parents[1] / "bench/gen_plant.py"


def milliseconds(action: Callable[[], object], count: int) -> float:
    times = []
    for _ in range(count):
        start = time.perf_counter()
        action()
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1e3


def report(what: str, action: Callable[[], object], count: int = 200) -> None:
    print(f"{what}: {milliseconds(action, count):.2f} ms")


class Typist:
    """Breaks and mends a statement that it has put at the end of a file's body."""

    def __init__(self, client: Client, path: Path) -> None:
        self.client, self.path, self.broken = client, path, False
        text = path.read_text()
        end = text.rindex("END_")
        instance = re.findall(r"(?m)^\s*(\w+) : TON;", text)[0]
        output = re.findall(r"\b(digest|checksum) : UDINT", text)[0]
        statement = f"{output} := 1; {instance}"
        self.line, self.dot = text[:end].count("\n"), len(statement)
        self.value = statement.index("1")
        client.open(path, f"{text[:end]}{statement}();\n{text[end:]}")
        client.settle(path)

    def edit(self) -> None:
        self.broken = not self.broken
        column = self.value
        self.client.change(self.path, self.line, column, column + 1, "x" if self.broken else "1")
        found = self.client.diagnostics(self.path)
        assert any(item["severity"] == 1 for item in found) == self.broken, found

    def ask(self, method: str, column: int) -> None:
        document, position = {"uri": self.path.as_uri()}, place(self.line, column)
        answer = self.client.ask(f"textDocument/{method}", textDocument=document, position=position)
        assert answer["result"] and answer["result"].get("items", True)

    def edit_and_ask(self, method: str, column: int) -> None:
        self.edit()
        self.ask(method, column)

    def complete_member(self) -> None:
        self.client.change(self.path, self.line, self.dot, self.dot + 2, ". ")
        self.client.diagnostics(self.path)
        self.ask("completion", self.dot + 1)
        self.client.change(self.path, self.line, self.dot, self.dot + 2, "()")
        self.client.diagnostics(self.path)

    def save(self) -> None:
        self.client.save(self.path)
        self.client.settle(self.path)


def measure_file(typist: Typist) -> None:
    report("  edit to diagnostics", typist.edit)
    report("  and definition", lambda: typist.edit_and_ask("definition", 2))
    report("  and completion of a prefix", lambda: typist.edit_and_ask("completion", 2))
    report("  and completion of nothing", lambda: typist.edit_and_ask("completion", 0))
    report("  and completion in a call", lambda: typist.edit_and_ask("completion", typist.dot + 1))
    report("  two edits and completion of a member", typist.complete_member)
    report("  save and lint", typist.save, 10)


def write_pous(text: str, folder: Path) -> list[Path]:
    files = []
    for number, part in enumerate(re.split(r"(?m)^(?=FUNCTION|PROGRAM)", text)):
        files.append(folder / f"{number}.st")
        files[-1].write_text(part)
    return files


def measure(stc: str, folder: Path) -> None:
    plant = subprocess.check_output([sys.executable, GENERATOR, "50000"], text=True)
    files = write_pous(plant, folder)
    print(f"{len(files)} files")
    report("stc check", lambda: subprocess.check_output([stc, "check", folder]), 11)

    client = Client(stc, folder)
    for file in [files[-1], files[len(files) // 2]]:
        lines = file.read_text().splitlines()
        print(f"{lines[0]}, {len(lines)} lines")
        typist = Typist(client, file)
        measure_file(typist)
    for count in range(1, 10001):
        typist.edit_and_ask("completion" if count % 2 else "definition", 2)
        if count % 100 == 0:
            typist.save()
        if count == 1000 or count % 2500 == 0:
            status = Path(f"/proc/{client.process.pid}/status").read_text()
            print(f"resident after {count} edits:", re.findall(r"VmRSS:\s*(.*)", status)[0])
    client.close()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        measure(sys.argv[1], Path(scratch))
