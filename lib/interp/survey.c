#include "interp/survey.h"

#include "ir/operands.h"
#include "ir/statements.h"

/* Enough for the standard timers and counters. */
enum { MOST_INLINED_STMTS = 40 };

enum { TRACKED_REGISTERS = 64 };

/* What reaches a label by the ways seen so far. */
struct flow {
    uint64_t initial;
    bool passed;
};

struct surveyor {
    struct survey *survey;
    const struct ir_module *module;
    uint32_t now;         /* the number of the current statement, as definitions are numbered */
    uint32_t block_start; /* that of the last label */
    uint32_t last_exit;   /* that of the last label or jump */

    /* A function begins by giving each variable an initial value, which often nothing reads. These
     * sets have a bit for each of the first registers. */
    uint64_t initialised;  /* it is set before the first label or jump */
    uint64_t initial;      /* it may still have that value */
    uint64_t initial_read; /* that value may be read in another block */
    struct flow *flows;
    uint32_t initial_definitions[TRACKED_REGISTERS];
};

bool survey_inlines(const struct ir_module *module, uint32_t function)
{
    const struct ir_function *callee = &module->functions.items[function];
    if (callee->stmt_count > MOST_INLINED_STMTS)
        return false;
    for (uint32_t i = 0; i < callee->stmt_count; i++)
        if (module->stmts.items[callee->first_stmt + i].op == IR_CALL)
            return false;
    return true;
}

bool survey_has_self(const struct survey *survey, const struct ir_module *module, uint32_t function)
{
    const struct ir_function *callee = &module->functions.items[function];
    return callee->parameter_count > 0 && !survey->registers[0].redefined &&
           module->register_types.items[callee->first_register] == SCALAR_U32;
}

static uint64_t bit_of(uint32_t reg)
{
    return reg < TRACKED_REGISTERS ? UINT64_C(1) << reg : 0;
}

static void use_register(struct surveyor *s, uint32_t reg, bool counts)
{
    struct surveyed_register *known = &s->survey->registers[reg];
    if (known->latest <= s->block_start) {
        known->shared = true;
        if (reg < TRACKED_REGISTERS &&
            ((s->initial & bit_of(reg)) || known->latest == s->initial_definitions[reg]))
            s->initial_read |= bit_of(reg);
        return;
    }
    struct definition *definition = &s->survey->definitions[known->latest];
    definition->last_use = s->now;
    definition->uses += counts && definition->uses < 2;
}

static void use_expr(struct surveyor *s, ir_ref ref, bool counts)
{
    if (ref == IR_NONE)
        return;
    const struct ir_expr *expr = &s->module->exprs.items[ref];
    if (expr->op == IR_REGISTER) {
        use_register(s, expr->reg, counts);
        return;
    }
    ir_ref operands[IR_MAX_OPERANDS];
    uint32_t count = ir_operands(operands, expr);
    for (uint32_t i = 0; i < count; i++)
        use_expr(s, operands[i], counts);
}

static void use_operands(struct surveyor *s, const struct ir_stmt *stmt)
{
    for (uint32_t i = 0; i < IR_FIELD_COUNT; i++)
        use_expr(s, ir_field_expression(stmt, i), stmt->op != IR_CHECK || i == 0);
    for (uint32_t i = 0; i < ir_argument_count(s->module, stmt); i++)
        use_expr(s, s->module->arguments.items[stmt->c + i], true);
    if (stmt->op == IR_TICK && stmt->b != IR_NONE)
        use_register(s, stmt->b, true);
}

/* A value that is replaced before control can leave is not shared, whatever its register is. */
static void define(struct surveyor *s, uint32_t reg)
{
    struct surveyed_register *known = &s->survey->registers[reg];
    if (known->latest > s->last_exit)
        s->survey->definitions[known->latest].shared = false;
    known->redefined = known->latest != 0;
    known->latest = s->now;
    s->survey->definitions[s->now].shared = true;
    if (s->last_exit == 0 && reg < TRACKED_REGISTERS) {
        s->initial_definitions[reg] = s->now;
        s->initial |= bit_of(reg);
        s->initialised |= bit_of(reg);
    } else {
        s->initial &= ~bit_of(reg);
    }
}

