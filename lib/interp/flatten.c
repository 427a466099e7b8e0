#include "interp/flatten.h"

#include "ir/build.h"
#include "ir/operands.h"
#include "ir/statements.h"

/* What stands for a register of the source. A shared one has a home register in the result. Any
 * other value is a new register or just an expression, and is never overwritten. */
struct binding {
    ir_ref value;
    uint32_t home;
};

/* A function being copied: the one that is flattened, or a callee inside it. */
struct scope {
    struct flattener *flattener;
    struct ir_builder b;
    const struct ir_function *function;
    const struct survey *survey;
    uint32_t first_binding, first_label;

    /* Of a callee */
    uint32_t call;       /* the calling statement; IR_NONE for the flattened function itself */
    uint32_t exit_label; /* if it returns early */
    struct binding result;
};

static struct scope open_scope(struct flattener *flattener, uint32_t function, uint32_t call)
{
    const struct ir_function *source = &flattener->source->functions.items[function];
    struct scope scope = {
        .flattener = flattener,
        .b = {flattener->arena, &flattener->flat, 0},
        .function = source,
        .survey =
            survey_function(flattener->surveys, flattener->arena, flattener->source, function),
        .first_binding = flattener->bindings.count,
        .first_label = flattener->flat.functions.items->label_count,
        .call = call,
        .result = {IR_NONE, IR_NONE},
    };
    flattener->flat.functions.items->label_count += source->label_count;
    for (uint32_t i = 0; i < source->register_count; i++)
        VEC_PUSH(flattener->arena, &flattener->bindings, {IR_NONE, IR_NONE});
    return scope;
}

static struct binding *binding_of(const struct scope *s, uint32_t reg)
{
    return &s->flattener->bindings.items[s->first_binding + reg];
}

static enum scalar_type type_of(const struct scope *s, uint32_t reg)
{
    return s->flattener->source->register_types.items[s->function->first_register + reg];
}

/* Returns the register that a new value goes into. The binding gets a new node, as it is a new
 * value. */
static uint32_t renew(struct scope *s, struct binding *binding, enum scalar_type type, bool shared)
{
    if (shared && binding->home == IR_NONE)
        binding->home = ir_new_register(&s->b, type);
    uint32_t reg = shared ? binding->home : ir_new_register(&s->b, type);
    binding->value = ir_register(&s->b, reg);
    return reg;
}

static ir_ref read_register(struct scope *s, uint32_t reg)
{
    struct binding *binding = binding_of(s, reg);
    if (binding->value == IR_NONE)
        renew(s, binding, type_of(s, reg), true);
    return binding->value;
}

static ir_ref copy_expr(struct scope *s, ir_ref ref);

static ir_ref copy_load(struct scope *s, const struct ir_expr *load)
{
    struct ir_place place = load->place;
    place.base = copy_expr(s, place.base);
    /* The builder counts on a base being shallow. */
    if (place.base != IR_NONE && ir_at(&s->b, place.base)->depth > 3)
        place.base = ir_freeze(&s->b, place.base);
    place.index = copy_expr(s, place.index);
    return ir_load(&s->b, load->type, place);
}

static ir_ref copy_clock(struct scope *s, const struct ir_expr *expr)
{
    ir_ref time = ir_op(&s->b, IR_CLOCK, SCALAR_S64, IR_NONE, IR_NONE, IR_NONE);
    if (expr->op == IR_TIMER_ELAPSED || expr->op == IR_TIMER_REACHED)
        time = ir_binary(&s->b, OP_SUB, time, copy_expr(s, expr->operands[0]));
    if (expr->op == IR_TIMER_REACHED)
        return ir_binary(&s->b, OP_GE, time, copy_expr(s, expr->operands[1]));
    return time;
}

static ir_ref copy_division(struct ir_builder *b, const struct ir_expr *expr, ir_ref x, ir_ref y)
{
    uint64_t divisor = ir_at(b, y)->op == IR_CONST ? ir_at(b, y)->bits : 0;
    bool is_unsigned = scalar_is_integer(expr->type) && !scalar_is_signed(expr->type);
    if (!is_unsigned || divisor == 0 || (divisor & (divisor - 1)) != 0)
        return ir_binary(b, expr->op, x, y);
    if (expr->op == OP_REM)
        return ir_binary_const(b, OP_AND, x, divisor - 1);
    return ir_binary_const(b, OP_SHR, x, (uint64_t)__builtin_ctzll(divisor));
}

