"""The package covers the whole public API."""

import re
import unittest
from pathlib import Path

import libst
from libst._calls import string, words
from libst._native import ffi, lib

# Each spells the constants of an enum, which the package gives as words.
NAMERS = {
    f"st_{enum}_name": f"st_{enum}"
    for enum in re.findall(
        r"\w+",
        """dialect difference edit_refusal engine fault_kind method mutant_kind mutant_outcome
        node_kind role severity symbol_kind tag token_kind use value_kind verdict""",
    )
}
NEEDLESS = {
    "st_dialect_parse": "a dialect is a word already",
    "st_engine_parse": "an engine is a word already",
    "st_sim_get": "st_sim_find and st_var_read, for scalars alone",
    "st_sim_set": "st_sim_find and st_var_write_text",
    "st_call_get": "st_call_find and st_var_read, for scalars alone",
    "st_call_set": "st_call_find and st_var_write",
    "st_sim_run_for": "st_sim_scans_in and st_sim_run",
    "st_trace_cursor_next": "st_trace_cursor_read, one change at a time",
    "st_node_walk": "a generator cannot be driven by a callback",
}


def package_source():
    return "".join(path.read_text() for path in Path(libst.__file__).parent.glob("*.py"))


class Api(unittest.TestCase):
    def test_every_function_is_called(self):
        declared = {name for name in dir(lib) if name.startswith("st_")}
        called = set(re.findall(r"lib\.(st_\w+)", package_source()))
        self.assertEqual(declared - called, {*NAMERS, *NEEDLESS})

    def test_every_option_can_be_given(self):
        source = package_source()
        structs = [name for name in ffi.list_types()[0] if name.endswith("_options")]
        fields = {field for name in structs for field, _ in ffi.typeof(name).fields}
        # A closure holds its own context, and the error quotes a bad condition.
        needless = {"context", "progress_context", "bad_condition"}
        self.assertEqual({field for field in fields if f'"{field}"' not in source}, needless)

    def test_words_are_the_librarys_names(self):
        for function, enum in NAMERS.items():
            for number, word in words(enum).items():
                if word != "count" and not word.endswith("_count"):
                    name = string(getattr(lib, function)(number))
                    self.assertEqual(word, name.lower().replace("-", "_"), enum)
