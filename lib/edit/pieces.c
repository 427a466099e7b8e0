#include "edit/pieces.h"

#include "base/ascii.h"

static const struct member_form {
    st_node_kind kind;
    const char *element, *closer;
} member_forms[] = {
    {ST_NODE_METHOD, "Method", "END_METHOD"}, {ST_NODE_PROPERTY, "Property", "END_PROPERTY"},
    {ST_NODE_ACTION, "Action", "END_ACTION"}, {ST_NODE_GETTER, "Get", "END_GET"},
    {ST_NODE_SETTER, "Set", "END_SET"},
};

static const struct member_form *member_form_of(st_node_kind kind)
{
    for (size_t i = 0; i < COUNT_OF(member_forms); i++)
        if (member_forms[i].kind == kind)
            return &member_forms[i];
    return NULL;
}

st_node_kind element_member_kind(const struct xml_element *element)
{
    for (size_t i = 0; i < COUNT_OF(member_forms); i++)
        if (xml_is(element, member_forms[i].element))
            return member_forms[i].kind;
    return ST_NODE_ERROR;
}

const char *member_element_name(st_node_kind kind)
{
    return member_form_of(kind)->element;
}

const char *closer_of_kind(struct arena *arena, st_node_kind kind)
{
    const struct member_form *form = member_form_of(kind);
    return form ? form->closer : arena_printf(arena, "END_%s", st_node_kind_name(kind));
}

const struct xml_element *pieces_open(struct xml_document *xml, st_edit *edit, const char *text)
{
    static const char *const objects[] = {"POU", "Itf", "DUT", "GVL", "EnumerationTextList", NULL};
    struct source source = {.text = text, .length = (uint32_t)strlen(text), .arena = &edit->arena};
    struct diag_list diags = {.arena = &edit->arena};
    xml_read(xml, &edit->arena, &source, &diags);
    if (xml->is_broken)
        edit_refuse(edit, ST_EDIT_UNWRITABLE, "the XML of '%s' would not be well-formed: %s",
                    edit->result.file, diags.all.items[0]->message);
    FOR_EACH_ELEMENT (object, xml->root)
        if (xml_is_among(object, objects) && xml_child(object, "Declaration"))
            return object;
    edit_refuse(edit, ST_EDIT_UNWRITABLE, "'%s' holds no ST", edit->result.file);
}

static struct piece cut(struct arena *arena, const char *text, size_t end)
{
    size_t start = end > 0 ? strspn(text, BLANKS) : 0;
    while (start > 0 && text[start - 1] != '\n')
        start--;
    return (struct piece){arena_copy(arena, text, start),
                          arena_copy(arena, text + start, end - start), text + end};
}

struct piece piece_trim(struct arena *arena, const char *text)
{
    return cut(arena, text, text_before_blanks(text, strlen(text)));
}

static const char *joined(struct arena *arena, const struct xml_document *xml, struct xml_text text)
{
    return saved_to_normal(arena, xml_join(arena, xml, text));
}

struct piece piece_read(struct arena *arena, const struct xml_document *xml,
                        const struct xml_element *element, const char *closer)
{
    const char *text = joined(arena, xml, xml_content(xml, element));
    size_t end = text_before_blanks(text, strlen(text));
    const char *line_end = memrchr(text, '\n', end);
    if (line_end && closer && ascii_strcasecmp(text_trimmed(arena, line_end), closer) == 0)
        end = text_before_blanks(text, (size_t)(line_end - text));
    return cut(arena, text, end);
}

const char *element_name(struct arena *arena, const struct xml_document *xml,
                         const struct xml_element *element)
{
    return joined(arena, xml, xml_attribute(element, "Name"));
}

/* Steps over a tag, a comment or a section of well-formed XML, and says how the depth changes. */
static int skip_markup(const char **cursor)
{
    static const char *const sections[][2] = {{"<![CDATA[", "]]>"}, {"<!--", "-->"}, {"<?", "?>"}};
    const char *start = *cursor;
    for (size_t i = 0; i < COUNT_OF(sections); i++) {
        if (strncmp(start, sections[i][0], strlen(sections[i][0])) == 0) {
            *cursor =
                strstr(start + strlen(sections[i][0]), sections[i][1]) + strlen(sections[i][1]);
            return 0;
        }
    }
    const char *end = strpbrk(start, ">\"'");
    while (*end != '>')
        end = strpbrk(strchr(end + 1, *end) + 1, ">\"'");
    *cursor = end + 1;
    return start[1] == '/' ? -1 : end[-1] != '/';
}

struct extent element_extent(const struct xml_document *xml, const struct xml_element *element)
{
    const char *start = memrchr(xml->text, '<', element->tag.start);
    const char *cursor = start;
    int depth = skip_markup(&cursor);
    struct extent extent = {.is_empty_tag = depth == 0};
    extent.content.start = extent.content.end = (uint32_t)(cursor - xml->text);
    while (depth > 0) {
        cursor = strchr(cursor, '<');
        extent.content.end = (uint32_t)(cursor - xml->text);
        depth += skip_markup(&cursor);
    }
    extent.whole = (struct range){(uint32_t)(start - xml->text), (uint32_t)(cursor - xml->text)};
    return extent;
}
