/* The runtime check. */
#include "tools/tool.h"

/* Sabotage can make a loop endless, and that should cost little. */
#define SABOTAGE_BUDGET INT64_C(20000000)

st_tests *collect_tests(const struct workspace *workspace, st_project *project, const char *group,
                        GError **error)
{
    g_autoptr(st_tests) tests = NULL;
    st_error cause;
    st_status status = st_tests_new(&tests, project, &cause);
    for (GTreeNode *node = g_tree_node_first(workspace->files); node && status == ST_OK;
         node = g_tree_node_next(node)) {
        const char *name = g_tree_node_key(node);
        g_autofree char *path = g_build_filename(workspace->root, name, NULL);
        if (!is_test_name(name) || (group && !g_str_equal(group, name)))
            continue;
        status = st_tests_add_path(tests, path, &cause);
        if (status == ST_OK &&
            !check_golden_paths(workspace->root, name, g_tree_node_value(node), error))
            return NULL;
    }
    if (status == ST_OK && (!group || !is_test_name(group)))
        status = st_tests_add_suites(tests, &cause);
    if (status == ST_OK)
        return g_steal_pointer(&tests);
    fail_as(error, &cause);
    return NULL;
}

static st_test_results *run_tests(const struct workspace *workspace, st_project *project,
                                  const char *group, st_test_options options, GError **error)
{
    g_autoptr(st_tests) tests = collect_tests(workspace, project, group, error);
    st_test_results *results = NULL;
    st_error cause;
    if (tests && st_tests_count(tests) == 0)
        fail(error, "the project has no scenarios; write some with scenarios");
    else if (tests && st_tests_run(&results, tests, &options, &cause) != ST_OK)
        fail_as(error, &cause);
    return results;
}

static cJSON *describe_test(const struct workspace *workspace, const st_test_result *test)
{
    cJSON *json = cJSON_CreateObject();
    json_set_text(json, "file", "%s", tree_name(workspace->root, test->group));
    json_set_text(json, "name", "%s", test->name);
    return json;
}

struct suspects {
    const struct workspace *workspace;
    const char *group; /* on trial */
    cJSON *tests;
};

/* A TcUnit suite is picked by its name, since the others may take long. */
static st_test_results *run_suspect(const struct workspace *workspace, st_project *project,
                                    const char *group, st_coverage *coverage)
{
    bool is_suite = !is_test_name(group);
    g_autofree char *filter = g_strconcat(group, "/", NULL);
    st_test_options options = {.filter = is_suite ? filter : NULL,
                               .jobs = 1,
                               .budget = coverage   ? 0
                                         : is_suite ? ST_DEFAULT_BUDGET
                                                    : SABOTAGE_BUDGET,
                               .coverage = coverage};
    return run_tests(workspace, project, group, options, NULL);
}

static bool acquit_failing_tests(st_project *project, void *context)
{
    struct suspects *suspects = context;
    g_autoptr(st_test_results) results =
        run_suspect(suspects->workspace, project, suspects->group, NULL);
    for (size_t i = 0; results && i < results->count; i++) {
        g_autoptr(cJSON) failed = results->tests[i].ok || results->tests[i].faulted
                                      ? NULL
                                      : describe_test(suspects->workspace, &results->tests[i]);
        cJSON *test = failed ? suspects->tests->child : NULL;
        while (test && !cJSON_Compare(test, failed, true))
            test = test->next;
        if (test)
            cJSON_Delete(cJSON_DetachItemViaPointer(suspects->tests, test));
    }
    JSON_EACH (test, suspects->tests)
        if (g_str_equal(json_string(test, "file", ""), suspects->group))
            return true;
    return false;
}

/* A file at a time, so that only code that its scenarios run is broken. */
bool drop_tests_that_can_fail(cJSON *tests, struct task *task, GError **error)
{
    g_autoptr(GPtrArray) groups = g_ptr_array_new_with_free_func(g_free);
    JSON_EACH (test, tests)
        if (!g_ptr_array_find_with_equal_func(groups, json_string(test, "file", ""), g_str_equal,
                                              NULL))
            g_ptr_array_add(groups, g_strdup(json_string(test, "file", "")));
    for (guint i = 0; i < groups->len; i++) {
        struct suspects suspects = {task->workspace, groups->pdata[i], tests};
        g_autoptr(st_coverage) code = NULL;
        st_error cause;
        if (st_coverage_new(&code, task->workspace->project, &cause) != ST_OK)
            return fail_as(error, &cause);
        st_test_results_free(
            run_suspect(task->workspace, task->workspace->project, suspects.group, code));
        g_autoptr(cJSON) file = parse_test_file(workspace_file(task->workspace, suspects.group));
        struct victims victims = {code, true, json_string(file, "pou", NULL)};
        if (!sabotage(task, &victims, acquit_failing_tests, &suspects, error))
            return false;
    }
    return true;
}

