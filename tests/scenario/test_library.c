/* What only the API shows: kept traces, failing fast, cancelling, and running out of memory. */
#include <stdlib.h>

#include <libst/mutation.h>

#include "allocations.h"
#include "scratch.h"
#include "suite.h"

struct attempt {
    st_project *project;
    st_tests *tests;
    st_test_results *results;
    char *junit;
    st_error error;
};

static void write_files(void)
{
    enter_scratch_folder();
    write_text("a.st", "PROGRAM main VAR_INPUT step : INT; END_VAR VAR n : INT; END_VAR\n"
                       "n := n + step; END_PROGRAM");
    write_text("a.csv", "scan,n\n0,1\n1,3\n2,3\n");
    write_text("a.test.json",
               "{\"scenarios\": ["
               "{\"name\": \"${x}\", \"cases\": [{\"x\": 1}, {\"x\": 2}], \"steps\": ["
               "{\"force\": {\"step\": \"${x}\"}}, {\"expect\": \"n < 4\", \"during\": \"30ms\"}]},"
               "{\"name\": \"golden\", \"golden\": {\"file\": \"a.csv\", \"signals\": [\"n\"]},"
               "\"steps\": [{\"pulse\": {\"step\": 1}, \"for\": \"30ms\"}]}]}");
    write_text("plan.json", "{\"program\": \"a.st\", \"cases\": [{\"name\": \"moves\","
                            "\"type\": \"record\", \"vars\": [\"n\"], \"lastScans\": 3,"
                            "\"expectShape\": [{\"var\": \"n\", \"kind\": \"changed\"}]}]}");
}

static st_status run(struct attempt *attempt, st_test_options options)
{
    st_error *error = &attempt->error;
    const char *path = ".";
    options.jobs = 1;
    options.engine.engine = ST_ENGINE_INTERP;
    bool fails = st_project_new(&attempt->project, NULL, error) ||
                 st_project_add_test_sources(NULL, attempt->project, &path, 1, error) ||
                 st_tests_new(&attempt->tests, attempt->project, error) ||
                 st_tests_add_path(attempt->tests, path, error) ||
                 st_tests_run(&attempt->results, attempt->tests, &options, error) ||
                 st_test_results_junit(&attempt->junit, attempt->results, error);
    return fails ? error->status : ST_OK;
}

static void release(struct attempt *attempt)
{
    free(attempt->junit);
    st_test_results_free(attempt->results);
    st_tests_free(attempt->tests);
    st_project_free(attempt->project);
}

START_TEST(traces_are_kept_on_request)
{
    struct attempt attempt = {0};
    ck_assert_int_eq(run(&attempt, (st_test_options){.keeps_traces = true}), ST_OK);
    const st_test_result *tests = attempt.results->tests;
    size_t signal = 0;
    ck_assert_int_eq(st_trace_find_signal(&signal, tests[1].trace, "n", NULL), ST_OK);
    ck_assert_uint_eq(st_trace_change_count(tests[1].trace, signal), 2);
    ck_assert_int_eq(tests[1].time, ST_DEFAULT_CYCLE);
    ck_assert_ptr_nonnull(tests[2].golden);
    ck_assert_int_eq(tests[2].comparison->signals[0].time, ST_DEFAULT_CYCLE);
    release(&attempt);
}
END_TEST

START_TEST(the_trace_of_a_late_failure_leads_up_to_it)
{
    write_text("a.st", "PROGRAM main VAR n : DINT; END_VAR n := n + 1; END_PROGRAM");
    write_text("a.test.json", "{\"scenarios\": [{\"name\": \"late\", \"steps\": ["
                              "{\"expect\": \"n <= 150000\", \"during\": \"1h\"}]}]}");
    struct attempt attempt = {0};
    ck_assert_int_eq(run(&attempt, (st_test_options){.keeps_traces = true}), ST_OK);
    const st_test_result *test = attempt.results->tests;
    ck_assert_int_eq(test->time, 150000 * ST_DEFAULT_CYCLE);
    ck_assert_int_eq(st_trace_end(test->trace), test->time + ST_DEFAULT_CYCLE);
    ck_assert_uint_eq(st_trace_change_count(test->trace, 0), 100000);
    release(&attempt);
}
END_TEST

