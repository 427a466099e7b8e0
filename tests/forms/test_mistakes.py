"""One mistake in a sample gives one diagnostic, at its place in the user's file."""

import shutil
import unittest
from pathlib import Path

from command import StcTest

SAMPLES = Path(__file__).parent / "samples"
MAIN = "twincat/Line/POUs/MAIN.TcPOU"
COUNTER = "twincat/Line/POUs/Counter.TcPOU"
PROJECT = "twincat/Line/Line.plcproj"
TASK = "twincat/Line/PlcTask.TcTTO"
SCALE = "twincat/Tools/Scale.TcPOU"
SCALE_BODY = "<ST><![CDATA[Scale := x * 10;]]></ST>"
BEREMIZ, CODESYS, EXPORT, PLAIN = "beremiz.xml", "codesys.xml", "export.exp", "plain.st"

# The file, a text in it, what takes its place with a § where the diagnostic is due, and the code.
ERRORS = [
    (MAIN, "[source :=", "[§sorce :=", "undeclared-name"),
    (MAIN, "'Größe';", "'Größe'; x : §Nothing;", "unknown-type"),
    (MAIN, "PROGRAM MAIN", "§PROGRM MAIN", "misspelt-keyword"),
    (MAIN, "END_IF]]", "END_IF size := 1§]]", "missing-semicolon"),
    (MAIN, "counter();", "§(* counter();", "unterminated-comment"),
    (MAIN, "Kit.Scale", "§Scale", "undeclared-name"),
    (COUNTER, "&lt; 1000 THEN Increase", "&lt; 1000 THEN §Incraese", "undeclared-name"),
    (COUNTER, "[>0 THEN", "[>§nought THEN", "undeclared-name"),
    (COUNTER, "Count + 100;", "Count + 100§", "missing-semicolon"),
    (COUNTER, "value > 200", "§valve > 200", "undeclared-name"),
    (COUNTER, "&lt;", "§&nbsp;", "malformed-xml"),
    (COUNTER, "</Folder>", "</§Fodler>", "malformed-xml"),
    (COUNTER, '<Folder Name="Inner">', "<§<<<<<< HEAD", "malformed-xml"),
    (SCALE, SCALE_BODY, "<§Basic/>", "invalid-form"),
    (TASK, "MAIN", "§MIAN", "undeclared-name"),
    (TASK, "<CycleTime>25000", "<§CycleTime>25ms", "invalid-form"),
    (PROJECT, "<Value>40", "<Value>§'forty'", "type-mismatch"),
    (PROJECT, "VISUs\\Panel.TcVIS", "§POUs\\Lost.TcPOU", "missing-file"),
    (BEREMIZ, '<derived name="Percent"', '<derived name="§Precent"', "unknown-type"),
    (BEREMIZ, "<returnType><INT/>", "<returnType><§INTEGER/>", "unknown-type"),
    (BEREMIZ, 'name="lamp" address', 'name="lamp"><type><BOOL/></type></variable>'
     '<variable name="§lamp" address', "duplicate-name"),
    (BEREMIZ, '"calls"><type><INT/>', '"calls"><§type>', "invalid-form"),
    (BEREMIZ, '<dimension lower="1" upper="2"', '<§dimension lower="1"', "invalid-form"),
    (BEREMIZ, 'typeName="Line"', 'typeName="§Lien"', "undeclared-name"),
    (BEREMIZ, "<xhtml:br/>sum", "<xhtml:br/>§some", "undeclared-name"),
    (CODESYS, "<Extends>Base", "<Extends>§Bass", "unknown-type"),
    (CODESYS, "Plant.ORIGIN", "§ORIGN", "undeclared-name"),
    (CODESYS, "PT0.025S", "§often", "invalid-form"),
    (EXPORT, "total + stride", "total + §strid", "undeclared-name"),
    (EXPORT, "END_TASK", "§? END_TASK", "invalid-form"),
    (EXPORT, "Line();", "§Lien();", "undeclared-name"),
]  # fmt: skip