static bool is_new(const struct task *task, const cJSON *test)
{
    const char *name = json_string(test, "file", "");
    GBytes *before = workspace_file(task->baseline, name);
    GBytes *now = workspace_file(task->workspace, name);
    return now && !(before && g_bytes_equal(before, now));
}

static bool judge_results(cJSON *evidence, struct task *task, const st_test_results *results,
                          st_coverage *coverage, GError **error)
{
    g_autoptr(cJSON) new_tests = cJSON_CreateArray();
    for (size_t i = 0; i < results->count; i++) {
        const st_test_result *test = &results->tests[i];
        g_autoptr(cJSON) json = describe_test(task->workspace, test);
        if (!test->ok)
            json_append_text(evidence, "problems", "'%s' fails: %s", test->name, test->message);
        if (!test->ok && !protect_test(task, test, error))
            return false;
        if (test->ok && is_new(task, json))
            cJSON_AddItemToArray(new_tests, cJSON_Duplicate(json, true));
        if (test->ok)
            json_append(evidence, "tests", g_steal_pointer(&json));
    }

    /* A scenario that fails stops short, so what it leaves uncovered would mislead. */
    if (results->failed > 0 || !*task->requirement)
        return true;
    if (!drop_tests_that_can_fail(new_tests, task, error))
        return false;
    JSON_EACH (test, new_tests)
        json_append_text(evidence, "problems",
                         "%s: '%s' passes however the code is broken; make it expect what the code "
                         "must do, or remove it",
                         json_string(test, "file", ""), json_string(test, "name", ""));
    judge_coverage(evidence, task, coverage);
    judge_models(evidence, task);
    return true;
}

/* One without a reason is a refusal, and so uses up no repair. */
static bool add_weakenings(cJSON *evidence, struct call *call, GError **error)
{
    g_autoptr(cJSON) weakenings = find_weakenings(call->task, NULL, NULL, error);
    JSON_EACH (weakening, weakenings) {
        const char *reason = json_string(weakening, "reason", NULL);
        json_append_text(reason ? evidence : call->reply, reason ? "weakened" : "problems",
                         "%s was %s%s%s", json_string(weakening, "what", ""),
                         json_string(weakening, "how", ""), reason ? ": " : "",
                         reason ? reason : "");
    }
    if (!json_get(call->reply, "problems"))
        return weakenings != NULL;
    json_set_text(
        call->reply, "next",
        "Put each back, or call scenarios with just its file and a reason. Then call test.");
    return fail(error, "tests that have failed or were there before the task are not as they were");
}

bool tool_test(struct call *call, GError **error)
{
    struct task *task = call->task;
    g_autoptr(st_coverage) coverage = NULL;
    st_error cause;
    if (!require_compiling(call, error) || !task_baseline(task, error))
        return false;

    /* Writing a scenario voids that verdict too, and asking for it each time wastes requests. */
    if (task_needs(task, CHECK_COMPILE) &&
        call->gate.verdicts[CHECK_COMPILE] == VERDICT_UNCHECKED) {
        bool has_checked = tool_check(call, error);
        if (!has_checked || !json_flag(call->reply, "ok"))
            return has_checked;
    }

    g_autoptr(cJSON) evidence = cJSON_CreateObject();
    if (*task->requirement && !add_weakenings(evidence, call, error))
        return false;
    if (st_coverage_new(&coverage, task->workspace->project, &cause) != ST_OK)
        return fail_as(error, &cause);
    g_autoptr(st_test_results) results = run_tests(task->workspace, task->workspace->project, NULL,
                                                   (st_test_options){.coverage = coverage}, error);
    if (!results || !judge_results(evidence, task, results, coverage, error))
        return false;
    json_set_int(call->reply, "passed", (int64_t)results->passed);
    json_set_int(call->reply, "failed", (int64_t)results->failed);
    return conclude_check(call, CHECK_RUNTIME, evidence, error);
}
