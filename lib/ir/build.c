#include "ir/build.h"

#include "ir/routine_info.h"

static struct ir_function *current(const struct ir_builder *b)
{
    return &b->module->functions.items[b->function];
}

uint32_t ir_declare(struct ir_builder *b, enum scalar_type result, const uint8_t *parameter_types,
                    uint32_t parameter_count)
{
    struct ir_module *module = b->module;
    VEC_PUSH(b->arena, &module->functions,
             {.first_register = module->register_types.count,
              .parameter_count = parameter_count,
              .result = result});
    for (uint32_t i = 0; i < parameter_count; i++)
        VEC_PUSH(b->arena, &module->register_types, parameter_types[i]);
    return module->functions.count - 1;
}

void ir_begin(struct ir_builder *b, uint32_t function)
{
    struct ir_module *module = b->module;
    b->function = function;
    uint32_t declared = current(b)->first_register;
    current(b)->first_register = module->register_types.count;
    current(b)->first_stmt = module->stmts.count;
    for (uint32_t i = 0; i < current(b)->parameter_count; i++)
        ir_new_register(b, module->register_types.items[declared + i]);
}

uint32_t ir_new_register(struct ir_builder *b, enum scalar_type type)
{
    VEC_PUSH(b->arena, &b->module->register_types, (uint8_t)type);
    return current(b)->register_count++;
}

uint32_t ir_new_label(struct ir_builder *b)
{
    return current(b)->label_count++;
}

/* Unused operands stay zero, so that equal modules are equal byte for byte. */
static struct ir_expr *add_expr(struct ir_builder *b, uint32_t op, enum scalar_type type)
{
    VEC_PUSH(b->arena, &b->module->exprs, {.op = (uint16_t)op, .type = type, .depth = 1});
    return &b->module->exprs.items[b->module->exprs.count - 1];
}

static ir_ref last_expr(const struct ir_builder *b)
{
    return b->module->exprs.count - 1;
}

ir_ref ir_const(struct ir_builder *b, enum scalar_type type, uint64_t bits)
{
    add_expr(b, IR_CONST, type)->bits = scalar_is_integer(type) ? scalar_wrap(type, bits) : bits;
    return last_expr(b);
}

ir_ref ir_register(struct ir_builder *b, uint32_t reg)
{
    uint8_t type = b->module->register_types.items[current(b)->first_register + reg];
    add_expr(b, IR_REGISTER, type)->reg = reg;
    return last_expr(b);
}

static uint32_t depth_of(const struct ir_builder *b, ir_ref ref)
{
    return ref == IR_NONE ? 0 : ir_at(b, ref)->depth;
}

static ir_ref shallow(struct ir_builder *b, ir_ref ref)
{
    return depth_of(b, ref) < IR_MAX_EXPR_DEPTH ? ref : ir_freeze(b, ref);
}

ir_ref ir_load(struct ir_builder *b, enum scalar_type type, struct ir_place place)
{
    place.index = shallow(b, place.index);
    if (place.index == IR_NONE)
        place.extent = 0;
    uint32_t below = depth_of(b, place.index == IR_NONE ? place.base : place.index);
    struct ir_expr *load = add_expr(b, IR_LOAD, type);
    load->place = place;
    load->depth += below;
    return last_expr(b);
}

static bool is_const(const struct ir_builder *b, ir_ref ref)
{
    return ref == IR_NONE || ir_at(b, ref)->op == IR_CONST;
}

static uint64_t bits_of(const struct ir_builder *b, ir_ref ref)
{
    return ref == IR_NONE ? 0 : ir_at(b, ref)->bits;
}

/* The operand that an operation merely passes on, or IR_NONE. */
static ir_ref identity(const struct ir_builder *b, uint32_t op, enum scalar_type type, ir_ref x,
                       ir_ref y, ir_ref z)
{
    if (op == OP_CONVERT && ir_type(b, x) == type)
        return x;
    if (op == OP_SELECT && is_const(b, x))
        return bits_of(b, x) ? y : z;
    if (scalar_is_float(type) || y == IR_NONE)
        return IR_NONE;
    if (op == OP_ADD && is_const(b, x) && bits_of(b, x) == 0)
        return y;
    bool zero_is_neutral = op == OP_ADD || op == OP_SUB || op == OP_SHL || op == OP_SHR;
    bool one_is_neutral = op == OP_MUL || op == OP_DIV;
    if ((zero_is_neutral || one_is_neutral) && is_const(b, y) && bits_of(b, y) == one_is_neutral)
        return x;
    return IR_NONE;
}

ir_ref ir_op(struct ir_builder *b, uint32_t op, enum scalar_type type, ir_ref x, ir_ref y, ir_ref z)
{
    if (op < SCALAR_OP_COUNT && is_const(b, x) && is_const(b, y) && is_const(b, z))
        return ir_const(
            b, type,
            scalar_apply(op, type, ir_type(b, x), bits_of(b, x), bits_of(b, y), bits_of(b, z)));
    ir_ref same = identity(b, op, type, x, y, z);
    if (same != IR_NONE)
        return same;

    ir_ref operands[] = {x, y, z};
    uint32_t below = 0;
    for (size_t i = 0; i < COUNT_OF(operands); i++) {
        operands[i] = shallow(b, operands[i]);
        if (depth_of(b, operands[i]) > below)
            below = depth_of(b, operands[i]);
    }
    struct ir_expr *expr = add_expr(b, op, type);
    memcpy(expr->operands, operands, sizeof operands);
    expr->depth += below;
    return last_expr(b);
}

ir_ref ir_binary(struct ir_builder *b, enum scalar_op op, ir_ref x, ir_ref y)
{
    return ir_op(b, op, scalar_op_compares(op) ? SCALAR_BOOL : ir_type(b, x), x, y, IR_NONE);
}

