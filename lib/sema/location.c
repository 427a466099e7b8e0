/* Directly represented variables: %IX0.1, %QW4, AT %I*. */
#include <stdio.h>
#include <stdlib.h>

#include "base/address.h"
#include "sema/checker.h"

struct location location_at(const struct address *address, const struct dialect *dialect)
{
    struct location location = {
        .area = address->area, .size = address_size(address), .is_bit = address->width == 'X'};

    /* Hierarchical addresses name no byte, so they stay variables of their own. */
    if (!dialect->addresses_overlap || !address_is_flat(address))
        return location;
    location.offset = address->fields[0] * (dialect->addresses_count_bytes ? 1 : location.size);
    location.bit = location.is_bit ? address->fields[1] : 0;
    location.in_area = location.offset < MAX_AREA_SIZE;
    return location;
}

static bool is_in_use(const struct sema *sema, const struct location *location)
{
    for (uint32_t i = 0; i < sema->locations.count; i++)
        if (locations_overlap(sema->locations.items[i], location))
            return true;
    return false;
}

struct location *check_location(struct checker *c, const st_node *node)
{
    struct sema *sema = c->sema;
    st_span span = span_of(c, node);
    struct address address;
    struct name written = text_at(c, span);
    if (written.length < 2 ||
        !address_read(&address, written.text[1], name_make(written.text + 2, written.length - 2))) {
        diag_help(report(c, DIAG_INVALID_ADDRESS, span,
                         "the address '%.*s' is incomplete or too large",
                         NAME_ARGS(text_at(c, span))),
                  "addresses look like %%IX0.1, %%QW4 or %%MD10");
        return NULL;
    }

    const char *text = address_spell(c->arena, &address);
    struct location *location = name_map_get(&sema->location_names, name_of(text));
    if (location) {
        mention_from(c, node, &location->variable->symbol, NULL);
        return location;
    }

    location = ARENA_NEW(sema->arena, struct location);
    *location = location_at(&address, c->dialect);
    location->text = arena_strdup(sema->arena, text);
    location->span = span;
    if (is_judging(c) && !is_in_use(sema, location)) {
        report(c, DIAG_UNDECLARED_NAME, span, "the program does not use %s", text);
        return NULL;
    }

    location->variable = variable_new(c, NULL, name_of(location->text), span,
                                      location->is_bit ? &type_bool : type_of_bits(location->size));
    location->variable->location = location;
    name_map_add(sema->arena, &sema->location_names, location->variable->symbol.name, location);
    VEC_PUSH(sema->arena, &sema->locations, location);
    mention_from(c, node, &location->variable->symbol, NULL);
    return location;
}

/* %B2 and %X2.1 count from the start of their structure. */
static bool read_relative(struct variable *field, struct name text)
{
    struct address address;
    if (!address_read(&address, 'M', name_make(text.text + 1, text.length - 1)) ||
        !address_is_flat(&address))
        return false;
    field->offset = address.fields[0];
    field->relative_bit = address.width == 'X' ? (uint8_t)(1u << address.fields[1]) : 0;
    return true;
}

void locate_variable(struct checker *c, struct variable *variable, const st_node *address)
{
    st_span span = span_of(c, address);
    if (address->kind != ST_NODE_ADDRESS)
        return;
    if (c->source->text[address->end - 1] == '*') {
        variable->is_unplaced = true;
    } else if (variable->owner && !variable->owner->pou &&
               read_relative(variable, text_at(c, span))) {
        c->sema->shows_bytes = variable->is_relative = variable->owner->overlaps = true;
    } else if (variable->storage == STORAGE_LOCAL || variable->by_reference ||
               (variable->owner && !variable->owner->pou)) {
        report(c, DIAG_INVALID_ADDRESS, span, "this variable cannot have a fixed address");
    } else if (variable->storage == STORAGE_STATIC ||
               require_extension(c, EXTENSION_LOCATED_FIELD, span)) {
        variable->location = check_location(c, address);
        variable->storage = STORAGE_STATIC;
    }
}

void fit_location(struct checker *c, struct variable *variable, struct location *location)
{
    const struct type *type = variable->type;
    bool fits =
        location->is_bit
            ? type->kind == TYPE_BOOL
            : !type_is_scalar(type) || location->in_area ||
                  (type->kind != TYPE_BOOL && type->size == location->variable->type->size) ||
                  (type->kind == TYPE_TIME && location->variable->type->size == 4);
    /* An array of BOOL may start at a bit, as the standard's own examples do. */
    if (location->is_bit && type->kind == TYPE_ARRAY && !location->in_area)
        fits = type->element->kind == TYPE_BOOL;
    if (!fits)
        report(c, DIAG_INVALID_ADDRESS, variable->symbol.span, "%s does not fit the address %s",
               type_name(c, type), location->text);
    if (type->size > location->size)
        location->size = type->size;
    if (!location->first_user)
        location->first_user = variable;
    c->sema->shows_bytes |= !type_is_whole(type) && type->kind != TYPE_BOOL;
}

static uint64_t first_bit(const struct location *location)
{
    return (uint64_t)location->area << 32 | (location->offset * 8 + location->bit);
}

static uint64_t end_bit(const struct location *location)
{
    return first_bit(location) + (location->is_bit ? 1 : (uint64_t)location->size * 8);
}

bool locations_overlap(const struct location *a, const struct location *b)
{
    return a == b ||
           (a->in_area && b->in_area && first_bit(a) < end_bit(b) && first_bit(b) < end_bit(a));
}

static int by_position(const void *a, const void *b)
{
    const struct location *x = *(struct location *const *)a;
    const struct location *y = *(struct location *const *)b;
    return first_bit(x) != first_bit(y) ? (first_bit(x) < first_bit(y) ? -1 : 1)
                                        : strcmp(x->text, y->text);
}

/* Runtimes such as OpenPLC keep %QX0.0 and %QW0 apart, so code written for one is told. */
void check_overlaps(struct sema *sema)
{
    if (sema->locations.count < 2)
        return;
    qsort(sema->locations.items, sema->locations.count, sizeof(struct location *), by_position);
    const struct location *widest = NULL;
    for (uint32_t i = 0; i < sema->locations.count; i++) {
        const struct location *location = sema->locations.items[i];
        if (!location->in_area || !location->first_user)
            continue;
        if (widest && locations_overlap(widest, location)) {
            const struct symbol *other = &widest->first_user->symbol;
            st_diag *diag =
                diag_add(sema->diags, DIAG_OVERLAPPING_ADDRESS, location->first_user->symbol.span,
                         "%s shares its bits with %s", location->text, widest->text);
            diag_note(diag, other->span, "'%.*s' is at %s", NAME_ARGS(other->name), widest->text);
            diag_help(diag, "in the iec dialect, as in OpenPLC, they are separate variables");
        }
        if (!widest || end_bit(location) > end_bit(widest))
            widest = location;
    }
}

const char *variable_address(struct arena *arena, const struct variable *variable)
{
    if (variable->location)
        return arena_strdup(arena, variable->location->text);
    const st_node *open =
        variable->is_unplaced ? node_child(variable->node, ST_ROLE_ADDRESS) : NULL;
    return open ? arena_utf8(arena, variable->scope->file->source->text + open->start,
                             open->end - open->start)
                : NULL;
}
