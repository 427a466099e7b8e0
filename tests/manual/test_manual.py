"""The manual says what the programs do: its examples run, and its links and reference are whole."""

import os
import re
import subprocess
import tempfile
import unittest
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import api_reference
from examples import run_page
from pages import ROOT, broken_links, written_pages

BUILD = Path(os.environ["BUILD"]).resolve()


def run_in_scratch(page):
    with tempfile.TemporaryDirectory(prefix="libst-manual-") as folder:
        return run_page(page, Path(folder), BUILD)


def write_page(test, text):
    folder = tempfile.TemporaryDirectory()
    test.addCleanup(folder.cleanup)
    page = Path(folder.name, "page.md")
    page.write_text(text)
    return page


class Examples(unittest.TestCase):
    def test_the_examples_run_as_shown(self):
        with ThreadPoolExecutor(os.cpu_count()) as pool:
            results = list(pool.map(run_in_scratch, written_pages()))
        counts = Counter(outcome for outcomes, _ in results for outcome in outcomes)
        for outcome, count in sorted(counts.items()):
            print(f"{count:4} {outcome}")
        failures = [failure for _, failures in results for failure in failures]
        if failures:
            self.fail("see tests/manual/README.md\n\n" + "\n".join(failures))

    def test_a_wrong_example_of_each_kind_is_noticed(self):
        wrong = [
            "console\n$ echo one\ntwo",
            "console\n$ echo one",
            "console\n$ false",
            "sh\nfalse\ntrue",
            "iecst\nPROGRAM main x := 1; END_PROGRAM",
            'json part=steps\n{"expect": "alarm"}',
            'json file=a.json check="stc check a.json"\n{"path": []}',
            'c\nst_project_remove_source(project, "absent.st", &error);',
            "python\n>>> 1",
            "\nno language",
            "sh skpi=misspelt\ntrue",
        ]
        _, failures = run_in_scratch(write_page(self, "".join(f"```{b}\n```\n" for b in wrong)))
        self.assertEqual(len(failures), len(wrong), failures)


class Links(unittest.TestCase):
    def test_every_link_resolves(self):
        pages = [*written_pages(), *ROOT.glob("docs/api/*.md")]
        self.assertEqual([(page.name, link) for page in pages for link in broken_links(page)], [])

    def test_a_broken_link_is_noticed(self):
        page = write_page(self, "# A `b`, c\n[1](#a-b-c) [2](#d) [3](gone.md) [4](page.md#e)\n")
        self.assertEqual(broken_links(page), ["#d", "gone.md", "page.md#e"])

    def test_the_readme_lists_every_page(self):
        readme = (ROOT / "README.md").read_text()
        pages = [page.name for page in ROOT.glob("docs/*.md")]
        self.assertEqual([page for page in pages if f"(docs/{page})" not in readme], [])


class Reference(unittest.TestCase):
    reference = api_reference.Reference()

    def test_the_pages_are_those_of_the_headers(self):
        saved = {page: page.read_text() for page in ROOT.glob("docs/api/*.md")}
        saved[ROOT / "docs/api.md"] = (ROOT / "docs/api.md").read_text()
        stale = {page.name for page, _ in saved.items() ^ self.reference.pages().items()}
        self.assertEqual(stale, set(), "run tests/manual/api_reference.py")

    def test_every_header_is_in_an_area(self):
        headers = {header.stem for header in api_reference.HEADERS.glob("*.h")}
        self.assertEqual(headers - {"libst"}, set(self.reference.headers))

    def test_every_declaration_has_a_comment(self):
        entries = [entry for _, entries in self.reference.headers.values() for entry in entries]
        self.assertEqual([entry.code for entry in entries if not entry.comment], [])

    def test_every_exported_function_is_in_it(self):
        listing = subprocess.check_output(
            ["nm", "-D", "--defined-only", "--format=just-symbols", BUILD / "libst.so"], text=True
        )
        self.assertIn("st_version", listing.split())
        self.assertEqual(set(listing.split()) - self.reference.links.keys(), set())

    def test_the_manual_names_only_what_is_declared(self):
        for page in written_pages():
            named = set(re.findall(r"`(st_\w+)[`(]", page.read_text()))
            self.assertEqual(named - self.reference.links.keys(), set(), page.name)


if __name__ == "__main__":
    unittest.main()
