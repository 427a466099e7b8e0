/* Comparisons in their simplest form: without the conversions, units and masks that lowering puts
 * around a value, so that a test of a timer or of one bit depends on nothing else. */
#include "base/divisor.h"
#include "prove/system.h"

enum { DEEPEST_BIT = 200 };

static term make(struct system *s, enum scalar_op op, term x, term y)
{
    bool swaps = op == OP_EQ && !term_is_const(s, y) && (term_is_const(s, x) || x > y);
    return term_intern(s, (struct term_node){.op = op,
                                             .type = SCALAR_BOOL,
                                             .operands = {swaps ? y : x, swaps ? x : y}});
}

bool term_is_scaled(term *base, wide_int *factor, const struct system *s, term t)
{
    const struct term_node *node = term_at(s, t);
    if (node->op != OP_MUL || node->wraps || !scalar_is_integer(node->type) ||
        !term_is_const(s, node->operands[1]) || term_at(s, node->operands[1])->low <= 0)
        return false;
    *base = node->operands[0];
    *factor = term_at(s, node->operands[1])->low;
    return true;
}

static bool is_widened(const struct system *s, const struct term_node *node)
{
    return node->op == OP_CONVERT && !node->wraps &&
           scalar_is_integer(term_type(s, node->operands[0]));
}

static term bit_of(struct system *s, term x, uint32_t bit, uint32_t depth);

/* TERM_NONE where the operation does not let one bit be told apart. */
static term bit_of_operands(struct system *s, struct term_node node, uint32_t bit, uint32_t depth)
{
    const term *operands = node.operands;
    const struct term_node *second = term_at(s, operands[1]);
    uint64_t count = second->op == TERM_CONST ? second->bits : UINT64_MAX;
    enum scalar_type from = term_type(s, operands[0]);
    switch (node.op) {
    case OP_NOT:
        return term_not(s, bit_of(s, operands[0], bit, depth));
    case OP_AND:
    case OP_OR:
    case OP_XOR:
        return term_binary(s, node.op, bit_of(s, operands[0], bit, depth),
                           bit_of(s, operands[1], bit, depth));
    case OP_SELECT:
        return term_select(s, operands[0], bit_of(s, operands[1], bit, depth),
                           bit_of(s, operands[2], bit, depth));
    case OP_SHL:
        if (count == UINT64_MAX)
            return TERM_NONE;
        return count > bit ? TERM_FALSE : bit_of(s, operands[0], bit - (uint32_t)count, depth);
    case OP_SHR:
        return count < 8 * scalar_size(from) - bit
                   ? bit_of(s, operands[0], bit + (uint32_t)count, depth)
                   : TERM_NONE;
    case OP_CONVERT:
        return scalar_is_integer(from) && bit < 8 * scalar_size(from)
                   ? bit_of(s, operands[0], bit, depth)
                   : TERM_NONE;
    default:
        return TERM_NONE;
    }
}

static term bit_of(struct system *s, term x, uint32_t bit, uint32_t depth)
{
    struct term_node node = *term_at(s, x);
    if (node.op == TERM_CONST)
        return term_const(s, SCALAR_BOOL, node.bits >> bit & 1);
    if (node.low >= 0 && node.high >> bit == 0)
        return TERM_FALSE;
    term note = term_intern(
        s, (struct term_node){.op = TERM_BIT, .type = SCALAR_BOOL, .operands = {x}, .bits = bit});
    term result = term_at(s, note)->meaning;
    if (result == TERM_NONE && depth < DEEPEST_BIT)
        result = bit_of_operands(s, node, bit, depth + 1);
    if (result == TERM_NONE)
        result = term_not(s, make(s, OP_EQ, term_binary_const(s, OP_AND, x, UINT64_C(1) << bit),
                                  term_const(s, node.type, 0)));
    s->nodes.items[note].meaning = result;
    return result;
}

/* x = limit, or x < limit. */
static term compare_with(struct system *s, enum scalar_op op, term x, wide_int limit)
{
    struct term_node node = *term_at(s, x);
    if (op == OP_LT && (node.high < limit || node.low >= limit))
        return node.high < limit ? TERM_TRUE : TERM_FALSE;
    if (limit < node.low || limit > node.high)
        return TERM_FALSE;
    if (is_widened(s, &node))
        return compare_with(s, op, node.operands[0], limit);

    term base = TERM_NONE;
    wide_int factor = 0;
    if (term_is_scaled(&base, &factor, s, x))
        return op == OP_EQ && limit % factor != 0
                   ? TERM_FALSE
                   : compare_with(s, op, base, limit / factor + (limit % factor > 0));
    const struct term_node *second = term_at(s, node.operands[1]);
    if (node.op == OP_ADD && !node.wraps && second->op == TERM_CONST)
        return compare_with(s, op, node.operands[0], limit - second->low);
    if (node.op == OP_AND && op == OP_EQ && second->op == TERM_CONST &&
        __builtin_popcountll(second->bits) == 1 && (limit == 0 || limit == second->low)) {
        term bit = bit_of(s, node.operands[0], (uint32_t)__builtin_ctzll(second->bits), 0);
        return limit == 0 ? term_not(s, bit) : bit;
    }
    return make(s, op, x, term_const(s, node.type, (uint64_t)limit));
}

static term compare_integers(struct system *s, enum scalar_op op, term x, term y)
{
    struct term_node a = *term_at(s, x);
    struct term_node b = *term_at(s, y);
    if (b.op == TERM_CONST)
        return compare_with(s, op, x, b.low);
    if (a.op == TERM_CONST)
        return op == OP_EQ ? compare_with(s, op, y, a.low)
                           : term_not(s, compare_with(s, op, y, a.low + 1));
    if (x == y || a.high < b.low || a.low > b.high)
        return term_const(s, SCALAR_BOOL, op == OP_EQ ? x == y : a.high < b.low);
    if (is_widened(s, &a) && is_widened(s, &b) &&
        term_type(s, a.operands[0]) == term_type(s, b.operands[0]))
        return compare_integers(s, op, a.operands[0], b.operands[0]);

    term bases[2] = {0};
    wide_int factors[2] = {0};
    if (!term_is_scaled(&bases[0], &factors[0], s, x) ||
        !term_is_scaled(&bases[1], &factors[1], s, y))
        return make(s, op, x, y);
    wide_int unit = common_divisor(factors[0], factors[1]);
    for (int i = 0; i < 2; i++)
        bases[i] = term_binary_const(s, OP_MUL, bases[i], (uint64_t)(factors[i] / unit));
    return unit > 1 ? compare_integers(s, op, bases[0], bases[1]) : make(s, op, x, y);
}

term term_compare(struct system *s, enum scalar_op op, term x, term y)
{
    enum scalar_type type = term_type(s, x);
    if (op == OP_NE)
        return term_not(s, term_compare(s, OP_EQ, x, y));
    if (op == OP_GT || op == OP_GE)
        return term_compare(s, op == OP_GT ? OP_LT : OP_LE, y, x);
    if (scalar_is_float(type))
        return make(s, op, x, y);
    if (op == OP_LE)
        return term_not(s, term_compare(s, OP_LT, y, x));
    if (type != SCALAR_BOOL)
        return compare_integers(s, op, x, y);
    return op == OP_EQ ? term_not(s, term_binary(s, OP_XOR, x, y)) : term_and(s, term_not(s, x), y);
}
