/* What goes between the library and its helper programs, none of which is started. The other parts
 * are a program, and the last is one of these:
 *
 *     module    damage to the program's IR. What the verifier passes must translate.
 *     answers   st-solve's answers about it, a byte to each word but for large numbers
 *     request   damage to what st-solve is asked about it. What is taken must be safe to walk.
 *     entry     an entry of the cache, which lacks its seal and must be refused
 */
#include <glib.h>
#include <unistd.h>

#include "fuzz.h"
#include "interp/interp.h"
#include "ir/verify.h"
#include "native/child.h"
#include "native/code.h"
#include "prove/request.h"
#include "sim/sim.h"
#include "translate.h"

enum { MOST_DAMAGES = 4, LARGE_WORD = 0xFF };

struct damage {
    uint8_t array, is_relative;
    uint16_t word;
    int32_t value;
};

static void apply_damages(const struct file_bytes *arrays, size_t count, const struct part *part)
{
    for (size_t i = 0; i < MIN(part->length / sizeof(struct damage), MOST_DAMAGES); i++) {
        struct damage damage;
        memcpy(&damage, part->text + i * sizeof damage, sizeof damage);
        struct file_bytes array = arrays[damage.array % count];
        uint32_t word = 0;
        if (array.size < sizeof word)
            continue;
        uint8_t *place = array.data + damage.word % (array.size / sizeof word) * sizeof word;
        memcpy(&word, place, sizeof word);
        word = (damage.is_relative % 2 ? word : 0) + (uint32_t)damage.value;
        memcpy(place, &word, sizeof word);
    }
}

static void translate_for_both_engines(struct arena *arena, const struct ir_module *module)
{
    struct interp *interp = NULL;
    REQUIRE_OK(interp_new(&interp, module));
    interp_free(interp);

    struct plan plan;
    plan_module(&plan, arena, module);
    gcc_jit_context *gcc = gcc_jit_context_acquire();
    gcc_jit_context_set_bool_print_errors_to_stderr(gcc, false);
    translate_module(gcc, arena, module, &plan);
    gcc_jit_context_release(gcc);
}

static void damage_module(st_project *project, const struct part *part)
{
    st_sim *sim = NULL;
    st_sim_options options = {.budget = 1000, .engine.engine = ST_ENGINE_INTERP};
    if (st_sim_new(&sim, project, &options, NULL) != ST_OK)
        return;

    /* Copies without room to spare, as st-jit has them. The arena needs no escape here. */
    struct arena arena = {0};
    struct ir_module *module = &sim->program.module;
#define COPY_ARRAY(array)                                                 \
    module->array.items = (void *)arena_copy(&arena, module->array.items, \
                                             module->array.count * sizeof *module->array.items);
    NATIVE_MODULE_ARRAYS(COPY_ARRAY)
#define ARRAY_BYTES(array) \
    {(uint8_t *)module->array.items, module->array.count * sizeof *module->array.items},
    struct file_bytes arrays[] = {{(uint8_t *)&module->start, 3 * sizeof module->start},
                                  NATIVE_MODULE_ARRAYS(ARRAY_BYTES)};
    apply_damages(arrays, COUNT_OF(arrays), part);
    st_error error = {0};
    if (accepted(ir_verify(module, &error), &error))
        translate_for_both_engines(&arena, module);
    st_sim_free(sim);
    arena_free(&arena);
}

static void damage_request(int file, const struct part *part)
{
    struct file_bytes request;
    struct arena arena = {0};
    struct system system;
    uint32_t method = 0;
    REQUIRE(files_read(&request, file), "cannot read the request");
    REQUIRE(!request_read(&system, &method, &arena, request.data, request.size),
            "a true request is refused");
    apply_damages(&request, 1, part);
    if (!request_read(&system, &method, &arena, request.data, request.size))
        for (uint32_t i = 0; i < system.vars.count; i++)
            system_follow(&system, &system.vars.items[i], &arena);
    free(request.data);
    arena_free(&arena);
}

static const struct part *answers, *request_damage;

/* A solver that has said all this, and has ended. */
STUB(bool, child_start, struct child *child, const char *program, const char *argument, int request)
{
    (void)program;
    (void)argument;
    if (request_damage)
        damage_request(request, request_damage);
    *child = (struct child){.is_started = true,
                            .output = files_in_memory("answers"),
                            .messages = files_in_memory("messages"),
                            .lifeline = -1};
    for (size_t i = 0; answers && i < answers->length; i++) {
        uint64_t word = (uint8_t)answers->text[i];
        if (word == LARGE_WORD && answers->length - i > sizeof word) {
            memcpy(&word, answers->text + i + 1, sizeof word);
            i += sizeof word;
        }
        REQUIRE(files_append(child->output, &word, sizeof word), "cannot write an answer");
    }
    return true;
}

static void prove(st_project *project)
{
    st_prove_options options = {.timeout = ST_DEFAULT_PROOF_TIME / 200,
                                .methods = ST_METHOD_BOUNDED,
                                .solver_program = "/proc/self/exe"};
    st_property property = {.kind = ST_PROPERTY_NO_FAULTS};
    st_proof *proof = NULL;
    st_error error = {0};
    if (accepted(st_prove(&proof, project, &property, &options, &error), &error))
        require_utf8(proof->reason);
    st_proof_free(proof);
}

static void load_entry(const struct part *part)
{
    struct code code = {0};
    struct file_bytes entry = {(uint8_t *)part->text, part->length};
    st_error error = {0};
    REQUIRE(!accepted(code_load(&code, entry, (struct native_hash){0}, &error), &error) &&
                strstr(error.message, "damaged"),
            "an entry without a seal is not refused");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct input input;
    input_split(&input, data, size);
    st_project *project = input_project(&input);
    const struct part *part = NULL;
    answers = input_part(&input, "answers");
    request_damage = input_part(&input, "request");
    if ((part = input_part(&input, "module")))
        damage_module(project, part);
    else if (answers || request_damage)
        prove(project);
    else if ((part = input_part(&input, "entry")))
        load_entry(part);
    st_project_free(project);
    input_free(&input);
    return 0;
}
