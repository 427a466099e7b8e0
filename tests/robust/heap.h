/* Stands in for the process's allocator. Unlike the linker's wrapping in allocations.h, that also
 * reaches libc, cJSON, expat and minizip. For programs with one thread. */
#ifndef TESTS_ROBUST_HEAP_H
#define TESTS_ROBUST_HEAP_H

/* How many succeed before the one that fails. It is negative after that. */
extern long heap_successes_left;

/* The code that asked for the last allocation that failed. */
extern const void *heap_failed_caller;

/* Blocks, or bytes under ASan. */
long heap_in_use(void);

#endif
