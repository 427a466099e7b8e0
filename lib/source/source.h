/* One file's text, and the way from byte offsets to lines and columns. */
#ifndef LIBST_SOURCE_SOURCE_H
#define LIBST_SOURCE_SOURCE_H

#include "base/arena.h"
#include "source/dialect.h"

/* The `file` of spans inside the built-in library. */
#define SOURCE_BUILT_IN UINT32_MAX

/* Both count from 1. Columns count characters, and a byte-order mark is none. */
struct position {
    uint32_t line, column;
};

struct source_mark {
    uint32_t offset;
    struct position position;
};

/* Where a stretch of composed text came from. A copy matches the file byte for byte; anything else
 * stands for its whole range. */
struct source_origin {
    uint32_t offset, length; /* in the composed text */
    uint32_t start, end;     /* in the file */
    bool is_copy;
};

/* ST that a file does not hold as such, because it is escaped or spread over XML elements, is
 * composed after the file's own bytes and their zero byte. So an offset tells by itself which of
 * the two it is in, and spans of both kinds can be mixed. */
struct source {
    const char *name;
    const char *text; /* as saved, then what was composed; followed by a zero byte */
    uint32_t length;  /* of all that */
    VEC(struct source_origin) origins; /* in order, and empty if nothing was composed */
    uint32_t file;                     /* the `file` of its spans */
    const struct dialect *dialect;

    /* Filled on first need: a clean check never asks for a line. */
    struct arena *arena;
    VEC(struct source_mark) marks;
};

static inline uint32_t source_saved_length(const struct source *source)
{
    return source->origins.count > 0 ? source->origins.items[0].offset - 1 : source->length;
}

/* The part of the file that a span stands for. */
st_span source_locate(const struct source *source, st_span span);

/* Whether the file has the span's text, as it is, at the place that source_locate() gives. */
bool source_is_verbatim(const struct source *source, st_span span);

/* In the file, also for an offset in composed text. Lines end at LF, CRLF or CR.
 * May allocate from the source's arena. */
struct position source_position(struct source *source, uint32_t offset);

/* The same without allocating, by reading the text from its start. */
struct position source_position_once(const struct source *source, uint32_t offset);

/* The offset of the first character: past a byte-order mark, if there is one. */
uint32_t source_start(const struct source *source);

static inline bool source_is_line_end(char byte)
{
    return byte == '\n' || byte == '\r';
}

/* Of a terminated text that is no file of the project. It borrows the name and the text. */
struct source *source_built_in(struct arena *arena, const struct dialect *dialect, const char *name,
                               const char *text);

/* Orders two st_span by their files and their starts, for qsort. */
int span_compare(const void *left, const void *right);

#endif
