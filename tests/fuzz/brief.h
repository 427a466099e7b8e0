/* How much an input may run, so that a long test or an endless loop is no finding. */
#ifndef TESTS_FUZZ_BRIEF_H
#define TESTS_FUZZ_BRIEF_H

#include <libst/test.h>

enum { BRIEF_BUDGET = 20000, BRIEF_POLLS = 12 };

static inline bool has_run_enough(void *polls)
{
    return ++*(int *)polls > BRIEF_POLLS;
}

/* `polls` starts at 0, and outlives the run. */
static inline st_test_options brief_tests(st_test_options options, int *polls)
{
    options.jobs = 1;
    options.engine.engine = ST_ENGINE_INTERP;
    options.budget = BRIEF_BUDGET;
    options.is_cancelled = has_run_enough;
    options.context = polls;
    return options;
}

#endif
