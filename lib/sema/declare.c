/* Collecting what a file declares, without resolving any of it. */
#include "sema/checker.h"

struct symbol symbol_at(const struct checker *c, enum symbol_kind kind, const st_node *name)
{
    return (struct symbol){kind, name_at(c, name), span_of(c, name), 0};
}

static void report_duplicate(struct checker *c, const struct symbol *symbol, struct symbol *earlier)
{
    bool overloads = symbol->kind == SYMBOL_POU && earlier->kind == SYMBOL_POU &&
                     pou_is_routine((struct pou *)earlier);
    if (overloads)
        ((struct pou *)earlier)->is_overloaded = true;
    st_diag *diag = report(c, DIAG_DUPLICATE_NAME, symbol->span, "'%.*s' is already declared",
                           NAME_ARGS(symbol->name));
    diag_note(diag, earlier->span, "'%.*s' is declared here", NAME_ARGS(earlier->name));
    if (symbol->name.length == earlier->name.length &&
        memcmp(symbol->name.text, earlier->name.text, symbol->name.length) != 0)
        diag_help(diag, "names ignore case");
    else if (overloads)
        diag_help(diag, "libst does not support overloading");
}

bool declare_symbol(struct checker *c, struct name_map *map, struct symbol *symbol)
{
    struct symbol *earlier = name_map_add(c->sema->arena, map, symbol->name, symbol);
    if (earlier)
        report_duplicate(c, symbol, earlier);
    return !earlier;
}

/* Types and POUs share their names, though a variable may have a type's. */
static void declare_element(struct checker *c, struct symbol *symbol)
{
    struct namespace *space = c->scope->space;
    bool is_type = symbol->kind == SYMBOL_TYPE;
    struct symbol *other = name_map_get(is_type ? &space->values : &space->types, symbol->name);
    if (other && other->kind != SYMBOL_VARIABLE)
        report_duplicate(c, symbol, other);
    else if (is_type && type_built_in(c, symbol->name) &&
             !dialect_allows(c->dialect, EXTENSION_VENDOR_NAME))
        report(c, DIAG_DUPLICATE_NAME, symbol->span, "'%.*s' is an elementary type",
               NAME_ARGS(symbol->name));
    else
        declare_symbol(c, is_type ? &space->types : &space->values, symbol);
}

static const st_node *declared_name(struct checker *c, const st_node *node)
{
    const st_node *name = node_child(node, ST_ROLE_NAME);
    if (name && name->kind == ST_NODE_NAME)
        return name;
    c->sema->lost_declarations = true;
    return NULL;
}

static uint32_t pack_mode(const struct checker *c, uint32_t offset)
{
    struct name mode;
    if (!syntax_attribute(&mode, c->scope->file, offset, "pack_mode") || mode.length != 1)
        return 0;
    return mode.text[0] == '2' ? 2 : mode.text[0] == '4' ? 4 : mode.text[0] == '8' ? 8 : 1;
}

struct type *declare_record(struct checker *c, struct record *record, const st_node *node,
                            const char *name)
{
    struct type *type = ARENA_NEW(c->sema->arena, struct type);
    *type = (struct type){.kind = TYPE_RECORD, .name = name, .record = record};
    record->scope = c->scope;
    record->node = node;
    record->type = type;
    record->id = c->sema->records.count;
    VEC_PUSH(c->sema->arena, &c->sema->records, record);
    return type;
}

struct type *declare_struct(struct checker *c, const st_node *node, const char *name)
{
    struct record *record = ARENA_NEW(c->sema->arena, struct record);
    struct type *type = declare_record(c, record, node, name);
    record->overlaps = record->is_union = node->tag != ST_TAG_STRUCT;
    c->sema->shows_bytes |= record->is_union;
    declare_variables(c, record, node);
    return type;
}

/* Lets the values be named without their type. */
void declare_enumerators(struct checker *c, struct named_type *named, const st_node *node)
{
    const struct scope *scope = c->scope;
    while (!scope->space)
        scope = scope->parent;
    FOR_EACH_CHILD (item, node) {
        const st_node *name = item->kind == ST_NODE_ENUM_ITEM ? item->first : NULL;
        if (!name || name->kind != ST_NODE_NAME)
            continue;
        struct enumerator_owner *owner = ARENA_NEW(c->sema->arena, struct enumerator_owner);
        owner->named = named;
        struct enumerator_owner *first =
            name_map_add(c->sema->arena, &scope->space->enumerators, name_at(c, name), owner);
        if (first) {
            owner->next = first->next;
            first->next = owner;
        }
    }
}

static struct named_type *declare_named_type(struct checker *c, struct symbol symbol,
                                             const st_node *node)
{
    struct named_type *named = ARENA_NEW(c->sema->arena, struct named_type);
    *named = (struct named_type){.symbol = symbol, .scope = c->scope, .node = node};
    named->symbol.kind = SYMBOL_TYPE;
    declare_element(c, &named->symbol);
    return named;
}

static bool has_attribute(const struct checker *c, const st_node *block, const st_node *node,
                          const char *name)
{
    return syntax_attribute(NULL, c->scope->file, node->start, name) ||
           syntax_attribute(NULL, c->scope->file, block->start, name);
}