NETWORKS = (
    '<§NWL><XmlArchive><Data><o><v n="DefaultViewMode">"{}"</v></o></Data></XmlArchive></NWL>'
)
TWICE_BODY = "<ST><xhtml:p><![CDATA[Twice := 2 * n;]]></xhtml:p></ST>"
EXPORT_BODY = "total := total + stride;\nsize := LEN(label);"
PLAIN_BODY = "total := total + 2;\nsize := LEN(label);"
CFC = '<ST><xhtml/></ST><addData><data name="cfc"><§CFC/></data></addData>'

# The same, with the POU and the language that the warning names.
OTHER_LANGUAGES = [
    (SCALE, SCALE_BODY, NETWORKS.format("Ld"), "Scale", "LD"),
    (SCALE, SCALE_BODY, NETWORKS.format("Fbd"), "Scale", "FBD"),
    (SCALE, SCALE_BODY, NETWORKS.format("Il"), "Scale", "IL"),
    (COUNTER, "<ST><![CDATA[Count := Count + 100;]]></ST>", "<§CFC/>", "Counter.Bump", "CFC"),
    (COUNTER, "<ST><![CDATA[value > 200]]></ST>", NETWORKS.format("Ld"), "Counter.IsFull", "LD"),
    (COUNTER, "<ST>IF value &lt; 1000 THEN Increase(Plant.stride); END_IF</ST>", "<§SFC/>",
     "Counter", "SFC"),
    (BEREMIZ, TWICE_BODY, "<§IL><xhtml:p>LD n</xhtml:p></IL>", "Twice", "IL"),
    (BEREMIZ, "<ST><xhtml:p>calls := calls + 1;</xhtml:p></ST>", "<§LD/>", "Adder", "LD"),
    (CODESYS, "<ST><xhtml>value := value + amount;</xhtml></ST>", CFC, "Counter.Increase", "CFC"),
    (EXPORT, EXPORT_BODY, "§_LD_BODY\n_NETWORKS : 1\n_COMMENT\nit's (* open", "Line", "LD"),
    (EXPORT, EXPORT_BODY, "§_IL_BODY\nLD total", "Line", "IL"),
    (EXPORT, EXPORT_BODY, "§_FBD_BODY\n_NETWORKS : 0", "Line", "FBD"),
    (EXPORT, EXPORT_BODY, "tick();\nEND_PROGRAM\nACTION tick:\n§_CFC_BODY\nEND_ACTION\n"
     "PROGRAM Other", "Line.tick", "CFC"),
    (PLAIN, PLAIN_BODY, "§LD total (* END_PROGRAM *)\nADD 2\nST total", "Line", "IL"),
    (PLAIN, PLAIN_BODY, "again: §LDN TRUE\nJMPC again", "Line", "IL"),
    (PLAIN, PLAIN_BODY, "§INITIAL_STEP a: go(N); END_STEP\nACTION go: total := 1; END_ACTION",
     "Line", "SFC"),
]  # fmt: skip


