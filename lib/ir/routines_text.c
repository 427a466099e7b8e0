/* The routines that measure, compare, search and recode text.
 *
 * STRING values are short, so those routines look at a whole vector of bytes at once and discard
 * what lies past the end. The image's slack makes that safe. */
#include "ir/routines.h"

#ifdef __SSE2__
#include <emmintrin.h>
#endif

#include "base/literal.h"
#include "base/text.h"

enum {
    VECTOR_SIZE = 16,
    BLOCK_SIZE = 4 * VECTOR_SIZE, /* most strings fit one, so no branch depends on their length */
    ALL_LANES = (1 << VECTOR_SIZE) - 1,
    LONG_TEXT = 256, /* from here on, memmem's linear time is worth its set-up */
};

_Static_assert((int)BLOCK_SIZE <= (int)MACHINE_IMAGE_SLACK, "a block may start at the last byte");

typedef uint8_t vector __attribute__((vector_size(VECTOR_SIZE)));

static vector vector_at(const uint8_t *bytes)
{
    vector lanes;
    memcpy(&lanes, bytes, sizeof lanes);
    return lanes;
}

/* Bit i tells whether byte i is the same in both. */
static uint32_t equal_lanes(vector a, vector b)
{
#ifdef __SSE2__
    return (uint32_t)_mm_movemask_epi8((__m128i)(a == b));
#else
    uint32_t mask = 0;
    for (int i = 0; i < VECTOR_SIZE; i++)
        mask |= (uint32_t)(a[i] == b[i]) << i;
    return mask;
#endif
}

static uint64_t lanes_holding(const uint8_t *bytes, size_t first, uint8_t byte)
{
    return (uint64_t)equal_lanes(vector_at(bytes + first), (vector){0} + byte) << first;
}

/* Bit i tells whether byte i of the block is `byte`. */
static inline uint64_t places_of(const uint8_t *block, uint8_t byte)
{
    return lanes_holding(block, 0, byte) | lanes_holding(block, VECTOR_SIZE, byte) |
           lanes_holding(block, 2 * (size_t)VECTOR_SIZE, byte) |
           lanes_holding(block, 3 * (size_t)VECTOR_SIZE, byte);
}

