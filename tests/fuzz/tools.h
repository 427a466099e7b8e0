/* What is done with sources of any form, short of running them. Each takes a checked project, but
 * for the first. */
#ifndef TESTS_FUZZ_TOOLS_H
#define TESTS_FUZZ_TOOLS_H

#include "fuzz.h"

/* Formatting twice changes no more than once. The project is left with the formatted sources. */
void try_format(st_project *project, uint64_t *random);

/* Frees `lint`, which has been configured. */
void try_lint(st_project *project, st_lint *lint);

/* Questions at random places, a rename, a grounding, and a part that is shown and put back. */
void try_index(st_project *project, uint64_t *random);

#endif
