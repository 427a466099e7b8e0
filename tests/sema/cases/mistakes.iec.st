TYPE
  Lamp : (Off, Dim, Off); // error: duplicate-name
  Door : (Shut, Ajar);
  Valve : (Shut, Moving);
  Loop : Loop; // error: circular-definition
  Nest : STRUCT inner : ARRAY[1..2] OF Nest; END_STRUCT; // error: circular-definition
  Point : STRUCT x : INT; END_STRUCT;
  Percent : INT (0..100);
  Wide : SINT (0..300); // error: out-of-range
END_TYPE

FUNCTION Twice : INT
VAR_INPUT v : INT; END_VAR
VAR_OUTPUT rest : INT; END_VAR
v := 1; // error: not-in-dialect
END_FUNCTION

FUNCTION Ping : INT
Ping := Pong(); // error: recursion
END_FUNCTION

FUNCTION Pong : INT
Pong := Ping();
END_FUNCTION

FUNCTION_BLOCK Bump
VAR_IN_OUT v : INT; END_VAR
VAR secret : INT; END_VAR
VAR_EXTERNAL missing : INT; END_VAR // error: undeclared-name
VAR_EXTERNAL shared : REAL; END_VAR // error: type-mismatch
END_FUNCTION_BLOCK

CONFIGURATION station
  VAR_GLOBAL shared : INT; END_VAR
  RESOURCE cpu ON PLC
    TASK fast(INTERVAL := T#10ms, PRIORITY := 1);
    PROGRAM p WITH slow : main; // error: undeclared-name
    PROGRAM q : Bump; // error: invalid-type
  END_RESOURCE
END_CONFIGURATION

PROGRAM main
VAR CONSTANT A : INT := B; B : INT := A; END_VAR // error: circular-definition
VAR
  i : INT; d : DINT; u : UINT; w : WORD; r : REAL; l : LREAL; t : TIME; s : STRING; ws : WSTRING; p : BOOL;
  door : Door; valve : Valve; point : Point; bump : Bump; delay : TON; pct : Percent;
  three : ARRAY[1..3] OF INT; four : ARRAY[1..4] OF INT; ref : REF_TO INT;
  copy : INT := i; // error: not-in-dialect
  wrong : Point := (y := 1); // error: unknown-member
  full : ARRAY[1..2] OF INT := [3(0)]; // error: too-many-values
  small : Percent := 101; // error: out-of-range
  listed : INT := [1]; // error: type-mismatch
  unknown : Missing; // error: unknown-type
  lamp AT %QW0 : BOOL; // error: invalid-address
  far AT %MD1678000000 : DWORD; // error: invalid-address
END_VAR
unknown := unknown.field + 1;
nobody := 1; // error: undeclared-name
i := nobody;
i := d; // error: type-mismatch
i := u; // error: type-mismatch
w := i; // error: type-mismatch
r := d; // error: type-mismatch
r := l; // error: type-mismatch
i := 1.0; // error: type-mismatch
i := p; // error: type-mismatch
p := 2; // error: type-mismatch
u := -1; // error: out-of-range
i := 32768; // error: out-of-range
pct := 101; // error: out-of-range
r := 1.0E39; // error: out-of-range
s := ws; // error: type-mismatch
door := valve; // error: type-mismatch
door := 1; // error: type-mismatch
i := door; // error: type-mismatch
three := four; // error: type-mismatch
ref := REF(d); // error: type-mismatch
w := w + 1; // error: not-in-dialect
i := i AND 1; // error: not-in-dialect
r := r MOD 2.0; // error: invalid-operand
t := t + 5; // error: invalid-operand
p := door = valve; // error: invalid-operand
p := point = point; // error: invalid-operand
p := Shut = 1; // error: ambiguous-name
p := Shut = door;
i := three[1, 2]; // error: invalid-operand
i := three[r]; // error: type-mismatch
i := i[1]; // error: invalid-operand
i := i^; // error: invalid-operand
p := w.%X16; // error: index-out-of-range
i := point.y; // error: unknown-member
i := bump.secret; // error: not-in-dialect
i := shared; // error: not-in-dialect
i := Twice; // error: not-a-value
i := Twice(v := 1, v := 2); // error: repeated-argument
i := Twice(v := 1, rest := i); // error: wrong-arguments
i := Twice(v => i); // error: wrong-arguments
i := Twice(v := 1, rest => p); // error: type-mismatch
i := three(1); // error: not-callable
i := LEN(i); // error: type-mismatch
i := MAX(i, s); // error: type-mismatch
i := INT_TO_DINT(i); // error: type-mismatch
i := REAL_TO_INT(s); // error: type-mismatch
i := ABS(); // error: wrong-arguments
i := LIMIT(LO := 0, IN := i, MX := 1); // error: unknown-parameter
i := SIZEOF(i); // error: not-in-dialect
t := T#5x; // error: invalid-literal
bump(); // error: wrong-arguments
bump(v := d); // error: type-mismatch
bump(v := delay.ET); // error: not-accessible
FOR r := 1 TO 2 DO ; END_FOR; // error: type-mismatch
FOR i := 1 TO 2 BY 0 DO ; END_FOR; // error: out-of-range
FOR i := 1 TO 2 DO i := 5; END_FOR; // error: not-in-dialect
CASE r OF 1: ; END_CASE; // error: type-mismatch
CASE i OF 1..5: ; 5: ; END_CASE; // error: duplicate-label
CASE door OF Moving: ; END_CASE; // error: type-mismatch
CONTINUE; // error: outside-loop
END_PROGRAM

PROGRAM Narrow
VAR level : INT(1..5); bump : Bump; anywhere : REF_TO INT; END_VAR
VAR_OUTPUT CONSTANT fixed : INT; END_VAR // error: invalid-declaration
VAR_GLOBAL own : INT; END_VAR
bump(v := level);       // error: type-mismatch
anywhere := REF(level); // error: type-mismatch
END_PROGRAM

CONFIGURATION Crowded
  VAR_GLOBAL pump : INT; END_VAR
  TASK t(INTERVAL := T#1ms, PRIORITY := -1); // error: out-of-range
  PROGRAM pump WITH t : Narrow;              // error: duplicate-name
  PROGRAM second WITH t : Narrow;            // error: not-supported
END_CONFIGURATION

NAMESPACE Works
  CLASS Boiler
  METHOD INTERNAL Vent END_METHOD
  END_CLASS
END_NAMESPACE

PROGRAM outsider
VAR boiler : Works.Boiler; END_VAR
boiler.Vent(); // error: not-accessible
END_PROGRAM

PROGRAM narrowing
VAR short : TIME; long : LTIME; END_VAR
long := short;
short := long; // error: type-mismatch
END_PROGRAM
