/* lockstep DIALECT PATH [ENTRY...]: runs each entry on the simulator with random inputs, and its
 * system beside it. Prints a line for each, which begins with "agrees", "DIFFERS" or "skipped".
 * Without an entry it takes the default one. */
#include <stdio.h>
#include <stdlib.h>

#include "base/random.h"
#include "boundaries.h"
#include "prove/cells.h"
#include "prove/model.h"
#include "workload.h"

enum { SCANS = 60, LOOP_LIMIT = 140, BLOCK_SIZE = 4096, LARGE_STATE = 1 << 20 };

struct lockstep {
    st_project *project;
    struct rig *rig;
    struct model model;
    uint64_t seed;
    uint64_t *inputs, *values;
    bool *is_unsure; /* for each term, in this scan */
    uint32_t scans;  /* that were compared */
};

static void choose_inputs(struct lockstep *l)
{
    for (uint32_t i = 0; i < l->rig->inputs.count; i++) {
        const struct input *input = &l->rig->inputs.items[i];
        enum scalar_type type = input->shape->scalar;
        struct boundaries all = boundaries_of(type);

        /* With few letters, texts often begin alike. */
        uint64_t limit = input->shape->kind == SHAPE_STRING ? 3 : 60;
        uint64_t small =
            scalar_apply(OP_CONVERT, type, SCALAR_U8, random_below(&l->seed, limit), 0, 0);
        if (random_below(&l->seed, 3) == 0)
            l->inputs[i] = input_fit(input, type != SCALAR_BOOL && random_below(&l->seed, 3)
                                                ? small
                                                : all.items[random_below(&l->seed, all.count)]);
        rig_write_input(input, l->inputs[i]);
    }
}

/* The cells come from the simulator, so that an unsure value does not spread to later scans. */
static void load_variables(struct lockstep *l)
{
    const struct system *s = &l->model.system;
    const st_sim *sim = l->rig->sims[0];
    for (uint32_t i = 0; i < s->vars.count; i++) {
        const struct system_var *var = &s->vars.items[i];
        l->is_unsure[var->self] = var->kind == VAR_UNSURE;
        l->values[var->self] = var->kind == VAR_INPUT ? l->inputs[var->source]
                               : st_sim_scans(sim) == 0
                                   ? var->initial
                                   : l->values[var->next] + (var->kind == VAR_CLOCK);
    }
    for (uint32_t i = 0; st_sim_scans(sim) > 0 && i < l->model.cells[0]->all.count; i++) {
        const struct cell *cell = &l->model.cells[0]->all.items[i];
        uint64_t value = scalar_load(cell->type, sim->machine.image + cell->address);
        l->values[s->vars.items[cell->var].self] =
            cell->is_stamp ? st_sim_scans(sim) - value / (uint64_t)st_sim_cycle(sim) : value;
    }
}

static void evaluate(struct lockstep *l)
{
    const struct system *s = &l->model.system;
    for (term t = TERM_FALSE; t < s->nodes.count; t++) {
        const struct term_node *node = term_at(s, t);
        const term *of = node->operands;
        uint64_t x = l->values[of[0]];
        uint64_t y = l->values[of[1]];
        uint64_t z = l->values[of[2]];
        if (node->op == TERM_VARIABLE || node->op == TERM_BIT)
            continue;
        l->values[t] = node->op == TERM_CONST ? node->bits
                       : node->op == TERM_STAMP
                           ? x - y * z
                           : scalar_apply(node->op, node->type, term_type(s, of[0]), x, y, z);
        l->is_unsure[t] = l->is_unsure[of[0]] ||
                          (node->op == OP_SELECT ? l->is_unsure[of[x ? 1 : 2]]
                                                 : l->is_unsure[of[1]] || l->is_unsure[of[2]]);
    }
}

/* The first address that has changed though no cell holds it, or UINT32_MAX. */
static uint32_t first_stray_write(struct lockstep *l)
{
    const st_sim *sim = l->rig->sims[0];
    const struct cells *cells = l->model.cells[0];
    for (uint32_t block = 0; block < sim->program.state_size; block += BLOCK_SIZE) {
        uint32_t left = sim->program.state_size - block;
        uint32_t size = left < BLOCK_SIZE ? left : BLOCK_SIZE;
        if (memcmp(sim->machine.image + block, l->rig->images[0] + block, size) == 0)
            continue;
        for (uint32_t at = block; at < block + size; at++)
            if (!cells->at[at] && sim->machine.image[at] != l->rig->images[0][at])
                return at;
    }
    return UINT32_MAX;
}

/* The first address of the state that is not as the system has it, or UINT32_MAX. A heap takes long
 * to go through, so that is done after ever more scans. */
