/* Which variables are free in every scan: those that the entry's caller or the process writes, and
 * the globals that can only be meant for something outside to write. */
#include "base/ascii.h"
#include "prove/execute.h"
#include "prove/model.h"
#include "prove/word_set.h"

enum { MOST_INPUTS = 100000, MOST_SUSPECTS = 20000 };

struct finder {
    struct rig *rig;
    uint32_t side;
    struct word_set places; /* of the inputs, so that a second name adds nothing */
    struct name_map by_path;
    VEC(st_var) fixed;
    VEC(struct input) passed_over; /* suspects for which there was no room, with a path and a var */
    uint32_t limit;                /* of the inputs, past which no more suspects are taken */
};

static bool lies_in(const st_var *part, const st_var *whole)
{
    return part->sim == whole->sim && (var_mask(part) & var_mask(whole)) &&
           part->offsets[0] - whole->offsets[0] < var_shape(whole)->size;
}

static bool is_fixed(const struct finder *f, const st_var *var)
{
    for (uint32_t i = 0; i < f->fixed.count; i++)
        if (lies_in(var, &f->fixed.items[i]))
            return true;
    return false;
}

static uint32_t first_input_for(struct finder *f, const char *path, const struct shape *shape)
{
    struct rig *rig = f->rig;
    uint32_t *first = ARENA_NEW(&rig->arena, uint32_t);
    const uint32_t *known = name_map_add(&rig->arena, &f->by_path, name_of(path), first);
    if (known && !rig->inputs.items[*known].addresses[f->side]) {
        if (!shapes_are_alike(rig->inputs.items[*known].shape, shape))
            rig_require(rig, error_set(rig->error, ST_ERROR_ARGUMENT,
                                       "the input '%s' has different types in A (%s) and B (%s); "
                                       "call one version from a block that converts it",
                                       path, rig->inputs.items[*known].shape->name, shape->name));
        return *known;
    }
    *first = rig->inputs.count;
    for (uint32_t i = 0; i < (shape->kind == SHAPE_STRING ? shape->count : 1); i++)
        VEC_PUSH(&rig->arena, &rig->inputs, {.path = path, .shape = shape, .continues = i > 0});
    if (rig->inputs.count > MOST_INPUTS)
        rig_require(rig, error_set(rig->error, ST_ERROR_LIMIT,
                                   "there are more than %d inputs; keep some fixed", MOST_INPUTS));
    return *first;
}

static void add_scalar(void *context, const char *path, const st_var *var)
{
    struct finder *f = context;
    struct rig *rig = f->rig;
    const struct shape *shape = var_shape(var);
    if (is_fixed(f, var))
        return;
    if (shape->kind == SHAPE_POINTER || var->references > 0) {
        rig->unfree_input =
            arena_printf(&rig->arena,
                         "the input '%s' is a pointer or a reference, which cannot be free; call "
                         "the block from a program, or keep that fixed",
                         path);
        return;
    }
    uint64_t place[] = {f->side, var->offsets[0], var->bit_mask, shape->size};
    if (!word_set_add(NULL, &f->places, place, COUNT_OF(place)))
        return;
    uint32_t first = first_input_for(f, path, shape);
    for (uint32_t i = 0; i < (shape->kind == SHAPE_STRING ? shape->count : 1); i++) {
        struct input *input = &rig->inputs.items[first + i];
        uint32_t address = var->offsets[0] + i * scalar_size(shape->scalar);
        const uint8_t *bytes = rig->images[f->side] + address;
        input->vars[f->side] = *var;
        input->addresses[f->side] = address;
        if (!input->addresses[!f->side])
            input->initial = input_fit(input, var->bit_mask ? (*bytes & var->bit_mask) != 0
                                                            : scalar_load(shape->scalar, bytes));
    }
}

static void add_variable(void *context, const char *path, const st_var *var)
{
    struct finder *f = context;
    rig_walk(f->rig, path, var, add_scalar, f);
}

static void add_pin(void *context, const char *path, const st_var *var)
{
    st_tag section = st_var_describe(var).section;
    if (section == ST_TAG_VAR_INPUT || section == ST_TAG_VAR_IN_OUT)
        add_variable(context, path, var);
}

static bool is_zero(const struct finder *f, const st_var *var)
{
    for (uint32_t i = 0; i < var_shape(var)->size; i++)
        if (f->rig->images[f->side][var->offsets[0] + i] & var_mask(var))
            return false;
    return true;
}

static void add_if_zero(void *context, const char *path, const st_var *var)
{
    struct finder *f = context;
    if (var_shape(var)->kind != SHAPE_POINTER && var->references == 0 && is_zero(f, var))
        add_scalar(f, path, var);
}

static bool is_plain_data(const struct shape *shape)
{
    if (shape->kind == SHAPE_ARRAY)
        return is_plain_data(shape->element);
    for (uint32_t i = 0; shape->kind == SHAPE_RECORD && i < shape->count; i++)
        if ((shape->members[i].section >= ST_TAG_VAR_INPUT &&
             shape->members[i].section <= ST_TAG_VAR_IN_OUT) ||
            !is_plain_data(shape->members[i].shape))
            return false;
    return true;
}

