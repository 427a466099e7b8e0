/* What the rules know of a project: every access to a variable, with the conditions it runs under.
 *
 * A POU's accesses are numbered in the order they run, and POUs follow one another. */
#ifndef LIBST_LINT_FLOW_H
#define LIBST_LINT_FLOW_H

#include "sema/typed.h"

/* A list of statements: a body, a loop's body, or an arm of an IF or a CASE. Those two always have
 * an ELSE arm, which comes last. */
struct region {
    struct region *outer;
    const struct stmt *owner; /* NULL for a POU's body */
    struct region *arms;      /* all those of the owner */
    uint32_t arm_count, depth;
    bool leaves;   /* it ends with a jump */
    uint32_t mark; /* see region_cover() */
};

/* A condition or a selector that decides whether some code runs. */
struct guard {
    const struct expr *condition;
    const struct guard *next;
};

struct point {
    const struct body *body;
    struct region *region;
    const struct guard *guards;
    uint32_t order;
};

enum access_kind {
    ACCESS_READ = 1,
    ACCESS_WRITE = 2,
    ACCESS_LEND = 4, /* by reference or by address, so it may be read, written or called */
    ACCESS_CALL = 8, /* of an instance, or of one of its methods */
    ACCESS_CHANGE = ACCESS_WRITE | ACCESS_LEND | ACCESS_CALL,
};

struct access {
    struct point site;
    enum access_kind kind;
    const struct expr *place;
    const struct expr *value;        /* that is written, if it is known */
    const struct call *call;         /* that it is the instance or an argument of */
    const struct counting *counting; /* if a FOR writes it */
    bool is_tested;                  /* read by a condition or a comparison */
};

typedef VEC(const struct access *) access_list;
typedef VEC(const struct variable *) variable_set;

struct body {
    struct pou *pou;
    struct region region;
    VEC(struct operation {
        struct point site;
        const struct expr *expr;
    })
    operations;                       /* scalar operations, subscripts and calls */
    VEC(const struct region *) cases; /* the first arm of each */
    uint32_t statements, decisions, nesting;
};

struct flow {
    struct arena *arena;
    struct sema *sema;
    VEC(struct body *) bodies;
    VEC(struct variable *) variables; /* that the user's sources declare, and bare addresses */
    VEC(struct operation) method_calls;
    access_list accesses;
    VEC(access_list) by_variable; /* by id */

    /* Code that could not be analysed may do anything with what it names. */
    struct name_map skipped_names;
    VEC(const struct pou *) unread; /* their bodies are in another language */
    VEC(struct skip {
        const struct pou *pou;
        const st_node *node; /* NULL for a body in another language */
        st_span span;
    })
    skipped;
    uint32_t mark;
    VEC(struct trail_step { const st_node *parent, *child; }) trail; /* see node_around() */
};

/* NOLINTBEGIN(bugprone-macro-parentheses): `item` is being declared. */
#define FOR_EACH(item, vec)                                                                        \
    for (uint32_t item##_at = 0, item##_on = 1; item##_on && item##_at < (vec).count; item##_at++) \
        for (__typeof__(*(vec).items) item = (item##_on = 0, (vec).items[item##_at]); !item##_on;  \
             item##_on = 1)
/* NOLINTEND(bugprone-macro-parentheses) */

/* flow.c */

/* Start from {.arena = ..., .sema = ...}. */
void flow_build(struct flow *flow);

/* The innermost node below `node` that holds the span. */
const st_node *node_around(struct flow *flow, const st_node *node, st_span span);

/* queries.c */

/* Those whose place has the variable anywhere in its path. */
access_list accesses_of(const struct flow *flow, const struct variable *variable);
const struct access *first_access(const struct flow *flow, const struct variable *variable,
                                  unsigned kinds);

/* Whether the variable is global, or belongs to the POU or its block. */
bool pou_can_see(const struct pou *pou, const struct variable *variable);

/* Whether code that the flow lacks may use the variable. */
bool may_be_used_unseen(const struct flow *flow, const struct variable *variable);

/* The last variable in a place's path, or NULL. */
struct variable *place_variable(const struct expr *place);

/* What a place is a part of, or NULL. */
const struct expr *place_holder(const struct expr *place);

/* What a place's path starts from. */
const struct expr *place_base(const struct expr *place);

/* Whether no subscript on its path varies. */
bool place_has_constant_subscripts(const struct expr *place);

bool places_overlap(const struct expr *a, const struct expr *b);

/* Whether constant subscripts or bit numbers keep them apart. */
bool places_differ(const struct expr *a, const struct expr *b);

bool expr_same(const struct expr *a, const struct expr *b);
bool expr_mentions(const struct expr *expr, const struct expr *part);
bool guards_mention(const struct guard *guards, const struct expr *part);

/* Without conversions and run-time checks. */
const struct expr *expr_bare(const struct expr *expr);

/* Both accept NULL. */
bool expr_is_zero(const struct expr *expr);
bool expr_integer(wide_int *out, const struct expr *expr);

/* 'I', 'Q' or 'M' for a variable at an address, even an open one such as %I*; otherwise 0. */
char variable_area(const struct variable *variable);

bool region_is_within(const struct region *region, const struct region *outer);

/* Whether a loop inside `limit` holds both regions. A `limit` of NULL stands for the whole body. */
bool regions_share_loop(const struct region *a, const struct region *b, const struct region *limit);

/* Whether `later` can run after `earlier` in one pass through their body. */
bool site_can_follow(const struct point *earlier, const struct point *later);

/* Whether a POU of the project is called between two points of one body. */
bool calls_between(const struct point *first, const struct point *second);

/* Finds whether something happens on every path. Take a new `mark`, and cover each region that it
 * happens in. A loop counts as running at least once. */
void region_cover(struct region *region, uint32_t mark);
bool region_is_covered(const struct region *region, uint32_t mark);

#endif
