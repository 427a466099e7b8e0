/* Writes that must depend on a signal: an actuator's on its interlocks, an alarm's on a reset. */
#include "base/ascii.h"
#include "lint/influence.h"

static bool is_write_to(const struct access *access, const struct variable *variable)
{
    return (access->kind == ACCESS_WRITE || access->kind == ACCESS_LEND) &&
           place_variable(access->place) == variable;
}

/* A variable, with all that share bits of its address. */
struct actuator {
    const struct variable *variable;
    variable_set views;
    access_list writes;
};

/* As in `outputs.3`. The order of the bytes of anything wider depends on the PLC. */
static bool is_bit_of_byte(const struct expr *place)
{
    return place->kind == EXPR_PART && place->type->kind == TYPE_BOOL &&
           place->operands[0]->kind == EXPR_VARIABLE && place->operands[0]->type->size == 1;
}

static struct actuator actuator_of(const struct flow *flow, const struct variable *variable)
{
    struct actuator actuator = {.variable = variable};
    const struct location *location = variable->location;
    FOR_EACH (view, flow->variables) {
        if (view != variable &&
            !(location && view->location && locations_overlap(location, view->location)))
            continue;
        VEC_PUSH(flow->arena, &actuator.views, view);
        FOR_EACH (write, accesses_of(flow, view)) {
            bool is_other_bit = view != variable && location->is_bit &&
                                is_bit_of_byte(write->place) &&
                                write->place->first != location->bit;
            if (is_write_to(write, view) && !is_other_bit)
                VEC_PUSH(flow->arena, &actuator.writes, write);
        }
    }
    return actuator;
}

/* Whether `later` can replace what `write` gave the actuator. */
static bool can_replace(const struct access *later, const struct access *write,
                        const struct variable *actuator)
{
    const struct variable *view = place_variable(later->place);
    if (view == place_variable(write->place))
        return !places_differ(later->place, write->place);
    if (actuator->location->is_bit)
        return later->place->kind == EXPR_VARIABLE || is_bit_of_byte(later->place);
    return later->place->kind == EXPR_VARIABLE && !view->location->is_bit &&
           view->location->size >= actuator->location->size;
}

/* The order in which different POUs run is not known, so a write in another may come later. */
static bool is_interlocked(const struct influence *signal, const struct access *write,
                           const struct actuator *actuator)
{
    if (influence_decides(signal, write))
        return true;
    FOR_EACH (other, actuator->writes)
        if ((other->site.body != write->site.body || site_can_follow(&write->site, &other->site)) &&
            can_replace(other, write, actuator->variable) && influence_decides(signal, other))
            return true;
    return false;
}

static void check_signal(st_lint *lint, const struct actuator *actuators, uint32_t count,
                         const char *name)
{
    const struct flow *flow = &lint->run.flow;
    variable_set sources = variables_matching(flow, (pattern_list){&name, 1, 1});
    struct influence signal = influence_of(flow, sources, NULL);
    for (const struct actuator *actuator = actuators; count > 0; count--, actuator++) {
        FOR_EACH (write, actuator->writes) {
            if (expr_is_zero(write->value) || is_interlocked(&signal, write, actuator))
                continue;
            struct influence inner = influence_of(flow, sources, write->site.body->pou);
            if (!is_interlocked(&inner, write, actuator))
                lint_report(lint, DIAG_MISSING_INTERLOCK, write->place->span,
                            "'%s' is driven here whatever '%s' is",
                            lint_text(lint, write->place->span), name);
        }
    }
}

/* Skipped code has no meaning to go by, so a name counts by its spelling and an address by its
 * area. */
static void report_mentions(st_lint *lint, const struct source *source, const st_node *node,
                            const char *pattern, char area)
{
    st_span span = {source->file, node->start, node->end};
    bool is_mention = node->kind == ST_NODE_ADDRESS && area &&
                      ascii_toupper((uint8_t)source->text[node->start + 1]) == area;
    if (node->kind == ST_NODE_NAME) {
        struct name name = node_name(source, node);
        const char *text = arena_copy(&lint->run.arena, name.text, name.length);
        is_mention = ascii_fnmatch(pattern, text, FNM_CASEFOLD) == 0;
    }
    if (is_mention)
        lint_report(lint, DIAG_MISSING_INTERLOCK, span,
                    "the interlocks of '%s' cannot be judged, since this code was skipped",
                    lint_text(lint, span));
    FOR_EACH_CHILD (child, node)
        report_mentions(lint, source, child, pattern, area);
}

static void check_skipped(st_lint *lint, const char *pattern, char area)
{
    FOR_EACH (skip, lint->run.flow.skipped)
        if (skip.node)
            report_mentions(lint, skip.pou->scope.file->source, skip.node, pattern, area);
}

static void check_unjudged(st_lint *lint, const struct actuator *actuator)
{
    FOR_EACH (view, actuator->views) {
        struct name name = view->symbol.name;
        check_skipped(lint, arena_copy(&lint->run.arena, name.text, name.length),
                      variable_area(view));
    }
    FOR_EACH (pou, lint->run.flow.unread)
        if (pou_can_see(pou, actuator->variable))
            lint_report(lint, DIAG_MISSING_INTERLOCK, pou->symbol.span,
                        "the interlocks of '%.*s' cannot be judged, since this body is not ST",
                        NAME_ARGS(actuator->variable->symbol.name));
}

