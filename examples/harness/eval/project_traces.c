#include "eval/project_traces.h"

struct player {
    const cJSON *task;
    st_compare_options compare; /* its signals are the core outputs */
    st_sim_options sim;
    bool *written; /* for each of those, by the answer */
};

static bool write_inputs(st_sim *sim, const cJSON *values, st_error *cause)
{
    JSON_EACH (value, values) {
        g_autofree char *text = json_as_text(value);
        if (st_sim_set(sim, value->string, text, cause) != ST_OK)
            return false;
    }
    return true;
}

static bool play_steps(st_sim *sim, const cJSON *steps, st_error *cause)
{
    JSON_EACH (step, steps) {
        int64_t duration = 0;
        if (!write_inputs(sim, json_get(step, "set"), cause) ||
            st_duration_parse(&duration, json_string(step, "run", "0"), cause) != ST_OK ||
            st_sim_run_for(sim, duration, cause) != ST_OK)
            return false;
        for (int64_t round = json_int(step, "repeat", 1); round > 0; round--)
            if (!play_steps(sim, json_get(step, "steps"), cause))
                return false;
    }
    return true;
}

static bool track_outputs(st_sim *sim, const st_compare_options *compare, st_error *cause)
{
    g_autofree st_var *outputs = g_new0(st_var, compare->signal_count);
    for (size_t i = 0; i < compare->signal_count; i++)
        if (st_sim_find(&outputs[i], sim, compare->signals[i], cause) != ST_OK)
            return false;
    return st_sim_track_writes(sim, outputs, compare->signal_count, cause) == ST_OK;
}

/* Skew cannot forgive a late edge at the very start of a trace. So the edges of power-up come
 * before the trace, and those of the first step well inside it. */
static bool lead_in(st_sim *sim, const st_compare_options *compare, st_error *cause)
{
    return st_sim_run_for(sim, compare->skew, cause) == ST_OK &&
           st_sim_record(sim, compare->signals, compare->signal_count, cause) == ST_OK &&
           st_sim_run_for(sim, compare->skew, cause) == ST_OK;
}

/* After a failure, which sets `cause`, the trace is what was recorded until then, or NULL.
 * `written` may be NULL. */
static st_trace *play(const struct player *player, const struct workspace *version,
                      const cJSON *scenario, bool *written, st_error *cause)
{
    g_autoptr(st_sim) sim = NULL;
    if (st_sim_new(&sim, version->project, &player->sim, cause) != ST_OK ||
        !track_outputs(sim, &player->compare, cause))
        return NULL;
    if (write_inputs(sim, json_get(player->task, "set"), cause) &&
        lead_in(sim, &player->compare, cause))
        play_steps(sim, json_get(scenario, "steps"), cause);
    st_write write;
    for (size_t i = 0; written && st_sim_last_write(&write, sim, i); i++)
        written[i] |= write.writer == ST_WRITER_STATEMENT;
    return st_sim_take_trace(sim);
}

static void describe_difference(cJSON *outcome, const st_comparison *comparison)
{
    const st_signal_result *first = NULL;
    for (size_t i = 0; i < comparison->signal_count; i++) {
        const st_signal_result *signal = &comparison->signals[i];
        if (signal->difference != ST_DIFFERENCE_NONE && (!first || signal->time < first->time))
            first = signal;
    }
    char time[ST_DURATION_SIZE];
    if (first)
        json_set_text(outcome, "difference", "%s differs at %s",
                      first->name_a ? first->name_a : first->name_b,
                      st_duration_format(time, first->time));
}

