/* The language server, from the bytes on its standard input. Each line of the part `messages` gets
 * a header, and the part `stream` follows as it is. The other parts are the workspace's files.
 *
 * The part `arguments` is a command line of stc instead, a word on each line. It is not run. */
#include <getopt.h>
#include <glib.h>

#include "cli.h"
#include "fuzz.h"

/* The workspace is the current folder, and so has this URI wherever it lies. */
#define ROOT "file:///proc/self/cwd"

static bool stays_inside(const struct part *part)
{
    static const char *const detours[] = {"..",     "%2",       "\\/",    "\\u002",
                                          "\\u003", "\\u004",   "\\u005", "\\u006",
                                          "\\u007", "rootPath", NULL};
    if (!part)
        return true;
    for (size_t i = 0; i < part->length; i++)
        if (g_ascii_strncasecmp(part->text + i, "file:", strlen("file:")) == 0 &&
            !g_str_has_prefix(part->text + i, ROOT "/"))
            return false;
    return !part_has_any(part, detours);
}

static void require_framed_output(void)
{
    size_t size = 0;
    g_autofree char *output = streams_output(&size);
    for (char *at = output; at < output + size;) {
        REQUIRE(g_str_has_prefix(at, "Content-Length: "), "no header: %s", at);
        size_t length = g_ascii_strtoull(strchr(at, ' '), &at, 10);
        REQUIRE(g_str_has_prefix(at, "\r\n\r\n"), "the header does not end: %s", at);
        at += strlen("\r\n\r\n");
        g_autofree char *message = g_strndup(at, length);
        REQUIRE(strlen(message) == length, "the message is short: %s", message);
        require_json(message);
        at += length;
    }
}

static void serve(const struct part *messages, const struct part *stream)
{
    g_autoptr(GString) sent = g_string_new("");
    const char *line = NULL;
    for (size_t cursor = 0; (line = part_next_line(messages, &cursor));)
        g_string_append_printf(sent, "Content-Length: %zu\r\n\r\n%s", strlen(line), line);
    if (stream)
        g_string_append_len(sent, stream->text, (gssize)stream->length);
    streams_replace(sent->str, sent->len);
    lsp_command.run(&(struct cli){0});
    require_framed_output();
}

static void parse_command_line(const struct part *part)
{
    g_autoptr(GPtrArray) words = g_ptr_array_new();
    char program[] = "stc", *word = NULL;
    g_ptr_array_add(words, program);
    for (size_t cursor = 0; (word = part_next_line(part, &cursor));)
        g_ptr_array_add(words, word);
    g_ptr_array_add(words, NULL);

    /* Only this makes getopt forget the last command line. */
    optind = 0;
    (void)getopt(1, (char **)words->pdata, "-");

    streams_replace("", 0);
    struct cli cli = {0};
    enum cli_status status = CLI_GOOD;
    bool would_run = cli_parse(&status, &cli, (int)words->len - 1, (char **)words->pdata);
    REQUIRE(!would_run || (cli.operand_count >= cli.command->min_operands &&
                           cli.operand_count <= cli.command->max_operands),
            "%s would get %d operands", cli.command->name, cli.operand_count);
    cli_finish_output(&cli, status);
    g_autofree char *output = streams_output(NULL);
    if (cli.json)
        require_json(output);
    free(cli.operands);
    free(cli.given);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct input input;
    input_split(&input, data, size);
    const struct part *messages = input_part(&input, "messages");
    const struct part *stream = input_part(&input, "stream");
    if (input_part(&input, "arguments"))
        parse_command_line(input_part(&input, "arguments"));
    else if (stays_inside(messages) && stays_inside(stream) && input_write(&input))
        serve(messages, stream);
    input_free(&input);
    return 0;
}
