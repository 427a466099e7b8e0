/* Implicit conversions. IEC 61131-3 allows those that keep the value; the vendors allow more, and
 * then a warning tells where a value can be lost. */
#include <float.h>
#include <math.h>

#include "sema/checker.h"

struct expr *unwidened(struct expr *expr)
{
    return expr->widened ? expr->operands[0] : expr;
}

static bool range_fits(enum scalar_type from, enum scalar_type to)
{
    if (scalar_is_float(to))
        return scalar_size(from) < scalar_size(to) || from == to;
    return !scalar_is_float(from) && scalar_min(from) >= scalar_min(to) &&
           scalar_max(from) <= scalar_max(to);
}

/* For numbers and bit strings: whether the standard converts the one to the other implicitly. */
static bool converts_exactly(const struct type *from, const struct type *to)
{
    return (from->kind == TYPE_BITS) == (to->kind == TYPE_BITS) &&
           range_fits(from->scalar, to->scalar);
}

static const char *function_name(const struct type *type)
{
    if (type->kind == TYPE_STRING)
        return type->scalar == SCALAR_U8 ? "STRING" : "WSTRING";
    return type->kind > TYPE_CHAR ? NULL : type_plain(type)->name;
}

static void advise_conversion(struct checker *c, st_diag *diag, const struct expr *expr,
                              const struct type *type)
{
    const char *from = function_name(expr->type);
    const char *to = function_name(type);
    struct name text = text_at(c, expr->span);
    if (!diag)
        return;
    if (type_is_duration(type) && expr->type->kind == TYPE_INTEGER_LITERAL) {
        diag_help(diag, "a duration has a unit, as in T#%sms", whole_text(c, expr->whole));
    } else if (expr->kind == EXPR_TEXT && type->kind == TYPE_STRING) {
        diag_help(diag, "a STRING literal has single quotes, and a WSTRING literal double ones");
    } else if (from && to && expr->type->kind >= TYPE_BOOL && expr->kind != EXPR_TEXT) {
        diag_help(diag, "convert it with %s_TO_%s", from, to);
        if (text.length == expr->span.end - expr->span.start)
            diag_fix(diag, expr->span,
                     arena_printf(c->arena, "%s_TO_%s(%.*s)", from, to, NAME_ARGS(text)));
    }
}

static struct expr *mismatch(struct checker *c, const struct expr *expr, const struct type *type)
{
    st_diag *diag = report(c, DIAG_TYPE_MISMATCH, expr->span, "expected %s, found %s",
                           type_name(c, type), describe(c, expr));
    advise_conversion(c, diag, expr, type);
    return expr_error(c, expr->span);
}

void warn_of_loss(struct checker *c, const struct expr *expr, const struct type *type)
{
    st_diag *diag =
        report(c, DIAG_LOSSY_CONVERSION, expr->span, "converting %s to %s can change the value",
               describe(c, expr), type_name(c, type));
    advise_conversion(c, diag, expr, type);
}

static bool is_loose(const struct checker *c)
{
    return dialect_allows(c->dialect, EXTENSION_LOOSE_CONVERSION);
}

static struct expr *reject_value(struct checker *c, st_span span, wide_int value,
                                 const struct type *type)
{
    return reject(c, DIAG_OUT_OF_RANGE, span, "%s does not fit %s, which goes from %s to %s",
                  whole_text(c, value), type_name(c, type), whole_text(c, type_min(type)),
                  whole_text(c, type_max(type)));
}

static struct expr *whole_literal_to_whole(struct checker *c, struct expr *expr,
                                           const struct type *type)
{
    wide_int value = expr->whole;
    wide_int span = (wide_int)1 << 8 * type->size;
    bool fits = value >= type_min(type) && value <= type_max(type);
    bool fills_width =
        !type->is_subrange && value < span && value >= (expr->is_mask ? -span : -span / 2);
    /* CODESYS takes 16#FFFF for an INT and -1 for a UINT as the bits they spell. */
    bool spells_bits =
        is_loose(c) && (value < 0 ? type->kind == TYPE_BITS || c->dialect->negative_literals_wrap
                                  : memchr(c->source->text + expr->span.start, '#',
                                           expr->span.end - expr->span.start) != NULL);
    if (!fits && !(fills_width && (expr->is_mask || spells_bits)))
        return reject_value(c, expr->span, value, type);
    if (!fits && !expr->is_mask)
        report(c, DIAG_LOSSY_CONVERSION, expr->span, "%s changes its sign as %s",
               whole_text(c, value), type_name(c, type));
    return expr_constant(c, type, expr->span, (uint64_t)value);
}

static bool takes_integers(const struct checker *c, const struct enumeration *enumeration)
{
    return !enumeration->is_strict && (enumeration->names_values || is_loose(c));
}

static bool is_enumerated(struct checker *c, const struct type *type, wide_int value)
{
    enumeration_evaluate(c->sema, type);
    for (uint32_t i = 0; i < type->enumeration->evaluated; i++)
        if (scalar_to_wide(type->scalar, type->enumeration->items[i].bits) == value)
            return true;
    return false;
}

