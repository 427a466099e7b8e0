/* The simulator: one POU, run scan by scan in virtual time.
 *
 * Times are nanoseconds. Scans count from 0, and scan k runs at k * cycle. A simulator belongs to
 * one thread at a time; only st_sim_cancel() may be called from another. See docs/simulator.md. */
#ifndef LIBST_SIM_H
#define LIBST_SIM_H

#include <libst/engine.h>
#include <libst/project.h>
#include <libst/syntax.h>
#include <libst/trace.h>

ST_BEGIN_DECLS

/* A loaded program with its variables and its clock. */
typedef struct st_sim st_sim;

/* The defaults of `cycle` and `budget` in st_sim_options, and the largest budget. */
#define ST_DEFAULT_CYCLE INT64_C(10000000)
#define ST_DEFAULT_BUDGET INT64_C(500000000)
#define ST_MAX_BUDGET (INT64_MAX / 4)

/* The arguments of one st_sim_set(). */
typedef struct st_setting {
    const char *path, *text;
} st_setting;

/* For an input, `text` is an ST expression over the entry's variables; for the rest, a variable. */
typedef struct st_connection {
    const char *pin, *text;
} st_connection;

/* A model of what the entry controls, scanned after it in every scan. A FUNCTION_BLOCK gets an
 * instance called `plant`. A pin that is not listed is connected to a variable of its own name, if
 * the entry sees one. */
typedef struct st_plant {
    const char *pou;
    const st_connection *connections;
    size_t connection_count;
} st_plant;

/* Zeroed options are the defaults. */
typedef struct st_sim_options {
    /* A PROGRAM, FUNCTION_BLOCK, FUNCTION or CONFIGURATION. NULL means the project's entry point,
     * else the configuration, else the only PROGRAM, else `main`. */
    const char *entry;

    int64_t cycle;  /* 0 means the project's setting, else what the tasks call for, else 10 ms */
    int64_t budget; /* the work after which a scan is a runaway */
    st_engine_options engine;

    /* Written once, in order, before the first scan. */
    const st_setting *settings;
    size_t setting_count;

    /* A file for st_sim_drive_file(), or NULL. An ARRAY[*] parameter of the entry gets the bounds
     * 0..n-1 from its setting, else from its first cell here, and is otherwise 0..9. */
    const char *inputs;

    const st_plant *plant;

    /* PROGRAMs and FUNCTION_BLOCKs that are initialised beside the entry, and not called. */
    const char *const *instances;
    size_t instance_count;

    /* BOOL expressions in ST that change nothing, compiled with the program. They see every
     * variable of the entry and its instances, and may use OLD, PREV, ONCE, WITHIN and `-->`. A
     * wrong one is ST_ERROR_ARGUMENT, and its number goes to *bad_condition unless that is NULL. */
    const char *const *conditions;
    size_t condition_count;
    size_t *bad_condition;

    /* So many of the first conditions must hold at the start of every scan, or it faults. */
    size_t assumption_count;

    /* Loads a project whose only errors are unknown names and missing libraries. A statement that
     * needs one of them is then a fault. */
    bool tolerates_missing;

    /* Judges each //#ASSERT comment where it stands: one that is false is a fault. One that is
     * wrong or misplaced is ST_ERROR_PROGRAM. */
    bool assertions;

    bool marks;     /* counts statements and branches, and knows who writes; it is slower */
    bool debugging; /* `marks`, and all that <libst/debug.h> needs */
    bool no_skip;   /* runs idle scans too, which changes no result */

    /* Calls no function of <libst/host.h>: getting to one is an ST_FAULT_MISSING. */
    bool without_host;
} st_sim_options;

/* Checks the project if need be, and loads the entry point with its initial values. Release *out
 * with st_sim_free(); it does not need the project again. NULL options mean defaults. ST with
 * errors is ST_ERROR_PROGRAM. A fault while initialising is reported by the first run. */
ST_API st_status st_sim_new(st_sim **out, st_project *project, const st_sim_options *options,
                            st_error *error);
ST_API void st_sim_free(st_sim *sim);

/* The IR of an entry point, or of the default one for NULL, as text for people to read. Release
 * *out with free(). */
ST_API st_status st_project_ir_listing(char **out, st_project *project, const char *entry,
                                       st_error *error);

