/* The public calls that need no more than a node, and the names of the syntax's constants. */
#include "syntax/tree.h"

st_node_kind st_node_get_kind(const st_node *node)
{
    return node->kind;
}

st_role st_node_role(const st_node *node)
{
    return node->role;
}

st_tag st_node_tag(const st_node *node)
{
    return node->tag;
}

st_span st_node_span(const st_node *node)
{
    return (st_span){0, node->start, node->end};
}

bool st_node_is_repaired(const st_node *node)
{
    return node->repaired;
}

const st_node *st_node_first_child(const st_node *node)
{
    return node ? node->first : NULL;
}

const st_node *st_node_next_sibling(const st_node *node)
{
    return node ? node->next : NULL;
}

const st_node *st_node_child(const st_node *node, st_role role)
{
    return node ? node_child(node, role) : NULL;
}

static bool walk(const st_node *node, size_t depth, st_visitor *visitor, void *context)
{
    st_walk step = visitor(node, depth, context);
    if (step != ST_WALK_CONTINUE)
        return step != ST_WALK_STOP;
    FOR_EACH_CHILD (child, node)
        if (!walk(child, depth + 1, visitor, context))
            return false;
    return true;
}

bool st_node_walk(const st_node *node, st_visitor *visitor, void *context)
{
    return !node || walk(node, 0, visitor, context);
}

#define NAME_IN(names, index) ((size_t)(index) < COUNT_OF(names) ? (names)[index] : "")

const char *st_token_kind_name(st_token_kind kind)
{
    static const char *const names[] = {
#define ST_TOKEN(name) #name,
#include <libst/tokens.def>
    };
    return NAME_IN(names, kind);
}

const char *st_node_kind_name(st_node_kind kind)
{
    static const char *const names[] = {
#define ST_NODE(name) #name,
#include <libst/nodes.def>
    };
    return NAME_IN(names, kind);
}

const char *st_role_name(st_role role)
{
    static const char *const names[] = {
#define ST_ROLE(name) #name,
#include <libst/roles.def>
    };
    return NAME_IN(names, role);
}

const char *st_tag_name(st_tag tag)
{
    static const char *const names[] = {
#define ST_TAG(name, spelling) #name,
#include <libst/tags.def>
    };
    return NAME_IN(names, tag);
}

const char *st_tag_spelling(st_tag tag)
{
    static const char *const spellings[] = {
#define ST_TAG(name, spelling) spelling,
#include <libst/tags.def>
    };
    return NAME_IN(spellings, tag);
}

/* The tree of a large file leaves the cache between passes, and following its links would wait for
 * each node in turn. But a part's nodes were made one after another, and its own last. */
void node_prefetch_parts(const struct source *source, const st_node *pou, bool with_body)
{
    enum { CACHE_LINE = 64, MOST_BYTES = 256 << 10 };
    for (const st_node *part = pou ? pou->first : NULL; part; part = part->next) {
        bool is_wanted =
            part->kind == ST_NODE_VAR_BLOCK || (with_body && part->role == ST_ROLE_BODY);
        if (!is_wanted || (uintptr_t)part - (uintptr_t)part->first > MOST_BYTES)
            continue;
        for (const char *at = (const char *)part->first; at < (const char *)part; at += CACHE_LINE)
            __builtin_prefetch(at);
        for (uint32_t at = part->start; at < part->end; at += CACHE_LINE)
            __builtin_prefetch(source->text + at);
    }
}
