/* st-agent, a harness in which a model writes PLC code and cannot finish until logged checks pass.
 * It uses libst's public API only. */
#include <stdio.h>

#include "command.h"

static const struct command *const commands[] = {
#define COMMAND(name) &name##_command,
#include "commands.def"
};

static void write_help(FILE *out)
{
    fputs("usage: st-agent COMMAND [OPTIONS]\n\n"
          "A model writes Structured Text, and cannot finish until logged checks pass.\n\n",
          out);
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++)
        fprintf(out, "  %-9s %s\n", commands[i]->name, commands[i]->summary);
    fputs("\nSee 'st-agent COMMAND --help'.\n", out);
}

static enum status run(struct invocation *invocation, GError **error)
{
    const char *name = invocation->argv[0];
    if (g_str_equal(name, "--help") || g_str_equal(name, "-h") || g_str_equal(name, "help")) {
        write_help(stdout);
        return STATUS_GOOD;
    }
    if (g_str_equal(name, "--version")) {
        printf("st-agent %s\n", st_version());
        return STATUS_GOOD;
    }
    for (size_t i = 0; i < G_N_ELEMENTS(commands); i++) {
        invocation->command = commands[i];
        if (g_str_equal(name, commands[i]->name))
            return commands[i]->run(invocation, error);
    }
    fail(error, "there is no command '%s'; see 'st-agent --help'", name);
    return STATUS_BAD_INPUT;
}

int main(int argc, char **argv)
{
    if (argc < 2) {
        write_help(stderr);
        return STATUS_BAD_INPUT;
    }
    cJSON_InitHooks(&(cJSON_Hooks){g_malloc, g_free});
    g_autoptr(cJSON) result = cJSON_CreateObject();
    g_autoptr(GError) error = NULL;
    struct invocation invocation = {.argc = argc - 1, .argv = argv + 1, .result = result};

    /* Parsing may fail before it gets to that option. */
    bool wants_json = g_strv_contains((const char *const *)argv, "--json");
    enum status status = run(&invocation, &error);
    if (wants_json || invocation.json) {
        if (error)
            json_set_text(result, "error", "%s", error->message);
        g_autofree char *text = json_print(result);
        puts(text);
    } else if (error) {
        g_autofree char *message = printable(error->message);
        fprintf(stderr, "st-agent: %s\n", message);
    }
    bool is_written = fflush(stdout) == 0 && !ferror(stdout);
    return (int)(!is_written || (error && status == STATUS_GOOD) ? STATUS_BAD_INPUT : status);
}
