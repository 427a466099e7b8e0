/* One requirement being worked on, and its ledger. All of it is in the project's .st-agent folder:
 *
 *     ledger.db          the tasks, and for each the entries, which are only ever added
 *     FOLDER/baseline/   the project as it was when the task began
 *     FOLDER/work/       the copy that is worked on, unless the task works in place */
#ifndef AGENT_CORE_TASK_H
#define AGENT_CORE_TASK_H

#include "core/store.h"
#include "core/workspace.h"

enum check { CHECK_SPEC, CHECK_COMPILE, CHECK_RUNTIME, CHECK_COUNT };

enum { ALL_CHECKS = (1 << CHECK_COUNT) - 1 };

extern const char *const check_names[CHECK_COUNT];

/* From names between commas, or "none". */
bool checks_parse(unsigned *out, const char *text, GError **error);

struct task_request {
    const char *requirement;  /* empty for a task that only serves the tools */
    const char *const *scope; /* parts and files, ended by NULL; with none, everything */
    unsigned checks;          /* a bit for each that the gate needs */
    bool works_on_copy;
};

typedef struct task {
    char *project; /* the user's folder */
    char *folder;  /* the task's own, in STATE_FOLDER; NULL if it is unrecorded */
    char *root;    /* what the tools work on: the project, or the copy */
    struct store *ledger;
    char *scratch;         /* the temporary folder of an unrecorded task's ledger */
    struct store *library; /* borrowed; NULL for the one in the environment, else the ledger */
    struct author *author; /* borrowed; NULL for whoever calls the tools. See patterns.h. */
    char *id;

    char *requirement;
    char **scope;
    unsigned checks;
    bool works_on_copy;

    /* Of `root`, as task_refresh() last saw it. `hash` is what verdicts are bound to. */
    struct workspace *workspace;
    char *hash;

    struct workspace *baseline; /* see task_baseline() */

    /* The deployed program, and the last entry that has been played on it. */
    st_sim *sim;
    int64_t sim_entry;
} task_t;

struct task *task_start(const char *project, const struct task_request *request, GError **error);

/* One without a requirement, for a project that cannot be written to. Its ledger ends with it. */
struct task *task_start_unrecorded(const char *project, GError **error);

/* For a task that has none yet. */
bool task_set_requirement(struct task *task, const char *requirement, GError **error);

/* The task with that id, to go on with. */
struct task *task_open(const char *project, const char *id, GError **error);

/* The task that speaks for the project folder itself: the latest that works in place or has been
 * applied. Its root is the project. NULL without an error if there is none. */
struct task *task_current(const char *project, GError **error);

void task_close(struct task *task);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(task_t, task_close)

/* Reads the root again. */
bool task_refresh(struct task *task, GError **error);

/* Borrowed. */
const struct workspace *task_baseline(struct task *task, GError **error);

/* Whether its gate needs that check. */
bool task_needs(const struct task *task, enum check check);

/* Whether the sources and the settings are still the baseline's. */
bool task_code_is_untouched(struct task *task);

/* Makes the paths in every string relative to the root, so that they hold wherever the project or
 * its copy lies. */
void task_shorten_paths(const struct task *task, cJSON *json);

/* Adds an entry, durably, bound to the present hash. A `body` of NULL is an empty one. */
bool task_log(struct task *task, const char *kind, const cJSON *body, GError **error);

/* The entries of one kind, or all for NULL, oldest first. Each has id, time, kind, hash, body. */
cJSON *task_entries(struct task *task, const char *kind, GError **error);

/* The id of the latest of that kind. 0 if there is none, or the ledger cannot be read. */
int64_t task_last_entry(struct task *task, const char *kind);

#endif
