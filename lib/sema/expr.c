/* Making typed expressions. Scalar operations on constants fold here, by the engines' own rules. */
#include "sema/checker.h"

/* Conversions make a typed tree taller than its syntax. */
enum { MAX_EXPR_HEIGHT = 3 * TREE_MAX_DEPTH };

struct expr *expr_new(struct checker *c, enum expr_kind kind, const struct type *type, st_span span,
                      uint32_t count, struct expr *const *operands)
{
    struct expr *expr = arena_alloc(c->arena, sizeof *expr + count * sizeof(struct expr *));
    expr->kind = kind;
    expr->type = type;
    expr->span = span;
    expr->count = count;
    if (type->kind == TYPE_ERROR)
        note_failure(c, span);
    for (uint32_t i = 0; i < count; i++) {
        expr->operands[i] = operands[i];
        expr->has_effects |= operands[i]->has_effects;
        expr->can_fault |= operands[i]->can_fault;
        if (is_error(operands[i]))
            expr->type = &type_error;
        if (operands[i]->height >= expr->height)
            expr->height = operands[i]->height + 1;
    }
    if (expr->height <= MAX_EXPR_HEIGHT)
        return expr;
    if (!is_error(expr))
        report(c, DIAG_TOO_COMPLEX, span, "the expression has more than %d nested operations",
               MAX_EXPR_HEIGHT);
    expr->type = &type_error;
    expr->height = 0;
    return expr;
}

struct expr *expr_error(struct checker *c, st_span span)
{
    return expr_new(c, EXPR_ERROR, &type_error, span, 0, NULL);
}

struct expr *expr_constant(struct checker *c, const struct type *type, st_span span, uint64_t bits)
{
    struct expr *expr = expr_new(c, EXPR_CONSTANT, type, span, 0, NULL);
    expr->bits = scalar_is_integer(type->scalar) ? scalar_wrap(type->scalar, bits) : bits;
    return expr;
}

struct expr *expr_whole(struct checker *c, st_span span, wide_int value)
{
    if (value < INT64_MIN || value > UINT64_MAX)
        return reject(c, DIAG_OUT_OF_RANGE, span, "the value does not fit any integer type");
    struct expr *expr = expr_new(c, EXPR_CONSTANT, &type_integer_literal, span, 0, NULL);
    expr->whole = value;
    return expr;
}

bool expr_whole_value(wide_int *out, const struct expr *expr)
{
    if (expr->kind != EXPR_CONSTANT)
        return false;
    if (expr->type->kind == TYPE_INTEGER_LITERAL)
        *out = expr->whole;
    else if (type_is_whole(expr->type) || expr->type->kind == TYPE_ENUM)
        *out = scalar_to_wide(expr->type->scalar, expr->bits);
    else
        return false;
    return true;
}

struct expr *expr_variable(struct checker *c, st_span span, struct variable *variable)
{
    const struct type *type = variable_type(c->sema, variable);
    note_if_failed(c, span, variable, type);
    struct expr *expr = expr_new(c, EXPR_VARIABLE, type, span, 0, NULL);
    expr->variable = variable;
    variable->is_used = true;
    return expr;
}

struct expr *expr_output(struct checker *c, st_span span, struct variable *parameter,
                         const struct type *type)
{
    struct expr *expr = expr_new(c, EXPR_OUTPUT, type, span, 0, NULL);
    expr->variable = parameter;
    parameter->is_used = true;
    return expr;
}

/* The same bytes as a value of `type`, which is no longer a place. */
struct expr *expr_copy(struct checker *c, st_span span, struct expr *value, const struct type *type)
{
    return expr_new(c, EXPR_SEQUENCE, type, span, 1, &value);
}

