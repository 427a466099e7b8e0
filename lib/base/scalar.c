#include "base/scalar.h"

#include <math.h>
#include <string.h>

_Static_assert(__BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__, "the image is read in the host's order");

static const struct {
    char name[12];
    uint32_t operands;
} ops[SCALAR_OP_COUNT] = {
#define SCALAR_OP(name, operands) {#name, operands},
#define SCALAR_FUNCTION(name, operands, c_function) {#name, operands},
#include "base/scalar_ops.def"
};

enum scalar_type scalar_integer_type(uint32_t size, bool is_signed)
{
    return (enum scalar_type)(SCALAR_S8 + 2 * __builtin_ctz(size) + !is_signed);
}

enum scalar_type scalar_raw_type(enum scalar_type type)
{
    return scalar_integer_type(scalar_size(type), false);
}

const char *scalar_type_name(enum scalar_type type)
{
    static const char names[SCALAR_TYPE_COUNT][5] = {"void", "bool", "s8",  "u8",  "s16", "u16",
                                                     "s32",  "u32",  "s64", "u64", "f32", "f64"};
    return names[type];
}

const char *scalar_op_name(enum scalar_op op)
{
    return ops[op].name;
}

uint32_t scalar_op_operands(enum scalar_op op)
{
    return ops[op].operands;
}

wide_int scalar_max(enum scalar_type type)
{
    return ((wide_int)1 << (scalar_width(type) - scalar_is_signed(type))) - 1;
}

wide_int scalar_min(enum scalar_type type)
{
    return scalar_is_signed(type) ? -scalar_max(type) - 1 : 0;
}

wide_int scalar_to_wide(enum scalar_type type, uint64_t bits)
{
    return scalar_is_signed(type) ? (wide_int)(int64_t)bits : (wide_int)bits;
}

uint64_t scalar_from_double(enum scalar_type type, double value)
{
    if (isnan(value))
        return type == SCALAR_F32 ? SCALAR_NAN_F32 : SCALAR_NAN_F64;
    if (type == SCALAR_F32)
        return (uint32_t)(union float_bits){.f32 = (float)value}.bits;
    return (union float_bits){.f64 = value}.bits;
}

uint64_t scalar_load(enum scalar_type type, const uint8_t *bytes)
{
    if (type == SCALAR_BOOL)
        return *bytes != 0;
    uint64_t bits = 0;
    memcpy(&bits, bytes, scalar_size(type));
    return scalar_wrap(type, bits);
}

void scalar_store(enum scalar_type type, uint8_t *bytes, uint64_t bits)
{
    memcpy(bytes, &bits, scalar_size(type));
}

static uint64_t convert(enum scalar_type type, enum scalar_type from, uint64_t bits)
{
    if (!scalar_is_float(from)) {
        wide_int whole = scalar_to_wide(from, bits);
        if (type == SCALAR_BOOL)
            return whole != 0;
        /* Through a double, a 64-bit integer would be rounded twice. */
        if (type == SCALAR_F32)
            return scalar_from_double(type, (float)whole);
        return type == SCALAR_F64 ? scalar_from_double(type, (double)whole)
                                  : scalar_wrap(type, bits);
    }

    double real = scalar_to_double(from, bits);
    if (type == SCALAR_BOOL)
        return real != 0;
    if (scalar_is_float(type))
        return scalar_from_double(type, real);
    if (isnan(real))
        return 0;
    if (real >= (double)scalar_max(type))
        return (uint64_t)scalar_max(type);
    return (uint64_t)(real <= (double)scalar_min(type) ? scalar_min(type) : (wide_int)real);
}

/* A double has more than twice a float's digits, so rounding these results again to F32 gives
 * what F32 arithmetic gives. */
