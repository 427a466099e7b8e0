/* The order of analysis: declare everything, resolve every declaration, check every body, then
 * work out what follows from the whole. */
#include "sema/checker.h"

static void check_named_type(struct sema *sema, struct named_type *named)
{
    const struct type *type = resolve_named_type(sema, named);
    struct checker c = checker_for_declaration(sema, named->scope, named->node);
    if (type->kind == TYPE_ENUM)
        enumeration_evaluate(sema, type);
    if (type_complete(&c, type, named->symbol.span))
        sema_type_initial(sema, type);
}

static void check_record(struct sema *sema, struct record *record)
{
    struct checker c = checker_in(sema, record->scope);
    st_span span = record->pou ? record->pou->symbol.span : span_of(&c, record->node);
    node_prefetch_parts(c.source, record->node, false);
    type_complete(&c, record->type, span);
    for (uint32_t i = 0; i < record->variables.count; i++)
        check_variable(sema, record->variables.items[i]);
}

/* Resolving one declaration can bring in more: inline types and built-in blocks. */
static void check_declarations(struct sema *sema)
{
    while (sema->checked_types < sema->types.count || sema->checked_records < sema->records.count ||
           sema->checked_globals < sema->globals.count) {
        while (sema->checked_globals < sema->globals.count) {
            struct variable *global = sema->globals.items[sema->checked_globals++];
            if (!global->owner)
                check_variable(sema, global);
        }
        while (sema->checked_types < sema->types.count)
            check_named_type(sema, sema->types.items[sema->checked_types++]);
        while (sema->checked_records < sema->records.count)
            check_record(sema, sema->records.items[sema->checked_records++]);
    }
    link_initialisers(sema);
}

static struct stmt *body_of(struct sema *sema, struct arena *arena, struct pou *pou)
{
    struct checker c = checker_in(sema, &pou->scope);
    c.arena = arena;
    c.user = pou->is_checked ? NULL : pou;
    c.mentions = NULL;
    c.assertions = pou->assertions;
    pou->is_checked = true;
    return check_body(&c, pou);
}

/* A typed body is dropped once checked, which keeps a check small and in the cache. Lowering makes
 * again the few that it needs. */
static void check_bodies(struct sema *sema)
{
    uint32_t first = sema->checked_pous;
    for (check_declarations(sema); sema->checked_pous < sema->pous.count;
         check_declarations(sema)) {
        struct pou *pou = sema->pous.items[sema->checked_pous++];
        if (pou->kind != ST_NODE_CONFIGURATION && pou->node) {
            check_class(sema, pou);
            uint32_t shared_reports = sema->shared_reports;
            body_of(sema, sema->scratch, pou);
            pou->shares_reports = sema->shared_reports != shared_reports;
        }
        arena_reset(sema->scratch);
    }
    fill_dispatchers(sema, first);
    analyze_calls(sema, first);
    arena_reset(sema->scratch);
}

struct sema *sema_analyze(struct arena *arena, struct arena *scratch,
                          const struct syntax *const *files, uint32_t file_count,
                          const struct sema_options *options, struct diag_list *diags)
{
    struct sema *sema = ARENA_NEW(arena, struct sema);
    *sema = (struct sema){.arena = arena,
                          .scratch = scratch,
                          .diags = diags,
                          .options = options,
                          .files = files,
                          .file_count = file_count,
                          .startup = ARENA_NEW(arena, struct pou),
                          .longest_string = UINT8_MAX};
    if (options->keeps_mentions) {
        sema->mentions = ARENA_ARRAY(arena, struct mentions, file_count);
        for (uint32_t i = 0; i < file_count; i++)
            sema->mentions[i].arena = arena;
    }
    types_register(sema);
    builtins_register(sema);
    declare_packages(sema);

    for (uint32_t i = 0; i < file_count; i++)
        if (files[i])
            declare_file(sema, files[i]);
    for (uint32_t i = 0; i < sema->scopes.count; i++)
        resolve_usings(sema, sema->scopes.items[i]);
    apply_library_parameters(sema);
    link_classes(sema, 0);
    check_declarations(sema);
    find_implicit_checks(sema);
    for (uint32_t i = 0; i < sema->pous.count; i++)
        if (sema->pous.items[i]->kind == ST_NODE_CONFIGURATION)
            check_configuration(sema, sema->pous.items[i]);
    check_task_files(sema);
    check_bodies(sema);

    check_settings(sema);
    check_bodies(sema);
    drop_unread_task_notices(sema);
    check_overlaps(sema);
    check_total_size(sema);
    spread_exposure(sema);
    sema->diags = NULL;
    for (uint32_t i = 0; i < sema->failed_variables.count; i++)
        sema->failed_variables.items[i]->initial = NULL;
    return sema;
}

bool sema_is_lack(const st_diag *diag)
{
    return strcmp(diag->code, "missing-library") == 0 || strcmp(diag->code, "missing-file") == 0 ||
           strcmp(diag->code, "unknown-type") == 0 || strcmp(diag->code, "undeclared-name") == 0;
}

bool sema_only_lacks(const struct sema *sema, const struct diag_list *diags)
{
    for (uint32_t i = 0; i < diags->all.count; i++) {
        const st_diag *diag = diags->all.items[i];
        if (diag->severity == ST_SEVERITY_ERROR && !sema_is_lack(diag))
            return false;
    }
    return !diags->overflow && !sema->cannot_start;
}

void sema_check_additions(struct sema *sema)
{
    check_bodies(sema);
    spread_exposure(sema);
}

struct stmt *sema_body(struct sema *sema, struct arena *arena, struct pou *pou)
{
    return pou->kind == ST_NODE_CONFIGURATION ? pou->schedule : body_of(sema, arena, pou);
}
