/* From the syntax of a type to the type. Sizes are left to layout.c. */
#include "sema/checker.h"

static struct type *new_type(struct checker *c, enum type_kind kind)
{
    struct type *type = ARENA_NEW(c->sema->arena, struct type);
    type->kind = kind;
    return type;
}

static const struct type *invalid(struct checker *c, const st_node *node, const char *message)
{
    report(c, DIAG_INVALID_TYPE, span_of(c, node), "%s", message);
    return &type_error;
}

static const struct type *resolve_path(struct checker *c, const st_node *node)
{
    if (node->kind == ST_NODE_NAME && node->tag == ST_TAG_NONE) {
        struct name name = name_at(c, node);
        const struct pou *pou = c->scope->pou;
        if (pou && pou->placeholder && name_is(name, "__T"))
            return pou->placeholder;
        const struct type *type = type_built_in(c, name);
        if (type && !(c->scope->package && name_map_get(&c->scope->package->space->types, name)))
            return type;
    }
    struct symbol *symbol = lookup_path(c, node, WANT_TYPE);
    return symbol ? resolve_named_type(c->sema, (struct named_type *)symbol) : &type_error;
}

static const struct type *resolve_string(struct checker *c, const st_node *node)
{
    wide_int length = 0;
    if (!check_constant_integer(&length, c, node->first, "a string's length"))
        return &type_error;
    if (length < !dialect_allows(c->dialect, EXTENSION_POINTER_TYPE) ||
        length > MAX_STRING_LENGTH) {
        report(c, DIAG_INVALID_TYPE, span_of(c, node->first),
               "a string's length must be from 1 to %d", MAX_STRING_LENGTH);
        return &type_error;
    }
    if (length > c->sema->longest_string)
        c->sema->longest_string = (uint32_t)length;
    return type_string(c, node->tag == ST_TAG_WSTRING ? SCALAR_U16 : SCALAR_U8, (uint32_t)length);
}

static bool resolve_range(wide_int bounds[2], struct checker *c, const st_node *range,
                          const struct type *within)
{
    if (!range || range->kind != ST_NODE_RANGE)
        return false;
    const st_node *node = range->first;
    for (int i = 0; i < 2; i++, node = node->next) {
        if (!check_constant_integer(&bounds[i], c, node, "a bound"))
            return false;
        if (bounds[i] < type_min(within) || bounds[i] > type_max(within)) {
            report(c, DIAG_OUT_OF_RANGE, span_of(c, node), "the bound does not fit %s",
                   type_name(c, within));
            return false;
        }
    }
    if (bounds[0] > bounds[1])
        invalid(c, range, "the lower bound is above the upper one");
    return bounds[0] <= bounds[1];
}

static const struct type *resolve_subrange(struct checker *c, const st_node *node)
{
    const struct type *base = resolve_type(c, node->first);
    if (base->kind == TYPE_ERROR)
        return base;
    if (!type_is_whole(base))
        return invalid(c, node->first, "only an integer type can have a subrange");
    wide_int bounds[2];
    if (!resolve_range(bounds, c, node->first->next, base))
        return &type_error;

    struct type *type = new_type(c, base->kind);
    *type = *type_plain(base);
    type->is_subrange = true;
    type->low = bounds[0];
    type->high = bounds[1];
    type->name = arena_printf(c->sema->arena, "%s(%s..%s)", type->name, whole_text(c, bounds[0]),
                              whole_text(c, bounds[1]));
    return type;
}

/* Anonymous arrays and pointers nest no deeper than the tree; named ones are counted here. */
static const struct type *with_element(struct checker *c, const st_node *node, struct type *type)
{
    const struct type *element = resolve_type(c, node_child(node, ST_ROLE_TYPE));
    if (element->kind == TYPE_ERROR)
        return element;
    if (element->is_open || element->kind == TYPE_VOID)
        return invalid(c, node, "the element type must have a fixed size");
    if (element->pointer_form == ST_TAG_REFERENCE_TO)
        return invalid(c, node, "a REFERENCE TO cannot be part of an array or a pointer type");
    type->element = element;
    return type;
}

