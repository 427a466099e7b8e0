(* Alarm texts for an operator panel: templates filled in, a log of the last lines, a filter, and
   commands typed in either case. No string grows beyond 80 characters. *)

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
  T_Entry : STRUCT
    line : STRING;
    number : INT;
  END_STRUCT;
END_TYPE

(* The text with its first `mark` replaced. *)
FUNCTION F_Fill : STRING
  VAR_INPUT text, mark, filling : STRING; END_VAR
  VAR place : INT; END_VAR
  place := FIND(text, mark);
  IF place > 0 THEN
    F_Fill := INSERT(DELETE(text, LEN(mark), place), filling, place - 1);
  ELSE
    F_Fill := text;
  END_IF;
END_FUNCTION

FUNCTION F_TwoDigits : STRING
  VAR_INPUT number : DINT; END_VAR
  F_TwoDigits := RIGHT(CONCAT('0', DINT_TO_STRING(number)), 2);
END_FUNCTION

(* Tenths as a decimal fraction. *)
FUNCTION F_Tenths : STRING
  VAR_INPUT tenths : DINT; END_VAR
  VAR digits : STRING; END_VAR
  digits := DINT_TO_STRING(tenths + 10);
  F_Tenths := INSERT(digits, '.', LEN(digits) - 1);
END_FUNCTION

FUNCTION F_Trimmed : STRING
  VAR_INPUT text : STRING; END_VAR
  WHILE LEFT(text, 1) = ' ' DO
    text := DELETE(text, 1, 1);
  END_WHILE;
  WHILE RIGHT(text, 1) = ' ' DO
    text := LEFT(text, LEN(text) - 1);
  END_WHILE;
  F_Trimmed := text;
END_FUNCTION

FUNCTION F_Upper : STRING
  VAR_INPUT text : STRING; END_VAR
  VAR i, place : INT; letter : STRING; END_VAR
  F_Upper := '';
  FOR i := 1 TO LEN(text) DO
    letter := MID(text, 1, i);
    place := FIND('abcdefghijklmnopqrstuvwxyz', letter);
    IF place > 0 THEN
      letter := MID('ABCDEFGHIJKLMNOPQRSTUVWXYZ', 1, place);
    END_IF;
    F_Upper := CONCAT(F_Upper, letter);
  END_FOR;
END_FUNCTION

PROGRAM main
  VAR_OUTPUT checksum : UDINT; END_VAR
  VAR
    seed : UDINT := 8080;
    templates : ARRAY[0..3] OF STRING := [
      '{tag}: level {value} above limit',
      'Motor {tag} overloaded at {value} A',
      '{tag} no feedback after {value} s',
      'Temperature {value} C at {tag} too high'];
    areas : ARRAY[0..4] OF STRING := ['MIXER', 'SILO', 'DRYER', 'PACKER', 'CIP'];
    typed : ARRAY[0..3] OF STRING := ['  ack 12 ', 'Show silo', ' show Dryer  ', 'ACK 7'];
    history : ARRAY[1..8] OF T_Entry;
    wanted : STRING := 'SILO';
    tag, stamp, line, command, verb : STRING;
    seconds, dice : DINT;
    i, blank, shown, acknowledged : INT;
  END_VAR
  seed := F_Next(seed);
  dice := UDINT_TO_DINT(seed / 65536);
  seconds := (seconds + 7) MOD 86400;

  stamp := CONCAT(F_TwoDigits(seconds / 3600), ':', F_TwoDigits(seconds / 60 MOD 60), ':',
                  F_TwoDigits(seconds MOD 60));
  tag := CONCAT(areas[dice MOD 5], '-', DINT_TO_STRING(100 + dice / 5 MOD 40));
  line := F_Fill(templates[dice / 200 MOD 4], '{tag}', tag);
  line := F_Fill(line, '{value}', F_Tenths(dice / 16));
  FOR i := 8 TO 2 BY -1 DO
    history[i] := history[i - 1];
  END_FOR;
  history[1].line := CONCAT(stamp, ' ', line);
  history[1].number := DINT_TO_INT(dice MOD 16);

  IF dice MOD 3 = 0 THEN
    command := F_Upper(F_Trimmed(typed[dice / 3 MOD 4]));
    blank := FIND(command, ' ');
    verb := LEFT(command, blank - 1);
    IF verb = 'ACK' THEN
      acknowledged := STRING_TO_INT(RIGHT(command, LEN(command) - blank));
    ELSIF verb = 'SHOW' THEN
      wanted := MID(command, LEN(command) - blank, blank + 1);
    END_IF;
  END_IF;

  shown := 0;
  FOR i := 1 TO 8 DO
    IF history[i].number <> acknowledged AND FIND(history[i].line, wanted) > 0 THEN
      shown := shown + LEN(history[i].line);
    END_IF;
  END_FOR;
  IF MID(history[1].line, 12, 10) > tag THEN
    shown := shown + 1000;
  END_IF;
  checksum := F_Mix(checksum, INT_TO_UDINT(shown + FIND(history[1].line, '.')));
  checksum := F_Mix(checksum, INT_TO_UDINT(STRING_TO_INT(MID(history[1].line, 2, 7))));
END_PROGRAM
