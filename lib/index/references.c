/* What each name in a file stands for, and what each expression's type is. */
#include <stdlib.h>

#include "index/index.h"

/* A reference, while it is still known by its place in the parsed text. */
struct found {
    st_reference reference;
    uint32_t start, end, order;
};

struct finder {
    st_index *index;
    struct index_unit *unit;
    VEC(struct found) all;
};

static const st_symbol *address_symbol(st_index *index, struct name name)
{
    struct indexed *address = name_map_get(&index->addresses, name);
    if (address)
        return &address->visible;
    address = ARENA_NEW(&index->arena, struct indexed);
    const char *text = name_to_utf8(&index->arena, name);
    address->visible =
        (st_symbol){.kind = ST_SYMBOL_ADDRESS, .name = text, .path = text, .address = text};
    name_map_add(&index->arena, &index->addresses, name_of(text), address);
    VEC_PUSH(&index->arena, &index->address_list, &address->visible);
    return &address->visible;
}

static void add(struct finder *f, const st_symbol *symbol, st_use use, const st_node *node,
                const st_symbol *within)
{
    const struct source *source = f->unit->syntax->source;
    st_span span = {source->file, node->start, node->end};
    if (node->kind == ST_NODE_NAME) {
        struct name name = node_name(source, node);
        span.start = (uint32_t)(name.text - source->text);
        span.end = span.start + name.length;
    }
    VEC_PUSH(
        f->index->sema->scratch, &f->all,
        {{symbol, use, source_locate(source, span), within}, node->start, node->end, f->all.count});
}

static st_use plain_use(const st_symbol *symbol, const st_node *node)
{
    if (symbol->kind == ST_SYMBOL_ADDRESS)
        return node->role == ST_ROLE_ADDRESS ? ST_USE_NAME : ST_USE_READ;
    bool is_value = symbol->kind == ST_SYMBOL_VARIABLE || symbol->kind == ST_SYMBOL_ENUMERATOR ||
                    symbol->kind == ST_SYMBOL_PROPERTY || symbol->kind == ST_SYMBOL_FUNCTION ||
                    symbol->kind == ST_SYMBOL_METHOD;
    return is_value ? ST_USE_READ : ST_USE_NAME;
}

static void add_mentions(struct finder *f, const struct mentions *mentions, uint32_t first,
                         uint32_t end, const st_symbol *within)
{
    for (uint32_t i = first; i < end && i < mentions->names.count; i++) {
        const struct mention *mention = &mentions->names.items[i];
        const st_symbol *symbol = mention->home
                                      ? index_symbol(f->index, mention->home, mention->symbol)
                                      : address_symbol(f->index, mention->symbol->name);
        if (symbol)
            add(f, symbol, mention->use ? mention->use : plain_use(symbol, mention->node),
                mention->node, within ? within : unit_symbol_around(f->unit, mention->node->start));
    }
}

/* The names of a list follow one another, so the one after `last` is tried first. */
static const st_node *name_node_at(const st_node *node, uint32_t start, const st_node *last)
{
    bool is_next =
        last && last->next && last->next->start == start && last->next->kind == ST_NODE_NAME;
    for (const st_node *part = !node     ? NULL
                               : is_next ? last->next
                                         : node->first;
         part; part = part->next)
        if (part->start == start && part->kind == ST_NODE_NAME)
            return part;
    return NULL;
}

static void add_declarations(struct finder *f)
{
    const symbol_list *symbols = unit_symbols(f->index, f->unit);
    const st_node *name = NULL;
    for (uint32_t i = 0; i < symbols->count; i++) {
        const st_symbol *symbol = symbols->items[i];
        const struct indexed *indexed = indexed_of(symbol);
        name = name_node_at(indexed->node, indexed->start, name);
        st_span span = symbol->name_span;
        st_node plain = {.start = span.start, .end = span.end};
        const char *text = f->unit->syntax->source->text + span.start;
        if (name || name_equal(name_make(text, span.end - span.start), indexed->name))
            add(f, symbol, ST_USE_DECLARATION, name ? name : &plain, symbol->parent);
    }
}

