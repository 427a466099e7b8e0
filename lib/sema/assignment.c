/* Writing to a place: who may, taking its address, and the forms of assignment. */
#include "sema/checker.h"

static bool refuse_constant(struct checker *c, st_span span, const struct variable *variable)
{
    const struct symbol *symbol = &variable->symbol;
    st_diag *diag = report(c, DIAG_ASSIGN_TO_CONSTANT, span, "cannot change the constant '%.*s'",
                           NAME_ARGS(symbol->name));
    diag_note(diag, symbol->span, "'%.*s' is declared here", NAME_ARGS(symbol->name));
    return false;
}

static bool may_write(struct checker *c, const struct expr *place, st_span span)
{
    const struct variable *variable = place->variable;
    const struct pou *home = variable->owner ? variable->owner->pou : NULL;
    bool from_outside = home && !is_within(c, home);
    bool is_input = variable->section == ST_TAG_VAR_INPUT;
    if (place->is_read_only ||
        (variable->is_constant && !(is_input && (from_outside || place->kind == EXPR_FIELD))))
        return refuse_constant(c, span, variable);
    if (!from_outside)
        return !is_input || place->kind == EXPR_FIELD ||
               require_extension(c, EXTENSION_INPUT_WRITE, span);

    /* A program's own variables are as good as globals to the dialects that can name them. */
    bool is_open = (variable->storage == STORAGE_STATIC || variable->access ||
                    c->dialect->instances_are_open || c->lends_internals) &&
                   variable->section != ST_TAG_VAR_OUTPUT && !variable->overlay;
    /* TwinCAT code lends an output array or structure to a callee that only reads it. */
    is_open |= c->lends_internals && c->dialect->warns_as_codesys && !type_is_scalar(place->type) &&
               !variable->overlay;
    /* TIA programs preset a counter by writing its CV. */
    is_open |=
        c->dialect->instances_are_open && home->is_built_in && name_is(variable->symbol.name, "CV");
    if (is_input || is_open || c->sees_everything)
        return true;
    st_diag *diag = report(c, DIAG_NOT_ACCESSIBLE, span, "only %s itself can write its %s '%.*s'",
                           home->record.type->name,
                           variable->section == ST_TAG_VAR_OUTPUT ? "output" : "variable",
                           NAME_ARGS(variable->symbol.name));
    diag_help(diag, "from outside, only inputs can be written");
    return false;
}

static void note_change(struct expr *place)
{
    place = expr_base(place);
    const struct variable *root = expr_root(place);
    place->is_changed = root && root->overlay;
}

void note_write(struct checker *c, struct expr *place)
{
    struct pou *pou = c->scope->pou;
    struct variable *root = expr_root(place);
    if (pou && (!root || root->storage != STORAGE_LOCAL || root->by_reference))
        pou->writes_outside = true;
    if (root)
        root->is_written = true;
    note_change(place);

    while (place->kind == EXPR_PART)
        place = place->operands[0];
    if (!expr_is_named(place))
        return;
    const struct record *owner = place->variable->owner;
    if (place->kind == EXPR_FIELD || !owner || owner->pou != pou)
        place->variable->is_written_outside = true;
    else
        note_counter_write(c, place);
}

static bool require_place(struct checker *c, struct expr *place, const char *complaint)
{
    if (is_error(place))
        return false;
    if (place->kind == EXPR_SYMBOL)
        as_value(c, place);
    else if (!expr_is_place(place))
        report(c, DIAG_NOT_A_VARIABLE, place->span, "'%.*s' is not a variable, so %s",
               NAME_ARGS(text_at(c, place->span)), complaint);
    return expr_is_place(place);
}

bool require_writable(struct checker *c, struct expr *place)
{
    if (!require_place(c, place, "it cannot be written"))
        return false;
    for (const struct expr *part = place; part->kind != EXPR_DEREF; part = part->operands[0]) {
        if (expr_is_named(part) && !may_write(c, part, place->span))
            return false;
        if (part->kind == EXPR_VARIABLE)
            break;
    }
    note_write(c, place);
    if (c->mentions)
        mention_place(c, place, ST_USE_WRITE);
    return true;
}

static bool is_bit_field(const struct expr *place)
{
    return expr_is_named(place) && place->variable->bit_mask;
}

/* What the place is, if it has no address of its own; otherwise NULL. */
const char *addressless(const struct expr *place)
{
    const struct location *location =
        place->kind == EXPR_VARIABLE ? place->variable->location : NULL;
    return place->kind == EXPR_PART                            ? "a part of a bit string"
           : is_bit_field(place)                               ? "a member of one bit"
           : location && location->in_area && location->is_bit ? "a variable located at a bit"
                                                               : NULL;
}

