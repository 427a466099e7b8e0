/* One scan as formulas: the transition system that every proof method works on.
 *
 * Terms are scalar operations on variables and constants. Equal terms are the same number, operands
 * come before their users, and the arrays hold no pointers or padding, so st-solve gets them as
 * they are. */
#ifndef LIBST_PROVE_SYSTEM_H
#define LIBST_PROVE_SYSTEM_H

#include "base/arena.h"
#include "base/scalar.h"

typedef uint32_t term;

enum { TERM_NONE, TERM_FALSE, TERM_TRUE };

/* Values below SCALAR_OP_COUNT are an enum scalar_op. Of the comparisons only EQ, LT and the LE of
 * floats occur, none on BOOL, and an integer constant stands on the right. */
enum term_op {
    TERM_CONST = SCALAR_OP_COUNT,
    TERM_VARIABLE,

    /* A timer's start: operands[0] - operands[1] * operands[2], or now, age and cycle. It does not
     * outlive system_reduce(). */
    TERM_STAMP,

    /* No value of its own: `meaning` remembers bit number `bits` of operands[0]. */
    TERM_BIT,
};

struct term_node {
    uint16_t op;
    uint8_t type;
    bool wraps;       /* the mathematical result may not fit the type */
    uint16_t choices; /* if it only selects among constants, how many; otherwise 0 */
    bool holds_stamp; /* it selects among values of which one is a stamp */
    uint8_t unused;
    term operands[3];
    term meaning;
    uint64_t depth;
    uint64_t bits;      /* of a constant, or a variable's number */
    wide_int low, high; /* bounds on an integer's value */
};

enum var_kind {
    VAR_STATE,
    VAR_CLOCK,  /* S64 scans since some moment; it is `next` + 1 in the next scan */
    VAR_INPUT,  /* free in every scan */
    VAR_UNSURE, /* stands for a result that has no formula; free in every scan too */
};

enum { CLOCK_FLAG_COUNT = 4 };

struct system_var {
    enum var_kind kind;
    term self, next;
    uint32_t source; /* the rig's number of an input, or the routine behind an unsure value */
    uint64_t initial;
    bool is_timed; /* a state whose value is worked out from a clock, such as an ET */
    uint8_t unused[7];

    /* A clock's neighbours in its timer, which may tell when nothing looks at it. */
    term flags[CLOCK_FLAG_COUNT];
};

/* The three are BOOL terms about one scan. The last two count only in a scan that is allowed. */
struct system_roots {
    term allowed;
    term bad;   /* the scan is what the question looks for */
    term doubt; /* the formulas cannot tell, as when a loop goes on for longer than they do */
};

struct system {
    struct arena *arena;
    VEC(struct term_node) nodes;
    VEC(struct system_var) vars;
    struct system_roots roots;

    term *table;
    uint32_t table_size;
};

void system_init(struct system *s, struct arena *arena);

static inline const struct term_node *term_at(const struct system *s, term t)
{
    return &s->nodes.items[t];
}

static inline enum scalar_type term_type(const struct system *s, term t)
{
    return (enum scalar_type)term_at(s, t)->type;
}

static inline bool term_is_const(const struct system *s, term t)
{
    return term_at(s, t)->op == TERM_CONST;
}

/* NULL unless the term is a variable. */
static inline struct system_var *term_var(const struct system *s, term t)
{
    return term_at(s, t)->op == TERM_VARIABLE ? &s->vars.items[term_at(s, t)->bits] : NULL;
}

static inline bool var_persists(const struct system_var *var)
{
    return var->kind <= VAR_CLOCK;
}

/* term.c */

term term_const(struct system *s, enum scalar_type type, uint64_t bits);

/* An integer variable is known to stay between the bounds. */
term term_bounded_variable(struct system *s, struct system_var var, enum scalar_type type,
                           wide_int low, wide_int high);
term term_variable(struct system *s, struct system_var var, enum scalar_type type);

/* Makes the term exactly as given. One whose bounds leave one value is that constant. */
term term_intern(struct system *s, struct term_node node);

/* fold.c: these simplify. Absent operands are TERM_NONE. */

term term_apply(struct system *s, uint32_t op, enum scalar_type type, term x, term y, term z);

/* The result has x's type, or is a BOOL for a comparison. */
term term_binary(struct system *s, enum scalar_op op, term x, term y);
term term_binary_const(struct system *s, enum scalar_op op, term x, uint64_t y);
term term_convert(struct system *s, enum scalar_type type, term x);
term term_select(struct system *s, term condition, term x, term y);
term term_not(struct system *s, term x);
term term_and(struct system *s, term x, term y);
term term_or(struct system *s, term x, term y);

/* Equal, or both NaN. */
term term_same(struct system *s, term x, term y);

/* fold_compare.c */
term term_compare(struct system *s, enum scalar_op op, term x, term y);

/* Whether t is *base times a positive *factor, without wrapping. */
bool term_is_scaled(term *base, wide_int *factor, const struct system *s, term t);

/* reduce.c */

/* Copies what the roots depend on into `out`, with one variable for several that always have the
 * same value. Of `out` only the arena is set beforehand. Both that and `scratch` are reset. */
void system_reduce(struct system *out, const struct system *s, struct system_roots roots,
                   struct arena *scratch);

/* Works out every term from the values that `values` has for the variables' own terms. */
void system_evaluate(uint64_t *values, const struct system *s);

/* flow.c */

/* Where a variable's value goes. */
struct flow {
    VEC(term) tests;     /* the comparisons of it, or of a copy, with a constant; MIN and MAX too */
    bool is_tested_only; /* nothing else is done with it */
};

struct flow system_follow(const struct system *s, const struct system_var *var,
                          struct arena *arena);

/* The constant of one of those tests. */
const struct term_node *flow_constant(const struct system *s, term test);

#endif
