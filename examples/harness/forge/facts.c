/* What the agents are told of the project, the plan and the change. */
#include "forge/pipeline.h"

bool is_accepted(const cJSON *reply, GError **error)
{
    if (!json_get(reply, "error"))
        return true;
    g_autoptr(GString) text = g_string_new(json_string(reply, "error", ""));
    JSON_EACH (place, json_get(reply, "errors"))
        g_string_append_printf(text, "; %s", place->valuestring);
    return fail(error, "%s", text->str);
}

cJSON *pipeline_call(struct pipeline *pipeline, const char *tool, cJSON *arguments, GError **error)
{
    g_autoptr(cJSON) reply = tools_call(&pipeline->session, tool, arguments);
    cJSON_Delete(arguments);
    return is_accepted(reply, error) ? g_steal_pointer(&reply) : NULL;
}

static bool add_answer(struct pipeline *pipeline, const char *fact, const char *tool,
                       const char *member, GError **error)
{
    g_autoptr(cJSON) reply = pipeline_call(pipeline, tool, NULL, error);
    json_copy(pipeline->facts, fact, json_get(reply, member));
    return reply != NULL;
}

/* A workbook is no text, and is left to lint. */
static void add_file(struct pipeline *pipeline, const char *fact, const char *name)
{
    cJSON *arguments = cJSON_CreateObject();
    json_set_text(arguments, "file", "%s", name);
    g_autoptr(cJSON) reply = pipeline_call(pipeline, "read", arguments, NULL);
    if (!reply)
        return;
    g_autoptr(GString) text = g_string_new(json_string(reply, "text", ""));
    g_autofree char *last = g_strdup_printf("\n%d| ", (int)json_int(reply, "lines", 0));
    if (json_int(reply, "lines", 0) > 1 && !strstr(text->str, last))
        g_string_append(text, "The rest is left out.\n");
    json_append_text(pipeline->facts, fact, "%s:\n%s", name, text->str);
}

bool facts_of_project(struct pipeline *pipeline, GError **error)
{
    struct task *task = pipeline->task;
    cJSON *facts = pipeline->facts;
    const cJSON *standards = workspace_lint_settings(task->baseline);
    g_autofree char *printed = json_print(standards);
    json_set_text(facts, "requirement", "%s", task->requirement);
    json_set_text(facts, "site_standards", "%s", printed ? printed : "");
    add_sentences(facts, task->requirement);
    for (char **name = task->scope; *name; name++)
        json_append_text(facts, "scope", "%s may change", *name);
    struct model_observer observer = pipeline_observer(pipeline);
    if (cJSON_GetArraySize(json_get(standards, "tags")) == 0)
        observer_tell(&observer, "no address is held against an IO list: name one under lint.tags "
                                 "in " SETTINGS_FILE);
    JSON_EACH (name, json_get(standards, "tags"))
        if (cJSON_IsString(name))
            add_file(pipeline, "tags", name->valuestring);
    if (!add_answer(pipeline, "project", "ground", "items", error))
        return false;
    const char *entry = st_project_get_settings(task->baseline->project)->pou;
    if (entry)
        json_append_text(facts, "project", "%s runs in every scan.", entry);
    return add_answer(pipeline, "io", "io", "io", error);
}

/* A block is replaced whole, so the architect must see all of one that it may change. */
static void add_existing(struct pipeline *pipeline, GHashTable *shown, const char *name)
{
    bool is_first = name && g_hash_table_add(shown, g_utf8_casefold(name, -1));
    g_autofree char *text = is_first ? workspace_part_text(pipeline->task->baseline, name) : NULL;
    if (text)
        json_append_text(pipeline->facts, "existing", "%s\n", text);
}

bool facts_of_plan(struct pipeline *pipeline, const cJSON *plan, GError **error)
{
    cJSON *facts = pipeline->facts;
    if (task_needs(pipeline->task, CHECK_SPEC)) {
        cJSON *arguments = cJSON_CreateObject();
        json_copy(arguments, "clauses", json_get(plan, "clauses"));
        g_autoptr(cJSON) reply = pipeline_call(pipeline, "clauses", arguments, error);
        if (!reply) {
            g_prefix_error(error, "output.clauses: ");
            return false;
        }
    }
    int number = 0;
    JSON_EACH (clause, json_get(plan, "clauses"))
        json_append_text(facts, "clauses", "%d. %s", ++number, json_string(clause, "text", ""));

    g_autoptr(GHashTable) shown = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    JSON_EACH (block, json_get(plan, "blocks")) {
        g_autofree char *name = block_name(block, "name");
        json_append_text(facts, "planned", "%s: %s", name, json_string(block, "purpose", ""));
        add_existing(pipeline, shown, name);
    }
    add_existing(pipeline, shown, st_project_get_settings(pipeline->task->baseline->project)->pou);
    return true;
}

cJSON *changed_sources(const struct task *task)
{
    cJSON *sources = cJSON_CreateObject();
    g_autoptr(GPtrArray) names = workspace_changes(task->baseline, task->workspace);
    for (guint i = 0; i < names->len; i++) {
        const st_file *file = workspace_source_file(task->workspace, names->pdata[i]);
        g_autofree char *text = file ? text_of(file->text, file->length) : NULL;
        if (text)
            json_set_text(sources, names->pdata[i], "%s", text);
    }
    return sources;
}

bool facts_of_change(struct pipeline *pipeline, GError **error)
{
    g_autoptr(cJSON) sources = changed_sources(pipeline->task);
    json_set(pipeline->facts, "sources", cJSON_CreateArray());
    JSON_EACH (source, sources)
        add_file(pipeline, "sources", source->string);
    return add_answer(pipeline, "wiring", "io", "io", error);
}
