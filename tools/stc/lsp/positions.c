/* Between byte offsets and the protocol's lines and UTF-16 columns. */
#include <string.h>

#include "lsp.h"

enum { MARK_SPACING = 256 };

static bool ends_line(st_text text, size_t at)
{
    char c = text.bytes[at];
    return c == '\n' || (c == '\r' && (at + 1 == text.length || text.bytes[at + 1] != '\n'));
}

/* Steps over a character, and returns its width in UTF-16. A byte that starts no valid UTF-8 is a
 * character of Windows-1252, and would grow in conversion. */
static uint32_t step(st_text text, uint32_t *at)
{
    unsigned char lead = (unsigned char)text.bytes[*at];
    uint32_t size = lead >= 0xF0 ? 4 : lead >= 0xE0 ? 3 : lead >= 0xC0 ? 2 : 1;
    if (size > 1 && (size > text.length - *at ||
                     st_text_to_utf8(NULL, 0, (st_text){text.bytes + *at, size}) != size))
        size = 1;
    *at += size;
    return size == 4 ? 2 : 1;
}

/* A mark is the first character from a multiple of MARK_SPACING on. Short lines need none. */
static void mark_line(struct lines *lines, uint32_t start, uint32_t end)
{
    uint32_t character = 0;
    for (uint32_t at = start; end - start > MARK_SPACING && at < end;) {
        uint32_t before = at;
        character += step(lines->text, &at);
        if (at / MARK_SPACING != before / MARK_SPACING && at < end)
            lines->marks[at / MARK_SPACING] = (struct line_mark){at, character};
    }
}

struct lines lines_of(st_text text)
{
    size_t count = 1;
    for (size_t at = 0; at < text.length; at++)
        count += ends_line(text, at);
    size_t mark_count = text.length / MARK_SPACING + 1;
    uint32_t *starts = cli_alloc(count * sizeof *starts + mark_count * sizeof(struct line_mark));
    struct lines lines = {text, starts, 1, (struct line_mark *)(starts + count)};

    /* Editors do not show a byte-order mark. */
    if (text.length >= 3 && !memcmp(text.bytes, "\xEF\xBB\xBF", 3))
        lines.starts[0] = 3;
    for (size_t at = 0; at < text.length; at++)
        if (ends_line(text, at))
            lines.starts[lines.count++] = (uint32_t)at + 1;
    for (size_t i = 0; i < count; i++)
        mark_line(&lines, starts[i], i + 1 < count ? starts[i + 1] : (uint32_t)text.length);
    return lines;
}

struct position lines_position(const struct lines *lines, uint32_t offset)
{
    size_t low = 0;
    for (size_t high = lines->count; high - low > 1;) {
        size_t middle = (low + high) / 2;
        if (lines->starts[middle] <= offset)
            low = middle;
        else
            high = middle;
    }
    struct line_mark mark =
        lines->marks[(offset < lines->text.length ? offset : lines->text.length) / MARK_SPACING];
    if (mark.offset <= lines->starts[low])
        mark = (struct line_mark){lines->starts[low], 0};
    struct position position = {(uint32_t)low, mark.character};
    for (uint32_t at = mark.offset; at < offset && at < lines->text.length;)
        position.character += step(lines->text, &at);
    return position;
}

bool lines_offset(uint32_t *out, const struct lines *lines, const cJSON *position)
{
    /* What is no number gives NaN, which fails the comparison. */
    double line = cJSON_GetNumberValue(json_get(position, "line"));
    double character = cJSON_GetNumberValue(json_get(position, "character"));
    if (!(line >= 0 && character >= 0))
        return false;
    st_text text = lines->text;
    uint32_t at = line < (double)lines->count ? lines->starts[(size_t)line] : (uint32_t)text.length;
    while (character > 0 && at < text.length && text.bytes[at] != '\r' && text.bytes[at] != '\n')
        character -= step(text, &at);
    *out = at;
    return true;
}

static cJSON *position_json(struct position position)
{
    cJSON *json = cJSON_CreateObject();
    cli_json_count(json, "line", position.line);
    cli_json_count(json, "character", position.character);
    return json;
}

cJSON *lines_range(const struct lines *lines, st_span span)
{
    cJSON *range = json_object("start", position_json(lines_position(lines, span.start)));
    json_add(range, "end", position_json(lines_position(lines, span.end)));
    return range;
}
