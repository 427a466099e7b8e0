#include "run/launch.h"

#include <inttypes.h>
#include <signal.h>
#include <stdio.h>

#include "bridge/client.h"
#include "core/gate.h"
#include "model/keys.h"
#include "run/apply.h"
#include "run/transcript.h"

void launch_clear(struct launch *launch)
{
    task_close(launch->task);
    lease_release(launch->lease);
    store_close(launch->store);
    model_free(launch->model);
    model_settings_clear(&launch->settings);
    g_strfreev(launch->scope);
    char *texts[] = {launch->project,      launch->bridge,  launch->store_location,
                     launch->project_name, launch->checks,  launch->examples_file,
                     launch->requirement,  launch->examples};
    for (size_t i = 0; i < G_N_ELEMENTS(texts); i++)
        g_free(texts[i]);
}

static volatile sig_atomic_t is_interrupted;

static void note_interrupt(int number)
{
    (void)number;
    is_interrupted = 1;
}

static bool was_interrupted(void *data)
{
    (void)data;
    return is_interrupted;
}

/* The first signal ends the run with its report, and a second one at once. */
static void catch_interrupts(void)
{
    struct sigaction action = {.sa_handler = note_interrupt, .sa_flags = SA_RESETHAND | SA_RESTART};
    sigaction(SIGINT, &action, NULL);
    sigaction(SIGTERM, &action, NULL);
}

const struct model_observer launch_observer = {was_interrupted, print_progress, NULL};

static struct task *resume_task(const struct launch *launch, const char *mark, GError **error)
{
    if (launch->checks || launch->scope) {
        fail(error, "a resumed run keeps its --checks and --scope");
        return NULL;
    }
    struct task *task =
        transcript_find_unfinished(launch->project, mark, launch->requirement, error);
    if (task)
        observer_tell(&launch_observer, "resuming task %s", task->id);
    else if (!*error)
        fail(error, "%s has no unfinished run%s", launch->project,
             launch->requirement ? " of that requirement" : "");
    return task;
}

/* That is right for something that is to be added, but a slip would spend the whole budget. */
static void mention_unknown_scope(struct task *task)
{
    for (char **entry = task->scope; *entry && task_refresh(task, NULL); entry++)
        if (workspace_source(task->workspace, *entry) < 0 &&
            workspace_lacks_part(task->workspace, *entry))
            observer_tell(&launch_observer, "the scope's '%s' is not in the project yet", *entry);
}

static struct task *start_task(const struct launch *launch, const char *mark, GError **error)
{
    struct task_request request = {launch->requirement, (const char *const *)launch->scope,
                                   ALL_CHECKS, true};
    if (launch->checks && !checks_parse(&request.checks, launch->checks, error))
        return NULL;
    g_autoptr(task_t) unfinished = transcript_find_unfinished(launch->project, mark, NULL, NULL);
    if (unfinished) {
        g_autofree char *excerpt = text_excerpt(unfinished->requirement, 60);
        observer_tell(
            &launch_observer,
            "task %s (\"%s\") is unfinished, and --resume would go on with it; starting a new one",
            unfinished->id, excerpt);
    }
    struct task *task = task_start(launch->project, &request, error);
    if (task)
        mention_unknown_scope(task);
    return task;
}

static void set_defaults(cJSON *result)
{
    static const char *const paths[] = {"work", "diff", "report"};
    g_autoptr(cJSON) status = gate_status(NULL, NULL);
    outcome_describe(result, OUTCOME_ERROR, NULL, (struct model_usage){0}, 0);
    json_set_flag(result, "resumable", false);
    json_copy(result, "checks", json_get(status, "checks"));
    for (size_t i = 0; i < G_N_ELEMENTS(paths); i++)
        json_set(result, paths[i], cJSON_CreateNull());
}

static void print_lines(const cJSON *result, const char *key)
{
    const cJSON *member = json_get(result, key);
    for (const cJSON *item = cJSON_IsArray(member) ? member->child : member; item;
         item = item == member ? NULL : item->next) {
        g_autofree char *text = cJSON_IsString(item) ? printable(item->valuestring) : NULL;
        if (text)
            printf("%-12s %s\n", key, text);
    }
}

static bool is_required(const cJSON *result, const char *check)
{
    JSON_EACH (name, json_get(result, "not_required"))
        if (g_str_equal(name->valuestring, check))
            return false;
    return true;
}

