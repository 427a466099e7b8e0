/* How a trace is held: for each signal, a stream of bytes with one record per change.
 *
 * A record is a byte of flags, the time since the last change unless that is the same as before,
 * and the value: integers and times as a variable-length difference, reals and text in full. So a
 * counter costs two bytes a scan. Neighbouring records differ in value, and their times rise. */
#ifndef LIBST_TRACE_STORE_H
#define LIBST_TRACE_STORE_H

#include <libst/trace.h>

#include "base/name.h"
#include "trace/spool.h"
#include "trace/value.h"

/* What a file's heading must allow for, noted so that it takes no pass of its own. */
enum { SEEN_MICROSECONDS = 1, SEEN_NANOSECONDS = 2, SEEN_TOP_BIT = 4 };

static inline unsigned seen_in_time(int64_t time)
{
    return (time % MILLISECOND != 0) * SEEN_MICROSECONDS |
           (time % MICROSECOND != 0) * SEEN_NANOSECONDS;
}

/* Where a stream stands after a record. Zeroed, it is the start: time 0 and no value. */
struct stream_state {
    size_t offset;
    int64_t time, step;
    uint64_t word;        /* the integer, the seconds, a real's bits or a text's length */
    uint32_t nanoseconds; /* of a time */
    bool has_value;
    uint8_t seen; /* in the records so far; kept only in appending */
};

struct signal {
    st_value_kind kind;
    uint8_t *bytes;
    size_t capacity, change_count;
    int64_t latest; /* the last time appended, with or without a change */
    struct stream_state last, before_last;
    struct chunks chunks; /* the records before those in `bytes` */

    size_t index;
    struct name name;               /* terminated */
    VEC(st_enumerator) enumerators; /* the named values seen so far, by number */
    struct name_map numbers;        /* their names, to int64_t */
};

struct st_trace {
    struct arena arena;
    VEC(struct signal *) signals;
    struct name_map names;
    int64_t cycle, end;
    struct spool *spool; /* or NULL */
};

enum { MOST_SAMPLES = 248 };

/* Some of a signal's values at evenly spaced times, which are numbered from 0. */
struct samples {
    int64_t start, step;
    uint32_t count;
    uint8_t numbers[MOST_SAMPLES]; /* rising */
    st_value values[MOST_SAMPLES]; /* of the signal's kind, which is not TEXT */
    bool changed[MOST_SAMPLES];    /* by number; set where a value is new, and never cleared */
};

/* As st_trace_append() of each. There is at least one, and it is later than the signal's last. */
st_status trace_append_samples(st_trace *trace, size_t signal, struct samples *samples);

/* Reads one signal's changes. Start from {signal}, with `room` too if it may have chunks. */
struct stream {
    const struct signal *signal;
    uint8_t *room; /* of stream_room() bytes */
    struct stream_state state;
    st_value value;

    const uint8_t *bytes; /* of the part at hand: a chunk, or last the signal's own */
    size_t length;
    uint64_t parts_begun, next_chunk;
};

/* For two chunks, so that a text outlasts the step to the next change. */
static inline size_t stream_room(const struct signal *signal)
{
    return 2 * signal->chunks.longest;
}

/* Steps to the next change, whose time is then state.time. False after the last. */
bool stream_next(struct stream *stream);

static inline struct signal *trace_find(const st_trace *trace, const char *name)
{
    return name_map_get(&trace->names, name_of(name));
}

/* Gives a number its name, unless the number or the name is in use. Fails only for memory. */
st_status signal_add_enumerator(st_trace *trace, struct signal *signal, st_enumerator enumerator);

#endif
