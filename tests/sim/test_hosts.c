/* Functions of the host in place of bodies. */
#include <libst/libst.h>
#include <stdatomic.h>
#include <stdio.h>

#include "rig.h"

static const char counting[] =
    "FUNCTION_BLOCK Counter VAR_INPUT step : INT; END_VAR VAR_OUTPUT total : INT; END_VAR\n"
    "total := -1; END_FUNCTION_BLOCK\n"
    "PROGRAM main VAR_INPUT go : BOOL := TRUE; END_VAR VAR a, b : Counter; END_VAR\n"
    "VAR_OUTPUT sum : INT; END_VAR IF go THEN\n"
    "a(step := 1);\n"
    "b(step := 10); END_IF; sum := a.total + b.total; END_PROGRAM\n";

struct log {
    atomic_int calls, releases;
    _Atomic int64_t time;
    _Atomic uint32_t instance;
};

static int64_t integer_of(const st_call *call, const char *path)
{
    st_value value;
    ck_assert_int_eq(st_call_get(&value, call, path, NULL), ST_OK);
    return value.integer;
}

static st_status set_integer(const st_call *call, const char *path, int64_t number, st_error *why)
{
    return st_call_set(call, path, &(st_value){.kind = ST_VALUE_INT, .integer = number}, why);
}

static st_status count(void *context, const st_call *call, st_error *why)
{
    struct log *log = context;
    int64_t *total = call->state;
    log->calls++;
    log->time = call->time;
    log->instance = call->instance;
    *total += integer_of(call, "step");
    return set_integer(call, "total", *total, why);
}

static void note_release(void *context, void *state)
{
    (void)state;
    ((struct log *)context)->releases++;
}

static st_project *hosting(const char *source, const char *pou, st_host_callback *callback)
{
    st_project *project = project_of(source, ST_DIALECT_CODESYS);
    OK(st_project_set_host_function(project, pou, &(st_host_function){.callback = callback},
                                    &error));
    return project;
}

static st_project *counters(const char *source, struct log *log)
{
    st_project *project = project_of(source, ST_DIALECT_CODESYS);
    *log = (struct log){0};
    st_host_function counter = {count, log, sizeof(int64_t), note_release};
    OK(st_project_set_host_function(project, "COUNTER", &counter, &error));
    return project;
}

/* It outlives each test's simulators. */
static struct log seen;

START_TEST(instances_keep_their_own_state_outside_snapshots)
{
    st_sim *sim = sim_with(_i, counters(counting, &seen), (st_sim_options){0});
    st_snapshot *start = NULL;
    OK(st_sim_snapshot(&start, sim, &error));
    OK(st_sim_run(sim, 3, &error));
    ASSERT_JSON(sim, "sum", "33");
    ck_assert_int_eq(seen.time, 20 * MS);
    st_var b = var_at(sim, "b");
    ck_assert_uint_eq(seen.instance, st_var_instance(&b));
    OK(st_sim_restore(sim, start, &error));
    st_snapshot_free(start);
    OK(st_sim_step(sim, &error));
    ASSERT_JSON(sim, "sum", "44");
}

static st_status do_nothing(void *context, const st_call *call, st_error *why)
{
    (void)context;
    (void)call;
    (void)why;
    return ST_OK;
}

START_TEST(equal_code_calls_each_simulators_own_function)
{
    st_project *project = hosting(counting, "Counter", do_nothing);
    st_sim *sims[] = {sim_with(_i, project, (st_sim_options){0}),
                      sim_with(_i, counters(counting, &seen), (st_sim_options){0}), NULL};
    OK(st_project_set_host_function(project, "counter", NULL, &error));
    sims[2] = sim_with(_i, project, (st_sim_options){0});
    const char *sums[] = {"0", "11", "-2"};
    for (size_t i = 0; i < 3; i++) {
        OK(st_sim_step(sims[i], &error));
        ASSERT_JSON(sims[i], "sum", sums[i]);
    }
}

