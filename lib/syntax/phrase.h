/* A short text as tokens, for rewriting it without touching its strings and comments. */
#ifndef LIBST_SYNTAX_PHRASE_H
#define LIBST_SYNTAX_PHRASE_H

#include "base/text_buffer.h"
#include "syntax/token_list.h"

struct phrase {
    const char *text;
    struct token_list tokens; /* without comments and pragmas */
};

/* Borrows the text. */
struct phrase phrase_read(struct arena *arena, const struct dialect *dialect, const char *text);

/* The index after the tokens from `first` on that together spell `word`, in any case and with
 * nothing between them. 0 if they do not. */
uint32_t phrase_skip(const struct phrase *phrase, uint32_t first, const char *word);

/* The number of tokens before any semicolons at the end. */
uint32_t phrase_end(const struct phrase *phrase);

/* A copy of the text from token `first` up to token `end`. It is empty if there are none. */
const char *phrase_text(struct arena *arena, const struct phrase *phrase, uint32_t first,
                        uint32_t end);

static inline bool phrase_has(const struct phrase *phrase, uint32_t first, const char *word)
{
    return phrase_skip(phrase, first, word) > 0;
}

#endif
