/* Expressions: scalars as IR values, and whatever needs control flow or storage as places. */
#include "lower/lowering.h"

static bool is_integer(const struct expr *expr)
{
    return scalar_is_integer(expr->type->scalar);
}

/* The low bits of a sum or a product depend only on the low bits of its operands, so arithmetic
 * that was widened just to be narrowed again stays narrow. */
static ir_ref lower_narrow(struct lowering *l, struct expr *expr, enum scalar_type type)
{
    bool is_op = expr->kind == EXPR_OP && scalar_size(expr->type->scalar) >= scalar_size(type);
    if (is_op && expr->op == OP_CONVERT && is_integer(expr->operands[0]))
        return lower_narrow(l, expr->operands[0], type);
    if (!is_op || expr->has_effects ||
        (expr->op != OP_ADD && expr->op != OP_SUB && expr->op != OP_MUL))
        return ir_convert(&l->b, type, lower_value(l, expr));
    l->frame.cost++;
    ir_ref left = lower_narrow(l, expr->operands[0], type);
    return ir_binary(&l->b, expr->op, left, lower_narrow(l, expr->operands[1], type));
}

static bool equates_texts(const struct expr *expr, uint32_t op)
{
    return (op == OP_EQ || op == OP_NE) && expr->operands[0]->kind == EXPR_TEXT_OP &&
           expr->operands[0]->op == TEXT_COMPARE && expr->operands[1]->kind == EXPR_CONSTANT &&
           expr->operands[1]->bits == 0;
}

static ir_ref lower_operation(struct lowering *l, struct expr *expr, uint32_t op)
{
    if (equates_texts(expr, op))
        return ir_binary_const(&l->b, op, lower_text_difference(l, expr->operands[0]), 0);
    if (op == OP_CONVERT && is_integer(expr) && is_integer(expr->operands[0]) &&
        expr->type->size < expr->operands[0]->type->size)
        return lower_narrow(l, expr->operands[0], expr->type->scalar);

    ir_ref operands[] = {IR_NONE, IR_NONE, IR_NONE};
    for (uint32_t i = 0; i < expr->count; i++) {
        for (uint32_t j = 0; j < i && expr->operands[i]->has_effects; j++)
            operands[j] = ir_freeze(&l->b, operands[j]);
        operands[i] = lower_value(l, expr->operands[i]);
    }
    l->frame.cost += op >= OP_SIN && op < SCALAR_OP_COUNT ? 20 : 0;
    return ir_op(&l->b, op, expr->type->scalar, operands[0], operands[1], operands[2]);
}

static ir_ref lower_check(struct lowering *l, struct expr *expr)
{
    struct ir_builder *b = &l->b;
    ir_ref value = ir_share(b, lower_value(l, expr->operands[0]));
    enum scalar_type type = ir_type(b, value);
    ir_ref holds = IR_NONE;
    wide_int low = expr->op == CHECK_SUBRANGE ? expr->type->low : 0;
    wide_int high = expr->op == CHECK_SUBRANGE ? expr->type->high : (wide_int)expr->first - 1;
    if (expr->op == CHECK_DIVISOR) {
        holds = ir_binary_const(b, OP_NE, value, 0);
    } else if (low > scalar_max(type) || high < scalar_min(type)) {
        holds = ir_const(b, SCALAR_BOOL, false);
    } else {
        uint64_t from = (uint64_t)(low < scalar_min(type) ? scalar_min(type) : low);
        uint64_t to = (uint64_t)(high > scalar_max(type) ? scalar_max(type) : high);
        ir_ref distance = ir_convert(b, scalar_integer_type(scalar_size(type), false),
                                     ir_binary_const(b, OP_SUB, value, from));
        holds = ir_binary_const(b, OP_LE, distance, to - from);
    }

    const struct recovery *recovery = l->frame.recovery;
    if (recovery && recovery->call.start == expr->span.start &&
        recovery->call.end == expr->span.end) {
        ir_branch(b, recovery->label, holds, false);
    } else if (expr->op == CHECK_DIVISOR) {
        emit_check(l, holds, add_site(l, SITE_DIVISION, expr->span), IR_NONE);
    } else {
        uint32_t index =
            add_site(l, expr->op == CHECK_SUBRANGE ? SITE_RANGE : SITE_SELECTOR, expr->span);
        struct site *site = &l->program->sites.items[index];
        site->has_limits = true;
        site->low = low;
        site->high = high;
        emit_check(l, holds, index, value);
    }
    return ir_convert(b, expr->type->scalar, value);
}

static ir_ref lower_variable(struct lowering *l, struct expr *expr)
{
    const struct home *home = &l->homes[expr->variable->id];
    return home->counting ? ir_register(&l->b, home->counter) : load(l, lower_place(l, expr));
}