START_TEST(only_scans_without_a_call_are_skipped)
{
    st_sim *sim = sim_with(_i, hosting(counting, "Counter", do_nothing), (st_sim_options){0});
    OK(st_sim_run(sim, 100000, &error));
    ck_assert_uint_eq(st_sim_skipped_scans(sim), 0);
    OK(st_sim_set(sim, "go", "FALSE", &error));
    OK(st_sim_run(sim, 10000000, &error));
    ck_assert_uint_gt(st_sim_skipped_scans(sim), 0);
}

START_TEST(forces_hold_and_the_call_is_the_writer)
{
    st_sim *sim = sim_with(_i, counters(counting, &seen), (st_sim_options){.marks = true});
    st_var held = var_at(sim, "a.total");
    st_var tracked = var_at(sim, "b.total");
    OK(st_var_force_text(&held, "500", &error));
    OK(st_sim_track_writes(sim, &tracked, 1, &error));
    OK(st_sim_run(sim, 2, &error));
    ASSERT_JSON(sim, "sum", "520");
    st_write write;
    ck_assert(st_sim_last_write(&write, sim, 0));
    ck_assert_int_eq(write.writer, ST_WRITER_STATEMENT);
    ck_assert_uint_eq(write.place.line, 6);
}

static bool find_total(void *context, const st_step *step)
{
    for (size_t i = 0; i < step->written_count; i++)
        if (strcmp(step->written[i].path, "a.total") == 0)
            *(uint32_t *)context = step->place.line;
    return true;
}

START_TEST(an_explained_scan_shows_the_hosts_writes)
{
    st_sim *sim = sim_with(_i, counters(counting, &seen), (st_sim_options){.debugging = true});
    uint32_t line = 0;
    OK(st_sim_explain_scan(sim, find_total, &line, &error));
    ck_assert_uint_eq(line, 5);
    ck_assert_int_eq(seen.calls, 2);
}

static st_status mix(void *context, const st_call *call, st_error *why)
{
    (void)context;
    (void)why;
    st_var var;
    int32_t lower = 0;
    int32_t upper = 0;
    OK(st_call_find(&var, call, "cells", &error));
    ck_assert(st_var_bounds(&lower, &upper, &var, 0));
    OK(set_integer(call, "cells[2]", integer_of(call, "pair[1]"), &error));
    st_value word;
    OK(st_call_get(&word, call, "word_in", &error));
    OK(st_call_set(call, "text", &word, &error));
    OK(set_integer(call, "twice", 2 * integer_of(call, "n"), &error));
    OK(set_integer(call, "Mix", 10 * lower + upper, &error));
    REFUSED(set_integer(call, "n", 0, &error), ST_ERROR_ARGUMENT, "constant");
    REFUSED(set_integer(call, "twise", 0, &error), ST_ERROR_NOT_FOUND, "did you mean 'twice'");
    return ST_OK;
}

START_TEST(a_function_has_every_kind_of_parameter)
{
    static const char source[] =
        "FUNCTION Mix : DINT VAR_INPUT n : INT; word_in : STRING; pair : ARRAY[0..1] OF INT;"
        "END_VAR VAR_IN_OUT cells : ARRAY[*] OF INT; text : STRING; END_VAR "
        "VAR_OUTPUT twice : INT; END_VAR END_FUNCTION "
        "PROGRAM main VAR p : ARRAY[0..1] OF INT := [4, 5]; a : ARRAY[1..3] OF INT; "
        "b : ARRAY[2..2] OF INT; s : STRING; t : INT; x, y : DINT; END_VAR "
        "x := Mix(n := 7, word_in := 'one', pair := p, cells := a, text := s, twice => t);"
        "y := Mix(n := 1, word_in := CONCAT(s, '!'), pair := p, cells := b, text := s) + a[2];"
        "END_PROGRAM";
    st_sim *sim = sim_with(_i, hosting(source, "Mix", mix), (st_sim_options){0});
    OK(st_sim_step(sim, &error));
    const char *wanted[][2] = {
        {"x", "13"}, {"y", "27"}, {"t", "14"}, {"b[2]", "5"}, {"s", "\"one!\""}};
    for (size_t i = 0; i < 5; i++)
        ASSERT_JSON(sim, wanted[i][0], wanted[i][1]);
}

