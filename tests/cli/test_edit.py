"""stc edit: what it writes, to the byte, and what it refuses."""

import unittest

from command import StcTest

MOTOR = """\
// A motor.
FUNCTION_BLOCK Motor
VAR_INPUT
    speed : INT; // rpm
END_VAR
VAR
    a, b : INT;
END_VAR

// Scales.
METHOD Scale : INT
VAR_INPUT
    gain : INT;
    offset : INT;
END_VAR
Scale := speed * gain + offset;
END_METHOD
a := b;
END_FUNCTION_BLOCK

TYPE
    Point : STRUCT x : INT; END_STRUCT;
    Mode : (Off, Auto);
END_TYPE
"""
MAIN = """\
PROGRAM Main
VAR m : Motor; n : DINT; p : Point; END_VAR
m(speed := 1);
n := m.Scale(2, 3) + p.x;
END_PROGRAM
"""
SCALE = MOTOR[MOTOR.index("// Scales") : MOTOR.index("a := b")]

PUMP = """\
\ufeff<?xml version="1.0" encoding="utf-8"?>
<TcPlcObject Version="1.1.0.1">
  <POU Name="Pump" Id="{1}">
    <Declaration><![CDATA[FUNCTION_BLOCK Pump
VAR
  n : INT;
END_VAR
// end of the declaration
]]></Declaration>
    <Implementation>
      <ST><![CDATA[// start of the body
n := 1;]]></ST>
    </Implementation>
    <Method Name="Run" Id="{2}">
      <Declaration>METHOD Run : BOOL</Declaration>
      <Implementation>
        <ST>Run := n &lt; 2;</ST>
      </Implementation>
    </Method>
    <Property Name="Level" Id="{3}">
      <Declaration><![CDATA[PROPERTY Level : INT]]></Declaration>
      <Get Name="Get" Id="{4}">
        <Declaration><![CDATA[]]></Declaration>
        <Implementation>
          <ST><![CDATA[Level := n;]]></ST>
        </Implementation>
      </Get>
    </Property>
    <Action Name="Clear" Id="{5}">
      <Implementation>
        <ST/>
      </Implementation>
    </Action>
    <LineIds Name="Pump" />
  </POU>
</TcPlcObject>""".replace("\n", "\r\n")


class EditTest(StcTest):
    def read(self, name):
        return (self.folder / name).read_bytes()

    def snapshot(self):
        return {path.name: path.read_bytes() for path in self.folder.iterdir()}

    def show(self, name):
        return self.text(0, "edit", "show", name, ".")[0]

    def edit(self, action, name, text, *options, status=0):
        scope = [] if "--scope" in options else ["--scope", name]
        return self.json(status, "edit", action, name, ".", *scope, *options, stdin=text.encode())

    def refuses(self, verdict, action, name, text, *options):
        before = self.snapshot()
        answer = self.edit(action, name, text, *options, status=1)
        self.assertEqual(answer["verdict"], verdict, answer)
        self.assertEqual(self.snapshot(), before)
        return answer


