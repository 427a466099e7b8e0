/* What is run around the entry on request: a model of its plant, and conditions. See struct
 * watch_cells for how the simulator asks. */
#include "lower/lowering.h"

enum { CONDITION_OFFSET = sizeof CONDITION_PREFIX - 1 };

static void show_stand_ins(struct lowering *l)
{
    const struct entry *entry = &l->entry;
    for (uint32_t i = 0; entry->stand_ins && i < record_variable_count(&entry->pou->record); i++)
        if (entry->stand_ins[i])
            name_map_add(l->arena, &entry->judge->record.names, entry->stand_ins[i]->symbol.name,
                         entry->stand_ins[i]);
}

static const char *connection_of(const st_plant *plant, struct name pin)
{
    for (size_t i = 0; i < plant->connection_count; i++)
        if (name_equal(name_of(plant->connections[i].pin), pin))
            return plant->connections[i].text;
    return NULL;
}

/* The plant's call, in ST. An unknown pin is left in, for the analyzer to name. */
static const char *plant_call(struct lowering *l, struct pou *pou)
{
    const st_plant *plant = l->request->plant;
    const char *list = "";
    struct name_map pins = {0};
    for (uint32_t i = 0; i < record_variable_count(&pou->record); i++) {
        struct variable *pin = record_variable(&pou->record, i);
        if (pin->section < ST_TAG_VAR_INPUT || pin->section > ST_TAG_VAR_IN_OUT || pin->is_hidden)
            continue;
        struct name name = pin->symbol.name;
        name_map_add(l->arena, &pins, name, pin);
        const char *text = connection_of(plant, name);
        if (text || sema_judge_knows(l->sema, l->entry.judge, name))
            list =
                arena_printf(l->arena, "%s, %.*s %s %.*s", list, NAME_ARGS(name),
                             pin->section == ST_TAG_VAR_OUTPUT ? "=>" : ":=",
                             text ? (int)strlen(text) : (int)name.length, text ? text : name.text);
    }
    for (size_t i = 0; i < plant->connection_count; i++)
        if (!name_map_get(&pins, name_of(plant->connections[i].pin)))
            list = arena_printf(l->arena, "%s, %s := 0", list, plant->connections[i].pin);
    return arena_printf(l->arena, "plant(%s)", *list ? list + 2 : list);
}

static st_status prepare_plant(struct lowering *l, st_error *error)
{
    struct entry *entry = &l->entry;
    const char *name = l->request->plant->pou;
    struct pou *pou = sema_find_pou(l->sema, name);
    if (!pou || pou == entry->pou || pou->is_abstract ||
        (pou->kind != ST_NODE_FUNCTION_BLOCK && pou->kind != ST_NODE_PROGRAM))
        return error_set(error, ST_ERROR_NOT_FOUND,
                         "there is no other block or program '%s' to be the plant", name);
    struct symbol symbol = {SYMBOL_VARIABLE, name_of("plant"), pou->symbol.span, 0};
    if (sema_judge_knows(l->sema, entry->judge, symbol.name))
        return error_set(error, ST_ERROR_ARGUMENT,
                         "the program has a variable called 'plant' itself");
    const char *call = plant_call(l, pou);
    if (pou->kind == ST_NODE_FUNCTION_BLOCK) {
        entry->plant = new_static(l, entry->judge, symbol, pou->record.type)->variable;
        name_map_add(l->arena, &entry->judge->record.names, symbol.name, entry->plant);
    } else {
        entry->judge->scope.space = ARENA_NEW(l->arena, struct namespace);
        name_map_add(l->arena, &entry->judge->scope.space->values, symbol.name, pou);
    }
    entry->plant_pou = pou;
    const char *problem = NULL;
    entry->plant_call = sema_statement(l->sema, l->arena, entry->judge, call, &problem);
    if (problem)
        return error_set(error, ST_ERROR_ARGUMENT, "cannot connect the plant as %s: %s", call,
                         problem);
    entry->plant_outputs = sema_statement(l->sema, l->arena, entry->judge, call, &problem);
    entry->plant_outputs->value->call->is_left_out = true;
    return ST_OK;
}