static bool judge_scenario(cJSON *outcome, const struct player *player,
                           const struct versions *versions, const cJSON *scenario, GError **error)
{
    st_error cause = {0};
    g_autoptr(st_trace) wanted = play(player, versions->reference, scenario, NULL, &cause);
    g_autoptr(st_trace) unchanged =
        cause.status == ST_OK ? play(player, versions->plant, scenario, NULL, &cause) : NULL;
    g_autoptr(st_comparison) baseline = NULL;
    if (cause.status != ST_OK ||
        st_trace_compare(&baseline, wanted, unchanged, &player->compare, &cause) != ST_OK)
        return fail(error, "the scenario '%s' cannot be played on the reference or the plant: %s",
                    json_string(scenario, "name", ""), cause.message);

    g_autoptr(st_trace) got = play(player, versions->answer, scenario, player->written, &cause);
    g_autoptr(st_comparison) comparison = NULL;
    if (got && st_trace_compare(&comparison, wanted, got, &player->compare, &cause) == ST_OK)
        describe_difference(outcome, comparison);
    if (cause.status != ST_OK)
        json_set_text(outcome, "difference", "%s", cause.message);
    cJSON_AddNumberToObject(outcome, "match", comparison ? comparison->score : 0);
    cJSON_AddNumberToObject(outcome, "unchanged_match", baseline->score);
    json_set_flag(outcome, "exact", !json_get(outcome, "difference"));
    json_set_flag(outcome, "unchanged_exact", baseline->score >= 1);
    return true;
}

/* Most outputs are off most of the time, so doing nothing matches well. Only the gain on that
 * counts. */
static double gain(double reached, double unchanged, double most)
{
    return MAX(0, (reached - unchanged) / (most - unchanged));
}

/* A pump that runs for a second when it must not is no small fault, so half of the points go to
 * scenarios without any difference. */
static bool set_scores(cJSON *result, GError **error)
{
    const cJSON *outcomes = json_get(result, "scenarios");
    double match = results_mean(outcomes, "match");
    double unchanged = results_mean(outcomes, "unchanged_match");
    if (unchanged >= 1)
        return fail(error, "no scenario tells the reference from the unchanged plant");
    cJSON_AddNumberToObject(result, "match", match);
    cJSON_AddNumberToObject(result, "unchanged_match", unchanged);
    double exact = gain(results_count(outcomes, "exact"),
                        results_count(outcomes, "unchanged_exact"), cJSON_GetArraySize(outcomes));
    result_set_points(result, "traces", 100 * (gain(match, unchanged, 1) + exact) / 2);
    return true;
}

bool traces_judge(cJSON *result, const char **unwritten, const cJSON *task,
                  const struct versions *versions, GError **error)
{
    /* The plant says what runs and how often, whatever the answer's settings say. */
    const st_project_settings *settings = st_project_get_settings(versions->plant->project);
    size_t count = 0;
    g_autofree const char **outputs = json_strings(&count, json_get(task, "outputs"));
    g_autofree bool *written = g_new0(bool, count);
    const cJSON *tolerance = json_get(task, "tolerance");
    struct player player = {
        .task = task,
        .compare = {.signals = outputs,
                    .signal_count = count,
                    .absolute = tolerance ? tolerance->valuedouble : 0},
        .sim = {.entry = settings->pou,
                .cycle = settings->cycle,
                .budget = SCAN_BUDGET,
                .engine.engine = ST_ENGINE_INTERP,
                .marks = true},
        .written = written,
    };
    st_error cause;
    if (st_duration_parse(&player.compare.skew, json_string(task, "skew", "0"), &cause) != ST_OK)
        return fail(error, "skew: %s", cause.message);

    JSON_EACH (scenario, json_get(task, "scenarios")) {
        const char *name = json_string(scenario, "name", "");
        cJSON *outcome = cJSON_CreateObject();
        json_append(result, "scenarios", outcome);
        json_set_text(outcome, "name", "%s", name);
        if (!judge_scenario(outcome, &player, versions, scenario, error))
            return false;
        if (json_get(outcome, "difference") && !json_get(result, "note"))
            json_set_text(result, "note", "%s: %s", name, json_string(outcome, "difference", ""));
    }
    *unwritten = NULL;
    for (size_t i = count; i-- > 0;)
        if (!written[i])
            *unwritten = outputs[i];
    return set_scores(result, error);
}