class PlainText(EditTest):
    def setUp(self):
        super().setUp()
        self.write("motor.st", MOTOR)
        self.write("main.st", MAIN)

    def becomes(self, old, new):
        self.assertEqual(self.read("motor.st").decode(), MOTOR.replace(old, new))
        self.write("motor.st", MOTOR)

    def test_shows_a_part_with_its_comments(self):
        self.assertEqual(self.show("motor.scale"), SCALE)
        self.assertEqual(self.show("Motor.speed"), "    speed : INT; // rpm\n")
        self.refused(["edit", "show", "Motor.Scal", "."], "did you mean 'Motor.Scale'")

    def test_replaces(self):
        self.edit("replace", "Motor.Scale", SCALE.replace("+", "-"), "--scope", "motor.st")
        self.becomes("+", "-")
        self.edit("replace", "Mode", "TYPE Mode : (Off, Auto, Hand); END_TYPE")
        self.becomes("Auto", "Auto, Hand")
        self.edit("replace", "Point.x", "x : INT := 1; // mm")
        self.becomes("x : INT;", "x : INT := 1; // mm\n")
        self.assertTrue(self.edit("replace", "Motor.speed", "speed : INT;", "--dry-run")["changes"])
        self.assertEqual(self.read("motor.st").decode(), MOTOR)

    def test_adds(self):
        self.edit("add", "Motor.on", "on : BOOL;", "--section", "VAR_INPUT")
        self.becomes("rpm\n", "rpm\n    on : BOOL;\n")
        self.edit("add", "Motor.Scale.t", "t : INT;")
        self.becomes("Scale := ", "VAR\n    t : INT;\nEND_VAR\nScale := ")
        self.edit("add", "Motor.Stop", "METHOD Stop\nEND_METHOD\n")
        self.becomes("END_METHOD\n", "END_METHOD\n\nMETHOD Stop\nEND_METHOD\n")
        self.edit("add", "g", "g : INT;", "--in", "new.st")
        self.assertEqual(self.read("new.st"), b"VAR_GLOBAL\n    g : INT;\nEND_VAR\n")
        self.edit("add", "Motor", "PROGRAM Motor END_PROGRAM", "--in", "main.st", status=2)

    def test_refuses_what_leaves_the_scope(self):
        self.refuses("out-of-scope", "replace", "Motor.Scale", SCALE, "--scope", "Motor.Sc")
        self.refuses("out-of-scope", "add", "Motor.c", "c : INT;", "--scope", "main.st")
        for name, text in [
            ("Main", MAIN + "PROGRAM Other END_PROGRAM"),
            ("Main", MAIN + MAIN),
            ("Main", MAIN.replace("Main", "Other")),
            ("Main", MAIN + "{attribute 'hide'}"),
            ("Main", ""),
            ("Motor.speed", "speed, other : INT;"),
            ("Motor.speed", "speed : INT; END_VAR VAR_OUTPUT"),
            ("Motor.a", "a, b : DINT;"),
        ]:
            with self.subTest(text=text):
                self.refuses("out-of-scope", "replace", name, text)

    def test_refuses_syntax_errors(self):
        answer = self.refuses("syntax", "replace", "Motor.Scale", SCALE.replace("* gain", "* *"))
        self.assertEqual([(p["file"], p["line"]) for p in answer["places"]], [(None, 7)])

    def test_refuses_a_change_of_interface_that_would_compile(self):
        gain, offset = "    gain : INT;\n", "    offset : INT;\n"
        for name, text, reason, line in [
            ("Motor.Scale", SCALE.replace(gain + offset, offset + gain), "parameter 1", 4),
            ("Motor.Scale", SCALE.replace(offset, ""), "parameter 2", 4),
            ("Motor.Scale", SCALE.replace("Scale : INT", "Scale : DINT"), "result type", 4),
            ("Motor.Scale.offset", "offset : DINT;", "parameter 2", 4),
            ("Motor.speed", "speed : DINT;", "'Motor.speed' changes its type", 3),
            ("Point", "Point : STRUCT x : SINT; END_STRUCT;", "'Point.x' changes its type", 4),
            ("Motor", self.show("Motor").replace(SCALE, ""), "'Motor.Scale' is removed", 4),
        ]:
            with self.subTest(text=text):
                answer = self.refuses("breaks-users", "replace", name, text)
                self.assertIn(reason, answer["reason"])
                places = [(p["file"], p["part"], p["line"]) for p in answer["places"]]
                self.assertEqual(places, [("main.st", "Main", line)])

    def test_a_composite_type_counts_by_its_parts(self):
        self.write("g.st", "VAR_GLOBAL\n    row : ARRAY[1..3] OF INT;\nEND_VAR\n")
        self.write("user.st", "FUNCTION User : DINT User := row[1]; END_FUNCTION")
        for kind in ("ARRAY[1..4] OF INT", "ARRAY[1..3] OF SINT", "ARRAY[1..3, 1..2] OF INT"):
            self.refuses("breaks-users", "replace", "row", f"row : {kind};")
        self.edit("replace", "row", "row : array [1 .. 3] of int;")

    def test_a_namespace_may_be_left_out(self):
        function = "FUNCTION Twice : INT\nTwice := 2;\nEND_FUNCTION\n"
        self.write("site.st", f"NAMESPACE Site.Maths\n{function}END_NAMESPACE\n")
        self.assertEqual(self.show("Twice"), function)
        self.edit("replace", "Site.Maths.Twice", "Twice := 4;", "--body")
        self.assertEqual(self.show("Site.Maths.Twice"), function.replace("2", "4"))

    def test_a_name_in_two_files_needs_its_file(self):
        self.write("a.st", "VAR_GLOBAL g : INT; END_VAR")
        self.write("b.st", "VAR_GLOBAL g : BOOL; END_VAR")
        self.refused(["edit", "show", "g", "."], "a.st", "b.st", "its file")
        self.assertIn("g : BOOL", self.text(0, "edit", "show", "g", ".", "--in", "b.st")[0])

    def test_refuses_to_leave_a_contract(self):
        method = "METHOD Go VAR_INPUT x : INT; y : INT; END_VAR END_METHOD"
        block = f"FUNCTION_BLOCK B IMPLEMENTS I {method} END_FUNCTION_BLOCK"
        self.write("b.st", f"INTERFACE I {method} END_INTERFACE\n{block}")
        swapped = method.replace("x : INT; y", "y : INT; x")
        for name, text in [
            ("B.Go", method.replace("Go", "Go : BOOL")),
            ("B.Go", swapped),
            ("I.Go", swapped),
            ("B", block.replace(method, "")),
        ]:
            with self.subTest(name=name, text=text):
                self.refuses("breaks-users", "replace", name, text)

    def test_refuses_to_move_the_inputs_of_fb_init(self):
        init = "METHOD FB_init : BOOL VAR_INPUT bInitRetains, bInCopyCode : BOOL;\n"
        init += "x, y : INT; END_VAR END_METHOD"
        self.write("b.st", f"FUNCTION_BLOCK B {init} END_FUNCTION_BLOCK")
        self.write("g.st", "VAR_GLOBAL\nnamed : B(x := 1, y := 2);\nplaced : B(1, 2);\nEND_VAR")
        answer = self.refuses("breaks-users", "replace", "B.FB_init", init.replace("x, y", "y, x"))
        self.assertEqual([p["part"] for p in answer["places"]], ["placed"])

    def test_a_body_alone(self):
        self.assertEqual(self.text(0, "edit", "show", "Motor", ".", "--body")[0], "a := b;\n")
        self.edit("replace", "Motor", "b := a;", "--body")
        self.becomes("a := b", "b := a")
        self.refuses("out-of-scope", "replace", "Motor", "VAR c : INT; END_VAR c := 1;", "--body")
        self.refuses("out-of-scope", "replace", "Main", "END_PROGRAM PROGRAM Q", "--body")

    def test_accepts_a_change_that_no_user_can_tell(self):
        self.edit("replace", "Motor.Scale", SCALE.replace("gain", "factor"), "--dry-run")
        self.edit("replace", "Motor.a", "a, b : DINT;", "--scope", "Motor", "--dry-run")
        self.write("main.st", MAIN.replace("2, 3", "gain := 2, offset := 3"))
        swapped = "offset : INT;\n    gain : INT;"
        self.edit(
            "replace", "Motor.Scale", SCALE.replace("gain : INT;\n    offset : INT;", swapped)
        )
        self.assertIn(swapped, self.show("Motor"))

    def test_refuses_errors_elsewhere_and_reports_its_own(self):
        private = SCALE.replace("METHOD Scale", "METHOD PRIVATE Scale")
        answer = self.refuses("breaks-users", "replace", "Motor.Scale", private)
        self.assertEqual([(p["part"], p["line"]) for p in answer["places"]], [("Main", 4)])
        self.refuses("breaks-users", "replace", "Motor.Scale", private, "--break-in-scope")
        wide = ("--break-in-scope", "--scope", "Motor", "--scope", "Main", "--dry-run")
        self.assertEqual(len(self.edit("replace", "Motor.Scale", private, *wide)["places"]), 1)
        answer = self.edit("replace", "Motor.Scale", SCALE.replace("speed", "nothing"))
        self.assertEqual([p["part"] for p in answer["places"]], ["Motor.Scale"])

    def test_a_continued_comment_stays_with_its_variable(self):
        x = "    x : INT; // first\n             // second\n"
        y = "    // About y.\n    y : INT;\n"
        head = "PROGRAM C\nVAR // all\n    // About w.\n    w : INT;\n"
        self.write("c.st", f"{head}{x}{y}END_VAR\nEND_PROGRAM\n")
        self.assertEqual(self.show("C.w"), "    // About w.\n    w : INT;\n")
        self.assertEqual((self.show("C.x"), self.show("C.y")), (x, y))
        self.edit("replace", "C.y", "y : DINT;")
        self.assertIn(f"{x}    y : DINT;\n", self.read("c.st").decode())


