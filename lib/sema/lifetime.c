/* Making and ending instances: FB_init, call_after_init and FB_exit, as parts of initial values.
 *
 * An instance gets its members' initial values, then each class's FB_init from the base down, then
 * the values in its own declaration, then the call_after_init methods. FB_exit runs the other way.
 * A record's initialiser stands in the call graph for all of this. */
#include "sema/checker.h"

static struct pou *initialiser_of(struct sema *sema, struct record *record)
{
    if (!record->initialiser) {
        record->initialiser = pou_made_up(sema, POU_INITIALISER, record);
        record->initialiser->made = record;
    }
    return record->initialiser;
}

/* The POU that runs the code in the variable's initial value. */
struct pou *initial_user(struct sema *sema, const struct variable *variable)
{
    struct record *owner = variable->owner;
    if (owner && variable->storage == STORAGE_LOCAL)
        return owner->pou;
    bool in_program = owner && owner->pou && owner->pou->kind == ST_NODE_PROGRAM &&
                      variable->section != ST_TAG_VAR_GLOBAL;
    return owner && (variable->storage == STORAGE_FIELD || in_program) ? initialiser_of(sema, owner)
                                                                       : sema->startup;
}

static void add_action(struct checker *c, struct initial **steps, struct expr *action)
{
    struct initial *step = ARENA_NEW(c->arena, struct initial);
    *step = (struct initial){.action = action, .is_computed = true};
    if (!*steps)
        *steps = ARENA_NEW(c->arena, struct initial);
    add_part(c, *steps, (struct initial_part){.initial = step});
}

static struct expr *call_on_subject(struct checker *c, const struct record *class,
                                    struct pou *method, st_span span, uint32_t room)
{
    return new_call(c, span, method, expr_new(c, EXPR_SUBJECT, class->type, span, 0, NULL),
                    room + method->record.variables.count);
}

static struct pou *own_method(const struct record *record, const char *name)
{
    struct pou *method = record_routine(record, name_of(name), ST_NODE_METHOD);
    return method && &method->owner->record == record ? method : NULL;
}

/* A cold start initialises the retained variables too. */
static void imply_inputs(struct checker *c, struct call *call, st_span span)
{
    const struct record *record = &call->callee->record;
    struct variable *first = record->variables.count ? record->variables.items[0] : NULL;
    if (first && first->section == ST_TAG_VAR_INPUT &&
        variable_type(c->sema, first)->kind == TYPE_BOOL)
        call_add_input(call, first, expr_constant(c, &type_bool, span, true));
}

/* A base's FB_init takes the arguments that have its parameters' names. */
static void add_base_constructors(struct checker *c, struct initial **steps,
                                  const struct record *class, const struct record *base,
                                  const struct expr *derived)
{
    if (!base)
        return;
    add_base_constructors(c, steps, class, base->base, derived);
    struct pou *method = own_method(base, "FB_init");
    if (!method)
        return;
    struct expr *expr = call_on_subject(c, class, method, derived->span, 0);
    for (uint32_t i = 0; i < derived->call->input_count; i++) {
        const struct argument *given = &derived->call->inputs[i];
        struct variable *parameter = counterpart(method, given->parameter);
        if (parameter && parameter->section == ST_TAG_VAR_INPUT &&
            !given->parameter->by_reference &&
            variable_type(c->sema, parameter)->kind != TYPE_ERROR && !parameter->by_reference)
            call_add_input(expr->call, parameter, convert(c, given->value, parameter->type));
    }
    add_action(c, steps, expr);
}

static bool is_given(const struct call *call, const struct variable *parameter)
{
    for (uint32_t i = 0; i < call->input_count; i++)
        if (call->inputs[i].parameter == parameter)
            return true;
    return false;
}

/* The first input after the implied ones that has neither an argument nor an initial value. */
static const struct variable *unmet_input(const struct pou *method, const struct call *call)
{
    for (uint32_t i = IMPLIED_INPUTS; i < method->record.variables.count; i++) {
        const struct variable *input = method->record.variables.items[i];
        if (input->section == ST_TAG_VAR_INPUT && !node_child(input->node, ST_ROLE_VALUE) &&
            !(call && is_given(call, input)))
            return input;
    }
    return NULL;
}

static void require_inputs(struct checker *c, const struct pou *method, const struct call *call,
                           st_span span)
{
    const struct variable *input = unmet_input(method, call);
    if (input)
        diag_help(report(c, DIAG_WRONG_ARGUMENTS, span, "%s needs a value for '%.*s'",
                         method->record.type->name, NAME_ARGS(input->symbol.name)),
                  "its arguments follow the type, in round brackets");
}

