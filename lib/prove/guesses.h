/* Input values and waiting times that are likely to matter: the program's own constants and
 * presets, and their neighbours. The random numbers are seeded, so a search takes the same course
 * each time.
 */
#ifndef LIBST_PROVE_GUESSES_H
#define LIBST_PROVE_GUESSES_H

#include "prove/rig.h"
#include "prove/word_set.h"

struct guesses {
    uint64_t seed;
    struct word_set constants; /* a type and bits each */
    struct word_set waits;     /* in scans */
};

void guesses_init(struct guesses *guesses, const struct rig *rig, struct arena *arena);
void guesses_add_wait(struct guesses *guesses, uint64_t scans);

/* A number below `limit`, which is not 0. */
uint64_t guess_below(struct guesses *guesses, uint64_t limit);

/* Changes a few of the rig's inputs. */
void guess_inputs(uint64_t *values, struct guesses *guesses, const struct rig *rig);
uint64_t guess_wait(struct guesses *guesses);

#endif
