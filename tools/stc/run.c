/* stc run: simulate a program in virtual time. Whatever can be found wrong with the command line is
 * found before the first scan. */
#include <errno.h>
#include <inttypes.h>
#include <libgen.h>
#include <limits.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "run.h"

enum {
    POU,
    SCANS,
    FOR,
    CYCLE,
    SET,
    INPUTS,
    WATCH,
    TRACE,
    ENGINE,
    BUDGET,
    NO_SKIP,
    ASSERTIONS,
    EXPLAIN_SCAN
};

static const struct cli_option options[] = {
    [POU] = {"pou", "NAME", "the program, block, function or configuration to run"},
    [SCANS] = {"scans", "N", "run this many scans"},
    [FOR] = {"for", "DURATION", "run for this much virtual time, such as 24h"},
    [CYCLE] = {"cycle", "DURATION", "the time between scans; by default the task's, or 10ms"},
    [SET] = {"set", "NAME=VALUE", "write a variable before the first scan; repeats"},
    [INPUTS] = {"inputs", "FILE", "drive variables from a CSV table or a trace"},
    [WATCH] = {"watch", "NAMES", "show and record these variables, comma-separated; repeats"},
    [TRACE] = {"trace", "FILE", "write the changes to a .csv, .json or .vcd file"},
    [ENGINE] = {"engine", "ENGINE", "auto (the default), interp or jit"},
    [BUDGET] = {"budget", "N", "the work after which a scan is a runaway; by default 500000000"},
    [NO_SKIP] = {"no-skip", NULL, "execute every scan, idle or not"},
    [ASSERTIONS] = {"assertions", NULL, "judge //#ASSERT comments; a false one is a fault"},
    [EXPLAIN_SCAN] = {"explain-scan", "N",
                      "list the statements of scan N (from 0) and their writes"},
    {0},
};

/* A table that nobody asked for is short, and costs a long run next to nothing. */
enum { WATCHED_ROWS = 200, OVERVIEW_ROWS = 40, OVERVIEW_SCANS = 10000 };

struct job {
    struct cli *cli;
    st_sim_options sim_options;
    st_setting *settings;
    uint64_t scans, explained;
    int64_t duration;
    const char *trace_path;
    struct cli_names watched, overview;
    st_sim *sim;
};

static bool read_cycle(int64_t *out, struct cli *cli)
{
    if (!cli_read_duration(out, cli, CYCLE))
        return false;
    if (*out > 0 || !cli_flag(cli, CYCLE))
        return true;
    cli_usage_error(cli, "--cycle must be more than 0");
    return false;
}

static enum cli_status read_settings(struct job *job)
{
    struct cli *cli = job->cli;
    job->settings = cli_alloc(cli->given_count * sizeof *job->settings);
    job->sim_options.settings = job->settings;
    const char *text = NULL;
    for (int cursor = 0; (text = cli_next_value(cli, SET, &cursor));) {
        size_t length = strcspn(text, "=");
        if (length == 0 || !text[length])
            return cli_usage_error(cli, "--set takes NAME=VALUE, not '%s'", text);
        char *path = cli_alloc(length + 1);
        memcpy(path, text, length - (text[length - 1] == ':'));
        job->settings[job->sim_options.setting_count++] = (st_setting){path, text + length + 1};
    }
    return CLI_GOOD;
}

static bool same_file(const char *a, const char *b)
{
    struct stat first;
    struct stat second;
    return stat(a, &first) == 0 && stat(b, &second) == 0 && first.st_dev == second.st_dev &&
           first.st_ino == second.st_ino;
}

/* The trace is written last, so what would go wrong then is looked for now. */
static enum cli_status check_trace_path(struct cli *cli, const char *path)
{
    st_trace_format format = ST_TRACE_CSV;
    st_error error;
    if (st_trace_format_of(&format, path, &error) != ST_OK)
        return cli_usage_error(cli, "--trace: %s", error.message);
    if (cli_value(cli, INPUTS) && same_file(path, cli_value(cli, INPUTS)))
        return cli_usage_error(cli, "--trace would overwrite the inputs in '%s'", path);

    char *copy = strdup(path);
    if (!copy)
        cli_out_of_memory();
    struct stat info;
    int problem = stat(path, &info) == 0 && S_ISDIR(info.st_mode) ? EISDIR : 0;
    if (access(dirname(copy), W_OK | X_OK) != 0)
        problem = errno;
    free(copy);
    return problem ? cli_fail(cli, "cannot write '%s': %s", path, strerror(problem)) : CLI_GOOD;
}

static enum cli_status read_options(struct job *job)
{
    struct cli *cli = job->cli;
    st_sim_options *sim = &job->sim_options;
    if (cli_flag(cli, SCANS) && cli_flag(cli, FOR))
        return cli_usage_error(cli, "give --scans or --for, not both");
    if (!cli_read_count(&job->scans, cli, SCANS, 0, INT64_MAX) ||
        !cli_read_count(&job->explained, cli, EXPLAIN_SCAN, 0, INT64_MAX - 1) ||
        !cli_read_budget(&sim->budget, cli, BUDGET) ||
        !cli_read_engine(&sim->engine, cli, ENGINE) ||
        !cli_read_duration(&job->duration, cli, FOR) || !read_cycle(&sim->cycle, cli))
        return CLI_BAD_INPUT;
    sim->entry = cli_value(cli, POU);
    sim->debugging = cli_flag(cli, EXPLAIN_SCAN);
    sim->no_skip = cli_flag(cli, NO_SKIP);
    sim->assertions = cli_flag(cli, ASSERTIONS);
    sim->inputs = cli_value(cli, INPUTS);