static void check_interlock(st_lint *lint, const struct interlock *interlock)
{
    const struct flow *flow = &lint->run.flow;
    VEC(struct actuator) actuators = {0};
    variable_set variables = variables_matching(flow, interlock->actuators);
    FOR_EACH (variable, variables)
        VEC_PUSH(flow->arena, &actuators, actuator_of(flow, variable));
    FOR_EACH (name, interlock->signals)
        check_signal(lint, actuators.items, actuators.count, name);
    FOR_EACH (actuator, actuators)
        check_unjudged(lint, &actuator);

    /* An actuator may be declared in a file that was not given. */
    if (lint->settings.is_inherited)
        FOR_EACH (pattern, interlock->actuators)
            check_skipped(lint, strrchr(pattern, '.') ? strrchr(pattern, '.') + 1 : pattern, 0);
}

static st_status require_variables(const struct flow *flow, pattern_list patterns, st_error *error)
{
    FOR_EACH (pattern, patterns)
        if (variables_matching(flow, (pattern_list){&pattern, 1, 1}).count == 0)
            return error_set(error, ST_ERROR_NOT_FOUND,
                             "the interlocks name '%s', but no variable matches that", pattern);
    return ST_OK;
}

st_status lint_interlocks(st_lint *lint, st_error *error)
{
    const struct flow *flow = &lint->run.flow;
    FOR_EACH (interlock, lint->settings.interlocks) {
        bool is_whole = !lint->settings.is_inherited;
        st_status status = is_whole ? require_variables(flow, interlock.actuators, error) : ST_OK;
        if (is_whole && status == ST_OK)
            status = require_variables(flow, interlock.signals, error);
        if (status != ST_OK)
            return status;
        check_interlock(lint, &interlock);
    }
    return ST_OK;
}

static bool is_raising(const struct access *write)
{
    return write->value && write->value->kind == EXPR_CONSTANT && !expr_is_zero(write->value);
}

/* Cleared first on every scan, or in another arm of what raises it, it only follows its cause. */
static bool is_latched(const struct flow *flow, const struct variable *alarm,
                       const struct access *clearing)
{
    bool is_raised = false;
    FOR_EACH (write, accesses_of(flow, alarm)) {
        if (!is_raising(write))
            continue;
        is_raised = true;
        if (write->site.body == clearing->site.body &&
            (write->site.region->owner == clearing->site.region->owner ||
             (clearing->site.order < write->site.order &&
              region_is_within(write->site.region, clearing->site.region))))
            return false;
    }
    return is_raised;
}

/* Whether the value is TRUE whenever the alarm was, as in `alarm OR cause`. */
static bool holds_itself(const struct expr *value, const struct expr *alarm)
{
    return expr_same(value, alarm) ||
           (value->kind == EXPR_OP && value->op == OP_OR &&
            (holds_itself(value->operands[0], alarm) || holds_itself(value->operands[1], alarm)));
}

static bool can_clear(st_lint *lint, const struct variable *alarm, const struct access *write)
{
    if (!is_write_to(write, alarm) || !write->value || write->place->type->kind != TYPE_BOOL)
        return false;
    if (lint->settings.alarms.count > 0)
        return !is_raising(write) && !holds_itself(write->value, write->place);
    return expr_is_zero(write->value) && is_latched(&lint->run.flow, alarm, write);
}

/* Words end at what is no letter, and where the case turns, as in bAck and HMIReset. */
static bool ends_word(struct name name, size_t at)
{
    const uint8_t *text = (const uint8_t *)name.text;
    if (at == name.length || !ascii_isalpha(text[at]) || !ascii_isalpha(text[at - 1]))
        return true;
    return ascii_isupper(text[at]) &&
           (ascii_islower(text[at - 1]) || (at + 1 < name.length && ascii_islower(text[at + 1])));
}

static bool is_usual_reset(struct name name)
{
    static const char *const words[] = {"reset",       "rst",  "ack",   "ackn",
                                        "acknowledge", "quit", "quitt", "quittieren",
                                        "quittierung", "clear"};
    for (size_t start = 0, end = 1; end <= name.length; end++) {
        if (!ends_word(name, end))
            continue;
        for (size_t i = 0; i < COUNT_OF(words); i++)
            if (name_is(name_make(name.text + start, end - start), words[i]))
                return true;
        start = end;
    }
    return false;
}

static bool is_reset(st_lint *lint, const struct variable *variable)
{
    return lint->settings.resets.count > 0
               ? variable_matches(&lint->run.arena, variable, lint->settings.resets)
               : is_usual_reset(variable->symbol.name);
}

void lint_alarms(st_lint *lint)
{
    const char *usual_alarms[] = {"*alarm*"};
    const struct flow *flow = &lint->run.flow;
    pattern_list alarms = lint->settings.alarms;
    if (alarms.count == 0)
        alarms = (pattern_list){usual_alarms, COUNT_OF(usual_alarms), 0};
    variable_set resets = {0};
    FOR_EACH (variable, flow->variables)
        if (is_reset(lint, variable))
            VEC_PUSH(flow->arena, &resets, variable);

    struct influence reset = {0};
    FOR_EACH (alarm, flow->variables) {
        if (!variable_matches(flow->arena, alarm, alarms) || is_reset(lint, alarm))
            continue;
        FOR_EACH (write, accesses_of(flow, alarm)) {
            if (!can_clear(lint, alarm, write))
                continue;
            if (!reset.flow)
                reset = influence_of(flow, resets, NULL);
            if (influence_decides(&reset, write))
                continue;
            struct influence inner = influence_of(flow, resets, write->site.body->pou);
            if (!influence_decides(&inner, write))
                lint_report(lint, DIAG_ALARM_WITHOUT_RESET, write->place->span,
                            "the alarm '%s' is cleared without a reset input",
                            lint_text(lint, write->place->span));
        }
    }
}