static void find_used_labels(struct surveyor *s, const struct ir_stmt *stmts, uint32_t count)
{
    for (const struct ir_stmt *stmt = stmts; stmt < stmts + count; stmt++) {
        for (uint32_t i = 0; i < ir_jump_count(stmt); i++)
            s->survey->label_is_used[ir_jump_label(s->module, stmt, i)] = true;
    }
}

static void leave_for(struct surveyor *s, uint32_t label)
{
    struct flow *flow = &s->flows[label];
    if (flow->passed)
        s->initial_read |= s->initial & ~flow->initial;
    flow->initial |= s->initial;
}

static void follow_control(struct surveyor *s, const struct ir_stmt *stmt)
{
    if (stmt->op == IR_LABEL && s->survey->label_is_used[stmt->a]) {
        s->initial |= s->flows[stmt->a].initial;
        s->flows[stmt->a] = (struct flow){s->initial, true};
        s->block_start = s->last_exit = s->now;
    }
    for (uint32_t i = 0; i < ir_jump_count(stmt); i++) {
        leave_for(s, ir_jump_label(s->module, stmt, i));
        s->last_exit = s->now;
    }
    if (stmt->op == IR_JUMP || stmt->op == IR_RETURN)
        s->initial = 0;
}

static void find_uses(struct surveyor *s, const struct ir_stmt *stmts, uint32_t count)
{
    for (const struct ir_stmt *stmt = stmts; stmt < stmts + count; stmt++, s->now++) {
        use_operands(s, stmt);
        if (ir_register_set_by(stmt) != IR_NONE)
            define(s, stmt->a);
        else
            follow_control(s, stmt);
        s->survey->returns_early |= stmt->op == IR_RETURN && stmt + 1 < stmts + count;
    }
    for (uint64_t unread = s->initialised & ~s->initial_read; unread; unread &= unread - 1)
        s->survey->definitions[s->initial_definitions[__builtin_ctzll(unread)]].shared = false;
}

static bool writes_image(struct survey *surveys, struct arena *arena,
                         const struct ir_module *module, const struct ir_stmt *stmt)
{
    if (stmt->op == IR_CALL)
        return !survey_inlines(module, stmt->b) ||
               survey_function(surveys, arena, module, stmt->b)->writes_image;
    return ir_writes_place(stmt) || stmt->op == IR_ROUTINE;
}

/* Returns whether the definition is a barrier. */
static bool settle(struct survey *survey, uint32_t number, uint32_t reg, uint32_t next_barrier)
{
    struct definition *definition = &survey->definitions[number];
    definition->shared &= survey->registers[reg].shared;
    definition->contained = definition->last_use <= next_barrier;
    return definition->shared;
}

const struct survey *survey_function(struct survey *surveys, struct arena *arena,
                                     const struct ir_module *module, uint32_t function)
{
    struct survey *survey = &surveys[function];
    if (survey->done)
        return survey;
    const struct ir_function *f = &module->functions.items[function];
    const struct ir_stmt *stmts = &module->stmts.items[f->first_stmt];
    uint32_t first = f->parameter_count + 1;
    survey->definitions = ARENA_ARRAY(arena, struct definition, first + f->stmt_count);
    survey->registers = ARENA_ARRAY(arena, struct surveyed_register, f->register_count);
    survey->label_is_used = ARENA_ARRAY(arena, bool, f->label_count);
    survey->done = true;

    struct surveyor s = {survey, module, .now = 1,
                         .flows = ARENA_ARRAY(arena, struct flow, f->label_count)};
    for (; s.now < first; s.now++)
        define(&s, s.now - 1);
    find_used_labels(&s, stmts, f->stmt_count);
    find_uses(&s, stmts, f->stmt_count);

    uint32_t next_barrier = UINT32_MAX;
    for (uint32_t i = f->stmt_count; i-- > 0;) {
        bool writes = writes_image(surveys, arena, module, &stmts[i]);
        uint32_t reg = ir_register_set_by(&stmts[i]);
        survey->writes_image |= writes;
        if ((reg != IR_NONE && settle(survey, first + i, reg, next_barrier)) || writes)
            next_barrier = first + i;
    }
    for (uint32_t i = 0; i < f->parameter_count; i++)
        settle(survey, i + 1, i, next_barrier);
    return survey;
}
