#include "base/name.h"

#include "base/ascii.h"
#include "base/text.h"

enum { LONGEST_GUESSED = 64 };

static uint32_t next_folded(const char **cursor, const char *end)
{
    uint8_t byte = (uint8_t) * *cursor;
    if (byte >= 0x80)
        return name_fold(text_next(cursor, end));
    ++*cursor;
    return name_fold(byte);
}

uint32_t name_hash(const char *text, size_t length)
{
    /* Clearing one bit is cheaper than name_fold(), and merges at least what name_fold() merges. */
    uint32_t hash = 0;
    for (const char *end = text + length; text < end;) {
        uint32_t character = (uint8_t)*text < 0x80 ? (uint8_t)*text++ : text_next(&text, end);
        hash = hash * 65 + (character & ~0x20u);
    }
    hash *= 0x9E3779B1u;
    return hash ^ hash >> 15;
}

bool name_equal_slow(struct name a, struct name b)
{
    const char *a_end = a.text + a.length;
    const char *b_end = b.text + b.length;
    while (a.text < a_end && b.text < b_end)
        if (next_folded(&a.text, a_end) != next_folded(&b.text, b_end))
            return false;
    return a.text == a_end && b.text == b_end;
}

bool name_is(struct name name, const char *word)
{
    for (uint32_t i = 0; i < name.length; i++)
        if (!word[i] || name_fold((uint8_t)name.text[i]) != name_fold((uint8_t)word[i]))
            return false;
    return !word[name.length];
}

static struct name_entry *find_slot(const struct name_map *map, struct name key)
{
    for (uint32_t i = key.hash;; i++) {
        struct name_entry *entry = &map->entries[i & (map->capacity - 1)];
        if (!entry->value || name_equal(entry->key, key))
            return entry;
    }
}

void *name_map_get(const struct name_map *map, struct name key)
{
    return map->count ? find_slot(map, key)->value : NULL;
}

void name_map_reserve(struct arena *arena, struct name_map *map, uint32_t count)
{
    uint32_t needed = count + count / 3 + 1;
    if (needed <= map->capacity)
        return;
    struct name_map grown = {.count = map->count, .capacity = 4};
    while (grown.capacity < needed)
        grown.capacity *= 2;
    grown.entries = ARENA_ARRAY(arena, struct name_entry, grown.capacity);
    for (uint32_t i = 0; i < map->capacity; i++)
        if (map->entries[i].value)
            *find_slot(&grown, map->entries[i].key) = map->entries[i];
    *map = grown;
}

void *name_map_add(struct arena *arena, struct name_map *map, struct name key, void *value)
{
    name_map_reserve(arena, map, map->count + 1);
    struct name_entry *entry = find_slot(map, key);
    if (entry->value)
        return entry->value;
    *entry = (struct name_entry){key, value};
    map->count++;
    return NULL;
}

static uint32_t smaller(uint32_t a, uint32_t b)
{
    return a < b ? a : b;
}

static bool same_letter(char a, char b)
{
    return name_fold((uint8_t)a) == name_fold((uint8_t)b);
}

/* Counts insertions, deletions, replacements and swaps of neighbours. Past `most` it gives up,
 * with some greater count. */
static uint32_t edit_distance(struct name a, struct name b, uint32_t most)
{
    uint8_t cost[LONGEST_GUESSED + 1][LONGEST_GUESSED + 1];
    for (uint32_t i = 0; i <= a.length; i++) {
        uint32_t least = UINT32_MAX;
        for (uint32_t j = 0; j <= b.length; j++) {
            uint32_t best = i + j;
            if (i > 0 && j > 0)
                best = smaller(smaller(cost[i - 1][j], cost[i][j - 1]) + 1,
                               cost[i - 1][j - 1] + !same_letter(a.text[i - 1], b.text[j - 1]));
            if (i > 1 && j > 1 && same_letter(a.text[i - 1], b.text[j - 2]) &&
                same_letter(a.text[i - 2], b.text[j - 1]))
                best = smaller(best, cost[i - 2][j - 2] + 1u);
            cost[i][j] = (uint8_t)best;
            least = smaller(least, best);
        }
        if (least > most)
            return least;
    }
    return cost[a.length][b.length];
}

void name_guess_offer(struct name_guess *guess, struct name candidate)
{
    if (guess->collect) {
        guess->collect(guess->context, candidate);
        return;
    }
    uint32_t length = guess->wanted.length;
    uint32_t allowed = guess->best.text ? guess->distance - 1 : (length + 1) / 3;
    if (allowed == 0 || length > LONGEST_GUESSED || candidate.length > LONGEST_GUESSED ||
        candidate.length > length + allowed || length > candidate.length + allowed)
        return;
    uint32_t distance = edit_distance(guess->wanted, candidate, allowed);
    if (distance > 0 && distance <= allowed && distance < length) {
        guess->best = candidate;
        guess->distance = distance;
    }
}

void name_guess_offer_all(struct name_guess *guess, const struct name_map *map)
{
    for (uint32_t i = 0; i < map->capacity; i++)
        if (map->entries[i].value)
            name_guess_offer(guess, map->entries[i].key);
}

bool name_needs_quotes(struct name name)
{
    for (uint32_t i = 0; i < name.length; i++) {
        uint8_t c = (uint8_t)name.text[i];
        bool is_letter = ascii_isalpha(c) || c == '_' || c >= 0x80;
        if (!is_letter && (i == 0 || !ascii_isdigit(c)))
            return true;
    }
    return false;
}
