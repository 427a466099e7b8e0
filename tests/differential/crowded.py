"""Random programs that reach a few variables by many names.

The JIT remembers what a string or a loop's scalar holds until something may change it. Here that
something is a pointer, a reference, a union, a VAR_IN_OUT, a call, a jump or a fault. Long
loops, which may go a vector at a time, run over arrays that overlap in part.
"""

import re
from random import Random

from datatypes import DIALECTS
from programs import Program
from statements import sequence

SCANS = 12

DECLARATIONS = """
TYPE
  Cell : STRUCT n : DINT; text : STRING(9); END_STRUCT
  Overlay : UNION n : DINT; text : STRING(9); bytes : ARRAY[0..7] OF BYTE; END_UNION
  Long : ARRAY[0..63] OF DINT;
END_TYPE
VAR_GLOBAL
  digest : UDINT; turn, a, b, seen : DINT; flag : BOOL; x : REAL;
  row : ARRAY[0..7] OF DINT := [3, 1, 4, 1, 5, 9, 2, 6];
  grid : ARRAY[0..3, 0..3] OF DINT;
  cell : Cell; cells : ARRAY[0..3] OF Cell; both : Overlay;
  s : STRING(20) := 'abcdefghijkl'; t : STRING(70) := 'b'; tiny : STRING(3); lent : STRING(20);
  p : POINTER TO DINT; pb : POINTER TO BYTE; ps : POINTER TO STRING(9); r : REFERENCE TO DINT;
  room : ARRAY[0..67] OF DINT; pl, ql : POINTER TO Long;
END_VAR
FUNCTION Twice : DINT VAR_INPUT v : DINT; END_VAR Twice := 2 * v + 100 / (v + 7); END_FUNCTION
"""
POINTING = "p := ADR(seen); r REF= seen; pb := ADR(lent); ps := ADR(lent);"

# A word in angle brackets stands for one of its rule's choices. The first never recurses.
RULES = {
    "small": "0|1|2|3|i AND 3|j AND 3|a AND 3",
    "count": "1|0|2|3|5|8|9|17|40|i|a AND 15",
    "cell": "cell|cells[<small>]",
    "number": "a|b|seen|p^|r|n|row[<small>]|row[i AND 7]|grid[<small>, <small>]|<cell>.n|both.n",
    "value": "i|j|turn|5|<number>|<number>|<value> + <value>|<number> MOD 5|Twice(<small>)",
    "literal": "''|'a'|'bc'|'abcab'|'abcdefgh'|'0123456789abcdefg'",
    "string": "s|s|t|tiny|lent|ps^|text|<cell>.text|both.text",
    "text": "<literal>|<string>|<string>|<string>|CONCAT(<text>, <text>)|LEFT(<text>, <count>)"
    "|RIGHT(<text>, <count>)|MID(<text>, <count>, <count>)|DELETE(<text>, <count>, <count>)"
    "|INSERT(<text>, <text>, <count>)|DINT_TO_STRING(<value>)",
    "test": "flag|NOT flag|<value> > <value>|(<value> AND 1) = 0|x < 2.5|<test> AND <test>",
    "plain": "<number> := <value>;|<number> := <number> + 1;|flag := <test>;|x := x * 0.5 + 1.0;"
    "|<string> := <literal>;|<cell> := <cell>;|both.bytes[<small>] := 0;|pb[<small>] := <byte>;"
    "|s[<small>] := <byte>;|digest := digest * 31 + DINT_TO_UDINT(<value>);"
    "|IF <test> THEN <plain> END_IF|IF <test> THEN <plain> ELSE <plain> <plain> END_IF"
    "|CASE <small> OF 0: <plain> 1, 2: <plain> END_CASE",
    "byte": "0|97|98",
    "measure": "LEN(<string>)|LEN(<text>)|FIND(<text>, <text>)|BOOL_TO_INT(<text> = <text>)"
    "|BOOL_TO_INT(<text> < <text>)",
    "wordy": "<string> := <text>;|digest := digest * 31 + INT_TO_UDINT(<measure>);|<plain>"
    "|<wordy> digest := digest * 31 + INT_TO_UDINT(LEN(<string>));|<call>"
    "|IF <test> THEN <wordy> ELSE <wordy> END_IF",
    "leave": "|||IF <test> THEN EXIT; END_IF|IF <test> THEN CONTINUE; END_IF"
    "|IF <test> THEN JMP past; END_IF|IF turn > 10 THEN b := row[a AND 8] + Twice(j - 9); END_IF",
    "pass": "<plain> <leave> <plain>|<plain> <plain> <plain>|<wordy> <leave> <wordy>",
    "inner": "<pass>|FOR j := 0 TO 2 DO <pass> END_FOR <plain>",
    "lane": "from[i<shift>]|onto[i<shift>]|room[i<shift>]",
    "shift": "| - 1| + 1| + 2",
    "step": "<lane> := <lane> + i;|<lane> := <lane>; b := b + <lane>;|<lane> := b; b := <lane>;",
    "sweep": "FOR i := 1 TO 61 DO <step> END_FOR|FOR i := 61 TO 1 BY -1 DO <step> END_FOR",
    "statement": "<wordy> <wordy>|FOR i := 0 TO <small> DO <inner> END_FOR"
    "|FOR i := 3 TO 1 BY -1 DO <inner> END_FOR"
    "|i := 0; WHILE i < 5 DO i := i + 1; <inner> END_WHILE",
}
CALLS = (
    "Change(<number>, <string>);",
    "block(n := <number>, text := <string>);",
    "<string> := Edited(<text>, <value>);",
    "pl := ADR(room[<small>]); ql := ADR(room[<small>]); Sweep(pl^, ql^);",
)


