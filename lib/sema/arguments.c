/* Matching the arguments of a call to the parameters of a POU. */
#include "sema/checker.h"

struct binder {
    struct checker *c;
    struct call *call;
    struct expr *result;
    struct pou *signature;
    uint32_t count, implied; /* of its variables */
    bool *given;             /* by their numbers */
};

bool is_parameter(const struct variable *variable)
{
    return section_is_parameter(variable->section) && !variable->is_hidden;
}

static bool is_passed_in(const struct variable *parameter)
{
    return parameter->section != ST_TAG_VAR_OUTPUT || parameter->by_reference;
}

static void absorb(struct binder *binder, const struct expr *part)
{
    if (is_error(part))
        binder->result->type = &type_error;
}

static struct expr *pass_by_reference(struct checker *c, struct variable *parameter,
                                      const st_node *node)
{
    const struct type *type = parameter->type;
    struct expr *place = check_expr(c, node, type);
    if (parameter->is_constant && place->kind != EXPR_SYMBOL && !expr_is_place(place)) {
        place = as_value(c, place);
        place =
            type->is_open && can_refer_to(c, type, place->type) ? place : convert(c, place, type);
        note_lent(c, place->type);
        return place;
    }
    if (!is_error(place) && place->kind != EXPR_SYMBOL && !expr_is_place(place))
        return reject(c, DIAG_NOT_A_VARIABLE, place->span,
                      "the %s '%.*s' needs a variable, not a value",
                      st_tag_spelling(parameter->section), NAME_ARGS(parameter->symbol.name));
    c->lends_internals = dialect_allows(c->dialect, EXTENSION_INTERNAL_ACCESS);
    bool is_writable = parameter->is_constant || require_writable(c, place);
    c->lends_internals = false;
    bool is_copied = is_passed_by_copy(c, parameter, place);
    if (!is_writable || (!is_copied && !require_addressable(c, place)))
        return expr_error(c, place->span);
    if (!can_refer_to(c, type, place->type))
        return reject(c, DIAG_TYPE_MISMATCH, place->span,
                      "the %s '%.*s' is %s, and takes no other type such as %s",
                      st_tag_spelling(parameter->section), NAME_ARGS(parameter->symbol.name),
                      type_name(c, type), type_name(c, place->type));
    if (c->user && expr_root(place) && !is_copied)
        VEC_PUSH(c->sema->arena, &c->sema->bindings, {parameter, expr_root(place)});
    return place;
}

struct expr *pass_value(struct checker *c, const struct variable *parameter, struct expr *value)
{
    if (type_is_generic(parameter->type))
        return pass_generic(c, value, parameter->type);
    value->adapts |= parameter->is_lenient && type_is_whole(value->type);
    return convert(c, value, parameter->type);
}

static struct expr *pass_input(struct checker *c, struct variable *parameter, const st_node *node)
{
    const struct type *type = parameter->type;
    if (parameter->by_reference || parameter->section == ST_TAG_VAR_IN_OUT)
        return pass_by_reference(c, parameter, node);
    if (type->pointer_form == ST_TAG_REFERENCE_TO)
        return bind_reference(c, node, type);
    struct expr *value = check_value(c, node, type);
    if (c->dialect->warns_as_codesys && c->source->file != SOURCE_BUILT_IN &&
        node->kind == ST_NODE_LITERAL && type_is_generic(type))
        report(c, DIAG_VENDOR_REFUSES, value->span, "%s takes a variable, not a literal",
               type_name(c, type));
    return pass_value(c, parameter, value);
}

/* The assignment of `output` to the variable that an argument names. */
struct expr *assign_output(struct checker *c, const st_node *argument, struct expr *output)
{
    struct expr *target = check_target(c, node_child(argument, ST_ROLE_VALUE));
    if (is_error(target))
        return target;
    output = through_reference(c, output);
    if (argument->tag == ST_TAG_NEGATED_OUTPUT)
        output = apply_unary(c, ST_TAG_NOT, output->span, output, NULL);
    return assign_converted(c, target, output);
}

static struct expr *pass_output(struct checker *c, struct variable *parameter,
                                const st_node *argument)
{
    struct expr *output = expr_output(c, span_of(c, argument), parameter, parameter->type);
    output->adapts = parameter->is_lenient;
    return assign_output(c, argument, output);
}

static bool has_right_arrow(struct checker *c, const struct variable *parameter,
                            const st_node *argument)
{
    bool is_output = parameter->section == ST_TAG_VAR_OUTPUT;
    if (argument->tag == ST_TAG_NONE || is_output == (argument->tag != ST_TAG_INPUT) ||
        type_is_generic(parameter->type))
        return true;
    st_diag *diag =
        report(c, DIAG_WRONG_ARGUMENTS, span_of(c, argument), "'%.*s' is %s",
               NAME_ARGS(parameter->symbol.name), is_output ? "an output" : "not an output");
    diag_help(diag, "connect it with '%s'", is_output ? "=>" : ":=");
    return false;
}

