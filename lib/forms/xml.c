/* Expat is told that the file is ISO-8859-1, where every byte is a character. It then checks the
 * structure, and leaves the meaning of the bytes to the lexer. */
#include "forms/xml.h"

#include <expat.h>

#include "base/text.h"

struct reader {
    XML_Parser parser;
    struct xml_document *document;
    struct arena *arena;
    const struct source *source;
    uint32_t base; /* the offset of what expat is given */

    struct xml_element *open, *last_child;
    uint32_t depth;
    uint32_t sealed_runs; /* those before the last tag, which may not grow */
    bool in_cdata;

    /* Why the reading was stopped, and where. */
    bool out_of_memory;
    const char *refusal;
    uint32_t refused_at;

    jmp_buf escape;
};

/* Nothing may jump out through expat, so each handler that allocates catches the arena's escape. */
#define GUARD(reader)                                     \
    do {                                                  \
        if ((reader)->out_of_memory || (reader)->refusal) \
            return;                                       \
        if (setjmp((reader)->escape)) {                   \
            (reader)->out_of_memory = true;               \
            XML_StopParser((reader)->parser, false);      \
            return;                                       \
        }                                                 \
    } while (0)

static uint32_t event_start(const struct reader *reader)
{
    XML_Index index = XML_GetCurrentByteIndex(reader->parser);
    return reader->base + (index > 0 ? (uint32_t)index : 0);
}

static uint32_t event_end(const struct reader *reader)
{
    return event_start(reader) + (uint32_t)XML_GetCurrentByteCount(reader->parser);
}

static void refuse(struct reader *reader, const char *reason)
{
    reader->refusal = reason;
    reader->refused_at = event_start(reader);
    XML_StopParser(reader->parser, false);
}

/* Expat has made UTF-8 of what it took for ISO-8859-1, and this gives the file's bytes back. */
static struct run decoded(struct reader *reader, uint32_t start, uint32_t end, const char *text,
                          size_t length)
{
    char *bytes = arena_alloc(reader->arena, length + 1);
    char *next = bytes;
    for (const char *limit = text + length; text < limit;) {
        uint32_t character = text_next(&text, limit);
        if (character <= UINT8_MAX)
            *next++ = (char)character;
        else
            next += text_encode_utf8(next, character);
    }
    return (struct run){start, end, bytes, (uint32_t)(next - bytes)};
}

static void add_run(struct reader *reader, struct run run)
{
    struct xml_document *document = reader->document;
    if (document->runs.count > reader->sealed_runs) {
        struct run *last = &document->runs.items[document->runs.count - 1];
        if (!last->text && !run.text && last->end == run.start) {
            *last = run_copied(last->start, run.end);
            return;
        }
    }
    VEC_PUSH(reader->arena, &document->runs, run);
}

static void on_text(void *context, const char *text, int length)
{
    struct reader *reader = context;
    GUARD(reader);
    uint32_t start = event_start(reader);
    uint32_t end = event_end(reader);
    bool is_reference = reader->source->text[start] == '&';
    add_run(reader, is_reference ? decoded(reader, start, end, text, (size_t)length)
                                 : run_copied(start, end));
}

/* Only the ends of a section matter, so expat need not hand over each of its lines. */
static void on_cdata_start(void *context)
{
    struct reader *reader = context;
    GUARD(reader);
    add_run(reader, run_copied(event_end(reader), event_end(reader)));
    reader->in_cdata = true;
    XML_SetCharacterDataHandler(reader->parser, NULL);
}

static void close_cdata(struct reader *reader, uint32_t end)
{
    struct run *run = &reader->document->runs.items[reader->document->runs.count - 1];
    *run = run_copied(run->start, end > run->start ? end : run->start);
    reader->in_cdata = false;
}

static void on_cdata_end(void *context)
{
    struct reader *reader = context;
    if (reader->in_cdata)
        close_cdata(reader, event_start(reader));
    XML_SetCharacterDataHandler(reader->parser, on_text);
}

/* Expat gives no places for attributes, but in a tag that it has accepted only values have quotes.
 */
