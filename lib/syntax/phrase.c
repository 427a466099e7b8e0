#include "syntax/phrase.h"

struct phrase phrase_read(struct arena *arena, const struct dialect *dialect, const char *text)
{
    struct syntax syntax = {.source = source_built_in(arena, dialect, "phrase", text)};
    return (struct phrase){text, token_list_for_grammar(arena, &syntax)};
}

uint32_t phrase_skip(const struct phrase *phrase, uint32_t first, const char *word)
{
    const st_token *tokens = phrase->tokens.all.items;
    for (uint32_t i = first; i < phrase->tokens.all.count; i++) {
        uint32_t start = tokens[first].span.start;
        struct name spelt = {phrase->text + start, tokens[i].span.end - start, 0};
        if (spelt.length >= strlen(word))
            return name_is(spelt, word) ? i + 1 : 0;
    }
    return 0;
}

uint32_t phrase_end(const struct phrase *phrase)
{
    uint32_t end = phrase->tokens.all.count;
    while (end > 0 && phrase_has(phrase, end - 1, ";"))
        end--;
    return end;
}

const char *phrase_text(struct arena *arena, const struct phrase *phrase, uint32_t first,
                        uint32_t end)
{
    if (first >= end)
        return "";
    uint32_t start = phrase->tokens.all.items[first].span.start;
    return arena_copy(arena, phrase->text + start,
                      phrase->tokens.all.items[end - 1].span.end - start);
}
