/* Each operation must give what scalar_apply gives, whether GCC folds it or the processor runs it.
 * So no operand may reach a case that C leaves undefined: those are branched around. Signed
 * overflow is the exception, which -fwrapv defines. */
#include "arithmetic.h"

#include <float.h>
#include <math.h>

static uint32_t width_of(enum scalar_type type)
{
    return 8 * scalar_size(type);
}

static enum scalar_type unsigned_like(enum scalar_type type)
{
    return scalar_integer_type(scalar_size(type), false);
}

static struct value zero_like(struct emitter *e, struct value x)
{
    return emit_constant(e, x.type, 0);
}

static struct value is_nan(struct emitter *e, struct value kept)
{
    return emit_compare(e, GCC_JIT_COMPARISON_NE, kept, kept);
}

static struct value float_builtin(struct emitter *e, const char *for_f32, const char *for_f64,
                                  struct value x, const struct value *y)
{
    gcc_jit_rvalue *arguments[] = {x.tree, y ? y->tree : NULL};
    const char *name = x.type == SCALAR_F32 ? for_f32 : for_f64;
    return emit_builtin(e, name, x.type, arguments, y ? 2 : 1);
}

/* From 1 / epsilon on, floats are whole. Adding that to a smaller one rounds it, ties to even. */
static struct value round_whole(struct emitter *e, struct value x, bool ties_away)
{
    x = emit_keep(e, x);
    struct value big = emit_real(e, x.type, 1 / (x.type == SCALAR_F32 ? FLT_EPSILON : DBL_EPSILON));
    struct value size = emit_keep(e, emit_unary(e, GCC_JIT_UNARY_OP_ABS, x));
    struct value whole = emit_binary(e, GCC_JIT_BINARY_OP_PLUS, size, big);
    whole = emit_keep(e, emit_binary(e, GCC_JIT_BINARY_OP_MINUS, whole, big));
    if (ties_away) {
        struct value lost = emit_binary(e, GCC_JIT_BINARY_OP_MINUS, size, whole);
        struct value tie = emit_compare(e, GCC_JIT_COMPARISON_EQ, lost, emit_real(e, x.type, 0.5));
        struct value next = emit_binary(e, GCC_JIT_BINARY_OP_PLUS, whole, emit_real(e, x.type, 1));
        whole = emit_choice(e, tie, UNLIKELY, next, whole);
    }
    return emit_choice(e, emit_compare(e, GCC_JIT_COMPARISON_LT, size, big), LIKELY,
                       float_builtin(e, "copysignf", "copysign", whole, &x), x);
}

/* Goes to `after` with result = x if the condition holds. */
static void settle_if(struct emitter *e, struct value condition, enum odds odds,
                      struct variable result, struct value x, gcc_jit_block *after)
{
    gcc_jit_block *otherwise = emit_new_block(e);
    emit_branch(e, otherwise, condition, false, odds == LIKELY ? UNLIKELY : EVEN_ODDS);
    emit_assign(e, result, x);
    emit_jump(e, after);
    emit_enter(e, otherwise);
}

static struct value saturate(struct emitter *e, enum scalar_type type, struct value x)
{
    x = emit_keep(e, x);
    struct value zero = zero_like(e, x);
    /* A power of two, so it is exact in either float type. */
    struct value limit = emit_real(e, x.type, (double)(scalar_max(type) + 1));
    struct value fits =
        emit_compare(e, GCC_JIT_COMPARISON_LT, emit_unary(e, GCC_JIT_UNARY_OP_ABS, x), limit);
    if (!scalar_is_signed(type))
        fits = emit_binary(e, GCC_JIT_BINARY_OP_BITWISE_AND, fits,
                           emit_compare(e, GCC_JIT_COMPARISON_GE, x, zero));

    struct variable result = emit_local(e, type);
    gcc_jit_block *after = emit_new_block(e);
    settle_if(e, fits, LIKELY, result, emit_cast(e, type, x), after);
    settle_if(e, emit_compare(e, GCC_JIT_COMPARISON_GT, x, zero), EVEN_ODDS, result,
              emit_constant(e, type, (uint64_t)scalar_max(type)), after);
    settle_if(e, emit_compare(e, GCC_JIT_COMPARISON_LT, x, zero), EVEN_ODDS, result,
              emit_constant(e, type, (uint64_t)scalar_min(type)), after);
    emit_assign(e, result, emit_constant(e, type, 0));
    emit_enter(e, after);
    return emit_read(result);
}

