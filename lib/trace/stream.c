/* Appending to a signal's stream of changes, and reading it back. store.h describes the records. */
#include <math.h>
#include <stdlib.h>

#include "trace/store.h"

enum {
    HAS_VALUE = 1,
    HAS_STEP = 2,
    LONGEST_RECORD = 32, /* apart from a text's bytes */
    FIRST_CAPACITY = 64,
};

static uint8_t *put_varint(uint8_t *out, uint64_t value)
{
    for (; value >= 0x80; value >>= 7)
        *out++ = (uint8_t)(value | 0x80);
    *out++ = (uint8_t)value;
    return out;
}

static uint64_t get_varint(const uint8_t **in)
{
    uint64_t value = 0;
    for (int shift = 0;; shift += 7) {
        uint8_t byte = *(*in)++;
        value |= (uint64_t)(byte & 0x7F) << shift;
        if (byte < 0x80)
            return value;
    }
}

/* The sign goes into the lowest bit, so that small differences of either sign are short. */
static uint8_t *put_difference(uint8_t *out, uint64_t difference)
{
    return put_varint(out, difference << 1 ^ -(difference >> 63));
}

static uint64_t get_difference(const uint8_t **in)
{
    uint64_t folded = get_varint(in);
    return folded >> 1 ^ -(folded & 1);
}

