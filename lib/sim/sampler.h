/* Getting the values that scans leave into a trace.
 *
 * After a scan, the watched bytes are only copied, eight at a time, into a block. When the block is
 * handed over, each variable's changes in it are found and appended together. Text, and whatever
 * lies behind a reference, is appended scan by scan. */
#ifndef LIBST_SIM_SAMPLER_H
#define LIBST_SIM_SAMPLER_H

#include "sim/sim.h"
#include "trace/store.h"

/* Variable i is signal i of the trace. */
struct sampler {
    st_trace *trace;
    VEC(st_var) vars;
    VEC(uint32_t) addresses;    /* of the windows, each eight bytes of the image */
    VEC(struct window) windows; /* and what is in them */
    VEC(struct single) singles;

    uint32_t block_scans; /* that the block holds */
    uint64_t *block;      /* a column for each window */
    struct samples *samples;
    bool primed;
};

/* The variable is a scalar. */
void sampler_add(struct sampler *sampler, struct arena *arena, const st_var *var);

/* Call it after the last sampler_add(). */
void sampler_prepare(struct sampler *sampler, struct arena *arena);

struct sampled {
    uint32_t scans, changes; /* how many scans completed, and how many of those changed a signal */
    bool failed;             /* for lack of room */
    bool faulted;            /* the machine has a fault that is no watch */
};

/* Runs and samples `scans` scans, from 1 to block_scans, or up to a watch or a fault. */
struct sampled sampler_run(struct sampler *sampler, st_sim *sim, struct engine *engine,
                           uint32_t scans);

#endif