static st_status ads_read(void *context, const st_call *call, st_error *why)
{
    (void)context;
    uint64_t pointer = (uint64_t)integer_of(call, "DESTADDR");
    uint8_t byte = 0;
    REFUSED(st_call_read_memory(&byte, call, 0, 1, &error), ST_ERROR_RANGE, "does not lead");
    REFUSED(st_call_write_memory(call, pointer, &byte, SIZE_MAX, &error), ST_ERROR_RANGE, "lead");
    OK(st_call_read_memory(&byte, call, pointer, 1, &error));
    byte++;
    return st_call_write_memory(call, pointer, &byte, 1, why);
}

START_TEST(a_vendors_block_gets_a_body_that_follows_pointers)
{
    static const char source[] =
        "PROGRAM main VAR r : ADSREAD; got, copy : BYTE; END_VAR got := 41;"
        "r(DESTADDR := ADR(got), LEN := 1); copy := got; END_PROGRAM";
    st_sim *sim = sim_with(_i, hosting(source, "ADSREAD", ads_read), (st_sim_options){0});
    OK(st_sim_step(sim, &error));
    ASSERT_JSON(sim, "copy", "42");
}

static st_status poke(void *context, const st_call *call, st_error *why)
{
    (void)context;
    return st_call_write_memory(call, (uint64_t)integer_of(call, "p"), "x", 1, why);
}

START_TEST(a_write_through_a_pointer_spares_a_callers_input)
{
    static const char source[] =
        "FUNCTION Poke : BOOL VAR_INPUT p : POINTER TO BYTE; END_VAR END_FUNCTION "
        "FUNCTION Keep : STRING VAR_INPUT s : STRING; p : POINTER TO BYTE; END_VAR "
        "Poke(p); Keep := s; END_FUNCTION "
        "PROGRAM main VAR s : STRING := 'abc'; kept : STRING; END_VAR "
        "kept := Keep(s, ADR(s)); END_PROGRAM";
    st_sim *sim = sim_with(_i, hosting(source, "Poke", poke), (st_sim_options){0});
    OK(st_sim_step(sim, &error));
    ASSERT_JSON(sim, NULL, "{\"s\":\"xbc\",\"kept\":\"abc\"}");
}

static st_status write_settings(void *context, const st_call *call, st_error *why)
{
    st_status status = ST_OK;
    st_var var;
    for (const st_setting *setting = context; setting->path && status == ST_OK; setting++) {
        status = st_call_find(&var, call, setting->path, why);
        if (status == ST_OK)
            status = st_var_write_text(&var, setting->text, why);
    }
    return status;
}

