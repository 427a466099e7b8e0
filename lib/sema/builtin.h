/* The standard functions that the analyzer expands itself, because they take any of many types. */
#ifndef LIBST_SEMA_BUILTIN_H
#define LIBST_SEMA_BUILTIN_H

#include "sema/checker.h"

/* A call with its arguments in the order of the parameters. */
struct builtin_call {
    struct checker *c;
    struct name name;
    st_span span;
    int detail; /* from the function's row */
    const struct type *hint;
    const st_node **arguments;
    uint32_t count;
    const st_node *otherwise; /* SCL's INELSE or OUTELSE, which is also the last argument */

    /* The types in a name such as INT_TO_REAL or ADD_INT. */
    const struct type *from, *to;
};

#define BUILTIN(name, parameters, handler, detail, availability) \
    struct expr *builtin_##handler(struct builtin_call *call);
#include "sema/builtins.def"

struct expr *builtin_convert(struct builtin_call *call);

/* The details of builtin_convert. */
enum conversion { CONVERT_VALUE, CONVERT_TRUNCATING, CONVERT_FROM_BCD, CONVERT_TO_BCD };

/* Argument `index` as a value, and of type `from` if the function's name has one. */
struct expr *builtin_argument(struct builtin_call *call, uint32_t index, const struct type *hint);
struct expr *builtin_reject(struct builtin_call *call, const struct expr *argument,
                            const char *wanted);

#endif
