/* Declaring a POU, with its methods, properties and actions. */
#include "sema/checker.h"

static struct pou *new_pou(struct sema *sema, st_node_kind kind, struct symbol symbol,
                           const struct scope *parent)
{
    struct pou *pou = ARENA_NEW(sema->arena, struct pou);
    pou->symbol = symbol;
    pou->symbol.kind = SYMBOL_POU;
    pou->kind = kind;
    pou->scope = (struct scope){
        .parent = parent, .file = parent->file, .package = parent->package, .pou = pou};
    pou->is_built_in = parent->file->source->file == SOURCE_BUILT_IN;
    pou->record.pou = pou;
    pou->id = sema->pous.count;
    VEC_PUSH(sema->arena, &sema->pous, pou);
    return pou;
}

/* It has no text and no variables, and takes its name and its place from `like`. */
struct pou *pou_made_up(struct sema *sema, st_node_kind kind, const struct record *like)
{
    const struct source *source = like->scope->file->source;
    struct symbol symbol = {.span = {source->file, like->node->start, like->node->end}};
    struct pou *pou = new_pou(sema, kind, like->pou ? like->pou->symbol : symbol, like->scope);
    pou->record.type = like->type;
    pou->is_checked = true;
    return pou;
}

static void apply_modifiers(struct pou *pou, const st_node *node)
{
    for (const st_node *part = node->first; part && part->kind == ST_NODE_MODIFIER;
         part = part->next) {
        if (part->tag >= ST_TAG_PUBLIC && part->tag <= ST_TAG_INTERNAL)
            pou->access = part->tag;
        pou->is_abstract |= part->tag == ST_TAG_ABSTRACT;
        pou->is_final |= part->tag == ST_TAG_FINAL;
    }
}

static struct pou *begin_pou(struct checker *c, st_node_kind kind, const st_node *node,
                             struct symbol symbol, struct pou *owner)
{
    struct arena *arena = c->sema->arena;
    node_prefetch_parts(c->source, node, false);
    struct pou *pou = new_pou(c->sema, kind, symbol, c->scope);
    pou->node = pou->scope.holder = node;
    pou->owner = owner;
    pou->is_signature =
        pou->is_built_in && syntax_attribute(NULL, c->scope->file, node->start, "signature_only");
    track_usings(c, &pou->scope);

    const char *name = name_to_utf8(arena, symbol.name);
    struct checker inner = *c;
    inner.scope = &pou->scope;
    struct type *type =
        declare_record(&inner, &pou->record, node,
                       owner ? arena_printf(arena, "%s.%s", owner->record.type->name, name) : name);
    if (kind == ST_NODE_INTERFACE) {
        *type = type_udint;
        type->kind = TYPE_INTERFACE;
        type->name = name;
        type->record = &pou->record;
    }
    return pou;
}

/* Whether the parser repaired the POU's header, or dropped text between its parts. */
static bool lost_text(const st_node *node)
{
    bool is_explained = false;
    FOR_EACH_CHILD (part, node) {
        if (part->repaired && part->role != ST_ROLE_ITEM && part->role != ST_ROLE_BODY)
            return true;
        is_explained |= part->repaired;
    }
    return node->repaired && !is_explained;
}

static void declare_sections(struct checker *c, struct pou *pou, const st_node *holder)
{
    struct checker inner = *c;
    inner.scope = &pou->scope;
    FOR_EACH_CHILD (item, holder)
        if (item->kind == ST_NODE_VAR_BLOCK)
            declare_variables(&inner, &pou->record, item);
}

