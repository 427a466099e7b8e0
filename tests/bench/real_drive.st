(* Winder drive: a jerk-limited ramp, notch filters, a Kalman observer and vibration statistics in
   LREAL, with analogue values scaled from and to INT. *)

(* Folds one value into a running checksum, modulo 2^32. *)
FUNCTION F_Mix : UDINT
  VAR_INPUT acc : UDINT; item : UDINT; END_VAR
  F_Mix := acc * 1000003 + item;
END_FUNCTION

(* Linear congruential generator, modulo 2^32. Use the high bits. *)
FUNCTION F_Next : UDINT
  VAR_INPUT seed : UDINT; END_VAR
  F_Next := seed * 1664525 + 1013904223;
END_FUNCTION

TYPE
  T_Biquad : STRUCT
    b0 : LREAL;
    b1 : LREAL;
    b2 : LREAL;
    a1 : LREAL;
    a2 : LREAL;
    z1 : LREAL;
    z2 : LREAL;
  END_STRUCT;
  T_Matrix : ARRAY[1..3, 1..3] OF LREAL;
END_TYPE

FUNCTION F_Scale : REAL
  VAR_INPUT raw : INT; low, high : REAL; END_VAR
  VAR CONSTANT fullScale : REAL := 27648.0; END_VAR
  F_Scale := low + (high - low) * INT_TO_REAL(LIMIT(0, raw, 27648)) / fullScale;
END_FUNCTION

FUNCTION F_Unscale : INT
  VAR_INPUT measured, low, high : REAL; END_VAR
  VAR CONSTANT fullScale : REAL := 27648.0; END_VAR
  F_Unscale := TRUNC(LIMIT(0.0, (measured - low) / (high - low), 1.0) * fullScale);
END_FUNCTION

FUNCTION_BLOCK FB_Ramp
  VAR_INPUT target, most, jerk : LREAL; END_VAR
  VAR_OUTPUT speed, rate : LREAL; END_VAR
  VAR gap, allowed : LREAL; END_VAR
  gap := target - speed;
  allowed := MIN(most, SQRT(2.0 * jerk * ABS(gap)));
  IF gap < 0.0 THEN
    allowed := -allowed;
  END_IF;
  rate := LIMIT(rate - jerk * 0.01, allowed, rate + jerk * 0.01);
  speed := speed + rate * 0.01;
END_FUNCTION_BLOCK

FUNCTION_BLOCK FB_Notches
  VAR_INPUT x : LREAL; END_VAR
  VAR_OUTPUT y : LREAL; END_VAR
  VAR stages : ARRAY[1..4] OF T_Biquad; ready : BOOL; i : INT; u, c : LREAL; END_VAR
  IF NOT ready THEN
    FOR i := 1 TO 4 DO
      c := 1.2 - 0.55 * INT_TO_LREAL(i);
      stages[i].b0 := 0.9;
      stages[i].b1 := -0.9 * c;
      stages[i].b2 := 0.9;
      stages[i].a1 := -0.9 * c;
      stages[i].a2 := 0.8;
    END_FOR;
    ready := TRUE;
  END_IF;
  y := x;
  FOR i := 1 TO 4 DO
    u := y;
    y := stages[i].b0 * u + stages[i].z1;
    stages[i].z1 := stages[i].b1 * u - stages[i].a1 * y + stages[i].z2;
    stages[i].z2 := stages[i].b2 * u - stages[i].a2 * y;
  END_FOR;
END_FUNCTION_BLOCK

