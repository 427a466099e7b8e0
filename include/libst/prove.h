/* Proofs: what holds for every input and every run of any length, and where two programs differ.
 * See docs/proofs.md. */
#ifndef LIBST_PROVE_H
#define LIBST_PROVE_H

#include <libst/compare.h>
#include <libst/sim.h>

ST_BEGIN_DECLS

/* The default `timeout`: ten seconds, in nanoseconds. */
#define ST_DEFAULT_PROOF_TIME INT64_C(10000000000)

/* Zeroed options are the defaults. */
typedef struct st_prove_options {
    const char *entry; /* as in st_sim_options */
    int64_t cycle;     /* likewise */
    int64_t timeout;   /* nanoseconds of real time for one call */

    /* Conditions that hold at the start of every scan, once its inputs are written. */
    const char *const *assumptions;
    size_t assumption_count;

    /* Paths of variables that count as inputs too, and of inputs that keep their initial values. */
    const char *const *free_paths;
    size_t free_count;
    const char *const *fixed_paths;
    size_t fixed_count;

    /* As in st_sim_options. Where a run may get to what is missing, nothing is proved. */
    bool tolerates_missing;

    /* Asked every few milliseconds. True ends the call with ST_ERROR_CANCELLED. */
    bool (*is_cancelled)(void *context);
    void *context;

    const char *solver_program; /* the path of st-solve; NULL to look for it */
    unsigned methods;           /* a set of st_method to keep to; 0 means all */
} st_prove_options;

/* The ways to reach a verdict, as bits. The last three need st-solve. */
typedef enum st_method {
    ST_METHOD_SIMULATION = 1,
    ST_METHOD_STATES = 2,
    ST_METHOD_BOUNDED = 4,
    ST_METHOD_INDUCTION = 8,
    ST_METHOD_SPACER = 16,
} st_method;

/* "simulation", "states" and so on. NULL for anything but one method. */
ST_API const char *st_method_name(st_method method);

/* What a property claims. */
typedef enum st_property_kind {
    ST_PROPERTY_ALWAYS,     /* the condition holds after every scan */
    ST_PROPERTY_NEVER,      /* after none */
    ST_PROPERTY_REACHABLE,  /* after some scan of some run */
    ST_PROPERTY_REPEATABLE, /* whatever has happened, a later scan can still make it hold */
    ST_PROPERTY_NO_FAULTS,
    ST_PROPERTY_ASSERTIONS, /* every //#ASSERT comment holds where it stands */
} st_property_kind;

/* A claim about every run of a program. */
typedef struct st_property {
    st_property_kind kind;
    const char *condition; /* as in st_sim_options; the last two kinds take none */
} st_property;

/* Unknown is no failure of the call: the `reason` of the st_proof says why. */
typedef enum st_verdict {
    ST_VERDICT_UNKNOWN,
    ST_VERDICT_PROVED,   /* for st_diff(): equivalent */
    ST_VERDICT_VIOLATED, /* for st_diff(): different */
} st_verdict;

/* "unknown", "proved" or "violated". */
ST_API const char *st_verdict_name(st_verdict verdict);

/* Inputs that are written, and the scans that then run. */
typedef struct st_run_step {
    const st_setting *settings;
    size_t setting_count;
    uint64_t scans;
} st_run_step;

/* A verdict with its evidence. It owns all that it points to. */
typedef struct st_proof {
    st_verdict verdict;
    const char *method; /* that reached it, or NULL */
    const char *reason; /* why it is unknown, or what the run ends in; may be empty */
    uint64_t depth;     /* if unknown: no run of up to so many scans decides it */

    const char *entry;
    int64_t cycle;
    const char *const *inputs; /* the variables that were free */
    size_t input_count;

    /* The counterexample, or the witness of a reachable condition, as the simulator replayed it.
     * Without one there are no steps, and the pointers are NULL. */
    const st_run_step *steps;
    size_t step_count;
    uint64_t scans;
    const st_setting *values; /* at its end: the variables of the condition */
    size_t value_count;

    /* Of that run: the inputs and those variables. From st_diff(), the outputs of A and of B, and
     * their comparison. */
    const st_trace *trace, *trace_b;
    const st_comparison *comparison;
} st_proof;

/* Decides the property. One that cannot be decided is ST_OK and unknown. A condition that does not
 * fit the program is ST_ERROR_ARGUMENT. NULL options mean defaults. Release *out with
 * st_proof_free(). */
ST_API st_status st_prove(st_proof **out, st_project *project, const st_property *property,
                          const st_prove_options *options, st_error *error);

/* Whether the entries of A and B give matching outputs after every scan, for all inputs. NULL for
 * `compare` or `options` means defaults. The assumptions are about A. Release *out with
 * st_proof_free(). */
ST_API st_status st_diff(st_proof **out, st_project *a, st_project *b,
                         const st_compare_options *compare, const st_prove_options *options,
                         st_error *error);

/* Writes the proof's run as a scenario file. A counterexample fails in `stc test`, and a witness
 * passes. That of st_diff() gets A's trace beside it, as the golden one that B fails against.
 * It replaces only what was saved under that name and has not changed since; any other file in the
 * way is ST_ERROR_ARGUMENT. */
ST_API st_status st_proof_save(const st_proof *proof, const char *path, st_error *error);

/* Removes a saved scenario file and its golden traces. A file that is missing, was not saved under
 * that name or has changed since is left alone, which is no error. */
ST_API st_status st_proof_discard(const char *path, st_error *error);

/* The text of a scenario file with the run. Borrowed from the proof. NULL without a run, and for
 * st_diff(), whose scenario needs its golden trace. */
ST_API const char *st_proof_scenario(const st_proof *proof);
/* Frees the proof with all that it has lent. */
ST_API void st_proof_free(st_proof *proof);

/* Tests that cover branches */

/* Whether some run takes a branch. */
typedef enum st_reach {
    ST_REACH_UNKNOWN,
    ST_REACH_COVERED,
    ST_REACH_NEVER, /* proved: no run gets there */
} st_reach;

/* Named as st_coverage_point names it. */
typedef struct st_branch {
    const char *file;
    uint32_t line, column, arm;
    st_reach reach;
} st_branch;

/* The result of st_cover_branches(). It owns all that it points to. */
typedef struct st_cover {
    const char *entry;
    const st_branch *branches; /* of the entry and all that it calls */
    size_t branch_count;
    size_t scenario_count;
} st_cover;

/* Looks for a few runs that together take every branch. NULL options mean defaults. Release *out
 * with st_cover_free(). */
ST_API st_status st_cover_branches(st_cover **out, st_project *project,
                                   const st_prove_options *options, st_error *error);

/* Writes the runs as a scenario file, and beside it the golden trace of each. It spares files
 * as st_proof_save() does. */
ST_API st_status st_cover_save(const st_cover *cover, const char *path, st_error *error);
/* Frees the result with all that it has lent. */
ST_API void st_cover_free(st_cover *cover);

ST_END_DECLS

#endif
