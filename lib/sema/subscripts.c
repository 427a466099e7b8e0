/* Elements, characters and bits of a value, and the targets of pointers. */
#include "base/literal.h"
#include "sema/checker.h"

struct expr *dereference(struct checker *c, struct expr *pointer, const struct type *target)
{
    if (!type_complete(c, target, pointer->span))
        return expr_error(c, pointer->span);
    struct expr *expr = expr_new(c, EXPR_DEREF, target, pointer->span, 1, &pointer);
    expr->can_fault = true;
    return expr;
}

/* A REFERENCE TO stands for its target wherever it is named. */
struct expr *through_reference(struct checker *c, struct expr *expr)
{
    return expr->type->pointer_form == ST_TAG_REFERENCE_TO
               ? dereference(c, expr, expr->type->element)
               : expr;
}

/* The REFERENCE TO that through_reference went through, or NULL. */
struct expr *reference_behind(struct expr *expr)
{
    bool is_implied =
        expr->kind == EXPR_DEREF && expr->operands[0]->type->pointer_form == ST_TAG_REFERENCE_TO;
    return is_implied ? expr->operands[0] : NULL;
}

static struct expr *check_subscript(struct checker *c, const st_node *node, wide_int lower,
                                    wide_int upper)
{
    struct expr *index = check_integer(c, node, "an index");
    wide_int value = 0;
    if (lower <= upper && expr_whole_value(&value, index) && (value < lower || value > upper))
        return reject(c, DIAG_INDEX_OUT_OF_RANGE, span_of(c, node), "index %s is outside %s..%s",
                      whole_text(c, value), whole_text(c, lower), whole_text(c, upper));
    return index;
}

static struct expr *index_array(struct checker *c, struct expr *array, const st_node *first)
{
    const struct type *type = array->type;
    struct expr *operands[MAX_DIMENSIONS + 1] = {array};
    bool is_fixed = !type->is_open;
    uint32_t count = 0;
    for (const st_node *node = first; node; node = node->next, count++) {
        const struct dimension *bounds = &type->dimensions[count];
        operands[count + 1] = type->is_open
                                  ? check_subscript(c, node, 1, 0)
                                  : check_subscript(c, node, bounds->lower, bounds->upper);
        if (!type->is_open)
            operands[count + 1] = through_bounds_check(c, operands[count + 1], bounds);
        is_fixed &= operands[count + 1]->kind == EXPR_CONSTANT;
    }
    if (!type_complete(c, type, array->span))
        return expr_error(c, array->span);
    struct expr *expr = expr_new(c, EXPR_ELEMENT, type->element, array->span, count + 1, operands);
    expr->can_fault |= !is_fixed;
    return expr;
}

static struct expr *index_string(struct checker *c, struct expr *string, const st_node *node)
{
    bool bytes = c->dialect->strings_index_bytes;
    bool wide = string->type->scalar == SCALAR_U16;
    struct variable *root = expr_root(string);
    if (!expr_is_place(string))
        return reject(c, DIAG_INVALID_OPERAND, string->span, "only a string variable has an index");
    bool has_capacity = string->kind != EXPR_VARIABLE || !root->by_reference;
    struct expr *index =
        check_subscript(c, node, !bytes, has_capacity ? (wide_int)string->type->count : -1);
    const struct type *type = bytes ? type_of_bits(1 + wide) : wide ? &type_wchar : &type_char;
    struct expr *expr =
        expr_new(c, EXPR_CHARACTER, type, string->span, 2, (struct expr *[]){string, index});
    expr->first = !bytes;
    expr->can_fault = true;
    if (root)
        root->needs_address = true;
    return expr;
}

static struct expr *index_pointer(struct checker *c, struct expr *pointer, const st_node *node)
{
    const struct type *target = pointer->type->element;
    struct expr *index = check_integer(c, node, "an index");
    if (!type_complete(c, target, pointer->span) || is_error(index))
        return expr_error(c, pointer->span);
    struct expr *offset = expr_op_constant(c, OP_MUL, expr_as(c, index, &type_udint), target->size);
    return dereference(c, expr_op(c, OP_ADD, pointer->type, pointer, offset), target);
}

