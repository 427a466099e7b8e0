/* The choice of what executes a program. Every engine gives the same results, bit for bit. */
#ifndef LIBST_ENGINE_H
#define LIBST_ENGINE_H

#include <libst/base.h>

ST_BEGIN_DECLS

/* The interpreter, or native code from st-jit. See docs/engines.md. */
typedef enum st_engine {
    ST_ENGINE_AUTO, /* interpret at once, and switch to compiled code if that pays */
    ST_ENGINE_INTERP,
    ST_ENGINE_JIT,
} st_engine;

/* Zeroed options are the defaults. */
typedef struct st_engine_options {
    st_engine engine;
    const char *jit_program;  /* the path of st-jit; NULL to look for it */
    const char *cache_folder; /* NULL for libst's folder under XDG_CACHE_HOME */
} st_engine_options;

/* "auto", "interp" or "jit". */
ST_API const char *st_engine_name(st_engine engine);
/* Reads one of those names, in any case. Anything else is ST_ERROR_NOT_FOUND. */
ST_API st_status st_engine_parse(st_engine *out, const char *name);

ST_END_DECLS

#endif
