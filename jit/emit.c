#include "emit.h"

#include <stdio.h>

#include "ir/routine_info.h"

static gcc_jit_type *make_type(gcc_jit_context *gcc, enum scalar_type type)
{
    switch (type) {
    case SCALAR_VOID:
        return gcc_jit_context_get_type(gcc, GCC_JIT_TYPE_VOID);
    case SCALAR_BOOL:
        return gcc_jit_context_get_type(gcc, GCC_JIT_TYPE_BOOL);
    case SCALAR_F32:
        return gcc_jit_context_get_type(gcc, GCC_JIT_TYPE_FLOAT);
    case SCALAR_F64:
        return gcc_jit_context_get_type(gcc, GCC_JIT_TYPE_DOUBLE);
    default:
        return gcc_jit_context_get_int_type(gcc, (int)scalar_size(type), scalar_is_signed(type));
    }
}

static gcc_jit_type *make_union(struct emitter *e, enum scalar_type real, enum scalar_type whole)
{
    gcc_jit_field *fields[] = {
        e->union_fields[real] = gcc_jit_context_new_field(e->gcc, NULL, e->types[real], "real"),
        e->union_fields[whole] = gcc_jit_context_new_field(e->gcc, NULL, e->types[whole], "bits"),
    };
    return gcc_jit_context_new_union_type(e->gcc, NULL, scalar_type_name(real), 2, fields);
}

void emit_begin(struct emitter *e, gcc_jit_context *gcc)
{
    *e = (struct emitter){.gcc = gcc};
    for (enum scalar_type type = 0; type < SCALAR_TYPE_COUNT; type++)
        e->types[type] = make_type(gcc, type);
    e->bytes = gcc_jit_type_get_pointer(e->types[SCALAR_U8]);
    e->unions[0] = make_union(e, SCALAR_F32, SCALAR_U32);
    e->unions[1] = make_union(e, SCALAR_F64, SCALAR_U64);
    e->host = gcc_jit_context_new_global(gcc, NULL, GCC_JIT_GLOBAL_INTERNAL,
                                         gcc_jit_type_get_pointer(e->bytes), "host");
}

static struct value value_of(enum scalar_type type, gcc_jit_rvalue *tree)
{
    return (struct value){.tree = tree, .type = type};
}

struct value emit_constant(struct emitter *e, enum scalar_type type, uint64_t bits)
{
    gcc_jit_rvalue *tree = NULL;
    if (scalar_is_float(type)) {
        tree = gcc_jit_context_new_rvalue_from_double(e->gcc, e->types[type],
                                                      scalar_to_double(type, bits));
    } else {
        bits = scalar_wrap(type, bits);
        tree = gcc_jit_context_new_rvalue_from_long(e->gcc, e->types[type], (long)bits);
    }
    return (struct value){tree, type, true, bits};
}

struct value emit_real(struct emitter *e, enum scalar_type type, double real)
{
    return emit_constant(e, type, scalar_from_double(type, real));
}

struct value emit_unary(struct emitter *e, enum gcc_jit_unary_op op, struct value x)
{
    return value_of(x.type,
                    gcc_jit_context_new_unary_op(e->gcc, NULL, op, e->types[x.type], x.tree));
}

struct value emit_binary(struct emitter *e, enum gcc_jit_binary_op op, struct value x,
                         struct value y)
{
    return value_of(
        x.type, gcc_jit_context_new_binary_op(e->gcc, NULL, op, e->types[x.type], x.tree, y.tree));
}

struct value emit_binary_const(struct emitter *e, enum gcc_jit_binary_op op, struct value x,
                               uint64_t y)
{
    return emit_binary(e, op, x, emit_constant(e, x.type, y));
}

struct value emit_compare(struct emitter *e, enum gcc_jit_comparison op, struct value x,
                          struct value y)
{
    return value_of(SCALAR_BOOL, gcc_jit_context_new_comparison(e->gcc, NULL, op, x.tree, y.tree));
}

struct value emit_compare_const(struct emitter *e, enum gcc_jit_comparison op, struct value x,
                                uint64_t y)
{
    return emit_compare(e, op, x, emit_constant(e, x.type, y));
}

struct value emit_cast(struct emitter *e, enum scalar_type type, struct value x)
{
    if (type == x.type)
        return x;
    return value_of(type, gcc_jit_context_new_cast(e->gcc, NULL, x.tree, e->types[type]));
}

struct value emit_reinterpret(struct emitter *e, enum scalar_type type, struct value x)
{
    gcc_jit_lvalue *both = emit_local_of(e, e->unions[scalar_size(type) == sizeof(double)]);
    gcc_jit_block_add_assignment(
        e->block, NULL, gcc_jit_lvalue_access_field(both, NULL, e->union_fields[x.type]), x.tree);
    return emit_read(
        (struct variable){gcc_jit_lvalue_access_field(both, NULL, e->union_fields[type]), type});
}

struct value emit_choice(struct emitter *e, struct value condition, enum odds odds,
                         struct value if_true, struct value if_false)
{
    struct variable result = emit_local(e, if_true.type);
    gcc_jit_block *chosen = emit_new_block(e);
    gcc_jit_block *after = emit_new_block(e);
    emit_branch(e, chosen, condition, true, odds);
    emit_assign(e, result, if_false);
    emit_jump(e, after);
    emit_enter(e, chosen);
    emit_assign(e, result, if_true);
    emit_enter(e, after);
    return emit_read(result);
}

