"""Runs the fenced blocks of a page. README.md in this folder says how each kind is run."""

import difflib
import json
import os
import re
import shlex
import shutil
import subprocess
from collections.abc import Callable
from pathlib import Path

from pages import ROOT, Block, blocks

MARKS = {"skip", "file", "status", "check", "part"}
STARTER = "examples/plants/starter"
# These build, install or measure the checkout itself, or need data that is not in it.
DEVELOPMENT = re.compile(
    r"^(\$ )?(\w+=\S+ )*(\./dev|sudo|meson|ninja|pip|(python3 |build/)?tests/)", re.MULTILINE
)
NOT_EXAMPLES = {
    "text": "a figure",
    "lua": "another program's settings",
    "toml": "another program's settings",
    "meson": "another program's settings",
}
SCENARIO_PARTS = {
    "file": "%s",
    "keys": '{"pou": "PumpStation", %s, "scenarios": [{"name": "runs", "steps": ['
    '{"set": {"enable": true, "level": 20}}, {"expect": "mains", "within": "5m"}]}]}',
    "scenario": '{"pou": "PumpStation", "scenarios": [%s]}',
    "steps": '{"pou": "PumpStation", "scenarios": [{"name": "runs", "steps": [%s]}]}',
}


class WrongExample(Exception):
    pass


def reason_not_to_run(block: Block) -> str | None:
    if block.language in ("sh", "console") and DEVELOPMENT.search(block.text):
        return "works on the checkout"
    if block.place.startswith("python.md:") and block.text.startswith(">>> "):
        return "run by the Python package's tests"
    return block.marks.get("skip") or NOT_EXAMPLES.get(block.language)


def split_session(text: str) -> list[tuple[str, str]]:
    """Gives each command with the output that is shown for it."""
    before, *parts = re.split(r"^\$ ", text, flags=re.MULTILINE)
    if before:
        raise WrongExample("a session starts with '$ '")
    session = []
    for part in parts:
        lines = part.splitlines(keepends=True)
        command = lines.pop(0)
        while command.endswith("\\\n") or command.count("'") % 2:
            command += lines.pop(0)
        session.append((command, "".join(lines)))
    return session


def shows(shown: str, output: str) -> bool:
    """A line of `...` stands for any lines, and `…` for the rest of one line."""
    pattern = "".join(
        r"(?:.*\n)*" if line.strip() == "..." else re.escape(line).replace("…", ".*") + "\n"
        for line in shown.splitlines()
    )
    return re.fullmatch(pattern, output) is not None


class Desk:
    """A scratch folder that stands for the top of the repository, shared by one page's blocks."""

    def __init__(self, folder: Path, build: Path) -> None:
        self.folder = folder
        shutil.copytree(ROOT / "examples/plants", folder / "examples/plants")
        (folder / "examples/harness").symlink_to(ROOT / "examples/harness")
        (folder / "build").symlink_to(build)
        self.environment = {
            "PATH": f"{build}:{os.environ['PATH']}",
            "HOME": str(folder),
            "LC_ALL": "C.UTF-8",
            "PKG_CONFIG_PATH": str(build / "meson-uninstalled"),
            "LD_LIBRARY_PATH": str(build),
        }

    def shell(self, script: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(
            ["bash", "-c", script],
            cwd=self.folder,
            env=self.environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            text=True,
            check=False,
        )

    def require(self, script: str, status: int = 0) -> None:
        result = self.shell("set -e -o pipefail\n" + script)
        if result.returncode != status:
            raise WrongExample(f"status {result.returncode} from {script}\n{result.stdout}")

    def write(self, name: str, text: str) -> str:
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text)
        return shlex.quote(name)

    def run_script(self, block: Block) -> None:
        self.require(block.text, int(block.marks.get("status", 0)))

    def run_session(self, block: Block) -> None:
        session = split_session(block.text)
        # The subshell gives the status back, for an `echo $?`.
        after = "status=$?; printf '\\0%d\\0' $status; (exit $status)\n"
        fields = self.shell("".join(command + after for command, _ in session)).stdout.split("\0")
        for (command, shown), output in zip(session, fields[::2], strict=False):
            if not shows(shown, output):
                lines = difflib.ndiff(shown.splitlines(True), output.splitlines(True))
                raise WrongExample(f"other output from {command}{''.join(lines)}")
        statuses = ",".join(fields[1::2])
        wanted = block.marks.get("status", ",".join("0" * len(session)))
        if statuses != wanted:
            raise WrongExample(f"the statuses are {statuses}, not {wanted}")

    def check_source(self, block: Block) -> None:
        name = self.write(block.marks.get("file", "example.st"), block.text)
        self.require(f"stc check {name}", int(block.marks.get("status", 0)))

    def apply_change(self, block: Block) -> None:
        lines = block.text.splitlines(keepends=True)
        old = "".join(line[1:] for line in lines if line[0] != "+")
        new = "".join(line[1:] for line in lines if line[0] != "-")
        path = self.folder / block.marks["file"]
        text = path.read_text()
        if text.count(old) != 1:
            raise WrongExample(f"{path.name} has those lines {text.count(old)} times")
        path.write_text(text.replace(old, new))

    def run_c(self, block: Block) -> None:
        if "main(" in block.text:
            source, flags = self.write(block.marks.get("file", "example.c"), block.text), "-Wextra"
        else:
            functions = re.match(r"(static .*?^}\n\n)*", block.text, re.DOTALL | re.MULTILINE)
            assert functions
            self.write("functions.inc", functions[0])
            self.write("statements.inc", block.text[functions.end() :])
            around = (ROOT / "tests/manual/fragment.c.in").read_text()
            source, flags = self.write("example.c", around), ""
        self.require(
            f"cc -std=c11 -Wall -Werror {flags} {source} $(pkg-config --cflags --libs libst)\n"
            "./a.out"
        )

    def save_data(self, block: Block) -> None:
        """The block's `check`, or a later block, has a program read the file."""
        self.write(block.marks["file"], block.text)

    def run_json(self, block: Block) -> None:
        if "file" in block.marks:
            json.loads(block.text)
            self.save_data(block)
            return
        text = SCENARIO_PARTS[block.marks.get("part", "file")] % block.text
        name = self.write("example.test.json", text)
        self.require(f"stc test --update {STARTER}/plant.st {STARTER}/tank.st {name}")

    def run(self, block: Block) -> None:
        if unknown := block.marks.keys() - MARKS:
            raise WrongExample(f"unknown marks {sorted(unknown)}")
        if block.language not in RUNNERS:
            raise WrongExample(f"a block needs one of the languages {[*RUNNERS, *NOT_EXAMPLES]}")
        RUNNERS[block.language](self, block)
        if "check" in block.marks:
            self.require(block.marks["check"])


RUNNERS: dict[str, Callable[[Desk, Block], None]] = {
    "console": Desk.run_session,
    "sh": Desk.run_script,
    "iecst": Desk.check_source,
    "diff": Desk.apply_change,
    "c": Desk.run_c,
    "json": Desk.run_json,
    "csv": Desk.save_data,
}


def run_page(page: Path, folder: Path, build: Path) -> tuple[list[str], list[str]]:
    """Gives what became of each block, and the failures."""
    desk = Desk(folder, build)
    outcomes, failures = [], []
    for block in blocks(page):
        if reason := reason_not_to_run(block):
            outcomes.append(f"not run: {reason}")
            continue
        outcomes.append(f"run: {block.language}")
        try:
            desk.run(block)
        except (WrongExample, KeyError, ValueError, OSError) as error:
            failures.append(f"{block.place}: {type(error).__name__}: {error}")
    return outcomes, failures
