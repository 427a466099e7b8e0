(* Motor control centre: 12 feeders run from a table, fieldbus words packed and unpacked bit by bit,
   and an annunciator with first-out logic. *)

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
  T_Feeder : STRUCT
    control : WORD;
    status : WORD;
    contactor : BOOL;
    overload : BOOL;
    starts : INT;
    delay : TIME;
  END_STRUCT;
END_TYPE

FUNCTION F_Bit : BOOL
  VAR_INPUT bits : WORD; number : INT; END_VAR
  F_Bit := (SHR(bits, number) AND 16#0001) = 16#0001;
END_FUNCTION

FUNCTION F_WithBit : WORD
  VAR_INPUT bits : WORD; number : INT; state : BOOL; END_VAR
  IF state THEN
    F_WithBit := bits OR SHL(WORD#1, number);
  ELSE
    F_WithBit := bits AND NOT SHL(WORD#1, number);
  END_IF;
END_FUNCTION

(* A direct-on-line starter with feedback supervision and a restart lock. *)
FUNCTION_BLOCK FB_Starter
  VAR_INPUT healthy : BOOL; END_VAR
  VAR_IN_OUT feeder : T_Feeder; END_VAR
  VAR_OUTPUT coil, tripped : BOOL; END_VAR
  VAR
    startEdge : R_TRIG;
    stopEdge : R_TRIG;
    noFeedback, overloaded : TON;
    cooling : TOF;
    trip : SR;
    wanted, acknowledge, manual : BOOL;
    status : WORD;
  END_VAR
  wanted := F_Bit(feeder.control, 0);
  acknowledge := F_Bit(feeder.control, 3);
  manual := F_Bit(feeder.control, 5) AND F_Bit(feeder.control, 6);
  startEdge(CLK := wanted AND NOT cooling.Q);
  noFeedback(IN := coil XOR feeder.contactor, PT := feeder.delay);
  overloaded(IN := feeder.overload AND coil, PT := T#300ms);
  trip(S1 := noFeedback.Q OR overloaded.Q, R := acknowledge AND NOT feeder.overload);
  tripped := trip.Q1;
  coil := (startEdge.Q OR coil OR manual) AND (wanted OR manual) AND healthy AND NOT tripped;
  stopEdge(CLK := NOT coil);
  cooling(IN := stopEdge.Q, PT := T#1s500ms);
  IF startEdge.Q AND coil THEN
    feeder.starts := (feeder.starts + 1) MOD 10000;
  END_IF;
  status := F_WithBit(16#0000, 0, coil);
  status := F_WithBit(status, 1, feeder.contactor);
  status := F_WithBit(status, 2, cooling.Q);
  status := F_WithBit(status, 4, manual);
  feeder.status := F_WithBit(status, 7, tripped);
END_FUNCTION_BLOCK

(* Sixteen windows. The first alarm flashes until it is acknowledged. *)
FUNCTION_BLOCK FB_Annunciator
  VAR_INPUT alarms : WORD; acknowledge : BOOL; END_VAR
  VAR_OUTPUT lamps : WORD; horn : BOOL; END_VAR
  VAR
    previous, unseen, first : WORD;
    flashOn, flashOff : TON;
    hornPulse : TP;
    i : INT;
  END_VAR
  flashOn(IN := NOT flashOff.Q, PT := T#250ms);
  flashOff(IN := flashOn.Q, PT := T#250ms);
  unseen := unseen OR (alarms AND NOT previous);
  previous := alarms;
  IF first = 16#0000 THEN
    FOR i := 0 TO 15 DO
      IF F_Bit(unseen, i) THEN
        first := F_WithBit(first, i, TRUE);
        EXIT;
      END_IF;
    END_FOR;
  END_IF;
  IF acknowledge THEN
    unseen := 16#0000;
    first := 16#0000;
  END_IF;
  hornPulse(IN := unseen <> 16#0000, PT := T#2s);
  horn := hornPulse.Q;
  lamps := SEL(flashOn.Q, (alarms OR unseen) AND NOT first, alarms OR unseen);
END_FUNCTION_BLOCK

PROGRAM main
  VAR_OUTPUT checksum : UDINT; END_VAR
  VAR
    seed : UDINT := 4711;
    feeders : ARRAY[1..12] OF T_Feeder;
    m1, m2, m3, m4, m5, m6, m7, m8, m9, m10, m11, m12 : FB_Starter;
    panel : FB_Annunciator;
    outage : TP;
    trips : CTU;
    alarms : WORD;
    i, chosen, running : INT;
    ready : BOOL;
  END_VAR
  IF NOT ready THEN
    FOR i := 1 TO 12 DO
      feeders[i].delay := SEL(i MOD 3 = 0, T#200ms, T#450ms);
    END_FOR;
    ready := TRUE;
  END_IF;

  (* The control system rewrites one control word now and then *)
  seed := F_Next(seed);
  chosen := UDINT_TO_INT(seed / 16777216) + 1;
  IF chosen <= 12 THEN
    feeders[chosen].control := UDINT_TO_WORD(seed / 256 MOD 256);
    feeders[chosen].overload := seed / 65536 MOD 16 = 0;
  END_IF;
  outage(IN := seed / 65536 = 77, PT := T#3s);

  m1(healthy := NOT outage.Q, feeder := feeders[1]);
  m2(healthy := NOT outage.Q, feeder := feeders[2]);
  m3(healthy := NOT outage.Q, feeder := feeders[3]);
  m4(healthy := NOT outage.Q, feeder := feeders[4]);
  m5(healthy := NOT outage.Q, feeder := feeders[5]);
  m6(healthy := NOT outage.Q, feeder := feeders[6]);
  m7(healthy := NOT outage.Q, feeder := feeders[7]);
  m8(healthy := NOT outage.Q, feeder := feeders[8]);
  m9(healthy := NOT outage.Q, feeder := feeders[9]);
  m10(healthy := NOT outage.Q, feeder := feeders[10]);
  m11(healthy := NOT outage.Q, feeder := feeders[11]);
  m12(healthy := NOT outage.Q, feeder := feeders[12]);

  alarms := 16#0000;
  running := 0;
  FOR i := 1 TO 12 DO
    IF NOT F_Bit(feeders[i].control, 7) OR NOT F_Bit(feeders[i].control, 2) THEN
      feeders[i].contactor := F_Bit(feeders[i].status, 0);
    END_IF;
    IF F_Bit(feeders[i].status, 7) THEN
      alarms := F_WithBit(alarms, i - 1, TRUE);
    END_IF;
    IF feeders[i].contactor THEN
      running := running + 1;
    END_IF;
  END_FOR;
  panel(alarms := alarms, acknowledge := chosen = 200);
  trips(CU := panel.horn, R := trips.Q, PV := 500);

  chosen := chosen MOD 12 + 1;
  checksum := F_Mix(checksum, WORD_TO_UDINT(panel.lamps) + INT_TO_UDINT(running + trips.CV));
  checksum := F_Mix(checksum, WORD_TO_UDINT(feeders[chosen].status));
  checksum := F_Mix(checksum, INT_TO_UDINT(feeders[chosen].starts));
END_PROGRAM
