#include "run/apply.h"

#include "core/gate.h"
#include "run/journal.h"

bool apply_recover(const char *project, GError **error)
{
    g_autofree char *root = tree_root(project, error);
    return root && journal_finish(root, error);
}

char *apply_preview(struct task *task, GError **error)
{
    const struct workspace *baseline = task_baseline(task, error);
    return baseline && task_refresh(task, error) ? workspace_diff(baseline, task->workspace) : NULL;
}

static bool lacks_entry(struct task *task, const char *kind, GError **error)
{
    g_autoptr(cJSON) entries = task_entries(task, kind, error);
    return entries && (!entries->child || fail(error, "task %s has been %s", task->id, kind));
}

bool apply_is_undecided(struct task *task, GError **error)
{
    if (!task->works_on_copy)
        return fail(error, "task %s works in the project itself", task->id);
    return lacks_entry(task, "applied", error) && lacks_entry(task, "discarded", error);
}

bool apply_accept(struct task *task, GError **error)
{
    g_autoptr(cJSON) applied = task_entries(task, "applied", error);
    if (!applied || applied->child)
        return applied != NULL;
    struct gate gate;
    if (!apply_is_undecided(task, error) || !task_refresh(task, error) ||
        !gate_read(&gate, task, error))
        return false;
    if (!gate.is_done)
        return fail(error, "the gate has not passed, so nothing was applied");

    /* What is written are the very bytes that the verdicts are bound to. */
    const struct workspace *baseline = task_baseline(task, error);
    return baseline && journal_apply(task->project, baseline, task->workspace, error) &&
           task_log(task, "applied", NULL, error);
}

bool apply_discard(struct task *task, const char *reason, GError **error)
{
    g_autoptr(cJSON) body = cJSON_CreateObject();
    json_set_text(body, "reason", "%s", reason);
    return apply_is_undecided(task, error) && task_log(task, "discarded", body, error);
}
