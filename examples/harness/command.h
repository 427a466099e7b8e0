/* What the commands of st-agent share. With --json, standard output is one JSON object whatever the
 * status, and failures go into it as "error". */
#ifndef AGENT_COMMAND_H
#define AGENT_COMMAND_H

#include "base/util.h"

enum status {
    STATUS_GOOD,
    STATUS_FINDING,
    STATUS_BAD_INPUT, /* wrong usage, or something that cannot be read */
    STATUS_UNDECIDED,
};

struct invocation {
    const struct command *command;
    int argc; /* after command_parse(), the operands are from argv[1] on */
    char **argv;
    gboolean json;
    cJSON *result; /* printed by main() with --json */
};

struct command {
    const char *name;
    const char *operands; /* for --help */
    const char *summary;  /* one line, without a full stop */

    /* An error is reported by main(), and makes a good status STATUS_BAD_INPUT. */
    enum status (*run)(struct invocation *invocation, GError **error);
};

#define COMMAND(name) extern const struct command name##_command;
#include "commands.def"

/* Parses the options, with --json and --help, and counts the operands. It takes `group`, which may
 * be NULL. */
bool command_parse(struct invocation *invocation, const GOptionEntry *entries, GOptionGroup *group,
                   int fewest_operands, int most_operands, GError **error);

/* Text goes in and out as bytes, whatever the locale. */
#define OPTION_TEXT(name, variable, value, help)                 \
    {                                                            \
        name, 0, 0, G_OPTION_ARG_FILENAME, variable, help, value \
    }
#define OPTION_TEXTS(name, variable, value, help)                      \
    {                                                                  \
        name, 0, 0, G_OPTION_ARG_FILENAME_ARRAY, variable, help, value \
    }
#define OPTION_PROJECT(variable) \
    OPTION_TEXT("project", variable, "DIR", "the project's folder (default: this one)")

/* A user's text on one line of a terminal. Release it with g_free(). */
char *printable(const char *text);

/* An observer's notice, on standard error. */
void print_progress(void *data, const char *text);

#endif
