/* Trace files: the choice of format, and replacing a file whole or not at all. */
#include <sys/stat.h>

#include "base/replace.h"
#include "trace/file.h"

static const struct format {
    const char *extension;
    void (*read)(struct job *job);
    void (*write)(struct job *job, const st_trace *trace, st_trace_cursor *cursor);
} formats[] = {
    [ST_TRACE_CSV] = {".csv", csv_read_trace, csv_write_trace},
    [ST_TRACE_JSON] = {".json", json_read_trace, json_write_trace},
    [ST_TRACE_VCD] = {".vcd", vcd_read_trace, vcd_write_trace},
};

st_status st_trace_format_of(st_trace_format *out, const char *path, st_error *error)
{
    const char *extension = strrchr(path, '.');
    for (size_t i = 0; extension && i < COUNT_OF(formats); i++) {
        if (name_is(name_of(extension), formats[i].extension)) {
            *out = (st_trace_format)i;
            return ST_OK;
        }
    }
    return error_set(error, ST_ERROR_ARGUMENT, "%s: a trace's name must end in .csv, .json or .vcd",
                     path);
}

static void read_trace(struct job *job, void *format)
{
    job_check(job, st_trace_new(&job->trace, 0), NULL);
    formats[*(st_trace_format *)format].read(job);
}

st_status st_trace_read(st_trace **out, const char *path, int64_t cycle, st_error *error)
{
    *out = NULL;
    st_trace_format format = ST_TRACE_CSV;
    st_status status = st_trace_format_of(&format, path, error);
    if (status != ST_OK)
        return status;

    struct job job = {.path = path, .error = error, .cycle = cycle};
    status = job_run(&job, read_trace, &format);
    if (status == ST_OK)
        *out = job.trace;
    else
        st_trace_free(job.trace);
    st_trace_free(job.described);
    arena_free(&job.arena);
    return status;
}

struct writing {
    const st_trace *trace;
    st_trace_format format;
    st_trace_cursor *cursor;
    struct draft draft;
};

static void write_and_close(struct job *job, struct writing *writing)
{
    setvbuf(job->stream, NULL, _IONBF, 0);
    formats[writing->format].write(job, writing->trace, writing->cursor);
    job_flush(job);
    bool failed = fclose(job->stream) != 0;
    job->stream = NULL;
    if (failed)
        job_fail_to_write(job);
    if (spool_status(writing->trace->spool, job->error) != ST_OK)
        job_end(job, ST_ERROR_IO);
}

static void write_trace(struct job *job, void *context)
{
    struct writing *writing = context;
    job_check(job, st_trace_cursor_new(&writing->cursor, writing->trace, ST_ALL_SIGNALS), NULL);

    /* A pipe or a device has no content to lose, and must stay what it is. */
    struct stat old;
    bool in_place = stat(job->path, &old) == 0 && !S_ISREG(old.st_mode);
    job->stream = in_place ? fopen(job->path, "wbe") : draft_open(&writing->draft, job->path);
    if (!job->stream)
        job_fail_to_write(job);
    write_and_close(job, writing);
    if (!in_place && !draft_commit(&writing->draft))
        job_fail_to_write(job);
}

st_status st_trace_write(const st_trace *trace, const char *path, st_error *error)
{
    struct writing writing = {.trace = trace};
    st_status status = st_trace_format_of(&writing.format, path, error);
    if (status != ST_OK)
        return status;

    struct job job = {.path = path, .error = error};
    status = job_run(&job, write_trace, &writing);
    draft_discard(&writing.draft);
    st_trace_cursor_free(writing.cursor);
    arena_free(&job.arena);
    return status;
}
