"""stc diff and stc test --generate, which both save golden traces."""

import unittest

from command import StcTest

BLOCK = """
FUNCTION_BLOCK Fan
VAR_INPUT on : BOOL; k : INT; END_VAR
VAR_OUTPUT run : BOOL; speed : INT; END_VAR
VAR t : TON; END_VAR
    t(IN := on, PT := T#1s); run := t.Q;
    IF k = 1234 THEN speed := 50; ELSIF k = 1234 THEN speed := 1; ELSE speed := 10; END_IF;
    //#ASSERT speed < 50
END_FUNCTION_BLOCK
"""
FAN = ("--pou", "Fan")
SAVE = ("--save", "d.test.json")


class Fans(StcTest):
    def setUp(self):
        super().setUp()
        self.write("a.st", BLOCK)

    def files(self):
        return {path.name: path.read_text() for path in self.folder.iterdir()}


class Diff(Fans):
    def diff(self, status, old, new, *options):
        self.write("b.st", BLOCK.replace(old, new))
        answer = self.json(status, "diff", "a.st", "b.st", *FAN, *options)
        self.assertEqual(answer["verdict"], {0: "equivalent", 1: "different"}[status])
        return answer

    def test_a_difference_passes_on_a_and_fails_on_b(self):
        for old, new, scans in [
            ("T#1s", "T#1010ms", 101),
            ("speed := 50", "speed := 51", 1),
            ("speed := 10", "speed := 10 + 0 / (k - 7)", 1),
        ]:
            with self.subTest(new):
                self.assertEqual(self.diff(1, old, new, *SAVE)["run"]["scans"], scans)
                self.text(0, "test", "a.st", "d.test.json")
                self.text(1, "test", "b.st", "d.test.json")

    def test_equivalence(self):
        self.diff(0, "run := t.Q", "run := on AND t.ET >= T#1s")

    def test_signals_tolerances_and_assumptions(self):
        self.diff(0, "speed := 50", "speed := 51", "--signals", "run")
        self.diff(0, "speed := 50", "speed := 51", "--abs-tol", "1")
        self.diff(1, "speed := 50", "speed := 52", "--abs-tol", "1")
        self.diff(0, "speed := 50", "speed := 51", "--assume", "k < 1000")
        self.diff(1, "T#1s", "T#2s", "--skew", "50ms")

    def test_the_scenario_keeps_the_margins(self):
        for old, near, far, margin in [
            (":= 50", ":= 51", ":= 52", ("--abs-tol", "1")),
            ("T#1s", "T#1020ms", "T#2s", ("--skew", "50ms")),
        ]:
            self.diff(1, old, far, *margin, *SAVE)
            self.write("near.st", BLOCK.replace(old, near))
            self.text(0, "test", "near.st", "d.test.json")
            self.text(1, "test", "b.st", "d.test.json")

    def test_other_interfaces(self):
        self.diff(1, "speed", "rate")
        self.diff(0, "speed", "rate", "--map", "speed=rate")
        self.diff(0, "k : INT", "k, spare : INT")
        self.write("b.st", BLOCK.replace("k : INT", "k : DINT"))
        self.refused(["diff", "a.st", "b.st", *FAN], "'k' has different types")

    def test_a_fault_while_initialising(self):
        part = """FUNCTION_BLOCK Part VAR n : INT; END_VAR METHOD FB_init : BOOL
            VAR_INPUT bInitRetains, bInCopyCode : BOOL; END_VAR n := 1 / n; END_METHOD
            END_FUNCTION_BLOCK FUNCTION_BLOCK Fan VAR p : Part; END_VAR"""
        answer = self.diff(1, "FUNCTION_BLOCK Fan", part, "--dialect", "codesys", *SAVE)
        self.assertIn("only B faults while initialising", answer["reason"])
        self.text(0, "test", "a.st", "d.test.json", "--dialect", "codesys")
        self.text(1, "test", "b.st", "d.test.json", "--dialect", "codesys")

    def test_a_stale_difference_is_removed(self):
        self.diff(1, "T#1s", "T#2s", *SAVE)
        self.diff(0, "T#1s", "T#1000ms", *SAVE)
        self.assertEqual(set(self.files()), {"a.st", "b.st"})

    def test_the_users_files_are_spared(self):
        for name in ("d.test.json", "d.golden.csv"):
            for was_saved in (False, True):
                self.diff(1, "T#1s", "T#2s", *(SAVE if was_saved else ()))
                self.write(name, "mine")
                before = self.files()
                self.refused(["diff", "a.st", "b.st", *FAN, *SAVE], "will not overwrite")
                self.assertEqual(self.files(), before)
                for path in self.folder.glob("d.*"):
                    path.unlink()