/* `b` is NULL for an operation of one operand. */
struct expr *expr_op(struct checker *c, enum scalar_op op, const struct type *type, struct expr *a,
                     struct expr *b)
{
    st_span span = a->span;
    if (b && b->span.end > span.end)
        span.end = b->span.end;
    if (a->kind == EXPR_CONSTANT && (!b || b->kind == EXPR_CONSTANT))
        return expr_constant(
            c, type, span,
            scalar_apply(op, type->scalar, a->type->scalar, a->bits, b ? b->bits : 0, 0));
    struct expr *expr = expr_new(c, EXPR_OP, type, span, b ? 2 : 1, (struct expr *[]){a, b});
    expr->op = op;
    return expr;
}

struct expr *expr_op_constant(struct checker *c, enum scalar_op op, struct expr *a, int64_t b)
{
    enum scalar_type scalar = a->type->scalar;
    uint64_t bits = scalar_is_float(scalar) ? scalar_from_double(scalar, (double)b) : (uint64_t)b;
    return expr_op(c, op, scalar_op_compares(op) ? &type_bool : a->type, a,
                   expr_constant(c, a->type, a->span, bits));
}

/* A plain machine conversion, whatever the ST types are. */
struct expr *expr_as(struct checker *c, struct expr *expr, const struct type *type)
{
    return expr->type == type || is_error(expr) ? expr : expr_op(c, OP_CONVERT, type, expr, NULL);
}

struct expr *expr_text_op(struct checker *c, enum text_op op, const struct type *type,
                          uint32_t count, struct expr *const *operands)
{
    struct expr *expr = expr_new(c, EXPR_TEXT_OP, type, operands[0]->span, count, operands);
    expr->op = op;
    return expr;
}

struct expr *expr_check(struct checker *c, enum check check, const struct type *type, st_span span,
                        struct expr *value)
{
    struct expr *expr = expr_new(c, EXPR_CHECK, type, span, 1, &value);
    expr->op = check;
    expr->can_fault = true;
    return expr;
}

/* Evaluates only the operand that is chosen. */
struct expr *expr_select(struct checker *c, struct expr *condition, struct expr *if_true,
                         struct expr *if_false)
{
    const struct type *type = if_true->type;
    if (condition->kind == EXPR_CONSTANT && if_true->kind == EXPR_CONSTANT &&
        if_false->kind == EXPR_CONSTANT)
        return condition->bits ? if_true : if_false;
    if (type->kind == TYPE_STRING && if_false->type->count > type->count)
        type = if_false->type;

    bool harmless = !if_true->has_effects && !if_true->can_fault && !if_false->has_effects &&
                    !if_false->can_fault;
    if (!harmless || !type_is_scalar(type))
        return expr_new(c, EXPR_CHOICE, type, condition->span, 3,
                        (struct expr *[]){condition, if_false, if_true});
    struct expr *expr = expr_new(c, EXPR_OP, type, condition->span, 3,
                                 (struct expr *[]){condition, if_true, if_false});
    expr->op = OP_SELECT;
    return expr;
}

struct expr *expr_assign(struct checker *c, struct expr *target, struct expr *value)
{
    struct expr *expr =
        expr_new(c, EXPR_ASSIGN, target->type, target->span, 2, (struct expr *[]){target, value});
    expr->has_effects = true;
    return expr;
}

struct expr *expr_fault(struct checker *c, enum failure failure, st_span span, const char *message)
{
    struct expr *expr = expr_new(c, EXPR_FAULT, &type_void, span, 0, NULL);
    expr->op = failure;
    expr->message = message;
    expr->has_effects = true;
    return expr;
}

struct expr *expr_saved(struct checker *c, struct expr *saved, const struct type *type)
{
    struct expr *expr = expr_new(c, EXPR_SAVED, type, saved->span, 0, NULL);
    expr->saved = saved;
    return expr;
}

struct expr *expr_reuse(struct checker *c, struct expr **expr)
{
    if ((*expr)->kind == EXPR_CONSTANT || is_error(*expr))
        return *expr;
    *expr = expr_new(c, EXPR_SAVE, (*expr)->type, (*expr)->span, 1, expr);
    return expr_saved(c, *expr, (*expr)->type);
}