static struct expr *convert_whole_literal(struct checker *c, struct expr *expr,
                                          const struct type *type)
{
    wide_int value = expr->whole;
    if (type_is_whole(type))
        return whole_literal_to_whole(c, expr, type);
    if (type->kind == TYPE_REAL) {
        enum scalar_type from = value < 0 ? SCALAR_S64 : SCALAR_U64;
        return expr_constant(c, type, expr->span,
                             scalar_apply(OP_CONVERT, type->scalar, from, (uint64_t)value, 0, 0));
    }
    if (type->kind == TYPE_BOOL && (value == 0 || value == 1))
        return expr_constant(c, type, expr->span, (uint64_t)value);
    if (type->kind == TYPE_ENUM &&
        (takes_integers(c, type->enumeration) || (is_loose(c) && is_enumerated(c, type, value))))
        return whole_literal_to_whole(c, expr, type);
    if (type->kind == TYPE_POINTER && is_loose(c) &&
        (value == 0 || type->pointer_form == ST_TAG_POINTER_TO))
        return whole_literal_to_whole(c, expr, type);
    return mismatch(c, expr, type);
}

static struct expr *convert_real_literal(struct checker *c, struct expr *expr,
                                         const struct type *type)
{
    if (type->kind != TYPE_REAL)
        return mismatch(c, expr, type);
    uint64_t bits = scalar_from_double(type->scalar, expr->real);
    if (isinf(scalar_to_double(type->scalar, bits)) && !isinf(expr->real))
        return reject(c, DIAG_OUT_OF_RANGE, expr->span, "the value is too large for a REAL");
    return expr_constant(c, type, expr->span, bits);
}

static struct expr *into_subrange(struct checker *c, struct expr *expr, const struct type *type)
{
    wide_int value = 0;
    if (expr_whole_value(&value, expr) && (value < type->low || value > type->high))
        return reject_value(c, expr->span, value, type);
    bool is_inside = type_min(expr->type) >= type->low && type_max(expr->type) <= type->high;
    if (expr->kind != EXPR_CONSTANT && !is_inside && c->dialect->subrange_faults)
        expr = expr_check(c, CHECK_SUBRANGE, type, expr->span, expr);
    return expr_as(c, expr, type);
}

static bool keeps_value(const struct expr *expr, const struct type *type)
{
    enum scalar_type from = expr->type->scalar;
    if (range_fits(from, type->scalar))
        return true;
    if (expr->kind != EXPR_CONSTANT)
        return false;
    if (scalar_is_float(from))
        return fabs(scalar_to_double(from, expr->bits)) <= FLT_MAX;
    wide_int value = scalar_to_wide(from, expr->bits);
    return scalar_is_float(type->scalar) ||
           (value >= scalar_min(type->scalar) && value <= scalar_max(type->scalar));
}

static struct expr *convert_number(struct checker *c, struct expr *expr, const struct type *type)
{
    const struct type *from = expr->type;
    if (from->kind == TYPE_REAL && type->kind != TYPE_REAL)
        return mismatch(c, expr, type);
    if (!converts_exactly(from, type) && !expr->adapts) {
        if (!is_loose(c))
            return mismatch(c, expr, type);
        if (!keeps_value(expr, type))
            warn_of_loss(c, expr, type);
    }
    if (type->size > from->size || type->kind == TYPE_REAL)
        expr = unwidened(expr);
    if (type->is_subrange)
        return into_subrange(c, expr, type);
    return expr->type->scalar == type->scalar && expr->type->kind == type->kind
               ? expr
               : expr_as(c, expr, type);
}

static struct expr *convert_enum(struct checker *c, struct expr *expr, const struct type *type)
{
    const struct enumeration *from = expr->type->enumeration;
    const struct enumeration *to = type->enumeration;
    if (from && to) {
        wide_int value = 0;
        if (!is_loose(c) ||
            (to->is_strict && !(expr_whole_value(&value, expr) && is_enumerated(c, type, value))))
            return mismatch(c, expr, type);
        warn_of_loss(c, expr, type);
        return expr_as(c, expr, type);
    }
    if (from && type_is_number(type) && (from->names_values || is_loose(c)))
        return convert_number(c, expr_as(c, expr, from->base), type);
    if (to && type_is_whole(expr->type) && takes_integers(c, to))
        return expr_as(c, convert_number(c, expr, to->base), type);
    return mismatch(c, expr, type);
}

static struct expr *convert_text(struct checker *c, struct expr *expr, const struct type *type)
{
    const struct type *from = expr->type;
    if (from->scalar != type->scalar)
        return mismatch(c, expr, type);
    if (type->kind == TYPE_CHAR) {
        if (expr->kind != EXPR_TEXT || from->count != 1)
            return mismatch(c, expr, type);
        return expr_constant(c, type, expr->span, scalar_load(type->scalar, expr->text));
    }
    if (from->kind == TYPE_CHAR)
        return expr_text_op(c, TEXT_FROM_CHARACTER, type_string(c, type->scalar, 1), 1, &expr);
    if (expr->kind == EXPR_TEXT && from->count > type->count)
        report(c, DIAG_LOSSY_CONVERSION, expr->span, "only the first %u of these %u characters fit",
               type->count, from->count);
    return expr;
}

