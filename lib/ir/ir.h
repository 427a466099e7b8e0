/* The IR: what every engine translates, with nothing of ST left in it.
 *
 * A module is a few flat arrays without pointers, so it can be hashed and sent as it is. A function
 * is a list of statements over typed registers and the image, the one byte array that holds all
 * program state. Expressions are trees that cannot fault and change nothing; a node used twice is
 * evaluated twice. Everything that can go wrong is a CHECK or a TICK, so the order of faults and
 * the image at a fault are the same on every engine.
 *
 * Addresses are U32 offsets into the image. Lowering guarantees that every access stays inside it,
 * by construction or by an earlier CHECK, so engines check nothing of their own. An operand of
 * SELECT is safe to evaluate whether or not it is chosen. So is a LOAD without an index or a base,
 * or whose base is a parameter that is never set. A register is set before it is read. */
#ifndef LIBST_IR_IR_H
#define LIBST_IR_IR_H

#include <libst/base.h>

#include "base/arena.h"
#include "base/scalar.h"

/* An index into the module's expressions. Operands come before their users. */
typedef uint32_t ir_ref;

/* No expression, register or site. */
#define IR_NONE UINT32_MAX

enum {
    IR_MAX_EXPR_DEPTH = 48,
    IR_MAX_CALL_DEPTH = 1536, /* lowering makes deeper recursion fault before it gets there */
};

/* Values below SCALAR_OP_COUNT are an enum scalar_op on operands[0..2]. */
enum ir_expr_op {
    IR_CONST = SCALAR_OP_COUNT,
    IR_REGISTER,
    IR_LOAD,

    /* The clock is an S64 count of nanoseconds that stands still within a scan. Timers have their
     * own operations so that their deadlines can be told from other looks at the clock. */
    IR_CLOCK,         /* S64: now */
    IR_TIMER_START,   /* S64: now */
    IR_TIMER_ELAPSED, /* S64: now - operands[0] */
    IR_TIMER_REACHED, /* BOOL: now - operands[0] >= operands[1], both S64 */
};

/* The address base + offset + index, a sum that never wraps. */
struct ir_place {
    ir_ref base; /* a U32 REGISTER, or IR_NONE */
    uint32_t offset;
    ir_ref index; /* a U32 count of bytes, or IR_NONE */

    /* With an index, or as a block whose size is no constant, the access stays within `extent`
     * bytes from base + offset, which tells what it cannot alias. 0 when that is not known. */
    uint32_t extent;
};

struct ir_expr {
    uint16_t op;   /* enum scalar_op or enum ir_expr_op */
    uint16_t type; /* enum scalar_type */
    uint32_t depth;
    union {
        ir_ref operands[4];
        uint64_t bits;         /* IR_CONST, in the form of base/scalar.h */
        uint32_t reg;          /* IR_REGISTER */
        struct ir_place place; /* IR_LOAD; it may be unaligned, and a BOOL is byte != 0 */
    };
};

/* The fields each statement uses are given as a, b, c. The others are 0. */
enum ir_stmt_op {
    IR_SET, /* register a = expression b */

    /* The place of IR_LOAD expression a = expression b, of that load's type. If c is not 0, this is
     * the first zero of a STRING. Then c is a hint: an IR_LOAD of the same byte, with the string's
     * length for its index and the string's size for its extent. */
    IR_STORE,

    /* Their places are those of U8 IR_LOAD expressions, and their sizes U32 expressions. */
    IR_COPY,  /* to a, from b, c bytes; the two may overlap */
    IR_CLEAR, /* at a, b bytes */

    IR_LABEL,       /* label a, numbered within the function */
    IR_JUMP,        /* to label a */
    IR_JUMP_IF,     /* to label a, if BOOL expression b holds */
    IR_JUMP_UNLESS, /* to label a, unless BOOL expression b holds */
    IR_SWITCH,      /* on integer expression a, over c cases from cases[b]; no match goes on */

    /* Register a (or IR_NONE) = function or routine b, on the expressions from arguments[c]. */
    IR_CALL,
    IR_ROUTINE,
    IR_RETURN, /* expression a, or IR_NONE. Every function ends with one. */

    /* Faults at its site unless BOOL expression a holds. Integer expression b (or IR_NONE) is the
     * offending value, evaluated only then. */
    IR_CHECK,

    /* The runaway guard. A scan starts with `fuel` at its budget, and grace is budget / 16. A loop
     * has grace to finish in, so that the fault names the loop that does not end and not a short
     * one inside it. */
    IR_LOOP_FLOOR, /* S64 register a = min(0, fuel - grace) */
    IR_TICK,       /* fuel -= a; faults if fuel < register b, or < -2 * grace for IR_NONE */
};

struct ir_stmt {
    uint32_t op; /* enum ir_stmt_op */
    uint32_t a, b, c;
    uint32_t site; /* for CHECK, TICK and CALL: an index that the engine reports back */
};

/* Bounds are inclusive and in the form of base/scalar.h. A switch's cases are sorted, as its type
 * orders them, and do not overlap. */
struct ir_case {
    uint64_t low, high;
    uint32_t label, unused;
};

/* Registers are numbered within the function, parameters first. */
struct ir_function {
    uint32_t first_stmt, stmt_count;
    uint32_t first_register, register_count; /* in the module's register_types */
    uint32_t parameter_count;
    uint32_t label_count;
    uint32_t result; /* enum scalar_type */
};

enum ir_routine {
#define IR_ROUTINE(name, result, ...) ROUTINE_##name,
#include "ir/routines.def"
    ROUTINE_COUNT
};

struct ir_module {
    VEC(struct ir_function) functions;
    VEC(struct ir_stmt) stmts;
    VEC(struct ir_expr) exprs;
    VEC(ir_ref) arguments;
    VEC(struct ir_case) cases;
    VEC(uint8_t) register_types;

    /* Functions without parameters or result: one runs once on the fresh image, one every scan. */
    uint32_t start, scan;

    uint32_t image_size;

    /* The program can read a real's bytes, so a STORE of any NaN writes the canonical one. */
    bool canonical_stores;
};

#endif
