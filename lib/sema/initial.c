/* Initial values of variables and types. */
#include "sema/checker.h"

static struct initial *new_initial(struct checker *c)
{
    return ARENA_NEW(c->arena, struct initial);
}

void add_part(struct checker *c, struct initial *whole, struct initial_part part)
{
    if (!part.initial)
        return;
    whole->is_computed |= part.initial->is_computed;
    VEC_PUSH(c->arena, &whole->parts, part);
}

static struct expr *check_stored(struct checker *c, const st_node *node, const struct type *type)
{
    return type->pointer_form == ST_TAG_REFERENCE_TO ? bind_reference(c, node, type)
                                                     : check_as(c, node, type);
}

static const struct initial *mismatch(struct checker *c, const st_node *node,
                                      const struct type *type, const char *form)
{
    report(c, DIAG_TYPE_MISMATCH, span_of(c, node), "%s cannot start from %s", type_name(c, type),
           form);
    return NULL;
}

/* The elements that a list fills: `room` of them, up to `end`, in one dimension. */
struct filler {
    struct initial *whole;
    const struct type *array;
    uint32_t dimension;
    uint64_t next, end, room;
};

static bool add_items(struct checker *c, struct filler *filler, const st_node *first);

/* A nested list stands for one row of a matrix. */
static bool add_value(struct checker *c, struct filler *filler, const st_node *item,
                      const st_node *value, wide_int count)
{
    const struct type *array = filler->array;
    const struct dimension *bounds = &array->dimensions[filler->dimension];
    bool is_row = value && value->kind == ST_NODE_ARRAY_VALUE &&
                  filler->dimension + 1 < array->count && array->element->kind != TYPE_ARRAY;
    uint64_t length =
        is_row ? filler->room / (uint64_t)((int64_t)bounds->upper - bounds->lower + 1) : 1;
    if (count < 0 || count * length > filler->end - filler->next) {
        report(c, DIAG_TOO_MANY_VALUES, span_of(c, item), "there is room for only %s values",
               whole_text(c, filler->room / length));
        return false;
    }
    for (uint64_t i = 0; is_row && i < count; i++) {
        uint64_t start = filler->next + i * length;
        struct filler row = {filler->whole, array,          filler->dimension + 1,
                             start,         start + length, length};
        if (!add_items(c, &row, value->first))
            return false;
    }
    if (value && count > 0 && !is_row)
        add_part(c, filler->whole,
                 (struct initial_part){NULL, (uint32_t)filler->next, (uint32_t)count,
                                       check_initial(c, value, array->element)});
    filler->next += (uint64_t)count * length;
    return true;
}

/* Reports nothing, since the path may yet turn out to name a function. */
static const struct symbol *peek_path(struct checker *c, const st_node *path, enum wanted wanted)
{
    if (path->kind == ST_NODE_NAME)
        return lookup(c, name_at(c, path), wanted);
    if (path->kind != ST_NODE_MEMBER || path->first->next->kind != ST_NODE_NAME)
        return NULL;
    const struct namespace *space =
        (const struct namespace *)peek_path(c, path->first, WANT_NAMESPACE);
    return space ? lookup_within(c, space, name_at(c, path->first->next), wanted) : NULL;
}

/* To the parser `N(0)` is a call. */
static bool is_repetition(struct checker *c, const st_node *item)
{
    if (item->kind != ST_NODE_CALL)
        return item->kind == ST_NODE_REPEATED_VALUE;
    for (const st_node *argument = item->first->next; argument; argument = argument->next)
        if (argument->tag != ST_TAG_NONE || !node_child(argument, ST_ROLE_VALUE))
            return false;
    const struct symbol *count = peek_path(c, item->first, WANT_VALUE);
    return count && count->kind == SYMBOL_VARIABLE && ((const struct variable *)count)->is_constant;
}

static const st_node *item_value(const st_node *item)
{
    return item && item->kind == ST_NODE_ARGUMENT ? node_child(item, ST_ROLE_VALUE) : item;
}

static uint64_t count_values(const st_node *first)
{
    uint64_t count = 0;
    for (const st_node *node = first; node; node = node->next)
        count += node->first ? count_values(node->first) : 1;
    return count;
}

/* A short text could otherwise take all memory. */
static bool count_spelt_out(struct checker *c, const st_node *item, const st_node *first)
{
    uint64_t *total = &c->sema->spelt_out_values;
    *total += count_values(first);
    if (*total > MAX_SPELT_OUT_VALUES)
        diag_help(report(c, DIAG_TOO_COMPLEX, span_of(c, item),
                         "repeated lists stand for more than the limit of %d values",
                         MAX_SPELT_OUT_VALUES),
                  "repeat a single value, or fill the array in a loop");
    return *total <= MAX_SPELT_OUT_VALUES;
}

