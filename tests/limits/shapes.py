"""Sources that are extreme in one way each. A shape takes a size and gives the text.

A wide shape has `n` of something side by side, a deep one nests `n` levels, and a doubling one
stands for 2^n. Each is a sound program that leaves `r` at `n` after one scan, or at 1 if it
doubles. A broken shape has `n` mistakes.
"""

from collections.abc import Callable

Shape = Callable[[int], str]


def each(n: int, pattern: str, between: str = "\n") -> str:
    """The pattern n times, with @ counting from 1 and ~ one behind."""
    numbers = range(1, n + 1)
    return between.join(pattern.replace("@", str(i)).replace("~", str(i - 1)) for i in numbers)


def main(body: str, variables: str = "", before: str = "") -> str:
    declarations = f"VAR_OUTPUT r : DINT; END_VAR\nVAR k : DINT;\n{variables}\nEND_VAR"
    return f"{before}\nPROGRAM main\n{declarations}\n{body}\nEND_PROGRAM\n"


def block(name: str, inside: str = "") -> str:
    return f"FUNCTION_BLOCK {name}\n{inside}\nEND_FUNCTION_BLOCK\n"


def function(name: str, inside: str) -> str:
    return f"FUNCTION {name} : DINT\n{inside}\nEND_FUNCTION\n"


def method(name: str, body: str = "") -> str:
    return f"METHOD {name} : DINT\n{body}\nEND_METHOD\n"


def structure(name: str, members: str) -> str:
    return f"TYPE {name} : STRUCT\n{members}\nEND_STRUCT END_TYPE\n"


def constants(declarations: str) -> str:
    return f"VAR_GLOBAL CONSTANT\n{declarations}\nEND_VAR\n"


COUNT = "r := r + 1;"
COUNTER = "VAR_IN_OUT r : DINT; END_VAR\n"

