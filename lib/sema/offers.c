/* The names that may be written at a place. Each candidate is put to the analyzer, so that what is
 * offered is what would check. */
#include "sema/checker.h"
#include "sema/judge.h"

struct offerer {
    offer_list *out;
    struct arena *arena;
    struct checker c;
    const char *qualifier;
    struct name prefix;
    struct name_map seen;
    VEC(struct name) candidates;
};

/* NULL if the text is no expression. */
static const st_node *parse_text(struct snippet *s, struct sema *sema, struct arena *arena,
                                 const struct scope *scope, const char *text)
{
    snippet_parse(s, sema, arena, scope, CONDITION_PREFIX, text, "THEN END_IF;");
    const st_node *branch = s->node ? s->node->first->first : NULL;
    return branch ? branch->first : NULL;
}

/* NULL if the text is wrong there. */
static struct expr *try_text(struct mentions *mentions, struct sema *sema,
                             const struct scope *scope, const char *text)
{
    struct snippet s;
    const st_node *node = parse_text(&s, sema, mentions->arena, scope, text);
    if (!node)
        return NULL;
    uint32_t binding_count = sema->bindings.count;
    s.c.mentions = mentions;
    struct expr *expr = check_qualifier(&s.c, node);
    if (sema->checked_pous < sema->pous.count)
        sema_check_additions(sema);
    sema->bindings.count = binding_count;
    return s.diags.error_count == 0 ? expr : NULL;
}

bool sema_offer_fits(struct name name, struct name prefix)
{
    bool is_internal = name.length > 1 && name.text[0] == '_' && name.text[1] == '_';
    return name.length >= prefix.length && (!is_internal || prefix.length > 1) &&
           name_equal(name_make(name.text, prefix.length), prefix);
}

static void collect(void *context, struct name name)
{
    struct offerer *o = context;
    if (sema_offer_fits(name, o->prefix) && !name_map_add(o->arena, &o->seen, name, o))
        VEC_PUSH(o->arena, &o->candidates, name);
}

static void offer_parts(struct name_guess *guess, struct checker *c, const struct expr *whole)
{
    const struct type *type = whole->type;
    if (whole->kind == EXPR_SYMBOL && whole->symbol->kind == SYMBOL_NAMESPACE) {
        const struct namespace *space = (const struct namespace *)whole->symbol;
        if (space->is_built_in)
            library_offer(guess, c, WANT_POU);
        offer_namespace(guess, space, WANT_ANY);
    } else if (whole->kind == EXPR_SYMBOL) {
        type = whole->symbol->kind == SYMBOL_TYPE ? ((struct named_type *)whole->symbol)->type
                                                  : ((struct pou *)whole->symbol)->record.type;
    }
    if (type && (type->kind == TYPE_RECORD || type->kind == TYPE_INTERFACE))
        record_offer(guess, type->record);
    else if (type && type->kind == TYPE_ENUM)
        name_guess_offer_all(guess, &type->enumeration->names);
}

/* They are stored in the method's block, where they are hidden. */
static void offer_instance_variables(struct name_guess *guess, const struct scope *scope)
{
    const struct pou *block = scope->pou ? scope->pou->owner : NULL;
    for (uint32_t i = 0; block && i < block->record.variables.count; i++) {
        const struct variable *variable = block->record.variables.items[i];
        if (variable->section == ST_TAG_VAR_INST && variable->scope == scope)
            name_guess_offer(guess, variable->symbol.name);
    }
}

static void offer_member(struct offerer *o, struct name name, bool is_library)
{
    struct mentions mentions = {.arena = o->arena};
    const char *text = arena_printf(o->arena, "%s.%.*s", o->qualifier, NAME_ARGS(name));
    if (is_library) {
        VEC_PUSH(o->arena, o->out, {.name = name});
    } else if (try_text(&mentions, o->c.sema, o->c.scope, text) && mentions.names.count > 0) {
        const struct mention *last = &mentions.names.items[mentions.names.count - 1];
        VEC_PUSH(o->arena, o->out, {name, last->symbol, last->home});
    }
}

