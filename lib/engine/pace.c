#include "engine/pace.h"

#include <math.h>

/* Fitted to the benchmarks and to plants of up to 50,000 lines, on a server core. Being off by a
 * factor of two loses little. A small module grows by inlining, up to a bound. */
enum {
    LOOK_UP_BASE = 200000,
    LOOK_UP_PER_STMT = 40,
    COMPILE_BASE = 20000000,
    COMPILE_PER_STMT = 160000,
    INLINING_PER_STMT = 400000,
    INLINING_AT_MOST = 150000000,
};

enum {
    SAMPLE_PERIOD = 500000,
    /* Bounds how long a program whose scans turn heavy can go unnoticed. */
    LONGEST_INTERVAL = 256,
    /* The first scans run cold and often initialise, so they foretell nothing. */
    WARM_UP = 50000,
};

struct pace pace_start(const struct ir_module *module, bool has_other_cores)
{
    double stmts = module->stmts.count;
    double inlining = fmin(INLINING_PER_STMT * stmts, INLINING_AT_MOST);
    return (struct pace){.look_up_cost = LOOK_UP_BASE + LOOK_UP_PER_STMT * stmts,
                         .compile_cost = COMPILE_BASE + COMPILE_PER_STMT * stmts + inlining,
                         .has_other_cores = has_other_cores,
                         .interval = 1};
}

void pace_sample(struct pace *pace, uint64_t scans, double time)
{
    /* A sample may include time when the thread was not running; the lesser of two seldom does. */
    double sample = time / (double)scans;
    pace->scan_time = fmin(sample, pace->last_sample);
    pace->last_sample = sample;
    pace->spent += time + pace->scan_time * (double)(pace->unsampled - scans);
    pace->unsampled = 0;

    double fitting = fmax(1, SAMPLE_PERIOD / fmax(sample, 1));
    pace->interval = (uint64_t)fmin(fitting, fmin(2.0 * (double)pace->interval, LONGEST_INTERVAL));
}

static double time_ahead(const struct pace *pace)
{
    return pace->spent < WARM_UP ? 0 : pace->scan_time * (double)pace->ahead;
}

/* A look-up may well miss, so it must be small beside the run. */
bool pace_favours_look_up(const struct pace *pace)
{
    return pace->spent + time_ahead(pace) > 8 * pace->look_up_cost;
}

/* A compile pays if it ends before the run does. On a core of its own it costs the run nothing, so
 * it is worth trying in case the estimate is too high. A host that has kept scanning is likely to
 * go on, so one also starts as a short run ends. */
bool pace_favours_compile(const struct pace *pace)
{
    if (pace->spent < pace->compile_cost / 128) /* a small price for a steadier forecast */
        return false;
    return time_ahead(pace) > pace->compile_cost / (pace->has_other_cores ? 2 : 1) ||
           (pace->spent > pace->compile_cost / 4 && pace->spent > 8 * time_ahead(pace));
}

bool pace_favours_giving_way(const struct pace *pace, double since)
{
    return pace->spent - since + time_ahead(pace) > pace->compile_cost;
}

/* The other may have stopped scanning, and then never puts its code into the cache. */
bool pace_favours_waiting(const struct pace *pace, double since)
{
    return pace->spent - since < 4 * pace->compile_cost;
}