static uint32_t smaller(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static int32_t order(uint32_t a, uint32_t b)
{
    return (a > b) - (a < b);
}

/* How many of the first `size` bytes agree. */
static uint32_t common_prefix(const uint8_t *a, const uint8_t *b, uint32_t size)
{
    for (uint32_t at = 0; at < size; at += VECTOR_SIZE) {
        uint32_t different = equal_lanes(vector_at(a + at), vector_at(b + at)) ^ ALL_LANES;
        if (different)
            return smaller(at + (uint32_t)__builtin_ctz(different), size);
    }
    return size;
}

static uint32_t unit_at(const uint8_t *text, uint32_t index)
{
    uint16_t unit = 0;
    memcpy(&unit, text + 2 * (size_t)index, sizeof unit);
    return unit;
}

/* Where `byte` first stands, or `size`. */
static inline uint32_t first_place(const uint8_t *text, uint32_t size, uint8_t byte)
{
    for (uint32_t at = 0; at < size; at += BLOCK_SIZE) {
        uint64_t places = places_of(text + at, byte);
        if (places)
            return smaller(at + (uint32_t)__builtin_ctzll(places), size);
    }
    return size;
}

uint32_t routine_text_length(struct machine *machine, uint32_t address, uint32_t capacity)
{
    return first_place(machine->image + address, capacity, 0);
}

uint32_t routine_wide_length(struct machine *machine, uint32_t address, uint32_t capacity)
{
    uint32_t length = 0;
    while (length < capacity && unit_at(machine->image + address, length) != 0)
        length++;
    return length;
}

int32_t routine_text_compare(struct machine *machine, uint32_t a, uint32_t a_length, uint32_t b,
                             uint32_t b_length)
{
    const uint8_t *left = machine->image + a;
    const uint8_t *right = machine->image + b;
    uint32_t shorter = smaller(a_length, b_length);
    uint32_t same = common_prefix(left, right, shorter);
    return same < shorter ? order(left[same], right[same]) : order(a_length, b_length);
}

int32_t routine_wide_compare(struct machine *machine, uint32_t a, uint32_t a_length, uint32_t b,
                             uint32_t b_length)
{
    const uint8_t *left = machine->image + a;
    const uint8_t *right = machine->image + b;
    uint32_t shorter = smaller(a_length, b_length);
    uint32_t same = common_prefix(left, right, 2 * shorter) / 2;
    return same < shorter ? order(unit_at(left, same), unit_at(right, same))
                          : order(a_length, b_length);
}

/* Where `part` first stands in `text` at a multiple of `unit` bytes, in units from 1. */
static uint32_t find_units(const uint8_t *text, size_t size, const uint8_t *part, size_t part_size,
                           size_t unit)
{
    for (size_t from = 0; part_size > 0 && from + part_size <= size;) {
        const uint8_t *found = memmem(text + from, size - from, part, part_size);
        if (!found)
            break;
        size_t at = (size_t)(found - text);
        if (at % unit == 0)
            return (uint32_t)(at / unit + 1);
        from = at + 1;
    }
    return 0;
}

/* Apart from its caller, so that the search for one character saves no registers. */
__attribute__((noinline)) static uint32_t find_bytes(const uint8_t *text, uint32_t size,
                                                     const uint8_t *part, uint32_t part_size)
{
    if (part_size == 0 || part_size > size)
        return 0;
    if (size >= LONG_TEXT)
        return find_units(text, size, part, part_size, 1);

    uint32_t last = part_size - 1;
    for (uint32_t at = 0; at + last < size; at += BLOCK_SIZE) {
        uint64_t starts = places_of(text + at, part[0]) & places_of(text + at + last, part[last]);
        for (; starts; starts &= starts - 1) {
            uint32_t start = at + (uint32_t)__builtin_ctzll(starts);
            if (start + last >= size)
                return 0;
            if (common_prefix(text + start, part, last) == last)
                return start + 1;
        }
    }
    return 0;
}

uint32_t routine_text_find(struct machine *machine, uint32_t a, uint32_t a_length, uint32_t b,
                           uint32_t b_length)
{
    const uint8_t *text = machine->image + a;
    const uint8_t *part = machine->image + b;
    if (b_length != 1)
        return find_bytes(text, a_length, part, b_length);
    uint32_t place = first_place(text, a_length, part[0]);
    return place < a_length ? place + 1 : 0;
}

uint32_t routine_wide_find(struct machine *machine, uint32_t a, uint32_t a_length, uint32_t b,
                           uint32_t b_length)
{
    return find_units(machine->image + a, 2 * (size_t)a_length, machine->image + b,
                      2 * (size_t)b_length, 2);
}

uint32_t routine_widen(struct machine *machine, uint32_t to, uint32_t from, uint32_t length)
{
    const char *text = (const char *)machine->image + from;
    const char *end = text + length;
    size_t written = 0;
    /* Text reads as a literal does, except that a dollar sign is no escape. */
    while (text < end) {
        const char *dollar = memchr(text, '$', (size_t)(end - text));
        size_t plain = (size_t)((dollar ? dollar : end) - text);
        size_t count = 0;
        literal_read_string(machine->image + to + 2 * written, &count, true, plain ? text : "$$",
                            plain ? plain : 2);
        written += count;
        text += plain ? plain : 1;
    }
    return (uint32_t)written;
}

/* Reads the UTF-16 character at *index and steps past it. Half a pair is U+FFFD. */
static uint32_t next_wide(const uint8_t *text, uint32_t *index, uint32_t length)
{
    enum { HIGH = 0xD800, LOW = 0xDC00, SPAN = 0x400, FIRST_PAIRED = 0x10000, UNKNOWN = 0xFFFD };
    uint32_t unit = unit_at(text, (*index)++);
    if (unit - HIGH >= 2 * SPAN)
        return unit;
    if (unit >= LOW || *index == length || unit_at(text, *index) - LOW >= SPAN)
        return UNKNOWN;
    return FIRST_PAIRED + (unit - HIGH) * SPAN + (unit_at(text, (*index)++) - LOW);
}

uint32_t routine_narrow(struct machine *machine, uint32_t to, uint32_t from, uint32_t length)
{
    char *out = (char *)machine->image + to;
    size_t written = 0;
    for (uint32_t index = 0; index < length;) {
        uint32_t character = next_wide(machine->image + from, &index, length);
        int byte = text_to_1252(character);
        if (byte >= 0)
            out[written++] = (char)byte;
        else
            written += text_encode_utf8(out + written, character);
    }
    return (uint32_t)written;
}
