/* Questions about the flow that several rules ask. */
#include "lint/flow.h"

access_list accesses_of(const struct flow *flow, const struct variable *variable)
{
    return variable->id < flow->by_variable.count ? flow->by_variable.items[variable->id]
                                                  : (access_list){0};
}

const struct access *first_access(const struct flow *flow, const struct variable *variable,
                                  unsigned kinds)
{
    FOR_EACH (access, accesses_of(flow, variable))
        if (access->kind & kinds)
            return access;
    return NULL;
}

bool pou_can_see(const struct pou *pou, const struct variable *variable)
{
    const struct pou *owner = variable->owner ? variable->owner->pou : NULL;
    return !owner || pou == owner || pou->owner == owner;
}

bool may_be_used_unseen(const struct flow *flow, const struct variable *variable)
{
    FOR_EACH (pou, flow->unread)
        if (pou_can_see(pou, variable))
            return true;
    return variable->overlay || name_map_get(&flow->skipped_names, variable->symbol.name);
}

const struct expr *place_holder(const struct expr *place)
{
    return place->kind >= EXPR_FIELD && place->kind <= EXPR_PART ? place->operands[0] : NULL;
}

const struct expr *place_base(const struct expr *place)
{
    while (place_holder(place))
        place = place_holder(place);
    return place;
}

struct variable *place_variable(const struct expr *place)
{
    for (; place; place = place_holder(place))
        if (place->kind == EXPR_VARIABLE || place->kind == EXPR_FIELD)
            return place->variable;
    return NULL;
}

bool place_has_constant_subscripts(const struct expr *place)
{
    for (; place_holder(place); place = place_holder(place))
        for (uint32_t i = 1; i < place->count; i++)
            if (expr_bare(place->operands[i])->kind != EXPR_CONSTANT)
                return false;
    return true;
}

static bool is_part_of(const struct expr *part, const struct expr *whole)
{
    for (; part; part = place_holder(part))
        if (expr_same(part, whole))
            return true;
    return false;
}

bool places_overlap(const struct expr *a, const struct expr *b)
{
    return is_part_of(a, b) || is_part_of(b, a);
}

static bool selections_differ(const struct expr *a, const struct expr *b)
{
    if (a->kind != b->kind || !place_holder(a) || !expr_same(place_holder(a), place_holder(b)))
        return false;
    if (a->kind == EXPR_PART)
        return a->type == b->type && a->first != b->first;
    for (uint32_t i = 1; i < a->count && i < b->count; i++) {
        wide_int first = 0;
        wide_int second = 0;
        if (expr_integer(&first, expr_bare(a->operands[i])) &&
            expr_integer(&second, expr_bare(b->operands[i])) && first != second)
            return true;
    }
    return false;
}

bool places_differ(const struct expr *a, const struct expr *b)
{
    for (; a; a = place_holder(a))
        for (const struct expr *part = b; part; part = place_holder(part))
            if (selections_differ(a, part))
                return true;
    return false;
}

const struct expr *expr_bare(const struct expr *expr)
{
    while (expr->kind == EXPR_CHECK || expr->kind == EXPR_SAVE ||
           (expr->kind == EXPR_OP && (expr->op == OP_CONVERT || expr->op == OP_BITCAST)))
        expr = expr->operands[0];
    return expr;
}

static bool reads_same_property(const struct call *a, const struct call *b)
{
    return a->callee == b->callee && a->callee->kind == ST_NODE_GETTER &&
           (a->instance && b->instance ? expr_same(a->instance, b->instance)
                                       : a->instance == b->instance);
}

static bool nodes_match(const struct expr *a, const struct expr *b)
{
    switch (a->kind) {
    case EXPR_CONSTANT:
        return a->bits == b->bits;
    case EXPR_VARIABLE:
    case EXPR_FIELD:
        return a->variable == b->variable;
    case EXPR_PART:
        return a->first == b->first;
    case EXPR_OP:
        return a->op == b->op;
    case EXPR_CALL:
        return a == b || reads_same_property(a->call, b->call);
    default:
        return a == b || a->kind == EXPR_ELEMENT || a->kind == EXPR_DEREF;
    }
}

bool expr_same(const struct expr *a, const struct expr *b)
{
    a = expr_bare(a);
    b = expr_bare(b);
    if (a->kind != b->kind || a->count != b->count || !nodes_match(a, b))
        return false;
    for (uint32_t i = 0; a != b && i < a->count; i++)
        if (!expr_same(a->operands[i], b->operands[i]))
            return false;
    return true;
}

bool expr_mentions(const struct expr *expr, const struct expr *part)
{
    if (!expr)
        return false;
    if (expr_same(expr, part))
        return true;
    for (uint32_t i = 0; expr->kind == EXPR_CALL && i < expr->call->input_count; i++)
        if (expr_mentions(expr->call->inputs[i].value, part))
            return true;
    for (uint32_t i = 0; i < expr->count; i++)
        if (expr_mentions(expr->operands[i], part))
            return true;
    return false;
}

bool guards_mention(const struct guard *guards, const struct expr *part)
{
    for (; guards; guards = guards->next)
        if (expr_mentions(guards->condition, part))
            return true;
    return false;
}

bool expr_is_zero(const struct expr *expr)
{
    return expr && expr->kind == EXPR_CONSTANT && expr->bits == 0;
}

bool expr_integer(wide_int *out, const struct expr *expr)
{
    if (!expr || expr->kind != EXPR_CONSTANT || scalar_is_float(expr->type->scalar))
        return false;
    *out = scalar_is_signed(expr->type->scalar) ? (wide_int)(int64_t)expr->bits : expr->bits;
    return true;
}

char variable_area(const struct variable *variable)
{
    if (variable->location)
        return variable->location->area;
    if (variable->is_unplaced)
        FOR_EACH_CHILD (child, variable->node)
            if (child->kind == ST_NODE_ADDRESS)
                return (char)name_fold(
                    (uint8_t)variable->scope->file->source->text[child->start + 1]);
    return 0;
}

bool region_is_within(const struct region *region, const struct region *outer)
{
    while (region && region != outer)
        region = region->outer;
    return region != NULL;
}

bool regions_share_loop(const struct region *a, const struct region *b, const struct region *limit)
{
    for (; a != limit && a->owner; a = a->outer)
        if (a->owner->kind != STMT_IF && a->owner->kind != STMT_CASE && region_is_within(b, a))
            return true;
    return false;
}

bool site_can_follow(const struct point *earlier, const struct point *later)
{
    if (earlier->body != later->body || earlier->order >= later->order)
        return false;
    for (const struct region *at = earlier->region; !region_is_within(later->region, at);
         at = at->outer) {
        if (at->leaves)
            return false;
        for (const struct region *other = later->region; other; other = other->outer)
            if (other->owner == at->owner)
                return false;
    }
    return true;
}

bool calls_between(const struct point *first, const struct point *second)
{
    FOR_EACH (operation, first->body->operations)
        if (operation.site.order > first->order && operation.site.order <= second->order &&
            operation.expr->kind == EXPR_CALL && !operation.expr->call->callee->is_built_in)
            return true;
    return false;
}

void region_cover(struct region *region, uint32_t mark)
{
    for (; region; region = region->outer) {
        region->mark = mark;
        for (uint32_t i = 0; i < region->arm_count; i++)
            if (region->arms[i].mark != mark && !region->arms[i].leaves)
                return;
    }
}

bool region_is_covered(const struct region *region, uint32_t mark)
{
    while (region && region->mark != mark)
        region = region->outer;
    return region != NULL;
}
