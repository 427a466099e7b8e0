/* A campaign: find the mutants, measure the tests without them, try each, and count. */
#include <stdlib.h>

#include "base/threads.h"
#include "mutation/trial.h"
#include "project/project.h"

const char *st_mutant_kind_name(st_mutant_kind kind)
{
    static const char *const names[] = {
        [ST_MUTANT_PRESET] = "preset",         [ST_MUTANT_LIMIT] = "limit",
        [ST_MUTANT_TIMER] = "timer",           [ST_MUTANT_EDGE] = "edge",
        [ST_MUTANT_LATCH] = "latch",           [ST_MUTANT_BOUNDARY] = "boundary",
        [ST_MUTANT_COMPARISON] = "comparison", [ST_MUTANT_TERM] = "term",
        [ST_MUTANT_NEGATION] = "negation",     [ST_MUTANT_STATE] = "state",
        [ST_MUTANT_STATEMENT] = "statement",   [ST_MUTANT_ARITHMETIC] = "arithmetic",
    };
    return (size_t)kind < COUNT_OF(names) ? names[kind] : "unknown";
}

const char *st_mutant_outcome_name(st_mutant_outcome outcome)
{
    static const char *const names[] = {
        [ST_MUTANT_NOTICED] = "noticed",
        [ST_MUTANT_SURVIVED] = "survived",
        [ST_MUTANT_UNREACHED] = "unreached",
    };
    return (size_t)outcome < COUNT_OF(names) ? names[outcome] : "unknown";
}

static void *work(void *context)
{
    struct tester *tester = context;
    struct campaign *campaign = tester->campaign;
    while ((tester->task = campaign->next_task++) < campaign->task_count) {
        tester->error.status = campaign->perform(tester, tester->task);
        if (tester->error.status != ST_OK) {
            campaign->next_task = campaign->task_count;
            break;
        }
    }
    return NULL;
}

/* Reports the failure of the earliest task, which is the same for any number of threads. */
static st_status run_phase(struct campaign *campaign,
                           st_status (*perform)(struct tester *tester, size_t task), size_t count,
                           st_error *error)
{
    campaign->perform = perform;
    campaign->task_count = count;
    campaign->next_task = 0;
    threads_run(work, campaign->testers, sizeof *campaign->testers, campaign->tester_count);
    const struct tester *failed = NULL;
    for (size_t i = 0; i < campaign->tester_count; i++) {
        const struct tester *tester = &campaign->testers[i];
        if (tester->error.status != ST_OK && (!failed || tester->task < failed->task))
            failed = tester;
    }
    return failed ? error_set(error, failed->error.status, "%s", failed->error.message) : ST_OK;
}

/* A tester copies the project for its first task, so that the testers do this side by side. */
static st_status equip(struct tester *tester)
{
    return tester->project
               ? ST_OK
               : project_copy(&tester->project, tester->campaign->tests->project, &tester->error);
}

static st_status measure(struct tester *tester, size_t unit)
{
    st_status status = equip(tester);
    if (status == ST_OK && !tester->coverage)
        status = st_coverage_new(&tester->coverage, tester->project, &tester->error);
    return status == ST_OK ? trial_measure(tester, unit) : status;
}

static st_status try_mutant(struct tester *tester, size_t mutant)
{
    struct campaign *campaign = tester->campaign;
    const st_mutation_options *options = &campaign->options;
    st_status status = equip(tester);
    if (status == ST_OK)
        status = trial_run(tester, mutant);
    if (status != ST_OK || !options->progress)
        return status;
    pthread_mutex_lock(&campaign->progress_lock);
    if (!options->progress(options->progress_context, ++campaign->tried, campaign->task_count))
        status = error_set(&tester->error, ST_ERROR_CANCELLED, "cancelled");
    pthread_mutex_unlock(&campaign->progress_lock);
    return status;
}

static void keep_shard(mutant_list *mutants, const st_test_options *options)
{
    if (options->shard_count == 0)
        return;
    uint32_t kept = 0;
    for (size_t i = options->shard - 1; i < mutants->count; i += options->shard_count)
        mutants->items[kept++] = mutants->items[i];
    mutants->count = kept;
}

static void allot(struct campaign *campaign)
{
    struct arena *arena = &campaign->arena;
    uint32_t unit_count = campaign->tests->units.count;
    campaign->baselines = ARENA_ARRAY(arena, struct baseline, unit_count);
    for (uint32_t i = 0; i < unit_count; i++) {
        campaign->baselines[i].unit = &campaign->tests->units.items[i];
        campaign->baselines[i].reaches = arena_alloc(arena, campaign->mutants.count / 8 + 1);
    }
    size_t count = threads_wanted(campaign->options.tests.jobs, campaign->mutants.count);
    campaign->testers = ARENA_ARRAY(arena, struct tester, count);
    campaign->tester_count = count;
    for (size_t i = 0; i < count; i++) {
        campaign->testers[i].campaign = campaign;
        campaign->testers[i].selection = ARENA_ARRAY(arena, struct test_unit, unit_count);
    }
}

