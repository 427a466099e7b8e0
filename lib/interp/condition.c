/* Choosing instructions for BOOL expressions, as values and as branches. Logic on up to four inputs
 * is one instruction with a truth table. A comparison joins the branch that depends on it. */
#include "interp/translate.h"
#include "ir/operands.h"

static bool is_logic(const struct translator *t, const struct ir_expr *expr)
{
    return expr->op < SCALAR_OP_COUNT && node(t, expr->operands[0])->type == SCALAR_BOOL;
}

/* The words of a logic instruction: its result or label, its table, and then its inputs. */
struct logic {
    word words[2 + LOGIC_MAX_INPUTS];
    uint32_t inputs;
};

/* Applies the operation to every row of the tables at once. */
static word combine_tables(enum scalar_op op, word a, word b, word c)
{
    switch (op) {
    case OP_NOT:
        return ~a;
    case OP_AND:
    case OP_MIN:
        return a & b;
    case OP_OR:
    case OP_MAX:
        return a | b;
    case OP_XOR:
    case OP_NE:
        return a ^ b;
    case OP_EQ:
        return ~(a ^ b);
    case OP_LT:
        return ~a & b;
    case OP_LE:
        return ~a | b;
    case OP_GT:
        return a & ~b;
    case OP_GE:
        return a | ~b;
    case OP_SELECT:
        return (a & b) | (~a & c);
    default:
        return a;
    }
}

/* Returns the expression's table, leaving `reserved` inputs for what follows it. */
static word gather(struct translator *t, struct logic *logic, ir_ref ref, uint32_t reserved)
{
    static const word input_tables[LOGIC_MAX_INPUTS] = {0xAAAA, 0xCCCC, 0xF0F0, 0xFF00};
    const struct ir_expr *expr = node(t, ref);
    ir_ref operands[IR_MAX_OPERANDS];
    uint32_t count = ir_operands(operands, expr);
    if (!is_logic(t, expr) || logic->inputs + count + reserved > LOGIC_MAX_INPUTS) {
        logic->words[2 + logic->inputs] = value_whole(t, ref);
        return input_tables[logic->inputs++];
    }
    word tables[IR_MAX_OPERANDS] = {0};
    for (uint32_t i = 0; i < count; i++)
        tables[i] = gather(t, logic, operands[i], reserved + count - 1 - i);
    return combine_tables(expr->op, tables[0], tables[1], tables[2]);
}

/* Returns the number of words. */
static uint32_t emit_logic(struct translator *t, enum code family, word first, ir_ref ref,
                           bool when)
{
    struct logic logic = {{first}, 0};
    word table = gather(t, &logic, ref, 0);
    logic.words[1] = when ? table : ~table;
    emit_instruction(t, family + logic.inputs - 1, SCALAR_VOID, logic.words, 2 + logic.inputs);
    return 2 + logic.inputs;
}

/* EQ, NE, LT or LE. A conversion to BOOL compares with zero, which IR_NONE stands for here. */
struct comparison {
    enum scalar_op op;
    enum scalar_type type;
    ir_ref sides[2];
};

static bool holds_all_of(enum scalar_type type, enum scalar_type other)
{
    return type == other || (scalar_size(type) > scalar_size(other) &&
                             (scalar_is_signed(type) || !scalar_is_signed(other)));
}

static ir_ref before_widening(const struct translator *t, ir_ref ref)
{
    const struct ir_expr *expr = node(t, ref);
    bool widens = is_integer_conversion(t, expr) &&
                  holds_all_of(expr->type, node(t, expr->operands[0])->type);
    return widens ? before_widening(t, expr->operands[0]) : ref;
}

static bool is_value_of(const struct translator *t, ir_ref ref, enum scalar_type type)
{
    const struct ir_expr *expr = node(t, before_widening(t, ref));
    if (expr->op == IR_CONST)
        return scalar_to_wide(type, scalar_wrap(type, expr->bits)) ==
               scalar_to_wide(expr->type, expr->bits);
    return holds_all_of(type, expr->type);
}

/* Integers that were widened only to be compared are compared as they were. */
static enum scalar_type narrowest_type(const struct translator *t, const ir_ref sides[2])
{
    enum scalar_type type = node(t, sides[0])->type;
    for (int i = 0; i < 2; i++) {
        enum scalar_type narrow = node(t, before_widening(t, sides[i]))->type;
        if (narrow != type && is_value_of(t, sides[!i], narrow))
            return narrow;
    }
    return type;
}

static struct comparison as_comparison(const struct translator *t, const struct ir_expr *expr)
{
    ir_ref a = expr->operands[0];
    ir_ref b = expr->operands[1];
    if (expr->op == OP_CONVERT)
        return (struct comparison){OP_NE, node(t, a)->type, {a, IR_NONE}};
    enum scalar_type type = narrowest_type(t, expr->operands);
    if (expr->op == OP_GT || expr->op == OP_GE)
        return (struct comparison){expr->op == OP_GT ? OP_LT : OP_LE, type, {b, a}};
    return (struct comparison){expr->op, type, {a, b}};
}

