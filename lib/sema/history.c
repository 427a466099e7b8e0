/* The functions by which a condition speaks of earlier scans. Each reads a hidden variable of the
 * judge, and leaves behind the statements that keep it up to date. An inner call is checked before
 * the one around it, so its statements run first. */
#include "sema/builtin.h"
#include "sema/judge.h"

static void append(struct checker *c, enum moment moment, struct expr *action)
{
    struct history *history = c->history;
    struct stmt *stmt = stmt_new(c, STMT_EVALUATE, action->span, action);
    *(history->last[moment] ? &history->last[moment]->next : &history->first[moment]) = stmt;
    history->last[moment] = stmt;
}

static void assign(struct checker *c, enum moment moment, struct expr *target, struct expr *value)
{
    append(c, moment, expr_assign(c, target, value));
}

static struct expr *new_memory(struct checker *c, const char *purpose, const struct type *type)
{
    struct pou *judge = c->scope->pou;
    const char *name = arena_printf(c->arena, "__%s%u", purpose, judge->record.variables.count);
    struct symbol symbol = {.name = name_of(name), .span.file = SOURCE_BUILT_IN};
    struct variable *variable = sema_new_static(c->sema, c->arena, judge, symbol, type);
    variable->is_hidden = true;
    return expr_variable(c, symbol.span, variable);
}

/* Each of these gives the place that holds the function's value. */
typedef struct expr *recorder(struct checker *c, struct expr *const *operands);

static struct expr *record_old(struct checker *c, struct expr *const *operands)
{
    struct expr *old = new_memory(c, "old", type_plain(operands[0]->type));
    assign(c, AT_START, old, operands[0]);
    assign(c, BEFORE_SCAN, old, operands[0]);
    return old;
}

static struct expr *record_previous(struct checker *c, struct expr *const *operands)
{
    struct expr *latest = new_memory(c, "latest", type_plain(operands[0]->type));
    struct expr *previous = new_memory(c, "previous", latest->type);
    assign(c, AT_START, latest, operands[1] ? operands[1] : operands[0]);
    assign(c, AT_START, previous, latest);
    assign(c, BEFORE_SCAN, previous, latest);
    assign(c, AFTER_SCAN, latest, operands[0]);
    return previous;
}

static struct expr *record_once(struct checker *c, struct expr *const *operands)
{
    struct expr *seen = new_memory(c, "once", &type_bool);
    assign(c, AFTER_SCAN, seen, expr_op(c, OP_OR, &type_bool, seen, operands[0]));
    return seen;
}

static struct expr *record_response(struct checker *c, struct expr *const *operands)
{
    const struct type *type = library_type(c, "__WITHIN");
    type_complete(c, type, operands[0]->span);
    struct expr *monitor = new_memory(c, "within", type);
    struct expr *inputs[] = {operands[0], preset_in_nanoseconds(c, operands[1]), operands[2]};
    struct expr *run = new_call(c, monitor->span, type->record->pou, monitor, COUNT_OF(inputs));
    for (uint32_t i = 0; i < COUNT_OF(inputs); i++)
        call_add_input(run->call, record_variable(type->record, i), inputs[i]);
    append(c, AFTER_SCAN, run);
    return member_named(c, monitor, "in_time");
}

/* Equal calls share their memory, which spares a prover from finding out that they agree. */
static struct expr *record(struct checker *c, struct name spelling, recorder *make,
                           struct expr *const *operands)
{
    struct history *history = c->history;
    for (uint32_t i = 0; i < history->memories.count; i++) {
        const struct memory *known = &history->memories.items[i];
        if (name_same_bytes(known->spelling, spelling))
            return known->place;
    }
    struct expr *place = make(c, operands);
    VEC_PUSH(c->arena, &history->memories, {spelling, place});
    return place;
}

