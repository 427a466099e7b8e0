/* Writing value change dumps (IEEE 1364), with GTKWave's string variables for text, times and
 * enumerations. The parts of a dotted name become scopes, all inside one called "top".
 * The file is ASCII, since GTKWave stops reading at any other byte. */
#include "base/literal_scan.h"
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

static bool is_number(st_value_kind kind)
{
    return value_kind_is_integer(kind) || value_kind_is_real(kind);
}

/* Viewers show an integer as signed and a reg in hexadecimal, so a reg is for what needs it. */
static const char *variable_type(const struct signal *signal)
{
    if (signal->kind == ST_VALUE_BOOL)
        return "wire 1";
    if (value_kind_is_integer(signal->kind))
        return signal->last.seen & SEEN_TOP_BIT && signal->kind == ST_VALUE_UINT ? "reg 64"
                                                                                 : "integer 64";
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
        job_print(job, "$upscope $end\n");
    for (; (dot = scope_end(to)); to = dot + 1) {
        job_print(job, "$scope module ");
        word_write(job, (st_text){to, (size_t)(dot - to)}, "");
        job_print(job, " $end\n");
    }
    return to;
}

static void write_variables(struct job *job, const st_trace *trace)
{
    const char *const unscoped = "x";
    const char *previous = unscoped;
    job_print(job, "$scope module top $end\n");
    for (uint32_t i = 0; i < trace->signals.count; i++) {
        const struct signal *signal = trace->signals.items[i];
        const char *leaf = change_scopes(job, previous, signal->name.text);
        char code[LONGEST_CODE];
        *put_code(code, i) = '\0';
        job_printf(job, "$var %s %s ", variable_type(signal), code);
        word_write(job, value_text(leaf), ":"); /* which would make a range of bits */
        /* Without a range, GTKWave drops the index of level[2], unless it can be a bit number. */
        if (strchr(leaf, '[') && (signal->kind != ST_VALUE_BOOL || strpbrk(leaf, ",-")))
            job_print(job, is_number(signal->kind) ? " [63:0]" : " [0:0]");
        job_print(job, " $end\n");
        previous = signal->name.text;
    }
    change_scopes(job, previous, unscoped);
    job_print(job, "$upscope $end\n");
}

/* The coarsest of ms, us and ns that every time is a multiple of. */
static int64_t choose_unit(const st_trace *trace, int64_t end)
{
    unsigned seen = seen_in_time(end);
    for (uint32_t i = 0; i < trace->signals.count; i++)
        seen |= trace->signals.items[i]->last.seen;
    return seen & SEEN_NANOSECONDS ? 1 : seen & SEEN_MICROSECONDS ? MICROSECOND : MILLISECOND;
}

/* Eight at a time: the product has a copy of them for each byte, shifted to bring up its own. */
static char *put_bits(char *out, uint64_t bits)
{
    int count = 64 - __builtin_clzll(bits | 1);
    bits <<= 64 - count;
    for (int i = 0; i < count; i += 8, bits <<= 8) {
        uint64_t spread = (bits >> 56) * 0x8040201008040201 >> 7 & 0x0101010101010101;
        uint64_t text = spread | 0x3030303030303030;
        memcpy(out + i, &text, sizeof text);
    }
    return out + count;
}

static void write_string(struct job *job, const st_value *value)
{
    st_text text = job_spell(job, value);
    job_print(job, "s");
    for (size_t i = 0; i < text.length; i++) {
        uint8_t byte = (uint8_t)text.bytes[i];
        if (byte == ' ' || byte == '\\' || byte > '~')
            job_printf(job, "\\%03o", byte);
        else
            job_write(job, (st_text){&text.bytes[i], 1});
    }
}

static void write_change(struct job *job, st_value_kind kind, const st_change *change)
{
    const st_value *value = &change->value;
    bool known = value->kind != ST_VALUE_NONE;
    if (kind != ST_VALUE_BOOL && !is_number(kind))
        write_string(job, value);
    char *end = job_room(job, 2 * LITERAL_SIZE);
    if (kind == ST_VALUE_BOOL) {
        *end++ = (char)(known ? '0' + value->boolean : 'x');
    } else if (value_kind_is_integer(kind)) {
        *end++ = 'b';
        end = known ? put_bits(end, value->natural) : stpcpy(end, "x");
    } else if (value_kind_is_real(kind)) {
        *end++ = 'r';
        end = known ? value_put_short(end, value, ST_STYLE_LITERAL) : stpcpy(end, VCD_UNKNOWN_REAL);
    }
    if (kind != ST_VALUE_BOOL)
        *end++ = ' ';
    end = put_code(end, change->signal);
    *end++ = '\n';
    job_wrote(job, end);
}

static void write_time(struct job *job, int64_t units)
{
    char *end = job_room(job, LITERAL_SIZE);
    *end++ = '#';
    end = literal_put_digits(end, (uint64_t)units, 1);
    *end++ = '\n';
    job_wrote(job, end);
}

void vcd_write_trace(struct job *job, const st_trace *trace, st_trace_cursor *cursor)
{
    int64_t end = st_trace_end(trace);
    int64_t unit = choose_unit(trace, end);
    job_print(job, "$comment ");
    description_write(job, trace);
    const char *unit_name = unit == MILLISECOND ? "ms" : unit == MICROSECOND ? "us" : "ns";
    job_printf(job, " $end\n$timescale 1 %s $end\n", unit_name);
    write_variables(job, trace);
    job_print(job, "$enddefinitions $end\n#0\n");

    int64_t time = 0;
    for (st_change change; st_trace_cursor_next(&change, cursor); time = change.time) {
        if (change.time != time)
            write_time(job, change.time / unit);
        write_change(job, trace->signals.items[change.signal]->kind, &change);
    }
    if (end != time)
        write_time(job, end / unit);
}