/* libgccjit converts nothing by itself, and tells long from long long. */
struct value emit_builtin(struct emitter *e, const char *name, enum scalar_type result,
                          gcc_jit_rvalue **arguments, int count)
{
    char full_name[32];
    snprintf(full_name, sizeof full_name, "__builtin_%s", name);
    gcc_jit_function *builtin = gcc_jit_context_get_builtin_function(e->gcc, full_name);
    for (int i = 0; i < count; i++) {
        gcc_jit_rvalue *parameter = gcc_jit_param_as_rvalue(gcc_jit_function_get_param(builtin, i));
        arguments[i] = gcc_jit_context_new_cast(e->gcc, NULL, arguments[i],
                                                gcc_jit_rvalue_get_type(parameter));
    }
    gcc_jit_rvalue *call = gcc_jit_context_new_call(e->gcc, NULL, builtin, count, arguments);
    if (result == SCALAR_VOID)
        return emit_result(e, result, call);
    return value_of(result, gcc_jit_context_new_cast(e->gcc, NULL, call, e->types[result]));
}

static gcc_jit_type *slot_type(struct emitter *e, enum scalar_type result,
                               gcc_jit_rvalue **arguments, uint32_t count)
{
    gcc_jit_type *parameters[1 + ROUTINE_MAX_PARAMETERS];
    for (uint32_t i = 0; i < count; i++)
        parameters[i] = gcc_jit_rvalue_get_type(arguments[i]);
    return gcc_jit_context_new_function_ptr_type(e->gcc, NULL, e->types[result], (int)count,
                                                 parameters, false);
}

struct value emit_host_call(struct emitter *e, uint32_t slot, enum scalar_type result,
                            gcc_jit_rvalue **arguments, uint32_t count)
{
    if (!e->slot_types[slot])
        e->slot_types[slot] = slot_type(e, result, arguments, count);
    gcc_jit_lvalue *entry = gcc_jit_context_new_array_access(
        e->gcc, NULL, gcc_jit_lvalue_as_rvalue(e->host), emit_constant(e, SCALAR_U64, slot).tree);
    gcc_jit_rvalue *function = gcc_jit_context_new_cast(
        e->gcc, NULL, gcc_jit_lvalue_as_rvalue(entry), e->slot_types[slot]);
    return emit_result(
        e, result,
        gcc_jit_context_new_call_through_ptr(e->gcc, NULL, function, (int)count, arguments));
}

struct value emit_result(struct emitter *e, enum scalar_type type, gcc_jit_rvalue *call)
{
    if (type != SCALAR_VOID)
        return emit_keep(e, value_of(type, call));
    gcc_jit_block_add_eval(e->block, NULL, call);
    return (struct value){0};
}

gcc_jit_lvalue *emit_local_of(struct emitter *e, gcc_jit_type *type)
{
    return gcc_jit_function_new_local(e->function, NULL, type, "t");
}

struct variable emit_local(struct emitter *e, enum scalar_type type)
{
    return (struct variable){emit_local_of(e, e->types[type]), type};
}

struct variable emit_static(struct emitter *e, enum scalar_type type, const char *name)
{
    return (struct variable){
        gcc_jit_context_new_global(e->gcc, NULL, GCC_JIT_GLOBAL_INTERNAL, e->types[type], name),
        type};
}

struct value emit_read(struct variable variable)
{
    return value_of(variable.type,
                    variable.place ? gcc_jit_lvalue_as_rvalue(variable.place) : NULL);
}

void emit_assign(struct emitter *e, struct variable variable, struct value x)
{
    gcc_jit_block_add_assignment(e->block, NULL, variable.place, x.tree);
}

void emit_increase(struct emitter *e, struct variable variable, struct value amount)
{
    emit_assign(e, variable, emit_binary(e, GCC_JIT_BINARY_OP_PLUS, emit_read(variable), amount));
}

struct value emit_keep(struct emitter *e, struct value x)
{
    if (x.is_constant)
        return x;
    struct variable kept = emit_local(e, x.type);
    emit_assign(e, kept, x);
    return emit_read(kept);
}

gcc_jit_block *emit_new_block(struct emitter *e)
{
    return gcc_jit_function_new_block(e->function, NULL);
}

void emit_jump(struct emitter *e, gcc_jit_block *target)
{
    if (e->block)
        gcc_jit_block_end_with_jump(e->block, NULL, target);
    e->block = NULL;
}

void emit_enter(struct emitter *e, gcc_jit_block *block)
{
    emit_jump(e, block);
    e->block = block;
}

void emit_cases(struct emitter *e, struct value x, gcc_jit_case **cases, uint32_t count)
{
    if (count == 0)
        return;
    gcc_jit_block *next = emit_new_block(e);
    gcc_jit_block_end_with_switch(e->block, NULL, x.tree, next, (int)count, cases);
    e->block = next;
}

void emit_return(struct emitter *e, struct value result)
{
    if (result.type == SCALAR_VOID)
        gcc_jit_block_end_with_void_return(e->block, NULL);
    else
        gcc_jit_block_end_with_return(e->block, NULL, result.tree);
    e->block = NULL;
}

static struct value expect(struct emitter *e, struct value condition, bool expected)
{
    gcc_jit_rvalue *arguments[] = {condition.tree, emit_constant(e, SCALAR_S64, expected).tree};
    return emit_compare_const(e, GCC_JIT_COMPARISON_NE,
                              emit_builtin(e, "expect", SCALAR_S64, arguments, 2), 0);
}

void emit_branch(struct emitter *e, gcc_jit_block *target, struct value condition, bool when,
                 enum odds odds)
{
    if (odds != EVEN_ODDS)
        condition = expect(e, condition, when == (odds == LIKELY));
    gcc_jit_block *next = emit_new_block(e);
    gcc_jit_block_end_with_conditional(e->block, NULL, condition.tree, when ? target : next,
                                       when ? next : target);
    e->block = next;
}
