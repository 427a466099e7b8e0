/* What is decided about a module before any code is made: which functions are needed, what each can
 * do, and which are written out at their calls. */
#ifndef JIT_PLAN_H
#define JIT_PLAN_H

#include "ir/ir.h"

/* Sizes count statements and operations. */
enum { PLAN_PIECE_SIZE = 1000 };

/* Positions count a function's statements. The label's own is among the jumps, so one that is
 * before its last jump is the head of a loop. */
struct label_plan {
    uint32_t position, first_jump, last_jump;
};

struct function_plan {
    bool reachable;
    bool faults, ticks, recurses, uses_image; /* itself, or in what it calls */
    bool inlined;                             /* at every call */
    bool in_pieces;
    struct label_plan *labels;

    bool visiting;
    bool closes_cycle; /* every cycle of calls has such a function */
    uint64_t size;     /* with what it inlines */
};

struct plan {
    struct function_plan *functions;
    VEC(uint32_t) order; /* the reachable functions, callees first */
    uint8_t *set_counts; /* beside the module's register_types: 0, 1, or 2 for more */
    uint64_t size;       /* of all the code to be made */
};

void plan_module(struct plan *plan, struct arena *arena, const struct ir_module *module);

/* With what it inlines. */
uint64_t plan_statement_size(const struct plan *plan, const struct ir_module *module,
                             const struct ir_stmt *stmt);

#endif
