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

#endif
