/* Writing the file again, with its pieces of ST laid out and every other byte as it was. */
#include <stdlib.h>

#include "base/text_buffer.h"
#include "format/layout.h"

struct printer {
    const struct layout *layout;
    const char *line_end; /* for the breaks that are added */
    text_buffer out;
};

/* A piece's items, and its place in the file. */
struct stretch {
    st_span place;
    uint32_t first, end;
};

static char *extend(struct printer *printer, size_t length)
{
    return text_extend(printer->layout->arena, &printer->out, length);
}

static void copy(struct printer *printer, uint32_t start, uint32_t end)
{
    memcpy(extend(printer, end - start), printer->layout->text + start, end - start);
}

static void repeat(struct printer *printer, char byte, uint32_t count)
{
    memset(extend(printer, count), byte, count);
}

static void add_line_end(struct printer *printer)
{
    for (const char *byte = printer->line_end; *byte; byte++)
        repeat(printer, *byte, 1);
}

/* Returns where the gap's last line starts. */
static uint32_t copy_line_ends(struct printer *printer, uint32_t start, uint32_t end)
{
    uint32_t line = start;
    for (uint32_t i = start; i < end; i++) {
        if (source_is_line_end(printer->layout->text[i])) {
            copy(printer, i, i + 1);
            line = i + 1;
        }
    }
    return line;
}

static void print_gap(struct printer *printer, uint32_t start, const struct item *item)
{
    const struct layout *layout = printer->layout;
    if (!item->starts_line) {
        /* CODESYS 2 writes a tab here itself. */
        if (layout->is_export && item[-1].kind == TK_ACTION)
            copy(printer, start, item->start);
        else
            repeat(printer, ' ', item->spaces);
        return;
    }
    if (!item->started_line)
        add_line_end(printer);
    uint32_t line = copy_line_ends(printer, start, item->start);
    if (item->is_pinned && item->started_line) {
        copy(printer, line, item->start);
        return;
    }
    uint32_t levels = item->column / layout->width;
    uint32_t tabs = !layout->uses_tabs            ? 0
                    : item->indent.level < levels ? item->indent.level
                                                  : levels;
    repeat(printer, '\t', tabs);
    repeat(printer, ' ', item->column - tabs * layout->width);
}

static void print_tail(struct printer *printer, uint32_t start, uint32_t end)
{
    const struct layout *layout = printer->layout;
    bool is_plain = start + strspn(layout->text + start, " \t\r\n") >= end;
    if (!is_plain || (!layout->is_xml && end < layout->source->length))
        copy(printer, start, end);
    else if (copy_line_ends(printer, start, end) == start && !layout->is_xml)
        add_line_end(printer);
}

/* In plain text, the blanks next to what is not ST belong to that. */
static void print_stretch(struct printer *printer, const struct stretch *stretch)
{
    const struct layout *layout = printer->layout;
    const struct item *items = layout->items.items;
    const struct syntax_piece *piece = &layout->pieces[items[stretch->first].piece];
    uint32_t from = piece->start;
    if (from == 0) {
        from = source_start(layout->source);
        copy(printer, 0, from);
    }
    for (uint32_t i = stretch->first; i < stretch->end; i++) {
        if (i == stretch->first && piece->start > 0 && !layout->is_xml)
            copy(printer, from, items[i].start);
        else
            print_gap(printer, from, &items[i]);
        copy(printer, items[i].start, items[i].end);
        from = items[i].end;
    }
    print_tail(printer, from, piece->end);
}

static st_span span_of(const struct layout *layout, uint32_t piece)
{
    return (st_span){.start = layout->pieces[piece].start, .end = layout->pieces[piece].end};
}

bool layout_is_editable(const struct layout *layout, uint32_t piece)
{
    static const char opener[] = "<![CDATA[";
    if (!layout->is_xml)
        return true;
    uint32_t start = source_locate(layout->source, span_of(layout, piece)).start;
    return source_is_verbatim(layout->source, span_of(layout, piece)) && start >= strlen(opener) &&
           memcmp(layout->text + start - strlen(opener), opener, strlen(opener)) == 0;
}

static int compare_places(const void *left, const void *right)
{
    uint32_t a = ((const struct stretch *)left)->place.start;
    uint32_t b = ((const struct stretch *)right)->place.start;
    return (a > b) - (a < b);
}

static const char *first_line_end(const char *text)
{
    text += strcspn(text, "\r\n");
    return text[0] != '\r' ? "\n" : text[1] == '\n' ? "\r\n" : "\r";
}

st_text layout_print(const struct layout *layout)
{
    const struct item *items = layout->items.items;
    struct stretch *stretches = ARENA_ARRAY(layout->arena, struct stretch, layout->piece_count + 1);
    uint32_t count = 0;
    for (uint32_t first = 0, end = 0; first < layout->items.count; first = end) {
        uint32_t piece = items[first].piece;
        while (end < layout->items.count && items[end].piece == piece)
            end++;
        if (layout_is_editable(layout, piece))
            stretches[count++] =
                (struct stretch){source_locate(layout->source, span_of(layout, piece)), first, end};
    }

    /* XML need not hold the pieces in the order that they are parsed in. */
    qsort(stretches, count, sizeof *stretches, compare_places);

    struct printer printer = {.layout = layout, .line_end = first_line_end(layout->text)};
    uint32_t copied = 0;
    for (uint32_t i = 0; i < count; i++) {
        copy(&printer, copied, stretches[i].place.start);
        print_stretch(&printer, &stretches[i]);
        copied = stretches[i].place.end;
    }
    copy(&printer, copied, source_saved_length(layout->source));
    printer.out.items[printer.out.count] = '\0';
    return (st_text){printer.out.items, printer.out.count};
}
