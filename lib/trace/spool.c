#include "trace/spool.h"

#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/write.h"
#include "trace/store.h"

enum {
    MEMORY_SHARED_BY_SIGNALS = 4 << 20,
    SMALLEST_CHUNK = 128,
    CHANGES_IN_START = 100000, /* a text counts one more for each 16 bytes */
};

struct chunk_header {
    uint64_t next, length;
};

/* The folder for temporary files is often memory itself. Without a name, the file goes with the
 * process however that ends. */
static bool open_nameless(struct spool *spool)
{
    char path[PATH_MAX];
    int folder_length = (int)(basename(spool->beside) - spool->beside);
    errno = ENAMETOOLONG;
    if (snprintf(path, sizeof path, "%.*s.libst-XXXXXX", folder_length, spool->beside) < PATH_MAX)
        spool->descriptor = mkostemp(path, O_CLOEXEC);
    return spool->descriptor >= 0 && unlink(path) == 0;
}

/* The file is opened at once, so that a wrong folder is known before the run and not after it. */
static st_status attach_spool(st_trace *trace, const char *beside, st_error *error)
{
    struct spool *spool = ARENA_NEW(&trace->arena, struct spool);
    spool->beside = arena_copy(&trace->arena, beside, strlen(beside));
    spool->chunk_size = SMALLEST_CHUNK + MEMORY_SHARED_BY_SIGNALS / (trace->signals.count + 1);
    spool->descriptor = -1;
    if (!open_nameless(spool)) {
        spool->failure = errno;
        spool_close(spool);
        return spool_status(spool, error);
    }
    trace->spool = spool;
    for (uint32_t i = 0; i < trace->signals.count; i++)
        trace->signals.items[i]->chunks.spool = spool;
    return ST_OK;
}

st_status trace_start_spool(st_trace *trace, const char *beside, st_error *error)
{
    jmp_buf escape;
    trace->arena.escape = &escape;
    if (setjmp(escape))
        return error_no_memory(error);
    return attach_spool(trace, beside, error);
}

void spool_close(struct spool *spool)
{
    if (spool && spool->descriptor >= 0)
        close(spool->descriptor);
}

bool chunks_add(struct chunks *chunks, const uint8_t *bytes, size_t length)
{
    struct spool *spool = chunks->spool;
    int file = spool->descriptor;
    uint64_t place = spool->size;
    struct chunk_header header = {.length = length};
    if (!write_at(file, place, &header, sizeof header) ||
        !write_at(file, place + sizeof header, bytes, length) ||
        (chunks->count > 0 && !write_at(file, chunks->last, &place, sizeof header.next))) {
        spool->failure = errno;
        return false;
    }
    spool->size += sizeof header + length;
    if (chunks->count++ == 0)
        chunks->first = place;
    chunks->last = place;
    if (length > chunks->longest)
        chunks->longest = length;
    return true;
}

static bool get(void *out, const struct spool *spool, uint64_t place, size_t length)
{
    errno = EIO;
    return pread(spool->descriptor, out, length, (off_t)place) == (ssize_t)length;
}

size_t chunks_read(uint8_t *out, const struct chunks *chunks, uint64_t *place)
{
    struct chunk_header header;
    if (!get(&header, chunks->spool, *place, sizeof header) || header.length > chunks->longest ||
        !get(out, chunks->spool, *place + sizeof header, header.length)) {
        chunks->spool->failure = errno;
        return 0;
    }
    *place = header.next;
    return header.length;
}

st_status spool_status(const struct spool *spool, st_error *error)
{
    if (!spool || !spool->failure)
        return ST_OK;
    return error_set(error, ST_ERROR_IO, "%s: cannot keep the trace in its folder: %s",
                     spool->beside, strerrordesc_np(spool->failure));
}

/* It ends between two times, so that each signal is right up to the end. */
static st_status copy_start(st_trace *start, const st_trace *trace, st_trace_cursor *cursor)
{
    st_status status = ST_OK;
    for (uint32_t i = 0; status == ST_OK && i < trace->signals.count; i++)
        status = st_trace_add_signal(NULL, start, st_trace_signal_name(trace, i),
                                     st_trace_signal_kind(trace, i), NULL);
    size_t copied = 0;
    int64_t time = 0;
    start->end = st_trace_end(trace);
    for (st_change change; status == ST_OK && st_trace_cursor_next(&change, cursor);
         time = change.time) {
        if (copied >= CHANGES_IN_START && change.time != time) {
            start->end = change.time;
            break;
        }
        copied += 1 + (change.value.kind == ST_VALUE_TEXT ? change.value.text.length / 16 : 0);
        status = st_trace_append(start, change.signal, change.time, &change.value);
    }
    return status;
}

st_trace *trace_leave_spool(st_trace *trace)
{
    if (!trace->spool)
        return trace;
    if (trace->spool->size == 0) {
        trace->spool->chunk_size = SIZE_MAX;
        trace->spool->failure = 0;
        spool_close(trace->spool);
        trace->spool->descriptor = -1;
        return trace;
    }
    st_trace *start = NULL;
    st_trace_cursor *cursor = NULL;
    if (st_trace_new(&start, trace->cycle) != ST_OK ||
        st_trace_cursor_new(&cursor, trace, ST_ALL_SIGNALS) != ST_OK ||
        copy_start(start, trace, cursor) != ST_OK || trace->spool->failure) {
        st_trace_free(start);
        start = NULL;
    }
    st_trace_cursor_free(cursor);
    st_trace_free(trace);
    return start;
}
