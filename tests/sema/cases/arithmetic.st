// run main
PROGRAM main
VAR
  i : INT := 30000; w : WORD := 65535; b1 : BYTE := 1; b2 : BYTE := 2; u : UDINT := 4000000000;
  minus : DINT := -1; r : REAL := 40000.0; zero : REAL;
  a, mean, c, m : INT; d, e : DINT; dw : DWORD; p, q, s : BOOL; x, y : REAL; bits : INT;
END_VAR
a := i + i;                   // expect a = -5536
d := i + i;                   // expect d = 60000
mean := (i + i) / 2;          // expect mean = 30000
dw := w + 1;                  // expect dw = 65536
p := w + 1 = 0;               // expect p = FALSE
q := TO_WORD(w + 1) = 0;      // expect q = TRUE
s := u > minus;               // expect s = TRUE
e := b1 - b2;                 // expect e = -1
c := REAL_TO_INT(r);          // expect c = -25536
x := 1.0 / zero;              // expect x = Inf
y := DWORD_TO_REAL(dw);       // expect y = 65536.0
m := MUX(i, 1, 2, 3);         // expect m = 3
bits := SHR(-i, 4) AND 16#FF; // expect bits = 173
bits.15 := bits.14;
END_PROGRAM

// run updates
PROGRAM updates
VAR table : ARRAY[0..2] OF INT; calls : INT; latch : BOOL; a, b : INT; text : STRING; END_VAR
table[Next(calls)] += 5;      // expect table[1] = 5
latch S= TRUE;
latch R= FALSE;               // expect latch = TRUE
a := calls + Next(calls);     // expect a = 3
b := Next(calls) + calls;     // expect b = 6
END_PROGRAM

FUNCTION Next : INT
VAR_IN_OUT n : INT; END_VAR
n := n + 1;
Next := n;
END_FUNCTION

PROGRAM warnings
VAR i : INT; d : DINT; w : WORD; r : REAL; l : LREAL; s : STRING(2); n : USINT; c : CTU; END_VAR
i := d;          // warning: lossy-conversion
w := i;          // warning: lossy-conversion
r := l;          // warning: lossy-conversion
i := 16#FFFF;    // warning: lossy-conversion
s := 'abc';      // warning: lossy-conversion
d := w;
i := c.CV;
c(PV := i);
FOR n := 0 TO 255 DO ; END_FOR // warning: endless-loop
END_PROGRAM

// run differences
PROGRAM differences
VAR small : USINT := 1; large : UINT := 65535; wide : DINT; END_VAR
wide := small - large; // expect wide = -65534
END_PROGRAM

PROGRAM losses
VAR count : UINT; small : INT; large : DINT; scale : REAL; END_VAR
small := count + small; // warning: lossy-conversion
scale := scale * large; // warning: lossy-conversion
scale := scale * small;
END_PROGRAM

(* A square is the same whether or not its exponent is a constant. For this LREAL, glibc's pow and
   the product are one place apart. *)
// run squares
PROGRAM squares
VAR x : LREAL := 2.759; y : REAL := -2.759; two : INT := 2; long, short : BOOL; square : REAL; END_VAR
long := EXPT(x, 2) = EXPT(x, two);    // expect long = TRUE
short := EXPT(y, 2) = EXPT(y, two);   // expect short = TRUE
square := (y - y - 1.5) ** 2;         // expect square = 2.25
END_PROGRAM
