/* Statements run in order. A path that jumps ahead waits at its label until the others get there,
 * and one that jumps back goes round at once. */
#include "prove/execute.h"

#include "ir/statements.h"

enum {
    MOST_STEPS = 20000000,
    MOST_TERMS = 1000000,
    MOST_TRIE_NODES = 2000000,
    DEEPEST_CALL = 100,
    STEPS_BETWEEN_LOOKS = 4096,
};

/* What a pass counts against a loop's limit. One that is sure to follow is likely to lead to an
 * end, as in a FOR loop over constants. */
enum { PASS_CERTAIN = 1, PASS_WITH_EXIT = 1024, PASS_IN_DOUBT = 8192 };

_Noreturn void execute_give_up(struct executor *e, const char *problem)
{
    *e->problem = problem;
    longjmp(*e->escape, 1);
}

void execute_charge(struct executor *e, uint64_t steps)
{
    uint64_t looks = e->steps / STEPS_BETWEEN_LOOKS;
    e->steps += steps;
    if (e->steps > MOST_STEPS || e->system->nodes.count > MOST_TERMS ||
        e->store.nodes.count > MOST_TRIE_NODES)
        execute_give_up(e, "one scan is too large");
    if (e->steps / STEPS_BETWEEN_LOOKS != looks && effort_is_spent(e->effort))
        execute_give_up(e, "there was no time to make formulas of it");
}

struct arrivals {
    VEC(struct path) paths;
};

/* One call of a function. */
struct activation {
    struct executor *e;
    const struct ir_function *function;
    const struct ir_stmt *stmts;
    struct path *path;
    uint32_t next;             /* the statement to run */
    uint32_t *labels;          /* the statement of each */
    struct arrivals *arrivals; /* at each statement, and past the last */

    /* For each label: the weight of the passes that came back to it, and the guard of the last. */
    uint32_t *passes;
    const struct guard **guards;
};

static term evaluate(struct activation *a, ir_ref ref);

static struct location locate(struct activation *a, ir_ref load)
{
    struct system *s = a->e->system;
    struct ir_place place = a->e->program->module.exprs.items[load].place;
    term base = place.base == IR_NONE
                    ? term_const(s, SCALAR_U32, place.offset)
                    : term_binary_const(s, OP_ADD, evaluate(a, place.base), place.offset);
    if (place.index == IR_NONE)
        return (struct location){base, term_const(s, SCALAR_U32, 0), 0};
    return (struct location){base, evaluate(a, place.index), place.extent};
}

static term elapsed_since(struct executor *e, term start)
{
    struct term_node node = *term_at(e->system, start);
    return node.op == TERM_STAMP
               ? term_binary(e->system, OP_MUL, node.operands[1], node.operands[2])
               : term_binary(e->system, OP_SUB, e->now, start);
}

static term evaluate(struct activation *a, ir_ref ref)
{
    struct executor *e = a->e;
    struct system *s = e->system;
    const struct ir_expr *expr = &e->program->module.exprs.items[ref];
    term operands[3] = {TERM_NONE};
    switch (expr->op) {
    case IR_CONST:
        return term_const(s, expr->type, expr->bits);
    case IR_REGISTER:
        /* Only a path that cannot be taken reads one that it has not set. */
        operands[0] = trie_get(&e->store, &a->path->registers, expr->reg);
        return operands[0] == TERM_NONE ? term_const(s, expr->type, 0) : operands[0];
    case IR_LOAD:
        return access_load(e, a->path, expr->type, locate(a, ref));
    case IR_CLOCK:
        return e->now;
    case IR_TIMER_START:
        return term_apply(s, TERM_STAMP, SCALAR_S64, e->now, term_const(s, SCALAR_S64, 0),
                          term_const(s, SCALAR_S64, (uint64_t)e->cycle));
    case IR_TIMER_ELAPSED:
    case IR_TIMER_REACHED:
        operands[0] = elapsed_since(e, evaluate(a, expr->operands[0]));
        return expr->op == IR_TIMER_ELAPSED
                   ? operands[0]
                   : term_binary(s, OP_GE, operands[0], evaluate(a, expr->operands[1]));
    default:
        for (uint32_t i = 0; i < scalar_op_operands(expr->op); i++)
            operands[i] = evaluate(a, expr->operands[i]);
        return term_apply(s, expr->op, expr->type, operands[0], operands[1], operands[2]);
    }
}

