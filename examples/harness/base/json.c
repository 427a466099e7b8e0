#include "base/json.h"

#include "base/util.h"

cJSON *json_parse(const char *text)
{
    return text ? cJSON_ParseWithOpts(text, NULL, true) : NULL;
}

char *json_print(const cJSON *json)
{
    return cJSON_PrintUnformatted(json);
}

char *json_as_text(const cJSON *json)
{
    return cJSON_IsString(json) ? g_strdup(json->valuestring) : json_print(json);
}

cJSON *json_get(const cJSON *object, const char *key)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

const char *json_string(const cJSON *object, const char *key, const char *otherwise)
{
    const char *text = cJSON_GetStringValue(json_get(object, key));
    return text ? text : otherwise;
}

int64_t json_int(const cJSON *object, const char *key, int64_t otherwise)
{
    const cJSON *item = json_get(object, key);
    return cJSON_IsNumber(item) ? (int64_t)CLAMP(item->valuedouble, -0x1p62, 0x1p62) : otherwise;
}

bool json_flag(const cJSON *object, const char *key)
{
    return cJSON_IsTrue(json_get(object, key));
}

const char **json_strings(size_t *count, const cJSON *list)
{
    const char **strings = g_new0(const char *, (size_t)cJSON_GetArraySize(list) + 1);
    *count = 0;
    JSON_EACH (item, list)
        if (cJSON_IsString(item))
            strings[(*count)++] = item->valuestring;
    return strings;
}

void json_set(cJSON *object, const char *key, cJSON *value)
{
    if (json_get(object, key))
        cJSON_ReplaceItemInObjectCaseSensitive(object, key, value);
    else
        cJSON_AddItemToObject(object, key, value);
}

static cJSON *G_GNUC_PRINTF(1, 0) format_string(const char *format, va_list arguments)
{
    g_autofree char *bytes = g_strdup_vprintf(format, arguments);
    g_autofree char *text = text_of(bytes, strlen(bytes));
    return cJSON_CreateString(text);
}

void json_set_text(cJSON *object, const char *key, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_set(object, key, format_string(format, arguments));
    va_end(arguments);
}

void json_set_int(cJSON *object, const char *key, int64_t value)
{
    json_set(object, key, cJSON_CreateNumber((double)value));
}

void json_set_flag(cJSON *object, const char *key, bool value)
{
    json_set(object, key, cJSON_CreateBool(value));
}

void json_set_now(cJSON *object, const char *key)
{
    g_autofree char *text = spell_now();
    json_set_text(object, key, "%s", text);
}

void json_merge(cJSON *object, const cJSON *from)
{
    JSON_EACH (member, from)
        json_set(object, member->string, cJSON_Duplicate(member, true));
}

void json_append(cJSON *object, const char *key, cJSON *item)
{
    cJSON *list = json_get(object, key);
    cJSON_AddItemToArray(list ? list : cJSON_AddArrayToObject(object, key), item);
}

void json_append_text(cJSON *object, const char *key, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    json_append(object, key, format_string(format, arguments));
    va_end(arguments);
}

void json_copy(cJSON *object, const char *key, const cJSON *value)
{
    if (value)
        json_set(object, key, cJSON_Duplicate(value, true));
}

cJSON *json_append_object(cJSON *list)
{
    cJSON *object = cJSON_CreateObject();
    cJSON_AddItemToArray(list, object);
    return object;
}

cJSON *json_last(const cJSON *list)
{
    return list && list->child ? list->child->prev : NULL;
}
