/* Random modules that keep the promises of ir.h. They reuse registers, nodes and a few addresses a
 * lot, so that a value which the interpreter moves too far, or keeps too long, comes out wrong.
 *
 * Every base is below BASE_LIMIT, and every access is within REACH of its base. */
#include "random_integer.h"
#include "rig.h"

enum {
    BASE_LIMIT = 64,
    REACH = 192,
    IMAGE_SIZE = 512,
    MOST_FUNCTIONS = 6,
    MOST_PARAMETERS = 4,
    MOST_KNOWN = 12,
};

/* What has been set on every path to here. */
struct known {
    uint32_t registers[MOST_KNOWN];
    uint32_t count;
    ir_ref base, index; /* or IR_NONE */
};

struct maker {
    struct ir_builder *b;
    uint64_t state;
    enum scalar_type types[4]; /* few, so that values meet */
    uint32_t first_callee, callee_count, sites;
    uint32_t loop_exit;
    struct known known;
};

static uint32_t below(struct maker *m, uint32_t limit)
{
    return (uint32_t)random_below(&m->state, limit);
}

static bool one_in(struct maker *m, uint32_t count)
{
    return below(m, count) == 0;
}

static enum scalar_type any_integer_type(struct maker *m)
{
    return SCALAR_S8 + below(m, 8);
}

static enum scalar_type any_type(struct maker *m)
{
    return one_in(m, 8) ? any_integer_type(m) : m->types[below(m, COUNT_OF(m->types))];
}

static ir_ref constant(struct maker *m, enum scalar_type type)
{
    int64_t number = one_in(m, 3) ? random_integer(&m->state) : (int64_t)below(m, 12) - 3;
    if (scalar_is_float(type))
        return ir_const(m->b, type, scalar_from_double(type, (double)number / 4));
    return ir_const(m->b, type, scalar_wrap(type, (uint64_t)number));
}

static ir_ref expression(struct maker *m, enum scalar_type type, int depth);

static struct ir_place place(struct maker *m, int depth)
{
    struct ir_place place = at(one_in(m, 4) ? below(m, 32) : 8 * below(m, 4));
    if (one_in(m, 2))
        place.base = m->known.base;
    if (one_in(m, 3))
        place.index = m->known.index;
    else if (depth > 0 && one_in(m, 6))
        place.index = ir_binary_const(m->b, OP_AND, expression(m, SCALAR_U32, depth - 1), 31);
    return place;
}

static ir_ref leaf(struct maker *m, enum scalar_type type, int depth)
{
    for (int tries = 0; tries < 3 && m->known.count > 0; tries++) {
        ir_ref reg = ir_register(m->b, m->known.registers[below(m, m->known.count)]);
        if (ir_type(m->b, reg) == type)
            return reg;
    }
    if (type == SCALAR_S64 && one_in(m, 6))
        return ir_op(m->b, IR_CLOCK + below(m, 2), type, IR_NONE, IR_NONE, IR_NONE);
    return one_in(m, 3) ? constant(m, type) : ir_load(m->b, type, place(m, depth));
}

static ir_ref binary(struct maker *m, enum scalar_op op, enum scalar_type type, int depth)
{
    ir_ref left = expression(m, type, depth);
    if (op >= OP_SHL && op <= OP_ROR)
        return ir_binary(m->b, op, left,
                         ir_binary_const(m->b, OP_REM, expression(m, SCALAR_U32, depth), 70));
    return ir_binary(m->b, op, left, one_in(m, 16) ? left : expression(m, type, depth));
}

static ir_ref unary(struct maker *m, uint32_t op, enum scalar_type type, enum scalar_type from,
                    int depth)
{
    return ir_op(m->b, op, type, expression(m, from, depth), IR_NONE, IR_NONE);
}

static ir_ref condition(struct maker *m, int depth)
{
    switch (below(m, 8)) {
    case 0:
        return unary(m, OP_NOT, SCALAR_BOOL, SCALAR_BOOL, depth);
    case 1: {
        ir_ref start = expression(m, SCALAR_S64, depth);
        ir_ref count = unary(m, OP_CONVERT, SCALAR_S64, any_integer_type(m), depth);
        ir_ref preset = ir_binary(m->b, OP_MUL, count, constant(m, SCALAR_S64));
        return ir_op(m->b, IR_TIMER_REACHED, SCALAR_BOOL, start, preset, IR_NONE);
    }
    case 2:
        return ir_binary_const(m->b, OP_EQ + below(m, 2),
                               binary(m, OP_AND, any_integer_type(m), depth), 0);
    case 3:
    case 4: {
        enum scalar_op op = OP_EQ + below(m, 6);
        return binary(m, op, any_type(m), depth);
    }
    default:
        return binary(m, one_in(m, 4) ? OP_MIN + below(m, 5) : OP_AND + below(m, 2), SCALAR_BOOL,
                      depth);
    }
}

