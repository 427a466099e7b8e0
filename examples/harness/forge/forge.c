/* A pipeline's life: it is begun or resumed, saved after each step, and ends in an export, the
 * applied change and a report. */
#include "bridge/vendor_check.h"
#include "forge/pipeline.h"
#include "model/keys.h"
#include "run/apply.h"
#include "run/report.h"

#define STATE_ENTRY "forge state"

typedef struct pipeline pipeline_t;

static void pipeline_clear(struct pipeline *pipeline)
{
    if (pipeline->model)
        model_observe(pipeline->model, (struct model_observer){0});
    pipeline->task->library = NULL;
    pipeline->task->author = NULL;
    cJSON_Delete(pipeline->author.learnt);
    cJSON_Delete(pipeline->state);
    g_clear_error(&pipeline->trouble);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(pipeline_t, pipeline_clear)

static void pipeline_init(struct pipeline *pipeline, struct task *task, struct model *model,
                          const struct forge_options *options)
{
    task->library = options->store ? options->store : task->ledger;
    task->author = &pipeline->author;
    *pipeline = (struct pipeline){
        .task = task,
        .session = {.project = task->project,
                    .task = task,
                    .is_pinned = true,
                    .bridge = options->bridge,
                    .observer = pipeline_observer(pipeline)},
        .options = options,
        .author = {model ? ORIGIN_AGENT : ORIGIN_ENGINEER, ARCHITECT, cJSON_CreateArray()},
        .model = model,
        .started = g_get_monotonic_time()};
}

/* A task that has no state yet is left without. */
static bool load_state(struct pipeline *pipeline, GError **error)
{
    struct task *task = pipeline->task;
    if (!task->works_on_copy || !task_needs(task, CHECK_COMPILE))
        return fail(error, "the pipeline needs a copy to work on, and the compile check");
    g_autoptr(cJSON) entries = task_baseline(task, error) && task_refresh(task, error)
                                   ? task_entries(task, STATE_ENTRY, error)
                                   : NULL;
    pipeline->state = cJSON_Duplicate(json_get(json_last(entries), "body"), true);
    pipeline->facts = json_get(pipeline->state, "facts");
    pipeline->started -= json_int(pipeline->state, "milliseconds", 0) * 1000;
    return entries != NULL;
}

static bool save_state(struct pipeline *pipeline, GError **error)
{
    cJSON *state = pipeline->state;
    if (pipeline->model) {
        usage_to_json(state, model_usage(pipeline->model));
        json_set_text(state, "model", "%s", model_name(pipeline->model));
        json_set_text(state, "left", "%s", pipeline->task->hash);
    }
    json_set_int(state, "milliseconds", (g_get_monotonic_time() - pipeline->started) / 1000);
    keys_hide_in(state);
    return task_log(pipeline->task, STATE_ENTRY, state, error);
}

static bool begin_state(struct pipeline *pipeline, GError **error)
{
    const cJSON *given = pipeline->options->agents;
    cJSON *agents = given ? cJSON_Duplicate(given, true) : agents_parse(agents_built_in(), error);
    if (!agents)
        return false;
    pipeline->state = cJSON_CreateObject();
    pipeline->facts = cJSON_AddObjectToObject(pipeline->state, "facts");
    cJSON_AddObjectToObject(pipeline->state, "outputs");
    cJSON_AddObjectToObject(pipeline->state, "returns");
    json_set(pipeline->state, "agents", agents);
    json_set_int(pipeline->state, "round", 1);
    if (facts_of_project(pipeline, error))
        return true;
    g_clear_pointer(&pipeline->state, cJSON_Delete);
    pipeline->facts = NULL;
    return false;
}

static void tell_began(struct pipeline *pipeline)
{
    static const char *const members[] = {"name", "title", "needs"};
    cJSON *event = pipeline_event("began", NULL), *agents = cJSON_AddArrayToObject(event, "agents");
    json_set_text(event, "model", "%s", model_name(pipeline->model));
    JSON_EACH (agent, json_get(pipeline->state, "agents")) {
        cJSON *brief = json_append_object(agents);
        for (size_t i = 0; i < G_N_ELEMENTS(members); i++)
            json_copy(brief, members[i], json_get(agent, members[i]));
    }
    pipeline_emit(pipeline, event);
}

static bool may_go_on(struct pipeline *pipeline, GError **error)
{
    struct model_observer observer = pipeline_observer(pipeline);
    const struct lease *lease = pipeline->options->lease;
    if (pipeline->trouble)
        g_propagate_error(error, g_steal_pointer(&pipeline->trouble));
    else if (observer_cancels(&observer))
        g_set_error_literal(error, MODEL_ERROR, MODEL_ERROR_CANCELLED, "interrupted");
    else if (lease && lease_is_lost(lease))
        g_set_error_literal(error, LEASE_ERROR, LEASE_ERROR_LOST,
                            "the project's lease has expired, so nothing was applied");
    else
        return true;
    return false;
}

static bool run_agents(struct pipeline *pipeline, GError **error)
{
    if (!load_state(pipeline, error) ||
        !vendor_prepare(pipeline->task, pipeline->options->bridge, error) ||
        !(pipeline->state || begin_state(pipeline, error)))
        return false;
    model_observe(pipeline->model, pipeline_observer(pipeline));
    model_resume(pipeline->model, usage_from_json(pipeline->state));
    tell_began(pipeline);
    while (has_steps_left(pipeline))
        if (!save_state(pipeline, error) || !may_go_on(pipeline, error) ||
            !take_step(pipeline, error))
            return false;
    return true;
}

/* Only the ledger counts, since the copy may have been edited after any step. */
static bool has_passed(struct task *task, GError **error)
{
    struct gate gate;
    g_autoptr(cJSON) reviews = task_refresh(task, error) && gate_read(&gate, task, error)
                                   ? task_entries(task, REVIEW_ENTRY, error)
                                   : NULL;
    const cJSON *last = json_last(reviews);
    if (!reviews)
        return false;
    if (gate.is_done && g_str_equal(json_string(last, "hash", ""), task->hash) &&
        json_flag(json_get(last, "body"), "passed"))
        return true;
    g_set_error(error, FORGE_ERROR, FORGE_ERROR_UNMENDED,
                "the code as it is now has not passed the %s", gate.is_done ? "reviewers" : "gate");
    return false;
}

bool forge_accept(struct task *task, GError **error)
{
    return has_passed(task, error) && apply_accept(task, error);
}

static bool accept_task(void *task, GError **error)
{
    return forge_accept(task, error);
}

/* The task's own folder is emptied first, as a correction may have removed a block. */
static bool export_sources(cJSON *result, const struct pipeline *pipeline, GError **error)
{
    const char *given = pipeline->options->export_folder;
    g_autofree char *folder = given ? g_canonicalize_filename(given, NULL)
                                    : g_build_filename(pipeline->task->folder, "export", NULL);
    g_autoptr(export_t) export =
        export_new(pipeline->task->workspace->project, pipeline->task->root, error);
    if (!given)
        tree_remove(folder);
    if (!export || !export_write(export, folder, error))
        return false;
    json_set_text(result, "export", "%s", folder);
    for (guint i = 0; i < export->left_out->len; i++)
        json_append_text(result, "not_exported", "%s", (char *)export->left_out->pdata[i]);
    return true;
}

static enum outcome outcome_of_stop(const GError *cause)
{
    if (g_error_matches(cause, MODEL_ERROR, MODEL_ERROR_REFUSED))
        return OUTCOME_REFUSED;
    return cause->domain == FORGE_ERROR   ? OUTCOME_FAILED
           : cause->domain == LEASE_ERROR ? OUTCOME_NOT_APPLIED
                                          : outcome_of(cause);
}

static void describe(cJSON *result, const struct pipeline *pipeline, enum outcome outcome,
                     const GError *cause)
{
    const cJSON *state = pipeline->state;
    outcome_describe(result, outcome, cause, usage_from_json(state),
                     (double)json_int(state, "milliseconds", 0) / 1000);
    json_set_flag(result, "applied", outcome == OUTCOME_DONE && pipeline->options->lease);
    json_set_flag(result, "corrected", !pipeline->model);
    json_copy(result, "model", json_get(state, "model"));
    json_copy(result, "rounds", json_get(state, "round"));
    json_copy(result, "findings", json_get(state, "findings"));
    if (pipeline->model)
        json_copy(result, "summary", json_get(agent_output(pipeline, "reporter"), "summary"));
}

/* Takes `cause`, which is NULL if the code has passed. */
static enum outcome conclude(cJSON *result, struct pipeline *pipeline, GError *cause,
                             GError **error)
{
    struct task *task = pipeline->task;
    struct lease *lease = pipeline->options->lease;
    json_set(result, "export", cJSON_CreateNull());
    if (pipeline->state)
        save_state(pipeline, cause ? NULL : &cause);
    enum outcome outcome =
        !cause && has_passed(task, &cause) && export_sources(result, pipeline, &cause)
            ? OUTCOME_DONE
            : outcome_of_stop(cause);
    if (!cause && lease && !lease_write(lease, accept_task, task, &cause))
        outcome = OUTCOME_NOT_APPLIED;
    describe(result, pipeline, outcome, cause);

    /* Unlike a discarded task, one that has failed can still be corrected. */
    g_autoptr(GError) trouble = NULL;
    struct model_observer observer = pipeline_observer(pipeline);
    cJSON *event = pipeline_event("ended", NULL);
    json_copy(event, "outcome", json_get(result, "outcome"));
    json_copy(event, "error", json_get(result, "error"));
    if (report_write(result, task, &trouble) && cause && !outcomes[outcome].resumes)
        task_log(task, "failed", event, &trouble);
    if (trouble)
        observer_tell(&observer, "cannot complete the evidence: %s", trouble->message);
    pipeline_emit(pipeline, event);
    if (cause)
        g_propagate_error(error, cause);
    return outcome;
}

enum outcome forge_run(cJSON *result, struct task *task, struct model *model,
                       const struct forge_options *options, GError **error)
{
    g_auto(pipeline_t) pipeline = {0};
    pipeline_init(&pipeline, task, model, options);
    GError *cause = NULL;
    run_agents(&pipeline, &cause);
    return conclude(result, &pipeline, cause, error);
}

/* Lint alone must not overrule a reviewer that has objected to this very code, or has not answered.
 */
static bool may_recheck(struct pipeline *pipeline, GError **error)
{
    struct task *task = pipeline->task;
    if (!apply_is_undecided(task, error) || !load_state(pipeline, error))
        return false;
    if (!agent_output(pipeline, ARCHITECT))
        return fail(error, "task %s has no code of the architect's to correct", task->id);
    return !g_str_equal(json_string(pipeline->state, "left", ""), task->hash) ||
           json_flag(pipeline->state, "has_passed") ||
           fail(error,
                "the code is as the agents left it, and it has not passed; correct it first");
}

enum outcome forge_recheck(cJSON *result, struct task *task, const struct forge_options *options,
                           GError **error)
{
    g_auto(pipeline_t) pipeline = {0};
    pipeline_init(&pipeline, task, NULL, options);
    GError *cause = NULL;
    if (!may_recheck(&pipeline, &cause)) {
        describe(result, &pipeline, OUTCOME_ERROR, cause);
        g_propagate_error(error, cause);
        return OUTCOME_ERROR;
    }
    judge_correction(&pipeline, &cause);
    return conclude(result, &pipeline, cause, error);
}
