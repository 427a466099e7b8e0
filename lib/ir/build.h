/* Writing IR, one function at a time. Constants fold as expressions are made. */
#ifndef LIBST_IR_BUILD_H
#define LIBST_IR_BUILD_H

#include "ir/ir.h"

struct ir_builder {
    struct arena *arena;
    struct ir_module *module;
    uint32_t function;
};

/* A function can be called once declared. Its parameters are registers 0 and up. */
uint32_t ir_declare(struct ir_builder *b, enum scalar_type result, const uint8_t *parameter_types,
                    uint32_t parameter_count);

/* Everything up to the next ir_begin goes into this function. Its registers must be contiguous, so
 * no function with parameters may be declared before the last of them is made. */
void ir_begin(struct ir_builder *b, uint32_t function);

uint32_t ir_new_register(struct ir_builder *b, enum scalar_type type);
uint32_t ir_new_label(struct ir_builder *b);

static inline const struct ir_expr *ir_at(const struct ir_builder *b, ir_ref ref)
{
    return &b->module->exprs.items[ref];
}

static inline enum scalar_type ir_type(const struct ir_builder *b, ir_ref ref)
{
    return (enum scalar_type)ir_at(b, ref)->type;
}

ir_ref ir_const(struct ir_builder *b, enum scalar_type type, uint64_t bits);
ir_ref ir_register(struct ir_builder *b, uint32_t reg);
ir_ref ir_load(struct ir_builder *b, enum scalar_type type, struct ir_place place);

/* Any scalar or clock operation; absent operands are IR_NONE. An expression that would grow too
 * deep is evaluated into a register here and now. */
ir_ref ir_op(struct ir_builder *b, uint32_t op, enum scalar_type type, ir_ref x, ir_ref y,
             ir_ref z);

/* The result has x's type, or is a BOOL for a comparison. */
ir_ref ir_binary(struct ir_builder *b, enum scalar_op op, ir_ref x, ir_ref y);
ir_ref ir_binary_const(struct ir_builder *b, enum scalar_op op, ir_ref x, uint64_t y);
ir_ref ir_convert(struct ir_builder *b, enum scalar_type type, ir_ref x);

/* The U32 address of a place, and the place at an address. */
ir_ref ir_address(struct ir_builder *b, struct ir_place place);
struct ir_place ir_place_at(struct ir_builder *b, ir_ref address);

/* Evaluates x now, into a fresh register unless it is a constant. */
ir_ref ir_freeze(struct ir_builder *b, ir_ref x);

/* Makes x cheap to use twice. Unlike ir_freeze it lets a register stand for itself. */
ir_ref ir_share(struct ir_builder *b, ir_ref x);

void ir_emit(struct ir_builder *b, enum ir_stmt_op op, uint32_t first, uint32_t second,
             uint32_t third, uint32_t site);

void ir_set(struct ir_builder *b, uint32_t reg, ir_ref value);
void ir_store(struct ir_builder *b, struct ir_place place, ir_ref value);

/* Stores a zero at `end`, after `length` bytes of the STRING at `text` of which none is zero. */
void ir_end_text(struct ir_builder *b, struct ir_place text, struct ir_place end, ir_ref length);

void ir_copy(struct ir_builder *b, struct ir_place to, struct ir_place from, ir_ref size);
void ir_clear(struct ir_builder *b, struct ir_place place, uint32_t size);
void ir_label(struct ir_builder *b, uint32_t label);
void ir_jump(struct ir_builder *b, uint32_t label);

/* Jumps when the condition's value is `when`. */
void ir_branch(struct ir_builder *b, uint32_t label, ir_ref condition, bool when);

/* Both return the result in a fresh register, or IR_NONE. */
ir_ref ir_call(struct ir_builder *b, uint32_t function, const ir_ref *arguments, uint32_t site);
ir_ref ir_call_routine(struct ir_builder *b, enum ir_routine routine, const ir_ref *arguments);

#endif
