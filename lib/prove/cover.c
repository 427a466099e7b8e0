/* st_cover_branches(): runs are asked for until every target is hit or out of reach, and are then
 * joined and thinned out. Beside the branches, each output is a target, to be given a new value:
 * logic without an IF has no other. */
#include <stdlib.h>

#include "prove/decide.h"
#include "prove/script.h"
#include "prove/word_set.h"

enum { MOST_OUTPUT_TARGETS = 64, LONGEST_JOINED_RUN = 40 };

/* A branch has a target for each time that its POU was lowered. */
struct aim {
    st_reach reach;
    uint32_t mark; /* the first of a branch, or IR_NONE for an output */
};

struct candidate {
    struct run run;
    bool *hits; /* for each aim */
};

struct cover {
    st_cover public;
    struct arena arena;
    st_project *project;
    int64_t cycle;
    VEC(struct script) scripts;

    /* In the rig's arena. */
    VEC(struct aim) aims;
    uint32_t *aim_of; /* for each target, or IR_NONE */
    VEC(struct candidate) candidates;
};

static void add_output(void *context, const char *path, const st_var *var)
{
    struct rig *rig = context;
    (void)path;
    if (var->references == 0 && var_shape(var)->kind <= SHAPE_ENUM &&
        rig->outputs.count < MOST_OUTPUT_TARGETS)
        VEC_PUSH(&rig->arena, &rig->outputs, {{*var}});
}

static void list_aims(struct cover *cover, struct rig *rig)
{
    const struct program *program = &rig->sims[0]->program;
    for (uint32_t i = 0; i < rig->recorded[0].count; i++) {
        st_var var;
        rig_require(rig, st_sim_find(&var, rig->sims[0], rig->recorded[0].items[i], rig->error));
        rig_walk(rig, "", &var, add_output, rig);
    }
    struct word_set known = {.arena = &rig->arena};
    cover->aim_of = ARENA_ARRAY(&rig->arena, uint32_t, rig_target_count(rig));
    for (uint32_t i = 0; i < rig_target_count(rig); i++) {
        const struct mark *mark = i < program->marks.count ? &program->marks.items[i] : NULL;
        uint64_t key[] = {mark ? mark->span.file : UINT64_MAX, mark ? mark->span.start : i,
                          mark ? mark->arm : 0};
        cover->aim_of[i] = IR_NONE;
        if ((!mark || mark->kind == MARK_BRANCH) &&
            word_set_add(&cover->aim_of[i], &known, key, COUNT_OF(key)))
            VEC_PUSH(&rig->arena, &cover->aims, {ST_REACH_UNKNOWN, mark ? i : IR_NONE});
    }
}

/* The hits are NULL if the run does not get to its end. */
static struct candidate try_run(struct cover *cover, struct rig *rig, struct run run)
{
    struct goal goal = rig->goal;
    bool *hits = ARENA_ARRAY(&rig->arena, bool, cover->aims.count);
    rig->goal.targets = ARENA_ARRAY(&rig->arena, bool, rig_target_count(rig));
    rig->play_deadline = INT64_MAX;
    for (uint32_t i = 0; hits && i < run.moves.count; i++) {
        struct play play = {.moves = &run.moves.items[i], .move_count = 1, .is_whole = i == 0};
        rig_play(rig, &play);
        for (uint32_t j = 0; j < rig_target_count(rig); j++)
            if (cover->aim_of[j] != IR_NONE && rig_has_hit(rig, j))
                hits[cover->aim_of[j]] = true;
        hits = play.ending == ENDING_RAN ? hits : NULL;
    }
    rig->goal = goal;
    return (struct candidate){run, hits};
}

static void add_candidate(struct cover *cover, struct rig *rig, struct candidate candidate)
{
    for (uint32_t i = 0; i < cover->aims.count; i++)
        if (candidate.hits[i])
            cover->aims.items[i].reach = ST_REACH_COVERED;
    VEC_PUSH(&rig->arena, &cover->candidates, candidate);
}

