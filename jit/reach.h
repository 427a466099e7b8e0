/* Which bytes of the image an access may touch, as far as that is known before the program runs. */
#ifndef JIT_REACH_H
#define JIT_REACH_H

#include "ir/ir.h"

struct translator;

/* `size` bytes, `offset` from the origin. That stands for the start of the image, or for the value
 * of a parameter that is never set. Without an origin the bytes may be anywhere. */
struct reach {
    const void *origin;
    uint64_t offset, size;
};

/* The bytes from the address that a U32 expression gives. */
struct reach reach_of_address(struct translator *t, ir_ref address, uint64_t size);

/* Of one of the statement's IR_LOAD expressions, which may name a block or the place written. */
struct reach reach_of_access(struct translator *t, const struct ir_stmt *stmt,
                             const struct ir_expr *load);

/* Leaves out the place's index. */
struct reach reach_of_start(struct translator *t, struct ir_place place, uint64_t size);

static inline bool reach_may_overlap(struct reach a, struct reach b)
{
    return !a.origin || a.origin != b.origin ||
           (a.offset < b.offset + b.size && b.offset < a.offset + a.size);
}

static inline bool reach_is_same(struct reach a, struct reach b)
{
    return a.origin && a.origin == b.origin && a.offset == b.offset && a.size == b.size;
}

#endif
