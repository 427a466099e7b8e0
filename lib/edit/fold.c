/* Plain ST back into a TwinCAT object. Only the elements whose text differs are written. */
#include "edit/pieces.h"

#define STEP "  "

struct folder {
    st_edit *edit;
    struct arena *arena;
    const struct plain *plain;
    struct xml_document xml;
    bool is_interface;
    uint32_t ids_made;
    VEC(struct splice) splices;
};

/* A POU, a member or an accessor of the plain ST. */
struct unit {
    const st_node *node;
    uint32_t start; /* of the comments before it */
    uint32_t split; /* between its declaration and its body */
    const char *declaration, *body;
};

/* Splitting the plain ST */

static uint32_t member_start(const struct folder *f, const struct unit *owner, const st_node *node)
{
    const st_token *tokens = f->plain->tokens.all.items;
    uint32_t start = plain_node_range(f->plain, node).start;
    uint32_t i = plain_token_from(f->plain, start);
    if (node_is_accessor(node))
        return start;
    while (token_is_trivia(&tokens[i - 1]) && tokens[i - 1].span.end != owner->split)
        i--;
    uint32_t earliest = plain_past_remark(f->plain, tokens[i - 1].span.end);
    return earliest < start ? earliest : start;
}

/* The text of a range, less the unit's members. */
static const char *own_text(const struct folder *f, const struct unit *unit, struct range range)
{
    const char *text = "";
    FOR_EACH_CHILD (child, unit->node) {
        uint32_t start = node_is_member(child) ? member_start(f, unit, child) : range.end;
        if (start < range.start || start >= range.end)
            continue;
        text = arena_printf(f->arena, "%s%.*s", text, (int)(start - range.start),
                            f->plain->text + range.start);
        range.start = plain_past_remark(f->plain, plain_node_range(f->plain, child).end);
    }
    int rest = range.end > range.start ? (int)(range.end - range.start) : 0;
    text = arena_printf(f->arena, "%s%.*s", text, rest, f->plain->text + range.start);
    return piece_trim(f->arena, text).core;
}

/* Comments after the variables start the body, unless the old declaration ended with them. */
static uint32_t find_split(const struct folder *f, const st_node *node, const char *old)
{
    uint32_t end = plain_declarations_end(f->plain, node);
    uint32_t split = end;
    const char *whole = arena_printf(f->arena, "\n%s", old);
    size_t whole_length = strlen(whole);
    for (uint32_t i = plain_token_from(f->plain, end); i < f->plain->tokens.all.count; i++) {
        const st_token *token = &f->plain->tokens.all.items[i];
        if (!token_is_trivia(token) && !plain_token_is(f->plain, token, ";"))
            break;
        const char *tail = arena_copy(f->arena, f->plain->text + end, token->span.end - end);
        size_t length = text_before_blanks(tail, strlen(tail));
        if (length <= whole_length && memcmp(whole + whole_length - length, tail, length) == 0)
            split = token->span.end;
    }
    return split;
}

static const char *lines_joined(const struct folder *f, const char *first, const char *second)
{
    return arena_printf(f->arena, "%s%s%s", first, *first && *second ? "\n" : "", second);
}

static bool has_body(const struct folder *f, const st_node *node)
{
    return !f->is_interface && node->kind != ST_NODE_PROPERTY;
}

static const char *body_text(const struct folder *f, const struct unit *unit)
{
    struct range rest = {unit->split, plain_closer(f->plain, unit->node).start};
    for (uint32_t i = plain_token_from(f->plain, rest.start);
         i < plain_token_from(f->plain, rest.end); i++) {
        const st_token *token = &f->plain->tokens.all.items[i];
        if (token->kind == ST_TOKEN_KEYWORD && plain_token_is(f->plain, token, "BEGIN"))
            return lines_joined(f, own_text(f, unit, (struct range){rest.start, token->span.start}),
                                own_text(f, unit, (struct range){token->span.end, rest.end}));
        if (!token_is_trivia(token))
            break;
    }
    return own_text(f, unit, rest);
}

static struct unit split_unit(const struct folder *f, const st_node *node, uint32_t start,
                              const char *old_declaration)
{
    struct unit unit = {node, start, find_split(f, node, old_declaration), "", ""};
    uint32_t keyword = plain_node_range(f->plain, node).start;
    if (node_is_accessor(node))
        start = f->plain->tokens.all.items[plain_token_from(f->plain, keyword)].span.end;
    unit.body = body_text(f, &unit);
    if (node->kind == ST_NODE_ACTION)
        unit.body = lines_joined(f, own_text(f, &unit, (struct range){start, keyword}), unit.body);
    else
        unit.declaration = own_text(f, &unit, (struct range){start, unit.split});
    if (!has_body(f, node)) {
        unit.declaration = lines_joined(f, unit.declaration, unit.body);
        unit.body = "";
    }
    return unit;
}