static void read_attributes(struct reader *reader, struct xml_element *element, const char **pairs)
{
    const char *text = reader->source->text;
    element->attribute_count = (uint32_t)XML_GetSpecifiedAttributeCount(reader->parser) / 2;
    element->attributes =
        ARENA_ARRAY(reader->arena, struct xml_attribute, element->attribute_count);
    const char *cursor = text + element->tag.start;
    for (uint32_t i = 0; i < element->attribute_count; i++, pairs += 2) {
        const char *opener = strpbrk(cursor, "\"'");
        const char *closer = strchr(opener + 1, *opener);
        struct run value = run_copied((uint32_t)(opener + 1 - text), (uint32_t)(closer - text));
        if (memchr(opener + 1, '&', value.length))
            value = decoded(reader, value.start, value.end, pairs[1], strlen(pairs[1]));
        element->attributes[i] =
            (struct xml_attribute){arena_strdup(reader->arena, pairs[0]), value};
        cursor = closer + 1;
    }
}

static void open_element(struct reader *reader, const char **attributes)
{
    const char *text = reader->source->text;
    uint32_t start = event_start(reader) + 1;
    uint32_t end = start + (uint32_t)strcspn(text + start, " \t\r\n/>");
    const char *colon = memchr(text + start, ':', end - start);
    if (colon)
        start = (uint32_t)(colon + 1 - text);

    struct xml_element *element = ARENA_NEW(reader->arena, struct xml_element);
    element->name = arena_copy(reader->arena, text + start, end - start);
    element->tag = run_copied(start, end);
    element->parent = reader->open;
    element->first_run = reader->sealed_runs = reader->document->runs.count;
    read_attributes(reader, element, attributes);

    if (reader->last_child)
        reader->last_child->next = element;
    else if (reader->open)
        reader->open->first = element;
    else
        reader->document->root = element;
    reader->open = element;
    reader->last_child = NULL;
    reader->depth++;
}

static void on_start(void *context, const char *name, const char **attributes)
{
    (void)name;
    struct reader *reader = context;
    GUARD(reader);
    _Static_assert(XML_MAX_DEPTH == 1000, "the message names it");
    if (reader->depth == XML_MAX_DEPTH)
        refuse(reader, "its elements are nested more than 1000 deep");
    else
        open_element(reader, attributes);
}

static void close_element(struct reader *reader)
{
    reader->open->end_run = reader->sealed_runs = reader->document->runs.count;
    reader->last_child = reader->open;
    reader->open = reader->open->parent;
    reader->depth--;
}

static void on_end(void *context, const char *name)
{
    (void)name;
    struct reader *reader = context;
    if (!reader->out_of_memory && !reader->refusal)
        close_element(reader);
}

/* No form has one, and without one there are no entities to expand or to fetch. */
static void on_doctype(void *context, const char *name, const char *system_id,
                       const char *public_id, int has_subset)
{
    (void)name, (void)system_id, (void)public_id, (void)has_subset;
    refuse(context, "it has a DOCTYPE, which is not accepted");
}

static enum XML_Error run_expat(struct reader *reader)
{
    XML_Parser parser = reader->parser = XML_ParserCreate("ISO-8859-1");
    if (!parser)
        return XML_ERROR_NO_MEMORY;
    XML_SetUserData(parser, reader);
    XML_SetElementHandler(parser, on_start, on_end);
    XML_SetCharacterDataHandler(parser, on_text);
    XML_SetCdataSectionHandler(parser, on_cdata_start, on_cdata_end);
    XML_SetStartDoctypeDeclHandler(parser, on_doctype);

    jmp_buf *outer = reader->arena->escape;
    reader->arena->escape = &reader->escape;
    const struct source *source = reader->source;
    XML_Parse(parser, source->text + reader->base, (int)(source->length - reader->base), true);
    reader->arena->escape = outer;

    enum XML_Error error = XML_GetErrorCode(parser);
    if (error != XML_ERROR_NONE && !reader->refusal)
        reader->refused_at = event_start(reader);
    XML_ParserFree(parser);
    return reader->out_of_memory ? XML_ERROR_NO_MEMORY : error;
}

static bool means_cut(enum XML_Error error)
{
    return error == XML_ERROR_NO_ELEMENTS || error == XML_ERROR_UNCLOSED_TOKEN ||
           error == XML_ERROR_UNCLOSED_CDATA_SECTION;
}

