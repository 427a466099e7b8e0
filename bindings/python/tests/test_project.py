"""What reads, judges and changes sources."""

import gc
import tempfile
import unittest
from pathlib import Path

import libst

SOURCE = """FUNCTION_BLOCK Motor VAR_INPUT start : BOOL; END_VAR VAR_OUTPUT run : BOOL; END_VAR
run := start;
END_FUNCTION_BLOCK
PROGRAM main VAR_INPUT go : BOOL; END_VAR VAR_OUTPUT lamp : BOOL; END_VAR
VAR pump : Motor; spare : INT; END_VAR
pump(start := go);
IF pump.run THEN lamp := TRUE; ELSE lamp := FALSE; END_IF;
END_PROGRAM
"""
SCENARIO = """{"version": 1, "scenarios": [{"name": "lights",
  "steps": [{"set": {"go": true}}, {"expect": "lamp", "within": "20ms"}]}]}"""


class Sources(unittest.TestCase):
    def setUp(self):
        self.project = libst.Project.from_text(SOURCE)
        folder = tempfile.TemporaryDirectory()
        self.addCleanup(folder.cleanup)
        self.folder = Path(folder.name)

    def test_diagnostics_outlive_their_source(self):
        self.project.set_source("bad.st", "PROGRAM bad\nx := 1; END_PROGRAM")
        [problem] = self.project.check()
        self.assertEqual(self.project.diagnostic_counts, {"error": 1, "warning": 0, "note": 0})
        self.assertEqual(self.project.excerpt(problem.span), "x")
        self.project.remove_source("bad.st")
        self.assertIn("bad.st:2:1", str(problem))
        self.assertIn(libst.explain(problem.code), libst.codes())
        self.assertEqual([file.text for file in self.project.files], [SOURCE.encode()])

    def test_syntax(self):
        root = libst.Tree(SOURCE).root
        gc.collect()
        self.assertEqual([node.name for node in root.children], ["Motor", "main"])
        self.assertEqual(sum(node.kind == "if" for node in root.walk()), 1)
        broken = libst.Tree("PROGRAM p x := ; END_PROGRAM")
        self.assertEqual((broken.tokens[0].kind, broken.tokens[1].text), ("keyword", "p"))
        self.assertEqual(broken.diagnostics[0].severity, "error")

    def test_index(self):
        index = libst.Index(self.project)
        pump, call = index.find("pump"), SOURCE.index("pump(")
        self.assertIs(pump.type_symbol, index.symbols("main.st")[0])
        self.assertEqual([r.use for r in index.uses("Motor.run")], ["declaration", "write", "read"])
        self.assertEqual(index.at("main.st", call).callee.name, "Motor")
        self.assertEqual(index.instances(), [(0, pump.parent), (1, pump)])
        self.assertEqual(index.complete(0, call + 3).items[0].name, "pump")
        self.assertEqual(index.signature(0, call + 6).active, 0)
        self.assertEqual(len(index.rename(pump, "fan")), 3)
        self.assertIn("Motor", [item.symbol.name for item in index.ground("the motor").items])
        self.assertRaises(libst.ArgumentError, libst.Index(self.project).references, pump)

    def test_types_of_a_tree(self):
        self.project.set_source(
            "t.st", "PROGRAM t VAR i : INT; d : TON; END_VAR i := i + 1; END_PROGRAM"
        )
        index = libst.Index(self.project)
        [addition] = [node for node in index.tree("t.st").root.walk() if node.spelling == "+"]
        self.assertEqual(index.type_of(addition), "INT")
        self.assertIsNone(index.type_of(index.tree(0).root))
        self.assertRaises(libst.ArgumentError, index.type_of, libst.Tree(SOURCE).root)
        text, offset = index.built_in_source(index.find("t.d").type_symbol)
        self.assertTrue(text.encode()[offset:].startswith(b"TON"))
        self.project.remove_source("t.st")
        self.assertRaises(libst.ArgumentError, index.type_of, addition)
        self.assertEqual(addition.text, "i + 1")

    def test_tables_and_tag_lists(self):
        file = self.folder / "größen.csv"
        file.write_text("scan;level;go\n0;1,5;on\n\n3;;off\n")
        table = libst.Table(file)
        self.assertEqual((table.columns, len(table), table.line(-1)), (("level", "go"), 2, 4))
        self.assertEqual([table.value(row, "level", "real") for row in (0, 1)], [1.5, None])
        self.assertEqual((table.cell(1, 1), table.time(1, "2s").seconds), ("off", 6))
        self.assertRaises(IndexError, table.cell, 2, 0)
        self.assertRaises(libst.FormatError, table.value, 0, "go", "time")
        file.write_text("Name,Data Type,Address\nlamp,Bool,%Q0.1\n")
        self.assertEqual(libst.declare_tags([file]), ['"lamp" AT %QX0.1 : Bool;'])

    def test_texts(self):
        self.assertEqual(libst.format_duration("5400s"), "1h30m")
        self.assertEqual(libst.parse_value("16#FF"), 255)
        self.assertEqual(libst.parse_value("'it$'s'", "text"), "it's")
        self.assertEqual(libst.format_value("it's"), "'it$'s'")
        self.assertEqual([libst.guess(w, ["go", "speed"]) for w in ("sped", "x")], ["speed", None])
        self.assertNotIn("\n", libst.printable("a\nb"))
        self.assertEqual([libst.is_source_name(n) for n in ("a.TcPOU", "a.c")], [True, False])
        self.assertEqual(libst.Trace.format_of("a.vcd"), "vcd")
        rule = libst.explain("real-equality")
        self.assertEqual((rule.is_lint_rule, rule.guideline), (True, "CP8"))

    def test_tests_find_their_sources(self):
        (self.folder / "main.st").write_text(SOURCE)
        (self.folder / "main.test.json").write_text(SCENARIO)
        project, steps = libst.Project(), []
        self.assertFalse(project.add_test_sources(self.folder / "main.test.json"))
        tests = libst.Tests(project, self.folder)
        self.assertEqual((tests.count(), tests.run().passed), (1, 1))
        tests.mutate(progress=lambda *counts: steps.append(counts))
        self.assertEqual(steps[-1], (len(steps), len(steps)))
        with self.assertRaisesRegex(libst.ArgumentError, "cannot use a project"):
            tests.mutate(progress=lambda *_: project.check())

    def test_what_borrows_refuses_after_a_change(self):
        index, coverage = libst.Index(self.project), libst.Coverage(self.project)
        pump, sim = index.find("pump"), libst.Simulator(self.project, marks=True)
        self.project.remove_source("main.st")
        self.assertRaises(libst.ArgumentError, index.references, pump)
        self.assertRaises(libst.ArgumentError, coverage.lcov)
        self.assertRaises(libst.ArgumentError, libst.Coverage(self.project).add, sim)
        sim.step()
        self.assertEqual((pump.path, sim.scans), ("main.pump", 1))

    def test_lint(self):
        self.project.set_source(
            "main.st", "PROGRAM p VAR a, b : REAL; x : BOOL; END_VAR\nx := a + b = 1.5; END_PROGRAM"
        )
        [finding] = libst.lint(self.project).findings
        self.assertEqual((finding.code, finding.position.line), ("real-equality", 2))

    def test_format_and_edit(self):
        file = self.folder / "main.st"
        file.write_text(SOURCE)
        formatted = libst.format_file(libst.Project(file), file, write=True)
        self.assertEqual((formatted.changed, formatted.text), (True, file.read_bytes()))
        project, options = libst.Project(file), {"scope": ["Motor"], "body_only": True}
        self.assertEqual(libst.edit(project, "replace", "Motor", ":=", **options).refusal, "syntax")
        done = libst.edit(project, "replace", "Motor", "run := FALSE;", write=True, **options)
        self.assertTrue(done.accepted)
        self.assertIn("run := FALSE;", file.read_text())

    def test_scenarios(self):
        (self.folder / "main.test.json").write_text(SCENARIO)
        tests, coverage = libst.Tests(self.project, self.folder), libst.Coverage(self.project)
        self.assertEqual(tests.run(coverage=coverage).passed, 1)
        self.assertEqual([(f.branches_run, f.branches) for f in coverage.files], [(1, 2)])
        self.assertIn("unreached", [mutant.outcome for mutant in tests.mutate().mutants])
        self.project.set_source("main.st", SOURCE.replace("TRUE", "FALSE"))
        results = tests.run(keeps_traces=True)
        self.project.remove_source("main.st")
        self.assertEqual(results.tests[0].values[0].path, "lamp")
        self.assertEqual(results.tests[0].trace["lamp"].values.tolist(), [False])
        self.assertIn("<failure", results.junit())

    def test_proofs(self):
        prover = libst.Prover(self.project)
        self.assertTrue(prover.prove("always", "lamp = go"))
        self.assertEqual([branch.reach for branch in prover.cover().branches], ["covered"] * 2)
        other = libst.Project.from_text(SOURCE.replace("TRUE", "FALSE"))
        difference = prover.diff(other)
        self.assertEqual(difference.comparison.differences[0].name_a, "lamp")
        other.remove_source("main.st")
        proof = prover.prove("never", "lamp")
        self.project.remove_source("main.st")
        proof.save(self.folder / "lamp.test.json")
        self.assertEqual(libst.Tests(libst.Project.from_text(SOURCE), self.folder).run().failed, 1)
        libst.discard_saved(self.folder / "lamp.test.json")
        self.assertEqual(list(self.folder.iterdir()), [])
        self.assertRaises(libst.FormatError, libst.read_plcverif, "nonsense")
