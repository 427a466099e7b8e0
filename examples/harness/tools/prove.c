/* The tools that ask the prover: prove and compare. */
#include "tools/tool.h"

#define TIME_ON_BROKEN_CODE INT64_C(500000000)

static bool read_property(st_property *out, const cJSON *arguments, GError **error)
{
    static const char *const keys[] = {[ST_PROPERTY_ALWAYS] = "always",
                                       [ST_PROPERTY_NEVER] = "never",
                                       [ST_PROPERTY_REACHABLE] = "reachable"};
    int count = json_flag(arguments, "no_faults");
    *out = (st_property){.kind = ST_PROPERTY_NO_FAULTS};
    for (size_t kind = 0; kind < G_N_ELEMENTS(keys); kind++) {
        if (json_get(arguments, keys[kind])) {
            *out = (st_property){(st_property_kind)kind, json_string(arguments, keys[kind], "")};
            count++;
        }
    }
    return count == 1 || fail(error, "give exactly one of always, never, reachable and no_faults");
}

static st_proof *ask(st_project *project, const cJSON *arguments, int64_t timeout, GError **error)
{
    st_prove_options options = {.entry = json_string(arguments, "pou", NULL),
                                .timeout = timeout,
                                .tolerates_missing = true};
    g_autofree const char **assumptions =
        json_strings(&options.assumption_count, json_get(arguments, "assume"));
    const char *cycle = json_string(arguments, "cycle", NULL);
    options.assumptions = assumptions;
    st_property property;
    st_proof *proof = NULL;
    st_error cause;
    if (read_property(&property, arguments, error) &&
        ((cycle && st_duration_parse(&options.cycle, cycle, &cause) != ST_OK) ||
         st_prove(&proof, project, &property, &options, &cause) != ST_OK))
        fail_as(error, &cause);
    return proof;
}

static cJSON *settings_json(const st_setting *settings, size_t count)
{
    cJSON *object = cJSON_CreateObject();
    for (size_t i = 0; i < count; i++)
        json_set_text(object, settings[i].path, "%s", settings[i].text);
    return object;
}

/* The run is given as the steps of a scenario. */
static void describe_proof(cJSON *reply, const st_proof *proof)
{
    if (*proof->reason)
        json_set_text(reply, "reason", "%s", proof->reason);
    for (size_t i = 0; i < proof->step_count && i < MOST_ITEMS; i++) {
        cJSON *set = cJSON_CreateObject();
        cJSON *run = cJSON_CreateObject();
        json_set(set, "set",
                 settings_json(proof->steps[i].settings, proof->steps[i].setting_count));
        json_set_int(run, "scans", (int64_t)proof->steps[i].scans);
        if (proof->steps[i].setting_count > 0)
            json_append(reply, "steps", g_steal_pointer(&set));
        json_append(reply, "steps", run);
        cJSON_Delete(set);
    }
    if (proof->step_count > MOST_ITEMS)
        json_set_int(reply, "omitted", (int64_t)proof->step_count - MOST_ITEMS);
    if (proof->value_count > 0)
        json_set(reply, "then", settings_json(proof->values, proof->value_count));
}

static bool require_whole_program(struct call *call, GError **error)
{
    return require_compiling(call, error) &&
           (count_missing_libraries(call->task->workspace->project) == 0 ||
            fail(error, "the prover needs the libraries that are missing; use scenarios instead"));
}

bool tool_prove(struct call *call, GError **error)
{
    g_autoptr(st_proof) proof = require_whole_program(call, error)
                                    ? ask(call->task->workspace->project, call->arguments, 0, error)
                                    : NULL;
    g_autoptr(cJSON) earlier = proof ? task_entries(call->task, "proof", error) : NULL;
    if (!earlier)
        return false;
    g_autoptr(cJSON) entry = cJSON_CreateObject();
    json_set(entry, "question", cJSON_Duplicate(call->arguments, true));
    json_set_text(entry, "verdict", "%s", st_verdict_name(proof->verdict));
    json_set_flag(call->reply, "ok", proof->verdict == ST_VERDICT_PROVED);
    json_set_text(call->reply, "verdict", "%s", st_verdict_name(proof->verdict));
    describe_proof(call->reply, proof);
    if (proof->verdict == ST_VERDICT_PROVED)
        json_set_int(call->reply, "proof", cJSON_GetArraySize(earlier) + 1);
    json_set_text(call->reply, "next", "%s",
                  proof->verdict == ST_VERDICT_PROVED ? "Cite the proof by its number in audit."
                  : proof->verdict == ST_VERDICT_VIOLATED
                      ? "Mend the code, or the condition if that is wrong."
                      : "Use a scenario as evidence instead.");
    return task_log(call->task, "proof", entry, error);
}

