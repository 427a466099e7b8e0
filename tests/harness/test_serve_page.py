"""The workbench in Chromium, without a model. $SCREENSHOTS names a folder to keep pictures in."""

import json
import os
import time
import unittest
from pathlib import Path

from browser import CHROMIUM, Browser
from serve_case import AWKWARD, RUNAWAY, ServeCase

PATIENCE = 60

# The elements on show that match, also within a report.
FIND = """selector =>
    [document, ...[...document.querySelectorAll(".report")].map(e => e.shadowRoot)]
    .flatMap(root => [...root.querySelectorAll(selector)]).filter(e => e.checkVisibility())"""


class Page(Browser):
    def receive(self):
        """Leaves a page with unsaved edits, as after a failure, without waiting for an answer."""
        message = super().receive()
        if message.get("method") == "Page.javascriptDialogOpening":
            if message["params"]["type"] != "beforeunload":
                self.problems.append(message["params"])
            answer = {"id": 0, "method": "Page.handleJavaScriptDialog", "params": {"accept": True}}
            self.commands.write(json.dumps(answer | self.session).encode() + b"\0")
            self.commands.flush()
        return message

    def visit(self, address):
        self.call("Page.navigate", url="about:blank")
        size = {"width": 1280, "height": 800, "deviceScaleFactor": 1, "mobile": False}
        self.call("Emulation.setDeviceMetricsOverride", **size)
        self.call("Page.navigate", url=address)
        self.wait("header, .empty")

    def reload(self):
        self.call("Page.reload")
        while self.receive().get("method") != "Page.loadEventFired":
            pass

    def each(self, selector, expression):
        return self.evaluate(f"({FIND})({json.dumps(selector)}).map(e => {expression})")

    def wait(self, selector, text=""):
        """Until an element that matches is on show, and has the text."""
        deadline = time.monotonic() + PATIENCE
        while not any(text in each for each in self.texts(selector)):
            if time.monotonic() > deadline:
                shown = self.evaluate("document.body.innerText")
                raise AssertionError(f"no {selector} with {text!r} in:\n{shown}\n{self.problems}")

    def use(self, selector):
        self.wait(f"{selector}:not(:disabled, [aria-busy])")
        self.click(selector)

    def act(self, action):
        self.use(f'[data-action="{action}"]')

    def go(self, view):
        self.use(f'nav [href="#{view}"]')

    def type(self, text):
        self.call("Input.insertText", text=text)

    def retype(self, old, new):
        """Selects a text in the editor, and types over it."""
        self.wait(".editor")
        start = f"e.value.indexOf({json.dumps(old)})"
        self.each(
            ".editor textarea", f"(e.focus(), e.setSelectionRange({start}, {start} + {len(old)}))"
        )
        self.type(new)

    def picture(self, name):
        for scheme in ("dark", "light") if "SCREENSHOTS" in os.environ else ():
            features = [{"name": "prefers-color-scheme", "value": scheme}]
            self.call("Emulation.setEmulatedMedia", features=features)
            time.sleep(0.2)
            self.screenshot(Path(os.environ["SCREENSHOTS"]) / f"{name}-{scheme}.png")


@unittest.skipUnless(CHROMIUM, "needs Chromium")
class PageCase(ServeCase):
    @classmethod
    def setUpClass(cls):
        cls.page = Page()
        cls.addClassCleanup(cls.page.close)

    def open(self, **settings):
        self.serve(**settings)
        self.page.visit(self.address)

    def tearDown(self):
        """No script has failed, no policy was broken, and requests went to the server alone."""
        self.page.call("Page.navigate", url="about:blank")
        problems, self.page.problems = self.page.problems, []
        for problem in problems:
            if "request" in problem:
                self.assertTrue(
                    problem["request"]["url"].startswith(f"http://{self.host}/"), problem
                )
                self.assertNotIn(self.token, problem["request"]["url"])
                self.assertFalse(problem["request"]["headers"].get("Referer"))
            else:
                self.assertEqual(problem.get("entry", {}).get("source"), "network", problem)

    def assert_stays_text(self, selector):
        self.page.wait(selector, AWKWARD)
        self.assertEqual(self.page.each("main img, main script, .content img", "e.tagName"), [])


