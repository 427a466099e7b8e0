/* SCL's `view AT host`: a second type for the bytes that the host has on an S7. */
#include "sema/checker.h"
#include "sema/s7_layout.h"

static struct variable *earlier_bytes(const struct variable *host)
{
    for (uint32_t i = host->position; i < host->owner->variables.count; i++) {
        const struct overlay *overlay = host->owner->variables.items[i]->overlay;
        if (overlay && overlay->host == host)
            return overlay->bytes;
    }
    return NULL;
}

void declare_overlay(struct checker *c, struct variable *view, const st_node *name)
{
    struct record *owner = view->owner;
    if (!owner || !owner->pou) {
        report(c, DIAG_NOT_SUPPORTED, span_of(c, name),
               "only a block's own variable can be overlaid");
        return;
    }
    struct variable *host = name_map_get(&owner->names, name_at(c, name));
    mention(c, name, (struct symbol *)host);
    mention_use(c, name->end, ST_USE_NAME);
    if (host && host->overlay)
        host = host->overlay->host;
    if (!host || host == view || host->is_constant) {
        if (!owner->is_partial)
            report(c, DIAG_UNDECLARED_NAME, span_of(c, name),
                   "no variable '%.*s' is declared before this one", NAME_ARGS(name_at(c, name)));
        return;
    }

    struct overlay *overlay = ARENA_NEW(c->sema->arena, struct overlay);
    *overlay = (struct overlay){.host = host, .view = view, .bytes = earlier_bytes(host)};
    view->overlay = overlay;
    view->section = view->section == ST_TAG_VAR_TEMP ? ST_TAG_VAR_TEMP : ST_TAG_VAR;
    view->by_reference = false;
    view->storage = host->storage;
    /* They keep what neither type has a place for, such as characters past a string's length. */
    if (!overlay->bytes) {
        overlay->bytes = variable_new(c, owner, name_of("__bytes"), view->symbol.span, NULL);
        overlay->bytes->node = view->node;
        overlay->bytes->overlay = overlay;
        overlay->bytes->storage = host->storage;
        overlay->bytes->initial_state = RESOLVED;
        overlay->bytes->is_hidden = true;
    }
    struct variable *sharers[] = {host, view, overlay->bytes};
    for (size_t i = 0; i < COUNT_OF(sharers); i++)
        sharers[i]->needs_address = sharers[i]->is_written = true;
    c->scope->pou->writes_outside |= host->by_reference;
    c->sema->shows_bytes = true;
}

static uint64_t host_bytes(struct checker *c, const struct overlay *overlay)
{
    const struct type *type = variable_type(c->sema, overlay->host);
    return type_complete(c, type, overlay->host->symbol.span) ? (s7_stride(type) + 7) / 8 : 0;
}

const struct type *overlay_bytes_type(struct checker *c, const struct overlay *overlay)
{
    struct dimension *bounds = ARENA_NEW(c->sema->arena, struct dimension);
    struct type *type = ARENA_NEW(c->sema->arena, struct type);
    bounds->upper = (int32_t)host_bytes(c, overlay);
    *type =
        (struct type){.kind = TYPE_ARRAY, .count = 1, .dimensions = bounds, .element = &type_byte};
    return type;
}

static uint32_t overlaid_type(struct checker *c, const struct variable *variable, st_span span)
{
    const struct type *type = variable->type;
    if (type->kind == TYPE_ERROR)
        return 0;
    if (s7_size(type) == 0 || variable->location ||
        (variable->by_reference && type->kind == TYPE_STRING)) {
        report(c, DIAG_NOT_SUPPORTED, span, "'%.*s', which is %s, cannot take part in an overlay",
               NAME_ARGS(variable->symbol.name), type_name(c, type));
        return 0;
    }
    uint32_t number = describe_type(c->sema, type);
    c->sema->described.items[number - 1].is_overlaid = true;
    return number;
}

void check_overlay(struct checker *c, struct overlay *overlay)
{
    st_span span = overlay->view->symbol.span;
    uint64_t room = host_bytes(c, overlay);
    overlay->host_type = overlaid_type(c, overlay->host, span);
    overlay->view_type = overlay->host_type ? overlaid_type(c, overlay->view, span) : 0;
    uint64_t needed = (s7_size(overlay->view->type) + 7) / 8;
    if (overlay->view_type && needed > room)
        report(c, DIAG_INVALID_DECLARATION, span,
               "the overlay takes %s bytes, and '%.*s' has only %s", whole_text(c, needed),
               NAME_ARGS(overlay->host->symbol.name), whole_text(c, room));
}
