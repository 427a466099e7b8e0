/* Translating a module into libgccjit's terms: the state shared by the files that do it. */
#ifndef JIT_TRANSLATE_H
#define JIT_TRANSLATE_H

#include "base/name.h"
#include "emit.h"
#include "plan.h"
#include "reach.h"

/* Adds NATIVE_ENTRY and all that it needs to the context. */
void translate_module(gcc_jit_context *gcc, struct arena *arena, const struct ir_module *module,
                      const struct plan *plan);

/* A pointer into the image, plus a number of bytes. */
struct address {
    gcc_jit_rvalue *pointer;
    uint64_t offset;
};

/* What a register stands for. */
struct binding {
    struct variable variable; /* made at its first use, unless the register is a constant */
    struct value value;
    struct address address; /* what it points to, if that is known and stays */
    struct reach points_to; /* likewise */
    uint32_t usual_size;    /* a guess at its value, or 0 */
    uint32_t zero_bits;     /* how many of its low bits are known to be 0 */
};

/* Sets of the translator's texts, by what their variables hold. */
struct lengths {
    uint64_t kept;    /* the length, or a sign that it is not known */
    uint64_t certain; /* the length */
};

struct noted_text {
    struct reach characters;
    struct variable length;
};

/* Where ways through the code meet. */
struct junction {
    gcc_jit_block *block;
    struct lengths lengths;
    bool is_sought, is_passed; /* whether a way to it has been written, and whether it has itself */
};

struct held_scalar {
    struct reach bytes;
    struct variable home, copy;
    bool is_written;
};

/* An address that has been stored since the last label. */
struct stored_address {
    struct reach cell;
    struct address address;
    struct reach points_to;
};

/* A loop that holds scalars. */
struct loop {
    uint32_t from, to; /* the positions of its head and of its last jump back */
    uint32_t first_held;
    const struct loop *outer;
    gcc_jit_block *outer_unwind;
};

/* A function being written out, as itself or in the place of a call. */
struct frame {
    const struct ir_function *function;
    const struct function_plan *plan;
    uint32_t from, to; /* the positions of the statements to write: all, or one piece */
    struct binding *registers;
    struct junction *labels;
    const struct loop *loop; /* the innermost */

    struct frame *caller; /* NULL unless it is inlined */
    uint32_t call_point;
    struct variable result;
    struct junction done;
};

enum { NO_POINT = 0 };

struct faults {
    struct variable point, value;
    VEC(uint32_t) sites, callers; /* by point */
    gcc_jit_function *report;
};

struct translator {
    struct emitter e;
    struct arena *arena;
    const struct ir_module *module;
    const struct plan *plan;
    gcc_jit_function **functions;

    gcc_jit_type *unaligned[SCALAR_TYPE_COUNT];
    gcc_jit_type *wide_chunk;
    struct name_map array_types;

    /* Statics whose address is never taken, so GCC knows that the image does not overlap them. */
    gcc_jit_lvalue *machine;
    struct variable now, cycle, grace, last_floor, faulted;
    struct variable shared_fuel; /* up to date only across calls and returns */
    struct faults faults;

    /* Of the function being made. */
    gcc_jit_rvalue *image;
    enum scalar_type result;
    struct variable fuel;
    gcc_jit_block *unwind; /* where a fault goes once it is noted; made at its first use */
    struct frame *frame;
    struct noted_text texts[64];
    uint32_t text_count;
    struct lengths lengths;
    struct held_scalar held[16];
    uint32_t held_count;
    struct stored_address stored[8];
    uint32_t stored_count;
};

static inline const struct ir_expr *expr_at(const struct translator *t, ir_ref ref)
{
    return &t->module->exprs.items[ref];
}

static inline const struct ir_stmt *statement_at(const struct translator *t, uint32_t position)
{
    return &t->module->stmts.items[t->frame->function->first_stmt + position];
}

static inline enum scalar_type register_type(const struct translator *t, const struct frame *frame,
                                             uint32_t reg)
{
    return t->module->register_types.items[frame->function->first_register + reg];
}

static inline struct binding binding_of(struct variable variable)
{
    return (struct binding){.variable = variable, .value = emit_read(variable)};
}

/* expression.c */
struct value translate_expression(struct translator *t, ir_ref ref);
struct binding *register_binding(struct translator *t, uint32_t reg);
bool register_is_set(const struct translator *t, const struct frame *frame, uint32_t reg,
                     uint32_t times);