struct doubt {
    const cJSON *question;
    bool was_refuted;
};

static bool try_to_refute(st_project *project, void *context)
{
    struct doubt *doubt = context;
    g_autoptr(st_proof) proof = ask(project, doubt->question, TIME_ON_BROKEN_CODE, NULL);
    doubt->was_refuted = proof && proof->verdict == ST_VERDICT_VIOLATED;
    return !doubt->was_refuted;
}

bool proof_is_evidence(struct task *task, const cJSON *question, GError **error)
{
    g_autoptr(st_proof) proof = ask(task->workspace->project, question, 0, error);
    struct doubt doubt = {question, false};
    if (!proof)
        return false;
    if (proof->verdict != ST_VERDICT_PROVED)
        return fail(error, "it is %s for the code as it is now", st_verdict_name(proof->verdict));
    g_autoptr(st_coverage) code = NULL;
    st_error cause;
    if (st_coverage_new(&code, task->workspace->project, &cause) != ST_OK)
        return fail_as(error, &cause);
    struct victims victims = {.code = code, .pou = json_string(question, "pou", NULL)};
    return sabotage(task, &victims, try_to_refute, &doubt, error) &&
           (doubt.was_refuted || fail(error, "it holds however the code is broken"));
}

static void describe_differences(cJSON *reply, const st_comparison *comparison, const char *first,
                                 const char *second)
{
    for (size_t i = 0, shown = 0; comparison && i < comparison->signal_count && shown < MOST_ITEMS;
         i++) {
        const st_signal_result *signal = &comparison->signals[i];
        const char *name = signal->name_a ? signal->name_a : signal->name_b;
        g_autofree char *a = spell_value(&signal->a);
        g_autofree char *b = spell_value(&signal->b);
        char time[ST_DURATION_SIZE];
        shown += signal->difference != ST_DIFFERENCE_NONE;
        if (signal->difference == ST_DIFFERENCE_VALUE)
            json_append_text(reply, "differences", "at %s, %s is %s %s and %s %s",
                             st_duration_format(time, signal->time), name, a, first, b, second);
        else if (signal->difference != ST_DIFFERENCE_NONE)
            json_append_text(reply, "differences", "%s: %s", name,
                             st_difference_name(signal->difference));
    }
}

static bool compare_traces(struct call *call, const st_compare_options *options, GError **error)
{
    const cJSON *names = json_get(call->arguments, "traces");
    if (cJSON_GetArraySize(names) != 2)
        return fail(error, "give two traces");
    g_autofree char *first = tree_path(call->task->root, names->child->valuestring, error);
    g_autofree char *second =
        first ? tree_path(call->task->root, names->child->next->valuestring, error) : NULL;
    g_autoptr(st_trace) a = NULL;
    g_autoptr(st_trace) b = NULL;
    g_autoptr(st_comparison) comparison = NULL;
    st_error cause;
    if (!second)
        return false;
    if (st_trace_read(&a, first, ST_DEFAULT_CYCLE, &cause) != ST_OK ||
        st_trace_read(&b, second, ST_DEFAULT_CYCLE, &cause) != ST_OK ||
        st_trace_compare(&comparison, a, b, options, &cause) != ST_OK)
        return fail_as(error, &cause);
    json_set_text(call->reply, "verdict", "%s", comparison->equal ? "equal" : "different");
    describe_differences(call->reply, comparison, "in the first", "in the second");
    return true;
}

bool tool_compare(struct call *call, GError **error)
{

    st_compare_options options = {0};
    g_autofree const char **signals =
        json_strings(&options.signal_count, json_get(call->arguments, "signals"));
    options.signals = signals;
    if (json_get(call->arguments, "traces"))
        return compare_traces(call, &options, error);
    g_autoptr(st_proof) proof = NULL;
    st_error cause;
    if (!require_whole_program(call, error) || !task_baseline(call->task, error))
        return false;
    if (st_diff(&proof, call->task->baseline->project, call->task->workspace->project, &options,
                &(st_prove_options){.entry = json_string(call->arguments, "pou", NULL)},
                &cause) != ST_OK)
        return fail(error, "cannot compare with the code that the task began with: %s",
                    cause.message);
    json_set_text(call->reply, "verdict", "%s", equivalence_name(proof->verdict));
    describe_proof(call->reply, proof);
    describe_differences(call->reply, proof->comparison, "before", "now");
    return true;
}