static const struct type *resolve_array(struct checker *c, const st_node *node)
{
    struct dimension dimensions[MAX_DIMENSIONS] = {0};
    struct type *type = new_type(c, TYPE_ARRAY);
    type->is_open = node->first && node->first->kind == ST_NODE_OPEN_RANGE;
    for (const st_node *range = node->first; range && range->role == ST_ROLE_ITEM;
         range = range->next) {
        if (type->count == MAX_DIMENSIONS) {
            report(c, DIAG_TOO_COMPLEX, span_of(c, range), "an array has at most %d dimensions",
                   MAX_DIMENSIONS);
            return &type_error;
        }
        if (type->is_open != (range->kind == ST_NODE_OPEN_RANGE))
            return invalid(c, range, "either every dimension is '*' or none is");
        wide_int bounds[2] = {0};
        if (!type->is_open && !resolve_range(bounds, c, range, &type_dint))
            return &type_error;
        dimensions[type->count++] = (struct dimension){(int32_t)bounds[0], (int32_t)bounds[1]};
    }
    if (type->count == 0)
        return &type_error;
    type->dimensions = (const struct dimension *)arena_copy(c->sema->arena, dimensions,
                                                            type->count * sizeof dimensions[0]);
    return with_element(c, node, type);
}

static const struct type *resolve_enum(struct checker *c, const st_node *node,
                                       struct named_type *named)
{
    const st_node *base_node = node_child(node, ST_ROLE_TYPE);
    const struct type *base = base_node ? resolve_type(c, base_node) : &type_int;
    if (base->kind == TYPE_ERROR)
        return base;
    if (base_node && !type_is_whole(base))
        return invalid(c, base_node, "named values must have an integer or bit-string type");

    struct arena *arena = c->sema->arena;
    struct enumeration *enumeration = ARENA_NEW(arena, struct enumeration);
    *enumeration = (struct enumeration){.scope = c->scope,
                                        .node = node,
                                        .base = type_plain(base),
                                        .names_values = base_node != NULL,
                                        .is_strict = named->is_strict};
    enumeration->items = ARENA_ARRAY(arena, struct enumerator, node_count_from(node->first));
    FOR_EACH_CHILD (item, node) {
        if (item->kind != ST_NODE_ENUM_ITEM || item->first->kind != ST_NODE_NAME)
            continue;
        struct enumerator *enumerator = &enumeration->items[enumeration->count++];
        enumerator->symbol =
            (struct symbol){.name = name_at(c, item->first), .span = span_of(c, item->first)};
        enumerator->value = item->first->next;
        declare_symbol(c, &enumeration->names, &enumerator->symbol);
    }
    if (enumeration->count == 0)
        return &type_error;

    struct type *type = new_type(c, TYPE_ENUM);
    *type = *enumeration->base;
    type->kind = TYPE_ENUM;
    type->name = name_to_utf8(arena, named->symbol.name);
    type->enumeration = enumeration;
    type->declaration = named->node ? named : NULL;
    return type;
}

static const struct type *resolve_inline_enum(struct checker *c, const st_node *node)
{
    struct named_type *named = ARENA_NEW(c->sema->arena, struct named_type);
    named->symbol = (struct symbol){SYMBOL_TYPE, text_at(c, span_of(c, node)), span_of(c, node), 0};
    named->scope = c->scope;
    named->type = resolve_enum(c, node, named);
    named->state = named->initial_state = RESOLVED;
    declare_enumerators(c, named, node);
    VEC_PUSH(c->sema->arena, &c->sema->types, named);
    return named->type;
}

void enumeration_evaluate(struct sema *sema, const struct type *type)
{
    struct enumeration *enumeration = type->enumeration;
    if (enumeration->state != UNRESOLVED)
        return;
    enumeration->state = RESOLVING;
    struct checker c = checker_for_declaration(sema, enumeration->scope, enumeration->node);
    wide_int next = 0;
    for (; enumeration->evaluated < enumeration->count; enumeration->evaluated++, next++) {
        struct enumerator *item = &enumeration->items[enumeration->evaluated];
        if (item->value) {
            struct expr *value = check_value(&c, item->value, type);
            if (!expr_whole_value(&next, value) && !is_error(value))
                report(&c, DIAG_NOT_CONSTANT, value->span, "the value must be a constant integer");
        }
        struct expr *value =
            convert(&c, expr_whole(&c, item->symbol.span, next), enumeration->base);
        item->bits = value->bits;
        if (!expr_whole_value(&next, value))
            next = 0;
    }
    enumeration->state = RESOLVED;
}

