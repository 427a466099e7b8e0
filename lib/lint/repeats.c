/* Code that one scan runs for several instances, or through several calls of a function. */
#include "lint/repeats.h"

struct pou_runs {
    VEC(struct operation) calls;
    bool is_known;
    struct repeat repeat;
};

struct pou_runs *repeats_start(const struct flow *flow)
{
    struct pou_runs *runs = ARENA_ARRAY(flow->arena, struct pou_runs, flow->sema->pous.count);
    FOR_EACH (body, flow->bodies)
        FOR_EACH (operation, body->operations)
            if (operation.expr->kind == EXPR_CALL)
                VEC_PUSH(flow->arena, &runs[operation.expr->call->callee->id].calls, operation);
    return runs;
}

bool place_is_fixed(const struct expr *place)
{
    const struct expr *base = place_base(place);
    return base->kind == EXPR_VARIABLE && !base->variable->by_reference &&
           place_has_constant_subscripts(place);
}

static bool counts_with_loop(const struct operation *call)
{
    const struct expr *instance = call->expr->call->instance;
    for (const struct region *region = call->site.region; region->owner; region = region->outer)
        if (region->owner->kind == STMT_FOR &&
            expr_mentions(instance, region->owner->counting->counter))
            return true;
    return false;
}

/* A pointer, a reference or THIS may lead to the very instance that the other call has. */
static bool are_separate(const struct operation *first, const struct operation *second)
{
    const struct expr *a = first->expr->call->instance;
    const struct expr *b = second->expr->call->instance;

    /* Only accesses are numbered, so two calls without any between them share a number. */
    struct point later = second->site;
    later.order++;
    if (first->site.body == later.body && !site_can_follow(&first->site, &later))
        return false;
    if (!a || !b)
        return first->expr->call->callee->kind == ST_NODE_FUNCTION;
    return place_is_fixed(a) && place_is_fixed(b) && !place_variable(a)->is_self &&
           !place_variable(b)->is_self && !expr_same(a, b);
}

static struct repeat search(struct pou_runs *runs, const struct pou_runs *own)
{
    for (uint32_t i = 0; i < own->calls.count; i++) {
        const struct operation *call = &own->calls.items[i];
        if (counts_with_loop(call))
            return (struct repeat){call->expr, NULL};
        for (uint32_t j = 0; j < i; j++)
            if (are_separate(&own->calls.items[j], call))
                return (struct repeat){own->calls.items[j].expr, call->expr};
    }
    FOR_EACH (call, own->calls) {
        struct repeat repeat = repeats_find(runs, call.site.body->pou);
        if (repeat.first)
            return repeat;
    }
    return (struct repeat){0};
}

struct repeat repeats_find(struct pou_runs *runs, const struct pou *pou)
{
    struct pou_runs *own = &runs[pou->id];
    if (!own->is_known) {
        own->is_known = true;
        own->repeat = search(runs, own);
    }
    return own->repeat;
}
