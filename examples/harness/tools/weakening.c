/* Telling when a test that matters has been changed or dropped. Whether a change weakens it cannot
 * be decided, so every one needs a reason, which the user then reads. */
#include "tools/tool.h"

/* All that decides what the scenarios of that name check; empty if there are none. */
static char *definition_of(const cJSON *file, const char *name)
{
    g_autoptr(cJSON) definition = cJSON_Duplicate(file, true);
    cJSON_DeleteItemFromObjectCaseSensitive(definition, "scenarios");
    JSON_EACH (scenario, json_get(file, "scenarios"))
        if (g_str_equal(json_string(scenario, "name", ""), name))
            json_append(definition, "scenarios", cJSON_Duplicate(scenario, true));
    if (!json_get(definition, "scenarios"))
        return g_strdup("");
    cJSON_DeleteItemFromObjectCaseSensitive(definition, "description");
    cJSON_DeleteItemFromObjectCaseSensitive(definition, "version");
    cJSON_DeleteItemFromObjectCaseSensitive(definition, "$schema");
    return json_print(definition);
}

static void add_weakening(cJSON *found, const char *file, const char *scenario, const char *now,
                          size_t length, bool is_gone)
{
    g_autofree char *what = scenario ? g_strdup_printf("%s: %s", file, scenario) : g_strdup(file);
    g_autofree char *digest =
        g_compute_checksum_for_data(G_CHECKSUM_SHA256, (const guchar *)now, length);
    JSON_EACH (known, found)
        if (g_str_equal(json_string(known, "what", ""), what))
            return;
    cJSON *weakening = json_append_object(found);
    json_set_text(weakening, "file", "%s", file);
    json_set_text(weakening, "what", "%s", what);
    json_set_text(weakening, "how", "%s", is_gone ? "removed" : "changed");
    json_set_text(weakening, "digest", "%s", digest);
}

/* With `only`, just the scenario of that name is guarded, if the file has one. What cannot be read
 * as scenarios is guarded as a whole. */
static void compare_versions(cJSON *found, const char *name, GBytes *before, GBytes *after,
                             const char *only)
{
    if (after && g_bytes_equal(before, after))
        return;
    g_autoptr(cJSON) old = parse_test_file(before);
    g_autoptr(cJSON) new = parse_test_file(after);
    if (!old || (after && !new)) {
        add_weakening(found, name, NULL, after ? g_bytes_get_data(after, NULL) : "",
                      after ? g_bytes_get_size(after) : 0, !after);
        return;
    }
    g_autofree char *named = only ? definition_of(old, only) : NULL;
    JSON_EACH (scenario, json_get(old, "scenarios")) {
        const char *title = json_string(scenario, "name", "");
        g_autofree char *was = definition_of(old, title);
        g_autofree char *is = definition_of(new, title);
        if ((!named || !*named || g_str_equal(title, only)) && !g_str_equal(was, is))
            add_weakening(found, name, title, is, strlen(is), !*is);
    }
}

static bool is_trace_name(const char *name)
{
    g_autofree char *lower = g_ascii_strdown(name, -1);
    return g_str_has_suffix(lower, ".csv") || g_str_has_suffix(lower, ".vcd") ||
           (g_str_has_suffix(lower, ".json") && !is_test_name(name) &&
            !g_str_equal(name, SETTINGS_FILE));
}

static bool holds(GBytes *bytes, const char *text)
{
    return bytes && g_bytes_get_size(bytes) > 0 && strcasestr(g_bytes_get_data(bytes, NULL), text);
}

/* A suite may extend a base of the project's own. */
static bool holds_suite(GBytes *bytes)
{
    return holds(bytes, "FB_TestSuite") || holds(bytes, "TEST_FINISHED");
}

/* Tests, TcUnit suites, and the traces and tag lists that checks are held against. */
static bool is_guarded(const struct workspace *baseline, const char *name)
{
    if (is_test_name(name) || holds_suite(workspace_file(baseline, name)))
        return true;
    JSON_EACH (list, json_get(workspace_lint_settings(baseline), "tags"))
        if (cJSON_IsString(list) && g_str_equal(basename(list->valuestring), basename(name)))
            return true;
    for (GTreeNode *node = g_tree_node_first(baseline->files); node && is_trace_name(name);
         node = g_tree_node_next(node))
        if (is_test_name(g_tree_node_key(node)) && holds(g_tree_node_value(node), basename(name)))
            return true;
    return false;
}

static void compare_models(cJSON *found, const struct task *task, const char *name,
                           const cJSON *models)
{
    JSON_EACH (model, models) {
        g_autofree char *now = pou_text(task->workspace, model->string);
        g_autofree char *title = g_strconcat("the model ", model->string, NULL);
        if (g_strcmp0(now, model->valuestring) != 0)
            add_weakening(found, name, title, now, strlen(now), !*now);
    }
}

