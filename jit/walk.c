#include "walk.h"

#include "ir/operands.h"

struct walk {
    const struct ir_module *module;
    walk_visitor visitor;
    void *context;
};

static void walk_tree(const struct walk *walk, ir_ref ref)
{
    if (ref == IR_NONE)
        return;
    const struct ir_expr *expr = &walk->module->exprs.items[ref];
    walk->visitor(walk->context, expr);
    ir_ref operands[IR_MAX_OPERANDS];
    uint32_t count = ir_operands(operands, expr);
    for (uint32_t i = 0; i < count; i++)
        walk_tree(walk, operands[i]);
}

void walk_expressions(const struct ir_module *module, const struct ir_stmt *stmt,
                      walk_visitor visitor, void *context)
{
    struct walk walk = {module, visitor, context};
    for (uint32_t i = 0; i < IR_FIELD_COUNT; i++)
        walk_tree(&walk, ir_field_expression(stmt, i));
    for (uint32_t i = 0; i < ir_argument_count(module, stmt); i++)
        walk_tree(&walk, module->arguments.items[stmt->c + i]);
}

struct register_walk {
    void (*visitor)(void *context, uint32_t reg);
    void *context;
};

static void visit_register(void *context, const struct ir_expr *expr)
{
    const struct register_walk *walk = context;
    if (expr->op == IR_REGISTER)
        walk->visitor(walk->context, expr->reg);
}

void walk_registers(const struct ir_module *module, const struct ir_stmt *stmt,
                    void (*visitor)(void *context, uint32_t reg), void *context)
{
    walk_expressions(module, stmt, visit_register, &(struct register_walk){visitor, context});
    uint32_t named = stmt->op == IR_TICK ? stmt->b : ir_register_set_by(stmt);
    if (named != IR_NONE)
        visitor(context, named);
}

ir_ref walk_block_size(const struct ir_module *module, const struct ir_stmt *stmt,
                       const struct ir_expr *expr)
{
    ir_ref ref = (ir_ref)(expr - module->exprs.items);
    if (stmt->op == IR_COPY && (ref == stmt->a || ref == stmt->b))
        return stmt->c;
    return stmt->op == IR_CLEAR && ref == stmt->a ? stmt->b : IR_NONE;
}
