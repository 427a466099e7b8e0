/* The architect's scenarios and audit as the tools take them, and the gate's verdicts on them. */
#include "forge/pipeline.h"
#include "tools/tool.h"

/* Providers take no object with free names in a schema, so the architect's steps have one form. */
static void add_steps(cJSON *scenario, const cJSON *step)
{
    cJSON *steps = json_get(scenario, "steps");
    const char *when = json_string(step, "when", "after"), *time = json_string(step, "time", "");
    if (cJSON_GetArraySize(json_get(step, "set")) > 0) {
        cJSON *values = cJSON_AddObjectToObject(json_append_object(steps), "set");
        JSON_EACH (setting, json_get(step, "set"))
            json_copy(values, json_string(setting, "name", ""), json_get(setting, "value"));
    }
    bool is_after = g_str_equal(when, "after");
    if (is_after)
        json_set_text(json_append_object(steps), "run", "%s", time);
    cJSON *expectation = json_append_object(steps);
    json_copy(expectation, "expect", json_get(step, "expect"));
    if (!is_after)
        json_set_text(expectation, when, "%s", time);
}

/* The project's own scenarios are never overwritten. */
static char *name_test_file(const struct task *task, const char *block)
{
    g_autofree char *stem = file_stem_for(block);
    char *name = g_strdup_printf("tests/%s.test.json", stem);
    for (int number = 2; workspace_file(task->baseline, name); number++) {
        g_free(name);
        name = g_strdup_printf("tests/%s_%d.test.json", stem, number);
    }
    return name;
}

/* The arguments of the scenarios tool, for each file by its name. */
static cJSON *sort_into_files(const struct task *task, const cJSON *design)
{
    cJSON *files = cJSON_CreateObject();
    JSON_EACH (given, json_get(design, "scenarios")) {
        g_autofree char *block = block_name(given, "block");
        g_autofree char *name = name_test_file(task, block);
        cJSON *file = json_get(files, name);
        if (!file) {
            file = cJSON_AddObjectToObject(files, name);
            json_set_text(file, "file", "%s", name);
            json_set_text(file, "pou", "%s", block);
            if (*json_string(design, "reason", ""))
                json_copy(file, "reason", json_get(design, "reason"));
        }
        cJSON *scenario = cJSON_CreateObject();
        json_copy(scenario, "name", json_get(given, "name"));
        cJSON_AddArrayToObject(scenario, "steps");
        JSON_EACH (step, json_get(given, "steps"))
            add_steps(scenario, step);
        json_append(file, "scenarios", scenario);
    }
    return files;
}

bool explain_scenarios(struct pipeline *pipeline, const char *reason, GError **error)
{
    if (!task_needs(pipeline->task, CHECK_RUNTIME))
        return true;
    g_autoptr(cJSON) weakenings = find_weakenings(pipeline->task, NULL, NULL, error);
    g_autoptr(GHashTable) files = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    JSON_EACH (weakening, weakenings) {
        /* One call explains all that is changed in a file. */
        if (json_get(weakening, "reason") ||
            !g_hash_table_add(files, g_strdup(json_string(weakening, "file", ""))))
            continue;
        cJSON *arguments = cJSON_CreateObject();
        json_copy(arguments, "file", json_get(weakening, "file"));
        json_set_text(arguments, "reason", "%s", reason);
        g_autoptr(cJSON) reply = pipeline_call(pipeline, "scenarios", arguments, error);
        if (!reply)
            return false;
    }
    return weakenings != NULL;
}

bool write_scenarios(struct pipeline *pipeline, const cJSON *design, GError **fault)
{
    if (!task_needs(pipeline->task, CHECK_RUNTIME))
        return true;
    g_autoptr(cJSON) files = sort_into_files(pipeline->task, design);
    JSON_EACH (file, files) {
        g_autoptr(cJSON) reply =
            pipeline_call(pipeline, "scenarios", cJSON_Duplicate(file, true), fault);
        if (!reply) {
            g_prefix_error(fault, "output.scenarios of %s: ", json_string(file, "pou", ""));
            return false;
        }
    }
    const char *reason = json_string(design, "reason", "");
    return !*reason || explain_scenarios(pipeline, reason, fault);
}

