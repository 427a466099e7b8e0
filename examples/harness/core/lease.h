/* One writer per project. A lease expires by the store's clock unless its holder, which renews it
 * from a thread, lives and runs. Each grant has a higher token than the one before, and a write
 * goes through only with the latest, so a holder that wakes up too late changes nothing.
 * In a project's own ledger, a lease also ends with its holder's process. */
#ifndef AGENT_CORE_LEASE_H
#define AGENT_CORE_LEASE_H

#include "core/store.h"

#define LEASE_ERROR (g_quark_from_static_string("st-agent-lease"))

enum lease_error {
    LEASE_ERROR_HELD, /* by someone else, whom the message names */
    LEASE_ERROR_LOST,
};

#define OPTION_PROJECT_NAME(variable)             \
    OPTION_TEXT("project-name", variable, "NAME", \
                "what a shared store knows the project by (default: its git remote, or its path)")

typedef struct lease lease_t;

/* Does not wait for another holder. `purpose`, such as "run", is shown to those who are refused.
 * The lease has its own connections, so `store` may be closed, and any thread may use the lease.
 * It lives for $ST_AGENT_LEASE_SECONDS, else 90.
 *
 * A shared store knows the project by `project_name`. For NULL that is $ST_AGENT_PROJECT_NAME, else
 * its git remote "origin" and its place in that repository, else this host and its real path. */
struct lease *lease_acquire(const struct store *store, const char *project, const char *purpose,
                            const char *project_name, GError **error);
void lease_release(struct lease *lease);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(lease_t, lease_release)

int64_t lease_token(const struct lease *lease);

/* Whether a renewal has found it expired. Cheap, for giving up early; it guards no write. */
bool lease_is_lost(const struct lease *lease);

/* Calls `write` only if the token is still good, and lets nobody take the project until it
 * returns, however long that is. It may write files, and rows through any connection. */
bool lease_write(struct lease *lease, bool (*write)(void *data, GError **error), void *data,
                 GError **error);

#endif