static void add_path(struct lowering *l, struct condition *condition, const char *text,
                     st_span span)
{
    const char *path =
        arena_copy(l->arena, text + span.start - CONDITION_OFFSET, span.end - span.start);
    for (uint32_t i = 0; i < condition->paths.count; i++)
        if (name_equal(name_of(condition->paths.items[i]), name_of(path)))
            return;
    VEC_PUSH(l->arena, &condition->paths, path);
}

/* Of a place with a computed index, only the variables in the index are listed. */
static void list_paths(struct lowering *l, struct condition *condition, const char *text,
                       const struct expr *expr, bool is_part)
{
    bool is_place = expr_is_place(expr);
    const struct variable *root = expr_root(expr);
    if (root && root->is_hidden && root->owner == &l->entry.judge->record)
        return;
    if (is_place && !is_part && !expr->can_fault) {
        st_span span = expr->span;
        while (text[span.start - CONDITION_OFFSET] == '(' &&
               text[span.end - 1 - CONDITION_OFFSET] == ')')
            span = (st_span){span.file, span.start + 1, span.end - 1};
        add_path(l, condition, text, span);
        return;
    }
    for (uint32_t i = 0; expr->kind == EXPR_CALL && i < expr->call->input_count; i++)
        list_paths(l, condition, text, expr->call->inputs[i].value, false);
    for (uint32_t i = 0; i < expr->count; i++)
        list_paths(l, condition, text, expr->operands[i],
                   is_place && i == 0 && expr->kind != EXPR_DEREF);
}

static st_status prepare_conditions(struct lowering *l, st_error *error)
{
    const struct lower_request *request = l->request;
    struct entry *entry = &l->entry;
    entry->conditions = ARENA_ARRAY(l->arena, struct expr *, request->condition_count);
    for (uint32_t i = 0; i < request->condition_count; i++) {
        const char *problem = NULL;
        const char *text = request->conditions[i];
        entry->conditions[i] =
            sema_condition(l->sema, l->arena, entry->judge, &entry->history, &text, &problem);
        if (problem) {
            if (request->bad_condition)
                *request->bad_condition = i;
            return error_set(error, ST_ERROR_ARGUMENT, "in the condition \"%.120s\": %s",
                             request->conditions[i], problem);
        }
        struct condition condition = {0};
        list_paths(l, &condition, text, entry->conditions[i], false);
        VEC_PUSH(l->arena, &l->program->conditions, condition);
    }
    return ST_OK;
}

st_status prepare_judge(struct lowering *l, st_error *error)
{
    const struct lower_request *request = l->request;
    if (!request->plant && request->condition_count == 0)
        return ST_OK;
    uint32_t binding_count = l->sema->bindings.count;
    l->entry.judge = sema_new_judge(l->arena, l->entry.pou);
    show_stand_ins(l);
    st_status status = request->plant ? prepare_plant(l, error) : ST_OK;
    if (status == ST_OK)
        status = prepare_conditions(l, error);
    sema_check_additions(l->sema);
    l->sema->bindings.count = binding_count;
    return status;
}

void declare_conditions(struct lowering *l)
{
    l->program->first_condition = l->program->module.functions.count;
    for (uint32_t i = 0; i < l->request->condition_count; i++)
        declare_named(l, "a condition", SCALAR_BOOL, NULL, 0);
}

/* The variables of an entry that is a block are its instance's. */
static void enter_entry(struct lowering *l)
{
    if (!l->entry.instance)
        return;
    uint32_t self = ir_new_register(&l->b, SCALAR_U32);
    ir_set(&l->b, self, u32(l, static_address(l, l->entry.instance)));
    l->frame.self = ir_register(&l->b, self);
}

void write_conditions(struct lowering *l)
{
    for (uint32_t i = 0; i < l->request->condition_count; i++) {
        begin_function(l, l->program->first_condition + i, NULL);
        enter_entry(l);
        ir_emit(&l->b, IR_RETURN, lower_value(l, l->entry.conditions[i]), 0, 0, IR_NONE);
    }
}

void emit_history(struct lowering *l, enum moment moment)
{
    if (!l->entry.history.first[moment])
        return;
    enter_entry(l);
    lower_statements(l, l->entry.history.first[moment]);
}

