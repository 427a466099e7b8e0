/* Memory that is dropped whole, and growable arrays inside it.
 *
 * Allocation never returns NULL: it jumps to the arena's `escape`. A public entry point sets that
 * with setjmp and returns ST_ERROR_MEMORY, so the passes between hold nothing but arena memory. */
#ifndef LIBST_BASE_ARENA_H
#define LIBST_BASE_ARENA_H

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>

#include "base/error.h"

enum { ARENA_ALIGNMENT = 8 };

/* To ASan a block is one allocation, so it is told which bytes are in use, with gaps between. */
#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
enum { ARENA_GAP = ARENA_ALIGNMENT };
#else
#define ASAN_POISON_MEMORY_REGION(bytes, size) ((void)0)
#define ASAN_UNPOISON_MEMORY_REGION(bytes, size) ((void)0)
enum { ARENA_GAP = 0 };
#endif

/* A zeroed arena is empty. */
struct arena {
    char *next, *end;
    struct arena_block *blocks;
    size_t block_size;
    jmp_buf *escape;
};

void *arena_alloc_slow(struct arena *arena, size_t size);

/* Zeroed, and aligned to ARENA_ALIGNMENT. */
static inline void *arena_alloc(struct arena *arena, size_t size)
{
    size_t room = (uintptr_t)arena->end - (uintptr_t)arena->next;
    if (size >= room || room - size <= ARENA_GAP)
        return arena_alloc_slow(arena, size);
    char *memory = arena->next;
    arena->next += (size + ARENA_GAP + ARENA_ALIGNMENT - 1) & ~(size_t)(ARENA_ALIGNMENT - 1);
    ASAN_UNPOISON_MEMORY_REGION(memory, size);
    return memory;
}

#define ARENA_NEW(arena, type) ((type *)arena_alloc((arena), sizeof(type)))
#define ARENA_ARRAY(arena, type, count) ((type *)arena_alloc((arena), sizeof(type) * (count)))

/* The copy is followed by a zero byte. */
char *arena_copy(struct arena *arena, const void *bytes, size_t length);
char *arena_strdup(struct arena *arena, const char *text);
char *arena_printf(struct arena *arena, const char *format, ...) PRINTF_LIKE(2);
char *arena_vprintf(struct arena *arena, const char *format, va_list arguments);

/* A terminated, valid UTF-8 copy of text as base/text.h reads it. */
char *arena_utf8(struct arena *arena, const char *text, size_t length);

/* Gives an empty arena a first block of about that size, where many small arenas would waste most
 * of the usual one. */
void arena_expect(struct arena *arena, size_t size);

/* Drops every allocation but keeps a block, so that scratch work stays in the cache. */
void arena_reset(struct arena *arena);
void arena_free(struct arena *arena);

/* A zeroed VEC is empty. Growing one moves its items, so keep indices rather than pointers. */
#define VEC(...)                  \
    struct {                      \
        __VA_ARGS__ *items;       \
        uint32_t count, capacity; \
    }

/* Returns `items`, moved to where `needed` of them fit. New room is not zeroed. */
void *arena_grow(struct arena *arena, void *items, size_t item_size, uint32_t *capacity,
                 size_t needed);

#define VEC_RESERVE(arena, vec, needed)                                                    \
    ((size_t)(needed) > (vec)->capacity                                                    \
         ? (void)((vec)->items =                                                           \
                      arena_grow((arena), (vec)->items, sizeof(__typeof__(*(vec)->items)), \
                                 &(vec)->capacity, (needed)))                              \
         : (void)0)

/* The item is evaluated first, so it may itself push to the same array. */
#define VEC_PUSH(arena, vec, ...)                              \
    do {                                                       \
        __typeof__(*(vec)->items) pushed_item = __VA_ARGS__;   \
        VEC_RESERVE((arena), (vec), (size_t)(vec)->count + 1); \
        (vec)->items[(vec)->count++] = pushed_item;            \
    } while (0)

#endif
