/* Running the scenarios. A run of tests cannot be cancelled and may ask for years of scans, so it
 * has a process of its own, which is ended when its time is up. */
#include <poll.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include "serve/workbench.h"
#include "tools/tools.h"

enum { DRAWN_CHANGES = 200000, POLL_MS = 100 };

bool scenarios_report(cJSON *result, const char *folder, GError **error)
{
    g_autoptr(workspace_t) workspace = workspace_load(folder, error);
    g_autoptr(st_tests) tests = NULL;
    g_autoptr(st_test_results) results = NULL;
    g_autofree char *page = NULL;
    st_error cause;
    if (!workspace)
        return false;
    if (st_project_file_count(workspace->project) == 0)
        return true;
    if (!(tests = collect_tests(workspace, workspace->project, NULL, error)))
        return false;
    if (st_tests_count(tests) == 0)
        return true;
    st_test_options options = {.keeps_traces = true, .budget = ST_DEFAULT_BUDGET};
    if (st_tests_run(&results, tests, &options, &cause) != ST_OK ||
        st_report_html(&page, &(st_report){.tests = results, .change_limit = DRAWN_CHANGES},
                       &cause) != ST_OK)
        return fail_as(error, &cause);
    json_set_int(result, "passed", (int64_t)results->passed);
    json_set_int(result, "failed", (int64_t)results->failed);
    json_set_text(result, "report", "%s", page);
    return true;
}

static void lead_own_group(void *unused)
{
    (void)unused;
    setpgid(0, 0);
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

/* False if the time ran out, or the server is stopping. */
static bool read_in_time(GString *out, int descriptor, const struct workbench *bench)
{
    gint64 deadline = g_get_monotonic_time() + (gint64)bench->scenario_seconds * G_USEC_PER_SEC;
    while (g_get_monotonic_time() < deadline && !g_atomic_int_get(&bench->is_stopping)) {
        char block[BUFSIZ];
        if (poll(&(struct pollfd){descriptor, POLLIN, 0}, 1, POLL_MS) <= 0)
            continue;
        ssize_t count = read(descriptor, block, sizeof block);
        if (count <= 0)
            return true;
        g_string_append_len(out, block, count);
    }
    return false;
}

bool handle_scenarios(struct web_call *call, GError **error)
{
    const struct workbench *bench = call->context;
    g_autofree char *root = request_root(call, error);
    g_autofree char *program = root ? g_file_read_link("/proc/self/exe", error) : NULL;
    char *arguments[] = {
        program, (char[]){"serve"}, (char[]){"--json"}, (char[]){"--scenarios-of"}, root, NULL};
    GPid child = 0;
    int descriptor = -1;
    if (!program ||
        !g_spawn_async_with_pipes(NULL, arguments, NULL, G_SPAWN_DO_NOT_REAP_CHILD, lead_own_group,
                                  NULL, &child, NULL, &descriptor, NULL, error))
        return false;
    g_autoptr(GString) output = g_string_new(NULL);
    bool has_ended = read_in_time(output, descriptor, bench);
    if (!has_ended)
        kill(-child, SIGKILL);
    close(descriptor);
    waitpid(child, NULL, 0);
    if (!has_ended)
        return fail(error,
                    "the scenarios were stopped after %d s; --scenario-seconds gives them longer",
                    bench->scenario_seconds);

    g_autoptr(cJSON) result = json_parse(output->str);
    if (!result || json_get(result, "error"))
        return fail(
            error, "%s",
            tree_name(root, json_string(result, "error", "the scenarios' process has crashed")));
    json_merge(call->reply, result);
    json_set_text(call->reply, "root", "%s", root);
    return true;
}
