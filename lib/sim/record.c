/* Recording variables into a trace.
 *
 * A scan that changes nothing costs one masked comparison for each eight bytes that are watched.
 * Only a leaf whose bytes differ becomes a value, and the trace drops it if that is no new value.
 */
#include "sim/record.h"

#include <stdlib.h>

#include "sim/convert.h"
#include "sim/var.h"
#include "trace/store.h"

enum { WINDOW = sizeof(uint64_t) };

/* A scalar. Leaf i is signal i of the trace. */
struct leaf {
    st_var var;
    uint64_t sampled; /* the scan count at which it was last appended */
};

/* Eight bytes of the image, and the consecutive leaves that have bits in them. */
struct window {
    uint64_t mask, last;
    uint32_t address;
    uint32_t first_leaf, leaf_count;
};

struct recorder {
    struct arena arena, scratch;
    st_trace *trace;
    VEC(struct leaf) leaves;
    VEC(struct window) windows;
    VEC(uint32_t) roaming; /* leaves behind references, which have no place to be watched at */

    bool on, primed;
    bool changed; /* in the last scan */
    uint64_t scans_left, changes_left;
};

void recorder_free(struct recorder *recorder)
{
    if (!recorder)
        return;
    st_trace_free(recorder->trace);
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
    st_trace_set_end(sim->recorder->trace, sim->machine.now);
}

/* Which bits of the window at `address` are the variable's. The two overlap. */
static uint64_t window_mask(const st_var *var, uint32_t address)
{
    uint32_t start = var->offsets[0];
    uint32_t end = start + var_shape(var)->size;
    uint64_t mask = var->bit_mask ? var->bit_mask : UINT64_MAX;
    if (start > address)
        mask <<= 8 * (start - address);
    return end - address < WINDOW ? mask & ((UINT64_C(1) << 8 * (end - address)) - 1) : mask;
}

/* Choosing the signals */

static void add_windows(struct recorder *recorder, const st_var *var, uint32_t leaf)
{
    uint32_t start = var->offsets[0];
    uint32_t end = start + var_shape(var)->size;
    if (recorder->windows.count > 0) {
        struct window *last = &recorder->windows.items[recorder->windows.count - 1];
        if (last->first_leaf + last->leaf_count == leaf && start >= last->address &&
            end <= last->address + WINDOW) {
            last->mask |= window_mask(var, last->address);
            last->leaf_count++;
            return;
        }
    }
    for (uint32_t at = start; at < end; at += WINDOW)
        VEC_PUSH(&recorder->arena, &recorder->windows, {window_mask(var, at), 0, at, leaf, 1});
}

static st_status add_leaf(struct recorder *recorder, const st_var *var, const char *name,
                          st_error *error)
{
    uint32_t leaf = recorder->leaves.count;
    if (leaf == ST_MAX_RECORDED)
        return error_set(error, ST_ERROR_LIMIT,
                         "cannot record more than %d values: name the variables to watch",
                         ST_MAX_RECORDED);
    st_status status =
        st_trace_add_signal(NULL, recorder->trace, name, convert_kind(var_shape(var)), NULL);
    if (status != ST_OK) /* A name that is taken was asked for twice, as in t and t.Q. */
        return status == ST_ERROR_ARGUMENT ? ST_OK : error_no_memory(error);

    VEC_PUSH(&recorder->arena, &recorder->leaves, {.var = *var});
    if (var->references > 0)
        VEC_PUSH(&recorder->arena, &recorder->roaming, leaf);
    else
        add_windows(recorder, var, leaf);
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
    if (setjmp(escape) || st_trace_new(&recorder->trace, sim->machine.cycle) != ST_OK)
        return error_no_memory(error);
    return count > 0 ? add_paths(recorder, sim, paths, count, error)
                     : add_entry(recorder, sim, error);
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
    if (!sim->recorder || sim->recorder->trace->spool)
        return error_set(error, ST_ERROR_ARGUMENT, "there is no recording that lacks a file");
    st_trace_format format = ST_TRACE_CSV;
    st_status status = st_trace_format_of(&format, path, error);
    return status == ST_OK ? trace_start_spool(sim->recorder->trace, path, error) : status;
}

