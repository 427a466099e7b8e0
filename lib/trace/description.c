/* The line of words in which CSV and VCD files carry the version, cycle, kinds and enumerators. */
#include <inttypes.h>

#include "base/literal_scan.h"
#include "trace/file.h"

/* As in %IX0.1, whose '%' cannot be taken for an escape. */
static bool starts_address(st_text name, size_t at)
{
    return at + 1 < name.length && memchr("IQM", name.bytes[at + 1], 3);
}

void word_write(struct job *job, st_text name, const char *reserved)
{
    for (size_t i = 0; i < name.length; i++) {
        uint8_t byte = (uint8_t)name.bytes[i];
        if (byte <= ' ' || byte > '~' || byte == '$' || strchr(reserved, byte) ||
            (byte == '%' && !starts_address(name, i)))
            job_printf(job, "%%%02X", byte);
        else
            job_write(job, (st_text){&name.bytes[i], 1});
    }
}

char *word_decode(char *word)
{
    char *out = word;
    for (struct scan scan = {word, word + strlen(word)}; scan.at != scan.end; out++) {
        *out = *scan.at++;
        if (*out != '%' || scan.end - scan.at < 2)
            continue;
        struct scan code = {scan.at, scan.at + 2};
        wide_int byte = 0;
        if (scan_number(&byte, &code, 16) && code.at == code.end) {
            *out = (char)byte;
            scan.at = code.end;
        }
    }
    *out = '\0';
    return word;
}

char *word_next(char **cursor)
{
    return strtok_r(*cursor, " \t\r\n", cursor);
}

void description_write(struct job *job, const st_trace *trace)
{
    static const char reserved[] = ":=,;\""; /* by the description, or by CSV */
    char cycle[ST_DURATION_SIZE];
    job_printf(job, TRACE_FORMAT_NAME "=%d cycle=%s", TRACE_VERSION,
               st_duration_format(cycle, trace->cycle));
    for (uint32_t i = 0; i < trace->signals.count; i++) {
        const struct signal *signal = trace->signals.items[i];
        job_print(job, " ");
        word_write(job, value_text(signal->name.text), reserved);
        job_printf(job, ":%s", st_value_kind_name(signal->kind));
        for (uint32_t j = 0; j < signal->enumerators.count; j++) {
            st_enumerator enumerator = signal->enumerators.items[j];
            job_print(job, " ");
            word_write(job, value_text(enumerator.name), reserved);
            job_printf(job, "=%" PRId64, enumerator.number);
        }
    }
}

static const char opening[] = TRACE_FORMAT_NAME "=";

bool description_starts(const char *text)
{
    return name_is(name_make(text, strnlen(text, strlen(opening))), opening);
}

void description_read(struct job *job, char *text)
{
    char *word = word_next(&text);
    if (job->described || !word || !description_starts(word))
        return;
    job_check_version(job, job_read_integer(job, word + strlen(opening), 0));
    job_check(job, st_trace_new(&job->described, 0), NULL);

    struct signal *signal = NULL;
    while ((word = word_next(&text))) {
        char *mark = strpbrk(word, ":=");
        if (!mark)
            job_fail(job, ST_ERROR_FORMAT, "the trace's description is damaged at '%s'", word);
        bool is_signal = *mark == ':';
        *mark = '\0';
        if (is_signal) {
            signal = job_add_signal(job, job->described, word_decode(word),
                                    job_read_kind(job, mark + 1));
        } else if (signal) {
            st_enumerator named = {word_decode(word), job_read_integer(job, mark + 1, INT64_MIN)};
            job_check(job, signal_add_enumerator(job->described, signal, named), NULL);
        } else if (name_is(name_of(word), "cycle")) {
            st_error error;
            job_check(job, st_duration_parse(&job->trace->cycle, mark + 1, &error), &error);
        }
    }
}

struct signal *description_add_signal(struct job *job, const char *name)
{
    const struct signal *model = job->described ? trace_find(job->described, name) : NULL;
    if (!model)
        return NULL;
    struct signal *signal = job_add_signal(job, job->trace, name, model->kind);
    for (uint32_t i = 0; i < model->enumerators.count; i++)
        job_check(job, signal_add_enumerator(job->trace, signal, model->enumerators.items[i]),
                  NULL);
    return signal;
}
