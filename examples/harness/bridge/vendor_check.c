#include "bridge/vendor_check.h"

#include <signal.h>
#include <stdio.h>

#include "command.h"
#include "core/gate.h"
#include "patterns/patterns.h"

#define LINES_VARIABLE "ST_AGENT_BRIDGE_LINES"

static const int stop_signals[] = {SIGINT, SIGTERM};
static volatile sig_atomic_t caught_signal;

/* What is needed to put a bridge's messages into our terms. */
struct translation {
    const struct workspace *workspace;
    const struct export *export;
    bool counts_from_begin;
    cJSON *evidence;
    cJSON *errors; /* as the pattern library takes them */
};

static bool check_choice(bool *is_bound, struct task *task, const char *url, GError **error)
{
    g_autoptr(cJSON) entries = task_entries(task, BRIDGE_ENTRY, error);
    const char *bound = json_string(json_get(entries ? entries->child : NULL, "body"), "url", NULL);
    *is_bound = bound != NULL;
    return entries && (!bound || g_strcmp0(bound, url) == 0 ||
                       fail(error,
                            "this task's code must be compiled by the bridge at %s, which "
                            "the user has to name with --bridge",
                            bound));
}

bool vendor_require(struct task *task, const char *bridge, GError **error)
{
    if (!bridge)
        return true;
    g_autofree char *url = bridge_url(bridge, error);
    g_autoptr(cJSON) body = cJSON_CreateObject();
    bool is_bound = false;
    if (!url || !check_choice(&is_bound, task, url, error))
        return false;
    if (!task_needs(task, CHECK_COMPILE))
        return fail(error, "--bridge needs the compile check");
    json_set_text(body, "url", "%s", url);
    return is_bound || task_log(task, BRIDGE_ENTRY, body, error);
}

static void note_signal(int number)
{
    caught_signal = number;
}

static bool was_signalled(void *unused)
{
    (void)unused;
    return caught_signal != 0;
}

static const struct model_observer terminal = {was_signalled, print_progress, NULL};

bool vendor_prepare(struct task *task, const char *bridge, GError **error)
{
    bool is_bound = false;
    if (!bridge)
        return check_choice(&is_bound, task, NULL, error);
    g_autoptr(bridge_t) connection =
        vendor_require(task, bridge, error) ? bridge_connect(bridge, &terminal, error) : NULL;
    return connection != NULL;
}

/* TIA Portal calls a block by a path, such as "PLC_1/Program blocks/Motor (FB2)". */
static const struct artifact *find_artifact(const struct export *export, const char *name)
{
    g_autoptr(GRegex) around = g_regex_new("^.*[/\\\\]| *[(\\[][A-Z]+\\d+[)\\]]$|\"", 0, 0, NULL);
    g_autofree char *bare = g_regex_replace_literal(around, name, -1, 0, "", 0, NULL);
    const struct artifact *found = export_find(export, name);
    for (guint i = 0; bare && !found && i < export->artifacts->len; i++) {
        const struct artifact *artifact = export->artifacts->pdata[i];
        if (g_ascii_strcasecmp(bare, artifact->name) == 0 ||
            g_ascii_strcasecmp(bare, artifact->filename) == 0)
            found = artifact;
    }
    return found;
}

static st_position locate(const struct translation *translation, const struct artifact *artifact,
                          const cJSON *message)
{
    int64_t line = json_int(message, "line", 0);
    int64_t column = json_int(message, "column", 1);
    int64_t last = 1;
    for (const char *at = artifact->text; (at = strchr(at, '\n')) && *++at;)
        last++;
    if (line > 0 && translation->counts_from_begin)
        line += artifact->begin_line;
    st_position within = {(uint32_t)CLAMP(line, 1, last), (uint32_t)CLAMP(column, 1, UINT16_MAX)};
    return position_within(artifact->start, within);
}

/* `artifact` is NULL for a block that only the bridge's project has. */
static void add_finding(struct translation *translation, bool is_error,
                        const struct artifact *artifact, const cJSON *message, const char *text)
{
    const struct workspace *workspace = translation->workspace;
    const char *file =
        artifact ? tree_name(workspace->root,
                             st_project_file(workspace->project, artifact->span.file)->name)
                 : json_string(message, "artifact_name", "");
    st_position position = artifact ? locate(translation, artifact, message) : (st_position){0};
    g_autofree char *place =
        artifact ? g_strdup_printf("%s:%u:%u", file, position.line, position.column)
                 : g_strconcat("the bridge's project", *file ? ", " : "", file, NULL);
    json_append_text(translation->evidence, is_error ? "problems" : "warnings",
                     "%s: %s: %s [bridge]", place, is_error ? "error" : "warning", text);
    if (!is_error)
        return;
    cJSON *error = cJSON_CreateObject();
    json_set_text(error, "file", "%s", file);
    json_set_int(error, "line", position.line);
    json_set_text(error, "message", "%s", text);
    if (json_string(message, "code", NULL))
        json_set_text(error, "code", "%s", json_string(message, "code", ""));
    cJSON_AddItemToArray(translation->errors, error);
}