static ir_ref elapsed(struct maker *m, enum scalar_type type, int depth)
{
    ir_ref time = unary(m, IR_TIMER_ELAPSED, SCALAR_S64, SCALAR_S64, depth);
    time = ir_convert(m->b, one_in(m, 4) ? SCALAR_S64 : SCALAR_U64, time);
    return ir_convert(m->b, type, ir_binary(m->b, OP_DIV, time, constant(m, ir_type(m->b, time))));
}

static ir_ref expression(struct maker *m, enum scalar_type type, int depth)
{
    if (depth-- <= 0 || one_in(m, 5))
        return leaf(m, type, depth);
    if (one_in(m, 4))
        return unary(m, OP_CONVERT, type, any_type(m), depth);
    if (one_in(m, 30))
        return elapsed(m, type, depth);
    if (one_in(m, 12)) {
        ir_ref test = expression(m, SCALAR_BOOL, depth);
        ir_ref chosen = expression(m, type, depth);
        return ir_op(m->b, OP_SELECT, type, test, chosen, expression(m, type, depth));
    }
    if (type == SCALAR_BOOL)
        return condition(m, depth);
    if (one_in(m, 8))
        return unary(m, OP_NEG + below(m, scalar_is_float(type) ? 2 : 4), type, type, depth);
    bool basic = scalar_is_float(type) || one_in(m, 2);
    return binary(m, OP_ADD + below(m, basic ? 4 : OP_ROR - OP_ADD + 1), type, depth);
}

static ir_ref value(struct maker *m, enum scalar_type type)
{
    return expression(m, type, (int)below(m, 5));
}

static void remember(struct maker *m, uint32_t reg)
{
    uint32_t position = m->known.count < MOST_KNOWN ? m->known.count++ : below(m, MOST_KNOWN);
    m->known.registers[position] = reg;
}

static const struct ir_function *function_at(const struct maker *m, uint32_t index)
{
    return &m->b->module->functions.items[index];
}

static void set_register(struct maker *m)
{
    bool again = m->known.count > 0 && one_in(m, 2);
    uint32_t reg =
        again ? m->known.registers[below(m, m->known.count)] : ir_new_register(m->b, any_type(m));
    ir_set(m->b, reg, value(m, ir_type(m->b, ir_register(m->b, reg))));
    if (!again)
        remember(m, reg);
}

static void check(struct maker *m, ir_ref holds, ir_ref offender)
{
    ir_emit(m->b, IR_CHECK, holds, offender, 0, m->sites++);
}

/* A subscript from 1 to 4, or seldom past that, checked as lowering does it. */
static ir_ref checked_index(struct maker *m, uint32_t stride)
{
    enum scalar_type type = any_integer_type(m);
    ir_ref bits = ir_binary_const(m->b, OP_AND, value(m, type), one_in(m, 20) ? 7 : 3);
    ir_ref subscript = ir_binary_const(m->b, OP_ADD, bits, 1);
    if (one_in(m, 2))
        subscript = ir_share(m->b, subscript);
    ir_ref number =
        ir_share(m->b, ir_binary_const(m->b, OP_SUB, ir_convert(m->b, SCALAR_U32, subscript), 1));
    check(m, ir_binary_const(m->b, OP_LT, number, 4), one_in(m, 2) ? subscript : number);
    return ir_binary_const(m->b, OP_MUL, number, stride);
}

static void choose_index(struct maker *m)
{
    ir_ref index = checked_index(m, 1 + below(m, 8));
    m->known.index = one_in(m, 3) ? ir_binary(m->b, OP_ADD, index, checked_index(m, 4)) : index;
}

static ir_ref base_value(struct maker *m)
{
    if (one_in(m, 3))
        return u32(m->b, 8 * below(m, 4));
    if (one_in(m, 2) && m->known.base != IR_NONE)
        return m->known.base;
    if (one_in(m, 2))
        return ir_binary_const(m->b, OP_AND, value(m, SCALAR_U32), BASE_LIMIT - 8);
    /* A sum that wraps on its way into the image. */
    ir_ref negative = ir_binary_const(m->b, OP_OR, value(m, SCALAR_U32), (uint64_t)-16);
    return ir_binary_const(m->b, OP_ADD, ir_share(m->b, negative), 24);
}