/* The POU that runs, borrowed from the simulator, and the time between its scans. */
ST_API const char *st_sim_entry_name(const st_sim *sim);
ST_API int64_t st_sim_cycle(const st_sim *sim);

/* The scans completed so far, and the time of the next one. */
ST_API uint64_t st_sim_scans(const st_sim *sim);
ST_API int64_t st_sim_time(const st_sim *sim);

/* How many scans were idle and were skipped, over the simulator's whole life. It tells of speed
 * alone, and may differ between equal runs. */
ST_API uint64_t st_sim_skipped_scans(const st_sim *sim);

/* ST_ENGINE_INTERP or ST_ENGINE_JIT: the one that ran last, or that will run first. */
ST_API st_engine st_sim_engine(const st_sim *sim);

/* Running. Each call ends early with ST_ERROR_FAULT or ST_ERROR_CANCELLED, and refuses with
 * ST_ERROR_LIMIT a run that would overflow the clock. */

/* Runs one scan, or so many. */
ST_API st_status st_sim_step(st_sim *sim, st_error *error);
ST_API st_status st_sim_run(st_sim *sim, uint64_t scans, st_error *error);

/* The scans that are due less than `duration` from now: 25 ms at a 10 ms cycle is three. */
ST_API uint64_t st_sim_scans_in(const st_sim *sim, int64_t duration);
/* Runs the scans that st_sim_scans_in() counts. */
ST_API st_status st_sim_run_for(st_sim *sim, int64_t duration, st_error *error);

/* Stops the present run between two scans, or else the next run before its first. Safe to call
 * from another thread and from a signal handler. */
ST_API void st_sim_cancel(st_sim *sim);

/* Called between scans, every few milliseconds or more often, with the scans done and wanted in
 * this run. It may read variables. Returning false cancels the run. */
typedef bool st_progress(void *context, uint64_t done, uint64_t total);

/* Later runs call `progress` with `context`. NULL ends that. */
ST_API void st_sim_on_progress(st_sim *sim, st_progress *progress, void *context);

/* Conditions. They go by their numbers in the options. */

/* Judges the present state. The condition may itself fault. */
ST_API st_status st_sim_evaluate(bool *out, st_sim *sim, size_t condition, st_error *error);

/* The variables that it names, as written, counting from 0. NULL past the last. */
ST_API const char *st_sim_condition_path(const st_sim *sim, size_t condition, size_t index);

/* A condition, and the value of it that ends a run. */
typedef struct st_watch {
    size_t condition;
    bool stops_on;
} st_watch;

/* Makes every run end, with ST_OK, after a scan that leaves one of these conditions at its
 * `stops_on`. They are judged by the engine, in order. The list is copied and replaces the earlier
 * one; it may be one longer than the options' conditions. */
ST_API st_status st_sim_watch(st_sim *sim, const st_watch *watches, size_t count, st_error *error);

/* The place in that list of the watch that ended the last run, or SIZE_MAX. */
ST_API size_t st_sim_stopped_by(const st_sim *sim);

/* Faults */

/* Why a run stopped. docs/simulator.md gives the causes of each. */
typedef enum st_fault_kind {
    ST_FAULT_DIVISION,
    ST_FAULT_INDEX,
    ST_FAULT_RANGE,
    ST_FAULT_SELECTOR,
    ST_FAULT_POINTER,
    ST_FAULT_STACK,
    ST_FAULT_MISSING, /* a body that libst does not have, or does not run */
    ST_FAULT_REFUSED, /* a built-in function cannot do what it is asked */
    ST_FAULT_RUNAWAY,
    ST_FAULT_HOST, /* a function of <libst/host.h> has failed */
    ST_FAULT_ASSERTION,
    ST_FAULT_ASSUMPTION,
} st_fault_kind;

/* A place in a POU: one link of a call chain. */
typedef struct st_frame {
    const char *pou;
    const char *file; /* NULL inside a built-in block, and then the line and column are 0 */
    uint32_t line, column;
} st_frame;

/* What went wrong, where and when. */
typedef struct st_fault {
    st_fault_kind kind;
    const char *message;

    /* Those of the innermost frame that has a file. */
    const char *file;
    uint32_t line, column;

    uint64_t scan;
    int64_t time;

    const st_frame *frames; /* the call chain, innermost first */
    size_t frame_count;

    size_t condition; /* that was being judged, or SIZE_MAX if the fault is the program's */
} st_fault;

