/* Looking inside a scan: breakpoints, stepping, and a list of what each statement wrote.
 *
 * The simulator needs the option `debugging`. Such scans run on the interpreter, and none is
 * skipped. A callback runs on the thread that runs the simulator. It may read variables, change the
 * breakpoints and cancel the run, and nothing else. See docs/debugging.md. */
#ifndef LIBST_DEBUG_H
#define LIBST_DEBUG_H

#include <libst/sim.h>

ST_BEGIN_DECLS

/* `file` is a source's name, or its end from just after a slash. */
typedef struct st_breakpoint {
    const char *file;
    uint32_t line;
} st_breakpoint;

/* Replaces the earlier ones. A line on which no statement of the program begins is
 * ST_ERROR_NOT_FOUND, and then nothing changes. */
ST_API st_status st_sim_set_breakpoints(st_sim *sim, const st_breakpoint *breakpoints, size_t count,
                                        st_error *error);

/* A breakpoint pauses whichever of these is chosen. A step may lead into a later scan or run. */
typedef enum st_resume {
    ST_RESUME_CONTINUE,
    ST_RESUME_STEP,      /* to the next statement, wherever it is */
    ST_RESUME_STEP_OVER, /* to the next one that is not in a call made from here */
    ST_RESUME_STEP_OUT,  /* to the next one after the present call has returned */
} st_resume;

/* The program is about to run the statement at frames[0]. Borrowed during the callback. */
typedef struct st_pause {
    const st_frame *frames; /* the call chain in the user's code, innermost first */
    size_t frame_count;
    st_var locals; /* a record of the innermost POU's temporary variables and parameters */
    bool at_breakpoint;
} st_pause;

/* Is called at each pause, and says where the next one is. */
typedef st_resume st_pause_handler(void *context, const st_pause *pause);

/* Later runs call `handler` at each pause. `first` is CONTINUE, or a step to pause at the first
 * statement. A NULL handler ends debugging. */
ST_API st_status st_sim_on_pause(st_sim *sim, st_pause_handler *handler, void *context,
                                 st_resume first, st_error *error);

/* A scalar, which has the value that was written. */
typedef struct st_written {
    const char *path; /* a local's is its name, and a called function's input is Callee.name */
    st_var var;
} st_written;

/* How many values one st_step lists. */
enum { ST_MAX_WRITTEN = 32 };

/* The `arm` of an st_step that is no choice, and of one that chose the ELSE. */
#define ST_NO_ARM UINT32_MAX
#define ST_ELSE_ARM (UINT32_MAX - 1) /* whether or not an ELSE is written */

/* What one statement did, up to its end or to the next statement inside it. Borrowed during the
 * callback. */
typedef struct st_step {
    st_frame place; /* zeroed for a connection to a plant, a program or the entry */
    st_span span;   /* of the statement */
    size_t depth;   /* the calls in the user's code that lead to it */
    bool resumed;   /* it began earlier, and goes on after a call or at the foot of its loop */
    uint32_t arm;   /* the one that an IF or a CASE chose, from 0 */

    /* Whether or not their values changed. */
    const st_written *written;
    size_t written_count;
    bool wrote_more; /* than ST_MAX_WRITTEN */
} st_step;

/* Returns false to hear no more of this scan. */
typedef bool st_step_listener(void *context, const st_step *step);

/* As st_sim_step(), and tells the listener of each step, up to any fault. It does not pause. */
ST_API st_status st_sim_explain_scan(st_sim *sim, st_step_listener *listener, void *context,
                                     st_error *error);

ST_END_DECLS

#endif