(* Estimates speed, acceleration and jerk from the speed. *)
FUNCTION_BLOCK FB_Observer
  VAR_INPUT measured : LREAL; END_VAR
  VAR_OUTPUT speed, acceleration : LREAL; END_VAR
  VAR
    a, p, ap : T_Matrix;
    x, gain, top : ARRAY[1..3] OF LREAL;
    i, j, k : INT;
    sum, surprise : LREAL;
  END_VAR
  FOR i := 1 TO 3 DO
    a[i, i] := 1.0;
  END_FOR;
  a[1, 2] := 0.01;
  a[2, 3] := 0.01;
  x[1] := x[1] + 0.01 * x[2];
  x[2] := x[2] + 0.01 * x[3];
  FOR i := 1 TO 3 DO
    FOR j := 1 TO 3 DO
      sum := 0.0;
      FOR k := 1 TO 3 DO
        sum := sum + a[i, k] * p[k, j];
      END_FOR;
      ap[i, j] := sum;
    END_FOR;
  END_FOR;
  FOR i := 1 TO 3 DO
    FOR j := 1 TO 3 DO
      sum := 0.0;
      FOR k := 1 TO 3 DO
        sum := sum + ap[i, k] * a[j, k];
      END_FOR;
      p[i, j] := sum;
    END_FOR;
    p[i, i] := p[i, i] + 0.002;
  END_FOR;
  surprise := measured - x[1];
  FOR i := 1 TO 3 DO
    gain[i] := p[i, 1] / (p[1, 1] + 0.5);
    top[i] := p[1, i];
    x[i] := x[i] + gain[i] * surprise;
  END_FOR;
  FOR i := 1 TO 3 DO
    FOR j := 1 TO 3 DO
      p[i, j] := p[i, j] - gain[i] * top[j];
    END_FOR;
  END_FOR;
  speed := x[1];
  acceleration := x[2];
END_FUNCTION_BLOCK

FUNCTION_BLOCK FB_Vibration
  VAR_INPUT sample : LREAL; END_VAR
  VAR_OUTPUT rms, crest : LREAL; END_VAR
  VAR mean, square, peak : LREAL; END_VAR
  mean := mean + (sample - mean) * 0.02;
  square := square + ((sample - mean) * (sample - mean) - square) * 0.02;
  peak := MAX(peak * 0.995, ABS(sample - mean));
  rms := SQRT(square);
  IF rms > 1.0E-6 THEN
    crest := peak / rms;
  END_IF;
END_FUNCTION_BLOCK

FUNCTION_BLOCK FB_Axis
  VAR_INPUT target : LREAL; noise : INT; END_VAR
  VAR_OUTPUT torque : INT; crest : LREAL; END_VAR
  VAR
    profile : FB_Ramp;
    notches : FB_Notches;
    observer : FB_Observer;
    vibration : FB_Vibration;
    shaft, error, stored, demand : LREAL;
    tacho : INT;
  END_VAR
  tacho := F_Unscale(LREAL_TO_REAL(shaft), -20.0, 180.0) + noise;
  profile(target := target, most := 25.0, jerk := 40.0);
  notches(x := REAL_TO_LREAL(F_Scale(tacho, -20.0, 180.0)));
  observer(measured := notches.y);
  vibration(sample := notches.y - observer.speed);
  error := profile.speed - observer.speed;
  stored := LIMIT(-40.0, stored + error * 0.004, 40.0);
  demand := LIMIT(-90.0, 1.2 * error + stored + profile.rate - 0.1 * observer.acceleration, 90.0);
  torque := F_Unscale(LREAL_TO_REAL(demand), -100.0, 100.0);
  shaft := shaft + (demand - 0.1 * shaft) * 0.01;
  crest := vibration.crest;
END_FUNCTION_BLOCK

PROGRAM main
  VAR_OUTPUT checksum : UDINT; END_VAR
  VAR
    seed : UDINT := 31337;
    unwinder, rewinder : FB_Axis;
    line : LREAL := 60.0;
    level : DINT;
  END_VAR
  seed := F_Next(seed);
  IF seed / 65536 < 60 THEN
    line := UDINT_TO_LREAL(seed / 256 MOD 140);
  END_IF;
  unwinder(target := line, noise := UDINT_TO_INT(seed / 67108864));
  seed := F_Next(seed);
  rewinder(target := line * 1.02, noise := UDINT_TO_INT(seed / 67108864));
  level := TRUNC((unwinder.crest + rewinder.crest) * 1000.0);
  checksum := F_Mix(checksum, INT_TO_UDINT(unwinder.torque) + DINT_TO_UDINT(level));
  checksum := F_Mix(checksum, INT_TO_UDINT(rewinder.torque));
END_PROGRAM