/* For an accessor, `header` is the property. */
static struct pou *declare_routine(struct checker *c, st_node_kind kind, const st_node *node,
                                   const st_node *header)
{
    struct pou *owner = c->scope->pou;
    struct symbol symbol = symbol_at(c, SYMBOL_POU, node_child(header, ST_ROLE_NAME));
    struct pou *pou = begin_pou(c, kind, node, symbol, owner);
    bool in_interface = owner->kind == ST_NODE_INTERFACE;
    pou->is_copy = owner->is_copy;
    pou->record.is_partial = lost_text(node);
    pou->is_signature |= owner->is_signature;
    pou->is_abstract = in_interface;
    pou->access = c->dialect->methods_are_protected && !in_interface && kind == ST_NODE_METHOD
                      ? ST_TAG_PROTECTED
                      : ST_TAG_PUBLIC;
    apply_modifiers(pou, header);
    apply_modifiers(pou, node);
    if (header != node)
        declare_sections(c, pou, header);
    declare_sections(c, pou, node);

    struct checker inner = *c;
    inner.scope = &pou->scope;
    declare_implicit_variables(&inner, pou, header);
    return pou;
}

static struct symbol *declare_property(struct checker *c, const st_node *node)
{
    struct property *property = ARENA_NEW(c->sema->arena, struct property);
    property->symbol = symbol_at(c, SYMBOL_PROPERTY, node_child(node, ST_ROLE_NAME));
    FOR_EACH_CHILD (item, node) {
        if (item->kind != ST_NODE_GETTER && item->kind != ST_NODE_SETTER)
            continue;
        struct pou **slot = item->kind == ST_NODE_GETTER ? &property->getter : &property->setter;
        if (*slot)
            report(c, DIAG_DUPLICATE_NAME, span_of(c, item),
                   "the property has this accessor already");
        else
            *slot = declare_routine(c, item->kind, item, node);
    }
    bool is_promise =
        c->scope->pou->kind == ST_NODE_INTERFACE || node_modifier(node, ST_TAG_ABSTRACT);
    if (!property->getter && !property->setter && is_promise) {
        property->getter = declare_routine(c, ST_NODE_GETTER, node, node);
        property->setter = declare_routine(c, ST_NODE_SETTER, node, node);
        property->getter->is_optional = property->setter->is_optional = true;
    }
    return &property->symbol;
}

static void declare_member(struct checker *c, struct pou *owner, const st_node *node)
{
    const st_node *name = node_child(node, ST_ROLE_NAME);
    bool is_property = node->kind == ST_NODE_PROPERTY;
    if (!name || name->kind != ST_NODE_NAME || (is_property && !node_child(node, ST_ROLE_TYPE))) {
        owner->record.is_partial = true;
        return;
    }
    owner->record.is_partial |= lost_text(node);
    struct symbol *member = is_property ? declare_property(c, node)
                                        : &declare_routine(c, node->kind, node, node)->symbol;
    struct record *record = &owner->record;
    struct name_map *names =
        name_map_get(&record->names, member->name) ? &record->names : &record->members;
    if (declare_symbol(c, names, member))
        VEC_PUSH(c->sema->arena, &record->member_list, member);
}

/* The POU is not yet known by its name. An organisation block is a PROGRAM. */
struct pou *declare_pou(struct checker *c, const st_node *node, struct symbol symbol, bool is_copy)
{
    st_node_kind kind = node->kind == ST_NODE_ORGANIZATION_BLOCK ? ST_NODE_PROGRAM : node->kind;
    struct pou *pou = begin_pou(c, kind, node, symbol, NULL);
    pou->is_copy = is_copy;
    if (kind == ST_NODE_CONFIGURATION)
        return pou;

    apply_modifiers(pou, node);
    pou->record.is_partial = lost_text(node);
    if (pou_is_class(pou))
        pou->record.base_path = node_child(node, ST_ROLE_BASE);
    declare_sections(c, pou, node);
    struct checker inner = *c;
    inner.scope = &pou->scope;
    FOR_EACH_CHILD (item, node)
        if (item->kind >= ST_NODE_METHOD && item->kind <= ST_NODE_ACTION)
            declare_member(&inner, pou, item);
    declare_implicit_variables(&inner, pou, node);
    if (node->kind == ST_NODE_ORGANIZATION_BLOCK)
        declare_start_information(&inner, pou);
    return pou;
}
