/* What extends and implements what, and finding a name through it. */
#include "sema/checker.h"

bool record_is_a(const struct record *record, const struct record *wanted)
{
    for (uint32_t i = 0; i < record->interfaces.count; i++)
        if (record->interfaces.items[i] == wanted)
            return true;
    while (record && record != wanted)
        record = record->base;
    return record != NULL;
}

uint32_t record_variable_count(const struct record *record)
{
    uint32_t count = 0;
    for (; record; record = record->base)
        count += record->variables.count;
    return count;
}

struct variable *record_variable(const struct record *record, uint32_t number)
{
    uint32_t inherited = record_variable_count(record->base);
    while (number < inherited) {
        record = record->base;
        inherited -= record->variables.count;
    }
    return record->variables.items[number - inherited];
}

uint32_t variable_number(const struct variable *variable)
{
    return record_variable_count(variable->owner->base) + variable->position;
}

struct variable *counterpart(const struct pou *other, const struct variable *variable)
{
    if (variable == variable->owner->pou->result)
        return other->result;
    return name_map_get(&other->record.names, variable->symbol.name);
}

struct variable *record_find(struct sema *sema, struct record *record, struct name name)
{
    for (; record; record = record_base(sema, record)) {
        struct variable *variable = name_map_get(&record->names, name);
        if (variable)
            return variable;
    }
    return NULL;
}

/* A variable or a member. An abstract class has those of its interfaces too. */
struct symbol *record_lookup(struct sema *sema, struct record *record, struct name name)
{
    struct symbol *found = NULL;
    for (struct record *level = record; level && !found; level = record_base(sema, level)) {
        found = name_map_get(&level->names, name);
        if (!found && level->members.count > 0)
            found = name_map_get(&level->members, name);
    }
    for (uint32_t i = 0; record && !found && i < record->interfaces.count; i++)
        found = name_map_get(&record->interfaces.items[i]->members, name);
    return found;
}

static struct pou *own_routine(const struct record *record, struct name name, st_node_kind kind)
{
    struct symbol *member = name_map_get(&record->members, name);
    if (member && member->kind == SYMBOL_PROPERTY) {
        const struct property *property = (const struct property *)member;
        return kind == ST_NODE_GETTER   ? property->getter
               : kind == ST_NODE_SETTER ? property->setter
                                        : NULL;
    }
    return member && ((struct pou *)member)->kind == kind ? (struct pou *)member : NULL;
}

/* The nearest method, action or accessor. Accessors are inherited one by one. */
struct pou *record_routine(const struct record *record, struct name name, st_node_kind kind)
{
    struct pou *found = NULL;
    for (const struct record *level = record; level && !found; level = level->base)
        found = own_routine(level, name, kind);
    for (uint32_t i = 0; record && !found && i < record->interfaces.count; i++)
        found = own_routine(record->interfaces.items[i], name, kind);
    return found;
}

void record_offer(struct name_guess *guess, const struct record *record)
{
    for (uint32_t i = 0; i < record->interfaces.count; i++)
        name_guess_offer_all(guess, &record->interfaces.items[i]->members);
    for (; record; record = record->base) {
        name_guess_offer_all(guess, &record->members);
        for (uint32_t i = 0; i < record->variables.count; i++)
            if (!record->variables.items[i]->is_hidden)
                name_guess_offer(guess, record->variables.items[i]->symbol.name);
    }
}

/* Each class of a chain has its own of these, and none overrides another. */
bool is_special_method(const struct pou *method)
{
    return name_is(method->symbol.name, "FB_init") || name_is(method->symbol.name, "FB_exit");
}

static void link_class(struct sema *sema, struct record *record);

/* Only the first `known` of the record's interfaces can be the same one. */
static void gain_interface(struct checker *c, struct record *record, struct record *gained,
                           uint32_t known)
{
    for (uint32_t i = 0; i < known; i++)
        if (record->interfaces.items[i] == gained)
            return;
    if (record->interfaces.count < MAX_INTERFACES) {
        VEC_PUSH(c->sema->arena, &record->interfaces, gained);
        return;
    }
    if (!record->is_partial)
        report(c, DIAG_TOO_COMPLEX, record->pou->symbol.span,
               "%s has more than the limit of %d interfaces, counting those that it inherits",
               record->type->name, MAX_INTERFACES);
    record->is_partial = true;
}

