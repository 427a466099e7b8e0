/* The functions that ask about a variable rather than its value. */
#include "sema/builtin.h"

struct expr *builtin_address(struct builtin_call *call)
{
    struct checker *c = call->c;
    struct expr *place = check_qualifier(c, call->arguments[0]);
    const struct variable *root = expr_root(place);
    c->sema->shows_bytes |= call->detail == ST_TAG_POINTER_TO;
    if (call->detail == ST_TAG_REF_TO && root) {
        if (place->type->is_open)
            return builtin_reject(call, place, "a variable of a fixed size");
        if (root->is_constant || (root->storage == STORAGE_LOCAL && !root->by_reference))
            require_extension(c, EXTENSION_LOOSE_REFERENCE, place->span);
    }
    const struct type *target = place->type->is_open ? place->type->element : place->type;
    const struct type *pointer = type_pointer(c, call->detail, target);
    /* ADR of a reference is its value, null or not. */
    if (reference_behind(place))
        return expr_as(c, reference_behind(place), pointer);
    return place->kind == EXPR_TEXT && call->detail == ST_TAG_POINTER_TO
               ? lend_address(c, place, pointer)
               : take_address(c, place, pointer);
}

static struct expr *reference_word(struct checker *c, struct expr *variable, uint32_t word)
{
    struct expr *expr = expr_new(c, EXPR_BOUND, &type_dint, variable->span, 1, &variable);
    expr->first = word;
    return expr;
}

/* The bounds of a fixed array are constants. */
static struct expr *bound_of(struct builtin_call *call, struct expr *array, uint32_t dimension)
{
    struct checker *c = call->c;
    const struct dimension *bounds = &array->type->dimensions[dimension];
    if (!array->type->is_open)
        return expr_constant(c, &type_dint, call->span,
                             (uint64_t)(call->detail ? bounds->upper : bounds->lower));
    return reference_word(c, array, 2 * dimension + (uint32_t)call->detail);
}

struct expr *builtin_bound(struct builtin_call *call)
{
    struct checker *c = call->c;
    struct expr *array = check_value(c, call->arguments[0], NULL);
    if (array->type->kind != TYPE_ARRAY)
        return builtin_reject(call, array, "an array");
    struct expr *dimension = check_integer(c, call->arguments[1], "the dimension");
    if (is_error(dimension))
        return dimension;

    uint32_t count = array->type->count;
    wide_int number = 0;
    struct expr *result = NULL;
    if (!expr_whole_value(&number, dimension)) {
        struct expr *choices[MAX_DIMENSIONS + 1];
        dimension = expr_op_constant(c, OP_SUB, expr_as(c, dimension, &type_lint), 1);
        choices[0] = expr_check(c, CHECK_SELECTOR, &type_lint, call->span, dimension);
        choices[0]->first = count;
        for (uint32_t i = 0; i < count; i++)
            choices[i + 1] = bound_of(call, array, i);
        result = expr_new(c, EXPR_CHOICE, &type_dint, call->span, count + 1, choices);
    } else if (number < 1 || number > count) {
        return reject(c, DIAG_INDEX_OUT_OF_RANGE, dimension->span, "%s has no dimension %s",
                      type_name(c, array->type), whole_text(c, number));
    } else {
        result = bound_of(call, array, (uint32_t)number - 1);
    }
    result->adapts = true;
    return result;
}

/* A by-reference string or open array is as large as what its caller gave. */
struct expr *size_of(struct checker *c, struct expr *value)
{
    const struct type *type = value->type;
    if (!type_complete(c, type, value->span))
        return expr_error(c, value->span);
    bool is_lent_text =
        type->kind == TYPE_STRING && value->kind == EXPR_VARIABLE && value->variable->by_reference;
    if (!type->is_open && !is_lent_text)
        return expr_whole(c, value->span, type->size);

    struct expr *size =
        expr_constant(c, &type_dint, value->span, is_lent_text ? type->align : type->element->size);
    for (uint32_t i = 0; i < (is_lent_text ? 1 : type->count); i++) {
        struct expr *span =
            is_lent_text ? reference_word(c, value, 0)
                         : expr_op(c, OP_SUB, &type_dint, reference_word(c, value, 2 * i + 1),
                                   reference_word(c, value, 2 * i));
        size = expr_op(c, OP_MUL, &type_dint, size, expr_op_constant(c, OP_ADD, span, 1));
    }
    size->adapts = true;
    return size;
}

/* The type that an argument names, or else NULL and its value. */
static const struct type *type_argument(struct expr **value, struct builtin_call *call,
                                        uint32_t index)
{
    struct checker *c = call->c;
    const st_node *node = call->arguments[index];
    const struct type *type = NULL;
    if (node->kind == ST_NODE_POINTER_TYPE)
        return resolve_type(c, node);
    if (node->kind == ST_NODE_NAME && !lookup_declared(c, name_at(c, node), WANT_VALUE) &&
        (type = type_built_in(c, name_at(c, node))))
        return type;
    *value = check_expr(c, node, NULL);
    if ((*value)->kind == EXPR_SYMBOL && (*value)->symbol->kind == SYMBOL_TYPE)
        return resolve_named_type(c->sema, (struct named_type *)(*value)->symbol);
    *value = settle(c, as_value(c, *value), NULL);
    return NULL;
}

struct expr *builtin_size(struct builtin_call *call)
{
    struct checker *c = call->c;
    struct expr *value = NULL;
    const struct type *type = type_argument(&value, call, 0);
    if (!type)
        return value ? size_of(c, value) : expr_error(c, call->span);
    return type_complete(c, type, call->span) ? expr_whole(c, call->span, type->size)
                                              : expr_error(c, call->span);
}

struct expr *builtin_serialise(struct builtin_call *call)
{
    struct expr *operands[3];
    for (uint32_t i = 0; i < 3; i++)
        operands[i] = expr_as(call->c, builtin_argument(call, i, NULL), &type_udint);
    struct expr *expr = expr_new(call->c, EXPR_SERIALISE, &type_void, call->span, 3, operands);
    expr->op = (uint8_t)call->detail;
    expr->has_effects = call->c->sema->serialises = call->c->scope->pou->writes_outside = true;
    return expr;
}

struct expr *builtin_is_bound(struct builtin_call *call)
{
    struct expr *value = check_expr(call->c, call->arguments[0], NULL);
    struct expr *reference = reference_behind(value);
    if (value->kind == EXPR_VARIABLE && value->variable->by_reference)
        return expr_constant(call->c, &type_bool, call->span, true);
    if (!reference && (value->type->kind == TYPE_INTERFACE || value->type->kind == TYPE_POINTER))
        reference = value;
    return reference ? expr_op_constant(call->c, OP_NE, reference, 0)
                     : builtin_reject(call, as_value(call->c, value), "a REFERENCE TO");
}