/* A value that is still being worked out is not found, so it cannot depend on itself. */
const struct enumerator *enumerator_find(struct sema *sema, const struct type *type,
                                         struct name name)
{
    const struct enumeration *enumeration = type->enumeration;
    const struct enumerator *found = name_map_get(&enumeration->names, name);
    if (found)
        enumeration_evaluate(sema, type);
    return found && found < enumeration->items + enumeration->evaluated ? found : NULL;
}

static const struct type *resolve_spec(struct checker *c, const st_node *node)
{
    switch (node->kind) {
    case ST_NODE_NAME:
    case ST_NODE_MEMBER:
        return resolve_path(c, node);
    case ST_NODE_STRING_TYPE:
        return resolve_string(c, node);
    case ST_NODE_SUBRANGE_TYPE:
        return resolve_subrange(c, node);
    case ST_NODE_ARRAY_TYPE:
        return resolve_array(c, node);
    case ST_NODE_STRUCT_TYPE:
        return declare_struct(c, node, "STRUCT");
    case ST_NODE_ENUM_TYPE:
        return resolve_inline_enum(c, node);
    case ST_NODE_POINTER_TYPE:
        c->sema->shows_bytes |= node->tag == ST_TAG_POINTER_TO;
        return with_element(c, node, (struct type *)type_pointer(c, node->tag, NULL));
    default:
        return &type_error;
    }
}

const struct type *resolve_type(struct checker *c, const st_node *node)
{
    if (!node || !enter(c, span_of(c, node)))
        return &type_error;
    const struct type *type = resolve_spec(c, node);
    leave(c);
    return type;
}

static const struct type *make_alias(struct checker *c, struct named_type *named,
                                     const struct type *parent)
{
    if (parent->kind == TYPE_ERROR)
        return parent;
    uint32_t chain = 0;
    for (const struct type *t = parent; t; t = t->parent ? t->parent : t->element) {
        if (++chain > MAX_TYPE_DEPTH) {
            report_too_deep(c, named->symbol.span);
            return &type_error;
        }
    }
    struct type *alias = new_type(c, parent->kind);
    *alias = *parent;
    alias->name = name_to_utf8(c->sema->arena, named->symbol.name);
    alias->parent = parent;
    alias->declaration = named;
    if (alias->layout == RESOLVING)
        alias->layout = UNRESOLVED;
    return alias;
}

const struct type *resolve_named_type(struct sema *sema, struct named_type *named)
{
    if (named->state == RESOLVED)
        return named->type;
    struct checker c = checker_for_declaration(sema, named->scope, named->node);
    if (named->state == RESOLVING) {
        report(&c, DIAG_CIRCULAR_DEFINITION, named->symbol.span, "'%.*s' is defined by itself",
               NAME_ARGS(named->symbol.name));
        return &type_error;
    }
    named->state = RESOLVING;
    const st_node *spec = node_child(named->node, ST_ROLE_TYPE);
    const st_node *base = node_child(named->node, ST_ROLE_BASE);
    if (base)
        invalid(&c, base, "only a structure can extend another type");
    if (spec && spec->kind == ST_NODE_ENUM_TYPE)
        named->type = resolve_enum(&c, spec, named);
    else
        named->type = make_alias(&c, named, resolve_type(&c, spec));
    named->state = RESOLVED;
    return named->type;
}

static uint32_t generations(const struct record *record)
{
    uint32_t count = 0;
    for (; record; record = record->base)
        count++;
    return count;
}

struct record *record_base(struct sema *sema, struct record *record)
{
    if (!record->base_path || record->base_state != UNRESOLVED)
        return record->base;
    record->base_state = RESOLVING;
    struct checker c = checker_for_declaration(sema, record->scope, record->base_path);
    const struct type *base = resolve_type(&c, record->base_path);
    st_span span = span_of(&c, record->base_path);
    if (base->kind != TYPE_RECORD || !base->record->pou != !record->pou) {
        if (base->kind != TYPE_ERROR)
            report(&c, DIAG_INVALID_TYPE, span, "%s cannot extend %s", record->type->name,
                   type_name(&c, base));
    } else if (enter(&c, span)) {
        record_base(sema, base->record);
        leave(&c);
        if (base->record->base_state == RESOLVING)
            report(&c, DIAG_CIRCULAR_DEFINITION, span, "%s extends itself", record->type->name);
        else if (generations(base->record) >= MAX_TYPE_DEPTH)
            report_too_deep(&c, span);
        else
            record->base = base->record;
    }
    record->is_partial |= !record->base || record->base->is_partial;
    record->base_state = RESOLVED;
    return record->base;
}
