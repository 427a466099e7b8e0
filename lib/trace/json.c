/* Traces as JSON: an object with, for each signal, an array of times and an array of values.
 *
 * Writing needs no tree, since st_value_format() spells every scalar. */
#include <cjson/cJSON.h>
#include <errno.h>
#include <math.h>

#include "trace/file.h"

static inline void write_value(struct job *job, const char *before, const st_value *value)
{
    job_print(job, before);
    if (value_is_short(value))
        job_wrote(job, value_put_short(job_room(job, VALUE_SHORT_SIZE), value, ST_STYLE_JSON));
    else
        job_write(job, job_format(job, value, ST_STYLE_JSON));
}

static inline void write_integer(struct job *job, const char *before, int64_t integer)
{
    write_value(job, before, &(st_value){.kind = ST_VALUE_INT, .integer = integer});
}

static void write_string(struct job *job, const char *before, const char *text)
{
    write_value(job, before, &(st_value){.kind = ST_VALUE_TEXT, .text = value_text(text)});
}

static void write_signal(struct job *job, const struct signal *signal)
{
    write_string(job, "\n    {\n      \"name\": ", signal->name.text);
    write_string(job, ",\n      \"kind\": ", st_value_kind_name(signal->kind));
    if (signal->kind == ST_VALUE_ENUM) {
        job_print(job, ",\n      \"enumerators\": {");
        for (uint32_t i = 0; i < signal->enumerators.count; i++) {
            write_string(job, i ? ", " : "", signal->enumerators.items[i].name);
            write_integer(job, ": ", signal->enumerators.items[i].number);
        }
        job_print(job, "}");
    }
    job_print(job, ",\n      \"times_ns\": [");
    struct stream stream = job_stream(job, signal);
    if (stream_next(&stream))
        write_integer(job, "", stream.state.time);
    while (stream_next(&stream))
        write_integer(job, ", ", stream.state.time);
    job_print(job, "],\n      \"values\": [");
    stream = job_stream(job, signal);
    if (stream_next(&stream))
        write_value(job, "", &stream.value);
    while (stream_next(&stream))
        write_value(job, ", ", &stream.value);
    job_print(job, "]\n    }");
}

void json_write_trace(struct job *job, const st_trace *trace, st_trace_cursor *cursor)
{
    (void)cursor;
    write_string(job, "{\n  \"format\": ", TRACE_FORMAT_NAME);
    write_integer(job, ",\n  \"version\": ", TRACE_VERSION);
    write_integer(job, ",\n  \"cycle_ns\": ", trace->cycle);
    write_integer(job, ",\n  \"end_ns\": ", st_trace_end(trace));
    job_print(job, ",\n  \"signals\": [");
    for (uint32_t i = 0; i < trace->signals.count; i++) {
        job_print(job, i ? "," : "");
        write_signal(job, trace->signals.items[i]);
    }
    job_print(job, "\n  ]\n}\n");
}

/* cJSON's strings end at a zero, so \u0000 passes through it as a byte that UTF-8 never uses. */
#define HIDDEN_ZERO '\xFF'

static size_t hide_zeros(char *text, size_t length)
{
    static const char zero[] = "\\u0000";
    if (!strstr(text, zero))
        return length;
    char *out = text;
    for (const char *in = text; *in;) {
        if (strncmp(in, zero, strlen(zero)) == 0) {
            *out++ = HIDDEN_ZERO;
            in += strlen(zero);
            continue;
        }
        if (in[0] == '\\' && in[1])
            *out++ = *in++;
        *out++ = *in++;
    }
    *out = '\0';
    return (size_t)(out - text);
}

static st_text reveal_zeros(char *text)
{
    st_text whole = value_text(text);
    while ((text = strchr(text, HIDDEN_ZERO)))
        *text++ = '\0';
    return whole;
}

static const cJSON *member(struct job *job, const cJSON *object, const char *key, int types)
{
    const cJSON *item = cJSON_GetObjectItemCaseSensitive(object, key);
    if (!item || !(item->type & types))
        job_fail(job, ST_ERROR_FORMAT, "not a libst trace: \"%s\" is missing or of the wrong type",
                 key);
    return item;
}

/* Past 2^53 a number has lost digits by now, which is why those are written as strings. */
static bool is_exact_integer(const cJSON *item)
{
    return cJSON_IsNumber(item) && fabs(item->valuedouble) <= 0x1p53 &&
           item->valuedouble == floor(item->valuedouble);
}

