/* A scratch file that takes a trace's older changes, so that a long recording needs no more memory
 * than a short one.
 *
 * A signal whose buffer is full moves its records there as one chunk, which the next one is linked
 * to. Only the writers of trace files and cursors read such a trace, and a value that they get
 * lasts only until the next but one. So it is never handed to a host. */
#ifndef LIBST_TRACE_SPOOL_H
#define LIBST_TRACE_SPOOL_H

#include <libst/trace.h>

struct spool {
    const char *beside; /* the path of a file, in whose folder it lies */
    size_t chunk_size;  /* from which a signal's buffer counts as full */
    int descriptor;     /* -1 once the trace has left it */
    uint64_t size;
    int failure; /* errno of the first one, or 0 */
};

/* One signal's chunks. Zeroed, there are none. */
struct chunks {
    struct spool *spool;
    uint64_t count, first, last;
    size_t longest;
};

/* Call it once the trace has all its signals. */
st_status trace_start_spool(st_trace *trace, const char *beside, st_error *error);
void spool_close(struct spool *spool);

/* These two note a failure in the spool. Reading steps *place to the next chunk, and gives the
 * length, which is 0 on failure. */
bool chunks_add(struct chunks *chunks, const uint8_t *bytes, size_t length);
size_t chunks_read(uint8_t *out, const struct chunks *chunks, uint64_t *place);

/* ST_ERROR_IO if the spool has failed. It may be NULL. */
st_status spool_status(const struct spool *spool, st_error *error);

/* Consumes the trace, and gives one that is all in memory: the same, or its start if it has chunks.
 * NULL on failure. */
st_trace *trace_leave_spool(st_trace *trace);

#endif
