/* An attempt works on one system. The explorer and the search take turns in this thread, and the
 * solvers run beside it once those have had a moment. An answer that does not hold up on the
 * simulator leads to a more faithful system, while there is one. */
#include "prove/decide.h"

#include "ir/routine_info.h"
#include "prove/execute.h"
#include "prove/explore.h"
#include "prove/lemmas.h"
#include "prove/model.h"
#include "prove/search.h"

#define TURN (2 * MILLISECOND)
#define FIRST_PATIENCE (30 * MILLISECOND)
#define TIME_WITHOUT_SOLVERS (25 * MILLISECOND)

/* The explorer gets this many turns for one of the search. */
enum { EXPLORER_SHARE = 3, PATIENCE_FACTOR = 4 };

static const st_method solver_methods[] = {ST_METHOD_INDUCTION, ST_METHOD_BOUNDED,
                                           ST_METHOD_SPACER};

struct decider {
    struct rig *rig;
    struct outcome outcome;
    struct search *search;
    int64_t search_due;
    const char *obstacle; /* the best reason so far why there is no verdict */

    struct run guess; /* the explorer's, until it has been played to its end */
    int64_t guess_due, patience;

    uint32_t loop_limit;
    bool is_heedless; /* the system lets a run go on after a fault */
    struct model model;
    struct system system;

    bool is_outdated; /* the attempt must begin anew */
    int64_t began;
    struct explorer *explorer;
    unsigned started; /* the solvers' methods */
};

const char *st_method_name(st_method method)
{
    static const char *const names[] = {"simulation", "states", "bounded", "induction", "spacer"};
    for (size_t i = 0; i < COUNT_OF(names); i++)
        if (method == 1U << i)
            return names[i];
    return NULL;
}

static bool may_use(const struct decider *d, st_method method)
{
    unsigned methods = d->rig->effort.options->methods;

    /* That a scan can run at all is a side question, which a method that only refutes cannot
     * answer. */
    return methods == 0 || (methods & method) || d->rig->goal.kind == GOAL_SCAN;
}

static bool is_decided(const struct decider *d)
{
    return d->outcome.finding != FINDING_UNKNOWN;
}

static void conclude(struct decider *d, enum finding finding, const char *method)
{
    d->outcome.finding = finding;
    d->outcome.method = method;
}

static bool confirm_by(struct decider *d, struct run run, st_method method, int64_t deadline)
{
    if (run.moves.count == 0 || !rig_confirm(d->rig, &run, deadline))
        return false;
    d->outcome.run = run;
    conclude(d, FINDING_REACHED, st_method_name(method));
    return true;
}

static bool confirm(struct decider *d, struct run run, st_method method)
{
    return confirm_by(d, run, method, INT64_MAX);
}

/* A wrong guess must not hold up the other methods, so it is played for ever longer, with pauses.
 */
static void play_guess(struct decider *d)
{
    if (d->guess.moves.count == 0 || real_time() < d->guess_due)
        return;
    int64_t deadline = real_time() + d->patience;
    if (confirm_by(d, d->guess, ST_METHOD_STATES, deadline) || real_time() < deadline) {
        d->guess.moves.count = 0;
        return;
    }
    d->guess_due = real_time() + 2 * d->patience;
    d->patience *= PATIENCE_FACTOR;
}

/* A move writes its inputs once. If the program changes them, they must be written in every scan.
 */
static struct run run_of(struct rig *rig, struct answer answer, bool writes_each_scan)
{
    enum { MOST_MOVES = 200000 };
    struct run run = {0};
    const uint64_t *values = rig_initial_values(rig, &rig->arena);
    for (uint32_t at = 0; at + 2 <= answer.length;) {
        uint64_t scans = answer.words[at++];
        uint64_t *changed = rig_copy_values(rig, values, &rig->arena);
        for (uint64_t left = answer.words[at++]; left > 0 && at + 2 <= answer.length;
             left--, at += 2)
            if (answer.words[at] < rig->inputs.count)
                changed[answer.words[at]] =
                    input_fit(&rig->inputs.items[answer.words[at]], answer.words[at + 1]);
        values = changed;
        for (; writes_each_scan && scans > 1 && run.moves.count < MOST_MOVES; scans--)
            VEC_PUSH(&rig->arena, &run.moves, {values, 1});
        VEC_PUSH(&rig->arena, &run.moves, {values, scans});
    }
    return run;
}

static bool writes_inputs(const struct decider *d)
{
    for (uint32_t i = 0; i < d->rig->inputs.count; i++)
        for (int side = 0; side < MOST_SIDES; side++) {
            uint32_t address = d->rig->inputs.items[i].addresses[side];
            if (address && address < d->rig->sims[side]->program.state_size &&
                d->model.uses[side][address] & USE_STORED)
                return true;
        }
    return false;
}

