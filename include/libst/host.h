/* Functions of the host in place of ST bodies, for plant models and hardware stand-ins.
 *
 * The POU is declared in a source like any other, or is built in. See docs/embedding.md. */
#ifndef LIBST_HOST_H
#define LIBST_HOST_H

#include <libst/sim.h>

ST_BEGIN_DECLS

/* One call. It and the handles that come from `variables` are good until the callback returns. */
typedef struct st_call {
    st_sim *sim;
    const char *pou;

    /* A record of the POU's own variables. A function's result has the function's name. Inputs are
     * constants here. */
    st_var variables;

    uint32_t instance; /* as st_var_instance() gives it; 0 for a FUNCTION or a PROGRAM */
    void *state;       /* of this instance in this simulator; NULL if `state_size` is 0 */

    uint64_t scan;
    int64_t time, cycle;
} st_call;

/* Runs on the thread that runs the simulator. Any status but ST_OK is an ST_FAULT_HOST, with the
 * message in *error, which is never NULL.
 *
 * It may read any variable, write the call's own, and cancel the run. Whatever else would run or
 * change its simulator is ST_ERROR_ARGUMENT. It must not free that, nor leave by a jump. */
typedef st_status st_host_callback(void *context, const st_call *call, st_error *error);

/* What st_project_set_host_function() puts in place of a body. */
typedef struct st_host_function {
    st_host_callback *callback;
    void *context; /* must outlive the project's simulators, which may use it at the same time */

    /* Each instance gets so many zeroed bytes at its first call. They are in no snapshot, and last
     * until the simulator is freed or begins another test. Then `release` is told, unless NULL. */
    size_t state_size;
    void (*release)(void *context, void *state);
} st_host_function;

/* Simulators that are made from now on call `function` instead of the body of `pou`: a FUNCTION,
 * FUNCTION_BLOCK or PROGRAM. Copies both. A NULL function gives the POU its body back. If the
 * project has no such POU by then, st_sim_new() is ST_ERROR_NOT_FOUND. */
ST_API st_status st_project_set_host_function(st_project *project, const char *pou,
                                              const st_host_function *function, st_error *error);

/* As st_sim_find(), st_sim_get() and st_var_write(), with paths among the call's variables. */
ST_API st_status st_call_find(st_var *out, const st_call *call, const char *path, st_error *error);
ST_API st_status st_call_get(st_value *out, const st_call *call, const char *path, st_error *error);
ST_API st_status st_call_set(const st_call *call, const char *path, const st_value *value,
                             st_error *error);

/* The bytes that an ST pointer leads to. Any that no pointer may reach are ST_ERROR_RANGE. Forced
 * bits stay forced. */
ST_API st_status st_call_read_memory(void *out, const st_call *call, uint64_t pointer, size_t size,
                                     st_error *error);
ST_API st_status st_call_write_memory(const st_call *call, uint64_t pointer, const void *bytes,
                                      size_t size, st_error *error);

/* What st_call.instance is in the calls of this instance of a block. 0 for a reference to nothing.
 */
ST_API uint32_t st_var_instance(const st_var *var);

ST_END_DECLS

#endif
