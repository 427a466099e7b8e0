/* Names, and the members reached from them. */
#include "sema/checker.h"

/* What a method or an heir may do with the variables of a block. */
static bool may_use(struct checker *c, st_span span, struct variable *variable)
{
    const struct pou *home = variable->owner ? variable->owner->pou : NULL;
    const struct pou *here = c->scope->pou;
    if (!home || !here || home == here)
        return true;
    if (variable_is_temporary(variable) &&
        !(here->kind == ST_NODE_ACTION && variable->storage != STORAGE_LOCAL)) {
        report(c, DIAG_NOT_ACCESSIBLE, span, "'%.*s' is a %s, which exists only in the body of %s",
               NAME_ARGS(variable->symbol.name), st_tag_spelling(variable->section),
               home->record.type->name);
        return false;
    }
    if (variable->by_reference && here->owner)
        keep_reference(c->sema, variable);
    return require_access(c, variable->access, home, &variable->symbol, span);
}

static struct expr *use_variable(struct checker *c, st_span span, struct variable *variable)
{
    const struct type *type = variable_type(c->sema, variable);
    struct pou *home = variable->owner ? variable->owner->pou : NULL;
    if (variable->section == ST_TAG_VAR_EXTERNAL) {
        if (!variable->global)
            return expr_error(c, span);
        struct expr *global = expr_variable(c, span, variable->global);
        global->is_read_only = variable->is_constant;
        note_use(c, variable->global->owner ? variable->global->owner->pou : NULL, span, false);
        return through_reference(c, global);
    }
    if (!may_use(c, span, variable))
        return expr_error(c, span);
    if (variable->edge && home == c->scope->pou && !c->initialised)
        variable = variable->edge->value;
    if (home != c->scope->pou) {
        if (variable->needs_external && c->scope->pou && !variable->is_constant)
            require_extension(c, EXTENSION_IMPLICIT_GLOBAL, span);
        note_use(c, home, span, false);
    }
    /* A view needs the type of its host too. */
    if (variable->overlay)
        note_if_failed(c, span, variable->overlay->host,
                       variable_type(c->sema, variable->overlay->host));
    struct expr *expr = expr_variable(c, span, variable);
    return type->kind == TYPE_ERROR ? expr_error(c, span) : through_reference(c, expr);
}

static struct expr *use_symbol(struct checker *c, st_span span, struct symbol *symbol)
{
    if (symbol->kind == SYMBOL_VARIABLE)
        return use_variable(c, span, (struct variable *)symbol);
    if (symbol->kind == SYMBOL_POU && ((struct pou *)symbol)->is_computed)
        return call_pou(c, span, (struct pou *)symbol, NULL, NULL);
    struct expr *expr = expr_new(c, EXPR_SYMBOL, &type_void, span, 0, NULL);
    expr->symbol = symbol;
    return expr;
}

/* What a lookup of `node` gave. */
struct expr *use_found(struct checker *c, const st_node *node, struct symbol *symbol)
{
    const st_node *name = node->kind == ST_NODE_MEMBER ? node->first->next : node;
    st_span span = span_of(c, name);
    mention(c, name, symbol);
    if (symbol->kind == SYMBOL_PROPERTY ||
        (symbol->kind == SYMBOL_POU && ((struct pou *)symbol)->owner))
        return use_member(c, node, NULL, symbol);
    if (symbol->kind == SYMBOL_TYPE && symbol->span.file == SOURCE_BUILT_IN &&
        !name_equal(symbol->name, name_at(c, name)))
        return use_enumerator(c, name, resolve_named_type(c->sema, (struct named_type *)symbol));
    const struct variable *global = (const struct variable *)symbol;
    bool is_foreign = symbol->kind == SYMBOL_VARIABLE && global->is_ambiguous && name == node &&
                      global->list != c->scope->space;
    if (!is_foreign)
        return use_symbol(c, span, symbol);
    diag_help(report(c, DIAG_AMBIGUOUS_NAME, span, "several lists have a global '%.*s'",
                     NAME_ARGS(symbol->name)),
              "name the list, as in %.*s.%.*s", NAME_ARGS(global->list->symbol.name),
              NAME_ARGS(symbol->name));
    return expr_error(c, span);
}

struct expr *use_enumerator(struct checker *c, const st_node *node, const struct type *type)
{
    st_span span = span_of(c, node);
    struct name name = name_at(c, node);
    const struct enumerator *found = enumerator_find(c->sema, type, name);
    if (found) {
        mention_from(c, node, &found->symbol, type->enumeration->scope->file);
        return expr_constant(c, type, span, found->bits);
    }
    if (name_map_get(&type->enumeration->names, name))
        return reject(c, DIAG_CIRCULAR_DEFINITION, span, "'%.*s' has no value yet at this point",
                      NAME_ARGS(name));
    if (!type->enumeration->node->repaired) {
        struct name_guess guess = {.wanted = name};
        name_guess_offer_all(&guess, &type->enumeration->names);
        suggest_name(c,
                     report(c, DIAG_UNKNOWN_MEMBER, span, "%s has no value '%.*s'",
                            type_name(c, type), NAME_ARGS(name)),
                     node, &guess);
    }
    return expr_error(c, span);
}