WIDE: dict[str, Shape] = {
    "statements": lambda n: main(each(n, COUNT)),
    "one line": lambda n: main(each(n, COUNT, "")),
    "semicolons": lambda n: main(";" * n + f"r := {n};"),
    "comments": lambda n: main(each(n, "(* c *) // d") + f"\nr := {n};"),
    "comments on a line": lambda n: main(each(n, "(* c *)" + COUNT, "")),
    "pragmas": lambda n: main(f"r := {n};", each(n, "{attribute 'a@'}") + "\nv : INT;"),
    "defines": lambda n: main(each(n, "{define d@}{IF defined(d@)}" + COUNT + "{END_IF}")),
    "ignore comments": lambda n: main(each(n, COUNT + " // stc: ignore[unused-variable]")),
    "long name": lambda n: main(f"{'v' * n} := {n}; r := {'v' * n};", f"{'v' * n} : DINT;"),
    "variables": lambda n: main(each(n, "v@ := 1; r := r + v@;"), each(n, "v@ : DINT;")),
    "unused variables": lambda n: main(f"r := {n};", each(n, "v@ : DINT; // c")),
    "names in a declaration": lambda n: main(f"r := v{n};", each(n, "v@", ",") + f": DINT := {n};"),
    "sections": lambda n: main(each(n, "VAR v@ : DINT := @; END_VAR") + f"\nr := v{n};"),
    "temporaries": lambda n: main(
        f"VAR_TEMP {each(n, 'v@ : DINT;')} END_VAR\n" + each(n, "v@ := 1; r := r + v@;")
    ),
    "globals": lambda n: main(
        each(n, "r := r + g@;"), before=f"VAR_GLOBAL {each(n, 'g@ : DINT := 1;')} END_VAR"
    ),
    "global lists": lambda n: main(
        f"r := g{n};", before=each(n, "VAR_GLOBAL g@ : DINT := @; END_VAR")
    ),
    "addresses": lambda n: main(
        each(n, "q@ := i@;") + f"r := {n};", each(n, "i@ AT %IX@.0 : BOOL; q@ AT %QX@.0 : BOOL;")
    ),
    "one address": lambda n: main(f"r := {n};", each(n, "q@ AT %QX0.0 : BOOL;")),
    "constants": lambda n: main(
        each(n, "r := r + c@;"), before=constants(each(n, "c@ : INT := 1;"))
    ),
    "string literals": lambda n: main(each(n, "s := 'text @';") + f"r := {n};", "s : STRING;"),
    "real literals": lambda n: main(each(n, "x := x + @.5;") + f"r := {n};", "x : LREAL;"),
    "ifs": lambda n: main(each(n, "IF r = ~ THEN r := @; END_IF")),
    "coils": lambda n: main(
        "v0 := TRUE;" + each(n, "v@ := v~ AND NOT v@;") + f"r := {n};", each(n + 1, "v~ : BOOL;")
    ),
    "guarded writes": lambda n: main(
        each(n, "IF k = 0 THEN v@ := 1; END_IF r := r + v@;"), each(n, "v@ : DINT;")
    ),
    "loops": lambda n: main(each(n, f"FOR k := 1 TO 1 DO {COUNT} END_FOR")),
    "exits": lambda n: main(
        f"WHILE k = 0 DO {each(n, f'{COUNT} IF r = {n} THEN EXIT; END_IF')} END_WHILE"
    ),
    "labels": lambda n: main(each(n, f"JMP l@; l@: {COUNT}")),
    "elsifs": lambda n: main(
        f"k := {n}; IF k = 0 THEN ; {each(n, 'ELSIF k = @ THEN r := @;')} END_IF"
    ),
    "cases": lambda n: main(f"k := {n}; CASE k OF {each(n, '@: r := @;')} END_CASE"),
    "sparse cases": lambda n: main(
        f"k := {n}00; CASE k OF {each(n, '@00..@07: r := @;')} END_CASE"
    ),
    "case labels": lambda n: main(f"k := {n}0; CASE k OF {each(n, '@0', ',')}: r := {n}; END_CASE"),
    "states": lambda n: main(f"CASE k OF {each(n, '~: k := @;')} END_CASE r := {n};"),
    "enumerators": lambda n: main(
        f"CASE e OF {each(n, 'E1.m@: r := @;')} END_CASE",
        f"e : E1 := m{n};",
        f"TYPE E1 : ({each(n, 'm@', ',')}) DINT; END_TYPE",
    ),
    "enumerations": lambda n: main(
        each(n, f"IF e@ = idle THEN {COUNT} END_IF"),
        each(n, "e@ : T@;"),
        each(n, "TYPE T@ : (idle, busy); END_TYPE"),
    ),
    "members": lambda n: main(
        each(n, "r := r + s.m@;"),
        f"s : S1 := ({each(n, 'm@ := 1', ',')});",
        structure("S1", each(n, "m@ : DINT;")),
    ),
    "array types": lambda n: main(f"r := {n};", each(n, "a@ : ARRAY[@..@] OF BYTE;")),
    "array initialiser": lambda n: main(
        f"r := a[{n}];", f"a : ARRAY[1..{n}] OF DINT := [{each(n, '@', ',')}];"
    ),
    "functions": lambda n: main(
        each(n, "r := r + f@();"), before=each(n, function("f@", "f@ := 1;"))
    ),
    "namespaces": lambda n: main(
        each(n, "r := r + n@.f();"),
        before=each(n, f"NAMESPACE n@ {function('f', 'f := 1;')} END_NAMESPACE"),
    ),
    "arguments": lambda n: main(
        f"r := f({each(n, 'p@ := @', ',')});",
        before=function("f", f"VAR_INPUT {each(n, 'p@ : DINT;')} END_VAR f := p{n};"),
    ),
    "positional arguments": lambda n: main(
        f"r := f({each(n, '@', ',')});",
        before=function("f", f"VAR_INPUT {each(n, 'p@ : DINT;')} END_VAR f := p{n};"),
    ),
    "calls of a wide block": lambda n: main(
        each(n, "b(p@ := @);") + f"r := b.p{n};",
        "b : B1;",
        block("B1", f"VAR_INPUT {each(n, 'p@ : DINT;')} END_VAR"),
    ),
    "operands of MAX": lambda n: main(f"r := MAX({each(n, 'k + @', ',')});"),
    "operands of MUX": lambda n: main(f"k := {n - 1}; r := MUX(k, {each(n, '@', ',')});"),
    "instances": lambda n: main(
        each(n, "b@(r := r);"), each(n, "b@ : B1;"), block("B1", COUNTER + COUNT)
    ),
    "blocks": lambda n: main(
        each(n, "b@(r := r);"), each(n, "b@ : T@;"), each(n, block("T@", COUNTER + COUNT))
    ),
    "timers": lambda n: main(
        each(n, "t@(IN := TRUE, PT := T#1s);") + f"r := {n};", each(n, "t@ : TON;")
    ),
    "methods": lambda n: main(
        each(n, "r := r + b.m@();"), "b : B1;", block("B1", each(n, method("m@", "m@ := 1;")))
    ),
    "properties": lambda n: main(
        each(n, "r := r + b.p@;"),
        "b : B1;",
        block("B1", each(n, "PROPERTY p@ : DINT GET p@ := 1; END_GET END_PROPERTY")),
    ),
    "interface methods": lambda n: main(
        "i := b;" + each(n, "r := r + i.m@();"),
        "b : B1; i : I1;",
        f"INTERFACE I1 {each(n, method('m@'))} END_INTERFACE "
        + block("B1 IMPLEMENTS I1", each(n, method("m@", "m@ := 1;"))),
    ),
    "implementers": lambda n: main(
        each(n, "i := b@; r := r + i.m();"),
        each(n, "b@ : T@;") + "i : I1;",
        f"INTERFACE I1 {method('m')} END_INTERFACE "
        + each(n, block("T@ IMPLEMENTS I1", method("m", "m := 1;"))),
    ),
    "interfaces": lambda n: main(
        each(n, f"i@ := b; {COUNT}"),
        each(n, "i@ : T@;") + "b : B1;",
        each(n, "INTERFACE T@ END_INTERFACE") + "\n" + block(f"B1 IMPLEMENTS {each(n, 'T@', ',')}"),
    ),
    "pointers": lambda n: main(
        each(n, "p := ADR(v@); r := r + p^;"), each(n, "v@ : DINT := 1;") + "p : POINTER TO DINT;"
    ),
    "case statements": lambda n: main(each(n, "CASE r OF ~: r := @; END_CASE")),
    "states, last first": lambda n: main(
        f"CASE k OF {each(n, '@: k := ~;')} 0: k := {n}; END_CASE r := k;"
    ),
    "divisions": lambda n: main(each(n, "k := d; r := r + 1 / k;"), "d : DINT := 1;"),
    "subscripts in turn": lambda n: main(
        each(n, "k := r; a[k] := @; r := a[k];"), f"a : ARRAY[0..{n}] OF DINT;"
    ),
    "calls of one timer": lambda n: main(
        f"CASE k OF {each(n, '@: t(IN := TRUE); v := t.Q;')} END_CASE r := {n};",
        "t : TON; v : BOOL;",
    ),
    "writes of one output": lambda n: main(
        f"CASE k OF {each(n, '@: q := TRUE;')} END_CASE r := {n};", "q AT %QX0.0 : BOOL;"
    ),
    "reads of one temporary": lambda n: main(
        "VAR_TEMP v : DINT; END_VAR "
        + each(n, "IF k = 0 THEN v := @; END_IF IF k = 0 THEN r := v; END_IF")
    ),
    "alarms": lambda n: main(
        each(n, "IF k = @ THEN alarm@ := TRUE; END_IF; IF reset THEN alarm@ := FALSE; END_IF;")
        + f"r := {n};",
        each(n, "alarm@ : BOOL;") + "END_VAR VAR_INPUT reset : BOOL;",
    ),
    "direct addresses": lambda n: main(each(n, "%QX@.0 := %IX@.0;") + f"r := {n};"),
    "externals": lambda n: main(
        f"VAR_EXTERNAL {each(n, 'g@ : DINT;')} END_VAR r := g{n};",
        before=f"VAR_GLOBAL {each(n, 'g@ : DINT := @;')} END_VAR",
    ),
    "temporaries of a block": lambda n: main(
        f"b(); r := {n};", "b : B1;", block("B1", each(n, "VAR_TEMP v@ : INT; END_VAR"))
    ),
    "constant table": lambda n: main(
        each(n, "r := c[@];"),
        before=constants(f"c : ARRAY[1..{n}] OF DINT := [{each(n, '@', ',')}];"),
    ),
    "heirs": lambda n: main(
        each(n, "b@(r := r);"),
        each(n, "b@ : T@;"),
        block("B1", COUNTER) + each(n, block("T@ EXTENDS B1", COUNT)),
    ),
    "methods of a wide block": lambda n: main(
        each(n, "r := r + b.m@();"),
        "b : B1;",
        block(
            "B1", f"VAR {each(n, 'v@ : DINT := 1;')} END_VAR " + each(n, method("m@", "m@ := v@;"))
        ),
    ),
    "assertions": lambda n: main(each(n, COUNT + "\n//#ASSERT r = @ : a@;")),
    "programs": lambda n: main(
        each(n, "p@();") + f"r := {n};", before=each(n, "PROGRAM p@ ; END_PROGRAM")
    ),
}

