/* What SCL can do with structured values: a DTL counts as a time, a Variant is compared with NULL,
 * and any two values of one type can be tested for equality. */
#include "sema/checker.h"
#include "sema/s7_layout.h"

bool type_is_calendar(const struct type *type)
{
    return type_is_library(type, "DTL");
}

static struct expr *as_time(struct checker *c, struct expr *expr)
{
    return type_is_calendar(expr->type) ? call_library(c, "DTL_TO_LDT", 1, &expr) : expr;
}

struct expr *convert_calendar(struct checker *c, struct expr *expr, const struct type *type)
{
    const struct type *other = type_is_calendar(type) ? expr->type : type;
    if ((!type_is_calendar(type) && !type_is_calendar(expr->type)) || other->kind != TYPE_TIME ||
        type_is_duration(other))
        return NULL;
    if (!type_is_calendar(type))
        return time_to_time(c, as_time(c, expr), type);
    expr = time_to_time(c, expr, type_of_time(TIME_TYPE_LDT));
    return call_library(c, "LDT_TO_DTL", 1, &expr);
}

static struct expr *as_calendar(struct checker *c, struct expr *expr)
{
    return type_is_calendar(expr->type) ? expr : convert_calendar(c, expr, library_type(c, "DTL"));
}

/* Sums and differences fail on a DTL that is no date, and on a result out of range. */
static struct expr *apply_to_calendar(struct checker *c, st_tag op, st_span span, struct expr *a,
                                      struct expr *b, const struct type *hint)
{
    if (op == ST_TAG_ADD && type_is_duration(a->type))
        return apply_to_calendar(c, op, span, b, a, hint);
    if ((op == ST_TAG_ADD || op == ST_TAG_SUBTRACT) && type_is_duration(b->type)) {
        struct expr *offset = time_in_units(c, b, 1);
        if (op == ST_TAG_SUBTRACT)
            offset = expr_op_constant(c, OP_MUL, offset, -1);
        return watch_call(c, call_library(c, "__DTL_PLUS", 2, (struct expr *[]){a, offset}));
    }
    struct expr *dates[2] = {0};
    if (op == ST_TAG_SUBTRACT && (dates[0] = as_calendar(c, a)) && (dates[1] = as_calendar(c, b)))
        return watch_call(
            c,
            call_library(c, hint && time_is_long(hint) ? "__DTL_LONG_GAP" : "__DTL_GAP", 2, dates));
    return apply_binary(c, op, span, as_time(c, a), as_time(c, b), NULL);
}

struct expr *apply_to_aggregates(struct checker *c, st_tag op, st_span span, struct expr *a,
                                 struct expr *b, const struct type *hint)
{
    if (!dialect_allows(c->dialect, EXTENSION_AGGREGATE_OPERAND))
        return NULL;
    bool has_variant = type_is_generic(a->type) || type_is_generic(b->type);
    if ((type_is_calendar(a->type) || type_is_calendar(b->type)) && !has_variant)
        return apply_to_calendar(c, op, span, a, b, hint);
    if (op != ST_TAG_EQUAL && op != ST_TAG_NOT_EQUAL)
        return NULL;
    if (has_variant && (a->type->kind == TYPE_NULL || b->type->kind == TYPE_NULL)) {
        struct expr *address = member_named(c, a->type->kind == TYPE_NULL ? b : a, "__address");
        return expr_op_constant(c, op == ST_TAG_EQUAL ? OP_EQ : OP_NE, address, 0);
    }
    if (!has_variant && (!types_equal(a->type, b->type) || s7_size(a->type) == 0))
        return NULL;
    struct expr *same = call_library(c, "__EQUAL", 2, (struct expr *[]){a, b});
    return op == ST_TAG_EQUAL ? same : expr_op(c, OP_NOT, &type_bool, same, NULL);
}
