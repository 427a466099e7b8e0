/* st-agent serve: the workbench in the browser. */
#include <stdio.h>
#include <unistd.h>

#include "bridge/client.h"
#include "command.h"
#include "serve/job.h"
#include "web/server.h"
#include "workbench_assets.h"

enum { DEFAULT_PORT = 5180, DEFAULT_SCENARIO_SECONDS = 60 };

static const struct web_route routes[] = {
#define ROUTE(method, path, name) {method, path, handle_##name},
#include "serve/routes.def"
    {0},
};

/* The token follows the #, which a browser sends to nobody. It is printed here and nowhere else. */
static void print_address(const struct invocation *invocation, const struct web_server *server)
{
    g_autofree char *url = g_strdup_printf("%s/#token=%s", web_url(server), web_token(server));
    fprintf(invocation->json ? stderr : stdout, "Open %s\nCtrl+C stops the workbench.\n", url);
    (void)fflush(stdout);
}

static bool serve(const struct invocation *invocation, struct workbench *bench, const char *listen,
                  GError **error)
{
    struct web_options options = {
        .listen = listen,
        .default_port = DEFAULT_PORT,
        .token_variable = "ST_AGENT_SERVE_TOKEN",
        .always_needs_token = true,
        .routes = routes,
        .assets = workbench_assets,
        .events_path = "/api/events",
        .context = bench,
    };
    bench->simulations = simulations_new();
    bench->job = job_new(bench);
    struct web_server *server = web_start(&options, error);
    if (server) {
        print_address(invocation, server);
        web_wait(server);
        g_atomic_int_set(&bench->is_stopping, true);
        web_stop(server);
    }

    /* A check cannot be cancelled, but a run may be killed at any moment. */
    if (!job_free(bench->job))
        _exit(STATUS_UNDECIDED);
    web_free(server);
    simulations_free(bench->simulations);
    return !*error;
}

static bool prepare(struct workbench *bench, const char *project, GError **error)
{
    if (bench->scenario_seconds < 1)
        return fail(error, "--scenario-seconds must be 1 or more");
    if (!bridge_check_name(bench->bridge, error) || !(bench->project = tree_root(project, error)))
        return false;
    g_autoptr(store_t) store = bench->store ? store_open(bench->store, error) : NULL;
    return store || !bench->store;
}

static enum status run(struct invocation *invocation, GError **error)
{
    struct workbench bench = {.scenario_seconds = DEFAULT_SCENARIO_SECONDS};
    g_autofree char *project = NULL;
    g_autofree char *listen = NULL;
    g_autofree char *scenarios_of = NULL;
    GOptionEntry entries[] = {
        OPTION_PROJECT(&project),
        OPTION_LISTEN(&listen),
        OPTION_STORE(&bench.store),
        OPTION_BRIDGE(&bench.bridge),
        OPTION_PROJECT_NAME(&bench.project_name),
        {"scenario-seconds", 0, 0, G_OPTION_ARG_INT, &bench.scenario_seconds,
         "how long the scenarios may take (default: 60)", "N"},
        {"scenarios-of", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_FILENAME, &scenarios_of, NULL, NULL},
        {0},
    };
    g_mutex_init(&bench.writing);
    bool is_good =
        command_parse(invocation, entries, model_option_group(&bench.model), 0, 0, error) &&
        (scenarios_of
             ? scenarios_report(invocation->result, scenarios_of, error)
             : prepare(&bench, project, error) && serve(invocation, &bench, listen, error));
    g_mutex_clear(&bench.writing);
    model_settings_clear(&bench.model);
    g_free(bench.project_name);
    g_free(bench.store);
    g_free(bench.bridge);
    g_free(bench.project);
    return is_good ? STATUS_GOOD : STATUS_BAD_INPUT;
}

const struct command serve_command = {"serve", "",
                                      "Edit, simulate and generate programs in a browser", run};