/* "division", "index" and so on. */
ST_API const char *st_fault_kind_name(st_fault_kind kind);

/* NULL unless the program has faulted. Then variables stay as they were at the fault, and nothing
 * runs until a restore. Borrowed until that restore. */
ST_API const st_fault *st_sim_fault(const st_sim *sim);

/* Lays a fault out with its source lines and call chain, as st_project_render() does a diagnostic.
 * `project` is the one that the simulator came from, and lends *out. */
ST_API st_status st_fault_render(const char **out, const st_fault *fault, st_project *project,
                                 bool color);

/* Variables */

/* How many references a path may lead through. */
enum { ST_VAR_MAX_REFERENCES = 5 };

/* A variable or a part of one. Copy it freely; it is good for as long as its simulator. The fields
 * are private. */
typedef struct st_var {
    st_sim *sim;
    const void *shape, *member;
    uint32_t offsets[ST_VAR_MAX_REFERENCES + 1];
    uint8_t references, bit_mask;
    bool constant;
} st_var;

/* Read a scalar with st_var_read(), and walk the others with st_var_next(). */
typedef enum st_var_form {
    ST_FORM_SCALAR, /* one st_value; strings too */
    ST_FORM_ARRAY,
    ST_FORM_RECORD, /* a structure, or an instance of a block or program */
} st_var_form;

/* What is declared of a variable. Its texts are borrowed from the simulator. */
typedef struct st_var_info {
    const char *name; /* as declared; NULL for an element, a bit and the two roots */
    const char *type; /* as a user would write it */
    st_var_form form;
    st_value_kind kind;  /* NONE unless it is a scalar */
    st_tag section;      /* ST_TAG_VAR_INPUT and so on; ST_TAG_NONE outside a POU */
    const char *address; /* such as "%IX0.1" or "%I*" if it is located, otherwise NULL */
    bool constant;
    bool reference; /* it stands for another variable, or for none as yet */
    size_t dimension_count;
} st_var_info;

/* Resolves a path such as line.pump[2].t.ET, m[1,2], w.3, w.%B1, "fill level" or %QX0.1, among the
 * entry's variables and then the globals. Case is ignored. */
ST_API st_status st_sim_find(st_var *out, st_sim *sim, const char *path, st_error *error);

/* Records of the entry's variables, and of the globals. */
ST_API st_var st_sim_entry(st_sim *sim);
ST_API st_var st_sim_globals(st_sim *sim);

/* Gives the name, type and section of a variable, and not its value. */
ST_API st_var_info st_var_describe(const st_var *var);

/* False if the variable has no such dimension, counting from 0. */
ST_API bool st_var_bounds(int32_t *lower, int32_t *upper, const st_var *var, size_t dimension);

/* Walks members as declared, or elements with the last index fastest. Start with *cursor at 0.
 * The private members of built-in blocks are left out. */
ST_API bool st_var_next(st_var *out, const st_var *parent, size_t *cursor);

/* Reads a scalar. Text is borrowed until the simulator's next call. A reference to nothing reads
 * as NONE. */
ST_API st_status st_var_read(st_value *out, const st_var *var, st_error *error);

/* The whole value, of any form, on one line. Release *out with free(). */
ST_API st_status st_var_format_json(char **out, const st_var *var, st_error *error);

/* Writes a scalar. A value that the type cannot hold is ST_ERROR_RANGE, and a constant is
 * ST_ERROR_ARGUMENT. A write that fails changes nothing, and forced bits stay forced. */
ST_API st_status st_var_write(const st_var *var, const st_value *value, st_error *error);

/* Writes a scalar as st_value_parse() reads it, or an array or record given as [1, 2, 3(0)],
 * (a := 1) or JSON. Elements and members that are not given keep their values. */
ST_API st_status st_var_write_text(const st_var *var, const char *text, st_error *error);

/* As the writes, and then holds the whole variable against every other write. */
ST_API st_status st_var_force(const st_var *var, const st_value *value, st_error *error);
ST_API st_status st_var_force_text(const st_var *var, const char *text, st_error *error);

/* Ends the forces on the variable and its parts. It keeps its value until it is next written. */
ST_API st_status st_var_release(const st_var *var, st_error *error);

