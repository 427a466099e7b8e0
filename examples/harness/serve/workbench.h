/* What the files of the workbench share. Handlers run at the same time, so each part that has state
 * has a lock of its own. */
#ifndef AGENT_SERVE_WORKBENCH_H
#define AGENT_SERVE_WORKBENCH_H

#include "core/lease.h"
#include "core/workspace.h"
#include "model/model.h"
#include "web/server.h"

struct workbench {
    char *project;      /* a root, as in tree.h */
    char *store;        /* as --store gave it */
    char *bridge;       /* as --bridge gave it */
    char *project_name; /* as --project-name gave it */
    struct model_settings model;
    int scenario_seconds;

    GMutex writing; /* so that two of our own requests do not refuse each other the lease */
    struct simulations *simulations;
    struct job *job;
    gint is_stopping; /* atomic */
};

#define ROUTE(method, path, name) bool handle_##name(struct web_call *call, GError **error);
#include "serve/routes.def"

/* files.c */

/* Saves a list of {name, text, version}, unless one of them is no longer that version on disk.
 * Gives the new "versions" in the reply. */
bool save_files(struct web_call *call, const char *root, const cJSON *files, GError **error);

/* request.c */

/* The folder that a request is about: the copy of the task that its "run" names, or else the
 * project. Release it with g_free(). */
char *request_root(struct web_call *call, GError **error);

/* That folder, with the unsaved texts in the body's "drafts" in place of its sources. */
struct workspace *request_workspace(struct web_call *call, GError **error);

/* If another holds it, the status is WEB_BUSY. A change that a crash has cut short is completed
 * first. */
struct lease *request_lease(struct web_call *call, const char *purpose, GError **error);

/* Calls `write`, with the call as its data, as the project's one writer. */
bool write_under_lease(struct web_call *call, bool (*write)(void *call, GError **error),
                       GError **error);

/* simulation.c */
struct simulations *simulations_new(void);
void simulations_free(struct simulations *simulations);

/* scenarios.c */

/* What the child process does: sets "passed", "failed" and "report", or nothing without tests. */
bool scenarios_report(cJSON *result, const char *folder, GError **error);

#endif