static void bind(struct binder *binder, struct variable *parameter, const st_node *argument)
{
    struct checker *c = binder->c;
    struct call *call = binder->call;
    const st_node *value = node_child(argument, ST_ROLE_VALUE);
    bool *given = &binder->given[variable_number(parameter)];
    if (*given) {
        absorb(binder, reject(c, DIAG_REPEATED_ARGUMENT, span_of(c, argument),
                              "'%.*s' is given twice", NAME_ARGS(parameter->symbol.name)));
        return;
    }
    *given = value != NULL;
    if (!value)
        return;
    if (variable_type(c->sema, parameter)->kind == TYPE_ERROR ||
        !has_right_arrow(c, parameter, argument)) {
        binder->result->type = &type_error;
        return;
    }

    struct argument bound = {parameter, is_passed_in(parameter)
                                            ? pass_input(c, parameter, value)
                                            : pass_output(c, parameter, argument)};
    if (is_passed_by_copy(c, parameter, bound.value))
        bound.value = copy_in_and_out(c, call, parameter, bound.value);
    absorb(binder, bound.value);
    if (parameter == binder->signature->en)
        call->enable = bound.value;
    else if (parameter == binder->signature->eno)
        call->eno = bound.value;
    else if (is_passed_in(parameter))
        call->inputs[call->input_count++] = bound;
    else
        call->outputs[call->output_count++] = bound;
}

static void report_unknown_parameter(struct checker *c, struct pou *callee, const st_node *node)
{
    struct name_guess guess = {.wanted = name_at(c, node)};
    const char *known = NULL;
    for (uint32_t i = 0; wants_suggestions(c) && i < record_variable_count(&callee->record); i++) {
        const struct variable *variable = record_variable(&callee->record, i);
        if (!is_parameter(variable))
            continue;
        name_guess_offer(&guess, variable->symbol.name);
        if (!known || strlen(known) < 200)
            known = arena_printf(c->arena, "%s%s%.*s", known ? known : "", known ? ", " : "",
                                 NAME_ARGS(variable->symbol.name));
    }
    st_diag *diag =
        report(c, DIAG_UNKNOWN_PARAMETER, span_of(c, node), "%s has no parameter '%.*s'",
               callee->record.type->name, NAME_ARGS(guess.wanted));
    suggest_name(c, diag, node, &guess);
    if (known && !guess.best.text)
        diag_help(diag, "its parameters include %s", known);
}

static void bind_named(struct binder *binder, const st_node *argument, const st_node *node)
{
    struct checker *c = binder->c;
    struct call *call = binder->call;
    struct variable *parameter =
        node->kind == ST_NODE_NAME
            ? record_find(c->sema, &binder->signature->record, name_at(c, node))
            : NULL;
    if (parameter && (is_parameter(parameter) || parameter == binder->signature->eno)) {
        mention(c, node, &parameter->symbol);
        if (argument->tag == ST_TAG_INPUT)
            mention_use(c, node->end, ST_USE_WRITE);
        bind(binder, parameter, argument);
    } else if (argument->tag == ST_TAG_INPUT && node->kind == ST_NODE_NAME &&
               name_is(name_at(c, node), "EN") && !call->enable) {
        if (node->next)
            absorb(binder, call->enable = check_condition(c, node->next));
    } else {
        if (!binder->signature->record.is_partial && node->kind == ST_NODE_NAME)
            report_unknown_parameter(c, binder->signature, node);
        binder->result->type = &type_error;
    }
}

/* Variable `number`, if an argument without a name can stand for it. */
static struct variable *positioned(const struct binder *binder, uint32_t number, bool with_outputs)
{
    struct variable *variable = record_variable(&binder->signature->record, number);
    variable_type(binder->c->sema, variable);
    bool takes_position = number >= binder->implied && is_parameter(variable) &&
                          variable != binder->signature->en && variable != binder->signature->eno &&
                          (with_outputs || variable->section != ST_TAG_VAR_OUTPUT);
    return takes_position ? variable : NULL;
}

static uint32_t count_positions(const struct binder *binder, bool with_outputs)
{
    uint32_t count = 0;
    for (uint32_t i = 0; i < binder->count; i++)
        count += positioned(binder, i, with_outputs) != NULL;
    return count;
}

/* A list without names gives every input, or every input and output, in declaration order. Returns
 * the first named argument. */
static const st_node *bind_positional(struct binder *binder, const st_node *first)
{
    struct checker *c = binder->c;
    struct pou *callee = binder->signature;
    uint32_t count = 0;
    const st_node *rest = first;
    for (; rest && rest->tag == ST_TAG_NONE && rest->kind != ST_NODE_TASK_BINDING;
         rest = rest->next)
        count++;
    if (count == 0)
        return rest;
    if (rest)
        require_extension(c, EXTENSION_MIXED_ARGUMENTS, span_of(c, rest));

    uint32_t wanted = count_positions(binder, false);
    bool with_outputs = count > wanted && count == count_positions(binder, true);
    bool fits = count <= wanted || with_outputs;
    const st_node *argument = first;
    for (uint32_t i = 0; fits && i < binder->count; i++) {
        struct variable *parameter = positioned(binder, i, with_outputs);
        if (!parameter)
            continue;
        if (argument != rest) {
            bind(binder, parameter, argument);
            argument = argument->next;
        } else if (!rest) {
            fits = dialect_allows(c->dialect, EXTENSION_MIXED_ARGUMENTS) &&
                   node_child(parameter->node, ST_ROLE_VALUE);
        }
    }
    if (!fits && !callee->record.is_partial) {
        st_diag *diag = report(c, DIAG_WRONG_ARGUMENTS, binder->result->span,
                               "%s takes %u %s, not %u", callee->record.type->name, wanted,
                               wanted == 1 ? "argument" : "arguments", count);
        diag_note(diag, callee->symbol.span, "%s is declared here", callee->record.type->name);
    }
    if (!fits)
        binder->result->type = &type_error;
    return rest;
}