/* Whether any part of it is forced. */
ST_API bool st_var_is_forced(const st_var *var);

/* st_sim_find() with st_var_read(), and with st_var_write_text(). */
ST_API st_status st_sim_get(st_value *out, st_sim *sim, const char *path, st_error *error);
ST_API st_status st_sim_set(st_sim *sim, const char *path, const char *text, st_error *error);

/* Who wrote a variable. This needs `marks`. */

/* What made the last write. */
typedef enum st_writer {
    ST_WRITER_NOBODY,     /* not since tracking began, or since the last restore */
    ST_WRITER_HOST,       /* a write, a force or an input */
    ST_WRITER_STATEMENT,  /* for a built-in block or function, the statement that called it */
    ST_WRITER_CONNECTION, /* a copy to or from a plant, a configured program or the entry's call */
} st_writer;

/* A write that st_sim_track_writes() has noted. */
typedef struct st_write {
    st_writer writer;
    st_frame place; /* of a STATEMENT, and otherwise zeroed; borrowed from the simulator */
    uint64_t scan;  /* for the HOST, the scan that came next */
} st_write;

/* Notes from now on who writes any part of these variables, whether or not the value changes. The
 * list replaces the earlier one. A reference is followed now. Forced bits stay the host's. */
ST_API st_status st_sim_track_writes(st_sim *sim, const st_var *vars, size_t count,
                                     st_error *error);

/* Of the variable at `index` in that list. False past the last. */
ST_API bool st_sim_last_write(st_write *out, const st_sim *sim, size_t index);

/* Snapshots */

/* A copy of a simulator's variables, clock, forces and fault. */
typedef struct st_snapshot st_snapshot;

/* Release *out with st_snapshot_free(). It may outlive the simulator. */
ST_API st_status st_sim_snapshot(st_snapshot **out, st_sim *sim, st_error *error);
ST_API void st_snapshot_free(st_snapshot *snapshot);

/* Takes a snapshot from any simulator of the same program and cycle; another is ST_ERROR_ARGUMENT.
 * Recording stops, and inputs go on from the restored time. */
ST_API st_status st_sim_restore(st_sim *sim, const st_snapshot *snapshot, st_error *error);

/* Inputs. A value is written once, before the first scan at or after its time. Every name and
 * value is checked and copied now, and replaces the earlier inputs. Of a trace that holds both
 * inputs and outputs of the entry, only the inputs are written. */

/* Takes the inputs from a trace, whose signals are named by their paths. */
ST_API st_status st_sim_drive(st_sim *sim, const st_trace *trace, st_error *error);

/* A trace in any format, or else a table as st_table_read() takes it. */
ST_API st_status st_sim_drive_file(st_sim *sim, const char *path, st_error *error);

/* The scans still to run to get through the last input row, or to the end of the driving trace. */
ST_API uint64_t st_sim_input_scans(const st_sim *sim);

/* Recording */

/* Of signals in one trace. */
enum { ST_MAX_RECORDED = 1000000 };

/* Starts a new trace of the paths, or of the entry's variables if `count` is 0. An array or record
 * gives a signal for each scalar in it, but for constants and references. What scan k leaves is
 * stamped k * cycle. */
ST_API st_status st_sim_record(st_sim *sim, const char *const *paths, size_t count,
                               st_error *error);

/* Makes the present recording stop once it has seen `scans` scans, or `changes` scans that changed
 * something. The run goes on at full speed. UINT64_MAX is no limit. */
ST_API void st_sim_limit_recording(st_sim *sim, uint64_t scans, uint64_t changes);

/* Makes the present recording one for a trace file, which takes no more memory however long it
 * gets: its changes wait in a nameless file in that file's folder. A run that cannot put them there
 * stops with ST_ERROR_IO. */
ST_API st_status st_sim_stream_recording(st_sim *sim, const char *path, st_error *error);

/* Stops such a recording and writes its file, as st_trace_write() would. */
ST_API st_status st_sim_finish_stream(st_sim *sim, st_error *error);

/* Stops recording and hands over the trace, or NULL if there is none. Release it with
 * st_trace_free(). Of a long recording for a file it is only the start, with an end to match, and
 * NULL if that cannot be read back. */
ST_API st_trace *st_sim_take_trace(st_sim *sim);

ST_END_DECLS

#endif
