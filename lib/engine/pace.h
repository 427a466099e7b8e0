/* Measuring the interpreter, and judging from that what is worth doing about compiled code. It is
 * arithmetic only: the caller reads the clock. Times are in nanoseconds. */
#ifndef LIBST_ENGINE_PACE_H
#define LIBST_ENGINE_PACE_H

#include "ir/ir.h"

struct pace {
    double look_up_cost, compile_cost; /* estimates for this module */
    double spent;                      /* interpreting, so far */
    double scan_time, last_sample;
    uint64_t unsampled; /* scans since the last sample */
    uint64_t ahead;     /* scans known or said to be coming */
    uint64_t interval;  /* scans from one sample to the next */
    bool has_other_cores;
};

struct pace pace_start(const struct ir_module *module, bool has_other_cores);

/* Counts scans that ran, whether or not they were timed. */
static inline void pace_count(struct pace *pace, uint64_t scans)
{
    pace->unsampled += scans;
    pace->ahead -= scans < pace->ahead ? scans : pace->ahead;
}

/* The last `scans` of those counted took this long. Sets the next interval. */
void pace_sample(struct pace *pace, uint64_t scans, double time);

bool pace_favours_look_up(const struct pace *pace);
bool pace_favours_compile(const struct pace *pace);

/* These two are about a compile that began when `spent` was `since`. */

/* Whether it has a better claim than the interpreter to a core that they share. */
bool pace_favours_giving_way(const struct pace *pace, double since);

/* Whether to go on waiting for it, where it is another engine's. */
bool pace_favours_waiting(const struct pace *pace, double since);

#endif
