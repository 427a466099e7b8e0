/* Building and printing the JSON result. */
#include <stdlib.h>

#include <libst/value.h>

#include "cli.h"

void cli_json_count(cJSON *object, const char *key, uint64_t count)
{
    char digits[24];
    st_value value = {.kind = ST_VALUE_UINT, .natural = count};
    st_value_format(digits, sizeof digits, &value, ST_STYLE_PLAIN);
    cJSON_AddItemToObjectCS(object, key, cJSON_CreateRaw(digits));
}

void cli_json_text(cJSON *object, const char *key, const char *text)
{
    cJSON_AddItemToObjectCS(object, key, text ? cJSON_CreateString(text) : cJSON_CreateNull());
}

cJSON *cli_range_json(const char *file, st_position start, st_position end)
{
    cJSON *place = cJSON_CreateObject();
    cli_json_text(place, "file", file);
    cli_json_count(place, "line", start.line);
    cli_json_count(place, "column", start.column);
    cli_json_count(place, "end_line", end.line);
    cli_json_count(place, "end_column", end.column);
    return place;
}

cJSON *cli_place_json(st_project *project, st_span span)
{
    const st_file *file = st_project_file(project, span.file);
    st_position start = cli_position(project, span.file, span.start);
    st_position end = cli_position(project, span.file, span.end);
    return cli_range_json(file ? file->name : "<built-in>", start, end);
}

cJSON *cli_json_flatten(cJSON *json)
{
    enum { USUAL_SIZE = 1000 };
    char *text = cJSON_PrintBuffered(json, USUAL_SIZE, false);
    cJSON *flat = cJSON_CreateRaw(text);
    cJSON_free(text);
    cJSON_Delete(json);
    return flat;
}

static void add_defaults(cJSON *result, const char *json_defaults)
{
    cJSON *defaults = cJSON_Parse(json_defaults);
    for (const cJSON *member = defaults ? defaults->child : NULL; member; member = member->next)
        if (!cJSON_HasObjectItem(result, member->string))
            cJSON_AddItemToObject(result, member->string, cJSON_Duplicate(member, true));
    cJSON_Delete(defaults);
}

static void print_as_utf8(const char *json)
{
    char *valid = cli_utf8(json);
    fputs(valid, stdout);
    free(valid);
}

static void print_json(const cJSON *json)
{
    if (cJSON_IsRaw(json)) {
        print_as_utf8(json->valuestring);
        return;
    }
    char *text = cJSON_PrintUnformatted(json);
    if (!text)
        cli_out_of_memory();
    print_as_utf8(text);
    free(text);
}

/* Item by item, since a long list would take its size twice more as one text. */
static void print_member(const cJSON *member)
{
    print_json(&(cJSON){.type = cJSON_String, .valuestring = member->string});
    putchar(':');
    if (!cJSON_IsArray(member)) {
        print_json(member);
        return;
    }
    putchar('[');
    for (const cJSON *item = member->child; item; item = item->next) {
        print_json(item);
        fputs(item->next ? "," : "", stdout);
    }
    putchar(']');
}

void cli_print_result(struct cli *cli)
{
    if (cli->command && cli->command->json_defaults)
        add_defaults(cli->result, cli->command->json_defaults);
    putchar('{');
    for (const cJSON *member = cli->result->child; member; member = member->next) {
        print_member(member);
        fputs(member->next ? "," : "", stdout);
    }
    puts("}");
    cJSON_Delete(cli->result);
    cli->result = NULL;
}
