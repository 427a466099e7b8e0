#include "command.h"

#include <stdio.h>

char *printable(const char *text)
{
    size_t size = st_text_to_printable(NULL, 0, text, strlen(text)) + 1;
    char *out = g_malloc(size);
    st_text_to_printable(out, size, text, strlen(text));
    return out;
}

void print_progress(G_GNUC_UNUSED void *data, const char *text)
{
    g_autofree char *line = printable(text);
    fprintf(stderr, "%s\n", line);
}

bool command_parse(struct invocation *invocation, const GOptionEntry *entries, GOptionGroup *group,
                   int fewest_operands, int most_operands, GError **error)
{
    const struct command *command = invocation->command;
    g_autofree char *program = g_strconcat("st-agent ", command->name, NULL);
    g_autofree char *summary = g_strconcat(command->summary, ".", NULL);
    g_autoptr(GOptionContext) context = g_option_context_new(command->operands);
    GOptionEntry common[] = {{"json", 0, 0, G_OPTION_ARG_NONE, &invocation->json,
                              "print one JSON object, whatever the outcome", NULL},
                             {0}};
    g_set_prgname(program);
    g_option_context_set_summary(context, summary);
    g_option_context_add_main_entries(context, entries, NULL);
    g_option_context_add_main_entries(context, common, NULL);
    if (group)
        g_option_context_add_group(context, group);
    if (!g_option_context_parse(context, &invocation->argc, &invocation->argv, error))
        return false;

    /* GLib leaves the "--" that ends the options. */
    for (int i = 1; i < invocation->argc; i++) {
        if (g_str_equal(invocation->argv[i], "--")) {
            memmove(invocation->argv + i, invocation->argv + i + 1,
                    sizeof(char *) * (size_t)(invocation->argc-- - i));
            break;
        }
    }
    int count = invocation->argc - 1;
    return (count >= fewest_operands && count <= most_operands) ||
           fail(error, "usage: %s %s; see '%s --help'", program, command->operands, program);
}
