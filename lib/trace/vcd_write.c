/* Writing value change dumps (IEEE 1364), with GTKWave's string variables for text, times and
 * enumerations. The parts of a dotted name become scopes, all inside one called "top".
 * The file is ASCII, since GTKWave stops reading at any other byte. */
#include <inttypes.h>

#include "base/literal.h"
#include "trace/file.h"

enum { FIRST_CODE = '%', CODE_COUNT = '~' - FIRST_CODE + 1, LONGEST_CODE = 8 };

/* A signal's identifier. It never holds '$' or '#', which simple readers would stumble over. */
static char *put_code(char *out, size_t index)
{
    do {
        *out++ = (char)(FIRST_CODE + index % CODE_COUNT);
        index /= CODE_COUNT;
    } while (index);
    return out;
}

/* Viewers show an integer as signed and a reg in hexadecimal, so a reg is for what needs it. */
static bool needs_all_bits(struct job *job, const struct signal *signal)
{
    struct stream stream = job_stream(job, signal);
    while (signal->kind == ST_VALUE_UINT && stream_next(&stream))
        if (stream.value.kind == ST_VALUE_UINT && stream.value.natural > INT64_MAX)
            return true;
    return false;
}

static bool is_number(st_value_kind kind)
{
    return value_kind_is_integer(kind) || value_kind_is_real(kind);
}

static const char *variable_type(struct job *job, const struct signal *signal)
{
    if (signal->kind == ST_VALUE_BOOL)
        return "wire 1";
    if (value_kind_is_integer(signal->kind))
        return needs_all_bits(job, signal) ? "reg 64" : "integer 64";
    return value_kind_is_real(signal->kind) ? "real 64" : "string 1";
}

/* The dot that ends the first part of a name, if both sides of it have something; or NULL. A
 * bit's number, as in %IX0.1 or word.3, stays with its name. */
static const char *scope_end(const char *name)
{
    const char *dot = strchr(name + 1, '.');
    while (dot && dot[1] >= '0' && dot[1] <= '9')
        dot = strchr(dot + 1, '.');
    return dot && dot[1] ? dot : NULL;
}

/* Goes from the scopes of one name to those of the next, and returns the next one's last part. */
static const char *change_scopes(struct job *job, const char *from, const char *to)
{
    const char *dot = NULL;
    while ((dot = scope_end(from)) && strncmp(from, to, (size_t)(dot + 1 - from)) == 0 &&
           scope_end(to) == to + (dot - from)) {
        to += dot + 1 - from;
        from = dot + 1;
    }
    for (; (dot = scope_end(from)); from = dot + 1)
        fputs("$upscope $end\n", job->stream);
    for (; (dot = scope_end(to)); to = dot + 1) {
        fputs("$scope module ", job->stream);
        word_write(job, (st_text){to, (size_t)(dot - to)}, "");
        fputs(" $end\n", job->stream);
    }
    return to;
}

static void write_variables(struct job *job, const st_trace *trace)
{
    const char *const unscoped = "x";
    const char *previous = unscoped;
    fputs("$scope module top $end\n", job->stream);
    for (uint32_t i = 0; i < trace->signals.count; i++) {
        const struct signal *signal = trace->signals.items[i];
        const char *leaf = change_scopes(job, previous, signal->name.text);
        char code[LONGEST_CODE];
        *put_code(code, i) = '\0';
        fprintf(job->stream, "$var %s %s ", variable_type(job, signal), code);
        word_write(job, value_text(leaf), ":"); /* which would make a range of bits */
        /* Without a range, GTKWave drops the index of level[2], unless it can be a bit number. */
        if (strchr(leaf, '[') && (signal->kind != ST_VALUE_BOOL || strpbrk(leaf, ",-")))
            fputs(is_number(signal->kind) ? " [63:0]" : " [0:0]", job->stream);
        fputs(" $end\n", job->stream);
        previous = signal->name.text;
    }
    change_scopes(job, previous, unscoped);
    fputs("$upscope $end\n", job->stream);
}

/* The coarsest of ms, us and ns that every time is a multiple of. */
static int64_t choose_unit(struct job *job, const st_trace *trace, int64_t end)
{
    int64_t unit = MILLISECOND;
    while (end % unit)
        unit /= 1000;
    for (uint32_t i = 0; i < trace->signals.count; i++)
        for (struct stream stream = job_stream(job, trace->signals.items[i]); stream_next(&stream);)
            while (stream.state.time % unit)
                unit /= 1000;
    return unit;
}

static char *put_bits(char *out, uint64_t bits)
{
    for (int i = 63 - __builtin_clzll(bits | 1); i >= 0; i--)
        *out++ = (char)('0' + (bits >> i & 1));
    return out;
}

static void write_string(struct job *job, const st_value *value)
{
    st_text text = job_spell(job, value);
    putc_unlocked('s', job->stream);
    for (size_t i = 0; i < text.length; i++) {
        uint8_t byte = (uint8_t)text.bytes[i];
        if (byte == ' ' || byte == '\\' || byte > '~')
            fprintf(job->stream, "\\%03o", byte);
        else
            putc_unlocked(byte, job->stream);
    }
}

static void write_change(struct job *job, st_value_kind kind, const st_change *change)
{
    const st_value *value = &change->value;
    bool known = value->kind != ST_VALUE_NONE;
    char line[2 * LITERAL_SIZE];
    char *end = line;
    if (kind == ST_VALUE_BOOL) {
        *end++ = (char)(known ? '0' + value->boolean : 'x');
    } else if (!is_number(kind)) {
        write_string(job, value);
    } else if (!known) {
        end = stpcpy(end, value_kind_is_real(kind) ? "r" VCD_UNKNOWN_REAL : "bx");
    } else if (value_kind_is_integer(kind)) {
        end = put_bits(stpcpy(end, "b"), value->natural);
    } else {
        end = stpcpy(end, "r");
        end += st_value_format(end, LITERAL_SIZE, value, ST_STYLE_LITERAL);
    }
    if (kind != ST_VALUE_BOOL)
        *end++ = ' ';
    end = stpcpy(put_code(end, change->signal), "\n");
    job_write(job, (st_text){line, (size_t)(end - line)});
}

void vcd_write_trace(struct job *job, const st_trace *trace, st_trace_cursor *cursor)
{
    int64_t end = st_trace_end(trace);
    int64_t unit = choose_unit(job, trace, end);
    fputs("$comment ", job->stream);
    description_write(job, trace);
    const char *unit_name = unit == MILLISECOND ? "ms" : unit == MICROSECOND ? "us" : "ns";
    fprintf(job->stream, " $end\n$timescale 1 %s $end\n", unit_name);
    write_variables(job, trace);
    fputs("$enddefinitions $end\n#0\n", job->stream);

    int64_t time = 0;
    for (st_change change; st_trace_cursor_next(&change, cursor); time = change.time) {
        if (change.time != time)
            fprintf(job->stream, "#%" PRId64 "\n", change.time / unit);
        write_change(job, trace->signals.items[change.signal]->kind, &change);
    }
    if (end != time)
        fprintf(job->stream, "#%" PRId64 "\n", end / unit);
}
