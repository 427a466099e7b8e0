/* The database, in SQLite or PostgreSQL. One schema serves ledgers, leases and pattern libraries;
 * it has a version, and older ones are migrated when they are opened.
 *
 * A store is for one thread at a time: let each thread open its own. */
#ifndef AGENT_CORE_STORE_H
#define AGENT_CORE_STORE_H

#include "base/util.h"

#define STATE_FOLDER ".st-agent"
#define STORE_VARIABLE "ST_AGENT_STORE"

/* For a command's options; the variable is a char *, for store_open_for(). */
#define OPTION_STORE(variable)                                                             \
    OPTION_TEXT("store", variable, "FILE_OR_URL",                                          \
                "an SQLite file or a postgresql:// URL (default: $" STORE_VARIABLE ", or " \
                "the project's ledger)")

/* For a lock that another connection holds. */
enum { STORE_WAIT_SECONDS = 30 };

typedef struct store store_t;

/* `location` is a postgresql:// URL, ":memory:", or a file, which is made if there is none. */
struct store *store_open(const char *location, GError **error);

/* The project's own store. Without `creates`, NULL and no error if it has none. */
struct store *store_open_ledger(const char *project, bool creates, GError **error);

/* The store that --store names; for NULL, the one in the environment, else the ledger. */
struct store *store_open_for(const char *project, const char *location, GError **error);

/* Another connection to the same store. Any thread may call this. */
struct store *store_reopen(const struct store *store, GError **error);

void store_close(struct store *store);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(store_t, store_close)

/* Whether it is one project's own. */
bool store_is_ledger(const struct store *store);

/* Runs one statement, whose $1, $2 and so on are the texts that follow, up to a NULL. Gives a list
 * of rows, each an object with a string or a null for every column. NULL on failure.
 *
 * In `sql`, {now} is the store's clock in milliseconds since 1970. */
cJSON *store_query(struct store *store, GError **error, const char *sql,
                   ...) G_GNUC_NULL_TERMINATED;

/* The same, for a statement whose rows are of no interest. */
bool store_execute(struct store *store, GError **error, const char *sql,
                   ...) G_GNUC_NULL_TERMINATED;

/* A column that holds a whole number; 0 for a null or a NULL row. */
int64_t row_int(const cJSON *row, const char *column);

/* A transaction. They nest, and only the outermost counts. After a store_begin() that succeeded,
 * store_end() commits if `succeeded`, else rolls back, and says whether it committed. */
bool store_begin(struct store *store, GError **error);
bool store_end(struct store *store, bool succeeded, GError **error);

/* A lock among all connections, apart from transactions, that ends with its connection. This does
 * not wait: *is_taken says whether it was free. */
bool store_try_lock(bool *is_taken, struct store *store, const char *name, GError **error);
void store_unlock(struct store *store, const char *name);

#endif
