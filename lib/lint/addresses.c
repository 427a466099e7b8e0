/* An address is listed under its spelling, and under each cell of its area that it touches. */
#include "lint/addresses.h"

#include <stdio.h>
#include <stdlib.h>

enum { CELL_BYTES = 16, KEY_SIZE = 16 };

static uint32_t cell_count(const struct location *location)
{
    uint32_t last = location->offset + (location->size > 0 ? location->size - 1 : 0);
    return location->in_area ? last / CELL_BYTES - location->offset / CELL_BYTES + 1 : 0;
}

/* Key 0 is the spelling. The others are cells, and borrow `room`. */
static struct name key_of(char room[static KEY_SIZE], const struct location *location, uint32_t key)
{
    if (key == 0)
        return name_of(location->text);
    (void)snprintf(room, KEY_SIZE, "%c%u", location->area, location->offset / CELL_BYTES + key - 1);
    return name_of(room);
}

void address_map_add(struct address_map *map, const struct location *location)
{
    for (uint32_t i = 0; i <= cell_count(location); i++) {
        char room[KEY_SIZE];
        struct name key = key_of(room, location, i);
        address_numbers *listed = name_map_get(&map->cells, key);
        if (!listed) {
            listed = ARENA_NEW(map->arena, address_numbers);
            key.text = arena_copy(map->arena, key.text, key.length);
            name_map_add(map->arena, &map->cells, key, listed);
        }
        VEC_PUSH(map->arena, listed, map->entries.count);
    }
    VEC_PUSH(map->arena, &map->entries, {location, 0});
}

static int rising(const void *left, const void *right)
{
    uint32_t a = *(const uint32_t *)left;
    uint32_t b = *(const uint32_t *)right;
    return (a > b) - (a < b);
}

address_numbers address_map_find(struct address_map *map, const struct location *location)
{
    map->found.count = 0;
    map->searches++;
    for (uint32_t i = 0; i <= cell_count(location); i++) {
        char room[KEY_SIZE];
        const address_numbers *listed = name_map_get(&map->cells, key_of(room, location, i));
        for (uint32_t j = 0; listed && j < listed->count; j++) {
            struct address_entry *entry = &map->entries.items[listed->items[j]];
            if (entry->search == map->searches ||
                (i > 0 && !locations_overlap(entry->location, location)))
                continue;
            entry->search = map->searches;
            VEC_PUSH(map->arena, &map->found, listed->items[j]);
        }
    }
    if (map->found.count > 1)
        qsort(map->found.items, map->found.count, sizeof *map->found.items, rising);
    return map->found;
}
