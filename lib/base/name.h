/* Identifiers, which ignore case and the encoding they were saved in, and maps keyed by them. */
#ifndef LIBST_BASE_NAME_H
#define LIBST_BASE_NAME_H

#include <stdbool.h>

#include "base/arena.h"

/* Borrows its text, which is not terminated. */
struct name {
    const char *text;
    uint32_t length, hash;
};

/* For "%.*s". */
#define NAME_ARGS(name) (int)(name).length, (name).text

/* Folds ASCII and Latin-1, the letters that Windows-1252 sources can hold in both cases. */
static inline uint32_t name_fold(uint32_t character)
{
    bool lower = character - 'a' < 26 || (character - 0xE0 < 0x1F && character != 0xF7);
    return lower ? character - 0x20 : character;
}

uint32_t name_hash(const char *text, size_t length);
bool name_equal_slow(struct name a, struct name b);

static inline struct name name_make(const char *text, size_t length)
{
    return (struct name){text, (uint32_t)length, name_hash(text, length)};
}

static inline struct name name_of(const char *text)
{
    return name_make(text, strlen(text));
}

static inline bool name_equal(struct name a, struct name b)
{
    return a.hash == b.hash && ((a.length == b.length && memcmp(a.text, b.text, a.length) == 0) ||
                                name_equal_slow(a, b));
}

/* Heeds case and encoding, and needs no hash. */
static inline bool name_same_bytes(struct name a, struct name b)
{
    return a.length == b.length && memcmp(a.text, b.text, a.length) == 0;
}

/* A terminated copy, for messages and the public API. */
static inline char *name_to_utf8(struct arena *arena, struct name name)
{
    return arena_utf8(arena, name.text, name.length);
}

/* Compares with an ASCII word. */
bool name_is(struct name name, const char *word);

/* An SCL name in quotes may have blanks and signs, or start with a digit. */
bool name_needs_quotes(struct name name);

/* A zeroed map is empty. Values are never NULL. */
struct name_map {
    struct name_entry {
        struct name key;
        void *value;
    } * entries;
    uint32_t count, capacity;
};

void *name_map_get(const struct name_map *map, struct name key);

/* Adds the value unless the key is taken, and returns the earlier value or NULL. */
void *name_map_add(struct arena *arena, struct name_map *map, struct name key, void *value);
void name_map_reserve(struct arena *arena, struct name_map *map, uint32_t count);

/* Finds the likeliest correction of a misspelt name: offer every candidate, then read `best`,
 * whose text is NULL when nothing was close. Start from {.wanted = name}. */
struct name_guess {
    struct name wanted, best;
    uint32_t distance;

    /* If set, it is told every candidate instead. */
    void (*collect)(void *context, struct name candidate);
    void *context;
};

void name_guess_offer(struct name_guess *guess, struct name candidate);
void name_guess_offer_all(struct name_guess *guess, const struct name_map *map);

#endif
