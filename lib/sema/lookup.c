/* Finding what a name means: the POU's variables, then each namespace outward with what it is
 * USING, then the built-in library. Types and values are looked up separately. */
#include "sema/checker.h"

/* The POU that a symbol names, also as a type, or NULL. */
struct pou *pou_of_symbol(struct symbol *symbol)
{
    if (symbol && symbol->kind == SYMBOL_POU)
        return (struct pou *)symbol;
    const struct type *type =
        symbol && symbol->kind == SYMBOL_TYPE ? ((struct named_type *)symbol)->type : NULL;
    return type && type_is_block(type) ? type->record->pou : NULL;
}

struct symbol *namespace_find(const struct namespace *space, struct name name, enum wanted wanted)
{
    struct symbol *found = NULL;
    if (wanted & (WANT_VALUE | WANT_POU))
        found = name_map_get(&space->values, name);
    if (found && !(wanted & WANT_VALUE) && found->kind != SYMBOL_POU)
        found = NULL;
    if (!found && (wanted & WANT_TYPE))
        found = name_map_get(&space->types, name);
    if (!found && (wanted & WANT_NAMESPACE))
        found = name_map_get(&space->spaces, name);
    return found;
}

static struct symbol *lookup_in_scopes(struct checker *c, struct name name, enum wanted wanted)
{
    for (const struct scope *scope = c->scope; scope; scope = scope->parent) {
        struct symbol *found = NULL;
        if (scope->pou && (wanted & (WANT_VALUE | WANT_POU)))
            found = record_lookup(c->sema, &scope->pou->record, name);
        if (found && !(wanted & WANT_VALUE) && found->kind != SYMBOL_POU)
            found = NULL;
        if (scope->space && !found)
            found = namespace_find(scope->space, name, wanted);
        for (uint32_t i = 0; i < scope->usings.count && !found; i++)
            found = namespace_find(scope->usings.items[i], name, wanted);
        if (found)
            return found;
    }
    return NULL;
}

static struct symbol *find_replacement(const struct sema *sema, struct name name, enum wanted kinds)
{
    struct symbol *found = namespace_find(&sema->root, name, kinds);
    for (uint32_t i = 0; !found && i < sema->packages.count; i++)
        if (sema->packages.items[i])
            found = namespace_find(sema->packages.items[i]->space, name, kinds);
    return found;
}

bool sema_can_stand_in(const struct sema *sema, const char *replacement)
{
    return find_replacement(sema, name_of(replacement), WANT_TYPE | WANT_POU);
}

bool sema_has_replaced(const struct sema *sema, const char *name)
{
    return name_map_get(&sema->replaced, name_of(name));
}

/* Inside a stand-in, the name still means what it replaces. */
static struct symbol *lookup_stand_in(struct checker *c, struct name name, enum wanted wanted)
{
    struct sema *sema = c->sema;
    for (uint32_t i = 0; c->scope->package && i < sema->options->stand_in_count; i++) {
        const struct stand_in *stand_in = &sema->options->stand_ins[i];
        if (!name_equal(stand_in->name, name) ||
            (current_block(c) && name_equal(current_block(c)->symbol.name, stand_in->replacement)))
            continue;
        enum wanted kinds =
            (wanted & WANT_TYPE) | (wanted & (WANT_VALUE | WANT_POU) ? WANT_POU : 0);
        name_map_add(sema->arena, &sema->replaced, stand_in->name, sema);
        return find_replacement(sema, stand_in->replacement, kinds);
    }
    return NULL;
}

struct symbol *lookup_declared(struct checker *c, struct name name, enum wanted wanted)
{
    struct symbol *found = prefer_built_in_tcunit(c, lookup_in_scopes(c, name, wanted), wanted);
    if (c->sema->options->stand_in_count == 0 ||
        (found && found->kind != SYMBOL_TYPE &&
         (found->kind != SYMBOL_POU || ((struct pou *)found)->owner)))
        return found;
    struct symbol *stand_in = lookup_stand_in(c, name, wanted);
    return stand_in ? stand_in : found;
}

