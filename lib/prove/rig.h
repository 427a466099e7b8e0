/* The program, or two versions of it, on the simulator, with its inputs laid bare and a goal to
 * look for. Every run that a proof method proposes is judged here. */
#ifndef LIBST_PROVE_RIG_H
#define LIBST_PROVE_RIG_H

#include "prove/effort.h"
#include "prove/solver.h"
#include "sim/var.h"

enum { MOST_SIDES = 2 };

/* The work allowed in one scan. It is less than the simulator's default, since a scan cannot be
 * interrupted. */
#define RIG_BUDGET INT64_C(20000000)

enum goal_kind {
    GOAL_CONDITION, /* the last condition has `value` after a scan */
    GOAL_FAULT,
    GOAL_ASSERTION,
    GOAL_DIFFERENCE,
    GOAL_TARGET, /* a scan hits one of `targets`, and completes */
    GOAL_SCAN,   /* a scan completes */
};

struct goal {
    enum goal_kind kind;
    bool value;
    bool takes_faults; /* a fault in the condition, or for GOAL_SCAN any, counts too */

    /* For each of the program's marks, whether to pass it. Then for each of the rig's outputs,
     * whether to give it another value than its first. */
    const bool *targets;
};

/* One scalar that is free in every scan. A string gives one for each character. */
struct input {
    const char *path;
    st_var vars[MOST_SIDES];        /* without `sim` on a side that lacks it */
    uint32_t addresses[MOST_SIDES]; /* 0 there */
    const struct shape *shape;      /* of the whole variable */
    bool continues;                 /* it is a later character of the input before */
    uint64_t initial;
};

/* Two scalars that must match. */
struct output {
    st_var vars[MOST_SIDES];
};

/* Writes a value to each input, once, and runs. */
struct move {
    const uint64_t *values;
    uint64_t scans;
};

struct run {
    VEC(struct move) moves;
};

/* Arenas for what is dropped before the rig is. */
enum scratch {
    SCRATCH_MODEL,
    SCRATCH_SYSTEM,
    SCRATCH_HEEDLESS_SYSTEM,
    SCRATCH_REDUCTION,
    SCRATCH_STATES,
    SCRATCH_SEARCH,
    SCRATCH_COUNT
};

struct rig {
    struct arena arena, scratch[SCRATCH_COUNT];
    struct effort effort;
    struct goal goal;

    uint32_t side_count;
    st_sim *sims[MOST_SIDES];
    st_snapshot *starts[MOST_SIDES];
    const uint8_t *images[MOST_SIDES]; /* before the first scan */

    VEC(struct input) inputs;
    const char *unfree_input; /* why one cannot be given values, which rules out a proof */

    VEC(struct output) outputs;
    VEC(const char *) recorded[MOST_SIDES];
    st_compare_options compare;

    /* Of the last play with two sides. */
    st_trace *traces[MOST_SIDES];
    st_comparison *comparison;

    int64_t play_deadline; /* in real_time() */
    bool ignores_runaways;

    /* Held here so that they are released however the work ends. */
    VEC(st_snapshot *) snapshots;
    struct solver solvers[3];

    st_status status; /* why the arena's escape was taken, if not for memory */
    st_error *error;
};

static inline uint32_t rig_assumption_count(const struct rig *rig)
{
    return (uint32_t)rig->effort.options->assumption_count;
}

/* As it was asked for, since a bare name may be ambiguous. */
static inline const char *rig_entry_name(const struct rig *rig)
{
    const char *entry = rig->effort.options->entry;
    return entry && strchr(entry, '.') ? entry : st_sim_entry_name(rig->sims[0]);
}

/* rig.c */

/* Leaves through the arena's escape unless the status is ST_OK. */
void rig_require(struct rig *rig, st_status status);

/* Loads one more side. `condition` may be NULL. False if it faults while initialising, and so
 * cannot be played. */
bool rig_load(struct rig *rig, st_project *project, const char *condition);

/* Calls `work` on a new rig, and frees that. */
st_status rig_use(void (*work)(struct rig *rig, void *context), void *context,
                  const st_prove_options *options, st_error *error);

void rig_stop_solvers(struct rig *rig);

/* Frees the snapshots and stops the solvers. */
void rig_release(struct rig *rig);

/* walk.c */

typedef void var_visitor(void *context, const char *path, const st_var *var);

/* Visits each scalar and reference in a variable. */
void rig_walk(struct rig *rig, const char *path, const st_var *var, var_visitor *visit,
              void *context);

/* Visits the variables of st_sim_entry() or st_sim_globals(), but for constants. */
void rig_walk_members(struct rig *rig, st_var owner, var_visitor *visit, void *context);

/* Visits all that is located in the area 'I' or 'Q', perhaps under several names. */
void rig_walk_located(struct rig *rig, uint32_t side, char area, var_visitor *visit, void *context);

/* inputs.c, outputs.c: once every side is loaded */
void rig_find_inputs(struct rig *rig);

/* Fills `recorded` with the variables that the world can see. */
void rig_list_outputs(struct rig *rig);

/* With two sides: fills `outputs` and `recorded` with what `compare` chooses of those. */
void rig_pair_outputs(struct rig *rig);

uint64_t *rig_initial_values(struct rig *rig, struct arena *arena);

static inline uint64_t *rig_copy_values(const struct rig *rig, const uint64_t *values,
                                        struct arena *arena)
{
    return (uint64_t *)arena_copy(arena, values, rig->inputs.count * sizeof *values);
}

/* domain.c */

/* Of two scalars: the same bits mean the same. */
bool shapes_are_alike(const struct shape *a, const struct shape *b);

/* The values that an input may take: multiples of `step` from `low` to `high`. */
struct input_range {
    wide_int low, high, step;
};

/* False unless it is an integer, or a time whose bits can hold what is no date or time of day. */
bool input_range_of(struct input_range *out, const struct shape *shape);

/* What `value` becomes as a value of this input's type, inside its range or enumeration. */
uint64_t input_fit(const struct input *input, uint64_t value);

/* play.c */

enum ending {
    ENDING_RAN,
    ENDING_FOUND,
    ENDING_STUCK, /* a fault, a broken assumption or the deadline ended it */
};

struct play {
    const struct move *moves;
    uint32_t move_count;
    bool is_whole; /* from the start, and to be judged for good */
    bool records;  /* what the rig lists; a play for a difference always does */

    /* Stands in for writing a move's values. May be NULL. */
    void (*write)(void *context, const struct move *move);
    void *context;

    enum ending ending;
    uint64_t scans; /* that completed, or up to and with the one that was looked for */
};

void rig_play(struct rig *rig, struct play *play);
void rig_write_input(const struct input *input, uint64_t value);

/* Whether the last play hit that target. */
bool rig_has_hit(const struct rig *rig, uint32_t target);

static inline uint32_t rig_target_count(const struct rig *rig)
{
    return rig->sims[0]->program.marks.count + rig->outputs.count;
}

/* With two sides. The second call replaces the rig's traces and comparison. */
void rig_start_recording(struct rig *rig);
void rig_compare(struct rig *rig);

/* shrink.c */

/* Whether the run reaches the goal. If so, it is cut there and made as simple as time allows. */
bool rig_confirm(struct rig *rig, struct run *run, int64_t deadline);

#endif