static void inherit_interfaces(struct checker *c, struct record *record, struct record *from)
{
    uint32_t known = record->interfaces.count;
    record->is_partial |= from->is_partial;
    if (from->pou->kind == ST_NODE_INTERFACE)
        gain_interface(c, record, from, known);
    for (uint32_t i = 0; i < from->interfaces.count; i++)
        gain_interface(c, record, from->interfaces.items[i], known);
}

static void add_interface(struct checker *c, struct record *record, const st_node *path)
{
    const struct type *type = resolve_type(c, path);
    st_span span = span_of(c, path);
    if (type->kind == TYPE_INTERFACE)
        link_class(c->sema, type->record);
    if (type->kind == TYPE_INTERFACE && type->record->link_state == RESOLVED) {
        inherit_interfaces(c, record, type->record);
        return;
    }
    record->is_partial = true;
    if (type->kind == TYPE_INTERFACE && type->record->link_state == RESOLVING)
        report(c, DIAG_CIRCULAR_DEFINITION, span, "%s extends itself", record->type->name);
    else if (type->kind != TYPE_ERROR && type->kind != TYPE_INTERFACE)
        report(c, DIAG_INVALID_TYPE, span, "%s is not an interface", type_name(c, type));
}

static void link_parents(struct checker *c, struct record *record)
{
    struct pou *pou = record->pou;
    struct record *base = record_base(c->sema, record);
    if (base) {
        link_class(c->sema, base);
        inherit_interfaces(c, record, base);
    }
    FOR_EACH_CHILD (path, pou->node) {
        if ((path->role != ST_ROLE_BASE && path->role != ST_ROLE_INTERFACE) || path->repaired)
            continue;
        if (pou->kind == ST_NODE_INTERFACE ||
            (path->role == ST_ROLE_INTERFACE && pou_is_class(pou)))
            add_interface(c, record, path);
        else if (path != record->base_path)
            report(c, DIAG_INVALID_DECLARATION, span_of(c, path), "%s",
                   pou_is_class(pou) ? "only one block can be extended"
                                     : "only a function block or a class can inherit");
    }
}

static void register_heir(struct sema *sema, struct record *record)
{
    record->has_tag |= record->base || record->interfaces.count > 0 ||
                       (record->member_list.count > 0 && !record->pou->is_built_in);
    for (struct record *base = record->base; base; base = base->base) {
        base->has_tag = true;
        VEC_PUSH(sema->arena, &base->heirs, record);
    }
    for (uint32_t i = 0; i < record->interfaces.count; i++)
        VEC_PUSH(sema->arena, &record->interfaces.items[i]->heirs, record);
}

static void link_class(struct sema *sema, struct record *record)
{
    struct checker c = checker_in(sema, record->scope);
    if (record->link_state != UNRESOLVED || !enter(&c, record->pou->symbol.span))
        return;
    record->link_state = RESOLVING;
    link_parents(&c, record);
    if (pou_is_class(record->pou))
        register_heir(sema, record);
    record->link_state = RESOLVED;
    leave(&c);
}

/* Before any of these classes is laid out, since being extended gives a class a tag. */
void link_classes(struct sema *sema, uint32_t first_pou)
{
    uint32_t end = sema->pous.count;
    for (uint32_t i = first_pou; i < end; i++)
        if (!sema->pous.items[i]->owner && sema->pous.items[i]->node)
            link_class(sema, &sema->pous.items[i]->record);
    for (uint32_t i = first_pou; i < end; i++) {
        const struct pou *pou = sema->pous.items[i];
        const struct record *base = pou->owner ? pou->owner->record.base : NULL;
        struct pou *inherited = record_routine(base, pou->symbol.name, pou->kind);
        if (inherited && inherited->access != ST_TAG_PRIVATE && !is_special_method(pou))
            inherited->is_overridden = true;
    }
}