static void declare_type(struct checker *c, const st_node *block, const st_node *node)
{
    const st_node *name = declared_name(c, node);
    if (!name)
        return;
    struct named_type *named = declare_named_type(c, symbol_at(c, SYMBOL_TYPE, name), node);
    VEC_PUSH(c->sema->arena, &c->sema->types, named);
    named->is_strict = has_attribute(c, block, node, "strict");
    named->is_qualified_only = has_attribute(c, block, node, "qualified_only");
    named->converts_to_name = has_attribute(c, block, node, "to_string");
    named->is_creatable = has_attribute(c, block, node, "enable_dynamic_creation");
    named->is_generic =
        c->source->file == SOURCE_BUILT_IN && has_attribute(c, block, node, "generic");

    const st_node *spec = node_child(node, ST_ROLE_TYPE);
    if (spec && spec->kind == ST_NODE_ENUM_TYPE &&
        name_map_get(&c->scope->space->types, named->symbol.name) == named)
        declare_enumerators(c, named, spec);
    if (!spec || spec->kind != ST_NODE_STRUCT_TYPE)
        return;

    /* A structure exists before its members are resolved, so that they can point to it. */
    struct type *type = declare_struct(c, spec, name_to_utf8(c->sema->arena, named->symbol.name));
    type->declaration = named;
    type->record->base_path = node_child(node, ST_ROLE_BASE);
    type->record->pack = pack_mode(c, node->start);
    if (!type->record->pack)
        type->record->pack = pack_mode(c, block->start);
    named->type = type;
    named->state = RESOLVED;
}

void track_usings(struct checker *c, struct scope *scope)
{
    FOR_EACH_CHILD (item, scope->holder) {
        if (item->kind == ST_NODE_USING) {
            VEC_PUSH(c->sema->arena, &c->sema->scopes, scope);
            return;
        }
    }
}

/* A POU, under a name that need not be the one in its text. */
void declare_as(struct checker *c, const st_node *node, struct symbol symbol)
{
    struct pou *pou = declare_pou(c, node, symbol, false);
    if (!pou_is_class(pou) && pou->kind != ST_NODE_INTERFACE) {
        declare_element(c, &pou->symbol);
        return;
    }
    struct named_type *named = declare_named_type(c, pou->symbol, node);
    named->type = pou->record.type;
    named->state = named->initial_state = RESOLVED;
    named->is_creatable = has_attribute(c, node, node, "enable_dynamic_creation");
    ((struct type *)named->type)->declaration = named;
}

struct scope *open_scope(struct checker *c, const st_node *holder, struct namespace *space)
{
    struct scope *scope = ARENA_NEW(c->sema->arena, struct scope);
    *scope = (struct scope){.parent = c->scope,
                            .file = c->scope->file,
                            .package = c->scope->package,
                            .space = space,
                            .holder = holder};
    return scope;
}

/* NAMESPACE A.B is B inside A. A namespace may be opened any number of times. */
static struct scope *open_namespace(struct checker *c, const st_node *path)
{
    struct checker outer = *c;
    const st_node *name = path;
    if (path->kind == ST_NODE_MEMBER) {
        outer.scope = open_namespace(c, path->first);
        name = path->first->next;
    }
    if (!outer.scope || name->kind != ST_NODE_NAME)
        return NULL;

    struct name_map *spaces = &outer.scope->space->spaces;
    struct namespace *space = name_map_get(spaces, name_at(c, name));
    if (!space) {
        space = ARENA_NEW(c->sema->arena, struct namespace);
        space->symbol = symbol_at(c, SYMBOL_NAMESPACE, name);
        declare_symbol(c, spaces, &space->symbol);
        VEC_PUSH(c->sema->arena, &c->sema->spaces, space);
    }
    mention(c, name, &space->symbol);
    return open_scope(&outer, NULL, space);
}

static void declare_namespace(struct checker *c, const st_node *node)
{
    const st_node *path = node_child(node, ST_ROLE_NAME);
    struct scope *scope = path ? open_namespace(c, path) : NULL;
    c->sema->lost_declarations |= path && path->repaired;
    if (!scope) {
        c->sema->lost_declarations = true;
        scope = open_scope(c, NULL, c->scope->space);
    }
    scope->holder = node;
    track_usings(c, scope);
    struct checker inner = *c;
    inner.scope = scope;
    declare_items(&inner, node);
}

void declare_items(struct checker *c, const st_node *holder)
{
    FOR_EACH_CHILD (item, holder) {
        if (item->role != ST_ROLE_ITEM || item->kind == ST_NODE_USING)
            continue;
        switch (item->kind) {
        case ST_NODE_NAMESPACE:
            declare_namespace(c, item);
            break;
        case ST_NODE_TYPE_BLOCK:
            c->sema->lost_declarations |= item->repaired;
            FOR_EACH_CHILD (type, item)
                declare_type(c, item, type);
            break;
        case ST_NODE_VAR_BLOCK:
            if (item->tag == ST_TAG_VAR_CONFIG && dialect_allows(c->dialect, EXTENSION_GLOBAL_LIST))
                VEC_PUSH(c->sema->arena, &c->sema->loose_settings, open_scope(c, item, NULL));
            else
                declare_global_list(c, item);
            break;
        case ST_NODE_DATA_BLOCK:
            if (declared_name(c, item))
                declare_data_block(c, item);
            break;
        case ST_NODE_CONFIGURATION:
            if (declared_name(c, item))
                declare_configuration(c, item);
            break;
        case ST_NODE_ERROR:
            c->sema->lost_declarations = true;
            break;
        default:
            if (declared_name(c, item))
                declare_as(c, item, symbol_at(c, SYMBOL_POU, declared_name(c, item)));
        }
    }
}

void declare_file(struct sema *sema, const struct syntax *file)
{
    struct scope *scope = file_scope(sema, file);
    struct checker c = checker_in(sema, scope);
    track_usings(&c, scope);
    declare_items(&c, file->root);
}
