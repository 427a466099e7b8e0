/* Parameters that take any type: CODESYS's ANY and its kin, and SCL's Variant. Each is a structure
 * of the built-in library that describes its argument and holds the argument's address. */
#include "sema/checker.h"
#include "sema/s7_layout.h"

static const struct named_type *generic_declaration(const struct type *type)
{
    for (; type && type->kind == TYPE_RECORD; type = type->parent)
        if (type->declaration && type->declaration->is_generic)
            return type->declaration;
    return NULL;
}

bool type_is_generic(const struct type *type)
{
    return generic_declaration(type) != NULL;
}

static bool accepts(struct name generic, const struct type *type)
{
    enum {
        INTEGERS = 1 << TYPE_INTEGER | 1 << TYPE_ENUM,
        NUMBERS = INTEGERS | 1 << TYPE_REAL,
        BITS = 1 << TYPE_BITS | 1 << TYPE_BOOL,
        TEXTS = 1 << TYPE_STRING | 1 << TYPE_CHAR,
    };
    static const struct {
        const char *name;
        unsigned kinds;
    } classes[] = {
        {"ANY_INT", INTEGERS | 1 << TYPE_BITS},
        {"ANY_NUM", NUMBERS | 1 << TYPE_BITS},
        {"ANY_REAL", 1 << TYPE_REAL},
        {"ANY_BIT", BITS | INTEGERS},
        {"ANY_STRING", TEXTS},
        {"ANY_DATE", 1 << TYPE_TIME},
        {"ANY_MAGNITUDE", NUMBERS | 1 << TYPE_TIME},
        {"ANY_ELEMENTARY", NUMBERS | BITS | TEXTS | 1 << TYPE_TIME},
    };
    for (size_t i = 0; i < COUNT_OF(classes); i++)
        if (name_is(generic, classes[i].name))
            return classes[i].kinds >> type->kind & 1;
    return true;
}

static const char *class_name(const struct type *type)
{
    static const char *const times[][2] = {
        [TIME_DURATION] = {"TIME", "LTIME"},
        [TIME_TIME_OF_DAY] = {"TIMEOFDAY", "LTIMEOFDAY"},
        [TIME_DATE] = {"DATE", "LDATE"},
        [TIME_DATE_AND_TIME] = {"DATEANDTIME", "LDATEANDTIME"},
    };
    switch (type->kind) {
    case TYPE_TIME:
        return times[time_class_of(type)][time_is_long(type)];
    case TYPE_CHAR:
        return type_of_bits(type->size)->name;
    case TYPE_ENUM:
        return type->enumeration->base->name;
    case TYPE_POINTER:
        return type->pointer_form == ST_TAG_POINTER_TO ? "POINTER" : "REFERENCE";
    case TYPE_STRING:
        return type->scalar == SCALAR_U8 ? "STRING" : "WSTRING";
    case TYPE_ARRAY:
        return "ARRAY";
    case TYPE_INTERFACE:
    case TYPE_RECORD:
        return "USERDEF";
    default:
        return type_is_scalar(type) ? type_plain(type)->name : "NONE";
    }
}

/* The type's value of __SYSTEM.TYPE_CLASS. */
struct expr *type_class(struct checker *c, const struct type *type, st_span span)
{
    const struct type *classes = library_type(c, "TYPE_CLASS");
    struct name name = name_of(arena_printf(c->arena, "TYPE_%s", class_name(type)));
    return expr_constant(c, classes, span, enumerator_find(c->sema, classes, name)->bits);
}

/* Numbers the type, so that a running program can tell it from others. */
uint32_t describe_type(struct sema *sema, const struct type *type)
{
    for (uint32_t i = 0; i < sema->described.count; i++)
        if (types_equal(sema->described.items[i].type, type))
            return i + 1;
    /* The type of a computed value lasts no longer than its body. */
    if (type->kind != TYPE_RECORD)
        type = (const struct type *)arena_copy(sema->arena, type, sizeof *type);
    VEC_PUSH(sema->arena, &sema->described, {.type = type});
    return sema->described.count;
}

