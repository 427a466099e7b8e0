/* Jobs that simulate, and those on traces and tables. */
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "job_kit.h"

/* Under `auto`, a busy machine would load compiled code in some runs and not in others. */
#define INTERPRETING(pou) (&(st_sim_options){.entry = (pou), .engine.engine = ST_ENGINE_INTERP})

static void note_state(struct outcome *out, st_sim *sim)
{
    char *json = NULL;
    st_var entry = st_sim_entry(sim);
    if (TRY(st_var_format_json, &json, &entry))
        note(out, "%s\n", json);
    free(json);
}

static void write_and_read(struct outcome *out, const st_trace *trace, const char *extension)
{
    char path[PATH_SIZE];
    st_trace *again = NULL;
    st_comparison *comparison = NULL;
    own_path(path, extension);
    if (TRY(st_trace_write, trace, path) && TRY(st_trace_read, &again, path, ST_DEFAULT_CYCLE) &&
        TRY(st_trace_compare, &comparison, trace, again, NULL) && TRY(st_trace_write, again, path))
        note_file(out, path);
    st_comparison_free(comparison);
    st_trace_free(again);
}

static void simulate(struct outcome *out, st_project *project, st_engine_options engine,
                     bool records)
{
    st_sim *sim = NULL;
    st_value label;
    st_sim_options options = {.entry = "Display", .engine = engine};
    if (TRY(st_sim_new, &sim, project, &options) && TRY(st_sim_set, sim, "heat", "2.5") &&
        TRY(st_sim_set, sim, "limits", "[0.25, 0.5]") &&
        (!records || TRY(st_sim_record, sim, NULL, 0)) && TRY(st_sim_run, sim, 3) &&
        TRY(st_sim_get, &label, sim, "label")) {
        note_state(out, sim);
        st_trace *trace = st_sim_take_trace(sim);
        if (records) {
            write_and_read(out, trace, "csv");
            write_and_read(out, trace, "json");
            write_and_read(out, trace, "vcd");
        }
        st_trace_free(trace);
    }
    st_sim_free(sim);
}

static void interpret(struct outcome *out, st_project *project)
{
    simulate(out, project, (st_engine_options){.engine = ST_ENGINE_INTERP}, false);
}

static void compile(struct outcome *out, st_project *project)
{
    simulate(out, project, (st_engine_options){.engine = ST_ENGINE_JIT}, false);
}

static void record(struct outcome *out, st_project *project)
{
    simulate(out, project, (st_engine_options){.engine = ST_ENGINE_INTERP}, true);
}

/* The flags leave each signal so little memory that the doubling text goes through the disk. */
static void stream(struct outcome *out, st_project *project)
{
    static const char text[] =
        "PROGRAM Log VAR line : STRING(140000) := 'x'; flags : ARRAY[1..60] OF BOOL; END_VAR "
        "line := CONCAT(line, line); END_PROGRAM";
    char path[PATH_SIZE];
    st_sim *sim = NULL;
    st_trace *trace = NULL;
    own_path(path, "vcd");
    if (TRY(st_project_set_source, project, "log.st", text, sizeof text - 1) &&
        TRY(st_sim_new, &sim, project, INTERPRETING("Log")) && TRY(st_sim_record, sim, NULL, 0) &&
        TRY(st_sim_stream_recording, sim, path) && TRY(st_sim_run, sim, 18) &&
        TRY(st_sim_finish_stream, sim) && TRY(st_trace_read, &trace, path, 0))
        note(out, "%zu lines", st_trace_change_count(trace, 0));
    st_trace_free(trace);
    st_sim_free(sim);
}

/* A folder of its own makes every run compile, and then store what it has compiled. */
static void compile_afresh(struct outcome *out, st_project *project)
{
    static atomic_int runs;
    char folder[PATH_SIZE];
    snprintf(folder, sizeof folder, "cache-%d", runs++);
    simulate(out, project, (st_engine_options){.engine = ST_ENGINE_JIT, .cache_folder = folder},
             false);
}

static const st_value half = {.kind = ST_VALUE_LREAL, .real = 0.5};

