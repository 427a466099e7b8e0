/* The arithmetic, bit and conversion functions. */
#include <math.h>

#include "sema/builtin.h"

struct expr *builtin_operator(struct builtin_call *call)
{
    struct expr *result = builtin_argument(call, 0, call->hint);
    for (uint32_t i = 1; i < call->count; i++) {
        struct expr *next = call->detail == ST_TAG_POWER
                                ? check_value(call->c, call->arguments[i], call->hint)
                                : builtin_argument(call, i, partner_hint(result, call->hint));
        result = apply_binary(call->c, call->detail, call->span, result, next, call->hint);
    }
    return result;
}

struct expr *builtin_move(struct builtin_call *call)
{
    return builtin_argument(call, 0, call->hint);
}

struct expr *builtin_magnitude(struct builtin_call *call)
{
    struct checker *c = call->c;
    struct expr *value = builtin_argument(call, 0, call->hint);
    if (value->type->kind == TYPE_INTEGER_LITERAL)
        return expr_whole(c, call->span, value->whole < 0 ? -value->whole : value->whole);
    if (value->type->kind == TYPE_REAL_LITERAL) {
        value->real = fabs(value->real);
        return value;
    }
    const struct type *type =
        type_is_duration(value->type) ? value->type : numeric_view(c, value->type);
    if (!type)
        return builtin_reject(call, value, "a number");
    struct expr *wide = unwidened(value);
    struct expr *result =
        expr_op(c, OP_ABS, type_plain(wide == value ? type : wide->type), wide, NULL);
    result = narrowed(c, result, type_plain(type));
    result->adapts = value->adapts;
    return result;
}

/* REAL functions are worked out as LREAL and rounded once. */
struct expr *builtin_real(struct builtin_call *call)
{
    struct checker *c = call->c;
    struct expr *a = builtin_argument(call, 0, call->hint);
    struct expr *b =
        call->count > 1 ? builtin_argument(call, 1, partner_hint(a, call->hint)) : NULL;
    const struct type *hint = b && b->type->kind == TYPE_REAL ? b->type : call->hint;
    a = as_real(c, a, hint);
    b = b ? as_real(c, b, a->type) : NULL;
    const struct type *type = type_plain(b && b->type->size > a->type->size ? b->type : a->type);
    bool adapts = a->adapts && (!b || b->adapts);

    const struct type *working = call->detail == OP_SQRT ? type : &type_lreal;
    a = expr_as(c, a, working);
    struct expr *result = expr_op(c, call->detail, working, a, b ? expr_as(c, b, working) : NULL);
    result = expr_as(c, result, type);
    result->adapts = adapts;
    return watch_arithmetic(c, result);
}

struct expr *builtin_truncate(struct builtin_call *call)
{
    struct checker *c = call->c;
    struct expr *real = as_real(c, builtin_argument(call, 0, NULL), NULL);
    bool follows_hint = call->hint && type_is_whole(call->hint) && call->hint->size >= 4;
    struct expr *result =
        real_to_whole(c, real, follows_hint ? type_plain(call->hint) : &type_dint);
    result->adapts = true;
    return result;
}

struct expr *builtin_is_valid(struct builtin_call *call)
{
    struct checker *c = call->c;
    struct expr *real = as_real(c, builtin_argument(call, 0, NULL), NULL);
    if (is_error(real))
        return real;
    const struct type *type = type_plain(real->type);
    struct expr *infinity =
        expr_constant(c, type, call->span, scalar_from_double(type->scalar, INFINITY));
    return expr_op(c, OP_LT, &type_bool, expr_op(c, OP_ABS, type, real, NULL), infinity);
}

