/* Positions. A mark at every MARK_SPACING bytes makes each look-up short, however long the file or
 * its lines are. Mark number n stands at the first character boundary from n * MARK_SPACING on. */
#include "source/source.h"

#include "base/text.h"

enum { MARK_SPACING = 256 };

uint32_t source_start(const struct source *source)
{
    return text_mark_length(source->text);
}

/* The CR of a CRLF does not. Free of branches, so that the loop below is vectorised. */
static int ends_line(const char *byte)
{
    return (byte[0] == '\n') | ((byte[0] == '\r') & (byte[1] != '\n'));
}

static struct source_mark advance(const struct source *source, struct source_mark mark,
                                  uint32_t offset)
{
    const char *cursor = source->text + mark.offset;
    const char *target = source->text + offset;

    uint32_t line_ends = 0;
    for (const char *byte = cursor; byte < target; byte++)
        line_ends += ends_line(byte);
    if (line_ends > 0) {
        mark.position = (struct position){mark.position.line + line_ends, 1};
        for (cursor = target; !ends_line(cursor - 1);)
            cursor--;
    }

    for (; cursor < target; mark.position.column++) {
        if ((unsigned char)*cursor < 0x80)
            cursor++;
        else
            text_next(&cursor, source->text + source->length);
    }
    mark.offset = (uint32_t)(cursor - source->text);
    return mark;
}

static struct source_mark first_mark(const struct source *source)
{
    return (struct source_mark){source_start(source), {1, 1}};
}

struct position source_position_once(const struct source *source, uint32_t offset)
{
    return advance(source, first_mark(source), offset).position;
}

struct position source_position(struct source *source, uint32_t offset)
{
    offset = source_locate(source, (st_span){.start = offset, .end = offset}).start;
    if (offset > source->length)
        offset = source->length;
    if (source->marks.count == 0)
        VEC_PUSH(source->arena, &source->marks, first_mark(source));

    uint32_t index = offset / MARK_SPACING;
    for (uint32_t next = source->marks.count; next <= index; next++)
        VEC_PUSH(source->arena, &source->marks,
                 advance(source, source->marks.items[next - 1], next * MARK_SPACING));
    return advance(source, source->marks.items[index], offset).position;
}

struct source *source_built_in(struct arena *arena, const struct dialect *dialect, const char *name,
                               const char *text)
{
    struct source *source = ARENA_NEW(arena, struct source);
    *source = (struct source){.name = name,
                              .text = text,
                              .length = (uint32_t)strlen(text),
                              .file = SOURCE_BUILT_IN,
                              .dialect = dialect,
                              .arena = arena};
    return source;
}

int span_compare(const void *left, const void *right)
{
    const st_span *x = left;
    const st_span *y = right;
    if (x->file != y->file)
        return x->file < y->file ? -1 : 1;
    return (x->start > y->start) - (x->start < y->start);
}
