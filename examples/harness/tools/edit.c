/* The edit tool: libst's bounded edit, inside the task's scope. */
#include <stdio.h>
#include <sys/stat.h>

#include "base/diff.h"
#include "tools/tool.h"

/* As libst takes it. `extra` is a file that is about to be made, or NULL. */
static GPtrArray *list_scope(const struct task *task, const char *extra)
{
    GPtrArray *scope = g_ptr_array_new_with_free_func(g_free);
    for (char **name = task->scope; *name; name++)
        g_ptr_array_add(scope, scope_names_file(*name) ? g_canonicalize_filename(*name, task->root)
                                                       : g_strdup(*name));
    const st_file *file = NULL;
    for (size_t i = 0; !*task->scope && (file = st_project_file(task->workspace->project, i)); i++)
        g_ptr_array_add(scope, g_strdup(file->name));
    if (!*task->scope && extra)
        g_ptr_array_add(scope, g_strdup(extra));
    return scope;
}

char *file_for_new_part(const struct task *task, const char *name, st_dialect dialect)
{
    for (char **entry = task->scope; *entry; entry++)
        if (scope_names_file(*entry))
            return g_strdup(*entry);
    const struct workspace *workspace = task->workspace;
    const st_file *first = st_project_file(workspace->project, 0);
    g_autofree char *inside = first ? tree_path(task->root, first->name, NULL) : NULL;
    const cJSON *paths = json_get(workspace->settings, "paths");
    const char *listed = paths && cJSON_IsString(paths->child) ? paths->child->valuestring : ".";
    g_autofree char *folder = inside ? g_path_get_dirname(inside) : g_strdup(listed);
    g_autofree char *stem = file_stem_for(name);
    if (dialect == ST_DIALECT_AUTO && first)
        dialect = first->dialect;
    return g_strdup_printf("%s/%s%s", folder, stem, dialect == ST_DIALECT_SCL ? ".scl" : ".st");
}

/* A TwinCAT object holds one part, so those of the scope that exist cannot take another. */
static char *choose_file(const struct task *task, const char *name, const char *text)
{
    g_autofree char *object = twincat_file_for(task, name, text);
    for (char **entry = task->scope; object && *entry; entry++)
        if (scope_names_file(*entry) && !workspace_source_file(task->workspace, *entry))
            return g_strdup(*entry);
    return object ? g_steal_pointer(&object) : file_for_new_part(task, name, ST_DIALECT_AUTO);
}

static bool check_order(struct call *call, GError **error)
{
    g_autoptr(cJSON) clauses = task_entries(call->task, "clauses", error);
    if (!clauses)
        return false;
    if (!*call->task->requirement)
        return fail(error, "no task has begun");
    return clauses->child || !task_needs(call->task, CHECK_SPEC) ||
           fail(error, "the requirement has not been split into clauses yet");
}

static void list_places(struct call *call, const st_edit_result *result, const char *key)
{
    for (size_t i = 0; i < result->place_count; i++) {
        const st_edit_place *place = &result->places[i];
        json_append_text(call->reply, key, "%s:%u: %s", place->file ? place->file : "your text",
                         place->position.line, place->message);
    }
}

/* `file` may be NULL; *path becomes its absolute path. */
static st_edit *prepare_in(struct call *call, st_edit_action action, const char *file, char **path,
                           GError **error)
{
    const struct task *task = call->task;
    g_clear_pointer(path, g_free);
    if (file && !(*path = tree_path(task->root, file, error)))
        return NULL;
    if (file && !st_is_source_name(file) && workspace_source(task->workspace, file) < 0) {
        fail(error, "%s is not the name of a source file", file);
        return NULL;
    }

    g_autoptr(GPtrArray) scope = list_scope(task, *path);
    st_edit_request request = {.action = action,
                               .name = json_string(call->arguments, "name", ""),
                               .file = *path,
                               .body_only = json_flag(call->arguments, "body_only"),
                               .text = json_string(call->arguments, "text", ""),
                               .section = json_string(call->arguments, "section", NULL),
                               .scope = (const char *const *)scope->pdata,
                               .scope_count = scope->len,
                               .break_in_scope = json_flag(call->arguments, "break_users")};
    st_edit *edit = NULL;
    st_error cause;
    if (st_edit_prepare(&edit, task->workspace->project, &request, &cause) != ST_OK)
        fail_as(error, &cause);
    return edit;
}

/* Looking for a part reads all the sources, so a replacement is tried without asking first. */
static st_edit *prepare(struct call *call, char **path, GError **error)
{
    const char *name = json_string(call->arguments, "name", "");
    const char *file = json_string(call->arguments, "file", NULL);
    g_autoptr(GError) cause = NULL;
    st_edit *edit = prepare_in(call, ST_EDIT_REPLACE, file, path, &cause);
    if (edit)
        return edit;
    if (!g_error_matches(cause, AGENT_ERROR, ST_ERROR_NOT_FOUND) ||
        json_flag(call->arguments, "body_only") ||
        (file && !workspace_lacks_part(call->task->workspace, name))) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return NULL;
    }

    g_autofree char *chosen =
        file || strchr(name, '.')
            ? NULL
            : choose_file(call->task, name, json_string(call->arguments, "text", ""));
    return prepare_in(call, ST_EDIT_ADD, file ? file : chosen, path, error);
}

