#ifndef TESTS_RANDOM_INTEGER_H
#define TESTS_RANDOM_INTEGER_H

#include "base/random.h"

/* Every magnitude is about as likely as any other. */
static inline int64_t random_integer(uint64_t *state)
{
    int64_t bits = (int64_t)random_next(state);
    return bits >> random_below(state, 64);
}

#endif
