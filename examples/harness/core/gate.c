#include "core/gate.h"

static const char *const verdict_names[] = {"unchecked", "passed", "failed"};

const struct gate_note gate_notes[GATE_NOTE_COUNT] = {
    {"missing", CHECK_COMPILE},     {"unlisted", CHECK_COMPILE},  {"weakened", CHECK_RUNTIME},
    {"unreachable", CHECK_RUNTIME}, {"unverifiable", CHECK_SPEC},
};

static bool has_failed(const cJSON *entry)
{
    return !json_flag(json_get(entry, "body"), "passed");
}

/* Only a check's last verdict can count: going back to files that once passed must not hide what
 * has failed since. An audit speaks of the clauses that it saw, and a compile from before a
 * bridge was named lacks that bridge's word. */
static const cJSON *standing_verdict(struct task *task, enum check check, const cJSON *entries)
{
    const cJSON *last = json_last(entries);
    const char *premise = check == CHECK_SPEC ? "clauses" : BRIDGE_ENTRY;
    g_autoptr(cJSON) premises = check != CHECK_RUNTIME ? task_entries(task, premise, NULL) : NULL;
    return last && g_str_equal(json_string(last, "hash", ""), task->hash) &&
                   json_int(last, "id", 0) > json_int(json_last(premises), "id", 0)
               ? last
               : NULL;
}

bool gate_read(struct gate *out, struct task *task, GError **error)
{
    bool has_begun = *task->requirement != '\0';
    *out = (struct gate){.is_done = has_begun};
    g_autoptr(cJSON) reopenings = task_entries(task, "reopened", error);
    if (!reopenings)
        return false;
    for (int check = 0; check < CHECK_COUNT; check++) {
        g_autoptr(cJSON) entries = task_entries(task, check_names[check], error);
        if (!entries)
            return false;

        /* Running a check again on what has just failed it is no repair. */
        const char *last_attempt = "";
        JSON_EACH (entry, has_begun ? entries : NULL) {
            if (json_int(entry, "id", 0) < json_int(json_last(reopenings), "id", 0))
                continue;
            const char *attempt = json_string(json_get(entry, "body"), "attempt", "");
            out->failures[check] += has_failed(entry) && !g_str_equal(attempt, last_attempt);
            last_attempt = has_failed(entry) ? attempt : "";
        }
        const cJSON *verdict = standing_verdict(task, (enum check)check, entries);
        if (verdict)
            out->verdicts[check] = has_failed(verdict) ? VERDICT_FAILED : VERDICT_PASSED;
        if (!task_needs(task, check))
            continue;
        out->has_ended |= out->failures[check] > REPAIRS;
        out->is_done &= out->verdicts[check] == VERDICT_PASSED;
    }
    out->is_done &= !out->has_ended;
    return true;
}

cJSON *gate_evidence(struct task *task, enum check check, GError **error)
{
    g_autoptr(cJSON) entries = task_entries(task, check_names[check], error);
    return cJSON_Duplicate(json_get(standing_verdict(task, check, entries), "body"), true);
}

bool gate_reopen(struct task *task, GError **error)
{
    return task_log(task, "reopened", NULL, error);
}

bool gate_record(struct task *task, enum check check, cJSON *evidence, GError **error)
{
    g_autoptr(workspace_t) changed = NULL;
    if (!workspace_load_if_changed(&changed, task->workspace, error))
        return false;
    if (changed)
        return fail(error, "the project changed during the check; run it again");

    task_shorten_paths(task, evidence);

    /* An audit can be repaired without touching a file. */
    g_autofree char *claims = json_print(json_get(evidence, "clauses"));
    g_autofree char *tried = g_strconcat(task->hash, claims, NULL);
    g_autofree char *attempt = g_compute_checksum_for_string(G_CHECKSUM_SHA256, tried, -1);
    json_set_text(evidence, "attempt", "%s", attempt);
    json_set_flag(evidence, "passed", !json_get(evidence, "problems"));
    return task_log(task, check_names[check], evidence, error);
}

const char *gate_advice(struct task *task, const struct gate *gate)
{
    static const struct {
        enum check check;
        const char *to_run, *to_repair;
    } steps[] = {
        {CHECK_COMPILE, "When the code is written, call check.",
         "Repair the code with edit, then call check."},
        {CHECK_RUNTIME,
         "Write scenarios for every clause and changed branch with scenarios, then call test.",
         "Repair the code, or add scenarios, then call test."},
        {CHECK_SPEC, "Call audit, citing code and evidence for every clause.",
         "Call audit again with what it lacks."},
    };
    if (gate->has_ended)
        return "The task has failed: a check is out of repairs. Stop, and tell the user; `st-agent "
               "start` begins a new task.";
    if (!*task->requirement)
        return "Call begin with the requirement before you change anything.";
    if (task_needs(task, CHECK_SPEC) && task_last_entry(task, "clauses") == 0)
        return "Split the requirement with clauses before you write code.";
    if (!gate->is_done && gate->verdicts[CHECK_COMPILE] == VERDICT_UNCHECKED &&
        task_code_is_untouched(task))
        return "Write the code with edit. Use ground and read to see what the project has.";
    for (size_t i = 0; i < G_N_ELEMENTS(steps); i++)
        if (task_needs(task, steps[i].check) && gate->verdicts[steps[i].check] != VERDICT_PASSED)
            return gate->verdicts[steps[i].check] == VERDICT_FAILED ? steps[i].to_repair
                                                                    : steps[i].to_run;
    return task->checks ? "Every check has passed. Call finish."
                        : "When the code is written, call finish.";
}

cJSON *gate_status(struct task *task, GError **error)
{
    struct gate gate = {0};
    if (task && !gate_read(&gate, task, error))
        return NULL;
    cJSON *status = cJSON_CreateObject();
    json_set_flag(status, "done", gate.is_done);
    json_set_text(status, "state", "%s",
                  gate.has_ended ? "failed"
                  : gate.is_done ? "done"
                                 : "open");
    cJSON *checks = cJSON_AddObjectToObject(status, "checks");
    cJSON *repairs = cJSON_AddObjectToObject(status, "repairs_left");
    for (int check = 0; check < CHECK_COUNT; check++) {
        /* A failure that stands has its repair still to come. */
        int used = gate.failures[check] - (gate.verdicts[check] == VERDICT_FAILED);
        json_set_text(
            checks, check_names[check], "%s",
            verdict_names[gate.failures[check] > REPAIRS && gate.has_ended ? VERDICT_FAILED
                                                                           : gate.verdicts[check]]);
        json_set_int(repairs, check_names[check], CLAMP(REPAIRS - used, 0, REPAIRS));
        if (task && !task_needs(task, check))
            json_append_text(status, "not_required", "%s", check_names[check]);
    }
    for (size_t i = 0; task && i < GATE_NOTE_COUNT; i++) {
        g_autoptr(cJSON) evidence = gate_evidence(task, gate_notes[i].check, NULL);
        json_copy(status, gate_notes[i].key, json_get(evidence, gate_notes[i].key));
    }
    json_set_text(status, "next", "%s",
                  task ? gate_advice(task, &gate) : "No task has been started here.");
    return status;
}
