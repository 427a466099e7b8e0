/* A round is the scans after which the tasks' turns repeat: one, for a single task. One round is
 * probed. If it repeats, whole rounds are skipped, and one more is run before anything else can
 * happen, which brings every drifting byte up to date. */
#include "sim/skip.h"

#include <stdlib.h>

#include "sim/inputs.h"
#include "sim/observer.h"
#include "sim/probe.h"
#include "sim/record.h"

enum {
    /* In plain scans. An event often takes a few to settle. */
    FIRST_WAIT = 16,
    SETTLING_WAIT = 3,
    LONGEST_GAP = 1 << 16,
    LONGEST_ROUND = 1000,

    /* What a probed scan and the making of the observer cost, in interpreted scans. */
    PROBE_COST = 16,
    SETUP_COST = 256,
    COMPILED_SPEEDUP = 8,

    /* The same in real nanoseconds, generously. */
    SETUP_TIME_BASE = 2000000,
    SETUP_TIME_PER_STMT = 1000,

    /* Probing may cost one part in this many of a run, and whatever it has saved. */
    OVERHEAD_SHARE = 100,
};

struct skipper {
    struct arena arena;
    uint64_t round;
    VEC(int64_t) rare_intervals; /* of tasks that would make the round too long */
    uint64_t *counts_before;     /* NULL without marks */

    struct observer observer;
    struct probe *probe;
};

void skip_release(struct skipping *skipping)
{
    struct skipper *skipper = skipping->skipper;
    if (!skipper)
        return;
    probe_free(skipper->probe);
    observer_release(&skipper->observer);
    arena_free(&skipper->arena);
    free(skipper);
    skipping->skipper = NULL;
}

void skip_begin_run(struct skipping *skipping)
{
    skipping->wait = skipping->is_off ? UINT64_MAX : FIRST_WAIT;
    skipping->gap = SETTLING_WAIT;
}

/* Setting up */

static int by_length(const void *a, const void *b)
{
    return (*(const int64_t *)a > *(const int64_t *)b) -
           (*(const int64_t *)a < *(const int64_t *)b);
}

/* The fastest tasks are first to join the round. */
static void find_round(struct skipper *skipper, const struct ir_module *module, int64_t cycle)
{
    VEC(int64_t) intervals = {0};
    for (uint32_t i = 0; i < module->stmts.count; i++) {
        const struct ir_stmt *stmt = &module->stmts.items[i];
        if (stmt->op == IR_ROUTINE && stmt->b == ROUTINE_PERIOD_BEGINS)
            VEC_PUSH(&skipper->arena, &intervals,
                     (int64_t)module->exprs.items[module->arguments.items[stmt->c + 1]].bits);
    }
    if (intervals.count > 0)
        qsort(intervals.items, intervals.count, sizeof *intervals.items, by_length);

    skipper->round = 1;
    for (uint32_t i = 0; i < intervals.count; i++) {
        int64_t interval = intervals.items[i];
        uint64_t round = skipper->round;
        while (round <= LONGEST_ROUND && interval > cycle &&
               (wide_int)round * cycle % interval != 0)
            round += skipper->round;
        if (round <= LONGEST_ROUND)
            skipper->round = round;
        else
            VEC_PUSH(&skipper->arena, &skipper->rare_intervals, interval);
    }
}

static bool fill_skipper(struct skipper *skipper, const st_sim *sim)
{
    jmp_buf escape;
    skipper->arena.escape = &escape;
    if (setjmp(escape))
        return false;
    find_round(skipper, &sim->program.module, sim->machine.cycle);
    if (sim->machine.mark_counts)
        skipper->counts_before = ARENA_ARRAY(&skipper->arena, uint64_t, sim->program.marks.count);
    skipper->probe = probe_new(sim->program.module.image_size);
    return skipper->probe;
}

static bool make_skipper(st_sim *sim)
{
    sim->skipping.skipper = calloc(1, sizeof *sim->skipping.skipper);
    if (sim->skipping.skipper && fill_skipper(sim->skipping.skipper, sim))
        return true;
    skip_release(&sim->skipping);
    return false;
}

/* Deciding whether to probe */

static uint64_t cost_on(const struct runner *runner, uint64_t interpreted_scans)
{
    bool is_compiled = engine_current(runner->engine) == ST_ENGINE_JIT;
    return interpreted_scans * (is_compiled ? COMPILED_SPEEDUP : 1);
}

/* Setting up goes by the size of the code, so beside scans that loop a lot it is nothing. */
static uint64_t setup_cost(const struct skipping *skipping, const struct runner *runner)
{
    int64_t time = SETUP_TIME_BASE + (int64_t)runner->module->stmts.count * SETUP_TIME_PER_STMT;
    bool is_done = skipping->skipper && observer_follows(&skipping->skipper->observer, runner);
    return is_done || skipping->plain_time / OVERHEAD_SHARE > time ? 0
                                                                   : cost_on(runner, SETUP_COST);
}

static bool can_afford(const struct skipping *skipping, uint64_t cost, uint64_t scans_ahead)
{
    return skipping->spent + cost <=
           (skipping->plain_scans + scans_ahead) / OVERHEAD_SHARE + skipping->skipped_scans;
}

static void back_off(struct skipping *skipping)
{
    skipping->wait = skipping->gap * (skipping->skipper ? skipping->skipper->round : 1);
    skipping->gap = fewer(2 * skipping->gap, LONGEST_GAP);
}

