#include "walk.h"

#include "ir/operands.h"
#include "ir/routine_info.h"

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

static void walk_arguments(const struct walk *walk, uint32_t first, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        walk_tree(walk, walk->module->arguments.items[first + i]);
}

void walk_expressions(const struct ir_module *module, const struct ir_stmt *stmt,
                      walk_visitor visitor, void *context)
{
    enum { A = 1, B = 2, C = 4 };
    static const uint8_t expression_fields[IR_TICK + 1] = {
        [IR_SET] = B,       [IR_STORE] = A | B, [IR_COPY] = A | B | C,
        [IR_CLEAR] = A | B, [IR_JUMP_IF] = B,   [IR_JUMP_UNLESS] = B,
        [IR_SWITCH] = A,    [IR_RETURN] = A,    [IR_CHECK] = A | B,
    };
    struct walk walk = {module, visitor, context};
    const uint32_t fields[] = {stmt->a, stmt->b, stmt->c};
    for (uint32_t i = 0; i < COUNT_OF(fields); i++) {
        if (expression_fields[stmt->op] >> i & 1)
            walk_tree(&walk, fields[i]);
    }
    if (stmt->op == IR_CALL)
        walk_arguments(&walk, stmt->c, module->functions.items[stmt->b].parameter_count);
    if (stmt->op == IR_ROUTINE)
        walk_arguments(&walk, stmt->c, routine_info[stmt->b].parameter_count);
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
    uint32_t named = stmt->op == IR_TICK ? stmt->b : walk_target(stmt);
    if (named != IR_NONE)
        visitor(context, named);
}

uint32_t walk_target(const struct ir_stmt *stmt)
{
    bool sets = stmt->op == IR_SET || stmt->op == IR_CALL || stmt->op == IR_ROUTINE ||
                stmt->op == IR_LOOP_FLOOR;
    return sets ? stmt->a : IR_NONE;
}

bool walk_writes_place(const struct ir_stmt *stmt)
{
    return stmt->op == IR_STORE || stmt->op == IR_COPY || stmt->op == IR_CLEAR;
}

ir_ref walk_block_size(const struct ir_module *module, const struct ir_stmt *stmt,
                       const struct ir_expr *expr)
{
    ir_ref ref = (ir_ref)(expr - module->exprs.items);
    if (stmt->op == IR_COPY && (ref == stmt->a || ref == stmt->b))
        return stmt->c;
    return stmt->op == IR_CLEAR && ref == stmt->a ? stmt->b : IR_NONE;
}
