/* Inlining is decided here and not by GCC, because a block written out at its call has constant
 * addresses and faults that need no status, and because its cost in compile time must be bounded.
 */
#include "plan.h"

#include "walk.h"

/* Any module may grow by FREE_GROWTH. A large one may also grow by a share of its size, but only
 * for the sake of small functions, such as timers, that cost less than their calls. */
enum {
    LARGEST_INLINED = 2048,
    SMALL_FUNCTION = 64,
    ALWAYS_INLINED = 12,
    FREE_GROWTH = 6000,
    PERCENT_FOR_SMALL = 50,
    BLOCK_WORK_SIZE = 10,
};

struct planner {
    struct plan *plan;
    struct arena *arena;
    const struct ir_module *module;
};

static void count_node(void *size, const struct ir_expr *expr)
{
    *(uint64_t *)size += expr->op != IR_CONST && expr->op != IR_REGISTER;
}

/* Work on a block of bytes comes out as many operations, and often in a short and a long form. */
static uint64_t own_size(const struct ir_stmt *stmt)
{
    if (stmt->op == IR_COPY || stmt->op == IR_CLEAR || stmt->op == IR_ROUTINE)
        return BLOCK_WORK_SIZE;
    return stmt->op != IR_LABEL;
}

uint64_t plan_statement_size(const struct plan *plan, const struct ir_module *module,
                             const struct ir_stmt *stmt)
{
    uint64_t size = own_size(stmt);
    walk_expressions(module, stmt, count_node, &size);
    if (stmt->op == IR_CALL && plan->functions[stmt->b].inlined)
        size += plan->functions[stmt->b].size;
    return size;
}

static void note_jump(struct label_plan *label, uint32_t position)
{
    label->first_jump = position < label->first_jump ? position : label->first_jump;
    label->last_jump = position > label->last_jump ? position : label->last_jump;
}

static struct label_plan *plan_labels(struct planner *p, const struct ir_function *function)
{
    const struct ir_stmt *stmts = &p->module->stmts.items[function->first_stmt];
    struct label_plan *labels = ARENA_ARRAY(p->arena, struct label_plan, function->label_count);
    for (uint32_t i = 0; i < function->stmt_count; i++) {
        if (stmts[i].op == IR_LABEL)
            labels[stmts[i].a] = (struct label_plan){i, i, i};
    }
    for (uint32_t i = 0; i < function->stmt_count; i++) {
        for (uint32_t j = 0; j < ir_jump_count(&stmts[i]); j++)
            note_jump(&labels[ir_jump_label(p->module, &stmts[i], j)], i);
    }
    return labels;
}

static void note_load(void *uses_image, const struct ir_expr *expr)
{
    *(bool *)uses_image |= expr->op == IR_LOAD;
}

static void visit(struct planner *p, uint32_t index);

static void visit_call(struct planner *p, struct function_plan *caller, uint32_t index)
{
    struct function_plan *callee = &p->plan->functions[index];
    if (!callee->reachable)
        visit(p, index);
    /* What a function does is not known while it is being visited, so a cycle gets the worst. */
    callee->closes_cycle |= callee->visiting;
    caller->recurses |= callee->recurses || callee->visiting;
    caller->faults |= callee->faults || callee->visiting;
    caller->uses_image |= callee->uses_image || callee->visiting;
    caller->ticks |= callee->ticks || callee->visiting;
}

static void visit(struct planner *p, uint32_t index)
{
    const struct ir_function *function = &p->module->functions.items[index];
    struct function_plan *own = &p->plan->functions[index];
    uint8_t *set_counts = p->plan->set_counts + function->first_register;
    own->reachable = own->visiting = true;
    own->labels = plan_labels(p, function);
    for (uint32_t i = 0; i < function->stmt_count; i++) {
        const struct ir_stmt *stmt = &p->module->stmts.items[function->first_stmt + i];
        own->faults |= stmt->op == IR_CHECK || stmt->op == IR_TICK;
        own->ticks |= stmt->op == IR_LOOP_FLOOR || stmt->op == IR_TICK;
        own->uses_image |= stmt->op == IR_ROUTINE;
        walk_expressions(p->module, stmt, note_load, &own->uses_image);
        uint32_t target = ir_register_set_by(stmt);
        if (target != IR_NONE && set_counts[target] < 2)
            set_counts[target]++;
        if (stmt->op == IR_CALL)
            visit_call(p, own, stmt->b);
    }
    own->visiting = false;
    VEC_PUSH(p->arena, &p->plan->order, index);
}

/* Inlines every function that comes out no larger than `limit`. */
static void inline_up_to(struct planner *p, uint64_t limit)
{
    struct plan *plan = p->plan;
    plan->size = 0;
    for (uint32_t i = 0; i < plan->order.count; i++) {
        uint32_t index = plan->order.items[i];
        const struct ir_function *function = &p->module->functions.items[index];
        struct function_plan *own = &plan->functions[index];
        const struct ir_stmt *stmts = &p->module->stmts.items[function->first_stmt];
        own->size = 0;
        for (uint32_t j = 0; j < function->stmt_count; j++)
            own->size += plan_statement_size(plan, p->module, &stmts[j]);
        own->inlined = !own->closes_cycle && index != p->module->scan && own->size <= limit;
        own->in_pieces = !own->recurses && own->size > 2 * PLAN_PIECE_SIZE;
        plan->size += own->inlined ? 0 : own->size;
    }
}

void plan_module(struct plan *plan, struct arena *arena, const struct ir_module *module)
{
    *plan = (struct plan){
        .functions = ARENA_ARRAY(arena, struct function_plan, module->functions.count),
        .set_counts = ARENA_ARRAY(arena, uint8_t, module->register_types.count),
    };
    struct planner p = {plan, arena, module};
    visit(&p, module->scan);

    inline_up_to(&p, 0);
    uint64_t least = plan->size;
    for (uint64_t limit = LARGEST_INLINED;; limit /= 2) {
        inline_up_to(&p, limit < ALWAYS_INLINED ? ALWAYS_INLINED : limit);
        uint64_t share = limit <= SMALL_FUNCTION ? least * PERCENT_FOR_SMALL / 100 : 0;
        if (plan->size <= least + FREE_GROWTH + share || limit <= ALWAYS_INLINED)
            break;
    }
}