static void add_task_calls(struct finder *f)
{
    const struct syntax *file = f->unit->syntax;
    for (const struct task_file *task = file->task; task; task = task->next) {
        for (uint32_t i = 0; i < task->calls.count; i++) {
            struct task_call call = task->calls.items[i];
            const struct pou *pou = sema_task_program(f->index->sema, file, call.program);
            const st_symbol *program = pou ? index_symbol_of_pou(f->index, pou) : NULL;
            if (program && call.span.end - call.span.start == call.program.length)
                add(f, program, ST_USE_NAME,
                    &(st_node){.start = call.span.start, .end = call.span.end}, NULL);
        }
    }
}

static int by_end(const void *a, const void *b)
{
    const struct found *x = a;
    const struct found *y = b;
    if (x->end != y->end)
        return x->end < y->end ? -1 : 1;
    return (x->order > y->order) - (x->order < y->order);
}

static void keep_last_of_each(struct finder *f)
{
    uint32_t kept = 0;
    qsort(f->all.items, f->all.count, sizeof *f->all.items, by_end);
    for (uint32_t i = 0; i < f->all.count; i++)
        if (i + 1 == f->all.count || f->all.items[i + 1].end != f->all.items[i].end)
            f->all.items[kept++] = f->all.items[i];
    f->all.count = kept;
}

static int by_place(const void *a, const void *b)
{
    return span_compare(&((const st_reference *)a)->span, &((const st_reference *)b)->span);
}

static void find_references(st_index *index, struct index_unit *unit)
{
    if (unit->has_references)
        return;
    unit->has_references = true;
    struct mentions bodies = {.arena = &index->arena};
    uint32_t *ends = ARENA_ARRAY(&index->arena, uint32_t, unit->bodies.count + 1);
    for (uint32_t i = 0; i < unit->bodies.count; i++) {
        sema_mention_body(&bodies, index->sema, unit->bodies.items[i]);
        ends[i + 1] = bodies.names.count;
    }

    struct finder f = {.index = index, .unit = unit};
    const struct mentions *declared = &index->sema->mentions[unit->syntax->source->file];
    unit_symbols(index, unit);
    add_mentions(&f, declared, 0, declared->names.count, NULL);
    for (uint32_t i = 0; i < unit->bodies.count; i++)
        add_mentions(&f, &bodies, ends[i], ends[i + 1],
                     index_symbol_of_pou(index, unit->bodies.items[i]));
    add_declarations(&f);
    add_task_calls(&f);
    if (f.all.count == 0)
        return;
    keep_last_of_each(&f);

    VEC_RESERVE(&index->arena, &unit->references, f.all.count);
    for (uint32_t i = 0; i < f.all.count; i++)
        VEC_PUSH(&index->arena, &unit->references, f.all.items[i].reference);
    if (unit->syntax->source->origins.count > 0)
        qsort(unit->references.items, unit->references.count, sizeof(st_reference), by_place);
    arena_reset(index->sema->scratch);
}

st_status st_index_file_references(st_references *out, st_index *index, uint32_t file,
                                   st_error *error)
{
    *out = (st_references){0};
    INDEX_BEGIN(index, &file, error);
    struct index_unit *unit = &index->files[file];
    find_references(index, unit);
    *out = (st_references){unit->references.items, unit->references.count};
    return ST_OK;
}

static int has_offset(const void *offset, const void *item)
{
    uint32_t wanted = *(const uint32_t *)offset;
    st_span span = ((const st_reference *)item)->span;
    return (wanted > span.end) - (wanted < span.start);
}

const st_reference *unit_reference_at(const struct index_unit *unit, uint32_t offset)
{
    return unit->references.count > 0
               ? bsearch(&offset, unit->references.items, unit->references.count,
                         sizeof(st_reference), has_offset)
               : NULL;
}

st_status st_index_at(const st_reference **out, st_index *index, uint32_t file, uint32_t offset,
                      st_error *error)
{
    st_references all;
    st_status status = st_index_file_references(&all, index, file, error);
    *out = NULL;
    if (status != ST_OK)
        return status;
    const struct index_unit *unit = &index->files[file];
    const struct source *source = unit->syntax->source;
    *out = unit_reference_at(unit, offset);

    /* A reference leaves out SCL's '#' and quotes, but the cursor may be on them. */
    if (!*out && offset < source->length)
        *out = unit_reference_at(unit, offset + (uint32_t)strspn(source->text + offset, "#\""));
    return ST_OK;
}

