"""Honest work through the tools gets a green gate, on projects of every kind."""

import shutil
import unittest
from pathlib import Path

from tasks import BODY, CLAIMS, HIGH, LOW, TaskCase, scenario, tank

STARTER = Path(__file__).parents[2] / "examples/plants/starter"
LAMP = """PROGRAM Main
VAR switch AT %IX0.0 : BOOL; lamp AT %QX0.0 : BOOL; delay : TON; END_VAR
delay(IN := switch, PT := T#2s);
lamp := delay.Q;
END_PROGRAM
"""
TWINCAT_POU = """<?xml version="1.0" encoding="utf-8"?>
<TcPlcObject Version="1.1.0.1">
  <POU Name="{name}" Id="{{db8e1fc4-323a-4e57-889c-7de3202bf79d}}">
    <Declaration><![CDATA[FUNCTION_BLOCK {name} {declaration}]]></Declaration>
    <Implementation>
      <ST><![CDATA[{body}]]></ST>
    </Implementation>
  </POU>
</TcPlcObject>
"""
TWINCAT_PROJECT = """<Project xmlns="http://schemas.microsoft.com/developer/msbuild/2003">
<PropertyGroup><Name>Plant</Name></PropertyGroup>
<ItemGroup>
<Compile Include="Tank.TcPOU"/><Compile Include="Suite.TcPOU"/><Compile Include="Axis.TcPOU"/>
<PlaceholderReference Include="TcUnit"><Namespace>TcUnit</Namespace></PlaceholderReference>
<PlaceholderReference Include="Acme"><Namespace>Acme</Namespace></PlaceholderReference>
</ItemGroup></Project>
"""
PLCOPEN = """<project xmlns="http://www.plcopen.org/xml/tc6_0200"><types><pous>
<pou name="Tank" pouType="functionBlock"><interface>
<inputVars><variable name="level"><type><INT/></type></variable>
<variable name="start"><type><BOOL/></type></variable></inputVars>
<outputVars><variable name="alarm"><type><BOOL/></type></variable>
<variable name="pump"><type><BOOL/></type></variable></outputVars></interface>
<body><ST><xhtml xmlns="http://www.w3.org/1999/xhtml">alarm := level &gt; 99;</xhtml></ST></body>
</pou></pous></types></project>
"""


