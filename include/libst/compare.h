/* Comparing two traces, A and B: whether they are equal, where they part, and a score.
 * docs/traces.md gives the rules and the score's formula. */
#ifndef LIBST_COMPARE_H
#define LIBST_COMPARE_H

#include <libst/trace.h>

ST_BEGIN_DECLS

/* Pairs two signals that have different names. */
typedef struct st_signal_map {
    const char *name_a, *name_b;
} st_signal_map;

/* Zeroed options compare every signal exactly. A name ignores case, and also stands for everything
 * inside it: `pump` covers pump.run and pump[2].t.Q. */
typedef struct st_compare_options {
    const char *const *signals; /* compare only these, named as in either trace */
    size_t signal_count;
    const st_signal_map *maps; /* what A calls name_a, B calls name_b */
    size_t map_count;

    /* Numbers match if |a - b| <= absolute + relative * max(|a|, |b|). `relative` is below 1. */
    double absolute, relative;
    int64_t time_tolerance; /* by how many nanoseconds values that are times may differ */
    int64_t skew;           /* how many nanoseconds earlier or later a value may appear */
} st_compare_options;

/* How a signal differs between the traces. */
typedef enum st_difference {
    ST_DIFFERENCE_NONE,
    ST_DIFFERENCE_VALUE,
    ST_DIFFERENCE_MISSING, /* one trace lacks the signal */
    ST_DIFFERENCE_LENGTH,  /* it matches until the shorter trace ends */
    ST_DIFFERENCE_EMPTY,   /* a trace holds nothing to compare */
} st_difference;

/* The comparison of one signal. Times are nanoseconds. */
typedef struct st_signal_result {
    const char *name_a, *name_b; /* NULL where it is missing */
    st_difference difference;    /* the first one */
    int64_t time;                /* of that difference */
    st_value a, b;               /* at that time, for ST_DIFFERENCE_VALUE */
    uint64_t stretches;          /* how often the values part */
    int64_t time_apart;          /* and for how long in all */
    double score;
} st_signal_result;

/* The result of st_trace_compare(). */
typedef struct st_comparison {
    bool equal;
    double score;          /* from 0 to 1, and 1 only if equal */
    bool same_length;      /* if not, st_trace_end() tells which is shorter */
    bool empty_a, empty_b; /* no scan, or no value among the compared signals */
    size_t signal_count, different_count;
    const st_signal_result *signals; /* those of A in order, then those that only B has */
} st_comparison;

/* The result borrows names and values from the traces. Release it with st_comparison_free().
 * NULL options mean defaults. A chosen name that neither trace has, or a mapped one that A lacks,
 * is ST_ERROR_NOT_FOUND. */
ST_API st_status st_trace_compare(st_comparison **out, const st_trace *a, const st_trace *b,
                                  const st_compare_options *options, st_error *error);
ST_API void st_comparison_free(st_comparison *comparison);

/* "none", "value", "missing", "length" or "empty". */
ST_API const char *st_difference_name(st_difference difference);

ST_END_DECLS

#endif
