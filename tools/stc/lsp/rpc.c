/* JSON-RPC messages on standard input and output. */
#include <errno.h>
#include <poll.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "lsp.h"

enum { READ_SIZE = 1 << 16, MAX_MESSAGE_SIZE = 4 * ST_MAX_SOURCE_SIZE, ESCAPE_SIZE = 6 };

const cJSON *json_get(const cJSON *object, const char *key)
{
    return cJSON_IsObject(object) ? cJSON_GetObjectItemCaseSensitive(object, key) : NULL;
}

const char *json_get_text(const cJSON *object, const char *key)
{
    return cJSON_GetStringValue(json_get(object, key));
}

void json_add(cJSON *object, const char *key, cJSON *value)
{
    cJSON_AddItemToObjectCS(object, key, value ? value : cJSON_CreateNull());
}

cJSON *json_object(const char *key, cJSON *value)
{
    cJSON *object = cJSON_CreateObject();
    json_add(object, key, value);
    return object;
}

static void send_message(cJSON *message)
{
    cli_json_text(message, "jsonrpc", "2.0");
    char *text = cJSON_PrintUnformatted(message);
    char *valid = cli_utf8(text);
    printf("Content-Length: %zu\r\n\r\n%s", strlen(valid), valid);
    (void)fflush(stdout);
    free(valid);
    cJSON_free(text);
    cJSON_Delete(message);
}

static void respond(const cJSON *id, const char *key, cJSON *value)
{
    cJSON *message = json_object("id", cJSON_Duplicate(id, false));
    json_add(message, key, value);
    send_message(message);
}

void rpc_reply(const cJSON *id, cJSON *result)
{
    respond(id, "result", result);
}

void rpc_refuse(const cJSON *id, enum rpc_code code, const char *message)
{
    cJSON *error = json_object("code", cJSON_CreateNumber(code));
    cli_json_text(error, "message", message);
    respond(id, "error", error);
}

void rpc_call(const char *id, const char *method, cJSON *params)
{
    cJSON *message = json_object("method", cJSON_CreateString(method));
    if (id)
        cli_json_text(message, "id", id);
    json_add(message, "params", params);
    send_message(message);
}

void rpc_warn(const char *method, const char *message)
{
    enum { MESSAGE_WARNING = 2 };
    cJSON *params = json_object("message", cJSON_CreateString(message));
    cli_json_count(params, "type", MESSAGE_WARNING);
    rpc_call(NULL, method, params);
}

void rpc_warn_once(st_error *shown, const st_error *problem)
{
    if (problem->status != ST_OK && strcmp(shown->message, problem->message))
        rpc_warn("window/showMessage", problem->message);
    *shown = *problem;
}

/* The field may stand anywhere, so that the stream recovers after stray bytes. -1 without one. */
static long content_length(const char *header)
{
    static const char field[] = "Content-Length:";
    const char *value = NULL;
    for (const char *at = header; (at = strcasestr(at, field)); at = value)
        value = at + strlen(field);
    if (!value)
        return -1;
    char *end = NULL;
    long length = strtol(value, &end, 10);
    return end == value || length > MAX_MESSAGE_SIZE ? -1 : length;
}

/* The code unit of an escape such as \u00e9 at `at`, or -1. */
static long escaped_unit(const char *at, const char *end)
{
    if (end - at < ESCAPE_SIZE || at[0] != '\\' || at[1] != 'u')
        return -1;
    char digits[] = {at[2], at[3], at[4], at[5], '\0'};
    return strspn(digits, "0123456789abcdefABCDEF") == 4 ? strtol(digits, NULL, 16) : -1;
}

/* cJSON cuts a text at U+0000 and refuses half a surrogate pair. Either would leave the server with
 * another text than the editor's, which formatting would then overwrite. U+FFFD is as wide. */
static void replace_unreadable(char *at, const char *end)
{
    enum { HIGH = 0xD800, LOW = 0xDC00, HALF_MASK = 0xFC00 };
    while (at < end && (at = memchr(at, '\\', (size_t)(end - at)))) {
        long unit = escaped_unit(at, end);
        long half = unit & HALF_MASK;
        if (half == HIGH && (escaped_unit(at + ESCAPE_SIZE, end) & HALF_MASK) == LOW)
            at += ESCAPE_SIZE;
        else if (unit == 0 || half == HIGH || half == LOW)
            memcpy(at + 2, (char[]){'f', 'f', 'f', 'd'}, 4);
        at += end - at > 1 ? 2 : 1;
    }
}

/* Returns how many bytes the first message took, or 0 if it is not complete. */
static size_t take_message(struct inbox *inbox, char *bytes, size_t available)
{
    static const char blank_line[] = "\r\n\r\n";
    char *header_end = memmem(bytes, available, blank_line, strlen(blank_line));
    if (!header_end)
        return 0;
    const char *stray_zero = memrchr(bytes, '\0', (size_t)(header_end - bytes));
    *header_end = '\0';
    long length = content_length(stray_zero ? stray_zero + 1 : bytes);
    *header_end = blank_line[0];
    size_t header_size = (size_t)(header_end - bytes) + strlen(blank_line);
    if (length < 0) {
        rpc_refuse(NULL, RPC_PARSE_ERROR, "the header has no valid Content-Length");
        return header_size;
    }
    if ((size_t)length > available - header_size)
        return 0;
    replace_unreadable(bytes + header_size, bytes + header_size + length);
    cJSON *message = cJSON_ParseWithLength(bytes + header_size, (size_t)length);
    if (message)
        cJSON_AddItemToArray(inbox->messages, message);
    else
        rpc_refuse(NULL, RPC_PARSE_ERROR, "the message is not JSON");
    return header_size + (size_t)length;
}

static void read_some(struct inbox *inbox)
{
    if (inbox->capacity - inbox->length < READ_SIZE) {
        inbox->capacity = 2 * inbox->length + READ_SIZE;
        char *grown = realloc(inbox->bytes, inbox->capacity);
        if (!grown)
            cli_out_of_memory();
        inbox->bytes = grown;
    }
    ssize_t count = read(STDIN_FILENO, inbox->bytes + inbox->length, READ_SIZE);
    if (count <= 0) {
        inbox->closed = count == 0 || (errno != EINTR && errno != EAGAIN);
        return;
    }
    inbox->length += (size_t)count;
    size_t used = 0;
    size_t size = 0;
    while ((size = take_message(inbox, inbox->bytes + used, inbox->length - used)))
        used += size;
    inbox->length -= used;
    memmove(inbox->bytes, inbox->bytes + used, inbox->length);
}

void rpc_receive(struct inbox *inbox, bool wait)
{
    struct pollfd input = {.fd = STDIN_FILENO, .events = POLLIN};
    for (; !inbox->closed && poll(&input, 1, wait ? -1 : 0) > 0; wait = false)
        read_some(inbox);
}

bool rpc_is_cancelled(const struct inbox *inbox, const cJSON *id)
{
    for (const cJSON *message = inbox->messages->child; message; message = message->next) {
        const char *method = json_get_text(message, "method");
        if (method && !strcmp(method, "$/cancelRequest") &&
            cJSON_Compare(id, json_get(json_get(message, "params"), "id"), true))
            return true;
    }
    return false;
}