/* Lowers *scans to those before an input, the turn of a rare task or the end of the recording. */
static st_status find_quiet_scans(uint64_t *scans, st_sim *sim, st_error *error)
{
    const struct skipper *skipper = sim->skipping.skipper;
    const struct machine *machine = &sim->machine;
    for (uint32_t i = 0; i < skipper->rare_intervals.count; i++) {
        int64_t interval = skipper->rare_intervals.items[i];
        int64_t late = machine->now % interval;
        *scans = fewer(*scans, late < machine->cycle ? 0 : sim_scan_at(sim, interval - late));
    }
    *scans = fewer(*scans, recorder_scans_left(sim->recorder));
    return inputs_apply(scans, sim, error);
}

/* Probing and jumping */

static void on_event(struct machine *machine, uint32_t address, uint32_t event, uint64_t a,
                     uint64_t b)
{
    probe_note(sim_of_machine(machine)->skipping.skipper->probe, machine, address, event, a, b);
}

/* A long round is judged after 1, 2, 4... scans too, so that a busy one is given up early. */
static st_status probe_round(bool *repeats, st_sim *sim, const struct runner *runner,
                             st_error *error)
{
    struct skipper *skipper = sim->skipping.skipper;
    struct machine *machine = &sim->machine;
    machine->on_event = on_event;
    probe_begin(skipper->probe);
    *repeats = true;
    for (uint64_t count = 1; *repeats && count <= skipper->round; count++) {
        sim->skipping.spent += cost_on(runner, PROBE_COST);
        st_status status = sim_run_until(sim, skipper->observer.engine, machine->scans + 1, error);
        if (status != ST_OK)
            return status;
        bool is_judged = count == skipper->round || (count & (count - 1)) == 0;
        *repeats = sim->stopped_by == SIZE_MAX && recorder_is_still(sim, skipper->probe) &&
                   (!is_judged || probe_repeats(skipper->probe, machine));
    }
    return ST_OK;
}

static st_status jump(st_sim *sim, const struct runner *runner, uint64_t rounds, st_error *error)
{
    const struct skipper *skipper = sim->skipping.skipper;
    struct machine *machine = &sim->machine;
    uint64_t scans = rounds * skipper->round;
    machine->scans += scans;
    machine->now += (int64_t)scans * machine->cycle;
    sim->skipping.skipped_scans += scans;
    recorder_skip(sim->recorder, scans);

    uint32_t mark_count = machine->mark_counts ? sim->program.marks.count : 0;
    for (uint32_t i = 0; i < mark_count; i++)
        skipper->counts_before[i] = machine->mark_counts[i];
    st_status status = sim_run_until(sim, runner->engine, machine->scans + skipper->round, error);
    for (uint32_t i = 0; i < mark_count; i++)
        machine->mark_counts[i] += rounds * (machine->mark_counts[i] - skipper->counts_before[i]);
    return status;
}

/* Nothing from outside disturbs the scans before `quiet_end`. */
static st_status probe_and_jump(st_sim *sim, const struct runner *runner, uint64_t quiet_end,
                                st_error *error)
{
    struct skipping *skipping = &sim->skipping;
    struct skipper *skipper = skipping->skipper;
    bool repeats = false;
    st_status status = observer_prepare(&skipper->observer, runner, OBSERVING_READS, error);
    if (status == ST_OK)
        status = probe_round(&repeats, sim, runner, error);
    uint64_t rounds = 0;
    if (status == ST_OK && repeats) {
        uint64_t limit = fewer(quiet_end, sim_scan_at(sim, probe_deadline(skipper->probe)));
        rounds = limit > sim->machine.scans ? (limit - sim->machine.scans) / skipper->round : 0;
    }
    if (rounds > cost_on(runner, PROBE_COST))
        skipping->gap = SETTLING_WAIT;
    back_off(skipping);
    return rounds > 1 ? jump(sim, runner, rounds - 1, error) : status;
}

/* Compiling pays only for the scans that will not be skipped, so the engine expects the share of
 * them that it has had so far. */
static void revise_expectation(const st_sim *sim, const struct runner *runner, uint64_t end)
{
    const struct skipping *skipping = &sim->skipping;
    double plain = (double)skipping->plain_scans;
    double share = plain / (plain + (double)skipping->skipped_scans);
    engine_expect(runner->engine, (uint64_t)(share * (double)(end - sim->machine.scans)));
}

st_status skip_idle_scans(st_sim *sim, const struct runner *runner, uint64_t end, st_error *error)
{
    struct skipping *skipping = &sim->skipping;
    uint64_t quiet = end - sim->machine.scans;
    uint64_t setup = setup_cost(skipping, runner);
    uint64_t per_scan = cost_on(runner, PROBE_COST);
    if (!can_afford(skipping, setup + per_scan, quiet)) {
        back_off(skipping);
        return ST_OK;
    }
    if (!skipping->skipper && !make_skipper(sim))
        return error_no_memory(error);
    uint64_t per_round = per_scan * skipping->skipper->round;
    if (!can_afford(skipping, setup + per_round, quiet)) {
        back_off(skipping);
        return ST_OK;
    }

    st_status status = find_quiet_scans(&quiet, sim, error);
    if (status != ST_OK || quiet < 2 * per_round) {
        skipping->wait = quiet + SETTLING_WAIT;
        return status;
    }
    skipping->spent += setup;
    status = probe_and_jump(sim, runner, sim->machine.scans + quiet, error);
    revise_expectation(sim, runner, end);
    return status;
}

uint64_t st_sim_skipped_scans(const st_sim *sim)
{
    return sim->skipping.skipped_scans;
}
