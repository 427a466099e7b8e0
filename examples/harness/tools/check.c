/* The compile check. */
#include "bridge/vendor_check.h"
#include "patterns/patterns.h"
#include "tools/tool.h"

char *describe_diag(const st_diag *diag, const char *file, st_position position)
{
    g_autofree char *help = diag->help ? g_strdelimit(g_strdup(diag->help), "\n", ';') : NULL;
    return g_strdup_printf("%s:%u:%u: %s: %s [%s]%s%s", file ? file : "", position.line,
                           position.column, st_severity_name(diag->severity), diag->message,
                           diag->code, help ? "; " : "", help ? help : "");
}

static bool is_missing_library(const st_diag *diag)
{
    return g_str_equal(diag->code, MISSING_LIBRARY_CODE);
}

size_t count_missing_libraries(const st_project *project)
{
    size_t count = 0;
    const st_diag *diag = NULL;
    for (size_t i = 0; (diag = st_project_diag(project, i)); i++)
        count += is_missing_library(diag);
    return count;
}

/* No edit can supply a vendor's library. Code that needs one fails the scenario that reaches it,
 * so changed code cannot hide behind this. */
static bool were_libraries_missing(struct task *task)
{
    size_t count = count_missing_libraries(task->workspace->project);
    return count > 0 && st_project_check(task->baseline->project, NULL) == ST_OK &&
           count <= count_missing_libraries(task->baseline->project);
}

static void add_errors(cJSON *evidence, st_project *project, bool excuses_libraries)
{
    const st_diag *diag = NULL;
    for (size_t i = 0; (diag = st_project_diag(project, i)); i++) {
        if (diag->severity != ST_SEVERITY_ERROR)
            continue;
        const st_file *file = st_project_file(project, diag->span.file);
        st_position position = {0};
        st_project_position(&position, project, diag->span.file, diag->span.start);
        g_autofree char *text = describe_diag(diag, file ? file->name : NULL, position);
        if (excuses_libraries && is_missing_library(diag))
            json_append_text(evidence, "missing", "%s", diag->message);
        else
            json_append_text(evidence, "problems", "%s", text);
    }
}

bool tool_check(struct call *call, GError **error)
{
    struct task *task = call->task;
    st_project *project = task->workspace->project;
    st_error cause;
    if (st_project_file_count(project) == 0)
        return require_compiling(call, error);

    /* Outside a task there is nothing to hold the project against. */
    bool has_begun = *task->requirement != '\0';
    if (has_begun && !task_baseline(task, error))
        return false;
    if (st_project_check(project, &cause) != ST_OK)
        return fail_as(error, &cause);
    g_autoptr(cJSON) evidence = cJSON_CreateObject();
    json_set_int(evidence, "files", (int64_t)st_project_file_count(project));
    add_errors(evidence, project, has_begun && were_libraries_missing(task));
    compiles_record_task(evidence, task, NULL);
    if (has_begun) {
        judge_lint(evidence, task);
        judge_scope(evidence, task);
        judge_listing(evidence, task);
    }
    for (guint i = 0; i < task->workspace->left_out->len; i++)
        json_append_text(evidence, "warnings", "%s lies outside the project, and is left out",
                         (char *)task->workspace->left_out->pdata[i]);
    return vendor_check(evidence, call->session, error) &&
           conclude_check(call, CHECK_COMPILE, evidence, error);
}
