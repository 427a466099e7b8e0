TYPE Pair : STRUCT a : INT; b : DINT; END_STRUCT END_TYPE

FUNCTION ByteSum : DINT
VAR_INPUT data : POINTER TO ARRAY[0..32000] OF BYTE; size : UDINT; END_VAR
VAR i : UDINT; END_VAR
FOR i := 0 TO size - 1 DO ByteSum := ByteSum + data^[i]; END_FOR
END_FUNCTION

FUNCTION Upper : STRING
VAR_INPUT text : STRING; END_VAR
VAR p : POINTER TO BYTE; END_VAR
Upper := text;
p := ADR(Upper);
p[0] := p[0] - 32;
END_FUNCTION

FUNCTION Zero
VAR_IN_OUT v : DINT; END_VAR
VAR p : POINTER TO DINT; END_VAR
p := ADR(v);
p^ := 0;
END_FUNCTION

FUNCTION Relay
VAR_IN_OUT v : DINT; END_VAR
Zero(v);
END_FUNCTION

FUNCTION Initial : BYTE
VAR_IN_OUT CONSTANT text : STRING; END_VAR
VAR p : POINTER TO BYTE; END_VAR
p := ADR(text);
Initial := p^;
END_FUNCTION

// run main
PROGRAM main
VAR
  pair : Pair := (a := 1, b := 16#0203); total : DINT; name : STRING; far : DINT := 5; first : BYTE;
  r : REAL; bits : POINTER TO DWORD; raw : DWORD; zero : REAL; short : STRING(3) := 'abc';
  long : POINTER TO STRING(255); size : INT;
END_VAR
total := ByteSum(ADR(pair), SIZEOF(pair)); // expect total = 6
name := Upper('tank');                     // expect name = 'Tank'
Relay(far);                                // expect far = 0
first := Initial('xyz');                   // expect first = 120
r := -(zero / zero);
bits := ADR(r);
raw := bits^;                              // expect raw = 2143289344
long := ADR(short);
size := LEN(long^);                        // expect size = 3
END_PROGRAM

// run out_of_reach
PROGRAM out_of_reach
VAR secret : DINT := 7; open : ARRAY[0..1] OF INT; p : POINTER TO DINT; END_VAR
p := ADR(open) + 2;
p^ := 0; // fault: pointer
// expect secret = 7
END_PROGRAM

// run null_with_offset
PROGRAM null_with_offset
VAR open : ARRAY[0..99] OF BYTE; p : POINTER TO ARRAY[0..99] OF BYTE; i : INT := 90; END_VAR
p := ADR(open);
p := 0;
p^[i] := 1; // fault: pointer
END_PROGRAM

// run areas
PROGRAM areas
VAR
  status AT %MW1 : WORD;
  ready AT %MX3.0 : BOOL := TRUE; // warning: overlapping-address
  low : BYTE;
END_VAR
%MX2.1 := TRUE;
low := %MB2; // expect low = 2 | status = 258
END_PROGRAM

FUNCTION Reversed : STRING
VAR_INPUT text : STRING; END_VAR
IF LEN(text) > 0 THEN
  Reversed := CONCAT(Reversed(DELETE(text, 1, 1)), LEFT(text, 1)); // warning: vendor-refuses
END_IF
END_FUNCTION

// run recursion
PROGRAM recursion
VAR s : STRING; END_VAR
s := Reversed('stressed'); // expect s = 'desserts'
END_PROGRAM

// run Bottomless
FUNCTION Bottomless : INT // fault: stack
Bottomless := Bottomless() + 1; // warning: vendor-refuses
END_FUNCTION

// run wrapping_counter
PROGRAM wrapping_counter
VAR i : USINT; last : USINT := 255; END_VAR
FOR i := 0 TO last DO ; END_FOR // fault: runaway
END_PROGRAM

// run moving_end
PROGRAM moving_end
VAR i, passes : INT; last : INT := 3; END_VAR
FOR i := 1 TO last DO
  last := 5;
  passes := passes + 1; // expect passes = 5
END_FOR
END_PROGRAM

VAR_GLOBAL ticks : INT; END_VAR

PROGRAM Helper
VAR_INPUT stride : INT; END_VAR
VAR_OUTPUT total : INT; END_VAR
total := total + stride;
ticks := ticks + 1;
END_PROGRAM

// run calls_a_program 3
PROGRAM calls_a_program
VAR seen : INT; now : TIME; END_VAR
Helper(stride := 2);
seen := Helper.total; // expect seen = 6 | ticks = 3
now := TIME();        // expect now = T#20ms
END_PROGRAM

FUNCTION_BLOCK Stamper
VAR_IN_OUT text : STRING; END_VAR
VAR at : POINTER TO BYTE; END_VAR
at := ADR(THIS^);
text := 'stamped';
END_FUNCTION_BLOCK

// run heap_texts
PROGRAM heap_texts
VAR text : POINTER TO STRING(3); kept : STRING; stamper : Stamper; short : STRING(5); END_VAR
text := __NEW(STRING(3));
kept := 'abcd';
text^ := kept;
kept := text^; // expect kept = 'abc'
stamper(text := short); // expect short = 'stamp'
END_PROGRAM