static void call(struct maker *m)
{
    uint32_t index = m->first_callee + below(m, m->callee_count);
    struct ir_function callee = *function_at(m, index);
    ir_ref arguments[MOST_PARAMETERS];
    for (uint32_t i = 0; i < callee.parameter_count; i++) {
        enum scalar_type type = m->b->module->register_types.items[callee.first_register + i];
        arguments[i] = i == 0 && type == SCALAR_U32 ? base_value(m) : value(m, type);
    }
    ir_ref result = ir_call(m->b, index, arguments, m->sites++);
    if (result == IR_NONE)
        return;
    remember(m, ir_at(m->b, result)->reg);
    if (one_in(m, 2))
        ir_store(m->b, place(m, 1), result);
}

static void call_routine(struct maker *m)
{
    bool writes = one_in(m, 2);
    ir_ref arguments[2] = {ir_address(m->b, place(m, 1))};
    arguments[1] = writes ? value(m, SCALAR_S64) : u32(m->b, 20);
    ir_ref result =
        ir_call_routine(m->b, writes ? ROUTINE_WRITE_SIGNED : ROUTINE_TEXT_LENGTH, arguments);
    remember(m, ir_at(m->b, result)->reg);
    if (one_in(m, 2))
        ir_store(m->b, place(m, 1), result);
}

static void move_bytes(struct maker *m)
{
    struct ir_place to = place(m, 1);
    struct ir_place from = place(m, 1);
    if (one_in(m, 6))
        ir_clear(m->b, to, below(m, 20));
    else if (one_in(m, 2))
        ir_copy(m->b, to, from, u32(m->b, below(m, 70)));
    else
        ir_copy(m->b, to, from, ir_binary_const(m->b, OP_REM, value(m, SCALAR_U32), 70));
}

static void finish(struct maker *m)
{
    enum scalar_type result = function_at(m, m->b->function)->result;
    end_with(m->b, result == SCALAR_VOID ? IR_NONE : value(m, result));
}

static void statements(struct maker *m, uint32_t count, int depth);

/* What a nested block sets is forgotten after it. */
static void block(struct maker *m, int depth)
{
    struct known before = m->known;
    statements(m, below(m, 4), depth - 1);
    if (m->loop_exit != IR_NONE && one_in(m, 8))
        ir_jump(m->b, m->loop_exit);
    else if (one_in(m, 16))
        finish(m);
    m->known = before;
}

static void choice(struct maker *m, int depth)
{
    uint32_t otherwise = ir_new_label(m->b);
    uint32_t done = ir_new_label(m->b);
    ir_ref test = value(m, SCALAR_BOOL);
    ir_branch(m->b, otherwise, test, one_in(m, 3));
    block(m, depth);
    bool has_else = one_in(m, 2);
    if (has_else)
        ir_jump(m->b, done);
    ir_label(m->b, otherwise);
    if (has_else)
        block(m, depth);
    ir_label(m->b, done);
}

static void selection(struct maker *m, int depth)
{
    enum scalar_type type = any_integer_type(m);
    uint32_t spread = one_in(m, 2) ? 3 : 28;
    ir_ref selector = ir_binary_const(m->b, OP_REM, value(m, type), 4 * spread);
    uint32_t first = m->b->module->cases.count;
    uint32_t count = below(m, 4);
    uint64_t next = scalar_is_signed(type) ? -2 * (uint64_t)spread : 0;
    for (uint32_t i = 0; i < count; i++) {
        uint64_t low = next + below(m, spread);
        next = low + 1 + below(m, spread);
        VEC_PUSH(m->b->arena, &m->b->module->cases, {low, next - 1, ir_new_label(m->b), 0});
    }
    ir_emit(m->b, IR_SWITCH, selector, first, count, IR_NONE);
    uint32_t done = ir_new_label(m->b);
    block(m, depth);
    for (uint32_t i = 0; i < count; i++) {
        ir_jump(m->b, done);
        ir_label(m->b, m->b->module->cases.items[first + i].label);
        block(m, depth);
    }
    ir_label(m->b, done);
}

