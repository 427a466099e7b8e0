#include "reach.h"

#include "translate.h"
#include "walk.h"

/* An offset that could make the IR's 32-bit sum wrap says nothing. */
static struct reach moved(struct reach start, uint64_t offset, uint64_t size)
{
    offset += start.offset;
    return (struct reach){offset <= INT32_MAX ? start.origin : NULL, offset, size};
}

static struct reach reach_of_register(struct translator *t, uint32_t reg)
{
    const struct binding *binding = &t->frame->registers[reg];
    if (binding->value.is_constant)
        return (struct reach){t, binding->value.bits, 0};
    if (binding->points_to.origin)
        return binding->points_to;
    bool stays = reg < t->frame->function->parameter_count && register_is_set(t, t->frame, reg, 0);
    return (struct reach){stays ? binding : NULL, 0, 0};
}

struct reach reach_of_address(struct translator *t, ir_ref address, uint64_t size)
{
    const struct ir_expr *expr = expr_at(t, address);
    if (expr->type != SCALAR_U32)
        return (struct reach){0};
    if (expr->op == IR_CONST)
        return moved((struct reach){t, 0, 0}, expr->bits, size);
    if (expr->op == IR_REGISTER)
        return moved(reach_of_register(t, expr->reg), 0, size);
    if (expr->op != OP_ADD || expr_at(t, expr->operands[1])->op != IR_CONST)
        return (struct reach){0};
    return moved(reach_of_address(t, expr->operands[0], 0), expr_at(t, expr->operands[1])->bits,
                 size);
}

struct reach reach_of_start(struct translator *t, struct ir_place place, uint64_t size)
{
    struct reach base = {t, 0, 0};
    if (place.base != IR_NONE)
        base = reach_of_address(t, place.base, 0);
    return moved(base, place.offset, size);
}

struct reach reach_of_access(struct translator *t, const struct ir_stmt *stmt,
                             const struct ir_expr *load)
{
    uint64_t size = scalar_size(load->type);
    ir_ref block_size = walk_block_size(t->module, stmt, load);
    if (block_size != IR_NONE)
        size = expr_at(t, block_size)->op == IR_CONST ? expr_at(t, block_size)->bits : 0;
    if (load->place.index != IR_NONE || size == 0)
        size = load->place.extent;
    return size > 0 ? reach_of_start(t, load->place, size) : (struct reach){0};
}
