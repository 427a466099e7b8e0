/* What differs between the databases. Errors say only the cause; store.c names the store. */
#ifndef AGENT_CORE_STORE_BACKEND_H
#define AGENT_CORE_STORE_BACKEND_H

#include "base/util.h"

struct store_backend {
    /* What {id} and {now} stand for. */
    const char *id, *now;

    const char *begin;

    /* Keeps other migrations waiting until the transaction ends; NULL if `begin` does. */
    const char *exclude_migrations;

    void *(*open)(const char *location, GError **error);
    void (*close)(void *connection);
    cJSON *(*query)(void *connection, const char *sql, const GPtrArray *values, GError **error);
    bool (*read_version)(int64_t *out, void *connection, GError **error);
    bool (*write_version)(void *connection, int version, GError **error);
    bool (*try_lock)(bool *is_taken, void *connection, int64_t key, GError **error);
    void (*unlock)(void *connection, int64_t key);
};

extern const struct store_backend sqlite_backend, postgres_backend;

#endif