static struct place addressed_place(struct lowering *l, struct expr *expr)
{
    return expr_is_place(expr) || expr->kind == EXPR_SUBJECT ? lower_place(l, expr)
                                                             : snapshot(l, expr, true);
}

ir_ref lower_value(struct lowering *l, struct expr *expr)
{
    static const uint8_t clock_ops[] = {IR_CLOCK, IR_TIMER_START, IR_TIMER_ELAPSED,
                                        IR_TIMER_REACHED};
    if (expr->kind == EXPR_CONSTANT)
        return ir_const(&l->b, expr->type->scalar, expr->bits);
    l->frame.cost++;
    switch (expr->kind) {
    case EXPR_VARIABLE:
        return lower_variable(l, expr);
    case EXPR_OP:
        return lower_operation(l, expr, expr->op);
    case EXPR_CLOCK:
        if (expr->op == CLOCK_CYCLE)
            return ir_call_routine(&l->b, ROUTINE_CYCLE,
                                   (ir_ref[]){ir_const(&l->b, SCALAR_U32, 0)});
        if (expr->op == CLOCK_PERIOD)
            return ir_call_routine(&l->b, ROUTINE_PERIOD_BEGINS,
                                   (ir_ref[]){u32(l, 0), lower_value(l, expr->operands[0])});
        return lower_operation(l, expr, clock_ops[expr->op]);
    case EXPR_TEXT_OP:
        return lower_text_query(l, expr);
    case EXPR_CHECK:
        return lower_check(l, expr);
    case EXPR_PART:
        return extract_part(l, lower_value(l, expr->operands[0]), expr->type->scalar, expr->first);
    case EXPR_ADDRESS:
        return ir_address(&l->b, addressed_place(l, expr->operands[0]).at);
    case EXPR_BOUND:
        return ir_convert(
            &l->b, SCALAR_S32,
            ir_register(&l->b, lower_place(l, expr->operands[0]).words + expr->first));
    case EXPR_IS_A:
        return lower_is_a(l, expr);
    default:
        return load(l, lower_place(l, expr));
    }
}

void lower_into(struct lowering *l, struct place target, struct expr *value)
{
    if (target.type->kind == TYPE_STRING)
        store_text(l, target, lower_text(l, value));
    else if (type_is_scalar(target.type))
        store(l, target, lower_value(l, value));
    else
        copy(l, target, lower_place(l, value));
}

struct place register_place(struct lowering *l, const struct type *type)
{
    return (struct place){.type = type,
                          .in_register = true,
                          .reg = ir_new_register(&l->b, type->scalar),
                          .words = IR_NONE};
}

/* Storage for any value of the expression's type. A by-reference string can be any length. */
static struct place storage_for(struct lowering *l, const struct type *type, bool in_memory,
                                bool exposed)
{
    if (type_is_scalar(type) && !in_memory)
        return register_place(l, type);
    if (type->kind != TYPE_STRING)
        return new_temporary(l, type, type->size, exposed);
    uint32_t longest = l->sema->longest_string;
    return text_temporary(l, type, type->count > longest ? type->count : longest, exposed);
}

/* A copy of the value in memory, which nothing else can change. */
struct place snapshot(struct lowering *l, struct expr *expr, bool exposed)
{
    struct place place = storage_for(l, expr->type, true, exposed);
    lower_into(l, place, expr);
    return place;
}

static void keep(struct lowering *l, struct expr *expr, struct place place)
{
    expr->lowered = l->frame.saved.count;
    VEC_PUSH(l->scratch, &l->frame.saved, place);
}

/* The value comes first, as on the vendors' systems; an update such as += finds its target first.
 */
static struct place lower_assignment(struct lowering *l, struct expr *assign)
{
    struct expr *target = assign->operands[0];
    struct expr *value = assign->operands[1];
    uint32_t changed_views = l->frame.changed_views.count;
    struct place place;
    if (assign->reads_target) {
        place = lower_place(l, target);
        pin(l, &place);
        keep(l, assign, place);
        lower_into(l, place, value);
    } else if (type_is_scalar(target->type)) {
        ir_ref result = lower_value(l, value);
        result = target->has_effects ? ir_freeze(&l->b, result) : result;
        place = lower_place(l, target);
        if (target->kind == EXPR_CHARACTER && target->first == 1)
            store_character(l, &place, result);
        else
            store(l, place, result);
    } else if (target->type->kind == TYPE_STRING) {
        struct text text = lower_text(l, value);
        if (target->has_effects)
            text = detached(l, text);
        place = lower_place(l, target);
        store_text(l, place, text);
    } else {
        struct place from = target->has_effects ? snapshot(l, value, false) : lower_place(l, value);
        place = lower_place(l, target);
        copy(l, place, from);
    }
    flush_views(l, changed_views);
    return place;
}

