/* The steps that reading takes in every format. */
#include "base/literal.h"
#include "trace/file.h"

char *job_load(struct job *job, size_t *length)
{
    static const char mark[] = "\uFEFF";
    st_status status = read_path(&job->content, job->path, TRACE_MAX_FILE_SIZE, job->error);
    if (status != ST_OK)
        job_end(job, status);
    char *text = job->content.data;
    if (strlen(text) < job->content.length)
        job_fail(job, ST_ERROR_FORMAT,
                 "this is a binary or UTF-16 file; save it as UTF-8 text (in a spreadsheet, "
                 "as \"CSV UTF-8\")");
    size_t skipped = strncmp(text, mark, strlen(mark)) == 0 ? strlen(mark) : 0;
    text += skipped;
    *length = job->content.length - skipped;
    if (strspn(text, " \t\r\n") == *length)
        job_fail(job, ST_ERROR_FORMAT, "the file is empty");

    char all_bits = 0;
    for (size_t i = 0; i < *length; i++)
        all_bits |= text[i];
    if (all_bits & 0x80) {
        text = arena_utf8(&job->arena, text, *length);
        *length = strlen(text);
    }
    return text;
}

void job_check_version(struct job *job, wide_int version)
{
    if (version < 1 || version > TRACE_VERSION)
        job_fail(job, ST_ERROR_FORMAT,
                 "the trace has format version %lld, and this libst reads 1 to %d",
                 (long long)version, TRACE_VERSION);
}

struct signal *job_add_signal(struct job *job, st_trace *trace, const char *name,
                              st_value_kind kind)
{
    st_error error;
    size_t index = 0;
    job_check(job, st_trace_add_signal(&index, trace, name, kind, &error), &error);
    return trace->signals.items[index];
}

void job_append(struct job *job, const struct signal *signal, int64_t time, const st_value *value)
{
    if (time < signal->latest)
        job_fail(job, ST_ERROR_FORMAT, "the times of '%s' go backwards", signal->name.text);
    job_check(job, st_trace_append(job->trace, signal->index, time, value), NULL);
}

st_value_kind job_read_kind(struct job *job, const char *name)
{
    for (int kind = ST_VALUE_BOOL; kind < VALUE_KIND_COUNT; kind++)
        if (name_is(name_of(name), st_value_kind_name((st_value_kind)kind)))
            return (st_value_kind)kind;
    job_fail(job, ST_ERROR_FORMAT, "'%s' is not a kind of signal", name);
}

int64_t job_read_integer(struct job *job, const char *text, int64_t lowest)
{
    wide_int value = 0;
    if (literal_read_integer(&value, text, strlen(text)) || value < lowest || value > INT64_MAX)
        job_fail(job, ST_ERROR_FORMAT, "'%s' is not a whole number in range", text);
    return (int64_t)value;
}

void job_resolve_enumerator(struct job *job, const struct signal *signal, st_value *value)
{
    if (value->kind != ST_VALUE_ENUM || !value->enumerator.name)
        return;
    const int64_t *number = name_map_get(&signal->numbers, name_of(value->enumerator.name));
    if (!number)
        job_fail(job, ST_ERROR_FORMAT, "'%s' is not among the values that the file lists for '%s'",
                 value->enumerator.name, signal->name.text);
    value->enumerator = (st_enumerator){NULL, *number};
}

st_value job_read_value(struct job *job, const struct signal *signal, st_text text)
{
    st_value value = {.kind = ST_VALUE_NONE};
    if (text.length == 1 && *text.bytes == '?')
        return value;
    st_error error;
    char *buffer = job_buffer(job, ST_VALUE_BUFFER_SIZE(text.length));
    if (value_parse_stored(&value, buffer, signal->kind, text, &error) != ST_OK)
        job_fail(job, ST_ERROR_FORMAT, "%s: %s", signal->name.text, error.message);
    job_resolve_enumerator(job, signal, &value);
    return value;
}
