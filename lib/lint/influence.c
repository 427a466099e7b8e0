/* Influence spreads along writes until it reaches nothing new. */
#include "lint/influence.h"

#include "base/ascii.h"

/* A bit's address may be written with or without its X, in a pattern with wildcards too. */
static bool address_matches(struct arena *arena, const char *address, const char *pattern)
{
    const char *spelt = address_respell(arena, name_of(pattern));
    return ascii_fnmatch(spelt ? spelt : pattern, address, FNM_CASEFOLD) == 0 ||
           (address[2] == 'X' &&
            ascii_fnmatch(pattern, arena_printf(arena, "%.2s%s", address, address + 3),
                          FNM_CASEFOLD) == 0);
}

bool variable_matches(struct arena *arena, const struct variable *variable, pattern_list patterns)
{
    const struct symbol *holder = variable->list ? &variable->list->symbol
                                  : variable->owner && variable->owner->pou
                                      ? &variable->owner->pou->symbol
                                      : NULL;
    const char *name = arena_copy(arena, variable->symbol.name.text, variable->symbol.name.length);
    const char *path =
        holder ? arena_printf(arena, "%.*s.%s", NAME_ARGS(holder->name), name) : name;
    FOR_EACH (pattern, patterns) {
        const char *text = strchr(pattern, '.') ? path : name;
        if (pattern[0] == '%' && variable->location
                ? address_matches(arena, variable->location->text, pattern)
                : ascii_fnmatch(pattern, text, FNM_CASEFOLD) == 0)
            return true;
    }
    return false;
}

variable_set variables_matching(const struct flow *flow, pattern_list patterns)
{
    variable_set found = {0};
    FOR_EACH (variable, flow->variables)
        if (variable_matches(flow->arena, variable, patterns))
            VEC_PUSH(flow->arena, &found, variable);
    return found;
}

static bool is_same_place_each_time(const struct expr *place)
{
    const struct expr *base = place_base(place);
    return (base->kind == EXPR_VARIABLE || base->kind == EXPR_DEREF) &&
           place_has_constant_subscripts(place);
}

/* Whether the write always runs before the read, and replaces all that is read. */
static bool always_replaces(const struct flow *flow, const struct access *write,
                            const struct access *read)
{
    uint32_t order = write->site.order;
    if (write->kind != ACCESS_WRITE || order >= read->site.order ||
        !region_is_within(read->site.region, write->site.region) ||
        !is_same_place_each_time(write->place))
        return false;

    /* An assignment such as S= reads its target first, and may keep the value. */
    if (order > 0 && flow->accesses.items[order - 1]->place == write->place)
        return false;
    const struct guard *guard = read->site.guards;
    while (guard && guard != write->site.guards)
        guard = guard->next;
    const struct expr *part = read->place;
    while (part && !expr_same(part, write->place))
        part = place_holder(part);
    return part && guard == write->site.guards;
}

/* Whether `write` can run from `since` on and before `read`, which `since` always precedes. */
static bool can_intervene(const struct point *write, const struct point *since,
                          const struct point *read)
{
    if (write->body != read->body)
        return calls_between(since, read);
    if (write->order < read->order)
        return write->order >= since->order;
    return regions_share_loop(read->region, write->region, since->region);
}

/* Whether the read can see an affected value that was written to `variable`, a part of its path. */
static bool sees_influence(const struct influence *influence, const struct access *read,
                           const struct variable *variable)
{
    const struct flow *flow = influence->flow;
    const struct access *last = NULL;
    FOR_EACH (write, accesses_of(flow, place_variable(read->place)))
        if (always_replaces(flow, write, read))
            last = write;
    FOR_EACH (write, accesses_of(flow, variable))
        if (influence->carries[write->site.order] && place_variable(write->place) == variable &&
            !places_differ(write->place, read->place) &&
            (!last || can_intervene(&write->site, &last->site, &read->site)))
            return true;
    return false;
}

static bool reaches_through(const struct influence *influence, const struct expr *place,
                            const struct variable *variable)
{
    if (!influence->reached[variable->id] || influence->saturated[variable->id])
        return influence->reached[variable->id];

    /* The analyzer shares some expressions, so one may be read at several points, or at none. */
    bool is_read = false;
    FOR_EACH (read, accesses_of(influence->flow, variable)) {
        if (read->place != place || read->kind == ACCESS_WRITE)
            continue;
        if (sees_influence(influence, read, variable))
            return true;
        is_read = true;
    }
    return !is_read;
}

static bool reaches(const struct influence *influence, const struct expr *expr);

static bool reaches_place(const struct influence *influence, const struct expr *place)
{
    for (const struct expr *part = place; part; part = place_holder(part)) {
        if ((part->kind == EXPR_VARIABLE || part->kind == EXPR_FIELD) &&
            reaches_through(influence, place, part->variable))
            return true;
        if (part->kind != EXPR_VARIABLE && !place_holder(part))
            return reaches(influence, part);
        for (uint32_t i = 1; i < part->count; i++)
            if (reaches(influence, part->operands[i]))
                return true;
    }
    return false;
}

