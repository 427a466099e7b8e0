#include "scenario/json.h"

#include <errno.h>
#include <stdio.h>
#include <stdlib.h>

#include <cjson/cJSON.h>

#include <libst/project.h>

#include "base/literal.h"
#include "base/read.h"
#include "base/text.h"

enum { MAX_DEPTH = 100, PLACE_SIZE = 160 };

struct parser {
    struct arena *arena;
    st_error *error;
    const char *at, *end;

    /* The line and column of `counted`, which trails `at`. */
    const char *counted;
    struct json position;
};

static void count_position(struct parser *parser)
{
    while (parser->counted < parser->at) {
        uint32_t character = text_next(&parser->counted, parser->end);
        bool ends_line = character == '\n' || (character == '\r' && *parser->counted != '\n');
        parser->position.line += ends_line;
        parser->position.column = ends_line ? 1 : parser->position.column + 1;
    }
}

static bool expected(struct parser *parser, const char *what)
{
    count_position(parser);
    int shown = (int)strcspn(parser->at, "\r\n");
    json_error(parser->error, &parser->position,
               *parser->at
                   ? arena_printf(parser->arena, "not valid JSON: expected %s before '%.*s'", what,
                                  shown < 20 ? shown : 20, parser->at)
                   : arena_printf(parser->arena, "not valid JSON: expected %s at the end", what));
    return false;
}

static char peek(struct parser *parser)
{
    for (;;) {
        const char *at = parser->at += strspn(parser->at, " \t\r\n");
        const char *close = strncmp(at, "/*", 2) == 0 ? strstr(at + 2, "*/") : NULL;
        if (close)
            parser->at = close + 2;
        else if (strncmp(at, "//", 2) == 0)
            parser->at += strcspn(at, "\r\n");
        else
            return *at;
    }
}

static bool take(struct parser *parser, char wanted)
{
    bool found = peek(parser) == wanted;
    parser->at += found;
    return found;
}

static bool parse_string(const char **out, struct parser *parser)
{
    const char *start = parser->at;
    const char *end = start + 1;
    bool has_escapes = false;
    for (; *(end += strcspn(end, "\"\\\r\n")) == '\\' && end[1]; end += 2) {
        has_escapes = true;
        if (strncmp(end, "\\u0000", strlen("\\u0000")) == 0)
            return expected(parser, "a string without \\u0000");
    }
    if (*end != '"')
        return expected(parser, "a string that ends on its line");
    char *text = arena_copy(parser->arena, start + 1, (size_t)(end - start - 1));
    if (has_escapes) {
        errno = 0;
        cJSON *decoded = cJSON_ParseWithLength(start, (size_t)(end + 1 - start));
        if (!decoded && errno == ENOMEM)
            longjmp(*parser->arena->escape, 1);
        if (!decoded)
            return expected(parser, "a string with each \\ doubled");
        memcpy(text, decoded->valuestring, strlen(decoded->valuestring) + 1);
        cJSON_Delete(decoded);
    }
    parser->at = end + 1;
    *out = text;
    return true;
}

static bool parse_word(struct json *json, struct parser *parser)
{
    size_t length = strcspn(parser->at, " \t\r\n,]}/");
    const char *word = json->text = arena_copy(parser->arena, parser->at, length);
    double number = 0;
    if (strcmp(word, "true") == 0 || strcmp(word, "false") == 0)
        json->kind = JSON_BOOL;
    else if (strspn(word, "0123456789+-.eE") == length &&
             literal_read_real(&number, SCALAR_F64, word, length) != LITERAL_MALFORMED)
        json->kind = JSON_NUMBER;
    else if (strcmp(word, "null") != 0)
        return expected(parser, "a number, true, false or text in double quotes");
    parser->at += length;
    return true;
}

static struct json *new_value(struct parser *parser, struct json *parent)
{
    peek(parser);
    count_position(parser);
    struct json *json = ARENA_NEW(parser->arena, struct json);
    *json = parser->position;
    json->parent = parent;
    return json;
}

static bool parse_key(struct json *json, struct parser *parser)
{
    if (peek(parser) != '"')
        return expected(parser, "a key in double quotes");
    return parse_string(&json->key, parser) && (take(parser, ':') || expected(parser, "':'"));
}

static bool parse_value(struct json *json, struct parser *parser, unsigned depth)
{
    char opener = peek(parser);
    if (opener == '"') {
        json->kind = JSON_STRING;
        return parse_string(&json->text, parser);
    }
    if (opener != '[' && opener != '{')
        return parse_word(json, parser);
    _Static_assert(MAX_DEPTH == 100, "the message names it");
    if (depth == MAX_DEPTH)
        return expected(parser, "at most 100 levels of nesting");

    parser->at++;
    bool is_list = opener == '[';
    char closer = is_list ? ']' : '}';
    json->kind = is_list ? JSON_LIST : JSON_OBJECT;
    for (struct json **link = &json->first; !take(parser, closer); link = &(*link)->next) {
        *link = new_value(parser, json);
        if ((!is_list && !parse_key(*link, parser)) || !parse_value(*link, parser, depth + 1))
            return false;
        if (!take(parser, ',') && peek(parser) != closer)
            return expected(parser, is_list ? "',' or ']'" : "',' or '}'");
    }
    return true;
}

