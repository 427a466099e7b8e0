/* Dynamic dispatch. A call that an heir could take over goes through a dispatcher, which looks at
 * the instance's tag. So the IR needs no indirect calls, and the call graph is complete. */
#include "sema/checker.h"

/* A block's VAR_IN_OUT that is used outside the call which gave it may be null or stale, and so is
 * treated as a pointer. */
void keep_reference(struct sema *sema, struct variable *parameter)
{
    parameter->is_kept = true;
    expose(sema, parameter);
}

static bool may_be_heir(const struct expr *instance)
{
    return !instance->is_super &&
           (instance->kind == EXPR_DEREF ||
            (instance->kind == EXPR_VARIABLE && instance->variable->by_reference));
}

void choose_callee(struct checker *c, struct call *call, st_span span)
{
    struct pou *callee = call->callee;
    bool varies = callee->owner ? callee->is_overridden || callee->is_abstract
                                : callee->record.heirs.count > 0;
    if (!varies || !call->instance || !may_be_heir(call->instance)) {
        if (callee->is_abstract && callee->owner && call->instance && call->instance->is_super)
            report(c, DIAG_ABSTRACT, span, "%s is ABSTRACT, so it has no body to call",
                   callee->record.type->name);
        note_use(c, callee, span, true);
        return;
    }
    if (!callee->dispatcher) {
        callee->dispatcher = pou_made_up(c->sema, POU_DISPATCHER, &callee->record);
        callee->dispatcher->subject = callee;
    }
    call->dispatcher = callee->dispatcher;
    note_use(c, callee->dispatcher, span, true);
}

static void share_arguments(struct sema *sema, const struct pou *subject, struct pou *target)
{
    for (uint32_t i = 0; i < record_variable_count(&target->record); i++) {
        struct variable *variable = record_variable(&target->record, i);
        if (!variable->by_reference)
            continue;
        struct variable *passed = pou_is_routine(target) ? counterpart(subject, variable) : NULL;
        if (passed)
            VEC_PUSH(sema->arena, &sema->bindings, {variable, passed});
        else if (i >= record_variable_count(&subject->record))
            keep_reference(sema, variable);
    }
}

/* Signatures with a missing type have not been compared. */
static bool has_all_types(const struct pou *routine)
{
    for (uint32_t i = 0; i < routine->record.variables.count; i++) {
        const struct variable *variable = routine->record.variables.items[i];
        if (is_in_signature(variable) && (!variable->type || variable->type->kind == TYPE_ERROR))
            return false;
    }
    return true;
}

static void add_target(struct checker *c, struct pou *dispatcher, const struct record *class)
{
    const struct pou *subject = dispatcher->subject;
    if (!pou_is_class(class->pou) || class->pou->is_abstract)
        return;
    struct pou *target =
        subject->owner ? record_routine(class, subject->symbol.name, subject->kind) : class->pou;
    if (!target || (target->owner &&
                    (target->is_abstract || !has_all_types(target) || !has_all_types(subject))))
        return;
    VEC_PUSH(c->sema->arena, &dispatcher->targets, {class, target});
    note_use(c, target, subject->symbol.span, true);
    share_arguments(c->sema, subject, target);
}

/* Once every class is known. */
void fill_dispatchers(struct sema *sema, uint32_t first_pou)
{
    for (uint32_t i = first_pou; i < sema->pous.count; i++) {
        struct pou *dispatcher = sema->pous.items[i];
        if (dispatcher->kind != POU_DISPATCHER)
            continue;
        struct checker c = checker_in(sema, &dispatcher->scope);
        c.user = dispatcher;
        const struct pou *subject = dispatcher->subject;
        const struct record *class = subject->owner ? &subject->owner->record : &subject->record;
        add_target(&c, dispatcher, class);
        for (uint32_t j = 0; j < class->heirs.count; j++)
            add_target(&c, dispatcher, class->heirs.items[j]);
    }
}
