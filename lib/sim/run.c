/* The run loop. Scans go to the engine in batches, which end at an input change, when it is time to
 * probe for idleness, and often enough in real time for progress and cancelling. */
#include <inttypes.h>

#include "base/real_time.h"
#include "sim/debug.h"
#include "sim/force.h"
#include "sim/inputs.h"
#include "sim/record.h"

/* The count bounds how late a cancel can be when scans suddenly turn slow. */
enum { LARGEST_BATCH = 4096 };
#define BATCH_TIME (2 * MILLISECOND)

st_status sim_run_until(st_sim *sim, struct engine *engine, uint64_t end, st_error *error)
{
    struct machine *machine = &sim->machine;
    while (machine->scans < end && sim->stopped_by == SIZE_MAX) {
        uint64_t scans = end - machine->scans;
        st_status status = inputs_apply(&scans, sim, error);
        if (status != ST_OK)
            return status;
        bool faulted = false;
        if (recorder_is_on(sim->recorder))
            status = recorder_run(&faulted, sim, engine, scans, error);
        else
            faulted = !engine_run(engine, machine, scans) && !watches_take_stop(sim);
        if (faulted)
            fault_take(sim);
        if (faulted && status == ST_OK)
            status = fault_report(sim, error);
        if (status != ST_OK)
            return status;
    }
    return ST_OK;
}

static bool is_cancelled(st_sim *sim, uint64_t done, uint64_t total)
{
    if (atomic_load_explicit(&sim->cancelled, memory_order_relaxed))
        return atomic_exchange(&sim->cancelled, false);
    return done > 0 && sim->progress && !sim->progress(sim->progress_context, done, total);
}

/* Runs up to *batch scans, and fits that number to the time that they took since *started. */
static st_status run_batch(st_sim *sim, struct engine *engine, uint64_t end, uint64_t *batch,
                           int64_t *started, st_error *error)
{
    struct skipping *skipping = &sim->skipping;
    uint64_t first = sim->machine.scans;
    uint64_t scans = fewer(*batch, skipping->wait);
    st_status status = sim_run_until(sim, engine, scans < end - first ? first + scans : end, error);
    skipping->wait -= scans;
    skipping->plain_scans += sim->machine.scans - first;
    if (sim->machine.scans == end)
        return status;

    int64_t took = real_time() - *started;
    if (took < BATCH_TIME && scans == *batch && scans < LARGEST_BATCH)
        *batch *= 2;
    else if (took > 4 * BATCH_TIME)
        *batch = (*batch + 3) / 4;
    *started += took;
    skipping->plain_time += took;
    return status;
}

static st_status run_batches(st_sim *sim, const struct runner *runner, uint64_t total,
                             st_error *error)
{
    const struct machine *machine = &sim->machine;
    uint64_t first = machine->scans;
    uint64_t end = first + total;
    uint64_t batch = 1;
    int64_t started = total > 1 ? real_time() : 0;
    st_status status = ST_OK;
    while (status == ST_OK && machine->scans < end && sim->stopped_by == SIZE_MAX) {
        if (is_cancelled(sim, machine->scans - first, total))
            return error_set(error, ST_ERROR_CANCELLED, "cancelled after %" PRIu64 " scans",
                             machine->scans);
        status = sim->skipping.wait == 0
                     ? skip_idle_scans(sim, runner, end, error)
                     : run_batch(sim, runner->engine, end, &batch, &started, error);
    }
    return status;
}

st_status st_sim_run(st_sim *sim, uint64_t scans, st_error *error)
{
    if (sim_require_no_call(sim, error) != ST_OK)
        return ST_ERROR_ARGUMENT;
    sim->stopped_by = SIZE_MAX;
    if (sim->faulted)
        return fault_report(sim, error);
    int64_t duration = 0;
    char cycle[ST_DURATION_SIZE];
    if (__builtin_mul_overflow(scans, sim->machine.cycle, &duration) ||
        duration > INT64_MAX - sim->machine.now)
        return error_set(error, ST_ERROR_LIMIT,
                         "%" PRIu64 " scans of %s would overflow the clock, which ends after 292 "
                         "years",
                         scans, st_duration_format(cycle, sim->machine.cycle));

    struct runner runner;
    skip_begin_run(&sim->skipping);
    st_status status = forces_runner(&runner, sim, error);
    if (status == ST_OK)
        status = debugger_begin_run(&runner, sim, error);
    if (status != ST_OK)
        return status;
    watches_install(sim);
    if (scans > 1)
        engine_expect(runner.engine, scans);
    status = run_batches(sim, &runner, scans, error);
    debugger_end_run(sim);
    sim->last_engine = engine_current(runner.engine);
    return status;
}

st_status st_sim_step(st_sim *sim, st_error *error)
{
    return st_sim_run(sim, 1, error);
}

uint64_t st_sim_scans_in(const st_sim *sim, int64_t duration)
{
    return duration > 0 ? sim_scan_at(sim, duration) : 0;
}

st_status st_sim_run_for(st_sim *sim, int64_t duration, st_error *error)
{
    if (duration < 0)
        return error_set(error, ST_ERROR_ARGUMENT, "cannot run for a negative time");
    return st_sim_run(sim, st_sim_scans_in(sim, duration), error);
}

void st_sim_cancel(st_sim *sim)
{
    atomic_store(&sim->cancelled, true);
}

void st_sim_on_progress(st_sim *sim, st_progress *progress, void *context)
{
    sim->progress = progress;
    sim->progress_context = context;
}
