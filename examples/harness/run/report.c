#include "run/report.h"

#include "model/keys.h"
#include "run/apply.h"
#include "tools/tools.h"

/* A model's or a program's text must stay text, wherever the report is shown. */
static void add_fenced(GString *out, const char *language, const char *text)
{
    g_autoptr(GString) fence = g_string_new("```");
    while (strstr(text, fence->str))
        g_string_append_c(fence, '`');
    g_string_append_printf(out, "%s%s\n%s%s%s\n", fence->str, language, text,
                           g_str_has_suffix(text, "\n") ? "" : "\n", fence->str);
}

static void add_value(GString *out, const cJSON *value)
{
    g_autofree char *text = json_as_text(value);
    for (const char *c = text; *c; c++) {
        if (strchr("\\`*[]<&|", *c))
            g_string_append_c(out, '\\');
        g_string_append_c(out, g_ascii_iscntrl(*c) ? ' ' : *c);
    }
}

static void add_list(GString *out, const cJSON *items, int depth)
{
    int number = 0;
    JSON_EACH (item, items) {
        g_string_append_printf(out, "%*s- ", 2 * depth, "");
        if (item->string)
            g_string_append_printf(out, "%s:%s", item->string, item->child ? "" : " ");
        number++;
        if (!item->child)
            add_value(out, item);
        else if (!item->string)
            g_string_append_printf(out, "#%d", number);
        g_string_append_c(out, '\n');
        add_list(out, item, depth + 1);
    }
}

static void add_section(GString *out, const char *heading, const cJSON *items)
{
    if (!cJSON_GetArraySize(items))
        return;
    g_string_append_printf(out, "\n## %s\n\n", heading);
    add_list(out, items, 0);
}

static void add_clauses(GString *out, const cJSON *clauses)
{
    int number = 0;
    JSON_EACH (clause, clauses) {
        g_string_append(out, number++ ? "" : "\n## Clauses\n\n");
        g_string_append_printf(out, "%d. ", number);
        add_value(out, json_get(clause, "text"));
        g_string_append_c(out, '\n');
    }
}

static void add_checks(GString *out, const cJSON *report, const struct task *task)
{
    g_string_append(out, "\n| Check | Verdict | Repairs left |\n|---|---|---|\n");
    for (int check = 0; check < CHECK_COUNT; check++) {
        const char *name = check_names[check];
        g_string_append_printf(out, "| %s | %s%s | %d |\n", name,
                               json_string(json_get(report, "checks"), name, ""),
                               task_needs(task, check) ? "" : " (not required)",
                               (int)json_int(json_get(report, "repairs_left"), name, 0));
    }
}

static char *markdown(const cJSON *report, const struct task *task, const char *diff)
{
    static const char *const facts[] = {"error",        "model",         "requests",
                                        "input_tokens", "output_tokens", "seconds",
                                        "scope",        "changed",       "hash"};
    GString *out = g_string_new(NULL);
    g_string_append_printf(out, "# Task %s: %s\n\n", task->id, json_string(report, "outcome", ""));
    add_fenced(out, "text", task->requirement);
    add_checks(out, report, task);
    add_section(out, "Scenarios that were weakened", json_get(report, "weakened"));
    add_section(out, "Clauses that nothing verifies", json_get(report, "unverifiable"));
    add_section(out, "Branches that no run takes", json_get(report, "unreachable"));
    add_section(out, "Libraries that are missing", json_get(report, "missing"));
    add_section(out, "Sources that TwinCAT will not see", json_get(report, "unlisted"));
    add_section(out, "What the reviewers found", json_get(report, "findings"));

    g_autoptr(cJSON) run = cJSON_CreateObject();
    for (size_t i = 0; i < G_N_ELEMENTS(facts); i++)
        if (!cJSON_IsNull(json_get(report, facts[i])))
            json_copy(run, facts[i], json_get(report, facts[i]));
    add_section(out, "The run", run);
    if (*json_string(report, "summary", "")) {
        g_string_append(out, "\n## The model's summary, which nothing has checked\n\n");
        add_fenced(out, "text", json_string(report, "summary", ""));
    }
    add_clauses(out, json_get(report, "clauses"));
    JSON_EACH (verdict, json_get(report, "verdicts")) {
        g_autofree char *heading =
            g_strdup_printf("%s: %s%s", json_string(verdict, "check", ""),
                            json_flag(verdict, "passed") ? "passed" : "failed",
                            json_flag(verdict, "current") ? "" : ", on an earlier version");
        add_section(out, heading, json_get(verdict, "evidence"));
    }
    g_string_append(out, "\n## Change\n\n");
    if (*diff)
        add_fenced(out, "diff", diff);
    else
        g_string_append(out, "None.\n");
    return g_string_free(out, false);
}

