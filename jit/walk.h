/* What a statement reads and writes, for the passes that only look. */
#ifndef JIT_WALK_H
#define JIT_WALK_H

#include "ir/statements.h"

typedef void (*walk_visitor)(void *context, const struct ir_expr *expr);

/* Visits every node of every expression in the statement, the places it writes included. */
void walk_expressions(const struct ir_module *module, const struct ir_stmt *stmt,
                      walk_visitor visitor, void *context);

/* Visits every register that the statement reads or sets. */
void walk_registers(const struct ir_module *module, const struct ir_stmt *stmt,
                    void (*visitor)(void *context, uint32_t reg), void *context);

/* The size, if that expression names a block that the statement copies or clears; else IR_NONE. */
ir_ref walk_block_size(const struct ir_module *module, const struct ir_stmt *stmt,
                       const struct ir_expr *expr);

#endif