void gather_references(st_index *index)
{
    for (uint32_t file = 0; !index->has_gathered && file < index->sema->file_count; file++) {
        struct index_unit *unit = &index->files[file];
        find_references(index, unit);
        for (uint32_t i = 0; i < unit->references.count; i++) {
            const st_reference *reference = &unit->references.items[i];
            VEC_PUSH(&index->arena, &indexed_of(reference->symbol)->references, *reference);
        }
    }
    index->has_gathered = true;
}

st_status st_index_references(st_references *out, st_index *index, const st_symbol *symbol,
                              st_error *error)
{
    *out = (st_references){0};
    INDEX_BEGIN(index, NULL, error);
    gather_references(index);
    *out =
        (st_references){indexed_of(symbol)->references.items, indexed_of(symbol)->references.count};
    return ST_OK;
}

static st_references with_direct_uses(st_index *index, st_references own,
                                      const struct indexed *address)
{
    VEC(st_reference) all = {0};
    for (size_t i = 0; i < own.count; i++)
        VEC_PUSH(&index->arena, &all, own.items[i]);
    for (uint32_t i = 0; i < address->references.count; i++)
        if (address->references.items[i].use != ST_USE_NAME)
            VEC_PUSH(&index->arena, &all, address->references.items[i]);
    if (all.count > 1)
        qsort(all.items, all.count, sizeof *all.items, by_place);
    return (st_references){all.items, all.count};
}

st_status st_index_uses(st_references *out, st_index *index, const st_symbol *symbol,
                        st_error *error)
{
    st_status status = st_index_references(out, index, symbol, error);
    if (status != ST_OK || !symbol->address || symbol->kind == ST_SYMBOL_ADDRESS)
        return status;
    INDEX_BEGIN(index, NULL, error);
    const struct indexed *address = name_map_get(&index->addresses, name_of(symbol->address));
    if (address)
        *out = with_direct_uses(index, *out, address);
    return ST_OK;
}

const st_symbol *st_reference_callee(const st_reference *reference)
{
    const st_symbol *symbol = reference->symbol;
    if (symbol->kind == ST_SYMBOL_PROPERTY)
        return reference->use != ST_USE_DECLARATION && reference->within != symbol ? symbol : NULL;
    if (reference->use != ST_USE_CALL)
        return NULL;
    while (symbol && (symbol->kind == ST_SYMBOL_VARIABLE || symbol->kind == ST_SYMBOL_TYPE))
        symbol = symbol->type_symbol;
    return symbol;
}

st_status st_index_tree(const st_node **out, st_index *index, uint32_t file, st_error *error)
{
    st_status status = index_require(index, &file, error);
    *out = status == ST_OK ? index->files[file].syntax->root : NULL;
    return status;
}

static int by_node(const void *a, const void *b)
{
    uintptr_t x = (uintptr_t)((const struct typed_node *)a)->node;
    uintptr_t y = (uintptr_t)((const struct typed_node *)b)->node;
    return (x > y) - (x < y);
}

static const char *type_of(st_index *index, struct index_unit *unit, const st_node *node)
{
    struct mentions *all = &unit->types;
    if (!all->wants_types) {
        *all = (struct mentions){.arena = &index->arena, .wants_types = true};
        for (uint32_t i = 0; i < unit->bodies.count; i++)
            sema_mention_body(all, index->sema, unit->bodies.items[i]);
        if (all->types.count > 0)
            qsort(all->types.items, all->types.count, sizeof *all->types.items, by_node);
    }
    const struct typed_node *found =
        all->types.count > 0 ? bsearch(&(struct typed_node){.node = node}, all->types.items,
                                       all->types.count, sizeof *found, by_node)
                             : NULL;
    return found ? found->type : NULL;
}

st_status st_index_type_of(const char **out, st_index *index, uint32_t file, const st_node *node,
                           st_error *error)
{
    *out = NULL;
    INDEX_BEGIN(index, &file, error);
    *out = type_of(index, &index->files[file], node);
    return ST_OK;
}
