/* Bodies as the analyzer understands them. Every conversion, rounding and run-time check is spelt
 * out in scalar operations, so that lowering decides nothing about meaning. Operands are evaluated
 * in order. */
#ifndef LIBST_SEMA_TYPED_H
#define LIBST_SEMA_TYPED_H

#include "sema/model.h"

enum expr_kind {
    EXPR_ERROR,
    EXPR_SYMBOL,   /* a namespace, type or POU on the way to something else; never in a body */
    EXPR_PROPERTY, /* `symbol` of operand 0, if any, about to be assigned; never in a body */
    EXPR_CONSTANT, /* `bits`; `whole` or `real` while its type is a literal's */
    EXPR_TEXT,

    /* Places */
    EXPR_VARIABLE,
    EXPR_FIELD,     /* `variable` of operand 0 */
    EXPR_ELEMENT,   /* of operand 0, at the other operands */
    EXPR_CHARACTER, /* of string operand 0, at operand 1, counted from `first` */
    EXPR_PART,      /* the bits of operand 0 from `first` up */
    EXPR_DEREF,

    EXPR_OP,      /* `op` is a scalar operation */
    EXPR_CLOCK,   /* `op` is an enum clock_op */
    EXPR_TEXT_OP, /* `op` is an enum text_op */
    EXPR_CHECK,   /* `op` is an enum check; the value is operand 0 */
    EXPR_CHOICE,  /* operand 0 picks one of the others, from 0, and only that one is evaluated */
    EXPR_ADDRESS,
    EXPR_BOUND, /* word `first` of what by-reference operand 0 carries: bounds, or a capacity */

    /* A value used twice: SAVE keeps operand 0, and SAVED gives what `saved` kept. A SAVED of an
     * ASSIGN is the present value of its target. */
    EXPR_SAVE,
    EXPR_SAVED,

    EXPR_ASSIGN,   /* operand 0 := operand 1; its value is the new value */
    EXPR_SEQUENCE, /* every operand; its value is the last */
    EXPR_CALL,
    EXPR_OUTPUT, /* `variable` of the call whose outputs are being assigned */

    /* A standard function called with EN or ENO: operand 1 if operand 0 holds and its own checks
     * pass, otherwise zero. Operand 2, if any, is the ENO assignment, with a SAVED of this node. */
    EXPR_ENABLED,

    /* Applies `initial` to operand 0, or to a temporary, which is the value. `op` tells whether the
     * place first takes its type's own initial value. */
    EXPR_COMPOSE,
    EXPR_SUBJECT, /* the place that the action of an initial value is applied to */

    EXPR_IS_A,  /* whether operand 0 is the address of a `record`, or of one of its heirs */
    EXPR_FAULT, /* stops the run with `message`, unless any operand holds; `op` is an enum failure
                 */

    /* Puts the value at address operand 1, of the described type operand 0, into the S7 bytes at
     * address operand 2. With `op`, the other way round. */
    EXPR_SERIALISE,
};

enum failure { FAILURE_MISSING_BODY, FAILURE_REFUSED, FAILURE_ASSERTION };

enum clock_op { CLOCK_NOW, CLOCK_START, CLOCK_ELAPSED, CLOCK_REACHED, CLOCK_CYCLE, CLOCK_PERIOD };

/* Positions and lengths are DINTs; positions count from 1. */
enum text_op {
    TEXT_CONCAT,
    TEXT_HEAD,   /* (text, length) */
    TEXT_TAIL,   /* (text, length) */
    TEXT_MIDDLE, /* (text, length, position) */
    TEXT_SPLICE, /* (text, insertion, length, position); replaces that window, or inserts there */
    TEXT_FROM_CHARACTER,
    TEXT_RECODE, /* between STRING and WSTRING */
    TEXT_WRITE,  /* a number or a time, as a STRING */
    TEXT_READ,   /* a BOOL, number or time, from a STRING */
    TEXT_FIRST_CHARACTER,
    TEXT_LENGTH,
    TEXT_FIND,
    TEXT_COMPARE,
};

enum check {
    CHECK_DIVISOR,
    CHECK_SUBRANGE, /* of the node's type */
    CHECK_SELECTOR, /* at least 0 and below `first` */
};

struct expr {
    uint8_t kind;
    uint8_t op;