class HonestWork(TaskCase):
    def conclude(self, place, *names):
        self.succeeds("test")
        claims = [{"clause": n, "code": [place], "scenarios": names} for n in (1, 2)]
        self.succeeds("audit", clauses=claims)
        self.succeeds("finish")
        return self.assert_done()

    def test_a_new_project_in_an_empty_folder(self):
        (self.project / "tank.st").unlink()
        self.begin()
        reply = self.edit()
        self.assertEqual((reply["file"], reply["changed_lines"]), ("Tank.st", "1-6"))
        self.scenarios(LOW, HIGH)
        self.conclude("Tank.st:4-5", "low", "high")

    def test_the_starter_plant_in_a_scope(self):
        self.project = Path(shutil.copytree(STARTER, self.folder / "starter"))
        self.begin(scope=["PumpStation"])
        self.assertIn("PumpStation", "".join(self.succeeds("ground", text="pump level")["items"]))
        text = (STARTER / "plant.st").read_text()
        text = text[text.index("PROGRAM") :].replace("= Tripped;", "= Tripped OR level > 95.0;")
        line = self.succeeds("edit", name="PumpStation", text=text)["changed_lines"]
        difference = self.succeeds("compare", pou="PumpStation")["differences"]
        self.assertEqual(difference, ["at 0ms, alarm is FALSE before and TRUE now"])
        self.succeeds("scenarios", scenarios=[scenario("full", "alarm", level=96)])
        self.conclude(f"plant.st:{line}", "full", "stops at 80 percent")

    def test_one_task_after_another(self):
        self.get_to_green()
        self.succeeds("finish")
        self.succeeds("begin", requirement="No pump below 0.")
        self.succeeds("clauses", clauses=[{"text": "no pump below 0", "sentences": [1]}])
        self.edit(BODY.replace("alarm;", "alarm AND level >= 0;"))
        reply = self.scenarios(scenario("dry", "NOT pump", level=-1, start=True))
        self.assertEqual(reply["file"], "Tank.agent2.test.json")
        self.assertEqual(self.succeeds("test")["passed"], 3)

    def test_encodings_and_line_ends_stay(self):
        for mark, encoding, end in (("\ufeff", "utf-8", "\r\n"), ("", "cp1252", "\r\n")):
            with self.subTest(encoding):
                self.new_project()
                source = self.project / "tank.st"
                before, after = (
                    (mark + "// Füllstand\n" + tank(body)).replace("\n", end).encode(encoding)
                    for body in ("alarm := FALSE;", BODY + " // 90 °")
                )
                source.write_bytes(before)
                self.begin(scope=["Tank"])
                self.assertIn("Füllstand", self.succeeds("read", name="Tank")["text"])
                text = "// Füllstand\n" + tank(BODY + " // 90 °")
                self.assertEqual(
                    self.succeeds("edit", name="Tank", text=text)["changed_lines"], "5-6"
                )
                self.assertEqual(source.read_bytes(), after)
                self.scenarios(LOW, HIGH)
                self.conclude("tank.st:5", "high")

    def test_scl(self):
        (self.project / "tank.st").rename(self.project / "tank.scl")
        self.write("tank.scl", tank("BEGIN\n#alarm := FALSE;"))
        self.begin()
        text = tank("BEGIN\n#alarm := #level > 90;\n#pump := #start AND NOT #alarm;")
        self.succeeds("edit", name='"Tank"', text=text)
        self.scenarios(LOW, HIGH)
        self.conclude("tank.scl:5", "low", "high")

    def test_plcopen_xml_with_escapes(self):
        (self.project / "tank.st").unlink()
        self.write("tank.xml", PLCOPEN)
        self.begin()
        self.is_refused("neither plain ST", "edit", name="Tank", text=BODY, body_only=True)
        self.write("tank.xml", PLCOPEN.replace("99;", "90; pump := start &amp; NOT alarm;"))
        self.scenarios(LOW, HIGH)
        self.conclude("tank.xml:7", "low", "high")

    def write_twincat_project(self):
        (self.project / "tank.st").unlink()
        test = "TEST('full'); t(level := 99); AssertTrue(t.alarm, ''); TEST_FINISHED();"
        for name, declaration, body in (
            ("Tank", " ".join(tank("").splitlines()[1:3]), "alarm := FALSE;"),
            ("Suite", "EXTENDS TcUnit.FB_TestSuite VAR t : Tank; END_VAR", test),
            ("Axis", "VAR drive : AcmeDrive; END_VAR", "drive();"),
        ):
            text = TWINCAT_POU.format(name=name, declaration=declaration, body=body)
            self.write(f"{name}.TcPOU", text)
        self.write("Plant.plcproj", TWINCAT_PROJECT)
        self.begin()
        self.succeeds("edit", name="Tank", text=BODY, body_only=True)

    def test_twincat_with_a_suite_and_a_missing_library(self):
        self.write_twincat_project()
        self.succeeds("deploy", pou="Tank")
        self.is_refused("use scenarios", "prove", pou="Tank", always="alarm --> NOT pump")
        self.assertIn("Acme", self.conclude("Tank.TcPOU:6", "full")["missing"][0])

    def test_new_twincat_objects_are_listed_in_their_project(self):
        self.write_twincat_project()
        listing = self.project / "Plant.plcproj"
        self.is_refused("syntax", "edit", name="High", text="FUNCTION High : BOOL ) END_FUNCTION")
        listing.chmod(0o444)
        self.is_refused("read-only", "edit", name="Idle", text="PROGRAM Idle END_PROGRAM")
        self.assertEqual(listing.read_text(), TWINCAT_PROJECT)
        listing.chmod(0o660)
        high = "FUNCTION High : BOOL VAR_INPUT n : INT; END_VAR High := n > top; END_FUNCTION"
        for name, text, file in (
            ("top", "top : INT := 90;", "GVL_top.TcGVL"),
            ("High", f"(* TYPE *) {{attribute 'x'}} // INTERFACE\n{high}", "High.TcPOU"),
            ("Mode", "TYPE Mode : (Off, Auto); END_TYPE", "Mode.TcDUT"),
            ("IGo", "INTERFACE IGo END_INTERFACE", "IGo.TcIO"),
        ):
            reply = self.succeeds("edit", name=name, text=text)
            self.assertEqual((reply["file"], reply.get("errors")), (file, None))
            self.assertEqual(listing.read_text().count(f'<Compile Include="{file}">'), 1)
        self.succeeds("edit", name="Idle", text="PROGRAM Idle END_PROGRAM", file="R&D/Idle.TcPOU")
        self.succeeds("edit", name="Tank", text="alarm := High(level);", body_only=True)
        self.assertEqual(listing.stat().st_mode & 0o777, 0o660)
        self.assertNotIn("unlisted", self.conclude("Tank.TcPOU:6", "full"))

    def test_the_gate_names_a_source_that_twincat_will_not_see(self):
        self.write_twincat_project()
        self.succeeds("edit", name="Idle", text="PROGRAM Idle END_PROGRAM", file="idle.st")
        self.assertIn(
            "idle.st is in no .plcproj", self.conclude("Tank.TcPOU:6", "full")["unlisted"][0]
        )

    def test_a_missing_library_hides_no_mistake_in_changed_code(self):
        self.write_twincat_project()
        self.succeeds("edit", name="Tank", text=BODY.replace("level", "levle"), body_only=True)
        self.assertFalse(self.call("test")["ok"])

    def test_the_gate_numbers_the_sentences_of_a_task_that_the_user_began(self):
        self.agent("start", "Add an alarm.\n\n- It is on\n  above 90.")
        self.assertEqual(
            self.succeeds("gate")["sentences"], ["1. Add an alarm.", "2. It is on above 90."]
        )

    def test_a_scenario_in_which_nothing_may_happen(self):
        self.begin()
        self.edit("IF start THEN\nIF level > 90 THEN\nalarm := TRUE;\nEND_IF\nEND_IF")
        self.scenarios(
            scenario("idle", "NOT alarm"),
            scenario("low", "NOT alarm", start=True),
            scenario("high", "alarm", start=True, level=91),
        )
        self.conclude("tank.st:6", "idle", "high")

    def test_old_findings_and_new_indentation_are_no_changes(self):
        old = "\nIF start AND alarm AND pump THEN\nalarm := 100 / level = 1;\nEND_IF"
        self.write("tank.st", tank("alarm := FALSE;" + old))
        self.assertIn("unguarded-divisor", self.succeeds("lint")["warnings"][-1])
        self.begin()
        self.assertEqual(self.edit(BODY + old.replace("\n", "\n    "))["changed_lines"], "4-5")
        self.assertNotIn("warnings", self.succeeds("check"))
        self.scenarios(LOW, HIGH)
        self.conclude("tank.st:4", "high")

    def test_a_proof_as_evidence(self):
        self.get_to_audit()
        proof = self.succeeds("prove", pou="Tank", always="alarm --> NOT pump")["proof"]
        claim = {"clause": 2, "code": ["tank.st:5"], "proofs": [proof]}
        self.succeeds("audit", clauses=[CLAIMS[0], claim])
        self.assert_done()

    def test_a_plant_model_of_its_own(self):
        self.begin()
        self.edit()
        model = """FUNCTION_BLOCK Inflow
            VAR_INPUT pump : BOOL; END_VAR VAR_OUTPUT level : INT; END_VAR
            IF pump THEN level := level + 1; ELSIF level > 999 THEN level := 0; END_IF
            END_FUNCTION_BLOCK"""
        self.succeeds("edit", name="Inflow", text=model)
        steps = [{"set": {"start": True}}, {"expect": "alarm AND NOT pump", "within": "2s"}]
        self.scenarios({"name": "fills", "steps": steps}, plant="Inflow")
        self.conclude("tank.st:4", "fills")


