/* Statements: jumps, registers and the runaway guard. */
#include "arithmetic.h"
#include "ir/routine_info.h"
#include "translate.h"

static struct junction *junction_at(struct translator *t, uint32_t label)
{
    struct junction *junction = &t->frame->labels[label];
    if (!junction->block)
        junction->block = emit_new_block(&t->e);
    return junction;
}

gcc_jit_block *jump_target(struct translator *t, uint32_t label)
{
    struct junction *junction = junction_at(t, label);
    lengths_leave_for(t, junction);
    return loop_leave_for(t, t->frame->plan->labels[label].position, junction->block);
}

static void enter_label(struct translator *t, uint32_t label)
{
    const struct label_plan *plan = &t->frame->plan->labels[label];
    struct junction *junction = junction_at(t, label);
    if (plan->last_jump > plan->position)
        lengths_enter_loop(t, junction, plan->position, plan->last_jump);
    else
        lengths_enter(t, junction);
    references_forget(t);
    emit_enter(&t->e, junction->block);
}

static void set(struct translator *t, const struct ir_stmt *stmt)
{
    struct value x = translate_expression(t, stmt->b);
    struct binding *binding = register_binding(t, stmt->a);
    emit_assign(&t->e, binding->variable, x);
    if (stmt->a >= t->frame->function->parameter_count &&
        register_is_set(t, t->frame, stmt->a, 1)) {
        binding->zero_bits = memory_zero_bits(t, stmt->b);
        binding->usual_size = blocks_usual_size(t, stmt->b);
        if (!t->frame->plan->in_pieces)
            references_recall(t, binding, stmt->b);
    }
}

static bool starts_timer(const struct translator *t, const struct ir_stmt *stmt)
{
    for (; stmt->op == IR_STORE; stmt++) {
        if (expr_at(t, stmt->b)->op == IR_TIMER_START)
            return true;
    }
    return false;
}

/* A timer spends its scans running, not starting or expiring. Left to guess even odds, GCC finds
 * that a start never expires, takes that half from the odds of running, and is left with none. */
static enum odds odds_of(const struct translator *t, const struct ir_stmt *branch)
{
    if (expr_at(t, branch->b)->op == IR_TIMER_REACHED)
        return branch->op == IR_JUMP_IF ? UNLIKELY : LIKELY;
    return starts_timer(t, branch + 1) ? LIKELY : EVEN_ODDS;
}

static void branch(struct translator *t, const struct ir_stmt *stmt)
{
    struct value condition = translate_expression(t, stmt->b);
    emit_branch(&t->e, jump_target(t, stmt->a), condition, stmt->op == IR_JUMP_IF,
                odds_of(t, stmt));
}

/* libgccjit orders cases as signed numbers, so a U64 is moved into that range. */
static void switch_on(struct translator *t, const struct ir_stmt *stmt)
{
    struct emitter *e = &t->e;
    struct value x = translate_expression(t, stmt->a);
    uint64_t bias = x.type == SCALAR_U64 ? UINT64_C(1) << 63 : 0;
    x = emit_binary_const(e, GCC_JIT_BINARY_OP_BITWISE_XOR, emit_cast(e, SCALAR_S64, x), bias);

    gcc_jit_case **cases = arena_alloc(t->arena, stmt->c * sizeof(gcc_jit_case *));
    for (uint32_t i = 0; i < stmt->c; i++) {
        const struct ir_case *range = &t->module->cases.items[stmt->b + i];
        cases[i] = gcc_jit_context_new_case(
            e->gcc, emit_constant(e, SCALAR_S64, range->low ^ bias).tree,
            emit_constant(e, SCALAR_S64, range->high ^ bias).tree, jump_target(t, range->label));
    }
    emit_cases(e, x, cases, stmt->c);
}

void call_routine(struct translator *t, const struct ir_stmt *stmt)
{
    const struct routine_info *info = &routine_info[stmt->b];
    gcc_jit_rvalue *arguments[1 + ROUTINE_MAX_PARAMETERS] = {gcc_jit_lvalue_as_rvalue(t->machine)};
    for (uint32_t i = 0; i < info->parameter_count; i++)
        arguments[1 + i] = translate_expression(t, t->module->arguments.items[stmt->c + i]).tree;
    struct value result = emit_host_call(&t->e, NATIVE_ROUTINES + stmt->b, info->result, arguments,
                                         1 + info->parameter_count);
    if (stmt->a != IR_NONE)
        emit_assign(&t->e, register_binding(t, stmt->a)->variable, result);
}

