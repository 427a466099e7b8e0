/* The reviewers. Lint's findings are entered before a model is asked, and its own are only ever
 * added to them. */
#include "forge/pipeline.h"
#include "tools/tool.h"

static char *spell_finding(const cJSON *finding)
{
    return g_strdup_printf("%s:%d: %s: %s [%s]", json_string(finding, "file", ""),
                           (int)json_int(finding, "line", 0), json_string(finding, "severity", ""),
                           json_string(finding, "message", ""), json_string(finding, "rule", ""));
}

struct collector {
    const struct pipeline *pipeline;
    const char *reviewer;
    cJSON *findings;
};

/* What the project had before the task is shown, and is not the architect's to mend. */
static void collect_finding(void *data, st_lint *lint, const st_diag *diag, bool is_new)
{
    const struct collector *collector = data;
    const cJSON *agents = json_get(collector->pipeline->state, "agents");
    if (!g_str_equal(agents_rule_owner(agents, diag->code), collector->reviewer))
        return;
    bool is_note = diag->severity == ST_SEVERITY_NOTE;
    st_lint_place place = {0};
    st_lint_locate(&place, lint, diag->span);
    const char *name = place.file ? tree_name(collector->pipeline->task->root, place.file) : "";

    cJSON *finding = json_append_object(collector->findings);
    json_set_text(finding, "source", "lint");
    json_set_text(finding, "rule", "%s", diag->code);
    json_set_text(finding, "severity", "%s", is_note ? "info" : st_severity_name(diag->severity));
    json_set_flag(finding, "blocks", is_new && !is_note);
    json_set_text(finding, "file", "%s", name);
    json_set_int(finding, "line", place.start.line);
    json_set_text(finding, "message", "%s%s", diag->message,
                  is_new ? "" : " (as before the change)");
}

static void add_model_findings(cJSON *findings, const cJSON *agent, const cJSON *output)
{
    static const char *const members[] = {"severity", "file", "line", "message"};
    JSON_EACH (given, json_get(output, "findings")) {
        cJSON *finding = json_append_object(findings);
        json_set_text(finding, "source", "model");
        json_set_text(finding, "rule", "%s", agent_name(agent));
        json_set_flag(finding, "blocks", g_str_equal(json_string(given, "severity", ""), "error"));
        for (size_t i = 0; i < G_N_ELEMENTS(members); i++)
            json_copy(finding, members[i], json_get(given, members[i]));
    }
}

/* A large project's old findings would crowd out the code. */
static void show_to_model(struct pipeline *pipeline, const char *fact, const cJSON *findings)
{
    int others = 0;
    json_set(pipeline->facts, fact, cJSON_CreateArray());
    JSON_EACH (finding, findings) {
        g_autofree char *text = spell_finding(finding);
        bool is_from_model = g_str_equal(json_string(finding, "source", ""), "model");
        if (json_flag(finding, "blocks") || is_from_model || others++ < MOST_ITEMS)
            json_append_text(pipeline->facts, fact, "%s", text);
    }
}

cJSON *review(struct pipeline *pipeline, const cJSON *agent, GError **error)
{
    g_autoptr(cJSON) event = pipeline_event("findings", agent_name(agent));
    cJSON *findings = cJSON_AddArrayToObject(event, "findings");
    if (!visit_findings(pipeline->task, collect_finding,
                        &(struct collector){pipeline, agent_name(agent), findings}, error))
        return NULL;
    show_to_model(pipeline, "lint", findings);
    cJSON *output =
        pipeline->model ? agent_ask(pipeline, agent, NULL, error) : cJSON_CreateObject();
    add_model_findings(findings, agent, output);
    JSON_EACH (finding, output ? findings : NULL)
        json_append(pipeline->state, "findings", cJSON_Duplicate(finding, true));
    pipeline_emit(pipeline, g_steal_pointer(&event));
    return output;
}

bool conclude_review(bool *has_passed, struct pipeline *pipeline, GError **error)
{
    g_autoptr(cJSON) problems = cJSON_CreateArray(), remarks = cJSON_CreateArray();
    JSON_EACH (finding, json_get(pipeline->state, "findings"))
        cJSON_AddItemToArray(json_flag(finding, "blocks") ? problems : remarks,
                             cJSON_Duplicate(finding, true));
    show_to_model(pipeline, "problems", problems);
    show_to_model(pipeline, "remarks", remarks);
    *has_passed = !problems->child;

    g_autoptr(cJSON) entry = cJSON_CreateObject();
    json_set_flag(entry, "passed", *has_passed);
    json_set_flag(entry, "with_model", pipeline->model != NULL);
    return task_log(pipeline->task, REVIEW_ENTRY, entry, error);
}
