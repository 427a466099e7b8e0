/* Recording, and driving inputs. */
#include "rig.h"

static const char signals[] =
    "TYPE Pair : STRUCT on : BOOL; m : ARRAY[1..2, 0..0] OF INT; END_STRUCT; END_TYPE\n"
    "FUNCTION_BLOCK Look VAR_IN_OUT v : INT; END_VAR END_FUNCTION_BLOCK\n"
    "PROGRAM main VAR n : INT; pair : Pair; w : WORD; s : STRING(30); look : Look; END_VAR\n"
    "VAR CONSTANT k : INT := 1; END_VAR\n"
    "n := n + k; pair.m[2, 0] := n / 3; pair.on := n = 2; w.0 := n >= 2; w.9 := n >= 4;\n"
    "IF n = 2 THEN s := 'more than eight bytes'; look(v := pair.m[2, 0]); END_IF;\n"
    "IF n = 4 THEN s := 'more than eight bites'; END_IF;\n"
    "END_PROGRAM\n";

START_TEST(only_changes_are_recorded)
{
    st_sim *sim = sim_of(_i, signals);
    const char *paths[] = {"pair", "w.9", "s", "PAIR.on", "look.v"};
    OK(st_sim_record(sim, paths, 5, &error));
    OK(st_sim_run(sim, 5, &error));
    ck_assert_str_eq(changes_of(sim),
                     "0ms pair.on=FALSE, 0ms pair.m[1,0]=0, 0ms pair.m[2,0]=0, 0ms w.9=FALSE, "
                     "0ms s='', 10ms pair.on=TRUE, 10ms s='more than eight bytes', 10ms look.v=0, "
                     "20ms pair.on=FALSE, 20ms pair.m[2,0]=1, 20ms look.v=1, 30ms w.9=TRUE, "
                     "30ms s='more than eight bites', end 50ms");
    ck_assert_ptr_null(st_sim_take_trace(sim));
}
END_TEST

START_TEST(the_default_is_the_entrys_variables)
{
    st_sim *sim = sim_of(_i, signals);
    OK(st_sim_run(sim, 6, &error));
    OK(st_sim_record(sim, NULL, 0, &error));
    REFUSED(st_sim_record(sim, (const char *[]){"pear"}, 1, &error), ST_ERROR_NOT_FOUND, "pear");
    OK(st_sim_run(sim, 2, &error));
    ck_assert_str_eq(changes_of(sim),
                     "60ms n=7, 60ms pair.on=FALSE, 60ms pair.m[1,0]=0, 60ms pair.m[2,0]=2, "
                     "60ms w=513, 60ms s='more than eight bites', 70ms n=8, end 80ms");
}
END_TEST

START_TEST(a_recording_stops_at_its_limit_or_a_restore)
{
    st_sim *sim = sim_of(_i, signals);
    st_snapshot *start = NULL;
    OK(st_sim_snapshot(&start, sim, &error));
    const char *path = "pair.m[2,0]";
    const struct {
        uint64_t scans, changes;
        const char *trace;
    } cases[] = {
        {2, UINT64_MAX, "0ms pair.m[2,0]=0, end 20ms"},
        {UINT64_MAX, 2, "0ms pair.m[2,0]=0, 20ms pair.m[2,0]=1, end 30ms"},
        {UINT64_MAX, UINT64_MAX, "0ms pair.m[2,0]=0, 20ms pair.m[2,0]=1, end 50ms"},
    };
    for (size_t i = 0; i < 3; i++) {
        OK(st_sim_restore(sim, start, &error));
        OK(st_sim_record(sim, &path, 1, &error));
        st_sim_limit_recording(sim, cases[i].scans, cases[i].changes);
        OK(st_sim_run(sim, 5, &error));
        OK(st_sim_restore(sim, start, &error));
        OK(st_sim_run(sim, 9, &error));
        ck_assert_str_eq(changes_of(sim), cases[i].trace);
    }
    st_snapshot_free(start);
}
END_TEST

static const char adder[] = "TYPE Mode : (Idle, Busy); END_TYPE\n"
                            "PROGRAM main VAR_INPUT x : SINT; id : STRING; mode : Mode; r : REAL;\n"
                            "a : ARRAY[1..2] OF INT; END_VAR VAR sum : DINT; END_VAR\n"
                            "sum := sum + x; END_PROGRAM\n";