class Meanings(EditTest):
    def setUp(self):
        super().setUp()
        self.write(
            "p.st",
            """TYPE Mode : (Off, Auto); END_TYPE
VAR_GLOBAL g : INT; END_VAR
FUNCTION_BLOCK Base
METHOD Go VAR_INPUT x : INT; END_VAR END_METHOD
END_FUNCTION_BLOCK
FUNCTION_BLOCK Der EXTENDS Base
g := g + 1;
END_FUNCTION_BLOCK
PROGRAM Main
VAR d : Der; i : INT; m : Mode; END_VAR
d.Go(x := 1); i := ABS(g); m := Auto;
i := missing;
END_PROGRAM
""",
        )

    def test_refuses_to_hide_what_other_code_names(self):
        function = "FUNCTION ABS : INT VAR_INPUT x : INT; END_VAR END_FUNCTION"
        base = self.show("Base").replace("Base", "Base VAR g : INT; END_VAR")
        for action, name, text, options, user in [
            ("add", "Base.g", "g : INT;", [], "Der"),
            ("replace", "Base", base, [], "Der"),
            ("add", "Main.g", "g : INT;", ["--scope", "Main"], "Main"),
            ("add", "Auto", "Auto : Mode;", ["--in", "p.st"], "Main"),
            ("add", "ABS", function, ["--in", "new.st"], "Main"),
        ]:
            with self.subTest(name=name):
                answer = self.refuses("breaks-users", action, name, text, *options)
                self.assertIn("is hidden by", answer["reason"])
                self.assertEqual({p["part"] for p in answer["places"]}, {user})

    def test_hides_in_the_scope_on_request(self):
        answer = self.edit("add", "Main.g", "g : INT;", "--scope", "Main", "--break-in-scope")
        self.assertEqual([p["part"] for p in answer["places"]], ["Main"])

    def test_accepts_overrides_and_missing_declarations(self):
        method = "METHOD Go VAR_INPUT x : INT; END_VAR END_METHOD"
        self.assertEqual(self.edit("add", "Der.Go", method)["places"], [])
        self.assertEqual(self.edit("add", "Main.missing", "missing : INT;")["places"], [])
        self.write("q.st", "PROGRAM Q VAR i : INT; END_VAR i := ABS(Later(1)); END_PROGRAM")
        function = "FUNCTION Later : INT VAR_INPUT x : INT; END_VAR END_FUNCTION"
        self.assertEqual(self.edit("add", "Later", function, "--in", "q.st")["places"], [])
        external = ("--section", "VAR_EXTERNAL")
        self.assertEqual(self.edit("add", "Main.g", "g : INT;", *external)["places"], [])


