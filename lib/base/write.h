/* Writing to files. Past the process's limit on their size, the system would end the host with
 * SIGXFSZ; these fail with EFBIG instead. Both leave the reason for a failure in errno. */
#ifndef LIBST_BASE_WRITE_H
#define LIBST_BASE_WRITE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* To be asked before a file grows to that size by other means than write_at(). */
bool write_may_reach(uint64_t size);

bool write_at(int file, uint64_t place, const void *bytes, size_t length);

#endif