    bool has_effects : 1;
    bool can_fault : 1;
    bool adapts : 1;  /* its type is only a default, so it converts without complaint */
    bool widened : 1; /* a narrowing of operand 0 that wider contexts undo */
    bool is_mask : 1; /* an integer literal made by NOT, which takes any width */
    bool reads_target : 1;
    bool is_changed : 1;   /* an overlay that may be written here */
    bool is_super : 1;     /* the instance as its base class, whose methods are not overridden */
    bool is_read_only : 1; /* a global, named through a VAR_EXTERNAL CONSTANT */

    uint16_t height; /* bounded, so that lowering may recurse */
    uint32_t count;
    st_span span;
    uint32_t lowered; /* lowering's note on a node that a SAVED refers to */
    const struct type *type;
    union {
        uint64_t bits;
        wide_int whole;
        double real;
        const uint8_t *text; /* type->count characters */
        uint32_t first;
        struct symbol *symbol;
        struct variable *variable;
        struct call *call;
        struct expr *saved;
        const struct initial *initial;
        const struct record *record;
        const char *message;
    };
    struct expr *operands[];
};

struct argument {
    struct variable *parameter;

    /* An input's value, the place given to a by-reference parameter, or an output's ASSIGN. */
    struct expr *value;
};

struct call {
    struct pou *callee;
    struct pou *dispatcher; /* if the instance's class decides what is called */
    struct expr *instance;
    struct expr *enable;
    struct argument *inputs, *outputs; /* as written; by-reference parameters are inputs */
    uint32_t input_count, output_count;
    struct expr *eno;             /* an ASSIGN of the callee's ENO output */
    const struct variable *value; /* the output that stands for the result which the callee lacks */
    bool is_left_out;             /* only the outputs of the block are assigned */
};

/* An initial value: one expression, or values for some parts of an array or a record. The other
 * parts keep their type's. A part with neither a field nor elements is the whole again. */
struct initial {
    struct expr *value;
    VEC(struct initial_part {
        struct variable *field;
        uint32_t first, count; /* elements, in row-major order */
        const struct initial *initial;
    })
    parts;
    struct expr *action; /* a call on the SUBJECT */
    const struct initial *before, *after;
    bool replaces;    /* an array's list: the other elements start as their type does */
    bool is_computed; /* it has an action, or some value in it is not a constant */
};

enum stmt_kind {
    STMT_EVALUATE,
    STMT_IF,
    STMT_CASE,
    STMT_FOR,
    STMT_WHILE,
    STMT_REPEAT,
    STMT_EXIT,
    STMT_CONTINUE,
    STMT_RETURN,
    STMT_GOTO,
    STMT_LABEL,
};

/* A branch of an IF, or an arm of a CASE. An ELSE is the statement's `body`. */
struct branch {
    struct expr *condition;
    struct stmt *body;
    struct branch *next;
};

struct case_range {
    wide_int low, high;
    uint32_t arm;
    st_span span;
};

struct counting {
    struct expr *counter, *start, *end, *step; /* the step is signed, or has the counter's type */
    bool rereads, wraps;
    bool leaves_early; /* the body has an EXIT, a RETURN or a GOTO */
    bool is_disturbed; /* the body assigns the counter */
};

struct stmt {
    enum stmt_kind kind;
    st_span span;
    bool is_written; /* in the source, and not made up */
    struct stmt *next;
    struct expr *value; /* evaluated, selected on, or the loop's condition */
    struct stmt *body;
    union {
        struct {
            struct branch *branches;
            struct case_range *ranges; /* sorted */
            uint32_t range_count;
        };
        struct counting *counting;
        struct stmt *target; /* of a GOTO */
        uint32_t lowered;    /* lowering's note on a LABEL */
    };
};

/* The row-major number of an ELEMENT whose indices are constants, or -1. */
int64_t element_number(const struct expr *element);

/* What is left without the fields, elements, characters and bits that are selected from it. */
static inline struct expr *expr_base(const struct expr *expr)
{
    while (expr->kind >= EXPR_FIELD && expr->kind <= EXPR_PART)
        expr = expr->operands[0];
    return (struct expr *)expr;
}

/* Whether it is the place of its `variable`. */
static inline bool expr_is_named(const struct expr *expr)
{
    return expr->kind == EXPR_VARIABLE || expr->kind == EXPR_FIELD;
}

static inline bool expr_is_place(const struct expr *expr)
{
    expr = expr_base(expr);
    return expr->kind == EXPR_VARIABLE || expr->kind == EXPR_DEREF;
}

/* The variable that a place is part of; NULL behind a pointer or in a call's result. */
static inline struct variable *expr_root(const struct expr *expr)
{
    expr = expr_base(expr);
    return expr->kind == EXPR_VARIABLE ? expr->variable : NULL;
}

#endif