class Bytes(EditTest):
    TEXT = "// é\r\nPROGRAM P\r\nVAR\r\n  s : INT;\r\nEND_VAR\nEND_PROGRAM\r"

    def test_keeps_encoding_and_line_ends(self):
        for mark, encoding, options in [
            ("", "cp1252", []),
            ("\ufeff", "utf-8", []),
            ("\ufeff", "utf-16-be", ["--encoding", "UTF-16"]),
            ("\ufeff", "utf-16-le", ["--encoding", "UTF-16"]),
            ("", "cp850", ["--encoding", "CP850"]),
        ]:
            with self.subTest(encoding=encoding):
                self.write("p.st", (mark + self.TEXT).encode(encoding))
                self.edit("replace", "P.s", "// ü\ns : INT;", *options)
                wanted = mark + self.TEXT.replace("s :", "// ü\r\ns :")
                self.assertEqual(self.read("p.st"), wanted.encode(encoding))
                self.edit("replace", "P", "PROGRAM P END_PROGRAM", *options)
                self.assertEqual(
                    self.read("p.st"), f"{mark}PROGRAM P END_PROGRAM\r".encode(encoding)
                )

    def test_refuses_what_the_encoding_lacks(self):
        self.write("p.st", self.TEXT.encode("cp1252"))
        self.refuses("unwritable", "replace", "P.s", "s : INT; // Ω")
        self.refuses("unwritable", "replace", "P.s", "s : INT; // Ã©")
        self.write("stproject.json", '{"encoding": "CP850"}')
        self.refuses("unwritable", "replace", "P.s", "s : INT; // €")
        self.edit("add", "g", "g : INT; // ü", "--in", "g.st")
        self.assertIn("// ü".encode("cp850"), self.read("g.st"))

    def test_keeps_mode_and_link(self):
        self.write("real", self.TEXT)
        (self.folder / "real").chmod(0o640)
        (self.folder / "p.st").symlink_to("real")
        self.edit("replace", "P.s", "s : DINT;")
        self.assertEqual(self.snapshot().keys(), {"real", "p.st"})
        self.assertIn(b"DINT", self.read("real"))
        self.assertEqual((self.folder / "real").stat().st_mode & 0o777, 0o640)


