/* How a project hangs together: heirs, instances and IO. */
#include <stdlib.h>

#include "index/index.h"

static const st_symbol *own_member(st_index *index, const struct record *heir, struct name name)
{
    const struct symbol *member = name_map_get(&heir->members, name);
    return member ? index_symbol(index, heir->scope->file, member) : NULL;
}

/* A class may implement an interface's method with one that it inherits from a stranger to it. */
static const st_symbol *member_for(st_index *index, const struct record *heir,
                                   const struct record *owner, struct name name)
{
    const st_symbol *found = own_member(index, heir, name);
    while (!found && heir->base && !record_is_a(heir->base, owner))
        found = own_member(index, heir = heir->base, name);
    return found;
}

static void note_heir(st_index *index, const struct record *ancestor, const struct pou *heir)
{
    if (ancestor->pou)
        VEC_PUSH(&index->arena, &index->heirs[ancestor->pou->id], heir);
}

static void gather_heirs(st_index *index)
{
    index->heirs_count = index->sema->pous.count;
    index->heirs = ARENA_ARRAY(&index->arena, pou_list, index->heirs_count);
    for (uint32_t i = 0; i < index->heirs_count; i++) {
        const struct pou *pou = index->sema->pous.items[i];
        if (!pou->node || pou->is_built_in)
            continue;
        for (const struct record *base = pou->record.base; base; base = base->base)
            note_heir(index, base, pou);
        for (uint32_t j = 0; j < pou->record.interfaces.count; j++)
            note_heir(index, pou->record.interfaces.items[j], pou);
    }
    index->has_heirs = true;
}

st_symbols implementers_of(st_index *index, const st_symbol *symbol)
{
    bool is_member = symbol_is_member(symbol);
    const struct record *owner = indexed_of(is_member ? symbol->parent : symbol)->record;
    if (!index->has_heirs)
        gather_heirs(index);
    if (!owner || !owner->pou || owner->pou->id >= index->heirs_count)
        return (st_symbols){0};

    pou_list heirs = index->heirs[owner->pou->id];
    symbol_list found = {0};
    index->searches++;
    for (uint32_t i = 0; i < heirs.count; i++) {
        const struct pou *pou = heirs.items[i];
        const st_symbol *heir =
            is_member ? member_for(index, &pou->record, owner, indexed_of(symbol)->name)
                      : index_symbol_of_pou(index, pou);
        if (!heir || indexed_of(heir)->search == index->searches)
            continue;
        indexed_of(heir)->search = index->searches;
        VEC_PUSH(&index->arena, &found, heir);
    }
    return (st_symbols){found.items, found.count};
}

st_status st_index_implementers(st_symbols *out, st_index *index, const st_symbol *symbol,
                                st_error *error)
{
    *out = (st_symbols){0};
    INDEX_BEGIN(index, NULL, error);
    *out = implementers_of(index, symbol);
    return ST_OK;
}

static int by_address(const void *a, const void *b)
{
    const st_symbol *x = *(const st_symbol *const *)a;
    const st_symbol *y = *(const st_symbol *const *)b;
    int order = strverscmp(x->address, y->address);
    return order ? order : strcmp(x->path, y->path);
}

st_symbols io_of(st_index *index)
{
    symbol_list found = {0};
    struct name_map taken = {0};
    gather_references(index);
    for (uint32_t file = 0; file < index->sema->file_count; file++) {
        const symbol_list *symbols = unit_symbols(index, &index->files[file]);
        for (uint32_t i = 0; i < symbols->count; i++) {
            if (!symbols->items[i]->address)
                continue;
            VEC_PUSH(&index->arena, &found, symbols->items[i]);
            name_map_add(&index->arena, &taken, name_of(symbols->items[i]->address), index);
        }
    }
    for (uint32_t i = 0; i < index->address_list.count; i++)
        if (!name_map_get(&taken, name_of(index->address_list.items[i]->address)))
            VEC_PUSH(&index->arena, &found, index->address_list.items[i]);
    if (found.count > 1)
        qsort(found.items, found.count, sizeof(st_symbol *), by_address);
    return (st_symbols){found.items, found.count};
}

st_status st_index_io(st_symbols *out, st_index *index, st_error *error)
{
    *out = (st_symbols){0};
    INDEX_BEGIN(index, NULL, error);
    *out = io_of(index);
    return ST_OK;
}

struct walk {
    st_index *index;
    st_instance_visitor *visitor;
    void *context;
};

static bool walk_members(const struct walk *walk, const struct record *record, size_t depth);

static bool walk_instance(const struct walk *walk, const st_symbol *symbol,
                          const struct record *record, size_t depth)
{
    st_walk next = walk->visitor(symbol, depth, walk->context);
    return next == ST_WALK_SKIP ||
           (next == ST_WALK_CONTINUE && walk_members(walk, record, depth + 1));
}

static bool walk_variable(const struct walk *walk, const struct variable *variable, size_t depth)
{
    const struct type *type = variable->type ? type_innermost(variable->type) : &type_error;
    if (type->kind != TYPE_RECORD || !type->holds_instance || type->is_unsound ||
        variable->by_reference || variable->global || depth > MAX_TYPE_DEPTH)
        return true;
    const st_symbol *symbol = index_symbol(walk->index, variable->scope->file, &variable->symbol);
    return !symbol || !symbol->in_source || walk_instance(walk, symbol, type->record, depth);
}

static bool walk_members(const struct walk *walk, const struct record *record, size_t depth)
{
    for (uint32_t i = 0; i < record_variable_count(record); i++) {
        const struct variable *variable = record_variable(record, i);
        if (variable->section != ST_TAG_VAR_GLOBAL && !walk_variable(walk, variable, depth))
            return false;
    }
    return true;
}

static bool is_root(const st_symbol *symbol)
{
    return symbol->kind == ST_SYMBOL_INSTANCE ||
           (symbol->kind == ST_SYMBOL_PROGRAM && !indexed_of(symbol)->record->pou->is_instantiated);
}

static void walk_roots(const struct walk *walk)
{
    const struct sema *sema = walk->index->sema;
    for (uint32_t i = 0; i < sema->globals.count; i++)
        if (!walk_variable(walk, sema->globals.items[i], 0))
            return;
    for (uint32_t file = 0; file < sema->file_count; file++) {
        const symbol_list *symbols = unit_symbols(walk->index, &walk->index->files[file]);
        for (uint32_t i = 0; i < symbols->count; i++) {
            const st_symbol *symbol = symbols->items[i];
            if (is_root(symbol) && !walk_instance(walk, symbol, indexed_of(symbol)->record, 0))
                return;
        }
    }
}

/* The visitor may ask the index too, which sets the escape anew. So all is indexed beforehand. */
st_status st_index_walk_instances(st_index *index, st_instance_visitor *visitor, void *context,
                                  st_error *error)
{
    INDEX_BEGIN(index, NULL, error);
    for (uint32_t file = 0; file < index->sema->file_count; file++)
        unit_symbols(index, &index->files[file]);
    for (uint32_t i = 0; i < index->built_in.count; i++)
        unit_symbols(index, index->built_in.items[i]);
    walk_roots(&(struct walk){index, visitor, context});
    return ST_OK;
}
