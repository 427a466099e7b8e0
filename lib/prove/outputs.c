/* Which variables of two versions must match. The comparison API pairs them, from one pair of empty
 * traces, so signals are chosen and mapped as they are for any traces. */
#include "base/ascii.h"
#include "prove/execute.h"
#include "prove/model.h"

struct chooser {
    struct rig *rig;
    uint32_t side;
    const struct model *model; /* NULL if there is none */
};

static void record(void *context, const char *path, const st_var *var)
{
    struct chooser *c = context;
    (void)var;
    VEC_PUSH(&c->rig->arena, &c->rig->recorded[c->side], path);
}

static void record_pin(void *context, const char *path, const st_var *var)
{
    st_tag section = st_var_describe(var).section;
    const struct chooser *c = context;
    bool is_result = ascii_strcasecmp(path, st_sim_entry_name(c->rig->sims[c->side])) == 0;
    if (section == ST_TAG_VAR_OUTPUT || section == ST_TAG_VAR_IN_OUT || is_result)
        record(context, path, var);
}

static bool is_written(const struct chooser *c, uint32_t side, const st_var *var)
{
    uint32_t end = var->offsets[0] + var_shape(var)->size;
    for (uint32_t i = var->offsets[0]; i < end && i < c->rig->sims[side]->program.state_size; i++)
        if (!c->model || c->model->uses[side][i] & USE_STORED)
            return true;
    return false;
}

/* With one side, the variable is its own counterpart. */
static bool find_counterpart(st_var *out, const struct rig *rig, const char *path)
{
    return st_sim_find(out, rig->sims[rig->side_count - 1], path, NULL) == ST_OK;
}

static void record_on_each_side(struct rig *rig, const char *path)
{
    for (uint32_t side = 0; side < rig->side_count; side++)
        VEC_PUSH(&rig->arena, &rig->recorded[side], path);
}

/* Other code can read a global that both versions have, so writing it is an output. */
static void record_global(void *context, const char *path, const st_var *var)
{
    struct chooser *c = context;
    st_var other;
    if (!var_is_reference(var) && find_counterpart(&other, c->rig, path) &&
        (is_written(c, 0, var) || is_written(c, c->rig->side_count - 1, &other)))
        record_on_each_side(c->rig, path);
}

static void record_common(void *context, const char *path, const st_var *var)
{
    struct chooser *c = context;
    st_var other;
    if (st_var_describe(var).section != ST_TAG_VAR_INPUT && find_counterpart(&other, c->rig, path))
        record_on_each_side(c->rig, path);
}

void rig_list_outputs(struct rig *rig)
{
    struct chooser *c = &(struct chooser){.rig = rig};
    struct goal goal = rig->goal;
    for (c->side = 0; c->side < rig->side_count; c->side++) {
        rig_walk_members(rig, st_sim_entry(rig->sims[c->side]), record_pin, c);
        rig_walk_located(rig, c->side, 'Q', record, c);
    }
    struct model model;
    st_var globals = st_sim_globals(rig->sims[0]);
    st_var first;
    if (st_var_next(&first, &globals, &(size_t){0})) {
        rig->goal = (struct goal){.kind = GOAL_SCAN};
        model_build(&model, rig, FIRST_LOOP_LIMIT, &rig->scratch[SCRATCH_MODEL]);
        rig->goal = goal;
        c->model = model.problem || model.may_overrun || model.gap ? NULL : &model;
        rig_walk_members(rig, globals, record_global, c);
        c->model = NULL;
    }

    /* A PROGRAM without outputs works on nothing but itself. */
    if (rig->recorded[0].count + rig->recorded[1].count == 0)
        rig_walk_members(rig, st_sim_entry(rig->sims[0]), record_common, c);
}

static void record_if_known(struct chooser *c, uint32_t side, const char *path)
{
    st_var var;
    c->side = side;
    if (st_sim_find(&var, c->rig->sims[side], path, NULL) == ST_OK)
        record(c, path, &var);
}

static st_var find(struct rig *rig, uint32_t side, const char *name)
{
    st_var var = {0};
    if (name) {
        rig_require(rig, st_sim_find(&var, rig->sims[side], name, rig->error));
        VEC_PUSH(&rig->arena, &rig->recorded[side], arena_copy(&rig->arena, name, strlen(name)));
    }
    return var;
}

void rig_pair_outputs(struct rig *rig)
{
    struct chooser c = {.rig = rig};
    st_compare_options *options = &rig->compare;
    rig_list_outputs(rig);
    for (uint32_t side = 0; side < MOST_SIDES; side++) {
        for (size_t i = 0; i < options->signal_count; i++)
            record_if_known(&c, side, options->signals[i]);
        for (size_t i = 0; i < options->map_count; i++)
            record_if_known(&c, side, side ? options->maps[i].name_b : options->maps[i].name_a);
    }
    rig_start_recording(rig);
    rig_compare(rig);

    /* From now on only what is compared is recorded. */
    rig->recorded[0].count = rig->recorded[1].count = 0;
    for (size_t i = 0; i < rig->comparison->signal_count; i++) {
        const st_signal_result *pair = &rig->comparison->signals[i];
        VEC_PUSH(&rig->arena, &rig->outputs,
                 {{find(rig, 0, pair->name_a), find(rig, 1, pair->name_b)}});
    }
    if (rig->outputs.count == 0)
        rig_require(rig, error_set(rig->error, ST_ERROR_ARGUMENT,
                                   "%s has no outputs to compare; choose signals",
                                   st_sim_entry_name(rig->sims[0])));
    options->signal_count = 0;
    st_signal_map *maps = ARENA_ARRAY(&rig->arena, st_signal_map, options->map_count);
    size_t used = 0;
    for (size_t i = 0; i < options->map_count; i++) {
        size_t length = strlen(options->maps[i].name_a);
        bool is_used = false;
        for (uint32_t j = 0; j < rig->recorded[0].count && !is_used; j++)
            is_used = ascii_strncasecmp(rig->recorded[0].items[j], options->maps[i].name_a,
                                        length) == 0 &&
                      strchr(".[", rig->recorded[0].items[j][length]);
        if (is_used)
            maps[used++] = options->maps[i];
    }
    options->maps = maps;
    options->map_count = used;
}
