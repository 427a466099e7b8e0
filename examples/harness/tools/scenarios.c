/* The scenarios tool: writing a scenario file. */
#include <stdio.h>

#include "tools/tool.h"

/* A scenario on each line keeps the file, and so the diff, readable. */
static GBytes *spell_file(const cJSON *arguments)
{
    static const char *const keys[] = {"pou", "cycle", "set", "always", "plant", "stand_ins"};
    GString *text = g_string_new("{");
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        g_autofree char *value = json_print(json_get(arguments, keys[i]));
        if (value)
            g_string_append_printf(text, "\"%s\": %s, ", keys[i], value);
    }
    g_string_append(text, "\"scenarios\": [");
    JSON_EACH (scenario, json_get(arguments, "scenarios")) {
        g_autofree char *line = json_print(scenario);
        g_string_append_printf(text, "\n  %s%s", line, scenario->next ? "," : "");
    }
    g_string_append(text, "]}\n");
    return g_string_free_to_bytes(text);
}

static bool check_form(struct task *task, const char *name, GBytes *text, GError **error)
{
    g_autofree char *trial = g_build_filename(task->folder, basename(name), NULL);
    g_autoptr(st_tests) tests = NULL;
    st_error cause;
    if (!g_file_set_contents_full(trial, g_bytes_get_data(text, NULL),
                                  (gssize)g_bytes_get_size(text), G_FILE_SET_CONTENTS_NONE, 0600,
                                  error))
        return false;
    bool is_good = st_tests_new(&tests, task->workspace->project, &cause) == ST_OK &&
                   st_tests_add_path(tests, trial, &cause) == ST_OK;
    (void)remove(trial);
    return is_good || fail(error, "%s", tree_name(task->folder, cause.message));
}

/* Logs the reason for each weakening in the file that has none. */
static bool explain_weakenings(struct call *call, const char *name, const cJSON *weakenings,
                               GError **error)
{
    const char *reason = json_string(call->arguments, "reason", NULL);
    JSON_EACH (weakening, weakenings) {
        if (json_get(weakening, "reason") || !g_str_equal(json_string(weakening, "file", ""), name))
            continue;
        if (!reason) {
            json_set_text(call->reply, "next",
                          "Keep it as it was, and mend the code. If the scenario itself is wrong, "
                          "give a reason.");
            return fail(error, "'%s' would be %s, and it has failed or was there before the task",
                        json_string(weakening, "what", ""), json_string(weakening, "how", ""));
        }
        json_set_text(weakening, "reason", "%s", reason);
        json_append_text(call->reply, "weakened", "%s", json_string(weakening, "what", ""));
        if (!task_log(call->task, "reason", weakening, error))
            return false;
    }
    return true;
}

/* Never that of an earlier task's file, which would have to be given again whole. */
static char *usual_name(const struct workspace *baseline, const char *pou)
{
    g_autofree char *stem = file_stem_for(pou);
    char *name = g_strconcat(stem, ".agent.test.json", NULL);
    for (int number = 2; workspace_file(baseline, name); number++) {
        g_free(name);
        name = g_strdup_printf("%s.agent%d.test.json", stem, number);
    }
    return name;
}

bool tool_scenarios(struct call *call, GError **error)
{
    struct task *task = call->task;
    const cJSON *scenarios = json_get(call->arguments, "scenarios");
    if (!*task->requirement)
        return fail(error, "no task has begun");
    if (!task_baseline(task, error))
        return false;
    g_autofree char *usual =
        usual_name(task->baseline, json_string(call->arguments, "pou", "task"));
    g_autofree char *path =
        tree_path(task->root, json_string(call->arguments, "file", usual), error);
    if (!path)
        return false;
    const char *name = tree_name(task->root, path);
    if (!scenarios && !json_get(call->arguments, "reason"))
        return fail(error, "give scenarios");
    if (scenarios && !g_str_has_suffix(name, ".test.json"))
        return fail(error, "the name of a scenario file ends in .test.json");

    g_autoptr(GBytes) text = scenarios && scenarios->child ? spell_file(call->arguments) : NULL;
    if (text &&
        !(check_golden_paths(task->root, name, text, error) && check_form(task, name, text, error)))
        return false;
    g_autoptr(cJSON) weakenings = find_weakenings(task, scenarios ? name : NULL, text, error);
    if (!weakenings || !explain_weakenings(call, name, weakenings, error))
        return false;
    if (!scenarios && !json_get(call->reply, "weakened"))
        return fail(error, "no change to %s lacks a reason", name);
    g_autoptr(cJSON) entry = cJSON_CreateObject();
    json_set_text(entry, "file", "%s", name);
    json_set_text(call->reply, "file", "%s", name);
    if (scenarios && !task_log(task, "wrote scenarios", entry, error))
        return false;
    if (text && !tree_write_bytes(task->root, name, text, error))
        return false;
    if (scenarios && !text && remove(path) != 0)
        return fail(error, "there is no file %s to remove", name);
    json_set_text(call->reply, "next", "Call test.");
    return task_refresh(task, error);
}
