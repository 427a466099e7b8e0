/* FOR, WHILE and REPEAT. Each tests at its foot, so that a pass takes one jump. */
#include "lower/lowering.h"

/* A FOR loop of so few passes is charged in one go. */
enum { FEW_PASSES = 1024, FEW_PASSES_LEAVING_EARLY = 16 };

struct for_loop {
    const struct counting *counting;
    struct place counter;
    struct home *owned; /* the counter's home, if nothing but the loop can change it */
    ir_ref end, step;
};

static wide_int constant_of(const struct expr *expr)
{
    return scalar_to_wide(expr->type->scalar, expr->bits);
}

static bool last_step_fits(const struct counting *counting)
{
    if (counting->end->kind != EXPR_CONSTANT || counting->step->kind != EXPR_CONSTANT)
        return false;
    wide_int past = constant_of(counting->end) + constant_of(counting->step);
    enum scalar_type type = counting->counter->type->scalar;
    return past >= scalar_min(type) && past <= scalar_max(type);
}

/* Whether the counter surely goes from its start to its end, and no further. */
static bool is_fixed(const struct counting *counting)
{
    return counting->start->kind == EXPR_CONSTANT && counting->end->kind == EXPR_CONSTANT &&
           counting->step->kind == EXPR_CONSTANT && (!counting->wraps || last_step_fits(counting));
}

static bool range_of_operation(struct lowering *l, const struct expr *expr, wide_int *low,
                               wide_int *high)
{
    const struct expr *right = expr->count == 2 ? expr->operands[1] : NULL;
    if (!scalar_is_integer(expr->operands[0]->type->scalar) ||
        (right ? right->kind != EXPR_CONSTANT : expr->op != OP_CONVERT) ||
        !known_range(l, expr->operands[0], low, high))
        return false;
    wide_int constant = right ? constant_of(right) : 0;
    if (expr->op == OP_CONVERT || expr->op == OP_ADD || expr->op == OP_SUB) {
        *low += expr->op == OP_SUB ? -constant : constant;
        *high += expr->op == OP_SUB ? -constant : constant;
        return true;
    }
    bool caps =
        expr->op == OP_AND ? constant >= 0 : expr->op == OP_REM && constant > 0 && *low >= 0;
    *low = 0;
    *high = constant - (expr->op == OP_REM);
    return caps;
}

/* Bounds on an integer's value, at worst those of its type. */
bool known_range(struct lowering *l, const struct expr *expr, wide_int *low, wide_int *high)
{
    enum scalar_type type = expr->type->scalar;
    const struct counting *counting =
        expr->kind == EXPR_VARIABLE ? l->homes[expr->variable->id].counting : NULL;
    if (expr->kind == EXPR_CONSTANT) {
        *low = *high = constant_of(expr);
    } else if (counting && is_fixed(counting)) {
        bool rises = constant_of(counting->step) > 0;
        *low = constant_of(rises ? counting->start : counting->end);
        *high = constant_of(rises ? counting->end : counting->start);
    } else if (expr->kind != EXPR_OP || !range_of_operation(l, expr, low, high) ||
               *low < scalar_min(type) || *high > scalar_max(type)) {
        *low = scalar_min(type);
        *high = scalar_max(type);
    }
    return *low <= *high;
}

static void lower_body(struct lowering *l, struct stmt *body, uint32_t exit)
{
    struct frame *frame = &l->frame;
    uint32_t outer_exit = frame->loop_exit;
    uint32_t outer_continue = frame->loop_continue;
    frame->loop_exit = exit;
    frame->loop_continue = ir_new_label(&l->b);
    lower_statements(l, body);
    ir_label(&l->b, frame->loop_continue);
    emit_mark(l, MARK_RESUME, frame->statement, 0);
    release_temporaries(l);
    frame->loop_exit = outer_exit;
    frame->loop_continue = outer_continue;
}