static bool has_enumerator(const struct type *type, struct name name)
{
    return type && type->kind == TYPE_ENUM && name_map_get(&type->enumeration->names, name);
}

static struct expr *use_any_enumerator(struct checker *c, const st_node *node)
{
    struct name name = name_at(c, node);
    struct named_type *rival = NULL;
    struct named_type *owner = lookup_enumerator(c, name, &rival);
    if (!owner)
        return NULL;
    if (rival) {
        st_diag *diag = report(c, DIAG_AMBIGUOUS_NAME, span_of(c, node),
                               "'%.*s' is a value of both %.*s and %.*s", NAME_ARGS(name),
                               NAME_ARGS(owner->symbol.name), NAME_ARGS(rival->symbol.name));
        diag_help(diag, "name its type, as in %.*s#%.*s", NAME_ARGS(owner->symbol.name),
                  NAME_ARGS(name));
        return expr_error(c, span_of(c, node));
    }
    const struct type *type = resolve_named_type(c->sema, owner);
    return type->kind == TYPE_ENUM ? use_enumerator(c, node, type)
                                   : expr_error(c, span_of(c, node));
}

/* In SCL, #x is always the block's own and "x" is a global before it is anything else. */
static struct symbol *lookup_spelled(struct checker *c, const st_node *node)
{
    struct name name = name_at(c, node);
    struct pou *pou = c->scope->pou;
    if (node->tag == ST_TAG_LOCAL && !is_judging(c))
        return pou ? (struct symbol *)record_find(c->sema, &pou->record, name) : NULL;
    struct symbol *found = NULL;
    if (node->tag == ST_TAG_QUOTED && pou) {
        struct checker outside = *c;
        outside.scope = c->scope->parent;
        found = lookup_declared(&outside, name, WANT_VALUE);
    }
    if (!found || found->kind != SYMBOL_VARIABLE)
        found = lookup_declared(c, name, WANT_VALUE);
    /* In a structure, an initial value may name another member. */
    if (!found && c->initialised && c->initialised->owner)
        found = (struct symbol *)record_find(c->sema, c->initialised->owner, name);
    return found ? found : lookup_declared(c, name, WANT_TYPE | WANT_NAMESPACE);
}

/* Beckhoff's are called Tc2_MC2, Tc3_JsonXml and so on. */
static bool looks_like_library(struct name name)
{
    return name.length > 4 && name_is((struct name){name.text, 2, 0}, "Tc") && name.text[3] == '_';
}

struct expr *check_name(struct checker *c, const st_node *node, const struct type *hint)
{
    st_span span = span_of(c, node);
    struct name name = name_at(c, node);
    struct expr *type = hint && hint->parent ? type_as_value(c, node, hint) : NULL;
    if (type)
        return type;
    struct symbol *symbol = lookup_spelled(c, node);
    /* No variable has a value yet that an enumeration's initial value could mean. */
    bool prefers_enumerator = c->initialised && has_enumerator(hint, name) && symbol &&
                              symbol->kind == SYMBOL_VARIABLE &&
                              !((struct variable *)symbol)->is_constant;
    if (symbol && !prefers_enumerator &&
        (symbol->kind == SYMBOL_VARIABLE || symbol->kind == SYMBOL_PROPERTY))
        return use_found(c, node, symbol);
    if (has_enumerator(hint, name) && !(hint->declaration && hint->declaration->is_qualified_only &&
                                        hint->enumeration->state != RESOLVING &&
                                        (c->scope->pou || c->initialised) && !is_judging(c)))
        return use_enumerator(c, node, hint);

    struct expr *enumerator = c->is_qualifier && symbol ? NULL : use_any_enumerator(c, node);
    if (enumerator)
        return enumerator;
    if (!symbol && node->tag != ST_TAG_LOCAL)
        symbol = lookup(c, name, WANT_ANY);
    /* A variable that a broken declaration lost may have had its type's name. */
    if (symbol && symbol->kind == SYMBOL_TYPE && c->scope->pou &&
        c->scope->pou->record.is_partial &&
        resolve_named_type(c->sema, (struct named_type *)symbol)->kind != TYPE_ENUM)
        return expr_error(c, span);
    if (symbol)
        return use_found(c, node, symbol);
    /* A body runs only when it is enabled. */
    if (c->scope->pou && name_is(name, "EN"))
        return expr_constant(c, &type_bool, span, true);
    if (has_enumerator(hint, name))
        return reject(c, DIAG_UNDECLARED_NAME, span, "%s is qualified_only: write %s.%.*s",
                      hint->name, hint->name, NAME_ARGS(name));
    report_unknown(c, node,
                   c->is_qualifier && looks_like_library(name) ? WANT_NAMESPACE : WANT_VALUE, NULL);
    return expr_error(c, span);
}

