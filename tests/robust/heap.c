#include "heap.h"

#include <errno.h>
#include <stdbool.h>
#include <stdlib.h>

/* ASan allocates before it can check anything. */
#define UNCHECKED __attribute__((no_sanitize("address", "undefined")))

/* glibc and ASan fix these names. */
/* NOLINTBEGIN(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name) */
#ifdef __SANITIZE_ADDRESS__
#define REAL(name) __interceptor_##name
size_t __sanitizer_get_current_allocated_bytes(void);
#else
#define REAL(name) __libc_##name
#endif

void *REAL(malloc)(size_t size);
void *REAL(calloc)(size_t count, size_t size);
void *REAL(realloc)(void *memory, size_t size);
void REAL(free)(void *memory);

long heap_successes_left = -1;
const void *heap_failed_caller;
static long blocks;

long heap_in_use(void)
{
#ifdef __SANITIZE_ADDRESS__
    return (long)__sanitizer_get_current_allocated_bytes();
#else
    return blocks;
#endif
}

UNCHECKED static bool fails(const void *caller)
{
    if (heap_successes_left-- != 0)
        return false;
    heap_failed_caller = caller;
    errno = ENOMEM;
    return true;
}

UNCHECKED static void *counted(void *memory)
{
    blocks += memory != NULL;
    return memory;
}

UNCHECKED void *malloc(size_t size)
{
    return fails(__builtin_return_address(0)) ? NULL : counted(REAL(malloc)(size));
}

UNCHECKED void *calloc(size_t count, size_t size)
{
    return fails(__builtin_return_address(0)) ? NULL : counted(REAL(calloc)(count, size));
}

UNCHECKED void *realloc(void *memory, size_t size)
{
    if (fails(__builtin_return_address(0)))
        return NULL;
    void *moved = REAL(realloc)(memory, size);
    return memory ? moved : counted(moved);
}

UNCHECKED void free(void *memory)
{
    blocks -= memory != NULL;
    REAL(free)(memory);
}
/* NOLINTEND(bugprone-reserved-identifier,readability-inconsistent-declaration-parameter-name) */