def expand(template: str, dice: Random, calls: tuple[str, ...], depth: int = 0) -> str:
    def choose(word: re.Match[str]) -> str:
        choices = (calls or ("",)) if word[1] == "call" else RULES[word[1]].split("|")
        return expand(dice.choice(choices[: 1 if depth > 7 else None]), dice, calls, depth + 1)

    return re.sub(r"<(\w+)>", choose, template)


def generate_crowded(seed: int) -> Program:
    dice = Random(seed)

    def body(statements: int, calls: tuple[str, ...] = ()) -> str:
        lines = [expand("<statement>", dice, calls) for _ in range(statements)]
        return "\n".join(
            f"{line} past: ;".replace("past", f"past{k}") if "past" in line else line
            for k, line in enumerate(lines)
        )

    counters = "VAR i, j : DINT; END_VAR"
    shared = f"VAR_IN_OUT n : DINT; text : STRING; END_VAR {counters}"
    source = f"""{DECLARATIONS}
FUNCTION Change {shared}\n{body(3)}\nEND_FUNCTION
FUNCTION_BLOCK Changer {shared}\n{body(3)}\nEND_FUNCTION_BLOCK
FUNCTION Edited : STRING(30) VAR_INPUT text : STRING(30); n : DINT; END_VAR {counters}
{body(2)}\nEdited := text;\nEND_FUNCTION
FUNCTION Sweep VAR_IN_OUT from, onto : Long; END_VAR {counters}
{expand("<sweep> <sweep> <sweep>", dice, ())}\nEND_FUNCTION
PROGRAM main VAR tick, n : DINT; text : STRING; block : Changer; END_VAR {counters}
tick := tick + 1; turn := tick; {POINTING}\n{body(24, CALLS)}\nEND_PROGRAM
"""
    signals = ["digest", "turn", "a", "b", "seen", "flag", "x", "row", "grid", "cell", "cells"]
    signals += ["room", "both", "s", "t", "tiny", "lent", "n", "text", "i", "j"]
    codesys = next(dialect for dialect in DIALECTS if dialect.lenient)
    return Program(source, codesys, SCANS, True, signals, [], sequence([]))