BROKEN: dict[str, Shape] = {
    "missing operands": lambda n: main(each(n, "r := ;")),
    "missing semicolons": lambda n: main(each(n, "r := 1")),
    "mistakes on a line": lambda n: main(each(n, "r := x@;", "")),
    "misspelt names": lambda n: main(each(n, "r := valeu@;"), each(n, "value@ : DINT;")),
    "unknown types": lambda n: main(
        "", each(n, "v@ : Tpye@;"), each(n, "TYPE Type@ : INT; END_TYPE")
    ),
    "duplicates": lambda n: main("", each(n, "v : DINT;")),
    "duplicate labels": lambda n: main(f"CASE k OF {each(n, '1: ;')} END_CASE"),
    "duplicate blocks": lambda n: each(n, block("B1")),
    "unclosed ifs": lambda n: main(each(n, "IF k = 0 THEN")),
    "unclosed blocks": lambda n: each(n, "FUNCTION_BLOCK B@ VAR"),
    "unclosed parentheses": lambda n: main("r := " + "(" * n),
    "unclosed comments": lambda n: main(each(n, "(* r := 1;")),
    "unclosed pragmas": lambda n: main(each(n, "{ r := 1;")),
    "unclosed strings": lambda n: main(each(n, "r := ' a;")),
    "stray closers": lambda n: main(each(n, "END_IF )")),
    "stray characters": lambda n: main("?$" * n),
    "words": lambda n: each(n, "some word@", " "),
    "type cycle": lambda n: each(n, "TYPE T~ : T@; END_TYPE") + f" TYPE T{n} : T0; END_TYPE",
}

