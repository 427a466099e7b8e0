/* st-agent eval: scores an agent, or ready-made answers, on the tasks of a track. */
#include <stdio.h>

#include "command.h"
#include "core/task.h"
#include "eval/attempt.h"
#include "eval/folders.h"
#include "eval/selection.h"

struct options {
    struct evaluation evaluation;
    struct selection selection;
    char *out, *answers, *timeout;
    int jobs;
    gboolean keeps_going;
};

struct slot {
    const cJSON *task;
    cJSON *result;
    GError *error;
};

struct batch {
    const struct evaluation *evaluation;
    bool is_quiet, keeps_going;

    /* Atomic. What stops one task, such as a server that is away, would stop the rest. */
    int has_failed;
};

static void print_result(const cJSON *result)
{
    g_autoptr(GString) line = g_string_new(NULL);
    g_string_printf(line, "%-4s %5.1f  %-28s", json_flag(result, "passed") ? "ok" : "FAIL",
                    cJSON_GetNumberValue(json_get(result, "score")), json_string(result, "id", ""));
    if (json_get(result, "diff"))
        g_string_append_printf(line, " [%s]", json_string(result, "diff", ""));
    g_string_append_printf(line, " %s", json_string(result, "note", ""));
    g_autofree char *text = printable(g_strchomp(line->str));
    printf("%s\n", text);
    fflush(stdout);
}

static void work(void *item, void *context)
{
    struct slot *slot = item;
    struct batch *batch = context;
    if (!batch->keeps_going && g_atomic_int_get(&batch->has_failed))
        return;
    slot->result = attempt_task(batch->evaluation, slot->task, &slot->error);
    if (!slot->result)
        g_atomic_int_set(&batch->has_failed, true);
    else if (!batch->is_quiet)
        print_result(slot->result);
}

/* The results are in the order of the tasks, whichever ended first. */
static bool attempt_all(cJSON *report, const GPtrArray *tasks, struct batch *batch, int jobs,
                        GError **error)
{
    cJSON *results = cJSON_AddArrayToObject(report, "results");
    cJSON_AddArrayToObject(report, "unscored");
    g_autofree struct slot *slots = g_new0(struct slot, tasks->len);
    GThreadPool *pool = g_thread_pool_new(work, batch, jobs, false, NULL);
    for (guint i = 0; i < tasks->len; i++) {
        slots[i].task = tasks->pdata[i];
        g_thread_pool_push(pool, &slots[i], NULL);
    }
    g_thread_pool_free(pool, false, true);
    for (guint i = 0; i < tasks->len; i++) {
        if (slots[i].result)
            cJSON_AddItemToArray(results, slots[i].result);
        else
            json_append_text(report, "unscored", "%s", json_string(slots[i].task, "id", ""));
        if (slots[i].error && !*error)
            fail(error, "%s: %s", json_string(slots[i].task, "id", ""), slots[i].error->message);
        g_clear_error(&slots[i].error);
    }
    return !*error;
}

static void summarize_agent(cJSON *summary, GString *text, const cJSON *results)
{
    static const char *const costs[] = {"requests", "input_tokens", "output_tokens", "seconds"};
    int done = results_count(results, "done");
    int wrongly_done = 0;
    JSON_EACH (result, results)
        wrongly_done += json_flag(result, "done") && !json_flag(result, "passed");
    json_set_int(summary, "done", done);
    json_set_int(summary, "done_but_failed", wrongly_done);
    for (size_t i = 0; i < G_N_ELEMENTS(costs); i++)
        cJSON_AddNumberToObject(summary, costs[i], results_sum(results, costs[i]));
    if (results_sum(results, "requests") > 0)
        g_string_append_printf(text,
                               "the agent finished %d, of which %d fail\n%.0f requests, %.0f "
                               "tokens in, %.0f tokens out, %.1f s\n",
                               done, wrongly_done, results_sum(results, "requests"),
                               results_sum(results, "input_tokens"),
                               results_sum(results, "output_tokens"),
                               results_sum(results, "seconds"));
}

static void summarize(cJSON *summary, GString *text, const struct track *track,
                      const cJSON *results)
{
    int count = cJSON_GetArraySize(results);
    int passed = results_count(results, "passed");
    int compiling = results_count(results, "compiles");
    int reused = results_count(results, "reused");
    double judge_seconds = results_sum(results, "judge_seconds");
    json_set_int(summary, "tasks", count);
    json_set_int(summary, "passed", passed);
    json_set_int(summary, "compiles", compiling);
    json_set_int(summary, "reused", reused);
    result_set_points(summary, "score", results_mean(results, "score"));
    cJSON_AddNumberToObject(summary, "judge_seconds", judge_seconds);
    g_string_append_printf(text, "%d of %d tasks pass, %d compile, mean score %.1f\n", passed,
                           count, compiling, json_get(summary, "score")->valuedouble);
    track->summarize(summary, text, results);
    summarize_agent(summary, text, results);
    g_string_append_printf(text, "judged in %.1f s; %d results are from an earlier run\n",
                           judge_seconds, reused);
}

static bool read_track(struct evaluation *evaluation, const char *name, GError **error)
{
    static const struct track *const tracks[] = {&project_track, &function_track};
    for (size_t i = 0; i < G_N_ELEMENTS(tracks); i++)
        if (g_str_equal(name, tracks[i]->name))
            evaluation->track = tracks[i];
    return evaluation->track ||
           fail(error, "there is no track '%s'; there are project and function", name);
}

