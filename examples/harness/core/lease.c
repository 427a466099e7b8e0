#include "core/lease.h"

#include <git2.h>
#include <unistd.h>

#include "base/tree.h"

enum {
    DEFAULT_SECONDS = 90,
    LONGEST_SECONDS = 24 * 60 * 60,
    RENEWALS_PER_LIFE = 4,
    CONTENDER_WAIT_MICROSECONDS = 2 * G_USEC_PER_SEC,
    WRITER_WAIT_MICROSECONDS = STORE_WAIT_SECONDS * G_USEC_PER_SEC,
    LOCK_POLL_MICROSECONDS = 10000,
};

struct lease {
    char *key, *token, *milliseconds;
    int64_t renewal_microseconds;
    gint is_lost;

    /* Once the lease is taken, this runs no more statements. A connection that idles for a
     * whole run may be dropped, so each renewal and each write makes its own. */
    struct store *store;

    GThread *renewer;
    GAsyncQueue *stop;
};

/* https://user@host/team/plant.git and git@host:team/plant are the same. */
static char *plain_remote(const char *url)
{
    g_autofree char *shown = url_without_secrets(url);
    const char *scheme_end = strstr(shown, "://");
    char *plain = g_strdelimit(g_strdup(scheme_end ? scheme_end + strlen("://") : shown), ":", '/');
    if (g_str_has_suffix(plain, "/"))
        plain[strlen(plain) - 1] = '\0';
    if (g_str_has_suffix(plain, ".git"))
        plain[strlen(plain) - strlen(".git")] = '\0';
    return plain;
}

/* From the configuration, since git_remote_lookup() leaks in libgit2 1.5. */
static char *remote_key(const char *root)
{
    git_repository *repository = NULL;
    git_config *config = NULL;
    const char *url = NULL;
    char *key = NULL;
    git_libgit2_init();
    if (git_repository_open_ext(&repository, root, 0, NULL) == 0 &&
        git_repository_config_snapshot(&config, repository) == 0 &&
        git_config_get_string(&url, config, "remote.origin.url") == 0) {
        g_autofree char *plain = plain_remote(url);
        const char *top = git_repository_workdir(repository);
        key = g_build_path("/", plain, top && g_str_has_prefix(root, top) ? root + strlen(top) : "",
                           NULL);
    }
    git_config_free(config);
    git_repository_free(repository);
    git_libgit2_shutdown();
    return key;
}

static char *project_key(const struct store *store, const char *root, const char *name)
{
    /* Whatever its writers call it, a ledger has one project. */
    if (store_is_ledger(store))
        return g_strdup("the project");
    name = name ? name : g_getenv("ST_AGENT_PROJECT_NAME");
    g_autofree char *key = name && *name ? g_strdup(name) : remote_key(root);
    if (!key)
        key = g_strconcat(g_get_host_name(), ":", root, NULL);
    return text_of(key, strlen(key));
}

static bool set_life(struct lease *lease, GError **error)
{
    const char *text = g_getenv("ST_AGENT_LEASE_SECONDS");
    char *end = NULL;
    double seconds = text && *text ? g_ascii_strtod(text, &end) : DEFAULT_SECONDS;
    if ((end && *end) || !(seconds >= 0.1 && seconds <= LONGEST_SECONDS))
        return fail(error, "ST_AGENT_LEASE_SECONDS must be a number from 0.1 to %d",
                    LONGEST_SECONDS);
    lease->milliseconds = g_strdup_printf("%d", (int)(seconds * 1000));
    lease->renewal_microseconds = (int64_t)(seconds * G_USEC_PER_SEC / RENEWALS_PER_LIFE);
    return true;
}

static bool refuse(struct lease *lease, GError **error)
{
    g_autoptr(cJSON) rows = store_query(
        lease->store, error,
        "SELECT holder, (expires - {now} + 999) / 1000 AS seconds FROM leases WHERE project = $1",
        lease->key, NULL);
    if (rows)
        g_set_error(error, LEASE_ERROR, LEASE_ERROR_HELD,
                    "%s is leased to %s; unless it is renewed, the lease expires in %d s",
                    lease->key, json_string(rows->child, "holder", "another process"),
                    (int)MAX(row_int(rows->child, "seconds"), 0));
    return false;
}

/* Held to take the lease and to write, so that the two exclude each other. */
static bool lock(const struct lease *lease, struct store *store, int64_t patience, GError **error)
{
    int64_t deadline = g_get_monotonic_time() + patience;
    bool is_taken = false;
    while (store_try_lock(&is_taken, store, lease->key, error) && !is_taken) {
        if (g_get_monotonic_time() > deadline) {
            g_set_error(error, LEASE_ERROR, LEASE_ERROR_HELD,
                        "%s is being written by another process", lease->key);
            break;
        }
        g_usleep(LOCK_POLL_MICROSECONDS);
    }
    return is_taken;
}

/* A holder keeps this lock on a ledger for as long as its process lives. */
static char *sign_of_life(const char *token)
{
    return g_strconcat("holder ", token, NULL);
}

/* So that a run that was killed can be resumed at once. A shared store has no such certainty: there
 * a connection can end while its holder works on. */
