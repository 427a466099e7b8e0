/* Calls. A function takes its parameters as IR arguments, in declaration order; function.c has the
 * other side. A block or a program finds them in its own variables. */
#include "lower/lowering.h"

enum { CALL_COST = 4, MAX_WORDS = 1 + 2 * MAX_DIMENSIONS };

/* Where the outputs of the call just made are. */
struct call_outputs {
    struct place instance;
    struct place *by_position; /* for a function */
    struct place enabled;
    const struct pou *callee;
};

struct words {
    ir_ref items[MAX_WORDS];
    uint32_t count;
};

static struct words reference_to(struct lowering *l, const struct variable *parameter,
                                 struct expr *argument)
{
    struct ir_builder *b = &l->b;
    const struct type *wanted = parameter->type;
    struct place place = expr_is_place(argument) ? lower_place(l, argument)
                                                 : snapshot(l, argument, parameter->is_exposed);
    struct words words = {.count = 1};
    if (wanted->kind == TYPE_STRING)
        words.items[words.count++] = readable_capacity(l, &place);
    else
        verify(l, &place, u32(l, place.type->size));
    for (uint32_t i = 0; wanted->is_open && i < 2 * wanted->count; i++) {
        const struct dimension *bounds = &place.type->dimensions[i / 2];
        words.items[words.count++] =
            place.type->is_open
                ? ir_register(b, place.words + i)
                : ir_const(b, SCALAR_S32, (uint64_t)(i % 2 ? bounds->upper : bounds->lower));
    }
    words.items[0] = ir_address(b, place.at);
    return words;
}

static const struct unit *unit_of(const struct lowering *l, const struct call *call)
{
    return &l->units[(call->dispatcher ? call->dispatcher : call->callee)->id];
}

static struct words text_words(struct lowering *l, struct text text)
{
    return (struct words){{ir_address(&l->b, text.pieces[0].place.at), text.pieces[0].length}, 2};
}

/* A pointer may lead into a frame that has ended. The callee's frames would then change the text
 * after it has been measured. */
static bool may_be_overwritten(const struct lowering *l, const struct call *call, struct text text)
{
    return text.pieces[0].place.may_alias_anything && unit_of(l, call)->stack_need > 0;
}

/* `guarded` if a later argument may change what this one reads. */
static struct words pass(struct lowering *l, const struct call *call,
                         const struct argument *argument, bool guarded)
{
    const struct variable *parameter = argument->parameter;
    struct words words = {.count = 1};
    if (parameter->by_reference) {
        words = reference_to(l, parameter, argument->value);
    } else if (type_is_scalar(parameter->type)) {
        words.items[0] = lower_value(l, argument->value);
    } else if (parameter->type->kind == TYPE_STRING) {
        struct text text = lower_text(l, argument->value);
        bool may_change = guarded || may_be_overwritten(l, call, text);
        words = text_words(l, may_change ? detached(l, text) : contiguous(l, text));
    } else {
        struct place place =
            guarded ? snapshot(l, argument->value, false) : lower_place(l, argument->value);
        verify(l, &place, u32(l, place.type->size));
        words.items[0] = ir_address(&l->b, place.at);
    }
    for (uint32_t i = 0; guarded && i < words.count; i++)
        words.items[i] = ir_freeze(&l->b, words.items[i]);
    return words;
}

static struct words pass_default(struct lowering *l, const struct variable *parameter)
{
    const struct type *type = parameter->type;
    if (parameter == parameter->owner->pou->en)
        return (struct words){{ir_const(&l->b, SCALAR_BOOL, true)}, 1};
    struct place place =
        type_is_scalar(type) ? register_place(l, type) : new_temporary(l, type, type->size, false);
    initialise(l, place, parameter->initial);
    if (type->kind == TYPE_STRING)
        return text_words(l, text_at_place(l, place));
    return (struct words){{place.in_register ? load(l, place) : ir_address(&l->b, place.at)}, 1};
}

static ir_ref emit_call(struct lowering *l, const struct expr *expr, const ir_ref *arguments)
{
    const struct unit *unit = unit_of(l, expr->call);
    l->frame.cost += CALL_COST + unit->cost;
    uint32_t site = add_site(l, SITE_CALL, expr->span);
    note_caller(l, expr, site);
    ir_ref result = ir_call(&l->b, unit->function, arguments, site);
    if (!expr->call->callee->is_built_in)
        emit_resume(l);
    return result;
}

/* The number of inputs before the last one that has effects. */
static uint32_t count_guarded(const struct call *call)
{
    uint32_t count = call->input_count;
    while (count > 0 && !call->inputs[count - 1].value->has_effects)
        count--;
    return count > 0 ? count - 1 : 0;
}

static void call_function(struct lowering *l, const struct expr *expr, struct place result,
                          struct call_outputs *outputs)
{
    const struct call *call = expr->call;
    const struct pou *callee = call->callee;
    uint32_t count = callee->record.variables.count;
    const struct words **given = ARENA_ARRAY(l->scratch, const struct words *, count);
    struct words *passed = ARENA_ARRAY(l->scratch, struct words, call->input_count);
    uint32_t guarded = count_guarded(call);
    for (uint32_t i = 0; i < call->input_count; i++) {
        passed[i] = pass(l, call, &call->inputs[i], i < guarded);
        given[call->inputs[i].parameter->position] = &passed[i];
    }

