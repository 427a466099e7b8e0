/* Starting, showing, correcting and deciding runs. A run is a task that works on a copy. */
#include "core/gate.h"
#include "forge/forge.h"
#include "run/apply.h"
#include "serve/job.h"

#define RUNS_WITH_ENDINGS                                                                    \
    "SELECT id, started, requirement, "                                                      \
    "(SELECT kind FROM entries WHERE task = tasks.id AND kind IN ('applied', 'discarded')) " \
    "AS decision, "                                                                          \
    "(SELECT body FROM entries WHERE task = tasks.id AND kind = '" FORGE_EVENT "' "          \
    "ORDER BY id DESC LIMIT 1) AS last FROM tasks WHERE place = 'copy' "

/* It is active, applied, discarded, unfinished, or the outcome of its last attempt. */
static void set_state(cJSON *row, struct job *job)
{
    g_autoptr(cJSON) last = json_parse(json_string(row, "last", NULL));
    const char *outcome = json_string(last, "outcome", "unfinished");
    json_set_text(row, "state", "%s",
                  job_works_on(job, json_string(row, "id", ""))
                      ? "active"
                      : json_string(row, "decision", outcome));
    cJSON_DeleteItemFromObject(row, "last");
}

bool handle_runs(struct web_call *call, GError **error)
{
    const struct workbench *bench = call->context;
    g_autoptr(store_t) ledger = store_open_ledger(bench->project, false, error);
    cJSON *rows =
        ledger ? store_query(ledger, error, RUNS_WITH_ENDINGS "ORDER BY id DESC LIMIT 200", NULL)
               : cJSON_CreateArray();
    JSON_EACH (row, rows)
        set_state(row, bench->job);
    if (rows)
        json_set(call->reply, "runs", rows);
    return !*error;
}

static struct task *open_run(struct web_call *call, GError **error)
{
    const struct workbench *bench = call->context;
    g_autoptr(task_t) task = task_open(bench->project, call->part, error);
    if (task && !task->works_on_copy)
        fail(error, "task %s works in the project itself, and is no run", task->id);
    if (*error)
        call->status = WEB_NOT_FOUND;
    return *error ? NULL : g_steal_pointer(&task);
}

static bool add_change(cJSON *reply, struct task *task, GError **error)
{
    g_autofree char *patch = apply_preview(task, error);
    cJSON *gate = patch ? gate_status(task, error) : NULL;
    if (!gate)
        return false;

    g_autoptr(GPtrArray) names = workspace_changes(task->baseline, task->workspace);
    json_set(reply, "gate", gate);
    json_set_text(reply, "diff", "%s", patch);
    cJSON_AddArrayToObject(reply, "changed");
    for (guint i = 0; i < names->len; i++)
        if (workspace_file(task->workspace, names->pdata[i]))
            json_append_text(reply, "changed", "%s", (char *)names->pdata[i]);
    return true;
}

bool handle_run(struct web_call *call, GError **error)
{
    const struct workbench *bench = call->context;
    g_autoptr(task_t) task = open_run(call, error);
    bool was_active = task && job_works_on(bench->job, task->id);
    g_autoptr(cJSON) rows =
        task ? store_query(task->ledger, error, RUNS_WITH_ENDINGS "AND id = $1", task->id, NULL)
             : NULL;
    g_autoptr(cJSON) events = rows ? forge_events(task, error) : NULL;
    if (!events)
        return false;
    set_state(rows->child, bench->job);
    json_merge(call->reply, rows->child);
    if (was_active)
        json_set_text(call->reply, "state", "active");
    json_set_text(call->reply, "root", "%s", task->root);
    json_set(call->reply, "events", g_steal_pointer(&events));
    g_autofree char *failure = job_failure(bench->job, task->id);
    if (failure)
        json_set_text(call->reply, "failure", "%s", failure);

    /* A copy that cannot be loaded must still be on show, or it could not be mended. */
    g_autoptr(GError) cause = NULL;
    if (add_change(call->reply, task, &cause))
        return true;
    json_set(call->reply, "gate", gate_status(NULL, NULL));
    json_set_text(call->reply, "diff", "%s", "");
    cJSON_AddArrayToObject(call->reply, "changed");
    if (!was_active)
        json_set_text(call->reply, "failure", "%s", cause->message);
    return true;
}

bool handle_start(struct web_call *call, GError **error)
{
    struct workbench *bench = call->context;
    g_autofree char *requirement = g_strdup(json_string(call->body, "requirement", ""));
    if (!*g_strstrip(requirement))
        return fail(error, "the requirement is empty");
    LOCK_FOR_SCOPE(locker, &bench->writing);
    g_autoptr(model_t) model = model_new(&bench->model, error);
    g_autoptr(lease_t) lease = model ? request_lease(call, "forge", error) : NULL;
    struct task_request request = {requirement, NULL, ALL_CHECKS, true};
    struct task *task = lease ? task_start(bench->project, &request, error) : NULL;
    if (!task)
        return false;
    json_set_text(call->reply, "id", "%s", task->id);
    job_start(bench->job, call->server, g_steal_pointer(&lease), task, g_steal_pointer(&model));
    return true;
}

bool handle_cancel(struct web_call *call, GError **error)
{
    const struct workbench *bench = call->context;
    if (!job_works_on(bench->job, call->part))
        return web_refuse(call, WEB_CONFLICT, error, "run %s is not at work here", call->part);
    job_cancel(bench->job, call->part);
    return true;
}

/* The copy of a run that has been decided is its evidence, and must stay as it is. */
static bool may_correct(struct task *task, GError **error)
{
    g_autoptr(cJSON) events = apply_is_undecided(task, error) ? forge_events(task, error) : NULL;
    return events && (events->child ||
                      fail(error, "run %s is not the pipeline's; go on with st-agent run --resume",
                           task->id));
}

bool handle_correct(struct web_call *call, GError **error)
{
    struct workbench *bench = call->context;
    LOCK_FOR_SCOPE(locker, &bench->writing);
    g_autoptr(task_t) task = open_run(call, error);
    g_autoptr(lease_t) lease = task ? request_lease(call, "forge", error) : NULL;
    if (!lease || !may_correct(task, error) ||
        !save_files(call, task->root, json_get(call->body, "files"), error))
        return false;
    job_start(bench->job, call->server, g_steal_pointer(&lease), g_steal_pointer(&task), NULL);
    return true;
}

static bool accept_run(void *call, GError **error)
{
    g_autoptr(task_t) task = open_run(call, error);
    return task && forge_accept(task, error);
}

static bool discard_run(void *call, GError **error)
{
    g_autoptr(task_t) task = open_run(call, error);
    return task && apply_discard(task, "discarded in the workbench", error);
}

static bool decide(struct web_call *call, bool (*write)(void *call, GError **error), GError **error)
{
    bool is_decided = write_under_lease(call, write, error);
    if (is_decided)
        announce_run(call->server, call->part);
    return is_decided;
}

bool handle_accept(struct web_call *call, GError **error)
{
    return decide(call, accept_run, error);
}

bool handle_discard(struct web_call *call, GError **error)
{
    return decide(call, discard_run, error);
}