static void set_register(struct activation *a, uint32_t reg, term value)
{
    if (reg != IR_NONE && a->path->is_live)
        trie_set(&a->e->store, &a->path->registers, reg, value);
}

static void end_run(struct executor *e, term *kind, term condition)
{
    struct system *s = e->system;
    *kind = term_or(s, *kind, term_and(s, condition, term_not(s, e->has_ended)));
    e->has_ended = term_or(s, e->has_ended, condition);
}

static void wait_at(struct activation *a, uint32_t stmt, struct path path)
{
    if (path.is_live)
        VEC_PUSH(a->e->system->arena, &a->arrivals[stmt].paths, path);
}

static void jump(struct activation *a, uint32_t label, term condition)
{
    struct path taken = path_split(a->e, a->path, condition);
    if (a->labels[label] >= a->next || !taken.is_live) {
        wait_at(a, a->labels[label], taken);
        return;
    }
    a->passes[label] += condition != TERM_TRUE            ? PASS_IN_DOUBT
                        : taken.guard != a->guards[label] ? PASS_WITH_EXIT
                                                          : PASS_CERTAIN;
    a->guards[label] = taken.guard;
    if (a->passes[label] > a->e->most_passes * PASS_IN_DOUBT) {
        end_run(a->e, &a->e->overruns, path_condition(&taken));
        return;
    }
    wait_at(a, a->next, *a->path);
    *a->path = taken;
    a->next = a->labels[label] + 1;
}

static void run_switch(struct activation *a, const struct ir_stmt *stmt)
{
    struct system *s = a->e->system;
    term selector = evaluate(a, stmt->a);
    for (uint32_t i = 0; i < stmt->c && a->path->is_live; i++) {
        const struct ir_case *arm = &a->e->program->module.cases.items[stmt->b + i];
        if (a->labels[arm->label] < a->next)
            execute_give_up(a->e, "a CASE leads backward");
        jump(a, arm->label,
             arm->low == arm->high ? term_binary_const(s, OP_EQ, selector, arm->low)
                                   : term_and(s, term_binary_const(s, OP_GE, selector, arm->low),
                                              term_binary_const(s, OP_LE, selector, arm->high)));
    }
}

/* A run that goes on has passed the check, so an index may as well be cut to its limit. Its bounds
 * then tell which elements it can reach. */
static void narrow_index(struct activation *a, ir_ref check)
{
    const struct ir_expr *exprs = a->e->program->module.exprs.items;
    if (exprs[check].op != OP_LT)
        return;
    const struct ir_expr *index = &exprs[exprs[check].operands[0]];
    const struct ir_expr *limit = &exprs[exprs[check].operands[1]];
    if (index->op == IR_REGISTER && limit->op == IR_CONST && scalar_is_integer(limit->type))
        set_register(a, index->reg,
                     term_binary_const(a->e->system, OP_MIN, evaluate(a, exprs[check].operands[0]),
                                       limit->bits - 1));
}

/* The path goes on as if the check had passed, which keeps its guard small. */
static void run_check(struct activation *a, const struct ir_stmt *stmt)
{
    struct executor *e = a->e;
    term holds = evaluate(a, stmt->a);
    if (holds == TERM_TRUE)
        return;
    const struct site *site = &e->program->sites.items[stmt->site];
    enum site_kind kind = site->kind;
    if (kind == SITE_MISSING && !e->gap)
        e->gap = site->message;
    end_run(e,
            kind == SITE_MISSING                        ? &e->gaps
            : e->is_assuming || kind == SITE_ASSUMPTION ? &e->refusals
            : kind == SITE_ASSERTION                    ? &e->failed_assertions
                                                        : &e->faults,
            term_and(e->system, path_condition(a->path), term_not(e->system, holds)));
    a->path->is_live = holds != TERM_FALSE;
    narrow_index(a, stmt->a);
}

static void run_call(struct activation *a, const struct ir_stmt *stmt)
{
    struct executor *e = a->e;
    const struct ir_module *module = &e->program->module;
    uint32_t count = ir_argument_count(module, stmt);
    term *arguments = ARENA_ARRAY(e->system->arena, term, count);
    for (uint32_t i = 0; i < count; i++)
        arguments[i] = evaluate(a, module->arguments.items[stmt->c + i]);
    set_register(a, stmt->a,
                 stmt->op == IR_CALL ? execute_call(e, a->path, stmt->b, arguments)
                                     : execute_routine(e, a->path, stmt->b, arguments));
}

