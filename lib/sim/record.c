/* Recording variables into a trace: which ones, for how long, and where the trace goes. */
#include "sim/record.h"

#include <stdlib.h>

#include "sim/convert.h"
#include "sim/sampler.h"
#include "sim/var.h"

struct recorder {
    struct arena arena, scratch;
    struct sampler sampler;

    bool on;
    bool changed; /* in the last call of recorder_run() */
    uint64_t scans_left, changes_left;
};

void recorder_free(struct recorder *recorder)
{
    if (!recorder)
        return;
    st_trace_free(recorder->sampler.trace);
    arena_free(&recorder->arena);
    arena_free(&recorder->scratch);
    free(recorder);
}

bool recorder_is_on(const struct recorder *recorder)
{
    return recorder && recorder->on;
}

void recorder_stop(st_sim *sim)
{
    if (!recorder_is_on(sim->recorder))
        return;
    sim->recorder->on = false;
    st_trace_set_end(sim->recorder->sampler.trace, sim->machine.now);
}

/* Choosing the signals */

static st_status add_leaf(struct recorder *recorder, const st_var *var, const char *name,
                          st_error *error)
{
    if (recorder->sampler.vars.count == ST_MAX_RECORDED)
        return error_set(error, ST_ERROR_LIMIT,
                         "cannot record more than %d values: name the variables to watch",
                         ST_MAX_RECORDED);
    st_status status = st_trace_add_signal(NULL, recorder->sampler.trace, name,
                                           convert_kind(var_shape(var)), NULL);
    if (status != ST_OK) /* A name that is taken was asked for twice, as in t and t.Q. */
        return status == ST_ERROR_ARGUMENT ? ST_OK : error_no_memory(error);

    sampler_add(&recorder->sampler, &recorder->arena, var);
    return ST_OK;
}

/* Constants never change, and a reference inside a record is a second name for something else. */
static st_status add_var(struct recorder *recorder, const st_var *var, const char *name,
                         st_error *error)
{
    if (!shape_is_aggregate(var_shape(var)))
        return add_leaf(recorder, var, name, error);
    st_status status = ST_OK;
    st_var part;
    for (size_t cursor = 0; status == ST_OK && st_var_next(&part, var, &cursor);) {
        if (var_is_reference(&part) || (part.constant && !var->constant))
            continue;
        const char *step = var_step(&recorder->scratch, var, &part, cursor - 1);
        const char *path = arena_printf(&recorder->scratch, "%s%s", name, step);
        status = add_var(recorder, &part, path, error);
    }
    return status;
}

static st_status add_entry(struct recorder *recorder, st_sim *sim, st_error *error)
{
    st_status status = ST_OK;
    st_var entry = st_sim_entry(sim);
    st_var var;
    for (size_t cursor = 0; status == ST_OK && st_var_next(&var, &entry, &cursor);) {
        const char *name = var_spell_name(&recorder->scratch, var_name(&var));
        if (!var.constant)
            status = add_var(recorder, &var, name, error);
    }
    return status;
}

static st_status add_paths(struct recorder *recorder, st_sim *sim, const char *const *paths,
                           size_t count, st_error *error)
{
    st_status status = ST_OK;
    for (size_t i = 0; i < count && status == ST_OK; i++) {
        st_var var;
        status = st_sim_find(&var, sim, paths[i], error);
        if (status == ST_OK)
            status = add_var(recorder, &var, paths[i], error);
    }
    return status;
}

static st_status choose_signals(struct recorder *recorder, st_sim *sim, const char *const *paths,
                                size_t count, st_error *error)
{
    jmp_buf escape;
    recorder->arena.escape = recorder->scratch.escape = &escape;
    if (setjmp(escape) || st_trace_new(&recorder->sampler.trace, sim->machine.cycle) != ST_OK)
        return error_no_memory(error);
    st_status status =
        count > 0 ? add_paths(recorder, sim, paths, count, error) : add_entry(recorder, sim, error);
    if (status == ST_OK)
        sampler_prepare(&recorder->sampler, &recorder->arena);
    return status;
}