/* The architect cannot know where its code will stand, so it quotes it. An engineer may have
 * corrected the very line, and the block is then cited whole. A quote that is not found is handed
 * on, for the audit to refuse. */
static char *cite(const struct pipeline *pipeline, st_index *index, const cJSON *claim)
{
    st_project *project = pipeline->task->workspace->project;
    g_autofree char *name = block_name(claim, "block");
    g_autofree char *quote = g_strstrip(g_strdup(json_string(claim, "quote", "")));
    const st_symbol *block = find_block(index, project, name);
    const st_file *file = block ? st_project_file(project, block->span.file) : NULL;
    const char *found = file && *quote ? g_strstr_len(file->text + block->span.start,
                                                      block->span.end - block->span.start, quote)
                                       : NULL;
    if (!file || (!found && pipeline->model))
        return g_strdup_printf("%s has no line with `%s`", name, quote);
    uint32_t start = found ? (uint32_t)(found - file->text) : block->name_span.start;
    uint32_t end = found ? start + (uint32_t)strlen(quote) : block->span.end;
    st_position first = {0}, last = {0};
    st_project_position(&first, project, block->span.file, start);
    st_project_position(&last, project, block->span.file, end);
    const char *path = tree_name(pipeline->task->root, file->name);
    return first.line == last.line ? g_strdup_printf("%s:%u", path, first.line)
                                   : g_strdup_printf("%s:%u-%u", path, first.line, last.line);
}

static cJSON *spell_audit(const struct pipeline *pipeline)
{
    cJSON *arguments = cJSON_CreateObject(), *claims = cJSON_AddArrayToObject(arguments, "clauses");
    g_autoptr(st_index) index = NULL;
    st_index_new(&index, pipeline->task->workspace->project, NULL);
    JSON_EACH (given, json_get(agent_output(pipeline, ARCHITECT), "audit")) {
        cJSON *claim = json_append_object(claims);
        g_autofree char *citation = cite(pipeline, index, given);
        json_copy(claim, "clause", json_get(given, "clause"));
        json_copy(claim, "scenarios", json_get(given, "scenarios"));
        if (*json_string(given, "block", ""))
            json_append_text(claim, "code", "%s", citation);
        if (*json_string(given, "unverifiable", ""))
            json_copy(claim, "unverifiable", json_get(given, "unverifiable"));
    }
    return arguments;
}

/* Refused scenarios, as of a block that does not exist, and a refused audit are the architect's to
 * mend. A compile check that cannot run, as when a bridge is away, is not. */
static bool run_check(const char **failed, struct pipeline *pipeline, enum check check,
                      const char *tool, GError **error)
{
    g_autoptr(cJSON) arguments = check == CHECK_SPEC ? spell_audit(pipeline) : NULL;
    g_autoptr(cJSON) reply = tools_call(&pipeline->session, tool, arguments);
    if (check == CHECK_COMPILE && !is_accepted(reply, error))
        return false;
    *failed = json_flag(reply, "ok") ? NULL : check_names[check];
    cJSON *event = pipeline_event("check", NULL);
    json_set_text(event, "check", "%s", check_names[check]);
    json_set_flag(event, "passed", json_flag(reply, "ok"));
    json_set(event, "problems", cJSON_CreateArray());
    json_copy(event, "problems", json_get(reply, "problems"));
    if (json_get(reply, "error"))
        json_append_text(event, "problems", "%s", json_string(reply, "error", ""));
    json_copy(pipeline->facts, "problems", json_get(event, "problems"));
    pipeline_emit(pipeline, event);
    return true;
}

bool pass_gate(const char **failed, struct pipeline *pipeline, GError **error)
{
    static const struct {
        enum check check;
        const char *tool;
    } steps[] = {{CHECK_COMPILE, "check"}, {CHECK_RUNTIME, "test"}, {CHECK_SPEC, "audit"}};
    *failed = NULL;
    for (size_t i = 0; i < G_N_ELEMENTS(steps) && !*failed; i++)
        if (task_needs(pipeline->task, steps[i].check) &&
            !run_check(failed, pipeline, steps[i].check, steps[i].tool, error))
            return false;
    note_uncompiled(pipeline);
    tell_learnt(pipeline, pipeline->author.learnt);
    return true;
}