/* `2(1, 2)` is `1, 2, 1, 2`. */
static bool add_repeated(struct checker *c, struct filler *filler, const st_node *item)
{
    const st_node *first = item->first->next;
    wide_int count = 0;
    if (item->kind == ST_NODE_CALL)
        require_extension(c, EXTENSION_NAMED_REPEAT_COUNT, span_of(c, item->first));
    if (!check_constant_integer(&count, c, item->first, "a repeat count"))
        return false;
    if (!first || count <= 0 || (!first->next && !is_repetition(c, item_value(first))))
        return add_value(c, filler, item, item_value(first), count);
    for (uint64_t before = UINT64_MAX; count > 0 && filler->next != before; count--) {
        before = filler->next;
        if (!count_spelt_out(c, item, first) || !add_items(c, filler, first))
            return false;
    }
    return true;
}

static bool add_items(struct checker *c, struct filler *filler, const st_node *first)
{
    for (const st_node *next = first; next; next = next->next) {
        const st_node *item = item_value(next);
        if (is_repetition(c, item) ? !add_repeated(c, filler, item)
                                   : !add_value(c, filler, item, item, 1))
            return false;
    }
    return true;
}

static const struct initial *check_array_value(struct checker *c, const st_node *node,
                                               const struct type *type)
{
    if (type->kind != TYPE_ARRAY || type->is_open)
        return mismatch(c, node, type, "a list of values");
    uint64_t count = type_element_count(type);
    struct filler filler = {new_initial(c), type, 0, 0, count, count};
    filler.whole->replaces = true;
    return add_items(c, &filler, node->first) ? filler.whole : NULL;
}

static struct variable *initialised_field(struct checker *c, const st_node *argument,
                                          struct record *record, uint32_t position)
{
    const st_node *name = node_child(argument, ST_ROLE_NAME);
    if (!name) {
        if (position < record->variables.count && !record->base && !record->pou)
            return record->variables.items[position];
        report(c, DIAG_TOO_MANY_VALUES, span_of(c, argument), "%s has no member for this value",
               record->type->name);
        return NULL;
    }
    struct variable *field = find_member(c, record, name);
    mention_use(c, name->end, ST_USE_WRITE);

    if (field && (field->storage != STORAGE_FIELD || field->by_reference)) {
        report(c, DIAG_INVALID_DECLARATION, span_of(c, name),
               "'%.*s' cannot be given a value per instance", NAME_ARGS(field->symbol.name));
        return NULL;
    }
    return field;
}

/* `(Speed := 5)` may set a property. */
static const struct initial *property_value(struct checker *c, const st_node *argument,
                                            const struct type *type)
{
    const st_node *name = node_child(argument, ST_ROLE_NAME);
    const st_node *value = node_child(argument, ST_ROLE_VALUE);
    struct symbol *member = name && value && name->kind == ST_NODE_NAME
                                ? record_lookup(c->sema, type->record, name_at(c, name))
                                : NULL;
    if (!member || member->kind != SYMBOL_PROPERTY)
        return NULL;
    mention(c, name, member);
    c->assigned = name;

    struct expr *property =
        use_member(c, name, expr_new(c, EXPR_SUBJECT, type, span_of(c, name), 0, NULL), member);
    struct initial *initial = new_initial(c);
    initial->is_computed = true;
    if (is_error(property))
        return initial;
    initial->action = write_property(c, property, check_stored(c, value, property->type));
    is_ready(c, initial->action);
    return initial;
}

static const struct initial *check_struct_value(struct checker *c, const st_node *node,
                                                const struct type *type)
{
    if (!node->first)
        return NULL;
    if (type->kind != TYPE_RECORD)
        return mismatch(c, node, type, "a list of members");

    struct initial *initial = new_initial(c);
    struct name_map given = {0};
    uint32_t position = 0;
    FOR_EACH_CHILD (argument, node) {
        const struct initial *setting = property_value(c, argument, type);
        add_part(c, initial, (struct initial_part){.initial = setting});
        struct variable *field =
            setting ? NULL : initialised_field(c, argument, type->record, position++);
        const st_node *value = node_child(argument, ST_ROLE_VALUE);
        if (!field || !value)
            continue;
        if (name_map_add(c->arena, &given, field->symbol.name, field))
            report(c, DIAG_REPEATED_ARGUMENT, span_of(c, argument), "'%.*s' is given twice",
                   NAME_ARGS(field->symbol.name));
        add_part(c, initial,
                 (struct initial_part){.field = field,
                                       .initial =
                                           check_initial(c, value, variable_type(c->sema, field))});
    }
    return initial;
}

