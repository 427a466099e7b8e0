/* Operands that an operation cannot be trusted with: indices, divisors and compared reals.
 *
 * An index or a divisor is traced back through the assignments that always precede it, to a
 * variable that nothing has looked at. Whether a test that is there is right is not judged. */
#include <float.h>
#include <math.h>

#include "lint/lint.h"

enum { MAX_TRACE = 6, MAX_LOOK_BACK = 1000 };

struct trace {
    const struct flow *flow;
    const struct dimension *bounds; /* NULL for a divisor */
    uint32_t depth;
};

static const struct expr *find_unchecked(struct trace trace, const struct expr *expr,
                                         const struct point *site);

static bool comes_from_outside(const struct variable *variable)
{
    return variable->section == ST_TAG_VAR_INPUT || variable->section == ST_TAG_VAR_IN_OUT ||
           variable_area(variable) == 'I';
}

static bool type_is_safe(struct trace trace, const struct type *type)
{
    if (!trace.bounds)
        return type->is_subrange && (type->low > 0 || type->high < 0);
    return type->kind == TYPE_ENUM || type->kind == TYPE_BOOL ||
           ((type->kind == TYPE_INTEGER || type->kind == TYPE_BITS) &&
            type_min(type) >= trace.bounds->lower && type_max(type) <= trace.bounds->upper);
}

