/* A call: its arguments are checked, the project is locked and read afresh, and the reply is made
 * short and told what to do next. */
#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <unistd.h>

#include "base/schema.h"
#include "bridge/vendor_check.h"
#include "tools/tool.h"

enum traits {
    READS = 0,
    SIMULATES = 1,
    CHANGES = 2, /* the project or the gate, and so not once the task has failed */
    CHOOSES_TASK = 4,

    /* Offered only if the gate needs that check. */
    FOR_CHECKS = 8,
    FOR_SPEC = FOR_CHECKS << CHECK_SPEC,
    FOR_COMPILE = FOR_CHECKS << CHECK_COMPILE,
    FOR_RUNTIME = FOR_CHECKS << CHECK_RUNTIME,
};

static const struct tool {
    const char *name;
    unsigned traits;
    const char *description, *schema;
    bool (*run)(struct call *call, GError **error);
} tools[] = {
#define TOOL(name, traits, description, properties, required)                  \
    {#name, traits, description,                                               \
     "{'type':'object','additionalProperties':false,'properties':{" properties \
     "},'required':[" required "]}",                                           \
     tool_##name},
#include "tools/tools.def"
};

/* With a check left out, as for an ablation, its tools go too. */
static bool is_offered(const struct tool *tool, const struct session *session)
{
    if (!session->is_pinned)
        return true;
    for (enum check check = 0; check < CHECK_COUNT; check++)
        if (tool->traits & FOR_CHECKS << check && !task_needs(session->task, check))
            return false;
    return !(tool->traits & CHOOSES_TASK);
}

static const struct tool *find_tool(const char *name)
{
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++)
        if (g_str_equal(tools[i].name, name))
            return &tools[i];
    return NULL;
}

bool tools_have(const char *name)
{
    return find_tool(name) != NULL;
}

cJSON *tools_list(const struct session *session)
{
    cJSON *list = cJSON_CreateArray();
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++) {
        if (!is_offered(&tools[i], session))
            continue;
        cJSON *tool = json_append_object(list);
        json_set_text(tool, "name", "%s", tools[i].name);
        json_set_text(tool, "description", "%s", tools[i].description);
        json_set(tool, "inputSchema", schema_parse(tools[i].schema));
    }
    return list;
}

bool require_compiling(struct call *call, GError **error)
{
    st_project *project = call->task->workspace->project;
    st_error cause;
    if (st_project_check(project, &cause) != ST_OK)
        return fail_as(error, &cause);
    if (st_project_file_count(project) == 0)
        return fail(error, "the project has no sources yet; write some with edit");
    return st_project_diag_count(project, ST_SEVERITY_ERROR) == count_missing_libraries(project) ||
           fail(error, "the project has errors; call check to see them");
}

bool conclude_check(struct call *call, enum check check, cJSON *evidence, GError **error)
{
    g_autoptr(cJSON) status =
        gate_record(call->task, check, evidence, error) ? gate_status(call->task, error) : NULL;
    if (!status)
        return false;
    bool has_passed = json_flag(evidence, "passed");
    json_set_flag(call->reply, "ok", has_passed);
    json_set_text(call->reply, check_names[check], "%s", has_passed ? "passed" : "failed");
    json_copy(call->reply, "problems", json_get(evidence, "problems"));
    json_copy(call->reply, "warnings", json_get(evidence, "warnings"));
    for (size_t i = 0; i < GATE_NOTE_COUNT; i++)
        json_copy(call->reply, gate_notes[i].key, json_get(evidence, gate_notes[i].key));
    if (!has_passed && *call->task->requirement)
        json_set_int(call->reply, "repairs_left",
                     json_int(json_get(status, "repairs_left"), check_names[check], 0));
    return true;
}

static bool check_arguments(const struct tool *tool, const struct session *session,
                            const char *name, const cJSON *arguments, GError **error)
{
    if (tool && is_offered(tool, session)) {
        g_autoptr(cJSON) schema = schema_parse(tool->schema);
        return schema_check(schema, arguments, name, error);
    }
    g_autoptr(GString) names = g_string_new(NULL);
    for (size_t i = 0; i < G_N_ELEMENTS(tools); i++)
        if (is_offered(&tools[i], session))
            g_string_append_printf(names, "%s%s", names->len ? ", " : "", tools[i].name);
    return fail(error, "there is no tool '%s'; there are: %s", name, names->str);
}

static bool is_read_only(const char *project)
{
    g_autofree char *state = g_build_filename(project, STATE_FOLDER, NULL);
    return access(g_file_test(state, G_FILE_TEST_EXISTS) ? state : project, W_OK) != 0;
}

