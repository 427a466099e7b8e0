/* Translating a module into libgccjit's terms: the state shared by the files that do it. */
#ifndef JIT_TRANSLATE_H
#define JIT_TRANSLATE_H

#include "base/name.h"
#include "emit.h"
#include "plan.h"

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
    struct address address; /* for a parameter of an inlined function, what it points to */
    uint32_t zero_bits;     /* how many of its low bits are known to be 0 */
};

/* A function being written out, as itself or in the place of a call. */
struct frame {
    const struct ir_function *function;
    uint32_t from, to; /* the positions of the statements to write: all, or one piece */
    struct binding *registers;
    gcc_jit_block **labels;

    struct frame *caller; /* NULL unless it is inlined */
    uint32_t call_site;
    struct variable result;
    gcc_jit_block *done;
    gcc_jit_block *unwind; /* where a fault goes once it is recorded; made at its first use */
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
    struct variable now, cycle, grace, faulted;
    struct variable shared_fuel; /* up to date only across calls and returns */

    /* Of the function being made. */
    gcc_jit_rvalue *image;
    enum scalar_type result;
    struct variable fuel;
    struct frame *frame;
};

static inline const struct ir_expr *expr_at(const struct translator *t, ir_ref ref)
{
    return &t->module->exprs.items[ref];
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
struct address memory_block(struct translator *t, ir_ref load);
struct value memory_read(struct translator *t, const struct ir_expr *load);
void memory_write(struct translator *t, const struct ir_stmt *stmt);
void memory_move(struct translator *t, const struct ir_stmt *stmt);
void memory_clear(struct translator *t, const struct ir_stmt *stmt);

/* text_store.c and text_read.c. Each returns false, having made no code, if its statements are not
 * of its form. */
bool text_store(struct translator *t, const struct ir_stmt *copy, const struct ir_stmt *next);
bool text_measure(struct translator *t, const struct ir_stmt *call);
bool text_compare(struct translator *t, const struct ir_stmt *call);

/* statement.c */
void translate_statements(struct translator *t);
void call_routine(struct translator *t, const struct ir_stmt *stmt);
gcc_jit_block *label_block(struct translator *t, uint32_t label);

/* function.c */
void translate_call(struct translator *t, const struct ir_stmt *stmt);
void translate_return(struct translator *t, const struct ir_stmt *stmt);
gcc_jit_block *unwind_block(struct translator *t, struct frame *frame);
struct frame frame_new(struct translator *t, uint32_t index);
void function_define(struct translator *t, uint32_t index);

/* The steps of making code for function `index` of the module, or for a piece of it. */
gcc_jit_function *function_declare(struct translator *t, const char *name, enum scalar_type result,
                                   const uint8_t *types, uint32_t count);
void function_begin(struct translator *t, uint32_t index, gcc_jit_function *code,
                    enum scalar_type result);
struct variable function_parameter(struct translator *t, uint32_t number, enum scalar_type type);
void function_end(struct translator *t, uint32_t index, struct value result);

/* Makes a call of such code, passing fuel and faults along. Without a site, the call is left out
 * of a fault's chain. */
struct value function_call(struct translator *t, uint32_t callee, gcc_jit_rvalue *call,
                           enum scalar_type type, const uint32_t *site);

/* pieces.c */
void pieces_define(struct translator *t, uint32_t index);

#endif
