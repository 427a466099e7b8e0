/* Which variables a pointer can reach. Taking the address of any part exposes the whole variable,
 * and exposing a by-reference parameter exposes whatever is passed to it. */
#include "sema/checker.h"

void expose(struct sema *sema, struct variable *variable)
{
    variable->is_exposed = variable->needs_address = variable->is_written = true;
    if (variable->location)
        variable->location->variable->is_exposed = true;
    sema->has_exposed = true;
}

bool type_holds_exposed(const struct type *type)
{
    type = type_innermost(type);
    return type->kind == TYPE_RECORD && type->record->holds_exposed;
}

static bool has_exposed_field(const struct record *record)
{
    for (uint32_t i = 0; i < record->variables.count; i++) {
        const struct variable *field = record->variables.items[i];
        if (field->storage == STORAGE_FIELD && !field->by_reference &&
            (field->is_exposed || type_holds_exposed(field->type)))
            return true;
    }
    bool lends_self = record->self && record->self->is_exposed;
    return lends_self || (record->base && record->base->holds_exposed);
}

/* Each round goes one call or one level of nesting further, and both are limited. */
void spread_exposure(struct sema *sema)
{
    for (bool changed = sema->has_exposed; changed;) {
        changed = false;
        for (uint32_t i = 0; i < sema->bindings.count; i++) {
            const struct binding *binding = &sema->bindings.items[i];
            if (binding->parameter->is_exposed && !binding->argument->is_exposed) {
                expose(sema, binding->argument);
                changed = true;
            }
        }
        for (uint32_t i = 0; i < sema->records.count; i++) {
            struct record *record = sema->records.items[i];
            if (!record->holds_exposed && has_exposed_field(record))
                record->holds_exposed = changed = true;
        }
    }
}
