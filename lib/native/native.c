#include "native/native.h"

#include <stdlib.h>

#include "native/cache.h"
#include "native/job.h"
#include "native/locate.h"
#include "native/request.h"

/* An entry that does not load is a miss, and the next compile replaces it. */
static void load_from_cache(struct native *native)
{
    struct file_bytes object;
    if (cache_read(&object, native->options->cache_folder, native->key)) {
        (void)code_load(&native->code, object, native->key, NULL);
        free(object.data);
    }
}

static void drop_claim(struct native *native)
{
    if (native->has_claim)
        files_close(native->claim);
    native->has_claim = false;
}

st_status native_look_up(struct native *native, st_error *error)
{
    char compiler[PATH_MAX];
    st_status status =
        locate_program(compiler, &compiler_program, native->options->jit_program, error);
    if (status != ST_OK)
        return status;
    native->compiler = strdup(compiler);
    if (!native->compiler)
        return error_no_memory(error);
    native->key = request_key(native->module, compiler);
    load_from_cache(native);
    return ST_OK;
}

bool native_claim(struct native *native)
{
    native->has_claim = cache_claim(&native->claim, native->options->cache_folder, native->key);
    if (!native->has_claim)
        return false;
    load_from_cache(native);
    if (native_is_loaded(native))
        drop_claim(native);
    return true;
}

st_status native_compile(struct native *native, st_error *error)
{
    st_status status =
        job_start(&native->job, native->compiler, native->module, native->key, error);
    if (status != ST_OK)
        drop_claim(native);
    return status;
}

bool native_has_compiled(struct native *native)
{
    return job_has_ended(native->job);
}

st_status native_finish(struct native *native, st_error *error)
{
    struct file_bytes object;
    st_status status = job_finish(&object, native->job, error);
    job_free(native->job);
    native->job = NULL;
    if (status == ST_OK)
        status = code_load(&native->code, object, native->key, error);
    if (status == ST_OK)
        cache_write(native->options->cache_folder, native->key, object);
    free(object.data);
    drop_claim(native);
    return status;
}

void native_release(struct native *native)
{
    job_free(native->job);
    drop_claim(native);
    code_unload(&native->code);
    free(native->compiler);
}
