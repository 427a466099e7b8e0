"""Tests `stc run` and the example that does the same through the API."""

import os
import pty
import signal
import subprocess
import unittest

from command import ROOT, STC, StcTest

STARTER = ROOT / "examples/plants/starter"

COUNTER = """\
FUNCTION Share : INT VAR_INPUT parts : INT; END_VAR
Share := 100 / parts;
END_FUNCTION
PROGRAM main
VAR n : DINT; left : INT := -1; m : ARRAY[1..2, 1..2] OF INT; note : STRING; END_VAR
n := n + 1;
IF left >= 0 THEN m[1, 2] := Share(left); left := left - 1; END_IF;
END_PROGRAM
"""


class Run(StcTest):
    def setUp(self):
        super().setUp()
        self.write("main.st", COUNTER)

    def answer(self, *args, source="main.st", status=0):
        answer = self.json(status, "run", source, *args)
        self.assertLessEqual({"diagnostics", "scans", "engine", "values", "fault"}, set(answer))
        return answer

    def test_the_length_of_a_run(self):
        self.write("in.csv", "time,note\n0s,a\n45ms,b\n")
        for args, scans in [
            ([], 1),
            (["--scans", "0"], 0),
            (["--scans", "1e3", "--no-skip"], 1000),
            (["--for", "1s", "--cycle", "T#300ms"], 4),
            (["--inputs", "in.csv"], 6),
            (["--inputs", "in.csv", "--scans", "2"], 2),
        ]:
            with self.subTest(args):
                answer = self.answer(*args)
                self.assertEqual((answer["scans"], answer["values"]["n"]), (scans, scans))

    def test_explaining_a_scan(self):
        args = ("--set", "left=5", "--explain-scan", "1")
        answer = self.answer(*args)
        self.assertEqual((answer["scans"], answer["explanation"]["scan"]), (2, 1))
        self.assertEqual(
            [(s["line"], s["source"], s["writes"]) for s in answer["explanation"]["steps"]][2:],
            [
                (7, "m[1, 2] := Share(left)", {"Share.parts": 4}),
                (2, "Share := 100 / parts", {"Share": 25}),
                (7, "m[1, 2] := Share(left)", {"m[1,2]": 25}),
                (7, "left := left - 1", {"left": 3}),
            ],
        )
        out, _ = self.text(0, "run", "main.st", *args, "--scans", "3")
        self.assertIn("    6  n := n + 1\n         -> n = 2\n", out)
        self.assertIn("after 3 scans", out)
        self.refused(["run", "main.st", "--scans", "1", *args], "past the end")

    def test_the_explanation_of_a_huge_scan_is_bounded(self):
        self.write(
            "huge.st",
            "PROGRAM main VAR a, b : ARRAY[1..99999] OF INT; i : DINT; END_VAR\n"
            "a := b; FOR i := 1 TO 99999 DO a[i] := 1; END_FOR; END_PROGRAM",
        )
        answer = self.answer("--explain-scan", "0", source="huge.st")
        steps = answer["explanation"]["steps"]
        self.assertEqual((len(steps), answer["explanation"]["truncated"]), (2000, True))
        self.assertEqual((len(steps[0]["writes"]), steps[0]["wrote_more"]), (32, True))
        self.assertEqual(answer["values"]["i"], 100000)

    def test_skipping_changes_no_output(self):
        args = ("run", ROOT / "tests/bench/idle_batch.st", "--for", "3h", "--engine", "interp")
        for more in ([], ["--watch", "phase,checksum"]):
            self.assertEqual(self.text(0, *args, *more), self.text(0, *args, *more, "--no-skip"))

    def test_set_and_watch(self):
        for engine in ("interp", "jit"):
            answer = self.answer(
                *("--engine", engine, "--scans", "2", "--watch", "m[2, 1],n", "--watch", "note"),
                *("--set", "N:=40", "--set", "m=[[1,2],[3,4]]", "--set", "note=a=é"),
            )
            self.assertEqual(answer["engine"], engine)
            self.assertEqual(
                answer["values"], {"n": 42, "left": -1, "m": [[1, 2], [3, 4]], "note": "a=é"}
            )
            self.assertEqual(answer["watched"], {"m[2, 1]": 3, "n": 42, "note": "a=é"})

    def test_a_spreadsheet_error_is_no_remark(self):
        for cell in ("#REF!", "#N/A", "#NAME?", "#DIV/0!", "########"):
            self.write("in.csv", f"time;left\n0ms;1\n{cell};0\n")
            self.assertIn("in.csv:3", self.answer("--inputs", "in.csv", status=2)["error"])
        self.write("in.csv", "time;left\n####;\n0ms;1\n#10ms;0\n# Now!;0\n")
        self.assertEqual(self.answer("--inputs", "in.csv")["scans"], 1)

    def test_what_has_no_instance_or_no_body_cannot_run(self):
        self.write("o.st", "FUNCTION_BLOCK ABSTRACT Base END_FUNCTION_BLOCK CLASS Kit END_CLASS")
        self.refused(["run", "o.st", "--pou", "Base"], "ABSTRACT")
        self.refused(["run", "o.st", "--pou", "Kit"], "no body")

    def test_wrong_usage_runs_nothing(self):
        self.write("in.csv", "time,left\n0s,1\n1h,40000\n")
        for args, words in [
            (["--pou", "mian"], "mian"),
            (["--set", "lfet=1"], "did you mean 'left'?"),
            (["--set", "left=40000"], "out of range"),
            (["--set", "left"], "NAME=VALUE"),
            (["--watch", "m[3,1]"], "outside 1..2"),
            (["--watch", ","], "no variable"),
            (["--scans", "-1"], "--scans"),
            (["--scans", "1", "--for", "1s"], "not both"),
            (["--scans", str(10**18), "--trace", "out.csv"], "overflow"),
            (["--for", "5"], "--for"),
            (["--cycle", "0ms"], "--cycle"),
            (["--budget", "0"], "--budget"),
            (["--engine", "fast"], "--engine"),
            (["--inputs", "in.csv"], "in.csv:3"),
            (["--inputs", "none.csv"], "none.csv"),
            (["--inputs", "in.csv", "--trace", "./in.csv"], "overwrite"),
            (["--trace", "out.txt"], ".vcd"),
            (["--trace", "none/out.csv"], "none/out.csv"),
        ]:
            with self.subTest(args):
                answer = self.answer(*args, status=2)
                self.assertIn(words, answer["error"])
                self.assertEqual(answer["scans"], 0)
        self.assertEqual({path.name for path in self.folder.iterdir()}, {"in.csv", "main.st"})

    def test_errors_in_the_source(self):
        self.write("bad.st", "PROGRAM main\nx := 1;\nEND_PROGRAM\n")
        answer = self.answer(source="bad.st", status=1)
        self.assertEqual([diagnostic["line"] for diagnostic in answer["diagnostics"]], [2])

    def test_a_fault_keeps_the_trace(self):
        args = ("--set", "left=2", "--scans", "9", "--watch", "m[1,2]", "--trace", "out.csv")
        fault = self.answer(*args, status=1)["fault"]
        self.assertEqual((fault["file"], fault["line"], fault["scan"]), ("main.st", 2, 2))
        self.assertEqual([call["line"] for call in fault["call_chain"]], [2, 7])
        rows = (self.folder / "out.csv").read_text().splitlines()
        self.assertEqual(rows[1:], ["0,50,", "10,100,", "20,100,"])

        shown = self.text(1, "run", "main.st", *args)[1]
        self.assertRegex(shown, r"(?s)division by zero.*100 / parts.*main.st:7:.*called from main")

    def test_endless_recursion_is_told_briefly(self):
        self.write("deep.st", "FUNCTION main : INT\nmain := main();\nEND_FUNCTION\n")
        self.assertEqual(self.answer(source="deep.st", status=1)["fault"]["kind"], "stack")
        shown = self.text(1, "run", "deep.st")[1]
        self.assertRegex(shown, r"deep.st:2:9: note: called from main, \d+ times")
        self.assertLess(len(shown.splitlines()), 12)

    def test_the_table_is_bounded(self):
        lines = self.text(0, "run", "main.st", "--scans", "100000")[0].splitlines()
        self.assertEqual(lines[0].split(), ["time", "n", "left", "note"])
        self.assertEqual(lines[2].split(), ["10ms", "2", ".", "."])
        self.assertIn("the table stops at 400ms", lines[41])
        self.assertIn("  n    = 100000", lines)
        self.assertIn("  m    = [[0, 0], [0, 0]]", lines)

    def test_a_configuration_shows_its_programs(self):
        self.write(
            "plc.st",
            "CONFIGURATION c VAR_GLOBAL g : INT; END_VAR RESOURCE r ON plc\n"
            "TASK t(INTERVAL := T#5ms, PRIORITY := 1); PROGRAM p WITH t : main;\n"
            "END_RESOURCE END_CONFIGURATION\n",
        )
        heading = self.text(0, "run", ".", "--scans", "2")[0].splitlines()[0]
        self.assertEqual(heading.split(), ["time", "g", "p.n", "p.left", "p.note"])

    def test_a_bit_keeps_its_name_in_a_vcd_file(self):
        self.write("main.st", COUNTER.replace("note : STRING", "lamp AT %QX0.1 : BOOL"))
        args = ("run", ".", "--scans", "4", "--watch", "main.n,n.0,main.n.1,%QX0.1", "--trace")
        self.text(0, *args, "out.vcd")
        self.text(0, *args, "out.json")
        self.text(0, "compare", "out.vcd", "out.json")
        lines = (self.folder / "out.vcd").read_text().splitlines()
        names = [line.split()[4] for line in lines if line.startswith("$var")]
        self.assertEqual(names, ["n", "n.0", "n.1", "%QX0.1"])

    def test_a_wide_table_has_a_line_for_each_change(self):
        args = ("--scans", "2", "--set", "note=\x1b" + "é" * 79, "--watch", "main,note")
        shown = self.text(0, "run", "main.st", *args)[0]
        self.assertRegex(shown, r"time +variable +value\n0ms +main.n +1\n")
        self.assertRegex(shown, r"\n10ms +main.n +2\n\n")
        self.assertNotIn("\x1b", shown)

    def test_progress_and_interruption(self):
        ours, theirs = pty.openpty()
        self.addCleanup(os.close, ours)
        command = [STC, "run", "main.st", "--for", "99999d", "--watch", "left", "--trace", "t.json"]
        with subprocess.Popen(
            command, cwd=self.folder, stdout=subprocess.PIPE, stderr=theirs, text=True
        ) as process:
            os.close(theirs)
            progress = os.read(ours, 100)
            process.terminate()
            self.assertIn("left = -1", process.communicate()[0])
        self.assertIn(b"%", progress)
        self.assertEqual(process.returncode, -signal.SIGTERM)
        self.text(0, "compare", "t.json", "t.json")

    def test_the_example_finds_the_wrong_preset(self):
        def compare(other):
            files = [STARTER / "plant.st", STARTER / other, STARTER / "inputs.csv"]
            command = [os.environ["COMPARE_PRESETS"], *files]
            done = subprocess.run(command, capture_output=True, text=True, check=False)
            return done.returncode, done.stdout

        self.assertEqual(compare("plant.st"), (0, ""))
        status, shown = compare("wrong_preset.st")
        self.assertEqual(status, 1)
        self.assertIn("star parts at 2.31 s\ndelta parts at 2.37 s\n", shown)
        self.assertNotIn("mains", shown)


if __name__ == "__main__":
    unittest.main()
