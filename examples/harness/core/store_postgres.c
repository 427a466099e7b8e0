#include <libpq-fe.h>

#include "core/store.h"
#include "core/store_backend.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(PGresult, PQclear)
G_DEFINE_AUTOPTR_CLEANUP_FUNC(PQconninfoOption, PQconninfoFree)

/* libpq quotes what it cannot read, and takes the rest of a password with a bare @ or / for the
 * host, the port or the database, which it would quote too. */
static bool check_url(const char *url, GError **error)
{
    g_autoptr(PQconninfoOption) options = PQconninfoParse(url, NULL);
    const char *start = strstr(url, "://") + strlen("://");
    const char *at = strrchr(start, '@');
    return (options && (!at || at == start + strcspn(start, "@/"))) ||
           fail(error, "the URL is malformed; in a name or a password, write @ as %%40, "
                       "/ as %%2F and %% as %%25");
}

static bool fail_in(PGconn *connection, GError **error)
{
    const char *message = PQerrorMessage(connection);
    return fail(error, "%.*s", (int)strcspn(message, "\n"), message);
}

static cJSON *query(void *connection, const char *sql, const GPtrArray *values, GError **error)
{
    g_autoptr(PGresult) result =
        PQexecParams(connection, sql, values ? (int)values->len : 0, NULL,
                     values ? (const char *const *)values->pdata : NULL, NULL, NULL, 0);
    if (PQresultStatus(result) != PGRES_TUPLES_OK && PQresultStatus(result) != PGRES_COMMAND_OK) {
        fail_in(connection, error);
        return NULL;
    }
    cJSON *rows = cJSON_CreateArray();
    for (int i = 0; i < PQntuples(result); i++) {
        cJSON *row = cJSON_CreateObject();
        for (int column = 0; column < PQnfields(result); column++)
            json_set(row, PQfname(result, column),
                     PQgetisnull(result, i, column)
                         ? cJSON_CreateNull()
                         : cJSON_CreateString(PQgetvalue(result, i, column)));
        cJSON_AddItemToArray(rows, row);
    }
    return rows;
}

static cJSON *query_number(void *connection, const char *sql, int64_t number, GError **error)
{
    g_autoptr(GPtrArray) values = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(values, g_strdup_printf("%" G_GINT64_FORMAT, number));
    return query(connection, sql, values, error);
}

static bool succeeded(cJSON *rows)
{
    bool has_rows = rows != NULL;
    cJSON_Delete(rows);
    return has_rows;
}

static void ignore_notice(G_GNUC_UNUSED void *data, G_GNUC_UNUSED const char *message)
{
}

static void *open_connection(const char *url, GError **error)
{
    if (!check_url(url, error))
        return NULL;

    /* The URL overrules what stands before it. */
    const char *const keys[] = {"connect_timeout", "application_name", "dbname", "client_encoding",
                                NULL};
    const char *const values[] = {"10", "st-agent", url, "UTF8", NULL};
    PGconn *connection = PQconnectdbParams(keys, values, true);
    PQsetNoticeProcessor(connection, ignore_notice, NULL);
    if ((PQstatus(connection) == CONNECTION_OK || fail_in(connection, error)) &&
        succeeded(query_number(connection, "SELECT set_config('lock_timeout', $1, false)",
                               STORE_WAIT_SECONDS * 1000L, error)))
        return connection;
    PQfinish(connection);
    return NULL;
}

static void close_connection(void *connection)
{
    PQfinish(connection);
}

static bool read_version(int64_t *out, void *connection, GError **error)
{
    g_autoptr(cJSON) tables = query(connection,
                                    "SELECT 1 FROM pg_tables WHERE tablename = 'schema_versions' "
                                    "AND schemaname = current_schema()",
                                    NULL, error);
    *out = 0;
    if (!tables || !tables->child)
        return tables != NULL;
    g_autoptr(cJSON) rows =
        query(connection, "SELECT max(version) AS version FROM schema_versions", NULL, error);
    *out = rows ? row_int(rows->child, "version") : 0;
    return rows != NULL;
}

static bool write_version(void *connection, int version, GError **error)
{
    return succeeded(query(connection,
                           "CREATE TABLE IF NOT EXISTS schema_versions (version INTEGER UNIQUE)",
                           NULL, error)) &&
           succeeded(query_number(connection,
                                  "INSERT INTO schema_versions VALUES ($1) ON CONFLICT DO NOTHING",
                                  version, error));
}

static bool try_lock(bool *is_taken, void *connection, int64_t key, GError **error)
{
    g_autoptr(cJSON) rows =
        query_number(connection, "SELECT 1 WHERE pg_try_advisory_lock($1)", key, error);
    *is_taken = rows && rows->child;
    return rows != NULL;
}

static void unlock(void *connection, int64_t key)
{
    cJSON_Delete(query_number(connection, "SELECT pg_advisory_unlock($1)", key, NULL));
}

const struct store_backend postgres_backend = {
    .id = "BIGINT GENERATED ALWAYS AS IDENTITY PRIMARY KEY",
    .now = "CAST(extract(epoch FROM clock_timestamp()) * 1000 AS BIGINT)",
    .begin = "BEGIN ISOLATION LEVEL READ COMMITTED",
    .exclude_migrations = "SELECT pg_advisory_xact_lock(-1)",
    .open = open_connection,
    .close = close_connection,
    .query = query,
    .read_version = read_version,
    .write_version = write_version,
    .try_lock = try_lock,
    .unlock = unlock,
};
