/* The library is loaded from a private copy in memory. So the bytes that run are the ones that were
 * checked, whatever later happens to the cache, and no folder needs to allow execution. */
#include "native/code.h"

#include <dlfcn.h>
#include <errno.h>
#include <math.h>
#include <stdlib.h>

#include "ir/routines.h"

static void begin_fault(struct machine *machine, uint32_t site, uint64_t value)
{
    machine->fault.value = value;
    machine->fault.sites[0] = site;
    machine->fault.depth = 1;
}

static void add_call(struct machine *machine, uint32_t site)
{
    struct machine_fault *fault = &machine->fault;
    if (fault->depth < COUNT_OF(fault->sites))
        fault->sites[fault->depth++] = site;
}

static void fill_host_table(native_function *host)
{
    host[NATIVE_FAULT] = (native_function)begin_fault;
    host[NATIVE_UNWIND] = (native_function)add_call;
    memcpy(host + NATIVE_ROUTINES, routine_table, sizeof routine_table);
#define SCALAR_OP(name, operands)
#define SCALAR_FUNCTION(name, operands, c_function) \
    host[NATIVE_FUNCTIONS + OP_##name] = (native_function)(c_function);
#include "base/scalar_ops.def"
}

static bool is_sealed(struct file_bytes object, struct native_hash key)
{
    if (object.size <= sizeof(struct native_hash))
        return false;
    size_t size = object.size - sizeof(struct native_hash);
    struct native_hash seal = native_seal(key, object.data, size);
    return memcmp(&seal, object.data + size, sizeof seal) == 0;
}

/* dlopen takes two libraries with one path for the same library, and descriptor numbers come round
 * again. So the path also spells the owner's address, in steps that lead nowhere. It names the
 * process by number, since to a debugger /proc/self is the debugger. */
static bool unique_path(char out[PATH_MAX], int file, const struct code *owner)
{
    char folder[PATH_MAX];
    char steps[sizeof(uintptr_t) * CHAR_BIT * 2 + 1];
    size_t length = 0;
    for (uintptr_t bits = (uintptr_t)owner; bits != 0; bits >>= 1) {
        steps[length++] = '/';
        if (bits & 1)
            steps[length++] = '.';
    }
    steps[length] = '\0';
    return realpath("/proc/self/fd", folder) && files_path(out, "%s%s/%d", folder, steps, file);
}

static st_status open_library(struct code *code, const char *path, st_error *error)
{
    errno = 0;
    code->library = dlopen(path, RTLD_NOW | RTLD_LOCAL);
    void *entry = code->library ? dlsym(code->library, NATIVE_ENTRY) : NULL;
    if (!entry) {
        bool lacks_memory = errno == ENOMEM;
        const char *reason = dlerror();
        if (strncmp(reason, path, strlen(path)) == 0)
            reason += strlen(path) + strspn(reason + strlen(path), ": ");
        error_set(error, ST_ERROR_ENGINE, "cannot load the compiled code: %s", reason);
        code_unload(code);
        /* The second call frees the message of the first. */
        (void)dlerror();
        return lacks_memory ? error_no_memory(error) : ST_ERROR_ENGINE;
    }
    code->entry = (native_entry)entry;
    fill_host_table(code->host);
    return ST_OK;
}

st_status code_load(struct code *code, struct file_bytes object, struct native_hash key,
                    st_error *error)
{
    if (!is_sealed(object, key))
        return error_set(error, ST_ERROR_ENGINE, "the output of st-jit is damaged");
    char path[PATH_MAX];
    st_status status = ST_OK;
    int file = files_in_memory("st-jit code");
    if (file < 0 || !files_append(file, object.data, object.size))
        status = files_error(error, "load", "the compiled code");
    else if (!unique_path(path, file, code))
        status = files_error(error, "load the compiled code through", "/proc/self/fd");
    else
        status = open_library(code, path, error);
    files_close(file);
    return status;
}

void code_unload(struct code *code)
{
    if (code->library)
        dlclose(code->library);
    code->library = NULL;
    code->entry = NULL;
}
