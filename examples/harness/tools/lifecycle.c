/* The tools that open and close a task: begin, gate and finish. */
#include "tools/tool.h"

/* Starting anew would bring back the repairs, and hide what has been changed. So a task must have
 * been finished since a tool last wrote to the project. */
static bool may_begin(struct call *call, GError **error)
{
    struct task *task = call->task;
    int64_t closed = MAX(task_last_entry(task, "finished"), task_last_entry(task, "applied"));
    int64_t written =
        MAX(task_last_entry(task, "edited"), task_last_entry(task, "wrote scenarios"));
    if (!task->folder)
        return fail(error, "the project cannot be written to");
    return !*task->requirement || (closed > written && !call->gate.has_ended) ||
           fail(error,
                "a task %s here, and only the user can put it aside, with `st-agent start`. Its "
                "requirement: %s",
                call->gate.has_ended ? "has failed" : "is open", task->requirement);
}

bool tool_begin(struct call *call, GError **error)
{
    size_t count = 0;
    g_autofree const char **scope = json_strings(&count, json_get(call->arguments, "scope"));
    const char *given = json_string(call->arguments, "requirement", "");
    g_autofree char *requirement = text_of(given, strlen(given));
    g_autoptr(GPtrArray) sentences = split_sentences(g_strstrip(requirement));
    if (sentences->len == 0)
        return fail(error, "the requirement has no words");

    /* The user may have begun this very task, or one with a scope and a baseline but no words. */
    if (!*call->task->requirement && task_last_entry(call->task, "started by user") > 0) {
        if (!task_set_requirement(call->task, requirement, error))
            return false;
    } else if (!g_str_equal(requirement, call->task->requirement) || call->gate.has_ended) {
        struct task_request request = {requirement, scope, ALL_CHECKS, false};
        struct task *task =
            may_begin(call, error) ? task_start(call->task->project, &request, error) : NULL;
        if (!task)
            return false;
        task_close(call->task);
        call->task = call->session->task = task;
    }
    add_sentences(call->reply, requirement);
    for (char **entry = call->task->scope; *entry; entry++)
        json_append_text(call->reply, "scope", "%s", *entry);
    return task_refresh(call->task, error);
}

bool tool_gate(struct call *call, GError **error)
{
    g_autoptr(cJSON) status = gate_status(call->task, error);
    json_merge(call->reply, status);

    /* A task that the user began has shown no numbers to put into clauses. */
    if (task_needs(call->task, CHECK_SPEC) && task_last_entry(call->task, "clauses") == 0 &&
        task_last_entry(call->task, "started by user") > 0)
        add_sentences(call->reply, call->task->requirement);
    return status != NULL;
}

bool tool_finish(struct call *call, GError **error)
{
    if (!tool_gate(call, error))
        return false;
    json_set_flag(call->reply, "ok", call->gate.is_done);
    if (call->gate.is_done)
        json_set_text(call->reply, "next",
                      "The task is done. Tell the user of anything missing, unlisted, weakened or "
                      "unverifiable.");
    return task_log(call->task, call->gate.is_done ? "finished" : "refused finish", call->arguments,
                    error) &&
           (call->gate.is_done || fail(error, "the gate is not passed; only checks that the ledger "
                                              "holds for the project as it is now count"));
}