static bool read_options(struct options *options, struct invocation *invocation, GError **error)
{
    struct evaluation *evaluation = &options->evaluation;
    struct selection *selection = &options->selection;
    GOptionEntry entries[] = {
        OPTION_TEXT("out", &options->out, "DIR",
                    "the folder for the results; those already there are reused"),
        OPTION_TEXT("checks", &evaluation->checks, "LIST",
                    "the agent's checks: none, or some of spec,compile,runtime (default: all)"),
        OPTION_TEXT("answers", &options->answers, "DIR",
                    "score the answers in DIR/ID/ or DIR/ID.st, and use no model"),
        {"references", 0, 0, G_OPTION_ARG_NONE, &evaluation->takes_references,
         "score the tasks' own references, and use no model", NULL},
        OPTION_TEXTS("task", &selection->patterns, "ID",
                     "only this task; it repeats, and may have * and ?"),
        {"sample", 0, 0, G_OPTION_ARG_INT, &selection->sample,
         "only so many tasks, drawn by the seed", "N"},
        {"seed", 0, 0, G_OPTION_ARG_INT, &selection->seed, "of the sample (default: 0)", "N"},
        OPTION_TEXT("shard", &selection->shard, "I/N", "every Nth task, from the Ith on"),
        {"jobs", 0, 0, G_OPTION_ARG_INT, &options->jobs, "tasks at a time (default: 1)", "N"},
        OPTION_TEXT("timeout", &options->timeout, "TIME",
                    "after which a proof is unknown (default: 10s)"),
        {"no-diff", 0, 0, G_OPTION_ARG_NONE, &evaluation->skips_diff,
         "leave out the project track's equivalence verdict", NULL},
        {"keep-going", 0, 0, G_OPTION_ARG_NONE, &options->keeps_going,
         "go on after a task that cannot be scored", NULL},
        {"redo", 0, 0, G_OPTION_ARG_NONE, &evaluation->redoes,
         "replace results of other settings or answers", NULL},
        {0},
    };
    if (!command_parse(invocation, entries, model_option_group(&evaluation->model), 2, 2, error) ||
        !read_track(evaluation, invocation->argv[1], error))
        return false;
    if (!options->out)
        return fail(error, "name a folder for the results with --out");
    if (!!options->answers + !!evaluation->takes_references + !!evaluation->checks > 1)
        return fail(error, "--answers, --references and --checks exclude each other");
    if (options->jobs < 1 || selection->sample < 0)
        return fail(error, "--jobs and --sample take a number from 1 up");
    if (options->timeout &&
        (st_duration_parse(&evaluation->timeout, options->timeout, NULL) != ST_OK ||
         evaluation->timeout == 0))
        return fail(error, "--timeout takes a duration such as 10s, not '%s'", options->timeout);
    if (!evaluation->checks)
        evaluation->checks = g_strdup("spec,compile,runtime");
    selection->needs_reference = evaluation->takes_references;
    unsigned checks = 0;
    if (!checks_parse(&checks, evaluation->checks, error))
        return false;
    evaluation->root = tree_root(invocation->argv[2], error);
    evaluation->answers =
        evaluation->root && options->answers ? tree_root(options->answers, error) : NULL;
    return !*error;
}

static void clear_options(struct options *options)
{
    struct evaluation *evaluation = &options->evaluation;
    char *texts[] = {
        options->out,     options->answers, options->timeout,    options->selection.shard,
        evaluation->root, evaluation->out,  evaluation->answers, evaluation->checks};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
    g_strfreev(options->selection.patterns);
    model_settings_clear(&evaluation->model);
}

/* A plant is copied whole for the agent, so results inside one would be shown to it. */
static bool make_out(struct options *options, GError **error)
{
    struct evaluation *evaluation = &options->evaluation;
    evaluation->out = folder_make(options->out, NULL, error);
    return evaluation->out && (tree_name(evaluation->root, evaluation->out) == evaluation->out ||
                               fail(error, "--out must not be inside the folder of the tasks"));
}

static enum status evaluate(struct options *options, struct invocation *invocation, GError **error)
{
    const struct evaluation *evaluation = &options->evaluation;
    g_autoptr(cJSON) tasks = cJSON_CreateArray();
    g_autoptr(GPtrArray) chosen = evaluation->track->load(tasks, evaluation->root, error)
                                      ? select_tasks(tasks, &options->selection, error)
                                      : NULL;
    if (!chosen || !make_out(options, error))
        return STATUS_BAD_INPUT;
    json_set(invocation->result, "settings", evaluation_settings(evaluation));
    struct batch batch = {.evaluation = evaluation,
                          .is_quiet = invocation->json,
                          .keeps_going = options->keeps_going};
    bool is_complete = attempt_all(invocation->result, chosen, &batch, options->jobs, error);
    const cJSON *results = json_get(invocation->result, "results");
    if (!is_complete && !results->child)
        return STATUS_BAD_INPUT;
    g_autoptr(GString) text = g_string_new(NULL);
    summarize(cJSON_AddObjectToObject(invocation->result, "summary"), text, evaluation->track,
              results);
    JSON_EACH (id, json_get(invocation->result, "unscored"))
        g_string_append_printf(text, "not scored, and not counted above: %s\n", id->valuestring);
    if (!invocation->json)
        printf("\n%s", text->str);
    if (!is_complete)
        return STATUS_BAD_INPUT;
    return results_count(results, "passed") == cJSON_GetArraySize(results) ? STATUS_GOOD
                                                                           : STATUS_FINDING;
}

static enum status run(struct invocation *invocation, GError **error)
{
    struct options options = {.evaluation.timeout = ST_DEFAULT_PROOF_TIME, .jobs = 1};
    enum status status = read_options(&options, invocation, error)
                             ? evaluate(&options, invocation, error)
                             : STATUS_BAD_INPUT;
    clear_options(&options);
    return status;
}

const struct command eval_command = {"eval", "project|function TASKS --out DIR",
                                     "Score an agent, or ready-made answers, on a folder of tasks",
                                     run};