static double apply_float(enum scalar_op op, double a, double b)
{
    switch (op) {
    case OP_NEG:
        return -a;
    case OP_ABS:
        return fabs(a);
    case OP_SQRT:
        return sqrt(a);
    case OP_ROUND_EVEN:
        return nearbyint(a);
    case OP_ROUND_AWAY:
        return round(a);
    case OP_ADD:
        return a + b;
    case OP_SUB:
        return a - b;
    case OP_MUL:
        return a * b;
    case OP_DIV:
        return a / b;
    case OP_MIN:
        return b < a ? b : a;
    case OP_MAX:
        return b > a ? b : a;
#define OPERANDS_1 a
#define OPERANDS_2 a, b
#define SCALAR_OP(name, operands)
#define SCALAR_FUNCTION(name, operands, c_function) \
    case OP_##name:                                 \
        return c_function(OPERANDS_##operands);
#include "base/scalar_ops.def"
    default:
        return NAN;
    }
}

static uint64_t rotate_left(enum scalar_type type, uint64_t bits, uint64_t count)
{
    uint32_t width = scalar_width(type);
    count %= width;
    return count == 0 ? bits : bits << count | scalar_low_bits(type, bits) >> (width - count);
}

static uint64_t apply_integer(enum scalar_op op, enum scalar_type type, uint64_t a, uint64_t b)
{
    wide_int x = scalar_to_wide(type, a);
    wide_int y = scalar_to_wide(type, b);
    switch (op) {
    case OP_NEG:
        return -a;
    case OP_ABS:
        return x < 0 ? -a : a;
    case OP_NOT:
        return ~a;
    case OP_BYTE_SWAP:
        return __builtin_bswap64(a) >> (64 - scalar_width(type));
    case OP_ADD:
        return a + b;
    case OP_SUB:
        return a - b;
    case OP_MUL:
        return a * b;
    case OP_DIV:
        return y == 0 ? 0 : (uint64_t)(x / y);
    case OP_REM:
        return y == 0 ? 0 : (uint64_t)(x % y);
    case OP_MIN:
        return y < x ? b : a;
    case OP_MAX:
        return y > x ? b : a;
    case OP_AND:
        return a & b;
    case OP_OR:
        return a | b;
    case OP_XOR:
        return a ^ b;
    case OP_SHL:
        return b < 64 ? a << b : 0;
    case OP_SHR:
        return (uint64_t)(x >> (b < 64 ? b : 64));
    case OP_ROL:
        return rotate_left(type, a, b);
    case OP_ROR:
        return rotate_left(type, a, -b);
    default:
        return 0;
    }
}

static bool compare(enum scalar_op op, enum scalar_type type, uint64_t a, uint64_t b)
{
    bool real = scalar_is_float(type);
    bool less = real ? scalar_to_double(type, a) < scalar_to_double(type, b)
                     : scalar_to_wide(type, a) < scalar_to_wide(type, b);
    bool greater = real ? scalar_to_double(type, a) > scalar_to_double(type, b)
                        : scalar_to_wide(type, a) > scalar_to_wide(type, b);
    bool equal = real ? scalar_to_double(type, a) == scalar_to_double(type, b) : a == b;
    switch (op) {
    case OP_EQ:
        return equal;
    case OP_NE:
        return !equal;
    case OP_LT:
        return less;
    case OP_LE:
        return less || equal;
    case OP_GT:
        return greater;
    default:
        return greater || equal;
    }
}

uint64_t scalar_apply(enum scalar_op op, enum scalar_type type, enum scalar_type from, uint64_t a,
                      uint64_t b, uint64_t c)
{
    if (op == OP_CONVERT)
        return convert(type, from, a);
    if (op == OP_BITCAST) {
        enum scalar_type real = scalar_is_float(type) ? type : from;
        return scalar_from_double(real, scalar_to_double(real, a));
    }
    if (op == OP_SELECT)
        return a ? b : c;
    if (scalar_op_compares(op))
        return compare(op, from, a, b);
    if (scalar_is_float(type))
        return scalar_from_double(
            type, apply_float(op, scalar_to_double(type, a), scalar_to_double(type, b)));
    return scalar_wrap(type, apply_integer(op, type, a, b));
}