/* What TypeOf gives, to which a string's length makes no difference. */
static struct expr *type_identity(struct checker *c, const struct type *type, st_span span)
{
    if (type->kind == TYPE_STRING)
        type = type_string(c, type->scalar, c->dialect->string_length);
    bool is_described = type->kind != TYPE_POINTER && !type->is_open;
    return expr_constant(c, library_type(c, "__TYPE_ID"), span,
                         is_described ? describe_type(c->sema, type) : UINT32_MAX);
}

bool names_type(struct checker *c, const st_node *node)
{
    if (!c->dialect->has_variant || node->kind != ST_NODE_NAME || node->tag == ST_TAG_LOCAL)
        return false;
    struct name name = name_at(c, node);
    return !lookup_declared(c, name, WANT_VALUE) &&
           (type_built_in(c, name) || lookup(c, name, WANT_TYPE));
}

/* Beside what TypeOf gives, a type's name is a value. NULL anywhere else. */
struct expr *type_as_value(struct checker *c, const st_node *node, const struct type *hint)
{
    if (!hint || !type_is_library(hint, "__TYPE_ID") || node->tag == ST_TAG_LOCAL)
        return NULL;
    struct name name = name_at(c, node);
    const struct type *type = type_built_in(c, name);
    struct symbol *symbol = type ? NULL : lookup(c, name, WANT_TYPE);
    mention(c, node, symbol);
    if (symbol)
        type = resolve_named_type(c->sema, (struct named_type *)symbol);
    return type ? type_identity(c, type, span_of(c, node)) : NULL;
}

/* `reference ?= variant`: its address if it has the type that is referred to, and otherwise NULL.
 */
struct expr *variant_reference(struct checker *c, struct expr *variant, const struct type *type)
{
    struct expr *identity = type_identity(c, type->element, variant->span);
    struct expr *size = type_complete(c, type->element, variant->span)
                            ? expr_whole(c, variant->span, type->element->size)
                            : expr_error(c, variant->span);
    return expr_as(
        c, call_library(c, "__ADDRESS_IF", 3, (struct expr *[]){variant, identity, size}), type);
}

/* Between a Variant and a variable of another type, an assignment moves the value that the Variant
 * stands for. NULL for any other assignment. */
struct expr *assign_variant(struct checker *c, struct expr *target, struct expr *value)
{
    if (target->type->kind != TYPE_RECORD && value->type->kind != TYPE_RECORD)
        return NULL;
    if (type_is_library(target->type, "Variant") == type_is_library(value->type, "Variant") ||
        value->type->kind == TYPE_NULL || is_error(value) || !c->dialect->has_variant)
        return NULL;
    return watch_call(c, call_library(c, "VariantPut", 2, (struct expr *[]){value, target}));
}

/* From an element of an array, the elements after it can be reached too. */
static struct expr *reachable_elements(struct checker *c, struct expr *value, struct expr *address)
{
    struct expr *array =
        value->kind == EXPR_ELEMENT && !value->has_effects ? value->operands[0] : NULL;
    if (value->type->kind == TYPE_ARRAY)
        return expr_op_constant(c, OP_DIV, expr_as(c, size_of(c, value), &type_udint),
                                value->type->element->size);
    if (!array || !expr_is_place(array))
        return expr_whole(c, value->span, 1);
    struct expr *start = take_address(c, array, &type_udint);
    struct expr *end =
        expr_op(c, OP_ADD, &type_udint, start, expr_as(c, size_of(c, array), &type_udint));
    return expr_op_constant(c, OP_DIV, expr_op(c, OP_SUB, &type_udint, end, address),
                            value->type->size);
}

