/* Under `auto` an engine goes through the stages below, in order, between scans. Nothing but the
 * machine carries over from scan to scan, so compiled code can take over at any of them. */
#include "engine/engine.h"

#include <sched.h>
#include <stdlib.h>

#include "base/name.h"
#include "base/real_time.h"
#include "base/threads.h"
#include "engine/pace.h"
#include "interp/interp.h"
#include "native/native.h"

enum stage {
    STAGE_FRESH,
    STAGE_NOT_CACHED,
    STAGE_WAITING, /* for the compile of another engine, in this process or not */
    STAGE_COMPILING,
    STAGE_SETTLED, /* on compiled code if that is loaded, and otherwise on the interpreter */
};

/* Asking whether a compile has ended takes system calls. */
enum { POLL_PERIOD = 250000 };

struct engine {
    enum stage stage;
    st_engine ran_last;
    struct interp *interp;
    struct pace pace;
    double polled_at, waiting_since; /* values of pace.spent */
    struct native native;
    st_engine_options options; /* with its own copies of the paths */
};

static const char engine_names[][8] = {
    [ST_ENGINE_AUTO] = "auto", [ST_ENGINE_INTERP] = "interp", [ST_ENGINE_JIT] = "jit"};

const char *st_engine_name(st_engine engine)
{
    return (size_t)engine < COUNT_OF(engine_names) ? engine_names[engine] : "unknown";
}

st_status st_engine_parse(st_engine *out, const char *name)
{
    for (size_t i = 0; i < COUNT_OF(engine_names); i++) {
        if (name_is(name_of(name), engine_names[i])) {
            *out = (st_engine)i;
            return ST_OK;
        }
    }
    return ST_ERROR_NOT_FOUND;
}

static bool copy_path(const char **out, const char *path)
{
    *out = path ? strdup(path) : NULL;
    return *out || !path;
}

static st_status wait_for_code(struct native *native, st_error *error)
{
    st_status status = native_look_up(native, error);
    if (status != ST_OK || native_is_loaded(native))
        return status;
    status = native_compile(native, error);
    return status == ST_OK ? native_finish(native, error) : status;
}

st_status engine_new(struct engine **out, const struct ir_module *module,
                     const st_engine_options *options, st_error *error)
{
    *out = NULL;
    st_engine_options given = options ? *options : (st_engine_options){0};
    if ((size_t)given.engine >= COUNT_OF(engine_names))
        return error_set(error, ST_ERROR_ARGUMENT, "there is no engine %d", (int)given.engine);
    struct engine *engine = calloc(1, sizeof *engine);
    if (!engine)
        return error_no_memory(error);
    engine->stage = given.engine == ST_ENGINE_AUTO ? STAGE_FRESH : STAGE_SETTLED;
    engine->ran_last = given.engine == ST_ENGINE_JIT ? ST_ENGINE_JIT : ST_ENGINE_INTERP;
    engine->pace = pace_start(module, threads_wanted(0, 2) > 1);
    engine->native.module = module;
    engine->native.options = &engine->options;

    st_status status = ST_OK;
    if (!copy_path(&engine->options.jit_program, given.jit_program) ||
        !copy_path(&engine->options.cache_folder, given.cache_folder) ||
        interp_new(&engine->interp, module) != ST_OK)
        status = error_no_memory(error);
    else if (given.engine == ST_ENGINE_JIT)
        status = wait_for_code(&engine->native, error);

    if (status == ST_OK)
        *out = engine;
    else
        engine_free(engine);
    return status;
}

void engine_free(struct engine *engine)
{
    if (!engine)
        return;
    native_release(&engine->native);
    if (engine->interp)
        interp_free(engine->interp);
    free((char *)engine->options.jit_program);
    free((char *)engine->options.cache_folder);
    free(engine);
}

bool engine_start(struct engine *engine, struct machine *machine)
{
    return interp_start(engine->interp, machine);
}

void engine_expect(struct engine *engine, uint64_t scans)
{
    engine->pace.ahead = scans;
}

st_engine engine_current(const struct engine *engine)
{
    return engine->ran_last;
}

void engine_settle(struct engine *engine)
{
    if (engine->stage == STAGE_COMPILING)
        (void)native_finish(&engine->native, NULL);
    else if (engine->stage != STAGE_SETTLED)
        (void)wait_for_code(&engine->native, NULL);
    engine->stage = STAGE_SETTLED;
}

static bool is_time_to_poll(struct engine *engine)
{
    if (engine->pace.spent <= engine->polled_at + POLL_PERIOD)
        return false;
    engine->polled_at = engine->pace.spent;
    if (pace_favours_giving_way(&engine->pace, engine->waiting_since))
        sched_yield();
    return true;
}

static enum stage compile_in_turn(struct engine *engine)
{
    struct native *native = &engine->native;
    if (!native_claim(native) && pace_favours_waiting(&engine->pace, engine->waiting_since))
        return STAGE_WAITING;
    if (native_is_loaded(native))
        return STAGE_SETTLED;
    return native_compile(native, NULL) == ST_OK ? STAGE_COMPILING : STAGE_SETTLED;
}

/* Takes each step toward compiled code that has come to pay. Any failure settles the matter. */
static void advance(struct engine *engine)
{
    struct native *native = &engine->native;
    if (engine->stage == STAGE_FRESH && pace_favours_look_up(&engine->pace)) {
        bool missed = native_look_up(native, NULL) == ST_OK && !native_is_loaded(native);
        engine->stage = missed ? STAGE_NOT_CACHED : STAGE_SETTLED;
    }
    if (engine->stage == STAGE_NOT_CACHED && pace_favours_compile(&engine->pace)) {
        engine->polled_at = engine->waiting_since = engine->pace.spent;
        engine->stage = compile_in_turn(engine);
    }
    if (engine->stage == STAGE_WAITING && is_time_to_poll(engine))
        engine->stage = compile_in_turn(engine);
    if (engine->stage == STAGE_COMPILING && is_time_to_poll(engine) &&
        native_has_compiled(native)) {
        (void)native_finish(native, NULL);
        engine->stage = STAGE_SETTLED;
    }
}

/* Only scans that complete an interval are timed, so a host that steps seldom reads the clock. */
static bool interpret(struct engine *engine, struct machine *machine, uint64_t scans)
{
    struct pace *pace = &engine->pace;
    pace_count(pace, scans);
    if (pace->unsampled < pace->interval)
        return interp_run(engine->interp, machine, scans);

    int64_t before = real_time();
    bool completed = interp_run(engine->interp, machine, scans);
    pace_sample(pace, scans, (double)(real_time() - before));
    if (completed)
        advance(engine);
    return completed;
}

bool engine_run(struct engine *engine, struct machine *machine, uint64_t scans)
{
    struct pace *pace = &engine->pace;
    while (engine->stage != STAGE_SETTLED && scans > 0) {
        if (pace->ahead < scans)
            pace->ahead = scans;
        uint64_t until_sample = pace->interval - pace->unsampled;
        uint64_t slice = scans < until_sample ? scans : until_sample;
        if (!interpret(engine, machine, slice))
            return false;
        scans -= slice;
    }
    if (scans == 0)
        return true;
    if (!native_is_loaded(&engine->native))
        return interp_run(engine->interp, machine, scans);
    engine->ran_last = ST_ENGINE_JIT;
    return code_run(&engine->native.code, machine, scans);
}