/* The index of the first enumerator whose number is not smaller. */
static uint32_t enumerator_place(const struct signal *signal, int64_t number)
{
    uint32_t low = 0;
    for (uint32_t high = signal->enumerators.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (signal->enumerators.items[middle].number < number)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static const char *enumerator_name(const struct signal *signal, int64_t number)
{
    uint32_t place = enumerator_place(signal, number);
    if (place == signal->enumerators.count || signal->enumerators.items[place].number != number)
        return NULL;
    return signal->enumerators.items[place].name;
}

static void insert_enumerator(struct arena *arena, struct signal *signal, st_enumerator enumerator)
{
    enumerator.name = arena_utf8(arena, enumerator.name, strlen(enumerator.name));
    int64_t *number = ARENA_NEW(arena, int64_t);
    *number = enumerator.number;
    VEC_RESERVE(arena, &signal->enumerators, signal->enumerators.count + 1);
    name_map_add(arena, &signal->numbers, name_of(enumerator.name), number);

    uint32_t place = enumerator_place(signal, enumerator.number);
    st_enumerator *slot = signal->enumerators.items + place;
    memmove(slot + 1, slot, (signal->enumerators.count++ - place) * sizeof *slot);
    *slot = enumerator;
}

st_status signal_add_enumerator(st_trace *trace, struct signal *signal, st_enumerator enumerator)
{
    if (enumerator_name(signal, enumerator.number) ||
        name_map_get(&signal->numbers, name_of(enumerator.name)))
        return ST_OK;
    jmp_buf escape;
    trace->arena.escape = &escape;
    if (setjmp(escape))
        return ST_ERROR_MEMORY;
    insert_enumerator(&trace->arena, signal, enumerator);
    return ST_OK;
}

/* Appending is compiled once for each family of kinds, with `kind` a constant. */
#define FOR_ONE_KIND static inline __attribute__((always_inline))

FOR_ONE_KIND uint64_t word_of(st_value_kind kind, const st_value *value)
{
    union {
        float real;
        uint32_t bits;
    } narrow;
    switch (kind) {
    case ST_VALUE_NONE:
        return 0;
    case ST_VALUE_BOOL:
        return value->boolean;
    case ST_VALUE_REAL:
        narrow.real = (float)value->real;
        return isnan(value->real) ? SCALAR_NAN_F32 : narrow.bits;
    case ST_VALUE_LREAL:
        return isnan(value->real) ? SCALAR_NAN_F64 : value->natural;
    case ST_VALUE_TEXT:
        return value->text.length;
    case ST_VALUE_ENUM:
        return (uint64_t)value->enumerator.number;
    default:
        return value->natural; /* which a time's seconds overlay */
    }
}

FOR_ONE_KIND bool holds(const uint8_t *bytes, const struct stream_state *last, st_value_kind kind,
                        const st_value *value)
{
    if (kind == ST_VALUE_NONE || !last->has_value)
        return kind == ST_VALUE_NONE && !last->has_value;
    if (word_of(kind, value) != last->word)
        return false;
    /* A text and its terminator end their record. */
    if (kind == ST_VALUE_TEXT && last->word > 0)
        return !memcmp(value->text.bytes, bytes + last->offset - 1 - last->word, last->word);
    return !value_kind_is_time(kind) || value->time.nanoseconds == last->nanoseconds;
}

FOR_ONE_KIND uint8_t *put_value(uint8_t *out, struct stream_state *state, st_value_kind kind,
                                const st_value *value)
{
    uint64_t previous = state->word;
    uint64_t word = state->word = word_of(kind, value);
    if (value_kind_is_real(kind))
        return mempcpy(out, &word, kind == ST_VALUE_REAL ? sizeof(float) : sizeof(double));
    out = put_difference(out, word - previous);
    if (kind == ST_VALUE_INT)
        state->seen |= (uint8_t)((word >> 63) * SEEN_TOP_BIT);
    if (value_kind_is_time(kind)) {
        uint32_t before = state->nanoseconds;
        state->nanoseconds = value->time.nanoseconds;
        out = put_difference(out, (uint64_t)state->nanoseconds - before);
    } else if (kind == ST_VALUE_TEXT) {
        out = mempcpy(out, word ? value->text.bytes : "", word);
        *out++ = '\0';
    }
    return out;
}

FOR_ONE_KIND void put_record(uint8_t *bytes, struct stream_state *state, int64_t time,
                             st_value_kind kind, const st_value *value)
{
    int64_t step = time - state->time;
    bool has_step = step != state->step;
    state->time = time;
    state->step = step;
    state->has_value = kind != ST_VALUE_NONE;

    uint8_t *out = bytes + state->offset;
    *out++ = (uint8_t)((kind != ST_VALUE_NONE) * HAS_VALUE | has_step * HAS_STEP);
    if (has_step) {
        out = put_varint(out, (uint64_t)step);
        state->seen |= (uint8_t)seen_in_time(step);
    }
    if (kind != ST_VALUE_NONE)
        out = put_value(out, state, kind, value);
    state->offset = (size_t)(out - bytes);
}

FOR_ONE_KIND st_status put_change(struct signal *signal, int64_t time, st_value_kind kind,
                                  const st_value *value)
{
    if (holds(signal->bytes, &signal->last, kind, value))
        return ST_OK;
    signal->before_last = signal->last;
    signal->change_count++;
    put_record(signal->bytes, &signal->last, time, kind, value);
    return ST_OK;
}

static __attribute__((noinline)) st_status put_text(struct signal *signal, int64_t time,
                                                    const st_value *value)
{
    return put_change(signal, time, ST_VALUE_TEXT, value);
}

/* There must be room for the record. */
static st_status append(struct signal *signal, int64_t time, const st_value *value)
{
    signal->latest = time;
    if (time == signal->last.time && signal->change_count > 0) {
        signal->last = signal->before_last;
        signal->change_count--;
    }
    switch (value->kind) {
    case ST_VALUE_NONE:
        return put_change(signal, time, ST_VALUE_NONE, value);
    case ST_VALUE_BOOL:
        return put_change(signal, time, ST_VALUE_BOOL, value);
    case ST_VALUE_INT:
    case ST_VALUE_UINT:
        return put_change(signal, time, ST_VALUE_INT, value);
    case ST_VALUE_REAL:
        return put_change(signal, time, ST_VALUE_REAL, value);
    case ST_VALUE_LREAL:
        return put_change(signal, time, ST_VALUE_LREAL, value);
    case ST_VALUE_TEXT:
        return put_text(signal, time, value);
    case ST_VALUE_ENUM:
        return put_change(signal, time, ST_VALUE_ENUM, value);
    default:
        return put_change(signal, time, ST_VALUE_TIME, value);
    }
}

/* The last record stays, since the next value is compared with it. It can no longer be replaced,
 * which would need the one before. */
static bool spool_older_records(struct signal *signal)
{
    size_t older = signal->before_last.offset;
    if (!chunks_add(&signal->chunks, signal->bytes, older))
        return false;
    signal->last.offset -= older;
    signal->before_last.offset = 0;
    memmove(signal->bytes, signal->bytes + older, signal->last.offset);
    return true;
}

static bool is_due_for_spool(const struct signal *signal, int64_t time)
{
    size_t older = signal->before_last.offset;
    return signal->chunks.spool && older >= signal->chunks.spool->chunk_size &&
           older < signal->last.offset && time > signal->last.time;
}

/* For records from `time` on. */
static st_status make_room(struct signal *signal, int64_t time, size_t room)
{
    if (is_due_for_spool(signal, time) && !spool_older_records(signal))
        return ST_ERROR_IO;
    if (room <= signal->capacity - signal->last.offset)
        return ST_OK;
    size_t capacity = signal->capacity + signal->capacity / 2 + room + FIRST_CAPACITY;
    uint8_t *bytes = realloc(signal->bytes, capacity);
    if (!bytes)
        return ST_ERROR_MEMORY;
    signal->bytes = bytes;
    signal->capacity = capacity;
    return ST_OK;
}

static st_status learn_name(st_trace *trace, struct signal *signal, const st_value *value)
{
    return value->kind == ST_VALUE_ENUM && value->enumerator.name
               ? signal_add_enumerator(trace, signal, value->enumerator)
               : ST_OK;
}

/* Out of line, so that the usual append calls nothing and saves no registers. */
static __attribute__((noinline)) st_status
prepare_and_append(st_trace *trace, struct signal *signal, int64_t time, const st_value *value)
{
    size_t room = LONGEST_RECORD + (value->kind == ST_VALUE_TEXT ? value->text.length : 0);
    st_status status = make_room(signal, time, room);
    if (status == ST_OK)
        status = learn_name(trace, signal, value);
    return status == ST_OK ? append(signal, time, value) : status;
}

st_status st_trace_append(st_trace *trace, size_t signal, int64_t time, const st_value *value)
{
    if (signal >= trace->signals.count)
        return ST_ERROR_ARGUMENT;
    struct signal *target = trace->signals.items[signal];
    if (time < target->latest || (value->kind != target->kind && value->kind != ST_VALUE_NONE))
        return ST_ERROR_ARGUMENT;
    if (value->kind >= ST_VALUE_TEXT || target->capacity - target->last.offset < LONGEST_RECORD)
        return prepare_and_append(trace, target, time, value);
    return append(target, time, value);
}

/* It works on a copy of the state, which can stay in registers since no store of a byte reaches it.
 * Only the last sample could be replaced, so only that one notes the state before. */
FOR_ONE_KIND void put_samples(struct signal *signal, st_value_kind kind, struct samples *samples)
{
    struct stream_state state = signal->last;
    uint8_t *bytes = signal->bytes;
    size_t changes = signal->change_count;
    uint32_t last = samples->count - 1;
    for (uint32_t i = 0; i < last; i++) {
        uint8_t number = samples->numbers[i];
        if (holds(bytes, &state, kind, &samples->values[i]))
            continue;
        put_record(bytes, &state, samples->start + number * samples->step, kind,
                   &samples->values[i]);
        samples->changed[number] = true;
        changes++;
    }
    signal->last = state;
    signal->change_count = changes;
    signal->latest = samples->start + samples->numbers[last] * samples->step;
    put_change(signal, signal->latest, kind, &samples->values[last]);
    samples->changed[samples->numbers[last]] |= signal->change_count != changes;
}

st_status trace_append_samples(st_trace *trace, size_t signal, struct samples *samples)
{
    struct signal *target = trace->signals.items[signal];
    st_status status = make_room(target, samples->start, (size_t)samples->count * LONGEST_RECORD);
    for (uint32_t i = 0; target->kind == ST_VALUE_ENUM && status == ST_OK && i < samples->count;
         i++)
        status = learn_name(trace, target, &samples->values[i]);
    if (status != ST_OK)
        return status;

    if (target->kind == ST_VALUE_BOOL)
        put_samples(target, ST_VALUE_BOOL, samples);
    else if (value_kind_is_integer(target->kind))
        put_samples(target, ST_VALUE_INT, samples);
    else if (target->kind == ST_VALUE_REAL)
        put_samples(target, ST_VALUE_REAL, samples);
    else if (target->kind == ST_VALUE_LREAL)
        put_samples(target, ST_VALUE_LREAL, samples);
    else if (target->kind == ST_VALUE_ENUM)
        put_samples(target, ST_VALUE_ENUM, samples);
    else
        put_samples(target, ST_VALUE_TIME, samples);
    return ST_OK;
}

static void get_value(struct stream *stream, const uint8_t *in)
{
    const struct signal *signal = stream->signal;
    struct stream_state *state = &stream->state;
    st_value *value = &stream->value;
    value->kind = signal->kind;
    if (value_kind_is_real(signal->kind)) {
        float narrow = 0;
        if (signal->kind == ST_VALUE_REAL) {
            memcpy(&narrow, in, sizeof narrow);
            value->real = narrow;
            in += sizeof narrow;
        } else {
            memcpy(&value->real, in, sizeof value->real);
            in += sizeof value->real;
        }
        state->offset = (size_t)(in - stream->bytes);
        return;
    }

    state->word += get_difference(&in);
    if (signal->kind == ST_VALUE_BOOL) {
        value->boolean = state->word;
    } else if (value_kind_is_time(signal->kind)) {
        state->nanoseconds += (uint32_t)get_difference(&in);
        value->time = (st_time){(int64_t)state->word, state->nanoseconds};
    } else if (signal->kind == ST_VALUE_TEXT) {
        value->text = (st_text){(const char *)in, state->word};
        in += state->word + 1;
    } else if (signal->kind == ST_VALUE_ENUM) {
        int64_t number = (int64_t)state->word;
        value->enumerator = (st_enumerator){enumerator_name(signal, number), number};
    } else {
        value->natural = state->word;
    }
    state->offset = (size_t)(in - stream->bytes);
}

static bool begin_part(struct stream *stream)
{
    const struct signal *signal = stream->signal;
    uint64_t part = stream->parts_begun;
    if (part > signal->chunks.count)
        return false;
    if (part == signal->chunks.count) {
        stream->bytes = signal->bytes;
        stream->length = signal->last.offset;
    } else {
        uint8_t *half = stream->room + part % 2 * signal->chunks.longest;
        stream->next_chunk = part == 0 ? signal->chunks.first : stream->next_chunk;
        stream->bytes = half;
        stream->length = chunks_read(half, &signal->chunks, &stream->next_chunk);
    }
    stream->state.offset = 0;
    stream->parts_begun = stream->length > 0 ? part + 1 : UINT64_MAX;
    return stream->length > 0;
}

bool stream_next(struct stream *stream)
{
    struct stream_state *state = &stream->state;
    if (state->offset == stream->length && !begin_part(stream))
        return false;
    const uint8_t *in = stream->bytes + state->offset;
    uint8_t flags = *in++;
    if (flags & HAS_STEP)
        state->step = (int64_t)get_varint(&in);
    state->time += state->step;
    state->offset = (size_t)(in - stream->bytes);
    stream->value.kind = ST_VALUE_NONE;
    if (flags & HAS_VALUE)
        get_value(stream, in);
    return true;
}