    job->watched = cli_names(cli, WATCH);
    if (cli_flag(cli, WATCH) && job->watched.count == 0)
        return cli_usage_error(cli, "--watch names no variable");

    job->trace_path = cli_value(cli, TRACE);
    enum cli_status status = job->trace_path ? check_trace_path(cli, job->trace_path) : CLI_GOOD;
    return status == CLI_GOOD ? read_settings(job) : status;
}

static size_t table_rows(const struct job *job)
{
    return job->watched.count > 0 ? WATCHED_ROWS : OVERVIEW_ROWS;
}

/* A trace file takes the whole run. Otherwise only what the table can show is recorded, with one
 * row over, by which the table knows that there was more. */
static st_status start_recording(struct job *job, st_error *error)
{
    bool json = job->cli->json;
    bool watching = job->watched.count > 0;
    if (!json && !watching)
        job->overview = overview_choose(job->sim);
    const struct cli_names *paths = watching || job->trace_path ? &job->watched : &job->overview;
    if (paths->count == 0 && !job->trace_path)
        return ST_OK;

    st_status status =
        st_sim_record(job->sim, (const char *const *)paths->items, paths->count, error);
    if (status == ST_OK && job->trace_path)
        return st_sim_stream_recording(job->sim, job->trace_path, error);
    st_sim_limit_recording(job->sim, watching ? UINT64_MAX : OVERVIEW_SCANS,
                           json ? 0 : table_rows(job) + 1);
    return status;
}

static uint64_t scans_to_run(const struct job *job)
{
    const struct cli *cli = job->cli;
    if (cli_flag(cli, FOR))
        return st_sim_scans_in(job->sim, job->duration);
    if (cli_flag(cli, SCANS))
        return job->scans;
    uint64_t scans = cli_flag(cli, INPUTS) ? st_sim_input_scans(job->sim) : 1;
    return cli_flag(cli, EXPLAIN_SCAN) && job->explained >= scans ? job->explained + 1 : scans;
}

/* Progress would be drawn over an explanation. */
static st_status run_scans(const struct job *job, uint64_t scans, st_error *error)
{
    bool explains = cli_flag(job->cli, EXPLAIN_SCAN);
    progress_start(job->sim, !job->cli->json && !explains);
    st_status status = st_sim_run(job->sim, explains ? job->explained : scans, error);
    if (explains && status == ST_OK)
        status = explain_next_scan(job->cli, job->sim, error);
    if (explains && status == ST_OK)
        status = st_sim_run(job->sim, scans - job->explained - 1, error);
    progress_stop(job->sim);
    return status;
}

static void report(const struct job *job, const st_trace *trace)
{
    if (job->cli->json) {
        report_json(job->cli, job->sim, &job->watched);
        return;
    }
    if (trace && st_sim_scans(job->sim) > 1)
        table_print(trace, job->watched.count > 0 ? NULL : &job->overview, table_rows(job),
                    st_sim_time(job->sim));
    report_print(job->cli, job->sim, &job->watched);
}

static enum cli_status simulate(struct job *job)
{
    struct cli *cli = job->cli;
    st_error error;
    if (st_sim_new(&job->sim, cli->project, &job->sim_options, &error) != ST_OK)
        return cli_library_error(cli, &error);
    if (start_recording(job, &error) != ST_OK)
        return cli_library_error(cli, &error);

    uint64_t scans = scans_to_run(job);
    if (cli_flag(cli, EXPLAIN_SCAN) && job->explained >= scans)
        return cli_usage_error(cli,
                               "--explain-scan %" PRIu64 " is past the end: the run has %" PRIu64
                               " scans, counted from 0",
                               job->explained, scans);
    st_status outcome = run_scans(job, scans, &error);
    bool ran = outcome == ST_OK || outcome == ST_ERROR_FAULT || outcome == ST_ERROR_CANCELLED;
    if (!ran && st_sim_scans(job->sim) == 0)
        return cli_library_error(cli, &error);

    st_error write_error;
    bool written = !job->trace_path || st_sim_finish_stream(job->sim, &write_error) == ST_OK;
    st_trace *trace = st_sim_take_trace(job->sim);
    report(job, trace);
    st_trace_free(trace);

    if (!written)
        return cli_library_error(cli, &write_error);
    if (outcome == ST_OK || outcome == ST_ERROR_FAULT)
        return outcome == ST_OK ? CLI_GOOD : CLI_FINDING;
    return cli_library_error(cli, &error);
}

static enum cli_status run(struct cli *cli)
{
    struct job job = {.cli = cli};
    enum cli_status status = read_options(&job);
    if (status == CLI_GOOD)
        status = cli_load(cli, 0);
    if (status == CLI_GOOD)
        status = cli_check(cli, stderr, false);
    if (status == CLI_GOOD)
        status = simulate(&job);

    st_sim_free(job.sim);
    cli_names_free(&job.watched);
    cli_names_free(&job.overview);
    for (size_t i = 0; i < job.sim_options.setting_count; i++)
        free((char *)job.settings[i].path);
    free(job.settings);
    return status;
}

const struct command run_command = {
    .name = "run",
    .operands = "PATH...",
    .summary = "Run a program in virtual time",
    .details = "Without --pou it runs the configuration, else the only PROGRAM, else main.\n"
               "Without --scans or --for it runs through the last row of --inputs, or one scan.\n"
               "A VALUE is written as in ST or JSON: TRUE, 16#FF, 1.5s, [1,2,3], (speed:=5).\n",
    .min_operands = 1,
    .max_operands = INT_MAX,
    .options = options,
    .loads_project = true,
    .json_defaults = "{\"diagnostics\": [], \"scans\": 0, \"engine\": null, \"values\": {}, "
                     "\"fault\": null}",
    .run = run,
};
