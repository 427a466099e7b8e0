/* Reading one file: the choice of a reader, and what several of them need. */
#include "forms/reading.h"

#include "base/literal.h"

enum { LEAST_SCRATCH = 4096 };

static const char blanks[] = " \t\r\n";

struct name reading_trim(const char *text, size_t length)
{
    while (length > 0 && strchr(blanks, text[length - 1]))
        length--;
    for (; length > 0 && strchr(blanks, text[0]); length--)
        text++;
    return (struct name){.text = text, .length = (uint32_t)length};
}

static struct name hashed(struct name name)
{
    return name_make(name.text, name.length);
}

struct name reading_join(struct reading *r, struct xml_text text)
{
    if (text.count == 1 && !text.runs[0].text)
        return reading_trim(r->source->text + text.runs[0].start, text.runs[0].length);
    const char *joined = xml_join(r->arena, &r->xml, text);
    return reading_trim(joined, strlen(joined));
}

struct name reading_string(struct reading *r, struct xml_text text)
{
    return hashed(reading_join(r, text));
}

struct name reading_child_string(struct reading *r, const struct xml_element *parent,
                                 const char *name)
{
    return reading_string(r, xml_content(&r->xml, xml_child(parent, name)));
}

bool reading_is_true(struct reading *r, struct xml_text text)
{
    if (text.count == 0)
        return false;
    struct name value = reading_string(r, text);
    return name_is(value, "true") || name_is(value, "1");
}

st_span reading_text_span(const struct reading *r, struct xml_text text)
{
    return (st_span){r->source->file, text.runs[0].start, text.runs[text.count - 1].end};
}

st_span reading_tag_span(const struct reading *r, const struct xml_element *element)
{
    return (st_span){r->source->file, element->tag.start, element->tag.end};
}

void reading_complain(struct reading *r, st_span span, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    diag_vadd(r->xml.is_broken ? NULL : r->diags, DIAG_INVALID_FORM, span, format, arguments);
    va_end(arguments);
}

struct xml_text reading_need_attribute(struct reading *r, const struct xml_element *element,
                                       const char *name)
{
    struct xml_text value = xml_attribute(element, name);
    if (value.count == 0)
        reading_complain(r, reading_tag_span(r, element), "<%s> needs the attribute '%s'",
                         element->name, name);
    return value;
}

const struct xml_element *reading_need_child(struct reading *r, const struct xml_element *parent,
                                             const char *name)
{
    const struct xml_element *child = xml_child(parent, name);
    if (!child)
        reading_complain(r, reading_tag_span(r, parent), "<%s> needs a <%s>", parent->name, name);
    return child;
}

const struct xml_element *reading_root(struct reading *r, const char *name, const char *form)
{
    arena_expect(&r->scratch, r->source->length + LEAST_SCRATCH);
    xml_read(&r->xml, &r->scratch, r->source, r->diags);
    const struct xml_element *root = r->xml.root;
    if (!root || xml_is(root, name))
        return root;
    reading_complain(r, reading_tag_span(r, root),
                     "this is not %s, whose root is <%s> and not <%s>", form, name, root->name);
    return NULL;
}

struct task_file *reading_add_task(struct reading *r, struct name name, st_span span)
{
    struct task_file *task = ARENA_NEW(r->arena, struct task_file);
    *task = (struct task_file){.name = name, .span = span};
    if (r->last_task)
        r->last_task->next = task;
    else
        r->first_task = task;
    return r->last_task = task;
}

void reading_set_priority(struct reading *r, struct task_file *task, struct name text, st_span span)
{
    wide_int value = 0;
    if (literal_read_integer(&value, text.text, text.length) == LITERAL_OK && value >= 0 &&
        value <= INT32_MAX)
        task->priority = (int32_t)value;
    else
        reading_complain(r, span, "a task's priority is a whole number from 0, and not '%.*s'",
                         NAME_ARGS(text));
}