struct expr *check_global(struct checker *c, const st_node *node)
{
    const struct namespace *root = c->scope->package ? c->scope->package->space : &c->sema->root;
    struct symbol *symbol = node->first->kind == ST_NODE_NAME
                                ? namespace_find(root, name_at(c, node->first), WANT_ANY)
                                : NULL;
    mention(c, node->first, symbol);
    if (symbol)
        return use_symbol(c, span_of(c, node), symbol);
    if (node->first->kind == ST_NODE_NAME)
        report_unknown(c, node->first, WANT_VALUE, NULL);
    return expr_error(c, span_of(c, node));
}

static void report_unknown_member(struct checker *c, const struct record *record,
                                  const st_node *node)
{
    struct name name = name_at(c, node);
    if (record->is_partial)
        return;
    st_diag *diag = report(c, DIAG_UNKNOWN_MEMBER, span_of(c, node), "%s has no member '%.*s'",
                           record->type->name, NAME_ARGS(name));
    if (wants_suggestions(c)) {
        struct name_guess guess = {.wanted = name};
        record_offer(&guess, record);
        suggest_name(c, diag, node, &guess);
    }
}

/* Reports a name that the record lacks. */
struct variable *find_member(struct checker *c, struct record *record, const st_node *node)
{
    if (node->kind != ST_NODE_NAME)
        return NULL;
    struct name name = name_at(c, node);
    struct variable *member = record_find(c->sema, record, name);
    mention(c, node, (struct symbol *)member);
    if (!member)
        report_unknown_member(c, record, node);
    return member;
}
static bool is_visible_outside(struct checker *c, struct variable *member, st_span span)
{
    struct pou *home = member->owner->pou;
    if (variable_is_temporary(member) || member->by_reference) {
        report(c, DIAG_NOT_ACCESSIBLE, span, "'%.*s' is a %s, which exists only during a call",
               NAME_ARGS(member->symbol.name), st_tag_spelling(member->section));
        return false;
    }
    bool is_pin = member->section == ST_TAG_VAR_INPUT || member->section == ST_TAG_VAR_OUTPUT;
    if (member->access)
        return require_access(c, member->access, home, &member->symbol, span);
    return is_pin || is_within(c, home) || c->sees_everything ||
           require_extension(c, EXTENSION_INTERNAL_ACCESS, span);
}

struct expr *use_field(struct checker *c, st_span span, struct expr *whole, struct variable *field)
{
    if (!whole || field->storage != STORAGE_FIELD)
        return use_variable(c, span, field);
    if (!type_complete(c, whole->type, span))
        return expr_error(c, span);
    const struct type *type = variable_type(c->sema, field);
    note_if_failed(c, span, field, type);
    struct expr *expr = expr_new(c, EXPR_FIELD, type, span, 1, &whole);
    expr->variable = field;
    expr->adapts = field->is_lenient;
    field->is_used = true;

    return through_reference(c, expr);
}

/* `whole` is NULL for a PROGRAM. */
static struct expr *member_of_record(struct checker *c, const st_node *node, struct expr *whole,
                                     struct record *record)
{
    const st_node *name = node->first->next;
    st_span span = span_of(c, name);
    struct symbol *symbol = record_lookup(c->sema, record, name_at(c, name));
    mention(c, name, symbol);
    if (!symbol) {
        report_unknown_member(c, record, name);
        return expr_error(c, span);
    }
    if (symbol->kind != SYMBOL_VARIABLE)
        return use_member(c, node, whole, symbol);
    struct variable *member = (struct variable *)symbol;
    if (whole && whole->kind == EXPR_VARIABLE && whole->variable->is_self)
        return use_variable(c, span, member);
    if (record->pou && !is_visible_outside(c, member, span))
        return expr_error(c, span);
    if (member->needs_external)
        return through_reference(c, expr_variable(c, span, member));
    return use_field(c, span, whole, member);
}

/* A block's constants exist without an instance. */
static struct expr *member_of_type(struct checker *c, struct expr *whole, const st_node *name)
{
    const struct type *type = resolve_named_type(c->sema, (struct named_type *)whole->symbol);
    if (type->kind == TYPE_ERROR)
        return expr_error(c, whole->span);
    if (type->kind == TYPE_ENUM)
        return use_enumerator(c, name, type);
    struct variable *member =
        type_is_block(type) ? record_find(c->sema, type->record, name_at(c, name)) : NULL;
    mention(c, name, (struct symbol *)member);
    return member && member->storage == STORAGE_STATIC ? use_variable(c, span_of(c, name), member)
                                                       : as_value(c, whole);
}