/* Operands are evaluated in every scan, whether or not the condition is judged. */
static bool is_harmless(struct builtin_call *call, const struct expr *operand)
{
    struct checker *c = call->c;
    bool changes = expr_changes_state(operand);
    if (!changes && !operand->can_fault && !operand->has_effects)
        return true;
    st_diag *diag = report(c, DIAG_INVALID_OPERAND, operand->span,
                           "%.*s evaluates '%.*s' in every scan, so that must not %s",
                           NAME_ARGS(call->name), NAME_ARGS(text_at(c, operand->span)),
                           changes ? "change anything" : "be able to fault");
    if (!changes)
        diag_help(diag, "move any call, pointer, computed index or division outside the brackets");
    return false;
}

/* The operands stay in the result, where they cost nothing, so that their variables are listed.
 * `operands` has room for one more. */
static struct expr *recall(struct builtin_call *call, recorder *make, struct expr **operands,
                           uint32_t count)
{
    struct checker *c = call->c;
    for (uint32_t i = 0; i < count; i++)
        if (c->has_failed || is_error(operands[i]) || !is_harmless(call, operands[i]))
            return expr_error(c, call->span);
    struct name spelling = {c->source->text + call->span.start, call->span.end - call->span.start,
                            0};
    operands[count] = record(c, spelling, make, operands);
    return expr_new(c, EXPR_SEQUENCE, operands[count]->type, call->span, count + 1, operands);
}

static struct expr *value_argument(struct builtin_call *call)
{
    struct expr *value = settle(call->c, builtin_argument(call, 0, NULL), NULL);
    return type_is_scalar(value->type) || value->type->kind == TYPE_STRING
               ? value
               : builtin_reject(call, value, "a scalar or a string");
}

/* A sum is kept as wide as it was worked out, so that OLD(a + b) compares as a + b does. */
static struct expr *shaped_like(struct checker *c, struct expr *kept, const struct expr *value)
{
    kept = value->widened ? narrowed(c, kept, value->type) : kept;
    kept->adapts = value->adapts;
    return kept;
}

struct expr *builtin_old(struct builtin_call *call)
{
    struct expr *value = value_argument(call);
    struct expr *operands[2] = {unwidened(value)};
    return shaped_like(call->c, recall(call, record_old, operands, 1), value);
}

static struct expr *has_previous_scan(struct checker *c, st_span span)
{
    struct expr *operands[] = {expr_constant(c, &type_bool, span, true),
                               expr_constant(c, &type_bool, span, false)};
    return record(c, name_of("PREV(TRUE, FALSE)"), record_previous, operands);
}

/* A constant for the first scan is an initial value. Anything else is read in that scan. */
struct expr *builtin_previous(struct builtin_call *call)
{
    struct checker *c = call->c;
    struct expr *value = value_argument(call);
    struct expr *operands[3] = {unwidened(value)};
    struct expr *first =
        call->count > 1 ? check_as(c, call->arguments[1], type_plain(operands[0]->type)) : NULL;
    if (first && (is_error(first) || !is_harmless(call, first)))
        return expr_error(c, call->span);
    bool is_initial = first && first->kind == EXPR_CONSTANT;
    operands[1] = is_initial ? first : NULL;
    struct expr *previous = recall(call, record_previous, operands, 1 + is_initial);
    if (first && !is_initial && !is_error(previous))
        previous = expr_select(c, has_previous_scan(c, call->span), previous, first);
    return shaped_like(c, previous, value);
}

struct expr *builtin_once(struct builtin_call *call)
{
    struct expr *operands[2] = {check_condition(call->c, call->arguments[0])};
    return recall(call, record_once, operands, 1);
}

struct expr *builtin_within(struct builtin_call *call)
{
    struct expr *operands[4];
    operands[0] = check_condition(call->c, call->arguments[0]);
    operands[1] = builtin_argument(call, 1, NULL);
    operands[2] = check_condition(call->c, call->arguments[2]);
    if (!type_is_duration(operands[1]->type))
        return builtin_reject(call, operands[1], "a duration as its limit");
    return recall(call, record_response, operands, 3);
}
