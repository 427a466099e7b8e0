/* The public handle on a tree, and reading its nodes. */
#include <stdlib.h>

#include "base/text.h"
#include "forms/forms.h"
#include "syntax/token_list.h"

enum { TREE_BYTES_PER_TEXT_BYTE = 6 };

struct st_tree {
    struct arena arena;
    struct source source;
    struct syntax syntax;
    struct diag_list diags;
    struct token_list tokens;
};

static void fill(st_tree *tree, const char *name, const char *text, size_t length,
                 st_dialect dialect)
{
    arena_expect(&tree->arena, length * TREE_BYTES_PER_TEXT_BYTE);
    tree->source = (struct source){
        .name = arena_strdup(&tree->arena, name ? name : ""),
        .text = arena_copy(&tree->arena, text, length),
        .length = (uint32_t)length,
        .arena = &tree->arena,
    };
    if (dialect == ST_DIALECT_AUTO)
        dialect = form_dialect(tree->source.name, tree->source.text);
    tree->source.dialect = dialect_for(dialect, name);
    struct diag_list found = {.arena = &tree->arena};
    form_parse(&tree->syntax, &tree->source, &found);
    tree->diags.arena = &tree->arena;
    diag_merge(&tree->diags, (const struct diag_list *[]){&found}, 1);

    /* After this, no position needs memory or changes the source. */
    source_position(&tree->source, (uint32_t)length);
}

st_status st_tree_parse(st_tree **out, const char *name, const char *text, size_t length,
                        st_dialect dialect)
{
    *out = NULL;
    if (!text && length > 0)
        return ST_ERROR_ARGUMENT;
    if (length > INT32_MAX)
        return ST_ERROR_LIMIT;
    *out = calloc(1, sizeof **out);
    if (!*out)
        return ST_ERROR_MEMORY;

    jmp_buf escape;
    (*out)->arena.escape = &escape;
    if (setjmp(escape)) {
        st_tree_free(*out);
        *out = NULL;
        return ST_ERROR_MEMORY;
    }
    fill(*out, name, text, length, dialect);
    (*out)->arena.escape = NULL;
    return ST_OK;
}

void st_tree_free(st_tree *tree)
{
    if (tree)
        arena_free(&tree->arena);
    free(tree);
}

const st_node *st_tree_root(const st_tree *tree)
{
    return tree->syntax.root;
}

const st_diag *st_tree_diag(const st_tree *tree, size_t index)
{
    return index < tree->diags.all.count ? tree->diags.all.items[index] : NULL;
}

st_status st_tree_tokens(const st_token **tokens, size_t *count, st_tree *tree)
{
    bool made =
        tree->tokens.all.count > 0 || token_list_make(&tree->tokens, &tree->arena, &tree->syntax);
    *tokens = tree->tokens.all.items;
    *count = tree->tokens.all.count;
    return made ? ST_OK : ST_ERROR_MEMORY;
}

st_text st_tree_text(const st_tree *tree, st_span span)
{
    uint32_t end = span.end < tree->source.length ? span.end : tree->source.length;
    uint32_t start = span.start < end ? span.start : end;
    return (st_text){tree->source.text + start, end - start};
}

st_span st_tree_locate(const st_tree *tree, st_span span)
{
    return source_locate(&tree->source, span);
}

void st_tree_position(uint32_t *line, uint32_t *column, const st_tree *tree, uint32_t offset)
{
    struct position position = source_position(tree->syntax.source, offset);
    if (line)
        *line = position.line;
    if (column)
        *column = position.column;
}

size_t st_text_to_utf8(char *out, size_t size, st_text text)
{
    return text_to_utf8(out, size, text.bytes, text.length);
}

st_text st_node_text(const st_tree *tree, const st_node *node)
{
    return st_tree_text(tree, st_node_span(node));
}

st_text st_node_name(const st_tree *tree, const st_node *node)
{
    const st_node *named = node->kind == ST_NODE_NAME ? node : node_child(node, ST_ROLE_NAME);
    if (!named || named->kind == ST_NODE_ERROR)
        return (st_text){"", 0};
    if (named->kind != ST_NODE_NAME)
        return st_node_text(tree, named);
    struct name name = node_name(&tree->source, named);
    return (st_text){name.text, name.length};
}
