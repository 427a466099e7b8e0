/* On random small programs, no method gives a verdict that exhaustive search contradicts. */
#include <stdio.h>

#include "base/literal.h"
#include "base/random.h"
#include "exhaust.h"
#include "programs.h"
#include "suite.h"
#include "workload.h"

/* For a method that can give the right verdict, for one that can only give a wrong proof, and for
 * one that will use up any time in vain. */
#define PATIENCE (2 * SECOND)
#define CHANCE (400 * MILLISECOND)
#define GLANCE (50 * MILLISECOND)

/* 0 is all methods together. Some only find runs, and some only show that there is none. */
static const struct trial {
    unsigned methods;
    int count;
    bool finds, refutes;
} trials[] = {
    {0, 60, true, true},
    {ST_METHOD_STATES, 150, true, true},
    {ST_METHOD_INDUCTION, 30, true, true},
    {ST_METHOD_SPACER, 24, false, true},
    {ST_METHOD_BOUNDED, 24, true, false},
    {ST_METHOD_SIMULATION, 24, true, false},
};

static st_project *project_of(const char *source)
{
    st_project *project = NULL;
    ck_assert_int_eq(st_project_new(&project, NULL, NULL), ST_OK);
    ck_assert_int_eq(st_project_set_source(project, "main.st", source, strlen(source), NULL),
                     ST_OK);
    return project;
}

static struct question random_question(const char **text, struct arena *arena, uint64_t seed)
{
    static const st_property_kind kinds[] = {ST_PROPERTY_ALWAYS, ST_PROPERTY_ALWAYS,
                                             ST_PROPERTY_REACHABLE, ST_PROPERTY_NEVER};
    uint64_t program = random_next(&seed);
    const char *source = random_program(arena, program, 0);
    const char *detail = "no faults";
    struct question q = {{project_of(source)},
                         {ST_PROPERTY_NO_FAULTS, NULL},
                         NULL,
                         (random_below(&seed, 4) ? 10 : 3) * MILLISECOND};
    if (random_below(&seed, 3) == 0)
        q.assumption = random_assumption(arena, random_next(&seed));
    uint64_t choice = random_below(&seed, COUNT_OF(kinds) + 3);
    if (choice < COUNT_OF(kinds)) {
        detail = random_condition(arena, random_next(&seed));
        if (kinds[choice] != ST_PROPERTY_ALWAYS)
            detail = arena_printf(arena, "NOT (%s)", detail);
        q.property = (st_property){kinds[choice], detail};
    } else if (choice > COUNT_OF(kinds)) {
        do
            detail = random_program(arena, program, random_next(&seed));
        while (strcmp(detail, source) == 0);
        q.projects[1] = project_of(detail);
    }
    *text = arena_printf(arena, "%scycle %d ms, assuming %s, kind %d: %s", source,
                         (int)(q.cycle / MILLISECOND), q.assumption ? q.assumption : "nothing",
                         q.property.kind, detail);
    return q;
}

static st_verdict ask(bool *is_trivial, const struct question *q, unsigned methods, int64_t timeout)
{
    st_prove_options options = {.entry = "main",
                                .cycle = q->cycle,
                                .timeout = timeout,
                                .assumptions = &q->assumption,
                                .assumption_count = q->assumption != NULL,
                                .solver_program = SOLVER_PROGRAM,
                                .methods = methods};
    st_proof *proof = NULL;
    st_error error = {0};
    st_status status = q->projects[1]
                           ? st_diff(&proof, q->projects[0], q->projects[1], NULL, &options, &error)
                           : st_prove(&proof, q->projects[0], &q->property, &options, &error);
    ck_assert_msg(status == ST_OK, "%s", error.message);
    st_verdict verdict = proof->verdict;
    *is_trivial = proof->method && (strcmp(proof->method, "slicing") == 0 ||
                                    strcmp(proof->method, "identical code") == 0);
    st_proof_free(proof);
    return verdict;
}

/* A case that the formulas settle by themselves tells nothing of a method, and is counted apart. */
struct tally {
    int found, refuted, trivial, missed;
};

