/* Builds and reads the messages that model.h describes. */
#include "model/protocol.h"

static cJSON *message_new(const char *role, const char *text)
{
    cJSON *message = cJSON_CreateObject();
    cJSON_AddStringToObject(message, "role", role);
    json_set_text(message, "text", "%s", text);
    return message;
}

cJSON *message_from_user(const char *text)
{
    return message_new("user", text);
}

cJSON *message_from_tool(const cJSON *call, const char *text, bool failed)
{
    cJSON *message = message_new("tool", text);
    cJSON_AddStringToObject(message, "id", json_string(call, "id", ""));
    cJSON_AddBoolToObject(message, "failed", failed);
    return message;
}

bool message_is_from(const cJSON *message, const char *role)
{
    return g_str_equal(json_string(message, "role", ""), role);
}

static bool is_blank(const char *text)
{
    return !text[strspn(text, " \t\r\n")];
}

const char *message_text_or_filler(const cJSON *message)
{
    const char *text = json_string(message, "text", "");
    if (!is_blank(text))
        return text;
    return cJSON_GetArraySize(json_get(message, "calls")) ? NULL : "(nothing)";
}

cJSON *reply_new(const char *text, const char *stop)
{
    cJSON *reply = message_new("assistant", text);
    cJSON_AddStringToObject(reply, "stop", stop);
    cJSON_AddArrayToObject(reply, "calls");
    return reply;
}

/* Servers spell the absence of arguments as nothing, null or an empty text. */
static cJSON *read_arguments(const cJSON *given)
{
    const char *text = cJSON_GetStringValue(given);

    if (!given || cJSON_IsNull(given) || (text && is_blank(text)))
        return cJSON_CreateObject();
    return text ? json_parse(text) : cJSON_Duplicate(given, true);
}

void reply_add_call(cJSON *reply, const char *id, const char *name, const cJSON *arguments)
{
    /* A call that was cut off can still be valid JSON, with its last argument missing. */
    if (!g_str_equal(json_string(reply, "stop", ""), "end"))
        return;

    cJSON *call = cJSON_CreateObject(), *read = read_arguments(arguments);
    cJSON_AddStringToObject(call, "id", id);
    cJSON_AddStringToObject(call, "name", *name ? name : "unnamed");
    /* Servers refuse a history that holds malformed arguments. */
    if (!cJSON_IsObject(read)) {
        g_autofree char *sent = json_as_text(arguments);
        cJSON_AddStringToObject(call, "malformed", sent);
        cJSON_Delete(read);
        read = cJSON_CreateObject();
    }
    cJSON_AddItemToObject(call, "arguments", read);
    cJSON_AddItemToArray(json_get(reply, "calls"), call);
}

gint64 token_count(const cJSON *usage, const char *name)
{
    double count = cJSON_GetNumberValue(json_get(usage, name));
    return count > 0 && count < 1e12 ? (gint64)count : 0;
}
