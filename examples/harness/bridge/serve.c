/* st-agent bridge: the TIA bridge's routes, with libst as the compiler. */
#include <glib/gstdio.h>
#include <stdio.h>

#include "base/tree.h"
#include "bridge/bundle.h"
#include "bridge/jobs.h"
#include "bridge/protocol.h"
#include "command.h"

#define IDLE_VARIABLE "ST_AGENT_BRIDGE_IDLE"
#define DEFAULT_IDLE "10m"

enum { LARGEST_REQUEST = 16 << 20, NANOSECONDS_PER_SECOND = 1000000000 };

struct bridge {
    struct portal portal;
    struct jobs *jobs;
};

static struct portal *portal_of(const struct web_call *call)
{
    return &((struct bridge *)call->context)->portal;
}

static struct jobs *jobs_of(const struct web_call *call)
{
    return ((struct bridge *)call->context)->jobs;
}

static cJSON *greet(void *bridge)
{
    return portal_status_event(&((struct bridge *)bridge)->portal);
}

static bool get_status(struct web_call *call, GError **error)
{
    (void)error;
    portal_describe(call->reply, portal_of(call));
    return true;
}

static bool report_change(struct web_call *call)
{
    g_autoptr(cJSON) event = portal_status_event(portal_of(call));
    web_broadcast(call->server, event);
    json_set_flag(call->reply, "success", true);
    return get_status(call, NULL);
}

static bool post_connect(struct web_call *call, GError **error)
{
    (void)error;
    g_atomic_int_set(&portal_of(call)->is_connected, true);
    return report_change(call);
}

static bool post_disconnect(struct web_call *call, GError **error)
{
    (void)error;
    LOCK_FOR_SCOPE(work, &portal_of(call)->work);
    portal_disconnect(portal_of(call));
    return report_change(call);
}

static bool post_open_project(struct web_call *call, GError **error)
{
    struct portal *portal = portal_of(call);
    const char *path = json_string(call->body, "project_path", "");
    if (!*path)
        return fail(error, "project_path must name a folder under the bridge's, or be \".\"");
    g_autofree char *folder = portal_find_project(portal, path, &call->status, error);
    LOCK_FOR_SCOPE(work, &portal->work);
    return folder && portal_open(portal, folder, error) && report_change(call);
}

static bool post_reimport_compile(struct web_call *call, GError **error)
{
    struct portal *portal = portal_of(call);
    const cJSON *sources = json_get(call->body, "sources");
    if (!cJSON_IsObject(sources) || !sources->child ||
        cJSON_GetArraySize(sources) > MOST_BUNDLED_FILES)
        return fail(error, "sources must be an object, from 1 to %d names to their texts",
                    MOST_BUNDLED_FILES);
    JSON_EACH (source, sources)
        if (!cJSON_IsString(source))
            return fail(error, "sources.%s must be a text", source->string);
    LOCK_FOR_SCOPE(work, &portal->work);
    if (!portal_ensure_open(portal, NULL, error))
        return false;
    JSON_EACH (source, sources)
        if (!plc_import(portal->plc,
                        &(struct import){source->string, source->valuestring, NULL, true}, error))
            return false;
    g_autoptr(cJSON) result = plc_compile(portal->plc, error);
    portal_keep_result(portal, result);
    json_merge(call->reply, result);
    return result != NULL;
}

static bool post_export_sources(struct web_call *call, GError **error)
{
    struct portal *portal = portal_of(call);
    LOCK_FOR_SCOPE(work, &portal->work);
    if (!portal->plc)
        return web_refuse(call, WEB_CONFLICT, error, "no project is open");
    json_set_flag(call->reply, "success", true);
    json_set(call->reply, "sources", plc_sources(portal->plc));
    return true;
}

static bool get_compile_result(struct web_call *call, GError **error)
{
    struct portal *portal = portal_of(call);
    LOCK_FOR_SCOPE(work, &portal->work);
    json_merge(call->reply, portal->last_result);
    return portal->last_result ||
           web_refuse(call, WEB_NOT_FOUND, error, "nothing has been compiled yet");
}

static bool post_import_lad(struct web_call *call, GError **error)
{
    return web_refuse(call, WEB_NOT_IMPLEMENTED, error,
                      "import-lad is not supported: this bridge compiles SCL, and no ladder");
}

static bool post_job(struct web_call *call, GError **error)
{
    return jobs_submit(jobs_of(call), call, error);
}

static bool get_job(struct web_call *call, GError **error)
{
    return jobs_status(jobs_of(call), call, error);
}

static bool get_job_results(struct web_call *call, GError **error)
{
    return jobs_results(jobs_of(call), call, error);
}

