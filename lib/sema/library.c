/* The built-in library, written in ST. Each entry is parsed on first use, in the dialect that uses
 * it, and sees none of the project's names. The names of the vendors' libraries all stand for the
 * whole of it. */
#include "sema/checker.h"
#include "std/std.h"

/* In the order of embed.py, which sorts by capitals. */
static int compare_name(struct name name, const struct std_row *row)
{
    const uint8_t *other = (const uint8_t *)std_text + row->name;
    for (uint32_t i = 0; i < name.length; i++) {
        int difference = (int)name_fold((uint8_t)name.text[i]) - (int)name_fold(other[i]);
        if (difference || !other[i])
            return difference ? difference : 1;
    }
    return -other[name.length];
}

static const struct std_row *find_row(st_dialect dialect, struct name name)
{
    uint32_t low = 0;
    for (uint32_t high = std_row_count; low < high;) {
        uint32_t middle = (low + high) / 2;
        if (compare_name(name, &std_rows[middle]) > 0)
            low = middle + 1;
        else
            high = middle;
    }
    for (; low < std_row_count && compare_name(name, &std_rows[low]) == 0; low++)
        if (std_rows[low].dialects >> dialect & 1)
            return &std_rows[low];
    return NULL;
}

bool library_has(const struct checker *c, struct name name)
{
    return find_row(c->dialect->id, name) != NULL;
}

bool library_is_built_in(struct name name)
{
    const struct std_row *row = find_row(ST_DIALECT_CODESYS, name);
    return row && row->form == STD_LIBRARY;
}

void library_offer(struct name_guess *guess, const struct checker *c, enum wanted wanted)
{
    /* A library's namespace leads to the standard functions too, as in Tc2_Standard.CONCAT. */
    if (wanted & WANT_POU)
        builtins_offer(guess, c);
    for (const struct std_row *row = std_rows; row < std_rows + std_row_count; row++)
        if ((row->dialects >> c->dialect->id & 1) && std_text[row->name] != '_')
            name_guess_offer(guess, name_of(std_text + row->name));
}

static void apply_attributes(struct checker *c, struct pou *pou)
{
    bool has_vendor_names = dialect_allows(c->dialect, EXTENSION_VENDOR_NAME);
    pou->is_computed =
        pou->node && syntax_attribute(NULL, c->scope->file, pou->node->start, "computed");
    pou->notes_caller =
        pou->node && syntax_attribute(NULL, c->scope->file, pou->node->start, "notes_caller");
    for (uint32_t i = 0; i < pou->record.variables.count; i++) {
        struct variable *variable = pou->record.variables.items[i];
        if (!variable->node || variable->node->kind != ST_NODE_VAR_DECL)
            continue;
        struct name alias;
        if (has_vendor_names &&
            syntax_attribute(&alias, c->scope->file, variable->node->start, "alias"))
            name_map_add(c->arena, &pou->record.names, name_make(alias.text, alias.length),
                         variable);
        variable->is_lenient =
            pou_is_routine(pou) ||
            (has_vendor_names &&
             syntax_attribute(NULL, c->scope->file, variable->node->start, "any_int"));
        variable->is_hidden = variable->section == ST_TAG_VAR;
    }
}

static struct scope *parse_entry(struct sema *sema, const struct dialect *dialect,
                                 const struct std_row *row)
{
    struct source *source =
        source_built_in(sema->arena, dialect, std_text + row->name, std_text + row->source);
    struct syntax *file = ARENA_NEW(sema->arena, struct syntax);
    syntax_parse(file, sema->arena, source, sema->diags);
    struct scope *scope = ARENA_NEW(sema->arena, struct scope);
    *scope =
        (struct scope){.file = file, .space = &sema->library[dialect->id], .holder = file->root};
    return scope;
}

static void load(struct sema *sema, const struct dialect *dialect, const struct std_row *row)
{
    struct name name = name_of(std_text + row->name);
    struct symbol symbol = {SYMBOL_NAMESPACE, name, {.file = SOURCE_BUILT_IN}, 0};
    if (row->form == STD_LIBRARY) {
        struct namespace *space = ARENA_NEW(sema->arena, struct namespace);
        *space = (struct namespace){.symbol = symbol, .is_built_in = true};
        name_map_add(sema->arena, &sema->library[dialect->id].spaces, name, space);
        return;
    }

    struct checker c = checker_in(sema, parse_entry(sema, dialect, row));
    uint32_t first = sema->pous.count;
    if (row->form == STD_RENAMED)
        declare_as(&c, c.scope->holder->first, symbol);
    else
        declare_items(&c, c.scope->holder);
    for (uint32_t i = first; i < sema->pous.count; i++) {
        if (row->placeholder[0])
            sema->pous.items[i]->placeholder = type_built_in(&c, name_of(row->placeholder));
        apply_attributes(&c, sema->pous.items[i]);
    }
    link_classes(sema, first);
}

/* For the name of an enumeration's value, that is the enumeration. */
struct symbol *library_find(struct sema *sema, const struct dialect *dialect, struct name name,
                            enum wanted wanted)
{
    const struct std_row *row = find_row(dialect->id, name);
    if (!row)
        return NULL;
    const struct namespace *space = &sema->library[dialect->id];
    if (!namespace_find(space, name, WANT_ANY) && !name_map_get(&space->enumerators, name))
        load(sema, dialect, row);
    struct symbol *found = namespace_find(space, name, wanted);
    const struct enumerator_owner *owner = name_map_get(&space->enumerators, name);
    return !found && owner && wanted == WANT_ANY ? &owner->named->symbol : found;
}

/* A type that the dialect's library is known to have. */
const struct type *library_type(struct checker *c, const char *name)
{
    struct symbol *symbol = library_find(c->sema, c->dialect, name_of(name), WANT_TYPE);
    return resolve_named_type(c->sema, (struct named_type *)symbol);
}

bool type_is_library(const struct type *type, const char *name)
{
    for (; type; type = type->parent)
        if (type->declaration && type->declaration->symbol.span.file == SOURCE_BUILT_IN &&
            name_is(type->declaration->symbol.name, name))
            return true;
    return false;
}