/* Counts in a register, or in the image where the body may spoil the count. */
static void loop(struct maker *m, int depth)
{
    struct ir_builder *b = m->b;
    enum scalar_type type = one_in(m, 2) ? SCALAR_S16 : any_integer_type(m);
    uint32_t reg = one_in(m, 2) ? ir_new_register(b, type) : IR_NONE;
    struct ir_place counter = at(one_in(m, 8) ? 8 : REACH + BASE_LIMIT + 8 * (uint32_t)depth);
    ir_ref count = reg == IR_NONE ? ir_load(b, type, counter) : ir_register(b, reg);
    ir_ref limit = one_in(m, 4) ? leaf(m, type, 0) : ir_const(b, type, below(m, 4));
    ir_ref goes_on = ir_binary(b, OP_LT + below(m, 2), count, limit);
    uint32_t floor = one_in(m, 8) ? IR_NONE : ir_new_register(b, SCALAR_S64);
    uint32_t top = ir_new_label(b);
    uint32_t outer_exit = m->loop_exit;
    m->loop_exit = ir_new_label(b);
    bool tests_first = one_in(m, 2);
    bool ticks_first = one_in(m, 2);

    ir_ref zero = ir_const(b, type, 0);
    reg == IR_NONE ? ir_store(b, counter, zero) : ir_set(b, reg, zero);
    if (floor != IR_NONE)
        ir_emit(b, IR_LOOP_FLOOR, floor, 0, 0, IR_NONE);
    ir_label(b, top);
    if (tests_first)
        ir_branch(b, m->loop_exit, goes_on, false);
    if (ticks_first)
        ir_emit(b, IR_TICK, 1 + below(m, 40), floor, 0, m->sites++);
    block(m, depth);
    if (!ticks_first)
        ir_emit(b, IR_TICK, 1 + below(m, 40), floor, 0, m->sites++);
    ir_ref next = ir_binary_const(b, OP_ADD, count, 1);
    reg == IR_NONE ? ir_store(b, counter, next) : ir_set(b, reg, next);
    if (reg != IR_NONE && one_in(m, 2))
        ir_store(b, place(m, 0), count);
    tests_first ? ir_jump(b, top) : ir_branch(b, top, goes_on, true);
    ir_label(b, m->loop_exit);
    m->loop_exit = outer_exit;
}

static void statement(struct maker *m, int depth)
{
    uint32_t kind = below(m, depth > 0 ? 28 : 22);
    if (kind < 6) {
        set_register(m);
    } else if (kind < 9 && m->callee_count > 0) {
        call(m);
    } else if (kind < 16) {
        ir_ref stored = value(m, any_type(m));
        ir_store(m->b, place(m, 2), stored);
    } else if (kind < 18) {
        choose_index(m);
    } else if (kind == 18) {
        m->known.base = ir_place_at(m->b, base_value(m)).base;
    } else if (kind == 19) {
        move_bytes(m);
    } else if (kind == 20) {
        call_routine(m);
    } else if (kind == 21) {
        ir_ref number = value(m, any_integer_type(m));
        check(m, ir_binary_const(m->b, OP_NE, number, below(m, 20)), number);
    } else {
        (kind < 25 ? choice : kind < 27 ? loop : selection)(m, depth);
    }
}

static void statements(struct maker *m, uint32_t count, int depth)
{
    for (uint32_t i = 0; i < count; i++)
        statement(m, depth);
}

/* A first parameter of type U32 is a base, and is never set. */
static void add_callee(struct maker *m)
{
    uint8_t types[MOST_PARAMETERS];
    uint32_t count = below(m, MOST_PARAMETERS + 1);
    for (uint32_t i = 0; i < count; i++)
        types[i] = i == 0 && one_in(m, 2) ? SCALAR_U32 : any_type(m);
    ir_begin(m->b, ir_declare(m->b, one_in(m, 3) ? SCALAR_VOID : any_type(m), types, count));
    m->known = (struct known){.base = IR_NONE, .index = IR_NONE};
    for (uint32_t i = 0; i < count; i++)
        if (i == 0 && types[0] == SCALAR_U32)
            m->known.base = ir_register(m->b, 0);
        else
            remember(m, i);
    for (uint32_t locals = below(m, 3); locals > 0; locals--)
        set_register(m);
    statements(m, below(m, one_in(m, 2) ? 3 : 10), 2);
    finish(m);
    m->callee_count++;
}

struct rig *random_rig(uint64_t seed)
{
    struct rig *rig = rig_new(IMAGE_SIZE);
    struct maker m = {&rig->b, seed, .first_callee = rig->module.scan + 1, .loop_exit = IR_NONE};
    /* Without canonical stores, the bytes of a NaN are unspecified. */
    rig->module.canonical_stores = one_in(&m, 2);
    m.types[0] = SCALAR_BOOL;
    m.types[1] = SCALAR_U32;
    m.types[2] = any_integer_type(&m);
    m.types[3] = rig->module.canonical_stores ? SCALAR_F32 + below(&m, 2) : SCALAR_S16;
    for (uint32_t i = 0; i < IMAGE_SIZE; i++)
        rig->machine.image[i] = one_in(&m, 3) ? 0 : (uint8_t)random_next(&m.state);

    for (uint32_t count = below(&m, MOST_FUNCTIONS); count > 0; count--)
        add_callee(&m);
    ir_begin(m.b, rig->module.scan);
    m.known = (struct known){.base = IR_NONE, .index = IR_NONE};
    statements(&m, 1 + below(&m, 24), 2);
    end(m.b);
    return rig;
}