DEEP: dict[str, Shape] = {
    "parentheses": lambda n: main(f"r := {'(' * n}{n}{')' * n};"),
    "negations": lambda n: main(f"k := {n}; r := ABS({'- ' * n}k);"),
    "sum": lambda n: main(f"k := 1; r := {each(n, 'k', ' + ')};"),
    "conjunction": lambda n: main(f"IF {each(n, 'k = 0', ' AND_THEN ')} THEN r := {n}; END_IF"),
    "assignment chain": lambda n: main(f"r := {'k := ' * n}{n};"),
    "built-in calls": lambda n: main(f"k := {n}; r := {'ABS(' * n}k{')' * n};"),
    "call arguments": lambda n: main(
        f"r := {'f(' * n}0{')' * n};",
        before=function("f", "VAR_INPUT p : DINT; END_VAR f := p + 1;"),
    ),
    "subscripts": lambda n: main(f"r := {n} + {'a[' * n}0{']' * n};", "a : ARRAY[0..1] OF DINT;"),
    "dereferences": lambda n: main(
        f"s.next := ADR(s); s.v := {n}; r := s{'.next^' * n}.v;",
        "s : S1;",
        structure("S1", "next : POINTER TO S1; v : DINT;"),
    ),
    "nested ifs": lambda n: main(f"IF k = 0 THEN {COUNT}\n" * n + "END_IF\n" * n),
    "nested cases": lambda n: main(f"CASE k OF 0: {COUNT}\n" * n + "END_CASE\n" * n),
    "nested loops": lambda n: main(f"REPEAT {COUNT}\n" * n + "UNTIL k = 0 END_REPEAT\n" * n),
    "nested fors": lambda n: main(
        each(n, f"FOR i@ := 1 TO 1 DO {COUNT}") + "\nEND_FOR" * n, each(n, "i@ : INT;")
    ),
    "nested comments": lambda n: main("(* " * n + "*) " * n + f"r := {n};"),
    "nested pragmas": lambda n: main("{IF TRUE}\n" * n + f"r := {n};" + "{END_IF}\n" * n),
    "pragma condition": lambda n: main(f"{{IF {'(' * n}TRUE{')' * n}}} r := {n}; {{END_IF}}"),
    "nested namespaces": lambda n: main(
        f"r := {n};", before="NAMESPACE n\n" * n + "END_NAMESPACE\n" * n
    ),
    "dotted namespace": lambda n: main(
        f"r := {n};", before=f"NAMESPACE {each(n, 'n', '.')} END_NAMESPACE"
    ),
    "nested arrays": lambda n: main(
        f"r := a{'[1]' * n};", f"a : {'ARRAY[1..1] OF ' * n}DINT := {'[' * n}{n}{']' * n};"
    ),
    "nested pointers": lambda n: main(f"r := {n};", f"p : {'POINTER TO ' * n}INT;"),
    "nested structures": lambda n: main(
        f"r := s{'.m' * n};",
        f"s : T{n} := {'(m := ' * n}{n}{')' * n};",
        "TYPE T0 : DINT; END_TYPE " + each(n, structure("T@", "m : T~;")),
    ),
    "aliases": lambda n: main(
        "r := v;", f"v : T{n};", f"TYPE T0 : DINT := {n}; {each(n, 'T@ : T~;')} END_TYPE"
    ),
    "aliases, last first": lambda n: main(
        "r := v;", "v : T0;", f"TYPE {each(n, 'T~ : T@;')} T{n} : DINT := {n}; END_TYPE"
    ),
    "constant chain": lambda n: main(
        f"r := c{n};", before=constants("c0 : DINT := 0;" + each(n, "c@ : DINT := c~ + 1;"))
    ),
    "constant chain, last first": lambda n: main(
        "r := c0;", before=constants(each(n, "c~ : DINT := c@ + 1;") + f"c{n} : DINT := 0;")
    ),
    "nested instances": lambda n: main(
        "b(r := r);",
        f"b : T{n};",
        block("T0", COUNTER)
        + each(n, block("T@", f"{COUNTER}VAR b : T~; END_VAR b(r := r); {COUNT}")),
    ),
    "inheritance": lambda n: main(
        "r := b.m();",
        f"b : T{n};",
        block("T0", method("m"))
        + each(n, block("T@ EXTENDS T~", method("m", "m := SUPER^.m() + 1;"))),
    ),
    "structure inheritance": lambda n: main(
        f"r := s.m{n};",
        f"s : T{n};",
        structure("T0", "m0 : INT;") + each(n, structure("T@ EXTENDS T~", "m@ : DINT := @;")),
    ),
    "interface chain": lambda n: main(
        "i := b; r := i.m();",
        "b : B1; i : T0;",
        f"INTERFACE T0 {method('m')} END_INTERFACE "
        + each(n, "INTERFACE T@ EXTENDS T~ END_INTERFACE ")
        + block(f"B1 IMPLEMENTS T{n}", method("m", f"m := {n};")),
    ),
    "call chain": lambda n: main(
        f"r := f{n}();", before=function("f0", "") + each(n, function("f@", "f@ := f~() + 1;"))
    ),
    "calls within arguments": lambda n: main(
        f"r := f{n}(0);",
        before=function("f0", "VAR_INPUT p : DINT; END_VAR")
        + each(
            n,
            function(
                "f@", f"VAR_INPUT p : DINT; END_VAR f@ := {'f0(p) + (' * 20}f~(p) + 1{')' * 20};"
            ),
        ),
    ),
    "selections": lambda n: main(f"r := {'SEL(k = 0, 0, ' * n}{n}{')' * n};"),
    "concatenations": lambda n: main(
        f"r := LEN({'CONCAT(s, ' * n}''{')' * n}) * 0 + {n};", "s : STRING;"
    ),
    "method chain": lambda n: main(
        f"r := b{'.m()' * n}.v;",
        "b : B1;",
        block(
            "B1",
            "VAR_OUTPUT v : DINT; END_VAR "
            "METHOD m : REFERENCE TO B1 v := v + 1; m REF= THIS^; END_METHOD",
        ),
    ),
    "bounds chain": lambda n: main(
        f"r := {n};",
        before=f"TYPE {each(n, 'T~ : ARRAY[1..SIZEOF(T@)] OF BYTE;')} T{n} : BYTE; END_TYPE",
    ),
    "enumeration chain": lambda n: main(
        "r := T0.m;", before=f"TYPE {each(n, 'T~ : (m := T@.m);')} T{n} : (m := {n}); END_TYPE"
    ),
    "recursion": lambda n: main(
        f"r := f({n});",
        before=function("f", "VAR_INPUT p : DINT; END_VAR IF p > 0 THEN f := f(p - 1) + 1; END_IF"),
    ),
}


