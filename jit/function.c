/* Functions and calls. A compiled function takes the image and then its parameters. Only calls of
 * functions that can fault look at `faulted`, and inlined ones have no need to. */
#include "translate.h"

struct frame frame_new(struct translator *t, uint32_t index)
{
    const struct ir_function *function = &t->module->functions.items[index];
    return (struct frame){
        .function = function,
        .plan = &t->plan->functions[index],
        .to = function->stmt_count,
        .registers = ARENA_ARRAY(t->arena, struct binding, function->register_count),
        .labels = ARENA_ARRAY(t->arena, struct junction, function->label_count),
    };
}

void translate_return(struct translator *t, const struct ir_stmt *stmt)
{
    struct frame *frame = t->frame;
    if (stmt->a != IR_NONE)
        emit_assign(&t->e, frame->result, translate_expression(t, stmt->a));
    lengths_leave_for(t, &frame->done);
    emit_jump(&t->e, frame->done.block);
}

static struct value translate_body(struct translator *t, struct frame *frame)
{
    if (frame->function->result != SCALAR_VOID)
        frame->result = emit_local(&t->e, frame->function->result);
    frame->done.block = emit_new_block(&t->e);
    t->frame = frame;
    translate_statements(t);
    t->frame = frame->caller;
    lengths_enter(t, &frame->done);
    emit_enter(&t->e, frame->done.block);
    return emit_read(frame->result);
}

static void bind_argument(struct translator *t, struct frame *frame, uint32_t reg, ir_ref argument)
{
    struct binding *binding = &frame->registers[reg];
    struct value x = translate_expression(t, argument);
    bool stays = register_is_set(t, frame, reg, 0);
    if (stays && x.is_constant) {
        binding->value = x;
        return;
    }
    *binding = binding_of(emit_local(&t->e, x.type));
    emit_assign(&t->e, binding->variable, x);
    if (stays)
        references_bind(t, binding, argument);
}

static struct value call_inline(struct translator *t, const struct ir_stmt *stmt)
{
    struct frame frame = frame_new(t, stmt->b);
    frame.caller = t->frame;
    frame.call_point = faults_new_point(t, stmt->site);
    for (uint32_t i = 0; i < frame.function->parameter_count; i++)
        bind_argument(t, &frame, i, t->module->arguments.items[stmt->c + i]);
    return translate_body(t, &frame);
}

struct value function_call(struct translator *t, uint32_t callee, gcc_jit_rvalue *call,
                           enum scalar_type type, uint32_t point)
{
    struct emitter *e = &t->e;
    const struct function_plan *plan = &t->plan->functions[callee];
    if (plan->ticks)
        emit_assign(e, t->shared_fuel, emit_read(t->fuel));
    struct value result = emit_result(e, type, call);
    if (plan->faults)
        faults_leave_unless(t,
                            emit_unary(e, GCC_JIT_UNARY_OP_LOGICAL_NEGATE, emit_read(t->faulted)),
                            point, IR_NONE);
    if (plan->ticks)
        emit_assign(e, t->fuel, emit_read(t->shared_fuel));
    return result;
}

static struct value call_out(struct translator *t, const struct ir_stmt *stmt)
{
    const struct ir_function *callee = &t->module->functions.items[stmt->b];
    uint32_t count = 1 + callee->parameter_count;
    gcc_jit_rvalue **arguments = arena_alloc(t->arena, count * sizeof(gcc_jit_rvalue *));
    arguments[0] = t->image;
    for (uint32_t i = 1; i < count; i++)
        arguments[i] = translate_expression(t, t->module->arguments.items[stmt->c + i - 1]).tree;
    gcc_jit_rvalue *call =
        gcc_jit_context_new_call(t->e.gcc, NULL, t->functions[stmt->b], (int)count, arguments);
    return function_call(t, stmt->b, call, callee->result, faults_new_point(t, stmt->site));
}

void translate_call(struct translator *t, const struct ir_stmt *stmt)
{
    struct value result =
        t->plan->functions[stmt->b].inlined ? call_inline(t, stmt) : call_out(t, stmt);
    if (stmt->a != IR_NONE)
        emit_assign(&t->e, register_binding(t, stmt->a)->variable, result);
}

gcc_jit_function *function_declare(struct translator *t, const char *name, enum scalar_type result,
                                   const uint8_t *types, uint32_t count)
{
    struct emitter *e = &t->e;
    gcc_jit_param **parameters = arena_alloc(t->arena, (1 + count) * sizeof(gcc_jit_param *));
    parameters[0] = gcc_jit_context_new_param(e->gcc, NULL, e->bytes, "image");
    for (uint32_t i = 0; i < count; i++)
        parameters[1 + i] =
            gcc_jit_context_new_param(e->gcc, NULL, e->types[types[i]], "parameter");
    return gcc_jit_context_new_function(e->gcc, NULL, GCC_JIT_FUNCTION_INTERNAL, e->types[result],
                                        name, 1 + (int)count, parameters, false);
}

struct variable function_parameter(struct translator *t, uint32_t number, enum scalar_type type)
{
    gcc_jit_param *parameter = gcc_jit_function_get_param(t->e.function, 1 + (int)number);
    return (struct variable){gcc_jit_param_as_lvalue(parameter), type};
}

void function_begin(struct translator *t, uint32_t index, gcc_jit_function *code,
                    enum scalar_type result)
{
    struct emitter *e = &t->e;
    e->function = code;
    e->block = emit_new_block(e);
    t->image = gcc_jit_param_as_rvalue(gcc_jit_function_get_param(code, 0));
    t->result = result;
    t->unwind = NULL;
    references_forget(t);
    t->text_count = 0;
    t->lengths = (struct lengths){0};
    if (t->plan->functions[index].ticks) {
        t->fuel = emit_local(e, SCALAR_S64);
        emit_assign(e, t->fuel, emit_read(t->shared_fuel));
    }
}

void function_end(struct translator *t, uint32_t index, struct value result)
{
    if (t->plan->functions[index].ticks)
        emit_assign(&t->e, t->shared_fuel, emit_read(t->fuel));
    emit_return(&t->e, result);
}

void function_define(struct translator *t, uint32_t index)
{
    struct frame frame = frame_new(t, index);
    function_begin(t, index, t->functions[index], frame.function->result);
    for (uint32_t i = 0; i < frame.function->parameter_count; i++)
        frame.registers[i] = binding_of(function_parameter(t, i, register_type(t, &frame, i)));
    function_end(t, index, translate_body(t, &frame));
}
