/* Check, then run. What the check accepts must lower to sound IR, and the engines must agree. */
#include <glib.h>

#include "base/random.h"
#include "brief.h"
#include "fuzz.h"
#include "ir/operands.h"
#include "ir/verify.h"
#include "random_integer.h"
#include "sim/sim.h"

enum { ROUNDS = 3, SCANS_PER_ROUND = 4, MAX_ENTRIES = 3, MAX_IMAGE = 1 << 22 };

/* One for each shape of expression. libFuzzer keeps the inputs that set new ones. */
enum { SHAPE_COUNT = 1 << 14 };
__attribute__((section("__libfuzzer_extra_counters"), used)) static uint8_t shapes[SHAPE_COUNT];

static uint64_t mix(uint64_t hash, uint64_t value)
{
    hash ^= value;
    return random_next(&hash);
}

static uint64_t shape_of(const struct ir_module *module, const struct ir_expr *expr)
{
    uint64_t hash = mix(expr->op, (uint64_t)expr->type << 16);
    ir_ref operands[IR_MAX_OPERANDS];
    /* Conversions differ by their operand's type, and constants take short cuts. */
    for (uint32_t i = 0, count = ir_operands(operands, expr); i < count; i++) {
        const struct ir_expr *operand = &module->exprs.items[operands[i]];
        hash = mix(hash, operand->type * 2U + (operand->op == IR_CONST));
    }
    return hash;
}

/* A compile costs as much as a hundred inputs, so it is kept for IR that has something new. */
static bool has_new_shape(const struct ir_module *module)
{
    static bool seen[SHAPE_COUNT];
    bool is_new = false;
    for (uint32_t i = 0; i < module->exprs.count; i++) {
        uint64_t shape = shape_of(module, &module->exprs.items[i]) % SHAPE_COUNT;
        is_new |= !seen[shape];
        seen[shape] = true;
        shapes[shape] = 1;
    }
    return is_new;
}

static void set_inputs(st_sim *sim, uint64_t round)
{
    st_var entry = st_sim_entry(sim), var;
    for (size_t cursor = 0; st_var_next(&var, &entry, &cursor);) {
        st_var_info info = st_var_describe(&var);
        st_value value = {.kind = info.kind};
        int64_t number = random_integer(&round) >> 40;
        if (info.section != ST_TAG_VAR_INPUT)
            continue;
        if (info.kind == ST_VALUE_BOOL)
            value.boolean = number & 1;
        else if (info.kind == ST_VALUE_INT || info.kind == ST_VALUE_UINT)
            value.integer = number;
        else if (info.kind == ST_VALUE_REAL || info.kind == ST_VALUE_LREAL)
            value.real = (double)number / 4;
        else
            continue;
        st_error error = {0};
        accepted(st_var_write(&var, &value, &error), &error);
    }
}

static void play(st_sim *sim, st_project *project)
{
    st_error error = {0};
    st_status status = ST_OK;
    for (int round = 0; round < ROUNDS && status == ST_OK; round++) {
        status = st_sim_run(sim, SCANS_PER_ROUND, &error);
        set_inputs(sim, (uint64_t)round);
    }
    if (accepted(status, &error))
        return;
    REQUIRE(status == ST_ERROR_FAULT, "the run has failed: %s", error.message);
    const char *rendered = NULL;
    REQUIRE_OK(st_fault_render(&rendered, st_sim_fault(sim), project, false));
    require_utf8(rendered);
}

static char *values_of(st_sim *sim)
{
    st_var entry = st_sim_entry(sim), globals = st_sim_globals(sim);
    g_autofree char *of_entry = NULL;
    g_autofree char *of_globals = NULL;
    REQUIRE_OK(st_var_format_json(&of_entry, &entry, NULL));
    REQUIRE_OK(st_var_format_json(&of_globals, &globals, NULL));
    return g_strconcat(of_entry, of_globals, NULL);
}

