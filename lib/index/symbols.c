/* A file's declarations as symbols. */
#include <stdlib.h>

#include "index/index.h"

struct builder {
    st_index *index;
    struct arena *arena;
    struct index_unit *unit;
};

static const char *dotted(struct arena *arena, const char *outer, const char *name)
{
    char *path = arena_alloc(arena, strlen(outer) + strlen(name) + sizeof ".");
    stpcpy(stpcpy(stpcpy(path, outer), "."), name);
    return path;
}

static const char *space_prefix(struct arena *arena, const struct scope *scope)
{
    if (!scope)
        return "";
    const char *outer = space_prefix(arena, scope->parent);

    /* In NAMESPACE A.B only B has a holder. One that has lost its name stays in the outer space. */
    if (!scope->space || !scope->parent || scope->space == scope->parent->space ||
        (scope->holder && scope->holder->kind != ST_NODE_NAMESPACE))
        return outer;
    struct name name = scope->space->symbol.name;
    return arena_printf(arena, "%s%s.", outer, name_to_utf8(arena, name));
}

static struct indexed *add(struct builder *b, st_symbol_kind kind, const struct symbol *symbol,
                           const st_node *node, const struct indexed *parent)
{
    const struct syntax *file = b->unit->syntax;
    struct indexed *added = ARENA_NEW(b->arena, struct indexed);
    st_symbol *visible = &added->visible;
    *added = (struct indexed){
        .name = symbol->name, .start = symbol->span.start, .node = node, .home = file};
    visible->kind = kind;
    visible->name = visible->path = name_to_utf8(b->arena, symbol->name);
    if (parent) {
        visible->parent = &parent->visible;
        visible->path = dotted(b->arena, parent->visible.path, visible->name);
    }
    visible->comment = node ? declaration_comment(b->arena, file, node) : NULL;
    visible->in_source = symbol->span.file != SOURCE_BUILT_IN;
    if (visible->in_source) {
        visible->name_span = source_locate(file->source, symbol->span);
        visible->span =
            node ? source_locate(file->source, (st_span){symbol->span.file, node->start, node->end})
                 : visible->name_span;
    }
    VEC_PUSH(b->arena, &b->unit->symbols, visible);
    return added;
}

static void qualify(struct builder *b, struct indexed *symbol, const struct scope *scope)
{
    const char *prefix = symbol->visible.parent ? "" : space_prefix(b->arena, scope);
    if (*prefix)
        symbol->visible.path = arena_printf(b->arena, "%s%s", prefix, symbol->visible.name);
}

static void set_type(struct builder *b, struct indexed *symbol, const struct type *type)
{
    if (!type || type->kind == TYPE_ERROR)
        return;
    symbol->type = type;
    const char *spelling = type_spelling(b->arena, type);
    symbol->visible.type = arena_strdup(b->arena, spelling);
    VEC_PUSH(b->arena, &b->index->untyped, symbol);
}

static void add_variables(struct builder *b, const struct record *record,
                          const struct indexed *parent);

static bool is_inside(const struct builder *b, const struct scope *scope, const st_node *node,
                      const struct indexed *owner)
{
    return scope->file == b->unit->syntax && node->start >= owner->node->start &&
           node->end <= owner->node->end;
}

static const struct type *innermost(const struct type *whole)
{
    const struct type *type = whole;
    while (type && type->element && (!type->declaration || type == whole))
        type = type->element == type ? NULL : type->element;
    return type;
}

/* The structure that is spelled out in the owner's declaration, or NULL. */
static struct record *own_record(const struct builder *b, const struct type *whole,
                                 const struct indexed *owner)
{
    const struct type *type = innermost(whole);
    return type && type->kind == TYPE_RECORD && !type->record->pou &&
                   is_inside(b, type->record->scope, type->record->node, owner)
               ? type->record
               : NULL;
}

/* The members or values of a type that is spelled out in the owner's declaration. */
static void add_parts(struct builder *b, const struct type *whole, const struct indexed *owner)
{
    if (owner->record)
        add_variables(b, owner->record, owner);
    const struct type *type = innermost(whole);
    const struct enumeration *values = type && type->kind == TYPE_ENUM ? type->enumeration : NULL;
    if (!values || !is_inside(b, values->scope, values->node, owner))
        return;
    const st_node *item = values->node->first;
    for (uint32_t i = 0; i < values->count; i++) {
        while (item && item->end < values->items[i].symbol.span.end)
            item = item->next;
        add(b, ST_SYMBOL_ENUMERATOR, &values->items[i].symbol, item, owner)->visible.constant =
            true;
    }
}

