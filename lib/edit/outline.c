#include "edit/outline.h"

struct outliner {
    struct arena *arena;
    const struct syntax *syntax;
    struct outline_part **end;
};

/* What the parts inside a node inherit from it. */
struct surroundings {
    const char *path;
    size_t qualifier_length;
    const struct outline_part *owner;
    const st_node *block;
};

static const char *join(struct outliner *o, const char *path, struct name name)
{
    return arena_printf(o->arena, "%s%s%s", path, *path ? "." : "", name_to_utf8(o->arena, name));
}

static struct surroundings qualified(struct outliner *o, struct surroundings around,
                                     struct name qualifier)
{
    around.path = join(o, around.path, qualifier);
    around.qualifier_length = strlen(around.path) + 1;
    return around;
}

static struct name spelling_of(const struct outliner *o, const st_node *name)
{
    const struct source *source = o->syntax->source;
    return name->kind == ST_NODE_NAME
               ? node_name(source, name)
               : name_make(source->text + name->start, name->end - name->start);
}

static void visit(struct outliner *o, const st_node *node, struct surroundings around);

static void visit_children(struct outliner *o, const st_node *node, struct surroundings around)
{
    FOR_EACH_CHILD (child, node)
        visit(o, child, around);
}

static void add_part(struct outliner *o, enum part_kind kind, const st_node *node,
                     const st_node *name, struct surroundings around)
{
    if (kind != PART_ACCESSOR && (!name || name->kind == ST_NODE_ERROR))
        return;
    const char *accessor = node->kind == ST_NODE_GETTER ? "Get" : "Set";
    const char *path = join(o, around.path, name ? spelling_of(o, name) : name_of(accessor));
    struct outline_part *part = ARENA_NEW(o->arena, struct outline_part);
    *part = (struct outline_part){.kind = kind,
                                  .path = path,
                                  .short_path = path + around.qualifier_length,
                                  .node = node,
                                  .name = name,
                                  .block = around.block,
                                  .owner = around.owner};
    *o->end = part;
    o->end = &part->next;
    visit_children(o, node, (struct surroundings){path, around.qualifier_length, part, NULL});
}

static void add_variables(struct outliner *o, const st_node *node, struct surroundings around)
{
    struct name list = syntax_list_name(o->syntax, node->start);
    if (!around.owner && list.length > 0)
        around = qualified(o, around, list);
    FOR_EACH_CHILD (name, node)
        if (name->role == ST_ROLE_NAME)
            add_part(o, PART_VARIABLE, node, name, around);
}

static void visit(struct outliner *o, const st_node *node, struct surroundings around)
{
    const st_node *name = node_child(node, ST_ROLE_NAME);
    switch (node->kind) {
    case ST_NODE_NAMESPACE:
        visit_children(o, node, name ? qualified(o, around, spelling_of(o, name)) : around);
        break;
    case ST_NODE_TYPE_BLOCK:
    case ST_NODE_VAR_BLOCK:
    case ST_NODE_STRUCT_TYPE:
        around.block = node;
        visit_children(o, node, around);
        break;
    case ST_NODE_ARRAY_TYPE:
        visit_children(o, node, around);
        break;
    case ST_NODE_TYPE_DECL:
        add_part(o, PART_TYPE, node, name, around);
        break;
    case ST_NODE_VAR_DECL:
        add_variables(o, node, around);
        break;
    default:
        if (node_is_member(node))
            add_part(o, node_is_accessor(node) ? PART_ACCESSOR : PART_MEMBER, node, name, around);
        else if (node->kind >= ST_NODE_PROGRAM && node->kind <= ST_NODE_RESOURCE)
            add_part(o, PART_POU, node, name, around);
    }
}

struct outline outline_make(struct arena *arena, const struct syntax *syntax)
{
    struct outline outline = {.syntax = syntax};
    struct outliner outliner = {arena, syntax, &outline.first};
    if (syntax->root)
        visit_children(&outliner, syntax->root, (struct surroundings){.path = ""});
    return outline;
}

const struct outline_part *outline_find(const struct outline *outline, const char *path)
{
    FOR_EACH_PART(part, outline)
    if (path_equal(part->path, path))
        return part;
    return NULL;
}

const struct outline_part *outline_at(const struct outline *outline, uint32_t offset)
{
    const struct outline_part *found = NULL;
    FOR_EACH_PART(part, outline)
    {
        st_span span = source_locate(outline->syntax->source, st_node_span(part->node));
        if (span.start <= offset && offset < span.end)
            found = part;
    }
    return found;
}

bool path_is_within(const char *path, const char *outer)
{
    size_t length = strlen(outer);
    return strlen(path) >= length && (path[length] == '\0' || path[length] == '.') &&
           name_equal(name_make(path, length), name_of(outer));
}

const char *section_of(struct arena *arena, const st_node *block)
{
    const char *section = st_tag_spelling(block->tag);
    FOR_EACH_CHILD (child, block)
        if (child->kind == ST_NODE_MODIFIER)
            section = arena_printf(arena, "%s %s", section, st_tag_spelling(child->tag));
    return section;
}
