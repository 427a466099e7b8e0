"""Every public call that can fail is made by a job, and so meets each hard condition."""

import re
import unittest
from pathlib import Path

HERE = Path(__file__).parent

# They look a word up in a table.
TRIVIAL = {"st_dialect_parse", "st_engine_parse", "st_trace_format_of"}


def found_in(pattern, files):
    return {name for file in files for name in re.findall(pattern, file.read_text())}


class ReachTest(unittest.TestCase):
    def test_jobs_make_every_call_that_gives_a_status(self):
        declared = found_in(r"ST_API st_status (\w+)", HERE.glob("../../include/libst/*.h"))
        self.assertEqual(declared - found_in(r"\bst_\w+", HERE.glob("jobs*.c")), TRIVIAL)


if __name__ == "__main__":
    unittest.main()
