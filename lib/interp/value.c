/* Choosing instructions for the value of an expression. Only the last of them writes the result,
 * so it may go to a place that the expression reads. */
#include "interp/translate.h"
#include "ir/operands.h"

static bool is_leaf(const struct ir_expr *expr)
{
    return expr->op >= IR_CONST;
}

/* Whether the low bytes of the result depend only on the low bytes of the operands. */
static bool works_on_low_bytes(uint32_t op)
{
    switch (op) {
    case OP_NEG:
    case OP_NOT:
    case OP_ADD:
    case OP_SUB:
    case OP_MUL:
    case OP_AND:
    case OP_OR:
    case OP_XOR:
    case OP_SHL:
    case OP_SELECT:
        return true;
    default:
        return false;
    }
}

/* Steps over conversions that leave the low `size` bytes alone. */
static ir_ref skip_conversions(const struct translator *t, ir_ref ref, uint32_t size)
{
    while (is_integer_conversion(t, node(t, ref)) &&
           scalar_size(node(t, node(t, ref)->operands[0])->type) >= size)
        ref = node(t, ref)->operands[0];
    return ref;
}

/* The type that an instruction computes the expression in. */
static enum scalar_type working_type(const struct translator *t, const struct ir_expr *expr,
                                     uint32_t size)
{
    bool from_integer =
        expr->op == OP_CONVERT && !scalar_is_float(node(t, expr->operands[0])->type);
    bool narrows = is_leaf(expr) || from_integer || works_on_low_bytes(expr->op);
    return scalar_is_integer(expr->type) && narrows ? unsigned_of(size) : expr->type;
}

static operand leaf_operand(struct translator *t, const struct ir_expr *expr)
{
    switch (expr->op) {
    case IR_CONST:
        return emit_literal(t, expr->bits);
    case IR_REGISTER:
        return emit_register(t, expr->reg);
    case IR_LOAD:
        return place_operand(t, &expr->place);
    default:
        return SLOT_CONSTANTS;
    }
}

static bool is_chainable(const struct ir_expr *expr, enum scalar_type type)
{
    return expr->op >= OP_ADD && expr->op <= (scalar_is_float(type) ? OP_DIV : OP_MUL);
}

/* Does two arithmetic operations in one instruction, if there is one for them. */
static bool try_chain(struct translator *t, operand to, const struct ir_expr *expr,
                      enum scalar_type type)
{
    uint32_t size = scalar_size(type);
    for (int side = 0; side < 2 && is_chainable(expr, type); side++) {
        const struct ir_expr *first = node(t, skip_conversions(t, expr->operands[side], size));
        if (!is_chainable(first, type))
            continue;
        uint32_t second = expr->op - OP_ADD;
        if (side == 1 && (second == CHAIN_SUB || second == CHAIN_DIV))
            second = second == CHAIN_SUB ? CHAIN_SUB_FROM : CHAIN_DIV_INTO;
        uint32_t code = CODE_CHAIN + (first->op - OP_ADD) * CHAIN_SECOND_COUNT + second;
        if (!emit_exists(t, code, type))
            return false;
        operand a = value_operand(t, first->operands[0], size);
        operand b = value_operand(t, first->operands[1], size);
        operand c = value_operand(t, expr->operands[!side], size);
        EMIT(t, code, type, to, a, b, c);
        return true;
    }
    return false;
}

static void compute_operation(struct translator *t, operand to, const struct ir_expr *expr,
                              enum scalar_type type)
{
    ir_ref operands[IR_MAX_OPERANDS];
    uint32_t count = ir_operands(operands, expr);
    word words[1 + IR_MAX_OPERANDS] = {to};
    for (uint32_t i = 0; i < count; i++) {
        bool is_count = i == 1 && expr->op >= OP_SHL && expr->op <= OP_ROR;
        bool is_selector = i == 0 && expr->op == OP_SELECT;
        words[1 + i] = is_count || is_selector ? value_whole(t, operands[i])
                                               : value_operand(t, operands[i], scalar_size(type));
    }
    if (emit_exists(t, expr->op, type))
        emit_instruction(t, expr->op, type, words, 1 + count);
    else
        EMIT(t, CODE_APPLY, SCALAR_VOID, to, words[1], words[count], expr->op, type);
}

static void compute_leaf(struct translator *t, operand to, const struct ir_expr *expr,
                         enum scalar_type type)
{
    if (scalar_is_float(type) && !t->flattener.source->canonical_stores)
        type = unsigned_of(scalar_size(type));
    operand from = leaf_operand(t, expr);
    EMIT(t, CODE_MOVE, type, to, from);
}

static void compute(struct translator *t, operand to, ir_ref ref, enum scalar_type type)
{
    const struct ir_expr *expr = node(t, ref);
    struct temporaries before = t->temporaries;
    if (is_leaf(expr)) {
        compute_leaf(t, to, expr, type);
    } else if (type == SCALAR_BOOL) {
        condition_into(t, to, ref);
    } else if (expr->op == OP_CONVERT) {
        operand from = value_whole(t, expr->operands[0]);
        EMIT(t, CODE_CONVERT + type, node(t, expr->operands[0])->type, to, from);
    } else if (expr->op == OP_BITCAST) {
        /* Moving a float makes its NaN canonical, which is all that a bit cast does. */
        operand from = value_whole(t, expr->operands[0]);
        EMIT(t, CODE_MOVE, scalar_size(type) == sizeof(float) ? SCALAR_F32 : SCALAR_F64, to, from);
    } else if (!try_chain(t, to, expr, type)) {
        compute_operation(t, to, expr, type);
    }
    t->temporaries = before;
}

operand value_operand(struct translator *t, ir_ref ref, uint32_t size)
{
    ref = skip_conversions(t, ref, size);
    if (is_leaf(node(t, ref)))
        return leaf_operand(t, node(t, ref));
    operand temporary = emit_temporary(t);
    compute(t, temporary, ref, working_type(t, node(t, ref), size));
    return temporary;
}

/* Does `(clock - start) / unit` in one instruction. */
static bool try_elapsed(struct translator *t, operand to, const struct ir_expr *expr, uint32_t size)
{
    uint32_t unit = expr->type == SCALAR_U64 ? factor_of(t, expr, OP_DIV) : 0;
    if (unit == 0 || size != sizeof(uint32_t))
        return false;
    ir_ref start = timer_start_of(t, skip_conversions(t, expr->operands[0], sizeof(uint64_t)));
    if (start == IR_NONE)
        return false;
    operand started = value_whole(t, start);
    EMIT(t, CODE_ELAPSED, SCALAR_U32, to, started, unit);
    return true;
}

void value_into(struct translator *t, operand to, ir_ref ref, uint32_t size)
{
    ref = skip_conversions(t, ref, size);
    enum scalar_type type = working_type(t, node(t, ref), size);
    if (scalar_size(type) == size) {
        compute(t, to, ref, type);
        return;
    }
    struct temporaries before = t->temporaries;
    if (!try_elapsed(t, to, node(t, ref), size)) {
        operand wider = value_operand(t, ref, size);
        EMIT(t, CODE_MOVE, unsigned_of(size), to, wider);
    }
    t->temporaries = before;
}