static const char *member_name(const struct folder *f, const st_node *node)
{
    if (node_is_accessor(node))
        return member_element_name(node->kind);
    const st_node *name = node_child(node, ST_ROLE_NAME);
    return name ? arena_printf(f->arena, "%.*s", NAME_ARGS(node_name(&f->plain->source, name)))
                : "";
}

/* Writing XML */

/* No section can hold "]]>", so one ends in the middle of that and the next goes on. */
static const char *as_cdata(const struct folder *f, const char *text)
{
    const char *done = "";
    for (const char *found = NULL; (found = strstr(text, "]]>")); text = found + strlen("]]"))
        done = arena_printf(f->arena, "%s<![CDATA[%.*s]]]]>", done, (int)(found - text), text);
    return arena_printf(f->arena, "%s<![CDATA[%s]]>", done, text);
}

/* A GUID that follows from the file and the edit, so that an edit can be repeated exactly. */
static const char *new_id(struct folder *f)
{
    enum { WORDS = 4 };
    uint32_t words[WORDS];
    for (size_t i = 0; i < WORDS; i++)
        words[i] =
            name_of(arena_printf(f->arena, "%u %s%s", f->ids_made++, f->xml.text, f->edit->path))
                .hash;
    const char *hex =
        arena_printf(f->arena, "%08x%08x%08x%08x", words[0], words[1], words[2], words[3]);
    return arena_printf(f->arena, "{%.8s-%.4s-4%.3s-8%.3s-%.12s}", hex, hex + 8, hex + 13, hex + 17,
                        hex + 20);
}

/* Each of these starts with `line`: a line end and the indentation. */
static const char *declaration_xml(const struct folder *f, const char *line, const char *text)
{
    return arena_printf(f->arena, "%s<Declaration>%s</Declaration>", line, as_cdata(f, text));
}

static const char *body_xml(const struct folder *f, const char *line, const char *text)
{
    return arena_printf(f->arena, "%s<Implementation>%s" STEP "<ST>%s</ST>%s</Implementation>",
                        line, line, as_cdata(f, text), line);
}

static const char *member_xml(struct folder *f, const char *line, const struct unit *owner,
                              const st_node *node)
{
    struct unit unit = split_unit(f, node, member_start(f, owner, node), "");
    const char *inner = arena_printf(f->arena, "%s" STEP, line);
    const char *content = arena_printf(
        f->arena, "%s%s",
        node->kind == ST_NODE_ACTION ? "" : declaration_xml(f, inner, unit.declaration),
        has_body(f, node) ? body_xml(f, inner, unit.body) : "");
    FOR_EACH_CHILD (child, node)
        if (node_is_member(child))
            content = arena_printf(f->arena, "%s%s", content, member_xml(f, inner, &unit, child));
    const char *tag = member_element_name(node->kind);
    return arena_printf(f->arena, "%s<%s Name=\"%s\" Id=\"%s\">%s%s</%s>", line, tag,
                        member_name(f, node), new_id(f), content, line, tag);
}

/* The line end and the blanks before an element. */
static struct range gap_before(const struct folder *f, const struct xml_element *element)
{
    uint32_t end = element_extent(&f->xml, element).whole.start;
    uint32_t start = end;
    while (strchr(" \t", f->xml.text[start - 1]))
        start--;
    return (struct range){start - (f->xml.text[start - 1] == '\n'), end};
}

static const char *line_of(const struct folder *f, const struct xml_element *element)
{
    struct range gap = gap_before(f, element);
    return arena_copy(f->arena, f->xml.text + gap.start, gap.end - gap.start);
}

static void insert_after(struct folder *f, const struct xml_element *element, const char *xml)
{
    uint32_t end = element_extent(&f->xml, element).whole.end;
    VEC_PUSH(f->arena, &f->splices, {{end, end}, xml});
}

static void write_piece(struct folder *f, const struct xml_element *element, struct piece old,
                        const char *core)
{
    if (strcmp(old.core, core) == 0)
        return;
    const char *xml = as_cdata(f, arena_printf(f->arena, "%s%s%s", old.lead, core, old.trail));
    struct extent extent = element_extent(&f->xml, element);
    if (extent.is_empty_tag) {
        extent.content =
            (struct range){extent.whole.end - (uint32_t)strlen("/>"), extent.whole.end};
        xml = arena_printf(f->arena, ">%s</%s>", xml, element->name);
    }
    VEC_PUSH(f->arena, &f->splices, {extent.content, xml});
}

/* Bringing elements up to date */

static struct piece old_piece(const struct folder *f, const struct xml_element *element,
                              const st_node *node)
{
    return piece_read(f->arena, &f->xml, element, closer_of_kind(f->arena, node->kind));
}

