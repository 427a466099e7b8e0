"""The loop of `st-agent run`, against a scripted server."""

import json
import os
import re
import subprocess
import threading
import unittest
from pathlib import Path

from mock_model import APIS, Http, MockModel, call, error, say
from runs import (
    AFTER,
    BEFORE,
    CLAUSES,
    EDIT,
    FINISH,
    REQUIREMENT,
    SCENARIOS,
    WHOLE_TASK,
    RunCase,
    by_turn,
)

SKILLS = Path(__file__).parents[2] / "examples/harness/run/skills"
PASSED = {"spec": "passed", "compile": "passed", "runtime": "passed"}


def wrong_attempt(limit):
    return call("edit", name="Tank", text=AFTER.replace("90", str(limit))) + call("test")


class Loop(RunCase):
    def play(self, script, *arguments, api="openai"):
        with MockModel(script, api) as mock:
            return self.run_in(mock.environment(), *arguments), mock.requests

    def test_a_whole_task_is_applied_with_its_evidence(self):
        for api in APIS:
            self.new_project()
            self.source.chmod(0o640)
            ending, _ = self.play(WHOLE_TASK, REQUIREMENT, api=api)
            self.assert_ends(ending, 0, "done")
            result = ending.result
            self.assertEqual((result["checks"], result["error"]), (PASSED, None))
            self.assertEqual(result["changed"], ["tank.st", "tests/tank/alarm.test.json"])
            self.assertEqual(self.source.read_text(), AFTER)
            self.assertEqual(self.source.stat().st_mode & 0o777, 0o640)
            self.assertIn("+alarm := level > 90;", Path(result["diff"]).read_text())
            for line in ("| runtime | passed |", "1. alarm above 90"):
                self.assertIn(line, Path(result["report"]).read_text())
            verdicts = json.loads(Path(result["report_json"]).read_text())["verdicts"]
            self.assertEqual({v["check"] for v in verdicts if v["current"]}, set(PASSED))
            self.assertIn("edit Tank: ok", ending.progress)
            gate = [os.environ["AGENT"], "gate", "--project", self.project]
            self.assertEqual(subprocess.run(gate, capture_output=True).returncode, 0)

    def test_the_summary_names_a_branch_that_is_excused(self):
        dead = "> 90;\nIF alarm AND level < 0 THEN alarm := FALSE; END_IF"
        edit = call("edit", name="Tank", text=AFTER.replace("> 90;", dead))
        with MockModel([edit + SCENARIOS + call("test") + FINISH]) as mock:
            done = subprocess.run(
                [os.environ["AGENT"], "run", "--checks", "runtime", REQUIREMENT],
                cwd=self.project,
                env={**mock.environment(), "XDG_CACHE_HOME": str(self.folder / "cache")},
                capture_output=True,
                check=True,
            )
        self.assertIn(b"unreachable  tank.st:5: this branch", done.stdout)

    def test_the_model_cannot_stop_by_itself(self):
        script = [CLAUSES + EDIT, say("All checks have passed."), FINISH, say("Done!")]
        ending, requests = self.play(script, REQUIREMENT, "--max-requests", 4)
        self.assert_ends(ending, 3, "budget", "4 requests")
        self.assertIn("The compile check is unchecked", requests[2].text)
        self.assertFalse(requests[3].results[0]["ok"])
        self.assertEqual(self.files(), {"tank.st": BEFORE.encode()})
        self.assertEqual((Path(ending.result["work"]) / "tank.st").read_text(), AFTER)
        self.assertIn("level > 90", Path(ending.result["diff"]).read_text())

    def test_calls_after_an_accepted_finish_do_not_run(self):
        ending, _ = self.play([FINISH + EDIT], REQUIREMENT, "--checks", "none")
        self.assert_ends(ending, 0, "done")
        self.assertEqual(self.source.read_text(), BEFORE)

    def test_checks_and_scope_reach_the_tools_and_the_prompt(self):
        examples = self.folder / "examples.txt"
        examples.write_text("WRONG: x = 1;")
        options = ("--checks", "compile", "--scope", "Other", "--examples", examples)
        ending, requests = self.play([EDIT], REQUIREMENT, *options)
        self.assertIn("'Other' is not in the project yet", ending.progress)
        self.assertEqual({"check", "test", "audit"} & set(requests[0].tools), {"check"})
        for text in (REQUIREMENT, "may change: Other", "WRONG: x = 1;", "Tank"):
            self.assertIn(text, requests[0].text)
        self.assertFalse(requests[1].results[0]["ok"])

    def test_a_scope_may_name_a_file_by_its_whole_path(self):
        ending, _ = self.play([EDIT, FINISH], REQUIREMENT, "--checks=none", "--scope", self.source)
        self.assertEqual(ending.result["changed"], ["tank.st"])
        self.assertNotIn("not in the project", ending.progress)

    def test_what_could_never_be_done_is_refused_before_any_request(self):
        for words, *arguments in (
            ("no words", "123"),
            ("is empty", REQUIREMENT, "--scope", ""),
            ("is a folder", REQUIREMENT, "--scope", "./"),
            ("outside the project", REQUIREMENT, "--scope", "../tank.st"),
            (".jsonl", REQUIREMENT, "--record", self.project / "run.json"),
        ):
            ending, requests = self.play([], *arguments)
            self.assert_ends(ending, 2, "error", words)
            self.assertEqual(requests, [])
        (self.project / "l\udce4uft.test.json").write_text("{}")
        self.assert_ends(self.play([], REQUIREMENT)[0], 2, "error", "läuft.test.json is not UTF-8")

    def test_evidence_has_no_path_of_the_copy(self):
        ending, _ = self.play([CLAUSES, SCENARIOS + call("test"), *WHOLE_TASK[1:]], REQUIREMENT)
        verdicts = json.dumps(
            json.loads(Path(ending.result["report_json"]).read_text())["verdicts"]
        )
        self.assertIn("last written by tank.st:4", verdicts)
        self.assertNotIn(str(self.folder), verdicts)

    def test_budgets_and_repairs_carry_over(self):
        script = by_turn([CLAUSES + SCENARIOS, *map(wrong_attempt, (70, 80, 85)), EDIT])
        ending, _ = self.play(script, REQUIREMENT, "--max-tokens", 330)
        self.assert_ends(ending, 3, "budget", "330 tokens")
        ending, requests = self.play(script, "--resume", "--max-requests", 3)
        self.assertEqual((ending.result["outcome"], requests), ("budget", []))
        ending, requests = self.play(script, "--resume")
        self.assert_ends(ending, 1, "failed", "runtime check still failed after 2 repairs")
        self.assertEqual((len(requests), ending.result["requests"]), (1, 4))
        self.assertEqual(Path(ending.result["report"]).read_text().count("## runtime: failed"), 3)
        self.assertEqual(self.files(), {"tank.st": BEFORE.encode()})
        self.assert_ends(self.play([], "--resume")[0], 2, "error", "no unfinished run")

    def test_a_new_run_mentions_an_unfinished_one(self):
        self.play([EDIT], "Another thing.", "--checks", "none")
        ending, _ = self.play([FINISH], REQUIREMENT, "--checks", "none")
        self.assertRegex(ending.progress, "Another thing.*--resume")
        self.assert_ends(self.play([], "--resume", REQUIREMENT)[0], 2, "error", "that requirement")

    def test_a_run_at_work_is_not_resumed(self):
        asked = threading.Event()
        with MockModel(lambda request: asked.set() or Http(hang=True)) as mock:
            first = self.start(mock.environment(), REQUIREMENT)
            asked.wait(60)
            self.assert_ends(self.play([], "--resume")[0], 2, "error", "is leased to")
            first.terminate()
            self.wait(first)

    def test_nothing_is_applied_over_an_edit_by_someone_else(self):
        other = self.project / "other.st"

        def edit_meanwhile(request):
            other.write_text("PROGRAM Other END_PROGRAM")
            return FINISH

        ending, _ = self.play([EDIT, edit_meanwhile], REQUIREMENT, "--checks", "none")
        self.assert_ends(ending, 1, "not applied", "other.st has changed")
        self.assertEqual(self.source.read_text(), BEFORE)
        other.unlink()
        self.assert_ends(self.play([], "--resume")[0], 0, "done")
        self.assertEqual(self.source.read_text(), AFTER)

    def test_one_file_that_cannot_be_written_stops_all(self):
        (self.project / "tests").write_text("a file where a folder is needed")
        before = self.files()
        self.assert_ends(self.play(WHOLE_TASK, REQUIREMENT)[0], 1, "not applied", "no folder")
        self.assertEqual(self.files(), before)

    def test_a_link_stays_a_link(self):
        link = self.project / "a.st"
        link.symlink_to("tank.st")
        ending, _ = self.play([EDIT, FINISH], REQUIREMENT, "--checks", "none")
        self.assert_ends(ending, 0, "done")
        self.assertEqual((link.is_symlink(), self.source.read_text()), (True, AFTER))

    def test_an_overflow_shortens_the_conversation_and_keeps_the_work(self):
        reads = [call("read", name="Tank")] * 12
        overflow = error(400, "prompt is too long")
        script = [*WHOLE_TASK[:2], *reads, overflow, overflow, *WHOLE_TASK[2:]]
        ending, requests = self.play(script, REQUIREMENT, api="anthropic")
        self.assert_ends(ending, 0, "done")
        sizes = [len(json.dumps(request.messages)) for request in requests[14:17]]
        self.assertEqual(sizes, sorted(set(sizes), reverse=True))
        for text in (REQUIREMENT, "alarm above 90", "+alarm := level > 90", "check is passed"):
            self.assertIn(text, requests[15].text)

    def test_the_models_text_stays_text_in_the_report(self):
        finish = call("finish", summary="```\n<script>\x1b[2J")
        ending, _ = self.play([say("\x1b[2J"), finish], REQUIREMENT, "--checks", "none")
        self.assertIn("````text\n```\n<script>", Path(ending.result["report"]).read_text())
        self.assertNotIn("\x1b", ending.progress)

    def test_skills_follow_the_task(self):
        _, [request] = self.play([], "Stop the pump after 5 s.", "--checks", "compile")
        headings = re.findall("^# (Timers|Latches|State|Scenarios|Siemens)", request.text, re.M)
        self.assertEqual(headings, ["Timers", "Latches"])

    def test_the_skills_examples_check_and_pass(self):
        endings = {"st": "st", "scl": "scl", "json": "test.json"}
        for page in SKILLS.iterdir():
            [(language, code)] = re.findall(r"```(\w+)\n(.*?)```", page.read_text(), re.S)
            (self.project / f"{page.stem}.{endings[language]}").write_text(code)
        for command in ("check", "test"):
            done = subprocess.run([os.environ["STC"], command, self.project], capture_output=True)
            self.assertEqual(done.returncode, 0, done)


if __name__ == "__main__":
    unittest.main()