/* An assignment used as a value: a[a[0]] := 1 may move its own target. */
static struct place assigned_value(struct lowering *l, struct expr *assign)
{
    bool reads_target = assign->reads_target;
    assign->reads_target = true;
    struct place place = lower_assignment(l, assign);
    assign->reads_target = reads_target;
    return place;
}

static struct place lower_choice(struct lowering *l, struct expr *expr)
{
    struct ir_builder *b = &l->b;
    struct place result = storage_for(l, expr->type, false, false);
    struct expr *selector = expr->operands[0];
    bool is_flag = selector->type->kind == TYPE_BOOL;
    ir_ref which = is_flag ? IR_NONE : ir_share(b, lower_value(l, selector));
    uint32_t done = ir_new_label(b);
    for (uint32_t i = 1; i < expr->count; i++) {
        uint32_t next = ir_new_label(b);
        if (i + 1 < expr->count && is_flag)
            lower_jump(l, selector, true, next);
        else if (i + 1 < expr->count)
            ir_branch(b, next, ir_binary_const(b, OP_NE, which, i - 1), true);
        lower_into(l, result, expr->operands[i]);
        if (i + 1 < expr->count)
            ir_jump(b, done);
        ir_label(b, next);
    }
    ir_label(b, done);
    return result;
}

void clear_place(struct lowering *l, struct place place)
{
    if (type_is_scalar(place.type)) {
        store(l, place, ir_const(&l->b, place.type->scalar, 0));
        return;
    }
    ir_clear(&l->b, place.at, place.type->size);
    charge_bytes(l, place.type->size);
}

static struct place lower_enabled(struct lowering *l, struct expr *expr)
{
    struct ir_builder *b = &l->b;
    struct place result = storage_for(l, expr->type, false, false);
    struct place succeeded = register_place(l, &type_bool);
    struct recovery recovery = {ir_new_label(b), expr->span};
    clear_place(l, result);
    clear_place(l, succeeded);
    lower_jump(l, expr->operands[0], false, recovery.label);

    /* An error that ENO can report is no fault. */
    const struct recovery *outer = l->frame.recovery;
    l->frame.recovery = expr->count > 2 ? &recovery : NULL;
    lower_into(l, result, expr->operands[1]);
    l->frame.recovery = outer;
    store(l, succeeded, ir_const(b, SCALAR_BOOL, true));
    ir_label(b, recovery.label);

    keep(l, expr, succeeded);
    if (expr->count > 2)
        lower_effects(l, expr->operands[2]);
    return result;
}

/* The value of an expression that is no variable, in a place. */
struct place lower_compound(struct lowering *l, struct expr *expr)
{
    struct place place;
    switch (expr->kind) {
    case EXPR_CALL:
        return lower_call(l, expr);
    case EXPR_OUTPUT:
        return output_place(l, expr->variable);
    case EXPR_ASSIGN:
        return assigned_value(l, expr);
    case EXPR_CHOICE:
        return lower_choice(l, expr);
    case EXPR_ENABLED:
        return lower_enabled(l, expr);
    case EXPR_COMPOSE:
        return lower_composition(l, expr);
    case EXPR_SUBJECT:
        return l->frame.subject;
    case EXPR_FAULT:
        if (expr->op == FAILURE_ASSERTION)
            lower_assertion(l, expr);
        else
            emit_failure(l, expr->op, expr->span, expr->message);
        return (struct place){.type = &type_void};
    case EXPR_SERIALISE:
        lower_serialise(l, expr);
        return (struct place){.type = &type_void};
    case EXPR_SAVED:
        return l->frame.saved.items[expr->saved->lowered];
    case EXPR_SEQUENCE:
        for (uint32_t i = 0; i + 1 < expr->count; i++)
            lower_effects(l, expr->operands[i]);
        return lower_place(l, expr->operands[expr->count - 1]);
    default:
        place = storage_for(l, expr->type, false, false);
        lower_into(l, place, expr->kind == EXPR_SAVE ? expr->operands[0] : expr);
        if (expr->kind == EXPR_SAVE)
            keep(l, expr, place);
        return place;
    }
}

void lower_effects(struct lowering *l, struct expr *expr)
{
    if (expr->kind == EXPR_ASSIGN)
        lower_assignment(l, expr);
    else if (expr->has_effects || expr->can_fault || expr->kind == EXPR_SAVE)
        lower_place(l, expr);
}