/* The clauses, and every verdict, so that the failures before a pass show too. */
static bool add_evidence(cJSON *report, struct task *task, GError **error)
{
    g_autoptr(cJSON) clauses = task_clauses(task, error);
    g_autoptr(cJSON) entries = clauses ? task_entries(task, NULL, error) : NULL;
    json_copy(report, "clauses", clauses);
    cJSON *verdicts = cJSON_AddArrayToObject(report, "verdicts");
    JSON_EACH (entry, entries) {

        for (int check = 0; check < CHECK_COUNT; check++) {
            if (!g_str_equal(json_string(entry, "kind", ""), check_names[check]))
                continue;
            cJSON *verdict = json_append_object(verdicts), *evidence = json_get(entry, "body");
            json_set_text(verdict, "check", "%s", check_names[check]);
            json_set_flag(verdict, "passed", json_flag(evidence, "passed"));
            json_set_flag(verdict, "current",
                          g_str_equal(json_string(entry, "hash", ""), task->hash));
            json_copy(verdict, "time", json_get(entry, "time"));
            json_copy(verdict, "hash", json_get(entry, "hash"));
            cJSON_DeleteItemFromObject(evidence, "passed");
            cJSON_DeleteItemFromObject(evidence, "attempt");
            json_copy(verdict, "evidence", evidence);
        }
    }
    return entries != NULL;
}

static bool add_status(cJSON *result, struct task *task, GError **error)
{
    g_autoptr(cJSON) status = gate_status(task, error);
    json_copy(result, "checks", json_get(status, "checks"));
    json_copy(result, "repairs_left", json_get(status, "repairs_left"));
    json_copy(result, "not_required", json_get(status, "not_required"));
    for (size_t i = 0; i < GATE_NOTE_COUNT; i++)
        json_copy(result, gate_notes[i].key, json_get(status, gate_notes[i].key));

    g_autoptr(GPtrArray) changed = workspace_changes(task->baseline, task->workspace);
    json_set(result, "changed", cJSON_CreateArray());
    for (guint i = 0; i < changed->len; i++)
        json_append_text(result, "changed", "%s", (char *)changed->pdata[i]);
    json_set_text(result, "task", "%s", task->id);
    json_set_text(result, "hash", "%s", task->hash);
    json_set_text(result, "work", "%s", task->root);
    return status != NULL;
}

static bool leave(cJSON *result, const char *key, const struct task *task, const char *name,
                  const char *text, GError **error)
{
    if (!tree_write(task->folder, name, text, strlen(text), error))
        return false;
    json_set_text(result, key, "%s/%s", task->folder, name);
    return true;
}

bool report_write(cJSON *result, struct task *task, GError **error)
{
    g_autofree char *diff = apply_preview(task, error);
    if (!diff || !add_status(result, task, error) ||
        !leave(result, "diff", task, "change.diff", diff, error))
        return false;

    g_autoptr(cJSON) report = cJSON_Duplicate(result, true);
    json_set_text(report, "requirement", "%s", task->requirement);
    for (char **name = task->scope; name && *name; name++)
        json_append_text(report, "scope", "%s", *name);
    if (!add_evidence(report, task, error))
        return false;
    keys_hide_in(report);
    g_autofree char *valid_diff = text_of(diff, strlen(diff));
    g_autofree char *hidden_diff = keys_hide(valid_diff);
    g_autofree char *json = cJSON_Print(report), *page = markdown(report, task, hidden_diff);
    return leave(result, "report_json", task, "report.json", json, error) &&
           leave(result, "report", task, "report.md", page, error) &&
           (!json_flag(result, "done") || task_log(task, "delivered", result, error));
}
