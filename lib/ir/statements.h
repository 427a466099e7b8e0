/* What statements of several kinds have in common, for passes that treat them all alike. */
#ifndef LIBST_IR_STATEMENTS_H
#define LIBST_IR_STATEMENTS_H

#include "ir/routine_info.h"

/* The register that the statement sets, or IR_NONE. */
static inline uint32_t ir_register_set_by(const struct ir_stmt *stmt)
{
    bool sets = stmt->op == IR_SET || stmt->op == IR_CALL || stmt->op == IR_ROUTINE ||
                stmt->op == IR_LOOP_FLOOR;
    return sets ? stmt->a : IR_NONE;
}

/* Whether it writes the place of its expression a. */
static inline bool ir_writes_place(const struct ir_stmt *stmt)
{
    return stmt->op == IR_STORE || stmt->op == IR_COPY || stmt->op == IR_CLEAR;
}

/* Whether it is a routine that writes at most LITERAL_SIZE bytes, at its first argument. */
static inline bool ir_writes_literal(const struct ir_stmt *stmt)
{
    return stmt->op == IR_ROUTINE && stmt->b >= ROUTINE_WRITE_SIGNED &&
           stmt->b <= ROUTINE_WRITE_TIME;
}

/* How many expressions it has from arguments[c]. */
static inline uint32_t ir_argument_count(const struct ir_module *module, const struct ir_stmt *stmt)
{
    if (stmt->op == IR_CALL)
        return module->functions.items[stmt->b].parameter_count;
    return stmt->op == IR_ROUTINE ? routine_info[stmt->b].parameter_count : 0;
}

/* Its field a, b or c, numbered from 0, if that is an expression. Otherwise IR_NONE. */
enum { IR_FIELD_COUNT = 3 };
static inline ir_ref ir_field_expression(const struct ir_stmt *stmt, uint32_t field)
{
    enum { A = 1, B = 2, C = 4 };
    static const uint8_t expression_fields[IR_TICK + 1] = {
        [IR_SET] = B,       [IR_STORE] = A | B, [IR_COPY] = A | B | C,
        [IR_CLEAR] = A | B, [IR_JUMP_IF] = B,   [IR_JUMP_UNLESS] = B,
        [IR_SWITCH] = A,    [IR_RETURN] = A,    [IR_CHECK] = A | B,
    };
    const uint32_t fields[IR_FIELD_COUNT] = {stmt->a, stmt->b, stmt->c};
    return expression_fields[stmt->op] >> field & 1 ? fields[field] : IR_NONE;
}

/* How many labels it may jump to. */
static inline uint32_t ir_jump_count(const struct ir_stmt *stmt)
{
    if (stmt->op == IR_SWITCH)
        return stmt->c;
    return stmt->op == IR_JUMP || stmt->op == IR_JUMP_IF || stmt->op == IR_JUMP_UNLESS;
}

static inline uint32_t ir_jump_label(const struct ir_module *module, const struct ir_stmt *stmt,
                                     uint32_t number)
{
    return stmt->op == IR_SWITCH ? module->cases.items[stmt->b + number].label : stmt->a;
}

#endif
