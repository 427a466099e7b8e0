/* Finds which of many addresses share bits with one, without comparing each with each. */
#ifndef LIBST_LINT_ADDRESSES_H
#define LIBST_LINT_ADDRESSES_H

#include "sema/model.h"

typedef VEC(uint32_t) address_numbers;

/* Start from {.arena = ...}. Addresses are numbered from 0 as they are added. */
struct address_map {
    struct arena *arena;
    struct name_map cells; /* the entries that touch each run of bytes, or have one spelling */
    VEC(struct address_entry {
        const struct location *location;
        uint32_t search; /* the last one that found it */
    })
    entries;
    uint32_t searches;
    address_numbers found;
};

void address_map_add(struct address_map *map, const struct location *location);

/* Those that overlap it or are spelt like it, in rising order. Borrowed until the next search. */
address_numbers address_map_find(struct address_map *map, const struct location *location);

#endif
