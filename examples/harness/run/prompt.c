#include "run/prompt.h"

#include "model/model.h"
#include "run/apply.h"

#include "skill_pages.h"

enum { RECAP_CHARACTERS = 1500 };

const char *prompt_system(void)
{
    return (const char *)method_page;
}

char *prompt_task(const struct task *task)
{
    GString *text = g_string_new(NULL);
    g_string_append_printf(text, "# Requirement\n%s\n\n", task->requirement);
    if (task->scope && *task->scope) {
        g_autofree char *names = g_strjoinv(", ", task->scope);
        g_string_append_printf(text, "Only these may change: %s.\n", names);
    }
    return g_string_free(text, false);
}

static bool has_scl(const struct workspace *workspace)
{
    const st_file *file = NULL;
    for (size_t i = 0; (file = st_project_file(workspace->project, i)); i++)
        if (file->dialect == ST_DIALECT_SCL)
            return true;
    return false;
}

static void add_skills(GString *text, const struct task *task)
{
    const struct {
        const unsigned char *page;
        const char *words; /* in the requirement */
        bool is_needed;
    } skills[] = {
        {timers_page, "tim(e|ing)|delay|second|minute|hour|\\d ?(m?s|min|h)\\b|T#|pulse|edge|count",
         false},
        {latches_page, "latch|interlock|reset|acknowledg|\\bstop|\\btrip|emergency|seal", false},
        {states_page, "\\bstates?\\b|sequence|\\bsteps?\\b|phase|\\bmodes?\\b", false},
        {scl_page, "\\b(SCL|TIA|Siemens)\\b", has_scl(task->workspace)},
        {scenarios_page, NULL, task_needs(task, CHECK_RUNTIME)},
    };
    for (size_t i = 0; i < G_N_ELEMENTS(skills); i++)
        if (skills[i].is_needed ||
            (skills[i].words &&
             g_regex_match_simple(skills[i].words, task->requirement, G_REGEX_CASELESS, 0)))
            g_string_append_printf(text, "%s\n", skills[i].page);
}

/* The first calls that any model would make, without the requests. */
static void add_answer(GString *text, struct session *session, const char *tool)
{
    g_autoptr(cJSON) reply = tools_call(session, tool, NULL);
    if (!json_flag(reply, "ok"))
        return;
    cJSON_DeleteItemFromObject(reply, "ok");
    cJSON_DeleteItemFromObject(reply, "next");
    g_autofree char *printed = json_print(reply);
    g_string_append_printf(text, "# What `%s` answers\n%s\n\n", tool, printed);
}

char *prompt_background(struct session *session, const char *examples)
{
    GString *text = g_string_new(NULL);
    add_skills(text, session->task);
    if (examples && *examples)
        g_string_append_printf(text, "# Examples\n%s\n\n", examples);
    if (st_project_file_count(session->task->workspace->project) > 0)
        add_answer(text, session, "ground");
    else
        g_string_append(text, "The project has no sources yet.\n\n");
    add_answer(text, session, "clauses");
    return g_string_free(text, false);
}

static void add_excerpt(GString *text, const char *label, const char *whole, size_t characters)
{
    g_autofree char *excerpt = text_excerpt(whole, characters);
    if (*excerpt && characters > 0)
        g_string_append_printf(text, "%s %s\n", label, excerpt);
}

static GString *retell(const cJSON *message)
{
    GString *text = g_string_new(NULL);
    if (message_is_from(message, "tool"))
        add_excerpt(text, "Answer:", json_string(message, "text", ""), RECAP_CHARACTERS);
    JSON_EACH (call, json_get(message, "calls")) {
        g_autofree char *label = g_strconcat("You called ", json_string(call, "name", ""), NULL);
        g_autofree char *arguments = json_print(json_get(call, "arguments"));
        add_excerpt(text, label, arguments, RECAP_CHARACTERS);
    }
    return text;
}

char *prompt_recap(struct task *task, const cJSON *messages, size_t room)
{
    GString *text = g_string_new(
        "# Work so far\nEarlier messages were dropped to save room. Your changes are in place.\n");
    g_autoptr(cJSON) list = task_clauses(task, NULL);
    g_autofree char *clauses = json_last(list) ? json_print(list) : NULL;
    g_autofree char *diff = apply_preview(task, NULL);
    add_excerpt(text, "Your clauses:", clauses ? clauses : "", room / 3);
    add_excerpt(text, "Your changes:\n", diff ? diff : "", room / 3);

    size_t place = text->len;
    for (const cJSON *message = json_last(messages); message;
         message = message == messages->child ? NULL : message->prev) {
        g_autoptr(GString) told = retell(message);
        if (text->len + told->len > room)
            break;
        g_string_insert(text, (gssize)place, told->str);
    }
    return g_string_free(g_string_append_c(text, '\n'), false);
}

char *prompt_gate(struct task *task, GError **error)
{
    g_autoptr(cJSON) status =
        task_baseline(task, error) && task_refresh(task, error) ? gate_status(task, error) : NULL;
    if (!status)
        return NULL;
    /* The status alone would call a task without checks done before it has begun. */
    GString *text = g_string_new(NULL);
    for (int check = 0; check < CHECK_COUNT; check++)
        if (task_needs(task, check))
            g_string_append_printf(
                text, "The %s check is %s, with %d repairs left.\n", check_names[check],
                json_string(json_get(status, "checks"), check_names[check], ""),
                (int)json_int(json_get(status, "repairs_left"), check_names[check], 0));
    /* Told to call check once the code is written, a small model calls it at once. */
    g_autoptr(cJSON) clauses = task_clauses(task, NULL);
    bool is_time_to_write =
        task_code_is_untouched(task) && (!task_needs(task, CHECK_SPEC) || json_last(clauses));
    g_string_append(text, is_time_to_write
                              ? "No code has been written yet. Send it with the edit tool: `name` "
                                "is the POU's name, and `text` its whole ST."
                              : json_string(status, "next", ""));
    return g_string_free(text, false);
}