/* What in the system is not as the simulator has it. */
static const char *approximation_in(const struct decider *d)
{
    for (term t = TERM_FALSE; t < d->system.nodes.count; t++) {
        const struct system_var *var = term_var(&d->system, t);
        uint32_t op = term_at(&d->system, t)->op;
        if (var && var->kind == VAR_UNSURE)
            return arena_printf(&d->rig->arena,
                                "it depends on a text operation that has no formula (%s)",
                                routine_info[var->source].name);
        if (op >= OP_SIN && op < SCALAR_OP_COUNT)
            return arena_printf(&d->rig->arena, "it depends on %s, which has no formula",
                                scalar_op_name(op));
    }
    return NULL;
}

static void take_answer(struct decider *d, struct answer answer, st_method method)
{
    struct rig *rig = d->rig;
    if (answer.kind == ANSWER_SAFE) {
        conclude(d, FINDING_NEVER, st_method_name(method));
    } else if (answer.kind == ANSWER_DEPTH && answer.length == 1) {
        d->outcome.depth = answer.words[0] > d->outcome.depth ? answer.words[0] : d->outcome.depth;
    } else if (answer.kind == ANSWER_GAVE_UP && answer.length > 0 && *(const char *)answer.words) {
        d->obstacle = d->obstacle ? d->obstacle : (const char *)answer.words;
    } else if (answer.kind == ANSWER_GUESS) {
        d->guess = run_of(rig, answer, false);
    } else if (answer.kind == ANSWER_RUN &&
               (confirm(d, run_of(rig, answer, false), method) ||
                (writes_inputs(d) && confirm(d, run_of(rig, answer, true), method)))) {
        return;
    } else if ((answer.kind == ANSWER_RUN || answer.kind == ANSWER_DOUBT) && d->is_heedless) {
        d->is_heedless = false;
        d->is_outdated = true;
    } else if (answer.kind == ANSWER_DOUBT && d->model.may_overrun && method != ST_METHOD_STATES) {
        d->obstacle =
            arena_printf(&rig->arena, "a loop can run for more than %u passes", d->loop_limit);
        d->is_outdated = d->loop_limit * LOOP_LIMIT_FACTOR <= LAST_LOOP_LIMIT;
        d->loop_limit *= d->is_outdated ? LOOP_LIMIT_FACTOR : 1;
    }
}

static struct system reduced(struct decider *d, struct system_roots roots, enum scratch home)
{
    struct system system = {.arena = &d->rig->scratch[home]};
    system_reduce(&system, &d->model.system, roots, &d->rig->scratch[SCRATCH_REDUCTION]);
    return system;
}

/* Heeding no faults can give false runs, so it must make the system much smaller. */
static void choose_system(struct decider *d)
{
    d->system = reduced(d, d->model.system.roots, SCRATCH_SYSTEM);
    d->is_heedless &= d->model.heedless.allowed != d->model.system.roots.allowed;
    if (!d->is_heedless)
        return;
    struct system heedless = reduced(d, d->model.heedless, SCRATCH_HEEDLESS_SYSTEM);
    d->is_heedless = heedless.nodes.count < d->system.nodes.count / 4 * 3;
    if (d->is_heedless)
        d->system = heedless;
}

static void begin_attempt(struct decider *d)
{
    struct rig *rig = d->rig;
    rig_stop_solvers(rig);
    d->is_outdated = false;
    d->explorer = NULL;
    d->started = ~0U;
    model_build(&d->model, rig, d->loop_limit, &rig->scratch[SCRATCH_MODEL]);
    if (d->model.problem) {
        d->obstacle = d->obstacle ? d->obstacle : d->model.problem;
        return;
    }
    d->outcome.may_fault = d->model.may_fault;
    choose_system(d);
    const struct system_roots *roots = &d->system.roots;
    if (roots->allowed == TERM_FALSE || (roots->bad == TERM_FALSE && roots->doubt == TERM_FALSE)) {
        conclude(d, FINDING_NEVER, "slicing");
        return;
    }
    /* Every scan gets to missing code, as with a plant model of the host's, so none can end. */
    if (roots->doubt == TERM_TRUE && d->model.gap && !d->model.may_overrun) {
        d->search = NULL;
        return;
    }
    system_add_lemmas(&d->system, &rig->scratch[SCRATCH_REDUCTION]);
    d->began = real_time();
    d->started = 0;
    if (may_use(d, ST_METHOD_STATES))
        d->explorer = explorer_new(&d->system, &rig->scratch[SCRATCH_STATES], &rig->arena);
}

/* Spacer is dear, and waits until another solver has given up or has had a fair share of the time.
 */
static bool is_due(const struct decider *d, st_method method, uint32_t running)
{
    int64_t waited = real_time() - d->began;
    if (d->explorer && waited < TIME_WITHOUT_SOLVERS)
        return false;
    return method != ST_METHOD_SPACER || running < 2 || waited > effort_left(&d->rig->effort) / 8;
}

