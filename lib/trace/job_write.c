/* The steps that writing takes in every format. */
#include <errno.h>

#include "base/write.h"
#include "trace/file.h"

struct stream job_stream(struct job *job, const struct signal *signal)
{
    VEC_RESERVE(&job->arena, &job->room, stream_room(signal));
    return (struct stream){.signal = signal, .room = job->room.items};
}

st_text job_format(struct job *job, const st_value *value, st_value_style style)
{
    size_t length = st_value_format(job->buffer.items, job->buffer.capacity, value, style);
    if (length >= job->buffer.capacity)
        st_value_format(job_buffer(job, length + 1), length + 1, value, style);
    return (st_text){job->buffer.items, length};
}

static bool is_plain_word(const char *text)
{
    for (const char *at = text; *at; at++)
        if (!is_name_start(*at) && (at == text || *at < '0' || *at > '9'))
            return false;
    return *text;
}

st_text job_spell(struct job *job, const st_value *value)
{
    if (value->kind != ST_VALUE_ENUM || !value->enumerator.name ||
        is_plain_word(value->enumerator.name))
        return job_format(job, value, ST_STYLE_LITERAL);
    st_value name = {.kind = ST_VALUE_TEXT, .text = value_text(value->enumerator.name)};
    return job_format(job, &name, ST_STYLE_LITERAL);
}

void job_fail_to_write(struct job *job)
{
    job_fail(job, errno == ENOMEM ? ST_ERROR_MEMORY : ST_ERROR_IO, "cannot write it: %s",
             strerrordesc_np(errno));
}

void job_flush(struct job *job)
{
    size_t count = job->unwritten.count;
    if (count == 0)
        return;
    off_t end = ftello(job->stream); /* a pipe has none, and no limit either */
    if ((end >= 0 && !write_may_reach((uint64_t)end + count)) ||
        fwrite(job->unwritten.items, 1, count, job->stream) != count)
        job_fail_to_write(job);
    job->unwritten.count = 0;
}

void job_make_room(struct job *job, size_t size)
{
    enum { USUAL_WRITE = 1 << 17 };
    job_flush(job);
    VEC_RESERVE(&job->arena, &job->unwritten, size < USUAL_WRITE ? USUAL_WRITE : size + 1);
}

void job_printf(struct job *job, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t length = (size_t)vsnprintf(NULL, 0, format, arguments);
    va_end(arguments);
    char *out = job_room(job, length + 1);
    va_start(arguments, format);
    job_wrote(job, out + vsnprintf(out, length + 1, format, arguments));
    va_end(arguments);
}