static void require_same_end(st_sim *a, st_sim *b)
{
    const st_fault *first = st_sim_fault(a), *second = st_sim_fault(b);
    const char *messages[] = {first ? first->message : "none", second ? second->message : "none"};
    REQUIRE(strcmp(messages[0], messages[1]) == 0, "%s: the faults differ: %s, and %s",
            a->program.entry_name, messages[0], messages[1]);
    REQUIRE(!first || !second ||
                (first->line == second->line && first->column == second->column &&
                 first->frame_count == second->frame_count),
            "%s: the places of the fault differ", a->program.entry_name);
    REQUIRE(st_sim_scans(a) == st_sim_scans(b), "the scans differ");
    if (memcmp(a->machine.image, b->machine.image, a->program.state_size) == 0)
        return;

    /* The bits of a NaN may differ, in a program that cannot see them. */
    g_autofree char *values_a = values_of(a);
    g_autofree char *values_b = values_of(b);
    REQUIRE(!a->program.module.canonical_stores && strcmp(values_a, values_b) == 0,
            "%s: the images differ:\n%s\n%s", a->program.entry_name, values_a, values_b);
}

static void compare_with_jit(st_sim *interpreted, st_project *project, st_sim_options options)
{
    options.engine.engine = ST_ENGINE_JIT;
    options.no_skip = true;
    st_sim *compiled = NULL;
    st_error error = {0};
    REQUIRE(st_sim_new(&compiled, project, &options, &error) == ST_OK, "%s: no JIT: %s",
            options.entry, error.message);
    play(compiled, project);
    require_same_end(interpreted, compiled);
    st_sim_free(compiled);
}

static void run(st_project *project, st_sim_options options)
{
    st_sim *sim = NULL;
    st_error error = {0};
    st_status status = st_sim_new(&sim, project, &options, &error);
    if (!accepted(status, &error)) {
        bool is_excused =
            status == ST_ERROR_LIMIT || status == ST_ERROR_ARGUMENT ||
            (status == ST_ERROR_PROGRAM && (options.tolerates_missing || options.assertions));
        REQUIRE(is_excused, "%s passes the check and does not load: %s", options.entry,
                error.message);
        return;
    }
    REQUIRE(ir_verify(&sim->program.module, &error) == ST_OK, "%s: %s", options.entry,
            error.message);
    if (sim->program.module.image_size <= MAX_IMAGE) {
        play(sim, project);
        if (has_new_shape(&sim->program.module))
            compare_with_jit(sim, project, options);
    }
    st_sim_free(sim);
}

static bool is_entry(const st_symbol *symbol)
{
    return symbol->kind == ST_SYMBOL_PROGRAM || symbol->kind == ST_SYMBOL_FUNCTION ||
           symbol->kind == ST_SYMBOL_FUNCTION_BLOCK || symbol->kind == ST_SYMBOL_CONFIGURATION;
}

/* The last ones of the last file, which tend to use the others. */
static void run_entries(st_project *project, uint64_t *random)
{
    st_index *index = NULL;
    st_symbols symbols;
    REQUIRE_OK(st_index_new(&index, project, NULL));
    REQUIRE_OK(st_index_symbols(&symbols, index, st_project_file_count(project) - 1, NULL));
    for (size_t i = symbols.count, count = 0; i-- > 0 && count < MAX_ENTRIES;) {
        if (!is_entry(symbols.items[i]))
            continue;
        count++;
        run(project, (st_sim_options){
                         .entry = symbols.items[i]->path,
                         .budget = BRIEF_BUDGET,
                         .engine.engine = ST_ENGINE_INTERP,
                         .tolerates_missing = st_project_diag_count(project, ST_SEVERITY_ERROR) > 0,
                         .assertions = random_below(random, 8) == 0,
                         .debugging = random_below(random, 8) == 0,
                     });
    }
    st_index_free(index);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct input input;
    input_split(&input, data, size);
    st_project *project = input_project(&input);
    REQUIRE_OK(st_project_check(project, NULL));
    require_sound_diags(project);
    if (st_project_file_count(project) > 0)
        run_entries(project, &input.random);
    st_project_free(project);
    input_free(&input);
    return 0;
}
