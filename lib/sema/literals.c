/* Literals. A number without a type prefix has no type until its context gives it one. */
#include "base/literal.h"
#include "sema/checker.h"

static struct name spelling(const struct checker *c, const st_node *node)
{
    return (struct name){c->source->text + node->start, node->end - node->start, 0};
}

static struct expr *reject_literal(struct checker *c, const st_node *node,
                                   enum literal_status status, const char *what)
{
    st_span span = span_of(c, node);
    if (status == LITERAL_OUT_OF_RANGE)
        return reject(c, DIAG_OUT_OF_RANGE, span, "%.*s is out of range for %s",
                      NAME_ARGS(text_at(c, span)), what);
    return reject(c, DIAG_INVALID_LITERAL, span, "%.*s is not a well-formed literal of %s",
                  NAME_ARGS(text_at(c, span)), what);
}

static struct expr *check_whole(struct checker *c, const st_node *node)
{
    struct name text = spelling(c, node);
    wide_int value = 0;
    enum literal_status status = literal_read_integer(&value, text.text, text.length);
    return status ? reject_literal(c, node, status, "any integer type")
                  : expr_whole(c, span_of(c, node), value);
}

static struct expr *check_real(struct checker *c, const st_node *node)
{
    struct name text = spelling(c, node);
    struct expr *expr = expr_new(c, EXPR_CONSTANT, &type_real_literal, span_of(c, node), 0, NULL);
    enum literal_status status = literal_read_real(&expr->real, SCALAR_F64, text.text, text.length);
    return status ? reject_literal(c, node, status, "LREAL") : expr;
}

static struct expr *check_time(struct checker *c, const st_node *node, const struct type *hint)
{
    struct name text = spelling(c, node);
    const char *rest = (const char *)memchr(text.text, '#', text.length) + 1;
    enum time_class time_class = TIME_DURATION;
    bool is_long = false;
    bool is_calendar = name_is((struct name){text.text, (uint32_t)(rest - text.text), 0}, "DTL#") &&
                       library_has(c, name_of("DTL"));
    if (is_calendar) {
        time_class = TIME_DATE_AND_TIME;
        is_long = true;
    } else if (!literal_time_prefix(&time_class, &is_long, text.text,
                                    (size_t)(rest - 1 - text.text)))
        return reject(c, DIAG_NOT_SUPPORTED, span_of(c, node), "%.*s literals are not supported",
                      (int)(rest - text.text), text.text);

    /* Where a long type is wanted, a plain literal keeps all its digits. */
    const struct type *type = type_of_time(c->dialect->times[is_long][time_class]);
    if (!is_long && hint && hint->kind == TYPE_TIME && time_class_of(hint) == time_class)
        type = time_is_long(hint) ? type_plain(hint) : type;

    wide_int nanoseconds = 0;
    uint64_t bits = 0;
    enum literal_status status =
        literal_read_time(&nanoseconds, time_class, rest, (size_t)(text.text + text.length - rest));
    if (status)
        return reject_literal(c, node, status, type->name);
    if (!time_from_nanoseconds(&bits, type->time_type, nanoseconds)) {
        enum scalar_type scalar = type->scalar;
        char low[LITERAL_SIZE];
        char high[LITERAL_SIZE];
        literal_write_time(low, time_class, is_long,
                           time_to_nanoseconds(type->time_type, (uint64_t)scalar_min(scalar)));
        literal_write_time(high, time_class, is_long,
                           time_to_nanoseconds(type->time_type, (uint64_t)scalar_max(scalar)));
        return reject(c, DIAG_OUT_OF_RANGE, span_of(c, node),
                      "%.*s is out of range: in the %s dialect %s goes from %s to %s",
                      NAME_ARGS(text), c->dialect->name, type->name, low, high);
    }
    if (time_to_nanoseconds(type->time_type, bits) != nanoseconds)
        report(c, DIAG_LOSSY_CONVERSION, span_of(c, node), "%.*s is finer than %s can hold",
               NAME_ARGS(text), type->name);
    struct expr *value = expr_constant(c, type, span_of(c, node), bits);
    return is_calendar ? convert(c, value, library_type(c, "DTL")) : value;
}

struct expr *expr_text(struct checker *c, st_span span, enum scalar_type character,
                       const void *text, uint32_t length)
{
    if (length > MAX_STRING_LENGTH)
        return reject(c, DIAG_TOO_COMPLEX, span, "a string has at most %d characters",
                      MAX_STRING_LENGTH);
    if (length > c->sema->longest_string)
        c->sema->longest_string = length;
    struct expr *expr = expr_new(c, EXPR_TEXT, type_string(c, character, length), span, 0, NULL);
    expr->text = text;
    return expr;
}

