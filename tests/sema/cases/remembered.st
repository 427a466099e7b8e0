(* What compiled code remembers of strings and of a loop's scalars must not outlast a change. *)
TYPE Overlay : UNION text : STRING(7); bytes : ARRAY[0..7] OF BYTE; END_UNION END_TYPE

FUNCTION Dangling : POINTER TO STRING
VAR own : STRING := 'abc'; END_VAR
Dangling := ADR(own);
END_FUNCTION

FUNCTION Spoil
VAR own : STRING; p : POINTER TO STRING; END_VAR
p := ADR(own);
END_FUNCTION

FUNCTION CopiedLength : INT
VAR_INPUT text : STRING; END_VAR
VAR copy : STRING; END_VAR
copy := text;
CopiedLength := LEN(copy);
END_FUNCTION

FUNCTION SpoiltLength : INT
VAR_INPUT text : STRING; END_VAR
Spoil();
SpoiltLength := CopiedLength(text);
END_FUNCTION

FUNCTION LengthAfterCut : INT
VAR_IN_OUT measured, cut : STRING; END_VAR
measured := 'abcdef';
cut := 'a';
LengthAfterCut := LEN(measured);
END_FUNCTION

// run texts
PROGRAM texts
VAR
  s : STRING := 'abcdef'; lent, twice : STRING; both : Overlay;
  p : POINTER TO BYTE; gone : POINTER TO STRING; i, sum, pointed, united, aliased, spoilt : INT;
END_VAR
FOR i := 1 TO 3 DO s := 'ab'; END_FOR      // expect s = 'ab'
lent := 'abcdef';
p := ADR(lent);
FOR i := 4 TO 1 BY -1 DO
  sum := 10 * sum + LEN(lent);             // expect sum = 6432
  p[i] := 0;
END_FOR
pointed := LEN(lent);                      // expect pointed = 1
both.text := 'abcdef';
both.bytes[2] := 0;
united := LEN(both.text);                  // expect united = 2
aliased := LengthAfterCut(twice, twice);   // expect aliased = 1
gone := Dangling();
spoilt := SpoiltLength(gone^);             // expect spoilt = 3
END_PROGRAM

FUNCTION_BLOCK Adder
VAR_IN_OUT a, b : DINT; END_VAR
VAR i : INT; END_VAR
FOR i := 1 TO 3 DO a := a + b; END_FOR
END_FUNCTION_BLOCK

// run scalars
PROGRAM scalars
VAR
  n : DINT := 1; m : DINT := 1; p : POINTER TO DINT; adder : Adder; i, total : INT;
  row : ARRAY[0..3] OF INT := [1, 2, 3, 4];
END_VAR
adder(a := n, b := n);                     // expect n = 8
p := ADR(m);
FOR i := 1 TO 3 DO m := m + 1; p^ := 2 * p^; END_FOR // expect m = 22
FOR i := 1 TO 3 DO row[i] := row[1] + 10; END_FOR    // expect row[3] = 22
i := 0;
WHILE TRUE DO
  total := total + row[i];                 // fault: index
  i := i + 1;                              // expect i = 4 | total = 57
END_WHILE
END_PROGRAM
