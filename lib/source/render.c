/* The heading follows GCC's form, which editors and CI systems know how to link:
 *
 *     main.st:5:3: error: 'cuont' is not declared [unknown-name]
 *         5 |   cuont := 1;
 *           |   ^~~~~
 *           = help: did you mean 'count'?
 *
 * Whatever came from the user goes through printable_character(). The work for an excerpt is
 * bounded by its width, not by the length of its line. */
#include "source/render.h"

#include <stdio.h>
#include <wchar.h>

#include "base/text.h"
#include "source/printable.h"

enum {
    GUTTER_WIDTH = 5,
    TAB_WIDTH = 4,
    MOST_BEFORE = 100, /* characters shown before the caret, */
    KEPT_BEFORE = 40,  /* and how many of them remain once the line is cut */
    MOST_AFTER = 120,  /* in bytes */
};

#define BOLD "\x1B[1m"
#define PLAIN "\x1B[0m"
#define ELLIPSIS "..."

static const char *const severity_styles[] = {
    [ST_SEVERITY_ERROR] = "\x1B[1;31m",
    [ST_SEVERITY_WARNING] = "\x1B[1;35m",
    [ST_SEVERITY_NOTE] = "\x1B[1;36m",
};

static char *extend(struct renderer *renderer, size_t count)
{
    return text_extend(&renderer->arena, &renderer->text, count);
}

static void put(struct renderer *renderer, const char *text)
{
    size_t length = strlen(text);
    memcpy(extend(renderer, length), text, length);
}

static void put_repeated(struct renderer *renderer, char byte, size_t count)
{
    memset(extend(renderer, count), byte, count);
}

static void put_style(struct renderer *renderer, const char *style)
{
    if (renderer->color)
        put(renderer, style);
}

static void put_character(struct renderer *renderer, uint32_t character)
{
    char encoded[TEXT_MAX_UTF8];
    size_t length = text_encode_utf8(encoded, character);
    memcpy(extend(renderer, length), encoded, length);
}

/* Copies the characters that take one byte and one cell, up to `end`, and returns how many. */
static size_t put_plain(struct renderer *renderer, const char **cursor, const char *end)
{
    const char *start = *cursor;
    const char *stop = start;
    while (stop < end && *stop >= ' ' && *stop <= '~')
        stop++;
    size_t count = (size_t)(stop - start);
    memcpy(extend(renderer, count), start, count);
    *cursor = stop;
    return count;
}

static void put_users(struct renderer *renderer, const char *text, size_t length)
{
    for (const char *end = text + length; text < end;)
        if (put_plain(renderer, &text, end) == 0)
            put_character(renderer, printable_character(text_next(&text, end)));
}

/* In cells of a terminal. */
static size_t width_of(struct renderer *renderer, uint32_t character)
{
    if (!renderer->sought_unicode)
        renderer->unicode = newlocale(LC_CTYPE_MASK, "C.UTF-8", (locale_t)0);
    renderer->sought_unicode = true;
    if (!renderer->unicode)
        return 1;
    locale_t hosts = uselocale(renderer->unicode);
    int width = wcwidth((wchar_t)character);
    uselocale(hosts);
    return width < 0 ? 1 : (size_t)width;
}

/* Shows the line from *cursor up to `limit`, starting in `cell`, and returns the cell after it. A
 * character that straddles the limit is shown whole. */
static size_t put_source(struct renderer *renderer, const char **cursor, const char *limit,
                         const char *end, size_t cell)
{
    for (;;) {
        cell += put_plain(renderer, cursor, limit);
        if (*cursor >= limit || source_is_line_end(**cursor))
            return cell;
        uint32_t character = text_next(cursor, end);
        if (character == '\t') {
            size_t width = TAB_WIDTH - cell % TAB_WIDTH;
            put_repeated(renderer, ' ', width);
            cell += width;
        } else {
            character = printable_character(character);
            put_character(renderer, character);
            cell += width_of(renderer, character);
        }
    }
}

/* Steps back over `count` characters of UTF-8, but not out of the line. */
static const char *step_back(const char *cursor, const char *first, uint32_t count)
{
    for (uint32_t bytes = count * TEXT_MAX_UTF8; count > 0 && bytes > 0; bytes--) {
        if (cursor <= first || source_is_line_end(cursor[-1]))
            break;
        count -= (*--cursor & 0xC0) != 0x80;
    }
    return cursor;
}