static struct unit unit_for(const struct folder *f, const struct xml_element *element,
                            const st_node *node, uint32_t start)
{
    return split_unit(f, node, start, old_piece(f, xml_child(element, "Declaration"), node).core);
}

static void update_pieces(struct folder *f, const struct xml_element *element,
                          const struct unit *unit)
{
    const struct xml_element *declaration = xml_child(element, "Declaration");
    const struct xml_element *body = element_body(element);
    if (declaration)
        write_piece(f, declaration, old_piece(f, declaration, unit->node), unit->declaration);
    if (xml_is(body, "ST"))
        write_piece(f, body, old_piece(f, body, unit->node), unit->body);
    else if (*unit->body && declaration && !xml_child(element, "Implementation"))
        insert_after(f, declaration, body_xml(f, line_of(f, declaration), unit->body));
    else if (*unit->body || (*unit->declaration && !declaration))
        edit_refuse(f->edit, ST_EDIT_UNWRITABLE,
                    "'%s' has no place for that ST: its body may be in another language",
                    element_name(f->arena, &f->xml, element));
}

static bool stands_for(const struct folder *f, const struct xml_element *element,
                       const st_node *node)
{
    return node_is_member(node) && element_member_kind(element) == node->kind &&
           (node_is_accessor(node) ||
            path_equal(element_name(f->arena, &f->xml, element), member_name(f, node)));
}

static bool has_element(const struct folder *f, const struct xml_element *owner,
                        const st_node *node)
{
    FOR_EACH_ELEMENT (member, owner)
        if (xml_is(member, "Folder") ? has_element(f, member, node) : stands_for(f, member, node))
            return true;
    return false;
}

/* Plain ST shows such a body as empty, so nobody can have meant to lose it. */
static void refuse_loss_of_graphics(const struct folder *f, const struct xml_element *element)
{
    const struct xml_element *body = element_body(element);
    if (body && !xml_is(body, "ST"))
        edit_refuse(f->edit, ST_EDIT_UNWRITABLE,
                    "the text would remove '%s', whose body is not ST; keep it in the text",
                    element_name(f->arena, &f->xml, element));
    FOR_EACH_ELEMENT (child, element)
        if (element_member_kind(child) != ST_NODE_ERROR)
            refuse_loss_of_graphics(f, child);
}

/* `only` names the one member to look at, or is NULL for all. */
static void update_members(struct folder *f, const struct xml_element *element,
                           const struct unit *unit, const char *only);

static void update_old_members(struct folder *f, const struct xml_element *element,
                               const struct unit *unit, const char *only)
{
    FOR_EACH_ELEMENT (member, element) {
        if (xml_is(member, "Folder"))
            update_old_members(f, member, unit, only);
        if (element_member_kind(member) == ST_NODE_ERROR ||
            (only && !path_equal(only, element_name(f->arena, &f->xml, member))))
            continue;
        const st_node *node = unit->node->first;
        while (node && !stands_for(f, member, node))
            node = node->next;
        if (!node) {
            refuse_loss_of_graphics(f, member);
            VEC_PUSH(
                f->arena, &f->splices,
                {{gap_before(f, member).start, element_extent(&f->xml, member).whole.end}, ""});
            continue;
        }
        struct unit inner = unit_for(f, member, node, member_start(f, unit, node));
        update_pieces(f, member, &inner);
        update_members(f, member, &inner, NULL);
    }
}

static void update_members(struct folder *f, const struct xml_element *element,
                           const struct unit *unit, const char *only)
{
    update_old_members(f, element, unit, only);
    const struct xml_element *last = NULL;
    FOR_EACH_ELEMENT (child, element)
        if (!xml_is(child, "LineIds") && !xml_is(child, "ObjectProperties"))
            last = child;
    FOR_EACH_CHILD (node, unit->node)
        if (last && node_is_member(node) && (!only || path_equal(only, member_name(f, node))) &&
            !has_element(f, element, node))
            insert_after(f, last, member_xml(f, line_of(f, last), unit, node));
}

static void update_pou(struct folder *f, const struct xml_element *object,
                       const struct outline_part *part)
{
    const struct outline_part *child = NULL;
    for (; part->owner; part = part->owner)
        child = part;
    struct unit unit = unit_for(f, object, part->node, 0);
    bool is_in_member = child && child->kind == PART_MEMBER;
    if (!is_in_member)
        update_pieces(f, object, &unit);
    if (!child || is_in_member)
        update_members(f, object, &unit, child ? member_name(f, child->node) : NULL);
}

/* From the back, so that no offset moves. Insertions at one place keep their order. */
static const char *apply_splices(struct folder *f)
{
    const char *text = f->xml.text;
    for (struct splice *splices = f->splices.items; f->splices.count > 0; f->splices.count--) {
        uint32_t last = 0;
        for (uint32_t i = 1; i < f->splices.count; i++)
            if (splices[i].range.end >= splices[last].range.end)
                last = i;
        text = text_spliced(f->arena, text, splices[last]);
        memmove(&splices[last], &splices[last + 1],
                (f->splices.count - last - 1) * sizeof *splices);
    }
    return text;
}

