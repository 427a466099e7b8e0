/* Which comments document a declaration. */
#include "base/ascii.h"
#include "index/index.h"

struct comments {
    const struct trivia *items;
    uint32_t count;
    const char *text;
};

static uint32_t first_from(const struct comments *all, uint32_t offset)
{
    uint32_t low = 0;
    uint32_t high = all->count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (all->items[middle].start < offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

enum { NOT_BLANK = 1000 };

/* The line ends in a gap that has nothing but blanks and the `allowed` characters. */
static uint32_t lines_between(const char *text, uint32_t start, uint32_t end, const char *allowed)
{
    uint32_t lines = 0;
    for (uint32_t i = start; i < end; i++) {
        if (!ascii_isspace((unsigned char)text[i]) && !strchr(allowed, text[i]))
            return NOT_BLANK;
        lines += text[i] == '\n' || (text[i] == '\r' && text[i + 1] != '\n');
    }
    return lines;
}

/* Pragmas and the metadata of CODESYS 2 exports, such as (* @PATH := ... *), are no prose. */
static bool is_prose(const char *text, struct trivia comment)
{
    const char *inside = text + comment.start + 2;
    return text[comment.start] != '{' && inside[strspn(inside, " ")] != '@';
}

/* In XML a line of ST may start after the "[" of a CDATA section. */
static bool starts_line(const char *text, uint32_t offset)
{
    while (offset > 0 && (text[offset - 1] == ' ' || text[offset - 1] == '\t'))
        offset--;
    return offset == 0 || strchr("\n\r[\xBF", text[offset - 1]);
}

/* What follows the label that starts the line, or NULL. Each label ends in a bar. */
static const char *after_label(const char *line, const char *end, const char *labels)
{
    for (size_t length; *labels; labels += length + 1) {
        length = strcspn(labels, "|");
        if (length <= (size_t)(end - line) &&
            name_fold((unsigned char)*line) == (uint32_t)*labels &&
            name_equal(name_make(line, length), name_make(labels, length)) &&
            (line + length == end || !ascii_isalnum((unsigned char)line[length])))
            return line + length;
    }
    return NULL;
}

/* Such as "Author: Ann" and "version 1.2", but not "Version of the firmware". */
static bool is_record(const char *line, const char *end)
{
    if (after_label(line, end, "COPYRIGHT|PROGRAMMER|TESTED BY|SPDX-LICENSE-IDENTIFIER|"))
        return true;
    const char *value =
        after_label(line, end, "AUTHOR|AUTOR|CREATED|DATE|LICENCE|LICENSE|REVISION|VERSION|");
    if (!value)
        return false;
    value += strspn(value, " \t");
    if (value < end && *value == ':')
        return true;
    const char *after_number = value + strspn(value, "0123456789");
    return after_number > value && after_number + 1 < end && *after_number == '.' &&
           ascii_isdigit(after_number[1]);
}

static bool starts_history(const char *line, const char *end)
{
    const char *rest = after_label(
        line, end, "REVISION HISTORY|VERSION HISTORY|CHANGE LOG TABLE|CHANGE LOG|CHANGELOG|");
    return rest && (rest == end || *rest == ':');
}

/* A line with just <summary>, </remarks> or the like. */
static bool is_markup(const char *line, const char *end)
{
    return *line == '<' && memchr(line, '>', (size_t)(end - line)) == end - 1 &&
           (line[1] == '/' || ascii_islower((unsigned char)line[1])) && end[-2] != '/';
}

struct prose {
    char *out;
    bool in_history; /* which lasts to the end of a comment, or of a run of line comments */
    bool has_records;
};

static void put_line(struct prose *prose, const char *line, const char *end)
{
    prose->in_history = prose->in_history || starts_history(line, end);
    if (prose->in_history || is_markup(line, end))
        return;
    if (is_record(line, end)) {
        prose->has_records = true;
        return;
    }
    prose->out = mempcpy(prose->out, line, (size_t)(end - line));
    *prose->out++ = '\n';
}

/* Without its marks, the decoration of its lines, and empty lines. */
static void put_comment(struct prose *prose, const char *text, struct trivia comment)
{
    static const char decoration[] = " \t\r\n*/~";
    const char *at = text + comment.start + 2;
    const char *end = text + comment.end - (text[comment.start + 1] == '*' ? 2 : 0);
    while (at < end) {
        while (at < end && strchr(decoration, *at))
            at++;
        const char *line = at;
        while (at < end && !source_is_line_end(*at))
            at++;
        const char *last = at;
        while (last > line && strchr(" \t*~", last[-1]))
            last--;
        if (last > line)
            put_line(prose, line, last);
    }
}

static uint32_t column_of(const char *text, uint32_t offset)
{
    uint32_t start = offset;
    while (start > 0 && !source_is_line_end(text[start - 1]))
        start--;
    return offset - start;
}

/* Whether it stands right below the comment before it, as the next line of that. */
static bool continues(const struct comments *all, uint32_t number)
{
    const struct trivia *comment = &all->items[number];
    return number > 0 && lines_between(all->text, comment[-1].end, comment->start, "") == 1 &&
           column_of(all->text, comment[-1].start) == column_of(all->text, comment->start);
}

struct documentation {
    const char *text; /* NULL if the comments say nothing */
    bool is_header;   /* it came with an author, a version or the like */
};

/* Of the comments from `first` up to `end`. */
static struct documentation prose_of(struct arena *arena, const struct comments *all,
                                     uint32_t first, uint32_t end)
{
    if (first == end)
        return (struct documentation){0};
    char *text = arena_alloc(arena, all->items[end - 1].end - all->items[first].start + 1);
    struct prose prose = {.out = text};
    for (uint32_t i = first; i < end; i++) {
        prose.in_history = prose.in_history && continues(all, i);
        if (is_prose(all->text, all->items[i]))
            put_comment(&prose, all->text, all->items[i]);
    }
    size_t length = (size_t)(prose.out - text);
    return (struct documentation){length ? arena_utf8(arena, text, length - 1) : NULL,
                                  prose.has_records};
}

static struct documentation comment_above(struct arena *arena, const struct comments *all,
                                          uint32_t offset)
{
    uint32_t end = first_from(all, offset);
    uint32_t first = end;
    while (first > 0 && lines_between(all->text, all->items[first - 1].end, offset, "") <= 1 &&
           starts_line(all->text, all->items[first - 1].start))
        offset = all->items[--first].start;
    while (first < end && continues(all, first))
        first++;

    return prose_of(arena, all, first, end);
}

static struct documentation comment_beside(struct arena *arena, const struct comments *all,
                                           uint32_t offset)
{
    uint32_t first = first_from(all, offset);
    uint32_t end = first;
    while (end < all->count && lines_between(all->text, offset, all->items[end].start, ";,") == 0)
        offset = all->items[end++].end;
    while (end > first && end < all->count && continues(all, end))
        end++;

    return prose_of(arena, all, first, end);
}

/* Those between the parts of a POU, up to its first statement: OSCAT has them after the variables,
 * and TIA Portal before. */
static struct documentation comment_inside(struct arena *arena, const struct comments *all,
                                           const st_node *pou)
{
    struct documentation found = {0};
    for (const st_node *part = pou->first; !found.text && part && part->next; part = part->next) {
        const st_node *next = part->next;
        bool is_last = next->role == ST_ROLE_BODY || next->kind != ST_NODE_VAR_BLOCK;
        uint32_t end = next->role == ST_ROLE_BODY && next->first ? next->first->start : next->start;
        if (end >= part->end && (next->role == ST_ROLE_BODY || next->kind == ST_NODE_VAR_BLOCK))
            found = prose_of(arena, all, first_from(all, part->end), first_from(all, end));
        if (is_last && (next->role == ST_ROLE_BODY || next->role == ST_ROLE_ITEM))
            break;
    }
    return found;
}

/* The TYPE keyword stands between a comment and the first declaration. */
static uint32_t start_of(const char *text, const st_node *node)
{
    static const char keyword[] = "TYPE";
    uint32_t at = node->start;
    while (node->kind == ST_NODE_TYPE_DECL && at > 0 && ascii_isspace((unsigned char)text[at - 1]))
        at--;
    uint32_t length = sizeof keyword - 1;
    return node->kind == ST_NODE_TYPE_DECL && at >= length &&
                   name_is(name_make(text + at - length, length), keyword)
               ? at - length
               : node->start;
}

const char *comments_within(struct arena *arena, const struct syntax *file, const st_node *node)
{
    struct comments all = {file->trivia.items, file->trivia.count, file->source->text};
    return prose_of(arena, &all, first_from(&all, node->start), first_from(&all, node->end)).text;
}

const char *declaration_comment(struct arena *arena, const struct syntax *file, const st_node *node)
{
    struct comments all = {file->trivia.items, file->trivia.count, file->source->text};
    bool is_pou = node_is_pou(node);
    const char *beside = is_pou ? NULL : comment_beside(arena, &all, node->end).text;
    if (beside)
        return beside;
    struct documentation above = comment_above(arena, &all, start_of(all.text, node));
    if (!is_pou || (above.text && above.is_header))
        return above.text;
    /* Converters leave stray comments above a POU whose real header is inside it. */
    struct documentation inside = comment_inside(arena, &all, node);
    return inside.text && (inside.is_header || !above.text) ? inside.text : above.text;
}
