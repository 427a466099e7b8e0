/* Forces and snapshots. */
#include "rig.h"

static const char counter[] =
    "TYPE Pair : STRUCT a, b : INT; END_STRUCT; END_TYPE\n"
    "FUNCTION Put : BOOL VAR_IN_OUT target : INT; END_VAR target := 77; END_FUNCTION\n"
    "PROGRAM main VAR\n"
    "n, seen, put, got, i : INT; w : WORD; row : ARRAY[0..2] OF INT; pair, fresh : Pair;\n"
    "s : STRING; t : TON; done : BOOL; divisor : INT := 1; END_VAR\n"
    "n := n + 1; seen := n;\n"
    "Put(put); got := put;\n"
    "w := 16#00FF;\n"
    "FOR i := 0 TO 2 DO row[i] := row[i] + 1; END_FOR;\n"
    "fresh.a := n; fresh.b := n; pair := fresh;\n"
    "s := 'program';\n"
    "t(IN := TRUE, PT := T#50ms); done := t.Q;\n"
    "i := i / divisor;\n"
    "END_PROGRAM\n";

static void force(st_sim *sim, const char *path, const char *text)
{
    st_var var = var_at(sim, path);
    OK(st_var_force_text(&var, text, &error));
}

static void release(st_sim *sim, const char *path)
{
    st_var var = var_at(sim, path);
    OK(st_var_release(&var, &error));
}

static bool is_forced(st_sim *sim, const char *path)
{
    st_var var = var_at(sim, path);
    return st_var_is_forced(&var);
}

START_TEST(a_force_holds_within_the_scan)
{
    st_sim *sim = sim_of(_i, counter);
    force(sim, "put", "5");
    force(sim, "w.0", "FALSE");
    force(sim, "w.9", "TRUE");
    force(sim, "row[1]", "-1");
    force(sim, "pair.b", "9");
    force(sim, "s", "held");
    force(sim, "t.Q", "TRUE");
    OK(st_sim_run(sim, 2, &error));
    ASSERT_JSON(sim, "got", "5");
    ASSERT_JSON(sim, "w", "766");
    ASSERT_JSON(sim, "row", "[2,-1,2]");
    ASSERT_JSON(sim, "pair", "{\"a\":2,\"b\":9}");
    ASSERT_JSON(sim, "s", "\"held\"");
    ASSERT_JSON(sim, "done", "true");
    ck_assert_int_eq(st_sim_engine(sim), engine_at(_i));
}
END_TEST

START_TEST(a_force_outlasts_what_compiled_code_remembers)
{
    st_sim *sim = sim_of(_i, "PROGRAM main VAR s : STRING; size, n, sum, i : INT; END_VAR\n"
                             "s := 'program'; size := LEN(s);\n"
                             "FOR i := 1 TO 9 DO n := i; sum := sum + n; END_FOR; END_PROGRAM");
    force(sim, "s", "held");
    force(sim, "n", "100");
    OK(st_sim_step(sim, &error));
    ASSERT_JSON(sim, "size", "4");
    ASSERT_JSON(sim, "sum", "900");
}
END_TEST

START_TEST(force_and_release_in_turn)
{
    st_sim *sim = sim_of(_i, counter);
    st_var n = var_at(sim, "n");
    for (int64_t round = 0; round < 500; round++) {
        st_value value = {ST_VALUE_INT, .integer = round};
        OK(st_var_force(&n, &value, &error));
        OK(st_sim_set(sim, "n", "-5", &error));
        OK(st_sim_run(sim, 2, &error));
        OK(st_sim_get(&value, sim, "seen", &error));
        ck_assert_int_eq(value.integer, round);
        OK(st_var_release(&n, &error));
        OK(st_sim_step(sim, &error));
        OK(st_sim_get(&value, sim, "seen", &error));
        ck_assert_int_eq(value.integer, round + 1);
    }
}
END_TEST

