/* A POU as an IR function: its parameters and its locals.
 *
 * A FUNCTION takes, in declaration order, a scalar input as itself, a string input as an address
 * and a length, another input as an address, a by-reference parameter as its words, and for each
 * output and for a result that is no scalar the address where the caller wants it. A FUNCTION_BLOCK
 * takes its instance, and a method takes that first. A PROGRAM's variables are static. */
#include "lower/lowering.h"

bool has_result(const struct pou *pou)
{
    return pou->result && pou->result->type->kind != TYPE_VOID;
}

static bool is_idle_eno(const struct pou *pou, const struct variable *variable)
{
    return variable == pou->eno && !variable->is_used;
}

bool is_passed(const struct pou *pou, const struct variable *variable)
{
    if (variable == pou->result)
        return has_result(pou) && !type_is_scalar(variable->type);
    return pou_is_routine(pou) && variable->section >= ST_TAG_VAR_INPUT &&
           variable->section <= ST_TAG_VAR_IN_OUT && !is_idle_eno(pou, variable);
}

uint32_t word_count(const struct variable *variable)
{
    if (variable->by_reference)
        return reference_words(variable->type);
    return variable->section == ST_TAG_VAR_INPUT && variable->type->kind == TYPE_STRING ? 2 : 1;
}

static enum scalar_type word_type(const struct variable *variable, uint32_t word)
{
    if (variable->by_reference)
        return word > 0 && variable->type->is_open ? SCALAR_S32 : SCALAR_U32;
    bool by_value = variable->section == ST_TAG_VAR_INPUT && type_is_scalar(variable->type);
    return by_value ? variable->type->scalar : SCALAR_U32;
}

uint32_t declare_named(struct lowering *l, const char *name, enum scalar_type result,
                       const uint8_t *parameters, uint32_t count)
{
    VEC_PUSH(l->arena, &l->function_names, arena_copy(l->arena, name, strlen(name)));
    return ir_declare(&l->b, result, parameters, count);
}

void declare_function(struct lowering *l, struct pou *declared)
{
    const struct pou *pou = declared->subject ? declared->subject : declared;
    VEC(uint8_t) parameters = {0};
    if (pou_takes_self(pou) || pou->made)
        VEC_PUSH(l->scratch, &parameters, SCALAR_U32);
    for (uint32_t i = 0; pou_is_routine(pou) && i < pou->record.variables.count; i++) {
        const struct variable *variable = pou->record.variables.items[i];
        for (uint32_t j = 0; is_passed(pou, variable) && j < word_count(variable); j++)
            VEC_PUSH(l->scratch, &parameters, (uint8_t)word_type(variable, j));
    }
    bool returns = has_result(pou) && type_is_scalar(pou->result->type);
    l->units[declared->id].function =
        declare_named(l, pou->record.type->name, returns ? pou->result->type->scalar : SCALAR_VOID,
                      parameters.items, parameters.count);
}

void begin_function(struct lowering *l, uint32_t function, struct pou *pou)
{
    arena_reset(l->scratch);
    ir_begin(&l->b, function);
    l->frame = (struct frame){.pou = pou, .self = IR_NONE, .base = IR_NONE};
}

/* A recursive POU's locals have no fixed address to be shown at. */
static bool shows_locals(const struct lowering *l)
{
    return l->request->locals && l->frame.pou && !l->frame.pou->is_built_in &&
           !l->frame.is_recursive;
}

static bool keeps_locals_in_memory(const struct lowering *l)
{
    return shows_locals(l) || l->frame.host;
}

static void give_storage(struct lowering *l, const struct variable *variable)
{
    struct home *home = &l->homes[variable->id];
    bool exposed = is_exposed(variable);
    if (type_is_scalar(variable->type) && !variable->needs_address && !exposed &&
        !keeps_locals_in_memory(l)) {
        home->kind = HOME_REGISTER;
        home->reg = ir_new_register(&l->b, variable->type->scalar);
    } else {
        home->kind = HOME_MEMORY;
        home->at = frame_storage(l, variable->type->size, exposed || l->frame.is_recursive);
    }
}