static const struct initial *constructors(struct checker *c, const struct record *class,
                                          const st_node *arguments, st_span span)
{
    struct pou *method = record_routine(class, name_of("FB_init"), ST_NODE_METHOD);
    if (!method) {
        if (arguments && arguments->first && !class->is_partial)
            report(c, DIAG_WRONG_ARGUMENTS, span, "%s has no FB_init to take arguments",
                   class->type->name);
        return NULL;
    }
    uint32_t count = node_count_from(arguments ? arguments->first : NULL);
    struct expr *expr = call_on_subject(c, class, method, span, count);
    if (arguments) {
        bind_arguments(c, expr, arguments->first, IMPLIED_INPUTS);
        if (!is_error(expr) && is_ready(c, expr))
            require_inputs(c, method, expr->call, span);
    }
    if (method->record.variables.count > 0 &&
        !is_given(expr->call, method->record.variables.items[0]))
        imply_inputs(c, expr->call, span);
    struct initial *steps = NULL;
    add_base_constructors(c, &steps, class, method->owner->record.base, expr);
    add_action(c, &steps, expr);
    return steps;
}

static bool is_called_after_init(const struct symbol *member)
{
    const struct pou *method = (const struct pou *)member;
    return member && member->kind == SYMBOL_POU && method->kind == ST_NODE_METHOD &&
           syntax_attribute(NULL, method->scope.file, method->node->start, "call_after_init");
}

/* An override is called in its model's place, and once. */
static void add_after_init(struct checker *c, struct initial **steps, const struct record *class,
                           const struct record *level)
{
    if (level->base)
        add_after_init(c, steps, class, level->base);
    for (uint32_t i = 0; i < level->member_list.count; i++) {
        const struct symbol *member = level->member_list.items[i];
        bool is_first = is_called_after_init(member);
        for (const struct record *base = level->base; is_first && base; base = base->base)
            is_first = !is_called_after_init(name_map_get(&base->members, member->name));
        if (is_first)
            add_action(c, steps,
                       call_on_subject(c, class,
                                       record_routine(class, member->name, ST_NODE_METHOD),
                                       member->span, 0));
    }
}

static const struct initial *for_each_instance(struct checker *c, const struct type *type,
                                               const struct initial *each)
{
    if (type->kind != TYPE_ARRAY || !each)
        return each;
    struct initial *all = ARENA_NEW(c->arena, struct initial);
    add_part(c, all,
             (struct initial_part){NULL, 0, (uint32_t)type_element_count(type),
                                   for_each_instance(c, type->element, each)});
    return all;
}

static const struct initial *destructors(struct checker *c, const struct record *record,
                                         st_span span)
{
    struct initial *steps = NULL;
    for (const struct record *level = record; level; level = level->base)
        if (own_method(level, "FB_exit"))
            add_action(c, &steps,
                       call_on_subject(c, record, own_method(level, "FB_exit"), span, 0));
    for (uint32_t i = record_variable_count(record); i > 0; i--) {
        struct variable *field = record_variable(record, i - 1);
        bool is_stored = field->storage == STORAGE_FIELD && !field->by_reference;
        const struct initial *inner = is_stored ? type_destruction(c->sema, field->type) : NULL;
        if (!inner)
            continue;
        if (!steps)
            steps = ARENA_NEW(c->arena, struct initial);
        add_part(c, steps, (struct initial_part){.field = field, .initial = inner});
    }
    return steps;
}

static bool has_methods(const struct record *record)
{
    while (record && record->member_list.count == 0)
        record = record->base;
    return record != NULL;
}

/* The record must be laid out. */
static struct record *with_lifetime(struct sema *sema, struct record *record)
{
    if (record->has_lifetime || !record->type->holds_instance)
        return record;
    record->has_lifetime = true;
    struct checker c = checker_in(sema, record->scope);
    st_span span = span_of(&c, record->node);
    if (has_methods(record)) {
        c.user = initialiser_of(sema, record);
        struct initial *after = NULL;
        const struct initial *before = constructors(&c, record, NULL, span);
        add_after_init(&c, &after, record, record);
        struct initial whole = {.before = before, .after = after, .is_computed = true};
        if ((before || after) && !c.has_failed)
            record->construction =
                (const struct initial *)arena_copy(c.arena, &whole, sizeof whole);
    }
    record->destruction = destructors(&c, record, span);
    return record;
}

const struct initial *type_destruction(struct sema *sema, const struct type *type)
{
    const struct type *inner = type_innermost(type);
    if (!type->holds_instance || inner->kind != TYPE_RECORD)
        return NULL;
    struct checker c = checker_in(sema, inner->record->scope);
    return for_each_instance(&c, type, with_lifetime(sema, inner->record)->destruction);
}