static bool end_lease_of_dead(struct lease *lease, GError **error)
{
    g_autoptr(cJSON) rows = store_query(
        lease->store, error, "SELECT token FROM leases WHERE project = $1", lease->key, NULL);
    if (!rows || !rows->child)
        return rows != NULL;
    g_autofree char *sign = sign_of_life(json_string(rows->child, "token", ""));
    bool is_dead = false;
    if (!store_try_lock(&is_dead, lease->store, sign, error))
        return false;
    store_unlock(lease->store, sign);
    return !is_dead ||
           store_execute(lease->store, error, "UPDATE leases SET expires = 0 WHERE project = $1",
                         lease->key, NULL);
}

static bool take_while_locked(struct lease *lease, const char *holder, GError **error)
{
    bool is_ledger = store_is_ledger(lease->store);
    if (is_ledger && !end_lease_of_dead(lease, error))
        return false;
    g_autoptr(cJSON) rows = store_query(
        lease->store, error,
        "INSERT INTO leases (project, holder, token, expires) VALUES ($1, $2, 1, {now} + $3) "
        "ON CONFLICT (project) DO UPDATE SET holder = excluded.holder, token = leases.token + 1, "
        "expires = excluded.expires WHERE leases.expires <= {now} RETURNING token",
        lease->key, holder, lease->milliseconds, NULL);
    if (!rows || !rows->child)
        return rows && refuse(lease, error);
    lease->token = g_strdup(json_string(rows->child, "token", ""));
    g_autofree char *sign = sign_of_life(lease->token);
    bool is_taken = false;
    return !is_ledger || store_try_lock(&is_taken, lease->store, sign, error);
}

static bool take(struct lease *lease, const char *holder, GError **error)
{
    if (!lock(lease, lease->store, CONTENDER_WAIT_MICROSECONDS, error))
        return false;
    bool is_taken = take_while_locked(lease, holder, error);
    store_unlock(lease->store, lease->key);
    return is_taken;
}

static bool renew(struct lease *lease, struct store *store, GError **error)
{
    g_autoptr(cJSON) rows =
        store_query(store, error,
                    "UPDATE leases SET expires = {now} + $3 "
                    "WHERE project = $1 AND token = $2 AND expires > {now} RETURNING token",
                    lease->key, lease->token, lease->milliseconds, NULL);
    if (rows && !rows->child) {
        g_atomic_int_set(&lease->is_lost, true);
        g_set_error(error, LEASE_ERROR, LEASE_ERROR_LOST,
                    "the lease on %s has expired, so nothing was written", lease->key);
    }
    return rows && rows->child;
}

/* A store that is away may be back before the lease expires, so a failure ends nothing. */
static void *keep_renewing(void *data)
{
    struct lease *lease = data;
    while (!lease_is_lost(lease) &&
           !g_async_queue_timeout_pop(lease->stop, (guint64)lease->renewal_microseconds)) {
        g_autoptr(store_t) store = store_reopen(lease->store, NULL);
        if (store)
            renew(lease, store, NULL);
    }
    return NULL;
}

struct lease *lease_acquire(const struct store *store, const char *project, const char *purpose,
                            const char *project_name, GError **error)
{
    g_autofree char *root = tree_root(project, error);
    if (!root)
        return NULL;
    g_autoptr(lease_t) lease = g_new0(struct lease, 1);
    lease->stop = g_async_queue_new();
    lease->key = project_key(store, root, project_name);
    g_autofree char *holder = g_strdup_printf("%s@%s (%s, process %d)", g_get_user_name(),
                                              g_get_host_name(), purpose, (int)getpid());
    if (!set_life(lease, error) || !(lease->store = store_reopen(store, error)) ||
        !take(lease, holder, error))
        return NULL;
    lease->renewer = g_thread_new("lease", keep_renewing, lease);
    return g_steal_pointer(&lease);
}

void lease_release(struct lease *lease)
{
    if (!lease)
        return;
    if (lease->renewer) {
        g_async_queue_push(lease->stop, lease);
        g_thread_join(lease->renewer);
        g_autoptr(store_t) store = store_reopen(lease->store, NULL);
        if (store)
            store_execute(store, NULL,
                          "UPDATE leases SET expires = 0 WHERE project = $1 AND token = $2",
                          lease->key, lease->token, NULL);
    }
    store_close(lease->store);
    g_async_queue_unref(lease->stop);
    g_free(lease->key);
    g_free(lease->token);
    g_free(lease->milliseconds);
    g_free(lease);
}

int64_t lease_token(const struct lease *lease)
{
    return g_ascii_strtoll(lease->token, NULL, 10);
}

bool lease_is_lost(const struct lease *lease)
{
    return g_atomic_int_get(&lease->is_lost);
}

bool lease_write(struct lease *lease, bool (*write)(void *data, GError **error), void *data,
                 GError **error)
{
    g_autoptr(store_t) store = store_reopen(lease->store, error);
    if (!store || !lock(lease, store, WRITER_WAIT_MICROSECONDS, error))
        return false;
    bool is_written = renew(lease, store, error) && write(data, error);
    store_unlock(store, lease->key);
    return is_written;
}