struct underline {
    size_t from, to;
};

static struct underline put_source_line(struct renderer *renderer, const struct source *source,
                                        st_span span, uint32_t column)
{
    uint32_t length = source_saved_length(source);
    const char *first = source->text + source_start(source);
    const char *end = source->text + length;
    const char *start = span.start < length ? source->text + span.start : end;
    const char *stop = span.end < length ? source->text + span.end : end;
    if (start < first)
        start = first;

    bool cut = column > MOST_BEFORE;
    const char *cursor = step_back(start, first, cut ? KEPT_BEFORE : MOST_BEFORE);
    put(renderer, cut ? ELLIPSIS : "");
    const char *last = end - start > MOST_AFTER ? start + MOST_AFTER : end;

    struct underline underline;
    underline.from = put_source(renderer, &cursor, start, end, cut ? strlen(ELLIPSIS) : 0);
    underline.to = put_source(renderer, &cursor, stop < last ? stop : last, end, underline.from);
    put_source(renderer, &cursor, last, end, underline.to);
    if (cursor < end && !source_is_line_end(*cursor))
        put(renderer, ELLIPSIS);
    put(renderer, "\n");
    return underline;
}

/* Returns the width of the gutter. */
static size_t put_excerpt(struct renderer *renderer, struct source *source, st_span span,
                          st_severity severity)
{
    if (!source)
        return GUTTER_WIDTH;
    struct position position = source_position(source, span.start);
    char number[16];
    size_t gutter = (size_t)snprintf(number, sizeof number, "%*u", GUTTER_WIDTH, position.line);
    put(renderer, number);
    put(renderer, " | ");
    struct underline underline = put_source_line(renderer, source, span, position.column);

    put_repeated(renderer, ' ', gutter);
    put(renderer, " | ");
    put_repeated(renderer, ' ', underline.from);
    put_style(renderer, severity_styles[severity]);
    put(renderer, "^");
    if (underline.to > underline.from)
        put_repeated(renderer, '~', underline.to - underline.from - 1);
    put_style(renderer, PLAIN);
    put(renderer, "\n");
    return gutter;
}

static void put_heading(struct renderer *renderer, struct source *source, st_span span,
                        st_severity severity, const char *message)
{
    put_style(renderer, BOLD);
    if (source) {
        struct position position = source_position(source, span.start);
        char numbers[32];
        (void)snprintf(numbers, sizeof numbers, ":%u:%u: ", position.line, position.column);
        put_users(renderer, source->name, strlen(source->name));
        put(renderer, numbers);
    } else {
        put(renderer, "<built-in>: ");
    }
    put_style(renderer, severity_styles[severity]);
    put(renderer, st_severity_name(severity));
    put(renderer, ": ");
    put_style(renderer, PLAIN);
    put_users(renderer, message, strlen(message));
}

static void put_help(struct renderer *renderer, const char *help, size_t gutter)
{
    while (help && *help) {
        size_t length = strcspn(help, "\n");
        put_repeated(renderer, ' ', gutter);
        put(renderer, " = ");
        put_style(renderer, BOLD);
        put(renderer, "help: ");
        put_style(renderer, PLAIN);
        put_users(renderer, help, length);
        put(renderer, "\n");
        help += length + (help[length] == '\n');
    }
}

void render_diag(struct renderer *renderer, const st_diag *diag, struct source *source, bool color)
{
    renderer->text.count = 0;
    renderer->color = color;
    put_heading(renderer, source, diag->span, diag->severity, diag->message);
    put(renderer, " [");
    put(renderer, diag->code);
    put(renderer, "]\n");
    put_help(renderer, diag->help, put_excerpt(renderer, source, diag->span, diag->severity));
}

void render_related(struct renderer *renderer, const st_related *related, struct source *source)
{
    put_heading(renderer, source, related->span, ST_SEVERITY_NOTE, related->message);
    put(renderer, "\n");
    put_excerpt(renderer, source, related->span, ST_SEVERITY_NOTE);
}

const char *render_finish(struct renderer *renderer)
{
    *extend(renderer, 0) = '\0';
    return renderer->text.items;
}

void renderer_free(struct renderer *renderer)
{
    arena_free(&renderer->arena);
    if (renderer->unicode)
        freelocale(renderer->unicode);
}