class TwinCat(EditTest):
    def setUp(self):
        super().setUp()
        self.write("Pump.TcPOU", PUMP)

    def becomes(self, old, new):
        self.assertEqual(self.read("Pump.TcPOU").decode(), PUMP.replace(old, new))
        self.write("Pump.TcPOU", PUMP)

    def test_a_part_replaced_by_itself_changes_nothing(self):
        for name in ["Pump", "Pump.n", "Pump.Run", "Pump.Level", "Pump.Level.Get", "Pump.Clear"]:
            self.assertFalse(self.edit("replace", name, self.show(name))["changes"], name)

    def test_writes_only_the_piece_that_differs(self):
        self.edit("replace", "Pump", self.show("Pump").replace("n := 1", "n := 2"))
        self.becomes("n := 1", "n := 2")
        self.edit("replace", "Pump.Level.Get", "Level := 3;", "--body")
        self.becomes("Level := n", "Level := 3")
        self.edit("replace", "Pump.Clear", "n := 0;", "--body")
        self.becomes("<ST/>", "<ST><![CDATA[n := 0;]]></ST>")
        self.edit("add", "Pump.k", "k : INT;")
        self.becomes("n : INT;", "n : INT;\r\n  k : INT;")
        self.edit("replace", "Pump.Clear", "ACTION Clear:\nn := 0;\nEND_ACTION")
        self.becomes("<ST/>", "<ST><![CDATA[n := 0;]]></ST>")

    def test_cdata_can_hold_its_own_end(self):
        text = "METHOD Run : BOOL\nVAR a : ARRAY[0..1] OF INT; END_VAR\n"
        text += "Run := a[a[0]]>1;\nEND_METHOD\n"
        self.assertEqual(self.edit("replace", "Pump.Run", text)["places"], [])
        self.assertIn(
            b"<ST><![CDATA[Run := a[a[0]]]]><![CDATA[>1;]]></ST>", self.read("Pump.TcPOU")
        )
        self.assertEqual(self.show("Pump.Run"), text)

    def test_adds_and_drops_members(self):
        whole = self.show("Pump")
        text = "// Doc\nPROPERTY Flow : INT\nGET\nFlow := n;\nEND_GET\n"
        text += "SET\nn := Flow;\nEND_SET\nEND_PROPERTY\n"
        self.edit("add", "Pump.Flow", text)
        self.assertEqual(self.show("Pump.Flow"), text)
        self.assertIn(b'</Action>\r\n    <Property Name="Flow" Id="{', self.read("Pump.TcPOU"))
        self.edit("replace", "Pump", whole)
        self.becomes("", "")

    def test_creates_an_object_of_each_kind(self):
        method = "METHOD Go : BOOL\nEND_METHOD\n"
        block = "// Doc\nFUNCTION_BLOCK Fan\nVAR n : INT; END_VAR\nn := 1;\nEND_FUNCTION_BLOCK\n"
        block += f"\n{method}"
        for name, file, text, element in [
            ("Fan", "Fan.TcPOU", block, b'<POU Name="Fan" Id="{'),
            ("IGo", "IGo.TcIO", f"INTERFACE IGo\n\n{method}END_INTERFACE\n", b"<Itf "),
            ("Mode", "Mode.TcDUT", "TYPE Mode : (Off, Auto);\nEND_TYPE\n", b"<DUT "),
            ("top", "Limits.TcGVL", "    top : INT;\n", b'<GVL Name="Limits"'),
        ]:
            self.refuses("unwritable", "add", name, text, "--in", "Wrong.TcTTO")
            self.assertEqual(self.edit("add", name, text, "--in", file)["places"], [])
            self.assertIn(element, self.read(file))
            self.assertEqual(self.show(name), text)

    def test_adds_to_a_list_by_its_name(self):
        self.edit("add", "top", "top : INT;", "--in", "Limits.TcGVL")
        self.edit("add", "limits.bottom", "bottom : INT;")
        self.assertRegex(self.read("Limits.TcGVL"), rb"top : INT;\s+bottom : INT;\s+END_VAR")
        self.edit("add", "Limits.top", "top : INT;", status=2)
        self.edit("add", "Limit.side", "side : INT;", status=2)

    def test_refuses_to_hide_a_standard_function(self):
        self.edit("replace", "Pump.Run", "Run := ABS(n) < 2;", "--body")
        method = "METHOD ABS : INT\nVAR_INPUT x : INT; END_VAR\nEND_METHOD"
        answer = self.refuses("breaks-users", "add", "Pump.ABS", method)
        self.assertEqual([p["part"] for p in answer["places"]], ["Pump.Run"])

    def test_never_drops_a_graphical_body(self):
        for body, member in [("<ST/>", "Clear"), ("<ST><![CDATA[Level := n;]]></ST>", "Level")]:
            self.write("Pump.TcPOU", PUMP.replace(body, "<NWL><XmlArchive/></NWL>"))
            whole = self.show("Pump")
            _, notice = self.text(0, "edit", "show", "Pump", "Pump.TcPOU")
            self.assertRegex(notice, rf"Pump\.{member}.*: the body is in \w+, so it is not shown")
            places = self.json(0, "edit", "show", "Pump.Run", "Pump.TcPOU")["places"]
            self.assertEqual(places, [])
            text = whole.replace(self.show(f"Pump.{member}"), "")
            self.refuses("unwritable", "replace", "Pump", text)
            self.edit("replace", "Pump", whole.replace("n := 1", "n := 2"))
            self.assertIn(b"<NWL><XmlArchive/></NWL>", self.read("Pump.TcPOU"))

    def test_refuses_to_lose_a_comment_after_an_end(self):
        whole = self.show("Pump")
        for action, name, text in [
            ("replace", "Pump.Run", "METHOD Run : BOOL\nEND_METHOD // tail"),
            ("replace", "Pump.Run", "METHOD Run : BOOL\nEND_METHOD\n// tail\n"),
            ("add", "Pump.Fill", "ACTION Fill:\nn := 9;\nEND_ACTION (* tail *)"),
            ("replace", "Pump", whole.replace("END_GET", "END_GET // tail")),
            ("replace", "Pump", whole.replace("END_FUNCTION_BLOCK", "END_FUNCTION_BLOCK // tail")),
        ]:
            with self.subTest(text=text):
                self.assertIn("comment", self.refuses("unwritable", action, name, text)["reason"])

    def test_refuses_characters_that_xml_lacks(self):
        for character in "\ufffe\uffff":
            self.refuses("unwritable", "replace", "Pump.n", f"n : INT; // {character}")

    def test_refuses_what_the_form_cannot_hold(self):
        self.refuses("unwritable", "replace", "Pump.n", "n : INT; // \x01")
        self.refuses("unwritable", "replace", "Pump", "INTERFACE Pump\nEND_INTERFACE")
        self.refuses("unwritable", "add", "Q", "PROGRAM Q END_PROGRAM", "--in", "Pump.TcPOU")
        self.write("Pump.TcPOU", PUMP.replace("<ST/>", "<CFC/>"))
        self.refuses("unwritable", "replace", "Pump.Clear", "ACTION Clear: n := 0; END_ACTION")


if __name__ == "__main__":
    unittest.main()