struct expr *builtin_shift(struct builtin_call *call)
{
    struct checker *c = call->c;
    struct expr *value = builtin_argument(call, 0, call->hint);
    if (value->type->kind == TYPE_INTEGER_LITERAL && (value->whole >= 0 || value->is_mask)) {
        const struct type *roomy = value->whole > UINT32_MAX ? &type_lword : &type_dword;
        value = settle(c, value, call->hint && type_is_whole(call->hint) ? call->hint : roomy);
    }
    value = settle(c, value, call->hint);
    const struct type *type = numeric_view(c, value->type);
    if (!type || !type_is_whole(type))
        return builtin_reject(call, value, "a bit string");
    if (type->kind == TYPE_INTEGER && !value->adapts)
        require_extension(c, EXTENSION_INTEGER_LOGIC, value->span);

    struct expr *count = check_integer(c, call->arguments[1], "a shift count");
    wide_int constant = 0;
    if (expr_whole_value(&constant, count) && constant < 0)
        return reject(c, DIAG_OUT_OF_RANGE, count->span, "a shift count cannot be negative");
    /* A huge count must not wrap to a small one. Rotations repeat, so for them it may. */
    if (count->type->size == 8 && (call->detail == OP_SHL || call->detail == OP_SHR))
        count = expr_op_constant(c, OP_MIN, expr_as(c, count, &type_ulint), 64);
    struct expr *result =
        expr_op(c, call->detail, type_plain(type), value, expr_as(c, count, &type_udint));
    result->adapts = value->adapts;
    return result;
}

/* The image is little-endian. */
struct expr *builtin_byte_order(struct builtin_call *call)
{
    struct checker *c = call->c;
    struct expr *value = settle(c, builtin_argument(call, 0, call->hint), call->hint);
    const struct type *type = type_plain(value->type);
    if (!type_is_scalar(type) || type->kind == TYPE_POINTER)
        return builtin_reject(call, value, "an elementary value other than a string");
    if (!call->detail || type->size == 1)
        return value;
    if (type->kind != TYPE_REAL)
        return expr_op(c, OP_BYTE_SWAP, type, value, NULL);
    const struct type *bits = type_of_bits(type->size);
    value = expr_op(c, OP_BYTE_SWAP, bits, expr_op(c, OP_BITCAST, bits, value, NULL), NULL);
    return expr_op(c, OP_BITCAST, type, value, NULL);
}

static struct expr *convert_bcd(struct builtin_call *call, struct expr *value)
{
    struct checker *c = call->c;
    value = settle(c, value, NULL);
    if (!type_is_whole(value->type))
        return builtin_reject(call, value, "an integer or a bit string");
    const struct type *type = call->to ? call->to : type_of_bits(value->type->size);
    value = expr_as(c, value, type_of_bits(value->type->size));
    struct expr *result = expr_as(
        c, call_library(c, call->detail == CONVERT_TO_BCD ? "__TO_BCD" : "__FROM_BCD", 1, &value),
        type);
    result->adapts = !call->to;
    return result;
}

struct expr *builtin_convert(struct builtin_call *call)
{
    struct checker *c = call->c;
    struct expr *value = builtin_argument(call, 0, NULL);
    if (call->detail == CONVERT_VALUE)
        return watched_cast(c, call->from ? value : unwidened(value), call->to);
    if (call->detail == CONVERT_TRUNCATING)
        return real_to_whole(c, as_real(c, value, NULL), call->to);
    return convert_bcd(call, value);
}

struct expr *builtin_type_limit(struct builtin_call *call)
{
    const struct type *type = builtin_argument(call, 0, NULL)->type;
    return expr_constant(call->c, type, call->span,
                         (uint64_t)(call->detail ? type_max(type) : type_min(type)));
}

/* Faults unless LOW <= IN <= HIGH. */
struct expr *builtin_in_range(struct builtin_call *call)
{
    struct checker *c = call->c;
    struct expr *value = builtin_argument(call, 0, NULL);
    struct type *range = ARENA_NEW(c->arena, struct type);
    *range = *value->type;
    range->is_subrange = true;
    check_constant_integer(&range->low, c, call->arguments[1], "a bound");
    check_constant_integer(&range->high, c, call->arguments[2], "a bound");
    return expr_check(c, CHECK_SUBRANGE, range, call->span, value);
}
