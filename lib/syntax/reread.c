#include "syntax/reread.h"

static bool read_guarded(struct rereading *r)
{
    if (setjmp(r->escape))
        return false;
    struct syntax trivia = {0};
    lexer_init(&r->lexer, &r->parser, &trivia);
    r->lexer.skipped = r->skipped;
    r->lexer.context = r->context;

    struct token token;
    while (lexer_fill(&r->lexer, &token, 1) && token.kind != TK_END_OF_TEXT)
        if (!token_is_synthetic(token))
            r->token(r->context, token);
    return true;
}

bool syntax_reread(struct rereading *rereading, struct arena *arena, const struct syntax *syntax)
{
    struct syntax_piece whole = {.end = syntax->source->length};
    struct parser *parser = &rereading->parser;
    *parser = (struct parser){.source = syntax->source,
                              .arena = &parser->scratch,
                              .scratch = {.escape = &rereading->escape},
                              .pieces = syntax->pieces ? syntax->pieces : &whole,
                              .piece_count = syntax->pieces ? syntax->piece_count : 1};

    /* The scratch memory is ours to release, so every escape stops here first. */
    jmp_buf *outer = arena->escape;
    arena->escape = &rereading->escape;
    bool is_complete = read_guarded(rereading);
    arena->escape = outer;
    arena_free(&parser->scratch);
    parser->pieces = NULL;
    return is_complete;
}