/* Whether the value is the same whenever it is worked out. */
static bool is_fixed(const struct expr *expr)
{
    if (expr->kind == EXPR_VARIABLE)
        return expr->variable->is_constant && !expr->variable->by_reference;
    if (expr->kind == EXPR_ADDRESS)
        return true;
    if (expr->kind == EXPR_CALL)
        return expr->call->callee->is_built_in;
    for (uint32_t i = 0; i < expr->count; i++)
        if (!is_fixed(expr->operands[i]))
            return false;
    return expr->kind != EXPR_CLOCK;
}

/* An initial value runs where its variable is made, so it sees nothing that is made later. */
static const struct variable *out_of_reach(const struct checker *c, const struct expr *expr)
{
    if (expr->kind == EXPR_VARIABLE) {
        const struct variable *used = expr->variable;
        enum storage made = c->initialised ? c->initialised->storage : STORAGE_STATIC;
        if (used->is_self)
            return made == STORAGE_STATIC ? used : NULL;
        if (made != STORAGE_LOCAL)
            return used->storage > made || used->by_reference ? used : NULL;
        bool is_passed = used->section == ST_TAG_VAR_INPUT || used->by_reference;
        bool ready =
            used->storage != STORAGE_LOCAL || (c->initialised->section != ST_TAG_VAR_INPUT &&
                                               (is_passed || used->id < c->initialised->id));
        return ready ? NULL : used;
    }
    const struct variable *found = expr->kind == EXPR_CALL && expr->call->instance
                                       ? out_of_reach(c, expr->call->instance)
                                       : NULL;
    for (uint32_t i = 0;
         expr->kind == EXPR_COMPOSE && expr->initial && i < expr->initial->parts.count && !found;
         i++)
        if (expr->initial->parts.items[i].initial->value)
            found = out_of_reach(c, expr->initial->parts.items[i].initial->value);
    if (expr->kind == EXPR_CALL)
        for (uint32_t i = 0; i < expr->call->input_count && !found; i++)
            found = out_of_reach(c, expr->call->inputs[i].value);
    for (uint32_t i = 0; i < expr->count && !found; i++)
        found = out_of_reach(c, expr->operands[i]);
    return found;
}

bool is_ready(struct checker *c, const struct expr *value)
{
    const struct variable *unready =
        is_error(value) || c->sees_locals ? NULL : out_of_reach(c, value);
    if (unready)
        report(c, DIAG_NOT_CONSTANT, value->span, "'%.*s' has no value yet when this one is set",
               NAME_ARGS(unready->symbol.name));
    return !unready;
}

/* A type's value and an input's are worked out by whoever uses them, so they must be fixed. */
static bool is_allowed_value(struct checker *c, const struct expr *value)
{
    const struct variable *variable = c->initialised;
    bool is_shared =
        !variable || (variable->storage == STORAGE_LOCAL && variable->section == ST_TAG_VAR_INPUT);
    bool writes = value->kind == EXPR_ASSIGN ||
                  (value->kind == EXPR_CALL &&
                   (value->call->output_count || pou_is_class(value->call->callee)));
    if (!is_ready(c, value))
        return false;
    if (writes)
        report(c, DIAG_NOT_CONSTANT, value->span, "an initial value cannot assign to anything");
    else if (is_shared && !is_fixed(value))
        report(c, DIAG_NOT_CONSTANT, value->span, "this initial value must be a constant");
    else
        return is_fixed(value) || require_extension(c, EXTENSION_COMPUTED_INITIAL, value->span);
    return false;
}

static const struct initial *failed_initial(struct checker *c, st_span span)
{
    struct initial *initial = new_initial(c);
    initial->value = expr_error(c, span);
    return initial;
}

static const struct initial *check_any_value(struct checker *c, const st_node *node,
                                             const struct type *type)
{

    if (node->kind == ST_NODE_ARRAY_VALUE)
        return check_array_value(c, node, type);
    if (node->kind == ST_NODE_STRUCT_VALUE)
        return check_struct_value(c, node, type);

    struct expr *value = check_stored(c, node, type);
    struct initial *initial = new_initial(c);
    initial->is_computed = value->kind != EXPR_CONSTANT && value->kind != EXPR_TEXT;
    bool usable = !is_error(value) && (!initial->is_computed || is_allowed_value(c, value));
    initial->value = usable ? value : expr_error(c, value->span);
    return initial;
}

