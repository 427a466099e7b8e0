#include "run/journal.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "core/task.h"

/* The list has an entry {name, was, removed} for each file; `was` is a digest. Entry N's new
 * content is the file N beside it. */
#define LIST "list.json"

typedef struct journal {
    const char *project;
    char *state, *staging, *committed;
    int lock; /* the child shares it, so it is held until the files have moved */
} journal_t;

/* The child of a process with threads may not allocate, so its work is spelled out beforehand. */
struct step {
    enum { MAKE_FOLDER, MOVE, REMOVE, SYNC } action;
    char *path, *source;
};

static void journal_close(struct journal *journal)
{
    if (journal->lock >= 0)
        close(journal->lock);
    g_free(journal->state);
    g_free(journal->staging);
    g_free(journal->committed);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(journal_t, journal_close)

static struct journal journal_open(const char *project)
{
    char *state = g_build_filename(project, STATE_FOLDER, NULL);
    int lock = open(state, O_RDONLY | O_DIRECTORY | O_NOFOLLOW | O_CLOEXEC);
    if (lock >= 0)
        (void)TEMP_FAILURE_RETRY(flock(lock, LOCK_EX));
    return (struct journal){project, state, g_build_filename(state, "staging", NULL),
                            g_build_filename(state, "journal", NULL), lock};
}

static int sync_path(const char *path)
{
    int file = open(path, O_RDONLY | O_CLOEXEC);
    if (file < 0)
        return -1;
    /* Not every file system can sync a folder. */
    int result = fsync(file) == 0 || errno == EINVAL ? 0 : -1;
    close(file);
    return result;
}

static int take_step(const struct step *step)
{
    switch (step->action) {
    case MAKE_FOLDER:
        return mkdir(step->path, ACCESSPERMS) == 0 || errno == EEXIST ? 0 : -1;
    case MOVE:
        return rename(step->source, step->path);
    case REMOVE:
        return unlink(step->path) == 0 || errno == ENOENT ? 0 : -1;
    case SYNC:
        break;
    }
    return sync_path(step->path);
}

static bool take_steps_detached(const GArray *steps, GError **error)
{
    sigset_t all, earlier;
    sigfillset(&all);
    pthread_sigmask(SIG_SETMASK, &all, &earlier);
    pid_t child = fork();
    if (child == 0) {
        setsid();
        for (guint i = 0; i < steps->len; i++)
            if (take_step(&g_array_index(steps, struct step, i)) != 0)
                _exit(errno);
        _exit(0);
    }
    pthread_sigmask(SIG_SETMASK, &earlier, NULL);

    int status = 0;
    if (child < 0 || TEMP_FAILURE_RETRY(waitpid(child, &status, 0)) < 0)
        return fail(error, "cannot apply the change: %s", g_strerror(errno));
    return status == 0 ||
           fail(error, "applying the change was cut short (%s); the next run completes it",
                WIFEXITED(status) ? g_strerror(WEXITSTATUS(status))
                                  : g_strsignal(WTERMSIG(status)));
}

static void clear_step(void *data)
{
    struct step *step = data;
    g_free(step->path);
    g_free(step->source);
}

static GArray *new_steps(void)
{
    GArray *steps = g_array_new(false, false, sizeof(struct step));
    g_array_set_clear_func(steps, clear_step);
    return steps;
}

static void add_step(GArray *steps, int action, const char *path, const char *source)
{
    struct step step = {action, g_strdup(path), g_strdup(source)};
    g_array_append_val(steps, step);
}

static void plan_folder(GArray *steps, GArray *syncs, const char *path)
{
    g_autofree char *folder = g_path_get_dirname(path);
    add_step(syncs, SYNC, folder, NULL);
    if (g_file_test(folder, G_FILE_TEST_IS_DIR))
        return;
    plan_folder(steps, syncs, folder);
    add_step(steps, MAKE_FOLDER, folder, NULL);
}

static char *staged_path(const char *folder, int number)
{
    return g_strdup_printf("%s/%d", folder, number);
}

static bool is_untouched(const struct journal *journal, const char *name, const cJSON *entry,
                         GError **error)
{
    g_autoptr(GBytes) bytes = tree_read(journal->project, name, NULL);
    g_autofree char *digest = digest_of_file(bytes);
    return g_str_equal(digest, json_string(entry, "was", "")) ||
           fail(error,
                "%s was edited while a change was being applied. Undo the edit, or give up the "
                "rest of the change by removing %s",
                name, journal->committed);
}

/* Adds the steps that are still to be taken. The staged files are in `folder` now. */
static bool plan(GArray *steps, const struct journal *journal, const char *folder,
                 const cJSON *list, GError **error)
{
    g_autoptr(GArray) syncs = new_steps();
    int number = 0;
    JSON_EACH (entry, list) {
        g_autofree char *name = g_uri_unescape_string(json_string(entry, "name", ""), NULL);
        g_autofree char *path = tree_path(journal->project, name ? name : "", error);
        g_autofree char *staged = staged_path(folder, number);
        g_autofree char *source = staged_path(journal->committed, number++);
        bool is_removed = json_flag(entry, "removed");
        if (!path)
            return false;
        if (!g_file_test(is_removed ? path : staged, G_FILE_TEST_EXISTS))
            continue;
        if (!is_untouched(journal, name, entry, error))
            return false;
        /* A link stays one. */
        g_autofree char *real = is_removed ? NULL : realpath(path, NULL);
        plan_folder(steps, syncs, real ? real : path);
        add_step(steps, is_removed ? REMOVE : MOVE, real ? real : path, source);
    }
    /* The slow part comes after the last file has moved. */
    for (guint i = 0; i < syncs->len; i++)
        add_step(steps, SYNC, g_array_index(syncs, struct step, i).path, NULL);
    add_step(steps, MOVE, journal->staging, journal->committed);
    return true;
}

static bool finish(const struct journal *journal, GError **error)
{
    tree_remove(journal->staging);
    if (!g_file_test(journal->committed, G_FILE_TEST_EXISTS))
        return true;
    g_autoptr(GBytes) bytes = tree_read(journal->committed, LIST, NULL);
    g_autoptr(cJSON) list = json_parse(bytes ? g_bytes_get_data(bytes, NULL) : NULL);
    g_autoptr(GArray) steps = new_steps();
    if (!cJSON_IsArray(list))
        return fail(error,
                    "%s is damaged; compare the project with the last run's diff, then remove it",
                    journal->committed);
    bool is_done =
        plan(steps, journal, journal->committed, list, error) && take_steps_detached(steps, error);
    tree_remove(journal->staging);
    return is_done;
}

bool journal_finish(const char *project, GError **error)
{
    g_auto(journal_t) journal = journal_open(project);
    return journal.lock < 0 || finish(&journal, error);
}

/* Whatever would stop a move must be found before the first. */
static bool can_change(const struct journal *journal, const char *name, const char *path,
                       GError **error)
{
    g_autofree char *folder = g_path_get_dirname(path);
    struct stat status, state;
    if (file_is_read_only(path) || (stat(path, &status) == 0 && !S_ISREG(status.st_mode)))
        return fail(error, "cannot change %s: it is read-only, or no file", name);
    while (stat(folder, &status) != 0) {
        g_autofree char *missing = folder;
        folder = g_path_get_dirname(missing);
    }
    if (!S_ISDIR(status.st_mode) || access(folder, W_OK | X_OK) != 0)
        return fail(error, "cannot change %s: %s is no folder that may be written to", name,
                    folder);
    return (fstat(journal->lock, &state) == 0 && state.st_dev == status.st_dev) ||
           fail(error, "cannot change %s: it is on another file system than %s", name,
                STATE_FOLDER);
}

/* The file takes the mode, and where allowed the owner, of the one that it will replace. */
static bool write_staged(const char *path, const void *bytes, size_t length, const char *replaced,
                         GError **error)
{
    struct stat status;
    if (!g_file_set_contents_full(path, bytes ? bytes : "", (gssize)length,
                                  G_FILE_SET_CONTENTS_NONE, DEFFILEMODE, error))
        return false;
    bool has_mode =
        !replaced || stat(replaced, &status) != 0 ||
        ((chown(path, status.st_uid, status.st_gid) == 0 || errno == EPERM || errno == EINVAL) &&
         chmod(path, status.st_mode & ACCESSPERMS) == 0);
    return (has_mode && sync_path(path) == 0) ||
           fail(error, "cannot write %s: %s", path, g_strerror(errno));
}

static cJSON *stage(const struct journal *journal, const struct workspace *before,
                    const struct workspace *after, GError **error)
{
    g_autoptr(GPtrArray) names = workspace_changes(before, after);
    g_autoptr(cJSON) list = cJSON_CreateArray();
    if (mkdir(journal->staging, ACCESSPERMS) != 0) {
        fail(error, "cannot make the folder %s: %s", journal->staging, g_strerror(errno));
        return NULL;
    }
    for (guint i = 0; i < names->len; i++) {
        const char *name = names->pdata[i];
        GBytes *bytes = workspace_file(after, name);
        g_autofree char *path = tree_path(journal->project, name, error);
        g_autofree char *staged = staged_path(journal->staging, (int)i);
        if (!path || !can_change(journal, name, path, error) ||
            (bytes && !write_staged(staged, g_bytes_get_data(bytes, NULL), g_bytes_get_size(bytes),
                                    path, error)))
            return NULL;

        /* A file's name need not be UTF-8. */
        g_autofree char *escaped = g_uri_escape_string(name, "/", true);
        g_autofree char *digest = digest_of_file(workspace_file(before, name));
        cJSON *entry = json_append_object(list);
        json_set_text(entry, "name", "%s", escaped);
        json_set_text(entry, "was", "%s", digest);
        json_set_flag(entry, "removed", !bytes);
    }
    g_autofree char *text = json_print(list);
    g_autofree char *path = g_build_filename(journal->staging, LIST, NULL);
    return write_staged(path, text, strlen(text), NULL, error) ? g_steal_pointer(&list) : NULL;
}

static bool commit(const struct journal *journal, const struct workspace *before,
                   const struct workspace *after, GError **error)
{
    g_autoptr(cJSON) list = stage(journal, before, after, error);
    g_autoptr(GArray) steps = new_steps();
    add_step(steps, SYNC, journal->staging, NULL);
    add_step(steps, MOVE, journal->committed, journal->staging);
    add_step(steps, SYNC, journal->state, NULL);
    bool is_done = list && plan(steps, journal, journal->staging, list, error) &&
                   take_steps_detached(steps, error);
    tree_remove(journal->staging);
    return is_done;
}

bool journal_apply(const char *project, const struct workspace *before,
                   const struct workspace *after, GError **error)
{
    g_auto(journal_t) journal = journal_open(project);
    if (journal.lock < 0)
        return fail(error, "cannot open the folder %s", journal.state);
    g_autoptr(workspace_t) now = finish(&journal, error) ? workspace_load(project, error) : NULL;
    if (!now)
        return false;

    g_autoptr(GPtrArray) missing = workspace_changes(now, after);
    g_autoptr(GPtrArray) edited = workspace_changes(before, now);
    if (missing->len == 0)
        return true;
    if (edited->len > 0)
        return fail(error,
                    "%s%s changed in the project since the task began, so nothing was applied",
                    (char *)edited->pdata[0], edited->len > 1 ? " and other files have" : " has");
    return commit(&journal, before, after, error);
}
