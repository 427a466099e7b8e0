/* Running and ending a job on a file. */
#include "trace/file.h"

st_status job_run(struct job *job, void (*work)(struct job *job, void *context), void *context)
{
    jmp_buf escape;
    job->arena.escape = &escape;
    job->status = ST_ERROR_MEMORY;
    if (setjmp(escape) == 0) {
        work(job, context);
        job->status = ST_OK;
    }
    if (job->stream)
        fclose(job->stream);
    bytes_free(&job->content);
    if (job->release)
        job->release(job->held);
    return job->status == ST_ERROR_MEMORY ? error_no_memory(job->error) : job->status;
}

void job_end(struct job *job, st_status status)
{
    job->status = status;
    longjmp(*job->arena.escape, 1);
}

void job_fail(struct job *job, st_status status, const char *format, ...)
{
    char message[sizeof job->error->message];
    va_list arguments;
    va_start(arguments, format);
    vsnprintf(message, sizeof message, format, arguments);
    va_end(arguments);
    if (job->line)
        error_set(job->error, status, "%s:%zu: %s", job->path, job->line, message);
    else
        error_set(job->error, status, "%s: %s", job->path, message);
    job_end(job, status);
}

void job_check(struct job *job, st_status status, const st_error *error)
{
    if (status == ST_OK)
        return;
    /* Whatever else a file's content makes a call refuse is a fault of the file. */
    job_fail(job, status == ST_ERROR_MEMORY ? status : ST_ERROR_FORMAT, "%s",
             error ? error->message : st_status_text(status));
}

char *job_buffer(struct job *job, size_t size)
{
    VEC_RESERVE(&job->arena, &job->buffer, size);
    return job->buffer.items;
}
