/* What the commands that set a model to work share: their options, the task that they start or
 * resume, interrupts, and what they print. */
#ifndef AGENT_RUN_LAUNCH_H
#define AGENT_RUN_LAUNCH_H

#include "core/lease.h"
#include "core/task.h"
#include "run/outcome.h"

/* It starts zeroed. */
typedef struct launch {
    char *project, *checks, *examples_file, *bridge, *store_location, *project_name;
    char **scope;
    gboolean resume;
    struct model_settings settings;

    char *requirement; /* may be NULL with `resume` */
    char *examples;    /* the file's text, or NULL */
    struct model *model;
    struct store *store;
    struct lease *lease;
    struct task *task;
} launch_t;

void launch_clear(struct launch *launch);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(launch_t, launch_clear)

/* Reports progress on standard error, and cancels after an interrupt. */
extern const struct model_observer launch_observer;

/* Reads the common options and those in `more`, which may be NULL. The result gets every member,
 * so that a script finds them however early the command ends. */
bool launch_parse(struct launch *launch, struct invocation *invocation, const GOptionEntry *more,
                  GError **error);

/* Makes the model, and writes nothing. */
bool launch_prepare(struct launch *launch, GError **error);

/* Opens the store, and takes the project's lease until launch_clear(). */
bool launch_take_lease(struct launch *launch, const char *purpose, GError **error);

/* Starts or resumes the task, and catches interrupts from then on. A task that is resumed is one
 * whose ledger has an entry of the kind `mark`. */
bool launch_begin(struct launch *launch, const char *mark, GError **error);

void launch_print(const cJSON *result, bool is_applied);

#endif