static void force_and_restore(struct outcome *out, st_project *project)
{
    st_sim *sim = NULL;
    st_snapshot *start = NULL;
    st_var heat;
    st_var heater;
    st_value value;
    bool holds = false;
    st_sim_options options = {.entry = "Oven",
                              .engine.engine = ST_ENGINE_INTERP,
                              .marks = true,
                              .settings = &(st_setting){"start", "TRUE"},
                              .setting_count = 1,
                              .conditions = (const char *[]){"ONCE(heater)"},
                              .condition_count = 1};
    if (TRY(st_sim_new, &sim, project, &options) && TRY(st_sim_find, &heat, sim, "heat") &&
        TRY(st_sim_find, &heater, sim, "%QX0.1") && TRY(st_sim_track_writes, sim, &heater, 1) &&
        TRY(st_var_write, &heat, &half) && TRY(st_var_force, &heat, &half) &&
        TRY(st_var_force_text, &heater, "FALSE") && TRY(st_sim_snapshot, &start, sim) &&
        TRY(st_sim_run_for, sim, 100 * ST_DEFAULT_CYCLE) && TRY(st_sim_restore, sim, start) &&
        TRY(st_var_release, &heater) && TRY(st_sim_watch, sim, &((st_watch){0, true}), 1) &&
        TRY(st_sim_run, sim, 100) && TRY(st_sim_evaluate, &holds, sim, 0) &&
        TRY(st_var_read, &value, &heater))
        note(out, "%d and %d after %d scans", holds, value.boolean, (int)st_sim_scans(sim));
    st_snapshot_free(start);
    st_sim_free(sim);
}

/* With an escape, JSON and ST's own notation give different strings. */
static void write_json(struct outcome *out, st_project *project)
{
    static const char text[] =
        "PROGRAM Menu VAR names : ARRAY[1..2] OF STRING; END_VAR END_PROGRAM";
    st_sim *sim = NULL;
    st_var names;
    if (TRY(st_project_set_source, project, "menu.st", text, sizeof text - 1) &&
        TRY(st_sim_new, &sim, project, INTERPRETING("Menu")) &&
        TRY(st_sim_find, &names, sim, "names") &&
        TRY(st_var_write_text, &names, "[\"\\u0041\", \"$42\"]"))
        note_state(out, sim);
    st_sim_free(sim);
}

static st_resume note_pause(void *context, const st_pause *pause)
{
    note(context, "pause at %u\n", pause->frames[0].line);
    return ST_RESUME_STEP;
}

static bool note_step(void *context, const st_step *step)
{
    for (size_t i = 0; i < step->written_count; i++)
        note(context, "%u writes %s\n", step->place.line, step->written[i].path);
    return true;
}

static void debug(struct outcome *out, st_project *project)
{
    st_sim *sim = NULL;
    st_sim_options options = {
        .entry = "Oven", .engine.engine = ST_ENGINE_INTERP, .debugging = true};
    (void)(TRY(st_sim_new, &sim, project, &options) &&
           TRY(st_sim_explain_scan, sim, note_step, out) &&
           TRY(st_sim_set_breakpoints, sim, &((st_breakpoint){"oven.st", 9}), 1) &&
           TRY(st_sim_on_pause, sim, note_pause, out, ST_RESUME_CONTINUE) && TRY(st_sim_step, sim));
    st_sim_free(sim);
}

static void fault(struct outcome *out, st_project *project)
{
    static const char text[] = "FUNCTION Share : INT VAR_INPUT n : INT; END_VAR Share := 1 / n; "
                               "END_FUNCTION PROGRAM Split Share(0); END_PROGRAM";
    st_sim *sim = NULL;
    char *listing = NULL;
    const char *rendered = NULL;
    if (TRY(st_project_set_source, project, "split.st", text, sizeof text - 1) &&
        TRY(st_project_ir_listing, &listing, project, "Split") &&
        TRY(st_sim_new, &sim, project, INTERPRETING("Split")) && !TRY(st_sim_step, sim) &&
        out->status == ST_ERROR_FAULT) {
        out->status = ST_OK;
        if (TRY_BARE(st_fault_render, &rendered, st_sim_fault(sim), project, false))
            note(out, "%s%s", listing, rendered);
    }
    free(listing);
    st_sim_free(sim);
}

