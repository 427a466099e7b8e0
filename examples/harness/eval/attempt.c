#include "eval/attempt.h"

#include <signal.h>
#include <sys/prctl.h>

#include "core/store.h"
#include "eval/folders.h"

struct attempt {
    const struct evaluation *evaluation;
    const cJSON *task;
    const char *id;
    char *scratch;
    char *answer; /* a root, or NULL while there is none */
};

static bool uses_agent(const struct evaluation *evaluation)
{
    return !evaluation->answers && !evaluation->takes_references;
}

/* A team's store must neither get a benchmark's runs nor carry anything from task to task. */
static char **agent_environment(const struct evaluation *evaluation)
{
    return model_settings_export(&evaluation->model,
                                 g_environ_unsetenv(g_get_environ(), STORE_VARIABLE));
}

cJSON *evaluation_settings(const struct evaluation *evaluation)
{
    /* Not among them is how long to wait for a server, which changes no answer. */
    static const char *const variables[] = {
        "MODEL", "API", "MAX_REQUESTS", "MAX_TOKENS", "REPLY_TOKENS", "TEMPERATURE", "REPLAY"};
    cJSON *settings = cJSON_CreateObject();
    char timeout[ST_DURATION_SIZE];
    json_set_text(settings, "version", "%s", st_version());
    json_set_text(settings, "track", "%s", evaluation->track->name);
    json_set_text(settings, "answers", "%s",
                  uses_agent(evaluation) ? "agent"
                  : evaluation->answers  ? "ready-made"
                                         : "references");
    json_set_text(settings, "timeout", "%s", st_duration_format(timeout, evaluation->timeout));
    json_set_flag(settings, "no_diff", evaluation->skips_diff);
    if (!uses_agent(evaluation))
        return settings;
    json_set_text(settings, "checks", "%s", evaluation->checks);
    g_auto(GStrv) environment = agent_environment(evaluation);
    for (size_t i = 0; i < G_N_ELEMENTS(variables); i++) {
        g_autofree char *variable = g_strconcat("ST_AGENT_", variables[i], NULL);
        g_autofree char *key = g_ascii_strdown(variables[i], -1);
        const char *value = g_environ_getenv(environment, variable);
        if (value && *value)
            json_set_text(settings, key, "%s", value);
    }
    return settings;
}

/* Of all that the result depends on. */
static char *fingerprint(const struct attempt *attempt, const cJSON *settings, GError **error)
{
    g_auto(GStrv) environment = agent_environment(attempt->evaluation);
    const char *url =
        uses_agent(attempt->evaluation) ? g_environ_getenv(environment, "ST_AGENT_URL") : NULL;
    g_autofree char *source =
        attempt->answer ? folder_hash(attempt->answer, NULL, error) : g_strdup(url ? url : "");
    if (!source)
        return NULL;
    g_autofree char *settings_text = json_print(settings);
    g_autofree char *task_text = json_print(attempt->task);
    g_autofree char *all = g_strconcat(settings_text, task_text, source, NULL);
    return g_compute_checksum_for_string(G_CHECKSUM_SHA256, all, -1);
}

/* ANSWERS/ID/ is a whole project if it has settings, and otherwise holds the files that differ. */
static bool gather_ready_answer(struct attempt *attempt, GError **error)
{
    const struct evaluation *evaluation = attempt->evaluation;
    const struct track *track = evaluation->track;
    g_autofree char *given =
        evaluation->answers ? g_build_filename(evaluation->answers, attempt->id, NULL) : NULL;
    g_autofree char *file = g_strconcat(attempt->id, ".st", NULL);
    bool is_folder = given && g_file_test(given, G_FILE_TEST_IS_DIR);
    g_autoptr(GBytes) single =
        given && !is_folder ? tree_read(evaluation->answers, file, NULL) : NULL;
    if (given && !is_folder && !single)
        return true;

    g_autofree char *settings = is_folder ? g_build_filename(given, SETTINGS_FILE, NULL) : NULL;
    bool is_whole = settings && g_file_test(settings, G_FILE_TEST_EXISTS);
    attempt->answer = folder_make(attempt->scratch, "answer", error);
    if (!attempt->answer ||
        (!is_whole && !track->lay_project(attempt->task, evaluation->root, attempt->answer, error)))
        return false;
    if (single)
        return tree_write_bytes(attempt->answer, file, single, error);
    return given ? folder_copy(given, NULL, attempt->answer, error)
                 : track->lay_reference(attempt->task, evaluation->root, attempt->answer, error);
}

/* An agent that outlived a killed evaluation would spend tokens for nothing. */
static void end_with_parent(void *unused)
{
    (void)unused;
    prctl(PR_SET_PDEATHSIG, SIGKILL);
}

/* Here --record and --replay name folders, with a recording for each task. */
static char **name_recording(char **environment, const char *variable, const char *id)
{
    const char *folder = g_environ_getenv(environment, variable);
    if (!folder || !*folder)
        return environment;
    g_autofree char *path = g_strdup_printf("%s/%s.jsonl", folder, id);
    return g_environ_setenv(environment, variable, path, true);
}

/* The reply of `st-agent run`. A run that was cut short by its surroundings is an error and no
 * answer. */
