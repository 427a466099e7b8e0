/* The tools that drive one deployed program. What they do to it is in the ledger, and the simulator
 * is deterministic, so a later process gets the same state by doing it all again. */
#include "tools/tool.h"

enum {
    MOST_VALUES = 60,
    LONGEST_VALUE = 400,
    MOST_CHANGES = 100,
    LONGEST_RUN = 20 * G_USEC_PER_SEC
};

static bool deploy(struct task *task, const cJSON *action, GError **error)
{
    st_sim_options options = {
        .entry = json_string(action, "pou", NULL), .assertions = true, .tolerates_missing = true};
    st_error cause;
    g_clear_pointer(&task->sim, st_sim_free);
    const char *cycle = json_string(action, "cycle", NULL);
    return ((!cycle || st_duration_parse(&options.cycle, cycle, &cause) == ST_OK) &&
            st_sim_new(&task->sim, task->workspace->project, &options, &cause) == ST_OK) ||
           fail_as(error, &cause);
}

static bool write_values(st_sim *sim, const cJSON *action, GError **error)
{
    static const char *const keys[] = {"release", "set", "force"};
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        JSON_EACH (item, json_get(action, keys[i])) {
            const char *name = item->string ? item->string : item->valuestring;
            g_autofree char *text = json_as_text(item);
            st_var var;
            st_error cause;
            if (st_sim_find(&var, sim, name, &cause) != ST_OK ||
                (i == 0 ? st_var_release(&var, &cause)
                        : (i == 1 ? st_var_write_text : st_var_force_text)(&var, text, &cause)) !=
                    ST_OK)
                return fail(error, "%s: %s", name, cause.message);
        }
    }
    return true;
}

static bool catch_up(struct call *call, GError **error)
{
    struct task *task = call->task;
    g_autoptr(cJSON) entries = task_entries(task, "sim", error);
    const cJSON *deployed = NULL;
    if (!entries)
        return false;
    JSON_EACH (entry, entries)
        deployed = json_get(json_get(entry, "body"), "code") ? entry : deployed;
    if (!deployed || !g_str_equal(json_string(json_get(deployed, "body"), "code", ""),
                                  task->workspace->code_hash))
        return fail(error, "%s; call deploy",
                    deployed ? "the code has changed" : "nothing is deployed");
    for (const cJSON *entry = deployed; entry; entry = entry->next) {
        const cJSON *action = json_get(entry, "body");
        if (task->sim && json_int(entry, "id", 0) <= task->sim_entry)
            continue;
        if (entry == deployed ? !deploy(task, action, error)
                              : !write_values(task->sim, action, error))
            return false;
        st_sim_run(task->sim, (uint64_t)json_int(action, "scans", 0), NULL);
        task->sim_entry = json_int(entry, "id", 0);
    }
    return true;
}

static bool log_action(struct task *task, const cJSON *action, GError **error)
{
    g_autoptr(cJSON) entries =
        task_log(task, "sim", action, error) ? task_entries(task, "sim", error) : NULL;
    task->sim_entry = json_int(json_last(entries), "id", 0);
    if (!entries)
        g_clear_pointer(&task->sim, st_sim_free);
    return entries != NULL;
}

static void add_value(cJSON *values, const char *name, const st_var *var)
{
    g_autofree char *text = NULL;
    if (st_var_format_json(&text, var, NULL) != ST_OK)
        return;
    if (strlen(text) <= LONGEST_VALUE)
        json_set(values, name, cJSON_CreateRaw(text));
    else
        json_set_text(values, name, "(too large; name a part of it)");
}

static bool add_state(struct call *call, GError **error)
{
    st_sim *sim = call->task->sim;
    char time[ST_DURATION_SIZE];
    json_set_text(call->reply, "time", "%s", st_duration_format(time, st_sim_time(sim)));
    const st_fault *fault = st_sim_fault(sim);
    if (fault) {
        json_set_flag(call->reply, "ok", false);
        json_set_text(call->reply, "fault", "%s:%u: %s", fault->file ? fault->file : "",
                      fault->line, fault->message);
        json_set_text(call->reply, "next",
                      "Nothing runs after a fault. Mend the code, and call deploy.");
    }
    cJSON *values = cJSON_AddObjectToObject(call->reply, "values");
    const cJSON *names = json_get(call->arguments, "names");
    st_var var;
    st_error cause;
    JSON_EACH (name, names) {
        if (st_sim_find(&var, sim, name->valuestring, &cause) != ST_OK)
            return fail_as(error, &cause);
        add_value(values, name->valuestring, &var);
    }
    st_var entry = st_sim_entry(sim);
    for (size_t cursor = 0; !names && cursor < MOST_VALUES && st_var_next(&var, &entry, &cursor);)
        if (st_var_describe(&var).form == ST_FORM_SCALAR)
            add_value(values, st_var_describe(&var).name, &var);
    return true;
}

