/* Machine scalars and the operations on them: the one definition of arithmetic, which constant
 * folding uses directly and every engine must match bit for bit.
 *
 * A value is held in 64 bits: integers sign- or zero-extended by their type, BOOL as 0 or 1, and
 * floats as their IEEE bits, zero-extended. Every operation is total. Which NaN an operation gives
 * is unspecified, and nothing but BITCAST can tell. */
#ifndef LIBST_BASE_SCALAR_H
#define LIBST_BASE_SCALAR_H

#include <stdbool.h>
#include <stdint.h>

/* Holds every ST integer, and every time as nanoseconds. */
__extension__ typedef __int128 wide_int __attribute__((aligned(8)));

enum scalar_type {
    SCALAR_VOID,
    SCALAR_BOOL,
    SCALAR_S8,
    SCALAR_U8,
    SCALAR_S16,
    SCALAR_U16,
    SCALAR_S32,
    SCALAR_U32,
    SCALAR_S64,
    SCALAR_U64,
    SCALAR_F32,
    SCALAR_F64,
    SCALAR_TYPE_COUNT
};

enum scalar_op {
#define SCALAR_OP(name, operands) OP_##name,
#define SCALAR_FUNCTION(name, operands, c_function) OP_##name,
#include "base/scalar_ops.def"
    SCALAR_OP_COUNT
};

#define SCALAR_NAN_F32 UINT32_C(0x7FC00000)
#define SCALAR_NAN_F64 UINT64_C(0x7FF8000000000000)

static inline uint32_t scalar_size(enum scalar_type type)
{
    static const uint8_t sizes[SCALAR_TYPE_COUNT] = {0, 1, 1, 1, 2, 2, 4, 4, 8, 8, 4, 8};
    return sizes[type];
}

static inline bool scalar_is_float(enum scalar_type type)
{
    return type >= SCALAR_F32;
}

static inline bool scalar_is_integer(enum scalar_type type)
{
    return type >= SCALAR_S8 && type <= SCALAR_U64;
}

static inline bool scalar_is_signed(enum scalar_type type)
{
    return scalar_is_integer(type) && (type - SCALAR_S8) % 2 == 0;
}

static inline bool scalar_op_compares(enum scalar_op op)
{
    return op >= OP_EQ && op <= OP_GE;
}

/* `size` is 1, 2, 4 or 8. */
enum scalar_type scalar_integer_type(uint32_t size, bool is_signed);

/* The unsigned integer type of the same size. */
enum scalar_type scalar_raw_type(enum scalar_type type);

const char *scalar_type_name(enum scalar_type type);
const char *scalar_op_name(enum scalar_op op);
uint32_t scalar_op_operands(enum scalar_op op);

/* For BOOL and the integer types. */
wide_int scalar_min(enum scalar_type type);
wide_int scalar_max(enum scalar_type type);
wide_int scalar_to_wide(enum scalar_type type, uint64_t bits);

static inline uint32_t scalar_width(enum scalar_type type)
{
    return type <= SCALAR_BOOL ? 1 : 8 * scalar_size(type);
}

static inline uint64_t scalar_low_bits(enum scalar_type type, uint64_t bits)
{
    return bits & UINT64_MAX >> (64 - scalar_width(type));
}

static inline uint64_t scalar_wrap(enum scalar_type type, uint64_t bits)
{
    uint64_t sign = (uint64_t)scalar_is_signed(type) << (scalar_width(type) - 1);
    return (scalar_low_bits(type, bits) ^ sign) - sign;
}

union float_bits {
    uint64_t bits;
    float f32;
    double f64;
};

/* For the float types. */
static inline double scalar_to_double(enum scalar_type type, uint64_t bits)
{
    union float_bits value = {bits};
    return type == SCALAR_F32 ? value.f32 : value.f64;
}

/* Rounds to nearest. */
uint64_t scalar_from_double(enum scalar_type type, double value);

/* Little-endian and unaligned. A BOOL loads as byte != 0. */
uint64_t scalar_load(enum scalar_type type, const uint8_t *bytes);
void scalar_store(enum scalar_type type, uint8_t *bytes, uint64_t bits);

/* `type` is the result's and `from` the first operand's. Unused operands are ignored. */
uint64_t scalar_apply(enum scalar_op op, enum scalar_type type, enum scalar_type from, uint64_t a,
                      uint64_t b, uint64_t c);

#endif