class Outputs(StcTest):
    def version(self, name, types, output, low, high):
        self.write(
            name,
            f"{types} FUNCTION_BLOCK Fan VAR_INPUT on : BOOL; END_VAR VAR_OUTPUT y : {output};"
            f" END_VAR IF on THEN y := {high}; ELSE y := {low}; END_IF END_FUNCTION_BLOCK",
        )

    def compare(self, status, a, b, *options):
        self.version("a.st", *a)
        self.version("b.st", *b)
        for paths in (("a.st", "b.st"), ("b.st", "a.st")):
            with self.subTest(a=a, b=b, first=paths[0]):
                self.json(status, "diff", *paths, *FAN, *options)

    def test_texts(self):
        for status, kind, high in [
            (0, "STRING[9]", "LEFT('runs', 3)"),
            (0, "WSTRING[3]", '"run"'),
            (1, "STRING[9]", "'runs'"),
            (1, "STRING[3]", "'Run'"),
            (1, "STRING[2]", "'run'"),
            (1, "WSTRING[3]", '"rün"'),
        ]:
            low = '"x"' if kind.startswith("W") else "'x'"
            self.compare(status, ("", "STRING[3]", "'x'", "'run'"), ("", kind, low, high))

    def test_enumerations(self):
        mode = ("TYPE Mode : (Off, Hand, Auto); END_TYPE", "Mode", "Off", "Auto")
        for status, values, high in [
            (0, "(Off, Hand, Auto)", "SEL(on, Hand, Auto)"),
            (0, "(AUTO := 7, off := -1) DINT", "Auto"),
            (1, "(Off, Hand, Auto)", "Hand"),
            (1, "(Off, Hand, Remote)", "Remote"),
            (1, "(Off, Hand)", "2"),
        ]:
            self.compare(status, mode, (f"TYPE Mode : {values}; END_TYPE", "Mode", "Off", high))
        unnamed = ("TYPE Mode : (Off); END_TYPE", "Mode", "Off")
        self.compare(0, (*mode[:3], "9"), (*unnamed, "9"))
        self.compare(1, (*mode[:3], "9"), (*unnamed, "8"))
        self.compare(0, mode, ("", "USINT", "0", "2"))
        self.compare(1, mode, ("", "USINT", "0", "3"), "--abs-tol", "1")

    def test_a_stream_of_false_runs_does_not_outlast_the_timeout(self):
        mode = ("TYPE Mode : (Off, Auto); END_TYPE", "Mode", "Off", "Auto")
        self.compare(3, mode, ("", "STRING[4]", "'Off'", "'Auto'"), "--timeout", "300ms")

    def test_numbers_of_different_types(self):
        for status, a, b in [
            (0, ("SINT", "-1"), ("DINT", "-1")),
            (0, ("ULINT", "5"), ("INT", "5")),
            (1, ("ULINT", "18446744073709551615"), ("LINT", "-1")),
            (1, ("USINT", "255"), ("SINT", "-1")),
            (0, ("REAL", "0.1"), ("LREAL", "0.1")),
            (1, ("REAL", "0.1"), ("LREAL", "0.1000001")),
            (0, ("INT", "3"), ("REAL", "3.0")),
            (1, ("INT", "3"), ("REAL", "3.5")),
            (0, ("BOOL", "TRUE"), ("INT", "1")),
            (1, ("BOOL", "TRUE"), ("INT", "2")),
        ]:
            self.compare(status, ("", a[0], "0", a[1]), ("", b[0], "0", b[1]))

    def test_a_program_without_outputs_is_compared_by_the_variables_that_both_have(self):
        program = "PROGRAM P VAR_INPUT on : BOOL; END_VAR VAR n, {} : INT; END_VAR {} END_PROGRAM"
        self.write("a.st", program.format("old", "old := BOOL_TO_INT(on); n := old;"))
        for status, step in ((0, "1"), (1, "2")):
            self.write("b.st", program.format("now", f"now := 9; n := SEL(on, 0, {step});"))
            self.json(status, "diff", "a.st", "b.st")


class Generate(Fans):
    def test_the_scenarios_pass_and_notice_a_change(self):
        answer = self.json(0, "test", "a.st", "--generate", *FAN)
        states = [branch["state"] for branch in answer["branches"]]
        self.assertEqual(states, ["covered", "unreachable", "covered"])
        self.assertEqual((answer["file"], answer["scenarios"]), ("Fan.test.json", 1))
        self.text(0, "test", "a.st", "Fan.test.json")
        for old, new in [("T#1s", "T#2s"), (":= 50", ":= 49"), (":= 10", ":= 9")]:
            self.write("b.st", BLOCK.replace(old, new))
            self.text(1, "test", "b.st", "Fan.test.json")

    def test_a_pointer_input_is_named(self):
        self.write("p.st", "PROGRAM P VAR_INPUT p : POINTER TO INT; END_VAR p^ := 1; END_PROGRAM")
        self.refused(["test", "p.st", "--generate", "--dialect", "codesys"], "'p' is a pointer")

    def test_nothing_is_overwritten(self):
        for name in ("Fan.golden.csv", "Fan.test.json"):
            self.write(name, "mine")
            before = self.files()
            self.refused(["test", "a.st", "--generate", *FAN], name)
            self.assertEqual(self.files(), before)


if __name__ == "__main__":
    unittest.main()