const struct initial *check_initial(struct checker *c, const st_node *node, const struct type *type)
{
    if (!type_complete(c, type, span_of(c, node)))
        return NULL;
    if (!enter(c, span_of(c, node)))
        return failed_initial(c, span_of(c, node));
    const struct initial *initial = check_any_value(c, node, type);
    leave(c);
    return initial;
}

static bool report_if_circular(struct checker *c, enum resolution state,
                               const struct symbol *symbol)
{
    if (state == RESOLVING)
        report(c, DIAG_CIRCULAR_DEFINITION, symbol->span, "the value of '%.*s' depends on itself",
               NAME_ARGS(symbol->name));
    return state == RESOLVING;
}

static const struct initial *declared_values(struct checker *c, struct variable *variable,
                                             const st_node *node)
{
    const struct library_parameter *replacement = variable->replacement;
    if (variable->node->kind == ST_NODE_DATA_BLOCK)
        return data_block_initial(c, variable);
    if (!replacement)
        return node ? check_initial(c, node, variable->type) : NULL;
    struct checker outside = checker_in(c->sema, file_scope(c->sema, replacement->file));
    outside.initialised = variable;
    const struct initial *value = check_initial(&outside, replacement->value, variable->type);
    c->has_failed |= outside.has_failed;
    return value;
}

static const struct initial *work_out(struct checker *c, struct variable *variable)
{
    bool is_borrowed = variable->by_reference || variable->section == ST_TAG_VAR_EXTERNAL;
    if (variable->first_of_list && !variable->replacement && !is_borrowed)
        return variable_initial(c->sema, variable->first_of_list);
    const struct type *type = variable->type;
    const st_node *node = node_child(variable->node, ST_ROLE_VALUE);
    const st_node *arguments = node_child(variable->node, ST_ROLE_ARGUMENTS);
    if (is_borrowed) {
        if (node)
            require_extension(c, EXTENSION_IGNORED_INITIAL, span_of(c, node));
        return NULL;
    }
    if (!type_complete(c, type, variable->symbol.span))
        return NULL;
    /* A literal calls nothing, and most values are literals. */
    if (arguments || (node && (node->kind != ST_NODE_LITERAL || type->kind == TYPE_RECORD)))
        c->user = initial_user(c->sema, variable);
    const struct initial *values = declared_values(c, variable, node);
    bool is_passed = variable->storage == STORAGE_LOCAL && variable->section == ST_TAG_VAR_INPUT;
    return is_passed ? values
                     : with_construction(c, type, arguments, values, variable->symbol.span);
}

const struct initial *variable_initial(struct sema *sema, struct variable *variable)
{
    if (variable->initial_state == RESOLVED)
        return variable->initial;
    struct checker c = checker_for_declaration(sema, variable->scope, variable->node);
    if (report_if_circular(&c, variable->initial_state, &variable->symbol))
        return failed_initial(&c, variable->symbol.span);
    variable->initial_state = RESOLVING;
    c.initialised = variable;
    if (variable_type(sema, variable)->kind != TYPE_ERROR)
        variable->initial = work_out(&c, variable);
    variable->initial_state = RESOLVED;
    variable->has_failed =
        c.has_failed || (variable->first_of_list && variable->first_of_list->has_failed);
    if (variable->has_failed)
        VEC_PUSH(sema->arena, &sema->failed_variables, variable);
    return variable->initial;
}

/* What the type's own declaration adds; its parent's comes first. */
const struct initial *sema_type_initial(struct sema *sema, const struct type *type)
{
    struct named_type *named = type->declaration;
    if (!named || named->initial_state == RESOLVED)
        return named ? named->initial : NULL;
    const st_node *node = node_child(named->node, ST_ROLE_VALUE);
    struct checker c = checker_for_declaration(sema, named->scope, named->node);
    if (report_if_circular(&c, named->initial_state, &named->symbol))
        return failed_initial(&c, named->symbol.span);
    named->initial_state = RESOLVING;
    named->initial = node ? check_initial(&c, node, named->type) : NULL;
    named->initial_state = RESOLVED;
    sema->cannot_start |= c.has_failed;
    return named->initial;
}

uint64_t sema_zero_value(struct sema *sema, const struct type *type)
{
    if (type->is_subrange)
        return (uint64_t)type->low;
    if (type->kind != TYPE_ENUM)
        return 0;
    enumeration_evaluate(sema, type);
    const struct enumeration *enumeration = type->enumeration;
    if (enumeration->scope->file->source->dialect->enums_start_at_zero)
        for (uint32_t i = 0; i < enumeration->count; i++)
            if (enumeration->items[i].bits == 0)
                return 0;
    return enumeration->items[0].bits;
}
