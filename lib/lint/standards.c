/* A site's own standards: how things are named, and how large a POU may be. */
#include <errno.h>

#include "base/ascii.h"
#include "lint/lint.h"

static void check_name(st_lint *lint, enum name_kind kind, const struct symbol *symbol)
{
    if (kind == NAME_KIND_COUNT || !lint->settings.naming[kind].text)
        return;
    const struct convention *convention = &lint->settings.naming[kind];
    const char *name = arena_utf8(&lint->run.arena, symbol->name.text, symbol->name.length);
    regmatch_t match;
    locale_t hosts = uselocale(ascii_locale());
    errno = 0;
    bool is_found = regexec(&convention->pattern, name, 1, &match, 0) == 0;
    uselocale(hosts);
    /* Without memory, glibc says that there is no match. */
    if (!is_found && errno == ENOMEM)
        longjmp(*lint->run.arena.escape, 1);
    if (!is_found || match.rm_so > 0 || name[match.rm_eo] != '\0')
        lint_report(lint, DIAG_NAMING, symbol->span, "the %s name '%s' does not match %s",
                    convention->kind, name, convention->text);
}

static enum name_kind kind_of_variable(const struct variable *variable)
{
    if (!variable->node || (variable->owner && !variable->owner->pou))
        return NAME_KIND_COUNT;
    switch (variable->section) {
    case ST_TAG_VAR_INPUT:
        return NAMED_INPUT;
    case ST_TAG_VAR_OUTPUT:
        return NAMED_OUTPUT;
    case ST_TAG_VAR_IN_OUT:
        return NAMED_IN_OUT;
    case ST_TAG_VAR_GLOBAL:
        return variable->is_constant ? NAMED_CONSTANT : NAMED_GLOBAL;
    default:
        return variable->is_constant ? NAMED_CONSTANT : NAMED_LOCAL;
    }
}

static enum name_kind kind_of_pou(const struct pou *pou)
{
    switch (pou->kind) {
    case ST_NODE_PROGRAM:
        return NAMED_PROGRAM;
    case ST_NODE_FUNCTION:
        return NAMED_FUNCTION;
    case ST_NODE_INTERFACE:
        return NAMED_INTERFACE;
    case ST_NODE_METHOD:
        return NAMED_METHOD;
    default:
        return pou_is_class(pou) ? NAMED_FUNCTION_BLOCK : NAME_KIND_COUNT;
    }
}

static void check_size(st_lint *lint, const struct body *body)
{
    uint32_t parameters = 0;
    FOR_EACH (variable, body->pou->record.variables) {
        enum name_kind kind = kind_of_variable(variable);
        parameters += kind >= NAMED_INPUT && kind <= NAMED_IN_OUT;
    }
    const struct {
        const char *name;
        uint32_t value;
    } measures[LIMIT_COUNT] = {
        [LIMIT_CYCLOMATIC] = {"cyclomatic complexity", body->decisions + 1},
        [LIMIT_NESTING] = {"depth of nesting", body->nesting},
        [LIMIT_STATEMENTS] = {"number of statements", body->statements},
        [LIMIT_PARAMETERS] = {"number of parameters", parameters},
    };
    for (size_t i = 0; i < LIMIT_COUNT; i++) {
        uint32_t limit = lint->settings.limits[i];
        if (limit > 0 && measures[i].value > limit)
            lint_report(lint, i == LIMIT_PARAMETERS ? DIAG_TOO_MANY_PARAMETERS : DIAG_COMPLEXITY,
                        body->pou->symbol.span, "the %s of '%.*s' is %u, over the limit of %u",
                        measures[i].name, NAME_ARGS(body->pou->symbol.name), measures[i].value,
                        limit);
    }
}

void lint_standards(st_lint *lint)
{
    const struct flow *flow = &lint->run.flow;
    FOR_EACH (variable, flow->variables)
        check_name(lint, kind_of_variable(variable), &variable->symbol);
    FOR_EACH (type, flow->sema->types) {
        if (!(type->type && type->type->kind == TYPE_INTERFACE) &&
            !(type->type && type_is_block(type->type)))
            check_name(lint, NAMED_TYPE, &type->symbol);
    }
    FOR_EACH (body, flow->bodies) {
        check_name(lint, kind_of_pou(body->pou), &body->pou->symbol);
        check_size(lint, body);
    }
}