/* Returns whether any is running, or has yet to. */
static bool tend_solvers(struct decider *d)
{
    struct rig *rig = d->rig;
    uint32_t running = 0;
    bool are_waiting = false;
    for (size_t i = 0; i < COUNT_OF(solver_methods) && !is_decided(d) && !d->is_outdated; i++) {
        st_method method = solver_methods[i];
        struct solver *solver = &rig->solvers[i];
        if (!(d->started & method) && may_use(d, method) && is_due(d, method, running)) {
            st_error error;
            d->started |= method;
            st_status status = solver_start(solver, rig->effort.options->solver_program, &d->system,
                                            method, &error);
            if (status == ST_ERROR_MEMORY)
                rig_require(rig, error_no_memory(rig->error));
            if (status != ST_OK)
                d->obstacle = arena_printf(&rig->arena, "%s", error.message);
        }
        are_waiting |= !(d->started & method) && may_use(d, method);

        /* A solver can propose false runs faster than they are played. */
        while (solver->child.is_started && !is_decided(d) && !d->is_outdated &&
               !effort_is_spent(&rig->effort)) {
            struct answer answer = solver_poll(solver, &rig->arena);
            if (answer.kind == ANSWER_NONE)
                break;
            take_answer(d, answer, method);
            if (answer.kind == ANSWER_GAVE_UP)
                solver_stop(solver);
        }
        running += solver->child.is_started;
    }
    return running > 0 || are_waiting;
}

static int64_t end_of_turn(const struct decider *d, int turns)
{
    int64_t end = real_time() + turns * TURN;
    return end < d->rig->effort.deadline ? end : d->rig->effort.deadline;
}

/* A long wait can outlast the search's turn, so its pause goes by the time that it took. It finds
 * most of what it will find early on, and then the other methods need the processor. */
static void let_search(struct decider *d, bool has_solvers)
{
    struct run run;
    int64_t started = real_time();
    if (search_continue(&run, d->search, end_of_turn(d, 1)))
        confirm(d, run, ST_METHOD_SIMULATION);
    int64_t ended = real_time();
    bool is_late = ended - d->began > 10 * TIME_WITHOUT_SOLVERS;
    bool is_fruitful = search_is_fruitful(d->search);
    int pauses = 0;
    if (d->explorer)
        pauses = is_late && is_fruitful ? 1 : EXPLORER_SHARE;
    else if (has_solvers && is_late && !is_fruitful)
        pauses = 2;
    d->search_due = ended + pauses * (ended - started);
}

/* False once no method has anything left to try. */
static bool take_turns(struct decider *d)
{
    if (d->explorer) {
        struct answer answer = explorer_continue(d->explorer, end_of_turn(d, EXPLORER_SHARE));
        take_answer(d, answer, ST_METHOD_STATES);
        d->explorer = answer.kind == ANSWER_GAVE_UP ? NULL : d->explorer;
    }
    if (!is_decided(d))
        play_guess(d);
    bool has_solvers = tend_solvers(d);
    if (is_decided(d) || d->is_outdated)
        return true;
    bool goes_on = has_solvers || d->explorer || d->search || d->guess.moves.count > 0;
    if (d->search && real_time() >= d->search_due)
        let_search(d, has_solvers);
    else if (goes_on && !d->explorer)
        nanosleep(&(struct timespec){.tv_nsec = TURN}, NULL);
    return goes_on;
}

static const char *reason_for_no_verdict(struct decider *d)
{
    if (d->rig->ignores_runaways)
        return "a scan can be too long to follow, and may be a runaway";
    if (d->model.problem)
        return arena_printf(&d->rig->arena, "the program cannot be encoded: %s", d->obstacle);
    if (d->model.gap)
        return arena_printf(&d->rig->arena, "a run may get to code that is missing: %s",
                            d->model.gap);
    const char *approximation = approximation_in(d);
    return d->obstacle                        ? d->obstacle
           : approximation                    ? approximation
           : effort_left(&d->rig->effort) > 0 ? "the chosen methods have nothing left to try"
                                              : "the time ran out";
}

struct outcome rig_decide(struct rig *rig)
{
    struct decider *d = ARENA_NEW(&rig->arena, struct decider);
    *d = (struct decider){.rig = rig,
                          .loop_limit = FIRST_LOOP_LIMIT,
                          .is_heedless = true,
                          .is_outdated = true,
                          .patience = FIRST_PATIENCE};

    /* A first look costs less than making formulas. */
    struct run run = {0};
    VEC_PUSH(&rig->arena, &run.moves, {rig_initial_values(rig, &rig->arena), 1});
    if (may_use(d, ST_METHOD_SIMULATION) && !confirm(d, run, ST_METHOD_SIMULATION))
        d->search = search_new(rig);
    bool goes_on = true;
    while (goes_on && !is_decided(d) && !effort_is_spent(&rig->effort)) {
        if (d->is_outdated)
            begin_attempt(d);
        else
            goes_on = take_turns(d);
    }
    rig_release(rig);

    if (d->outcome.finding == FINDING_NEVER && rig->unfree_input) {
        d->outcome.finding = FINDING_UNKNOWN;
        d->outcome.method = NULL;
        d->outcome.reason = rig->unfree_input;
    } else if (!is_decided(d)) {
        d->outcome.reason = reason_for_no_verdict(d);
    }
    return d->outcome;
}
