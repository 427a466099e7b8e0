/* How an S7 lays out a value in a block with standard access, which overlays and Serialize show.
 * Positions and sizes are in bits; a size of 0 means that the type has no such form. */
#ifndef LIBST_SEMA_S7_LAYOUT_H
#define LIBST_SEMA_S7_LAYOUT_H

#include "sema/model.h"

uint64_t s7_size(const struct type *type);
uint64_t s7_stride(const struct type *element);
uint64_t s7_align(uint64_t position, const struct type *type);

#endif
