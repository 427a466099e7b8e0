#include "sema/checker.h"

static const struct syntax *home_of(const struct sema *sema, const struct symbol *symbol)
{
    if (symbol->span.file < sema->file_count)
        return sema->files[symbol->span.file];
    const struct property *property = (const struct property *)symbol;
    switch (symbol->kind) {
    case SYMBOL_VARIABLE:
        return ((const struct variable *)symbol)->scope->file;
    case SYMBOL_POU:
        return ((const struct pou *)symbol)->scope.file;
    case SYMBOL_TYPE:
        return ((const struct named_type *)symbol)->scope->file;
    case SYMBOL_PROPERTY:
        return (property->getter ? property->getter : property->setter)->scope.file;
    case SYMBOL_NAMESPACE:
        break;
    }
    return NULL;
}

void mention_from(struct checker *c, const st_node *node, const struct symbol *symbol,
                  const struct syntax *home)
{
    if (c->mentions)
        VEC_PUSH(c->mentions->arena, &c->mentions->names, {node, symbol, home, ST_USE_DECLARATION});
}

void mention_slow(struct checker *c, const st_node *node, const struct symbol *symbol)
{
    const struct variable *variable = (const struct variable *)symbol;
    if (symbol->kind == SYMBOL_VARIABLE && variable->section == ST_TAG_VAR_EXTERNAL) {
        variable_type(c->sema, (struct variable *)variable);
        symbol = variable->global ? &variable->global->symbol : symbol;
    }
    const struct syntax *home = home_of(c->sema, symbol);
    if (home)
        mention_from(c, node, symbol, home);
}

/* For the name that ends there. Only names further on in the text have been mentioned since. */
void mention_use(struct checker *c, uint32_t end, st_use use)
{
    uint32_t count = c->mentions ? c->mentions->names.count : 0;
    while (count > 0 && c->mentions->names.items[count - 1].node->end > end)
        count--;
    if (count > 0 && c->mentions->names.items[count - 1].node->end == end)
        c->mentions->names.items[count - 1].use = use;
}

/* Writing a.b[i] writes both a and b. Writing through a pointer only reads that. */
void mention_place(struct checker *c, const struct expr *place, st_use use)
{
    for (; c->mentions; place = place->operands[0]) {
        bool is_named = expr_is_named(place) || place->kind == EXPR_SYMBOL;
        if (is_named)
            mention_use(c, place->span.end, use);
        if (place->count == 0 || (is_named && use == ST_USE_CALL) || !expr_is_place(place) ||
            (place->kind == EXPR_DEREF && use == ST_USE_WRITE &&
             place->operands[0]->type->pointer_form != ST_TAG_REFERENCE_TO))
            return;
    }
}

void mention_type(struct checker *c, const st_node *node, const struct expr *expr)
{
    struct mentions *mentions = c->mentions;
    if (mentions->wants_types && expr->type->kind > TYPE_VOID)
        VEC_PUSH(mentions->arena, &mentions->types,
                 {node, arena_strdup(mentions->arena, type_name(c, expr->type))});
}

/* Which offsets of a body start a name that has been mentioned. */
struct seen {
    bool *starts;
    uint32_t origin, length;
};

static bool *seen_at(const struct seen *seen, const st_node *name)
{
    return name->start - seen->origin < seen->length ? &seen->starts[name->start - seen->origin]
                                                     : NULL;
}

/* The analyzer leaves off where an expression has lost its meaning, as in the call of a missing
 * block. The variables in it are still used there. */
static void mention_left_out(struct checker *c, const st_node *node, const struct seen *seen)
{
    const st_node *name = node->kind == ST_NODE_MEMBER ? node->first->next : node;
    if (name->kind == ST_NODE_NAME && node->role != ST_ROLE_NAME && seen_at(seen, name) &&
        !*seen_at(seen, name))
        check_expr(c, node, NULL);
    FOR_EACH_CHILD (child, node)
        if (node->kind != ST_NODE_MEMBER || child->kind != ST_NODE_NAME)
            mention_left_out(c, child, seen);
}

static void mention_rest(struct checker *c, const st_node *body, uint32_t first)
{
    struct seen seen = {.origin = body->start,
                        .length = body->end > body->start ? body->end - body->start : 0};
    seen.starts = ARENA_ARRAY(c->arena, bool, seen.length);
    for (uint32_t i = first; i < c->mentions->names.count; i++) {
        bool *start = seen_at(&seen, c->mentions->names.items[i].node);
        if (start)
            *start = true;
    }
    mention_left_out(c, body, &seen);
}

void sema_mention_body(struct mentions *out, struct sema *sema, struct pou *pou)
{
    const st_node *body = node_child(pou->node, ST_ROLE_BODY);
    struct checker c = checker_in(sema, &pou->scope);
    c.arena = sema->scratch;
    c.user = NULL;
    c.mentions = out;
    uint32_t binding_count = sema->bindings.count;
    uint32_t first = out->names.count;
    uint32_t failure_count = sema->failure_count;
    check_body(&c, pou);
    if (body && sema->failure_count != failure_count)
        mention_rest(&c, body, first);

    /* What was left out may have brought in a built-in block. */
    if (sema->checked_pous < sema->pous.count)
        sema_check_additions(sema);
    sema->bindings.count = binding_count;
    arena_reset(sema->scratch);
}

const struct pou *sema_task_program(struct sema *sema, const struct syntax *file, struct name name)
{
    /* A task file has no scope that lasts, but sees what the other files of its project see. */
    for (uint32_t i = 0; i < sema->pous.count; i++) {
        const struct pou *pou = sema->pous.items[i];
        if (pou->is_built_in || !pou->node || pou->scope.file->package != file->package ||
            pou->scope.parent->holder != pou->scope.file->root)
            continue;
        struct checker c = checker_in(sema, pou->scope.parent);
        const struct pou *found = pou_of_symbol(lookup_declared(&c, name, WANT_POU));
        return found && found->kind == ST_NODE_PROGRAM ? found : NULL;
    }
    return NULL;
}

bool sema_runs_by_name(const struct pou *pou)
{
    /* The PLC calls FB_reinit too, but that overrides as any method does. */
    if (pou->kind == ST_NODE_METHOD)
        return is_special_method(pou) || name_is(pou->symbol.name, "FB_reinit");
    for (size_t i = 0; pou->scope.package && i < IMPLICIT_CHECK_COUNT; i++)
        if (pou->scope.package->checks[i] == pou)
            return true;
    return pou_is_organisation_block(pou);
}
