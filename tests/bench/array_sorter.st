(* Parcel sorter: a shift register of records along the belt, a routing table, a tariff map, a moving
   average and a search of the rack for the nearest free slot. *)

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
  T_Parcel : STRUCT
    id : DINT;
    weight : INT;
    chute : INT;
    present : BOOL;
  END_STRUCT;
  T_Belt : ARRAY[1..40] OF T_Parcel;
  T_Rack : STRUCT
    slots : ARRAY[1..6, 1..20] OF INT;
  END_STRUCT;
END_TYPE

(* The chute for a postcode, by binary search of the first code of each district. *)
FUNCTION_BLOCK FB_Router
  VAR_INPUT code : INT; END_VAR
  VAR_OUTPUT chute : INT; END_VAR
  VAR
    firsts : ARRAY[0..15] OF INT :=
      [0, 450, 980, 1500, 2210, 2800, 3333, 4100, 4800, 5250, 6000, 6900, 7400, 8100, 8800, 9500];
    chutes : ARRAY[0..15] OF INT := [3, 1, 4, 1, 5, 8, 2, 6, 5, 3, 7, 8, 2, 7, 6, 4];
    low, high, middle : INT;
  END_VAR
  low := 0;
  high := 15;
  WHILE low < high DO
    middle := (low + high + 1) / 2;
    IF firsts[middle] <= code THEN
      low := middle;
    ELSE
      high := middle - 1;
    END_IF;
  END_WHILE;
  chute := chutes[low];
END_FUNCTION_BLOCK

FUNCTION_BLOCK FB_Average
  VAR_INPUT sample, count : INT; END_VAR
  VAR_OUTPUT mean, least, most : INT; END_VAR
  VAR samples : ARRAY[1..50] OF INT; i : INT; sum : DINT; END_VAR
  FOR i := count TO 2 BY -1 DO
    samples[i] := samples[i - 1];
  END_FOR;
  samples[1] := sample;
  sum := 0;
  least := 32767;
  most := 0;
  FOR i := 1 TO count DO
    sum := sum + INT_TO_DINT(samples[i]);
    IF samples[i] < least THEN
      least := samples[i];
    END_IF;
    IF samples[i] > most THEN
      most := samples[i];
    END_IF;
  END_FOR;
  mean := DINT_TO_INT(sum / INT_TO_DINT(count));
END_FUNCTION_BLOCK

(* Puts a load in the free slot that the crane reaches first. *)
FUNCTION_BLOCK FB_Crane
  VAR_INPUT load : INT; END_VAR
  VAR_IN_OUT rack : T_Rack; END_VAR
  VAR_OUTPUT level : INT := 1; bay : INT := 1; END_VAR
  VAR i, j, cost, best, bestLevel, bestBay : INT; END_VAR
  best := 1000;
  FOR i := 1 TO 6 DO
    FOR j := 1 TO 20 DO
      IF rack.slots[i, j] = 0 THEN
        cost := MAX(3 * ABS(i - level), ABS(j - bay));
        IF cost < best THEN
          best := cost;
          bestLevel := i;
          bestBay := j;
        END_IF;
      END_IF;
    END_FOR;
  END_FOR;
  IF best < 1000 THEN
    level := bestLevel;
    bay := bestBay;
    rack.slots[level, bay] := load;
  END_IF;
END_FUNCTION_BLOCK

PROGRAM main
  VAR_OUTPUT checksum : UDINT; END_VAR
  VAR
    seed : UDINT := 2718;
    belt : T_Belt;
    nothing : T_Parcel;
    rack : T_Rack;
    router : FB_Router;
    scale : FB_Average;
    crane : FB_Crane;
    tariff : ARRAY[1..8, 0..3] OF DINT;
    takings : ARRAY[1..8] OF DINT;
    serial, total, onBelt : DINT;
    i, j, place : INT;
  END_VAR
  IF serial = 0 THEN
    FOR i := 1 TO 8 DO
      FOR j := 0 TO 3 DO
        tariff[i, j] := INT_TO_DINT(300 + 45 * i + 120 * j);
      END_FOR;
    END_FOR;
    serial := 1;
  END_IF;

  (* The belt moves on by one cell, and most cells get a parcel *)
  FOR i := 40 TO 2 BY -1 DO
    belt[i] := belt[i - 1];
  END_FOR;
  belt[1] := nothing;
  seed := F_Next(seed);
  IF seed / 65536 < 50000 THEN
    serial := serial MOD 1000000 + 1;
    router(code := UDINT_TO_INT(seed / 256 MOD 10000));
    belt[1].id := serial;
    belt[1].weight := UDINT_TO_INT(seed / 4096 MOD 3999) + 1;
    belt[1].chute := router.chute;
    belt[1].present := TRUE;
  END_IF;
  scale(sample := belt[2].weight, count := 32);

  FOR i := 1 TO 8 DO
    place := 4 * i + 6;
    IF belt[place].present AND belt[place].chute = i THEN
      takings[i] := (takings[i] + tariff[i, belt[place].weight / 1000]) MOD 1000000;
      IF i = 8 THEN
        crane(load := belt[place].weight, rack := rack);
      END_IF;
      belt[place] := nothing;
    END_IF;
  END_FOR;
  seed := F_Next(seed);
  IF seed / 65536 < 16000 THEN
    rack.slots[UDINT_TO_INT(seed / 256 MOD 6) + 1, UDINT_TO_INT(seed / 4096 MOD 20) + 1] := 0;
  END_IF;

  onBelt := 0;
  FOR i := 1 TO 40 DO
    onBelt := onBelt + INT_TO_DINT(belt[i].weight);
  END_FOR;
  total := 0;
  FOR i := 1 TO 8 DO
    total := total + takings[i];
  END_FOR;
  checksum := F_Mix(checksum, DINT_TO_UDINT(total + onBelt + belt[9].id));
  checksum := F_Mix(checksum, INT_TO_UDINT(scale.mean + scale.most - scale.least + crane.bay));
END_PROGRAM
