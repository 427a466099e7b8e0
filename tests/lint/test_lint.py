"""stc lint: each rule's examples, the idioms that must stay quiet, settings and output."""

import json
import re
import unittest

from command import ROOT, StcTest

VARIABLES = """VAR a, b, stop, ok, alarm, motor : BOOL; i, s : INT; x, y : REAL; t : TON;
q AT %QX0.0 : BOOL := FALSE; v : ARRAY[1..3] OF INT; span : TIME; END_VAR
VAR setting : REFERENCE TO TIME; END_VAR VAR_INPUT n : INT; END_VAR VAR_TEMP tmp : INT; END_VAR"""
INTERLOCK = {"interlocks": [{"actuators": ["mot*"], "signals": ["main.stop"]}]}
CASES = [
    ("IF a THEN q := TRUE; ELSE q := FALSE; END_IF;", []),
    ("q := a; %QX0.0 := b;", ["output-written-twice"]),
    ("t(IN := FALSE); t(IN := TRUE);", []),
    ("IF a THEN t(IN := b); ELSE t(IN := ok); END_IF;", []),
    ("IF a THEN t(IN := b); RETURN; END_IF; t(IN := ok);", []),
    ("a := t.Q; Missing.run(t);", ["not-linted"]),
    ("IF n = 0 THEN RETURN; END_IF; i := 9 / n;", []),
    ("i := n; s := 9 / i;", ["unguarded-divisor"]),
    ("i := 9 / n; s := 8 / n;", ["unguarded-divisor"]),
    ("i := 1; IF a THEN i := i + 1; END_IF; s := v[i];", []),
    ("FOR i := 1 TO 3 DO s := v[i]; END_FOR;", []),
    ("FOR i := 1 TO 3 DO s := v[i + 1]; END_FOR;", ["unguarded-index"]),
    ("i := i + 1; s := v[i];", ["unguarded-index"]),
    ("a := x <> y; y := x; b := x = 0.0 OR x = 3.4028235E38;", []),
    ("IF a THEN tmp := 1; END_IF; IF a THEN i := tmp; END_IF;", []),
    ("IF a THEN alarm := TRUE; ELSE alarm := FALSE; END_IF;", []),
    ("ok := NOT stop; motor := a AND ok;", []),
    ("motor := a; IF stop THEN motor := FALSE; END_IF;", []),
    ("IF stop THEN motor := FALSE; END_IF; motor := a;", ["missing-interlock"]),
    ("t(IN := NOT stop); motor := t.Q;", []),
    ("IF a THEN s := 0; END_IF; CASE s OF 0: s := 1; 1: b := a; ELSE END_CASE;", []),
    ("CASE s OF 0: s := 5; ELSE END_CASE;", ["dead-end-state"]),
    ("CASE s OF 0: s := 1; 1, 2: s := 2; ELSE END_CASE;", []),
    ("CASE s OF 0: s := 1; 1: s := 1; ELSE END_CASE;", ["dead-end-state"]),
    ("// lint-ignore real-equality, naming: why\na := x = y;\nb := x = y;", ["real-equality"]),
    ("a := x = y; // lint-ignore real-equality\nb := x = y;", ["real-equality"]),
    ("a := x = y;\n(* lint-ignore-pou real-equality *)\n\nb := x = y;\nb := x = y;", []),
    ("a := x = y;\n// lint-ignore-file real-equality\n", []),
    ("ok := stop; ok := a; motor := ok;", ["missing-interlock"]),
    ("ok := a; motor := ok; ok := stop;", ["missing-interlock"]),
    ("ok := stop; motor := ok; ok := a;", []),
    ("motor := ok; ok := stop;", []),
    ("ok := stop; IF a THEN ok := b; END_IF; motor := ok;", []),
    ("ok := stop; ok := ok AND a; motor := ok;", []),
    ("ok := stop; ok S= a; motor := ok;", []),
    ("ok := a; WHILE b DO motor := ok; ok := stop; END_WHILE;", []),
    ("v[1] := BOOL_TO_INT(stop); v[2] := n; motor := v[2] > 0;", ["missing-interlock"]),
    ("v[1] := BOOL_TO_INT(stop); motor := v[2] > 0;", ["missing-interlock"]),
    ("v[1] := BOOL_TO_INT(stop); v[2] := n; motor := v[1] > 0;", []),
    ("v[1] := BOOL_TO_INT(stop); motor := v[i] > 0;", []),
    ("i := 9 / n; // lint-ignore unguarded-divisor\ns := 8 / n;", ["unguarded-divisor"]),
    ("i := v[n]; // lint-ignore unguarded-index\ns := v[n];", ["unguarded-index"]),
    ("a := missing; // lint-ignore not-linted", []),
    ("IF span > T#0s THEN t(IN := a, PT := span); END_IF;", []),
    ("IF __ISVALIDREF(setting) THEN t(IN := a, PT := setting); END_IF;", []),
    ("IF TRUE THEN t(IN := a); END_IF;", []),
    ("IF FALSE THEN t(IN := a); END_IF;", ["timer-called-conditionally"]),
    ("IF b THEN t(IN := a, PT := span); END_IF;", ["timer-called-conditionally"]),
    ("CASE s OF 0: ; 1: b := a; s := 0; ELSE END_CASE;", []),
    ("i := 'text';", ["type-mismatch"]),
]
TAG_LISTS = {
    "tags.csv": "Name;Data Type;Logical Address\r\nspare;Bool;E1.0\r\n",
    "table.xml": "<Tagtable>\n<Tag type='Bool' addr='%I1.0'>spare</Tag></Tagtable>",
    "openness.xml": "<Document>\n<SW.Tags.PlcTag><AttributeList><Name>spare</Name><LogicalAddress>"
    "%I1.0</LogicalAddress></AttributeList></SW.Tags.PlcTag></Document>",
}


