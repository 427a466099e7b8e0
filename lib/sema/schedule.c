/* The body of a configuration. On every scan it runs the programs of the tasks that are due, by
 * priority, and then those that have no task. */
#include <stdlib.h>

#include "base/divisor.h"
#include "sema/checker.h"

enum { LOWEST_PRIORITY = 1 << 20 };

struct task *new_task(struct scheduler *s)
{
    struct task *task = ARENA_NEW(s->c.arena, struct task);
    task->priority = LOWEST_PRIORITY;
    task->order = s->tasks.count;
    task->last_call = &task->calls;
    VEC_PUSH(s->c.arena, &s->tasks, task);
    return task;
}

void task_add_call(struct checker *c, struct task *task, struct expr *call)
{
    *task->last_call = stmt_new(c, STMT_EVALUATE, call->span, call);
    task->last_call = &(*task->last_call)->next;
}

static struct expr *task_state(struct scheduler *s, const struct task *task,
                               const struct type *type)
{
    struct variable *variable =
        variable_new(&s->c, &s->configuration->record, name_of("__task"), task->symbol.span, type);
    variable->is_hidden = true;
    return expr_variable(&s->c, task->symbol.span, variable);
}

static struct stmt *only_if(struct checker *c, struct expr *condition, struct stmt *body)
{
    struct stmt *stmt = stmt_new(c, STMT_IF, condition->span, NULL);
    stmt->branches = ARENA_NEW(c->arena, struct branch);
    *stmt->branches = (struct branch){condition, body, NULL};
    return stmt;
}

/* A task is due on its trigger's rising edge, and each interval while the trigger is off. */
static struct stmt *run_when_due(struct scheduler *s, struct task *task)
{
    struct checker *c = &s->c;
    st_span span = task->symbol.span;
    struct expr *due = task_state(s, task, &type_bool);
    struct stmt *steps = only_if(c, due, task->calls);
    struct expr *elapsed = expr_constant(c, &type_bool, span, false);
    if (task->trigger) {
        struct expr *level = task_state(s, task, &type_bool);
        struct expr *before = task_state(s, task, &type_bool);
        struct expr *rose = expr_op(c, OP_GT, &type_bool, level, before);
        steps = stmt_assign(c, before, level, steps);
        steps = stmt_assign(c, due, expr_select(c, level, rose, due), steps);
        steps = stmt_assign(c, level, task->trigger, steps);
    }
    if (!task->interval)
        return stmt_assign(c, due, elapsed, steps);
    /* A due time that moved on would be a change, and no scan that ran the task would be idle. */
    if (task->interval->kind == EXPR_CONSTANT && (int64_t)task->interval->bits > 0)
        return stmt_assign(c, due, expr_clock(c, CLOCK_PERIOD, span, 1, &task->interval), steps);

    struct expr *next = task_state(s, task, &type_lint);
    struct expr *operands[] = {next, expr_constant(c, &type_lint, span, 0)};
    struct stmt *advance = only_if(
        c, due, stmt_assign(c, next, expr_op(c, OP_ADD, &type_lint, next, task->interval), NULL));
    advance->next = steps;
    return stmt_assign(c, due, expr_clock(c, CLOCK_REACHED, span, 2, operands), advance);
}

static struct stmt *task_notice(struct checker *c, st_span span, uint32_t index,
                                struct expr *interval)
{
    struct expr *arguments[] = {expr_constant(c, &type_dint, span, index),
                                interval ? interval : expr_constant(c, &type_lint, span, 0)};
    struct stmt *notice =
        stmt_new(c, STMT_EVALUATE, span, call_library(c, "__ENTER_TASK", 2, arguments));
    VEC_PUSH(c->sema->arena, &c->sema->task_notices, notice);
    return notice;
}

/* TwinCAT's programs can ask which task runs them, and for its interval. The task ends by putting
 * the first one back, so that an idle scan leaves no change behind. */
static void announce_task(struct checker *c, struct task *task, uint32_t index)
{
    struct stmt *first = task_notice(c, task->calls->span, index, task->interval);
    *task->last_call = task_notice(c, task->calls->span, 1, NULL);
    task->last_call = &(*task->last_call)->next;
    first->next = task->calls;
    task->calls = first;
}

/* Whether any program asks is known only once the bodies are checked. */
void drop_unread_task_notices(struct sema *sema)
{
    const struct namespace *loaded = &sema->library[ST_DIALECT_CODESYS];
    if (namespace_find(loaded, name_of("_TaskInfo"), WANT_POU) ||
        namespace_find(loaded, name_of("GETCURTASKINDEXEX"), WANT_POU))
        return;
    for (uint32_t i = 0; i < sema->task_notices.count; i++) {
        struct stmt *notice = sema->task_notices.items[i];
        /* The task's number is a constant, so evaluating it does nothing. */
        if (notice->value->kind == EXPR_CALL)
            notice->value = notice->value->call->inputs[0].value;
    }
}

static int by_priority(const void *a, const void *b)
{
    const struct task *x = *(struct task *const *)a;
    const struct task *y = *(struct task *const *)b;
    if (x->priority != y->priority)
        return x->priority < y->priority ? -1 : 1;
    return x->order < y->order ? -1 : 1;
}

void build_schedule(struct scheduler *s)
{
    struct pou *configuration = s->configuration;
    s->background->order = s->tasks.count;
    qsort(s->tasks.items, s->tasks.count, sizeof(struct task *), by_priority);
    uint32_t periodic = 0;
    for (uint32_t i = 0; i < s->tasks.count; i++) {
        const struct task *task = s->tasks.items[i];
        periodic += task->calls && task->interval;
        if (task->calls && task->interval && task->interval->kind == EXPR_CONSTANT)
            configuration->cycle =
                (int64_t)common_divisor(configuration->cycle, (int64_t)task->interval->bits);
    }

    struct stmt **last = &configuration->schedule;
    for (uint32_t i = 0, announced = 0; i < s->tasks.count; i++) {
        struct task *task = s->tasks.items[i];
        if (task->calls && periodic > 1 && s->c.dialect->has_task_info)
            announce_task(&s->c, task, ++announced);
        /* A lone periodic task is the scan itself, so a cycle given to the run replaces its own. */
        bool every_scan =
            !task->trigger && (!task->interval || (periodic == 1 && configuration->cycle));
        if (task->calls)
            *last = every_scan ? task->calls : run_when_due(s, task);
        while (*last)
            last = &(*last)->next;
    }
}
