#include "sim/sampler.h"

#include "sim/convert.h"
#include "sim/var.h"

enum {
    WINDOW = sizeof(uint64_t),
    WORDS_IN_BLOCK = 4096, /* about what the first-level cache holds */
    FEWEST_SCANS = 8,
};

/* The consecutive variables that lie in a window. */
struct window {
    uint64_t last; /* its bytes before the block's first scan */
    uint32_t first_var, var_count;
};

struct single {
    uint32_t var;
    uint8_t *last; /* its bytes, or NULL if it has no fixed place */
};

static bool joins_last_window(const struct sampler *sampler, const st_var *var, uint32_t index)
{
    uint32_t count = sampler->windows.count;
    if (count == 0)
        return false;
    const struct window *last = &sampler->windows.items[count - 1];
    uint32_t address = sampler->addresses.items[count - 1];
    return last->first_var + last->var_count == index && var->offsets[0] >= address &&
           var->offsets[0] + var_shape(var)->size <= address + WINDOW;
}

void sampler_add(struct sampler *sampler, struct arena *arena, const st_var *var)
{
    uint32_t index = sampler->vars.count;
    VEC_PUSH(arena, &sampler->vars, *var);
    if (var->references > 0) {
        VEC_PUSH(arena, &sampler->singles, {index, NULL});
    } else if (shape_is_text(var_shape(var))) {
        uint8_t *last = arena_alloc(arena, var_shape(var)->size);
        VEC_PUSH(arena, &sampler->singles, {index, last});
    } else if (joins_last_window(sampler, var, index)) {
        sampler->windows.items[sampler->windows.count - 1].var_count++;
    } else {
        VEC_PUSH(arena, &sampler->addresses, var->offsets[0]);
        VEC_PUSH(arena, &sampler->windows, {0, index, 1});
    }
}

void sampler_prepare(struct sampler *sampler, struct arena *arena)
{
    uint32_t scans = WORDS_IN_BLOCK / (sampler->windows.count + 1);
    scans = scans < FEWEST_SCANS ? FEWEST_SCANS : scans > MOST_SAMPLES ? MOST_SAMPLES : scans;
    /* Columns that are an odd number of cache lines apart do not compete for the same few. */
    sampler->block_scans = ((scans / FEWEST_SCANS - 1) | 1) * FEWEST_SCANS;
    sampler->block =
        ARENA_ARRAY(arena, uint64_t, (size_t)sampler->block_scans * sampler->windows.count);
    sampler->samples = ARENA_NEW(arena, struct samples);
}

/* After each scan */

static void copy_windows(const struct sampler *sampler, const uint8_t *image, uint32_t scan)
{
    const uint32_t *addresses = sampler->addresses.items;
    size_t stride = sampler->block_scans;
    uint64_t *out = sampler->block + scan;
#pragma GCC unroll 4
    for (uint32_t i = 0, count = sampler->addresses.count; i < count; i++, out += stride)
        memcpy(out, image + addresses[i], WINDOW);
}

static bool append_single(struct sampler *sampler, const struct single *single, uint32_t scan)
{
    const st_var *var = &sampler->vars.items[single->var];
    const struct machine *machine = &var->sim->machine;
    if (single->last) {
        const uint8_t *bytes = machine->image + var->offsets[0];
        if ((sampler->primed || scan > 0) && memcmp(single->last, bytes, var_shape(var)->size) == 0)
            return true;
        memcpy(single->last, bytes, var_shape(var)->size);
    }
    size_t before = st_trace_change_count(sampler->trace, single->var);
    st_value value;
    if (convert_load(&value, var) != ST_OK ||
        st_trace_append(sampler->trace, single->var, machine->now - machine->cycle, &value) !=
            ST_OK)
        return false;
    sampler->samples->changed[scan] |= st_trace_change_count(sampler->trace, single->var) != before;
    return true;
}

/* After each block */

static uint64_t moving_bits(const uint64_t *column, uint32_t scans, uint64_t last)
{
    uint64_t moving = 0;
    for (uint32_t i = 0; i < scans; i++)
        moving |= column[i] ^ last;
    return moving;
}

/* Without a branch, since nothing foretells which scans they are. */
static uint32_t find_changes(uint8_t *restrict out, const uint64_t *column, uint32_t scans,
                             uint64_t last, uint64_t mask)
{
    uint32_t count = 0;
#pragma GCC unroll 4
    for (uint32_t i = 0; i < scans; last = column[i++]) {
        out[count] = (uint8_t)i;
        count += ((column[i] ^ last) & mask) != 0;
    }
    return count;
}

static bool append_window(struct sampler *sampler, uint32_t index, uint32_t scans)
{
    struct window *window = &sampler->windows.items[index];
    struct samples *samples = sampler->samples;
    const uint64_t *column = sampler->block + (size_t)index * sampler->block_scans;
    uint64_t last = sampler->primed ? window->last : ~column[0];
    uint64_t moving = moving_bits(column, scans, last);
    window->last = column[scans - 1];

    for (uint32_t i = window->first_var; moving && i < window->first_var + window->var_count; i++) {
        const st_var *var = &sampler->vars.items[i];
        uint32_t shift = 8 * (var->offsets[0] - sampler->addresses.items[index]);
        uint64_t mask =
            var->bit_mask ? var->bit_mask : UINT64_MAX >> 8 * (WINDOW - var_shape(var)->size);
        if (!(moving & mask << shift))
            continue;
        samples->count = find_changes(samples->numbers, column, scans, last, mask << shift);
        for (uint32_t j = 0; j < samples->count; j++)
            samples->values[j].natural = column[samples->numbers[j]] >> shift & mask;
        convert_in_place(samples->values, samples->count, var_shape(var));
        if (trace_append_samples(sampler->trace, i, samples) != ST_OK)
            return false;
    }
    return true;
}

struct sampled sampler_run(struct sampler *sampler, st_sim *sim, struct engine *engine,
                           uint32_t scans)
{
    struct machine *machine = &sim->machine;
    struct samples *samples = sampler->samples;
    samples->start = machine->now;
    samples->step = machine->cycle;
    memset(samples->changed, false, scans);

    struct sampled result = {0};
    for (bool goes_on = true; goes_on && !result.failed && result.scans < scans; result.scans++) {
        goes_on = engine_run(engine, machine, 1);
        result.faulted = !goes_on && !watches_take_stop(sim);
        if (result.faulted)
            break;
        copy_windows(sampler, machine->image, result.scans);
        for (uint32_t i = 0; i < sampler->singles.count; i++)
            result.failed |= !append_single(sampler, &sampler->singles.items[i], result.scans);
    }
    if (result.scans == 0)
        return result;

    for (uint32_t i = 0; i < sampler->windows.count; i++)
        result.failed |= !append_window(sampler, i, result.scans);
    sampler->primed = true;
    for (uint32_t i = 0; i < result.scans; i++)
        result.changes += samples->changed[i];
    return result;
}
