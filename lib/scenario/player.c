/* What every kind of step needs: finding variables, and running scans under judgement. */
#include "scenario/player.h"

#include <inttypes.h>

#include "sim/var.h"

bool player_accept(struct player *player, st_status status)
{
    if (status != ST_OK)
        player->status = status;
    return status == ST_OK;
}

bool player_refuse(struct player *player, const struct json *at, st_status status)
{
    if (status != ST_OK && status != ST_ERROR_MEMORY && status != ST_ERROR_ENGINE &&
        status != ST_ERROR_CANCELLED) {
        st_error reason = *player->error;
        status = json_error(player->error, at, reason.message);
    }
    return player_accept(player, status);
}

bool player_fail(struct player *player, struct failure failure)
{
    if (failure.scans == 0)
        failure.scans = st_sim_scans(player->sim);
    player->failure = failure;
    return false;
}

const char *player_moment(const struct player *player, uint64_t scans)
{
    char time[ST_DURATION_SIZE];
    if (scans == 0)
        return "before the first scan";
    st_duration_format(time, (int64_t)(scans - 1) * st_sim_cycle(player->sim));
    return arena_printf(player->arena, "at %s (scan %" PRIu64 ")", time, scans - 1);
}

const char *player_length(const struct player *player, const struct step *step)
{
    if (step->duration > 0)
        return st_duration_format(arena_alloc(player->arena, ST_DURATION_SIZE), step->duration);
    return arena_printf(player->arena, "%" PRIu64 " scan%s", step->scans,
                        step->scans == 1 ? "" : "s");
}

uint64_t player_scans_of(const struct player *player, const struct step *step)
{
    return step->duration > 0 ? sim_scan_at(player->sim, step->duration) : step->scans;
}

/* A plan names a program's variable without the instance that the configuration gives it. */
static st_status find_in_programs(st_var *out, const char **path, struct player *player)
{
    const char *name = *path;
    const char *found = NULL;
    st_var entry = st_sim_entry(player->sim);
    st_var program;
    for (size_t cursor = 0; st_var_next(&program, &entry, &cursor);) {
        st_var_info info = st_var_describe(&program);
        if (info.form != ST_FORM_RECORD || info.section == ST_TAG_VAR_GLOBAL)
            continue;
        const char *whole = arena_printf(player->arena, "%s.%s", info.name, name);
        st_var var;
        st_error reason;
        if (st_sim_find(&var, player->sim, whole, &reason) != ST_OK) {
            if (!strstr(player->error->message, "did you mean"))
                *player->error = reason;
            continue;
        }
        if (found)
            return error_set(player->error, ST_ERROR_ARGUMENT, "'%s' may mean '%s' or '%s'", name,
                             found, whole);
        *path = found = whole;
        *out = var;
    }
    return found ? ST_OK : player->error->status;
}

bool player_find(st_var *out, const char **path, struct player *player, const struct target *target)
{
    const char *known = target->path;
    st_status status = st_sim_find(out, player->sim, known, player->error);
    if (status == ST_ERROR_NOT_FOUND && player->script->setup->is_plan)
        status = find_in_programs(out, &known, player);
    if (path)
        *path = known;
    return player_refuse(player, target->at, status);
}

static bool overlap(const st_var *a, const st_var *b)
{
    uint32_t start_a = 0;
    uint32_t start_b = 0;
    return var_locate(&start_a, a) && var_locate(&start_b, b) && (var_mask(a) & var_mask(b)) &&
           start_a < start_b + var_shape(b)->size && start_b < start_a + var_shape(a)->size;
}

void player_wrote(struct player *player, const st_var *var, const struct json *at)
{
    player->is_settled = false;
    for (uint32_t i = 0; i < player->suspects.count; i++)
        if (overlap(var, &player->suspects.items[i].var))
            player->suspects.items[i].written_at = at;
}

