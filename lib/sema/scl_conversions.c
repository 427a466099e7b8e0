/* The conversions that are TIA Portal's own, with its "IEC check" off, which is the default. */
#include <math.h>

#include "sema/checker.h"

static bool is_anonymous(const struct record *record)
{
    return !record->type->declaration;
}

static bool members_match(const struct checker *c, const struct record *a, const struct record *b)
{
    if (a->pou || b->pou || a->overlaps || b->overlaps || a->pack != b->pack ||
        (!is_anonymous(a) && !is_anonymous(b)) ||
        record_variable_count(a) != record_variable_count(b))
        return false;
    for (uint32_t i = 0; i < record_variable_count(a); i++)
        if (!shapes_match(c, record_variable(a, i)->type, record_variable(b, i)->type))
            return false;
    return true;
}

/* A Struct stands for any structure with members of the same types, and an array for any with as
 * many elements. Two named types never stand for each other. */
bool shapes_match(const struct checker *checker, const struct type *a, const struct type *b)
{
    if (types_equal(a, b))
        return true;
    struct checker c = *checker;
    c.diags = NULL;
    st_span nowhere = {0};
    if (!c.dialect->converts_as_tia || a->kind != b->kind || a->kind < TYPE_ARRAY || a->is_open ||
        b->is_open || !type_complete(&c, a, nowhere) || !type_complete(&c, b, nowhere) ||
        a->size != b->size)
        return false;
    if (a->kind == TYPE_RECORD)
        return members_match(&c, a->record, b->record);
    for (uint32_t i = 0; i < a->count && a->count == b->count; i++)
        if ((int64_t)a->dimensions[i].upper - a->dimensions[i].lower !=
            (int64_t)b->dimensions[i].upper - b->dimensions[i].lower)
            return false;
    return a->count == b->count && shapes_match(&c, a->element, b->element);
}

/* A time or a character is the number that it is stored as. */
static bool is_stored_as(const struct type *type, const struct type *number)
{
    if (!type_is_whole(number))
        return false;
    return type->kind == TYPE_CHAR ||
           (type->kind == TYPE_TIME && type->size == number->size &&
            (time_class_of(type) != TIME_DATE_AND_TIME || time_is_long(type)));
}

static bool are_real_bits(const struct type *bits, const struct type *real)
{
    return bits->kind == TYPE_BITS && real->kind == TYPE_REAL && bits->size == real->size;
}

static bool converts_loosely(const struct expr *expr, const struct type *to)
{
    const struct type *from = expr->type;
    return (from->kind == TYPE_REAL && to->kind == TYPE_INTEGER) || are_real_bits(from, to) ||
           are_real_bits(to, from) || is_stored_as(from, to) || is_stored_as(to, from) ||
           (from->kind == TYPE_STRING && to->kind == TYPE_CHAR && expr->kind != EXPR_TEXT &&
            from->scalar == to->scalar);
}

/* NULL if the conversion is none of these. */
struct expr *convert_as_scl(struct checker *c, struct expr *expr, const struct type *type)
{
    const struct type *from = expr->type;
    if (!c->dialect->converts_as_tia || types_equal(from, type))
        return NULL;
    if (from->kind >= TYPE_ARRAY && shapes_match(c, from, type))
        return expr_copy(c, expr->span, expr, type);
    if (from->kind == TYPE_INTEGER_LITERAL && (type_is_duration(type) || type->kind == TYPE_CHAR))
        return cast(c, convert(c, expr, type_of_scalar(type->scalar)), type_plain(type));
    /* A power of two literals is a real one. */
    if (from->kind == TYPE_REAL_LITERAL && type_is_whole(type) && fabs(expr->real) < 0x1p63 &&
        expr->real == trunc(expr->real))
        return convert(c, expr_whole(c, expr->span, (int64_t)expr->real), type);
    if (!converts_loosely(expr, type) || type->is_subrange)
        return NULL;
    if (!expr->adapts &&
        (from->size > type->size || (from->kind == TYPE_REAL && type->kind != TYPE_BITS)))
        warn_of_loss(c, expr, type);
    return cast(c, expr, type_plain(type));
}

/* An integer beside a duration or a time of day counts milliseconds, and beside a character it is a
 * character's code. */
void match_scl_operands(struct checker *c, st_tag op, struct expr **a, struct expr **b)
{
    bool adds = op == ST_TAG_ADD || op == ST_TAG_SUBTRACT;
    for (int i = 0; i < 2 && c->dialect->converts_as_tia; i++) {
        struct expr **number = i ? a : b;
        struct expr **other = i ? b : a;
        const struct type *type = (*other)->type;
        if (!type_is_whole((*number)->type) && (*number)->type->kind != TYPE_INTEGER_LITERAL)
            continue;
        if (type->kind == TYPE_CHAR)
            *other = expr_as(c, *other, type_of_bits(type->size));
        else if (type->kind == TYPE_TIME && time_class_of(type) <= TIME_TIME_OF_DAY &&
                 (compares(op) || adds))
            *number = cast(
                c, *number,
                compares(op) ? type_plain(type)
                             : type_of_time(c->dialect->times[time_is_long(type)][TIME_DURATION]));
    }
}

/* A constant of a CONST section has the type of its value: for a plain number INT, if that holds
 * it, or REAL. */
const struct type *type_of_constant(struct checker *c, const st_node *value)
{
    struct expr *expr = check_value(c, value, NULL);
    return settle(c, expr, type_is_real(expr->type) ? &type_real : &type_int)->type;
}

/* A number always has its sign, and a real its exponent. NULL for other values. */
struct expr *written_as_scl(struct checker *c, struct expr *expr)
{
    const struct type *from = expr->type;
    if (!c->dialect->converts_as_tia || c->source->file == SOURCE_BUILT_IN ||
        (from->kind != TYPE_INTEGER && from->kind != TYPE_REAL))
        return NULL;
    if (from->kind == TYPE_REAL)
        return call_library(
            c, "__REAL_TEXT", 2,
            (struct expr *[]){expr, expr_whole(c, expr->span, from->size == 4 ? 6 : 13)});
    return call_library(c, scalar_is_signed(from->scalar) ? "__SIGNED_TEXT" : "__UNSIGNED_TEXT", 1,
                        &expr);
}
