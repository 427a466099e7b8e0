/* A TwinCAT object as plain ST. Members follow their POU's END_ keyword, so that a comment at the
 * end of its body cannot be taken for the heading of a member. */
#include "base/text_buffer.h"
#include "edit/pieces.h"
#include "project/project.h"

struct unfolder {
    struct arena *arena;
    struct xml_document xml;
    text_buffer text;
};

static void add_line(struct unfolder *u, const char *line)
{
    text_append(u->arena, &u->text, line, strlen(line));
    VEC_PUSH(u->arena, &u->text, '\n');
}

static void add_pieces(struct unfolder *u, const struct xml_element *owner, const char *closer)
{
    const struct xml_element *body = element_body(owner);
    const struct xml_element *pieces[] = {xml_child(owner, "Declaration"),
                                          xml_is(body, "ST") ? body : NULL};
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        const char *core = piece_read(u->arena, &u->xml, pieces[i], closer).core;
        if (*core)
            add_line(u, core);
    }
}

static void add_members(struct unfolder *u, const struct xml_element *owner)
{
    FOR_EACH_ELEMENT (member, owner) {
        st_node_kind kind = element_member_kind(member);
        if (xml_is(member, "Folder"))
            add_members(u, member);
        if (kind == ST_NODE_ERROR)
            continue;
        add_line(u, kind == ST_NODE_GETTER ? "GET" : kind == ST_NODE_SETTER ? "SET" : "");
        if (kind == ST_NODE_ACTION)
            add_line(u,
                     arena_printf(u->arena, "ACTION %s:", element_name(u->arena, &u->xml, member)));
        const char *closer = closer_of_kind(u->arena, kind);
        add_pieces(u, member, closer);
        add_members(u, member);
        add_line(u, closer);
    }
}

const char *twincat_unfold(st_edit *edit, const struct document *document)
{
    struct unfolder u = {.arena = &edit->arena};
    const struct xml_element *object = pieces_open(&u.xml, edit, document->normal);
    const st_node *pou = project_syntax(edit->project, document->number)->root->first;
    bool has_closer = pou && (xml_is(object, "POU") || xml_is(object, "Itf"));
    const char *closer = has_closer ? closer_of_kind(u.arena, pou->kind) : NULL;

    add_pieces(&u, object, closer);
    if (closer && xml_is(object, "POU"))
        add_line(&u, closer);
    add_members(&u, object);
    if (closer && xml_is(object, "Itf"))
        add_line(&u, closer);
    VEC_PUSH(u.arena, &u.text, '\0');
    return u.text.items;
}