static bool reaches_arguments(const struct influence *influence, const struct call *call)
{
    for (uint32_t i = 0; i < call->input_count; i++)
        if (reaches(influence, call->inputs[i].value))
            return true;
    return reaches(influence, call->enable);
}

/* A structure that the analyzer fills in, such as what an ANY parameter is given. */
static bool reaches_initial(const struct influence *influence, const struct initial *initial)
{
    if (!initial)
        return false;
    FOR_EACH (part, initial->parts)
        if (reaches_initial(influence, part.initial))
            return true;
    return reaches(influence, initial->value);
}

static bool reaches(const struct influence *influence, const struct expr *expr)
{
    if (!expr)
        return false;
    if (expr->kind == EXPR_VARIABLE || place_holder(expr))
        return reaches_place(influence, expr);
    if (expr->kind == EXPR_OUTPUT && influence->reached[expr->variable->id])
        return true;
    if (expr->kind == EXPR_COMPOSE && reaches_initial(influence, expr->initial))
        return true;
    if (expr->kind == EXPR_CALL) {
        const struct variable *result = expr->call->callee->result;
        return (result && influence->reached[result->id]) ||
               reaches(influence, expr->call->instance) || reaches_arguments(influence, expr->call);
    }
    for (uint32_t i = 0; i < expr->count; i++)
        if (reaches(influence, expr->operands[i]))
            return true;
    return false;
}

bool influence_decides(const struct influence *influence, const struct access *write)
{
    for (const struct guard *guard = write->site.guards; guard; guard = guard->next)
        if (reaches(influence, guard->condition))
            return true;
    return reaches(influence, write->value) ||
           (write->call && (reaches_arguments(influence, write->call) ||
                            reaches(influence, write->call->instance)));
}

static bool reach(struct influence *influence, const struct variable *variable)
{
    if (!variable || variable->is_self || influence->saturated[variable->id])
        return false;
    influence->reached[variable->id] = influence->saturated[variable->id] = true;
    if (variable->edge)
        reach(influence, variable->edge->value);
    if (variable->location)
        reach(influence, variable->location->variable);
    return true;
}

/* Writing an instance's input affects that instance, and not the others of its block. */
static const struct variable *affected_variable(const struct expr *place)
{
    const struct expr *holder = place_holder(place);
    bool is_pin = holder && type_is_block(holder->type) && place_variable(holder) &&
                  !place_variable(holder)->is_self;
    return place_variable(is_pin ? holder : place);
}

static bool spread_inside(struct influence *influence, const struct pou *inside)
{
    bool grew = false;
    FOR_EACH (body, influence->flow->bodies) {
        FOR_EACH (operation, body->operations) {
            const struct call *call =
                operation.expr->kind == EXPR_CALL ? operation.expr->call : NULL;
            for (uint32_t i = 0; call && call->callee == inside && i < call->input_count; i++)
                if (reaches(influence, call->inputs[i].value))
                    grew |= reach(influence, call->inputs[i].parameter);
        }
    }
    return grew;
}

static void carry(struct influence *influence, const struct access *write, const struct pou *inside)
{
    const struct variable *affected = affected_variable(write->place);
    const struct variable *pin = place_variable(write->place);
    influence->carries[write->site.order] = true;
    if (pin && pin == affected && write->kind == ACCESS_WRITE && !pin->is_self && !pin->edge) {
        influence->reached[pin->id] = true;
        if (pin->location)
            reach(influence, pin->location->variable);
        return;
    }
    reach(influence, affected);
    if (inside && pin && pin->owner == &inside->record)
        reach(influence, pin);
}

static bool spread(struct influence *influence, const struct pou *inside)
{
    bool grew = inside && spread_inside(influence, inside);
    FOR_EACH (access, influence->flow->accesses) {
        if (access->kind == ACCESS_READ || influence->carries[access->site.order] ||
            !influence_decides(influence, access))
            continue;
        carry(influence, access, inside);
        grew = true;
    }
    return grew;
}

struct influence influence_of(const struct flow *flow, variable_set sources,
                              const struct pou *inside)
{
    struct influence influence = {
        .flow = flow,
        .reached = ARENA_ARRAY(flow->arena, bool, flow->sema->variable_count),
        .saturated = ARENA_ARRAY(flow->arena, bool, flow->sema->variable_count),
        .carries = ARENA_ARRAY(flow->arena, bool, flow->accesses.count),
    };
    bool grew = false;
    FOR_EACH (variable, sources)
        grew |= reach(&influence, variable);
    while (grew)
        grew = spread(&influence, inside);
    return influence;
}