st_status st_sim_record(st_sim *sim, const char *const *paths, size_t count, st_error *error)
{
    if (sim_require_no_call(sim, error) != ST_OK)
        return ST_ERROR_ARGUMENT;
    struct recorder *recorder = malloc(sizeof *recorder);
    if (!recorder)
        return error_no_memory(error);
    *recorder = (struct recorder){.on = true, .scans_left = UINT64_MAX, .changes_left = UINT64_MAX};
    st_status status = choose_signals(recorder, sim, paths, count, error);
    if (status != ST_OK) {
        recorder_free(recorder);
        return status;
    }
    arena_free(&recorder->scratch);
    recorder_free(sim->recorder);
    sim->recorder = recorder;
    return ST_OK;
}

void st_sim_limit_recording(st_sim *sim, uint64_t scans, uint64_t changes)
{
    if (!sim->recorder)
        return;
    sim->recorder->scans_left = scans;
    sim->recorder->changes_left = changes;
    if (scans == 0 || changes == 0)
        recorder_stop(sim);
}

st_status st_sim_stream_recording(st_sim *sim, const char *path, st_error *error)
{
    if (sim_require_no_call(sim, error) != ST_OK)
        return ST_ERROR_ARGUMENT;
    if (!sim->recorder || sim->recorder->sampler.trace->spool)
        return error_set(error, ST_ERROR_ARGUMENT, "there is no recording that lacks a file");
    st_trace_format format = ST_TRACE_CSV;
    st_status status = st_trace_format_of(&format, path, error);
    return status == ST_OK ? trace_start_spool(sim->recorder->sampler.trace, path, error) : status;
}

st_status st_sim_finish_stream(st_sim *sim, st_error *error)
{
    if (sim_require_no_call(sim, error) != ST_OK)
        return ST_ERROR_ARGUMENT;
    if (!sim->recorder || !sim->recorder->sampler.trace->spool)
        return error_set(error, ST_ERROR_ARGUMENT, "nothing is being recorded for a file");
    recorder_stop(sim);
    const st_trace *trace = sim->recorder->sampler.trace;
    st_status status = spool_status(trace->spool, error);
    return status == ST_OK ? st_trace_write(trace, trace->spool->beside, error) : status;
}

st_trace *st_sim_take_trace(st_sim *sim)
{
    if (!sim->recorder || sim->call)
        return NULL;
    recorder_stop(sim);
    st_trace *trace = trace_leave_spool(sim->recorder->sampler.trace);
    sim->recorder->sampler.trace = NULL;
    recorder_free(sim->recorder);
    sim->recorder = NULL;
    return trace;
}

st_status recorder_run(bool *faulted, st_sim *sim, struct engine *engine, uint64_t scans,
                       st_error *error)
{
    struct recorder *recorder = sim->recorder;
    scans = fewer(fewer(scans, recorder->sampler.block_scans),
                  fewer(recorder->scans_left, recorder->changes_left));
    struct sampled sampled = sampler_run(&recorder->sampler, sim, engine, (uint32_t)scans);
    *faulted = sampled.faulted;
    recorder->changed = sampled.changes > 0;
    recorder->scans_left -= sampled.scans;
    recorder->changes_left -= sampled.changes;
    if (recorder->scans_left == 0 || recorder->changes_left == 0 || sampled.failed)
        recorder_stop(sim);
    if (!sampled.failed)
        return ST_OK;
    st_status status = spool_status(recorder->sampler.trace->spool, error);
    return status == ST_OK ? error_no_memory(error) : status;
}

/* Skipping */

uint64_t recorder_scans_left(const struct recorder *recorder)
{
    return recorder_is_on(recorder) ? recorder->scans_left : UINT64_MAX;
}

/* The references on the way to it count too. */
static bool drifts(st_var var, const struct probe *probe)
{
    static const struct shape reference = {.kind = SHAPE_POINTER, .size = sizeof(uint32_t)};
    for (;; var.references--, var.shape = &reference) {
        uint32_t address = 0;
        if (var_locate(&address, &var) && probe_drifts(probe, address, var_shape(&var)->size))
            return true;
        if (var.references == 0)
            return false;
    }
}

bool recorder_is_still(const st_sim *sim, const struct probe *probe)
{
    const struct recorder *recorder = sim->recorder;
    if (!recorder_is_on(recorder))
        return true;
    bool still = !recorder->changed;
    for (uint32_t i = 0; still && i < recorder->sampler.vars.count; i++)
        still = !drifts(recorder->sampler.vars.items[i], probe);
    return still;
}

void recorder_skip(struct recorder *recorder, uint64_t scans)
{
    if (recorder_is_on(recorder))
        recorder->scans_left -= scans;
}
