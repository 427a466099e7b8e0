/* What a request works on: a folder, its unsaved texts, and the lease to write there. */
#include "core/task.h"
#include "run/apply.h"
#include "serve/workbench.h"

char *request_root(struct web_call *call, GError **error)
{
    const struct workbench *bench = call->context;
    const char *id = json_string(call->body, "run", json_string(call->query, "run", NULL));
    if (!id)
        return g_strdup(bench->project);
    g_autoptr(task_t) task = task_open(bench->project, id, error);
    return task ? g_strdup(task->root) : NULL;
}

struct workspace *request_workspace(struct web_call *call, GError **error)
{
    g_autofree char *root = request_root(call, error);
    g_autoptr(workspace_t) workspace = root ? workspace_load(root, error) : NULL;
    const cJSON *drafts = workspace ? json_get(call->body, "drafts") : NULL;
    JSON_EACH (draft, drafts) {
        int number = draft->string ? workspace_source(workspace, draft->string) : -1;
        if (number < 0 || !cJSON_IsString(draft))
            continue;
        g_autofree char *path = g_strdup(st_project_file(workspace->project, (size_t)number)->name);
        st_error cause;
        if (st_project_set_source(workspace->project, path, draft->valuestring,
                                  strlen(draft->valuestring), &cause) != ST_OK) {
            fail_as(error, &cause);
            return NULL;
        }
    }
    return g_steal_pointer(&workspace);
}

static bool recover(void *project, GError **error)
{
    return apply_recover(project, error);
}

struct lease *request_lease(struct web_call *call, const char *purpose, GError **error)
{
    struct workbench *bench = call->context;
    g_autoptr(store_t) store = store_open_for(bench->project, bench->store, error);
    g_autoptr(lease_t) lease =
        store ? lease_acquire(store, bench->project, purpose, bench->project_name, error) : NULL;
    if (g_error_matches(*error, LEASE_ERROR, LEASE_ERROR_HELD))
        call->status = WEB_BUSY;
    return lease && lease_write(lease, recover, bench->project, error) ? g_steal_pointer(&lease)
                                                                       : NULL;
}

bool write_under_lease(struct web_call *call, bool (*write)(void *call, GError **error),
                       GError **error)
{
    struct workbench *bench = call->context;
    LOCK_FOR_SCOPE(locker, &bench->writing);
    g_autoptr(lease_t) lease = request_lease(call, "serve", error);
    return lease && lease_write(lease, write, call, error);
}
