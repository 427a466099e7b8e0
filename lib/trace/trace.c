/* A trace's life and its signals. */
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