static struct value convert(struct emitter *e, enum scalar_type type, struct value x)
{
    if (type == x.type)
        return x;
    if (type == SCALAR_BOOL)
        return emit_compare_const(e, GCC_JIT_COMPARISON_NE, x, 0);
    if (scalar_is_float(x.type) && !scalar_is_float(type))
        return saturate(e, type, x);
    return emit_cast(e, type, x.type == SCALAR_BOOL ? emit_cast(e, SCALAR_U8, x) : x);
}

struct value arithmetic_canonical(struct emitter *e, struct value real)
{
    real = emit_keep(e, real);
    return emit_choice(e, is_nan(e, real), UNLIKELY, emit_real(e, real.type, NAN), real);
}

static struct value bitcast(struct emitter *e, enum scalar_type type, struct value x)
{
    if (scalar_is_float(x.type))
        return emit_reinterpret(e, type, arithmetic_canonical(e, x));
    return arithmetic_canonical(e, emit_reinterpret(e, type, x));
}

/* For a divisor of 0 or -1 the quotient is the product, and the remainder is 0. */
static struct value divide(struct emitter *e, enum scalar_op op, struct value x, struct value y)
{
    enum gcc_jit_binary_op gcc_op =
        op == OP_DIV ? GCC_JIT_BINARY_OP_DIVIDE : GCC_JIT_BINARY_OP_MODULO;
    bool is_signed = scalar_is_signed(x.type);
    if (scalar_is_float(x.type) || (y.is_constant && y.bits + is_signed > is_signed))
        return emit_binary(e, gcc_op, x, y);

    x = emit_keep(e, x);
    y = emit_keep(e, y);
    struct value moved = emit_binary_const(e, GCC_JIT_BINARY_OP_PLUS,
                                           emit_cast(e, unsigned_like(y.type), y), is_signed);
    struct value ordinary = emit_compare_const(e, GCC_JIT_COMPARISON_GT, moved, is_signed);
    return emit_choice(e, ordinary, LIKELY, emit_binary(e, gcc_op, x, y),
                       op == OP_DIV ? emit_binary(e, GCC_JIT_BINARY_OP_MULT, x, y)
                                    : zero_like(e, x));
}

static struct value shift(struct emitter *e, enum scalar_op op, struct value x, struct value count)
{
    enum gcc_jit_binary_op gcc_op =
        op == OP_SHL ? GCC_JIT_BINARY_OP_LSHIFT : GCC_JIT_BINARY_OP_RSHIFT;
    uint32_t width = width_of(x.type);
    if (count.is_constant && count.bits < width)
        return emit_binary_const(e, gcc_op, x, count.bits);

    x = emit_keep(e, x);
    count = emit_keep(e, count);
    bool fills = op == OP_SHR && scalar_is_signed(x.type);
    struct value within = emit_compare_const(e, GCC_JIT_COMPARISON_LT, count, width);
    return emit_choice(e, within, LIKELY, emit_binary(e, gcc_op, x, emit_cast(e, x.type, count)),
                       fills ? emit_binary_const(e, gcc_op, x, width - 1) : zero_like(e, x));
}

static struct value shift_modulo(struct emitter *e, enum gcc_jit_binary_op op, struct value x,
                                 struct value count)
{
    count = emit_binary_const(e, GCC_JIT_BINARY_OP_BITWISE_AND, count, width_of(x.type) - 1);
    return emit_binary(e, op, x, emit_cast(e, x.type, count));
}

static struct value rotate(struct emitter *e, enum scalar_op op, struct value x, struct value count)
{
    struct value bits = emit_keep(e, emit_cast(e, unsigned_like(x.type), x));
    count = emit_keep(e, count);
    struct value back = emit_unary(e, GCC_JIT_UNARY_OP_MINUS, count);
    struct value high =
        shift_modulo(e, GCC_JIT_BINARY_OP_LSHIFT, bits, op == OP_ROL ? count : back);
    struct value low = shift_modulo(e, GCC_JIT_BINARY_OP_RSHIFT, bits, op == OP_ROL ? back : count);
    return emit_cast(e, x.type, emit_binary(e, GCC_JIT_BINARY_OP_BITWISE_OR, high, low));
}

