/* What libst and st-solve say to each other.
 *
 * st-solve reads a request from its standard input: this header, the terms and the variables. It
 * appends answers to its standard output, each as a word with the kind, one with the length, and
 * the words. It ends once descriptor CHILD_LIFELINE can be read. */
#ifndef LIBST_PROVE_REQUEST_H
#define LIBST_PROVE_REQUEST_H

#include "prove/system.h"

/* Raise it with any change to this file, system.h or answer.h. */
enum { REQUEST_REVISION = 2 };

struct request_header {
    uint32_t revision;
    uint32_t method; /* one st_method */
    uint32_t node_count, var_count;
    struct system_roots roots;
};

/* Copies the system into the arena. Returns NULL, or why the request is refused. In one that is
 * taken, every term, variable, operation and type exists; whether types match is left to Z3. */
const char *request_read(struct system *out, uint32_t *method, struct arena *arena,
                         const uint8_t *bytes, size_t size);

#endif