static const struct placement {
    const char *source, *entry, *plant;
    st_setting settings[3];
    const char *path, *json;
} placements[] = {
    {"FUNCTION H : STRING END_FUNCTION PROGRAM main VAR s : STRING; END_VAR s := H(); END_PROGRAM",
     .settings = {{"H", "hi"}}, "s", "\"hi\""},
    {"TYPE P : STRUCT x, y : INT := 3; END_STRUCT END_TYPE FUNCTION H : P END_FUNCTION "
     "PROGRAM main VAR v : P; END_VAR v := H(); END_PROGRAM",
     .settings = {{"H.y", "4"}}, "v", "{\"x\":3,\"y\":4}"},
    {"FUNCTION H : INT VAR_INPUT n : INT; END_VAR H := 1; END_FUNCTION", "H",
     .settings = {{"H", "9"}}, "H", "9"},
    {"FUNCTION_BLOCK H VAR_OUTPUT q : INT; END_VAR END_FUNCTION_BLOCK "
     "PROGRAM main VAR_INPUT q : INT; END_VAR END_PROGRAM",
     .plant = "H",
     {{"q", "5"}},
     "q",
     "5"},
    {"PROGRAM H VAR a AT %QX0.0 : BOOL; b AT %QX0.1 : BOOL; END_VAR END_PROGRAM "
     "PROGRAM main VAR n : BYTE; END_VAR H(); n := %QB0; END_PROGRAM",
     .settings = {{"b", "TRUE"}}, "n", "2"},
    {"FUNCTION_BLOCK Base VAR_OUTPUT q : INT; END_VAR END_FUNCTION_BLOCK "
     "FUNCTION_BLOCK H EXTENDS Base VAR_IN_OUT io : INT; END_VAR VAR_STAT k : INT; END_VAR "
     "END_FUNCTION_BLOCK PROGRAM main VAR all : ARRAY[1..3] OF H; i, v, n : INT; END_VAR "
     "FOR i := 1 TO 3 DO v := 0; all[i](io := v); n := n + v + all[i].q; END_FOR; END_PROGRAM",
     .settings = {{"q", "1"}, {"io", "10"}}, "n", "33"},
};

START_TEST(a_hosted_pou_serves_wherever_another_does)
{
    const struct placement *placement = &placements[_i / ENGINE_COUNT];
    st_project *project = project_of(placement->source, ST_DIALECT_CODESYS);
    st_host_function function = {.callback = write_settings,
                                 .context = (void *)placement->settings};
    OK(st_project_set_host_function(project, "H", &function, &error));
    st_plant plant = {.pou = placement->plant};
    st_sim *sim =
        sim_with(_i % ENGINE_COUNT, project,
                 (st_sim_options){.entry = placement->entry, .plant = plant.pou ? &plant : NULL});
    OK(st_sim_step(sim, &error));
    ASSERT_JSON(sim, placement->path, placement->json);
}

static st_status jam(void *context, const st_call *call, st_error *why)
{
    (void)context;
    snprintf(why->message, sizeof why->message, "jammed in scan %d", (int)call->scan);
    return ST_ERROR_IO;
}

START_TEST(a_failure_is_a_fault_at_the_call_and_survives_a_snapshot)
{
    st_project *project = hosting(counting, "Counter", jam);
    st_sim *sim = sim_with(_i, project, (st_sim_options){0});
    REFUSED(st_sim_step(sim, &error), ST_ERROR_FAULT, "main.st:5:1: Counter: jammed in scan 0");
    st_snapshot *snapshot = NULL;
    OK(st_sim_snapshot(&snapshot, sim, &error));
    st_sim *other = sim_with(_i, project, (st_sim_options){0});
    OK(st_sim_restore(other, snapshot, &error));
    st_snapshot_free(snapshot);
    ck_assert_int_eq(st_sim_fault(other)->kind, ST_FAULT_HOST);
    ck_assert_str_eq(st_sim_fault(other)->message, "Counter: jammed in scan 0");
}

#define BARRED(call) REFUSED(call, ST_ERROR_ARGUMENT, "a host function may only")

static st_status meddle(void *context, const st_call *call, st_error *why)
{
    (void)context;
    st_sim *sim = call->sim;
    st_snapshot *snapshot = NULL;
    st_var total;
    bool is_true = false;
    ASSERT_JSON(sim, "go", "true");
    OK(st_call_find(&total, call, "total", &error));
    BARRED(st_sim_set(sim, "sum", "1", &error));
    BARRED(st_var_force_text(&total, "1", &error));
    BARRED(st_var_release(&total, &error));
    BARRED(st_sim_snapshot(&snapshot, sim, &error));
    BARRED(st_sim_evaluate(&is_true, sim, 0, &error));
    BARRED(st_sim_record(sim, NULL, 0, &error));
    BARRED(st_sim_explain_scan(sim, find_total, NULL, &error));
    ck_assert_ptr_null(st_sim_take_trace(sim));
    return st_sim_step(sim, why);
}

