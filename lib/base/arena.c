#include "base/arena.h"

#include <stdio.h>
#include <stdlib.h>

#include "base/text.h"

enum {
    FIRST_BLOCK = 8 << 10,
    LARGEST_BLOCK = 4 << 20,
    /* From this size an array has a block of its own, which realloc grows without waste. */
    OWN_BLOCK = 4 << 10,
};

struct arena_block {
    struct arena_block *next, **link;
    char bytes[];
};

static _Noreturn void escape(struct arena *arena)
{
    longjmp(*arena->escape, 1);
}

static void link_block(struct arena_block *block)
{
    *block->link = block;
    if (block->next)
        block->next->link = &block->next;
}

/* The list hangs off a heap head and not off the arena, so that an arena can be moved. */
static char *add_block(struct arena *arena, size_t size)
{
    if (!arena->blocks)
        arena->blocks = calloc(1, sizeof *arena->blocks);
    struct arena_block *block = NULL;
    if (arena->blocks && size < PTRDIFF_MAX - sizeof *block)
        block = calloc(1, sizeof *block + size);
    if (!block)
        escape(arena);
    block->next = arena->blocks->next;
    block->link = &arena->blocks->next;
    link_block(block);
    return block->bytes;
}

static struct arena_block *block_of(void *bytes)
{
    return (struct arena_block *)((char *)bytes - offsetof(struct arena_block, bytes));
}

void *arena_alloc_slow(struct arena *arena, size_t size)
{
    if (size >= OWN_BLOCK - ARENA_GAP)
        return add_block(arena, size);

    size_t block_size = arena->block_size ? arena->block_size : FIRST_BLOCK / 2;
    if (block_size < LARGEST_BLOCK)
        block_size *= 2;
    if (block_size <= size + ARENA_GAP)
        block_size = OWN_BLOCK;
    char *memory = add_block(arena, block_size);
    arena->block_size = block_size;
    arena->end = memory + block_size;
    arena->next = memory;
    ASAN_POISON_MEMORY_REGION(memory, block_size);
    return arena_alloc(arena, size);
}

void arena_expect(struct arena *arena, size_t size)
{
    size_t half = (size < LARGEST_BLOCK ? size : LARGEST_BLOCK) / 2;
    arena->block_size = half - half % ARENA_ALIGNMENT + ARENA_ALIGNMENT;
}

void *arena_grow(struct arena *arena, void *items, size_t item_size, uint32_t *capacity,
                 size_t needed)
{
    size_t count = *capacity < 2 ? 4 : (size_t)*capacity * 2;
    if (count < needed)
        count = needed;
    if (count > UINT32_MAX)
        escape(arena);

    size_t old_size = *capacity * item_size;
    size_t size = count * item_size;
    void *moved = NULL;
    if (old_size >= OWN_BLOCK) {
        struct arena_block *block = realloc(block_of(items), sizeof *block + size);
        if (!block)
            escape(arena);
        link_block(block);
        moved = block->bytes;
    } else {
        moved = size >= OWN_BLOCK ? add_block(arena, size) : arena_alloc(arena, size);
        if (old_size > 0)
            memcpy(moved, items, old_size);
        ASAN_POISON_MEMORY_REGION(items, old_size);
    }
    *capacity = (uint32_t)count;
    return moved;
}

char *arena_copy(struct arena *arena, const void *bytes, size_t length)
{
    char *copy = arena_alloc(arena, length + 1);
    if (length > 0)
        memcpy(copy, bytes, length);
    return copy;
}

char *arena_strdup(struct arena *arena, const char *text)
{
    return arena_copy(arena, text, strlen(text));
}

char *arena_vprintf(struct arena *arena, const char *format, va_list arguments)
{
    va_list again;
    va_copy(again, arguments);
    int length = vsnprintf(NULL, 0, format, again);
    va_end(again);
    if (length < 0)
        escape(arena);
    char *text = arena_alloc(arena, (size_t)length + 1);
    (void)vsnprintf(text, (size_t)length + 1, format, arguments);
    return text;
}

char *arena_printf(struct arena *arena, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = arena_vprintf(arena, format, arguments);
    va_end(arguments);
    return text;
}

char *arena_utf8(struct arena *arena, const char *text, size_t length)
{
    size_t size = text_to_utf8(NULL, 0, text, length) + 1;
    char *copy = arena_alloc(arena, size);
    text_to_utf8(copy, size, text, length);
    return copy;
}

static void free_blocks_except(struct arena_block *block, const struct arena_block *kept)
{
    while (block) {
        struct arena_block *next = block->next;
        if (block != kept)
            free(block);
        block = next;
    }
}

void arena_reset(struct arena *arena)
{
    if (!arena->end) {
        arena_free(arena);
        return;
    }
    char *start = arena->end - arena->block_size;
    struct arena_block *kept = block_of(start);
    free_blocks_except(arena->blocks->next, kept);
    kept->next = NULL;
    kept->link = &arena->blocks->next;
    link_block(kept);
    size_t used = (size_t)(arena->next - start);
    ASAN_UNPOISON_MEMORY_REGION(start, used);
    memset(start, 0, used);
    ASAN_POISON_MEMORY_REGION(start, used);
    arena->next = start;
}

void arena_free(struct arena *arena)
{
    free_blocks_except(arena->blocks, NULL);
    *arena = (struct arena){.escape = arena->escape};
}