static const struct initial *element_constructors(struct checker *c, const struct type *type,
                                                  const st_node *list)
{
    struct initial *all = ARENA_NEW(c->arena, struct initial);
    uint32_t count = 0;
    FOR_EACH_CHILD (arguments, list) {
        const struct initial *one =
            constructors(c, type_innermost(type)->record, arguments, span_of(c, arguments));
        add_part(c, all,
                 (struct initial_part){NULL, count++, 1, for_each_instance(c, type->element, one)});
    }
    if (count == type_element_count(type))
        return all;
    report(c, DIAG_WRONG_ARGUMENTS, span_of(c, list),
           "there are %u argument lists for %s instances", count,
           whole_text(c, type_element_count(type)));
    return NULL;
}

/* The declared `values` of a complete type, with what the instances in it need before and after. */
const struct initial *with_construction(struct checker *c, const struct type *type,
                                        const st_node *arguments, const struct initial *values,
                                        st_span span)
{
    const struct type *inner = type_innermost(type);
    bool is_list = arguments && arguments->kind == ST_NODE_ARRAY_VALUE;
    if (!type_is_block(inner) || (is_list && type->kind != TYPE_ARRAY)) {
        if (arguments)
            report(c, DIAG_WRONG_ARGUMENTS, span_of(c, arguments), "%s takes no such arguments",
                   type_name(c, type));
        return values;
    }
    const struct initial *usual = with_lifetime(c->sema, inner->record)->construction;
    if (!usual && !arguments)
        return values;

    struct initial *whole = ARENA_NEW(c->arena, struct initial);
    whole->is_computed = true;
    whole->after = usual ? for_each_instance(c, type, usual->after) : NULL;
    add_part(c, whole, (struct initial_part){.initial = values});
    if (is_list) {
        whole->before = element_constructors(c, type, arguments);
    } else if (arguments) {
        whole->before = for_each_instance(
            c, type, constructors(c, inner->record, arguments, span_of(c, arguments)));
    } else if (usual->before) {
        whole->before = for_each_instance(c, type, usual->before);
        if (!c->initialised || c->initialised->section != ST_TAG_VAR_INPUT)
            require_inputs(c, record_routine(inner->record, name_of("FB_init"), ST_NODE_METHOD),
                           NULL, span);
    }
    return whole;
}

static void link_record(struct sema *sema, struct record *record);

static bool is_computed(struct sema *sema, const struct type *type)
{
    bool found = false;
    for (; type; type = type->parent               ? type->parent
                        : type->kind == TYPE_ARRAY ? type->element
                                                   : NULL) {
        const struct initial *initial = sema_type_initial(sema, type);
        found |= initial && initial->is_computed;
        if (type->kind == TYPE_RECORD) {
            link_record(sema, type->record);
            found |= type->record->has_computed;
        }
    }
    return found;
}

/* The POU that makes a value of the type, or NULL if no code does. */
static struct pou *maker_of(struct sema *sema, const struct type *type)
{
    const struct type *inner = type_innermost(type);
    if (inner->kind != TYPE_RECORD || inner->is_unsound)
        return NULL;
    link_record(sema, inner->record);
    struct pou *maker = inner->record->initialiser;
    return maker && (inner->record->has_computed || maker->uses.count > 0) ? maker : NULL;
}

/* For an instance that no declaration makes. */
void note_made(struct checker *c, const struct type *type, st_span span)
{
    note_use(c, maker_of(c->sema, type), span, true);
}

static void link_variable(struct sema *sema, struct variable *variable)
{
    if (variable->by_reference || variable->section == ST_TAG_VAR_EXTERNAL)
        return;
    const struct type *type = variable_type(sema, variable);
    struct pou *maker = maker_of(sema, type);
    if (maker)
        note_use(&(struct checker){.sema = sema, .user = initial_user(sema, variable)}, maker,
                 variable->symbol.span, true);
    if (variable->storage == STORAGE_FIELD &&
        ((variable->initial && variable->initial->is_computed) || is_computed(sema, type))) {
        variable->owner->has_computed = true;
        initialiser_of(sema, variable->owner);
    }
}

static void link_record(struct sema *sema, struct record *record)
{
    if (record->is_linked || record->type->is_unsound)
        return;
    record->is_linked = true;
    if (record->type->kind == TYPE_RECORD)
        with_lifetime(sema, record);
    struct pou *inherited = record->base ? maker_of(sema, record->base->type) : NULL;
    if (inherited) {
        record->has_computed = record->base->has_computed;
        note_use(&(struct checker){.sema = sema, .user = initialiser_of(sema, record)}, inherited,
                 inherited->symbol.span, true);
    }
    for (uint32_t i = 0; i < record->variables.count; i++)
        link_variable(sema, record->variables.items[i]);
}

/* Once the declarations are checked: whoever declares a variable calls what makes its value. */
void link_initialisers(struct sema *sema)
{
    while (sema->linked_records < sema->checked_records)
        link_record(sema, sema->records.items[sema->linked_records++]);
    for (; sema->linked_globals < sema->checked_globals; sema->linked_globals++)
        if (!sema->globals.items[sema->linked_globals]->owner)
            link_variable(sema, sema->globals.items[sema->linked_globals]);
}