static void emit_comparison(struct translator *t, uint32_t code, word first,
                            const struct comparison *comparison)
{
    uint32_t size = scalar_size(comparison->type);
    operand a = value_operand(t, comparison->sides[0], size);
    operand b = comparison->sides[1] == IR_NONE ? emit_literal(t, 0)
                                                : value_operand(t, comparison->sides[1], size);
    EMIT(t, code, comparison->type, first, a, b);
}

void condition_into(struct translator *t, operand to, ir_ref ref)
{
    if (is_logic(t, node(t, ref))) {
        emit_logic(t, CODE_LOGIC, to, ref, true);
        return;
    }
    struct comparison comparison = as_comparison(t, node(t, ref));
    emit_comparison(t, comparison.op, to, &comparison);
}

static bool tests_bits(const struct translator *t, const struct comparison *comparison)
{
    ir_ref right = comparison->sides[1];
    return comparison->op <= OP_NE && node(t, comparison->sides[0])->op == OP_AND &&
           (right == IR_NONE || (node(t, right)->op == IR_CONST && node(t, right)->bits == 0));
}

static void branch_on_comparison(struct translator *t, uint32_t label, struct comparison comparison,
                                 bool when)
{
    bool on_equal = (comparison.op == OP_EQ) == when;
    bool strict = comparison.op == OP_LT;
    enum code code = on_equal ? CODE_IF_EQ : CODE_IF_NE;
    if (tests_bits(t, &comparison)) {
        memcpy(comparison.sides, node(t, comparison.sides[0])->operands, sizeof comparison.sides);
        code = on_equal ? CODE_IF_NO_BIT : CODE_IF_ANY_BIT;
    } else if (comparison.op > OP_NE && when) {
        code = strict ? CODE_IF_LT : CODE_IF_LE;
    } else if (comparison.op > OP_NE && scalar_is_float(comparison.type)) {
        code = strict ? CODE_UNLESS_LT : CODE_UNLESS_LE;
    } else if (comparison.op > OP_NE) {
        comparison = (struct comparison){.type = comparison.type,
                                         .sides = {comparison.sides[1], comparison.sides[0]}};
        code = strict ? CODE_IF_LE : CODE_IF_LT;
    }
    emit_comparison(t, code, label, &comparison);
    emit_aim(t, 3);
}

/* Does `clock - start >= preset * unit` in one instruction. */
static bool try_timer(struct translator *t, uint32_t label, const struct ir_expr *expr, bool when)
{
    ir_ref start = expr->op == OP_GE ? timer_start_of(t, expr->operands[0]) : IR_NONE;
    if (start == IR_NONE)
        return false;
    ir_ref preset = expr->operands[1];
    uint32_t unit = factor_of(t, node(t, preset), OP_MUL);
    if (unit != 0)
        preset = node(t, preset)->operands[0];
    enum code code = when ? CODE_IF_REACHED : CODE_UNLESS_REACHED;
    if (emit_exists(t, code, node(t, before_widening(t, preset))->type))
        preset = before_widening(t, preset);
    operand started = value_whole(t, start);
    operand count = value_whole(t, preset);
    EMIT_BRANCH(t, code, node(t, preset)->type, label, started, count, unit ? unit : 1);
    return true;
}

/* Whether it is only logic on values that need no computing. */
static bool is_plain_logic(const struct translator *t, ir_ref ref)
{
    const struct ir_expr *expr = node(t, ref);
    if (!is_logic(t, expr))
        return expr->op >= IR_CONST;
    ir_ref operands[IR_MAX_OPERANDS];
    for (uint32_t i = ir_operands(operands, expr); i-- > 0;)
        if (!is_plain_logic(t, operands[i]))
            return false;
    return true;
}

static void branch_in_turn(struct translator *t, uint32_t label, const struct ir_expr *expr,
                           bool when)
{
    bool deciding = expr->op == OP_OR;
    uint32_t decided = deciding == when ? label : emit_new_label(t);
    condition_branch(t, decided, expr->operands[0], deciding);
    condition_branch(t, label, expr->operands[1], when);
    if (decided != label)
        emit_label(t, decided);
}

void condition_branch(struct translator *t, uint32_t label, ir_ref ref, bool when)
{
    const struct ir_expr *expr = node(t, ref);
    struct temporaries before = t->temporaries;
    if (expr->op >= IR_CONST) {
        operand value = value_whole(t, ref);
        EMIT_BRANCH(t, when ? CODE_IF_TRUE : CODE_IF_FALSE, SCALAR_VOID, label, value);
    } else if (expr->op == OP_NOT) {
        condition_branch(t, label, expr->operands[0], !when);
    } else if ((expr->op == OP_AND || expr->op == OP_OR) && !is_plain_logic(t, ref)) {
        branch_in_turn(t, label, expr, when);
    } else if (is_logic(t, expr)) {
        emit_aim(t, emit_logic(t, CODE_IF_LOGIC, label, ref, when));
    } else if (!try_timer(t, label, expr, when)) {
        branch_on_comparison(t, label, as_comparison(t, expr), when);
    }
    t->temporaries = before;
}
