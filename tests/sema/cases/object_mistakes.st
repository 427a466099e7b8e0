INTERFACE Sensor
METHOD Read : INT VAR_INPUT channel : INT; END_VAR END_METHOD
PROPERTY Unit : STRING GET END_GET END_PROPERTY
END_INTERFACE

FUNCTION_BLOCK Lazy IMPLEMENTS Sensor // error: abstract
METHOD Read : INT VAR_INPUT port : INT; END_VAR END_METHOD // error: signature-mismatch
END_FUNCTION_BLOCK

FUNCTION_BLOCK ABSTRACT Base
VAR_OUTPUT done : BOOL; END_VAR
VAR_TEMP scratch : INT; END_VAR
METHOD ABSTRACT Work END_METHOD
METHOD FINAL Fixed END_METHOD
METHOD PRIVATE Secret END_METHOD
METHOD PROTECTED Family
scratch := 1; // error: not-accessible
END_METHOD
METHOD FB_init : BOOL VAR_INPUT bInitRetains, bInCopyCode : BOOL; id : INT; END_VAR END_METHOD
PROPERTY Count : INT GET Count := 1; END_GET END_PROPERTY
END_FUNCTION_BLOCK

FUNCTION_BLOCK FINAL Derived EXTENDS Base
VAR done : INT; END_VAR // error: duplicate-name
METHOD Work
SUPER^.Work(); // error: abstract
Secret();      // error: not-accessible
Family();
END_METHOD
METHOD Fixed END_METHOD // error: invalid-declaration
END_FUNCTION_BLOCK

FUNCTION_BLOCK Further EXTENDS Derived END_FUNCTION_BLOCK // error: invalid-type
FUNCTION_BLOCK Egg EXTENDS Hen END_FUNCTION_BLOCK
FUNCTION_BLOCK Hen EXTENDS Egg END_FUNCTION_BLOCK // error: circular-definition
INTERFACE Snake EXTENDS Snake END_INTERFACE // error: circular-definition
FUNCTION_BLOCK Odd IMPLEMENTS Base END_FUNCTION_BLOCK // error: invalid-type

TYPE Shared : UNION
  raw : DWORD;
  timer : TON; // error: invalid-declaration
END_UNION END_TYPE

PROGRAM main
VAR
  base : Base(1);           // error: abstract
  bare : Derived;           // error: wrong-arguments
  derived : Derived(id := 1);
  timer : TON(3);           // error: wrong-arguments
  pair : ARRAY[1..2] OF Derived[(1)]; // error: wrong-arguments
  sensor : Sensor; made : POINTER TO Derived; n : INT;
  axis : Tc2_MC2.AXIS_REF;  // error: missing-library
  other : Tc2_MC2.MC_Power;
END_VAR
derived.Family();           // error: not-accessible
derived.Count := 2;         // error: not-accessible
derived.Wrok();             // error: unknown-member
n := derived.Work;          // error: not-a-value
sensor := derived;          // error: type-mismatch
sensor.Unit := 'mm';        // error: not-accessible
made := __NEW(Derived(1));  // error: invalid-type
n := THIS^.n;               // error: undeclared-name
END_PROGRAM

FUNCTION_BLOCK Bare
METHOD FB_init VAR_INPUT id : INT; END_VAR END_METHOD // error: signature-mismatch
METHOD Take VAR_INPUT value : ANY; extra : INT := 1; END_VAR END_METHOD
METHOD Try
VAR CONSTANT most : INT := 3; END_VAR
VAR other : REFERENCE TO INT; END_VAR
other REF= most; // error: assign-to-constant
Take();          // warning: vendor-refuses
Take(5);         // warning: vendor-refuses
END_METHOD
END_FUNCTION_BLOCK

{attribute 'strict'}
TYPE Uneven : (One := 1, Three := 3); END_TYPE

FUNCTION_BLOCK Tally
VAR_STAT total : INT; END_VAR
VAR rising : BOOL R_EDGE; END_VAR // error: invalid-declaration
END_FUNCTION_BLOCK

PROGRAM rare_mistakes
VAR odd : Uneven; n : INT; END_VAR
VAR shared : Tally := (total := 1); END_VAR // error: invalid-declaration
odd := 2;                      // error: type-mismatch
n := MAX(IN1 := 1, IN3 := 2);  // error: wrong-arguments
END_PROGRAM

PROGRAM narrowing
VAR short : TIME; long : LTIME; END_VAR
short := long; // warning: lossy-conversion
END_PROGRAM