bool require_addressable(struct checker *c, struct expr *place)
{
    if (!require_place(c, place, "it has no address"))
        return false;
    if (addressless(place)) {
        report(c, DIAG_NOT_A_VARIABLE, place->span, "%s has no address of its own",
               addressless(place));
        return false;
    }
    struct variable *root = expr_root(place);
    if (root)
        root->needs_address = true;
    return true;
}

struct expr *take_address(struct checker *c, struct expr *place, const struct type *pointer)
{
    /* A pointer to a BIT is one to its byte. */
    if (!(pointer->pointer_form == ST_TAG_POINTER_TO && is_bit_field(place) &&
          expr_is_place(place)) &&
        !require_addressable(c, place))
        return expr_error(c, place->span);
    struct variable *root = expr_root(place);
    if (root)
        expose(c->sema, root);
    note_change(place);
    return expr_new(c, EXPR_ADDRESS, pointer, place->span, 1, &place);
}

void note_lent(struct checker *c, const struct type *type)
{
    if (c->user && type->kind == TYPE_STRING)
        c->user->lends_texts = true;
    else if (c->user)
        c->user->lent_size += type->size + 8;
}

/* The address of a variable, or of a copy that lasts for the statement. */
struct expr *lend_address(struct checker *c, struct expr *value, const struct type *pointer)
{
    if (is_error(value) ||
        (expr_is_place(value) && value->kind != EXPR_PART && !is_bit_field(value)))
        return take_address(c, value, pointer);
    note_lent(c, value->type);
    c->sema->has_exposed = true;
    value = expr_copy(c, value->span, value, value->type);
    return expr_new(c, EXPR_ADDRESS, pointer, value->span, 1, &value);
}

/* The value that makes a REFERENCE TO stand for `node`. 0 makes it stand for nothing. */
struct expr *bind_reference(struct checker *c, const st_node *node, const struct type *reference)
{
    struct expr *place = check_expr(c, node, reference->element);
    wide_int value = 1;
    if (place->type->kind == TYPE_NULL || (expr_whole_value(&value, place) && value == 0))
        return expr_constant(c, reference, place->span, 0);
    if (expr_is_place(place) && !is_error(place) &&
        !can_refer_to(c, reference->element, place->type))
        return reject(c, DIAG_TYPE_MISMATCH, place->span, "a %s cannot stand for %s",
                      type_name(c, reference), describe(c, place));
    const struct variable *root = expr_root(place);
    if (root && root->is_constant && root->storage == STORAGE_STATIC &&
        type_is_scalar(place->type)) {
        refuse_constant(c, place->span, root);
        return expr_error(c, place->span);
    }
    /* One reference is bound to another without following it, so it may be null. */
    if (reference_behind(place))
        return expr_as(c, reference_behind(place), reference);
    return take_address(c, place, reference);
}

/* PVOID is an integer. */
static bool is_raw_address(const struct type *type)
{
    return type->pointer_form == ST_TAG_POINTER_TO || type->kind == TYPE_ERROR ||
           (type_is_whole(type) && type->scalar == SCALAR_U32);
}

bool can_refer_to(const struct checker *c, const struct type *wanted, const struct type *actual)
{
    /* A store through the reference would be checked against the wrong range. */
    if (actual->is_subrange && c->dialect->subrange_faults && type_is_whole(wanted) &&
        (type_min(wanted) < actual->low || type_max(wanted) > actual->high))
        return false;
    bool has_enum = (wanted->kind == TYPE_ENUM) != (actual->kind == TYPE_ENUM);
    if (has_enum && dialect_allows(c->dialect, EXTENSION_LOOSE_CONVERSION))
        return types_equal(wanted->enumeration ? wanted->enumeration->base : wanted,
                           actual->enumeration ? actual->enumeration->base : actual);
    if (wanted->kind == TYPE_STRING && actual->kind == TYPE_STRING)
        return wanted->scalar == actual->scalar;
    if (wanted->is_open && actual->kind == TYPE_ARRAY)
        return wanted->count == actual->count && types_equal(wanted->element, actual->element);
    if (wanted->kind == TYPE_RECORD && actual->kind == TYPE_RECORD)
        return record_is_a(actual->record, wanted->record) || shapes_match(c, wanted, actual);
    if (wanted->pointer_form == ST_TAG_POINTER_TO || actual->pointer_form == ST_TAG_POINTER_TO)
        return is_raw_address(wanted) && is_raw_address(actual);
    return shapes_match(c, wanted, actual);
}

