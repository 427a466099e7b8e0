/* The commands for a person or a script at a shell: start, tool and gate. */
#include <stdio.h>

#include "bridge/vendor_check.h"
#include "command.h"
#include "run/apply.h"
#include "tools/tools.h"

static enum status start(struct invocation *invocation, GError **error)
{
    g_autofree char *project = NULL;
    g_autofree char *bridge = NULL;
    g_auto(GStrv) scope = NULL;
    GOptionEntry entries[] = {
        OPTION_PROJECT(&project),
        OPTION_BRIDGE(&bridge),
        OPTION_TEXTS("scope", &scope, "NAME",
                     "a POU or file that may change; it repeats (default: all)"),
        {0}};
    if (!command_parse(invocation, entries, NULL, 0, 1, error) || !bridge_check_name(bridge, error))
        return STATUS_BAD_INPUT;
    struct task_request request = {invocation->argc > 1 ? invocation->argv[1] : "",
                                   (const char *const *)scope, ALL_CHECKS, false};
    g_autoptr(task_t) task = task_start(project, &request, error);

    if (!task || !vendor_require(task, bridge, error) ||
        !task_log(task, "started by user", NULL, error))
        return STATUS_BAD_INPUT;
    json_set_text(invocation->result, "task", "%s", task->id);
    if (!invocation->json)
        printf("Task %s has begun. Changes count from now on.\n", task->id);
    return STATUS_GOOD;
}

const struct command start_command = {"start", "[REQUIREMENT]",
                                      "Begin a task for another agent to work on", start};

static cJSON *read_arguments(const struct invocation *invocation, GError **error)
{
    g_autofree char *piped = NULL;
    const char *text = invocation->argc > 2 ? invocation->argv[2] : "{}";
    if (g_str_equal(text, "-") && !g_file_get_contents("/dev/stdin", &piped, NULL, error))
        return NULL;
    text = piped ? piped : text;
    g_autofree char *valid = text_of(text, strlen(text));
    cJSON *arguments = json_parse(valid);
    if (!arguments)
        fail(error, "the arguments are not JSON");
    return arguments;
}

static enum status tool(struct invocation *invocation, GError **error)
{
    g_autofree char *project = NULL;
    g_autofree char *bridge = NULL;
    GOptionEntry entries[] = {OPTION_PROJECT(&project), OPTION_BRIDGE(&bridge), {0}};
    bool is_parsed =
        command_parse(invocation, entries, NULL, 0, 2, error) && bridge_check_name(bridge, error);
    struct session session = {.project = project ? project : ".", .bridge = bridge};
    invocation->json = true;
    if (is_parsed && invocation->argc == 1) {
        json_set(invocation->result, "tools", tools_list(&session));
        return STATUS_GOOD;
    }
    json_set_flag(invocation->result, "ok", false);
    g_autofree char *root = is_parsed && apply_recover(session.project, error)
                                ? tree_root(session.project, error)
                                : NULL;
    g_autoptr(cJSON) arguments = root ? read_arguments(invocation, error) : NULL;
    if (!arguments)
        return STATUS_BAD_INPUT;
    g_autoptr(cJSON) reply = tools_call(&session, invocation->argv[1], arguments);
    task_close(session.task);
    json_merge(invocation->result, reply);
    if (json_flag(invocation->result, "usage") || json_flag(invocation->result, "unreadable"))
        return STATUS_BAD_INPUT;
    return json_flag(invocation->result, "ok") ? STATUS_GOOD : STATUS_FINDING;
}

const struct command tool_command = {
    "tool", "[NAME [JSON]]", "Call one tool, or list them; JSON may be - for standard input", tool};

static void print_notes(const cJSON *list, const char *heading)
{
    JSON_EACH (note, list) {
        g_autofree char *text = printable(cJSON_IsString(note) ? note->valuestring : "");
        printf("%s: %s\n", heading, text);
    }
}

static enum status gate(struct invocation *invocation, GError **error)
{
    g_autofree char *project = NULL;
    GOptionEntry entries[] = {OPTION_PROJECT(&project), {0}};
    cJSON *result = invocation->result;
    g_autoptr(cJSON) nothing = gate_status(NULL, NULL);
    json_merge(result, nothing);
    if (!command_parse(invocation, entries, NULL, 0, 0, error))
        return STATUS_BAD_INPUT;
    if (!apply_recover(project, error))
        return STATUS_BAD_INPUT;
    g_autoptr(task_t) task = task_current(project, error);
    g_autoptr(cJSON) status =
        !*error && (!task || task_refresh(task, error)) ? gate_status(task, error) : NULL;
    if (!status)
        return STATUS_BAD_INPUT;
    json_merge(result, status);
    if (task) {
        json_set_text(result, "task", "%s", task->id);
        json_set_text(result, "requirement", "%s", task->requirement);
        json_set_text(result, "hash", "%s", task->hash);
    }

    bool has_failure = false;
    JSON_EACH (check, json_get(result, "checks")) {
        has_failure |= g_str_equal(check->valuestring, "failed");
        if (!invocation->json)
            printf("%-8s %s\n", check->string, check->valuestring);
    }
    if (!invocation->json) {
        for (size_t i = 0; i < GATE_NOTE_COUNT; i++)
            print_notes(json_get(result, gate_notes[i].key), gate_notes[i].key);
        puts(json_flag(result, "done") ? "Done." : json_string(result, "next", ""));
    }
    return json_flag(result, "done") ? STATUS_GOOD
           : has_failure             ? STATUS_FINDING
                                     : STATUS_UNDECIDED;
}

const struct command gate_command = {
    "gate", "", "Show which checks have passed for the project as it is now", gate};