static int64_t read_integer(struct job *job, const cJSON *item, const char *what, int64_t lowest)
{
    if (cJSON_IsString(item))
        return job_read_integer(job, item->valuestring, lowest);
    if (!is_exact_integer(item) || (int64_t)item->valuedouble < lowest)
        job_fail(job, ST_ERROR_FORMAT, "\"%s\" holds something other than a whole number in range",
                 what);
    return (int64_t)item->valuedouble;
}

static int64_t read_count(struct job *job, const cJSON *object, const char *key)
{
    return read_integer(job, member(job, object, key, cJSON_Number | cJSON_String), key, 0);
}

static st_value read_string(struct job *job, const struct signal *signal, char *text)
{
    st_value value = {.kind = signal->kind};
    if (signal->kind == ST_VALUE_TEXT) {
        value.text = reveal_zeros(text);
    } else if (signal->kind == ST_VALUE_ENUM && name_map_get(&signal->numbers, name_of(text))) {
        value.enumerator.name = text;
        job_resolve_enumerator(job, signal, &value);
    } else {
        value = job_read_value(job, signal, value_text(text));
    }
    return value;
}

static st_value read_value(struct job *job, const struct signal *signal, const cJSON *item)
{
    st_value_kind kind = signal->kind;
    if (cJSON_IsString(item))
        return read_string(job, signal, item->valuestring);
    if (cJSON_IsNull(item))
        return (st_value){.kind = ST_VALUE_NONE};
    if (cJSON_IsBool(item) && kind == ST_VALUE_BOOL)
        return (st_value){.kind = kind, .boolean = cJSON_IsTrue(item)};
    if (cJSON_IsNumber(item) && value_kind_is_real(kind))
        return (st_value){.kind = kind, .real = item->valuedouble};
    if (is_exact_integer(item) && kind == ST_VALUE_ENUM)
        return (st_value){.kind = kind, .enumerator.number = (int64_t)item->valuedouble};
    if (is_exact_integer(item) &&
        (kind == ST_VALUE_INT || (kind == ST_VALUE_UINT && item->valuedouble >= 0)))
        return (st_value){.kind = kind, .integer = (int64_t)item->valuedouble};
    job_fail(job, ST_ERROR_FORMAT, "'%s' has a value that is not of its kind, %s",
             signal->name.text, st_value_kind_name(kind));
}

static void read_signal(struct job *job, const cJSON *object)
{
    const char *name = member(job, object, "name", cJSON_String)->valuestring;
    st_value_kind kind = job_read_kind(job, member(job, object, "kind", cJSON_String)->valuestring);
    struct signal *signal = job_add_signal(job, job->trace, name, kind);
    const cJSON *item =
        kind == ST_VALUE_ENUM ? member(job, object, "enumerators", cJSON_Object)->child : NULL;
    for (; item; item = item->next) {
        st_enumerator named = {item->string, read_integer(job, item, "enumerators", INT64_MIN)};
        job_check(job, signal_add_enumerator(job->trace, signal, named), NULL);
    }

    const cJSON *time = member(job, object, "times_ns", cJSON_Array)->child;
    item = member(job, object, "values", cJSON_Array)->child;
    for (; time && item; time = time->next, item = item->next) {
        st_value value = read_value(job, signal, item);
        job_append(job, signal, read_integer(job, time, "times_ns", 0), &value);
    }
    if (time || item)
        job_fail(job, ST_ERROR_FORMAT, "'%s' has not as many times as values", name);
}

static void read_tree(struct job *job, const cJSON *root)
{
    if (strcmp(member(job, root, "format", cJSON_String)->valuestring, TRACE_FORMAT_NAME) != 0)
        job_fail(job, ST_ERROR_FORMAT, "not a libst trace: \"format\" names something else");
    job_check_version(job, read_count(job, root, "version"));
    job->trace->cycle = read_count(job, root, "cycle_ns");
    job->trace->end = read_count(job, root, "end_ns");
    for (const cJSON *item = member(job, root, "signals", cJSON_Array)->child; item;
         item = item->next)
        read_signal(job, item);
}

static void delete_tree(void *root)
{
    cJSON_Delete(root);
}

void json_read_trace(struct job *job)
{
    size_t length = 0;
    char *text = job_load(job, &length);
    length = hide_zeros(text, length);
    const char *stop = text;
    errno = 0;
    cJSON *root = cJSON_ParseWithLengthOpts(text, length + 1, &stop, true);
    if (!root) {
        job_check(job, errno == ENOMEM ? ST_ERROR_MEMORY : ST_OK, NULL);
        for (job->line = 1; text < stop; text++)
            job->line += *text == '\n';
        job_fail(job, ST_ERROR_FORMAT, "this is not valid JSON, or the file is cut short");
    }
    job->held = root;
    job->release = delete_tree;
    read_tree(job, root);
}
