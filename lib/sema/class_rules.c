/* The rules of classes: overriding, implementing, and who may use a member. */
#include "sema/checker.h"

/* Whether the code at hand is part of `home`, or of a class that extends it. */
bool is_within(const struct checker *c, const struct pou *home)
{
    const struct pou *block = current_block(c);
    return home == c->scope->pou || (block && home && record_is_a(&block->record, &home->record));
}

/* The standard's INTERNAL means the namespace, and the vendors' the library. */
static bool is_neighbour(const struct checker *c, const struct pou *home)
{
    const struct scope *around = &home->scope;
    while (!around->space)
        around = around->parent;
    for (const struct scope *scope = c->scope; scope; scope = scope->parent)
        if (scope->space == around->space)
            return true;
    return false;
}

bool require_access(struct checker *c, st_tag access, const struct pou *home,
                    const struct symbol *symbol, st_span span)
{
    bool allowed = access == ST_TAG_PRIVATE     ? current_block(c) == home
                   : access == ST_TAG_PROTECTED ? is_within(c, home)
                   : access == ST_TAG_INTERNAL  ? is_neighbour(c, home)
                                                : true;
    if (allowed || c->sees_everything)
        return true;
    st_diag *diag =
        report(c, DIAG_NOT_ACCESSIBLE, span, "'%.*s' is %s in %s", NAME_ARGS(symbol->name),
               st_tag_spelling(access), home->record.type->name);
    diag_note(diag, symbol->span, "'%.*s' is declared here", NAME_ARGS(symbol->name));
    return false;
}

bool is_in_signature(const struct variable *variable)
{
    return is_parameter(variable) || variable == variable->owner->pou->result;
}

/* A variable of `a`'s signature that `b` lacks, or has differently. */
static struct variable *first_difference(struct sema *sema, const struct pou *a,
                                         const struct pou *b)
{
    for (uint32_t i = 0; i < a->record.variables.count; i++) {
        struct variable *variable = a->record.variables.items[i];
        const struct type *type = variable_type(sema, variable);
        if (!is_in_signature(variable) || type->kind == TYPE_VOID)
            continue;
        struct variable *other = counterpart(b, variable);
        if (!other || !types_equal(variable_type(sema, other), type) ||
            other->type->pointer_form != type->pointer_form ||
            other->section != variable->section ||
            (variable->by_reference && other->is_constant != variable->is_constant))
            return other && other->type->kind == TYPE_ERROR ? NULL : variable;
    }
    return NULL;
}

static void require_signature(struct checker *c, st_span span, const struct pou *routine,
                              const struct pou *model)
{
    const struct variable *odd = first_difference(c->sema, routine, model);
    odd = odd ? odd : first_difference(c->sema, model, routine);
    if (!odd || odd->type->kind == TYPE_ERROR || routine->record.is_partial ||
        model->record.is_partial)
        return;
    bool is_value = odd->node->kind != ST_NODE_VAR_DECL;
    st_diag *diag = report(c, DIAG_SIGNATURE_MISMATCH, span, "%s differs from %s in %s%.*s%s",
                           routine->record.type->name, model->record.type->name,
                           is_value ? "its type" : "the parameter '",
                           is_value ? 0 : (int)odd->symbol.name.length, odd->symbol.name.text,
                           is_value ? "" : "'");
    diag_note(diag, model->symbol.span, "%s is declared here", model->record.type->name);
}

static void require_flags(struct checker *c, const struct pou *method)
{
    bool is_init = name_is(method->symbol.name, "FB_init");
    bool has_flags = method->record.variables.count > is_init;
    for (uint32_t i = 0; has_flags && i <= is_init; i++) {
        const struct variable *flag = method->record.variables.items[i];
        has_flags = flag->section == ST_TAG_VAR_INPUT && types_equal(flag->type, &type_bool);
    }
    if (!has_flags && !method->record.is_partial)
        report(c, DIAG_SIGNATURE_MISMATCH, method->symbol.span,
               "its inputs must begin with %sbInCopyCode : BOOL", is_init ? "bInitRetains, " : "");
}