class Exploring(TaskCase):
    def setUp(self):
        super().setUp()
        self.write("main.st", LAMP)

    def test_reading(self):
        self.assertEqual(self.succeeds("read")["files"], ["main.st", "tank.st"])
        lines = self.succeeds("read", file="main.st", **{"from": 4, "to": 4})["text"]
        self.assertEqual(lines, "4| lamp := delay.Q;\n")
        self.assertIn("4| alarm := FALSE;", self.succeeds("read", name="tank")["text"])
        self.assertEqual(
            self.succeeds("search", text="DELAY.q")["matches"], ["main.st:4: lamp := delay.Q;"]
        )
        self.assertIn(
            "main.st:4: write in Main", self.succeeds("search", symbol="%QX0.0")["matches"]
        )
        self.assertIn("%QX0.0 Main.lamp : BOOL; written in Main", self.succeeds("io")["io"])

    def test_any_line_end_ends_a_line(self):
        (self.project / "notes.txt").write_bytes(b"a\r\nb\rc\n\nd")
        reply = self.succeeds("read", file="notes.txt")
        self.assertEqual(reply["text"], "1| a\n2| b\n3| c\n4| \n5| d\n")

    def test_a_part_is_not_added_again_to_another_file(self):
        self.begin()
        self.is_refused("main.st has no 'Tank'", "edit", name="Tank", text=tank(""), file="main.st")

    def test_the_simulator_keeps_its_state_between_processes(self):
        self.is_refused("call deploy", "run")
        self.succeeds("deploy")
        self.is_refused("nothing", "force", set={"switch": True, "nothing": 1})
        self.assertFalse(self.succeeds("values")["values"]["switch"])
        self.succeeds("force", force={"switch": True})
        self.assertFalse(self.succeeds("run", **{"for": "1s"})["values"]["lamp"])
        reply = self.succeeds("trace", names=["lamp"], **{"for": "2s"})
        self.assertEqual((reply["changes"][-1], reply["time"]), ("2s lamp = TRUE", "3s"))
        self.write("main.st", LAMP.replace("2s", "3s"))
        self.is_refused("has changed", "values")

    def test_sentences(self):
        text = "Keep 2.5 bar, e.g. by a valve. Stop!\n1. Open it\n2. Close it\n\nDone"
        self.assertEqual(
            self.succeeds("begin", requirement=text)["sentences"],
            [
                "1. Keep 2.5 bar, e.g. by a valve.",
                "2. Stop!",
                "3. 1. Open it",
                "4. 2. Close it",
                "5. Done",
            ],
        )

    def test_wrong_usage(self):
        for arguments in (
            ["nothing"],
            ["check", "{"],
            ["check", "[]"],
            ["read", '{"from": 0}'],
            ["edit", '{"name": 1, "text": ""}'],
            ["read", '{"\udcff": 1}'],
        ):
            reply = self.agent("tool", *arguments)
            self.assertEqual((reply["status"], reply["ok"]), (2, False), reply)
            self.assertTrue(reply["error"])


if __name__ == "__main__":
    unittest.main()
