#include "core/task.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/stat.h>

const char *const check_names[CHECK_COUNT] = {"spec", "compile", "runtime"};

bool checks_parse(unsigned *out, const char *text, GError **error)
{
    g_auto(GStrv) names = g_strsplit(text, ",", -1);
    *out = 0;

    /* An unset shell variable must not open the gate. */
    if (!*text)
        return fail(error, "--checks is empty; to run without checks, give it none");
    for (char **name = names; *name && !g_str_equal(text, "none"); name++) {
        int check = 0;
        while (check < CHECK_COUNT && !g_str_equal(g_strstrip(*name), check_names[check]))
            check++;
        if (check == CHECK_COUNT)
            return fail(error,
                        "there is no check '%s'; there are spec, compile and runtime, or none",
                        *name);
        *out |= 1U << check;
    }
    return true;
}

static char *spell_checks(unsigned checks)
{
    GString *text = g_string_new(NULL);
    for (int check = 0; check < CHECK_COUNT; check++)
        if (checks >> check & 1)
            g_string_append_printf(text, "%s%s", text->len ? "," : "", check_names[check]);
    return g_string_free(text, false);
}

static char *state_path(const struct task *task, const char *name)
{
    return g_build_filename(task->project, STATE_FOLDER, name, NULL);
}

/* Without `creates`, a project that has no ledger is left as it is. */
static struct task *open_ledger(const char *project, bool creates, GError **error)
{
    g_autoptr(task_t) task = g_new0(struct task, 1);
    if (!(task->project = tree_root(project, error)))
        return NULL;
    task->ledger = store_open_ledger(task->project, creates, error);
    return task->ledger ? g_steal_pointer(&task) : NULL;
}

static bool take_row(struct task *task, const cJSON *row, bool is_in_place, GError **error)
{
    g_autoptr(cJSON) scope = json_parse(json_string(row, "scope", ""));
    size_t count = 0;
    g_autofree const char **names = json_strings(&count, scope);
    g_autofree char *folder = g_path_get_basename(json_string(row, "folder", ""));
    task->id = g_strdup(json_string(row, "id", ""));
    task->requirement = g_strdup(json_string(row, "requirement", ""));
    task->scope = g_strdupv((char **)names);
    task->folder = state_path(task, folder);
    task->works_on_copy = !is_in_place && g_str_equal(json_string(row, "place", ""), "copy");
    g_autofree char *work = g_build_filename(task->folder, "work", NULL);
    task->root = tree_root(task->works_on_copy ? work : task->project, error);
    const char *checks = json_string(row, "checks", "");
    return task->root && checks_parse(&task->checks, *checks ? checks : "none", error);
}

/* Evidence names files in JSON. One whose name changed on the way would escape the checks. */
static bool check_names_are_text(const struct workspace *workspace, GError **error)
{
    for (GTreeNode *node = g_tree_node_first(workspace->files); node;
         node = g_tree_node_next(node)) {
        g_autofree char *path = g_build_filename(workspace->root, g_tree_node_key(node), NULL);
        if (!g_utf8_validate(path, -1, NULL))
            return fail(error, "the path %s is not UTF-8; rename it", path);
    }
    return true;
}

/* A file gets its name in the project, which also holds in a copy. */
static bool add_to_scope(cJSON *scope, const char *project, const char *entry, GError **error)
{
    if (!*entry)
        return fail(error, "an entry of the scope is empty");
    g_autofree char *real = g_path_is_absolute(entry) ? realpath(entry, NULL) : NULL;
    g_autofree char *path =
        strchr(entry, '/') ? tree_path(project, real ? real : entry, error) : g_strdup(entry);
    if (!path)
        return false;
    if (strchr(entry, '/') && g_file_test(path, G_FILE_TEST_IS_DIR))
        return fail(error, "%s is a folder, and a scope takes POUs and files", entry);
    const char *name = g_path_is_absolute(entry) ? tree_name(project, path) : entry;
    g_autofree char *dotted = g_strconcat("./", name, NULL);
    bool is_bare = name != entry && !strchr(name, '/') && !st_is_source_name(name);
    cJSON_AddItemToArray(scope, cJSON_CreateString(is_bare ? dotted : name));
    return true;
}