struct expr *select_element(struct checker *c, const st_node *node, struct expr *whole)
{
    const struct type *type = whole->type;
    const st_node *first = node->first->next;
    uint32_t count = node_count_from(first);
    if (is_error(whole) || count == 0)
        return expr_error(c, whole->span);

    if (type->kind != TYPE_ARRAY && type->kind != TYPE_STRING &&
        type->pointer_form != ST_TAG_POINTER_TO)
        return reject(c, DIAG_INVALID_OPERAND, whole->span, "%s has no elements to index",
                      describe(c, whole));
    uint32_t wanted = type->kind == TYPE_ARRAY ? type->count : 1;
    if (count != wanted)
        return reject(c, DIAG_INVALID_OPERAND, span_of(c, node), "%s takes %u %s, not %u",
                      type_name(c, type), wanted, wanted == 1 ? "index" : "indices", count);
    if (type->kind == TYPE_ARRAY)
        return index_array(c, whole, first);
    return type->kind == TYPE_STRING ? index_string(c, whole, first)
                                     : index_pointer(c, whole, first);
}

struct expr *check_index(struct checker *c, const st_node *node)
{
    return select_element(c, node, check_value(c, node->first, NULL));
}

struct expr *select_part(struct checker *c, struct expr *whole, uint32_t width, wide_int number,
                         st_span span)
{
    if (whole->type->kind != TYPE_BITS && whole->type->kind != TYPE_INTEGER)
        return reject(c, DIAG_INVALID_OPERAND, whole->span, "%s has no bits to select",
                      describe(c, whole));
    if (whole->type->kind == TYPE_INTEGER)
        require_extension(c, EXTENSION_INTEGER_LOGIC, span);
    uint32_t count = 8 * whole->type->size / width;
    if (number < 0 || number >= count)
        return reject(c, DIAG_INDEX_OUT_OF_RANGE, span,
                      "%s has no such part: it has room for %u of %u %s", type_name(c, whole->type),
                      count, width, width == 1 ? "bit" : "bits");

    const struct type *type = width == 1 ? &type_bool : type_of_bits(width / 8);
    uint32_t first = (uint32_t)number * width;
    if (whole->kind == EXPR_CONSTANT)
        return expr_constant(c, type, span, scalar_wrap(type->scalar, whole->bits >> first));
    struct expr *expr = expr_new(c, EXPR_PART, type, span, 1, &whole);
    expr->first = first;
    return expr;
}

struct expr *check_slice(struct checker *c, const st_node *node)
{
    struct expr *whole = check_value(c, node->first, NULL);
    st_span span = span_of(c, node->first->next);
    if (is_error(whole) || node->first->next->kind != ST_NODE_LITERAL)
        return expr_error(c, span);

    struct name text = text_at(c, span);
    uint32_t skipped = text.text[0] == '%';
    uint32_t width = 1;
    static const char letters[] = "XxBbWwDdLl";
    const char *letter = skipped ? strchr(letters, text.text[1]) : NULL;
    if (letter) {
        width = letter < letters + 2 ? 1 : 4u << (letter - letters) / 2;
        skipped++;
    }
    wide_int number = -1;
    literal_read_integer(&number, text.text + skipped, text.length - skipped);
    return select_part(c, whole, width, number, span);
}

struct expr *check_deref(struct checker *c, const st_node *node)
{
    if (node->first->kind == ST_NODE_THIS || node->first->kind == ST_NODE_SUPER)
        return check_self(c, node->first);
    struct expr *pointer = check_value(c, node->first, NULL);
    if (is_error(pointer))
        return pointer;
    if (pointer->type->kind != TYPE_POINTER)
        return reject(c, DIAG_INVALID_OPERAND, span_of(c, node),
                      "'^' follows a reference or a pointer, not %s", describe(c, pointer));
    return dereference(c, pointer, pointer->type->element);
}