    VEC(ir_ref) arguments = {0};
    if (call->instance)
        VEC_PUSH(l->scratch, &arguments, ir_address(&l->b, outputs->instance.at));
    for (uint32_t i = 0; i < count; i++) {
        const struct variable *variable = callee->record.variables.items[i];
        struct words words = {.count = 1};
        if (!is_passed(callee, variable))
            continue;
        if (given[i]) {
            words = *given[i];
        } else if (variable->section == ST_TAG_VAR_INPUT) {
            words = pass_default(l, variable);
        } else {
            if (!outputs->by_position)
                outputs->by_position = ARENA_ARRAY(l->scratch, struct place, count);
            outputs->by_position[i] =
                variable == callee->result
                    ? result
                    : new_temporary(l, variable->type, variable->type->size, false);
            words.items[0] = ir_address(&l->b, outputs->by_position[i].at);
        }
        for (uint32_t j = 0; j < words.count; j++)
            VEC_PUSH(l->scratch, &arguments, words.items[j]);
    }
    ir_ref value = emit_call(l, expr, arguments.items);
    if (value != IR_NONE)
        store(l, result, value);
}

/* A by-reference member gives the place of its words, not of what they refer to. */
static struct place member_place(struct lowering *l, const struct call_outputs *outputs,
                                 const struct variable *member)
{
    if (member->storage == STORAGE_FIELD)
        return field_place(outputs->instance, member);
    return member->by_reference ? memory_place(member->type, absolute(static_address(l, member)))
                                : variable_place(l, member);
}

/* References go in last, so that nothing can change them before the body has read them. */
static void call_body(struct lowering *l, const struct expr *expr, struct call_outputs *outputs)
{
    const struct call *call = expr->call;
    struct words *references = NULL;
    for (uint32_t i = 0; i < call->input_count; i++) {
        const struct argument *argument = &call->inputs[i];
        if (!argument->parameter->by_reference) {
            lower_into(l, member_place(l, outputs, argument->parameter), argument->value);
            continue;
        }
        if (!references)
            references = ARENA_ARRAY(l->scratch, struct words, call->input_count);
        references[i] = pass(l, call, argument, true);
    }
    for (uint32_t i = 0; references && i < call->input_count; i++) {
        struct ir_place at = member_place(l, outputs, call->inputs[i].parameter).at;
        for (uint32_t j = 0; j < references[i].count; j++)
            ir_store(&l->b, advance(l, at, u32(l, 4 * (uint64_t)j)), references[i].items[j]);
    }
    ir_ref self = call->instance ? ir_address(&l->b, outputs->instance.at) : IR_NONE;
    emit_call(l, expr, &self);
}

struct place output_place(struct lowering *l, const struct variable *output)
{
    const struct call_outputs *outputs = l->frame.outputs;
    if (!pou_is_routine(outputs->callee))
        return member_place(l, outputs, output);
    return output == outputs->callee->eno && outputs->enabled.type
               ? outputs->enabled
               : outputs->by_position[output->position];
}

static void assign_outputs(struct lowering *l, const struct call *call,
                           const struct call_outputs *outputs)
{
    for (uint32_t i = 0; i < call->output_count; i++) {
        l->frame.outputs = outputs;
        lower_effects(l, call->outputs[i].value);
    }
}

/* A disabled function gives zero and leaves the variables on its outputs alone. */
static void run_function(struct lowering *l, struct expr *expr, struct place result,
                         struct call_outputs *outputs)
{
    const struct call *call = expr->call;
    uint32_t skipped = call->enable ? ir_new_label(&l->b) : 0;
    struct place enabled = {0};
    if (call->eno)
        clear_place(l, enabled = register_place(l, &type_bool));
    if (call->enable) {
        if (has_result(call->callee))
            clear_place(l, result);
        lower_jump(l, call->enable, false, skipped);
    }
    call_function(l, expr, result, outputs);
    assign_outputs(l, call, outputs);
    if (call->eno && outputs->by_position)
        store(l, enabled, load(l, outputs->by_position[call->callee->eno->position]));
    outputs->enabled = enabled;
    if (call->enable)
        ir_label(&l->b, skipped);
}

/* A disabled block keeps its inputs and its outputs. */
static void run_body(struct lowering *l, struct expr *expr, struct call_outputs *outputs)
{
    const struct call *call = expr->call;
    const struct pou *callee = pou_signature(call->callee);
    if (!call->enable) {
        call_body(l, expr, outputs);
    } else {
        uint32_t skipped = ir_new_label(&l->b);
        ir_ref enable = ir_freeze(&l->b, lower_value(l, call->enable));
        if (callee->en)
            store(l, member_place(l, outputs, callee->en), enable);
        if (callee->eno && callee->eno->is_used)
            clear_place(l, member_place(l, outputs, callee->eno));
        ir_branch(&l->b, skipped, enable, false);
        call_body(l, expr, outputs);
        ir_label(&l->b, skipped);
    }
    assign_outputs(l, call, outputs);
}

struct place lower_call(struct lowering *l, struct expr *expr)
{
    const struct call *call = expr->call;
    const struct call_outputs *outer = l->frame.outputs;
    struct call_outputs outputs = {.callee = call->callee};
    struct place result = {.type = &type_void};
    uint32_t changed_views = l->frame.changed_views.count;
    if (has_result(call->callee))
        result = type_is_scalar(expr->type) ? register_place(l, expr->type)
                                            : new_temporary(l, expr->type, expr->type->size, false);
    if (call->instance) {
        outputs.instance = lower_place(l, call->instance);
        pin(l, &outputs.instance);
        verify(l, &outputs.instance, u32(l, call->instance->type->size));
    }
    if (pou_is_routine(call->callee))
        run_function(l, expr, result, &outputs);
    else if (call->is_left_out)
        assign_outputs(l, call, &outputs);
    else
        run_body(l, expr, &outputs);
    l->frame.outputs = &outputs;
    if (call->eno)
        lower_effects(l, call->eno);
    l->frame.outputs = outer;
    flush_views(l, changed_views);
    return call->value && outputs.by_position ? outputs.by_position[call->value->position] : result;
}