ir_ref ir_binary_const(struct ir_builder *b, enum scalar_op op, ir_ref x, uint64_t y)
{
    bool counts = op >= OP_SHL && op <= OP_ROR;
    return ir_binary(b, op, x, ir_const(b, counts ? SCALAR_U32 : ir_type(b, x), y));
}

ir_ref ir_convert(struct ir_builder *b, enum scalar_type type, ir_ref x)
{
    return ir_op(b, OP_CONVERT, type, x, IR_NONE, IR_NONE);
}

ir_ref ir_address(struct ir_builder *b, struct ir_place place)
{
    ir_ref address = ir_const(b, SCALAR_U32, place.offset);
    if (place.base != IR_NONE)
        address = ir_binary(b, OP_ADD, place.base, address);
    return place.index == IR_NONE ? address : ir_binary(b, OP_ADD, address, place.index);
}

struct ir_place ir_place_at(struct ir_builder *b, ir_ref address)
{
    if (is_const(b, address))
        return (struct ir_place){IR_NONE, (uint32_t)bits_of(b, address), IR_NONE, 0};
    return (struct ir_place){ir_share(b, address), 0, IR_NONE, 0};
}

ir_ref ir_freeze(struct ir_builder *b, ir_ref x)
{
    if (is_const(b, x))
        return x;
    uint32_t reg = ir_new_register(b, ir_type(b, x));
    ir_set(b, reg, x);
    return ir_register(b, reg);
}

ir_ref ir_share(struct ir_builder *b, ir_ref x)
{
    return x != IR_NONE && ir_at(b, x)->op == IR_REGISTER ? x : ir_freeze(b, x);
}

void ir_emit(struct ir_builder *b, enum ir_stmt_op op, uint32_t first, uint32_t second,
             uint32_t third, uint32_t site)
{
    VEC_PUSH(b->arena, &b->module->stmts, {op, first, second, third, site});
    current(b)->stmt_count++;
}

void ir_set(struct ir_builder *b, uint32_t reg, ir_ref value)
{
    ir_emit(b, IR_SET, reg, value, 0, IR_NONE);
}

void ir_store(struct ir_builder *b, struct ir_place place, ir_ref value)
{
    ir_emit(b, IR_STORE, ir_load(b, ir_type(b, value), place), value, 0, IR_NONE);
}

void ir_end_text(struct ir_builder *b, struct ir_place text, struct ir_place end, ir_ref length)
{
    ir_ref target = ir_load(b, SCALAR_U8, end);
    ir_ref hint = 0;
    if (text.index == IR_NONE && text.extent > 0) {
        text.index = length;
        hint = ir_load(b, SCALAR_U8, text);
    }
    ir_emit(b, IR_STORE, target, ir_const(b, SCALAR_U8, 0), hint, IR_NONE);
}

void ir_copy(struct ir_builder *b, struct ir_place to, struct ir_place from, ir_ref size)
{
    if (is_const(b, size) && bits_of(b, size) == 0)
        return;
    ir_ref target = ir_load(b, SCALAR_U8, to);
    if (!is_const(b, size))
        b->module->exprs.items[target].place.extent = to.extent;
    ir_emit(b, IR_COPY, target, ir_load(b, SCALAR_U8, from), size, IR_NONE);
}

void ir_clear(struct ir_builder *b, struct ir_place place, uint32_t size)
{
    if (size == 0)
        return;
    ir_ref target = ir_load(b, SCALAR_U8, place);
    ir_emit(b, IR_CLEAR, target, ir_const(b, SCALAR_U32, size), 0, IR_NONE);
}

void ir_label(struct ir_builder *b, uint32_t label)
{
    ir_emit(b, IR_LABEL, label, 0, 0, IR_NONE);
}

void ir_jump(struct ir_builder *b, uint32_t label)
{
    ir_emit(b, IR_JUMP, label, 0, 0, IR_NONE);
}

void ir_branch(struct ir_builder *b, uint32_t label, ir_ref condition, bool when)
{
    while (ir_at(b, condition)->op == OP_NOT) {
        condition = ir_at(b, condition)->operands[0];
        when = !when;
    }
    if (!is_const(b, condition))
        ir_emit(b, when ? IR_JUMP_IF : IR_JUMP_UNLESS, label, condition, 0, IR_NONE);
    else if (bits_of(b, condition) == when)
        ir_jump(b, label);
}

static ir_ref emit_call(struct ir_builder *b, enum ir_stmt_op op, uint32_t callee,
                        enum scalar_type result, const ir_ref *arguments, uint32_t count,
                        uint32_t site)
{
    uint32_t first = b->module->arguments.count;
    for (uint32_t i = 0; i < count; i++)
        VEC_PUSH(b->arena, &b->module->arguments, arguments[i]);
    uint32_t reg = result == SCALAR_VOID ? IR_NONE : ir_new_register(b, result);
    ir_emit(b, op, reg, callee, first, site);
    return reg == IR_NONE ? IR_NONE : ir_register(b, reg);
}

ir_ref ir_call(struct ir_builder *b, uint32_t function, const ir_ref *arguments, uint32_t site)
{
    const struct ir_function *callee = &b->module->functions.items[function];
    return emit_call(b, IR_CALL, function, callee->result, arguments, callee->parameter_count,
                     site);
}

ir_ref ir_call_routine(struct ir_builder *b, enum ir_routine routine, const ir_ref *arguments)
{
    const struct routine_info *info = &routine_info[routine];
    return emit_call(b, IR_ROUTINE, routine, info->result, arguments, info->parameter_count,
                     IR_NONE);
}