void launch_print(const cJSON *result, bool is_applied)
{
    static const char *const members[] = {"changed", "diff", "export", "report"};
    JSON_EACH (check, json_get(result, "checks"))
        printf("%-12s %s\n", check->string,
               is_required(result, check->string) ? check->valuestring : "not required");
    for (size_t i = 0; i < GATE_NOTE_COUNT; i++)
        print_lines(result, gate_notes[i].key);
    for (size_t i = 0; i < G_N_ELEMENTS(members); i++)
        print_lines(result, members[i]);
    printf("%s after %" PRId64 " requests, %" PRId64 " input and %" PRId64
           " output tokens, and %.1f s.%s\n",
           !is_applied                                       ? "Not applied"
           : cJSON_GetArraySize(json_get(result, "changed")) ? "Applied"
                                                             : "Nothing changed",
           json_int(result, "requests", 0), json_int(result, "input_tokens", 0),
           json_int(result, "output_tokens", 0), cJSON_GetNumberValue(json_get(result, "seconds")),
           json_flag(result, "resumable") ? " To go on, run it again with --resume." : "");
}

static GArray *join_options(const GOptionEntry *common, const GOptionEntry *more)
{
    GArray *entries = g_array_new(true, true, sizeof(GOptionEntry));
    const GOptionEntry *lists[] = {common, more};
    for (size_t i = 0; i < G_N_ELEMENTS(lists); i++)
        for (const GOptionEntry *entry = lists[i]; entry && entry->long_name; entry++)
            g_array_append_vals(entries, entry, 1);
    return entries;
}

bool launch_parse(struct launch *launch, struct invocation *invocation, const GOptionEntry *more,
                  GError **error)
{
    GOptionEntry common[] = {
        OPTION_PROJECT(&launch->project),
        OPTION_TEXTS("scope", &launch->scope, "NAME",
                     "a POU or file that may change; it repeats (default: all)"),
        OPTION_TEXT("checks", &launch->checks, "LIST",
                    "of compile, spec and runtime, or none (default: all)"),
        OPTION_TEXT("examples", &launch->examples_file, "FILE", "text to show the model first"),
        OPTION_BRIDGE(&launch->bridge),
        OPTION_STORE(&launch->store_location),
        OPTION_PROJECT_NAME(&launch->project_name),
        {"resume", 0, 0, G_OPTION_ARG_NONE, &launch->resume, "go on with the latest unfinished run",
         NULL},
        {0}};
    g_autoptr(GArray) entries = join_options(common, more);
    set_defaults(invocation->result);
    if (!command_parse(invocation, &g_array_index(entries, GOptionEntry, 0),
                       model_option_group(&launch->settings), 0, 1, error))
        return false;
    if (!launch->project)
        launch->project = g_strdup(".");
    if (invocation->argc > 1) {
        g_autofree char *text = text_of(invocation->argv[1], strlen(invocation->argv[1]));
        launch->requirement = keys_hide(g_strstrip(text));
    }
    return bridge_check_name(launch->bridge, error);
}

/* Its growing would count as a change to the project, and so keep the result from being applied. */
static bool check_recording(const struct launch *launch, GError **error)
{
    g_auto(GStrv) environment = model_settings_export(&launch->settings, g_get_environ());
    const char *file = g_environ_getenv(environment, "ST_AGENT_RECORD");
    if (!file || !is_tracked_name(file))
        return true;
    g_autofree char *root = tree_root(launch->project, NULL);
    g_autofree char *parent = g_path_get_dirname(file);
    g_autofree char *folder = tree_root(parent, NULL);
    g_autofree char *inside = root && folder ? tree_path(root, folder, NULL) : NULL;
    return !inside ||
           fail(error, "%s would count as a file of the project; end its name in .jsonl", file);
}

bool launch_prepare(struct launch *launch, GError **error)
{
    g_autofree char *examples = NULL;
    if (launch->requirement ? !*launch->requirement : !launch->resume)
        return fail(error, "give a requirement, or --resume; see '%s --help'", g_get_prgname());
    unsigned checks = 0;
    if ((launch->checks && !checks_parse(&checks, launch->checks, error)) ||
        !check_recording(launch, error))
        return false;
    if (launch->examples_file &&
        !g_file_get_contents(launch->examples_file, &examples, NULL, error))
        return false;
    launch->examples = examples ? text_of(examples, strlen(examples)) : NULL;
    launch->model = model_new(&launch->settings, error);
    return launch->model != NULL;
}

bool launch_take_lease(struct launch *launch, const char *purpose, GError **error)
{
    /* The recovery waits for what is left of a run that was killed, whose lease then ends. */
    if (!apply_recover(launch->project, error) ||
        !(launch->store = store_open_for(launch->project, launch->store_location, error)))
        return false;
    launch->lease =
        lease_acquire(launch->store, launch->project, purpose, launch->project_name, error);
    return launch->lease != NULL;
}

bool launch_begin(struct launch *launch, const char *mark, GError **error)
{
    if (!apply_recover(launch->project, error) ||
        !(launch->task = (launch->resume ? resume_task : start_task)(launch, mark, error)))
        return false;
    catch_interrupts();
    observer_tell(&launch_observer, "task %s, with %s, on a copy in %s", launch->task->id,
                  model_name(launch->model), launch->task->root);
    return true;
}