bool reading_duration(int64_t *nanoseconds, struct name text)
{
    const char *hash = memchr(text.text, '#', text.length);
    bool is_schemas = !hash && text.length > 0 && text.text[0] == 'P';

    /* Without its P and its T, XML Schema's spelling is ST's. */
    char units[LITERAL_SIZE];
    size_t length = 0;
    if (text.length > sizeof units)
        return false;
    for (const char *next = hash ? hash + 1 : text.text; next < text.text + text.length; next++)
        if (!is_schemas || (*next != 'P' && *next != 'T'))
            units[length++] = *next;

    wide_int value = 0;
    enum literal_status status = hash || is_schemas
                                     ? literal_read_time(&value, TIME_DURATION, units, length)
                                     : literal_read_clock(&value, units, length);
    if (status != LITERAL_OK || value < 0 || value > INT64_MAX)
        return false;
    *nanoseconds = (int64_t)value;
    return true;
}

void reading_start_listing(struct reading *r)
{
    const char *stem = basename(r->source->name);
    const char *dot = strrchr(stem, '.');
    r->listing = ARENA_NEW(r->arena, struct project_listing);
    r->listing->package.name = name_make(stem, dot ? (size_t)(dot - stem) : strlen(stem));
    r->listing->package.span.file = r->source->file;
}

/* Takes what precedes the first of `stops` off the text, with that stop. */
static struct name take_field(struct name *text, const char *stops)
{
    uint32_t length = 0;
    while (length < text->length && !strchr(stops, text->text[length]))
        length++;
    struct name field = hashed(reading_trim(text->text, length));
    length += length < text->length;
    *text = (struct name){.text = text->text + length, .length = text->length - length};
    return field;
}

struct library_reference *reading_add_reference(struct reading *r, st_span span,
                                                struct name placeholder, struct name resolution,
                                                struct name qualifier)
{
    struct name title = take_field(&resolution, ",");
    struct name version = take_field(&resolution, ",(");

    /* Brackets mean that the library is used from its source, in the same solution. */
    if (title.length > 2 && title.text[0] == '[' && title.text[title.length - 1] == ']')
        title = name_make(title.text + 1, title.length - 2);

    struct project_listing *listing = r->listing;
    VEC_PUSH(r->arena, &listing->wishes, {placeholder, version, qualifier});
    VEC_PUSH(r->arena, &listing->package.references,
             {.library = title.length > 0 ? title : placeholder, .span = span});
    return &listing->package.references.items[listing->package.references.count - 1];
}

/* Whatever is not ST makes a syntax error, so sound text pays nothing for the search. */
static void read_text(struct syntax *out, struct reading *r)
{
    syntax_parse(out, r->arena, r->source, r->diags);
    if (r->diags->error_count == 0)
        return;
    struct diag_list plain = *r->diags;
    *r->diags = (struct diag_list){.arena = r->arena};
    if (mixed_text_read(r))
        compose_parse(out, r);
    else
        *r->diags = plain;
}

static void read_form(struct syntax *out, struct reading *r)
{
    switch (form_of(r->source->name, r->source->text)) {
    case FORM_TEXT:
        read_text(out, r);
        break;
    case FORM_TWINCAT:
        twincat_read(r);
        compose_parse(out, r);
        break;
    case FORM_PLCOPEN:
        plcopen_read(r);
        compose_parse(out, r);
        break;
    case FORM_TWINCAT_PROJECT:
        plcproj_read(out, r);
        break;
    }
    out->list_name = r->list_name;
    out->task = r->first_task;
    for (uint32_t i = 0; r->source->origins.count > 0 && i < r->diags->all.count; i++)
        diag_locate(r->diags->all.items[i], r->source);
}

/* Returns false when memory ran out. */
static bool read_form_guarded(struct syntax *out, struct reading *r)
{
    if (setjmp(r->escape))
        return false;
    read_form(out, r);
    return true;
}

struct project_listing *form_parse(struct syntax *out, struct source *source,
                                   struct diag_list *diags)
{
    struct reading r = {
        .source = source, .arena = source->arena, .scratch = {.escape = &r.escape}, .diags = diags};
    words_init(&r.words, source->dialect, &r.escape);

    /* The scratch memory is ours to release, so every escape stops here first. */
    jmp_buf *outer = r.arena->escape;
    r.arena->escape = &r.escape;
    bool finished = read_form_guarded(out, &r);
    r.arena->escape = outer;
    words_free(&r.words);
    arena_free(&r.scratch);
    if (!finished)
        longjmp(*outer, 1);
    return r.listing;
}