bool tool_deploy(struct call *call, GError **error)
{
    g_autoptr(cJSON) action = cJSON_Duplicate(call->arguments, true);
    json_set_text(action, "code", "%s", call->task->workspace->code_hash);
    if (!require_compiling(call, error) || !deploy(call->task, action, error) ||
        !log_action(call->task, action, error))
        return false;
    json_set_text(call->reply, "pou", "%s", st_sim_entry_name(call->task->sim));
    json_set_text(call->reply, "next",
                  "Use force, run, values and trace. They explore; only test counts for the gate.");
    return add_state(call, error);
}

bool tool_force(struct call *call, GError **error)
{
    if (!catch_up(call, error))
        return false;
    if (write_values(call->task->sim, call->arguments, error))
        return log_action(call->task, call->arguments, error);

    /* Some may have been written, which the ledger does not say. */
    g_clear_pointer(&call->task->sim, st_sim_free);
    return false;
}

bool tool_values(struct call *call, GError **error)
{
    return catch_up(call, error) && add_state(call, error);
}

static bool has_time(void *deadline, uint64_t done, uint64_t total)
{
    (void)done;
    (void)total;
    return g_get_monotonic_time() < *(gint64 *)deadline;
}

static bool run_on(struct call *call, GError **error)
{
    st_sim *sim = call->task->sim;
    int64_t duration = 0;
    const char *text = json_string(call->arguments, "for", NULL);
    st_error cause;
    if (text && st_duration_parse(&duration, text, &cause) != ST_OK)
        return fail(error, "for: %s", cause.message);
    uint64_t scans =
        duration ? st_sim_scans_in(sim, duration) : (uint64_t)json_int(call->arguments, "scans", 1);
    uint64_t before = st_sim_scans(sim);
    gint64 deadline = g_get_monotonic_time() + LONGEST_RUN;
    st_sim_on_progress(sim, has_time, &deadline);
    st_status status = st_sim_run(sim, scans, &cause);
    st_sim_on_progress(sim, NULL, NULL);
    if (status == ST_ERROR_CANCELLED)
        json_set_text(call->reply, "stopped", "it took too long, and ended early");

    g_autoptr(cJSON) action = cJSON_CreateObject();
    json_set_int(action, "scans",
                 (int64_t)(st_sim_scans(sim) - before) + (status == ST_ERROR_FAULT));
    return log_action(call->task, action, error) &&
           (status == ST_OK || status == ST_ERROR_FAULT || status == ST_ERROR_CANCELLED ||
            fail_as(error, &cause));
}

bool tool_run(struct call *call, GError **error)
{
    return catch_up(call, error) && run_on(call, error) && add_state(call, error);
}

bool tool_trace(struct call *call, GError **error)
{
    size_t count = 0;
    g_autofree const char **names = json_strings(&count, json_get(call->arguments, "names"));
    st_error cause;
    if (!catch_up(call, error))
        return false;
    st_sim *sim = call->task->sim;
    if (st_sim_record(sim, names, count, &cause) != ST_OK)
        return fail_as(error, &cause);
    st_sim_limit_recording(sim, UINT64_MAX, MOST_CHANGES + 1);
    bool has_run = run_on(call, error);
    g_autoptr(st_trace) trace = call->task->sim ? st_sim_take_trace(sim) : NULL;
    g_autoptr(st_trace_cursor) cursor = NULL;
    if (!has_run || st_trace_cursor_new(&cursor, trace, ST_ALL_SIGNALS) != ST_OK)
        return false;
    st_change change;
    for (int i = 0; i <= MOST_CHANGES && st_trace_cursor_next(&change, cursor); i++) {
        char time[ST_DURATION_SIZE];
        g_autofree char *value = spell_value(&change.value);
        st_duration_format(time, change.time);
        if (i < MOST_CHANGES)
            json_append_text(call->reply, "changes", "%s %s = %s", time,
                             st_trace_signal_name(trace, change.signal), value);
        else
            json_append_text(call->reply, "changes", "and more, from %s on", time);
    }
    return add_state(call, error);
}
