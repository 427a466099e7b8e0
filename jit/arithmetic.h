/* The operations of base/scalar_ops.def as code. */
#ifndef JIT_ARITHMETIC_H
#define JIT_ARITHMETIC_H

#include "emit.h"

/* `type` is the result's. */
struct value arithmetic_apply(struct emitter *e, enum scalar_op op, enum scalar_type type,
                              const struct value *operands);

/* The float, or the canonical NaN if it is any NaN. */
struct value arithmetic_canonical(struct emitter *e, struct value real);

#endif
