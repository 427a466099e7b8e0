/* The function track: the Agents4PLC benchmark. One block is to be written from an instruction, and
 * the prover holds it against properties that the agent does not see. */
#include "eval/folders.h"
#include "eval/oracle.h"
#include "eval/track.h"

G_DEFINE_AUTOPTR_CLEANUP_FUNC(st_requirements, st_requirements_free)

/* Despite the files' extension, an object may span many lines. */
static bool read_tasks(cJSON *tasks, const char *text, const char *file, GError **error)
{
    for (int number = 1; *(text += strspn(text, " \t\r\n")); number++) {
        cJSON *task = cJSON_ParseWithOpts(text, &text, false);
        const char *instruction = json_string(task, "instruction", NULL);
        cJSON_AddItemToArray(tasks, task);
        if (!instruction || !json_string(task, "id", NULL))
            return fail(error, "%s: task %d is not a JSON object with an id and an instruction",
                        file, number);
        json_set_text(task, "requirement", "%s", instruction);
        json_set_flag(task, "has_reference", json_string(task, "ground_truth", NULL) != NULL);
        cJSON_DeleteItemFromObjectCaseSensitive(task, "scope");
    }
    return true;
}

static bool load(cJSON *tasks, const char *root, GError **error)
{
    g_autoptr(GPtrArray) names = folder_entries(root, error);
    for (guint i = 0; names && i < names->len; i++) {
        g_autofree char *path = g_build_filename(root, names->pdata[i], NULL);
        g_autofree char *text = NULL;
        if (g_str_has_suffix(path, ".jsonl") && !(g_file_get_contents(path, &text, NULL, error) &&
                                                  read_tasks(tasks, text, path, error)))
            return false;
    }
    return names != NULL;
}

static bool lay_project(const cJSON *task, const char *root, const char *folder, GError **error)
{
    (void)task;
    (void)root;
    (void)folder;
    (void)error;
    return true;
}

static bool lay_reference(const cJSON *task, const char *root, const char *folder, GError **error)
{
    (void)root;
    const char *text = json_string(task, "ground_truth", "");
    return tree_write(folder, "reference.st", text, strlen(text), error);
}

static bool is_used(st_index *index, const st_symbol *symbol)
{
    st_references references = {0};
    st_index_references(&references, index, symbol, NULL);
    for (size_t i = 0; i < references.count; i++)
        if (references.items[i].use == ST_USE_NAME || references.items[i].use == ST_USE_CALL)
            return true;
    return false;
}

/* Some instructions do not tell the name that their properties use. So an answer without that POU
 * is entered at its first block or program that nothing else uses. */
static char *choose_entry(st_project *project, const char *wanted)
{
    g_autoptr(st_index) index = NULL;
    const st_symbol *outermost = NULL;
    st_symbols symbols;
    if (st_index_new(&index, project, NULL) != ST_OK)
        return g_strdup(wanted);
    for (uint32_t file = 0; file < st_project_file_count(project) &&
                            st_index_symbols(&symbols, index, file, NULL) == ST_OK;
         file++) {
        for (size_t i = 0; i < symbols.count; i++) {
            const st_symbol *symbol = symbols.items[i];
            bool has_state =
                symbol->kind == ST_SYMBOL_FUNCTION_BLOCK || symbol->kind == ST_SYMBOL_PROGRAM;
            if (wanted && (has_state || symbol->kind == ST_SYMBOL_FUNCTION) &&
                g_ascii_strcasecmp(symbol->name, wanted) == 0)
                return g_strdup(symbol->path);
            if (has_state && !outermost && !is_used(index, symbol))
                outermost = symbol;
        }
    }
    return g_strdup(outermost ? outermost->path : wanted);
}

static void judge_property(cJSON *outcome, st_project *project, const st_requirement *requirement,
                           const st_prove_options *options)
{
    g_autoptr(st_proof) proof = NULL;
    st_error cause = {0};
    const char *verdict = "invalid";
    const char *reason = requirement->problem;
    if (!reason && st_prove(&proof, project, &requirement->property, options, &cause) == ST_OK) {
        verdict = st_verdict_name(proof->verdict);
        reason = proof->reason;
    } else if (!reason) {
        verdict = cause.status == ST_ERROR_ARGUMENT ? "invalid" : "unknown";
        reason = cause.message;
    }
    json_set_text(outcome, "verdict", "%s", verdict);
    if (reason && *reason)
        json_set_text(outcome, "reason", "%s", reason);
}

static bool can_fault(const cJSON *result)
{
    return g_str_equal(json_string(json_get(result, "no_faults"), "verdict", ""), "violated");
}

static void judge_answer(cJSON *result, const char *folder, const struct judging *judging,
                         const st_requirements *requirements)
{
    g_autoptr(workspace_t) answer = answer_compile(result, folder);
    g_autofree char *wanted = oracle_entry(judging->task, requirements);
    g_autofree char *entry = answer ? choose_entry(answer->project, wanted) : NULL;

    /* The cycle is fixed, or an answer's settings could move its timers. */
    st_prove_options options = {
        .entry = entry, .cycle = ST_DEFAULT_CYCLE, .timeout = judging->timeout};
    cJSON *outcomes = cJSON_AddArrayToObject(result, "properties");
    cJSON *counts = cJSON_AddObjectToObject(result, "verdicts");
    for (size_t i = 0; i < requirements->count; i++) {
        cJSON *outcome = json_append_object(outcomes);
        json_set_text(outcome, "description", "%s", requirements->items[i].description);
        if (answer)
            judge_property(outcome, answer->project, &requirements->items[i], &options);
        else
            json_set_text(outcome, "verdict", "unjudged");
        const char *verdict = json_string(outcome, "verdict", "");
        json_set_int(counts, verdict, json_int(counts, verdict, 0) + 1);
    }
    size_t proved = (size_t)json_int(counts, "proved", 0);
    result_set_points(result, "score",
                      100.0 * (double)proved / (double)MAX(requirements->count, 1));
    json_set_flag(result, "passed", is_enough(proved, requirements->count));
    if (!answer)
        return;

    /* A run that faults is judged no further, so a fault can stand in for the right output. */
    cJSON *no_faults = cJSON_AddObjectToObject(result, "no_faults");
    judge_property(no_faults, answer->project,
                   &(st_requirement){.property.kind = ST_PROPERTY_NO_FAULTS}, &options);
    json_set_text(result, "note", "%zu of %zu properties proved%s", proved, requirements->count,
                  can_fault(result) ? ", but it can fault" : "");
}

