/* From the bytes of a request to the bytes of an object, and the flags that GCC runs with. */
#include "compile.h"

#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "ir/verify.h"
#include "native/files.h"
#include "translate.h"

/* These keep the IR's meaning, or make up the library's form. Without -frounding-math, GCC 12 turns
 * 0.0 - x into -x for an x that comes from an integer, and so gives -0.0. */
static const char *const required_flags[] = {
    "-fwrapv",         "-ffp-contract=off",           "-frounding-math", "-fno-strict-aliasing",
    "-fno-math-errno", "-fno-semantic-interposition", "-fno-plt",        "-fno-inline",
};

/* -O2 takes a third longer and gains nothing. */
static const char *const speed_flags[] = {
    "-O1",
    "-ftree-vrp",
    "-ftree-pre",
    "-falign-loops=32",
    "--param=builtin-expect-probability=100",

    /* Only the shortest loops are unrolled, and only long ones go a vector at a time. Those between
     * often read a ring buffer just after a store to it, and would stall either way. */
    "-fpeel-loops",
    "--param=max-completely-peel-times=4",
    "-ftree-loop-vectorize",
    "-fvect-cost-model=cheap",
    "--param=min-vect-loop-bound=5",

    /* These find nothing in code over one array of bytes. */
    "-fno-tree-pta",
    "-fno-tree-sra",
    "-fno-tree-slsr",
    "-fno-dse",
    "-fno-ipa-modref",
    "-fno-ipa-pure-const",
    "-fno-ipa-reference",
    "-fno-ipa-profile",
};

static const char *const link_flags[] = {"-nostdlib", "-Wl,--build-id=none"};

struct reader {
    struct arena *arena;
    const uint8_t *next;
    size_t left;
};

/* NULL if the request ends first. */
static void *take(struct reader *reader, size_t size)
{
    if (size > reader->left)
        return NULL;
    void *copy = arena_copy(reader->arena, reader->next, size);
    reader->next += size;
    reader->left -= size;
    return copy;
}

static st_status parse_request(struct ir_module *module, struct native_hash *key,
                               struct reader *reader, st_error *error)
{
    const struct native_header *header = take(reader, sizeof *header);
    if (!header || header->abi != native_abi())
        return error_set(error, ST_ERROR_FORMAT, "it belongs to another version of libst");
    *key = header->key;
    *module = (struct ir_module){.start = header->start,
                                 .scan = header->scan,
                                 .image_size = header->image_size,
                                 .canonical_stores = header->canonical_stores != 0};
    bool whole = true;
#define TAKE_ARRAY(array)                                                            \
    module->array.count = module->array.capacity = header->array;                    \
    module->array.items = take(reader, header->array * sizeof *module->array.items); \
    whole = whole && module->array.items;
    NATIVE_MODULE_ARRAYS(TAKE_ARRAY)
    if (!whole || reader->left > 0)
        return error_set(error, ST_ERROR_FORMAT, "the request has the wrong size");
    return ir_verify(module, error);
}

static st_status read_request(struct ir_module *module, struct native_hash *key,
                              struct arena *arena, st_error *error)
{
    struct file_bytes request;
    if (!files_read(&request, STDIN_FILENO))
        return files_error(error, "read", "the request");
    struct reader reader = {arena, request.data, request.size};
    st_status status = parse_request(module, key, &reader, error);
    free(request.data);
    return status;
}

static void set_options(gcc_jit_context *gcc)
{
    gcc_jit_context_set_bool_allow_unreachable_blocks(gcc, true);
    gcc_jit_context_set_str_option(gcc, GCC_JIT_STR_OPTION_PROGNAME, "libgccjit");
    for (size_t i = 0; i < COUNT_OF(required_flags); i++)
        gcc_jit_context_add_command_line_option(gcc, required_flags[i]);
    for (size_t i = 0; i < COUNT_OF(speed_flags); i++)
        gcc_jit_context_add_command_line_option(gcc, speed_flags[i]);
    for (size_t i = 0; i < COUNT_OF(link_flags); i++)
        gcc_jit_context_add_driver_option(gcc, link_flags[i]);
}

static st_status write_object(const char *library_path, struct native_hash key, st_error *error)
{
    struct file_bytes library;
    int file = open(library_path, O_RDONLY);
    bool found = file >= 0 && files_read(&library, file);
    files_close(file);
    if (!found)
        return files_error(error, "read", library_path);
    struct native_hash seal = native_seal(key, library.data, library.size);
    bool written = files_append(STDOUT_FILENO, library.data, library.size) &&
                   files_append(STDOUT_FILENO, &seal, sizeof seal);
    st_status status = written ? ST_OK : files_error(error, "write", "the object");
    free(library.data);
    return status;
}

static st_status compile(struct arena *arena, const char *scratch, st_error *error)
{
    struct ir_module module;
    struct native_hash key = {0};
    st_status status = read_request(&module, &key, arena, error);
    if (status != ST_OK)
        return status;
    struct plan plan;
    plan_module(&plan, arena, &module);

    gcc_jit_context *gcc = gcc_jit_context_acquire();
    set_options(gcc);
    translate_module(gcc, arena, &module, &plan);
    const char *path = arena_printf(arena, "%s/code.so", scratch);
    gcc_jit_context_compile_to_file(gcc, GCC_JIT_OUTPUT_KIND_DYNAMIC_LIBRARY, path);
    const char *failure = gcc_jit_context_get_first_error(gcc);
    return failure ? error_set(error, ST_ERROR_ENGINE, "%s", failure)
                   : write_object(path, key, error);
}

st_status compile_request(const char *scratch, st_error *error)
{
    jmp_buf escape;
    struct arena arena = {.escape = &escape};
    if (setjmp(escape))
        return error_no_memory(error);
    return compile(&arena, scratch, error);
}
