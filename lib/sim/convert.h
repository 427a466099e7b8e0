/* Between the bytes of a scalar in the image and an st_value. */
#ifndef LIBST_SIM_CONVERT_H
#define LIBST_SIM_CONVERT_H

#include "sim/sim.h"

/* NONE for an array or record. */
st_value_kind convert_kind(const struct shape *shape);

/* Text borrows the simulator's buffer. Fails only for lack of memory. */
st_status convert_load(st_value *out, const st_var *var);

/* Makes values of scalars that are not text. Each comes with its own bits, and no others, in
 * `natural`. */
void convert_in_place(st_value *values, size_t count, const struct shape *shape);

static inline bool shape_is_text(const struct shape *shape)
{
    return shape->kind == SHAPE_CHAR || shape->kind == SHAPE_STRING;
}

/* The bits to store in a scalar that is not text. */
st_status convert_to_bits(uint64_t *out, const struct shape *shape, const st_value *value,
                          st_error *error);

/* The bytes to store in a character or string, with a string's terminator. They live in `arena`. */
st_status convert_to_characters(st_text *out, struct arena *arena, const struct shape *shape,
                                const st_value *value, st_error *error);

#endif
