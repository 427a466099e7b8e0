/* The SCL pipeline: seven agents take a requirement to a copy of the project that passes the gate.
 * Unless it is given a lease it applies nothing; see forge_accept().
 *
 * What happens is told as events. Each is logged in the task's ledger as an entry of the kind
 * FORGE_EVENT before the observer gets it. Its "event" is one of:
 *
 *     began     model, agents: [{name, title, needs}] in the order that they run
 *     started   agent, round (from 1); "repairs" names the check or "review" that sent it back
 *     retried   agent, attempt, error, wait (in seconds)
 *     finished  agent, output
 *     failed    agent, error
 *     patterns  patterns: those shown to the architect, as in patterns.h
 *     written   files: the names of the sources that the architect's blocks are in
 *     check     check ("compile", "runtime" or "spec"), passed, problems: [text]
 *     findings  agent, findings: [{source: "lint" or "model", rule, severity: "error", "warning"
 *               or "info", blocks: whether it stops the run, file, line, message}]
 *     learnt    patterns: those that a repair or a correction has taught the library
 *     notice    text
 *     ended     outcome, error (null for "done"); also after each forge_recheck() */
#ifndef AGENT_FORGE_FORGE_H
#define AGENT_FORGE_FORGE_H

#include "core/lease.h"
#include "core/task.h"
#include "run/outcome.h"

#define FORGE_EVENT "forge"

/* Any member may be NULL. Both are called on the caller's thread. */
struct forge_observer {
    bool (*cancelled)(void *data); /* polled between steps, and while waiting */
    void (*event)(void *data, const cJSON *event);
    void *data;
};

struct forge_options {
    struct store *store; /* the pattern library; NULL for the task's ledger */
    struct forge_observer observer;

    /* Any of these may be NULL. */
    const cJSON *agents;       /* from agents_parse(), in place of the built-in ones */
    const char *examples;      /* text for the architect, after the patterns */
    const char *bridge;        /* the value of --bridge */
    const char *export_folder; /* in place of "export" in the task's folder */
    struct lease *lease;       /* under which a change that passes is applied */
};

/* Begins or resumes a task that has a copy and the compile check. It sets the model's observer.
 * Every outcome but OUTCOME_DONE sets the error. However it ends, the architect's last blocks are
 * in the copy, even those that do not parse.
 *
 * `result` gains what `st-agent forge --json` prints, and the report is written (see report.h). */
enum outcome forge_run(cJSON *result, struct task *task, struct model *model,
                       const struct forge_options *options, GError **error);

/* After an engineer has edited the files under task->root: runs the reviewers' lint and the gate
 * again, with the architect's last scenarios and audit, and asks no model. The edit is stored as a
 * compile, and once it compiles the library learns from it, so the caller need not teach it. An
 * engineer's attempts use up no repairs, and reopen a task that has none left. Code that has not
 * passed must have been edited. */
enum outcome forge_recheck(cJSON *result, struct task *task, const struct forge_options *options,
                           GError **error);

/* apply_accept(), but only if the reviewers have also passed the copy as it is now. Call it inside
 * lease_write(). */
bool forge_accept(struct task *task, GError **error);

/* The events so far, oldest first, each with its "time" too. Empty for a task of another kind. */
cJSON *forge_events(struct task *task, GError **error);

#endif
