#include "core/store.h"

#include <errno.h>
#include <sys/stat.h>

#include "base/tree.h"
#include "core/store_backend.h"

static const struct statement {
    int version;
    const char *sql;
} schema[] = {
#define STATEMENT(version, sql) {version, sql},
#include "core/store_schema.def"
};

#define LATEST_VERSION (schema[G_N_ELEMENTS(schema) - 1].version)

struct store {
    const struct store_backend *backend;
    void *connection;
    char *location, *name;
    bool is_ledger;
    int depth; /* of transactions */
};

/* Passes on a backend's outcome. */
static bool blame(const struct store *store, bool succeeded, GError **error)
{
    if (!succeeded)
        g_prefix_error(error, "cannot use %s: ", store->name);
    return succeeded;
}

static cJSON *query(struct store *store, GError **error, const char *sql, va_list arguments)
{
    g_autoptr(GString) text = g_string_new(sql);
    g_string_replace(text, "{id}", store->backend->id, 0);
    g_string_replace(text, "{now}", store->backend->now, 0);
    g_autoptr(GPtrArray) values = g_ptr_array_new();
    for (char *value; (value = va_arg(arguments, char *));)
        g_ptr_array_add(values, value);
    cJSON *rows = store->backend->query(store->connection, text->str, values, error);
    blame(store, rows != NULL, error);
    return rows;
}

cJSON *store_query(struct store *store, GError **error, const char *sql, ...)
{
    va_list arguments;
    va_start(arguments, sql);
    cJSON *rows = query(store, error, sql, arguments);
    va_end(arguments);
    return rows;
}

bool store_execute(struct store *store, GError **error, const char *sql, ...)
{
    va_list arguments;
    va_start(arguments, sql);
    g_autoptr(cJSON) rows = query(store, error, sql, arguments);
    va_end(arguments);
    return rows != NULL;
}

int64_t row_int(const cJSON *row, const char *column)
{
    return g_ascii_strtoll(json_string(row, column, "0"), NULL, 10);
}

bool store_begin(struct store *store, GError **error)
{
    if (store->depth == 0 && !store_execute(store, error, store->backend->begin, NULL))
        return false;
    store->depth++;
    return true;
}

bool store_end(struct store *store, bool succeeded, GError **error)
{
    if (--store->depth > 0)
        return succeeded;
    if (succeeded && store_execute(store, error, "COMMIT", NULL))
        return true;
    store_execute(store, NULL, "ROLLBACK", NULL);
    return false;
}

static int64_t lock_key(const char *name)
{
    g_autofree char *hash = g_compute_checksum_for_string(G_CHECKSUM_SHA256, name, -1);
    hash[15] = '\0'; /* 60 bits, which is also a valid offset in a file */
    return g_ascii_strtoll(hash, NULL, 16);
}

bool store_try_lock(bool *is_taken, struct store *store, const char *name, GError **error)
{
    return blame(
        store, store->backend->try_lock(is_taken, store->connection, lock_key(name), error), error);
}

void store_unlock(struct store *store, const char *name)
{
    store->backend->unlock(store->connection, lock_key(name));
}

static bool read_version(int64_t *out, struct store *store, GError **error)
{
    return blame(store, store->backend->read_version(out, store->connection, error), error) &&
           (*out <= LATEST_VERSION ||
            fail(error,
                 "%s was written by a later st-agent: its schema is version %" G_GINT64_FORMAT
                 ", and this one knows up to %d",
                 store->name, *out, LATEST_VERSION));
}

static bool apply_migrations(struct store *store, GError **error)
{
    /* Another process may have done it meanwhile. */
    const char *exclude = store->backend->exclude_migrations;
    int64_t version = 0;
    if ((exclude && !store_execute(store, error, exclude, NULL)) ||
        !read_version(&version, store, error))
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(schema); i++)
        if (schema[i].version > version && !store_execute(store, error, schema[i].sql, NULL))
            return false;
    return blame(store, store->backend->write_version(store->connection, LATEST_VERSION, error),
                 error);
}

static bool migrate(struct store *store, GError **error)
{
    int64_t version = 0;
    return read_version(&version, store, error) &&
           (version == LATEST_VERSION ||
            (store_begin(store, error) && store_end(store, apply_migrations(store, error), error)));
}

static bool is_a_ledgers_path(const char *path)
{
    return g_str_has_suffix(path, "/" STATE_FOLDER "/ledger.db");
}

struct store *store_open(const char *location, GError **error)
{
    bool is_postgres =
        g_str_has_prefix(location, "postgresql://") || g_str_has_prefix(location, "postgres://");

    /* It is not repeated, since a mistyped URL or a list of keywords may hold a password. */
    if (!is_postgres && (!*location || strstr(location, ":/") || strstr(location, "password="))) {
        fail(error, "a store is a file or a URL that starts with postgresql://");
        return NULL;
    }
    g_autoptr(store_t) store = g_new0(struct store, 1);
    store->backend = is_postgres ? &postgres_backend : &sqlite_backend;
    bool is_file = !is_postgres && !g_str_equal(location, ":memory:");
    store->location = is_file ? g_canonicalize_filename(location, NULL) : g_strdup(location);
    store->name = is_postgres ? url_without_secrets(location) : g_strdup(location);
    store->is_ledger = is_file && is_a_ledgers_path(store->location);
    store->connection = store->backend->open(store->location, error);
    return blame(store, store->connection != NULL, error) && migrate(store, error)
               ? g_steal_pointer(&store)
               : NULL;
}

struct store *store_open_ledger(const char *project, bool creates, GError **error)
{
    g_autofree char *root = tree_root(project, error);
    if (!root)
        return NULL;
    g_autofree char *state = g_build_filename(root, STATE_FOLDER, NULL);
    g_autofree char *path = g_build_filename(state, "ledger.db", NULL);
    if (g_file_test(state, G_FILE_TEST_IS_SYMLINK) || g_file_test(path, G_FILE_TEST_IS_SYMLINK)) {
        fail(error, "%s must not be a link", state);
        return NULL;
    }
    if (!creates && !g_file_test(path, G_FILE_TEST_EXISTS))
        return NULL;
    if (mkdir(state, ACCESSPERMS) == 0) {
        g_autofree char *ignore = g_build_filename(state, ".gitignore", NULL);
        g_file_set_contents(ignore, "*\n", -1, NULL);
    } else if (errno != EEXIST) {
        fail(error, "cannot make the folder %s: %s", state, g_strerror(errno));
        return NULL;
    }
    return store_open(path, error);
}

struct store *store_open_for(const char *project, const char *location, GError **error)
{
    const char *shared = g_getenv(STORE_VARIABLE);
    if (!location && shared && *shared)
        location = shared;
    return location ? store_open(location, error) : store_open_ledger(project, true, error);
}

struct store *store_reopen(const struct store *store, GError **error)
{
    return store_open(store->location, error);
}

void store_close(struct store *store)
{
    if (!store)
        return;
    if (store->connection)
        store->backend->close(store->connection);
    g_free(store->location);
    g_free(store->name);
    g_free(store);
}

bool store_is_ledger(const struct store *store)
{
    return store->is_ledger;
}