/* Among named arguments, CODESYS gives one without a name the parameter at its own place, or
 * else the first that is left. */
static void bind_by_place(struct binder *binder, const st_node *argument, uint32_t place)
{
    bool is_allowed = dialect_allows(binder->c->dialect, EXTENSION_MIXED_ARGUMENTS);
    struct variable *chosen = NULL;
    for (uint32_t i = 0; is_allowed && i < binder->count; i++) {
        struct variable *parameter = positioned(binder, i, false);
        if (parameter && !binder->given[i] && (place == 0 || !chosen))
            chosen = parameter;
        place -= parameter != NULL;
    }
    if (chosen)
        bind(binder, chosen, argument);
    else
        absorb(binder, reject(binder->c, DIAG_WRONG_ARGUMENTS, span_of(binder->c, argument),
                              "after a named argument, this one needs its name too"));
}

/* An action, and a body that its own instance calls, go on with the references that it has. */
static void require_references(struct binder *binder)
{
    struct checker *c = binder->c;
    const struct expr *instance = binder->call->instance;
    bool is_own = instance && instance->kind == EXPR_VARIABLE && instance->variable->is_self;
    bool keeps =
        binder->call->callee->kind == ST_NODE_ACTION || (is_own && pou_is_class(binder->signature));
    for (uint32_t i = 0; i < binder->count && !is_error(binder->result); i++) {
        struct variable *parameter = record_variable(&binder->signature->record, i);
        if (binder->given[i] || !is_parameter(parameter) ||
            variable_type(c->sema, parameter)->kind == TYPE_ERROR || !parameter->by_reference)
            continue;
        if (!keeps)
            absorb(binder,
                   reject(c, DIAG_WRONG_ARGUMENTS, binder->result->span,
                          "the call must give %s its %s '%.*s'",
                          binder->signature->record.type->name, st_tag_spelling(parameter->section),
                          NAME_ARGS(parameter->symbol.name)));
        else if (binder->call->callee->kind != ST_NODE_ACTION)
            keep_reference(c->sema, parameter);
    }
}

/* TIA Portal keeps the argument that it supplies itself in a pragma after the name. */
static bool has_default(const struct variable *parameter)
{
    const st_node *node = parameter->node;
    const char *text = parameter->scope->file->source->text + node->start;
    return node_child(node, ST_ROLE_VALUE) ||
           memmem(text, node->end - node->start, "S7_Predefined", strlen("S7_Predefined"));
}

/* The standard lets a call with names leave parameters out; the vendors do not. */
static void require_the_rest(struct binder *binder)
{
    struct checker *c = binder->c;
    const struct pou *callee = binder->signature;
    bool is_strict = c->dialect->calls_give_everything;
    if (!pou_is_routine(callee) || callee->is_built_in || binder->implied ||
        !(is_strict || c->dialect->warns_as_codesys))
        return;
    for (uint32_t i = 0; i < binder->count && !is_error(binder->result); i++) {
        const struct variable *parameter = positioned(binder, i, is_strict);
        if (!parameter || binder->given[i] || has_default(parameter))
            continue;
        report(c, is_strict ? DIAG_WRONG_ARGUMENTS : DIAG_VENDOR_REFUSES, binder->result->span,
               "the call gives %s no '%.*s'", callee->record.type->name,
               NAME_ARGS(parameter->symbol.name));
        return;
    }
}

/* The arguments are `first` and the ARGUMENT nodes after it. */
void bind_arguments(struct checker *c, struct expr *call, const st_node *first, uint32_t implied)
{
    struct pou *signature = pou_signature(call->call->callee);
    uint32_t count = record_variable_count(&signature->record);
    struct binder binder = {
        c, call->call, call, signature, count, implied, ARENA_ARRAY(c->arena, bool, count)};
    const st_node *named = bind_positional(&binder, first);
    uint32_t place = node_count_from(first) - node_count_from(named);
    for (const st_node *argument = named; argument; argument = argument->next, place++) {
        const st_node *name = node_child(argument, ST_ROLE_NAME);
        if (argument->kind != ST_NODE_ARGUMENT)
            continue;
        if (name)
            bind_named(&binder, argument, name);
        else
            bind_by_place(&binder, argument, place);
    }
    require_references(&binder);
    require_the_rest(&binder);
    if (is_error(call))
        note_failure(c, call->span);
}
