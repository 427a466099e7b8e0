/* Expressions on instances: THIS and SUPER, properties, and interface values. */
#include "sema/checker.h"

/* The initial value of a structure's member has the structure. */
static struct expr *self_of(struct checker *c, st_span span)
{
    struct pou *block = is_judging(c) ? c->scope->pou->judged : current_block(c);
    struct record *record = block && pou_is_class(block) ? &block->record : NULL;
    if (c->initialised && c->initialised->owner && !c->initialised->owner->pou)
        record = c->initialised->owner;
    if (record && !record->self) {
        record->self = variable_new(c, NULL, name_of("THIS"), span, record->type);
        record->self->storage = STORAGE_LOCAL;
        record->self->is_self = record->self->by_reference = true;
    }
    return record ? expr_variable(c, span, record->self) : NULL;
}

/* The instance that a THIS or a SUPER stands for or points to. */
struct expr *check_self(struct checker *c, const st_node *node)
{
    st_span span = span_of(c, node);
    struct expr *self = self_of(c, span);
    if (!self)
        return reject(c, DIAG_UNDECLARED_NAME, span, "only a function block or a class has a %s",
                      st_node_kind_name(node->kind));
    if (node->kind == ST_NODE_THIS)
        return self;
    const struct record *record = self->type->record;
    if (!record->base)
        return record->base_path
                   ? expr_error(c, span)
                   : reject(c, DIAG_UNDECLARED_NAME, span, "%s extends nothing, so it has no SUPER",
                            record->type->name);
    self->type = record->base->type;
    self->is_super = true;
    return self;
}

/* Standing alone, it is the instance in the standard and a pointer in CODESYS. */
struct expr *check_self_value(struct checker *c, const st_node *node, const struct type *hint)
{
    struct expr *self = check_self(c, node);
    bool wants_instance = hint && (hint->kind == TYPE_INTERFACE || hint->kind == TYPE_RECORD);
    if (is_error(self) || wants_instance || !dialect_allows(c->dialect, EXTENSION_POINTER_TYPE))
        return self;
    return take_address(c, self, type_pointer(c, ST_TAG_POINTER_TO, self->type));
}

static const struct record *record_of(const struct expr *instance, const struct pou *owner)
{
    if (instance && instance->kind == EXPR_DEREF &&
        instance->operands[0]->type->kind == TYPE_INTERFACE)
        return instance->operands[0]->type->record;
    return instance ? instance->type->record : &owner->record;
}

static struct pou *any_accessor(const struct symbol *symbol)
{
    const struct property *property = (const struct property *)symbol;
    return property->getter ? property->getter : property->setter;
}

static struct pou *accessor_of(const struct expr *property, st_node_kind kind)
{
    const struct expr *instance = property->count ? property->operands[0] : NULL;
    return record_routine(record_of(instance, any_accessor(property->symbol)->owner),
                          property->symbol->name, kind);
}

static struct expr *call_accessor(struct checker *c, const struct expr *property, st_node_kind kind)
{
    struct pou *accessor = accessor_of(property, kind);
    if (!accessor)
        return reject(c, DIAG_NOT_ACCESSIBLE, property->span, "the property '%.*s' has no %s",
                      NAME_ARGS(property->symbol->name),
                      kind == ST_NODE_GETTER ? "GET, so it cannot be read"
                                             : "SET, so it cannot be written");
    if (!require_access(c, accessor->access, accessor->owner, &accessor->symbol, property->span))
        return expr_error(c, property->span);
    return new_call(c, property->span, accessor, property->count ? property->operands[0] : NULL, 1);
}

struct expr *read_property(struct checker *c, const struct expr *property)
{
    return through_reference(c, call_accessor(c, property, ST_NODE_GETTER));
}

/* `value` has the property's type. */
struct expr *write_property(struct checker *c, struct expr *property, struct expr *value)
{
    mention_use(c, property->span.end, ST_USE_WRITE);
    struct expr *expr = is_error(value) ? value : call_accessor(c, property, ST_NODE_SETTER);
    if (!is_error(expr)) {
        const struct pou *setter = expr->call->callee;
        call_add_input(expr->call, name_map_get(&setter->record.names, setter->symbol.name), value);
    }
    return expr;
}