class WithoutModel(PageCase):
    def value(self, name):
        return f'.signal[data-name="{name}"] .value > *'

    def test_a_student_edits_simulates_and_tests_the_sample(self):
        page = self.page
        self.open()
        page.wait(".empty", "no program")
        page.picture("empty")
        page.act("sample")
        page.wait(".lines .t-keyword", "PROGRAM")
        page.wait(".tally", "none")
        source = self.project / "conveyor.st"
        sample = source.read_text()

        page.retype("boxes + 1", "boxs + 1")
        page.wait(".problem", "'boxs' is not declared")
        self.assertEqual(page.texts(".lines .error"), ["boxs"])
        self.assertEqual(page.texts(".numbers .error"), ["25"])
        page.picture("editor")
        page.go("simulate")
        page.wait(".empty", "The program has 1 error")
        page.act("to-code")
        page.wait(".editor:focus-within")  # the caret has then been put on the error
        page.retype("boxs + 1", "boxes + 2")
        page.wait(".tally", "none")

        # The simulator runs what is in the editor, saved or not.
        page.go("simulate")
        page.use(self.value("start"))
        page.act("step")
        page.wait(self.value("motor"), "TRUE")
        self.assertEqual(page.texts(".clock > *"), ["10ms", "scan 1"])
        for _ in range(2):
            page.use(self.value("barrier"))
            page.act("step")
        page.wait(self.value("boxes"), "2")
        page.fill(self.value("batch_size"), "many")
        page.wait(".notice", "many")
        page.fill(self.value("batch_size"), "10")
        page.each('[aria-label="Speed"]', "e.value = 10")
        page.use(self.value("barrier"))
        page.act("run")
        page.wait(self.value("jammed"), "TRUE")
        page.act("run")
        page.wait(self.value("motor"), "FALSE")
        page.picture("simulator")
        page.act("reset")
        page.wait(".clock", "scan 0")
        page.wait(self.value("boxes"), "0")

        page.go("code")
        self.assertEqual(source.read_text(), sample)
        page.retype("T#4s", "T#5s")
        page.retype("boxes + 2", "boxes + 1")
        page.press("Ctrl s")
        page.wait('[data-action="save"]:disabled')
        self.assertEqual(source.read_text(), sample.replace("T#4s", "T#5s"))
        page.go("scenarios")
        page.wait(".tally", "1 failed2 passed")
        page.wait(".content h2", "a box that sticks")
        page.wait(".row .name", "jammed")
        page.picture("scenarios")
        page.use(".content .link")
        page.wait(".file-name", "conveyor.test.json")

        page.go("runs")
        page.wait(".advice", "ST_AGENT_MODEL")
        page.picture("no-model")

    def test_the_page_needs_its_token_and_hides_it(self):
        page = self.page
        self.serve()
        page.visit(f"http://{self.host}/")
        page.wait(".empty", "needs its token")
        page.visit(self.address)
        page.wait("h1", "plant")
        self.assertNotIn(self.token, page.evaluate("location.href"))
        page.reload()
        page.wait(".state", "No model")
        self.stop()
        page.wait(".state", "Disconnected")

    def test_the_keyboard_makes_a_file_and_a_conflict_keeps_both_texts(self):
        page = self.page
        self.open()
        page.act("new-file")
        page.type("src/main.st")
        page.press("Enter")
        page.wait(".editor textarea:focus")
        page.press("Tab")
        page.type("ours")
        page.press("Enter", "Shift Tab", "Escape", "Shift Tab")
        self.assertEqual(page.each(".editor textarea", "e.value"), ["    ours\n"])
        source = self.project / "src/main.st"
        source.write_text("theirs")
        page.press("Enter")
        page.wait(".notice", "has changed on disk")
        self.assertEqual((source.read_text(), page.texts(".lines")), ("theirs", ["    ours"]))
        page.act("reload")
        page.wait(".lines", "theirs")

    def test_a_runaway_is_shown_with_its_line(self):
        page = self.page
        (self.project / "spin.st").write_text(RUNAWAY)
        self.open()
        page.go("simulate")
        page.use(self.value("go"))
        page.act("run")
        page.wait(".notice", "stopped on a fault")
        page.act("to-fault")
        page.wait(".editor textarea:focus")

    def test_a_programs_text_stays_text(self):
        page = self.page
        name = "<img src=x>'\".st"
        (self.project / name).write_text(f"""// {AWKWARD}
            PROGRAM Echo
            VAR_INPUT s : STRING[200]; END_VAR
            VAR_OUTPUT o : STRING[200]; END_VAR
            o := s;
            END_PROGRAM""")
        scenario = {"name": AWKWARD, "steps": [{"expect": "o = s", "during": "1s"}]}
        (self.project / "a.test.json").write_text(json.dumps({"scenarios": [scenario]}))
        self.open()
        self.assert_stays_text(".lines .t-comment")
        page.wait("aside .name", name)
        page.go("simulate")
        page.wait(self.value("s"))
        page.fill(self.value("s"), AWKWARD)
        page.act("step")
        page.wait(self.value("o"), AWKWARD.replace("'", "$'"))
        page.go("scenarios")
        self.assert_stays_text(".content h2")


if __name__ == "__main__":
    unittest.main()