static void add_suspect(void *context, const char *path, const st_var *var)
{
    struct finder *f = context;
    st_var_info info = st_var_describe(var);
    bool is_output = info.address && ascii_strncasecmp(info.address, "%Q", 2) == 0;
    if (is_output || !is_plain_data(var_shape(var)) || is_fixed(f, var))
        return;
    if (var_shape(var)->size <= MOST_SUSPECTS && f->rig->inputs.count < f->limit) {
        rig_walk(f->rig, path, var, add_if_zero, f);
    } else if (var->references == 0 && is_zero(f, var)) {
        struct input whole = {.path = path, .shape = var_shape(var)};
        whole.vars[f->side] = *var;
        whole.addresses[f->side] = var->offsets[0];
        VEC_PUSH(&f->rig->arena, &f->passed_over, whole);
    }
}

static uint8_t uses_of(const struct model *model, const struct input *input)
{
    uint8_t uses = 0;
    for (int side = 0; side < MOST_SIDES; side++)
        for (uint32_t i = 0; input->addresses[side] && i < input->shape->size; i++)
            uses |= model->uses[side][input->vars[side].offsets[0] + i];
    return uses;
}

/* Follows loops as far as a proof may, since a late pass can be the first to use a global. Returns
 * false if that could not be done, and the model stops short. */
static bool model_uses(struct model *model, struct rig *rig)
{
    enum { SHARE_OF_TIME = 8 };
    struct arena *arena = &rig->scratch[SCRATCH_MODEL];
    struct goal goal = rig->goal;
    int64_t deadline = rig->effort.deadline;
    uint32_t passes = FIRST_LOOP_LIMIT;
    rig->goal = (struct goal){.kind = GOAL_SCAN};
    model_build(model, rig, passes, arena);
    rig->effort.deadline = real_time() + effort_left(&rig->effort) / SHARE_OF_TIME;
    while (!model->problem && model->may_overrun && passes * LOOP_LIMIT_FACTOR <= LAST_LOOP_LIMIT) {
        passes *= LOOP_LIMIT_FACTOR;
        model_build(model, rig, passes, arena);
    }
    rig->effort.deadline = deadline;
    bool stops_short = model->problem && passes > FIRST_LOOP_LIMIT;
    if (stops_short)
        model_build(model, rig, passes / LOOP_LIMIT_FACTOR, arena);
    rig->goal = goal;
    return !stops_short;
}

static bool is_unwritten(const struct model *model, bool is_complete, const struct input *input)
{
    if (model->problem)
        return false;
    uint8_t uses = uses_of(model, input);
    return uses == USE_READ || (uses == 0 && !is_complete);
}

/* A global without an initial value that is read and never written is some other code's output. A
 * scan with all of them free tells which those are. */
static void add_unwritten_globals(struct finder *f)
{
    struct rig *rig = f->rig;
    uint32_t certain = rig->inputs.count;
    f->limit = certain + MOST_SUSPECTS;
    for (f->side = 0; f->side < rig->side_count; f->side++)
        rig_walk_members(rig, st_sim_globals(rig->sims[f->side]), add_suspect, f);
    if (rig->inputs.count == certain && f->passed_over.count == 0)
        return;
    struct model model;
    bool is_complete = model_uses(&model, rig);
    uint32_t kept = certain;
    for (uint32_t i = certain; i < rig->inputs.count; i++)
        if (is_unwritten(&model, is_complete, &rig->inputs.items[i]))
            rig->inputs.items[kept++] = rig->inputs.items[i];
    rig->inputs.count = kept;
    for (uint32_t i = 0; i < f->passed_over.count; i++)
        if (is_unwritten(&model, is_complete, &f->passed_over.items[i]))
            rig->unfree_input =
                arena_printf(&rig->arena,
                             "the global '%s' seems to be an input, and is too large to be free; "
                             "keep it fixed, and free the parts that matter",
                             f->passed_over.items[i].path);
}

/* A name must be known on one side at least. */
static void find_named(struct finder *f, const char *path, bool fixes)
{
    struct rig *rig = f->rig;
    st_status status = ST_ERROR_NOT_FOUND;
    for (f->side = 0; f->side < rig->side_count; f->side++) {
        st_var var;
        if (st_sim_find(&var, rig->sims[f->side], path, rig->error) != ST_OK)
            continue;
        status = var.constant && !fixes
                     ? error_set(rig->error, ST_ERROR_ARGUMENT, "'%s' is a constant", path)
                     : ST_OK;
        if (fixes)
            VEC_PUSH(&rig->arena, &f->fixed, var);
        else
            add_variable(f, arena_copy(&rig->arena, path, strlen(path)), &var);
    }
    rig_require(rig, status);
}

void rig_find_inputs(struct rig *rig)
{
    const st_prove_options *options = rig->effort.options;
    struct finder f = {.rig = rig, .places = {.arena = &rig->arena}};
    for (size_t i = 0; i < options->fixed_count; i++)
        find_named(&f, options->fixed_paths[i], true);
    for (f.side = 0; f.side < rig->side_count; f.side++) {
        rig_walk_members(rig, st_sim_entry(rig->sims[f.side]), add_pin, &f);
        rig_walk_located(rig, f.side, 'I', add_variable, &f);
    }

    /* What is named free is so even inside something fixed. */
    uint32_t fixed_count = f.fixed.count;
    f.fixed.count = 0;
    for (size_t i = 0; i < options->free_count; i++)
        find_named(&f, options->free_paths[i], false);
    f.fixed.count = fixed_count;
    add_unwritten_globals(&f);
}

uint64_t *rig_initial_values(struct rig *rig, struct arena *arena)
{
    uint64_t *values = ARENA_ARRAY(arena, uint64_t, rig->inputs.count);
    for (uint32_t i = 0; i < rig->inputs.count; i++)
        values[i] = rig->inputs.items[i].initial;
    return values;
}