static void report(const struct reader *reader, enum XML_Error error, struct diag_list *diags)
{
    st_span span = {reader->source->file, reader->refused_at, reader->refused_at};
    const struct xml_element *open = reader->open;
    if (means_cut(error) && open)
        diag_add(diags, DIAG_MALFORMED_XML, span, "the file is cut off inside <%s>", open->name);
    else if (means_cut(error))
        diag_add(diags, DIAG_MALFORMED_XML, span, "the file ends before its XML begins");
    else if (error == XML_ERROR_TAG_MISMATCH && open)
        diag_note(diag_add(diags, DIAG_MALFORMED_XML, span, "expected </%s>", open->name),
                  (st_span){span.file, open->tag.start, open->tag.end}, "it was opened here");
    else
        diag_add(diags, DIAG_MALFORMED_XML, span, "cannot read this XML: %s",
                 reader->refusal ? reader->refusal : XML_ErrorString(error));
}

void xml_read(struct xml_document *out, struct arena *arena, const struct source *source,
              struct diag_list *diags)
{
    *out = (struct xml_document){.text = source->text, .is_broken = true};
    if (strlen(source->text) < source->length) {
        diag_add(diags, DIAG_NOT_TEXT, (st_span){.file = source->file},
                 "this file has zero bytes: if it is UTF-16, read it with --encoding UTF-16, or "
                 "save it as UTF-8");
        return;
    }

    /* XML allows nothing before its declaration, but editors and scripts leave blank lines. */
    uint32_t base = source_start(source);
    base += (uint32_t)strspn(source->text + base, " \t\r\n");
    struct reader reader = {.document = out, .arena = arena, .source = source, .base = base};
    enum XML_Error error = run_expat(&reader);
    if (error == XML_ERROR_NO_MEMORY)
        longjmp(*arena->escape, 1);
    out->is_broken = error != XML_ERROR_NONE;
    if (out->is_broken)
        report(&reader, error, diags);
    if (reader.in_cdata)
        close_cdata(&reader, means_cut(error) ? source->length : reader.refused_at);
    while (reader.open)
        close_element(&reader);
}

bool xml_is_among(const struct xml_element *element, const char *const *names)
{
    while (*names && !xml_is(element, *names))
        names++;
    return *names != NULL;
}

const struct xml_element *xml_child(const struct xml_element *element, const char *name)
{
    FOR_EACH_ELEMENT (child, element)
        if (xml_is(child, name))
            return child;
    return NULL;
}

struct xml_text xml_attribute(const struct xml_element *element, const char *name)
{
    for (uint32_t i = 0; element && i < element->attribute_count; i++)
        if (strcmp(element->attributes[i].name, name) == 0)
            return (struct xml_text){&element->attributes[i].value,
                                     element->attributes[i].value.length > 0};
    return (struct xml_text){0};
}

static bool is_blank(const struct xml_document *document, const struct run *run)
{
    return strspn(run_text(run, document->text), " \t\r\n") >= run->length;
}

struct xml_text xml_trim(const struct xml_document *document, struct xml_text text)
{
    for (; text.count > 0 && is_blank(document, text.runs); text.count--)
        text.runs++;
    while (text.count > 0 && is_blank(document, &text.runs[text.count - 1]))
        text.count--;
    return text;
}

struct xml_text xml_content(const struct xml_document *document, const struct xml_element *element)
{
    if (!element || element->first_run == element->end_run)
        return (struct xml_text){0};
    return xml_trim(document, (struct xml_text){document->runs.items + element->first_run,
                                                element->end_run - element->first_run});
}

const char *xml_join(struct arena *arena, const struct xml_document *document, struct xml_text text)
{
    size_t length = 0;
    for (uint32_t i = 0; i < text.count; i++)
        length += text.runs[i].length;
    char *joined = arena_alloc(arena, length + 1);
    char *end = joined;
    for (uint32_t i = 0; i < text.count; i++)
        end = mempcpy(end, run_text(&text.runs[i], document->text), text.runs[i].length);
    *end = '\0';
    return joined;
}
