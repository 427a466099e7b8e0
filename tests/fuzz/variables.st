// A variable of each sort, for the paths, values and conditions of fuzz_values.c.
TYPE
    Mode : (Idle, Busy := 5);
    Point : STRUCT x, y : INT; label : STRING[4]; END_STRUCT;
    Overlay : UNION word_ : WORD; bytes : ARRAY[0..1] OF BYTE; END_UNION;
END_TYPE

VAR_GLOBAL
    lamp AT %QX0.1 : BOOL;
    level AT %IW2 : INT;
END_VAR

FUNCTION Twice : INT
VAR_INPUT n : INT; END_VAR
Twice := 2 * n;
END_FUNCTION

PROGRAM main
VAR
    b : BOOL; i : INT; u : ULINT; w : DWORD; s : SINT(-5..5); r : REAL; l : LREAL;
    t : TIME; lt : LTIME; d : DATE; td : TOD; stamp : DT;
    text : STRING[8]; wide : WSTRING[8]; e : Mode; o : Overlay;
    m : ARRAY[1..2, -1..1] OF INT; p : Point; ps : ARRAY[0..1] OF Point;
    to_p : POINTER TO Point; ref_i : REFERENCE TO INT; delay : TON;
END_VAR
VAR CONSTANT k : INT := 3; END_VAR
to_p := ADR(p);
ref_i REF= i;
i := i + 1;
delay(IN := b, PT := t);
lamp := delay.Q;
END_PROGRAM
