/* A DATA_BLOCK is a global: an instance of a block, or a structure. Its body lists start values. */
#include "sema/checker.h"

void declare_data_block(struct checker *c, const st_node *node)
{
    const st_node *name = node_child(node, ST_ROLE_NAME);
    struct variable *variable = variable_new(c, NULL, name_at(c, name), span_of(c, name), NULL);
    variable->node = node;
    variable->section = ST_TAG_VAR_GLOBAL;
    declare_global(c, variable);
}

const struct type *data_block_type(struct checker *c, const struct variable *variable)
{
    const st_node *type = node_child(variable->node, ST_ROLE_TYPE);
    if (type)
        return resolve_type(c, type);
    struct arena *arena = c->sema->arena;
    struct record *record = ARENA_NEW(arena, struct record);
    declare_record(c, record, variable->node, name_to_utf8(arena, variable->symbol.name));
    FOR_EACH_CHILD (block, variable->node)
        if (block->kind == ST_NODE_VAR_BLOCK)
            declare_variables(c, record, block);
    return record->type;
}

/* The elements of an array data block go by the name THIS. */
static bool names_elements(const struct checker *c, const struct type *type, const st_node *name)
{
    return type->kind == TYPE_ARRAY && name_is(name_at(c, name), "THIS");
}

bool is_array_block_member(const struct checker *c, const struct expr *whole, const st_node *name)
{
    return whole->kind == EXPR_VARIABLE && whole->variable->node &&
           whole->variable->node->kind == ST_NODE_DATA_BLOCK &&
           names_elements(c, whole->type, name);
}

/* The path as an expression on the SUBJECT, with no members looked through or left out. */
static struct expr *check_path(struct checker *c, const st_node *node, const struct type *type)
{
    st_span span = span_of(c, node);
    if (node->kind != ST_NODE_NAME && node->kind != ST_NODE_MEMBER && node->kind != ST_NODE_INDEX)
        return reject(c, DIAG_NOT_A_VARIABLE, span, "this is no variable of the data block");
    struct expr *whole = node->kind == ST_NODE_NAME ? expr_new(c, EXPR_SUBJECT, type, span, 0, NULL)
                                                    : check_path(c, node->first, type);
    if (is_error(whole))
        return whole;
    if (node->kind == ST_NODE_INDEX)
        return select_element(c, node, whole);
    if (node->kind == ST_NODE_NAME && names_elements(c, type, node))
        return whole;
    if (whole->type->kind != TYPE_RECORD)
        return reject(c, DIAG_UNKNOWN_MEMBER, span, "%s has no members", describe(c, whole));
    struct variable *field =
        find_member(c, whole->type->record, node->kind == ST_NODE_NAME ? node : node->first->next);
    if (field && (field->storage != STORAGE_FIELD || field->by_reference))
        return reject(c, DIAG_INVALID_DECLARATION, span, "'%.*s' cannot have a start value",
                      NAME_ARGS(field->symbol.name));
    return field ? use_field(c, span, whole, field) : expr_error(c, span);
}

static void add_start_value(struct checker *c, struct initial *values, const st_node *node,
                            const struct type *type)
{
    if (node->kind != ST_NODE_ASSIGN || node->tag != ST_TAG_ASSIGN) {
        report(c, DIAG_INVALID_DECLARATION, span_of(c, node),
               "a data block holds only start values");
        return;
    }
    const struct expr *path = check_path(c, node->first, type);
    if (!is_error(path) && path->can_fault)
        report(c, DIAG_NOT_CONSTANT, span_of(c, node->first), "an index must be a constant here");
    if (is_error(path) || path->can_fault)
        return;

    const struct initial *value = check_initial(c, node->first->next, path->type);
    for (; value && path->kind != EXPR_SUBJECT; path = path->operands[0]) {
        bool is_outermost = path->operands[0]->kind == EXPR_SUBJECT;
        struct initial *whole = is_outermost ? values : ARENA_NEW(c->arena, struct initial);
        add_part(c, whole,
                 path->kind == EXPR_FIELD
                     ? (struct initial_part){.field = path->variable, .initial = value}
                     : (struct initial_part){NULL, (uint32_t)element_number(path), 1, value});
        value = whole;
    }
}

const struct initial *data_block_initial(struct checker *c, const struct variable *variable)
{
    const st_node *body = node_child(variable->node, ST_ROLE_BODY);
    if (!body || !body->first || variable->type->kind == TYPE_ERROR)
        return NULL;
    struct initial *values = ARENA_NEW(c->arena, struct initial);
    FOR_EACH_CHILD (node, body)
        add_start_value(c, values, node, variable->type);
    return values;
}