/* The variables of a list such as `a, b : STRUCT` share their parts, which the first one gets. */
static const struct type *type_with_parts(const struct variable *variable)
{
    return variable->first_of_list ? NULL : variable->type;
}

/* NULL if the file's text does not declare it. */
static struct indexed *add_variable_head(struct builder *b, const struct variable *variable,
                                         const struct indexed *parent)
{
    const st_node *node = variable->node;
    bool is_declared = node && (node->kind == ST_NODE_VAR_DECL || node->kind == ST_NODE_DATA_BLOCK);
    bool is_hidden = variable->is_hidden && variable->section != ST_TAG_VAR_INST;
    if (!is_declared || is_hidden || variable->global || variable->scope->file != b->unit->syntax)
        return NULL;
    struct indexed *added = add(b, ST_SYMBOL_VARIABLE, &variable->symbol, node, parent);
    qualify(b, added, variable->scope);
    if (variable->list && !parent)
        added->visible.path = dotted(b->arena, name_to_utf8(b->arena, variable->list->symbol.name),
                                     added->visible.name);
    added->visible.section = variable->section;
    added->visible.constant = variable->is_constant;
    added->visible.address = variable_address(b->arena, variable);
    set_type(b, added, variable->type);
    added->record = own_record(b, type_with_parts(variable), added);
    return added;
}

static void add_variable(struct builder *b, const struct variable *variable,
                         const struct indexed *parent)
{
    const struct indexed *added = add_variable_head(b, variable, parent);
    if (added)
        add_parts(b, type_with_parts(variable), added);
}

static void add_variables(struct builder *b, const struct record *record,
                          const struct indexed *parent)
{
    for (uint32_t i = 0; i < record->variables.count; i++)
        if (record->variables.items[i]->section != ST_TAG_VAR_INST)
            add_variable(b, record->variables.items[i], parent);

    /* A method's VAR_INST is stored in its block. */
    for (uint32_t i = 0; record->pou && record->pou->owner && i < record->names.capacity; i++) {
        const struct variable *variable = record->names.entries[i].value;
        if (variable && variable->section == ST_TAG_VAR_INST)
            add_variable(b, variable, parent);
    }
}

/* Returns its node. The search for that goes on from `earlier`, the last one's, unless that is
 * NULL. */
static const st_node *add_property(struct builder *b, const struct property *property,
                                   struct indexed *owner, const st_node *earlier)
{
    const struct pou *accessors[] = {property->getter, property->setter};
    const st_node *node =
        earlier && earlier->start <= property->symbol.span.start ? earlier : owner->node->first;
    while (node && (node->kind != ST_NODE_PROPERTY || node->end < property->symbol.span.end))
        node = node->next;
    struct indexed *added = add(b, ST_SYMBOL_PROPERTY, &property->symbol, node, owner);
    for (size_t i = 0; i < COUNT_OF(accessors); i++) {
        if (!accessors[i])
            continue;
        const struct variable *value =
            name_map_get(&accessors[i]->record.names, property->symbol.name);
        if (value && !added->type)
            set_type(b, added, value->type);
        add_variables(b, &accessors[i]->record, added);
    }
    return node;
}

static st_symbol_kind kind_of(const struct pou *pou)
{
    switch (pou->kind) {
    case ST_NODE_PROGRAM:
        return ST_SYMBOL_PROGRAM;
    case ST_NODE_FUNCTION_BLOCK:
        return ST_SYMBOL_FUNCTION_BLOCK;
    case ST_NODE_CLASS:
        return ST_SYMBOL_CLASS;
    case ST_NODE_INTERFACE:
        return ST_SYMBOL_INTERFACE;
    case ST_NODE_METHOD:
        return ST_SYMBOL_METHOD;
    case ST_NODE_ACTION:
        return ST_SYMBOL_ACTION;
    case ST_NODE_CONFIGURATION:
        return ST_SYMBOL_CONFIGURATION;
    default:
        return ST_SYMBOL_FUNCTION;
    }
}

static struct indexed *add_pou_head(struct builder *b, struct pou *pou,
                                    const struct indexed *parent)
{
    struct indexed *added = add(b, kind_of(pou), &pou->symbol, pou->node, parent);
    qualify(b, added, &pou->scope);
    added->record = &pou->record;
    set_type(b, added, pou->result ? pou->result->type : NULL);
    return added;
}

