/* Translating a module to code, one flattened function at a time:
 * - emit.c writes instructions and keeps track of labels, constants and temporaries;
 * - place.c makes operands of places;
 * - value.c and condition.c choose instructions for expressions;
 * - statement.c does so for statements;
 * - interp.c joins the functions. */
#ifndef LIBST_INTERP_TRANSLATE_H
#define LIBST_INTERP_TRANSLATE_H

#include "interp/code.h"
#include "interp/flatten.h"

enum {
    KNOWN_SLOT_COUNT = 16,
    SLOT_FIRST_TEMPORARY = SLOT_FIRST_FREE + KNOWN_SLOT_COUNT,
    RECENT_CONSTANT_BITS = 8,
};

/* A slot that points `count` strides past its parent, and is kept for later statements. */
struct known_slot {
    ir_ref count;
    uint32_t parent, stride;

    /* If an INDEX sets it: the limit that `count` is below, and where its last three words are.
     * The stride is then 0 until a place decides it and the parent. */
    uint32_t limit, position;
};

/* Temporary cells and slots are taken as from a stack, and given back by restoring this. */
struct temporaries {
    uint32_t frame_top, next_slot;
};

/* A word of code that is to hold the distance to a label or function. */
struct reference {
    uint32_t position, target;
};

/* The way out of a CHECK or TICK, written after the function. */
struct fault_exit {
    uint32_t label;
    const struct ir_stmt *stmt;
};

struct translator {
    struct interp *interp;
    struct arena *arena; /* dropped after translating */
    const struct handlers *handlers;
    struct flattener flattener;
    uint32_t recent_constants[1 << RECENT_CONSTANT_BITS]; /* by a hash of their bits */
    VEC(struct reference) calls;

    /* Of the current function */
    struct temporaries temporaries;
    uint32_t frame_size;
    VEC(uint32_t) label_positions;
    VEC(uint32_t) label_stmts;
    VEC(struct reference) jumps;
    VEC(struct fault_exit) fault_exits;
    struct known_slot known_slots[KNOWN_SLOT_COUNT];
    uint32_t known_slot_count;
};

static inline const struct ir_expr *node(const struct translator *t, ir_ref ref)
{
    return &t->flattener.flat.exprs.items[ref];
}

static inline enum scalar_type unsigned_of(uint32_t size)
{
    return (enum scalar_type)(SCALAR_U8 + 2 * __builtin_ctz(size));
}

static inline bool is_integer_conversion(const struct translator *t, const struct ir_expr *expr)
{
    return expr->op == OP_CONVERT && scalar_is_integer(expr->type) &&
           scalar_is_integer(node(t, expr->operands[0])->type);
}

/* Whether it is that operation with a constant second operand. */
static inline bool has_constant(const struct translator *t, const struct ir_expr *expr,
                                enum scalar_op op)
{
    return expr->op == op && node(t, expr->operands[1])->op == IR_CONST;
}

/* The same, with a constant from 1 to UINT32_MAX. That is returned, or else 0. */
static inline uint32_t factor_of(const struct translator *t, const struct ir_expr *expr,
                                 enum scalar_op op)
{
    uint64_t bits = has_constant(t, expr, op) ? node(t, expr->operands[1])->bits : 0;
    return bits <= UINT32_MAX ? (uint32_t)bits : 0;
}

/* For `clock - start`: start. Otherwise IR_NONE. */
static inline ir_ref timer_start_of(const struct translator *t, ir_ref ref)
{
    const struct ir_expr *expr = node(t, ref);
    bool is_elapsed = expr->op == OP_SUB && node(t, expr->operands[0])->op == IR_CLOCK;
    return is_elapsed ? expr->operands[1] : IR_NONE;
}

/* emit.c */

bool emit_exists(const struct translator *t, uint32_t code, enum scalar_type type);
void emit_instruction(struct translator *t, uint32_t code, enum scalar_type type, const word *words,
                      uint32_t count);
#define EMIT(t, code, type, ...)                                 \
    emit_instruction((t), (code), (type), (word[]){__VA_ARGS__}, \
                     sizeof((word[]){__VA_ARGS__}) / sizeof(word))

/* The word that many before the end of the code holds a label, and is to hold the way there. */
void emit_aim(struct translator *t, uint32_t words_back);

/* For an instruction whose first word is a label. */
#define EMIT_BRANCH(t, code, type, ...)      \
    (EMIT((t), (code), (type), __VA_ARGS__), \
     emit_aim((t), sizeof((word[]){__VA_ARGS__}) / sizeof(word)))

uint32_t emit_new_label(struct translator *t);
void emit_label(struct translator *t, uint32_t label);
void emit_link(struct translator *t, struct reference reference, uint32_t target_position);

operand emit_operand(struct translator *t, uint32_t slot, uint32_t offset);
operand emit_literal(struct translator *t, uint64_t bits);
operand emit_register(struct translator *t, uint32_t reg);
operand emit_temporary(struct translator *t);

/* place.c */

operand place_operand(struct translator *t, const struct ir_place *place);

static inline operand place_at_address(struct translator *t, ir_ref address)
{
    return place_operand(t, &(struct ir_place){address, 0, IR_NONE, 0});
}

/* Writes `to = number` and a jump to `label` unless that is below `limit`, as an INDEX that a later
 * place can share if it is indexed by `count`. */
void place_check_index(struct translator *t, operand to, ir_ref number, ir_ref count,
                       uint32_t limit, uint32_t label);

/* value.c. An integer's `size` may be less than its type's, and then gives its low bytes. */

operand value_operand(struct translator *t, ir_ref ref, uint32_t size);
void value_into(struct translator *t, operand to, ir_ref ref, uint32_t size);

static inline operand value_whole(struct translator *t, ir_ref ref)
{
    return value_operand(t, ref, scalar_size(node(t, ref)->type));
}

/* condition.c */

/* Any BOOL expression but a constant, a register or a load. */
void condition_into(struct translator *t, operand to, ir_ref ref);

/* Jumps when the value is `when`. */
void condition_branch(struct translator *t, uint32_t label, ir_ref ref, bool when);

/* statement.c. Appends the function's code, and leaves its frame's size in the translator. */

void statement_translate_function(struct translator *t, uint32_t function);

#endif