static void run(struct activation *a, const struct ir_stmt *stmt)
{
    struct executor *e = a->e;
    switch (stmt->op) {
    case IR_SET:
        set_register(a, stmt->a, evaluate(a, stmt->b));
        break;
    case IR_STORE:
        access_store(e, a->path, locate(a, stmt->a), evaluate(a, stmt->b));
        break;
    case IR_COPY:
        access_copy(e, a->path, locate(a, stmt->a), locate(a, stmt->b), evaluate(a, stmt->c));
        break;
    case IR_CLEAR:
        access_copy(e, a->path, locate(a, stmt->a), (struct location){0}, evaluate(a, stmt->b));
        break;
    case IR_LABEL:
        a->passes[stmt->a] = 0;
        a->guards[stmt->a] = a->path->guard;
        break;
    case IR_JUMP:
        jump(a, stmt->a, TERM_TRUE);
        break;
    case IR_JUMP_IF:
        jump(a, stmt->a, evaluate(a, stmt->b));
        break;
    case IR_JUMP_UNLESS:
        jump(a, stmt->a, term_not(e->system, evaluate(a, stmt->b)));
        break;
    case IR_SWITCH:
        run_switch(a, stmt);
        break;
    case IR_CALL:
    case IR_ROUTINE:
        run_call(a, stmt);
        break;
    case IR_RETURN:
        if (stmt->a != IR_NONE)
            set_register(a, a->function->register_count, evaluate(a, stmt->a));
        wait_at(a, a->function->stmt_count, path_split(e, a->path, TERM_TRUE));
        break;
    case IR_CHECK:
        run_check(a, stmt);
        break;
    case IR_TICK:
        /* No one path uses more than all of them together, so none is a runaway. */
        e->fuel_used += stmt->a;
        if (e->fuel_used > (uint64_t)e->budget)
            execute_give_up(e, "one scan is too large");
        break;
    default:
        break;
    }
}

static void gather(struct activation *a)
{
    struct arrivals *arrivals = &a->arrivals[a->next];
    if (arrivals->paths.count == 0)
        return;
    wait_at(a, a->next, *a->path);
    *a->path = paths_join(a->e, arrivals->paths.items, arrivals->paths.count);
    arrivals->paths.count = 0;
}

static struct activation activate(struct executor *e, struct path *path, uint32_t number)
{
    struct arena *arena = e->system->arena;
    const struct ir_function *function = &e->program->module.functions.items[number];
    struct activation a = {
        .e = e,
        .function = function,
        .stmts = e->program->module.stmts.items + function->first_stmt,
        .path = path,
        .labels = ARENA_ARRAY(arena, uint32_t, function->label_count),
        .arrivals = ARENA_ARRAY(arena, struct arrivals, function->stmt_count + 1),
        .passes = ARENA_ARRAY(arena, uint32_t, function->label_count),
        .guards = ARENA_ARRAY(arena, const struct guard *, function->label_count),
    };
    execute_charge(e, function->stmt_count);
    for (uint32_t i = 0; i < function->stmt_count; i++)
        if (a.stmts[i].op == IR_LABEL)
            a.labels[a.stmts[i].a] = i;
    return a;
}

term execute_call(struct executor *e, struct path *path, uint32_t function, const term *arguments)
{
    if (e->depth == DEEPEST_CALL)
        execute_give_up(e, "calls are nested too deeply, as by recursion");
    bool was_assuming = e->is_assuming;
    e->is_assuming |= function - e->program->first_condition < e->assumption_count;
    e->depth++;

    /* The result goes into one more register. */
    struct activation a = activate(e, path, function);
    struct trie callers = path->registers;
    path->registers = trie_new(&e->store, a.function->register_count + 1);
    for (uint32_t i = 0; i < a.function->parameter_count; i++)
        set_register(&a, i, arguments[i]);
    for (gather(&a); a.next < a.function->stmt_count; gather(&a)) {
        const struct ir_stmt *stmt = &a.stmts[a.next++];
        execute_charge(e, 1);
        if (path->is_live)
            run(&a, stmt);
    }
    term result = trie_get(&e->store, &path->registers, a.function->register_count);
    path->registers = callers;
    e->depth--;
    e->is_assuming = was_assuming;
    return result;
}
