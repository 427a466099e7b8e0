/* VAR_CONFIG and VAR_ACCESS: what a configuration says of single variables of its instances. */
#include "sema/checker.h"

static bool is_used_elsewhere(const struct sema *sema, const struct location *location)
{
    for (uint32_t i = 0; i < sema->locations.count; i++) {
        const struct location *other = sema->locations.items[i];
        if ((other->first_user || other->variable->is_used || other->host) &&
            locations_overlap(other, location))
            return true;
    }
    return false;
}

static void place_variable(struct checker *c, struct expr *place, const st_node *address)
{
    if (!expr_is_named(place) || !place->variable->is_unplaced) {
        report(c, DIAG_INVALID_ADDRESS, place->span,
               "only a variable declared AT %%I*, %%Q* or %%M* can be given an address here");
        return;
    }
    c->sema->places_variables = true;
    struct location *location = check_location(c, address);
    if (!location)
        return;
    if (place->kind == EXPR_VARIABLE) {
        place->variable->location = location;
        fit_location(c, place->variable, location);
    } else if (is_used_elsewhere(c->sema, location)) {
        report(c, DIAG_NOT_SUPPORTED, span_of(c, address),
               "a block's variable cannot share the address %s with another variable",
               location->text);
    } else {
        /* It stays inside its instance, and the address is another name for it. */
        fit_location(c, place->variable, location);
        location->first_user = NULL;
        location->host = place;
    }
}

static void check_setting(struct checker *c, struct pou *configuration, const st_node *node,
                          bool is_access)
{
    const st_node *address = node_child(node, ST_ROLE_ADDRESS);
    const st_node *value = node_child(node, ST_ROLE_VALUE);
    const st_node *path = is_access ? address : node->first;
    struct expr *place = path ? check_expr(c, path, NULL) : expr_error(c, span_of(c, node));
    const struct type *type = resolve_type(c, node_child(node, ST_ROLE_TYPE));
    if (is_error(place) || type->kind == TYPE_ERROR)
        return;
    const struct variable *root = expr_root(place);
    if (!root || root->storage != STORAGE_STATIC || place->can_fault || place->kind == EXPR_PART) {
        report(c, DIAG_NOT_A_VARIABLE, place->span, "this is not the path of a variable");
        return;
    }
    if (!types_equal(type, place->type) && !(root->location && root == root->location->variable)) {
        report(c, DIAG_TYPE_MISMATCH, place->span, "the variable is %s, not %s",
               type_name(c, place->type), type_name(c, type));
        return;
    }
    if (address && !is_access)
        place_variable(c, place, address);
    if (value && require_writable(c, place))
        VEC_PUSH(c->sema->arena, &configuration->settings,
                 {place, check_initial(c, value, place->type)});
}

static void check_section(struct sema *sema, const struct scope *scope, struct pou *holder,
                          const st_node *block)
{
    FOR_EACH_CHILD (node, block) {
        struct checker c = checker_for_declaration(sema, scope, node);
        c.sees_everything = true;
        if (node->kind == ST_NODE_VAR_DECL)
            check_setting(&c, holder, node, block->tag == ST_TAG_VAR_ACCESS);
        sema->cannot_start |= c.has_failed;
    }
}

void check_settings(struct sema *sema)
{
    for (uint32_t i = 0; i < sema->loose_settings.count; i++) {
        const struct scope *scope = sema->loose_settings.items[i];
        check_section(sema, scope, sema->startup, scope->holder);
    }
    for (uint32_t i = 0; i < sema->pous.count; i++) {
        struct pou *pou = sema->pous.items[i];
        if (!pou->node || (pou->kind != ST_NODE_CONFIGURATION && pou->kind != ST_NODE_PROGRAM))
            continue;
        FOR_EACH_CHILD (block, pou->node) {
            bool is_setting = block->tag == ST_TAG_VAR_CONFIG && pou->kind == ST_NODE_CONFIGURATION;
            if (block->kind == ST_NODE_VAR_BLOCK && (is_setting || block->tag == ST_TAG_VAR_ACCESS))
                check_section(sema, &pou->scope, pou, block);
        }
    }
}