static bool make_copies(const char *folder, const char *project, const struct task_request *request,
                        GError **error)
{
    g_autoptr(workspace_t) workspace = workspace_load(project, error);
    g_autofree char *baseline = g_build_filename(folder, "baseline", NULL);
    g_autofree char *work = g_build_filename(folder, "work", NULL);
    return workspace && (!*request->requirement || check_names_are_text(workspace, error)) &&
           workspace_copy(workspace, baseline, error) &&
           (!request->works_on_copy || workspace_copy(workspace, work, error));
}

struct task *task_start(const char *project, const struct task_request *request, GError **error)
{
    g_autofree char *requirement = text_of(request->requirement, strlen(request->requirement));
    if (*g_strstrip(requirement) && !g_regex_match_simple("\\pL", requirement, 0, 0)) {
        fail(error, "the requirement has no words");
        return NULL;
    }
    g_autoptr(task_t) task = open_ledger(project, true, error);
    if (!task)
        return NULL;
    g_autoptr(cJSON) scope = cJSON_CreateArray();
    for (const char *const *entry = request->scope; entry && *entry; entry++)
        if (!add_to_scope(scope, task->project, *entry, error))
            return NULL;

    /* The row comes last, so that a task in the ledger always has its copies. */
    g_autofree char *folder = state_path(task, "task-XXXXXX");
    if (!g_mkdtemp_full(folder, ACCESSPERMS)) {
        fail(error, "cannot make the folder %s: %s", folder, g_strerror(errno));
        return NULL;
    }
    g_autofree char *scope_text = json_print(scope);
    g_autofree char *checks = spell_checks(request->checks);
    g_autofree char *time = spell_now();
    g_autoptr(cJSON) rows =
        make_copies(folder, task->project, request, error)
            ? store_query(task->ledger, error,
                          "INSERT INTO tasks (started, requirement, scope, checks, place, folder) "
                          "VALUES ($1, $2, $3, $4, $5, $6) RETURNING *",
                          time, requirement, scope_text, checks,
                          request->works_on_copy ? "copy" : "project", basename(folder), NULL)
            : NULL;
    if (!rows)
        tree_remove(folder);
    return rows && take_row(task, rows->child, false, error) ? g_steal_pointer(&task) : NULL;
}

struct task *task_start_unrecorded(const char *project, GError **error)
{
    g_autoptr(task_t) task = g_new0(struct task, 1);
    task->project = tree_root(project, error);
    task->scratch = task->project ? g_dir_make_tmp("st-agent-XXXXXX", error) : NULL;
    g_autofree char *path = g_build_filename(task->scratch, "ledger.db", NULL);
    task->ledger = task->scratch ? store_open(path, error) : NULL;
    task->root = g_strdup(task->project);
    task->id = g_strdup("0");
    task->requirement = g_strdup("");
    task->scope = g_new0(char *, 1);
    task->checks = ALL_CHECKS;
    return task->ledger ? g_steal_pointer(&task) : NULL;
}

bool task_set_requirement(struct task *task, const char *requirement, GError **error)
{
    if (!store_execute(task->ledger, error, "UPDATE tasks SET requirement = $1 WHERE id = $2",
                       requirement, task->id, NULL))
        return false;
    g_free(task->requirement);
    task->requirement = g_strdup(requirement);
    g_clear_pointer(&task->workspace, workspace_free);
    return task_refresh(task, error);
}

struct task *task_open(const char *project, const char *id, GError **error)
{
    g_autoptr(GError) cause = NULL;
    g_autoptr(task_t) task = open_ledger(project, false, &cause);
    g_autoptr(cJSON) rows =
        task ? store_query(task->ledger, &cause, "SELECT * FROM tasks WHERE id = $1", id, NULL)
             : NULL;
    if (rows && rows->child)
        return take_row(task, rows->child, false, error) ? g_steal_pointer(&task) : NULL;
    if (cause)
        g_propagate_error(error, g_steal_pointer(&cause));
    else
        fail(error, "%s has no task %s", project, id);
    return NULL;
}

