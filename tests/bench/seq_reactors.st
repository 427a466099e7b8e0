(* Six batch reactors that follow recipes from a table, under a mode manager, and share one dosing
   line and one discharge line. *)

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
  T_Mode : (IDLE, RUNNING, HOLDING, HELD, ABORTING, COMPLETE);
  T_Phase : (DOSE, HEAT, STIR, COOL, DISCHARGE, FINISH);
  T_Operation : STRUCT
    phase : T_Phase;
    target : INT;
    duration : TIME;
  END_STRUCT;
  T_Recipe : STRUCT
    operations : ARRAY[1..8] OF T_Operation;
  END_STRUCT;
  T_Lines : STRUCT
    dosing : INT;
    discharge : INT;
  END_STRUCT;
END_TYPE

FUNCTION_BLOCK FB_Modes
  VAR_INPUT start, hold, resume, abort, done, safe : BOOL; END_VAR
  VAR_OUTPUT mode : T_Mode; END_VAR
  CASE mode OF
    IDLE:
      IF start THEN mode := RUNNING; END_IF;
    RUNNING:
      IF abort THEN
        mode := ABORTING;
      ELSIF hold THEN
        mode := HOLDING;
      ELSIF done THEN
        mode := COMPLETE;
      END_IF;
    HOLDING:
      IF safe THEN mode := HELD; END_IF;
    HELD:
      IF abort THEN
        mode := ABORTING;
      ELSIF resume THEN
        mode := RUNNING;
      END_IF;
    ABORTING:
      IF safe THEN mode := COMPLETE; END_IF;
    COMPLETE:
      mode := IDLE;
  END_CASE;
END_FUNCTION_BLOCK

FUNCTION_BLOCK FB_Reactor
  VAR_INPUT number, order : INT; END_VAR
  VAR_IN_OUT recipe : T_Recipe; lines : T_Lines; END_VAR
  VAR_OUTPUT position : INT := 1; level, warmth, batches : INT; END_VAR
  VAR
    modes : FB_Modes;
    operation : T_Operation;
    dwell, watchdog, settle : TON;
    stage : INT;
    inlet, steam, water, outlet, stirrer, done : BOOL;
  END_VAR
  settle(IN := NOT (inlet OR steam OR outlet), PT := T#200ms);
  modes(start := order < 40, hold := order = 41, resume := order > 960, abort := watchdog.Q,
        done := done, safe := settle.Q);
  inlet := FALSE;
  steam := FALSE;
  water := FALSE;
  outlet := FALSE;
  IF modes.mode = RUNNING THEN
    CASE stage OF
      0:
        operation := recipe.operations[position];
        stage := 10;
      10:
        CASE operation.phase OF
          DOSE:
            IF lines.dosing = 0 THEN lines.dosing := number; END_IF;
            IF lines.dosing = number THEN stage := 20; END_IF;
          HEAT: stage := 30;
          STIR: stage := 40;
          COOL: stage := 50;
          DISCHARGE:
            IF lines.discharge = 0 THEN lines.discharge := number; END_IF;
            IF lines.discharge = number THEN stage := 60; END_IF;
          FINISH: done := TRUE;
        END_CASE;
      20:
        inlet := level < operation.target;
        IF NOT inlet THEN stage := 90; END_IF;
      30:
        steam := warmth < operation.target;
        IF NOT steam THEN stage := 40; END_IF;
      40:
        stirrer := TRUE;
        IF dwell.Q THEN stage := 90; END_IF;
      50:
        water := warmth > operation.target;
        IF NOT water THEN stage := 90; END_IF;
      60:
        stirrer := FALSE;
        outlet := level > 0;
        IF NOT outlet THEN stage := 90; END_IF;
      90:
        position := MIN(position + 1, 8);
        stage := 0;
    END_CASE;
  ELSIF modes.mode = COMPLETE THEN
    batches := (batches + 1) MOD 1000;
    position := 1;
    stage := 0;
    done := FALSE;
  END_IF;
  IF stage = 0 AND lines.dosing = number THEN lines.dosing := 0; END_IF;
  IF stage = 0 AND lines.discharge = number THEN lines.discharge := 0; END_IF;
  dwell(IN := stage = 40 AND modes.mode = RUNNING, PT := operation.duration);
  watchdog(IN := stage = 10, PT := T#6s);

  IF inlet THEN level := level + 7; END_IF;
  IF outlet THEN level := MAX(level - 11, 0); END_IF;
  IF steam THEN warmth := warmth + 3; END_IF;
  IF water THEN warmth := warmth - 4; END_IF;
END_FUNCTION_BLOCK

PROGRAM main
  VAR_OUTPUT checksum : UDINT; END_VAR
  VAR
    seed : UDINT := 1618;
    resin, lacquer : T_Recipe;
    lines : T_Lines;
    r1, r2, r3, r4, r5, r6 : FB_Reactor;
    i : INT;
    ready : BOOL;
  END_VAR
  IF NOT ready THEN
    FOR i := 1 TO 8 DO
      CASE i OF
        1, 3: resin.operations[i].phase := DOSE;
        2, 4: resin.operations[i].phase := HEAT;
        5: resin.operations[i].phase := STIR;
        6: resin.operations[i].phase := COOL;
        7: resin.operations[i].phase := DISCHARGE;
      ELSE
        resin.operations[i].phase := FINISH;
      END_CASE;
      resin.operations[i].target := SEL(i = 6, 200 * i, 150);
      resin.operations[i].duration := T#1s200ms;
      lacquer.operations[i] := resin.operations[i];
      lacquer.operations[i].target := SEL(i = 6, 130 * i, 90);
      lacquer.operations[i].duration := T#700ms;
    END_FOR;
    ready := TRUE;
  END_IF;

  seed := F_Next(seed);
  r1(number := 1, order := UDINT_TO_INT(seed / 4194304), recipe := resin, lines := lines);
  r2(number := 2, order := UDINT_TO_INT(seed / 4096 MOD 1024), recipe := lacquer, lines := lines);
  seed := F_Next(seed);
  r3(number := 3, order := UDINT_TO_INT(seed / 4194304), recipe := resin, lines := lines);
  r4(number := 4, order := UDINT_TO_INT(seed / 4096 MOD 1024), recipe := lacquer, lines := lines);
  seed := F_Next(seed);
  r5(number := 5, order := UDINT_TO_INT(seed / 4194304), recipe := resin, lines := lines);
  r6(number := 6, order := UDINT_TO_INT(seed / 4096 MOD 1024), recipe := lacquer, lines := lines);

  checksum := F_Mix(checksum, INT_TO_UDINT(r1.level + r2.warmth + r3.position + r4.batches));
  checksum := F_Mix(checksum, INT_TO_UDINT(r5.level + r6.warmth + lines.dosing + lines.discharge));
END_PROGRAM
