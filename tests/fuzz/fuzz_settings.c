/* The JSON that users write: stproject.json with its lint settings, scenario files, verify plans
 * and PLCverif's patterns. */
#include <stdlib.h>

#include "brief.h"
#include "tools.h"

static void run_tests(st_tests *tests)
{
    int polls = 0;
    st_test_options options = brief_tests((st_test_options){0}, &polls);
    st_test_results *results = NULL;
    st_error error = {0};
    if (!accepted(st_tests_run(&results, tests, &options, &error), &error))
        return;
    REQUIRE(results->passed + results->failed == results->count, "the counts do not add up");
    for (size_t i = 0; i < results->count; i++)
        require_utf8(results->tests[i].message);
    char *junit = NULL;
    REQUIRE_OK(st_test_results_junit(&junit, results, NULL));
    require_utf8(junit);
    free(junit);
    st_test_results_free(results);
}

static void read_tests(st_project *project)
{
    st_tests *tests = NULL;
    st_error error = {0};
    REQUIRE_OK(st_tests_new(&tests, project, NULL));
    if (accepted(st_tests_add_path(tests, ".", &error), &error) && st_tests_count(tests) > 0)
        run_tests(tests);
    st_tests_free(tests);
}

static void read_lint_settings(st_project *project)
{
    st_lint *lint = NULL;
    st_error error = {0};
    REQUIRE_OK(st_lint_new(&lint, NULL));
    if (accepted(st_lint_configure(lint, "stproject.json", &error), &error))
        try_lint(project, lint);
    else
        st_lint_free(lint);
}

static void read_patterns(const struct part *part)
{
    st_requirements *requirements = NULL;
    st_error error = {0};
    if (!accepted(st_plcverif_read(&requirements, part->text, part->length, &error), &error))
        return;
    for (size_t i = 0; i < requirements->count; i++)
        require_utf8(requirements->items[i].problem);
    st_requirements_free(requirements);
}

static void read_folder(bool has_project_file)
{
    st_project *project = NULL;
    st_error error = {0};
    REQUIRE_OK(st_project_new(&project, NULL, NULL));
    if (accepted(st_project_add_path(project, ".", &error), &error)) {
        if (has_project_file)
            read_lint_settings(project);
        read_tests(project);
    }
    st_project_free(project);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct input input;
    input_split(&input, data, size);
    const struct part *patterns = input_part(&input, "plcverif");
    if (patterns)
        read_patterns(patterns);
    else if (input_write(&input))
        read_folder(input_part(&input, "stproject.json"));
    input_free(&input);
    return 0;
}