static st_status shorten(void *context, const st_call *call, st_error *why)
{
    (void)context;
    st_status status = set_integer(call, "n", 10 * integer_of(call, "n"), why);
    st_value text = {ST_VALUE_TEXT, .text = {"ab", 2}};
    return status == ST_OK ? st_call_set(call, "text", &text, why) : status;
}

START_TEST(the_hosts_writes_outlast_what_compiled_code_remembers)
{
    const char *source =
        "FUNCTION Shorten VAR_IN_OUT text : STRING; n : INT; END_VAR END_FUNCTION\n"
        "PROGRAM main VAR s : STRING; size, n, i : INT; END_VAR s := 'program';\n"
        "FOR i := 1 TO 2 DO n := n + 1; Shorten(s, n); END_FOR; size := LEN(s); END_PROGRAM";
    st_sim *sim = sim_with(_i, hosting(source, "Shorten", shorten), (st_sim_options){0});
    OK(st_sim_step(sim, &error));
    ASSERT_JSON(sim, "size", "2");
    ASSERT_JSON(sim, "n", "110");
}
END_TEST

START_TEST(a_callback_cannot_drive_its_simulator)
{
    st_sim *sim = sim_with(_i, hosting(counting, "Counter", meddle), (st_sim_options){0});
    OK(st_sim_record(sim, NULL, 0, &error));
    REFUSED(st_sim_step(sim, &error), ST_ERROR_FAULT, "Counter: a host function may only");
}

START_TEST(an_unknown_name_is_refused)
{
    st_sim *sim = NULL;
    st_project *project = hosting(counting, "Countre", jam);
    REFUSED(st_sim_new(&sim, project, NULL, &error), ST_ERROR_NOT_FOUND, "'Countre'");
    REFUSED(st_project_set_host_function(project, "Counter", &(st_host_function){0}, &error),
            ST_ERROR_ARGUMENT, "callback");
}

START_TEST(each_scenario_begins_afresh_and_none_is_replayed)
{
    const char *file =
        file_of(".test.json",
                "{\"scenarios\": ["
                "{\"name\": \"a\", \"steps\": [{\"expect\": \"sum = 11\", \"during\": \"10ms\"}]},"
                "{\"name\": \"b\", \"steps\": [{\"expect\": \"sum = 11\", \"during\": \"10ms\"}]},"
                "{\"name\": \"c\", \"steps\": [{\"expect\": \"sum = 11\", \"during\": \"1s\"}]}]}");
    st_project *project = counters(counting, &seen);
    st_tests *tests = NULL;
    st_test_results *results = NULL;
    st_test_options options = {.jobs = 1 + 2 * (_i / ENGINE_COUNT),
                               .engine.engine = engine_at(_i % ENGINE_COUNT)};
    OK(st_coverage_new(&options.coverage, project, &error));
    OK(st_tests_new(&tests, project, &error));
    OK(st_tests_add_path(tests, file, &error));
    OK(st_tests_run(&results, tests, &options, &error));
    ck_assert_uint_eq(results->passed, 2);
    const char *message = results->tests[2].message;
    ck_assert_msg(strstr(message, "sum = 22\n  not replayed"), "%s", message);
    ck_assert_int_eq(seen.calls, 2 * (1 + 1 + 2));
    ck_assert_int_eq(seen.releases, 2 * 3);
    const st_coverage_file *covered = st_coverage_file_at(options.coverage, 0);
    ck_assert_uint_eq(covered->statements_run, covered->statements);
    st_test_results_free(results);
    st_tests_free(tests);
    st_coverage_free(options.coverage);
}

