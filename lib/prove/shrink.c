/* Confirming that a run reaches the goal, and making it short and plain: fewer moves, fewer scans
 * in each, and fewer inputs that change. Every trial is played from the start. */
#include "prove/rig.h"

#define MOST_SHRINKING_TIME (400 * MILLISECOND)

struct shrinker {
    struct rig *rig;
    struct run *best;
    struct run trial;
    const uint64_t *initial;
    int64_t deadline;
};

static void cut(struct run *run, uint64_t scans)
{
    uint32_t count = 0;
    for (; scans > 0 && count < run->moves.count; count++) {
        struct move *move = &run->moves.items[count];
        move->scans = move->scans < scans ? move->scans : scans;
        scans -= move->scans;
    }
    run->moves.count = count;
}

static bool reaches_goal(struct rig *rig, struct run *run)
{
    struct play play = {
        .moves = run->moves.items, .move_count = run->moves.count, .is_whole = true};
    rig_play(rig, &play);
    if (play.ending == ENDING_FOUND)
        cut(run, play.scans);
    return play.ending == ENDING_FOUND;
}

static bool has_time(struct shrinker *s)
{
    return real_time() < s->deadline && !effort_is_spent(&s->rig->effort);
}

static struct move *begin_trial(struct shrinker *s)
{
    s->trial.moves.count = s->best->moves.count;
    return memcpy(s->trial.moves.items, s->best->moves.items,
                  s->best->moves.count * sizeof(struct move));
}

/* Moves share their values, so one that is to change gets a copy. */
static uint64_t *own_values(struct shrinker *s, struct move *move)
{
    uint64_t *values = rig_copy_values(s->rig, move->values, &s->rig->scratch[SCRATCH_REDUCTION]);
    move->values = values;
    return values;
}

static bool keep_if_good(struct shrinker *s)
{
    if (!has_time(s) || !reaches_goal(s->rig, &s->trial))
        return false;
    struct run worse = *s->best;
    *s->best = s->trial;
    s->trial = worse;
    return true;
}

/* The moves' time is dropped, or given to the move before. */
static bool try_without(struct shrinker *s, uint32_t first, uint32_t count, bool keeps_time)
{
    struct move *moves = begin_trial(s);
    for (uint32_t i = 0; keeps_time && i < count; i++)
        moves[first - 1].scans += moves[first + i].scans;
    s->trial.moves.count -= count;
    memmove(moves + first, moves + first + count, (s->trial.moves.count - first) * sizeof *moves);
    return keep_if_good(s);
}

static void drop_moves(struct shrinker *s)
{
    for (uint32_t count = s->best->moves.count / 2; count > 0;
         count = count > 3 ? count / 2 : count - 1)
        for (uint32_t i = 0;
             i + count <= s->best->moves.count && count < s->best->moves.count && has_time(s);)
            if (!try_without(s, i, count, false) && (i == 0 || !try_without(s, i, count, true)))
                i += count;
}

static void shorten_moves(struct shrinker *s)
{
    for (uint32_t i = 0; i < s->best->moves.count; i++) {
        uint64_t too_few = 0;
        for (int tries = 0;
             i < s->best->moves.count && too_few + 1 < s->best->moves.items[i].scans && has_time(s);
             tries++) {
            /* Most waits are either needless or exact. */
            uint64_t scans = s->best->moves.items[i].scans;
            uint64_t wanted = tries == 0 ? 1 : tries == 1 ? scans - 1 : (too_few + scans) / 2;
            begin_trial(s)[i].scans = wanted;
            if (!keep_if_good(s))
                too_few = wanted;
        }
    }
}

/* Lets the inputs from `first` to `end` keep the values that they had before move `at`, for as long
 * as they would have kept their new ones. */
static void calm_inputs(struct shrinker *s, uint32_t at, uint32_t first, uint32_t end)
{
    if (at >= s->best->moves.count || !has_time(s))
        return;
    const uint64_t *before = at > 0 ? s->best->moves.items[at - 1].values : s->initial;
    const uint64_t *changed = s->best->moves.items[at].values;
    size_t size = (end - first) * sizeof *before;
    if (memcmp(before + first, changed + first, size) == 0)
        return;
    struct move *moves = begin_trial(s);
    for (uint32_t i = at;
         i < s->trial.moves.count && memcmp(moves[i].values + first, changed + first, size) == 0;
         i++)
        memcpy(own_values(s, &moves[i]) + first, before + first, size);
    if (keep_if_good(s) || end - first == 1)
        return;
    calm_inputs(s, at, first, (first + end) / 2);
    calm_inputs(s, at, (first + end) / 2, end);
}