/* Asks for a run to any open aim from `first` to `end`. False if that settles none. */
static bool settle_some(struct cover *cover, struct rig *rig, uint32_t first, uint32_t end,
                        int64_t time)
{
    bool *targets = ARENA_ARRAY(&rig->arena, bool, rig_target_count(rig));
    bool is_any_open = false;
    for (uint32_t i = 0; i < rig_target_count(rig); i++) {
        uint32_t aim = cover->aim_of[i];
        targets[i] = aim >= first && aim < end && cover->aims.items[aim].reach == ST_REACH_UNKNOWN;
        is_any_open |= targets[i];
    }
    if (!is_any_open || effort_is_spent(&rig->effort))
        return false;
    int64_t deadline = rig->effort.deadline;
    rig->goal.targets = targets;
    rig->effort.deadline = real_time() + time;
    struct outcome outcome = rig_decide(rig);
    rig->effort.deadline = deadline;

    for (uint32_t i = first; outcome.finding == FINDING_NEVER && i < end; i++)
        if (cover->aims.items[i].reach == ST_REACH_UNKNOWN)
            cover->aims.items[i].reach = ST_REACH_NEVER;
    struct candidate candidate = {0};
    if (outcome.finding == FINDING_REACHED && (candidate = try_run(cover, rig, outcome.run)).hits)
        add_candidate(cover, rig, candidate);
    return candidate.hits != NULL;
}

static void find_runs(struct cover *cover, struct rig *rig)
{
    while (settle_some(cover, rig, 0, cover->aims.count, effort_left(&rig->effort) / 3))
        continue;

    /* One hard aim must not keep the others from their proofs. */
    int64_t open = 0;
    for (uint32_t i = 0; i < cover->aims.count; i++)
        open += cover->aims.items[i].reach == ST_REACH_UNKNOWN;
    for (uint32_t i = 0; i < cover->aims.count; i++)
        if (cover->aims.items[i].reach == ST_REACH_UNKNOWN)
            settle_some(cover, rig, i, i + 1, effort_left(&rig->effort) / (1 + open--));
}

static uint32_t count_gain(const struct cover *cover, const bool *hits, const bool *covered)
{
    uint32_t gain = 0;
    for (uint32_t i = 0; i < cover->aims.count; i++)
        gain += hits[i] && !covered[i];
    return gain;
}

/* Appends other runs to this one, wherever they still hit something new from the state that it
 * leaves. */
static struct candidate extend(struct cover *cover, struct rig *rig, struct candidate best,
                               const bool *covered)
{
    for (uint32_t i = 0; i < cover->candidates.count && !effort_is_spent(&rig->effort); i++) {
        const struct run *tail = &cover->candidates.items[i].run;
        if (best.run.moves.count + tail->moves.count > LONGEST_JOINED_RUN)
            continue;
        struct run run = {0};
        for (uint32_t j = 0; j < best.run.moves.count + tail->moves.count; j++)
            VEC_PUSH(&rig->arena, &run.moves,
                     j < best.run.moves.count ? best.run.moves.items[j]
                                              : tail->moves.items[j - best.run.moves.count]);
        struct candidate longer = try_run(cover, rig, run);
        if (longer.hits &&
            count_gain(cover, longer.hits, covered) > count_gain(cover, best.hits, covered))
            best = longer;
    }
    return best;
}

static void add_script(struct cover *cover, struct rig *rig, const struct run *run)
{
    struct arena *arena = &cover->arena;
    VEC_PUSH(arena, &cover->scripts,
             {.name = arena_printf(arena, "run %u", cover->scripts.count + 1)});
    struct script *script = &cover->scripts.items[cover->scripts.count - 1];
    rig->goal.targets = ARENA_ARRAY(&rig->arena, bool, rig_target_count(rig));
    if (script_replay(script, rig, run, arena) != ENDING_RAN && !rig->effort.was_cancelled)
        rig_require(
            rig, error_set(rig->error, ST_ERROR_LIMIT, "a run's inputs cannot be written as text"));
    script->golden = st_sim_take_trace(rig->sims[0]);
    const char **signals = ARENA_ARRAY(arena, const char *, rig->recorded[0].count);
    for (uint32_t i = 0; i < rig->recorded[0].count; i++)
        signals[i] = arena_printf(arena, "%s", rig->recorded[0].items[i]);
    script->signals = signals;
    script->signal_count = rig->recorded[0].count;
}