START_TEST(parts_are_forced_and_released_apart)
{
    st_sim *sim = sim_of(_i, counter);
    force(sim, "row", "[7, 8]");
    force(sim, "w", "16#F000");
    force(sim, "w.4", "TRUE");
    release(sim, "row[1]");
    release(sim, "w.1");
    OK(st_sim_step(sim, &error));
    ASSERT_JSON(sim, "row", "[7,9,0]");
    ASSERT_JSON(sim, "w", "61458");
    ck_assert(is_forced(sim, "row") && is_forced(sim, "w.0") && is_forced(sim, "main"));
    ck_assert(!is_forced(sim, "row[1]") && !is_forced(sim, "w.1") && !is_forced(sim, "pair"));

    force(sim, "pair", "(a := 40)");
    st_var pair = var_at(sim, "pair");
    REFUSED(st_var_force_text(&pair, "(a := 1, b := 1e9)", &error), ST_ERROR_RANGE, "at .b");
    OK(st_sim_step(sim, &error));
    ASSERT_JSON(sim, "pair", "{\"a\":40,\"b\":1}");

    release(sim, "main");
    ck_assert(!is_forced(sim, "main"));
    OK(st_sim_step(sim, &error));
    ASSERT_JSON(sim, "row", "[8,11,1]");
}
END_TEST

START_TEST(a_restored_run_repeats_itself)
{
    st_sim *sim = sim_of(_i, counter);
    OK(st_sim_run(sim, 3, &error));
    force(sim, "row[0]", "50");
    st_snapshot *snapshot = NULL;
    OK(st_sim_snapshot(&snapshot, sim, &error));
    OK(st_sim_run(sim, 2, &error));
    const char *first = json_of(sim, NULL);
    ASSERT_JSON(sim, "t.ET", "\"T#40ms\"");

    release(sim, "row");
    force(sim, "n", "1000");
    OK(st_sim_run(sim, 10, &error));
    st_sim *sims[] = {sim, sim_of(1 - _i, counter)};
    for (size_t i = 0; i < 2; i++) {
        OK(st_sim_restore(sims[i], snapshot, &error));
        ck_assert_uint_eq(st_sim_scans(sims[i]), 3);
        ck_assert_int_eq(st_sim_time(sims[i]), 30 * MS);
        OK(st_sim_run(sims[i], 2, &error));
        ASSERT_JSON(sims[i], NULL, first);
    }
    st_snapshot_free(snapshot);
}
END_TEST

START_TEST(a_snapshot_has_the_fault_state)
{
    st_sim *sim = sim_of(_i, counter);
    st_snapshot *sound = NULL;
    st_snapshot *faulted = NULL;
    OK(st_sim_snapshot(&sound, sim, &error));
    OK(st_sim_set(sim, "divisor", "0", &error));
    REFUSED(st_sim_step(sim, &error), ST_ERROR_FAULT, "main.st:13:");
    OK(st_sim_snapshot(&faulted, sim, &error));

    OK(st_sim_restore(sim, sound, &error));
    ck_assert_ptr_null(st_sim_fault(sim));
    OK(st_sim_step(sim, &error));
    OK(st_sim_restore(sim, faulted, &error));
    REFUSED(st_sim_step(sim, &error), ST_ERROR_FAULT, "main.st:13:");
    st_snapshot_free(sound);
    st_snapshot_free(faulted);
}
END_TEST

START_TEST(another_programs_snapshot_is_refused)
{
    const char *adds = "PROGRAM main VAR n : INT; END_VAR n := n + 1; END_PROGRAM";
    const char *adds_more = "PROGRAM main VAR n : INT; END_VAR n := n + 2; END_PROGRAM";
    st_snapshot *snapshot = NULL;
    OK(st_sim_snapshot(&snapshot, sim_of(0, adds), &error));
    REFUSED(st_sim_restore(sim_of(0, adds_more), snapshot, &error), ST_ERROR_ARGUMENT, "another");
    st_sim *slower =
        sim_with(0, project_of(adds, ST_DIALECT_CODESYS), (st_sim_options){.cycle = 20 * MS});
    REFUSED(st_sim_restore(slower, snapshot, &error), ST_ERROR_ARGUMENT, "cycle");
    st_snapshot_free(snapshot);
}
END_TEST

TCase *forcing_case(void)
{
    TCase *tcase = rig_case("forcing");
    ADD_ON_ENGINES(tcase, a_force_holds_within_the_scan);
    ADD_ON_ENGINES(tcase, a_force_outlasts_what_compiled_code_remembers);
    ADD_ON_ENGINES(tcase, force_and_release_in_turn);
    ADD_ON_ENGINES(tcase, parts_are_forced_and_released_apart);
    ADD_ON_ENGINES(tcase, a_restored_run_repeats_itself);
    ADD_ON_ENGINES(tcase, a_snapshot_has_the_fault_state);
    tcase_add_test(tcase, another_programs_snapshot_is_refused);
    return tcase;
}