st_status st_sim_finish_stream(st_sim *sim, st_error *error)
{
    if (sim_require_no_call(sim, error) != ST_OK)
        return ST_ERROR_ARGUMENT;
    if (!sim->recorder || !sim->recorder->trace->spool)
        return error_set(error, ST_ERROR_ARGUMENT, "nothing is being recorded for a file");
    recorder_stop(sim);
    const st_trace *trace = sim->recorder->trace;
    st_status status = spool_status(trace->spool, error);
    return status == ST_OK ? st_trace_write(trace, trace->spool->beside, error) : status;
}

st_trace *st_sim_take_trace(st_sim *sim)
{
    if (!sim->recorder || sim->call)
        return NULL;
    recorder_stop(sim);
    st_trace *trace = trace_leave_spool(sim->recorder->trace);
    sim->recorder->trace = NULL;
    recorder_free(sim->recorder);
    sim->recorder = NULL;
    return trace;
}

/* Sampling */

struct sample {
    st_sim *sim;
    struct recorder *recorder;
    bool changed, failed;
};

static void append(struct sample *sample, uint32_t index)
{
    const struct machine *machine = &sample->sim->machine;
    struct recorder *recorder = sample->recorder;
    struct leaf *leaf = &recorder->leaves.items[index];
    if (leaf->sampled == machine->scans)
        return;
    leaf->sampled = machine->scans;

    size_t before = sample->changed ? 0 : st_trace_change_count(recorder->trace, index);
    st_value value;
    if (convert_load(&value, &leaf->var) != ST_OK ||
        st_trace_append(recorder->trace, index, machine->now - machine->cycle, &value) != ST_OK)
        sample->failed = true;
    sample->changed = sample->changed || st_trace_change_count(recorder->trace, index) != before;
}

static void append_changed(struct sample *sample, const struct window *window, uint64_t difference)
{
    for (uint32_t i = window->first_leaf; i < window->first_leaf + window->leaf_count; i++)
        if (difference & window_mask(&sample->recorder->leaves.items[i].var, window->address))
            append(sample, i);
}

st_status recorder_sample(st_sim *sim, st_error *error)
{
    struct recorder *recorder = sim->recorder;
    struct sample sample = {.sim = sim, .recorder = recorder};
    for (uint32_t i = 0; !recorder->primed && i < recorder->leaves.count; i++)
        append(&sample, i);
    recorder->primed = true;

    const uint8_t *image = sim->machine.image;
    struct window *windows = recorder->windows.items;
    for (uint32_t i = 0, count = recorder->windows.count; i < count; i++) {
        uint64_t bits = 0;
        memcpy(&bits, image + windows[i].address, WINDOW);
        uint64_t difference = (bits ^ windows[i].last) & windows[i].mask;
        if (difference) {
            windows[i].last = bits;
            append_changed(&sample, &windows[i], difference);
        }
    }
    for (uint32_t i = 0; i < recorder->roaming.count; i++)
        append(&sample, recorder->roaming.items[i]);

    recorder->changed = sample.changed;
    recorder->changes_left -= sample.changed;
    if (--recorder->scans_left == 0 || recorder->changes_left == 0 || sample.failed)
        recorder_stop(sim);
    if (!sample.failed)
        return ST_OK;
    st_status status = spool_status(recorder->trace->spool, error);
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
    for (uint32_t i = 0; still && i < recorder->leaves.count; i++)
        still = !drifts(recorder->leaves.items[i].var, probe);
    return still;
}

void recorder_skip(struct recorder *recorder, uint64_t scans)
{
    if (recorder_is_on(recorder))
        recorder->scans_left -= scans;
}