static int count_hex_digits(uint64_t number)
{
    int digits = 1;
    while (number >>= 4)
        digits++;
    return digits;
}

/* Cheap units get the first chance to notice a mutant. Those that cost about the same keep their
 * order, in which neighbours share a program. */
static int compare_costs(const void *left, const void *right)
{
    const struct baseline *a = left;
    const struct baseline *b = right;
    if (a->budget != b->budget)
        return a->budget < b->budget ? -1 : 1;
    if (count_hex_digits(a->scans) != count_hex_digits(b->scans))
        return count_hex_digits(a->scans) - count_hex_digits(b->scans);
    return a->unit < b->unit ? -1 : a->unit > b->unit;
}

static void gather(struct campaign *campaign)
{
    st_mutants *out = &campaign->visible;
    st_mutant *mutants = ARENA_ARRAY(&campaign->arena, st_mutant, campaign->mutants.count);
    out->mutants = mutants;
    for (uint32_t i = 0; i < campaign->mutants.count; i++) {
        const struct mutant *mutant = &campaign->mutants.items[i];
        if (mutant->is_discarded) {
            out->discarded++;
            continue;
        }
        mutants[out->count++] = mutant->visible;
        out->noticed += mutant->visible.outcome == ST_MUTANT_NOTICED;
        out->survived += mutant->visible.outcome == ST_MUTANT_SURVIVED;
        out->unreached += mutant->visible.outcome == ST_MUTANT_UNREACHED;
    }
}

/* The testers only read the tests' project, so its escape stays as it is set here. */
static st_status conduct(struct campaign *campaign, st_error *error)
{
    const st_tests *tests = campaign->tests;
    campaign->arena.escape = project_escape(tests->project);
    if (setjmp(*campaign->arena.escape))
        return error_no_memory(error);
    campaign->error_count = st_project_diag_count(tests->project, ST_SEVERITY_ERROR);
    tests_leave_out_models(campaign->coverage, tests);
    st_status status = mutants_find(&campaign->mutants, &campaign->arena, campaign->coverage,
                                    &campaign->options, error);
    if (status != ST_OK)
        return status;
    keep_shard(&campaign->mutants, &campaign->options.tests);
    allot(campaign);

    status = run_phase(campaign, measure, tests->units.count, error);
    if (status != ST_OK)
        return status;
    qsort(campaign->baselines, tests->units.count, sizeof *campaign->baselines, compare_costs);
    mutants_find_uses(&campaign->mutants, &campaign->arena, campaign->coverage);

    status = run_phase(campaign, try_mutant, campaign->mutants.count, error);
    if (status == ST_OK)
        gather(campaign);
    return status;
}

st_status st_tests_mutate(st_mutants **out, st_tests *tests, const st_mutation_options *options,
                          st_error *error)
{
    *out = NULL;
    st_mutation_options chosen = options ? *options : (st_mutation_options){0};
    st_status status = test_options_complete(&chosen.tests, error);
    if (status != ST_OK)
        return status;
    if (chosen.tests.engine.engine == ST_ENGINE_JIT)
        chosen.tests.engine.engine = ST_ENGINE_AUTO;
    struct campaign *campaign = calloc(1, sizeof *campaign);
    if (!campaign)
        return error_no_memory(error);
    campaign->tests = tests;
    campaign->options = chosen;

    pthread_mutex_init(&campaign->progress_lock, NULL);
    status = st_coverage_new(&campaign->coverage, tests->project, error);
    if (status == ST_OK)
        status = conduct(campaign, error);
    pthread_mutex_destroy(&campaign->progress_lock);
    st_coverage_free(campaign->coverage);
    for (size_t i = 0; i < campaign->tester_count; i++) {
        st_coverage_free(campaign->testers[i].coverage);
        st_project_free(campaign->testers[i].project);
    }
    if (status == ST_OK)
        *out = &campaign->visible;
    else
        st_mutants_free(&campaign->visible);
    return status;
}

void st_mutants_free(st_mutants *mutants)
{
    struct campaign *campaign = (struct campaign *)mutants;
    if (!campaign)
        return;
    for (size_t i = 0; i < campaign->tester_count; i++)
        arena_free(&campaign->testers[i].arena);
    arena_free(&campaign->arena);
    free(campaign);
}
