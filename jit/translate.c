/* The library as a whole: its statics, its functions, and the scan loop that it exports. */
#include "translate.h"

#define MACHINE_FIELD(t, machine, field, type) \
    memory_variable(t, (struct address){machine, offsetof(struct machine, field)}, type)

static void run_scans(struct translator *t, gcc_jit_rvalue *machine, struct variable scans)
{
    struct emitter *e = &t->e;
    struct variable now = MACHINE_FIELD(t, machine, now, SCALAR_S64);
    struct value budget = emit_read(MACHINE_FIELD(t, machine, budget, SCALAR_S64));
    gcc_jit_rvalue *image = gcc_jit_lvalue_as_rvalue(
        memory_object(t, (struct address){machine, offsetof(struct machine, image)}, e->bytes));
    emit_assign(e, t->grace, emit_binary_const(e, GCC_JIT_BINARY_OP_DIVIDE, budget, 16));
    emit_assign(e, t->last_floor,
                emit_binary_const(e, GCC_JIT_BINARY_OP_MULT, emit_read(t->grace), (uint64_t)-2));
    emit_assign(e, t->cycle, emit_read(MACHINE_FIELD(t, machine, cycle, SCALAR_S64)));
    emit_assign(e, t->faulted, emit_constant(e, SCALAR_BOOL, false));

    gcc_jit_block *next_scan = emit_new_block(e);
    gcc_jit_block *done = emit_new_block(e);
    emit_enter(e, next_scan);
    struct value none = emit_constant(e, SCALAR_U64, 0);
    emit_branch(e, done, emit_compare(e, GCC_JIT_COMPARISON_EQ, emit_read(scans), none), true,
                EVEN_ODDS);
    emit_assign(e, t->now, emit_read(now));
    emit_assign(e, t->shared_fuel, budget);
    emit_result(e, SCALAR_VOID,
                gcc_jit_context_new_call(e->gcc, NULL, t->functions[t->module->scan], 1, &image));
    emit_branch(e, done, emit_read(t->faulted), true, UNLIKELY);
    emit_increase(e, now, emit_read(t->cycle));
    emit_increase(e, MACHINE_FIELD(t, machine, scans, SCALAR_U64), emit_constant(e, SCALAR_U64, 1));
    emit_increase(e, scans, emit_constant(e, SCALAR_U64, UINT64_MAX));
    emit_jump(e, next_scan);

    emit_enter(e, done);
    emit_return(e, emit_unary(e, GCC_JIT_UNARY_OP_LOGICAL_NEGATE, emit_read(t->faulted)));
}

static void define_entry(struct translator *t)
{
    struct emitter *e = &t->e;
    gcc_jit_param *machine = gcc_jit_context_new_param(e->gcc, NULL, e->bytes, "machine");
    gcc_jit_param *scans = gcc_jit_context_new_param(e->gcc, NULL, e->types[SCALAR_U64], "scans");
    gcc_jit_param *host =
        gcc_jit_context_new_param(e->gcc, NULL, gcc_jit_type_get_pointer(e->bytes), "host");
    gcc_jit_param *parameters[] = {machine, scans, host};
    e->function =
        gcc_jit_context_new_function(e->gcc, NULL, GCC_JIT_FUNCTION_EXPORTED, e->types[SCALAR_BOOL],
                                     NATIVE_ENTRY, COUNT_OF(parameters), parameters, false);
    e->block = emit_new_block(e);
    gcc_jit_block_add_assignment(e->block, NULL, t->machine, gcc_jit_param_as_rvalue(machine));
    gcc_jit_block_add_assignment(e->block, NULL, e->host, gcc_jit_param_as_rvalue(host));
    run_scans(t, gcc_jit_param_as_rvalue(machine),
              (struct variable){gcc_jit_param_as_lvalue(scans), SCALAR_U64});
}

static gcc_jit_function *declare(struct translator *t, uint32_t index)
{
    const struct ir_function *function = &t->module->functions.items[index];
    return function_declare(t, arena_printf(t->arena, "function_%u", index), function->result,
                            t->module->register_types.items + function->first_register,
                            function->parameter_count);
}

void translate_module(gcc_jit_context *gcc, struct arena *arena, const struct ir_module *module,
                      const struct plan *plan)
{
    struct translator t = {.arena = arena, .module = module, .plan = plan};
    emit_begin(&t.e, gcc);
    memory_begin(&t);
    blocks_begin(&t);
    t.machine =
        gcc_jit_context_new_global(gcc, NULL, GCC_JIT_GLOBAL_INTERNAL, t.e.bytes, "machine");
    t.now = emit_static(&t.e, SCALAR_S64, "now");
    t.cycle = emit_static(&t.e, SCALAR_S64, "cycle");
    t.grace = emit_static(&t.e, SCALAR_S64, "grace");
    t.last_floor = emit_static(&t.e, SCALAR_S64, "last_floor");
    t.shared_fuel = emit_static(&t.e, SCALAR_S64, "fuel");
    t.faulted = emit_static(&t.e, SCALAR_BOOL, "faulted");
    faults_begin(&t);

    t.functions = arena_alloc(arena, module->functions.count * sizeof(gcc_jit_function *));
    for (uint32_t i = 0; i < module->functions.count; i++) {
        if (plan->functions[i].reachable && !plan->functions[i].inlined)
            t.functions[i] = declare(&t, i);
    }
    for (uint32_t i = 0; i < module->functions.count; i++) {
        if (t.functions[i] && plan->functions[i].in_pieces)
            pieces_define(&t, i);
        else if (t.functions[i])
            function_define(&t, i);
    }
    faults_define_report(&t);
    define_entry(&t);
}
