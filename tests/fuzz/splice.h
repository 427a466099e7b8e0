/* What the mutators share. */
#ifndef TESTS_FUZZ_SPLICE_H
#define TESTS_FUZZ_SPLICE_H

#include <glib.h>

#include "base/random.h"
#include "fuzz.h"

/* libFuzzer has the first, and calls the others if a target has them. */
size_t LLVMFuzzerMutate(uint8_t *data, size_t size, size_t limit);
size_t LLVMFuzzerCustomMutator(uint8_t *data, size_t size, size_t limit, unsigned seed);
size_t LLVMFuzzerCustomCrossOver(const uint8_t *data, size_t size, const uint8_t *other,
                                 size_t other_size, uint8_t *out, size_t limit, unsigned seed);

#define PICK(random, array) (array)[random_below(random, G_N_ELEMENTS(array))]

/* Writes `data` with `middle` in place of the span, and frees `middle`. Returns the length, or 0 if
 * that is past the limit. */
static inline size_t splice(uint8_t *out, size_t limit, const uint8_t *data, size_t size,
                            st_span span, GString *middle)
{
    g_string_prepend_len(middle, (const char *)data, span.start);
    g_string_append_len(middle, (const char *)data + span.end, (gssize)(size - span.end));
    size_t length = middle->len <= limit ? middle->len : 0;
    memcpy(out, middle->str, length);
    g_string_free(middle, true);
    return length;
}

#endif
