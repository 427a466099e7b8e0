/* Physical inputs, and the project's addresses against the tag lists. */
#include "lint/addresses.h"
#include "lint/lint.h"
#include "project/project.h"

enum { BYTE_BITS = 8 };

/* A tag as the project's dialect places it. */
struct placed_tag {
    const struct tag *tag;
    struct location location;
    st_span span;
    uint32_t type_width; /* in bits; 0 unless its type is elementary */
    bool is_used;
};

struct tag_list {
    VEC(struct placed_tag *) placed;
    struct address_map map; /* numbered like them */
};

static void check_input_writes(st_lint *lint)
{
    FOR_EACH (access, lint->run.flow.accesses)
        for (const struct expr *part = access->place; access->kind == ACCESS_WRITE && part;
             part = place_holder(part))
            if ((part->kind == EXPR_VARIABLE || part->kind == EXPR_FIELD) &&
                variable_area(part->variable) == 'I')
                lint_report(lint, DIAG_WRITE_TO_INPUT, access->place->span,
                            "'%s' is a physical input, which the next scan overwrites",
                            lint_text(lint, access->place->span));
}

/* A TIME takes 32 bits on a PLC, whatever holds it here. */
static uint32_t width_of(const struct type *type)
{
    if (!type || type->kind < TYPE_BOOL || type->kind > TYPE_ENUM || type->kind == TYPE_TIME)
        return 0;
    return type->kind == TYPE_BOOL ? 1 : type->size * BYTE_BITS;
}

static const struct type *elementary_type(struct name name)
{
#define ELEMENTARY_TYPE(id, spelling, kind, scalar, size) \
    if (name_is(name, type_##id.name))                    \
        return &type_##id;
#include "sema/elementary_types.def"
    return NULL;
}

static struct placed_tag *place_tag(st_lint *lint, const struct tag *tag,
                                    const struct dialect *dialect)
{
    struct placed_tag *placed = ARENA_NEW(&lint->run.arena, struct placed_tag);
    placed->tag = tag;
    placed->type_width = width_of(elementary_type(tag->type));
    placed->span = tag->span;
    placed->span.file += (uint32_t)st_project_file_count(lint->run.project);
    placed->location = location_at(&tag->place, dialect);
    placed->location.text = tag->address;
    return placed;
}

static const char *bits(st_lint *lint, uint32_t count)
{
    return arena_printf(&lint->run.arena, "%u bit%s", count, count == 1 ? "" : "s");
}

/* TIA Portal itself names the bits of its System_Byte and Clock_Byte so. */
static bool is_flag_of(const struct tag *flag, const struct tag *byte)
{
    return flag->place.area == 'M' && flag->width == 1 && byte->width == BYTE_BITS &&
           name_is(byte->type, "BYTE");
}

static void check_tag(st_lint *lint, struct tag_list *earlier, const struct placed_tag *placed)
{
    const struct tag *tag = placed->tag;

    /* TIA Portal gives a bit's address for anything wider than 32 bits. */
    if (placed->type_width && placed->type_width != tag->width &&
        !(tag->width == 1 && placed->type_width > 4 * BYTE_BITS))
        lint_report(lint, DIAG_WRONG_ADDRESS_SIZE, placed->span, "'%s' is %s, of %s, but %s has %s",
                    tag->name.text, tag->type.text, bits(lint, placed->type_width), tag->address,
                    bits(lint, tag->width));
    address_numbers touched = address_map_find(&earlier->map, &placed->location);
    FOR_EACH (number, touched) {
        const struct placed_tag *other = earlier->placed.items[number];
        if (is_flag_of(tag, other->tag) || is_flag_of(other->tag, tag))
            continue;
        diag_note(lint_report(lint, DIAG_OVERLAPPING_TAGS, placed->span,
                              "'%s' at %s shares its bits with '%s' at %s", tag->name.text,
                              tag->address, other->tag->name.text, other->tag->address),
                  other->span, "the other tag");
        break;
    }
}

static void check_size(st_lint *lint, const struct variable *variable, const struct placed_tag *tag)
{
    uint32_t width = width_of(variable->type);
    uint32_t listed = tag->tag->width == 1 && tag->type_width ? tag->type_width : tag->tag->width;
    if (width && width != listed)
        diag_note(lint_report(lint, DIAG_WRONG_ADDRESS_SIZE, variable->symbol.span,
                              "'%.*s' has %s, but the tag '%s' at %s has %s",
                              NAME_ARGS(variable->symbol.name), bits(lint, width),
                              tag->tag->name.text, tag->tag->address, bits(lint, listed)),
                  tag->span, "the tag");
}

/* Code may take one bit of a listed word, or several listed bits as one word. */
static void check_address(st_lint *lint, struct tag_list *tags, const struct variable *variable)
{
    const struct flow *flow = &lint->run.flow;
    const struct location *location = variable->location;
    bool is_used = accesses_of(flow, variable).count > 0 || may_be_used_unseen(flow, variable);
    if (!variable->node && !is_used)
        return;
    const struct placed_tag *nearest = NULL;
    bool is_exact = false;
    address_numbers touched = address_map_find(&tags->map, location);
    FOR_EACH (number, touched) {
        struct placed_tag *placed = tags->placed.items[number];
        placed->is_used |= is_used;
        if (!is_exact)
            nearest = placed;
        is_exact |= strcmp(placed->location.text, location->text) == 0;
    }
    if (nearest && (is_exact || (!location->is_bit && !nearest->location.is_bit)))
        check_size(lint, variable, nearest);
    if (!nearest && location->area != 'M')
        lint_report(lint, DIAG_UNKNOWN_ADDRESS, variable->symbol.span, "no tag list has %s",
                    location->text);
}

void lint_io(st_lint *lint)
{
    const struct flow *flow = &lint->run.flow;
    check_input_writes(lint);
    if (lint->tags.sources.count == 0 || st_project_file_count(lint->run.project) == 0)
        return;
    const struct dialect *dialect = project_syntax(lint->run.project, 0)->source->dialect;
    struct tag_list tags = {.map.arena = flow->arena};
    for (uint32_t i = 0; i < lint->tags.tags.count; i++) {
        struct placed_tag *placed = place_tag(lint, &lint->tags.tags.items[i], dialect);
        check_tag(lint, &tags, placed);
        VEC_PUSH(flow->arena, &tags.placed, placed);
        address_map_add(&tags.map, &placed->location);
    }

    /* SCL names a tag, and leaves its address to the list. */
    struct name_map used_names = {0};
    FOR_EACH (variable, flow->variables) {
        if (variable->location)
            check_address(lint, &tags, variable);
        else if (variable->section == ST_TAG_VAR_GLOBAL || variable->is_unplaced)
            if (accesses_of(flow, variable).count > 0)
                name_map_add(flow->arena, &used_names, variable->symbol.name, variable);
    }
    FOR_EACH (placed, tags.placed)
        if (!placed->is_used && !name_map_get(&used_names, placed->tag->name) &&
            !name_map_get(&flow->skipped_names, placed->tag->name) && flow->unread.count == 0 &&
            !lint->settings.is_inherited)
            lint_report(lint, DIAG_UNUSED_TAG, placed->span, "no code uses the tag '%s' at %s",
                        placed->tag->name.text, placed->tag->address);
}