static const char steps[] = "time,x\n0ms,1\n25ms,9\n30ms,10\n60ms,\n70ms,100\n";

START_TEST(inputs_apply_at_or_after_their_time)
{
    st_sim *recorded = sim_of(_i, adder);
    st_sim *plain = sim_of(_i, adder);
    OK(st_sim_record(recorded, (const char *[]){"x"}, 1, &error));
    for (st_sim *sim = recorded; sim; sim = sim == recorded ? plain : NULL) {
        OK(st_sim_drive_file(sim, file_of(".csv", steps), &error));
        ck_assert_uint_eq(st_sim_input_scans(sim), 8);
        OK(st_sim_run(sim, 8, &error));
        ck_assert_uint_eq(st_sim_input_scans(sim), 0);
        ASSERT_JSON(sim, "sum", "143");
    }
    ck_assert_str_eq(changes_of(recorded), "0ms x=1, 30ms x=10, 70ms x=100, end 80ms");
}
END_TEST

START_TEST(inputs_go_on_from_a_restored_time)
{
    st_sim *sim = sim_of(_i, adder);
    OK(st_sim_drive_file(sim, file_of(".csv", steps), &error));
    OK(st_sim_run(sim, 3, &error));
    st_snapshot *snapshot = NULL;
    OK(st_sim_snapshot(&snapshot, sim, &error));
    for (int round = 0; round < 2; round++) {
        OK(st_sim_run(sim, 5, &error));
        ASSERT_JSON(sim, "sum", "143");
        OK(st_sim_restore(sim, snapshot, &error));
    }
    st_snapshot_free(snapshot);

    st_var x = var_at(sim, "x");
    OK(st_var_force_text(&x, "2", &error));
    OK(st_sim_run(sim, 5, &error));
    ASSERT_JSON(sim, "sum", "13");
}
END_TEST

START_TEST(cells_take_their_variables_type)
{
    st_sim *sim = sim_of(0, adder);
    const char *table = "scan;id;mode;r;a;a[1]\n0;007;busy;1,5;[3, 4];5\n";
    OK(st_sim_drive_file(sim, file_of(".csv", table), &error));
    OK(st_sim_step(sim, &error));
    ASSERT_JSON(sim, NULL,
                "{\"x\":0,\"id\":\"007\",\"mode\":\"Busy\",\"r\":1.5,\"a\":[5,4],\"sum\":0}");
}
END_TEST

START_TEST(bad_inputs_name_their_place_and_keep_the_earlier_ones)
{
    st_sim *sim = sim_of(0, adder);
    OK(st_sim_drive_file(sim, file_of(".csv", steps), &error));
    REFUSED(st_sim_drive_file(sim, file_of(".csv", "time,mdoe\n0,1\n"), &error), ST_ERROR_NOT_FOUND,
            ".csv:1: unknown variable 'mdoe'; did you mean 'mode'?");
    REFUSED(st_sim_drive_file(sim, file_of(".csv", "time,x\n0s,1\n\n9h,300\n"), &error),
            ST_ERROR_RANGE, ".csv:4: column 'x': 300 is out of range");
    REFUSED(st_sim_drive_file(sim, file_of(".csv", "time,r\n0s,much\n"), &error), ST_ERROR_FORMAT,
            ".csv:2:");
    REFUSED(st_sim_drive_file(sim, file_of(".csv", "time,x,Remarks\n0,1,ok\n"), &error),
            ST_ERROR_NOT_FOUND, "'Remarks' (to ignore a column, start its heading with '# ')");
    REFUSED(st_sim_drive_file(sim, "no/such.csv", &error), ST_ERROR_IO, "no/such.csv");
    ck_assert_uint_eq(st_sim_input_scans(sim), 8);
}
END_TEST

START_TEST(a_written_trace_drives_the_same_run)
{
    const char *inputs[] = {"x", "id", "mode", "r", "a"};
    const char *table =
        "time,x,id,mode,r,a\n0s,1,007,Idle,0.1,\"[1,2]\"\n30ms,-2,\"a, b\",Busy,,\n";
    st_sim *sim = sim_of(0, adder);
    OK(st_sim_drive_file(sim, file_of(".csv", table), &error));
    OK(st_sim_record(sim, inputs, 5, &error));
    OK(st_sim_run(sim, 9, &error));
    st_trace *trace = st_sim_take_trace(sim);

    const char *path = file_of((const char *[]){".csv", ".json", ".vcd"}[_i], "");
    OK(st_trace_write(trace, path, &error));
    st_trace_free(trace);
    st_sim *again = sim_of(0, adder);
    OK(st_sim_drive_file(again, path, &error));
    OK(st_sim_run(again, st_sim_input_scans(again), &error));
    ASSERT_JSON(again, NULL, json_of(sim, NULL));
}
END_TEST

