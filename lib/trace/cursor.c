/* The cursor, which merges the changes of a trace's signals in the order of time. */
#include <stdlib.h>

#include "trace/store.h"

struct queued {
    int64_t time;
    struct stream *stream;
};

/* Each stream that has a change left stands on it, and waits in a binary heap or in a ring. Streams
 * that change after the shortest step there is, as in every scan, come due in the order in which
 * they were last taken. So the ring has them in order, without sorting. */
struct st_trace_cursor {
    struct queued *heap, *ring;
    size_t stream_count, heap_count, ring_count, ring_first;
    int64_t shortest_step;
    struct stream streams[];
};

static bool comes_first(struct queued a, struct queued b)
{
    return a.time != b.time ? a.time < b.time : a.stream < b.stream;
}

static void heap_add(st_trace_cursor *cursor, struct queued added)
{
    struct queued *heap = cursor->heap;
    size_t place = cursor->heap_count++;
    for (; place > 0 && comes_first(added, heap[(place - 1) / 2]); place = (place - 1) / 2)
        heap[place] = heap[(place - 1) / 2];
    heap[place] = added;
}

static struct stream *heap_take(st_trace_cursor *cursor)
{
    struct queued *heap = cursor->heap;
    struct stream *first = heap[0].stream;
    struct queued sinking = heap[--cursor->heap_count];
    size_t place = 0;
    for (size_t child = 1; child < cursor->heap_count; child = 2 * place + 1) {
        child += child + 1 < cursor->heap_count && comes_first(heap[child + 1], heap[child]);
        if (!comes_first(heap[child], sinking))
            break;
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = sinking;
    return first;
}

static size_t ring_place(const st_trace_cursor *cursor, size_t index)
{
    size_t place = cursor->ring_first + index;
    return place < cursor->stream_count ? place : place - cursor->stream_count;
}

static void enqueue(st_trace_cursor *cursor, struct stream *stream)
{
    struct queued added = {stream->state.time, stream};
    size_t count = cursor->ring_count;
    if (stream->state.step > cursor->shortest_step ||
        (count > 0 && comes_first(added, cursor->ring[ring_place(cursor, count - 1)])))
        heap_add(cursor, added);
    else
        cursor->ring[ring_place(cursor, cursor->ring_count++)] = added;
    if (stream->state.step > 0 && stream->state.step < cursor->shortest_step)
        cursor->shortest_step = stream->state.step;
}

static struct stream *dequeue(st_trace_cursor *cursor)
{
    const struct queued *first = &cursor->ring[cursor->ring_first];
    if (cursor->ring_count == 0 || (cursor->heap_count > 0 && comes_first(cursor->heap[0], *first)))
        return heap_take(cursor);
    cursor->ring_first = ring_place(cursor, 1);
    cursor->ring_count--;
    return first->stream;
}

st_status st_trace_cursor_new(st_trace_cursor **out, const st_trace *trace, size_t signal)
{
    *out = NULL;
    bool all = signal == ST_ALL_SIGNALS;
    if (!all && signal >= trace->signals.count)
        return ST_ERROR_ARGUMENT;
    size_t count = all ? trace->signals.count : 1;
    size_t size = count * (sizeof(struct stream) + 2 * sizeof(struct queued));
    for (size_t i = 0; i < count; i++)
        size += stream_room(trace->signals.items[all ? i : signal]);
    st_trace_cursor *cursor = calloc(1, sizeof *cursor + size);
    if (!cursor)
        return ST_ERROR_MEMORY;

    cursor->heap = (struct queued *)(cursor->streams + count);
    cursor->ring = cursor->heap + count;
    cursor->stream_count = count;
    cursor->shortest_step = trace->cycle > 0 ? trace->cycle : INT64_MAX;
    uint8_t *room = (uint8_t *)(cursor->ring + count);
    for (size_t i = 0; i < count; i++) {
        struct stream *stream = &cursor->streams[i];
        stream->signal = trace->signals.items[all ? i : signal];
        stream->room = room;
        room += stream_room(stream->signal);
        if (stream_next(stream))
            enqueue(cursor, stream);
    }
    *out = cursor;
    return ST_OK;
}

void st_trace_cursor_free(st_trace_cursor *cursor)
{
    free(cursor);
}

bool st_trace_cursor_next(st_change *out, st_trace_cursor *cursor)
{
    if (cursor->heap_count + cursor->ring_count == 0)
        return false;
    struct stream *stream = dequeue(cursor);
    *out = (st_change){stream->signal->index, stream->state.time, stream->value};
    if (stream_next(stream))
        enqueue(cursor, stream);
    return true;
}

size_t st_trace_cursor_read(st_change *out, size_t capacity, st_trace_cursor *cursor)
{
    size_t count = 0;
    while (count < capacity && st_trace_cursor_next(&out[count], cursor))
        count++;
    return count;
}
