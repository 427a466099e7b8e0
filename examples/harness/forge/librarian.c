/* The pipeline's dealings with the pattern library: examples out, compiles and corrections in. */
#include "base/schema.h"
#include "forge/pipeline.h"

enum { MOST_PATTERNS = 5 };

static bool has_pattern(const cJSON *patterns, const cJSON *wanted)
{
    JSON_EACH (pattern, patterns)
        if (cJSON_Compare(json_get(pattern, "id"), json_get(wanted, "id"), true))
            return true;
    return false;
}

/* `name` is that of a source with errors, or NULL to go by the requirement. */
static bool add_patterns(cJSON *patterns, struct pipeline *pipeline, const char *name,
                         GError **error)
{
    if (pipeline->model && model_is_repeatable(pipeline->model))
        return true;
    const struct task *task = pipeline->task;
    const st_file *file = name ? workspace_source_file(task->workspace, name) : NULL;
    g_autofree char *text = file ? text_of(file->text, file->length) : NULL;
    g_autoptr(GError) warning = NULL;
    struct pattern_query query = {.requirement = task->requirement,
                                  .name = file ? file->name : NULL,
                                  .text = text,
                                  .project = task->workspace->project,
                                  .limit = MOST_PATTERNS,
                                  .warning = &warning};
    g_autoptr(cJSON) found = patterns_find(pipeline->task->library, &query, error);
    struct model_observer observer = pipeline_observer(pipeline);
    if (warning)
        observer_tell(&observer, "%s", warning->message);
    JSON_EACH (pattern, found)
        if (!has_pattern(patterns, pattern) && cJSON_GetArraySize(patterns) < 2 * MOST_PATTERNS)
            cJSON_AddItemToArray(patterns, cJSON_Duplicate(pattern, true));
    return found != NULL;
}

cJSON *retrieve_examples(struct pipeline *pipeline, const cJSON *agent, GError **error)
{
    g_autoptr(cJSON) input = agent_input(pipeline, agent, error);
    g_autoptr(cJSON) event = pipeline_event("patterns", NULL), output = cJSON_CreateObject();
    cJSON *patterns = cJSON_AddArrayToObject(event, "patterns");
    JSON_EACH (name, json_get(input, "uncompiled"))
        if (!add_patterns(patterns, pipeline, name->valuestring, error))
            return NULL;
    if (!input || !add_patterns(patterns, pipeline, NULL, error))
        return NULL;
    g_autofree char *text = patterns_prompt(patterns);
    const char *given = pipeline->options->examples;
    json_set_text(output, "examples", "%s%s", text, given ? given : "");
    if (!schema_check(json_get(agent, "output"), output, "output", error)) {
        g_prefix_error(error, "%s: ", agent_name(agent));
        return NULL;
    }
    pipeline_emit(pipeline, g_steal_pointer(&event));
    return g_steal_pointer(&output);
}

void tell_learnt(struct pipeline *pipeline, cJSON *patterns)
{
    if (!patterns->child)
        return;
    cJSON *event = pipeline_event("learnt", NULL);
    while (patterns->child)
        json_append(event, "patterns", cJSON_DetachItemFromArray(patterns, 0));
    pipeline_emit(pipeline, event);
}

void note_uncompiled(struct pipeline *pipeline)
{
    st_project *project = pipeline->task->workspace->project;
    const st_file *last = NULL;
    const st_diag *diag = NULL;
    json_set(pipeline->facts, "uncompiled", cJSON_CreateArray());
    for (size_t i = 0; (diag = st_project_diag(project, i)); i++) {
        const st_file *file = st_project_file(project, diag->span.file);
        if (diag->severity != ST_SEVERITY_ERROR || !file || file == last ||
            g_str_equal(diag->code, MISSING_LIBRARY_CODE))
            continue;
        json_append_text(pipeline->facts, "uncompiled", "%s",
                         tree_name(pipeline->task->root, file->name));
        last = file;
    }
}

void keep_lesson(struct pipeline *pipeline, const char *objector)
{
    if (cJSON_GetArraySize(json_get(pipeline->facts, "uncompiled")) > 0)
        return;
    json_set(pipeline->state, "lesson", changed_sources(pipeline->task));
    json_set_text(pipeline->state, "objector", "%s", objector);
}

/* A source that uses a name which the correction has changed elsewhere would be blamed for an error
 * that it never had. */
static bool still_compiles(const struct workspace *workspace, const st_file *file, const char *text)
{
    g_autoptr(st_project) project = workspace_reload(workspace, NULL);
    if (!project || st_project_set_source(project, file->name, text, strlen(text), NULL) != ST_OK ||
        st_project_check(project, NULL) != ST_OK)
        return false;
    const st_diag *diag = NULL;
    for (size_t i = 0; (diag = st_project_diag(project, i)); i++) {
        const st_file *place = st_project_file(project, diag->span.file);
        if (diag->severity == ST_SEVERITY_ERROR && place && g_str_equal(place->name, file->name))
            return false;
    }
    return true;
}

bool learn_lesson(struct pipeline *pipeline, GError **error)
{
    const struct workspace *workspace = pipeline->task->workspace;
    struct provenance provenance = {pipeline->author.origin, pipeline->author.agent,
                                    pipeline->task->requirement};
    JSON_EACH (kept, json_get(pipeline->state, "lesson")) {
        const st_file *file = workspace_source_file(workspace, kept->string);
        g_autofree char *text = file ? text_of(file->text, file->length) : NULL;
        if (!text || g_str_equal(text, kept->valuestring) ||
            !still_compiles(workspace, file, kept->valuestring))
            continue;
        struct correction correction = {.name = file->name,
                                        .wrong = kept->valuestring,
                                        .correct = text,
                                        .project = workspace->project,
                                        .wants_logic = true};
        g_autoptr(cJSON) learnt =
            patterns_learn(pipeline->task->library, &correction, &provenance, error);
        if (!learnt)
            return false;
        tell_learnt(pipeline, learnt);
    }

    /* An engineer may yet correct what has passed. */
    keep_lesson(pipeline, REVIEW_ENTRY);
    return true;
}
