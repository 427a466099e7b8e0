/* Text that grows in an arena. It is not terminated. */
#ifndef LIBST_BASE_TEXT_BUFFER_H
#define LIBST_BASE_TEXT_BUFFER_H

#include "base/arena.h"

typedef VEC(char) text_buffer;

static inline void text_append(struct arena *arena, text_buffer *out, const char *text,
                               size_t length)
{
    if (length == 0)
        return;
    VEC_RESERVE(arena, out, out->count + length);
    memcpy(out->items + out->count, text, length);
    out->count += (uint32_t)length;
}

/* Returns the place of `length` more bytes, after which there is room for a terminator. */
static inline char *text_extend(struct arena *arena, text_buffer *out, size_t length)
{
    VEC_RESERVE(arena, out, out->count + length + 1);
    out->count += (uint32_t)length;
    return out->items + out->count - length;
}

#endif
