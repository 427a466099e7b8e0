/* TIA Portal's "Set ENO automatically": an operation that fails clears the block's ENO. An exported
 * source does not say whether the option was on. A body that reads ENO is taken to rely on it. */
#include "sema/checker.h"

static bool reads_eno(const struct checker *c, const st_node *node)
{
    bool is_connection = node->kind == ST_NODE_ARGUMENT && node->tag != ST_TAG_NONE;
    FOR_EACH_CHILD (child, node) {
        bool is_first = child == node->first;
        bool is_read = is_connection ? !is_first && node->tag == ST_TAG_INPUT
                                     : node->kind != (is_first ? ST_NODE_ASSIGN : ST_NODE_MEMBER);
        if (child->kind == ST_NODE_NAME ? is_read && name_is(name_at(c, child), "ENO")
                                        : reads_eno(c, child))
            return true;
    }
    return false;
}

/* Whether anything notices a failure of the code at hand. */
static bool is_watched(struct checker *c)
{
    struct pou *pou = c->scope->pou;
    if (c->outcome)
        return true;
    if (!c->dialect->failures_clear_eno || !pou || !pou->eno || pou->is_built_in || c->initialised)
        return false;
    if (!pou->knows_eno_rule) {
        const st_node *body = node_child(pou->node, ST_ROLE_BODY);
        pou->sets_eno = body && reads_eno(c, body);
        pou->knows_eno_rule = true;
    }
    return pou->sets_eno;
}

static struct expr *record_outcome(struct checker *c, struct expr *succeeded)
{
    struct expr *eno =
        c->outcome ? c->outcome : expr_variable(c, succeeded->span, c->scope->pou->eno);
    note_write(c, eno);
    return expr_assign(c, eno, expr_op(c, OP_AND, &type_bool, eno, succeeded));
}

/* `first` is evaluated, then `succeeded`, and then `result`. */
static struct expr *watched(struct checker *c, struct expr *first, struct expr *succeeded,
                            struct expr *result)
{
    if (succeeded->kind == EXPR_CONSTANT && succeeded->bits)
        return first;
    return expr_new(c, EXPR_SEQUENCE, result->type, first->span, 3,
                    (struct expr *[]){first, record_outcome(c, succeeded), result});
}

/* `succeeded` may use what `value` saved. */
struct expr *fail_unless(struct checker *c, struct expr *value, struct expr *succeeded)
{
    if (is_error(value) || !is_watched(c))
        return value;
    struct expr *again = expr_reuse(c, &value);
    return watched(c, value, succeeded, again);
}

/* A call passes its own ENO on, unless that is connected to something. */
struct expr *watch_call(struct checker *c, struct expr *expr)
{
    if (expr->kind != EXPR_CALL || is_error(expr) || expr->call->eno)
        return expr;
    struct pou *callee = expr->call->callee;
    if (!callee->eno || !is_watched(c))
        return expr;
    expr->call->eno = record_outcome(c, expr_output(c, expr->span, callee->eno, &type_bool));
    return expr;
}

static bool can_overflow(const struct expr *expr)
{
    return expr->kind == EXPR_OP && expr->type->size < 8 &&
           (expr->op == OP_ADD || expr->op == OP_SUB || expr->op == OP_MUL) &&
           (expr->type->kind == TYPE_INTEGER || type_is_duration(expr->type));
}

/* Arithmetic fails if a real result is not finite, or an integer one has wrapped. */
struct expr *watch_arithmetic(struct checker *c, struct expr *value)
{
    bool is_real = value->type->kind == TYPE_REAL;
    if ((!is_real && !can_overflow(value)) || !is_watched(c))
        return value;
    bool adapts = value->adapts;
    struct expr *exact = NULL;
    if (!is_real)
        exact = expr_op(c, value->op, &type_lint,
                        expr_as(c, expr_reuse(c, &value->operands[0]), &type_lint),
                        expr_as(c, expr_reuse(c, &value->operands[1]), &type_lint));
    struct expr *again = expr_reuse(c, &value);
    struct expr *succeeded =
        is_real ? expr_op_constant(c, OP_EQ, expr_op(c, OP_SUB, again->type, again, again), 0)
                : expr_op(c, OP_EQ, &type_bool, expr_as(c, again, &type_lint), exact);
    value = watched(c, value, succeeded, again);
    value->adapts = adapts;
    return value;
}

/* A number's conversion to an integer fails if that cannot hold it. */
struct expr *watched_cast(struct checker *c, struct expr *value, const struct type *type)
{
    bool is_real = value->type->kind == TYPE_REAL;
    if (type->kind != TYPE_INTEGER || (!is_real && value->type->kind != TYPE_INTEGER) ||
        !is_watched(c))
        return cast(c, value, type);
    struct expr *given = expr_reuse(c, &value);
    struct expr *exact = is_real ? expr_as(c, round_real(c, given), &type_lreal) : given;
    struct expr *result = cast(c, given, type);
    struct expr *is_same = expr_op(c, OP_EQ, &type_bool, expr_as(c, result, exact->type), exact);
    struct expr *keeps_sign = expr_op(c, OP_EQ, &type_bool, expr_op_constant(c, OP_LT, result, 0),
                                      expr_op_constant(c, OP_LT, exact, 0));
    return fail_unless(c, cast(c, value, type),
                       expr_op(c, OP_AND, &type_bool, is_same, keeps_sign));
}