static struct expr *convert_pointer(struct checker *c, struct expr *expr, const struct type *type)
{
    const struct type *from = expr->type;
    if (from->kind == TYPE_NULL)
        return type->kind == TYPE_POINTER ? expr_constant(c, type, expr->span, 0)
                                          : mismatch(c, expr, type);
    bool both = from->kind == type->kind;
    bool is_raw =
        from->pointer_form == ST_TAG_POINTER_TO || type->pointer_form == ST_TAG_POINTER_TO;
    const struct type *number = from->kind == TYPE_POINTER ? type : from;
    bool fits = both ? is_raw || can_refer_to(c, type->element, from->element)
                     : is_raw && type_is_whole(number) && number->size >= 4;
    /* A checked reference to a string keeps to that string's own length. */
    if (both && !is_raw && from->element->kind == TYPE_STRING)
        fits = types_equal(from, type);
    return fits ? expr_as(c, expr, type) : mismatch(c, expr, type);
}

static struct expr *convert_time(struct checker *c, struct expr *expr, const struct type *type)
{
    if (time_class_of(expr->type) != time_class_of(type))
        return mismatch(c, expr, type);
    if (time_is_long(expr->type) && !time_is_long(type)) {
        if (!is_loose(c))
            return mismatch(c, expr, type);
        warn_of_loss(c, expr, type);
    }
    return time_to_time(c, expr, type);
}

/* CODESYS takes from a value what its base type has. */
static struct expr *convert_structure(struct checker *c, struct expr *expr, const struct type *type)
{
    const struct type *from = expr->type;
    if (from->kind != type->kind)
        return convert_calendar(c, expr, type);
    bool is_heir = from->record != type->record && record_is_a(from->record, type->record);
    return is_heir && is_loose(c) ? expr_copy(c, expr->span, expr, type) : NULL;
}

static bool is_text(const struct type *type)
{
    return type->kind == TYPE_STRING || type->kind == TYPE_CHAR;
}

/* A string keeps its own type: it is cut to size where it is stored. */
struct expr *convert(struct checker *c, struct expr *expr, const struct type *type)
{
    const struct type *from = expr->type;
    if (from == type && !from->is_open)
        return expr;
    if (from->kind == TYPE_ERROR || type->kind == TYPE_ERROR)
        return expr_error(c, expr->span);
    struct expr *special = type->kind == TYPE_INTERFACE ? convert_interface(c, expr, type)
                           : from->kind == TYPE_RECORD || type->kind == TYPE_RECORD
                               ? convert_structure(c, expr, type)
                               : NULL;
    special = special ? special : convert_as_scl(c, expr, type);
    if (special)
        return special;
    if (from->kind == TYPE_INTEGER_LITERAL)
        return convert_whole_literal(c, expr, type);
    if (from->kind == TYPE_REAL_LITERAL)
        return convert_real_literal(c, expr, type);
    if (type_is_number(from) && type_is_number(type))
        return convert_number(c, expr, type);
    if (is_text(from) && is_text(type) && (from->kind == TYPE_STRING || type->kind == TYPE_STRING))
        return convert_text(c, expr, type);
    if (types_equal(from, type) && !from->is_open && from->kind != TYPE_POINTER)
        return expr;
    if (from->kind == TYPE_ENUM || type->kind == TYPE_ENUM)
        return convert_enum(c, expr, type);
    if (from->kind == TYPE_TIME && type->kind == TYPE_TIME)
        return convert_time(c, expr, type);
    if (from->kind == TYPE_NULL || from->kind == TYPE_POINTER || type->kind == TYPE_POINTER)
        return convert_pointer(c, expr, type);
    if (from->kind == TYPE_BOOL && type->kind == TYPE_BITS && c->dialect->bool_widens)
        return expr_as(c, expr, type);
    return mismatch(c, expr, type);
}

static bool holds(const struct type *type, wide_int value)
{
    return value >= scalar_min(type->scalar) && value <= scalar_max(type->scalar);
}

/* Gives a literal a type where the context names none: the hint if that suits, else a roomy one. */
struct expr *settle(struct checker *c, struct expr *expr, const struct type *hint)
{
    if (!type_is_literal(expr->type))
        return expr;
    const struct type *type = &type_lreal;
    if (hint && hint->kind == TYPE_REAL && type_is_real(expr->type))
        type = type_plain(hint);
    else if (expr->type->kind == TYPE_INTEGER_LITERAL)
        type = hint && type_is_whole(hint) && (expr->is_mask || holds(hint, expr->whole))
                   ? type_plain(hint)
               : holds(&type_dint, expr->whole) ? &type_dint
               : holds(&type_lint, expr->whole) ? &type_lint
                                                : &type_ulint;
    expr = convert(c, expr, type);
    expr->adapts = true;
    return expr;
}
