#include "run/transcript.h"

#include <fcntl.h>
#include <unistd.h>

#include "model/keys.h"

/* Unlike flock(), this lock is not passed on to children, which may outlive a killed run. */
static int lock_task(const struct task *task)
{
    g_autofree char *path = g_build_filename(task->folder, "lock", NULL);
    int lock = open(path, O_RDWR | O_CREAT | O_CLOEXEC | O_NOFOLLOW, 0666);
    if (lock < 0 || lockf(lock, F_TLOCK, 0) == 0)
        return lock;
    close(lock);
    return -1;
}

static void take_entry(struct transcript *transcript, const cJSON *body)
{
    if (json_flag(body, "restarts")) {
        cJSON_Delete(transcript->messages);
        transcript->messages = cJSON_CreateArray();
    }
    cJSON_AddItemToArray(transcript->messages, cJSON_Duplicate(json_get(body, "message"), true));
    cJSON_AddItemToArray(transcript->history, cJSON_Duplicate(json_get(body, "message"), true));
    transcript->has_loose_end = false;
}

static void read_back(struct transcript *transcript, const cJSON *entries)
{
    JSON_EACH (entry, entries) {
        const cJSON *body = json_get(entry, "body");
        transcript->has_loose_end = true;
        if (!g_str_equal(json_string(entry, "kind", ""), "message"))
            continue;
        take_entry(transcript, body);
        transcript->usage = usage_from_json(body);
        transcript->started = g_get_monotonic_time() - json_int(body, "milliseconds", 0) * 1000;
    }
}

struct transcript *transcript_open(struct task *task, GError **error)
{
    int lock = lock_task(task);
    if (lock < 0) {
        fail(error, "cannot lock task %s; another process may be at work on it", task->id);
        return NULL;
    }
    struct transcript *transcript = g_new(struct transcript, 1);
    *transcript = (struct transcript){.task = task,
                                      .messages = cJSON_CreateArray(),
                                      .history = cJSON_CreateArray(),
                                      .started = g_get_monotonic_time(),
                                      .lock = lock};
    g_autoptr(cJSON) entries = task_entries(task, NULL, error);

    if (!entries || (!entries->child && !task_log(task, RUN_MARK, NULL, error))) {
        transcript_close(transcript);
        return NULL;
    }
    read_back(transcript, entries);
    return transcript;
}

void transcript_close(struct transcript *transcript)
{
    if (!transcript)
        return;
    close(transcript->lock);
    cJSON_Delete(transcript->messages);
    cJSON_Delete(transcript->history);
    g_free(transcript);
}

static bool log_message(struct transcript *transcript, cJSON *message, bool restarts,
                        GError **error)
{
    g_autoptr(cJSON) body = cJSON_CreateObject();
    keys_hide_in(message);
    json_set(body, "message", message);
    json_set_flag(body, "restarts", restarts);
    usage_to_json(body, transcript->usage);
    json_set_int(body, "milliseconds", (int64_t)(transcript_seconds(transcript) * 1000));
    if (!task_log(transcript->task, "message", body, error))
        return false;
    take_entry(transcript, body);
    return true;
}

bool transcript_add(struct transcript *transcript, cJSON *message, GError **error)
{
    return log_message(transcript, message, false, error);
}

bool transcript_restart(struct transcript *transcript, cJSON *message, GError **error)
{
    return log_message(transcript, message, true, error);
}

const cJSON *transcript_pending_call(const struct transcript *transcript)
{
    const cJSON *pending = NULL;
    JSON_EACH (message, transcript->messages) {
        if (message_is_from(message, "assistant"))
            pending = cJSON_GetArrayItem(json_get(message, "calls"), 0);
        else if (pending)
            pending = pending->next;
    }
    return pending;
}

double transcript_seconds(const struct transcript *transcript)
{
    gint64 milliseconds = (g_get_monotonic_time() - transcript->started) / 1000;
    return (double)milliseconds / 1000;
}

static cJSON *list_unfinished(const char *project, const char *mark, GError **error)
{
    g_autoptr(store_t) ledger = store_open_ledger(project, false, error);
    if (!ledger)
        return NULL;
    return store_query(
        ledger, error,
        "SELECT task FROM entries WHERE kind = $1 AND task NOT IN "
        "(SELECT task FROM entries WHERE kind IN ('delivered', 'discarded', 'failed')) "
        "GROUP BY task ORDER BY task DESC",
        mark, NULL);
}

struct task *transcript_find_unfinished(const char *project, const char *mark,
                                        const char *requirement, GError **error)
{
    g_autoptr(cJSON) rows = list_unfinished(project, mark, error);
    JSON_EACH (row, rows) {
        g_autoptr(task_t) task = task_open(project, json_string(row, "task", ""), error);
        if (!task)
            return NULL;
        int lock =
            !requirement || g_str_equal(requirement, task->requirement) ? lock_task(task) : -1;
        if (lock >= 0) {
            close(lock);
            return g_steal_pointer(&task);
        }
    }
    return NULL;
}
