/* What the commands of stc share.
 *
 * A command describes itself in a `struct command`, and has a row in commands.def. By the time its
 * run() is called the command line is parsed, and --help and wrong usage are dealt with.
 *
 * With --json a command prints nothing on standard output: it adds to `result`, which main() prints
 * as valid UTF-8 whatever the status. Allocations through cli_alloc() and cJSON never fail: running
 * out of memory ends the process with a proper report. */
#ifndef STC_CLI_H
#define STC_CLI_H

#include <stdio.h>

#include <cjson/cJSON.h>

#include <libst/project.h>

#define CLI_PRINTF(format_index) __attribute__((format(printf, format_index, (format_index) + 1)))

enum cli_status {
    CLI_GOOD,
    CLI_FINDING,   /* an error in the ST, a fault, a failure or a difference */
    CLI_BAD_INPUT, /* wrong usage or unreadable input */
    CLI_UNDECIDED,
};

struct cli_option {
    const char *name;  /* without the dashes */
    const char *value; /* what --help calls its value, or NULL if it takes none */
    const char *help;
};

struct cli;

struct command {
    const char *name;
    const char *operands; /* for --help, such as "PATH..." */
    const char *summary;  /* one line, without a full stop */
    const char *details;  /* for --help, already wrapped and ended by a newline; or NULL */
    int min_operands, max_operands;

    /* Ended by a zeroed row, or NULL. The calls below know an option by its index here. */
    const struct cli_option *options;

    bool loads_project; /* also takes --dialect and --encoding */

    /* A JSON object whose members stand in for those that the command did not get to add. */
    const char *json_defaults;

    enum cli_status (*run)(struct cli *cli);
};

#define COMMAND(name) extern const struct command name##_command;
#include "commands.def"

struct cli {
    const struct command *command;
    char **operands;
    int operand_count;

    bool json;
    cJSON *result; /* NULL without --json */

    st_project_options project_options;
    st_project *project; /* set by cli_load() and freed by main() */

    /* The command's own options, in the order given. */
    struct cli_given {
        int option;
        const char *value; /* empty if the option takes none */
    } * given;
    int given_count;
};

/* options.c */

/* False if there is no command to run, and then *status is the outcome. */
bool cli_parse(enum cli_status *status, struct cli *cli, int argc, char **argv);

/* The last value given, or NULL if the option is absent. */
const char *cli_value(const struct cli *cli, int option);
bool cli_flag(const struct cli *cli, int option);

/* Each value in turn, then NULL. Start with *cursor at 0. */
const char *cli_next_value(const struct cli *cli, int option, int *cursor);

/* help.c */

extern const struct command *const cli_commands[];    /* ended by NULL */
extern const struct cli_option cli_common_options[];  /* of every command */
extern const struct cli_option cli_project_options[]; /* of those that load a project */

/* Of `command`, or of stc as a whole if that is NULL. */
void cli_write_help(FILE *out, const struct command *command);

/* output.c */

/* These report on standard error, or as "error" in the JSON, and return the status to end with.
 * A usage error also points to --help. A library error is CLI_FINDING if the ST has errors or
 * faulted, and otherwise CLI_BAD_INPUT. */
enum cli_status cli_fail(struct cli *cli, const char *format, ...) CLI_PRINTF(2);
enum cli_status cli_usage_error(struct cli *cli, const char *format, ...) CLI_PRINTF(2);
enum cli_status cli_library_error(struct cli *cli, const st_error *error);

/* Zeroed; release it with free(). */
void *cli_alloc(size_t size);
_Noreturn void cli_out_of_memory(void);

/* Release it with free(). */
char *cli_printf(const char *format, ...) CLI_PRINTF(1);

/* A valid copy, for JSON: cJSON passes bytes through, and file names and arguments can be in any
 * encoding. Release it with free(). */
char *cli_utf8(const char *text);

/* Writes a user's text with its control characters made visible. */
void cli_write_printable(FILE *out, const char *text, size_t length);
void cli_print_text(const char *text); /* all of it, to standard output */

/* Makes the text the whole of that file, or reports why it cannot. */
enum cli_status cli_write_file(struct cli *cli, const char *path, const char *text);

/* Whether it has the name of a test, a plan or a project file. */
bool cli_is_json_input(const char *path);

/* A stream into memory. Closing it gives the text; release that with free(). */
struct cli_buffer {
    FILE *stream;
    char *text;
    size_t length;
};

FILE *cli_buffer_open(struct cli_buffer *buffer);
char *cli_buffer_close(struct cli_buffer *buffer);

bool cli_wants_color(FILE *out);

/* These two bracket a command. The second prints the JSON, and turns a failure to write standard
 * output into CLI_BAD_INPUT. */
void cli_start_output(struct cli *cli);
enum cli_status cli_finish_output(struct cli *cli, enum cli_status status);

/* json.c */

/* Both borrow `key`. A count is exact, unlike cJSON's own numbers, and a NULL text is null. */
void cli_json_count(cJSON *object, const char *key, uint64_t count);
void cli_json_text(cJSON *object, const char *key, const char *text);

/* An object with the file, and the lines and columns of both ends. */
cJSON *cli_place_json(st_project *project, st_span span);
cJSON *cli_range_json(const char *file, st_position start, st_position end);

/* Replaces an object by its text, which takes a tenth of the room. */
cJSON *cli_json_flatten(cJSON *json);

/* Prints cli->result, and frees it. */
void cli_print_result(struct cli *cli);

/* load.c */

st_position cli_position(st_project *project, uint32_t file, uint32_t offset);

/* A whole file, or standard input for NULL. Release *out with free(), whatever the outcome. */
enum cli_status cli_read_text(char **out, struct cli *cli, const char *path);

/* Reads the operands from number `first` on into cli->project, and adds "files" to the JSON. */
enum cli_status cli_load(struct cli *cli, int first);

/* Checks cli->project, and writes the diagnostics to `out` or adds them to the JSON as
 * "diagnostics". CLI_FINDING if there were errors. */
enum cli_status cli_check(struct cli *cli, FILE *out, bool syntax_only);

#endif