static void offer_name(struct offerer *o, struct name name)
{
    struct mentions mentions = {.arena = o->arena};
    struct named_type *rival = NULL;
    struct checker c = o->c;
    c.mentions = &mentions;
    const struct symbol *symbol = lookup_declared(&c, name, WANT_ANY);
    const struct named_type *owner = symbol ? NULL : lookup_enumerator(&c, name, &rival);
    const struct enumerator *value = owner && owner->type && owner->type->enumeration
                                         ? name_map_get(&owner->type->enumeration->names, name)
                                         : NULL;
    mention(&c, NULL, symbol);
    if (value)
        mention_from(&c, NULL, &value->symbol, owner->scope->file);
    if (mentions.names.count > 0)
        VEC_PUSH(o->arena, o->out,
                 {name, mentions.names.items->symbol, mentions.names.items->home});
    else
        VEC_PUSH(o->arena, o->out, {.name = name});
}

void sema_offer(offer_list *out, struct arena *arena, struct sema *sema, const struct scope *scope,
                const char *qualifier, struct name prefix)
{
    struct offerer o = {out, arena, checker_in(sema, scope), qualifier, prefix, {0}, {0}};
    struct name_guess guess = {.collect = collect, .context = &o};
    const struct expr *whole =
        qualifier ? try_text(&(struct mentions){.arena = arena}, sema, scope, qualifier) : NULL;
    if (whole)
        offer_parts(&guess, &o.c, whole);
    if (!qualifier) {
        offer_instance_variables(&guess, scope);
        offer_visible(&guess, &o.c, WANT_ANY | WANT_POU);
        name_guess_offer_all(&guess, &sema->built_in_types);
    }

    /* Trying each name of a vendor's library would load it all. */
    bool is_library = whole && whole->kind == EXPR_SYMBOL &&
                      whole->symbol->kind == SYMBOL_NAMESPACE &&
                      ((const struct namespace *)whole->symbol)->is_built_in;
    for (uint32_t i = 0; i < o.candidates.count; i++)
        if (qualifier)
            offer_member(&o, o.candidates.items[i], is_library);
        else
            offer_name(&o, o.candidates.items[i]);
}

/* Of the type or of its elements. NULL if that is no structure or block. */
static struct record *record_within(const struct type *type)
{
    type = type ? type_innermost(type) : NULL;
    return type && type->kind == TYPE_RECORD ? type->record : NULL;
}

static struct record *record_named(struct arena *arena, struct sema *sema,
                                   const struct scope *scope, const char *text)
{
    struct snippet s;
    const st_node *path = parse_text(&s, sema, arena, scope, text);
    struct symbol *symbol = path ? lookup_path(&s.c, path, WANT_TYPE) : NULL;
    if (symbol && symbol->kind == SYMBOL_POU)
        return &((struct pou *)symbol)->record;
    return symbol && symbol->kind == SYMBOL_TYPE
               ? record_within(((struct named_type *)symbol)->type)
               : NULL;
}

void sema_offer_members(offer_list *out, struct arena *arena, struct sema *sema,
                        const struct scope *scope, const char *type, const struct name *path,
                        uint32_t path_length, struct name prefix)
{
    struct record *record = record_named(arena, sema, scope, type);
    for (uint32_t i = 0; record && i < path_length; i++) {
        const struct symbol *member = record_lookup(sema, record, path[i]);
        record = member && member->kind == SYMBOL_VARIABLE
                     ? record_within(((const struct variable *)member)->type)
                     : NULL;
    }
    if (!record)
        return;
    struct mentions found = {.arena = arena};
    struct offerer o = {out, arena, checker_in(sema, scope), NULL, prefix, {0}, {0}};
    o.c.mentions = &found;
    record_offer(&(struct name_guess){.collect = collect, .context = &o}, record);
    for (uint32_t i = 0; i < o.candidates.count; i++)
        mention(&o.c, NULL, record_lookup(sema, record, o.candidates.items[i]));
    for (const struct mention *each = found.names.items; found.names.count-- > 0; each++)
        VEC_PUSH(arena, out, {each->symbol->name, each->symbol, each->home});
}

struct pou *sema_constructor(struct arena *arena, struct sema *sema, const struct scope *scope,
                             const char *type)
{
    return record_routine(record_named(arena, sema, scope, type), name_of("FB_init"),
                          ST_NODE_METHOD);
}

struct pou *sema_callee(struct arena *arena, struct sema *sema, const struct scope *scope,
                        const char *text)
{
    const struct expr *target = try_text(&(struct mentions){.arena = arena}, sema, scope, text);
    if (target && target->kind == EXPR_SYMBOL)
        return target->symbol->kind == SYMBOL_POU ? (struct pou *)target->symbol : NULL;
    return target && type_is_block(target->type) ? target->type->record->pou : NULL;
}