static st_status double_in_place(void *context, const st_call *call, st_error *error)
{
    (void)context;
    st_var result;
    st_value at;
    int16_t number = 0;
    bool fails = st_call_find(&result, call, "Twice", error) ||
                 st_call_get(&at, call, "place", error) ||
                 st_call_read_memory(&number, call, at.natural, sizeof number, error) ||
                 st_call_write_memory(call, at.natural, &(int16_t){(int16_t)(2 * number)},
                                      sizeof number, error) ||
                 st_call_set(call, "Twice", &half, error);
    return fails ? error->status : ST_OK;
}

static void host(struct outcome *out, st_project *project)
{
    static const char text[] =
        "FUNCTION Twice : REAL VAR_INPUT place : POINTER TO INT; END_VAR END_FUNCTION "
        "PROGRAM Rig VAR n : INT := 3; r : REAL; END_VAR r := Twice(ADR(n)); END_PROGRAM";
    st_sim *sim = NULL;
    st_host_function twice = {.callback = double_in_place, .state_size = 1};
    if (TRY(st_project_set_source, project, "rig.st", text, sizeof text - 1) &&
        TRY(st_project_set_host_function, project, "Twice", &twice) &&
        TRY(st_sim_new, &sim, project, INTERPRETING("Rig")) && TRY(st_sim_run, sim, 2))
        note_state(out, sim);
    /* During a call of the host, lack of memory is a fault. */
    if (out->status == ST_ERROR_FAULT && strstr(out->error.message, "out of memory"))
        out->error.status = out->status = ST_ERROR_MEMORY;
    st_sim_free(sim);
}

static void drive(struct outcome *out, st_project *project)
{
    st_trace *trace = NULL;
    st_trace_cursor *cursor = NULL;
    st_sim *sim = NULL;
    size_t signal = 0;
    if (TRY_BARE(st_trace_new, &trace, 0) &&
        TRY(st_trace_add_signal, NULL, trace, "heat", ST_VALUE_LREAL) &&
        TRY(st_trace_find_signal, &signal, trace, "HEAT") &&
        TRY_BARE(st_trace_append, trace, signal, 0, &half) &&
        TRY_BARE(st_trace_cursor_new, &cursor, trace, ST_ALL_SIGNALS) &&
        TRY(st_sim_new, &sim, project, INTERPRETING("Display")) && TRY(st_sim_drive, sim, trace) &&
        TRY(st_sim_step, sim)) {
        note_state(out, sim);
        if (TRY(st_sim_drive_file, sim, PLANT "/inputs.csv") && TRY(st_sim_run, sim, 2))
            note_state(out, sim);
    }
    st_sim_free(sim);
    st_trace_cursor_free(cursor);
    st_trace_free(trace);
}

static void read_table(struct outcome *out, st_project *project)
{
    (void)project;
    st_table *table = NULL;
    st_value cell;
    st_value typed;
    int64_t duration = 0;
    if (TRY(st_table_read, &table, PLANT "/inputs.csv") &&
        TRY(st_table_value, &cell, table, 1, 0, ST_VALUE_LREAL) &&
        TRY(st_value_parse, &typed, NULL, ST_VALUE_LREAL, "1.25", 4) &&
        TRY(st_duration_parse, &duration, "1.5us"))
        note(out, "%d %d %d", (int)(cell.real * 100), (int)(typed.real * 100), (int)duration);
    st_table_free(table);
}

const struct job running_jobs[] = {
    {"interpret", interpret, "3.625", NULL},
    {"compile", compile, "3.625", NULL},
    {"compile afresh", compile_afresh, "3.625", NULL},
    {"record", record, "2024-03-31-02:30:00", "libcjson"},
    {"stream", stream, "18 lines", NULL},
    {"force and restore", force_and_restore, "1 and 1 after 4 scans", NULL},
    {"write JSON", write_json, "[\"A\",\"$42\"]", "libcjson"},
    {"debug", debug, "10 writes heater\npause at 9\n", NULL},
    {"fault", fault, "division by zero", NULL},
    {"host", host, "{\"n\":12,\"r\":0.5}", NULL},
    {"drive", drive, "3.125", NULL},
    {"read a table", read_table, "250 125 1500", "libcsv"},
    {0},
};
