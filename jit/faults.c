/* Reporting faults.
 *
 * Code is full of checks that never fail, so a failure takes as little code as can be, and no call
 * that values would have to be kept across. It notes the number of its point and leaves. A point is
 * a site and the point of the inlined call that it is in. On its way out each function has those
 * sites added to the fault's chain, and its caller then finds `faulted` set. */
#include "translate.h"

void faults_begin(struct translator *t)
{
    struct emitter *e = &t->e;
    struct faults *faults = &t->faults;
    faults->point = emit_static(e, SCALAR_U32, "fault_point");
    faults->value = emit_static(e, SCALAR_U64, "fault_value");
    faults->report = gcc_jit_context_new_function(e->gcc, NULL, GCC_JIT_FUNCTION_INTERNAL,
                                                  e->types[SCALAR_VOID], "report", 0, NULL, false);
    VEC_PUSH(t->arena, &faults->sites, IR_NONE);
    VEC_PUSH(t->arena, &faults->callers, NO_POINT);
}

uint32_t faults_new_point(struct translator *t, uint32_t site)
{
    VEC_PUSH(t->arena, &t->faults.sites, site);
    VEC_PUSH(t->arena, &t->faults.callers, t->frame->call_point);
    return t->faults.sites.count - 1;
}

gcc_jit_block *faults_exit(struct translator *t)
{
    struct emitter *e = &t->e;
    if (t->unwind)
        return t->unwind;
    gcc_jit_block *resume = e->block;
    e->block = t->unwind = emit_new_block(e);
    emit_result(e, SCALAR_VOID, gcc_jit_context_new_call(e->gcc, NULL, t->faults.report, 0, NULL));
    emit_return(e, t->result == SCALAR_VOID ? (struct value){0} : emit_constant(e, t->result, 0));
    e->block = resume;
    return t->unwind;
}

void faults_leave_unless(struct translator *t, struct value condition, uint32_t point, ir_ref value)
{
    struct emitter *e = &t->e;
    if (condition.is_constant && condition.bits)
        return;
    gcc_jit_block *passed = emit_new_block(e);
    emit_branch(e, passed, condition, true, LIKELY);
    if (value != IR_NONE)
        emit_assign(e, t->faults.value, emit_cast(e, SCALAR_U64, translate_expression(t, value)));
    if (point != NO_POINT)
        emit_assign(e, t->faults.point, emit_constant(e, SCALAR_U32, point));
    emit_jump(e, faults_exit(t));
    emit_enter(e, passed);
}

/* The element that the noted point selects, of a new table. */
static struct value look_up(struct translator *t, const char *name, const uint32_t *items)
{
    struct emitter *e = &t->e;
    uint32_t count = t->faults.sites.count;
    gcc_jit_lvalue *table = gcc_jit_context_new_global(
        e->gcc, NULL, GCC_JIT_GLOBAL_INTERNAL,
        gcc_jit_context_new_array_type(e->gcc, NULL, e->types[SCALAR_U32], (int)count), name);
    gcc_jit_global_set_initializer(table, items, count * sizeof *items);
    gcc_jit_lvalue *item = gcc_jit_context_new_array_access(
        e->gcc, NULL, gcc_jit_lvalue_as_rvalue(table), emit_read(t->faults.point).tree);
    return emit_read((struct variable){item, SCALAR_U32});
}

/* The report leaves the point and the value at 0, so code need not set what it does not have. */
void faults_define_report(struct translator *t)
{
    struct emitter *e = &t->e;
    struct faults *faults = &t->faults;
    e->function = faults->report;
    gcc_jit_block *next = e->block = emit_new_block(e);
    gcc_jit_block *call = emit_new_block(e);
    gcc_jit_block *added = emit_new_block(e);
    gcc_jit_block *done = emit_new_block(e);
    struct value point = emit_read(faults->point);
    emit_branch(e, done, emit_compare_const(e, GCC_JIT_COMPARISON_EQ, point, NO_POINT), true,
                EVEN_ODDS);

    gcc_jit_rvalue *arguments[] = {gcc_jit_lvalue_as_rvalue(t->machine),
                                   look_up(t, "sites", faults->sites.items).tree,
                                   emit_read(faults->value).tree};
    emit_branch(e, call, emit_read(t->faulted), true, EVEN_ODDS);
    emit_host_call(e, NATIVE_FAULT, SCALAR_VOID, arguments, 3);
    emit_assign(e, faults->value, emit_constant(e, SCALAR_U64, 0));
    emit_assign(e, t->faulted, emit_constant(e, SCALAR_BOOL, true));
    emit_jump(e, added);
    emit_enter(e, call);
    emit_host_call(e, NATIVE_UNWIND, SCALAR_VOID, arguments, 2);
    emit_enter(e, added);
    emit_assign(e, faults->point, look_up(t, "callers", faults->callers.items));
    emit_jump(e, next);

    emit_enter(e, done);
    emit_return(e, (struct value){0});
}