static void add_pou_parts(struct builder *b, const struct pou *pou, struct indexed *added)
{
    node_prefetch_parts(b->unit->syntax->source, pou->node, false);
    add_variables(b, &pou->record, added);
    const st_node *last_property = NULL;
    for (uint32_t i = 0; i < pou->record.member_list.count; i++) {
        struct symbol *member = pou->record.member_list.items[i];
        if (member->kind == SYMBOL_PROPERTY)
            last_property = add_property(b, (struct property *)member, added, last_property);
        else
            add_pou_parts(b, (struct pou *)member, add_pou_head(b, (struct pou *)member, added));
    }
    for (uint32_t i = 0; i < pou->instances.count; i++) {
        const struct instance *instance = pou->instances.items[i];
        if (!instance->node)
            continue;
        struct symbol named = instance->symbol;
        const st_node *name = node_child(instance->node, ST_ROLE_NAME);
        named.span = (st_span){named.span.file, name->start, name->end};
        struct indexed *program = add(b, ST_SYMBOL_INSTANCE, &named, instance->node, added);
        program->record = &instance->program->record;
        set_type(b, program, instance->program->record.type);
    }
}

static struct indexed *add_type_head(struct builder *b, const struct named_type *named)
{
    struct indexed *added = add(b, ST_SYMBOL_TYPE, &named->symbol, named->node, NULL);
    qualify(b, added, named->scope);
    set_type(b, added, named->type ? named->type->parent : NULL);
    added->record = own_record(b, named->type, added);
    return added;
}

st_span name_attribute(const st_symbol *symbol)
{
    enum { LONGEST_PROLOG = 16 << 10 };
    static const char root[] = "<TcPlcObject";
    static const char key[] = " Name=\"";
    struct name name = indexed_of(symbol)->name;
    const char *text = indexed_of(symbol)->home->source->text;
    if (symbol->kind == ST_SYMBOL_VARIABLE || symbol->kind == ST_SYMBOL_ENUMERATOR ||
        !memmem(text, strnlen(text, LONGEST_PROLOG), root, sizeof root - 1))
        return (st_span){0};
    for (uint32_t at = symbol->name_span.start; at-- > 0;) {
        if (strncmp(text + at, key, sizeof key - 1) != 0)
            continue;
        uint32_t start = at + sizeof key - 1;
        if (start != symbol->name_span.start &&
            name_equal(name_make(text + start, strcspn(text + start, "\"")), name))
            return (st_span){symbol->name_span.file, start, start + name.length};
        break;
    }
    return (st_span){0};
}

static struct indexed *add_namespace(struct builder *b, const struct symbol *symbol)
{
    struct indexed *added = add(b, ST_SYMBOL_NAMESPACE, symbol, NULL, NULL);

    /* TwinCAT names a list of globals nowhere else. */
    st_span attribute = name_attribute(&added->visible);
    if (attribute.end > 0)
        added->visible.name_span = attribute;
    return added;
}

static struct indexed *head_of(struct builder *b, struct top_level *declared)
{
    const struct symbol *symbol = declared->symbol;
    if (declared->head)
        return declared->head;
    if (symbol->kind == SYMBOL_POU)
        declared->head = add_pou_head(b, (struct pou *)symbol, NULL);
    else if (symbol->kind == SYMBOL_TYPE)
        declared->head = add_type_head(b, (const struct named_type *)symbol);
    else if (symbol->kind == SYMBOL_VARIABLE)
        declared->head = add_variable_head(b, (const struct variable *)symbol, NULL);
    else
        declared->head = add_namespace(b, symbol);
    return declared->head;
}

static int by_start(const void *a, const void *b)
{
    uint32_t x = indexed_of(*(const st_symbol *const *)a)->start;
    uint32_t y = indexed_of(*(const st_symbol *const *)b)->start;
    return (x > y) - (x < y);
}

static void build(st_index *index, struct index_unit *unit)
{
    struct builder b = {index, &index->arena, unit};
    unit->has_symbols = true;
    for (uint32_t i = 0; i < unit->declared.count; i++) {
        const struct symbol *symbol = unit->declared.items[i].symbol;
        struct indexed *head = head_of(&b, &unit->declared.items[i]);
        if (!head || !head->node)
            continue;
        if (symbol->kind == SYMBOL_POU)
            add_pou_parts(&b, (const struct pou *)symbol, head);
        else if (symbol->kind == SYMBOL_TYPE)
            add_parts(&b, ((const struct named_type *)symbol)->type, head);
        else if (symbol->kind == SYMBOL_VARIABLE)
            add_parts(&b, type_with_parts((const struct variable *)symbol), head);
    }
    if (unit->symbols.count > 1)
        qsort(unit->symbols.items, unit->symbols.count, sizeof(st_symbol *), by_start);
}

