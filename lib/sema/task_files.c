/* Tasks that a vendor's project keeps in files of their own, as TwinCAT does. A project whose tasks
 * run one program has that as its entry point; any other gets a configuration. */
#include "sema/checker.h"

static struct pou *called_program(struct checker *c, const struct task_call *call)
{
    struct symbol *symbol = lookup_declared(c, call->program, WANT_POU);
    if (symbol && ((struct pou *)symbol)->kind == ST_NODE_PROGRAM)
        return (struct pou *)symbol;
    if (!c->sema->lost_declarations)
        report(c, DIAG_UNDECLARED_NAME, call->span,
               "there is no PROGRAM '%.*s' for the task to run", NAME_ARGS(call->program));
    return NULL;
}

static void add_instance(struct scheduler *s, struct task *task, struct pou *program, st_span span)
{
    struct instance *instance = ARENA_NEW(s->c.arena, struct instance);
    *instance = (struct instance){.symbol = program->symbol, .program = program, .task = task};
    if (!program->is_instantiated)
        VEC_PUSH(s->c.arena, &s->configuration->instances, instance);
    program->is_instantiated = true;
    task_add_call(&s->c, task, new_call(&s->c, span, program, NULL, 0));
}

static void begin_configuration(struct scheduler *s, const struct scope *scope,
                                const struct task_file *file)
{
    const struct package *package = scope->package->package;
    struct name name = package ? package->name : file->name;
    struct sema *sema = s->c.sema;
    struct record model = {.scope = scope, .node = scope->holder};
    struct pou *pou = s->configuration = pou_made_up(sema, ST_NODE_CONFIGURATION, &model);
    pou->symbol = (struct symbol){SYMBOL_POU, name, file->span, 0};
    s->c = checker_in(sema, &pou->scope);
    s->c.user = pou;
    declare_record(&s->c, &pou->record, scope->holder, name_to_utf8(sema->arena, name));
    s->background = new_task(s);
}

/* Returns the number of programs that the task runs. */
static uint32_t check_task(struct scheduler *s, const struct syntax *file,
                           const struct task_file *described, bool schedules, struct pou **last)
{
    struct sema *sema = s->c.sema;
    struct checker c = checker_in(sema, file_scope(sema, file));

    if (schedules && !s->configuration)
        begin_configuration(s, c.scope, described);
    struct task *task = schedules ? new_task(s) : NULL;
    if (task) {
        c.diags = NULL;
        task->symbol.span = described->span;
        task->priority = described->priority;
        task->interval = described->interval > 0 ? expr_constant(&c, &type_lint, described->span,
                                                                 (uint64_t)described->interval)
                                                 : NULL;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < described->calls.count; i++) {
        struct pou *program = called_program(&c, &described->calls.items[i]);
        if (!program)
            continue;
        count++;
        *last = program;
        program->cycle = described->interval;
        if (task)
            add_instance(s, task, program, described->calls.items[i].span);
    }
    return count;
}

static uint32_t check_tasks(struct scheduler *s, const struct package *package, bool schedules,
                            struct pou **last)
{
    const struct sema *sema = s->c.sema;
    uint32_t count = 0;
    for (uint32_t i = 0; i < sema->file_count; i++)
        for (const struct task_file *task = sema->files[i] ? sema->files[i]->task : NULL;
             task && sema->files[i]->package == package; task = task->next)
            count += check_task(s, sema->files[i], task, schedules, last);
    return count;
}

/* The tasks of a project that serves as a library do not run. */
static void check_package(struct sema *sema, const struct package_names *names)
{
    struct scheduler s = {.c.sema = sema};
    struct pou *last = NULL;
    uint32_t count = check_tasks(&s, names->package, false, &last);
    if (count == 0 || names->is_referenced)
        return;
    last->is_task_entry = count == 1;
    if (count > 1)
        check_tasks(&s, names->package, true, &last);
    if (s.configuration)
        build_schedule(&s);
}

void check_task_files(struct sema *sema)
{
    check_package(sema, &sema->loose);
    for (uint32_t i = 0; i < sema->packages.count; i++)
        if (sema->packages.items[i])
            check_package(sema, sema->packages.items[i]);
}
