/* Drives a workload through the C API, and prints its checksum and one more figure.
 *
 *   host run PATH ENGINE SCANS                the seconds for one call that runs them all
 *   host step PATH ENGINE SCANS               the seconds for as many gets, sets and steps
 *   host record PATH ENGINE SCANS SIGNAL...   the changes in a trace in memory */
#include <err.h>
#include <inttypes.h>
#include <libst/libst.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

static st_error error;

static void need(st_status status)
{
    if (status != ST_OK)
        errx(1, "%s", error.message);
}

static double seconds(void)
{
    struct timespec now;
    clock_gettime(CLOCK_MONOTONIC, &now);
    return (double)now.tv_sec + (double)now.tv_nsec / 1e9;
}

static double time_run(st_sim *sim, uint64_t scans)
{
    double start = seconds();
    need(st_sim_run(sim, scans, &error));
    return seconds() - start;
}

static double time_steps(st_sim *sim, uint64_t scans)
{
    st_var seed;
    need(st_sim_find(&seed, sim, "seed", &error));
    double start = seconds();
    for (st_value value; scans > 0; scans--) {
        need(st_var_read(&value, &seed, &error));
        need(st_var_write(&seed, &value, &error));
        need(st_sim_step(sim, &error));
    }
    return seconds() - start;
}

static double count_changes(st_sim *sim, uint64_t scans, char **signals, size_t count)
{
    need(st_sim_record(sim, (const char *const *)signals, count, &error));
    need(st_sim_run(sim, scans, &error));
    st_trace *trace = st_sim_take_trace(sim);
    size_t changes = 0;
    for (size_t i = 0; i < st_trace_signal_count(trace); i++)
        changes += st_trace_change_count(trace, i);
    st_trace_free(trace);
    return (double)changes;
}

int main(int argc, char **argv)
{
    st_sim_options options = {0};
    if (argc < 5 || st_engine_parse(&options.engine.engine, argv[3]) != ST_OK)
        errx(2, "usage: host run|step|record PATH ENGINE SCANS [SIGNAL...]");
    uint64_t scans = strtoull(argv[4], NULL, 10);
    st_project *project = NULL;
    st_sim *sim = NULL;
    need(st_project_new(&project, NULL, &error));
    need(st_project_add_path(project, argv[2], &error));
    need(st_sim_new(&sim, project, &options, &error));

    double figure = strcmp(argv[1], "run") == 0    ? time_run(sim, scans)
                    : strcmp(argv[1], "step") == 0 ? time_steps(sim, scans)
                                                   : count_changes(sim, scans, argv + 5, argc - 5);
    st_var var;
    st_value checksum;
    need(st_sim_find(&var, sim, "checksum", &error));
    need(st_var_read(&checksum, &var, &error));
    printf("%" PRIu64 " %.15g\n", checksum.natural, figure);
    st_sim_free(sim);
    st_project_free(project);
    return 0;
}
