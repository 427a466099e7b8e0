/* The project track: a control narrative is to be added to a working plant, and the outcome is held
 * against a hidden reference. */
#include "base/schema.h"
#include "eval/folders.h"
#include "eval/project_static.h"

/* Of 100. Doing nothing earns the first two at most. */
enum { COMPILE_POINTS = 10, STATIC_POINTS = 10, TRACE_POINTS = 80 };

#define STRING "{'type': 'string', 'minLength': 1}"
#define STRINGS "{'type': 'array', 'minItems': 1, 'items': " STRING "}"
#define STEPS(more)                                                                               \
    "{'type': 'array', 'minItems': 1, 'items': {'type': 'object', 'additionalProperties': false," \
    " 'properties': {'set': {'type': 'object'}, 'run': " STRING more "}}}"
#define REPEAT \
    ", 'repeat': {'type': 'integer', 'minimum': 1, 'maximum': 100000}, 'steps': " STEPS("")

static const char task_schema[] =
    "{'type': 'object', 'additionalProperties': false,"
    " 'required': ['plant', 'scope', 'outputs', 'scenarios'], 'properties': {"
    "  'plant': " STRING ", 'difficulty': " STRING ", 'scope': " STRINGS ", 'outputs': " STRINGS ","
    "  'skew': " STRING
    ", 'tolerance': {'type': 'number', 'minimum': 0}, 'set': {'type': 'object'},"
    "  'variants': {'type': 'array'},"
    "  'scenarios': {'type': 'array', 'minItems': 1, 'maxItems': 6, 'items': {"
    "   'type': 'object', 'additionalProperties': false, 'required': ['name', 'steps'],"
    "   'properties': {'name': " STRING ", 'steps': " STEPS(REPEAT) "}}}}}";

static char *plant_folder(const cJSON *task, const char *root)
{
    return g_build_filename(root, "plants", json_string(task, "plant", ""), NULL);
}

/* Plants share their library by a link, which a copy must not hold. */
static bool has_linked_library(const char *plant)
{
    g_autofree char *path = g_build_filename(plant, "lib", NULL);
    return g_file_test(path, G_FILE_TEST_IS_SYMLINK);
}

static bool add_hash(cJSON *task, const char *parent, const char *name, GError **error)
{
    g_autofree char *hash = folder_hash(parent, name, error);
    if (hash)
        json_append_text(task, "hashes", "%s", hash);
    return hash != NULL;
}

static char *read_text(const char *folder, const char *name, GError **error)
{
    g_autofree char *path = g_build_filename(folder, name, NULL);
    char *text = NULL;
    return g_file_get_contents(path, &text, NULL, error) ? text : NULL;
}

static cJSON *read_task(const char *root, const char *id, GError **error)
{
    g_autofree char *folder = g_build_filename(root, "tasks", id, NULL);
    g_autofree char *text = read_text(folder, "task.json", error);
    g_autofree char *narrative = text ? read_text(folder, "narrative.md", error) : NULL;
    g_autoptr(cJSON) schema = schema_parse(task_schema);
    g_autoptr(cJSON) task = json_parse(text);
    if (!narrative || !(task ? schema_check(schema, task, "task.json", error)
                             : fail(error, "task.json is not JSON")))
        return NULL;
    json_set_text(task, "id", "%s", id);
    json_set_text(task, "requirement", "%s", narrative);
    json_set_flag(task, "has_reference", true);
    g_autofree char *plant = plant_folder(task, root);
    bool is_hashed = add_hash(task, folder, "reference", error) &&
                     add_hash(task, plant, NULL, error) &&
                     (!has_linked_library(plant) || add_hash(task, plant, "lib", error));
    return is_hashed ? g_steal_pointer(&task) : NULL;
}

static bool load(cJSON *tasks, const char *root, GError **error)
{
    g_autofree char *folder = g_build_filename(root, "tasks", NULL);
    g_autoptr(GPtrArray) ids = folder_entries(folder, error);
    for (guint i = 0; ids && i < ids->len; i++) {
        cJSON *task = read_task(root, ids->pdata[i], error);
        if (!task) {
            g_prefix_error(error, "%s: ", (const char *)ids->pdata[i]);
            return false;
        }
        cJSON_AddItemToArray(tasks, task);
    }
    return ids != NULL;
}