class Mistakes(StcTest):
    def spoil(self, name, old, new, ends="\n"):
        """Returns the PATH, and the place of the § in `new`."""
        shutil.copytree(SAMPLES, self.folder, dirs_exist_ok=True)
        text = (SAMPLES / name).read_text("utf-8")
        self.assertIn(old, text)
        text = text.replace(old, new, 1)
        self.write(name, text.replace("§", "").replace("\n", ends).encode("utf-8-sig"))
        before = text.partition("§")[0].split("\n")
        return name.split("/")[0], (name, len(before), len(before[-1]) + 1)

    def only(self, status, path):
        (diagnostic,) = self.json(status, "check", path)["diagnostics"]
        return diagnostic

    def assert_at(self, found, place):
        self.assertEqual((found["file"], found["line"], found["column"]), place)

    def test_errors(self):
        for name, old, new, code in ERRORS:
            for ends in ("\n", "\r\n"):
                with self.subTest(new=new, ends=ends):
                    path, place = self.spoil(name, old, new, ends)
                    diagnostic = self.only(1, path)
                    self.assertEqual(diagnostic["code"], code)
                    self.assert_at(diagnostic, place)

    def test_other_languages(self):
        for name, old, new, pou, language in OTHER_LANGUAGES:
            with self.subTest(new=new):
                path, place = self.spoil(name, old, new)
                warning = self.only(0, path)
                self.assertIn(f"'{pou}' is in {language},", warning["message"])
                self.assert_at(warning, place)
                fault = self.json(1, "run", path, "--scans", "1")["fault"]
                self.assertIn(language, fault["message"])

    def test_faults(self):
        for name, old, new in [
            (SCALE, "x * 10", "x §/ (x - x)"),
            (COUNTER, "value + amount", "value §/ steps[1]"),
            (CODESYS, "value + amount", "value §/ (amount - 2)"),
        ]:
            with self.subTest(new=new):
                path, (_, line, _) = self.spoil(name, old, new)
                fault = self.json(1, "run", path, "--scans", "1")["fault"]
                self.assertEqual((fault["file"], fault["line"]), (name, line))

    def test_the_excerpt_is_the_users_line(self):
        path, _ = self.spoil(BEREMIZ, '<derived name="Mode"', '<derived name="Mood"')
        _, excerpt, underline, *_ = self.text(1, "check", path)[0].split("\n")
        self.assertIn('<derived name="Mood"/>', excerpt)
        self.assertEqual(underline.index("^~~~"), excerpt.index("Mood"))

    def test_a_fix_edits_the_users_file(self):
        path, place = self.spoil(COUNTER, "THEN Increase", "THEN §Incraese")
        fix = self.only(1, path)["fix"]
        self.assert_at(fix, place)
        self.assertEqual((fix["end_column"] - fix["column"], fix["replacement"]), (8, "Increase"))

    def test_no_fix_spans_an_escape(self):
        path, _ = self.spoil(COUNTER, "THEN Increase", "THEN Incr&#97;ese")
        self.assertIsNone(self.only(1, path)["fix"])

    def test_a_closing_keyword_may_be_there_after_all(self):
        for old in ("END_IF]]", "END_VAR\n]]"):
            path, _ = self.spoil(MAIN, old, old.replace("]]", "\nEND_PROGRAM\n]]"))
            self.assertEqual(self.json(0, "check", path)["diagnostics"], [])

    def test_a_forgotten_operator_is_not_another_language(self):
        for statement in ("ld 1;", "step total;"):
            path, _ = self.spoil(PLAIN, "total := total + 2;", statement)
            self.assertGreater(self.json(1, "check", path)["errors"], 0)

    def test_what_is_not_the_form(self):
        entities = "".join(f'<!ENTITY e{i + 1} "{f"&e{i};" * 10}">' for i in range(12))
        bomb = f'<!DOCTYPE a [<!ENTITY e0 "ha">{entities}]><a>&e12;</a>'
        roots = {"TcPOU": "TcPlcObject", "plcproj": "Project", "xml": "project"}
        for extension, root in roots.items():
            for text, part in [
                ("", "ends before its XML begins"),
                ("PROGRAM main END_PROGRAM", "cannot read this XML"),
                ("<html/>", f"<{root}> and not <html>"),
                (f"<{root}><a>", "cut off inside <a>"),
                (f"<{root}>" + "<a>" * 100_000, "nested more than 1000 deep"),
                (bomb, "DOCTYPE"),
            ]:
                with self.subTest(extension=extension, part=part):
                    self.write(f"bad.{extension}", text)
                    self.assertIn(part, self.only(1, f"bad.{extension}")["message"])


if __name__ == "__main__":
    unittest.main()