/* A method, action or property of `instance`. Without one, it is THIS^'s or a PROGRAM's. A method
 * gives a SYMBOL, whose operand is the instance. */
struct expr *use_member(struct checker *c, const st_node *node, struct expr *instance,
                        struct symbol *member)
{
    st_span span = span_of(c, node);
    struct pou *routine = member->kind == SYMBOL_POU ? (struct pou *)member : any_accessor(member);
    if (!routine)
        return reject(c, DIAG_NOT_ACCESSIBLE, span, "the property '%.*s' has neither GET nor SET",
                      NAME_ARGS(member->name));
    if (instance && instance->type->kind == TYPE_INTERFACE)
        instance = dereference(c, instance, &type_udint);
    else if (!instance && pou_takes_self(routine))
        instance = self_of(c, span);
    else if (!instance)
        note_use(c, routine->owner, span, false);

    struct expr *expr = expr_new(c, EXPR_SYMBOL, &type_void, span, instance != NULL, &instance);
    expr->symbol = member;
    if (member->kind == SYMBOL_POU)
        return require_access(c, routine->access, routine->owner, member, span)
                   ? expr
                   : expr_error(c, span);
    expr->kind = EXPR_PROPERTY;
    expr->type = variable_type(c->sema, name_map_get(&routine->record.names, member->name));
    return c->assigned == node || is_error(expr) ? expr : read_property(c, expr);
}

/* NULL unless `expr` can stand for the interface `type`. */
struct expr *convert_interface(struct checker *c, struct expr *expr, const struct type *type)
{
    const struct type *from = expr->type;
    if (from->kind == TYPE_NULL || (from->kind == TYPE_INTEGER_LITERAL && expr->whole == 0))
        return expr_constant(c, type, expr->span, 0);
    if (from->kind != TYPE_INTERFACE && !type_is_block(from))
        return NULL;
    if (!record_is_a(from->record, type->record))
        return from->record->is_partial ? expr_error(c, expr->span) : NULL;
    return from->kind == TYPE_INTERFACE ? expr_as(c, expr, type) : take_address(c, expr, type);
}

struct expr *expr_is_a(struct checker *c, struct expr *address, const struct record *record)
{
    struct expr *expr = expr_new(c, EXPR_IS_A, &type_bool, address->span, 1, &address);
    expr->record = record;
    expr->can_fault = true;
    return expr;
}

static const struct record *referred_class(const struct type *type)
{
    if (type->kind == TYPE_POINTER && type_is_block(type->element))
        return type->element->record;
    return type->kind == TYPE_INTERFACE ? type->record : NULL;
}

/* The value as `type` if the instance behind it is one, and otherwise null. */
struct expr *attempt(struct checker *c, struct expr *value, const struct type *type)
{
    if (type_is_library(value->type, "Variant") && type->kind == TYPE_POINTER)
        return variant_reference(c, value, type);
    if (type_is_block(value->type))
        value = take_address(c, value, type_pointer(c, ST_TAG_REF_TO, value->type));
    if (is_error(value) || type->kind == TYPE_ERROR)
        return expr_error(c, value->span);
    const struct record *from = referred_class(value->type);
    const struct record *to = referred_class(type);
    if (!from || !to)
        return type->kind == TYPE_POINTER ? convert(c, value, type)
                                          : reject(c, DIAG_TYPE_MISMATCH, value->span,
                                                   "%s cannot be asked whether it is %s",
                                                   describe(c, value), type_name(c, type));
    struct expr *null = expr_constant(c, type, value->span, 0);
    if (record_is_a(from, to))
        return expr_as(c, value, type);
    if (value->type->kind != TYPE_INTERFACE && !from->has_tag)
        return null;
    struct expr *again = expr_reuse(c, &value);
    return expr_select(c, expr_is_a(c, value, to), expr_as(c, again, type), null);
}