static bool is_only_read(const struct lowering *l, const struct variable *variable)
{
    return !l->frame.host && !variable->is_written && !is_exposed(variable) &&
           variable != variable->owner->pou->eno;
}

static void set_up_reference(struct lowering *l, const struct variable *variable, uint32_t first)
{
    struct home *home = &l->homes[variable->id];
    home->kind = HOME_REFERENCE;
    home->reg = first;
    home->at = ir_place_at(&l->b, ir_register(&l->b, first));
}

/* Reads the words of a block's or a program's VAR_IN_OUT, and returns the first one's register. */
uint32_t load_reference(struct lowering *l, const struct variable *variable)
{
    struct ir_builder *b = &l->b;
    struct ir_place at = variable->storage == STORAGE_FIELD
                             ? (struct ir_place){l->frame.self, variable->offset, IR_NONE, 0}
                             : absolute(static_address(l, variable));
    uint32_t first = 0;
    for (uint32_t i = 0; i < word_count(variable); i++, at.offset += 4) {
        uint32_t reg = ir_new_register(b, word_type(variable, i));
        first = i == 0 ? reg : first;
        ir_set(b, reg, ir_load(b, word_type(variable, i), at));
    }
    return first;
}

/* An input that nothing can change during the call is used where the caller has it. The
 * analysis does not know what a function of the host changes. */
static void receive_input(struct lowering *l, const struct variable *input, uint32_t first)
{
    struct ir_builder *b = &l->b;
    struct home *home = &l->homes[input->id];
    const struct type *type = input->type;
    bool borrows = is_only_read(l, input) && !l->frame.pou->writes_outside && l->hosted.count == 0;
    ir_ref word = ir_register(b, first);
    if (type_is_scalar(type) && !input->needs_address && !keeps_locals_in_memory(l)) {
        *home = (struct home){.kind = HOME_REGISTER, .reg = first};
    } else if (type_is_scalar(type)) {
        give_storage(l, input);
        store(l, variable_place(l, input), word);
    } else if (type->kind == TYPE_STRING && borrows && !input->needs_address) {
        *home = (struct home){.kind = HOME_TEXT_VIEW, .reg = first + 1, .at = ir_place_at(b, word)};
        ir_set(b, home->reg, ir_binary_const(b, OP_MIN, ir_register(b, home->reg), type->count));
    } else if (type->kind == TYPE_STRING) {
        struct text text = view_of(l, type, ir_place_at(b, word), ir_register(b, first + 1));
        text.limit = type->count + 1;
        give_storage(l, input);
        clear_place(l, variable_place(l, input));
        store_text(l, variable_place(l, input), text);
    } else if (borrows) {
        *home = (struct home){.kind = HOME_MEMORY, .at = ir_place_at(b, word)};
    } else {
        give_storage(l, input);
        copy(l, variable_place(l, input), memory_place(type, ir_place_at(b, word)));
    }
}

/* A table that is never written needs no copy of its own. */
static void set_up_local(struct lowering *l, const struct variable *variable, bool has_storage)
{
    struct home *home = &l->homes[variable->id];
    const struct type *type = variable->type;
    if (!has_storage && !type_is_scalar(type) && is_only_read(l, variable) &&
        !type->holds_instance && !has_computed_value(l, type, variable->initial)) {
        home->kind = HOME_MEMORY;
        home->at = absolute(constant_template(l, type, variable->initial));
        return;
    }
    if (!has_storage)
        give_storage(l, variable);
    initialise(l, variable_place(l, variable), variable->initial);
}