static struct value swap_bytes(struct emitter *e, struct value x)
{
    if (scalar_size(x.type) == 1)
        return x;
    const char *name = width_of(x.type) == 16   ? "bswap16"
                       : width_of(x.type) == 32 ? "bswap32"
                                                : "bswap64";
    struct value bits = emit_cast(e, unsigned_like(x.type), x);
    return emit_builtin(e, name, x.type, &bits.tree, 1);
}

static struct value absolute(struct emitter *e, struct value x)
{
    bool has_sign = scalar_is_float(x.type) || scalar_is_signed(x.type);
    return has_sign ? emit_unary(e, GCC_JIT_UNARY_OP_ABS, x) : x;
}

static struct value extreme(struct emitter *e, enum gcc_jit_comparison op, struct value x,
                            struct value y)
{
    x = emit_keep(e, x);
    y = emit_keep(e, y);
    return emit_choice(e, emit_compare(e, op, y, x), EVEN_ODDS, y, x);
}

static struct value call_function(struct emitter *e, enum scalar_op op,
                                  const struct value *operands)
{
    gcc_jit_rvalue *arguments[] = {operands[0].tree, operands[1].tree};
    return emit_host_call(e, NATIVE_FUNCTIONS + op, SCALAR_F64, arguments, scalar_op_operands(op));
}

static const enum gcc_jit_binary_op plain_binaries[] = {
    [OP_ADD] = GCC_JIT_BINARY_OP_PLUS,      [OP_SUB] = GCC_JIT_BINARY_OP_MINUS,
    [OP_MUL] = GCC_JIT_BINARY_OP_MULT,      [OP_AND] = GCC_JIT_BINARY_OP_BITWISE_AND,
    [OP_OR] = GCC_JIT_BINARY_OP_BITWISE_OR, [OP_XOR] = GCC_JIT_BINARY_OP_BITWISE_XOR,
};

static const enum gcc_jit_comparison comparisons[] = {
    [OP_EQ] = GCC_JIT_COMPARISON_EQ, [OP_NE] = GCC_JIT_COMPARISON_NE,
    [OP_LT] = GCC_JIT_COMPARISON_LT, [OP_LE] = GCC_JIT_COMPARISON_LE,
    [OP_GT] = GCC_JIT_COMPARISON_GT, [OP_GE] = GCC_JIT_COMPARISON_GE,
};

struct value arithmetic_apply(struct emitter *e, enum scalar_op op, enum scalar_type type,
                              const struct value *operands)
{
    struct value x = operands[0];
    struct value y = operands[1];
    switch (op) {
    case OP_NEG:
        return emit_unary(e, GCC_JIT_UNARY_OP_MINUS, x);
    case OP_ABS:
        return absolute(e, x);
    case OP_NOT:
        return emit_unary(e, GCC_JIT_UNARY_OP_BITWISE_NEGATE, x);
    case OP_BYTE_SWAP:
        return swap_bytes(e, x);
    case OP_SQRT:
        return float_builtin(e, "sqrtf", "sqrt", x, NULL);
    case OP_ROUND_EVEN:
    case OP_ROUND_AWAY:
        return round_whole(e, x, op == OP_ROUND_AWAY);
    case OP_CONVERT:
        return convert(e, type, x);
    case OP_BITCAST:
        return bitcast(e, type, x);
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_AND:
    case OP_OR:
    case OP_XOR:
        return emit_binary(e, plain_binaries[op], x, y);
    case OP_DIV:
    case OP_REM:
        return divide(e, op, x, y);
    case OP_MIN:
        return extreme(e, GCC_JIT_COMPARISON_LT, x, y);
    case OP_MAX:
        return extreme(e, GCC_JIT_COMPARISON_GT, x, y);
    case OP_SHL:
    case OP_SHR:
        return shift(e, op, x, y);
    case OP_ROL:
    case OP_ROR:
        return rotate(e, op, x, y);
    case OP_EQ:
    case OP_NE:
    case OP_LT:
    case OP_LE:
    case OP_GT:
    case OP_GE:
        return emit_compare(e, comparisons[op], x, y);
    case OP_SELECT:
        y = emit_keep(e, y);
        return emit_choice(e, x, EVEN_ODDS, y, emit_keep(e, operands[2]));
#define SCALAR_OP(name, operands)
#define SCALAR_FUNCTION(name, operands, c_function) case OP_##name:
#include "base/scalar_ops.def"
    case SCALAR_OP_COUNT:
        break;
    }
    return call_function(e, op, operands);
}
