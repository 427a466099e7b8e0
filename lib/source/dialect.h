/* A dialect is a table: the extensions a file may use, and the meaning of what vendors differ on.
 * No pass tests which dialect it is in; it reads a field. */
#ifndef LIBST_SOURCE_DIALECT_H
#define LIBST_SOURCE_DIALECT_H

#include <libst/base.h>

#include "base/time_type.h"

enum extension {
#define EXTENSION(name, dialects, description) EXTENSION_##name,
#include "source/extensions.def"
    EXTENSION_COUNT
};

struct dialect {
    st_dialect id;
    const char *name;

    enum time_type times[2][TIME_CLASS_COUNT]; /* the plain types, then the L types */
    uint32_t string_length;                    /* of a STRING declared without one */

    enum scalar_op rounding;     /* from a real to an integer */
    bool real_to_integer_wraps;  /* out of range; otherwise it saturates */
    bool real_bits_transfer;     /* DWORD_TO_REAL and its kin copy bits; otherwise the value */
    bool widens_intermediates;   /* 8- and 16-bit arithmetic is done in 32 bits */
    bool mod_by_zero_faults;     /* otherwise it gives 0 */
    bool real_division_faults;   /* by zero; otherwise it gives an infinity or NaN */
    bool subrange_faults;        /* on storing a value outside the range */
    bool for_rereads_bounds;     /* the end and step are evaluated before every pass */
    bool for_wraps;              /* the counter wraps at its type's limit, and the loop goes on */
    bool bool_widens;            /* BOOL converts implicitly to the bit strings */
    bool skips_idle_operands;    /* AND and OR skip a right operand that has no effects */
    bool selects_lazily;         /* SEL and MUX skip the other inputs even if they have effects */
    bool mux_defaults_to_last;   /* a selector out of range; otherwise it faults */
    bool declared_en_gates;      /* an EN or ENO that a POU declares is the implicit one */
    bool enums_start_at_zero;    /* if 0 is among their values; otherwise at the first value */
    bool time_of_day_wraps;      /* at midnight; otherwise it counts on */
    bool strings_index_bytes;    /* s[0] is the first BYTE; otherwise s[1] is the first CHAR */
    bool negative_literals_wrap; /* into an unsigned integer, with a warning */
    bool bool_from_lowest_bit;   /* of an integer; otherwise from whether it is not zero */
    bool calls_give_everything;  /* a function's call connects every parameter */
    bool warns_as_codesys;       /* of what libst runs and its compilers refuse */
    bool first_output_is_result; /* of a function or method that has no result type */
    bool has_implicit_checks;    /* a project's CheckBounds and CheckDiv functions are called */
    bool methods_are_protected;  /* unless they say otherwise; otherwise they are public */
    bool instances_are_open;     /* anyone may write an instance's internal variables */
    bool addresses_overlap;      /* %QX0.0 is a bit of %QB0; otherwise each is its own variable */
    bool addresses_count_bytes;  /* %MW2 starts at byte 2; otherwise at word 2 */
    bool converts_as_tia;        /* see sema/scl_conversions.c */
    bool failures_clear_eno;     /* those of arithmetic and conversions */
    bool copies_in_outs;         /* elementary ones, in before a call and out after it */
    bool has_variant;            /* with TypeOf, and types' names as values */
    bool mux_has_else;           /* INELSE, and OUTELSE for DEMUX */
    bool has_task_info;          /* a program can ask which task runs it */
};

/* ST_DIALECT_AUTO is decided by `file_name`, which may be NULL. */
const struct dialect *dialect_for(st_dialect dialect, const char *file_name);

bool dialect_allows(const struct dialect *dialect, enum extension extension);

/* A phrase such as "compound assignment", for "... is not part of the iec dialect". */
const char *extension_description(enum extension extension);

/* The first dialect that has the extension. */
const struct dialect *extension_dialect(enum extension extension);

#endif