/* Every task asks in every scan. Written out, the division by a constant is a multiplication. */
static bool period_begins(struct translator *t, const struct ir_stmt *stmt)
{
    if (stmt->b != ROUTINE_PERIOD_BEGINS || stmt->a == IR_NONE)
        return false;
    struct emitter *e = &t->e;
    struct value interval = translate_expression(t, t->module->arguments.items[stmt->c + 1]);
    struct value late = emit_binary(e, GCC_JIT_BINARY_OP_MODULO, emit_read(t->now), interval);
    emit_assign(e, register_binding(t, stmt->a)->variable,
                emit_compare(e, GCC_JIT_COMPARISON_LT, late, emit_read(t->cycle)));
    return true;
}

static void loop_floor(struct translator *t, const struct ir_stmt *stmt)
{
    struct emitter *e = &t->e;
    struct value operands[] = {
        emit_constant(e, SCALAR_S64, 0),
        emit_binary(e, GCC_JIT_BINARY_OP_MINUS, emit_read(t->fuel), emit_read(t->grace))};
    struct value floor = arithmetic_apply(e, OP_MIN, SCALAR_S64, operands);
    emit_assign(e, register_binding(t, stmt->a)->variable, floor);
}

static void tick(struct translator *t, const struct ir_stmt *stmt)
{
    struct emitter *e = &t->e;
    struct value fuel = emit_read(t->fuel);
    emit_assign(e, t->fuel, emit_binary_const(e, GCC_JIT_BINARY_OP_MINUS, fuel, stmt->a));
    struct value floor =
        stmt->b != IR_NONE ? register_binding(t, stmt->b)->value : emit_read(t->last_floor);
    faults_leave_unless(t, emit_compare(e, GCC_JIT_COMPARISON_GE, fuel, floor),
                        faults_new_point(t, stmt->site), IR_NONE);
}

static void translate_statement(struct translator *t, const struct ir_stmt *stmt)
{
    switch ((enum ir_stmt_op)stmt->op) {
    case IR_SET:
        set(t, stmt);
        break;
    case IR_STORE:
        memory_write(t, stmt);
        break;
    case IR_COPY:
        blocks_copy(t, stmt);
        break;
    case IR_CLEAR:
        blocks_clear(t, stmt);
        break;
    case IR_LABEL:
        enter_label(t, stmt->a);
        break;
    case IR_JUMP:
        emit_jump(&t->e, jump_target(t, stmt->a));
        break;
    case IR_JUMP_IF:
    case IR_JUMP_UNLESS:
        branch(t, stmt);
        break;
    case IR_SWITCH:
        switch_on(t, stmt);
        break;
    case IR_CALL:
        translate_call(t, stmt);
        break;
    case IR_ROUTINE:
        if (!lengths_recall(t, stmt) && !text_compare(t, stmt) && !period_begins(t, stmt))
            call_routine(t, stmt);
        break;
    case IR_RETURN:
        translate_return(t, stmt);
        break;
    case IR_CHECK:
        faults_leave_unless(t, translate_expression(t, stmt->a), faults_new_point(t, stmt->site),
                            stmt->b);
        break;
    case IR_LOOP_FLOOR:
        loop_floor(t, stmt);
        break;
    case IR_TICK:
        tick(t, stmt);
        break;
    }
}

static void translate_range(struct translator *t, uint32_t from, uint32_t to);

/* Each of these returns the position of the last statement that it has dealt with. */
static uint32_t translate_label(struct translator *t, const struct ir_stmt *label)
{
    const struct label_plan *plan = &t->frame->plan->labels[label->a];
    struct loop loop;
    bool holds =
        plan->last_jump > plan->position && loop_begin(t, &loop, plan->position, plan->last_jump);
    translate_statement(t, label);
    if (!holds)
        return plan->position;
    translate_range(t, loop.from + 1, loop.to + 1);
    loop_end(t, &loop);
    return loop.to;
}

static uint32_t translate_reached(struct translator *t, uint32_t position, uint32_t to)
{
    const struct ir_stmt *stmt = statement_at(t, position);
    bool takes_next = position + 1 < to && text_store(t, stmt, stmt + 1);
    if (!takes_next)
        translate_statement(t, stmt);
    for (uint32_t i = 0; i <= takes_next; i++) {
        lengths_note(t, stmt + i);
        references_note(t, stmt + i);
    }
    return position + takes_next;
}

static void translate_range(struct translator *t, uint32_t from, uint32_t to)
{
    for (uint32_t i = from; i < to; i++) {
        if (statement_at(t, i)->op == IR_LABEL)
            i = translate_label(t, statement_at(t, i));
        else if (t->e.block)
            i = translate_reached(t, i, to);
    }
}

void translate_statements(struct translator *t)
{
    translate_range(t, t->frame->from, t->frame->to);
}
