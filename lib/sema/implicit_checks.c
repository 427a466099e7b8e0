/* CODESYS calls functions of these names, if an application has them, on every computed index and
 * divisor. They usually replace a bad value, so that the program goes on. */
#include "sema/checker.h"

static const struct {
    const char *name;
    const struct type *type;
    uint32_t inputs;
} checks[IMPLICIT_CHECK_COUNT] = {
    [CHECK_BOUNDS] = {"CheckBounds", &type_dint, 3},
    [CHECK_DIV_DINT] = {"CheckDivDInt", &type_dint, 1},
    [CHECK_DIV_LINT] = {"CheckDivLInt", &type_lint, 1},
    [CHECK_DIV_REAL] = {"CheckDivReal", &type_real, 1},
    [CHECK_DIV_LREAL] = {"CheckDivLReal", &type_lreal, 1},
};

static bool has_signature(const struct pou *pou, enum implicit_check check)
{
    uint32_t inputs = 0;
    for (uint32_t i = 0; i < pou->record.variables.count; i++) {
        const struct variable *variable = pou->record.variables.items[i];
        if (is_parameter(variable) && (variable->section != ST_TAG_VAR_INPUT || inputs++ != i ||
                                       variable->type != checks[check].type))
            return false;
    }
    return inputs == checks[check].inputs && pou->result && pou->result->type == checks[check].type;
}

static void find_in(struct package_names *names)
{
    for (enum implicit_check check = 0; !names->is_referenced && check < IMPLICIT_CHECK_COUNT;
         check++) {
        struct pou *pou =
            pou_of_symbol(namespace_find(names->space, name_of(checks[check].name), WANT_POU));
        if (pou && pou->kind == ST_NODE_FUNCTION && has_signature(pou, check))
            names->checks[check] = pou;
    }
}

void find_implicit_checks(struct sema *sema)
{
    find_in(&sema->loose);
    for (uint32_t i = 0; i < sema->packages.count; i++)
        if (sema->packages.items[i])
            find_in(sema->packages.items[i]);
}

/* A check is not itself checked. */
static struct pou *check_for(const struct checker *c, enum implicit_check check,
                             const struct expr *value)
{
    const struct package_names *names = c->scope->package;
    if (!names || !names->checks[check] || !c->dialect->has_implicit_checks ||
        c->source->file == SOURCE_BUILT_IN || c->initialised || value->kind == EXPR_CONSTANT ||
        is_error(value))
        return NULL;
    for (size_t i = 0; i < IMPLICIT_CHECK_COUNT; i++)
        if (names->checks[i] == c->scope->pou)
            return NULL;
    return names->checks[check];
}

static struct expr *call_check(struct checker *c, struct pou *function, uint32_t count,
                               struct expr *const *values)
{
    struct expr *expr = new_call(c, values[0]->span, function, NULL, count);
    for (uint32_t i = 0; i < count; i++)
        call_add_input(expr->call, function->record.variables.items[i],
                       expr_as(c, values[i], expr->type));
    return expr;
}

struct expr *through_bounds_check(struct checker *c, struct expr *index,
                                  const struct dimension *bounds)
{
    struct pou *function = check_for(c, CHECK_BOUNDS, index);
    if (!function)
        return index;
    struct expr *lower = expr_constant(c, &type_dint, index->span, (uint64_t)bounds->lower);
    struct expr *upper = expr_constant(c, &type_dint, index->span, (uint64_t)bounds->upper);
    return call_check(c, function, 3, (struct expr *[]){index, lower, upper});
}

struct expr *through_divisor_check(struct checker *c, struct expr *divisor)
{
    const struct type *type = divisor->type;
    enum implicit_check check =
        (type->kind == TYPE_REAL ? CHECK_DIV_REAL : CHECK_DIV_DINT) + (type->size == 8);
    struct pou *function = check_for(c, check, divisor);
    return function ? expr_as(c, call_check(c, function, 1, &divisor), type) : divisor;
}