struct task *task_current(const char *project, GError **error)
{
    g_autoptr(task_t) task = open_ledger(project, false, error);
    g_autoptr(cJSON) rows =
        task ? store_query(task->ledger, error,
                           "SELECT * FROM tasks WHERE place = 'project' OR id IN (SELECT task FROM "
                           "entries WHERE kind = 'applied') ORDER BY id DESC LIMIT 1",
                           NULL)
             : NULL;
    return rows && rows->child && take_row(task, rows->child, true, error) ? g_steal_pointer(&task)
                                                                           : NULL;
}

void task_close(struct task *task)
{
    if (!task)
        return;
    st_sim_free(task->sim);
    workspace_free(task->baseline);
    workspace_free(task->workspace);
    store_close(task->ledger);
    if (task->scratch)
        tree_remove(task->scratch);
    g_free(task->scratch);
    g_strfreev(task->scope);
    char *texts[] = {task->project, task->folder,      task->root,
                     task->id,      task->requirement, task->hash};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_free(task);
}

bool task_refresh(struct task *task, GError **error)
{
    g_autoptr(workspace_t) fresh = NULL;
    if (task->workspace ? !workspace_load_if_changed(&fresh, task->workspace, error)
                        : !(fresh = workspace_load(task->root, error)))
        return false;

    /* An unchanged project keeps its analysis. */
    if (!fresh)
        return true;
    if (*task->requirement && !check_names_are_text(fresh, error))
        return false;
    workspace_free(task->workspace);
    task->workspace = g_steal_pointer(&fresh);
    g_autofree char *all = g_strconcat(task->workspace->hash, task->requirement, NULL);
    g_free(task->hash);
    task->hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
    return true;
}

const struct workspace *task_baseline(struct task *task, GError **error)
{
    g_autofree char *folder =
        task->folder ? g_build_filename(task->folder, "baseline", NULL) : g_strdup(task->root);
    g_autofree char *root = task->baseline ? NULL : tree_root(folder, error);
    if (root)
        task->baseline = workspace_load(root, error);
    return task->baseline;
}

bool task_needs(const struct task *task, enum check check)
{
    return task->checks >> check & 1;
}

bool task_code_is_untouched(struct task *task)
{
    const struct workspace *baseline = task_baseline(task, NULL);
    return baseline && task->workspace &&
           g_str_equal(baseline->code_hash, task->workspace->code_hash);
}

void task_shorten_paths(const struct task *task, cJSON *json)
{
    if (cJSON_IsString(json)) {
        g_autofree char *root = text_of(task->root, strlen(task->root));
        g_autofree char *prefix = g_strconcat(root, "/", NULL);
        g_autofree char *valid = text_of(json->valuestring, strlen(json->valuestring));
        g_autoptr(GString) text = g_string_new(valid);
        g_string_replace(text, prefix, "", 0);
        cJSON_SetValuestring(json, text->str);
    }
    JSON_EACH (item, json)
        task_shorten_paths(task, item);
}

bool task_log(struct task *task, const char *kind, const cJSON *body, GError **error)
{
    g_autofree char *time = spell_now();
    g_autofree char *text = body ? json_print(body) : g_strdup("{}");
    return store_execute(
        task->ledger, error,
        "INSERT INTO entries (task, time, kind, hash, body) VALUES ($1, $2, $3, $4, $5)", task->id,
        time, kind, task->hash ? task->hash : "", text, NULL);
}

cJSON *task_entries(struct task *task, const char *kind, GError **error)
{
    cJSON *rows = store_query(task->ledger, error,
                              "SELECT id, time, kind, hash, body FROM entries WHERE task = $1 AND "
                              "($2 = '' OR kind = $2) ORDER BY id",
                              task->id, kind ? kind : "", NULL);
    JSON_EACH (row, rows) {
        cJSON *body = json_parse(json_string(row, "body", ""));
        json_set(row, "body", body ? body : cJSON_CreateObject());
        json_set_int(row, "id", row_int(row, "id"));
    }
    return rows;
}

int64_t task_last_entry(struct task *task, const char *kind)
{
    g_autoptr(cJSON) rows = store_query(
        task->ledger, NULL, "SELECT max(id) AS id FROM entries WHERE task = $1 AND kind = $2",
        task->id, kind, NULL);
    return rows ? row_int(rows->child, "id") : 0;
}