static void describe_variant(struct checker *c, struct expr *variant, struct expr *value,
                             struct expr *address)
{
    const struct type *type = value->type;
    const struct type *element = type->kind == TYPE_ARRAY ? type->element : type;
    st_span span = value->span;
    uint64_t bits = s7_size(element) ? s7_stride(element) : 0;
    uint32_t form = bits ? describe_type(c->sema, element) : 0;
    if (form)
        c->sema->described.items[form - 1].is_element = true;
    compose_member(c, variant, "__address", address);
    compose_member(c, variant, "__type", type_identity(c, type, span));
    compose_member(c, variant, "__element", type_identity(c, element, span));
    compose_member(c, variant, "__count", reachable_elements(c, value, address));
    compose_member(c, variant, "__is_array", expr_constant(c, &type_bool, span, element != type));
    compose_member(c, variant, "__size",
                   element == type ? size_of(c, value) : expr_whole(c, span, element->size));
    compose_member(c, variant, "__form", expr_whole(c, span, form));
    compose_member(c, variant, "__bits", expr_whole(c, span, bits));
}

static bool holds_only_bools(const struct type *type)
{
    if (type->kind != TYPE_RECORD)
        return type_innermost(type)->kind == TYPE_BOOL;
    for (uint32_t i = 0; i < record_variable_count(type->record); i++)
        if (record_variable(type->record, i)->type->kind != TYPE_BOOL)
            return false;
    return true;
}

/* The library's instructions narrow what a Variant takes through aliases of it. */
static bool suits_instruction(struct checker *c, struct expr *value, const struct type *parameter)
{
    enum {
        NUMBERS = 1 << TYPE_INTEGER | 1 << TYPE_REAL | 1 << TYPE_BITS,
        SCALARS = NUMBERS | 1 << TYPE_TIME | 1 << TYPE_CHAR,
    };
    static const struct {
        const char *alias, *wanted;
        unsigned kinds;
    } classes[] = {
        {"__NUMBER", "a number", NUMBERS},
        {"__SCALAR", "a number, a time or a character", SCALARS},
        {"__BITS", "a bit string", 1 << TYPE_BITS},
        {"__TEXT", "a string", 1 << TYPE_STRING},
        {"__FLAGS", "an array or a structure of BOOLs", 0},
        {"__ANY", "anything", ~0U},
    };
    for (size_t i = 0; parameter->parent && i < COUNT_OF(classes); i++) {
        bool is_written =
            type_is_library(parameter, arena_printf(c->arena, "%s_OUT", classes[i].alias));
        if (!is_written && !type_is_library(parameter, classes[i].alias))
            continue;
        if (classes[i].kinds
                ? classes[i].kinds >> value->type->kind & 1
                : type_complete(c, value->type, value->span) && holds_only_bools(value->type))
            return !is_written || type_is_generic(value->type) || require_writable(c, value);
        report(c, DIAG_TYPE_MISMATCH, value->span, "expected %s, found %s", classes[i].wanted,
               describe(c, value));
        return false;
    }
    return true;
}

struct expr *pass_generic(struct checker *c, struct expr *value, const struct type *type)
{
    bool is_description = value->type->kind == TYPE_RECORD && value->type->record == type->record;
    if (is_error(value))
        return value;
    if (is_description)
        return suits_instruction(c, value, type) ? value : expr_error(c, value->span);
    struct expr *description = compose(c, type, value->span);
    if (value->type->kind == TYPE_NULL)
        return suits_instruction(c, value, type) ? description : expr_error(c, value->span);
    struct name generic = generic_declaration(type)->symbol.name;
    value = settle(c, value, NULL);
    if (!accepts(generic, value->type))
        return reject(c, DIAG_TYPE_MISMATCH, value->span, "%s is no %.*s", describe(c, value),
                      NAME_ARGS(generic));

    if (!suits_instruction(c, value, type))
        return expr_error(c, value->span);
    struct expr *address = lend_address(c, value, &type_udint);
    c->sema->shows_bytes = true;
    if (is_error(address))
        return address;
    if (name_is(generic, "Variant")) {
        describe_variant(c, description, value, address);
    } else {
        compose_member(c, description, "TypeClass", type_class(c, value->type, value->span));
        compose_member(c, description, "pValue", address);
        compose_member(c, description, "diSize", size_of(c, value));
    }
    return description;
}