static ir_ref cell(struct lowering *l, size_t offset, ir_ref index)
{
    uint32_t extent = (l->request->condition_count + 1) * sizeof(struct watch_cell) -
                      offset % sizeof(struct watch_cell);
    struct ir_place at = {IR_NONE, l->program->watch_address + (uint32_t)offset, index,
                          index == IR_NONE ? 0 : extent};
    return ir_load(&l->b, SCALAR_U32, at);
}

/* Leaves the value of the condition whose number is `which` in register `value`. */
static void emit_evaluation(struct lowering *l, ir_ref which, uint32_t value, uint32_t site)
{
    struct ir_builder *b = &l->b;
    uint32_t done = ir_new_label(b);
    uint32_t first = b->module->cases.count;
    for (uint32_t i = 0; i < l->request->condition_count; i++)
        VEC_PUSH(l->arena, &b->module->cases, {i, i, ir_new_label(b), 0});
    ir_set(b, value, ir_const(b, SCALAR_BOOL, false));
    emit_switch(l, which, first);
    for (uint32_t i = 0; i < l->request->condition_count; i++) {
        ir_jump(b, done);
        ir_label(b, done + 1 + i);
        ir_emit(b, IR_CALL, value, l->program->first_condition + i, b->module->arguments.count,
                site);
    }
    ir_label(b, done);
}

static void emit_watches(struct lowering *l)
{
    struct ir_builder *b = &l->b;
    st_span nowhere = {.file = SOURCE_BUILT_IN};
    uint32_t stop = add_site(l, SITE_WATCH, nowhere);
    uint32_t number = ir_new_register(b, SCALAR_U32);
    uint32_t value = ir_new_register(b, SCALAR_BOOL);
    uint32_t top = ir_new_label(b);
    uint32_t done = ir_new_label(b);
    ir_ref index = ir_binary_const(b, OP_MUL, ir_register(b, number), sizeof(struct watch_cell));
    ir_set(b, number, u32(l, 0));
    ir_label(b, top);
    ir_branch(b, done,
              ir_binary(b, OP_LT, ir_register(b, number),
                        cell(l, offsetof(struct watch_cells, count), IR_NONE)),
              false);
    emit_evaluation(l, cell(l, sizeof(struct watch_cells), index), value,
                    add_site(l, SITE_CALL, nowhere));
    ir_ref stops_on =
        cell(l, sizeof(struct watch_cells) + offsetof(struct watch_cell, stops_on), index);
    emit_check(l, ir_binary(b, OP_NE, ir_convert(b, SCALAR_U32, ir_register(b, value)), stops_on),
               stop, ir_register(b, number));
    ir_set(b, number, ir_binary_const(b, OP_ADD, ir_register(b, number), 1));
    ir_jump(b, top);
    ir_label(b, done);
    emit_check(l,
               ir_binary_const(b, OP_EQ, cell(l, offsetof(struct watch_cells, holds), IR_NONE), 0),
               stop, ir_register(b, number));
}

static void emit_assumptions(struct lowering *l)
{
    st_span nowhere = {.file = SOURCE_BUILT_IN};
    for (uint32_t i = 0; i < l->request->assumption_count; i++) {
        ir_ref holds =
            ir_call(&l->b, l->program->first_condition + i, NULL, add_site(l, SITE_CALL, nowhere));
        emit_check(l, holds, add_site(l, SITE_ASSUMPTION, nowhere), IR_NONE);
    }
}

void emit_judged_scan(struct lowering *l)
{
    struct ir_builder *b = &l->b;
    uint32_t judging = ir_new_label(b);
    if (l->program->watch_address)
        ir_branch(
            b, judging,
            ir_binary_const(b, OP_NE, cell(l, offsetof(struct watch_cells, holds), IR_NONE), 0),
            true);
    enter_entry(l);

    /* The entry reads the plant as it is now, also in the first scan and after a host's write. */
    lower_statements(l, l->entry.plant_outputs);
    emit_history(l, BEFORE_SCAN);
    emit_assumptions(l);
    emit_runner_call(l);
    enter_entry(l);
    lower_statements(l, l->entry.plant_call);
    emit_history(l, AFTER_SCAN);
    ir_label(b, judging);
    if (l->program->watch_address)
        emit_watches(l);
}