struct expr *assign_converted(struct checker *c, struct expr *target, struct expr *value)
{
    if (target->kind == EXPR_PROPERTY) {
        value = convert(c, value, target->type);
        if (!type_is_scalar(value->type))
            return write_property(c, target, value);
        /* It has a value, so that it can be part of a chain. */
        struct expr *again = expr_reuse(c, &value);
        return expr_new(c, EXPR_SEQUENCE, value->type, target->span, 2,
                        (struct expr *[]){write_property(c, target, value), again});
    }
    if (target->type->is_open)
        return reject(c, DIAG_INVALID_OPERAND, target->span,
                      "an ARRAY[*] is assigned element by element");
    struct expr *through_variant = assign_variant(c, target, value);
    if (through_variant)
        return through_variant;
    value->adapts |= target->adapts && type_is_whole(value->type);
    return expr_assign(c, target, convert(c, value, target->type));
}

static struct expr *check_binding(struct checker *c, struct expr *target, const st_node *value)
{
    if (target->kind == EXPR_PROPERTY && target->type->pointer_form == ST_TAG_REFERENCE_TO)
        return write_property(c, target, bind_reference(c, value, target->type));
    struct expr *reference = reference_behind(target);
    if (!reference && !is_error(target))
        return reject(c, DIAG_TYPE_MISMATCH, target->span, "REF= binds a REFERENCE TO, not %s",
                      describe(c, target));
    if (!reference || !require_writable(c, reference))
        return expr_error(c, target->span);
    return expr_assign(c, reference, bind_reference(c, value, reference->type));
}

/* `a += b`, `a S= b` and `a R= b` find their target once. */
static struct expr *update(struct checker *c, st_tag op, st_span span, struct expr *target,
                           struct expr *value)
{
    if (target->kind == EXPR_PROPERTY)
        return assign_converted(
            c, target, apply_binary(c, op, span, read_property(c, target), value, target->type));
    struct expr *current =
        type_is_scalar(target->type) ? expr_saved(c, target, target->type) : target;
    struct expr *assign =
        assign_converted(c, target, apply_binary(c, op, span, current, value, target->type));
    if (current != target) {
        current->saved = assign;
        assign->reads_target = true;
    }
    return assign;
}

static bool is_latch(const st_node *node)
{
    return node->kind == ST_NODE_ASSIGN && (node->tag == ST_TAG_SET || node->tag == ST_TAG_RESET);
}

static struct expr *latch(struct checker *c, const st_node *node, struct expr *target,
                          struct expr *condition)
{
    if (node->tag == ST_TAG_SET)
        return update(c, ST_TAG_OR, span_of(c, node), target, condition);
    return update(c, ST_TAG_AND, span_of(c, node), target,
                  expr_op(c, OP_NOT, &type_bool, condition, NULL));
}

/* In `a S= b R= c`, both depend on c. */
static struct expr *check_latches(struct checker *c, const st_node *node, struct expr *target)
{
    uint32_t count = 1;
    const st_node *last = node->first->next;
    for (; is_latch(last); last = last->first->next)
        count++;
    struct expr *condition = check_condition(c, last);
    if (count == 1)
        return latch(c, node, target, condition);
    struct expr **steps = ARENA_ARRAY(c->arena, struct expr *, count + 1);
    struct expr *again = expr_reuse(c, &condition);
    steps[0] = condition;
    for (uint32_t i = count; i > 0; i--, node = node->first->next)
        steps[i] = latch(c, node, i == count ? target : check_target(c, node->first), again);
    return expr_new(c, EXPR_SEQUENCE, &type_bool, target->span, count + 1, steps);
}

static struct expr *check_assigned(struct checker *c, const st_node *node)
{
    const st_node *outer = c->assigned;
    c->assigned = node;
    struct expr *target = check_expr(c, node, NULL);
    c->assigned = outer;
    return target;
}

/* A writable place or a property. One that is a REFERENCE TO is written through its GET. */
struct expr *check_target(struct checker *c, const st_node *node)
{
    struct expr *target = check_assigned(c, node);
    if (target->kind == EXPR_PROPERTY && target->type->pointer_form == ST_TAG_REFERENCE_TO)
        target = read_property(c, target);
    return target->kind == EXPR_PROPERTY || require_writable(c, target)
               ? target
               : expr_error(c, target->span);
}

struct expr *check_assignment(struct checker *c, const st_node *node)
{
    const st_node *value = node->first->next;
    if (node->tag == ST_TAG_BIND)
        return check_binding(c, check_assigned(c, node->first), value);
    struct expr *target = check_target(c, node->first);
    if (is_error(target)) {
        if (value->kind != ST_NODE_NAME)
            check_value(c, value, NULL);
        return expr_error(c, target->span);
    }
    if (node->tag == ST_TAG_ATTEMPT)
        return assign_converted(c, target, attempt(c, check_value(c, value, NULL), target->type));
    if (is_latch(node))
        return check_latches(c, node, target);
    if (node->tag != ST_TAG_ASSIGN)
        return update(c, node->tag, span_of(c, node), target, check_value(c, value, target->type));
    return assign_converted(c, target, check_value(c, value, target->type));
}