static void add_messages(struct translation *translation, bool are_errors, const cJSON *messages)
{
    JSON_EACH (message, messages)
        add_finding(translation, are_errors,
                    find_artifact(translation->export, json_string(message, "artifact_name", "")),
                    message, json_string(message, "error_text", "the bridge gives no reason"));
}

/* A block that was not imported was not compiled, whatever the compile says of the rest. */
static void translate(struct translation *translation, const cJSON *results)
{
    const cJSON *result = json_get(results, "compile_result");
    size_t count = 0;
    g_autofree const char **imported =
        json_strings(&count, json_get(results, "imported_artifacts"));
    g_autofree const char **skipped = json_strings(&count, json_get(results, "skipped_artifacts"));
    add_messages(translation, true, json_get(result, "errors"));
    add_messages(translation, false, json_get(result, "warnings"));
    for (guint i = 0; i < translation->export->artifacts->len; i++) {
        const struct artifact *artifact = translation->export->artifacts->pdata[i];
        if (g_strv_contains(imported, artifact->name) && !g_strv_contains(skipped, artifact->name))
            continue;
        g_autofree char *text = g_strdup_printf("\"%s\" was not imported", artifact->name);
        add_finding(translation, true, artifact, NULL, text);
    }
    if (!translation->errors->child && !json_flag(result, "success"))
        add_finding(translation, true, NULL, NULL, "the compile failed, and no error was named");
    for (guint i = 0; i < translation->export->left_out->len; i++)
        json_append_text(translation->evidence, "warnings", "%s, so the bridge did not get it",
                         (char *)translation->export->left_out->pdata[i]);
}

static bool compile_there(cJSON *evidence, const struct session *session,
                          const struct model_observer *observer, GError **error)
{
    const struct task *task = session->task;
    const char *name = session->bridge;
    const char *lines = g_getenv(LINES_VARIABLE);
    if (lines && !g_str_equal(lines, "source") && !g_str_equal(lines, "begin"))
        return fail(error, LINES_VARIABLE " must be source or begin");
    g_autoptr(export_t) export = export_new(task->workspace->project, task->root, error);
    g_autoptr(bridge_t) bridge = export ? bridge_connect(name, observer, error) : NULL;
    if (!bridge)
        return false;
    if (bridge_is_own(bridge))
        export_include_others(export);
    if (export->artifacts->len == 0)
        return fail(error, "the project has no SCL blocks for the bridge to compile");
    g_autoptr(cJSON) results = bridge_compile(bridge, export, error);
    if (!results)
        return false;
    g_autoptr(cJSON) errors = cJSON_CreateArray();
    struct translation translation = {task->workspace, export,
                                      !bridge_is_own(bridge) && g_strcmp0(lines, "begin") == 0,
                                      evidence, errors};
    translate(&translation, results);
    g_autofree char *url = bridge_url(name, NULL);
    json_set_text(evidence, BRIDGE_ENTRY, "%s (%s)", url, bridge_version(bridge));
    compiles_record_task(evidence, session->task, errors);
    return true;
}

static bool compile_from_terminal(cJSON *evidence, const struct session *session, GError **error)
{
    struct sigaction before[G_N_ELEMENTS(stop_signals)];
    for (size_t i = 0; i < G_N_ELEMENTS(stop_signals); i++)
        sigaction(stop_signals[i], &(struct sigaction){.sa_handler = note_signal}, &before[i]);
    bool has_verdict = compile_there(evidence, session, &terminal, error);
    for (size_t i = 0; i < G_N_ELEMENTS(stop_signals); i++)
        sigaction(stop_signals[i], &before[i], NULL);
    int number = caught_signal;
    caught_signal = 0;
    if (number)
        (void)raise(number);
    return has_verdict;
}

static bool consult(cJSON *evidence, const struct session *session, GError **error)
{
    const struct model_observer *observer = &session->observer;
    if (!session->bridge)
        return vendor_prepare(session->task, NULL, error);
    if (!vendor_require(session->task, session->bridge, error))
        return false;
    return observer->cancelled || observer->notice
               ? compile_there(evidence, session, observer, error)
               : compile_from_terminal(evidence, session, error);
}

bool vendor_check(cJSON *evidence, const struct session *session, GError **error)
{
    /* Code that has failed already is kept out of the engineer's TIA project. */
    if (json_get(evidence, "problems") || consult(evidence, session, error))
        return true;
    g_prefix_error(error, "the compile check has no verdict: ");
    return false;
}