static struct expr *member_of_symbol(struct checker *c, const st_node *node, struct expr *whole)
{
    const st_node *name = node->first->next;
    struct symbol *symbol = whole->symbol;
    if (symbol->kind == SYMBOL_NAMESPACE) {
        const struct namespace *space = (const struct namespace *)symbol;
        struct symbol *found = lookup_within(c, space, name_at(c, name), WANT_ANY);
        if (found)
            return use_found(c, node, found);
        const struct enumerator_owner *owner = name_map_get(&space->enumerators, name_at(c, name));
        const struct type *type = owner ? resolve_named_type(c->sema, owner->named) : &type_error;
        if (owner && !owner->next && type->kind == TYPE_ENUM)
            return use_enumerator(c, name, type);
        report_unknown(c, name, WANT_ANY, space);
        return expr_error(c, whole->span);
    }
    if (symbol->kind == SYMBOL_POU && ((struct pou *)symbol)->has_copies && c->scope->pou &&
        c->scope->pou->kind != ST_NODE_CONFIGURATION)
        return reject(c, DIAG_AMBIGUOUS_NAME, whole->span,
                      "the configuration runs several instances of '%.*s'",
                      NAME_ARGS(symbol->name));
    if (symbol->kind == SYMBOL_POU && ((struct pou *)symbol)->kind == ST_NODE_PROGRAM)
        return member_of_record(c, node, NULL, &((struct pou *)symbol)->record);
    return symbol->kind == SYMBOL_TYPE ? member_of_type(c, whole, name) : as_value(c, whole);
}

struct expr *check_qualifier(struct checker *c, const st_node *node)
{
    if (node->kind == ST_NODE_THIS || node->kind == ST_NODE_SUPER)
        return check_self(c, node);
    c->is_qualifier = node->kind == ST_NODE_NAME;
    struct expr *expr = check_expr(c, node, NULL);
    c->is_qualifier = false;
    return expr;
}

/* `w.Ready`, where Ready is a constant, is a bit as `w.3` is. */
static struct expr *named_bit(struct checker *c, struct expr *whole, const st_node *name)
{
    struct symbol *symbol = lookup_declared(c, name_at(c, name), WANT_VALUE);
    wide_int number = 0;
    if (!symbol || symbol->kind != SYMBOL_VARIABLE ||
        !dialect_allows(c->dialect, EXTENSION_VENDOR_NAME) ||
        !expr_whole_value(&number, as_value(c, use_symbol(c, span_of(c, name), symbol))))
        return NULL;
    mention(c, name, symbol);
    return select_part(c, whole, 1, number, span_of(c, name));
}

struct expr *check_member(struct checker *c, const st_node *node)
{
    const st_node *name = node->first->next;
    struct expr *whole = check_qualifier(c, node->first);
    if (is_error(whole) || name->kind != ST_NODE_NAME)
        return expr_error(c, span_of(c, node));
    if (whole->kind == EXPR_SYMBOL)
        return member_of_symbol(c, node, whole);
    if (whole->type->kind == TYPE_RECORD || whole->type->kind == TYPE_INTERFACE)
        return member_of_record(c, node, whole, whole->type->record);
    if (is_array_block_member(c, whole, name))
        return whole;
    /* A variable may hide its own type's name: state := State.Idle. */
    if (has_enumerator(whole->type, name_at(c, name))) {
        const struct symbol *type = (const struct symbol *)whole->type->declaration;
        if (type && node->first->kind == ST_NODE_NAME &&
            name_equal(type->name, name_at(c, node->first)))
            mention(c, node->first, type);
        return use_enumerator(c, name, whole->type);
    }
    struct expr *bit = type_is_whole(whole->type) ? named_bit(c, whole, name) : NULL;
    if (bit)
        return bit;
    struct symbol *hidden = node->first->kind == ST_NODE_NAME
                                ? lookup(c, name_at(c, node->first), WANT_TYPE | WANT_NAMESPACE)
                                : NULL;
    mention(c, node->first, hidden);
    if (hidden)
        return member_of_symbol(c, node, use_symbol(c, whole->span, hidden));

    st_diag *diag = report(c, DIAG_UNKNOWN_MEMBER, span_of(c, name), "%s has no member '%.*s'",
                           describe(c, whole), NAME_ARGS(name_at(c, name)));
    if (whole->type->kind == TYPE_POINTER)
        diag_help(diag, "follow it first, as in '%.*s^.%.*s'", NAME_ARGS(text_at(c, whole->span)),
                  NAME_ARGS(name_at(c, name)));
    return expr_error(c, span_of(c, node));
}