static void check_routine(struct checker *c, const struct pou *routine)
{
    const struct record *record = &routine->owner->record;
    st_span span = routine->symbol.span;
    const struct pou *model = record_routine(record->base, routine->symbol.name, routine->kind);
    const st_node *override = node_modifier(routine->node, ST_TAG_OVERRIDE);
    if (routine->is_abstract && pou_is_class(routine->owner) && !routine->owner->is_abstract)
        report(c, DIAG_ABSTRACT, span, "only an ABSTRACT block can have an ABSTRACT member");
    if (is_special_method(routine)) {
        require_flags(c, routine);
        return;
    }
    if (!model || model->access == ST_TAG_PRIVATE) {
        if (override && record->interfaces.count == 0 && !record->is_partial)
            report(c, DIAG_SIGNATURE_MISMATCH, span, "there is no '%.*s' to override",
                   NAME_ARGS(routine->symbol.name));
    } else if (model->is_final) {
        report(c, DIAG_INVALID_DECLARATION, span, "%s is FINAL", model->record.type->name);
    } else if (override || model->is_abstract || routine->kind != ST_NODE_METHOD ||
               require_extension(c, EXTENSION_IMPLICIT_OVERRIDE, span)) {
        require_signature(c, span, routine, model);
    }
}

static void require_routine(struct checker *c, const struct pou *class, const struct pou *promised)
{
    if (!promised || !promised->is_abstract)
        return;
    const struct record *record = &class->record;
    const struct pou *found = record_routine(record, promised->symbol.name, promised->kind);
    if (found && !found->is_abstract) {
        bool is_new = !record->base || !record_is_a(record->base, &promised->owner->record);
        if (is_new)
            require_signature(c, found->owner == class ? found->symbol.span : class->symbol.span,
                              found, promised);
        return;
    }
    const struct pou *getter = record_routine(record, promised->symbol.name, ST_NODE_GETTER);
    const struct pou *setter = record_routine(record, promised->symbol.name, ST_NODE_SETTER);
    bool has_one = (getter && !getter->is_abstract) || (setter && !setter->is_abstract);
    if (class->is_abstract || record->is_partial ||
        (promised->is_optional && (has_one || promised->kind == ST_NODE_SETTER)))
        return;
    st_diag *diag = report(c, DIAG_ABSTRACT, class->symbol.span, "%s does not implement %s%s",
                           record->type->name,
                           promised->kind == ST_NODE_GETTER   ? "the GET of "
                           : promised->kind == ST_NODE_SETTER ? "the SET of "
                                                              : "",
                           promised->record.type->name);
    diag_note(diag, promised->symbol.span, "it is declared here");
}

static void require_members(struct checker *c, const struct pou *class, const struct record *model)
{
    for (uint32_t i = 0; i < model->member_list.count; i++) {
        const struct symbol *member = model->member_list.items[i];
        if (member->kind == SYMBOL_POU) {
            require_routine(c, class, (const struct pou *)member);
        } else {
            require_routine(c, class, ((const struct property *)member)->getter);
            require_routine(c, class, ((const struct property *)member)->setter);
        }
    }
}

static void refuse_hiding(struct checker *c, struct record *record)
{
    for (uint32_t i = 0; i < record->variables.count; i++) {
        const struct variable *variable = record->variables.items[i];
        const struct variable *other = record_find(c->sema, record->base, variable->symbol.name);
        if (other && !variable->is_hidden && !other->is_hidden && other->access != ST_TAG_PRIVATE &&
            other->storage == STORAGE_FIELD)
            diag_note(report(c, DIAG_DUPLICATE_NAME, variable->symbol.span,
                             "%s has a variable '%.*s' already", other->owner->type->name,
                             NAME_ARGS(other->symbol.name)),
                      other->symbol.span, "it is declared here");
    }
}

/* Takes any POU. */
void check_class(struct sema *sema, struct pou *pou)
{
    struct checker c = checker_in(sema, &pou->scope);
    struct record *record = &pou->record;
    if (pou->owner)
        check_routine(&c, pou);
    if (!pou_is_class(pou))
        return;
    if (record->base && record->base->pou->is_final)
        report(&c, DIAG_INVALID_TYPE, span_of(&c, record->base_path), "%s is FINAL",
               record->base->type->name);
    if (record->base)
        refuse_hiding(&c, record);
    for (const struct record *base = record->base; base; base = base->base)
        require_members(&c, pou, base);
    for (uint32_t i = 0; i < record->interfaces.count; i++)
        require_members(&c, pou, record->interfaces.items[i]);
}
