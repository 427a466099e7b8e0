/* The simulator's state, and what its files ask of each other.
 *
 * Each arena here is used by one file, whose entry points set its escape. */
#ifndef LIBST_SIM_SIM_H
#define LIBST_SIM_SIM_H

#include <stdatomic.h>

#include <libst/sim.h>

#include "engine/engine.h"
#include "ir/program.h"
#include "sim/skip.h"

enum { FAULT_MESSAGE_SIZE = sizeof((st_error *)0)->message };

/* What scans run on: the program's own module, or a variant of it. */
struct runner {
    struct engine *engine;
    const struct ir_module *module;
    uint64_t version; /* 0 for the program's own; every forcing variant has a new one */
};

struct st_sim {
    struct program program;
    struct machine machine;
    uint64_t identity; /* a hash of the program and the cycle; 0 until a snapshot needs it */

    st_engine_options engine_options; /* its paths are in the program's arena */
    struct engine *plain;
    st_engine last_engine;
    struct skipping skipping;

    /* NULL until first used. */
    struct forces *forces;
    struct inputs *inputs;
    struct recorder *recorder;
    struct tracker *tracker;
    struct debugger *debugger;

    struct watch_cells *watches; /* what each run puts into the image; NULL without conditions */
    size_t stopped_by;

    const st_call *call; /* of the host, while it lasts */
    struct host_state *host_states;
    size_t host_state_count;

    atomic_bool cancelled;
    st_progress *progress;
    void *progress_context;

    /* The text that was read last. */
    char *text;
    size_t text_size;

    bool faulted;
    st_fault fault;
    char fault_message[FAULT_MESSAGE_SIZE];
    st_frame frames[IR_MAX_CALL_DEPTH + 1];
};

static inline st_sim *sim_of_machine(struct machine *machine)
{
    return (st_sim *)((char *)machine - offsetof(st_sim, machine));
}

static inline uint64_t fewer(uint64_t a, uint64_t b)
{
    return a < b ? a : b;
}

/* The first scan that runs at or after `time`, which is not negative. */
static inline uint64_t sim_scan_at(const st_sim *sim, int64_t time)
{
    return (uint64_t)(time / sim->machine.cycle) + (time % sim->machine.cycle != 0);
}

/* Puts "PLACE: " before the message, unless the status is ST_OK or lack of memory. */
st_status sim_error_at(st_error *error, st_status status, const char *format, ...) PRINTF_LIKE(3);

/* Fails unless the simulator was made with `marks`. */
st_status sim_require_marks(const st_sim *sim, st_error *error);

/* Fails while a function of the host is running. */
st_status sim_require_no_call(const st_sim *sim, st_error *error);

st_frame sim_frame_at(const st_sim *sim, uint32_t site);

/* The bits `mask` of each byte are written, but for those `kept` in the first eight. */
struct written_bits {
    uint32_t address, size;
    uint8_t mask;
    uint64_t kept;
};

/* Whether the write reaches any of the bits `mask` in these bytes that is not forced. */
bool sim_bits_meet(const st_sim *sim, struct written_bits bits, uint32_t address, uint32_t size,
                   uint8_t mask);

/* run.c: runs every scan before number `end`, with inputs and recording, or up to a watch. */
st_status sim_run_until(st_sim *sim, struct engine *engine, uint64_t end, st_error *error);

/* watch.c */
void watches_install(st_sim *sim);

/* After an engine has stopped: whether a watch did that. If so, it completes the scan. */
bool watches_take_stop(st_sim *sim);

/* Describes the machine's fault and marks the simulator as faulted. */
void fault_take(st_sim *sim);

/* Returns ST_ERROR_FAULT. */
st_status fault_report(const st_sim *sim, st_error *error);

#endif