static uint32_t count_up_to(access_list accesses, const struct point *site)
{
    uint32_t low = 0;
    for (uint32_t high = accesses.count; low < high;) {
        uint32_t middle = low + (high - low) / 2;
        if (accesses.items[middle]->site.order <= site->order)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

/* The last write before the site in its own body, or NULL. False if it lies too far back to tell.
 */
static bool find_last_write(const struct access **out, struct trace trace, const struct expr *place,
                            const struct point *site)
{
    access_list accesses = accesses_of(trace.flow, place_variable(place));
    uint32_t count = count_up_to(accesses, site);
    *out = NULL;
    for (uint32_t back = 1; back <= count && !*out; back++) {
        const struct access *access = accesses.items[count - back];
        if (access->site.body != site->body)
            break;
        if (back > MAX_LOOK_BACK)
            return false;
        if (access->kind != ACCESS_READ && places_overlap(access->place, place) &&
            site_can_follow(&access->site, site))
            *out = access;
    }
    return true;
}

/* A variable of the project's own may be kept in range anywhere, as a ring buffer's index is. */
static bool is_kept_safe(struct trace trace, const struct variable *variable)
{
    if (trace.bounds && variable_is_temporary(variable))
        return true;
    bool changes = false;
    FOR_EACH (access, accesses_of(trace.flow, variable)) {
        if (access->is_tested || access->kind == ACCESS_LEND)
            return true;
        if (access->kind != ACCESS_WRITE)
            continue;
        const struct expr *value = access->value ? expr_bare(access->value) : NULL;
        if (trace.bounds && value && value->kind == EXPR_CONSTANT)
            return true;
        changes |= value && value->kind == EXPR_OP &&
                   (value->op == OP_ADD || value->op == OP_SUB) &&
                   (expr_mentions(value, access->place) || value->operands[0]->kind == EXPR_SAVED);
    }
    return !changes && (trace.bounds || variable->initial || variable->owner == NULL ||
                        first_access(trace.flow, variable, ACCESS_WRITE));
}

/* A method that the project calls gets what its callers give it, which is their concern. */
static bool is_given_by_project(const struct flow *flow, const struct variable *parameter)
{
    FOR_EACH (call, flow->method_calls)
        if (parameter->owner == &call.expr->call->callee->record)
            return true;
    return false;
}

static const struct expr *find_in_place(struct trace trace, const struct expr *place,
                                        const struct point *site)
{
    const struct variable *variable = place_variable(place);
    const struct variable *root = expr_root(place);
    if (!root || variable->is_constant || root->is_constant || type_is_safe(trace, place->type) ||
        may_be_used_unseen(trace.flow, variable))
        return NULL;
    const struct access *write = NULL;
    if (!find_last_write(&write, trace, place, site))
        return NULL;
    if (write && (!write->value || guards_mention(write->site.guards, place)))
        return NULL;
    if (write && region_is_within(site->region, write->site.region)) {
        trace.depth++;
        const struct expr *source = find_unchecked(trace, write->value, &write->site);
        return source && !guards_mention(site->guards, source) ? source : NULL;
    }

    /* An input with a default other than zero is a setting. */
    if (comes_from_outside(root)) {
        bool is_setting = !trace.bounds && (variable->initial || root->initial);
        return is_setting || is_given_by_project(trace.flow, root) ? NULL : place;
    }
    return place->kind == EXPR_VARIABLE && !is_kept_safe(trace, variable) ? place : NULL;
}

static const struct expr *find_in_operation(struct trace trace, const struct expr *expr,
                                            const struct point *site)
{
    bool is_sum = expr->op == OP_ADD || expr->op == OP_SUB;
    if (expr->op == OP_NEG || expr->op == OP_ABS || (expr->op == OP_DIV && !trace.bounds))
        return find_unchecked(trace, expr->operands[0], site);
    if (expr->op != OP_MUL && !(is_sum && (trace.bounds || expr->op == OP_SUB)))
        return NULL;
    const struct expr *left = find_unchecked(trace, expr->operands[0], site);
    const struct expr *right = find_unchecked(trace, expr->operands[1], site);

    /* A difference is zero where its operands agree, which a test of either may rule out. */
    if (is_sum && !trace.bounds)
        return left && right ? left : NULL;
    return left ? left : right;
}

static const struct expr *find_unchecked(struct trace trace, const struct expr *expr,
                                         const struct point *site)
{
    expr = expr_bare(expr);
    if (trace.depth > MAX_TRACE || guards_mention(site->guards, expr))
        return NULL;
    if (expr->kind == EXPR_OP)
        return find_in_operation(trace, expr, site);
    return expr_is_place(expr) && expr->kind != EXPR_PART ? find_in_place(trace, expr, site) : NULL;
}

/* For `i`, `i + 1` and `i - 1`, where a FOR with constant bounds counts `i` in ones. */
static bool counts_past(wide_int *out, struct trace trace, const struct expr *index,
                        const struct point *site)
{
    wide_int shift = 0;
    index = expr_bare(index);
    if (index->kind == EXPR_OP && (index->op == OP_ADD || index->op == OP_SUB) &&
        expr_integer(&shift, index->operands[1])) {
        shift = index->op == OP_ADD ? shift : -shift;
        index = expr_bare(index->operands[0]);
    }
    for (const struct region *region = site->region; region->owner; region = region->outer) {
        const struct counting *loop =
            region->owner->kind == STMT_FOR ? region->owner->counting : NULL;
        wide_int step = 0;
        if (!loop || !expr_same(loop->counter, index) || loop->is_disturbed ||
            !expr_integer(&step, loop->step) || guards_mention(site->guards, index))
            continue;
        const struct expr *ends[] = {loop->start, step * step == 1 ? loop->end : NULL};
        for (size_t i = 0; i < COUNT_OF(ends); i++) {
            if (!expr_integer(out, ends[i]))
                continue;
            *out += shift;
            if (*out < trace.bounds->lower || *out > trace.bounds->upper)
                return true;
        }
    }
    return false;
}

/* One test mends every use of a variable, so a body is told of each once. A suppressed use
 * tells it nothing. */
static bool is_news(st_lint *lint, enum diag_code code, const struct expr *source,
                    const struct point *site, st_span use)
{
    if (lint_is_suppressed(lint, code, use))
        return true;
    const char *key = arena_printf(&lint->run.arena, "%d in %u of %u", code, site->body->pou->id,
                                   place_variable(source)->id);
    return !name_map_add(&lint->run.arena, &lint->run.reported, name_of(key), lint);
}

/* The bounds of an array behind a pointer are seldom its real ones. */
static void check_indices(st_lint *lint, const struct expr *element, const struct point *site)
{
    const struct type *array = element->operands[0]->type;
    if (array->kind != TYPE_ARRAY || array->is_open || element->operands[0]->kind == EXPR_DEREF)
        return;
    for (uint32_t i = 1; i < element->count && i <= array->count; i++) {
        struct trace trace = {&lint->run.flow, &array->dimensions[i - 1], 0};
        const struct expr *index = element->operands[i];
        const struct expr *source = find_unchecked(trace, index, site);
        wide_int reached = 0;
        if (counts_past(&reached, trace, index, site))
            lint_report(lint, DIAG_UNGUARDED_INDEX, index->span,
                        "the loop takes this index to %lld, outside %d..%d", (long long)reached,
                        trace.bounds->lower, trace.bounds->upper);
        else if (source && is_news(lint, DIAG_UNGUARDED_INDEX, source, site, index->span))
            lint_report(lint, DIAG_UNGUARDED_INDEX, index->span,
                        "nothing keeps this index within %d..%d: '%s' is not tested",
                        trace.bounds->lower, trace.bounds->upper, lint_text(lint, source->span));
    }
}

static void check_divisor(st_lint *lint, const struct expr *divisor, const struct point *site)
{
    const struct expr *source =
        find_unchecked((struct trace){&lint->run.flow, NULL, 0}, divisor, site);
    if (source && is_news(lint, DIAG_UNGUARDED_DIVISOR, source, site, divisor->span))
        lint_report(lint, DIAG_UNGUARDED_DIVISOR, divisor->span,
                    "this divisor may be zero: '%s' is not tested", lint_text(lint, source->span));
}

/* A copy is exact, so `x <> last` with `last := x` soundly detects a change. */
static bool is_copy_of(const struct flow *flow, const struct expr *copy, const struct expr *value)
{
    const struct variable *variable = place_variable(expr_bare(copy));
    if (variable)
        FOR_EACH (access, accesses_of(flow, variable))
            if (access->value && places_overlap(access->value, expr_bare(value)))
                return true;
    return false;
}

/* Zero and the largest values are markers, which are assigned and not computed. */
static bool is_marker(const struct expr *real)
{
    return expr_is_zero(real) ||
           (real->kind == EXPR_CONSTANT &&
            fabs(scalar_to_double(real->type->scalar, real->bits)) >= FLT_MAX);
}

static void check_equality(st_lint *lint, const struct expr *comparison)
{
    const struct flow *flow = &lint->run.flow;
    const struct expr *a = comparison->operands[0];
    const struct expr *b = comparison->operands[1];
    if (!scalar_is_float(a->type->scalar) || is_marker(a) || is_marker(b) || expr_same(a, b) ||
        is_copy_of(flow, a, b) || is_copy_of(flow, b, a))
        return;
    diag_help(lint_report(lint, DIAG_REAL_EQUALITY, comparison->span,
                          "reals are compared exactly, which rounding can defeat"),
              "compare ABS(a - b) with a tolerance, or use <= or >=");
}

void lint_operands(st_lint *lint)
{
    FOR_EACH (body, lint->run.flow.bodies) {
        FOR_EACH (operation, body->operations) {
            const struct expr *expr = operation.expr;
            if (expr->kind == EXPR_ELEMENT)
                check_indices(lint, expr, &operation.site);
            else if (expr->kind == EXPR_OP && (expr->op == OP_DIV || expr->op == OP_REM))
                check_divisor(lint, expr->operands[1], &operation.site);
            else if (expr->kind == EXPR_OP && (expr->op == OP_EQ || expr->op == OP_NE))
                check_equality(lint, expr);
        }
    }
}
