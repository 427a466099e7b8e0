{attribute 'to_string'}
{attribute 'qualified_only'}
TYPE Mode : (Off, Slow := 5, Fast); END_TYPE

TYPE Flags : STRUCT a, b : BIT; c : BIT := TRUE; n : BYTE; d : BIT; END_STRUCT END_TYPE
TYPE Register : UNION bits : Flags; bytes : ARRAY[0..2] OF BYTE; END_UNION END_TYPE

{attribute 'qualified_only'}
VAR_GLOBAL limit : INT := 9; twice : INT := 2 * limit; END_VAR

FUNCTION Sum : LREAL
VAR_INPUT value : ANY_NUM; END_VAR
VAR_OUTPUT size : DINT; END_VAR
VAR whole : POINTER TO INT; fraction : POINTER TO LREAL; END_VAR
whole := fraction := value.pValue;
size := value.diSize;
CASE value.TypeClass OF
  __SYSTEM.TYPE_CLASS.TYPE_INT: Sum := whole^; whole^ := 0;
  __SYSTEM.TYPE_CLASS.TYPE_LREAL: Sum := fraction^;
END_CASE
END_FUNCTION

FUNCTION Forward : LREAL
VAR_INPUT value : ANY; END_VAR
Forward := Sum(value);
END_FUNCTION

FUNCTION Room : DINT
VAR_IN_OUT text : STRING; END_VAR
Room := SIZEOF(text);
END_FUNCTION

// run reflection_
PROGRAM reflection_
VAR
  mode : Mode := Mode.Fast; name, number, here : STRING; flags : Flags; register : Register;
  n : INT := 12; a, b : LREAL; size, room : DINT; short : STRING(3); listed : INT;
  table : ARRAY[1..5] OF WORD; info : __SYSTEM.VAR_INFO;
END_VAR
name := TO_STRING(mode);          // expect name = 'Fast'
mode := 2;
number := TO_STRING(mode);        // expect number = '2'
flags.b := TRUE;                  // expect flags.a = FALSE | flags.b = TRUE | flags.c = TRUE
flags.d := flags.c;
register.bits := flags;           // expect register.bytes[0] = 6 | register.bytes[2] = 1
a := Forward(n);                  // expect a = 12.0 | n = 0
b := Sum(a / 8, size => size);    // expect b = 1.5 | size = 8
room := Room(short);              // expect room = 4
listed := reflection.twice;       // expect listed = 18 | reflection.limit = 9
here := __POUNAME();              // expect here = 'reflection_'
info := __VARINFO(table);         // expect info.NumElements = 5 | info.BitSize = 80 | info.Symbol = 'table'
END_PROGRAM

{attribute 'reflection'}
FUNCTION_BLOCK Named
VAR {attribute 'instance-path'} {attribute 'noinit'} path : STRING; END_VAR
VAR_INPUT sensor AT %I* : BOOL; gain : INT; END_VAR
END_FUNCTION_BLOCK

VAR_CONFIG
  paths.one.sensor AT %IX3.1 : BOOL := TRUE;
END_VAR

// run paths
PROGRAM paths
VAR one : Named; grid : ARRAY[1..2, 0..1] OF Named; END_VAR
// expect one.path = 'Device.Application.paths.one' | %IX3.1 = TRUE
// expect grid[2][0].path = 'Device.Application.paths.grid[2,0]'
END_PROGRAM

// run actions 2
PROGRAM actions
VAR total : INT; END_VAR
VAR_TEMP scratch : INT := 5; END_VAR
Add;
Add();
total := total + scratch; // expect total = 14
END_PROGRAM
ACTION Add:
scratch := scratch + 1;
END_ACTION

TYPE Gear : (Low := 1, High) UINT; END_TYPE
TYPE Linked : STRUCT
  me : POINTER TO Linked := THIS;
  size : INT := 4;
  double : INT := 2 * size;
END_STRUCT END_TYPE

FUNCTION Shift : INT
VAR_INPUT a, b : INT; END_VAR
VAR_IN_OUT gear : UINT; END_VAR
gear := gear + 1;
Shift := a - b;
END_FUNCTION

