/* Splitting a requirement into sentences, and the clauses tool. */
#include "tools/tool.h"

/* A sentence ends at a stop before a blank, at an empty line, and before an item of a list. A stop
 * after a list's number or a usual abbreviation is none. */
GPtrArray *split_sentences(const char *requirement)
{
    static const char boundary[] = "(?<!^\\d\\.|^\\d\\d\\.|\\s\\s\\d\\.|e\\.g\\.|i\\.e\\.|"
                                   "\\bapprox\\.|\\bvs\\.|\\bNo\\.)(?<=[.!?])\\s+|(?<=[。！？])|"
                                   "\\R\\s*\\R|\\R(?=\\s*(?:[-*•]|\\d+[.)])\\s)";
    g_auto(GStrv) pieces = g_regex_split_simple(boundary, requirement, G_REGEX_MULTILINE, 0);
    GPtrArray *sentences = g_ptr_array_new_with_free_func(g_free);
    for (char **piece = pieces; *piece; piece++)
        if (g_regex_match_simple("\\pL", *piece, 0, 0))
            g_ptr_array_add(sentences, g_strdup(g_strstrip(*piece)));
    return sentences;
}

void add_sentences(cJSON *reply, const char *requirement)
{
    g_autoptr(GPtrArray) sentences = split_sentences(requirement);
    g_autoptr(GRegex) layout = g_regex_new("^[-*•]\\s+|\\s*\\R\\s*", 0, 0, NULL);
    for (guint i = 0; i < sentences->len; i++) {
        g_autofree char *line =
            g_regex_replace_literal(layout, sentences->pdata[i], -1, 0, " ", 0, NULL);
        json_append_text(reply, "sentences", "%u. %s", i + 1, g_strchug(line));
    }
}

static bool check_sentences(const cJSON *clauses, const GPtrArray *sentences, GError **error)
{
    g_autofree bool *is_taken = g_new0(bool, sentences->len + 1);
    JSON_EACH (clause, clauses) {
        JSON_EACH (number, json_get(clause, "sentences")) {
            if (number->valuedouble < 1 || number->valuedouble > sentences->len)
                return fail(error, "there is no sentence %.0f", number->valuedouble);
            is_taken[number->valueint] = true;
        }
    }
    g_autoptr(GString) missing = g_string_new(NULL);
    for (guint i = 1; i <= sentences->len; i++)
        if (!is_taken[i])
            g_string_append_printf(missing, "%s%u", missing->len ? ", " : "", i);
    return missing->len == 0 ||
           fail(error, "these sentences belong to no clause: %s", missing->str);
}

cJSON *task_clauses(struct task *task, GError **error)
{
    g_autoptr(cJSON) entries = task_entries(task, "clauses", error);
    const cJSON *last = json_last(entries);
    return !entries ? NULL
           : last   ? cJSON_Duplicate(json_get(json_get(last, "body"), "clauses"), true)
                    : cJSON_CreateArray();
}

static void list_clauses(cJSON *reply, const cJSON *clauses)
{
    int number = 0;
    JSON_EACH (clause, clauses)
        json_append_text(reply, "clauses", "%d. %s", ++number, json_string(clause, "text", ""));
}

bool tool_clauses(struct call *call, GError **error)
{
    struct task *task = call->task;
    const cJSON *clauses = json_get(call->arguments, "clauses");
    g_autoptr(GPtrArray) sentences = split_sentences(task->requirement);
    g_autoptr(cJSON) known = task_baseline(task, error) ? task_clauses(task, error) : NULL;
    if (!known)
        return false;
    if (!*task->requirement)
        return fail(error, "no task has begun");
    if (!clauses) {
        add_sentences(call->reply, task->requirement);
        list_clauses(call->reply, known);
        return true;
    }
    bool is_known = cJSON_Compare(clauses, known, true);
    if (!is_known && !task_code_is_untouched(task))
        return fail(error, "the code has been changed, and clauses come before the code");
    if (!check_sentences(clauses, sentences, error)) {
        add_sentences(call->reply, task->requirement);
        return false;
    }
    list_clauses(call->reply, clauses);
    json_set_text(call->reply, "next",
                  "Look at the project with ground and read, then write the code with edit.");
    return is_known || task_log(task, "clauses", call->arguments, error);
}