static void choose_runs(struct cover *cover, struct rig *rig)
{
    bool *covered = ARENA_ARRAY(&rig->arena, bool, cover->aims.count);
    while (cover->candidates.count > 0) {
        struct candidate best = cover->candidates.items[0];
        for (uint32_t i = 1; i < cover->candidates.count; i++)
            if (count_gain(cover, cover->candidates.items[i].hits, covered) >
                count_gain(cover, best.hits, covered))
                best = cover->candidates.items[i];
        if (count_gain(cover, best.hits, covered) == 0 && cover->scripts.count > 0)
            return;
        best = extend(cover, rig, best, covered);
        for (uint32_t i = 0; i < cover->aims.count; i++)
            covered[i] |= best.hits[i];
        add_script(cover, rig, &best.run);
    }
}

static void list_branches(struct cover *cover, struct rig *rig)
{
    const struct program *program = &rig->sims[0]->program;
    VEC(st_branch) branches = {0};
    for (uint32_t i = 0; i < cover->aims.count && cover->aims.items[i].mark != IR_NONE; i++) {
        const struct mark *mark = &program->marks.items[cover->aims.items[i].mark];
        const struct site *site = &program->sites.items[mark->site];
        VEC_PUSH(&cover->arena, &branches,
                 {arena_printf(&cover->arena, "%s", site->file), site->line, site->column,
                  mark->arm, cover->aims.items[i].reach});
    }
    cover->public.branches = branches.items;
    cover->public.branch_count = branches.count;
}

static void cover_branches(struct rig *rig, void *context)
{
    struct cover *cover = context;
    cover->arena.escape = rig->arena.escape;
    rig->goal.kind = GOAL_SCAN;
    if (!rig_load(rig, cover->project, NULL))
        rig_require(rig, fault_report(rig->sims[0], rig->error));
    rig_find_inputs(rig);
    rig_list_outputs(rig);
    list_aims(cover, rig);
    cover->public.entry = arena_printf(&cover->arena, "%s", rig_entry_name(rig));
    cover->cycle = st_sim_cycle(rig->sims[0]);

    struct outcome first = rig_decide(rig);
    const char *cause = rig->unfree_input ? rig->unfree_input : first.reason;
    if (first.finding != FINDING_REACHED && !rig->effort.was_cancelled)
        rig_require(rig, error_set(rig->error, ST_ERROR_ARGUMENT,
                                   "no inputs were found with which a scan completes%s%s%s",
                                   rig_assumption_count(rig) ? " and the assumptions hold" : "",
                                   cause ? "; " : "", cause ? cause : ""));
    rig->goal.kind = GOAL_TARGET;
    struct candidate candidate = try_run(cover, rig, first.run);
    if (candidate.hits)
        add_candidate(cover, rig, candidate);
    find_runs(cover, rig);
    list_branches(cover, rig);
    if (rig->recorded[0].count > 0)
        choose_runs(cover, rig);
    cover->public.scenario_count = cover->scripts.count;
}

st_status st_cover_branches(st_cover **out, st_project *project, const st_prove_options *options,
                            st_error *error)
{
    *out = NULL;
    struct cover *cover = calloc(1, sizeof *cover);
    if (!cover)
        return error_no_memory(error);
    cover->project = project;
    st_status status = rig_use(cover_branches, cover, options, error);
    if (status == ST_OK)
        *out = &cover->public;
    else
        st_cover_free(&cover->public);
    return status;
}

st_status st_cover_save(const st_cover *result, const char *path, st_error *error)
{
    const struct cover *cover = (const struct cover *)result;
    if (cover->scripts.count == 0)
        return error_set(error, ST_ERROR_ARGUMENT, "%s has no outputs to test", result->entry);
    struct script_file file = {.entry = result->entry,
                               .description = "Generated to cover branches. The golden traces hold "
                                              "what the program did, right or wrong.",
                               .cycle = cover->cycle,
                               .ignores_assertions = true,
                               .scripts = cover->scripts.items,
                               .script_count = cover->scripts.count};
    return script_save(&file, path, error);
}

void st_cover_free(st_cover *result)
{
    struct cover *cover = (struct cover *)result;
    if (!cover)
        return;
    for (uint32_t i = 0; i < cover->scripts.count; i++)
        st_trace_free(cover->scripts.items[i].golden);
    arena_free(&cover->arena);
    free(cover);
}