// run leniency
PROGRAM leniency
VAR gear : Gear; difference : INT; most : UINT; linked : Linked; none : STRING(0); END_VAR
difference := Shift(a := 5, 3, gear := gear); // expect difference = 2 | gear = High
most := -1;                                   // warning: lossy-conversion
linked.me^.size := 9;                         // expect linked.size = 9 | linked.double = 8 | most = 65535
END_PROGRAM

FUNCTION Forget : BOOL
VAR_INPUT address : REFERENCE TO PVOID; END_VAR
address := 0;
END_FUNCTION

FUNCTION_BLOCK FB_FileOpen
VAR_OUTPUT hFile : UINT := 7; END_VAR
END_FUNCTION_BLOCK

// run supplied
PROGRAM supplied
VAR open : Tc2_System.FB_FileOpen; n : INT; p : POINTER TO INT := ADR(n); END_VAR
open();    // expect open.hFile = 7
Forget(p); // expect p = 0
END_PROGRAM

FUNCTION_BLOCK Sampler
VAR_OUTPUT samples : ARRAY[1..2] OF INT := [3, 4]; END_VAR
END_FUNCTION_BLOCK

FUNCTION Newest : INT
VAR_IN_OUT samples : ARRAY[*] OF INT; END_VAR
Newest := samples[UPPER_BOUND(samples, 1)];
END_FUNCTION

// run lent_output
PROGRAM lent_output
VAR sampler : Sampler; last : INT; END_VAR
last := Newest(sampler.samples); // expect last = 4
END_PROGRAM

// run positions
PROGRAM positions
VAR declared : STRING := __POSITION(); stated : STRING; END_VAR // expect declared = 'Line 138 (Decl)'
stated := __POSITION(); // expect stated = 'Line 139, Column 11 (Impl)'
END_PROGRAM

{attribute 'strict'}
TYPE Strict : (One := 1, Five := 5); END_TYPE

// run strictness
PROGRAM strictness
VAR s : Strict; END_VAR
s := 5; // expect s = Five
END_PROGRAM

// run literal_bits
PROGRAM literal_bits
VAR both, either, one, cleared : BYTE; END_VAR
both := 16#3C AND 16#0F;           // expect both = 12
either := 16#3C OR 16#0F;          // expect either = 63
one := 16#3C XOR 16#0F;            // expect one = 51
cleared := NOT 16#01 AND NOT 16#80; // expect cleared = 126
END_PROGRAM

FUNCTION ClassOf : __SYSTEM.TYPE_CLASS
VAR_INPUT value : ANY; END_VAR
ClassOf := value.TypeClass;
END_FUNCTION

// run rarities
PROGRAM rarities
VAR gear : Gear; based : BOOL; swapped : REAL; wide : LREAL; half : LREAL; END_VAR
based := ClassOf(gear) = __SYSTEM.TYPE_CLASS.TYPE_UINT; // expect based = TRUE
swapped := TO_BIG_ENDIAN(REAL#2.3509887E-38);           // expect swapped = 1.0E-45
wide := FROM_BIG_ENDIAN(TO_BIG_ENDIAN(LREAL#1.5));      // expect wide = 1.5
half := 1 + 0.5;                                        // expect half = 1.5
END_PROGRAM

FUNCTION Seed : INT Seed := 7; END_FUNCTION
TYPE Row : ARRAY[1..3] OF INT := [1, 2, 3]; END_TYPE
TYPE Sown : STRUCT n : INT := Seed(); row : Row; END_STRUCT END_TYPE
TYPE Resown : Sown; END_TYPE

// run computed_defaults
PROGRAM computed_defaults
VAR alias : Resown; thinned : Sown := (row := [Seed()]); own : Row := [Seed(), 5]; END_VAR
// expect alias.n = 7 | alias.row[3] = 3
// expect thinned.n = 7 | thinned.row[1] = 7 | thinned.row[2] = 0
// expect own[1] = 7 | own[2] = 5 | own[3] = 0
END_PROGRAM