/* A new TwinCAT object is listed once its text is known to be acceptable, and then judged again,
 * since only as a member does it see its project's libraries. */
static st_edit *prepare_listed(struct call *call, GError **error)
{
    g_autofree char *path = NULL;
    g_autoptr(st_edit) edit = prepare(call, &path, error);
    if (!edit || st_edit_get_result(edit)->refusal != ST_EDIT_ACCEPTED || !path ||
        g_file_test(path, G_FILE_TEST_EXISTS) || !twincat_is_object(path))
        return g_steal_pointer(&edit);
    g_clear_pointer(&edit, st_edit_free);
    g_autofree char *same = NULL;
    return twincat_list(call->task, json_string(call->arguments, "name", ""), path, error)
               ? prepare(call, &same, error)
               : NULL;
}

/* They are what audit will want cited. */
static void add_changed_lines(cJSON *reply, struct task *task, const char *name)
{
    const st_file *file = workspace_source_file(task->workspace, name);
    g_autoptr(GArray) hunks = file && task_baseline(task, NULL) ? changed_lines(task, file) : NULL;
    g_autoptr(GString) text = g_string_new(NULL);
    for (guint i = 0; hunks && i < hunks->len && i < MOST_ITEMS; i++) {
        struct hunk hunk = g_array_index(hunks, struct hunk, i);
        if (hunk.new_count > 0)
            g_string_append_printf(text, "%s%d", text->len ? ", " : "", hunk.new_start);
        if (hunk.new_count > 1)
            g_string_append_printf(text, "-%d", hunk.new_start + hunk.new_count - 1);
    }
    json_set_text(reply, "changed_lines", "%s", text->str);
}

/* A file that the project does not load would escape every check. */
static bool confirm_edit(struct call *call, const char *path, bool is_new_file, GError **error)
{
    struct task *task = call->task;
    const char *name = tree_name(task->root, path);
    g_clear_pointer(&task->workspace, workspace_free);
    if (!task_refresh(task, error))
        return false;
    if (is_new_file && workspace_source(task->workspace, name) < 0) {
        (void)remove(path);
        return task_refresh(task, error) &&
               fail(error, "the project would not load %s; name one of its files", name);
    }
    json_set_text(call->reply, "file", "%s", name);
    add_changed_lines(call->reply, task, name);
    return true;
}

static const char *advice_after(st_edit_refusal refusal)
{
    switch (refusal) {
    case ST_EDIT_OUT_OF_SCOPE:
        return "Give exactly one part, and stay inside the scope.";
    case ST_EDIT_BREAKS_USERS:
        return "Keep what its users need, or give break_users and mend them next.";
    case ST_EDIT_UNWRITABLE:
        return "Avoid what the file cannot hold, or tell the user.";
    case ST_EDIT_STALE:
        return "Read the part again, or for a new one name another file.";
    default:
        return "Mend the text, and call edit again.";
    }
}

bool tool_edit(struct call *call, GError **error)
{
    g_autoptr(st_edit) edit = check_order(call, error) ? prepare_listed(call, error) : NULL;
    if (!edit)
        return false;
    const st_edit_result *result = st_edit_get_result(edit);
    g_autofree char *path = result->refusal == ST_EDIT_ACCEPTED
                                ? tree_path(call->task->root, result->file, error)
                                : NULL;
    if (result->refusal == ST_EDIT_ACCEPTED &&
        !(path && announce_edit(call->task, json_string(call->arguments, "name", ""),
                                tree_name(call->task->root, path), result->source, error)))
        return false;
    bool is_new_file = path && !g_file_test(path, G_FILE_TEST_EXISTS);
    g_autofree char *folder = is_new_file ? g_path_get_dirname(path) : NULL;
    st_error cause;
    if (folder)
        g_mkdir_with_parents(folder, ACCESSPERMS);
    if (path && st_edit_write(edit, &cause) != ST_OK)
        return fail_as(error, &cause);

    result = st_edit_get_result(edit);
    list_places(call, result, "errors");
    if (result->refusal != ST_EDIT_ACCEPTED) {
        json_set_text(call->reply, "refusal", "%s", st_edit_refusal_name(result->refusal));
        json_set_text(call->reply, "next", "Nothing was changed. %s",
                      advice_after(result->refusal));
        return fail(error, "%s", result->reason);
    }
    if (result->place_count > 0)
        json_set_text(
            call->reply, "next",
            "It is written, and has these errors. Mend them with edit before you call check.");
    g_clear_pointer(&edit, st_edit_free);
    return confirm_edit(call, path, is_new_file, error);
}
