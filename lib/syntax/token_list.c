/* Listing tokens. The lexer takes every soft keyword for a keyword; the tree then tells which of
 * them were names. */
#include "syntax/token_list.h"

#include <stdlib.h>

#include "syntax/reread.h"

struct lister {
    struct token_list *list;
    struct arena *arena;
    uint32_t file;
};

static void add(void *context, st_token_kind kind, uint32_t start, uint32_t end)
{
    struct lister *lister = context;
    VEC_PUSH(lister->arena, &lister->list->all, {kind, {lister->file, start, end}});
}

static st_token_kind public_kind(struct token token)
{
    switch (token.kind) {
    case TK_NAME:
        return token.tag == TAG_MISSING ? ST_TOKEN_STRING : ST_TOKEN_NAME;
    case TK_LITERAL:
        if (token.tag == ST_TAG_INTEGER || token.tag == ST_TAG_REAL)
            return ST_TOKEN_NUMBER;
        if (token.tag == ST_TAG_STRING || token.tag == ST_TAG_WSTRING)
            return ST_TOKEN_STRING;
        return token.tag == ST_TAG_TIME ? ST_TOKEN_TIME : ST_TOKEN_KEYWORD;
    case TK_BIT:
        return ST_TOKEN_NUMBER;
    case TK_ADDRESS:
    case TK_PART:
        return ST_TOKEN_ADDRESS;
    case TK_INVALID:
        return ST_TOKEN_INVALID;
    default:
        return token.hash ? ST_TOKEN_KEYWORD : ST_TOKEN_SYMBOL;
    }
}

static int compare_with_start(const void *start, const void *token)
{
    uint32_t a = *(const uint32_t *)start;
    uint32_t b = ((const st_token *)token)->span.start;
    return (a > b) - (a < b);
}

static st_walk mark_name(const st_node *node, size_t depth, void *context)
{
    (void)depth;
    struct token_list *list = context;
    if (node->kind == ST_NODE_NAME) {
        st_token *token = bsearch(&node->start, list->all.items, list->all.count, sizeof *token,
                                  compare_with_start);
        if (token)
            token->kind = ST_TOKEN_NAME;
    }
    return ST_WALK_CONTINUE;
}

static void add_token(void *context, struct token token)
{
    if (token.kind == TK_BIT) {
        add(context, ST_TOKEN_SYMBOL, token.start, token.start + 1);
        token.start++;
    }
    add(context, public_kind(token), token.start, token.end);
}

static bool list_tokens(struct token_list *out, struct arena *arena, const struct syntax *syntax,
                        bool skipped_too)
{
    struct lister lister = {out, arena, syntax->source->file};
    struct rereading rereading = {
        .token = add_token, .skipped = skipped_too ? add : NULL, .context = &lister};
    return syntax_reread(&rereading, arena, syntax);
}

struct token_list token_list_for_grammar(struct arena *arena, const struct syntax *syntax)
{
    struct token_list list = {0};
    if (!list_tokens(&list, arena, syntax, false))
        longjmp(*arena->escape, 1);
    return list;
}

bool token_list_make(struct token_list *out, struct arena *arena, const struct syntax *syntax)
{
    bool complete = list_tokens(out, arena, syntax, true);
    if (complete)
        st_node_walk(syntax->root, mark_name, out);
    else
        out->all.count = 0;
    return complete;
}
