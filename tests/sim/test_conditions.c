/* Conditions, watches, plant models, stand-ins, and projects that lack something. */
#include "rig.h"

static const char heater[] =
    "FUNCTION_BLOCK Heater\n"
    "VAR_INPUT temperature : INT; END_VAR VAR_OUTPUT on : BOOL; END_VAR\n"
    "VAR_IN_OUT runs : INT; END_VAR VAR t : TON; log : ARRAY[0..3] OF INT; END_VAR\n"
    "VAR_TEMP scratch : INT; END_VAR\n"
    "METHOD Reset runs := 0; END_METHOD\n"
    "runs := runs + 1; on := temperature < 20; t(IN := TRUE, PT := T#50ms);\n"
    "END_FUNCTION_BLOCK\n"
    "FUNCTION_BLOCK Room\n"
    "VAR_INPUT power : INT; END_VAR VAR_OUTPUT temperature : INT := 5; END_VAR\n"
    "temperature := temperature + power;\n"
    "END_FUNCTION_BLOCK\n";

static st_sim *heater_with(int engine, st_sim_options options)
{
    options.entry = "Heater";
    return sim_with(engine, project_of(heater, ST_DIALECT_CODESYS), options);
}

START_TEST(a_watch_ends_the_run_after_its_scan)
{
    st_sim *sim = heater_with(_i, (st_sim_options){CONDITIONS("t.Q", "runs < 9", "runs = 0")});
    ck_assert(holds(sim, 2) && !holds(sim, 0));
    ck_assert_uint_eq(st_sim_scans(sim), 0);

    OK(st_sim_watch(sim, (st_watch[]){{1, false}, {0, true}}, 2, &error));
    OK(st_sim_run(sim, 1000, &error));
    ck_assert_uint_eq(st_sim_stopped_by(sim), 1);
    ck_assert_uint_eq(st_sim_scans(sim), 6);
    ck_assert_int_eq(st_sim_time(sim), 60 * MS);

    OK(st_sim_watch(sim, (st_watch[]){{1, false}}, 1, &error));
    OK(st_sim_run(sim, 2, &error));
    ck_assert_uint_eq(st_sim_stopped_by(sim), SIZE_MAX);
    ck_assert(holds(sim, 0));
    OK(st_sim_run(sim, 1000, &error));
    ck_assert_uint_eq(st_sim_stopped_by(sim), 0);
    ASSERT_JSON(sim, "runs", "9");
    ck_assert_ptr_null(st_sim_fault(sim));
}
END_TEST

START_TEST(a_condition_lists_its_variables_and_may_fault)
{
    st_sim *sim = heater_with(
        _i, (st_sim_options){CONDITIONS("log[runs] < ABS((log[1])) OR t.Q OR runs > 7")});
    ck_assert_str_eq(st_sim_condition_path(sim, 0, 0), "runs");
    ck_assert_str_eq(st_sim_condition_path(sim, 0, 1), "log[1]");
    ck_assert_str_eq(st_sim_condition_path(sim, 0, 2), "t.Q");
    ck_assert_ptr_null(st_sim_condition_path(sim, 0, 3));
    OK(st_sim_watch(sim, &(st_watch){0, true}, 1, &error));
    REFUSED(st_sim_run(sim, 10, &error), ST_ERROR_FAULT, "in a condition: index 4 is out of range");
}
END_TEST

static const struct {
    const char *text, *words;
} wrong_conditions[] = {
    {"onn", "'onn' is not declared; did you mean 'on'?"},
    {"runs", "must be BOOL"},
    {"on AND", "incomplete"},
    {"on THEN END_IF; IF on", "not one expression"},
    {"on; runs := 3", "not one expression"},

    {"scratch = 1", "exists only in the body"},
    {"__FROM_COUNT(1, 1) > 0", "'__FROM_COUNT' is not declared"},
    {"(on := TRUE)", "cannot change anything"},
};

START_TEST(a_wrong_condition_leaves_nothing_in_the_project)
{
    st_sim *sim = NULL;
    st_project *project = project_of(heater, ST_DIALECT_CODESYS);
    st_sim_options options = {.entry = "Heater", CONDITIONS("Vendor.Mode#Busy = 1")};
    for (int i = 0; i < 2; i++)
        REFUSED(st_sim_new(&sim, project, &options, &error), ST_ERROR_ARGUMENT,
                "namespace Vendor is missing");
}
END_TEST

