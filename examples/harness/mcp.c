/* st-agent mcp: the tools over the Model Context Protocol, a JSON-RPC message on each line of
 * standard input and output. */
#include <math.h>
#include <stdio.h>
#include <stdlib.h>

#include "bridge/client.h"
#include "command.h"
#include "run/apply.h"
#include "tools/tools.h"

enum {
    PARSE_ERROR = -32700,
    INVALID_REQUEST = -32600,
    NO_SUCH_METHOD = -32601,
    INVALID_PARAMS = -32602
};

/* Newest first. Of what is used here, they differ only in that 2025-03-26 has batches. */
static const char *const versions[] = {"2025-11-25", "2025-06-18", "2025-03-26", "2024-11-05",
                                       NULL};

static const char instructions[] =
    "Tools for changing a PLC project in IEC 61131-3 Structured Text. A task is done only when its "
    "gate is: call begin, clauses, "
    "ground, edit, check, scenarios, test, audit and finish, in that order. Any change to the "
    "project voids every verdict. "
    "Each reply says what to do next.";

static void set_error(cJSON *response, int code, const char *message)
{
    cJSON *error = cJSON_AddObjectToObject(response, "error");
    json_set_int(error, "code", code);
    json_set_text(error, "message", "%s", message);
}

static void initialize(cJSON *response, const cJSON *params)
{
    const char *wanted = json_string(params, "protocolVersion", "");
    cJSON *result = cJSON_AddObjectToObject(response, "result");
    json_set_text(result, "protocolVersion", "%s",
                  g_strv_contains(versions, wanted) ? wanted : versions[0]);
    cJSON_AddObjectToObject(cJSON_AddObjectToObject(result, "capabilities"), "tools");
    cJSON *server = cJSON_AddObjectToObject(result, "serverInfo");
    json_set_text(server, "name", "st-agent");
    json_set_text(server, "version", "%s", st_version());
    json_set_text(result, "instructions", "%s", instructions);
}

static void call_tool(cJSON *response, struct session *session, const cJSON *params)
{
    const char *name = json_string(params, "name", "");
    if (!tools_have(name)) {
        set_error(response, INVALID_PARAMS, "there is no such tool");
        return;
    }
    const cJSON *arguments = json_get(params, "arguments");
    cJSON *reply = tools_call(session, name, cJSON_IsNull(arguments) ? NULL : arguments);
    g_autofree char *text = json_print(reply);
    cJSON *result = cJSON_AddObjectToObject(response, "result");
    cJSON *content = cJSON_CreateObject();
    json_set_text(content, "type", "text");
    json_set_text(content, "text", "%s", text);
    json_append(result, "content", content);
    json_set_flag(result, "isError", json_get(reply, "error") != NULL);
    json_set(result, "structuredContent", reply);
}

/* cJSON would round a long integer. */
static cJSON *copy_id(const cJSON *id)
{
    if (cJSON_IsString(id))
        return cJSON_CreateString(id->valuestring);
    if (!cJSON_IsNumber(id) || !(fabs(id->valuedouble) <= 0x1p53) ||
        id->valuedouble != floor(id->valuedouble))
        return cJSON_CreateNull();
    g_autofree char *digits = g_strdup_printf("%.0f", id->valuedouble);
    return cJSON_CreateRaw(digits);
}

/* NULL for a notification, or for a response of the client's. */
static cJSON *respond(struct session *session, const cJSON *request)
{
    const cJSON *id = json_get(request, "id");
    const cJSON *params = json_get(request, "params");
    const char *method = json_string(request, "method", NULL);
    if (method ? !id : json_get(request, "result") || json_get(request, "error"))
        return NULL;
    cJSON *response = cJSON_CreateObject();
    json_set_text(response, "jsonrpc", "2.0");
    json_set(response, "id", copy_id(id));
    if (!method || cJSON_IsNull(json_get(response, "id")) ||
        !g_str_equal(json_string(request, "jsonrpc", ""), "2.0"))
        set_error(response, request ? INVALID_REQUEST : PARSE_ERROR, "that is no JSON-RPC request");
    else if (g_str_equal(method, "initialize"))
        initialize(response, params);
    else if (g_str_equal(method, "ping"))
        cJSON_AddObjectToObject(response, "result");
    else if (g_str_equal(method, "tools/list"))
        json_set(cJSON_AddObjectToObject(response, "result"), "tools", tools_list(session));
    else if (g_str_equal(method, "tools/call"))
        call_tool(response, session, params);
    else
        set_error(response, NO_SUCH_METHOD, "there is no such method");
    return response;
}

/* NULL if nothing in it needs an answer. */
static cJSON *respond_to_line(struct session *session, const char *line, size_t length)
{
    g_autoptr(cJSON) message = g_utf8_validate_len(line, length, NULL) ? json_parse(line) : NULL;
    if (!message || !cJSON_IsArray(message) || !message->child)
        return strspn(line, " \t\r\n") == length ? NULL : respond(session, message);
    g_autoptr(cJSON) responses = cJSON_CreateArray();
    JSON_EACH (request, message)
        cJSON_AddItemToArray(responses, respond(session, request));
    return responses->child ? g_steal_pointer(&responses) : NULL;
}

static enum status serve(struct invocation *invocation, GError **error)
{
    g_autofree char *project = NULL;
    g_autofree char *bridge = NULL;
    GOptionEntry entries[] = {OPTION_PROJECT(&project), OPTION_BRIDGE(&bridge), {0}};
    g_autofree char *root =
        command_parse(invocation, entries, NULL, 0, 0, error) ? tree_root(project, error) : NULL;
    if (!root || !apply_recover(root, error) || !bridge_check_name(bridge, error))
        return STATUS_BAD_INPUT;
    struct session session = {.project = root, .bridge = bridge};
    char *line = NULL;
    size_t size = 0;
    for (ssize_t length; (length = getline(&line, &size, stdin)) >= 0;) {
        g_autoptr(cJSON) response = respond_to_line(&session, line, (size_t)length);
        g_autofree char *text = response ? json_print(response) : NULL;
        if (text && (puts(text) < 0 || fflush(stdout) != 0))
            break;
    }
    free(line);
    task_close(session.task);
    return STATUS_GOOD;
}

const struct command mcp_command = {
    "mcp", "", "Serve the tools to any coding agent, over MCP on standard input and output", serve};