def twins(n: int, leaf: str, variables: str = "", body: str = "") -> str:
    """Each block holds two of the one before."""
    inside = f"VAR a, b : T~; {variables} END_VAR {body}"
    return main("r := 1;", f"b : T{n};", block("T0", leaf) + each(n, block("T@", inside)))


DOUBLING: dict[str, Shape] = {
    "twin structures": lambda n: main(
        "r := 1; IF k = 1 THEN s := t; END_IF",
        f"s, t : T{n};",
        "TYPE T0 : BYTE := 1; END_TYPE " + each(n, structure("T@", "a, b : T~;")),
    ),
    "twin empty structures": lambda n: main(
        "r := 1;", f"s : T{n};", structure("T0", "") + each(n, structure("T@", "a, b : T~;"))
    ),
    "twin empty blocks": lambda n: twins(n, ""),
    "twin tiny blocks": lambda n: twins(n, "VAR v : BYTE := 1; END_VAR", body="a(); b();"),
    "twin timers": lambda n: twins(n, "VAR t : TON; END_VAR t(IN := TRUE);", body="a(); b();"),
    "twin FB_init": lambda n: twins(
        n,
        "VAR v : BYTE; END_VAR METHOD FB_init : BOOL "
        "VAR_INPUT bInitRetains, bInCopyCode : BOOL; END_VAR v := 1; END_METHOD",
    ),
    "twin instance paths": lambda n: twins(
        n, "VAR {attribute 'instance-path'} {attribute 'noinit'} p : STRING; END_VAR"
    ).replace("FUNCTION_BLOCK T0", "{attribute 'reflection'} FUNCTION_BLOCK T0"),
    "twin open addresses": lambda n: twins(n, "VAR q AT %Q* : BOOL; END_VAR q := TRUE;"),
    "twin calls": lambda n: main(
        f"r := 1; IF k = 1 THEN r := f{n}(); END_IF",
        before=function("f0", "f0 := 1;") + each(n, function("f@", "f@ := f~() + f~();")),
    ),
    "twin constants": lambda n: main(
        f"r := c{n};", before=constants("c0 : DINT := 1;" + each(n, "c@ : DINT := c~ * c~;"))
    ),
    "twin strings": lambda n: main(
        f"r := MIN(1, LEN(c{n}));",
        before=constants(
            "c0 : STRING := 'a';" + each(n, "c@ : STRING(1000000) := CONCAT(c~, c~);")
        ),
    ),
    "twin interfaces": lambda n: main(
        "i := b; r := i.m();",
        "b : B1; i : T0;",
        f"INTERFACE T0 {method('m')} END_INTERFACE "
        + each(n, "INTERFACE L@ EXTENDS T~ END_INTERFACE INTERFACE R@ EXTENDS T~ END_INTERFACE ")
        + each(n, "INTERFACE T@ EXTENDS L@, R@ END_INTERFACE ")
        + block(f"B1 IMPLEMENTS T{n}", method("m", "m := 1;")),
    ),
    "power": lambda n: main(f"r := TO_DINT(EXPT(1, {2**n}));"),
    "repeated value": lambda n: main("r := a[1];", f"a : ARRAY[1..{2**n}] OF BYTE := [{2**n}(1)];"),
    "repeated nothing": lambda n: main(
        "r := 1;", f"a : ARRAY[1..{2**n}] OF S1 := [{2**n}()];", structure("S1", "")
    ),
    "array of structures": lambda n: main(
        "r := a[1].m;", f"a : ARRAY[1..{2**n}] OF S1;", structure("S1", "m : BYTE := 1;")
    ),
    "array of empty blocks": lambda n: main("r := 1;", f"a : ARRAY[1..{2**n}] OF B1;", block("B1")),
    "array of timers": lambda n: main("a[1](); r := 1;", f"a : ARRAY[1..{2**n}] OF TON;"),
    "local array": lambda n: main(
        "r := f();",
        before=function("f", f"VAR a : ARRAY[1..{2**n}] OF BYTE := [1]; END_VAR f := a[1];"),
    ),
}