START_TEST(a_wrong_condition_is_named)
{
    st_sim *sim = NULL;
    size_t bad = 0;
    st_sim_options options = {
        .entry = "Heater", CONDITIONS("on", wrong_conditions[_i].text), .bad_condition = &bad};
    REFUSED(st_sim_new(&sim, project_of(heater, ST_DIALECT_CODESYS), &options, &error),
            ST_ERROR_ARGUMENT, wrong_conditions[_i].words);
    ck_assert_uint_eq(bad, 1);
}
END_TEST

START_TEST(a_plant_closes_the_loop)
{
    st_plant room = {"Room", &(st_connection){"power", "SEL(on, -1, 5)"}, 1};
    st_sim *sim =
        heater_with(_i, (st_sim_options){.plant = &room, CONDITIONS("plant.temperature >= 20")});
    OK(st_sim_watch(sim, &(st_watch){0, true}, 1, &error));
    OK(st_sim_run(sim, 100, &error));
    ck_assert_uint_eq(st_sim_scans(sim), 3);
    ASSERT_JSON(sim, "temperature", "20");
    OK(st_sim_watch(sim, NULL, 0, &error));
    OK(st_sim_step(sim, &error));
    ASSERT_JSON(sim, "plant.temperature", "19");
}
END_TEST

static const char lacking[] =
    "FUNCTION_BLOCK Idle VAR_OUTPUT Status : BOOL := TRUE; END_VAR END_FUNCTION_BLOCK\n"
    "PROGRAM main VAR power : Tc2_MC2.MC_Power; limit : INT := MOST; n : INT; END_VAR\n"
    "n := n + 1;\n"
    "IF n = 2 THEN power(); END_IF\n"
    "IF n = 3 THEN n := limit; END_IF\n"
    "END_PROGRAM\n";

START_TEST(only_what_needs_the_missing_faults)
{
    st_project *project = project_of(lacking, ST_DIALECT_CODESYS);
    st_sim *sim = NULL;
    REFUSED(st_sim_new(&sim, project, NULL, &error), ST_ERROR_PROGRAM, "2 errors");
    sim = sim_with(_i, project, (st_sim_options){.tolerates_missing = true});
    REFUSED(st_sim_run(sim, 5, &error), ST_ERROR_FAULT,
            "main.st:4:15: 'power' needs Tc2_MC2.MC_Power");

    OK(st_project_set_stand_ins(project, &(st_stand_in){"MC_Power", "Idle"}, 1, &error));
    sim = sim_with(_i, project, (st_sim_options){.tolerates_missing = true});
    REFUSED(st_sim_run(sim, 5, &error), ST_ERROR_FAULT, "main.st:5:20: 'limit' needs MOST");
    ASSERT_JSON(sim, "power.Status", "true");
}
END_TEST

START_TEST(a_jump_to_a_missing_label_faults)
{
    st_project *project =
        project_of("FUNCTION_BLOCK main BEGIN GOTO away; END_FUNCTION_BLOCK", ST_DIALECT_SCL);
    st_sim *sim = sim_with(_i, project, (st_sim_options){.tolerates_missing = true});
    REFUSED(st_sim_step(sim, &error), ST_ERROR_FAULT, "'away' is missing");
}
END_TEST

TCase *conditions_case(void)
{
    TCase *tcase = rig_case("conditions");
    ADD_ON_ENGINES(tcase, a_watch_ends_the_run_after_its_scan);
    ADD_ON_ENGINES(tcase, a_condition_lists_its_variables_and_may_fault);
    tcase_add_loop_test(tcase, a_wrong_condition_is_named, 0,
                        sizeof wrong_conditions / sizeof *wrong_conditions);
    tcase_add_test(tcase, a_wrong_condition_leaves_nothing_in_the_project);
    ADD_ON_ENGINES(tcase, a_plant_closes_the_loop);
    ADD_ON_ENGINES(tcase, only_what_needs_the_missing_faults);
    ADD_ON_ENGINES(tcase, a_jump_to_a_missing_label_faults);
    return tcase;
}
