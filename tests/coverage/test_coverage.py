"""stc test --coverage and --lcov."""

import shutil
import subprocess
import unittest

from command import StcTest
from sources import FORMS, MODEL_TESTS, WITH_MODELS, WITH_SUITE, scan, scenarios

SORTER = """\
FUNCTION_BLOCK Sorter
VAR_INPUT n : INT; END_VAR
VAR_OUTPUT bin : INT; END_VAR
    IF n < 0 THEN
        bin := -1;
        RETURN;
    ELSIF n < 10 THEN bin := 1; END_IF;
    CASE n OF
        1: bin := 2;
        2: bin := 3;
    END_CASE;
END_FUNCTION_BLOCK
FUNCTION Unused : INT
    IF TRUE THEN Unused := 1; END_IF;
END_FUNCTION
"""

LCOV = """\
TN:
SF:sorter.st
FN:4,Sorter
FNDA:3,Sorter
FN:14,Unused
FNDA:0,Unused
FNF:2
FNH:1
BRDA:4,0,0,0
BRDA:4,0,1,3
BRDA:4,0,2,0
BRDA:8,0,0,2
BRDA:8,0,1,0
BRDA:8,0,2,1
BRDA:14,0,0,-
BRDA:14,0,1,-
BRF:8
BRH:3
DA:4,3
DA:5,0
DA:6,0
DA:7,3
DA:8,3
DA:9,2
DA:10,0
DA:14,0
LF:8
LH:4
end_of_record
"""


class Coverage(StcTest):
    def sorter(self, *options):
        self.write("sorter.st", SORTER)
        one, five = scan("bin = 2", n=1), scan("bin = 1", n=5)
        self.write("sorter.test.json", scenarios("Sorter", one, five, one))
        return ["test", "sorter.st", "sorter.test.json", *options]

    def counts(self, *paths):
        coverage = self.json(0, "test", *paths, "--coverage")["coverage"]
        return [coverage[k] for k in ("statements_run", "statements", "branches_run", "branches")]

    def test_summary(self):
        out, _ = self.text(0, *self.sorter("--coverage"))
        self.assertEqual(
            out.split("\n\n")[-1],
            "sorter.st: 4 of 9 statements (44%), 3 of 8 branches (37%)\n"
            "  not run: 5-6, 10-14\n"
            "  branches not taken: 4, 4 (ELSE), 10\n"
            "Coverage: 4 of 9 statements (44%), 3 of 8 branches (37%)\n",
        )

    def test_json(self):
        (file,) = self.json(0, *self.sorter("--coverage"))["coverage"]["files"]
        self.assertEqual(file["lines_not_run"], [5, 6, 10, 14])
        self.assertEqual(
            [(arm["line"], arm["arm"], arm["else"]) for arm in file["branches_not_taken"]],
            [(4, 0, False), (4, 2, True), (8, 1, False), (14, 0, False), (14, 1, True)],
        )

    def test_lcov_is_the_same_on_any_engine_and_threads(self):
        for options in (["--jobs", "1"], ["--jobs", "3"], ["--engine", "jit"]):
            with self.subTest(options):
                self.text(0, *self.sorter("--lcov", "out.info", *options))
                self.assertEqual((self.folder / "out.info").read_text(), LCOV)

    @unittest.skipUnless(shutil.which("genhtml"), "lcov is not installed")
    def test_genhtml_agrees(self):
        self.text(0, *self.sorter("--lcov", "out.info"))
        command = ["genhtml", "--branch-coverage", "-o", "html", "out.info"]
        done = subprocess.run(command, cwd=self.folder, capture_output=True, text=True, check=True)
        self.assertEqual(done.stderr, "")
        for figure in ("4 of 8 lines", "1 of 2 functions", "3 of 8 branches"):
            self.assertIn(figure, done.stdout)

    def test_lcov_file_that_cannot_be_written(self):
        self.assertIn("no/out.info", self.json(2, *self.sorter("--lcov", "no/out.info"))["error"])

    def test_failing_tests_count_once(self):
        self.write("sorter.st", SORTER)
        self.write("sorter.test.json", scenarios("Sorter", scan("bin = 7", n=1)))
        self.text(1, "test", ".", "--lcov", "out.info")
        self.assertIn("\nDA:9,1\n", (self.folder / "out.info").read_text())

    def test_initialisation_and_idle_scans_count_for_each_test(self):
        self.write(
            "a.st",
            "FUNCTION_BLOCK Made VAR n : INT; END_VAR\n"
            "METHOD FB_init : BOOL VAR_INPUT bInitRetains, bInCopyCode : BOOL; END_VAR\n"
            "n := 1; END_METHOD\n"
            "n := 2; END_FUNCTION_BLOCK\n",
        )
        self.write("a.test.json", scenarios("Made", *4 * [[{"run": "1h"}, {"expect": "n = 2"}]]))
        for jobs in "1", "3":
            self.text(0, "test", ".", "--lcov", "out.info", "--jobs", jobs)
            self.assertIn("\nDA:3,4\nDA:4,1440000\n", (self.folder / "out.info").read_text())

    def test_lines_are_those_of_the_xml(self):
        self.write("gate.test.json", scenarios("Gate", scan("NOT q")))
        for name, text in FORMS.items():
            with self.subTest(name):
                self.write(name, text)
                answer = self.json(0, "test", name, "gate.test.json", "--coverage")
                (file,) = answer["coverage"]["files"]
                self.assertEqual(file["lines_not_run"], [10])
                self.assertEqual([arm["line"] for arm in file["branches_not_taken"]], [9])

    def test_plants_and_stand_ins_are_left_out(self):
        self.write("control.st", WITH_MODELS)
        self.write("control.test.json", MODEL_TESTS)
        self.assertEqual(self.counts("."), [2, 2, 0, 0])

    def test_suites_are_left_out(self):
        self.write("count.st", WITH_SUITE)
        self.assertEqual(self.counts("."), [2, 2, 0, 0])


if __name__ == "__main__":
    unittest.main()