START_TEST(a_suite_begins_afresh_and_again_after_a_fault)
{
    static const char suites[] =
        "FUNCTION_BLOCK Counter VAR_INPUT step : INT; END_VAR VAR_OUTPUT total : INT; END_VAR\n"
        "END_FUNCTION_BLOCK\n"
        "FUNCTION_BLOCK First EXTENDS TcUnit.FB_TestSuite VAR c : Counter; END_VAR\n"
        "TEST('counts'); c(step := 2); c(); AssertEquals_INT(4, c.total, ''); TEST_FINISHED();\n"
        "END_FUNCTION_BLOCK\n"
        "FUNCTION_BLOCK Second EXTENDS TcUnit.FB_TestSuite VAR c : Counter; END_VAR\n"
        "Overflows(); Counts();\n"
        "METHOD Overflows TEST('overflows'); c(step := 30000); c(); TEST_FINISHED(); END_METHOD\n"
        "METHOD Counts TEST('counts'); c(step := 3); AssertEquals_INT(3, c.total, '');\n"
        "TEST_FINISHED(); END_METHOD END_FUNCTION_BLOCK";
    st_tests *tests = NULL;
    st_test_results *results = NULL;
    st_test_options options = {.jobs = 1 + 2 * (_i / ENGINE_COUNT),
                               .engine.engine = engine_at(_i % ENGINE_COUNT)};
    OK(st_tests_new(&tests, counters(suites, &seen), &error));
    OK(st_tests_add_suites(tests, &error));
    OK(st_tests_run(&results, tests, &options, &error));
    ck_assert_uint_eq(results->count, 3);
    for (size_t i = 0; i < results->count; i++) {
        const st_test_result *test = &results->tests[i];
        bool overflows = strcmp(test->name, "overflows") == 0;
        ck_assert_msg(test->ok != overflows && test->faulted == overflows, "%s", test->message);
        ck_assert_msg(!overflows || strstr(test->message, "Counter: cannot set 'total'"), "%s",
                      test->message);
    }
    ck_assert_int_eq(seen.calls, 2 + 2 + 1);
    ck_assert_int_eq(seen.releases, 3);
    st_test_results_free(results);
    st_tests_free(tests);
}

START_TEST(mutants_call_the_host_and_spare_the_body_that_it_replaces)
{
    const char *file = file_of(".test.json", "{\"scenarios\": [{\"name\": \"a\", \"steps\": ["
                                             "{\"scans\": 2}, {\"expect\": \"sum = 22\"}]}]}");
    st_tests *tests = NULL;
    st_mutants *mutants = NULL;
    OK(st_tests_new(&tests, counters(counting, &seen), &error));
    OK(st_tests_add_path(tests, file, &error));
    OK(st_tests_mutate(&mutants, tests, &(st_mutation_options){.tests.jobs = 1 + 2 * _i}, &error));
    ck_assert_uint_gt(mutants->noticed, 0);
    for (size_t i = 0; i < mutants->count; i++)
        ck_assert_msg(mutants->mutants[i].line > 2, "mutated: %s", mutants->mutants[i].before);
    ck_assert_int_gt(seen.calls, 4 + (int)mutants->noticed);
    st_mutants_free(mutants);
    st_tests_free(tests);
}

static void assert_unknown(st_proof *proof)
{
    ck_assert_int_eq(proof->verdict, ST_VERDICT_UNKNOWN);
    ck_assert_msg(strstr(proof->reason, "Counter is a function of the host"), "%s", proof->reason);
    st_proof_free(proof);
}

