"""Tests that have stc write a page, and look at it in Chromium."""

import sys
import unittest
from typing import Any, ClassVar

from browser import CHROMIUM, Browser
from command import StcTest

SKIPPED = 77

# Text that would end a script block, open a comment or leave an attribute, were it markup.
MARKUP = "</script><!--<img src=x onerror=alert(1)>\"'&amp;\\"

# How many pixels of a canvas, between two shares of its width, have one of the page's colours.
COUNT_PIXELS = """(() => {{
    const wanted = getComputedStyle(e).getPropertyValue("{color}").match(/\\w\\w/g);
    const {{data}} = e.getContext("2d").getImageData(
        e.width * {start}, 0, e.width * ({stop} - {start}), e.height);
    let count = 0;
    for (let i = 0; i < data.length; i += 4)
        count += wanted.every((hex, c) => Math.abs(parseInt(hex, 16) - data[i + c]) < 8);
    return count;
}})()"""


class PageTest(StcTest):
    browser: ClassVar[Browser]

    @classmethod
    def setUpClass(cls) -> None:
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def tearDown(self) -> None:
        self.browser.evaluate("null")
        problems, self.browser.problems = self.browser.problems, []
        self.assertEqual(problems, [])

    def show(self, status: int, *arguments: str, **screen: Any) -> str:
        """Opens the command's page, and returns its source, which must be UTF-8."""
        self.text(status, *arguments, "--html", "page.html")
        self.browser.open(self.folder / "page.html", **screen)
        return (self.folder / "page.html").read_text(encoding="utf-8")

    def shown(self, selector: str) -> Any:
        (text,) = self.browser.texts(selector)
        return text

    def cursor(self) -> Any:
        return self.browser.each(".time", "e.value")[0]

    def values(self) -> dict[str, list[str]]:
        """Of the signals in sight, at the cursor."""
        cells = "[...e.querySelectorAll('.name, .values > *')].map(cell => cell.textContent)"
        return {name: values for name, *values in self.browser.each(".row", cells)}

    def values_at(self, time: str) -> dict[str, list[str]]:
        self.browser.fill(".time", time)
        return self.values()

    def pixels(self, row: int, color: str, start: float = 0, stop: float = 1) -> Any:
        count = COUNT_PIXELS.format(color=color, start=start, stop=stop)
        return self.browser.each(f"#signal{row} canvas", count)[0]

    def assert_no_markup(self) -> None:
        self.assertEqual(self.browser.texts("img"), [])
        self.assertEqual(len(self.browser.texts("script:not([type='application/json'])")), 1)


def main() -> None:
    if not CHROMIUM:
        print("skipped: no chromium on PATH, and none named by CHROMIUM")
        sys.exit(SKIPPED)
    unittest.main()