/* The same task keeps its analysis and its simulator. */
static bool choose_task(struct session *session, GError **error)
{
    if (session->is_pinned || (session->task && !session->task->folder))
        return true;
    g_autoptr(GError) cause = NULL;
    g_autoptr(task_t) task = is_read_only(session->project)
                                 ? task_start_unrecorded(session->project, &cause)
                                 : task_current(session->project, &cause);
    if (!task && !cause)
        task = task_start(session->project,
                          &(struct task_request){.requirement = "", .checks = ALL_CHECKS}, &cause);
    if (!task) {
        g_propagate_error(error, g_steal_pointer(&cause));
        return false;
    }
    if (!session->task || g_strcmp0(session->task->folder, task->folder) != 0 ||
        !g_str_equal(session->task->requirement, task->requirement)) {
        task_close(session->task);
        session->task = g_steal_pointer(&task);
    }
    return true;
}

static bool run_tool(struct call *call, const struct tool *tool, GError **error)
{
    call->task = choose_task(call->session, error) ? call->session->task : NULL;
    const char *bridge = call->session->bridge;
    if (!call->task || !task_refresh(call->task, error) ||
        (!(tool->traits & CHOOSES_TASK) && !vendor_require(call->task, bridge, error)) ||
        !gate_read(&call->gate, call->task, error)) {
        json_set_flag(call->reply, "unreadable", true);
        json_set_text(call->reply, "next", "No tool can mend that. Tell the user.");
        return false;
    }
    if (call->gate.has_ended && tool->traits & CHANGES)
        return fail(error, "the task has failed, since a check was still failing after %d repairs",
                    REPAIRS);
    return tool->run(call, error) && vendor_require(call->task, bridge, error);
}

static void cut_long_lists(cJSON *json, bool cuts)
{
    int extra = cuts && cJSON_IsArray(json) ? cJSON_GetArraySize(json) - MOST_ITEMS : 0;
    if (extra > 1) {
        g_autofree char *rest = g_strdup_printf("and %d more", extra);
        for (int i = 0; i < extra; i++)
            cJSON_DeleteItemFromArray(json, MOST_ITEMS);
        cJSON_AddItemToArray(json, cJSON_CreateString(rest));
    }
    JSON_EACH (item, json)
        cut_long_lists(item, item->string && (g_str_equal(item->string, "problems") ||
                                              g_str_equal(item->string, "warnings") ||
                                              g_str_equal(item->string, "errors")));
}

static void advise(struct call *call, const struct tool *tool)
{
    struct task *task = call->session->task;
    struct gate gate;
    if (!json_get(call->reply, "next") && !(tool->traits & SIMULATES) && task && task->hash &&
        gate_read(&gate, task, NULL))
        json_set_text(call->reply, "next", "%s", gate_advice(task, &gate));
}

/* SCL writes names in quotes, and libst looks them up without. */
static cJSON *without_quotes(const cJSON *arguments)
{
    static const char *const keys[] = {"name", "pou", "symbol"};
    cJSON *copy = arguments ? cJSON_Duplicate(arguments, true) : cJSON_CreateObject();
    for (size_t i = 0; i < G_N_ELEMENTS(keys); i++) {
        g_autoptr(GString) name = g_string_new(json_string(copy, keys[i], ""));
        if (g_string_replace(name, "\"", "", 0) > 0)
            json_set_text(copy, keys[i], "%s", name->str);
    }
    return copy;
}

cJSON *tools_call(struct session *session, const char *name, const cJSON *arguments)
{
    const struct tool *tool = find_tool(name);
    g_autoptr(cJSON) plain = without_quotes(arguments);
    g_autoptr(GError) error = NULL;
    struct call call = {.session = session, .arguments = plain, .reply = cJSON_CreateObject()};
    json_set_flag(call.reply, "ok", true);
    if (!check_arguments(tool, session, name, call.arguments, &error)) {
        json_set_flag(call.reply, "usage", true);
    } else {
        /* One call at a time, so that no two take the last repair. */
        const char *root = session->is_pinned ? session->task->root : session->project;
        int lock = open(root, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
        if (lock >= 0)
            (void)TEMP_FAILURE_RETRY(flock(lock, LOCK_EX));
        run_tool(&call, tool, &error);
        advise(&call, tool);
        if (lock >= 0)
            close(lock);
    }
    if (error) {
        json_set_flag(call.reply, "ok", false);
        json_set_text(call.reply, "error", "%s", error->message);
    }
    if (session->task)
        task_shorten_paths(session->task, call.reply);
    cut_long_lists(call.reply, false);
    return call.reply;
}
