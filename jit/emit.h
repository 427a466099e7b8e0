/* A thin layer over libgccjit that speaks in the IR's scalar types.
 *
 * A libgccjit value is a tree, worked out anew wherever it is used. So a value that is used twice
 * goes through emit_keep, and none is kept across a statement that changes what it reads. */
#ifndef JIT_EMIT_H
#define JIT_EMIT_H

#include <libgccjit.h>

#include "base/arena.h"
#include "base/scalar.h"
#include "native/abi.h"

/* Zeroed, a value or a variable is void. */
struct value {
    gcc_jit_rvalue *tree;
    enum scalar_type type;
    bool is_constant;
    uint64_t bits; /* of a constant */
};

struct variable {
    gcc_jit_lvalue *place;
    enum scalar_type type;
};

struct emitter {
    gcc_jit_context *gcc;
    gcc_jit_type *types[SCALAR_TYPE_COUNT];
    gcc_jit_type *bytes; /* uint8_t * */
    gcc_jit_type *unions[2];
    gcc_jit_field *union_fields[SCALAR_TYPE_COUNT];
    gcc_jit_lvalue *host; /* the table of enum native_slot */
    gcc_jit_type *slot_types[NATIVE_SLOT_COUNT];

    gcc_jit_function *function;
    gcc_jit_block *block; /* where statements go; NULL after a jump */
};

enum odds { EVEN_ODDS, LIKELY, UNLIKELY };

void emit_begin(struct emitter *e, gcc_jit_context *gcc);

struct value emit_constant(struct emitter *e, enum scalar_type type, uint64_t bits);
struct value emit_real(struct emitter *e, enum scalar_type type, double real);

/* As in C, and undefined where C is, but with no promotions: operands have the same type. */
struct value emit_unary(struct emitter *e, enum gcc_jit_unary_op op, struct value x);
struct value emit_binary(struct emitter *e, enum gcc_jit_binary_op op, struct value x,
                         struct value y);
struct value emit_binary_const(struct emitter *e, enum gcc_jit_binary_op op, struct value x,
                               uint64_t y);
struct value emit_compare(struct emitter *e, enum gcc_jit_comparison op, struct value x,
                          struct value y);
struct value emit_compare_const(struct emitter *e, enum gcc_jit_comparison op, struct value x,
                                uint64_t y);
struct value emit_cast(struct emitter *e, enum scalar_type type, struct value x);

/* Between a float and the unsigned integer of its size. */
struct value emit_reinterpret(struct emitter *e, enum scalar_type type, struct value x);

/* Only the chosen operand is worked out. */
struct value emit_choice(struct emitter *e, struct value condition, enum odds odds,
                         struct value if_true, struct value if_false);

/* Calls __builtin_`name`: here and now if its result is void. The arguments are overwritten. */
struct value emit_builtin(struct emitter *e, const char *name, enum scalar_type result,
                          gcc_jit_rvalue **arguments, int count);

/* Makes a call here and now, and gives its result if it has one. */
struct value emit_result(struct emitter *e, enum scalar_type type, gcc_jit_rvalue *call);

/* The same for a function of the host. */
struct value emit_host_call(struct emitter *e, uint32_t slot, enum scalar_type result,
                            gcc_jit_rvalue **arguments, uint32_t count);

gcc_jit_lvalue *emit_local_of(struct emitter *e, gcc_jit_type *type);
struct variable emit_local(struct emitter *e, enum scalar_type type);
struct variable emit_static(struct emitter *e, enum scalar_type type, const char *name);
struct value emit_read(struct variable variable);
void emit_assign(struct emitter *e, struct variable variable, struct value x);
void emit_increase(struct emitter *e, struct variable variable, struct value amount);

/* Works x out here and now. */
struct value emit_keep(struct emitter *e, struct value x);

gcc_jit_block *emit_new_block(struct emitter *e);

/* Does nothing where no code can be reached. */
void emit_jump(struct emitter *e, gcc_jit_block *target);

/* Goes on in `block`, falling into it. */
void emit_enter(struct emitter *e, gcc_jit_block *block);

/* Goes on if no case matches. */
void emit_cases(struct emitter *e, struct value x, gcc_jit_case **cases, uint32_t count);

void emit_return(struct emitter *e, struct value result);

/* Leaves for `target` if the condition's value is `when`. The odds are those of leaving. */
void emit_branch(struct emitter *e, gcc_jit_block *target, struct value condition, bool when,
                 enum odds odds);

#endif