class LintTest(StcTest):
    def project(self, statements, settings):
        self.write("main.st", f"PROGRAM main {VARIABLES}\n{statements}\nEND_PROGRAM\n")
        self.write("stproject.json", json.dumps({"lint": settings}))

    def codes(self, path="."):
        done = self.launch("lint", "--json", "--dialect", "codesys", path)
        self.assertIn(done.returncode, (0, 1), done)
        return [finding["code"] for finding in json.loads(done.stdout)["diagnostics"]]

    def example(self, folder, source):
        self.write_example(folder, source)
        return self.codes(folder)

    def write_example(self, folder, source):
        self.write(f"{folder}/main.st", source)
        lines = re.findall(r"^// (\w+\.\w+): (.*\n)", source, re.MULTILINE)
        for name, _ in lines:
            self.write(f"{folder}/{name}", "".join(text for file, text in lines if file == name))

    def test_the_examples_of_the_check_that_are_made_of_files(self):
        rules = (ROOT / "docs/lint.md").read_text()
        codes = [
            code
            for code in self.json(0, "explain")["codes"]
            if code["wrong"].startswith("// ") and f"`{code['code']}`" not in rules
        ]
        self.assertTrue(codes)
        for code in codes:
            for side, expected in (("wrong", [code["code"]]), ("right", [])):
                with self.subTest(code=code["code"], side=side):
                    folder = f"{side}/{code['code']}"
                    self.write_example(folder, code[side])
                    found = json.loads(self.launch("check", "--json", folder).stdout)["diagnostics"]
                    self.assertEqual([each["code"] for each in found], expected)

    def test_each_rule_fires_on_its_wrong_example_and_not_on_its_right_one(self):
        self.project("", {})
        self.text(0, "lint", ".", "--sarif", "log")
        rules = json.loads((self.folder / "log").read_text())["runs"][0]["tool"]["driver"]["rules"]
        self.assertTrue(rules)
        for code in (rule["id"] for rule in rules):
            with self.subTest(code):
                self.assertIn(f"`{code}`", (ROOT / "docs/lint.md").read_text())
                explained = self.json(0, "explain", code)
                self.assertEqual(self.example(f"wrong/{code}", explained["wrong"]), [code])
                self.assertEqual(self.example(f"right/{code}", explained["right"]), [])

    def test_data_flow_and_suppression(self):
        for statements, codes in CASES:
            with self.subTest(statements):
                self.project(statements, INTERLOCK)
                self.assertEqual(self.codes(), codes)

    def test_skipped_code_is_named_and_an_actuator_in_it_does_not_pass(self):
        self.project("IF missing THEN a := TRUE; END_IF;", INTERLOCK)
        (note,) = self.json(0, "lint", ".")["diagnostics"]
        self.assertEqual((note["severity"], note["line"], note["column"]), ("note", 4, 1))
        self.assertRegex(note["message"], "skipped: .*'missing'")
        self.project("IF missing THEN motor := TRUE; END_IF;", INTERLOCK)
        _, error = self.json(1, "lint", ".")["diagnostics"]
        self.assertEqual((error["code"], error["column"]), ("missing-interlock", 17))

    def test_an_actuator_that_a_ladder_body_can_see_does_not_pass(self):
        self.project("", {"interlocks": [{"actuators": ["pump"], "signals": ["stop"]}]})
        self.write("globals.st", "VAR_GLOBAL pump : BOOL; END_VAR")
        self.write(
            "rungs.TcPOU",
            '<TcPlcObject><POU Name="rungs"><Declaration><![CDATA[PROGRAM rungs\n]]></Declaration>'
            "<Implementation><NWL></NWL></Implementation></POU></TcPlcObject>",
        )
        self.assertCountEqual(self.codes(), ["missing-interlock", "not-linted"])

    def test_an_output_that_is_computed_and_then_overwritten(self):
        for statements, codes in [
            ("y := a; y := b;", ["output-written-twice"]),
            ("IF b THEN y := a; END_IF; y := b;", ["output-written-twice"]),
            ("y := FALSE; y := b;", []),
            ("y := a; IF b THEN y := c; END_IF;", []),
            ("y := a; y := y AND b;", []),
            ("y := a; IF b THEN RETURN; END_IF; y := c;", []),
            ("y := a; Peek(); y := b;", []),
            ("y := a; y := Peek();", []),
            ("y := Peek(); y := b;", ["output-written-twice"]),
        ]:
            with self.subTest(statements):
                self.write(
                    "block.st",
                    "FUNCTION_BLOCK B VAR_INPUT a, b, c : BOOL; END_VAR"
                    " VAR_OUTPUT y : BOOL; END_VAR"
                    f" METHOD Peek : BOOL Peek := y; END_METHOD {statements} END_FUNCTION_BLOCK",
                )
                self.assertEqual(self.codes(), codes)

    def test_a_local_of_a_function_that_is_meant_to_last(self):
        for statements, codes in [
            ("F := a AND NOT last; last := a;", ["read-before-write"]),
            ("FOR i := 1 TO 2 DO F := last; END_FOR; last := a;", ["read-before-write"]),
            ("FOR i := 1 TO 2 DO F := last; IF a THEN last := a; END_IF; END_FOR;", []),
            ("IF a THEN last := a; END_IF; F := last;", []),
            ("last := last OR a; F := last;", []),
        ]:
            with self.subTest(statements):
                self.write(
                    "f.st",
                    "FUNCTION F : BOOL VAR_INPUT a : BOOL; END_VAR"
                    f" VAR last : BOOL; i : INT; END_VAR {statements} END_FUNCTION",
                )
                self.assertEqual(self.codes(), codes)

    def test_named_alarms_must_latch(self):
        for statements, codes in [
            ("ok := a OR ok OR b;", []),
            ("ok := (ok OR a) AND NOT stop;", []),
            ("ok := a;", ["alarm-without-reset"]),
            ("ok := (ok OR a) AND NOT b;", ["alarm-without-reset"]),
        ]:
            with self.subTest(statements):
                self.project(statements, {"alarms": ["ok"], "resets": ["stop"]})
                self.assertEqual(self.codes(), codes)

    def test_a_signal_is_followed_through_calls(self):
        for statements, codes in [
            ("motor := Both(a, stop);", []),
            ("motor := Both(a, a);", ["missing-interlock"]),
            ("motor := Free();", []),
            ("motor := Set(stop);", []),
            ("motor := Set(a);", ["missing-interlock"]),
        ]:
            with self.subTest(statements):
                self.project("", {"interlocks": [{"actuators": ["motor"], "signals": ["stop"]}]})
                self.write(
                    "main.st",
                    f"""VAR_GLOBAL stop : BOOL; END_VAR
                    FUNCTION Set : BOOL VAR_INPUT x : ANY; END_VAR
                    Set := x.pValue^ > 0; END_FUNCTION
                    FUNCTION Both : BOOL VAR_INPUT x, y : BOOL; END_VAR
                    Both := x AND y; END_FUNCTION
                    FUNCTION Free : BOOL Free := NOT stop; END_FUNCTION
                    PROGRAM main VAR a, motor : BOOL; END_VAR {statements} END_PROGRAM""",
                )
                self.assertEqual(self.codes(), codes)

    def test_usual_resets_are_whole_words(self):
        resets = ("bAck", "HMIReset", "ALL_RST", "ack2", "Acknowledge")
        for name in (*resets, "Backward", "Feedback", "First", "Preset", "STACK"):
            with self.subTest(name):
                self.write(
                    "main.st",
                    f"PROGRAM main VAR hot, alarm, {name} : BOOL; END_VAR\n"
                    f"IF hot THEN alarm := TRUE; END_IF; IF {name} THEN alarm := FALSE; END_IF;\n"
                    "END_PROGRAM\n",
                )
                self.assertEqual(self.codes(), [] if name in resets else ["alarm-without-reset"])

    def test_a_file_takes_the_settings_above_it(self):
        self.project("motor := a;", INTERLOCK)
        self.assertEqual(self.codes("main.st"), ["missing-interlock"])
        self.write("sub/other.st", "PROGRAM other VAR a : BOOL; END_VAR a := TRUE; END_PROGRAM")
        self.assertEqual(self.codes("sub/other.st"), [])
        self.write("sub/other.st", "PROGRAM other motor9 := TRUE; END_PROGRAM")
        self.assertIn("missing-interlock", self.codes("sub/other.st"))
        self.assertIn("missing-interlock", self.codes("sub"))

    def test_actuators_by_address_and_by_element(self):
        for statements, is_missing in (
            ("motor := NOT stop; %QX0.6 := a;", True),
            ("motor := NOT stop; outputs := 255;", True),
            ("outputs.6 := a; outputs.5 := stop;", True),
            ("%QX0.6 := a; motor := NOT stop;", False),
            ("motor := a; IF stop THEN outputs := 0; END_IF;", False),
            ("%QX0.5 := a; outputs.5 := a;", False),
            ("IF missing THEN outputs := 1; END_IF;", True),
            ("IF missing THEN %QX0.6 := a; END_IF;", True),
            ("motors[1] := a; motors[2] := NOT stop;", True),
            ("motors[1] := a; IF stop THEN motors[1] := FALSE; END_IF;", False),
        ):
            with self.subTest(statements):
                self.project("", INTERLOCK)
                self.write(
                    "main.st",
                    "PROGRAM main VAR a, stop : BOOL; motor AT %QX0.6 : BOOL;\n"
                    "outputs AT %QB0 : BYTE; motors : ARRAY[1..2] OF BOOL; END_VAR\n"
                    f"{statements}\nEND_PROGRAM\n",
                )
                self.assertEqual("missing-interlock" in self.codes(), is_missing)

    def test_a_bit_is_named_with_or_without_its_x(self):
        for name in ("%QX0.0", "%Q0.0", "%q0.00", "%Q0.*", "%QX0.?"):
            with self.subTest(name):
                interlock = {"actuators": [name], "signals": ["stop"]}
                self.project("q := a;", {"interlocks": [interlock]})
                self.assertEqual(self.codes(), ["missing-interlock"])

    def test_declared_tags_compile(self):
        self.write("io.csv", "address,tag_name,data_type\nI0.0,Start PB,\n%QW2,Time,Int\n")
        self.write(
            "main.scl",
            'ORGANIZATION_BLOCK "Main" BEGIN IF "Start PB" THEN "Time" := -1; END_IF;\n'
            "END_ORGANIZATION_BLOCK\n",
        )
        self.refused(["lint", ".", "--declare-tags"], "no tags")
        text, _ = self.text(0, "lint", ".", "--tags", "io.csv", "--declare-tags")
        self.assertIn('"Start PB" AT %IX0.0 : BOOL;\n    "Time" AT %QW2 : Int;', text)
        self.write("tags.st", text)
        self.text(0, "check", ".")

    def test_one_output_written_by_several_instances(self):
        blocks = """VAR_GLOBAL bank AT %QB8 : ARRAY[0..7] OF BYTE := [0]; END_VAR
        FUNCTION_BLOCK Lamp VAR q AT %QX1.0 : BOOL; END_VAR q := TRUE; END_FUNCTION_BLOCK
        FUNCTION_BLOCK Bare METHOD On %QX2.0 := TRUE; END_METHOD END_FUNCTION_BLOCK
        FUNCTION_BLOCK Tower VAR l : Bare; END_VAR l.On(); END_FUNCTION_BLOCK
        FUNCTION_BLOCK Open VAR q AT %Q* : BOOL; END_VAR q := TRUE; END_FUNCTION_BLOCK
        FUNCTION_BLOCK Slot VAR n : INT; END_VAR bank[n] := 1; END_FUNCTION_BLOCK
        FUNCTION Horn : BOOL %QX3.0 := TRUE; END_FUNCTION"""
        for block, statements, is_twice in (
            ("Lamp", "a(); b();", True),
            ("Lamp", "row[1](); row[2]();", True),
            ("Lamp", "FOR i := 1 TO 2 DO row[i](); END_FOR;", True),
            ("Bare", "a.On(); b.On();", True),
            ("Tower", "a(); b();", True),
            ("Open", "Horn(); Horn();", True),
            ("Lamp", "a(); Horn();", False),
            ("Lamp", "IF i = 0 THEN a(); ELSE b(); END_IF;", False),
            ("Lamp", "row[i]();", False),
            ("Open", "a(); b();", False),
            ("Slot", "a(); b();", False),
        ):
            with self.subTest(block=block, statements=statements):
                self.write(
                    "main.st",
                    f"{blocks}\nPROGRAM main VAR a, b : {block}; row : ARRAY[1..2] OF {block};\n"
                    f"i : INT; END_VAR {statements} END_PROGRAM",
                )
                self.assertEqual(self.codes(), ["output-written-twice"] * is_twice)

    def test_a_property_that_is_tested_is_the_one_that_is_used(self):
        for tested, codes in (("Limit", []), ("Other", ["timer-called-conditionally"])):
            self.write(
                "main.st",
                "FUNCTION_BLOCK Watch VAR t : TON; run : BOOL; END_VAR\n"
                "PROPERTY Limit : TIME GET Limit := T#1s; END_GET END_PROPERTY\n"
                "PROPERTY Other : TIME GET Other := T#1s; END_GET END_PROPERTY\n"
                f"IF {tested} > T#0s THEN t(IN := run, PT := Limit); END_IF; END_FUNCTION_BLOCK",
            )
            self.assertEqual(self.codes(), codes)

    def test_formatting_changes_no_finding(self):
        line = "b := a; IF x = y THEN a := x = 1.5; END_IF; b := y = 2.5;"
        ignore = "lint-ignore real-equality"
        for statements in (
            f"{line} // {ignore}",
            f"// {ignore}\n\n{line}",
            f"(* {ignore} *) {line}",
            f"a := b; (* {ignore} *) {line}",
        ):
            with self.subTest(statements):
                self.project(f"{statements}\na := b; a := x = 3.5;", {})
                before = self.json(1, "lint", ".")
                self.text(0, "fmt", ".")
                self.text(0, "fmt", ".", "--check")
                after = self.json(1, "lint", ".")
                for answer in (before, after):
                    self.assertEqual((answer["warnings"], answer["suppressed"]), (1, 3))
                self.assertIn("\n    a := x = 3.5;", (self.folder / "main.st").read_text())

    def test_severity_decides_the_status_and_the_sarif_level(self):
        for level, status in (("error", 1), ("warning", 1), ("note", 0)):
            self.project("a := x = y;", {"rules": {"real-equality": level}})
            out, _ = self.text(status, "lint", ".", "--sarif", "log")
            self.assertIn("main.st:4:6", out)
            (result,) = json.loads((self.folder / "log").read_text())["runs"][0]["results"]
            self.assertEqual(result["level"], level)
            self.assertEqual(result["locations"][0]["physicalLocation"]["region"]["startLine"], 4)
        self.project("a := x = y;", {"rules": {"real-equality": "Off"}})
        self.assertEqual(self.codes(), [])

    def test_tag_lists(self):
        self.project("", {"rules": {"unknown-address": "off"}})
        for name, text in TAG_LISTS.items():
            self.write(name, text)
            (finding,) = self.json(0, "lint", ".", "--tags", name)["diagnostics"]
            self.assertEqual((finding["file"], finding["line"]), (name, 2))
            self.assertIn("'spare' at %IX1.0", finding["message"])
            self.assertIn(f"{name}:2", self.text(0, "lint", ".", "--tags", name)[0])
        self.write("bad.csv", "Name,Address\nx,%I1.\n")
        self.refused(["lint", ".", "--tags", "bad.csv"], "bad.csv:2", "not an address")
        self.write("bad.xml", "<Tagtable>\n<Tag></Tagtable>")
        self.refused(["lint", ".", "--tags", "bad.xml"], "bad.xml:2", "</Tag>")

    def test_bits_of_a_marker_byte_may_have_names(self):
        self.project(
            "", {"rules": {"unknown-address": "off", "unused-tag": "off"}, "tags": ["t.csv"]}
        )
        for row, overlaps in (("%MB1,Byte", False), ("%MB1,SInt", True), ("%MX1.0,Bool", True)):
            self.write("t.csv", f"Name,Address,Type\nflag,%M1.0,Bool\nother,{row}\n")
            self.assertEqual(self.codes(), ["overlapping-tags"] * overlaps, row)

    def test_suppression_in_twincat_xml(self):
        self.write(
            "main.TcPOU",
            '<TcPlcObject><POU Name="main"><Declaration><![CDATA[PROGRAM main\n'
            "VAR a : BOOL; x, y : REAL; END_VAR]]></Declaration>\n<Implementation><ST><![CDATA["
            " // lint-ignore real-equality\na := x = y;\na := x = y;]]></ST></Implementation>"
            "</POU></TcPlcObject>",
        )
        answer = self.json(1, "lint", ".")
        self.assertEqual([finding["line"] for finding in answer["diagnostics"]], [5])
        self.assertEqual(answer["suppressed"], 1)

    def test_scl_uses_a_tag_by_its_name(self):
        self.write("f.scl", 'FUNCTION "f" : Void\nBEGIN\n"lamp" := TRUE;\nEND_FUNCTION\n')
        self.write("tags.csv", "Name,Address\nlamp,%Q0.0\nall,%QB0\n")
        findings = self.json(1, "lint", "f.scl", "--tags", "tags.csv")["diagnostics"]
        found = sorted((finding["code"], finding["line"]) for finding in findings)
        self.assertEqual(found, [("not-linted", 3), ("overlapping-tags", 3), ("unused-tag", 3)])

    def test_bad_settings_are_refused(self):
        for settings, message in (
            ({"rule": {}}, "unknown key"),
            ({"rules": {"real-equalty": "off"}}, "real-equality"),
            ({"naming": {"local": "("}}, "regular expression"),
            ({"complexity": {"nesting": 0}}, "whole number"),
            ({"interlocks": [{"actuators": ["motor"], "signals": ["halt"]}]}, "'halt'"),
        ):
            self.project("", settings)
            self.refused(["lint", "."], message)


if __name__ == "__main__":
    unittest.main()
