/* The syntax tree as later passes see it. libst/nodes.def gives each kind's children.
 *
 * A tree never changes once parsed, and is never deeper than TREE_MAX_DEPTH, so passes may
 * recurse over it. Literals keep only their spelling: the analyzer decodes and judges them. */
#ifndef LIBST_SYNTAX_TREE_H
#define LIBST_SYNTAX_TREE_H

#include <libst/syntax.h>

#include "base/name.h"
#include "source/diag.h"
#include "source/source.h"
#include "syntax/package.h"

enum { TREE_MAX_DEPTH = 1000 };

struct st_node {
    uint8_t kind; /* st_node_kind */
    uint8_t role; /* st_role */
    uint8_t tag;  /* st_tag */

    /* The parser repaired or dropped text inside this node, at any depth. What it holds may not be
     * what the author meant, so the analyzer does not complain about it. */
    bool repaired;

    uint32_t start, end;
    uint32_t hash; /* of a NAME; the parser's own business for other kinds */
    struct st_node *first, *next;
};

/* NOLINTBEGIN(bugprone-macro-parentheses): `child` is being declared. */
#define FOR_EACH_CHILD(child, node) \
    for (const st_node *child = (node)->first; child; child = (child)->next)
/* NOLINTEND(bugprone-macro-parentheses) */

/* Or a part of one, such as a method. */
static inline bool node_is_pou(const st_node *node)
{
    return node->kind >= ST_NODE_PROGRAM && node->kind <= ST_NODE_ORGANIZATION_BLOCK;
}

/* The first child with that role, or NULL. */
static inline const st_node *node_child(const st_node *node, st_role role)
{
    FOR_EACH_CHILD (child, node)
        if (child->role == role)
            return child;
    return NULL;
}

/* A NAME's identifier, without SCL's '#' and quotes. */
static inline struct name node_name(const struct source *source, const st_node *node)
{
    uint32_t start = node->start + (node->tag == ST_TAG_LOCAL);
    uint32_t quotes = node->tag != ST_TAG_NONE && source->text[start] == '"';
    return (struct name){source->text + start + quotes, node->end - start - 2 * quotes, node->hash};
}

/* Fetches a POU's declarations, with their text, into the processor's cache. NULL is allowed. */
void node_prefetch_parts(const struct source *source, const st_node *pou, bool with_body);

/* A range of the source, and the keyword that its container leaves out after it. */
struct syntax_piece {
    uint32_t start, end;
    const char *keyword; /* such as "END_METHOD", or NULL */
};

struct syntax {
    struct source *source;
    const st_node *root; /* a FILE, whatever the text */

    /* What was parsed: borrowed from the caller, or NULL for the whole source. */
    const struct syntax_piece *pieces;
    uint32_t piece_count;

    /* Comments and pragmas, in source order. */
    VEC(struct trivia { uint32_t start, end; })
    trivia;

    /* Set by whoever reads a vendor's file form, after parsing. */
    const struct package *package; /* NULL outside any */
    struct name list_name;         /* of the file's list of globals, where the form names it */
    VEC(struct global_list) lists; /* instead of `list_name`, where a file has several */
    const struct task_file *task;
};

/* The name that the form gives to the list of globals at `offset`. Its text is NULL without one. */
static inline struct name syntax_list_name(const struct syntax *syntax, uint32_t offset)
{
    for (uint32_t i = 0; i < syntax->lists.count; i++)
        if (syntax->lists.items[i].start <= offset && offset < syntax->lists.items[i].end)
            return syntax->lists.items[i].name;
    return syntax->list_name;
}

/* Everything is allocated from `arena`. Reports the extensions that the source's dialect lacks. */
void syntax_parse(struct syntax *out, struct arena *arena, struct source *source,
                  struct diag_list *diags);

/* Parses the pieces as one text. They must be in source order, and not overlap. */
void syntax_parse_pieces(struct syntax *out, struct arena *arena, struct source *source,
                         const struct syntax_piece *pieces, uint32_t piece_count,
                         struct diag_list *diags);

/* Looks for {attribute 'name'} or {attribute 'name' := 'value'} among the pragmas that stand
 * directly before `offset`. `value` may be NULL, and is empty for the first form. */
bool syntax_attribute(struct name *value, const struct syntax *syntax, uint32_t offset,
                      const char *name);

/* `first` and the siblings after it. It may be NULL. */
static inline uint32_t node_count_from(const st_node *first)
{
    uint32_t count = 0;
    for (; first; first = first->next)
        count++;
    return count;
}

static inline bool section_is_parameter(st_tag section)
{
    return section >= ST_TAG_VAR_INPUT && section <= ST_TAG_VAR_IN_OUT;
}

#endif