/* Scenarios judge the assertions in the code too. */
static void compare_assertions(cJSON *found, const char *name, const st_file *before,
                               const st_file *after)
{
    for (const char *at = before ? before->text : ""; (at = strstr(at, "#ASSERT")); at++) {
        g_autofree char *line = g_strchomp(g_strndup(at, strcspn(at, "\r\n")));
        const char *kept = after ? strstr(after->text, line) : NULL;
        const char *rest = kept ? kept + strlen(line) : "";
        if (!kept || strspn(rest, " \t") != strcspn(rest, "\r\n"))
            add_weakening(found, name, line, "", 0, true);
    }
}

static void compare_with_baseline(cJSON *found, const struct task *task, const char *name,
                                  GBytes *now)
{
    GBytes *before = workspace_file(task->baseline, name);
    g_autoptr(cJSON) models = cJSON_CreateObject();
    add_models(models, task->baseline, name);
    compare_models(found, task, name, models);
    if (now && g_bytes_equal(now, before))
        return;
    if (is_guarded(task->baseline, name))
        compare_versions(found, name, before, now, NULL);
    compare_assertions(found, name, workspace_source_file(task->baseline, name),
                       workspace_source_file(task->workspace, name));
}

static void add_reasons(cJSON *found, const cJSON *reasons)
{
    JSON_EACH (weakening, found) {
        JSON_EACH (entry, reasons) {
            const cJSON *body = json_get(entry, "body");
            if (cJSON_Compare(json_get(body, "what"), json_get(weakening, "what"), true) &&
                cJSON_Compare(json_get(body, "digest"), json_get(weakening, "digest"), true))
                json_set_text(weakening, "reason", "%s", json_string(body, "reason", ""));
        }
    }
}

cJSON *find_weakenings(struct task *task, const char *name, GBytes *text, GError **error)
{
    const struct workspace *baseline = task_baseline(task, error);
    g_autoptr(cJSON) failed = baseline ? task_entries(task, "failed test", error) : NULL;
    g_autoptr(cJSON) reasons = failed ? task_entries(task, "reason", error) : NULL;
    if (!reasons)
        return NULL;
    cJSON *found = cJSON_CreateArray();
    for (GTreeNode *node = g_tree_node_first(baseline->files); node;
         node = g_tree_node_next(node)) {
        const char *file = g_tree_node_key(node);
        GBytes *now = g_strcmp0(file, name) == 0 ? text : workspace_file(task->workspace, file);
        compare_with_baseline(found, task, file, now);
    }
    JSON_EACH (entry, failed) {
        const cJSON *body = json_get(entry, "body");
        const char *file = json_string(body, "file", "");
        size_t length = 0;
        guchar *bytes = g_base64_decode(json_string(body, "bytes", ""), &length);
        g_autoptr(GBytes) before = g_bytes_new_take(bytes, length);
        compare_versions(found, file, before,
                         g_strcmp0(file, name) == 0 ? text : workspace_file(task->workspace, file),
                         json_string(body, "test", NULL));
        compare_models(found, task, file, json_get(body, "models"));
    }
    add_reasons(found, reasons);
    return found;
}

static bool protect_file(struct task *task, const char *name, const char *test, GError **error)
{
    GBytes *bytes = workspace_file(task->workspace, name);
    g_autofree char *encoded =
        g_base64_encode(g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes));
    g_autoptr(cJSON) entry = cJSON_CreateObject();
    json_set_text(entry, "file", "%s", name);
    json_set_text(entry, "test", "%s", test);
    json_set_text(entry, "bytes", "%s", encoded);
    add_models(cJSON_AddObjectToObject(entry, "models"), task->workspace, name);
    return task_log(task, "failed test", entry, error);
}

bool protect_test(struct task *task, const st_test_result *test, GError **error)
{
    /* A suite's group is its name, and its file that of the failed assertion. */
    const char *name = tree_name(task->root, test->group);
    if (!workspace_file(task->workspace, name) && test->file)
        name = tree_name(task->root, test->file);
    GBytes *bytes = workspace_file(task->workspace, name);
    if (!bytes || !(is_test_name(name) || holds_suite(bytes)))
        return true;
    for (GTreeNode *node = g_tree_node_first(task->workspace->files); node && !test->condition;
         node = g_tree_node_next(node))
        if (is_trace_name(g_tree_node_key(node)) &&
            holds(bytes, basename((char *)g_tree_node_key(node))) &&
            !protect_file(task, g_tree_node_key(node), test->name, error))
            return false;
    return protect_file(task, name, test->name, error);
}