struct symbol *lookup(struct checker *c, struct name name, enum wanted wanted)
{
    struct symbol *found = lookup_declared(c, name, wanted);
    return found ? found : library_find(c->sema, c->dialect, name, wanted);
}

/* Where a library is missing, or has only a signature, a file outside the projects can supply it.
 */
struct symbol *lookup_within(struct checker *c, const struct namespace *space, struct name name,
                             enum wanted wanted)
{
    struct symbol *found = lookup_stand_in(c, name, wanted);
    if (found || (!space->is_built_in && !space->missing.text))
        return found ? found
                     : prefer_built_in_tcunit(c, namespace_find(space, name, wanted), wanted);
    found = library_find(c->sema, c->dialect, name,
                         space->is_built_in ? wanted : wanted & WANT_NAMESPACE);
    const struct pou *pou = pou_of_symbol(found);
    struct symbol *own =
        !found || (pou && pou->is_signature) ? namespace_find(&c->sema->root, name, wanted) : NULL;
    return own ? own : found;
}

/* Reports a path that leads nowhere. */
struct symbol *lookup_path(struct checker *c, const st_node *path, enum wanted wanted)
{
    const struct namespace *within = NULL;
    const st_node *name = path;
    if (path->kind == ST_NODE_MEMBER) {
        struct symbol *stand_in = path->first->next->kind == ST_NODE_NAME
                                      ? lookup_stand_in(c, name_at(c, path->first->next), wanted)
                                      : NULL;
        if (stand_in)
            return stand_in;
        within = (const struct namespace *)lookup_path(c, path->first, WANT_NAMESPACE);
        name = path->first->next;
        if (!within)
            return NULL;
    }
    if (name->kind != ST_NODE_NAME)
        return NULL;
    struct symbol *found = within ? lookup_within(c, within, name_at(c, name), wanted)
                                  : lookup(c, name_at(c, name), wanted);
    mention(c, name, found);
    if (!found)
        report_unknown(c, name, wanted, within);
    return found;
}

static void collect_owners(struct named_type *found[2], const struct checker *c,
                           const struct namespace *space, struct name name)
{
    const struct enumerator_owner *owner = name_map_get(&space->enumerators, name);
    for (; owner && !found[1]; owner = owner->next) {
        const struct pou *home = owner->named->scope->pou;
        if (owner->named != found[0] && !owner->named->is_qualified_only &&
            (!home || is_within(c, home)))
            found[found[0] != NULL] = owner->named;
    }
}

/* The enumeration that has a value of this name. `rival` is a second one that is as near. */
struct named_type *lookup_enumerator(struct checker *c, struct name name, struct named_type **rival)
{
    struct named_type *found[2] = {0};
    for (const struct scope *scope = c->scope; scope && !found[0]; scope = scope->parent) {
        if (scope->space)
            collect_owners(found, c, scope->space, name);
        for (uint32_t i = 0; i < scope->usings.count; i++)
            collect_owners(found, c, scope->usings.items[i], name);
    }
    *rival = found[1];
    return found[0];
}

static struct name first_name(const struct checker *c, const st_node *path)
{
    while (path->kind == ST_NODE_MEMBER)
        path = path->first;
    return name_at(c, path);
}

/* A namespace that is missing is reported here, and then answers for unknown names. */
void resolve_usings(struct sema *sema, struct scope *scope)
{
    struct checker c = checker_in(sema, scope);
    FOR_EACH_CHILD (item, scope->holder) {
        sema->lost_declarations |= item->kind == ST_NODE_USING && item->repaired;
        if (item->kind != ST_NODE_USING || item->repaired)
            continue;
        FOR_EACH_CHILD (path, item) {
            struct symbol *space = lookup_path(&c, path, WANT_NAMESPACE);
            if (!space)
                space = &missing_library(&c, first_name(&c, path))->symbol;
            VEC_PUSH(sema->arena, &scope->usings, (struct namespace *)space);
            if (((struct namespace *)space)->missing.text)
                name_map_add(sema->arena, &sema->missing_libraries,
                             ((struct namespace *)space)->missing, sema);
        }
    }
}
