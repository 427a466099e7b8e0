/* Reporting a name that means nothing, with what may have been meant. */
#include "sema/checker.h"

void offer_namespace(struct name_guess *guess, const struct namespace *space, enum wanted wanted)
{
    if (wanted & (WANT_VALUE | WANT_POU))
        name_guess_offer_all(guess, &space->values);
    if (wanted & WANT_VALUE)
        name_guess_offer_all(guess, &space->enumerators);
    if (wanted & WANT_TYPE)
        name_guess_offer_all(guess, &space->types);
    if (wanted & WANT_NAMESPACE)
        name_guess_offer_all(guess, &space->spaces);
}

void offer_visible(struct name_guess *guess, const struct checker *c, enum wanted wanted)
{
    for (const struct scope *scope = c->scope; scope; scope = scope->parent) {
        if (scope->pou && (wanted & WANT_VALUE))
            record_offer(guess, &scope->pou->record);
        if (scope->space)
            offer_namespace(guess, scope->space, wanted);
        for (uint32_t i = 0; i < scope->usings.count; i++)
            offer_namespace(guess, scope->usings.items[i], wanted);
    }
    if (wanted == WANT_TYPE)
        name_guess_offer_all(guess, &c->sema->built_in_types);
    if (wanted == WANT_TYPE || (wanted & WANT_POU))
        library_offer(guess, c, wanted);
}

/* What programmers bring from other languages. */
static struct name familiar_name(struct name name, enum wanted wanted)
{
    static const char *const types[][2] = {
        {"FLOAT", "REAL"}, {"DOUBLE", "LREAL"}, {"BOOLEAN", "BOOL"}, {"INTEGER", "INT"},
        {"LONG", "DINT"},  {"SHORT", "INT"},    {"TIMER", "TON"},    {"COUNTER", "CTU"},
    };
    static const char *const functions[][2] = {
        {"POW", "EXPT"}, {"CLAMP", "LIMIT"}, {"LENGTH", "LEN"}, {"STRLEN", "LEN"}, {"LOG10", "LOG"},
    };
    for (size_t i = 0; wanted == WANT_TYPE && i < COUNT_OF(types); i++)
        if (name_is(name, types[i][0]))
            return name_of(types[i][1]);
    for (size_t i = 0; (wanted & WANT_POU) && i < COUNT_OF(functions); i++)
        if (name_is(name, functions[i][0]))
            return name_of(functions[i][1]);
    return (struct name){0};
}

static struct name_guess guess_for(struct checker *c, struct name name, enum wanted wanted,
                                   const struct namespace *within)
{
    struct name_guess guess = {.wanted = name, .best = familiar_name(name, wanted), .distance = 1};
    if (within && within->is_built_in)
        library_offer(&guess, c, wanted & WANT_VALUE ? WANT_POU : wanted);
    else if (within)
        offer_namespace(&guess, within, wanted);
    else
        offer_visible(&guess, c, wanted);
    return guess;
}

static bool may_be_lost(const struct checker *c, enum wanted wanted, const struct namespace *within)
{
    const struct pou *pou = c->scope->pou;
    bool is_partial = pou && (pou->record.is_partial || current_block(c)->record.is_partial);
    return c->sema->lost_declarations || (is_partial && (wanted & WANT_VALUE) && !within);
}

/* A near miss among the POU's own variables is a slip, whatever libraries are missing. */
static bool is_local_slip(const struct checker *c, struct name name, enum wanted wanted)
{
    if (c->unknown_names.count > SEMA_MAX_SUGGESTIONS)
        return false;
    struct name_guess guess = {.wanted = name};
    for (const struct scope *scope = c->scope; wanted == WANT_VALUE && scope && scope->pou;
         scope = scope->parent)
        record_offer(&guess, &scope->pou->record);
    return guess.best.text && guess.distance <= 1;
}

void suggest_name(struct checker *c, st_diag *diag, const st_node *node,
                  const struct name_guess *guess)
{
    diag_suggest(diag, span_of(c, node), guess);
    if (!diag || !guess->best.text || node->kind != ST_NODE_NAME)
        return;
    bool is_local = node->tag == ST_TAG_LOCAL && c->scope->pou &&
                    record_lookup(c->sema, &c->scope->pou->record, guess->best);
    bool is_quoted = c->source->text[node->end - 1] == '"' || name_needs_quotes(guess->best) ||
                     (node->tag == ST_TAG_LOCAL && !is_local);
    const char *quote = is_quoted ? "\"" : "";
    diag_fix(diag, span_of(c, node),
             arena_printf(c->arena, "%s%s%.*s%s", is_local ? "#" : "", quote,
                          NAME_ARGS(guess->best), quote));
}

void report_unknown(struct checker *c, const st_node *node, enum wanted wanted,
                    const struct namespace *within)
{
    struct name name = name_at(c, node);
    if (!c->diags || may_be_lost(c, wanted, within) ||
        name_map_add(c->arena, &c->unknown_names, name, c))
        return;
    if ((within || !is_local_slip(c, name, wanted)) && blame_missing_library(c, node, within))
        return;

    st_span span = span_of(c, node);
    struct name_guess guess =
        wants_suggestions(c) ? guess_for(c, name, wanted, within) : (struct name_guess){0};
    bool is_type = wanted == WANT_TYPE;
    enum diag_code code = is_type ? DIAG_UNKNOWN_TYPE : DIAG_UNDECLARED_NAME;
    st_diag *diag = NULL;
    if (wanted == WANT_NAMESPACE && !guess.best.text)
        report_missing_library(c, node);
    else if (within && within->is_built_in)
        diag = report(c, code, span, "'%.*s' is not among the parts of %.*s that libst has",
                      NAME_ARGS(name), NAME_ARGS(within->symbol.name));
    else if (within)
        diag = report(c, code, span, "'%.*s' has no '%.*s'", NAME_ARGS(within->symbol.name),
                      NAME_ARGS(name));
    else if (is_type && lookup(c, name, WANT_POU))
        diag = report(c, code, span, "'%.*s' is not a type: only a function block has instances",
                      NAME_ARGS(name));
    else
        diag = report(c, code, span, is_type ? "unknown type '%.*s'" : "'%.*s' is not declared",
                      NAME_ARGS(name));
    suggest_name(c, diag, node, &guess);
}
