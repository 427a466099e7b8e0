/* Finding TcUnit suites, and putting the built-in TcUnit before the original's sources. */
#include "sema/tcunit.h"

#include "sema/checker.h"

static bool is_tcunit(const struct package *package)
{
    return package && name_is(package->name, "TcUnit");
}

bool sema_has_tcunit_sources(const struct sema *sema)
{
    for (uint32_t i = 0; i < sema->packages.count; i++)
        if (sema->packages.items[i] && is_tcunit(sema->packages.items[i]->package))
            return true;
    return false;
}

/* Only what runs tests is replaced. The original's helper blocks stay in reach of its users. */
struct symbol *prefer_built_in_tcunit(struct checker *c, struct symbol *found, enum wanted wanted)
{
    static const char *const replaced[] = {
        "FB_TestSuite", "RUN",           "RUN_IN_SEQUENCE",     "TCUNIT_ADSLOGSTR", "TEST",
        "TEST_ORDERED", "TEST_FINISHED", "TEST_FINISHED_NAMED", "IS_TEST_FINISHED",
    };
    if (!c->sema->options->prefers_built_in_tcunit || !found ||
        found->span.file == SOURCE_BUILT_IN ||
        !is_tcunit(c->sema->files[found->span.file]->package) || is_tcunit(c->scope->file->package))
        return found;
    for (size_t i = 0; i < COUNT_OF(replaced); i++)
        if (name_is(found->name, replaced[i]))
            return library_find(c->sema, c->dialect, found->name, wanted);
    return found;
}

/* NULL unless something has used it. */
static const struct pou *loaded_pou(const struct sema *sema, const char *name)
{
    return pou_of_symbol(
        namespace_find(&sema->library[ST_DIALECT_CODESYS], name_of(name), WANT_POU | WANT_TYPE));
}

/* Returns how many POUs it has added to `reached`. */
static uint32_t mark_callees(bool *reached, struct arena *arena, const struct pou *root)
{
    VEC(const struct pou *) pending = {0};
    VEC_PUSH(arena, &pending, root);
    for (uint32_t i = 0; i < pending.count; i++) {
        const struct pou *pou = pending.items[i];
        for (uint32_t j = 0; j < pou->uses.count; j++) {
            const struct use *use = &pou->uses.items[j];
            if (use->is_call && !reached[use->pou->id]) {
                reached[use->pou->id] = true;
                VEC_PUSH(arena, &pending, use->pou);
            }
        }
    }
    return pending.count;
}

static bool holds_suite(const struct record *record, const struct record *suite)
{
    if (record == suite || (record->base && holds_suite(record->base, suite)))
        return true;
    for (uint32_t i = 0; i < record->variables.count; i++) {
        const struct variable *variable = record->variables.items[i];
        const struct type *type = type_innermost(variable->type);
        if (!variable->by_reference && type->holds_instance && !type->is_unsound &&
            holds_suite(type->record, suite))
            return true;
    }
    return false;
}

static struct tcunit_pou describe_pou(struct arena *arena, struct sema *sema, const struct pou *pou)
{
    const struct package *package = pou->scope.package->package;
    struct source *source = sema->files[pou->symbol.span.file]->source;
    struct tcunit_pou described = {
        .name = arena_strdup(arena, pou->record.type->name),
        .project = package ? name_to_utf8(arena, package->name) : NULL,
        .file = arena_strdup(arena, source->name),
        .line = source_position(source, pou->symbol.span.start).line,
        .tag = pou->record.id + 1,
        .is_base = pou->is_abstract || pou->record.heirs.count > 0,
    };
    if (package && sema_find_pou(sema, described.name) != pou)
        described.name = arena_printf(arena, "%s.%s", described.project, described.name);
    return described;
}

static void add_runner(struct tcunit_survey *out, struct arena *arena, struct tcunit_pou runner)
{
    VEC_PUSH(arena, &out->runners, runner);
    struct tcunit_pou *runners = out->runners.items;
    for (uint32_t i = out->runners.count - 1; i > 0 && runners[i - 1].reach < runner.reach; i--) {
        runners[i] = runners[i - 1];
        runners[i - 1] = runner;
    }
}

/* A program only declares its suites. Any other instance it would call. */
static void add_lost_instances(struct tcunit_survey *out, struct arena *arena, struct sema *sema,
                               const struct pou *program)
{
    for (uint32_t i = 0; i < program->record.variables.count; i++) {
        struct variable *variable = program->record.variables.items[i];
        if (variable->is_used || variable->location || variable->is_unplaced ||
            variable_type(sema, variable)->kind != TYPE_ERROR)
            continue;
        struct tcunit_pou lost = describe_pou(arena, sema, program);
        lost.name = arena_printf(arena, "%s.%.*s", lost.name, NAME_ARGS(variable->symbol.name));
        lost.line =
            source_position(variable->scope->file->source, variable->symbol.span.start).line;
        VEC_PUSH(arena, &out->orphans, lost);
    }
}

static void survey_program(struct tcunit_survey *out, struct arena *arena, struct sema *sema,
                           const struct pou *program, const struct record *suite)
{
    const struct pou *run = loaded_pou(sema, "RUN");
    const struct pou *sequence = loaded_pou(sema, "RUN_IN_SEQUENCE");
    bool *reached = ARENA_ARRAY(arena, bool, sema->pous.count);
    struct tcunit_pou described = describe_pou(arena, sema, program);
    described.reach = mark_callees(reached, arena, program);
    described.is_sequence = sequence && reached[sequence->id];
    if (described.is_sequence || (run && reached[run->id])) {
        add_runner(out, arena, described);
        add_lost_instances(out, arena, sema, program);
    } else if (program->kind == ST_NODE_PROGRAM && holds_suite(&program->record, suite)) {
        VEC_PUSH(arena, &out->holders, described);
    }
}

static bool lacks_base(const struct record *record)
{
    return record->base ? lacks_base(record->base)
                        : node_child(record->pou->node, ST_ROLE_BASE) != NULL;
}

static void survey_orphans(struct tcunit_survey *out, struct arena *arena, struct sema *sema)
{
    const struct pou *test = loaded_pou(sema, "TEST");
    const struct pou *ordered = loaded_pou(sema, "TEST_ORDERED");
    for (uint32_t i = 0; (test || ordered) && i < sema->pous.count; i++) {
        const struct pou *pou = sema->pous.items[i];
        if (pou->kind != ST_NODE_FUNCTION_BLOCK || !pou->record.is_partial || pou->is_abstract ||
            !lacks_base(&pou->record))
            continue;
        bool *reached = ARENA_ARRAY(arena, bool, sema->pous.count);
        mark_callees(reached, arena, pou);
        if ((test && reached[test->id]) || (ordered && reached[ordered->id]))
            VEC_PUSH(arena, &out->orphans, describe_pou(arena, sema, pou));
    }
}

void sema_survey_tcunit(struct tcunit_survey *out, struct arena *arena, struct sema *sema)
{
    survey_orphans(out, arena, sema);

    const struct pou *suite = loaded_pou(sema, "FB_TestSuite");
    for (uint32_t i = 0; suite && i < suite->record.heirs.count; i++)
        VEC_PUSH(arena, &out->types, describe_pou(arena, sema, suite->record.heirs.items[i]->pou));
    for (uint32_t i = 0; suite && i < sema->pous.count; i++) {
        const struct pou *pou = sema->pous.items[i];
        if ((pou->kind == ST_NODE_PROGRAM || pou->kind == ST_NODE_CONFIGURATION) && !pou->is_copy)
            survey_program(out, arena, sema, pou, &suite->record);
    }
}