static bool has_closer(const struct outline_part *part)
{
    return part->kind != PART_VARIABLE && part->kind != PART_TYPE;
}

static bool has_remark_on_closer(const struct plain *plain, const struct outline_part *part)
{
    uint32_t end = plain_closer(plain, part->node).end;
    return has_closer(part) &&
           plain_past_remark(plain, end) > end + strspn(plain->text + end, " \t;");
}

/* The END_ keywords are not saved, so no element holds what follows one. */
static void refuse_loss_of_comments(const struct folder *f, const struct outline_part *edited)
{
    st_edit *edit = f->edit;
    if (edit->request.body_only || !has_closer(edited))
        return;
    const struct plain *alone =
        plain_parse(edit, &edit->document, saved_to_normal(f->arena, edit->request.text));
    bool ends_with_comment = token_is_trivia(&alone->tokens.all.items[alone->tokens.all.count - 1]);
    FOR_EACH_PART(part, &f->plain->outline)
    if ((part == edited && ends_with_comment) || has_remark_on_closer(f->plain, part))
        edit_refuse(edit, ST_EDIT_UNWRITABLE,
                    "TwinCAT has no place for a comment after the end of '%s'; move it inside",
                    part->path);
}

/* What a new file holds before the part is folded into it. */
static const char *empty_object(struct folder *f, const struct outline_part *part)
{
    st_edit *edit = f->edit;
    st_node_kind kind = part->node->kind;
    bool is_pou =
        kind == ST_NODE_PROGRAM || kind == ST_NODE_FUNCTION || kind == ST_NODE_FUNCTION_BLOCK;
    const char *tag = is_pou                        ? "POU"
                      : kind == ST_NODE_INTERFACE   ? "Itf"
                      : part->kind == PART_TYPE     ? "DUT"
                      : part->kind == PART_VARIABLE ? "GVL"
                                                    : NULL;
    if (!tag)
        edit_refuse(edit, ST_EDIT_UNWRITABLE, "TwinCAT has no object for '%s'", part->path);
    const char *extension = arena_printf(f->arena, ".Tc%s", kind == ST_NODE_INTERFACE ? "IO" : tag);
    if (!form_has_extension(edit->result.file, extension))
        edit_refuse(edit, ST_EDIT_UNWRITABLE, "'%s' needs a %s file", part->path, extension);
    struct name name = part->kind == PART_VARIABLE ? edit->document.list_name : name_of(part->path);
    const char *line = "\n" STEP STEP;
    f->xml.text = f->plain->text;
    return arena_printf(f->arena,
                        "<?xml version=\"1.0\" encoding=\"utf-8\"?>\n"
                        "<TcPlcObject Version=\"1.1.0.1\">\n" STEP
                        "<%s Name=\"%.*s\" Id=\"%s\">%s%s\n" STEP "</%s>\n</TcPlcObject>\n",
                        tag, NAME_ARGS(name), new_id(f), declaration_xml(f, line, ""),
                        is_pou ? body_xml(f, line, "") : "", tag);
}

const char *twincat_fold(st_edit *edit, const struct plain *plain, const struct outline_part *part)
{
    struct folder f = {.edit = edit, .arena = &edit->arena, .plain = plain};
    bool is_new = edit->document.is_new;
    const struct xml_element *object =
        pieces_open(&f.xml, edit, is_new ? empty_object(&f, part) : edit->document.normal);
    if (edit->request.action == ST_EDIT_ADD && !is_new && !part->owner &&
        !(part->kind == PART_VARIABLE && xml_is(object, "GVL")))
        edit_refuse(edit, ST_EDIT_UNWRITABLE, "'%s' holds one object, and cannot take another",
                    edit->result.file);

    f.is_interface = xml_is(object, "Itf");
    if (f.is_interface || xml_is(object, "POU")) {
        refuse_loss_of_comments(&f, part);
        update_pou(&f, object, part);
    } else {
        const struct xml_element *declaration = xml_child(object, "Declaration");
        write_piece(&f, declaration, piece_read(f.arena, &f.xml, declaration, NULL),
                    piece_trim(f.arena, plain->text).core);
    }
    const char *text = apply_splices(&f);

    /* XML cannot hold control characters, nor these two, which the reader lets pass. */
    if (strstr(edit->request.text, "\xEF\xBF\xBE") || strstr(edit->request.text, "\xEF\xBF\xBF"))
        edit_refuse(edit, ST_EDIT_UNWRITABLE, "XML cannot hold U+FFFE or U+FFFF");
    pieces_open(&f.xml, edit, text);
    return text;
}
