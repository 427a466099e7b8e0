/* Getting compiled code for a module: from the cache, or from st-jit. The steps are separate so
 * that the caller decides when each is worth its cost. */
#ifndef LIBST_NATIVE_NATIVE_H
#define LIBST_NATIVE_NATIVE_H

#include <libst/engine.h>

#include "native/code.h"

/* Zeroed but for the first two members, which are borrowed, it has done nothing yet. */
struct native {
    const struct ir_module *module;
    const st_engine_options *options;

    char *compiler;
    struct native_hash key;
    struct job *job; /* while st-jit runs */
    bool has_claim;
    int claim;
    struct code code;
};

/* The first step. A miss is ST_OK too: see native_is_loaded. */
st_status native_look_up(struct native *native, st_error *error);

/* Whether nobody else who shares the cache is compiling the module. If so it looks there again,
 * since somebody may have just finished. */
bool native_claim(struct native *native);

/* Starts st-jit and returns. */
st_status native_compile(struct native *native, st_error *error);

/* Whether native_finish would return at once. */
bool native_has_compiled(struct native *native);

/* Waits for st-jit, loads its code and keeps a copy in the cache. */
st_status native_finish(struct native *native, st_error *error);

/* Stops st-jit if it is running, and unloads the code. */
void native_release(struct native *native);

static inline bool native_is_loaded(const struct native *native)
{
    return native->code.entry != NULL;
}

#endif
