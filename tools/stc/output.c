/* Errors, reports in files, and text that is safe to print. */
#include <errno.h>
#include <fnmatch.h>
#include <stdarg.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include <libst/syntax.h>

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

char *cli_utf8(const char *text)
{
    enum { MOST_BYTES_FOR_ONE = 3 };
    st_text given = {text, strlen(text)};
    size_t size = MOST_BYTES_FOR_ONE * given.length + 1;
    char *valid = allocate(size);
    st_text_to_utf8(valid, size, given);
    return valid;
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

enum cli_status cli_finish_output(struct cli *cli, enum cli_status status)
{
    if (cli->json)
        cli_print_result(cli);
    if (fflush(stdout) == 0 && !ferror(stdout))
        return status;
    fprintf(stderr, "stc: cannot write the output: %s\n", strerror(errno));
    return CLI_BAD_INPUT;
}
