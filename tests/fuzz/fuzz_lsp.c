/* The language server, from the bytes on its standard input. Each line of the part `messages` gets
 * a header, and the part `stream` follows as it is. The other parts are the workspace's files. */
#include <glib.h>
#include <sys/mman.h>
#include <unistd.h>

#include "cli.h"
#include "fuzz.h"

extern const struct command lsp_command;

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

/* Puts a file in memory in the descriptor's place. */
static void redirect(int descriptor, const GString *content)
{
    int file = memfd_create("stream", 0);
    REQUIRE(pwrite(file, content->str, content->len, 0) == (ssize_t)content->len &&
                dup2(file, descriptor) == descriptor && close(file) == 0,
            "cannot redirect %d", descriptor);
}

static void require_framed_output(void)
{
    g_autofree char *output = NULL;
    size_t size = 0;
    REQUIRE(g_file_get_contents("/proc/self/fd/1", &output, &size, NULL), "no output");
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
    redirect(STDIN_FILENO, sent);
    redirect(STDOUT_FILENO, g_string_truncate(sent, 0));
    lsp_command.run(&(struct cli){0});
    require_framed_output();
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct input input;
    input_split(&input, data, size);
    const struct part *messages = input_part(&input, "messages");
    const struct part *stream = input_part(&input, "stream");
    if (stays_inside(messages) && stays_inside(stream) && input_write(&input))
        serve(messages, stream);
    input_free(&input);
    return 0;
}
