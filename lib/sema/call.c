/* Calls: finding what is called. */
#include "sema/checker.h"

static void note_signature(struct checker *c, struct pou *callee, st_span span)
{
    c->sema->shared_reports++;
    if (!c->diags || callee->is_told)
        return;
    callee->is_told = true;
    report(c, DIAG_SIGNATURE_ONLY, span,
           "libst knows only the signature of %s; running this call is a fault",
           callee->record.type->name);
}

/* With room for so many arguments. */
struct expr *new_call(struct checker *c, st_span span, struct pou *callee, struct expr *instance,
                      uint32_t room)
{
    const struct type *type = callee->result ? variable_type(c->sema, callee->result) : &type_void;
    struct expr *expr = expr_new(c, EXPR_CALL, type, span, 0, NULL);
    struct call *call = expr->call = ARENA_NEW(c->arena, struct call);
    expr->has_effects = expr->can_fault = true;
    expr->adapts = callee->is_built_in && !type_is_library(type, "__TYPE_ID");
    call->callee = callee;
    call->instance = instance;
    call->inputs = ARENA_ARRAY(c->arena, struct argument, 2 * (size_t)room);
    call->outputs = call->inputs + room;
    if (instance) {
        expr->height = instance->height + 1;
        note_write(c, instance);
        if (expr_root(instance))
            expr_root(instance)->needs_address = true;
    }
    if (callee->is_signature)
        note_signature(c, callee, span);
    choose_callee(c, call, span);
    return expr;
}

void call_add_input(struct call *call, struct variable *parameter, struct expr *value)
{
    call->inputs[call->input_count++] = (struct argument){parameter, value};
}

/* The arguments are `first` and the ARGUMENT nodes after it. */
struct expr *call_pou(struct checker *c, st_span span, struct pou *callee, struct expr *instance,
                      const st_node *first)
{
    struct expr *expr = new_call(c, span, callee, instance, node_count_from(first));
    bind_arguments(c, expr, first, 0);
    return through_reference(c, watch_call(c, expr));
}

/* A function of the built-in library, whatever the project calls its own. Scalars are converted as
 * the machine does. */
struct expr *call_library(struct checker *c, const char *name, uint32_t count,
                          struct expr *const *arguments)
{
    struct pou *callee = (struct pou *)library_find(c->sema, c->dialect, name_of(name), WANT_POU);
    struct expr *expr = new_call(c, arguments[0]->span, callee, NULL, count);
    for (uint32_t i = 0; i < count; i++) {
        struct variable *parameter = callee->record.variables.items[i];
        const struct type *type = variable_type(c->sema, parameter);
        struct expr *value = type_is_scalar(type) ? expr_as(c, settle(c, arguments[i], type), type)
                                                  : pass_value(c, parameter, arguments[i]);
        if (is_error(value))
            return value;
        call_add_input(expr->call, parameter, value);
    }
    return expr;
}

struct expr *call_target(struct checker *c, st_span span, struct expr *target,
                         const st_node *arguments)
{
    if (is_error(target))
        return target;
    if (c->mentions)
        mention_place(c, target, ST_USE_CALL);

    if (type_is_block(target->type) && target->type->record->pou->kind != ST_NODE_CLASS &&
        expr_is_place(target) && type_complete(c, target->type, span))
        return call_pou(c, span, target->type->record->pou, target, arguments);

    struct symbol *symbol = target->kind == EXPR_SYMBOL ? target->symbol : NULL;
    struct pou *pou = symbol && symbol->kind == SYMBOL_POU ? (struct pou *)symbol : NULL;
    if (pou && (pou->is_overloaded || (pou_is_routine(pou) && pou->record.is_partial)))
        return expr_error(c, span);
    if (pou && pou->kind != ST_NODE_CONFIGURATION) {
        if (pou->kind == ST_NODE_PROGRAM)
            require_extension(c, EXTENSION_PROGRAM_CALL, span);
        return call_pou(c, span, pou, target->count ? target->operands[0] : NULL, arguments);
    }

    struct name text = text_at(c, target->span);
    st_diag *diag = report(c, DIAG_NOT_CALLABLE, target->span,
                           "'%.*s' is %s, which cannot be called", NAME_ARGS(text),
                           !symbol                       ? describe(c, target)
                           : symbol->kind == SYMBOL_TYPE ? "a type"
                                                         : "no function");
    if (symbol && symbol->kind == SYMBOL_TYPE &&
        type_is_block(resolve_named_type(c->sema, (struct named_type *)symbol)))
        diag_help(diag,
                  "it is a function block: declare an instance, as in 'one : %.*s;', and call that",
                  NAME_ARGS(text));
    else if (target->type->kind == TYPE_ARRAY)
        diag_help(diag, "an index goes in square brackets");
    return expr_error(c, span);
}

/* A variable that cannot be called does not hide a function: Min := MIN(a, b). */
static struct expr *call_name(struct checker *c, const st_node *node, const struct type *hint)
{
    const st_node *target = node->first;
    st_span span = span_of(c, target);
    struct name name = name_at(c, target);
    struct symbol *symbol = lookup_declared(c, name, WANT_VALUE);
    if (symbol && symbol->kind == SYMBOL_PROPERTY)
        symbol = lookup_declared(c, name, WANT_POU);
    if (symbol && symbol->kind == SYMBOL_VARIABLE) {
        const struct type *type = variable_type(c->sema, (struct variable *)symbol);
        if (type->pointer_form == ST_TAG_REFERENCE_TO)
            type = type->element;
        if (type->kind != TYPE_ERROR && !type_is_block(type))
            symbol = lookup_declared(c, name, WANT_POU);
    }
    if (!symbol) {
        struct expr *built_in = call_builtin(c, node, target, hint);
        if (built_in)
            return built_in;
        symbol = lookup(c, name, WANT_POU);
    }
    if (!symbol)
        symbol = lookup(c, name, WANT_ANY);
    if (symbol)
        return call_target(c, span_of(c, node), use_found(c, target, symbol), target->next);
    report_unknown(c, target, WANT_VALUE | WANT_POU, NULL);
    return expr_error(c, span);
}

/* As in Tc2_Standard.LEN(s). */
static bool names_built_in_library(struct checker *c, const st_node *target)
{
    if (target->kind != ST_NODE_MEMBER || target->first->kind != ST_NODE_NAME ||
        target->first->next->kind != ST_NODE_NAME)
        return false;
    const struct symbol *symbol = lookup(c, name_at(c, target->first), WANT_ANY);
    return symbol && symbol->kind == SYMBOL_NAMESPACE &&
           ((const struct namespace *)symbol)->is_built_in;
}

struct expr *check_call(struct checker *c, const st_node *node, const struct type *hint)
{
    const st_node *target = node->first;
    if (target->kind == ST_NODE_NAME)
        return call_name(c, node, hint);
    struct expr *built_in =
        names_built_in_library(c, target) ? call_builtin(c, node, target->first->next, hint) : NULL;
    return built_in ? built_in
                    : call_target(c, span_of(c, node), check_qualifier(c, target), target->next);
}
