/* Behaviour tests: scenario files, verify plans and TcUnit suites, run on a project in virtual
 * time. See docs/testing.md. */
#ifndef LIBST_TEST_H
#define LIBST_TEST_H

#include <libst/compare.h>
#include <libst/coverage.h>
#include <libst/sim.h>

ST_BEGIN_DECLS

/* The tests to run on one project: make it, add tests, and call st_tests_run(). */
typedef struct st_tests st_tests;

/* As st_project_add_path() for each path, but a path may also be a test file or a folder of them.
 * A verify plan brings its program. If no path has sources, they are looked for near the tests,
 * and then *were_named is false. That may be NULL. */
ST_API st_status st_project_add_test_sources(bool *were_named, st_project *project,
                                             const char *const *paths, size_t count,
                                             st_error *error);

/* Borrows the project, whose sources must be added first. Release *out with st_tests_free(). */
ST_API st_status st_tests_new(st_tests **out, st_project *project, st_error *error);
ST_API void st_tests_free(st_tests *tests);

/* Adds a scenario file or a verify plan, or those below a folder. A wrong file is ST_ERROR_FORMAT,
 * with its place in the message. A project file stands for its folder, and a source adds nothing.
 */
ST_API st_status st_tests_add_path(st_tests *tests, const char *path, st_error *error);

/* Adds the project's TcUnit suites. */
ST_API st_status st_tests_add_suites(st_tests *tests, st_error *error);

/* How many scenarios, plan cases and suites have been added. */
ST_API size_t st_tests_count(const st_tests *tests);

/* The default `budget` of a scenario, and of a TcUnit suite. A test may do in one scan what no
 * controller would. */
#define ST_DEFAULT_TEST_BUDGET (10 * ST_DEFAULT_BUDGET)
#define ST_DEFAULT_SUITE_BUDGET (400 * ST_DEFAULT_BUDGET)

/* The default `suite_time`: ten minutes, in nanoseconds. */
#define ST_DEFAULT_SUITE_TIME INT64_C(600000000000)

/* Zeroed options are the defaults. */
typedef struct st_test_options {
    const char *filter;          /* runs the tests whose "group/name" contains it, in any case */
    unsigned shard, shard_count; /* runs part `shard`, from 1, of so many */
    unsigned jobs;               /* 0 means one for each core */
    st_engine_options engine;
    int64_t budget;
    int64_t suite_time; /* the virtual time that a TcUnit suite has to finish in */
    bool no_skip;
    bool update;       /* writes golden traces instead of comparing with them */
    bool keeps_traces; /* for a report */

    /* For mutants: ends at the first failure, and does not work out who wrote its values. */
    bool fails_fast;

    st_coverage *coverage; /* if not NULL, what the tests reach is added to it */

    /* Asked before each test and during long runs, by several threads at once. Once it gives true
     * it must go on doing so, and the call ends with ST_ERROR_CANCELLED. */
    bool (*is_cancelled)(void *context);
    void *context;
} st_test_options;

/* A variable of a failed condition. */
typedef struct st_test_value {
    const char *path, *text;
    const char *file; /* of the statement or step that last wrote it, or NULL if none did */
    uint32_t line;
} st_test_value;

/* The verdict on one scenario, case of a plan or TcUnit TEST. */
typedef struct st_test_result {
    const char *group; /* the file, or the TcUnit suite */
    const char *name;
    bool ok;
    bool faulted; /* it failed on a fault, and not on something that it judges */

    const char *message; /* empty or a note if it passed; later lines tell of the values */

    const char *file; /* of the failing step or assertion, or else of the test; may be NULL */
    uint32_t line;

    uint64_t scans; /* run by it */
    int64_t time;   /* virtual: its end, or that of the scan that failed */

    const char *condition; /* that failed, or NULL */
    const st_test_value *values;
    size_t value_count;

    const st_trace *trace;           /* with keeps_traces; may be NULL */
    const st_trace *golden;          /* likewise, if it has one */
    const st_comparison *comparison; /* of those two */
} st_test_result;

/* In an order that does not depend on `jobs`. */
typedef struct st_test_results {
    const st_test_result *tests;
    size_t count, passed, failed;
} st_test_results;

/* Runs all that were added. Tests that fail still give ST_OK. A test file that does not fit the
 * program, as by an unknown variable, is ST_ERROR_FORMAT. The project's stand-ins are the test
 * files' own. NULL options mean defaults. Release *out with st_test_results_free(). */
ST_API st_status st_tests_run(st_test_results **out, st_tests *tests,
                              const st_test_options *options, st_error *error);
ST_API void st_test_results_free(st_test_results *results);

/* The results as JUnit XML. Release *out with free(). */
ST_API st_status st_test_results_junit(char **out, const st_test_results *results, st_error *error);

ST_END_DECLS

#endif