START_TEST(a_proof_is_unknown_and_calls_nothing)
{
    static const char starting[] =
        "FUNCTION_BLOCK Counter VAR_INPUT step : INT; END_VAR END_FUNCTION_BLOCK "
        "FUNCTION_BLOCK Early VAR c : Counter; END_VAR METHOD FB_init : BOOL "
        "VAR_INPUT bInitRetains, bInCopyCode : BOOL; END_VAR c(); END_METHOD END_FUNCTION_BLOCK "
        "PROGRAM main VAR_INPUT go : BOOL; END_VAR VAR e : Early; END_VAR "
        "VAR_OUTPUT sum : INT; END_VAR END_PROGRAM";
    static const st_property properties[] = {{ST_PROPERTY_ALWAYS, "sum <= 0"},
                                             {ST_PROPERTY_REACHABLE, "sum = 11"},
                                             {ST_PROPERTY_NO_FAULTS, NULL}};
    const char *source = _i == 0 ? counting : starting;
    st_project *project = counters(source, &seen);
    st_prove_options options = {.methods = ST_METHOD_STATES};
    st_proof *proof = NULL;
    for (size_t i = 0; i < 3; i++) {
        OK(st_prove(&proof, project, &properties[i], &options, &error));
        assert_unknown(proof);
    }
    st_project *others[] = {project, project_of(source, ST_DIALECT_CODESYS)};
    for (size_t i = 0; i < 2; i++) {
        OK(st_diff(&proof, project, others[i], NULL, &options, &error));
        assert_unknown(proof);
    }
    ck_assert_int_eq(seen.calls, 0);
}

START_TEST(a_call_in_every_scan_is_no_reason_to_wait_for_the_timeout)
{
    st_project *project =
        counters("FUNCTION_BLOCK Counter END_FUNCTION_BLOCK PROGRAM main "
                 "VAR_INPUT step : INT; END_VAR VAR c : Counter; END_VAR "
                 "VAR_OUTPUT sum : INT; END_VAR c(); sum := sum + step; END_PROGRAM",
                 &seen);
    st_prove_options options = {.timeout = INT64_C(3600000000000)};
    st_proof *proof = NULL;
    OK(st_prove(&proof, project, &(st_property){ST_PROPERTY_ALWAYS, "sum <= 0"}, &options, &error));
    assert_unknown(proof);
    st_cover *cover = NULL;
    ck_assert_int_eq(st_cover_branches(&cover, project, &options, &error), ST_ERROR_ARGUMENT);
    ck_assert_msg(strstr(error.message, "Counter is a function of the host"), "%s", error.message);
}

TCase *hosts_case(void)
{
    TCase *tcase = rig_case("hosts");
    ADD_ON_ENGINES(tcase, instances_keep_their_own_state_outside_snapshots);
    ADD_ON_ENGINES(tcase, equal_code_calls_each_simulators_own_function);
    ADD_ON_ENGINES(tcase, only_scans_without_a_call_are_skipped);
    ADD_ON_ENGINES(tcase, forces_hold_and_the_call_is_the_writer);
    ADD_ON_ENGINES(tcase, an_explained_scan_shows_the_hosts_writes);
    ADD_ON_ENGINES(tcase, a_function_has_every_kind_of_parameter);
    ADD_ON_ENGINES(tcase, a_vendors_block_gets_a_body_that_follows_pointers);
    ADD_ON_ENGINES(tcase, a_failure_is_a_fault_at_the_call_and_survives_a_snapshot);
    ADD_ON_ENGINES(tcase, a_callback_cannot_drive_its_simulator);
    ADD_ON_ENGINES(tcase, a_write_through_a_pointer_spares_a_callers_input);
    ADD_ON_ENGINES(tcase, the_hosts_writes_outlast_what_compiled_code_remembers);
    tcase_add_loop_test(tcase, a_hosted_pou_serves_wherever_another_does, 0,
                        ENGINE_COUNT * sizeof placements / sizeof *placements);
    tcase_add_test(tcase, an_unknown_name_is_refused);
    tcase_add_loop_test(tcase, each_scenario_begins_afresh_and_none_is_replayed, 0,
                        2 * ENGINE_COUNT);
    tcase_add_loop_test(tcase, a_suite_begins_afresh_and_again_after_a_fault, 0, 2 * ENGINE_COUNT);
    tcase_add_loop_test(tcase, mutants_call_the_host_and_spare_the_body_that_it_replaces, 0, 2);
    tcase_add_loop_test(tcase, a_proof_is_unknown_and_calls_nothing, 0, 2);
    tcase_add_test(tcase, a_call_in_every_scan_is_no_reason_to_wait_for_the_timeout);
    return tcase;
}
