/* Tokens and syntax trees of one text, without a project. st_node_kind gives the tree's shape.
 *
 * Tokens, nodes, text and diagnostics are borrowed from their tree. Threads may share a tree
 * through the calls that take it as const. */
#ifndef LIBST_SYNTAX_H
#define LIBST_SYNTAX_H

#include <libst/base.h>
#include <libst/diagnostic.h>

ST_BEGIN_DECLS

/* A parsed text, and one node of its tree. */
typedef struct st_tree st_tree;
typedef struct st_node st_node;

/* What a node is. */
typedef enum st_node_kind {
#define ST_NODE(name) ST_NODE_##name,
#include <libst/nodes.def>
    ST_NODE_KIND_COUNT
} st_node_kind;

/* The role of a child, as the comments of st_node_kind name it. */
typedef enum st_role {
#define ST_ROLE(name) ST_ROLE_##name,
#include <libst/roles.def>
    ST_ROLE_COUNT
} st_role;

/* The result of st_node_tag(). It also names the section of a variable. */
typedef enum st_tag {
#define ST_TAG(name, spelling) ST_TAG_##name,
#include <libst/tags.def>
    ST_TAG_COUNT
} st_tag;

/* What a token is, as far as a highlighter cares. */
typedef enum st_token_kind {
#define ST_TOKEN(name) ST_TOKEN_##name,
#include <libst/tokens.def>
    ST_TOKEN_KIND_COUNT
} st_token_kind;

/* One token; st_tree_text() gives its text. */
typedef struct st_token {
    st_token_kind kind;
    st_span span;
} st_token;

/* Copies `name` and `text`. Invalid ST still gives ST_OK and a tree: see the diagnostics. `name`
 * may be NULL; it decides the form (see docs/projects.md) and ST_DIALECT_AUTO. Spans have `file` 0.
 * A text of 2 GiB or more is ST_ERROR_LIMIT. Release *out with st_tree_free(). */
ST_API st_status st_tree_parse(st_tree **out, const char *name, const char *text, size_t length,
                               st_dialect dialect);
ST_API void st_tree_free(st_tree *tree);

/* A FILE node, whatever the text. */
ST_API const st_node *st_tree_root(const st_tree *tree);

/* In source order, and NULL past the last one. */
ST_API const st_diag *st_tree_diag(const st_tree *tree, size_t index);

/* Every token in source order; only blanks lie between them. The first call makes the list. */
ST_API st_status st_tree_tokens(const st_token **tokens, size_t *count, st_tree *tree);

/* The part of the span that lies within the text. */
ST_API st_text st_tree_text(const st_tree *tree, st_span span);

/* ST that XML holds in escapes or as elements is composed after the end of the text, and its nodes
 * and tokens have their spans there. This gives the part of the text that a span stands for.
 * Diagnostics need no such step. */
ST_API st_span st_tree_locate(const st_tree *tree, st_span span);

/* Both count from 1, and columns count characters. Either output may be NULL. */
ST_API void st_tree_position(uint32_t *line, uint32_t *column, const st_tree *tree,
                             uint32_t offset);

/* Writes `text` as valid UTF-8 with a terminator, and returns the full length as snprintf does. */
ST_API size_t st_text_to_utf8(char *out, size_t size, st_text text);

/* What the node is, what it is to its parent, which variety of its kind it is, and where it
 * stands. */
ST_API st_node_kind st_node_get_kind(const st_node *node);
ST_API st_role st_node_role(const st_node *node);
ST_API st_tag st_node_tag(const st_node *node);
ST_API st_span st_node_span(const st_node *node);

/* Whether the parser repaired or dropped text inside the node, at any depth. */
ST_API bool st_node_is_repaired(const st_node *node);

/* The text that the node spans. */
ST_API st_text st_node_text(const st_tree *tree, const st_node *node);

/* A NAME's identifier without SCL's '#' and quotes. For any other node it is that of its first
 * child in the role NAME (the whole text, if that is a path), and empty if it has none. */
ST_API st_text st_node_name(const st_tree *tree, const st_node *node);

/* These return NULL when there is no such node, and accept NULL, so that calls can be chained. */
ST_API const st_node *st_node_first_child(const st_node *node);
ST_API const st_node *st_node_next_sibling(const st_node *node);
ST_API const st_node *st_node_child(const st_node *node, st_role role); /* the first in the role */

/* What a visitor tells a walk to do next. */
typedef enum st_walk {
    ST_WALK_CONTINUE,
    ST_WALK_SKIP, /* leave out this node's children */
    ST_WALK_STOP,
} st_walk;

/* `depth` is 0 for the node that the walk starts from. */
typedef st_walk st_visitor(const st_node *node, size_t depth, void *context);

/* Visits `node` and what is below it, parents first, in source order. False if it was stopped. */
ST_API bool st_node_walk(const st_node *node, st_visitor *visitor, void *context);

/* The constants' names without their prefixes, such as "FUNCTION_BLOCK". */
ST_API const char *st_token_kind_name(st_token_kind kind);
ST_API const char *st_node_kind_name(st_node_kind kind);
ST_API const char *st_role_name(st_role role);
ST_API const char *st_tag_name(st_tag tag);

/* As ST writes it, such as ":=" for ST_TAG_ASSIGN. */
ST_API const char *st_tag_spelling(st_tag tag);

ST_END_DECLS

#endif