static void try_case(struct tally *tally, const struct trial *trial, uint64_t seed)
{
    struct arena arena = {0};
    const char *text = NULL;
    struct question q = random_question(&text, &arena, seed);
    st_verdict truth = exhaust(&q);
    if (truth != ST_VERDICT_UNKNOWN) {
        bool has_run = (truth == ST_VERDICT_PROVED) == (q.property.kind == ST_PROPERTY_REACHABLE);
        bool is_trivial = false;
        bool can_decide = has_run ? trial->finds : trial->refutes;
        int64_t timeout = can_decide ? PATIENCE : has_run ? CHANCE : GLANCE;
        st_verdict verdict = ask(&is_trivial, &q, trial->methods, timeout);
        ck_assert_msg(verdict == truth || verdict == ST_VERDICT_UNKNOWN, "wrongly %s:\n%s",
                      st_verdict_name(verdict), text);
        if (verdict == ST_VERDICT_UNKNOWN)
            tally->missed += can_decide;
        else
            ++*(has_run ? &tally->found : is_trivial ? &tally->trivial : &tally->refuted);
    }
    st_project_free(q.projects[0]);
    st_project_free(q.projects[1]);
    arena_free(&arena);
}

START_TEST(verdicts_agree_with_exhaustive_search)
{
    const struct trial *trial = &trials[_i];
    struct tally tally = {0};

    /* A small workload may hold no case that needs a proof, and is then drawn out. */
    for (int i = 0; i < workload(trial->count) ||
                    (trial->refutes && tally.refuted < 2 && i < 2 * trial->count);
         i++)
        try_case(&tally, trial, (uint64_t)_i << 32 | (uint64_t)i);
    printf("%s: %d runs found, %d shown to have none, %d trivial, %d missed\n",
           trial->methods ? st_method_name(trial->methods) : "all", tally.found, tally.refuted,
           tally.trivial, tally.missed);
    (void)fflush(stdout);
    ck_assert_int_gt(tally.found + tally.refuted, tally.missed);
    ck_assert(tally.found > 0 || !trial->finds);
    ck_assert(tally.refuted > 0 || !trial->refutes);
}

/* The comparison works in more digits than an LREAL has, in which 1 + 1E-18 is more than 1. */
static const struct {
    const char *value;
    st_compare_options compare;
    st_verdict verdict;
} tolerances[] = {
    {"0.0", {.absolute = 1}, ST_VERDICT_PROVED},
    {"-1.0E-18", {.absolute = 1}, ST_VERDICT_VIOLATED},
    {"0.75", {.relative = 0.5}, ST_VERDICT_PROVED},
    {"0.49999999999999994", {.relative = 0.5}, ST_VERDICT_VIOLATED},
};

START_TEST(rounding_does_not_hide_a_difference)
{
    struct arena arena = {0};
    st_project *sides[2];
    for (int side = 0; side < 2; side++)
        sides[side] = project_of(arena_printf(
            &arena,
            "FUNCTION_BLOCK main VAR_INPUT a : BOOL; END_VAR VAR_OUTPUT y : LREAL; END_VAR\n"
            "IF a THEN y := %s; END_IF END_FUNCTION_BLOCK",
            side ? tolerances[_i].value : "1.0"));
    st_prove_options options = {.entry = "main", .methods = ST_METHOD_STATES};
    st_proof *proof = NULL;
    ck_assert_int_eq(st_diff(&proof, sides[0], sides[1], &tolerances[_i].compare, &options, NULL),
                     ST_OK);
    ck_assert_int_eq(proof->verdict, tolerances[_i].verdict);
    st_proof_free(proof);
    st_project_free(sides[0]);
    st_project_free(sides[1]);
    arena_free(&arena);
}

Suite *test_suite(void)
{
    Suite *suite = suite_create("verdicts");
    TCase *tests = tcase_create("verdicts");
    tcase_set_timeout(tests, 0);
    tcase_add_loop_test(tests, verdicts_agree_with_exhaustive_search, 0, COUNT_OF(trials));
    suite_add_tcase(suite, tests);
    tests = tcase_create("tolerances");
    tcase_set_timeout(tests, 0);
    tcase_add_loop_test(tests, rounding_does_not_hide_a_difference, 0, COUNT_OF(tolerances));
    suite_add_tcase(suite, tests);
    return suite;
}