static bool post_job_cancel(struct web_call *call, GError **error)
{
    return jobs_cancel(jobs_of(call), call, error);
}

static const struct web_route routes[] = {
    {"GET", "/tia/status", get_status},
    {"POST", "/tia/connect", post_connect},
    {"POST", "/tia/disconnect", post_disconnect},
    {"POST", "/tia/open-project", post_open_project},
    {"POST", "/tia/jobs", post_job},
    {"GET", "/tia/jobs/*", get_job},
    {"GET", "/tia/jobs/*/results", get_job_results},
    {"POST", "/tia/jobs/*/cancel", post_job_cancel},
    {"POST", "/tia/reimport-compile", post_reimport_compile},
    {"POST", "/tia/export-sources", post_export_sources},
    {"POST", "/tia/import-lad", post_import_lad},
    {"GET", "/tia/compile-result", get_compile_result},
    {0},
};

/* A token that was generated goes to a file that only the user can read, and to no log. */
static char *save_token(const char *token, const char *url, GError **error)
{
    g_autofree char *folder = g_build_filename(g_get_user_runtime_dir(), "st-agent", NULL);
    g_autofree char *path = g_strdup_printf("%s/bridge-%s.token", folder, strrchr(url, ':') + 1);
    g_mkdir_with_parents(folder, S_IRWXU);
    g_unlink(path);
    return g_file_set_contents_full(path, token, -1, G_FILE_SET_CONTENTS_CONSISTENT,
                                    S_IRUSR | S_IWUSR, error)
               ? g_steal_pointer(&path)
               : NULL;
}

static bool listen_until_idle(struct invocation *invocation, struct web_server *server,
                              GError **error)
{
    const char *token = web_token(server);
    g_autofree char *token_file = NULL;
    if (token && g_strcmp0(token, g_getenv(BRIDGE_TOKEN_VARIABLE)) != 0 &&
        !(token_file = save_token(token, web_url(server), error)))
        return false;
    json_set_text(invocation->result, "url", "%s", web_url(server));
    FILE *out = invocation->json ? stderr : stdout;
    if (token_file)
        fprintf(out, "The token is in %s\n", token_file);
    fprintf(out, "The bridge listens on %s\n", web_url(server));
    fflush(out);
    web_wait(server);
    if (token_file)
        g_unlink(token_file);
    return true;
}

static bool read_idle(double *seconds, const char *text, GError **error)
{
    int64_t nanoseconds = 0;
    st_error cause;
    text = text ? text : g_getenv(IDLE_VARIABLE);
    if (g_strcmp0(text, "0") != 0 &&
        st_duration_parse(&nanoseconds, text ? text : DEFAULT_IDLE, &cause) != ST_OK)
        return fail(error, "--idle: %s", cause.message);
    *seconds = (double)nanoseconds / NANOSECONDS_PER_SECOND;
    return true;
}

static enum status serve(struct invocation *invocation, GError **error)
{
    g_autofree char *project = NULL;
    g_autofree char *place = NULL;
    g_autofree char *idle = NULL;
    g_autofree char *root = NULL;
    gboolean has_no_files = false;
    GOptionEntry entries[] = {
        OPTION_PROJECT(&project),
        {"no-files", 0, 0, G_OPTION_ARG_NONE, &has_no_files, "open no project, not even this one",
         NULL},
        OPTION_LISTEN(&place),
        OPTION_TEXT("idle", &idle, "DURATION",
                    "stop after so long without work; 0 for never (default: " DEFAULT_IDLE ")"),
        {0}};
    struct bridge bridge;
    struct web_options options = {
        .default_port = BRIDGE_PORT,
        .token_variable = BRIDGE_TOKEN_VARIABLE,
        .largest_body = LARGEST_REQUEST,
        .routes = routes,
        .events_path = BRIDGE_EVENTS_PATH,
        .greet = greet,
        .context = &bridge,
    };
    if (!command_parse(invocation, entries, NULL, 0, 0, error) ||
        !read_idle(&options.idle_seconds, idle, error) ||
        (!has_no_files && !(root = tree_root(project, error))))
        return STATUS_BAD_INPUT;
    options.listen = place;
    portal_init(&bridge.portal, root);
    bridge.jobs = jobs_new(&bridge.portal);
    struct web_server *server = web_start(&options, error);
    bool has_served = server && listen_until_idle(invocation, server, error);
    if (server)
        web_stop(server);
    jobs_free(bridge.jobs);
    web_free(server);
    portal_clear(&bridge.portal);
    return has_served ? STATUS_GOOD : STATUS_BAD_INPUT;
}

const struct command bridge_command = {
    "bridge", "", "Serve the TIA bridge's protocol, with libst as the compiler", serve};
