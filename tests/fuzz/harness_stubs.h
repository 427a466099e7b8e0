/* Stand-ins that the linker puts between the harness and what it calls. They keep it off the
 * network, let it start no program, and cut long runs short. */
#ifndef TESTS_FUZZ_HARNESS_STUBS_H
#define TESTS_FUZZ_HARNESS_STUBS_H

#include "fuzz.h"

/* What a connection receives, `piece` bytes at a time, before it closes. */
void stubs_set_received(st_text bytes, size_t piece);

/* Each line answers a request to a bridge, or one of the forge's to a model. A bridge's status is
 * 200, or 401 for a line that starts with '!'. */
void stubs_set_replies(const struct part *part);

#endif