/* The number of symbols whose names start at or before the offset. */
static uint32_t count_up_to(const struct index_unit *unit, uint32_t offset)
{
    uint32_t low = 0;
    uint32_t high = unit->symbols.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (indexed_of(unit->symbols.items[middle])->start <= offset)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static int by_declared_start(const void *a, const void *b)
{
    uint32_t x = ((const struct top_level *)a)->symbol->span.start;
    uint32_t y = ((const struct top_level *)b)->symbol->span.start;
    return (x > y) - (x < y);
}

/* NULL unless the symbol is at the unit's top level. */
static struct indexed *find_head(st_index *index, struct index_unit *unit,
                                 const struct symbol *symbol)
{
    struct top_level *all = unit->declared.items;
    if (!all)
        return NULL;
    if (!unit->is_sorted)
        qsort(all, unit->declared.count, sizeof *all, by_declared_start);
    unit->is_sorted = true;
    struct top_level *found = bsearch(&(struct top_level){.symbol = symbol}, all,
                                      unit->declared.count, sizeof *all, by_declared_start);
    return found && name_equal(found->symbol->name, symbol->name)
               ? head_of(&(struct builder){index, &index->arena, unit}, found)
               : NULL;
}

static const st_symbol *find(st_index *index, const struct syntax *home,
                             const struct symbol *symbol)
{
    struct index_unit *unit = index_unit_of(index, home);
    struct indexed *head = unit->has_symbols ? NULL : find_head(index, unit, symbol);
    if (head)
        return &head->visible;
    if (!unit->has_symbols)
        build(index, unit);
    const st_symbol *found = NULL;
    for (uint32_t i = count_up_to(unit, symbol->span.start); i-- > 0;) {
        const struct indexed *candidate = indexed_of(unit->symbols.items[i]);
        if (candidate->start != symbol->span.start)
            break;
        if (name_equal(candidate->name, symbol->name))
            found = &candidate->visible;
    }
    return found;
}

static const st_symbol *find_type(st_index *index, const struct type *type)
{
    while (!type->declaration && type->element)
        type = type->element;
    if (type->declaration)
        return find(index, type->declaration->scope->file, &type->declaration->symbol);
    const struct pou *pou = type->record ? type->record->pou : NULL;
    return pou ? find(index, pou->scope.file, &pou->symbol) : NULL;
}

/* A type may lie in another file, whose symbols have types too. A list keeps the stack flat. */
static void find_types(st_index *index)
{
    while (index->untyped.count > 0) {
        struct indexed *symbol = index->untyped.items[--index->untyped.count];
        symbol->visible.type_symbol = find_type(index, symbol->type);
    }
}

const symbol_list *unit_symbols(st_index *index, struct index_unit *unit)
{
    if (!unit->has_symbols)
        build(index, unit);
    find_types(index);
    return &unit->symbols;
}

const st_symbol *index_symbol(st_index *index, const struct syntax *home,
                              const struct symbol *symbol)
{
    const st_symbol *found = find(index, home, symbol);
    find_types(index);
    return found;
}

const st_symbol *index_symbol_of_pou(st_index *index, const struct pou *pou)
{
    return index_symbol(index, pou->scope.file, &pou->symbol);
}

const st_symbol *unit_symbol_around(const struct index_unit *unit, uint32_t offset)
{
    uint32_t count = count_up_to(unit, offset);
    const st_symbol *symbol = count > 0 ? unit->symbols.items[count - 1] : NULL;
    while (symbol && (!indexed_of(symbol)->node || offset >= indexed_of(symbol)->node->end))
        symbol = symbol->parent;
    return symbol;
}

st_status st_index_symbols(st_symbols *out, st_index *index, uint32_t file, st_error *error)
{
    *out = (st_symbols){0};
    INDEX_BEGIN(index, &file, error);
    const symbol_list *symbols = unit_symbols(index, &index->files[file]);
    *out = (st_symbols){symbols->items, symbols->count};
    return ST_OK;
}