static uint32_t emit_floor(struct lowering *l)
{
    uint32_t floor = ir_new_register(&l->b, SCALAR_S64);
    ir_emit(&l->b, IR_LOOP_FLOOR, floor, 0, 0, IR_NONE);
    return floor;
}

static void lower_conditional(struct lowering *l, struct stmt *stmt)
{
    struct ir_builder *b = &l->b;
    uint32_t top = ir_new_label(b);
    uint32_t exit = ir_new_label(b);
    uint32_t floor = emit_floor(l);
    uint64_t before = l->frame.cost;
    if (stmt->kind == STMT_WHILE)
        lower_jump(l, stmt->value, false, exit);
    ir_label(b, top);
    lower_body(l, stmt->body, exit);

    /* The charge stands before the test, and is told its cost afterwards. */
    charge_pass(l, before, floor, stmt->span);
    uint32_t tick = b->module->stmts.count - 1;
    lower_jump(l, stmt->value, stmt->kind == STMT_WHILE, top);
    if (stmt->kind == STMT_REPEAT)
        b->module->stmts.items[tick].a += (uint32_t)(l->frame.cost - before);
    ir_label(b, exit);
}

static struct home *owned_home(struct lowering *l, const struct counting *counting)
{
    if (counting->counter->kind != EXPR_VARIABLE || counting->is_disturbed)
        return NULL;
    const struct variable *variable = counting->counter->variable;
    bool is_private = variable->owner && variable->owner->pou == l->frame.pou &&
                      !variable->needs_address && !variable->is_written_outside &&
                      !variable->by_reference && !variable->location &&
                      variable->section != ST_TAG_VAR_GLOBAL &&
                      (variable->storage == STORAGE_LOCAL || !l->frame.is_recursive);
    bool bounds_act = counting->end->has_effects || counting->step->has_effects;
    return is_private && !bounds_act ? &l->homes[variable->id] : NULL;
}

static ir_ref counter_value(struct lowering *l, const struct for_loop *loop)
{
    return loop->owned ? ir_register(&l->b, loop->owned->counter) : load(l, loop->counter);
}

/* The variable itself is always up to date, for whoever looks at it from outside. */
static void set_counter(struct lowering *l, const struct for_loop *loop, ir_ref value)
{
    if (loop->owned && !loop->counter.in_register) {
        ir_set(&l->b, loop->owned->counter, value);
        value = counter_value(l, loop);
    }
    store(l, loop->counter, value);
}

static void read_bounds(struct lowering *l, struct for_loop *loop)
{
    struct ir_builder *b = &l->b;
    const struct counting *counting = loop->counting;
    loop->end = lower_value(l, counting->end);
    if (!counting->rereads || counting->step->has_effects)
        loop->end = ir_freeze(b, loop->end);
    ir_ref step = lower_value(l, counting->step);
    if (is_constant(l, step))
        loop->step = step;
    else if (loop->step == IR_NONE)
        loop->step = ir_freeze(b, step);
    else
        ir_set(b, ir_at(b, loop->step)->reg, step);
}

static ir_ref by_direction(struct lowering *l, const struct for_loop *loop, ir_ref down, ir_ref up)
{
    ir_ref falls = ir_binary_const(&l->b, OP_LT, loop->step, 0);
    return ir_op(&l->b, OP_SELECT, ir_type(&l->b, up), falls, down, up);
}

static ir_ref is_within_end(struct lowering *l, const struct for_loop *loop)
{
    ir_ref counter = counter_value(l, loop);
    ir_ref down = ir_binary(&l->b, OP_GE, counter, loop->end);
    return by_direction(l, loop, down, ir_binary(&l->b, OP_LE, counter, loop->end));
}

