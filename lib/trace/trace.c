/* A trace's life, its signals, and the cursor that merges their changes. */
#include <stdlib.h>

#include "trace/store.h"

st_status st_trace_new(st_trace **out, int64_t cycle)
{
    *out = NULL;
    if (cycle < 0)
        return ST_ERROR_ARGUMENT;
    *out = calloc(1, sizeof **out);
    if (!*out)
        return ST_ERROR_MEMORY;
    (*out)->cycle = cycle;
    return ST_OK;
}

void st_trace_free(st_trace *trace)
{
    if (!trace)
        return;
    for (uint32_t i = 0; i < trace->signals.count; i++)
        free(trace->signals.items[i]->bytes);
    spool_close(trace->spool);
    arena_free(&trace->arena);
    free(trace);
}

static void add_signal(st_trace *trace, const char *name, st_value_kind kind)
{
    struct signal *signal = ARENA_NEW(&trace->arena, struct signal);
    signal->kind = kind;
    signal->index = trace->signals.count;
    signal->name = name_of(arena_utf8(&trace->arena, name, strlen(name)));
    VEC_RESERVE(&trace->arena, &trace->signals, signal->index + 1);
    name_map_add(&trace->arena, &trace->names, signal->name, signal);
    trace->signals.items[trace->signals.count++] = signal;
}

st_status st_trace_add_signal(size_t *index, st_trace *trace, const char *name, st_value_kind kind,
                              st_error *error)
{
    if (!*name || kind == ST_VALUE_NONE || (size_t)kind >= VALUE_KIND_COUNT)
        return error_set(error, ST_ERROR_ARGUMENT, "a signal needs a name and a kind");
    if (trace_find(trace, name))
        return error_set(error, ST_ERROR_ARGUMENT, "there are two signals named '%s'", name);
    jmp_buf escape;
    trace->arena.escape = &escape;
    if (setjmp(escape))
        return error_no_memory(error);
    add_signal(trace, name, kind);
    if (index)
        *index = trace->signals.count - 1;
    return ST_OK;
}

void st_trace_set_end(st_trace *trace, int64_t end)
{
    trace->end = end > 0 ? end : 0;
}

int64_t st_trace_end(const st_trace *trace)
{
    int64_t end = trace->end;
    for (uint32_t i = 0; i < trace->signals.count; i++)
        if (trace->signals.items[i]->latest > end)
            end = trace->signals.items[i]->latest;
    return end;
}

int64_t st_trace_cycle(const st_trace *trace)
{
    return trace->cycle;
}

size_t st_trace_signal_count(const st_trace *trace)
{
    return trace->signals.count;
}

const char *st_trace_signal_name(const st_trace *trace, size_t signal)
{
    return signal < trace->signals.count ? trace->signals.items[signal]->name.text : NULL;
}

st_value_kind st_trace_signal_kind(const st_trace *trace, size_t signal)
{
    return signal < trace->signals.count ? trace->signals.items[signal]->kind : ST_VALUE_NONE;
}

size_t st_trace_change_count(const st_trace *trace, size_t signal)
{
    return signal < trace->signals.count ? trace->signals.items[signal]->change_count : 0;
}

st_status st_trace_find_signal(size_t *index, const st_trace *trace, const char *name,
                               st_error *error)
{
    const struct signal *signal = trace_find(trace, name);
    if (signal) {
        *index = signal->index;
        return ST_OK;
    }
    struct name_guess guess = {.wanted = name_of(name)};
    name_guess_offer_all(&guess, &trace->names);
    if (!guess.best.text)
        return error_set(error, ST_ERROR_NOT_FOUND, "there is no signal '%s'", name);
    return error_set(error, ST_ERROR_NOT_FOUND, "there is no signal '%s'; did you mean '%s'?", name,
                     guess.best.text);
}

struct queued {
    int64_t time;
    struct stream *stream;
};

/* A binary heap of the streams that have a change left, each standing on that change. */
struct st_trace_cursor {
    struct queued *heap;
    size_t count;
    struct stream streams[];
};

static bool comes_first(struct queued a, struct queued b)
{
    return a.time != b.time ? a.time < b.time : a.stream < b.stream;
}

static void sift_down(st_trace_cursor *cursor, size_t place)
{
    struct queued *heap = cursor->heap;
    struct queued sinking = heap[place];
    for (size_t child = 2 * place + 1; child < cursor->count; child = 2 * place + 1) {
        child += child + 1 < cursor->count && comes_first(heap[child + 1], heap[child]);
        if (!comes_first(heap[child], sinking))
            break;
        heap[place] = heap[child];
        place = child;
    }
    heap[place] = sinking;
}

st_status st_trace_cursor_new(st_trace_cursor **out, const st_trace *trace, size_t signal)
{
    *out = NULL;
    bool all = signal == ST_ALL_SIGNALS;
    if (!all && signal >= trace->signals.count)
        return ST_ERROR_ARGUMENT;
    size_t count = all ? trace->signals.count : 1;
    size_t size = count * (sizeof(struct stream) + sizeof(struct queued));
    for (size_t i = 0; i < count; i++)
        size += stream_room(trace->signals.items[all ? i : signal]);
    st_trace_cursor *cursor = calloc(1, sizeof *cursor + size);
    if (!cursor)
        return ST_ERROR_MEMORY;

    cursor->heap = (struct queued *)(cursor->streams + count);
    uint8_t *room = (uint8_t *)(cursor->heap + count);
    for (size_t i = 0; i < count; i++) {
        struct stream *stream = &cursor->streams[i];
        stream->signal = trace->signals.items[all ? i : signal];
        stream->room = room;
        room += stream_room(stream->signal);
        if (stream_next(stream))
            cursor->heap[cursor->count++] = (struct queued){stream->state.time, stream};
    }
    for (size_t place = cursor->count / 2; place-- > 0;)
        sift_down(cursor, place);
    *out = cursor;
    return ST_OK;
}

void st_trace_cursor_free(st_trace_cursor *cursor)
{
    free(cursor);
}

bool st_trace_cursor_next(st_change *out, st_trace_cursor *cursor)
{
    if (cursor->count == 0)
        return false;
    struct stream *stream = cursor->heap[0].stream;
    *out = (st_change){stream->signal->index, stream->state.time, stream->value};
    if (stream_next(stream))
        cursor->heap[0].time = stream->state.time;
    else
        cursor->heap[0] = cursor->heap[--cursor->count];
    sift_down(cursor, 0);
    return true;
}

size_t st_trace_cursor_read(st_change *out, size_t capacity, st_trace_cursor *cursor)
{
    size_t count = 0;
    while (count < capacity && st_trace_cursor_next(&out[count], cursor))
        count++;
    return count;
}