START_TEST(failing_fast_ends_at_the_first_failure)
{
    struct attempt attempt = {0};
    ck_assert_int_eq(run(&attempt, (st_test_options){.fails_fast = true}), ST_OK);
    ck_assert_uint_eq(attempt.results->count, 2);
    ck_assert_str_eq(attempt.results->tests[1].condition, "n < 4");
    ck_assert_uint_eq(attempt.results->tests[1].value_count, 0);
    ck_assert_ptr_null(attempt.results->tests[1].trace);
    release(&attempt);
}
END_TEST

static bool after_some_asks(void *context)
{
    int *left = context;
    return --*left < 0;
}

/* Uncancelled, the scenario and the suite would each run for hours. */
START_TEST(cancelling_ends_scenarios_suites_and_mutation)
{
    write_text("a.st", "PROGRAM main VAR n : LINT; END_VAR n := n + 1; END_PROGRAM\n"
                       "FUNCTION_BLOCK Endless EXTENDS TcUnit.FB_TestSuite VAR n : LINT; END_VAR\n"
                       "TEST('waits'); n := n + 1; END_FUNCTION_BLOCK");
    write_text("a.test.json", "{\"scenarios\": [{\"name\": \"long\", \"steps\": ["
                              "{\"expect\": \"n > 0\", \"during\": \"10000d\"}]}]}");
    int left = _i % 2 * 20;
    bool is_suite = _i / 2 == 1;
    bool mutates = _i / 2 == 2;
    struct attempt attempt = {0};
    st_mutants *mutants = NULL;
    st_test_options options = {.jobs = 1,
                               .engine.engine = ST_ENGINE_INTERP,
                               .suite_time = INT64_MAX / 2,
                               .is_cancelled = after_some_asks,
                               .context = &left};
    ck_assert(!st_project_new(&attempt.project, NULL, NULL) &&
              !st_project_add_path(attempt.project, "a.st", NULL) &&
              !st_tests_new(&attempt.tests, attempt.project, NULL));
    ck_assert_int_eq(is_suite ? st_tests_add_suites(attempt.tests, NULL)
                              : st_tests_add_path(attempt.tests, "a.test.json", NULL),
                     ST_OK);
    st_status status = mutates ? st_tests_mutate(&mutants, attempt.tests,
                                                 &(st_mutation_options){.tests = options}, NULL)
                               : st_tests_run(&attempt.results, attempt.tests, &options, NULL);
    ck_assert_int_eq(status, ST_ERROR_CANCELLED);
    ck_assert(left < 0 && !attempt.results && !mutants);
    release(&attempt);
}
END_TEST

START_TEST(every_failed_allocation_is_a_status)
{
    bool one_failed = true;
    for (long allowed = 0; one_failed; allowed++) {
        struct attempt attempt = {0};
        allocations_left = allowed;
        st_status status = run(&attempt, (st_test_options){.keeps_traces = true});
        one_failed = allocations_left < 0;
        allocations_left = -1;
        ck_assert_msg(status == ST_OK || (one_failed && status == ST_ERROR_MEMORY), "%ld: %s",
                      allowed, attempt.error.message);
        if (status == ST_OK)
            ck_assert_uint_eq(attempt.results->failed, 3);
        release(&attempt);
    }
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("scenario");
    TCase *tests = tcase_create("library");
    tcase_set_timeout(tests, 100);
    tcase_add_checked_fixture(tests, write_files, leave_scratch_folder);
    tcase_add_test(tests, traces_are_kept_on_request);
    tcase_add_test(tests, the_trace_of_a_late_failure_leads_up_to_it);
    tcase_add_test(tests, failing_fast_ends_at_the_first_failure);
    tcase_add_loop_test(tests, cancelling_ends_scenarios_suites_and_mutation, 0, 6);
    tcase_add_test(tests, every_failed_allocation_is_a_status);
    suite_add_tcase(suite, tests);
    return suite;
}