/* Asked before the step is taken, so that a loop up to its type's limit still ends. */
static ir_ref has_room_for_step(struct lowering *l, const struct for_loop *loop)
{
    struct ir_builder *b = &l->b;
    enum scalar_type type = scalar_integer_type(loop->counter.type->size, false);
    ir_ref counter = ir_convert(b, type, counter_value(l, loop));
    ir_ref end = ir_convert(b, type, loop->end);
    ir_ref down = ir_binary(b, OP_SUB, counter, end);
    ir_ref distance = by_direction(l, loop, down, ir_binary(b, OP_SUB, end, counter));
    ir_ref stride = ir_op(b, OP_ABS, ir_type(b, loop->step), loop->step, IR_NONE, IR_NONE);
    ir_ref has_room = ir_binary(b, OP_GE, distance, ir_convert(b, type, stride));
    return loop->owned ? has_room : ir_binary(b, OP_AND, has_room, is_within_end(l, loop));
}

static void take_step(struct lowering *l, struct for_loop *loop, uint32_t top)
{
    struct ir_builder *b = &l->b;
    const struct counting *counting = loop->counting;
    enum scalar_type type = loop->counter.type->scalar;
    bool needs_guard = !counting->wraps && !last_step_fits(counting);
    ir_ref goes_on = needs_guard ? ir_freeze(b, has_room_for_step(l, loop)) : IR_NONE;
    set_counter(l, loop,
                ir_binary(b, OP_ADD, counter_value(l, loop), ir_convert(b, type, loop->step)));
    if (counting->rereads)
        read_bounds(l, loop);
    ir_branch(b, top, goes_on == IR_NONE ? is_within_end(l, loop) : goes_on, true);
}

/* The number of passes, if it is known and small; otherwise -1. */
static wide_int few_passes(const struct for_loop *loop)
{
    const struct counting *counting = loop->counting;
    if (!loop->owned || !is_fixed(counting))
        return -1;
    wide_int step = constant_of(counting->step);
    wide_int passes = (constant_of(counting->end) - constant_of(counting->start) + step) / step;
    wide_int most = counting->leaves_early ? FEW_PASSES_LEAVING_EARLY : FEW_PASSES;
    return passes > most ? -1 : passes < 0 ? 0 : passes;
}

static void lower_for(struct lowering *l, struct stmt *stmt)
{
    struct ir_builder *b = &l->b;
    const struct counting *counting = stmt->counting;
    struct for_loop loop = {counting, lower_place(l, counting->counter), owned_home(l, counting),
                            IR_NONE, IR_NONE};
    pin(l, &loop.counter);
    ir_ref start = ir_freeze(b, lower_value(l, counting->start));
    if (!counting->rereads)
        read_bounds(l, &loop);
    if (loop.owned) {
        loop.owned->counting = counting;
        loop.owned->counter =
            loop.counter.in_register ? loop.counter.reg : ir_new_register(b, ir_type(b, start));
    }
    set_counter(l, &loop, start);

    uint32_t top = ir_new_label(b);
    uint32_t exit = ir_new_label(b);
    wide_int passes = few_passes(&loop);
    uint32_t floor = passes < 0 ? emit_floor(l) : IR_NONE;
    uint64_t before = l->frame.cost;
    if (counting->rereads)
        read_bounds(l, &loop);
    if (passes <= 0)
        ir_branch(b, exit, is_within_end(l, &loop), false);
    ir_label(b, top);
    lower_body(l, stmt->body, exit);
    if (passes < 0)
        charge_pass(l, before, floor, stmt->span);
    take_step(l, &loop, top);
    ir_label(b, exit);

    if (loop.owned)
        loop.owned->counting = NULL;
    if (passes >= 0) {
        l->frame.cost = before + (l->frame.cost - before + 2) * (uint64_t)passes;
        charge_if_costly(l, before, stmt->span);
    }
}

void lower_loop(struct lowering *l, struct stmt *stmt)
{
    if (stmt->kind == STMT_FOR)
        lower_for(l, stmt);
    else
        lower_conditional(l, stmt);
}