static void find_flaws(cJSON *result, const struct judging *judging,
                       const st_requirements *requirements)
{
    g_autoptr(cJSON) flaws = cJSON_CreateObject();
    size_t fair = 0;
    size_t assertions = 0;
    for (size_t i = 0; i < requirements->count; i++) {
        const char *flaw = oracle_flaw(judging->task, requirements, i, judging->timeout);
        if (flaw) {
            json_set_text(cJSON_GetArrayItem(json_get(result, "properties"), (int)i), "flaw", "%s",
                          flaw);
            json_set_flag(flaws, flaw, true);
        }
        fair += !flaw;
        assertions += !flaw && requirements->items[i].property.kind == ST_PROPERTY_ASSERTIONS;
    }
    if (requirements->count == 0)
        json_append_text(result, "defects", "no-properties");
    else if (assertions == requirements->count &&
             !strstr(json_string(judging->task, "requirement", ""), "#ASSERT"))
        json_append_text(result, "defects", "only-assertions");
    else if (!is_enough(fair, requirements->count))
        JSON_EACH (flaw, flaws)
            json_append_text(result, "defects", "%s", flaw->string);
}

/* What the prover cannot decide is no defect of the task. */
static bool judge_reference(cJSON *result, const struct judging *judging,
                            const st_requirements *requirements, GError **error)
{
    g_autofree char *folder = folder_make(judging->scratch, "reference", error);
    if (!folder || !lay_reference(judging->task, NULL, folder, error))
        return false;
    g_autofree char *hash = folder_hash(folder, NULL, NULL);
    g_autofree char *answer_hash =
        judging->answer ? folder_hash(judging->answer, NULL, NULL) : NULL;
    g_autoptr(cJSON) own = g_strcmp0(hash, answer_hash) == 0 ? NULL : cJSON_CreateObject();
    if (own)
        judge_answer(own, folder, judging, requirements);
    const cJSON *reference = own ? own : result;
    const cJSON *counts = json_get(reference, "verdicts");
    if (!json_flag(reference, "compiles"))
        json_append_text(result, "defects", "reference-does-not-compile");
    else if (!is_enough((size_t)(json_int(counts, "proved", 0) + json_int(counts, "unknown", 0)),
                        requirements->count))
        json_append_text(result, "defects", "reference-fails");
    return true;
}

static bool judge(cJSON *result, const struct judging *judging, const char *root, GError **error)
{
    (void)root;
    g_autofree char *text = json_print(judging->task);
    g_autoptr(st_requirements) requirements = NULL;
    st_error cause;
    if (st_plcverif_read(&requirements, text, strlen(text), &cause) != ST_OK)
        return fail_as(error, &cause);
    judge_answer(result, judging->answer, judging, requirements);
    cJSON_AddArrayToObject(result, "defects");
    find_flaws(result, judging, requirements);
    return !json_flag(judging->task, "has_reference") || requirements->count == 0 ||
           judge_reference(result, judging, requirements, error);
}

static void summarize(cJSON *summary, GString *text, const cJSON *results)
{
    cJSON *verdicts = cJSON_AddObjectToObject(summary, "verdicts");
    cJSON *defects = cJSON_AddObjectToObject(summary, "defects");
    int sound = 0;
    int sound_passed = 0;
    int faulting = 0;
    JSON_EACH (result, results) {
        JSON_EACH (count, json_get(result, "verdicts"))
            json_set_int(verdicts, count->string,
                         json_int(verdicts, count->string, 0) + count->valueint);
        JSON_EACH (defect, json_get(result, "defects"))
            if (cJSON_IsString(defect))
                json_append_text(defects, defect->valuestring, "%s", json_string(result, "id", ""));
        bool is_sound = cJSON_GetArraySize(json_get(result, "defects")) == 0;
        faulting += json_flag(result, "passed") && can_fault(result);
        sound += is_sound;
        sound_passed += is_sound && json_flag(result, "passed");
    }
    json_set_int(summary, "passed_but_faults", faulting);
    json_set_int(summary, "sound", sound);
    json_set_int(summary, "sound_passed", sound_passed);
    JSON_EACH (count, verdicts)
        g_string_append_printf(text, "properties %s: %d\n", count->string, count->valueint);
    g_string_append_printf(text, "pass, but can fault: %d\n", faulting);
    g_string_append_printf(text, "with a sound oracle: %d of %d pass\n", sound_passed, sound);
    JSON_EACH (ids, defects) {
        g_string_append_printf(text, "defective oracle, %s:", ids->string);
        JSON_EACH (id, ids)
            g_string_append_printf(text, " %s", id->valuestring);
        g_string_append_c(text, '\n');
    }
}

const struct track function_track = {"function",    load,  lay_project,
                                     lay_reference, judge, summarize};
