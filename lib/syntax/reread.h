/* Running the lexer alone over a text, for those who need its tokens and not only its tree. */
#ifndef LIBST_SYNTAX_REREAD_H
#define LIBST_SYNTAX_REREAD_H

#include "syntax/lexer.h"

/* The caller sets the first three members. The visitors may look at the lexer's state. */
struct rereading {
    /* For each token that the text has and the grammar sees. */
    void (*token)(void *context, struct token token);
    void (*skipped)(void *context, st_token_kind kind, uint32_t start, uint32_t end); /* or NULL */
    void *context;

    struct parser parser;
    struct lexer lexer;
    jmp_buf escape;
};

/* The visitors may allocate from `arena`. Returns false when memory ran out. */
bool syntax_reread(struct rereading *rereading, struct arena *arena, const struct syntax *syntax);

#endif
