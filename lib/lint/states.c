/* CASE statements, and the state machines that they make.
 *
 * A CASE is a machine if it selects on a variable that only ever gets constants, some of them in
 * its arms. A write anywhere else may happen in any state. If the arms only ever put the initial
 * value back, the variable is a command that an HMI sets. */
#include "lint/lint.h"

enum { OUTSIDE = UINT32_MAX };

/* Each CASE costs a pass over all uses of its variable. */
enum { MOST_CASES_PER_VARIABLE = 100 };

struct machine {
    const struct stmt *choice;
    const struct region *arms;
    uint32_t otherwise; /* the number of the ELSE arm */
    VEC(struct transition {
        uint32_t from, to; /* arms */
        st_span span;
    })
    transitions;
};

static uint32_t arm_for(const struct machine *machine, wide_int value)
{
    const struct case_range *ranges = machine->choice->ranges;
    uint32_t low = 0;
    for (uint32_t high = machine->choice->range_count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (ranges[middle].low <= value)
            low = middle + 1;
        else
            high = middle;
    }
    return low > 0 && value <= ranges[low - 1].high ? ranges[low - 1].arm : machine->otherwise;
}

static uint32_t arm_around(const struct machine *machine, const struct region *region)
{
    while (region && region->owner != machine->choice)
        region = region->outer;
    return region ? (uint32_t)(region - machine->arms) : OUTSIDE;
}

static bool covers_enumeration(const struct machine *machine)
{
    const struct type *type = machine->choice->value->type;
    if (type->kind != TYPE_ENUM)
        type = expr_bare(machine->choice->value)->type;
    if (type->kind != TYPE_ENUM)
        return false;
    for (uint32_t i = 0; i < type->enumeration->count; i++) {
        struct expr item = {
            .kind = EXPR_CONSTANT, .type = type, .bits = type->enumeration->items[i].bits};
        wide_int value = 0;
        if (expr_integer(&value, &item) && arm_for(machine, value) == machine->otherwise)
            return false;
    }
    return true;
}

static bool find_transitions(struct machine *machine, struct flow *flow, uint32_t *case_counts)
{
    const struct expr *selector = expr_bare(machine->choice->value);
    const struct variable *state = selector->kind == EXPR_VARIABLE ? selector->variable : NULL;
    if (!state || variable_is_temporary(state) || state->by_reference || state->location ||
        state->section == ST_TAG_VAR_INPUT || may_be_used_unseen(flow, state) ||
        case_counts[state->id]++ >= MOST_CASES_PER_VARIABLE)
        return false;
    wide_int value = 0;
    const struct initial *initial =
        state->initial ? state->initial : sema_type_initial(flow->sema, state->type);
    struct expr zero = {.kind = EXPR_CONSTANT,
                        .type = state->type,
                        .bits = sema_zero_value(flow->sema, state->type)};
    if (!expr_integer(&value, initial ? initial->value : &zero))
        return false;
    VEC_PUSH(flow->arena, &machine->transitions, {OUTSIDE, arm_for(machine, value), {0}});

    wide_int idle = value;
    bool steps = false;
    FOR_EACH (access, accesses_of(flow, state)) {
        if (access->kind == ACCESS_READ)
            continue;
        if (place_variable(access->place) != state || access->place->kind == EXPR_PART ||
            !expr_integer(&value, access->value))
            return false;
        uint32_t from = arm_around(machine, access->site.region);
        steps |= from != OUTSIDE && value != idle;
        VEC_PUSH(flow->arena, &machine->transitions,
                 {from, arm_for(machine, value), access->value->span});
    }
    return steps;
}

struct state {
    VEC(uint32_t) successors;
    uint32_t value_count; /* a range counts as two */
    bool is_reached, has_way_out, is_told;
};

static void find_reachable(struct state *states, const struct machine *machine, struct arena *arena)
{
    VEC(uint32_t) pending = {0};
    FOR_EACH (step, machine->transitions) {
        if (step.from == OUTSIDE)
            VEC_PUSH(arena, &pending, step.to);
        else
            VEC_PUSH(arena, &states[step.from].successors, step.to);
    }
    while (pending.count > 0) {
        struct state *state = &states[pending.items[--pending.count]];
        if (state->is_reached)
            continue;
        state->is_reached = true;
        FOR_EACH (next, state->successors)
            VEC_PUSH(arena, &pending, next);
    }
}

/* The first transition is the initial value. One from outside leads out of every other state, so
 * two different ones lead out of all. */
static void find_ways_out(struct state *states, const struct machine *machine)
{
    for (uint32_t i = 0; i < machine->choice->range_count; i++) {
        const struct case_range *range = &machine->choice->ranges[i];
        states[range->arm].value_count += range->low == range->high ? 1 : 2;
    }
    uint32_t forced = OUTSIDE;
    bool forces_several = false;
    for (uint32_t i = 1; i < machine->transitions.count; i++) {
        struct transition step = machine->transitions.items[i];
        if (step.from == OUTSIDE) {
            forces_several |= forced != OUTSIDE && forced != step.to;
            forced = step.to;
        } else if (step.to != step.from || states[step.from].value_count > 1) {
            states[step.from].has_way_out = true;
        }
    }
    for (uint32_t arm = 0; forced != OUTSIDE && arm <= machine->otherwise; arm++)
        states[arm].has_way_out |= forces_several || arm != forced;
}

static void check_machine(st_lint *lint, const struct machine *machine)
{
    struct state *states = ARENA_ARRAY(&lint->run.arena, struct state, machine->otherwise + 1);
    const char *state = lint_text(lint, machine->choice->value->span);
    find_reachable(states, machine, &lint->run.arena);
    find_ways_out(states, machine);
    for (uint32_t i = 0; i < machine->choice->range_count; i++) {
        const struct case_range *label = &machine->choice->ranges[i];
        if (states[label->arm].is_told)
            continue;
        states[label->arm].is_told = true;
        if (!states[label->arm].is_reached)
            lint_report(lint, DIAG_UNREACHABLE_STATE, label->span,
                        "'%s' never gets to the state %s", state, lint_text(lint, label->span));
        else if (!states[label->arm].has_way_out)
            lint_report(lint, DIAG_DEAD_END_STATE, label->span, "'%s' never leaves the state %s",
                        state, lint_text(lint, label->span));
    }
    FOR_EACH (step, machine->transitions)
        if (step.to == machine->otherwise && step.from < step.to && states[step.from].is_reached &&
            !states[step.to].has_way_out)
            lint_report(lint, DIAG_DEAD_END_STATE, step.span,
                        "'%s' never leaves the state %s, which has no arm", state,
                        lint_text(lint, step.span));
}

void lint_states(st_lint *lint)
{
    uint32_t *case_counts =
        ARENA_ARRAY(&lint->run.arena, uint32_t, lint->run.flow.sema->variable_count);
    FOR_EACH (body, lint->run.flow.bodies) {
        FOR_EACH (arms, body->cases) {
            struct machine machine = {arms->owner, arms, arms->arm_count - 1, {0}};
            const st_node *node =
                node_around(&lint->run.flow, body->pou->node, machine.choice->span);
            if (!node_child(node, ST_ROLE_ELSE) && !covers_enumeration(&machine))
                lint_report(lint, DIAG_CASE_WITHOUT_ELSE, machine.choice->value->span,
                            "the CASE has no ELSE for other values of '%s'",
                            lint_text(lint, machine.choice->value->span));
            if (find_transitions(&machine, &lint->run.flow, case_counts))
                check_machine(lint, &machine);
        }
    }
}