/* A solver's numbers are arbitrary, and a reader wants round ones. */
static void round_input(struct shrinker *s, uint32_t at, uint32_t number)
{
    const struct input *input = &s->rig->inputs.items[number];
    enum scalar_type type = input->shape->scalar;
    uint64_t value = s->best->moves.items[at].values[number];
    uint64_t before = at > 0 ? s->best->moves.items[at - 1].values[number] : s->initial[number];
    if (value == before || type == SCALAR_BOOL || input->shape->kind >= SHAPE_ENUM)
        return;
    bool is_negative = scalar_apply(OP_LT, SCALAR_BOOL, type, value, 0, 0);
    double size =
        scalar_to_double(SCALAR_F64, scalar_apply(OP_CONVERT, SCALAR_F64, type, value, 0, 0));
    size = is_negative ? -size : size;
    for (int64_t plain = 0; plain <= 1000000 && ((double)plain < size || size < 1);
         plain = plain ? 10 * plain : 1) {
        uint64_t simple =
            input_fit(input, scalar_apply(OP_CONVERT, type, SCALAR_S64,
                                          (uint64_t)(is_negative ? -plain : plain), 0, 0));
        struct move *moves = begin_trial(s);
        for (uint32_t i = at; i < s->trial.moves.count && moves[i].values[number] == value; i++)
            own_values(s, &moves[i])[number] = simple;
        if (simple == value || keep_if_good(s))
            return;
    }
}

static uint64_t weight_of(const struct run *run)
{
    uint64_t weight = run->moves.count;
    for (uint32_t i = 0; i < run->moves.count; i++)
        weight += run->moves.items[i].scans;
    return weight;
}

static void shrink(struct rig *rig, struct run *run)
{
    int64_t time = effort_left(&rig->effort) / 4;
    struct shrinker s = {.rig = rig,
                         .best = run,
                         .initial = rig_initial_values(rig, &rig->arena),
                         .deadline = real_time() +
                                     (time < MOST_SHRINKING_TIME ? time : MOST_SHRINKING_TIME)};
    rig->play_deadline = s.deadline;
    VEC_RESERVE(&rig->arena, &s.trial.moves, run->moves.count);
    for (uint64_t weight = UINT64_MAX; weight_of(run) < weight && has_time(&s);) {
        weight = weight_of(run);
        drop_moves(&s);
        shorten_moves(&s);
        for (uint32_t i = 0; i < run->moves.count; i++)
            calm_inputs(&s, i, 0, rig->inputs.count);
    }
    for (uint32_t i = 0; i < run->moves.count; i++)
        for (uint32_t j = 0; j < rig->inputs.count && i < run->moves.count && has_time(&s); j++)
            round_input(&s, i, j);
    rig->play_deadline = INT64_MAX;
}

/* Whether a scan that is too long for the rig is too long for the simulator's default as well. */
static bool is_runaway_for_good(struct rig *rig, struct run *run, int64_t time_taken)
{
    rig->ignores_runaways =
        time_taken * (2 * ST_DEFAULT_BUDGET / RIG_BUDGET) > effort_left(&rig->effort);
    if (rig->ignores_runaways)
        return false;
    for (uint32_t side = 0; side < rig->side_count; side++)
        rig->sims[side]->machine.budget = ST_DEFAULT_BUDGET;
    bool is_runaway = reaches_goal(rig, run);
    for (uint32_t side = 0; side < rig->side_count; side++)
        rig->sims[side]->machine.budget = RIG_BUDGET;
    rig->ignores_runaways = !is_runaway;
    return is_runaway;
}

bool rig_confirm(struct rig *rig, struct run *run, int64_t deadline)
{
    if (rig->goal.kind == GOAL_DIFFERENCE)
        run->moves.items[run->moves.count - 1].scans +=
            sim_scan_at(rig->sims[0], rig->compare.skew);
    int64_t started = real_time();
    rig->play_deadline = deadline;
    bool is_reached = reaches_goal(rig, run);
    rig->play_deadline = INT64_MAX;
    if (!is_reached)
        return false;
    for (uint32_t side = 0; side < rig->side_count; side++)
        if (rig->sims[side]->faulted && rig->sims[side]->fault.kind == ST_FAULT_RUNAWAY)
            return is_runaway_for_good(rig, run, real_time() - started);
    if (rig->goal.kind != GOAL_SCAN)
        shrink(rig, run);

    /* The trials' values live in an arena that others reset. */
    for (uint32_t i = 0; i < run->moves.count; i++)
        run->moves.items[i].values = rig_copy_values(rig, run->moves.items[i].values, &rig->arena);
    return true;
}
