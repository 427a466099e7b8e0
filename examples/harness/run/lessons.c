#include "run/lessons.h"

#include "patterns/patterns.h"
#include "tools/tool.h"

enum { PATTERNS_FOR_AN_EDIT = 2 };

static char *retrieve(const struct task *task, struct pattern_query query,
                      const struct model_observer *observer)
{
    g_autoptr(GError) warning = NULL;
    g_autoptr(GError) cause = NULL;
    query.warning = &warning;
    g_autoptr(cJSON) patterns = patterns_find(task->library, &query, &cause);
    if (cause || warning)
        observer_tell(observer, "patterns: %s", (cause ? cause : warning)->message);
    return patterns_prompt(patterns);
}

char *lessons_for_task(const struct task *task, const struct model_observer *observer)
{
    return retrieve(task, (struct pattern_query){.requirement = task->requirement}, observer);
}

static void show_patterns(const struct lessons *lessons, cJSON *reply, const char *name,
                          const char *text)
{
    struct pattern_query query = {.name = name,
                                  .text = text,
                                  .project = lessons->task->workspace->project,
                                  .limit = PATTERNS_FOR_AN_EDIT};
    g_autofree char *examples =
        lessons->shows_patterns ? retrieve(lessons->task, query, lessons->observer) : NULL;
    if (examples && *examples)
        json_set_text(reply, "examples", "%s", examples);
}

static struct provenance provenance_of(const struct task *task)
{
    return (struct provenance){ORIGIN_AGENT, "run", task->requirement};
}

/* A text with syntax errors is never written, so no check will see it. */
static void note_refusal(struct lessons *lessons, const cJSON *arguments, cJSON *reply,
                         GError **error)
{
    const struct task *task = lessons->task;
    const char *part = json_string(arguments, "name", "");
    const char *text = json_string(arguments, "text", "");
    json_append_text(lessons->refused, part, "%s", text);
    g_autoptr(cJSON) errors = cJSON_CreateArray();
    JSON_EACH (message, json_get(reply, "errors")) {
        cJSON *item = json_append_object(errors);
        json_set_text(item, "message", "%s", message->valuestring);
    }
    struct compile compile = {task->folder, provenance_of(task), task->workspace->project,
                              task->root, errors};
    if (errors->child)
        cJSON_Delete(compiles_record(task->library, &compile, error));

    /* Only a whole POU can be compiled apart from its file. */
    g_autofree char *name = file_for_new_part(task, part, ST_DIALECT_AUTO);
    if (name && !json_flag(arguments, "body_only") && !strchr(part, '.'))
        show_patterns(lessons, reply, name, text);
}

static void learn_refusals(struct lessons *lessons, const cJSON *arguments, const st_file *file,
                           const char *file_text, GError **error)
{
    const struct task *task = lessons->task;
    g_autoptr(cJSON) refused = cJSON_DetachItemFromObjectCaseSensitive(
        lessons->refused, json_string(arguments, "name", ""));
    g_autofree char *accepted = g_strstrip(g_strdup(json_string(arguments, "text", "")));
    g_autoptr(GString) correct = g_string_new(file_text);
    g_string_replace(correct, "\r\n", "\n", 0);
    struct provenance provenance = provenance_of(task);
    JSON_EACH (text, refused) {
        g_autoptr(GString) wrong = g_string_new(correct->str);
        struct correction correction = {
            .name = file->name, .correct = correct->str, .project = task->workspace->project};
        if (*error || !*accepted || !g_string_replace(wrong, accepted, text->valuestring, 1))
            return;
        correction.wrong = wrong->str;
        cJSON_Delete(patterns_learn(task->library, &correction, &provenance, error));
    }
}

void lessons_after_edit(struct lessons *lessons, const cJSON *arguments, cJSON *reply)
{
    g_autoptr(GError) cause = NULL;
    const char *name = json_flag(reply, "ok") ? json_string(reply, "file", NULL) : NULL;
    const st_file *file = name ? workspace_source_file(lessons->task->workspace, name) : NULL;
    g_autofree char *text = file ? text_of(file->text, file->length) : NULL;
    if (g_str_equal(json_string(reply, "refusal", ""), st_edit_refusal_name(ST_EDIT_SYNTAX))) {
        note_refusal(lessons, arguments, reply, &cause);
    } else if (file && json_get(reply, "errors")) {
        compiles_record_task(reply, lessons->task, NULL);
        show_patterns(lessons, reply, file->name, text);
    } else if (file) {
        learn_refusals(lessons, arguments, file, text, &cause);
    }
    if (cause)
        observer_tell(lessons->observer, "patterns: %s", cause->message);
}
