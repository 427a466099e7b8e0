/* Jobs that run tests. */
#include <stdlib.h>

#include "job_kit.h"

static const st_test_options one_thread = {.jobs = 1, .engine.engine = ST_ENGINE_INTERP};

static st_tests *load_tests(struct outcome *out, st_project *project)
{
    st_tests *tests = NULL;
    (void)(TRY(st_tests_new, &tests, project) &&
           TRY(st_tests_add_path, tests, PLANT "/oven.test.json"));
    return tests;
}

static void test_and_report(struct outcome *out, st_project *project)
{
    st_tests *tests = load_tests(out, project);
    st_test_options options = one_thread;
    st_test_results *results = NULL;
    char *html = NULL;
    options.keeps_traces = true;
    if (TRY(st_coverage_new, &options.coverage, project) &&
        TRY(st_tests_run, &results, tests, &options) &&
        TRY(st_report_html, &html, &((st_report){.tests = results, .coverage = options.coverage})))
        note(out, "%zu passed\n%s", results->passed, html);
    free(html);
    st_test_results_free(results);
    st_coverage_free(options.coverage);
    st_tests_free(tests);
}

static void mutate(struct outcome *out, st_project *project)
{
    st_tests *tests = load_tests(out, project);
    st_mutants *mutants = NULL;
    st_mutation_options options = {
        .tests = one_thread, .targets = (const char *[]){"Oven"}, .target_count = 1};
    options.tests.shard = 1;
    options.tests.shard_count = 4;
    if (TRY(st_tests_mutate, &mutants, tests, &options))
        for (size_t i = 0; i < mutants->count; i++)
            note(out, "%s: %s\n", mutants->mutants[i].after,
                 st_mutant_outcome_name(mutants->mutants[i].outcome));
    st_mutants_free(mutants);
    st_tests_free(tests);
}

static void run_and_note(struct outcome *out, st_tests *tests)
{
    st_test_results *results = NULL;
    char *junit = NULL;
    if (TRY(st_tests_run, &results, tests, &one_thread) &&
        TRY(st_test_results_junit, &junit, results))
        for (size_t i = 0; i < results->count; i++)
            note(out, "%s: %d %s\n", results->tests[i].name, results->tests[i].ok,
                 results->tests[i].message);
    free(junit);
    st_test_results_free(results);
}

static void find_sources(struct outcome *out, st_project *unused)
{
    (void)unused;
    const char *path = PLANT "/oven.test.json";
    st_project *project = NULL;
    if (TRY(st_project_new, &project, NULL) &&
        TRY(st_project_add_test_sources, NULL, project, &path, 1))
        note(out, "%zu: %s", st_project_file_count(project), st_project_file(project, 0)->text);
    st_project_free(project);
}

static void run_suite(struct outcome *out, st_project *project)
{
    static const char text[] =
        "FUNCTION_BLOCK Sums EXTENDS TcUnit.FB_TestSuite VAR zero : INT; END_VAR\n"
        "TEST('adds'); AssertEquals_INT(2, 1 + 2, 'sum'); TEST_FINISHED();\n"
        "TEST('divides'); zero := 1 / zero; TEST_FINISHED(); END_FUNCTION_BLOCK";
    st_tests *tests = NULL;
    if (TRY(st_project_set_source, project, "sums.st", text, sizeof text - 1) &&
        TRY(st_tests_new, &tests, project) && TRY(st_tests_add_suites, tests))
        run_and_note(out, tests);
    st_tests_free(tests);
}

static void measure_coverage(struct outcome *out, st_project *project)
{
    st_coverage *coverage = NULL;
    st_sim *sim = NULL;
    char *lcov = NULL;
    st_sim_options options = {.entry = "Oven", .engine.engine = ST_ENGINE_INTERP, .marks = true};
    if (TRY(st_coverage_new, &coverage, project) && TRY(st_sim_new, &sim, project, &options) &&
        TRY(st_sim_step, sim)) {
        st_coverage_add(coverage, sim);
        st_coverage_leave_out(coverage, "Display");
        if (TRY(st_coverage_lcov, &lcov, coverage))
            note(out, "%zu run\n%s", st_coverage_file_at(coverage, 0)->statements_run, lcov);
    }
    free(lcov);
    st_sim_free(sim);
    st_coverage_free(coverage);
}

const struct job testing_jobs[] = {
    {"test and report", test_and_report, "1 passed", NULL},
    {"mutate", mutate, "noticed", NULL},
    {"find sources", find_sources, "PROGRAM Oven", NULL},
    {"run a suite", run_suite, "division by zero", NULL},
    {"measure coverage", measure_coverage, "4 run", NULL},
    {0},
};