static ir_ref copy_expr(struct scope *s, ir_ref ref)
{
    if (ref == IR_NONE)
        return IR_NONE;
    const struct ir_expr *expr = &s->flattener->source->exprs.items[ref];
    if (expr->op == IR_CONST)
        return ir_const(&s->b, expr->type, expr->bits);
    if (expr->op == IR_REGISTER)
        return read_register(s, expr->reg);
    if (expr->op == IR_LOAD)
        return copy_load(s, expr);
    if (expr->op >= IR_CLOCK)
        return copy_clock(s, expr);

    ir_ref operands[IR_MAX_OPERANDS];
    uint32_t count = ir_operands(operands, expr);
    for (uint32_t i = 0; i < IR_MAX_OPERANDS; i++)
        operands[i] = i < count ? copy_expr(s, operands[i]) : IR_NONE;
    if (expr->op == OP_DIV || expr->op == OP_REM)
        return copy_division(&s->b, expr, operands[0], operands[1]);
    return ir_op(&s->b, expr->op, expr->type, operands[0], operands[1], operands[2]);
}

/* Whether it is a constant, or at a constant distance from the instance. */
static bool is_fixed(const struct scope *s, ir_ref ref)
{
    const struct ir_expr *expr = ir_at(&s->b, ref);
    if (expr->op == OP_ADD && ir_at(&s->b, expr->operands[1])->op == IR_CONST)
        expr = ir_at(&s->b, expr->operands[0]);
    if (expr->op == IR_REGISTER)
        return expr->reg == 0 && s->flattener->has_self;
    return expr->op == IR_CONST || expr->op == IR_CLOCK;
}

/* Whether an instruction can take it as an operand as it stands. */
static bool is_direct(const struct scope *s, ir_ref ref)
{
    const struct ir_expr *expr = ir_at(&s->b, ref);
    if (expr->op != IR_LOAD)
        return expr->op == IR_REGISTER;
    return expr->place.index == IR_NONE &&
           (expr->place.base == IR_NONE || is_fixed(s, expr->place.base));
}

/* Whether the argument costs nothing to evaluate again, and the callee cannot change it. */
static bool lasts_through_call(const struct scope *s, ir_ref argument)
{
    return is_direct(s, argument) &&
           (ir_at(&s->b, argument)->op == IR_REGISTER || !s->survey->writes_image);
}

static void define(struct scope *s, uint32_t reg, uint32_t number, ir_ref value)
{
    const struct definition *definition = &s->survey->definitions[number];
    struct binding *binding = binding_of(s, reg);
    bool is_parameter = number <= s->function->parameter_count;
    bool lasts = is_fixed(s, value) || (is_parameter && lasts_through_call(s, value));
    bool can_wait = definition->contained && (definition->uses < 2 || is_direct(s, value));
    bool is_only_value = !s->survey->registers[reg].redefined && binding->home == IR_NONE;

    if (definition->shared ? lasts && is_only_value : lasts || can_wait)
        binding->value = value;
    else
        ir_set(&s->b, renew(s, binding, type_of(s, reg), definition->shared), value);
}

/* The register for the result of a statement that must be run where it stands. */
static uint32_t define_in_place(struct scope *s, uint32_t reg, uint32_t number)
{
    if (reg == IR_NONE)
        return IR_NONE;
    return renew(s, binding_of(s, reg), type_of(s, reg), s->survey->definitions[number].shared);
}

static void copy_body(struct scope *s);

static void inline_call(struct scope *s, const struct ir_stmt *stmt, uint32_t number)
{
    const struct ir_module *source = s->flattener->source;
    struct scope callee = open_scope(s->flattener, stmt->b, (uint32_t)(stmt - source->stmts.items));
    for (uint32_t i = 0; i < callee.function->parameter_count; i++)
        define(&callee, i, i + 1, copy_expr(s, source->arguments.items[stmt->c + i]));

    if (callee.survey->returns_early)
        callee.exit_label = ir_new_label(&s->b);
    copy_body(&callee);
    if (callee.survey->returns_early)
        ir_label(&s->b, callee.exit_label);
    s->flattener->bindings.count = callee.first_binding;
    if (stmt->a != IR_NONE)
        define(s, stmt->a, number, callee.result.value);
}

static void copy_call(struct scope *s, const struct ir_stmt *stmt, uint32_t number)
{
    uint32_t count = ir_argument_count(s->flattener->source, stmt);
    uint32_t first = s->b.module->arguments.count;
    for (uint32_t i = 0; i < count; i++)
        VEC_PUSH(s->b.arena, &s->b.module->arguments,
                 copy_expr(s, s->flattener->source->arguments.items[stmt->c + i]));
    ir_emit(&s->b, stmt->op, define_in_place(s, stmt->a, number), stmt->b, first, stmt->site);
}