static bool lay_project(const cJSON *task, const char *root, const char *folder, GError **error)
{
    g_autofree char *plant = plant_folder(task, root);
    if (!folder_copy(plant, NULL, folder, error))
        return false;
    if (!has_linked_library(plant))
        return true;
    g_autofree char *library = folder_make(folder, "lib", error);
    return library && folder_copy(plant, "lib", library, error);
}

static bool lay_reference(const cJSON *task, const char *root, const char *folder, GError **error)
{
    g_autofree char *own = g_build_filename(root, "tasks", json_string(task, "id", ""), NULL);
    return folder_copy(own, "reference", folder, error);
}

static struct workspace *load_version(const struct judging *judging, const char *root,
                                      bool is_reference, GError **error)
{
    const char *name = is_reference ? "reference" : "plant";
    g_autofree char *folder = folder_make(judging->scratch, name, error);
    if (!folder || !lay_project(judging->task, root, folder, error) ||
        (is_reference && !lay_reference(judging->task, root, folder, error)))
        return NULL;
    g_autoptr(cJSON) outcome = cJSON_CreateObject();
    struct workspace *version = answer_compile(outcome, folder);
    if (!version)
        fail(error, "the %s does not compile: %s", name, json_string(outcome, "note", ""));
    return version;
}

static void add_diff(cJSON *result, const struct judging *judging, const struct versions *versions)
{

    const st_project_settings *settings = st_project_get_settings(versions->plant->project);
    st_prove_options options = {
        .entry = settings->pou, .cycle = settings->cycle, .timeout = judging->timeout};
    st_compare_options compare = {0};
    g_autofree const char **outputs =
        json_strings(&compare.signal_count, json_get(judging->task, "outputs"));
    compare.signals = outputs;
    g_autoptr(st_proof) proof = NULL;
    st_error cause;
    bool has_run = st_diff(&proof, versions->reference->project, versions->answer->project,
                           &compare, &options, &cause) == ST_OK;
    json_set_text(result, "diff", "%s",
                  equivalence_name(has_run ? proof->verdict : ST_VERDICT_UNKNOWN));
    if (!has_run || proof->verdict == ST_VERDICT_UNKNOWN)
        json_set_text(result, "diff_reason", "%s", has_run ? proof->reason : cause.message);
}

static bool judge(cJSON *result, const struct judging *judging, const char *root, GError **error)
{
    g_autoptr(workspace_t) plant = load_version(judging, root, false, error);
    g_autoptr(workspace_t) reference = plant ? load_version(judging, root, true, error) : NULL;
    if (!reference)
        return false;
    g_autoptr(workspace_t) answer = answer_compile(result, judging->answer);
    struct versions versions = {plant, reference, answer};
    const char *unwritten = NULL;
    double score = 0;
    if (answer) {
        if (!traces_judge(result, &unwritten, judging->task, &versions, error))
            return false;
        static_judge(result, judging->task, &versions, unwritten);
        if (!judging->skips_diff)
            add_diff(result, judging, &versions);
        score = COMPILE_POINTS + (STATIC_POINTS * json_get(result, "static")->valuedouble +
                                  TRACE_POINTS * json_get(result, "traces")->valuedouble) /
                                     100;
    } else {
        json_set_int(result, "static", 0);
        json_set_int(result, "traces", 0);
    }
    result_set_points(result, "score", score);
    json_set_flag(result, "passed", score >= 100);
    return true;
}

static void summarize(cJSON *summary, GString *text, const cJSON *results)
{
    static const char *const parts[] = {"static", "traces"};
    for (size_t i = 0; i < G_N_ELEMENTS(parts); i++) {
        result_set_points(summary, parts[i], results_mean(results, parts[i]));
        g_string_append_printf(text, "mean of %s: %.1f\n", parts[i],
                               json_get(summary, parts[i])->valuedouble);
    }
    cJSON *verdicts = cJSON_AddObjectToObject(summary, "diff");
    JSON_EACH (result, results) {
        const char *verdict = json_string(result, "diff", NULL);
        if (verdict)
            json_set_int(verdicts, verdict, json_int(verdicts, verdict, 0) + 1);
    }
    JSON_EACH (count, verdicts)
        g_string_append_printf(text, "diff %s: %d\n", count->string, count->valueint);
}

const struct track project_track = {"project", load, lay_project, lay_reference, judge, summarize};