/* A STRING of source text, which is read as a literal's is. It must have no '$'. */
struct expr *expr_utf8(struct checker *c, st_span span, struct name text)
{
    uint8_t *bytes = arena_alloc(c->arena, 2 * (size_t)text.length);
    size_t count = 0;
    literal_read_string(bytes, &count, false, text.text, text.length);
    return expr_text(c, span, SCALAR_U8, bytes, (uint32_t)count);
}

static struct expr *check_text(struct checker *c, const st_node *node, bool wide)
{
    struct name text = spelling(c, node);
    bool is_closed = text.length >= 2 && text.text[text.length - 1] == text.text[0];
    if (!is_closed)
        return expr_error(c, span_of(c, node));
    uint8_t *bytes = arena_alloc(c->arena, 2 * (size_t)text.length);
    size_t count = 0;
    if (literal_read_string(bytes, &count, wide, text.text + 1, text.length - 2)) {
        diag_help(report(c, DIAG_INVALID_LITERAL, span_of(c, node), "invalid '$' escape"),
                  "'$' is followed by $, a quote, L, N, P, R, T or %d hexadecimal digits",
                  wide ? 4 : 2);
        return expr_error(c, span_of(c, node));
    }
    return expr_text(c, span_of(c, node), wide ? SCALAR_U16 : SCALAR_U8, bytes, (uint32_t)count);
}

struct expr *check_literal(struct checker *c, const st_node *node, const struct type *hint)
{
    switch (node->tag) {
    case ST_TAG_INTEGER:
        return check_whole(c, node);
    case ST_TAG_REAL:
        return check_real(c, node);
    case ST_TAG_TRUE:
    case ST_TAG_FALSE:
        return expr_constant(c, &type_bool, span_of(c, node), node->tag == ST_TAG_TRUE);
    case ST_TAG_NULL:
        return expr_constant(c, &type_null, span_of(c, node), 0);
    case ST_TAG_STRING:
    case ST_TAG_WSTRING:
        /* In SCL double quotes mark a name, so a plain literal serves for both widths. */
        return check_text(c, node,
                          node->tag == ST_TAG_WSTRING ||
                              (dialect_allows(c->dialect, EXTENSION_QUOTED_OPERAND) && hint &&
                               hint->scalar == SCALAR_U16 &&
                               (hint->kind == TYPE_STRING || hint->kind == TYPE_CHAR)));
    case ST_TAG_TIME:
        return check_time(c, node, hint);
    default:
        return expr_error(c, span_of(c, node));
    }
}

/* STEP 7 spells BYTE#16#FF as B#16#FF. */
static const struct type *short_prefix(struct checker *c, const st_node *node)
{
    static const struct {
        const char *prefix;
        const struct type *type;
    } prefixes[] = {{"B", &type_byte},
                    {"W", &type_word},
                    {"DW", &type_dword},
                    {"LW", &type_lword},
                    {"L", &type_dint}};
    if (node->kind != ST_NODE_NAME || !dialect_allows(c->dialect, EXTENSION_VENDOR_NAME))
        return NULL;
    for (size_t i = 0; i < COUNT_OF(prefixes); i++)
        if (name_is(name_at(c, node), prefixes[i].prefix) &&
            !lookup(c, name_at(c, node), WANT_TYPE))
            return prefixes[i].type;
    return NULL;
}

struct expr *check_typed_literal(struct checker *c, const st_node *node)
{
    const st_node *value = node->first->next;
    const struct type *type = short_prefix(c, node->first);
    if (!type)
        type = resolve_type(c, node->first);
    if (type->kind == TYPE_ERROR)
        return expr_error(c, span_of(c, node));
    if (value->kind == ST_NODE_NAME) {
        if (type->kind == TYPE_ENUM)
            return use_enumerator(c, value, type);
        return reject(c, DIAG_INVALID_LITERAL, span_of(c, node), "%s has no named values",
                      type_name(c, type));
    }

    bool is_text = type->kind == TYPE_STRING || type->kind == TYPE_CHAR;
    bool is_quoted = value->tag == ST_TAG_STRING || value->tag == ST_TAG_WSTRING;
    struct expr *expr = is_text && is_quoted ? check_text(c, value, type->scalar == SCALAR_U16)
                                             : check_value(c, value, type);
    if (expr->kind == EXPR_TEXT && type->kind == TYPE_STRING)
        return expr;
    if (expr->type->kind == TYPE_INTEGER_LITERAL && type->kind == TYPE_CHAR)
        return expr_as(c, convert(c, expr, type_of_bits(type->size)), type);

    /* INT#16#FFFF spells out the bits, the sign included. */
    bool is_based = value->kind == ST_NODE_LITERAL &&
                    memchr(c->source->text + value->start, '#', value->end - value->start);
    if (is_based && expr->type->kind == TYPE_INTEGER_LITERAL && type->kind == TYPE_INTEGER &&
        !type->is_subrange)
        return expr_as(c, convert(c, expr, type_of_bits(type->size)), type);
    return convert(c, expr, type);
}