static const char *const accumulators[] = {
    "PROGRAM main VAR_INPUT x : ARRAY[0..0] OF INT; END_VAR VAR_OUTPUT sum : INT; END_VAR\n"
    "VAR c : CTU; END_VAR sum := sum + x[0]; c(CU := x[0] > 1); END_PROGRAM\n",
    "PROGRAM main VAR x AT %IW0 : ARRAY[0..0] OF INT; sum AT %QW0 : INT; c : CTU; END_VAR\n"
    "sum := sum + x[0]; c(CU := x[0] > 1); END_PROGRAM\n",
};

START_TEST(the_record_of_a_whole_run_drives_only_its_inputs)
{
    st_sim *sim = sim_of(0, accumulators[_i]);
    OK(st_sim_drive_file(sim, file_of(".csv", "time,x[0],sum\n0s,1,100\n20ms,5,\n"), &error));
    OK(st_sim_record(sim, NULL, 0, &error));
    OK(st_sim_run(sim, 4, &error));
    st_trace *trace = st_sim_take_trace(sim);

    st_sim *again = sim_of(0, accumulators[_i]);
    OK(st_sim_drive(again, trace, &error));
    st_trace_free(trace);
    OK(st_sim_run(again, st_sim_input_scans(again), &error));
    ASSERT_JSON(sim, "sum", "112");
    ASSERT_JSON(again, "sum", "12");
    ASSERT_JSON(again, "c.CV", "1");
}
END_TEST

START_TEST(a_recording_for_a_file_is_written_whole_and_gives_its_start)
{
    enum { SCANS = 400000 };
    st_sim *sim = sim_of(0, "PROGRAM main VAR x : LREAL; END_VAR x := x + 1; END_PROGRAM");
    const char *path = file_of(".vcd", "");
    REFUSED(st_sim_stream_recording(sim, path, &error), ST_ERROR_ARGUMENT, "no recording");
    OK(st_sim_record(sim, NULL, 0, &error));
    REFUSED(st_sim_finish_stream(sim, &error), ST_ERROR_ARGUMENT, "for a file");
    REFUSED(st_sim_stream_recording(sim, "t.txt", &error), ST_ERROR_ARGUMENT, ".vcd");
    REFUSED(st_sim_stream_recording(sim, "no/such/folder/t.csv", &error), ST_ERROR_IO, "folder");
    OK(st_sim_stream_recording(sim, path, &error));
    OK(st_sim_run(sim, SCANS, &error));
    OK(st_sim_finish_stream(sim, &error));

    st_trace *trace = st_sim_take_trace(sim);
    size_t count = st_trace_change_count(trace, 0);
    ck_assert(count > 0 && count < SCANS);
    ck_assert_int_eq(st_trace_end(trace), count * 10 * MS);
    st_trace_free(trace);
    OK(st_trace_read(&trace, path, 0, &error));
    ck_assert_uint_eq(st_trace_change_count(trace, 0), SCANS);
    st_trace_free(trace);
}
END_TEST

TCase *traces_case(void)
{
    TCase *tcase = rig_case("traces");
    ADD_ON_ENGINES(tcase, only_changes_are_recorded);
    ADD_ON_ENGINES(tcase, the_default_is_the_entrys_variables);
    ADD_ON_ENGINES(tcase, a_recording_stops_at_its_limit_or_a_restore);
    ADD_ON_ENGINES(tcase, inputs_apply_at_or_after_their_time);
    ADD_ON_ENGINES(tcase, inputs_go_on_from_a_restored_time);
    tcase_add_test(tcase, cells_take_their_variables_type);
    tcase_add_test(tcase, bad_inputs_name_their_place_and_keep_the_earlier_ones);
    tcase_add_loop_test(tcase, a_written_trace_drives_the_same_run, 0, 3);
    tcase_add_loop_test(tcase, the_record_of_a_whole_run_drives_only_its_inputs, 0, 2);
    tcase_add_test(tcase, a_recording_for_a_file_is_written_whole_and_gives_its_start);
    return tcase;
}