bool player_hold(struct player *player, const struct target *target)
{
    struct held held = {.target = target};
    if (!player_find(&held.var, NULL, player, target) ||
        !player_refuse(player, target->at, st_var_read(&held.earlier, &held.var, player->error)))
        return false;
    st_text *text = &held.earlier.text;
    if (held.earlier.kind == ST_VALUE_TEXT)
        text->bytes = arena_copy(player->arena, text->bytes, text->length);
    VEC_PUSH(player->arena, &player->held, held);
    return true;
}

bool player_give_back(struct player *player, uint32_t first)
{
    while (player->held.count > first) {
        const struct held *held = &player->held.items[--player->held.count];
        st_status status =
            player->script->setup->is_plan ? st_var_release(&held->var, player->error) : ST_OK;
        if (status == ST_OK)
            status = st_var_write(&held->var, &held->earlier, player->error);
        if (!player_refuse(player, held->target->at, status))
            return false;
        player_wrote(player, &held->var, held->target->at);
    }
    return true;
}

static st_status sample(struct player *player)
{
    int64_t time = st_sim_time(player->sim) - st_sim_cycle(player->sim);
    for (uint32_t i = 0; i < player->sampled.count; i++) {
        st_value value;
        if (st_var_read(&value, &player->sampled.items[i], NULL) != ST_OK ||
            st_trace_append(player->history, i, time, &value) != ST_OK)
            return error_no_memory(player->error);
    }
    return ST_OK;
}

static st_status run_scans(struct player *player, uint64_t scans)
{
    if (!player->history)
        return st_sim_run(player->sim, scans, player->error);
    st_status status = ST_OK;
    for (; scans > 0 && status == ST_OK; scans--) {
        status = st_sim_step(player->sim, player->error);
        if (status == ST_OK)
            status = sample(player);
    }
    return status;
}

/* A replay may have to start its recording on the way. */
static st_status run_and_show(struct player *player, uint64_t scans)
{
    if (!player->shown)
        return run_scans(player, scans);
    uint64_t unseen = player->first_shown_scan - st_sim_scans(player->sim);
    if (unseen >= scans)
        return run_scans(player, scans);
    st_status status = unseen > 0 ? run_scans(player, unseen) : ST_OK;
    if (status != ST_OK || (unseen > 0 && st_sim_stopped_by(player->sim) != SIZE_MAX))
        return status;
    const struct scenario *shown = player->shown;
    player->shown = NULL;
    return record_for_show(player, shown) ? run_scans(player, scans - unseen) : player->status;
}

static bool fail_always(struct player *player, const struct check *check)
{
    const char *moment = player_moment(player, st_sim_scans(player->sim));
    const char *headline =
        arena_printf(player->arena, "expected always %s, but it is false %s", check->shown, moment);
    return player_fail(player, (struct failure){check->at, headline, .check = check});
}

bool player_run(bool *stopped, struct player *player, const struct step *step, uint64_t scans,
                const st_watch *watch)
{
    uint32_t always_count = player->scenario->always.count;
    uint64_t allowed = player->scan_limit - st_sim_scans(player->sim);
    if (scans == 0)
        return true;
    if (watch)
        player->watches.items[always_count] = *watch;
    st_status status = st_sim_watch(player->sim, player->watches.items,
                                    always_count + (watch != NULL), player->error);
    if (status == ST_OK)
        status = run_and_show(player, scans < allowed ? scans : allowed);

    /* Whether that is a failure is for the step's caller to say. */
    if (status == ST_ERROR_FAULT)
        return false;
    if (!player_refuse(player, step->at, status))
        return false;

    player->is_settled = true;
    size_t stopper = st_sim_stopped_by(player->sim);
    if (stopped)
        *stopped = stopper == always_count;
    if (stopper < always_count)
        return fail_always(player, &player->scenario->always.items[stopper]);
    return st_sim_scans(player->sim) < player->scan_limit;
}

