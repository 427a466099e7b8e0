/* Expressions and registers. */
#include "arithmetic.h"
#include "translate.h"

struct binding *register_binding(struct translator *t, uint32_t reg)
{
    struct binding *binding = &t->frame->registers[reg];
    if (!binding->value.tree)
        *binding = binding_of(emit_local(&t->e, register_type(t, t->frame, reg)));
    return binding;
}

bool register_is_set(const struct translator *t, const struct frame *frame, uint32_t reg,
                     uint32_t times)
{
    return t->plan->set_counts[frame->function->first_register + reg] == times;
}

static struct value elapsed(struct translator *t, ir_ref start)
{
    return emit_binary(&t->e, GCC_JIT_BINARY_OP_MINUS, emit_read(t->now),
                       translate_expression(t, start));
}

/* A double holds the square of a float exactly, so the product is what pow gives. That of another
 * double may differ from pow's in the last place. */
static bool squares_a_float(const struct translator *t, const struct ir_expr *expr,
                            const struct value *operands)
{
    if (expr->op != OP_POW || !operands[1].is_constant ||
        scalar_to_double(SCALAR_F64, operands[1].bits) != 2)
        return false;
    const struct ir_expr *base = expr_at(t, expr->operands[0]);
    return base->op == OP_CONVERT && expr_at(t, base->operands[0])->type == SCALAR_F32;
}

/* Constants that inlining brings are folded here, to spare GCC the work. */
static struct value operation(struct translator *t, const struct ir_expr *expr)
{
    struct value operands[3] = {0};
    bool all_constant = true;
    for (uint32_t i = 0; i < scalar_op_operands(expr->op); i++) {
        operands[i] = translate_expression(t, expr->operands[i]);
        all_constant &= operands[i].is_constant;
    }
    if (squares_a_float(t, expr, operands)) {
        struct value base = emit_keep(&t->e, operands[0]);
        return emit_binary(&t->e, GCC_JIT_BINARY_OP_MULT, base, base);
    }
    /* The host's C library may not be this program's, so its functions are left to it. */
    if (!all_constant || expr->op > OP_SELECT)
        return arithmetic_apply(&t->e, expr->op, expr->type, operands);
    return emit_constant(&t->e, expr->type,
                         scalar_apply(expr->op, expr->type, operands[0].type, operands[0].bits,
                                      operands[1].bits, operands[2].bits));
}

struct value translate_expression(struct translator *t, ir_ref ref)
{
    const struct ir_expr *expr = expr_at(t, ref);
    switch (expr->op) {
    case IR_CONST:
        return emit_constant(&t->e, expr->type, expr->bits);
    case IR_REGISTER:
        return register_binding(t, expr->reg)->value;
    case IR_LOAD:
        return memory_read(t, expr);
    case IR_CLOCK:
    case IR_TIMER_START:
        return emit_read(t->now);
    case IR_TIMER_ELAPSED:
        return elapsed(t, expr->operands[0]);
    case IR_TIMER_REACHED: {
        struct value time = elapsed(t, expr->operands[0]);
        return emit_compare(&t->e, GCC_JIT_COMPARISON_GE, time,
                            translate_expression(t, expr->operands[1]));
    }
    default:
        return operation(t, expr);
    }
}
