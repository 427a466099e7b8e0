/* What libst and st-jit agree on: the request, the object that answers it, and how compiled code
 * and its host call each other.
 *
 *     st-jit SCRATCH_FOLDER < request > object 2> messages 3<> lifeline
 *
 * A request is a header followed by the module's arrays. An object is a shared library followed by
 * a seal. When the other end of the lifeline closes, st-jit stops and leaves nothing behind. */
#ifndef LIBST_NATIVE_ABI_H
#define LIBST_NATIVE_ABI_H

#include "ir/machine.h"

/* Raise it with any change to this file, to the IR's meaning or to struct machine. */
enum { NATIVE_ABI_REVISION = 7 };

struct native_hash {
    uint64_t low, high;
};

/* The module's arrays, in the order they are sent. */
#define NATIVE_MODULE_ARRAYS(X) \
    X(functions) X(stmts) X(exprs) X(arguments) X(cases) X(register_types)

/* It has no padding, since it is hashed. */
struct native_header {
    uint64_t abi;           /* native_abi() of the sender */
    struct native_hash key; /* of the rest of the request and of the compiler */
#define COUNT_FIELD(array) uint32_t array;
    NATIVE_MODULE_ARRAYS(COUNT_FIELD)
#undef COUNT_FIELD
    uint32_t start, scan, image_size, canonical_stores;
};

/* Differs between builds that cannot work together. */
uint64_t native_abi(void);

/* Shows that a library is whole, and is the answer to the request with this key. */
struct native_hash native_seal(struct native_hash key, const void *library, size_t size);

/* The host's functions, as one table. */
enum native_slot {
    NATIVE_FAULT,    /* void (struct machine *, uint32_t site, uint64_t value): begins a fault */
    NATIVE_UNWIND,   /* void (struct machine *, uint32_t site): adds a call to its chain */
    NATIVE_ROUTINES, /* plus an enum ir_routine */
    NATIVE_FUNCTIONS = NATIVE_ROUTINES + ROUTINE_COUNT, /* plus the op of a SCALAR_FUNCTION */
    NATIVE_SLOT_COUNT = NATIVE_FUNCTIONS + SCALAR_OP_COUNT
};
typedef void (*native_function)(void);

/* The library's one export, which does as engine_run. It keeps working values in its own statics,
 * where no store to the image can reach them, so each engine loads a copy of its own. */
#define NATIVE_ENTRY "st_run_scans"
typedef bool (*native_entry)(struct machine *machine, uint64_t scans, const native_function *host);

#endif