/* memory.c */
void memory_begin(struct translator *t);
gcc_jit_lvalue *memory_object(struct translator *t, struct address address, gcc_jit_type *type);
struct variable memory_variable(struct translator *t, struct address address,
                                enum scalar_type type);
struct address memory_address_of(struct translator *t, ir_ref value);
uint32_t memory_zero_bits(struct translator *t, ir_ref ref);
gcc_jit_rvalue *memory_advance(struct translator *t, gcc_jit_rvalue *pointer, struct value bytes);
enum scalar_type memory_type(enum scalar_type type);
struct variable memory_place(struct translator *t, struct ir_place place, enum scalar_type type);
struct value memory_value(struct translator *t, struct variable place);
struct value memory_read(struct translator *t, const struct ir_expr *load);
void memory_write(struct translator *t, const struct ir_stmt *stmt);
gcc_jit_rvalue *memory_pointer(struct translator *t, struct address address);
struct address memory_place_address(struct translator *t, struct ir_place place);

/* blocks.c */
void blocks_begin(struct translator *t);
uint32_t blocks_usual_size(struct translator *t, ir_ref ref);
struct address blocks_address(struct translator *t, ir_ref load);
void blocks_copy(struct translator *t, const struct ir_stmt *stmt);
void blocks_clear(struct translator *t, const struct ir_stmt *stmt);

/* text_store.c and text_compare.c. Each returns false, having made no code, if its statements are
 * not of its form. */
bool text_store(struct translator *t, const struct ir_stmt *copy, const struct ir_stmt *next);
bool text_compare(struct translator *t, const struct ir_stmt *call);

/* lengths.c. lengths_recall is as those above; lengths_note follows each statement's code. */
bool lengths_recall(struct translator *t, const struct ir_stmt *call);
void lengths_note(struct translator *t, const struct ir_stmt *stmt);
void lengths_leave_for(struct translator *t, struct junction *junction);
void lengths_enter(struct translator *t, struct junction *junction);
void lengths_enter_loop(struct translator *t, struct junction *head, uint32_t from, uint32_t to);

/* references.c. references_note follows each statement's code. */
void references_bind(struct translator *t, struct binding *binding, ir_ref address);
void references_recall(struct translator *t, struct binding *binding, ir_ref value);
void references_note(struct translator *t, const struct ir_stmt *stmt);
void references_forget(struct translator *t);

/* loop.c. A loop is to be ended only if loop_begin finds something to hold, and returns true. */
bool loop_begin(struct translator *t, struct loop *loop, uint32_t from, uint32_t to);
void loop_end(struct translator *t, const struct loop *loop);

/* The variable that stands for the place, or NULL. */
const struct variable *loop_held(struct translator *t, struct ir_place place,
                                 enum scalar_type type);

/* The block to jump to instead of `target`, which is at that position. */
gcc_jit_block *loop_leave_for(struct translator *t, uint32_t position, gcc_jit_block *target);

/* faults.c. There may be NO_POINT, and IR_NONE for the offending value. */
void faults_begin(struct translator *t);
uint32_t faults_new_point(struct translator *t, uint32_t site);
gcc_jit_block *faults_exit(struct translator *t);
void faults_leave_unless(struct translator *t, struct value condition, uint32_t point,
                         ir_ref value);
void faults_define_report(struct translator *t);

/* statement.c */
void translate_statements(struct translator *t);
void call_routine(struct translator *t, const struct ir_stmt *stmt);

/* For a jump to the label that is made next. */
gcc_jit_block *jump_target(struct translator *t, uint32_t label);

/* function.c */
void translate_call(struct translator *t, const struct ir_stmt *stmt);
void translate_return(struct translator *t, const struct ir_stmt *stmt);
struct frame frame_new(struct translator *t, uint32_t index);
void function_define(struct translator *t, uint32_t index);

/* The steps of making code for function `index` of the module, or for a piece of it. */
gcc_jit_function *function_declare(struct translator *t, const char *name, enum scalar_type result,
                                   const uint8_t *types, uint32_t count);
void function_begin(struct translator *t, uint32_t index, gcc_jit_function *code,
                    enum scalar_type result);
struct variable function_parameter(struct translator *t, uint32_t number, enum scalar_type type);
void function_end(struct translator *t, uint32_t index, struct value result);

/* Makes a call of such code, passing fuel and faults along. With NO_POINT, the call is left out
 * of a fault's chain. */
struct value function_call(struct translator *t, uint32_t callee, gcc_jit_rvalue *call,
                           enum scalar_type type, uint32_t point);

/* pieces.c */
void pieces_define(struct translator *t, uint32_t index);

#endif
