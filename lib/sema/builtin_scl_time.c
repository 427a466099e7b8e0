/* TIA Portal's instructions on times, dates and timers. */
#include "sema/builtin.h"

static bool is_of_class(const struct type *type, enum time_class time_class)
{
    return type->kind == TYPE_TIME && time_class_of(type) == time_class;
}

static bool is_time(const struct type *type)
{
    return type->kind == TYPE_TIME || type_is_calendar(type);
}

struct expr *builtin_shift_time(struct builtin_call *call)
{
    struct expr *time = builtin_argument(call, 0, NULL);
    struct expr *span = builtin_argument(call, 1, NULL);
    if (!is_time(time->type))
        return builtin_reject(call, time, "a time or a date");
    if (!type_is_duration(span->type))
        return builtin_reject(call, span, "a duration as IN2");
    return apply_binary(call->c, call->detail, call->span, time, span, NULL);
}

struct expr *builtin_time_between(struct builtin_call *call)
{
    struct expr *times[2];
    for (uint32_t i = 0; i < 2; i++) {
        times[i] = builtin_argument(call, i, NULL);
        if (!is_time(times[i]->type))
            return builtin_reject(call, times[i], "a time or a date");
    }
    return apply_binary(call->c, ST_TAG_SUBTRACT, call->span, times[0], times[1], call->hint);
}

struct expr *builtin_combine_time(struct builtin_call *call)
{
    struct checker *c = call->c;
    struct expr *day = builtin_argument(call, 0, NULL);
    struct expr *time = builtin_argument(call, 1, NULL);
    if (!is_of_class(day->type, TIME_DATE))
        return builtin_reject(call, day, "a DATE as IN1");
    if (!is_of_class(time->type, TIME_TIME_OF_DAY))
        return builtin_reject(call, time, "a time of day as IN2");
    return convert_calendar(c, apply_binary(c, ST_TAG_ADD, call->span, day, time, NULL),
                            library_type(c, "DTL"));
}

/* Only the library's timers have a member of this name. */
static const char latched_preset[] = "__preset";

static struct expr *timer_argument(struct builtin_call *call, uint32_t index)
{
    struct checker *c = call->c;
    struct expr *timer = check_target(c, call->arguments[index]);
    if (!type_is_block(timer->type) ||
        !record_find(c->sema, timer->type->record, name_of(latched_preset)))
        return builtin_reject(call, timer, "an IEC timer");
    return require_addressable(c, timer) ? timer : expr_error(c, call->span);
}

static struct expr *call_timer(struct builtin_call *call, struct expr *timer, const char *method,
                               const st_node *preset)
{
    struct checker *c = call->c;
    if (is_error(timer))
        return timer;
    struct pou *callee = record_routine(timer->type->record, name_of(method), ST_NODE_METHOD);
    struct expr *expr = new_call(c, call->span, callee, timer, 1);
    if (!preset)
        return expr;
    struct variable *parameter = callee->record.variables.items[0];
    struct expr *value = check_as(c, preset, variable_type(c->sema, parameter));
    call_add_input(expr->call, parameter, value);
    return is_error(value) ? value : expr;
}

struct expr *builtin_reset_timer(struct builtin_call *call)
{
    return call_timer(call, timer_argument(call, 0), "__RESET", NULL);
}

struct expr *builtin_preset_timer(struct builtin_call *call)
{
    return call_timer(call, timer_argument(call, 1), "__SET_PRESET", call->arguments[0]);
}