static void copy_return(struct scope *s, ir_ref value)
{
    if (s->call == IR_NONE) {
        ir_emit(&s->b, IR_RETURN, value, 0, 0, IR_NONE);
    } else if (!s->survey->returns_early) {
        s->result.value = value;
    } else {
        if (value != IR_NONE)
            ir_set(&s->b, renew(s, &s->result, s->function->result, true), value);
        ir_jump(&s->b, s->exit_label);
    }
}

static void copy_switch(struct scope *s, const struct ir_stmt *stmt)
{
    ir_emit(&s->b, IR_SWITCH, copy_expr(s, stmt->a), s->b.module->cases.count, stmt->c, IR_NONE);
    for (uint32_t i = 0; i < stmt->c; i++) {
        struct ir_case entry = s->flattener->source->cases.items[stmt->b + i];
        entry.label += s->first_label;
        VEC_PUSH(s->b.arena, &s->b.module->cases, entry);
    }
}

/* For the statements whose a, b and perhaps c are expressions. */
static void copy_plain(struct scope *s, const struct ir_stmt *stmt)
{
    ir_ref a = copy_expr(s, stmt->a);
    ir_ref b = copy_expr(s, stmt->b);
    uint32_t c = stmt->op == IR_COPY ? copy_expr(s, stmt->c) : s->call;
    bool cannot_fail =
        stmt->op == IR_CHECK && ir_at(&s->b, a)->op == IR_CONST && ir_at(&s->b, a)->bits;
    if (!cannot_fail)
        ir_emit(&s->b, stmt->op, a, b, c, stmt->site);
}

static void copy_stmt(struct scope *s, const struct ir_stmt *stmt, uint32_t number)
{
    const struct ir_module *source = s->flattener->source;
    switch (stmt->op) {
    case IR_SET:
        define(s, stmt->a, number, copy_expr(s, stmt->b));
        break;
    case IR_LABEL:
        if (s->survey->label_is_used[stmt->a])
            ir_label(&s->b, s->first_label + stmt->a);
        break;
    case IR_JUMP:
        ir_jump(&s->b, s->first_label + stmt->a);
        break;
    case IR_JUMP_IF:
    case IR_JUMP_UNLESS:
        ir_branch(&s->b, s->first_label + stmt->a, copy_expr(s, stmt->b), stmt->op == IR_JUMP_IF);
        break;
    case IR_SWITCH:
        copy_switch(s, stmt);
        break;
    case IR_CALL:
        if (survey_inlines(source, stmt->b))
            inline_call(s, stmt, number);
        else
            copy_call(s, stmt, number);
        break;
    case IR_ROUTINE:
        copy_call(s, stmt, number);
        break;
    case IR_RETURN:
        copy_return(s, copy_expr(s, stmt->a));
        break;
    case IR_LOOP_FLOOR:
        ir_emit(&s->b, IR_LOOP_FLOOR, define_in_place(s, stmt->a, number), 0, 0, IR_NONE);
        break;
    case IR_TICK:
        ir_emit(&s->b, IR_TICK, stmt->a, stmt->b == IR_NONE ? IR_NONE : read_register(s, stmt->b),
                s->call, stmt->site);
        break;
    default:
        copy_plain(s, stmt);
        break;
    }
}

static void copy_body(struct scope *s)
{
    const struct ir_stmt *stmts = &s->flattener->source->stmts.items[s->function->first_stmt];
    for (uint32_t i = 0; i < s->function->stmt_count; i++)
        copy_stmt(s, &stmts[i], s->function->parameter_count + 1 + i);
}

void flatten_function(struct flattener *flattener, uint32_t function)
{
    struct ir_module *flat = &flattener->flat;
    flat->functions.count = flat->stmts.count = flat->exprs.count = flat->arguments.count = 0;
    flat->cases.count = flat->register_types.count = flattener->bindings.count = 0;
    VEC_PUSH(flattener->arena, &flat->functions, {0});

    struct scope scope = open_scope(flattener, function, IR_NONE);
    flattener->has_self = survey_has_self(scope.survey, flattener->source, function);
    for (uint32_t i = 0; i < scope.function->parameter_count; i++)
        renew(&scope, binding_of(&scope, i), type_of(&scope, i), true);
    copy_body(&scope);
}