static uint32_t first_difference(struct lockstep *l)
{
    const st_sim *sim = l->rig->sims[0];
    const struct cells *cells = l->model.cells[0];
    bool is_due = sim->program.state_size < LARGE_STATE || (l->scans & (l->scans - 1)) == 0;
    uint32_t stray = is_due ? first_stray_write(l) : UINT32_MAX;
    if (stray != UINT32_MAX)
        return stray;
    for (uint32_t i = 0; i < cells->all.count; i++) {
        const struct cell *cell = &cells->all.items[i];
        term next = l->model.system.vars.items[cell->var].next;
        uint64_t value = l->values[next];
        if (cell->is_stamp)
            value = (st_sim_scans(sim) - 1 - value) * (uint64_t)st_sim_cycle(sim);
        const uint8_t *bytes = sim->machine.image + cell->address;
        bool is_same =
            scalar_is_float(cell->type)
                ? scalar_from_double(
                      cell->type, scalar_to_double(cell->type, scalar_load(cell->type, bytes))) ==
                      value
                : memcmp(bytes, &value, scalar_size(cell->type)) == 0;
        if (!is_same && !l->is_unsure[next])
            return cell->address;
    }
    return UINT32_MAX;
}

/* What differs, or NULL. */
static const char *compare_scan(struct lockstep *l)
{
    struct rig *rig = l->rig;
    st_sim *sim = rig->sims[0];
    struct system_roots roots = l->model.system.roots;
    choose_inputs(l);
    load_variables(l);
    evaluate(l);
    bool is_followed = !l->values[roots.doubt] && !l->is_unsure[roots.doubt];
    bool faults = is_followed && st_sim_step(sim, NULL) != ST_OK;
    if (is_followed && !l->is_unsure[roots.bad]) {
        l->scans++;
        if (!l->values[roots.allowed] || l->values[roots.bad] != faults)
            return faults ? sim->fault_message : "only the system faults";
        if (!faults && first_difference(l) != UINT32_MAX)
            return arena_printf(&rig->arena, "address %u", first_difference(l));
    }
    if (faults || !is_followed)
        rig_require(rig, st_sim_restore(sim, rig->starts[0], rig->error));
    return NULL;
}

/* Formulas for an endless loop take a second to give up on. */
static bool starts_with_runaway(struct rig *rig)
{
    st_sim *sim = rig->sims[0];
    bool runs_away = st_sim_step(sim, NULL) != ST_OK && sim->fault.kind == ST_FAULT_RUNAWAY;
    rig_require(rig, st_sim_restore(sim, rig->starts[0], rig->error));
    return runs_away;
}

static void compare(struct rig *rig, void *context)
{
    struct lockstep *l = context;
    l->rig = rig;
    rig->goal.kind = GOAL_FAULT;
    rig->play_deadline = INT64_MAX;
    bool starts = rig_load(rig, l->project, NULL);
    const char *name = st_sim_entry_name(rig->sims[0]);
    st_sim_on_progress(rig->sims[0], NULL, NULL);
    if (starts && starts_with_runaway(rig)) {
        printf("skipped %s: its first scan is a runaway\n", name);
        return;
    }
    rig_find_inputs(rig);
    model_build(&l->model, rig, LOOP_LIMIT, &rig->scratch[SCRATCH_MODEL]);
    if (l->model.problem) {
        printf("skipped %s: %s\n", name, l->model.problem);
        return;
    }
    l->inputs = rig_initial_values(rig, &rig->arena);
    l->values = ARENA_ARRAY(&rig->arena, uint64_t, l->model.system.nodes.count);
    l->is_unsure = ARENA_ARRAY(&rig->arena, bool, l->model.system.nodes.count);
    const char *difference = NULL;
    for (int i = 0; i < workload(SCANS) && !difference; i++)
        difference = compare_scan(l);
    if (difference)
        printf("DIFFERS %s in scan %u: %s\n", name, l->scans, difference);
    else
        printf("%s %s: %u scans\n", l->scans ? "agrees" : "skipped", name, l->scans);
}

int main(int argc, char **argv)
{
    st_project *project = NULL;
    st_error error = {0};
    st_project_options language = {0};
    if (argc < 3 || st_dialect_parse(&language.dialect, argv[1]) ||
        st_project_new(&project, &language, &error) ||
        st_project_add_path(project, argv[2], &error)) {
        (void)fprintf(stderr, "usage: lockstep DIALECT PATH [ENTRY...]\n%s\n", error.message);
        st_project_free(project);
        return EXIT_FAILURE;
    }
    for (int i = 3; i == 3 || i < argc; i++) {
        st_prove_options options = {.entry = argv[i], .timeout = DAY};
        if (rig_use(compare, &(struct lockstep){.project = project}, &options, &error))
            printf("skipped %s: %.100s\n", argv[i] ? argv[i] : argv[2], error.message);
    }
    st_project_free(project);
    return EXIT_SUCCESS;
}