static cJSON *run_agent(const struct attempt *attempt, const char *project, GError **error)
{
    static const char *const models_own_outcomes[] = {
        "done", "failed", "refused", "not applied", "budget", "overflow", NULL};
    const struct evaluation *evaluation = attempt->evaluation;
    g_autofree char *program = g_file_read_link("/proc/self/exe", error);
    if (!program)
        return NULL;
    g_autoptr(GStrvBuilder) builder = g_strv_builder_new();
    g_strv_builder_add_many(builder, program, "run", "--json", "--project", project, "--checks",
                            evaluation->checks, NULL);
    JSON_EACH (name, json_get(attempt->task, "scope"))
        g_strv_builder_add_many(builder, "--scope", name->valuestring, NULL);
    g_strv_builder_add_many(builder, "--", json_string(attempt->task, "requirement", ""), NULL);
    g_auto(GStrv) arguments = g_strv_builder_end(builder);
    g_auto(GStrv) environment = name_recording(
        name_recording(agent_environment(evaluation), "ST_AGENT_RECORD", attempt->id),
        "ST_AGENT_REPLAY", attempt->id);
    const char *recording = g_environ_getenv(environment, "ST_AGENT_RECORD");
    g_autofree char *recordings = recording && *recording ? g_path_get_dirname(recording) : NULL;
    g_autofree char *made = recordings ? folder_make(recordings, NULL, error) : NULL;

    g_autofree char *output = NULL;
    g_autofree char *progress = NULL;
    g_autofree char *log = g_strconcat(project, ".log", NULL);
    if ((recordings && !made) ||
        !g_spawn_sync(NULL, arguments, environment, G_SPAWN_DEFAULT, end_with_parent, NULL, &output,
                      &progress, NULL, error) ||
        !g_file_set_contents(log, progress, -1, error))
        return NULL;
    g_autoptr(cJSON) reply = json_parse(output);
    if (g_strv_contains(models_own_outcomes, json_string(reply, "outcome", "")))
        return g_steal_pointer(&reply);
    fail(error, "%s", json_string(reply, "error", "the agent ended without a reply"));
    return NULL;
}

static bool ask_agent(struct attempt *attempt, cJSON *result, GError **error)
{
    static const char *const reported[] = {"done",         "outcome",       "checks",  "requests",
                                           "input_tokens", "output_tokens", "seconds", "error"};
    const struct evaluation *evaluation = attempt->evaluation;
    g_autofree char *work = g_build_filename(evaluation->out, "work", NULL);
    g_autofree char *answers = g_build_filename(evaluation->out, "answers", NULL);
    g_autofree char *project = folder_renew(work, attempt->id, error);
    if (!project ||
        !evaluation->track->lay_project(attempt->task, evaluation->root, project, error))
        return false;
    g_autoptr(cJSON) reply = run_agent(attempt, project, error);
    if (!reply)
        return false;
    for (size_t i = 0; i < G_N_ELEMENTS(reported); i++)
        json_copy(result, reported[i], json_get(reply, reported[i]));
    attempt->answer = folder_renew(answers, attempt->id, error);
    return attempt->answer &&
           folder_copy(json_string(reply, "work", project), NULL, attempt->answer, error);
}

static bool judge_answer(const struct attempt *attempt, cJSON *result, GError **error)
{
    const struct evaluation *evaluation = attempt->evaluation;
    struct judging judging = {attempt->task, attempt->answer, attempt->scratch, evaluation->timeout,
                              evaluation->skips_diff};
    int64_t start = g_get_monotonic_time();
    if (!evaluation->track->judge(result, &judging, evaluation->root, error))
        return false;
    int64_t milliseconds = (g_get_monotonic_time() - start) / 1000;
    cJSON_AddNumberToObject(result, "judge_seconds", (double)milliseconds / 1000);
    return true;
}

static cJSON *find_result(struct attempt *attempt, GError **error)
{
    const struct evaluation *evaluation = attempt->evaluation;
    g_autoptr(cJSON) settings = evaluation_settings(evaluation);
    g_autofree char *print = uses_agent(evaluation) || gather_ready_answer(attempt, error)
                                 ? fingerprint(attempt, settings, error)
                                 : NULL;
    if (!print)
        return NULL;

    g_autofree char *name = g_strdup_printf("results/%s.json", attempt->id);
    g_autoptr(GBytes) saved = tree_read(evaluation->out, name, NULL);
    g_autoptr(cJSON) earlier = saved ? json_parse(g_bytes_get_data(saved, NULL)) : NULL;
    if (g_str_equal(json_string(earlier, "fingerprint", ""), print)) {
        json_set_flag(earlier, "reused", true);
        return g_steal_pointer(&earlier);
    }
    if (saved && !evaluation->redoes) {
        fail(error,
             "%s/%s is the result of other settings, another task or another answer; choose "
             "another --out, or replace it with --redo",
             evaluation->out, name);
        return NULL;
    }

    g_autoptr(cJSON) result = cJSON_CreateObject();
    json_set_text(result, "id", "%s", attempt->id);
    if ((uses_agent(evaluation) && !ask_agent(attempt, result, error)) ||
        !judge_answer(attempt, result, error))
        return NULL;
    json_set(result, "settings", g_steal_pointer(&settings));
    json_set_text(result, "fingerprint", "%s", print);
    g_autofree char *text = json_print(result);
    return tree_write(evaluation->out, name, text, strlen(text), error) ? g_steal_pointer(&result)
                                                                        : NULL;
}

cJSON *attempt_task(const struct evaluation *evaluation, const cJSON *task, GError **error)
{
    g_autofree char *temporary = g_dir_make_tmp("st-agent-eval-XXXXXX", error);
    g_autofree char *scratch = temporary ? tree_root(temporary, error) : NULL;
    if (!scratch)
        return NULL;
    struct attempt attempt = {evaluation, task, json_string(task, "id", ""), scratch, NULL};
    cJSON *result = find_result(&attempt, error);
    g_free(attempt.answer);
    tree_remove(scratch);
    return result;
}