static st_status parse(struct json **out, struct arena *arena, const char *path, struct bytes bytes,
                       st_error *error)
{
    static const char mark[] = "\xEF\xBB\xBF";
    if (strlen(bytes.data) < bytes.length)
        return error_set(error, ST_ERROR_FORMAT,
                         "%s: the file has zero bytes; save it as UTF-8, not as UTF-16", path);
    const char *start = bytes.data + (strncmp(bytes.data, mark, strlen(mark)) ? 0 : strlen(mark));
    struct parser parser = {
        .arena = arena,
        .error = error,
        .at = start,
        .end = bytes.data + bytes.length,
        .counted = start,
        .position = {.file = arena_copy(arena, path, strlen(path)), .line = 1, .column = 1},
    };
    *out = new_value(&parser, NULL);
    bool parsed = parse_value(*out, &parser, 0) && (!peek(&parser) || expected(&parser, "nothing"));
    return parsed ? ST_OK : ST_ERROR_FORMAT;
}

static st_status parse_guarded(struct json **out, struct arena *arena, const char *path,
                               struct bytes bytes, st_error *error)
{
    jmp_buf escape;
    jmp_buf *outer = arena->escape;
    arena->escape = &escape;
    st_status status = setjmp(escape) ? error_no_memory(error) : ST_OK;
    if (status == ST_OK)
        status = parse(out, arena, path, bytes, error);
    arena->escape = outer;
    return status;
}

st_status json_read(struct json **out, struct arena *arena, const char *path, st_error *error)
{
    struct bytes bytes;
    st_status status = read_path(&bytes, path, ST_MAX_SOURCE_SIZE, error);
    if (status == ST_OK)
        status = parse_guarded(out, arena, path, bytes, error);
    bytes_free(&bytes);
    return status;
}

const struct json *json_member(const struct json *object, const char *key)
{
    const struct json *member = object->kind == JSON_OBJECT ? object->first : NULL;
    while (member && strcmp(member->key, key) != 0)
        member = member->next;
    return member;
}

const char *value_spell(struct arena *arena, const st_value *value, st_value_style style)
{
    size_t size = st_value_format(NULL, 0, value, style) + 1;
    char *text = arena_alloc(arena, size);
    st_value_format(text, size, value, style);
    return text;
}

struct writer {
    struct arena *arena;
    VEC(char) text;
};

static void put(struct writer *writer, const char *text)
{
    for (; *text; text++)
        VEC_PUSH(writer->arena, &writer->text, *text);
}

static void put_string(struct writer *writer, const char *text)
{
    st_value value = {.kind = ST_VALUE_TEXT, .text = {text, strlen(text)}};
    put(writer, value_spell(writer->arena, &value, ST_STYLE_JSON));
}

static void put_value(struct writer *writer, const struct json *json)
{
    if (json->text) {
        (json->kind == JSON_STRING ? put_string : put)(writer, json->text);
        return;
    }
    put(writer, json->kind == JSON_LIST ? "[" : "{");
    for (const struct json *item = json->first; item; item = item->next) {
        if (item->key) {
            put_string(writer, item->key);
            put(writer, ": ");
        }
        put_value(writer, item);
        put(writer, item->next ? ", " : "");
    }
    put(writer, json->kind == JSON_LIST ? "]" : "}");
}

const char *json_text(struct arena *arena, const struct json *json)
{
    if (json->text)
        return json->text;
    struct writer writer = {.arena = arena};
    put_value(&writer, json);
    VEC_PUSH(arena, &writer.text, '\0');
    return writer.text.items;
}

static void write_place(char place[PLACE_SIZE], const struct json *json)
{
    if (!json->parent)
        return;
    write_place(place, json->parent);
    size_t length = strlen(place);
    size_t index = 0;
    for (const struct json *item = json->parent->first; item && item != json; item = item->next)
        index++;
    if (json->key)
        (void)snprintf(place + length, PLACE_SIZE - length, "%s%s", length ? "." : "", json->key);
    else
        (void)snprintf(place + length, PLACE_SIZE - length, "[%zu]", index);
}

st_status json_error(st_error *error, const struct json *json, const char *text)
{
    char place[PLACE_SIZE] = "";
    write_place(place, json);
    return error_set(error, ST_ERROR_FORMAT, "%s:%u:%u: %s%s%s", json->file, json->line,
                     json->column, place, *place ? ": " : "", text);
}
