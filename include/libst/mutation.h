/* Mutation testing: typical mistakes are put into a copy of the project, one at a time, to see
 * which of them the tests notice. See docs/coverage.md. */
#ifndef LIBST_MUTATION_H
#define LIBST_MUTATION_H

#include <libst/test.h>

ST_BEGIN_DECLS

/* The mistake that a mutant has. */
typedef enum st_mutant_kind {
    ST_MUTANT_PRESET,     /* another time, counter preset, constant or setpoint */
    ST_MUTANT_LIMIT,      /* another number in a comparison, or a FOR that ends early */
    ST_MUTANT_TIMER,      /* TON for TOF and the like */
    ST_MUTANT_EDGE,       /* the other edge, or the level */
    ST_MUTANT_LATCH,      /* setting wins over resetting, or the other way round */
    ST_MUTANT_BOUNDARY,   /* <= for < */
    ST_MUTANT_COMPARISON, /* > for <, <> for = */
    ST_MUTANT_TERM,       /* a dropped term of a condition */
    ST_MUTANT_NEGATION,   /* a dropped NOT, FALSE for TRUE */
    ST_MUTANT_STATE,      /* a wrong next state */
    ST_MUTANT_STATEMENT,  /* a forgotten reset, transition, call or way out */
    ST_MUTANT_ARITHMETIC, /* - for +, MAX for MIN */
} st_mutant_kind;

/* What the tests made of a mutant. */
typedef enum st_mutant_outcome {
    ST_MUTANT_NOTICED,   /* a test fails, faults or runs away */
    ST_MUTANT_SURVIVED,  /* every test still passes */
    ST_MUTANT_UNREACHED, /* no test runs that code */
} st_mutant_outcome;

/* "preset", "survived" and so on. */
ST_API const char *st_mutant_kind_name(st_mutant_kind kind);
ST_API const char *st_mutant_outcome_name(st_mutant_outcome outcome);

/* One mistake and its outcome. Its texts are valid UTF-8. */
typedef struct st_mutant {
    st_mutant_kind kind;
    st_mutant_outcome outcome;
    const char *file;
    uint32_t line, column;
    const char *before, *after; /* ST, on one line; `after` is empty for a dropped statement */
    const char *group, *test;   /* of a test that noticed it, or NULL */
} st_mutant;

/* By file and position. Nothing in them depends on `jobs`. */
typedef struct st_mutants {
    const st_mutant *mutants;
    size_t count, noticed, survived, unreached;
    size_t discarded; /* further mutants that were not valid ST */
} st_mutants;

/* Zeroed options are the defaults. */
typedef struct st_mutation_options {
    /* Its filter, jobs, engine, budget, no_skip and is_cancelled apply. A shard is one of the
     * mutants, and ST_ENGINE_JIT counts as ST_ENGINE_AUTO. */
    st_test_options tests;

    /* If there are any, only these are mutated. Each is a POU, a file, or a folder as the names of
     * the files start with it. One that stands for nothing is ST_ERROR_NOT_FOUND. */
    const char *const *targets;
    size_t target_count;

    /* Called after each mutant, by one thread at a time. Returning false cancels the run. */
    st_progress *progress;
    void *progress_context;
} st_mutation_options;

/* Leaves the sources of the tests' project as they are. A test that fails without a mutant is
 * ST_ERROR_ARGUMENT. NULL options mean defaults. Release *out with st_mutants_free(). */
ST_API st_status st_tests_mutate(st_mutants **out, st_tests *tests,
                                 const st_mutation_options *options, st_error *error);
ST_API void st_mutants_free(st_mutants *mutants);

ST_END_DECLS

#endif