static bool add_to_history(struct player *player, const struct target *target)
{
    st_var var;
    st_value value;
    if (!player_find(&var, NULL, player, target) ||
        !player_refuse(player, target->at, st_var_read(&value, &var, player->error)))
        return false;
    if (!player->history && st_trace_new(&player->history, st_sim_cycle(player->sim)) != ST_OK)
        return player_accept(player, error_no_memory(player->error));
    st_status status = st_trace_add_signal(NULL, player->history, target->path,
                                           st_var_describe(&var).kind, player->error);
    if (status == ST_OK)
        VEC_PUSH(player->arena, &player->sampled, var);

    /* The name may be there already. */
    return status == ST_ERROR_ARGUMENT || player_accept(player, status);
}

static bool find_variables(struct player *player, const struct step *step)
{
    st_var var;
    for (uint32_t i = 0; i < step->targets.count; i++)
        if (!player_find(&var, NULL, player, &step->targets.items[i]))
            return false;
    for (uint32_t i = 0; i < step->shapes.count; i++)
        if (!add_to_history(player, &step->shapes.items[i].target))
            return false;
    return true;
}

bool player_start(struct player *player)
{
    for (uint32_t i = 0; i < player->script->scenarios.count; i++) {
        const struct scenario *scenario = &player->script->scenarios.items[i];
        for (uint32_t j = 0; j < scenario->steps.count; j++)
            if (!find_variables(player, &scenario->steps.items[j]))
                return false;
    }
    return true;
}

void player_free(struct player *player)
{
    st_trace_free(player->history);
    *player = (struct player){0};
}

static void fail_on_fault_in_check(struct player *player, const struct step *step)
{
    const st_fault *fault = st_sim_fault(player->sim);
    const struct check *check = &step->check;
    for (uint32_t i = 0; step->kind != STEP_EXPECT && i < player->scenario->always.count; i++)
        if (player->scenario->always.items[i].condition == fault->condition)
            check = &player->scenario->always.items[i];
    uint64_t scans = fault->scan + (step->kind != STEP_EXPECT);
    const char *headline = arena_printf(player->arena, "%s fault in the condition %s %s: %s",
                                        st_fault_kind_name(fault->kind), check->shown,
                                        player_moment(player, scans), fault->message);
    player_fail(player,
                (struct failure){check->at, headline, scans, .check = check, .is_fault = true});
}

static void fail_on_fault(struct player *player, const struct step *step)
{
    const st_fault *fault = st_sim_fault(player->sim);
    if (fault->condition != SIZE_MAX) {
        fail_on_fault_in_check(player, step);
        return;
    }

    const char *place =
        fault->file ? arena_printf(player->arena, " in %s:%u", fault->file, fault->line) : "";
    const char *headline =
        arena_printf(player->arena, "%s fault%s %s: %s", st_fault_kind_name(fault->kind), place,
                     player_moment(player, fault->scan + 1), fault->message);
    for (size_t i = 1; i < fault->frame_count; i++) {
        const st_frame *frame = &fault->frames[i];
        if (frame->file && fault->frames[i - 1].file)
            headline = arena_printf(player->arena, "%s\n  called from %s in %s:%u", headline,
                                    frame->pou, frame->file, frame->line);
    }
    player_fail(player,
                (struct failure){step->at, headline, .scans = fault->scan + 1, .is_fault = true});
}

bool player_play(struct player *player, const struct scenario *scenario)
{
    player->scenario = scenario;
    player->failure = (struct failure){0};
    if (!player_give_back(player, 0))
        return false;
    player->watches.count = 0;
    for (uint32_t i = 0; i < scenario->always.count; i++)
        VEC_PUSH(player->arena, &player->watches, {scenario->always.items[i].condition, false});
    VEC_PUSH(player->arena, &player->watches, {0});

    for (uint32_t i = 0; i < scenario->steps.count; i++) {
        const struct step *step = &scenario->steps.items[i];
        if (play_step(player, step))
            continue;
        if (player->status == ST_OK && !player->failure.at && st_sim_fault(player->sim))
            fail_on_fault(player, step);
        return false;
    }
    return true;
}
