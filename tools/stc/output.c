/* Errors, the JSON result, and text that is safe on a terminal. */
#include <errno.h>
#include <fnmatch.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <libst/syntax.h>
#include <libst/value.h>

#include "cli.h"

/* cJSON's allocation hook takes no context. */
static bool json_is_owed;

_Noreturn void cli_out_of_memory(void)
{
    if (json_is_owed)
        puts("{\"error\":\"out of memory\"}");
    else
        fputs("stc: out of memory\n", stderr);
    exit(CLI_BAD_INPUT);
}

static void *allocate(size_t size)
{
    void *memory = malloc(size > 0 ? size : 1);
    if (!memory)
        cli_out_of_memory();
    return memory;
}

void *cli_alloc(size_t size)
{
    return memset(allocate(size), 0, size);
}

void cli_write_printable(FILE *out, const char *text, size_t length)
{
    size_t size = st_text_to_printable(NULL, 0, text, length) + 1;
    char *printable = cli_alloc(size);
    st_text_to_printable(printable, size, text, length);
    fputs(printable, out);
    free(printable);
}

void cli_print_text(const char *text)
{
    cli_write_printable(stdout, text, strlen(text));
}

/* An option that is taken for a flag gets the first file of a pattern, as in --sarif *.st. */
static bool is_input(const struct cli *cli, const char *path)
{
    struct stat target;
    if (stat(path, &target) != 0 || !S_ISREG(target.st_mode))
        return false;
    const st_file *file = NULL;
    for (size_t i = 0; cli->project && (file = st_project_file(cli->project, i)); i++) {
        struct stat source;
        if (stat(file->name, &source) == 0 && source.st_dev == target.st_dev &&
            source.st_ino == target.st_ino)
            return true;
    }
    return st_is_source_name(path) || cli_is_json_input(path);
}

bool cli_is_json_input(const char *path)
{
    return fnmatch("*.test.json", path, FNM_CASEFOLD) == 0 ||
           fnmatch("*plan.json", path, FNM_CASEFOLD) == 0 ||
           fnmatch("*stproject.json", path, 0) == 0;
}

enum cli_status cli_write_file(struct cli *cli, const char *path, const char *text)
{
    if (is_input(cli, path))
        return cli_fail(cli, "will not overwrite '%s' with a report: it is a source or a test file",
                        path);
    FILE *file = fopen(path, "we");
    bool is_written = file && fputs(text, file) >= 0;
    if (file && fclose(file) == 0 && is_written)
        return CLI_GOOD;
    return cli_fail(cli, "cannot write '%s': %s", path, strerror(errno));
}

char *cli_printf(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    char *text = NULL;
    int length = vasprintf(&text, format, arguments);
    va_end(arguments);
    if (length < 0)
        cli_out_of_memory();
    return text;
}

FILE *cli_buffer_open(struct cli_buffer *buffer)
{
    buffer->stream = open_memstream(&buffer->text, &buffer->length);
    if (!buffer->stream)
        cli_out_of_memory();
    return buffer->stream;
}

char *cli_buffer_close(struct cli_buffer *buffer)
{
    if (ferror(buffer->stream) || fclose(buffer->stream) != 0 || !buffer->text)
        cli_out_of_memory();
    return buffer->text;
}

bool cli_wants_color(FILE *out)
{
    const char *no_color = getenv("NO_COLOR");
    const char *terminal = getenv("TERM");
    if ((no_color && *no_color) || (terminal && strcmp(terminal, "dumb") == 0))
        return false;
    return isatty(fileno(out));
}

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

static void report(struct cli *cli, const char *format, va_list arguments)
{
    char *message = NULL;
    if (vasprintf(&message, format, arguments) < 0)
        cli_out_of_memory();
    if (!cli->json) {
        (void)fflush(stdout);
        fputs("stc: ", stderr);
        cli_write_printable(stderr, message, strlen(message));
        fputs("\n", stderr);
    } else if (!cJSON_HasObjectItem(cli->result, "error")) {
        cJSON_AddStringToObject(cli->result, "error", message);
    }
    free(message);
}

enum cli_status cli_fail(struct cli *cli, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(cli, format, arguments);
    va_end(arguments);
    return CLI_BAD_INPUT;
}

enum cli_status cli_usage_error(struct cli *cli, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    report(cli, format, arguments);
    va_end(arguments);
    if (!cli->json)
        fprintf(stderr, "See 'stc %s%s--help'.\n", cli->command ? cli->command->name : "",
                cli->command ? " " : "");
    return CLI_BAD_INPUT;
}

enum cli_status cli_library_error(struct cli *cli, const st_error *error)
{
    cli_fail(cli, "%s", error->message);
    bool finding = error->status == ST_ERROR_PROGRAM || error->status == ST_ERROR_FAULT;
    return finding ? CLI_FINDING : CLI_BAD_INPUT;
}

void cli_start_output(struct cli *cli)
{
    cJSON_InitHooks(&(cJSON_Hooks){allocate, free});
    json_is_owed = cli->json;
    if (cli->json)
        cli->result = cJSON_CreateObject();
}

static void add_defaults(cJSON *result, const char *json_defaults)
{
    cJSON *defaults = cJSON_Parse(json_defaults);
    for (const cJSON *member = defaults ? defaults->child : NULL; member; member = member->next)
        if (!cJSON_HasObjectItem(result, member->string))
            cJSON_AddItemToObject(result, member->string, cJSON_Duplicate(member, true));
    cJSON_Delete(defaults);
}

/* cJSON passes bytes through, and file names and arguments can be in any encoding. */
static void print_as_utf8(const char *json)
{
    enum { MOST_BYTES_FOR_ONE = 3 };
    st_text text = {json, strlen(json)};
    size_t size = MOST_BYTES_FOR_ONE * text.length + 1;
    char *valid = allocate(size);
    fwrite(valid, 1, st_text_to_utf8(valid, size, text), stdout);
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

static void print_result(struct cli *cli)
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

enum cli_status cli_finish_output(struct cli *cli, enum cli_status status)
{
    if (cli->json)
        print_result(cli);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    fprintf(stderr, "stc: cannot write the output: %s\n", strerror(errno));
    return CLI_BAD_INPUT;
}
