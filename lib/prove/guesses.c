#include "prove/guesses.h"

#include <math.h>

#include "base/random.h"

enum { MOST_WAITS = 256, LONGEST_GUESSED_TEXT = 12 };

#define LONGEST_WAIT (UINT64_C(1) << 32)

uint64_t guess_below(struct guesses *guesses, uint64_t limit)
{
    return random_below(&guesses->seed, limit);
}

void guesses_add_wait(struct guesses *guesses, uint64_t scans)
{
    if (scans > 1 && scans < LONGEST_WAIT && guesses->waits.entries.count < MOST_WAITS)
        word_set_add(NULL, &guesses->waits, &scans, 1);
}

static void add_constant(struct guesses *guesses, enum scalar_type type, uint64_t bits)
{
    if (type != SCALAR_BOOL)
        word_set_add(NULL, &guesses->constants, (uint64_t[]){type, bits}, 2);
}

static void add_program(struct guesses *guesses, const struct rig *rig, uint32_t side)
{
    const struct program *program = &rig->sims[side]->program;
    const struct ir_module *module = &program->module;
    for (uint32_t i = 0; i < module->exprs.count; i++) {
        const struct ir_expr *expr = &module->exprs.items[i];
        if (expr->op == IR_CONST)
            add_constant(guesses, expr->type, expr->bits);
        if (!scalar_op_compares(expr->op) || expr->op >= SCALAR_OP_COUNT)
            continue;

        /* A constant in a comparison may be a count of scans, or a TIME. */
        const struct ir_expr *limit = &module->exprs.items[expr->operands[1]];
        if (limit->op == IR_CONST && scalar_is_integer(limit->type) && limit->bits < LONGEST_WAIT)
            guesses_add_wait(guesses,
                             limit->type == SCALAR_U32
                                 ? sim_scan_at(rig->sims[side], (int64_t)limit->bits * MILLISECOND)
                                 : limit->bits);
    }
    for (uint32_t i = 0; i < module->cases.count; i++)
        add_constant(guesses, SCALAR_S64, module->cases.items[i].low);
}

void guesses_init(struct guesses *guesses, const struct rig *rig, struct arena *arena)
{
    *guesses = (struct guesses){.constants = {.arena = arena}, .waits = {.arena = arena}};
    add_constant(guesses, SCALAR_S64, 0);
    guesses_add_wait(guesses, 10);
    for (uint32_t side = 0; side < rig->side_count; side++)
        add_program(guesses, rig, side);
}

static const uint64_t *pick(struct guesses *guesses, const struct word_set *set)
{
    return set->entries.items[guess_below(guesses, set->entries.count)].words;
}

uint64_t guess_wait(struct guesses *guesses)
{
    uint64_t kind = guess_below(guesses, 16);
    if (kind < 9)
        return kind < 7 ? 1 : 2 + guess_below(guesses, 3);
    uint64_t wait = *pick(guesses, &guesses->waits);
    if (kind == 15)
        return 1 + guess_below(guesses, 3 * wait);
    return wait - 1 + guess_below(guesses, 5);
}

static uint64_t near_constant(struct guesses *guesses, enum scalar_type type)
{
    const uint64_t *constant = pick(guesses, &guesses->constants);
    for (int i = 0; i < 3 && scalar_is_float(constant[0]) != scalar_is_float(type); i++)
        constant = pick(guesses, &guesses->constants);
    uint64_t value = scalar_apply(OP_CONVERT, type, constant[0], constant[1], 0, 0);
    int64_t step = (int64_t)guess_below(guesses, 3) - 1;

    /* For a real, the next pattern of bits is the next number. */
    if (scalar_is_float(type) && guess_below(guesses, 4) > 0)
        return scalar_from_double(type, scalar_to_double(type, value) + (double)step);
    return value + (uint64_t)step;
}

static uint64_t extreme(struct guesses *guesses, enum scalar_type type)
{
    static const double reals[] = {0, 1, -1, 0.5, 1e30, -1e30, INFINITY, -INFINITY, NAN};
    if (scalar_is_float(type))
        return scalar_from_double(type, reals[guess_below(guesses, COUNT_OF(reals))]);
    uint64_t integers[] = {0, 1, UINT64_MAX, (uint64_t)scalar_min(type),
                           (uint64_t)scalar_max(type)};
    return integers[guess_below(guesses, COUNT_OF(integers))];
}

static uint64_t guess_number(const uint64_t *values, struct guesses *guesses, const struct rig *rig,
                             uint32_t number)
{
    enum scalar_type type = rig->inputs.items[number].shape->scalar;
    uint32_t other = (uint32_t)guess_below(guesses, rig->inputs.count);
    uint64_t small = guess_below(guesses, UINT64_C(2) << guess_below(guesses, 14));
    switch (guess_below(guesses, 10)) {
    case 0:
        return extreme(guesses, type);
    case 1:
        return scalar_is_float(type) ? scalar_from_double(type, (double)small / 8)
                                     : random_next(&guesses->seed);
    case 2:
        return scalar_apply(OP_CONVERT, type, rig->inputs.items[other].shape->scalar, values[other],
                            0, 0);
    case 3:
        return scalar_apply(guess_below(guesses, 2) ? OP_ADD : OP_SUB, type, type, values[number],
                            scalar_apply(OP_CONVERT, type, SCALAR_U64, small, 0, 0), 0);
    case 4:
        return scalar_apply(OP_CONVERT, type, SCALAR_U64, small, 0, 0);
    default:
        return near_constant(guesses, type);
    }
}

/* Some printable characters, or those at some place among the program's constants. */
static void guess_text(uint64_t *values, struct guesses *guesses, const struct rig *rig,
                       uint32_t number)
{
    static const char characters[] = "0123456789.-, Aaz";
    const struct program *program = &rig->sims[0]->program;
    while (rig->inputs.items[number].continues)
        number--;
    const struct shape *shape = rig->inputs.items[number].shape;
    uint32_t end = program->module.image_size;
    uint32_t at = end - (uint32_t)guess_below(guesses, end - program->state_size + 1);
    bool is_copied = guess_below(guesses, 2);
    uint64_t length = is_copied ? shape->count : guess_below(guesses, LONGEST_GUESSED_TEXT);
    while (is_copied && at > program->state_size && rig->images[0][at - 1])
        at--;
    for (uint32_t i = 0; i < shape->count; i++) {
        uint8_t character = !is_copied     ? characters[guess_below(guesses, sizeof characters - 1)]
                            : at + i < end ? rig->images[0][at + i]
                                           : 0;
        length = character ? length : 0;
        values[number + i] = i < length ? character : 0;
    }
}

void guess_inputs(uint64_t *values, struct guesses *guesses, const struct rig *rig)
{
    uint32_t count = rig->inputs.count;
    uint64_t changes =
        guess_below(guesses, 8) ? 1 + guess_below(guesses, 2) : guess_below(guesses, 2 * count + 1);
    for (; count > 0 && changes > 0; changes--) {
        uint32_t number = (uint32_t)guess_below(guesses, count);
        for (int i = 0; i < 16 && rig->inputs.items[number].continues; i++)
            number = (uint32_t)guess_below(guesses, count);
        const struct input *input = &rig->inputs.items[number];
        if (input->shape->kind == SHAPE_STRING)
            guess_text(values, guesses, rig, number);
        else
            values[number] = input->shape->scalar == SCALAR_BOOL
                                 ? !values[number]
                                 : input_fit(input, guess_number(values, guesses, rig, number));
    }
}