static void set_up_variables(struct lowering *l, const struct pou *pou, uint32_t *destinations)
{
    const struct record *record = &pou->record;
    uint32_t next = pou_takes_self(pou);
    for (uint32_t i = 0; !pou_is_routine(pou) && i < record_variable_count(record); i++) {
        const struct variable *variable = record_variable(record, i);
        if (variable->by_reference && !variable->is_kept)
            set_up_reference(l, variable, load_reference(l, variable));
    }
    for (uint32_t i = 0; i < record->variables.count; i++) {
        const struct variable *variable = record->variables.items[i];
        bool passed = is_passed(pou, variable);
        destinations[i] = IR_NONE;
        if (variable->by_reference && passed)
            set_up_reference(l, variable, next);
        else if (passed && variable->section == ST_TAG_VAR_INPUT)
            receive_input(l, variable, next);
        else if (passed)
            destinations[i] = next;
        next += passed ? word_count(variable) : 0;
    }

    for (uint32_t i = 0; i < record->variables.count; i++) {
        const struct variable *variable = record->variables.items[i];
        bool is_input = is_passed(pou, variable) && destinations[i] == IR_NONE;
        if (variable->storage != STORAGE_LOCAL || is_input || is_idle_eno(pou, variable) ||
            variable->type->kind == TYPE_VOID)
            continue;
        bool in_place = destinations[i] != IR_NONE && !is_exposed(variable);
        if (in_place) {
            l->homes[variable->id] = (struct home){
                .kind = HOME_MEMORY, .at = ir_place_at(&l->b, ir_register(&l->b, destinations[i]))};
            destinations[i] = IR_NONE;
        }
        release_temporaries(l);
        set_up_local(l, variable, in_place);
    }
    if (pou->eno && pou->eno->is_used)
        store(l, variable_place(l, pou->eno), ir_const(&l->b, SCALAR_BOOL, true));
}

/* Hands over the outputs, ends local instances, and brings the views that outlast the call up to
 * date. */
static void wind_up(struct lowering *l, const struct pou *pou, const uint32_t *destinations)
{
    for (uint32_t i = 0; i < pou->record.variables.count; i++) {
        const struct variable *variable = pou->record.variables.items[i];
        bool is_local = variable->storage == STORAGE_LOCAL;
        if (destinations[i] != IR_NONE)
            copy(l,
                 memory_place(variable->type,
                              ir_place_at(&l->b, ir_register(&l->b, destinations[i]))),
                 variable_place(l, variable));
        else if (is_local && variable->type->holds_instance && !is_passed(pou, variable))
            emit_initial(l, variable_place(l, variable), type_destruction(l->sema, variable->type),
                         true);
        else if (!is_local && variable->overlay && variable == variable->overlay->view &&
                 variable->overlay->view_type)
            refresh_view(l, variable->overlay);
    }
}

static void lower_body(struct lowering *l, struct pou *pou)
{
    uint32_t *destinations = ARENA_ARRAY(l->scratch, uint32_t, pou->record.variables.count);
    set_up_variables(l, pou, destinations);
    if (shows_locals(l))
        describe_locals(l, pou);
    if (pou->made)
        initialise_fields(l, pou->made);
    else if (l->frame.host)
        lower_host_call(l);
    else
        lower_statements(l, sema_body(l->sema, l->scratch, pou));
    ir_label(&l->b, l->frame.exit);
    wind_up(l, pou, destinations);
}

void lower_function(struct lowering *l, struct pou *pou)
{
    struct ir_builder *b = &l->b;
    struct unit *unit = &l->units[pou->id];
    const struct pou *signature = pou->subject ? pou->subject : pou;
    begin_function(l, unit->function, pou);
    l->frame.host = host_of(l, pou);
    l->frame.is_recursive = pou->is_recursive;
    l->frame.exit = ir_new_label(b);
    if (pou_takes_self(signature) || pou->made)
        l->frame.self = ir_register(b, 0);
    if (unit->uses_stack)
        push_frame(l, pou);

    ir_ref result = IR_NONE;
    if (pou->subject) {
        result = lower_dispatcher(l, pou);
    } else {
        lower_body(l, pou);
        if (has_result(pou) && type_is_scalar(pou->result->type))
            result = load(l, variable_place(l, pou->result));
    }
    if (unit->uses_stack)
        pop_frame(l, pou);
    if (pou != l->entry.runner)
        charge_if_costly(l, 0, pou->symbol.span);
    unit->cost = (uint32_t)l->frame.cost;
    ir_emit(b, IR_RETURN, result, 0, 0, IR_NONE);
}
