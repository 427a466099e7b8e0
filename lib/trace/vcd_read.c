/* Reading value change dumps (IEEE 1364), ours and other tools'. The trace ends at the last time
 * stamp. A scope that holds every variable is left out of the names. */
#include <stdlib.h>

#include "base/literal.h"
#include "base/text.h"
#include "trace/file.h"

#define FEMTOSECONDS_PER_NANOSECOND 1000000

/* A scope's name is repeated in each of its variables, and a change in each that shares its code.
 */
enum { MAX_REPEATED_MIB = 128, CHANGE_SIZE = 4 };

/* Several variables may share a code. */
struct variable {
    const char *code;
    char *name, *range;
    size_t outer_length; /* of the outermost scope and its dot, with which the name starts */
    st_value_kind kind;
    int64_t width;
    const struct signal *signal;
    bool is_described;
};

struct dump {
    struct job *job;
    char *cursor;
    size_t next_line;
    VEC(char) scope; /* the open scopes, each followed by a dot */
    VEC(uint32_t) scope_starts;
    VEC(struct variable) variables;
    wide_int femtoseconds; /* per unit of time */
    size_t repeated;       /* bytes */
};

static void count_repeated(struct dump *dump, size_t size)
{
    dump->repeated += size;
    if (dump->repeated > (size_t)MAX_REPEATED_MIB << 20)
        job_fail(dump->job, ST_ERROR_LIMIT,
                 "its scopes and shared identifiers expand to more than the limit of %d MiB",
                 MAX_REPEATED_MIB);
}

/* Terminates the word, which is empty at the end of the file. */
static char *next_word(struct dump *dump)
{
    char *at = dump->cursor;
    for (; *at && (uint8_t)*at <= ' '; at++)
        dump->next_line += *at == '\n';
    char *word = at;
    dump->job->line = dump->next_line;
    while ((uint8_t)*at > ' ')
        at++;
    dump->next_line += *at == '\n';
    dump->cursor = at + (*at != '\0');
    *at = '\0';
    return word;
}

/* The words up to $end, joined by spaces. */
static char *read_section(struct dump *dump)
{
    size_t line = dump->job->line;
    char *start = dump->cursor;
    char *end = start;
    for (char *word = next_word(dump); strcmp(word, "$end") != 0; word = next_word(dump)) {
        dump->job->line = line;
        if (!*dump->cursor)
            job_fail(dump->job, ST_ERROR_FORMAT, "this section has no $end: the file is cut short");
        size_t length = strlen(word);
        end = (char *)memmove(end, word, length) + length;
        *end++ = ' ';
    }
    dump->job->line = line;
    *end = '\0';
    return start;
}

static char *expect_word(struct job *job, char **section)
{
    char *word = word_next(section);
    if (!word)
        job_fail(job, ST_ERROR_FORMAT, "this declaration is incomplete");
    return word;
}

static void read_timescale(struct dump *dump, char *section)
{
    static const char *const units[] = {"fs ", "ps ", "ns ", "us ", "ms ", "s "};
    size_t digits = strspn(section, "0123456789");
    const char *unit = section + digits + (section[digits] == ' ');
    wide_int count = 0;
    bool is_count = literal_read_integer(&count, section, digits) == LITERAL_OK;
    for (size_t i = 0; is_count && count > 0 && i < COUNT_OF(units); i++, count *= 1000) {
        dump->femtoseconds = count;
        if (strcmp(unit, units[i]) == 0 && count <= INT64_MAX)
            return;
    }
    job_fail(dump->job, ST_ERROR_FORMAT, "the time scale should read like 1 ms or 10 ns");
}

static void open_scope(struct dump *dump, char *section)
{
    struct arena *arena = &dump->job->arena;
    expect_word(dump->job, &section);
    const char *name = word_next(&section);
    VEC_PUSH(arena, &dump->scope_starts, dump->scope.count);
    if (!name)
        return;
    for (; *name; name++)
        VEC_PUSH(arena, &dump->scope, *name);
    VEC_PUSH(arena, &dump->scope, '.');
}

static st_value_kind kind_of_type(const char *type, int64_t width)
{
    static const char *const signed_types[] = {"integer", "int", "shortint", "longint", "byte"};
    if (strstr(type, "real"))
        return ST_VALUE_LREAL;
    if (strcmp(type, "string") == 0 || width > 64)
        return ST_VALUE_TEXT;
    if (width <= 1)
        return ST_VALUE_BOOL;
    for (size_t i = 0; i < COUNT_OF(signed_types); i++)
        if (strcmp(type, signed_types[i]) == 0)
            return ST_VALUE_INT;
    return ST_VALUE_UINT;
}

static void read_variable(struct dump *dump, char *section)
{
    struct job *job = dump->job;
    const char *type = expect_word(job, &section);
    struct variable variable = {.width = job_read_integer(job, expect_word(job, &section), 0)};
    variable.kind = kind_of_type(type, variable.width);
    variable.code = expect_word(job, &section);
    const char *leaf = expect_word(job, &section);
    const char *index = word_next(&section);
    count_repeated(dump, dump->scope.count);
    variable.name =
        arena_printf(&job->arena, "%.*s%s%s", (int)dump->scope.count,
                     dump->scope.count ? dump->scope.items : "", leaf, index ? index : "");
    variable.outer_length =
        dump->scope_starts.count > 1 ? dump->scope_starts.items[1] : dump->scope.count;

    /* A range of bits, as in data[7:0], is no part of the name, but a single index is. */
    char *bracket = strrchr(variable.name + dump->scope.count + 1, '[');
    if (bracket && strchr(bracket, ':')) {
        *bracket = '\0';
        variable.range = bracket + 1;
    }
    VEC_PUSH(&job->arena, &dump->variables, variable);
}

static void read_declarations(struct dump *dump)
{
    for (;;) {
        const char *keyword = next_word(dump);
        if (*keyword != '$')
            job_fail(dump->job, ST_ERROR_FORMAT,
                     "not a VCD file, or cut short: expected $var or $enddefinitions");
        char *section = read_section(dump);
        if (strcmp(keyword, "$enddefinitions") == 0)
            return;
        if (strcmp(keyword, "$var") == 0)
            read_variable(dump, section);
        else if (strcmp(keyword, "$scope") == 0)
            open_scope(dump, section);
        else if (strcmp(keyword, "$upscope") == 0 && dump->scope_starts.count > 0)
            dump->scope.count = dump->scope_starts.items[--dump->scope_starts.count];
        else if (strcmp(keyword, "$timescale") == 0)
            read_timescale(dump, section);
        else if (strcmp(keyword, "$comment") == 0)
            description_read(dump->job, section);
    }
}

static size_t common_scope_length(const struct dump *dump)
{
    const struct variable *first = dump->variables.items;
    for (uint32_t i = 1; i < dump->variables.count; i++)
        if (strncmp(first[i].name, first->name, first->outer_length) != 0 ||
            first[i].outer_length != first->outer_length)
            return 0;
    return dump->variables.count ? first->outer_length : 0;
}

static void add_signal(struct job *job, struct variable *variable, char *name)
{
    variable->signal = job->described ? description_add_signal(job, word_decode(name)) : NULL;
    variable->is_described = variable->signal != NULL;
    if (variable->signal)
        return;
    /* Verilog tells clk from CLK, and may dump one vector in several ranges. */
    if (variable->range && trace_find(job->trace, name))
        name = arena_printf(&job->arena, "%s[%s", name, variable->range);
    if (trace_find(job->trace, name))
        name = arena_printf(&job->arena, "%s#%u", name, job->trace->signals.count + 1);
    variable->signal = job_add_signal(job, job->trace, name, variable->kind);
}

static int compare_codes(const void *a, const void *b)
{
    return strcmp(((const struct variable *)a)->code, ((const struct variable *)b)->code);
}

static void add_signals(struct dump *dump)
{
    size_t skipped = common_scope_length(dump);
    struct variable *variables = dump->variables.items;
    for (uint32_t i = 0; i < dump->variables.count; i++)
        add_signal(dump->job, &variables[i], variables[i].name + skipped);
    if (variables)
        qsort(variables, dump->variables.count, sizeof *variables, compare_codes);
}

/* Undoes GTKWave's escapes in place: \040 and \x20 for a space, \n, \\ and so on. */
static st_text unescape(char *text)
{
    static const char letters[] = "abfnrtv";
    char *out = text;
    for (char *in = text; *in; out++) {
        *out = *in++;
        if (*out != '\\' || !*in)
            continue;
        char digits[4] = {0};
        bool is_hex = *in == 'x';
        char *stop = NULL;
        long code = strtol(strncpy(digits, in + is_hex, is_hex ? 2 : 3), &stop, is_hex ? 16 : 8);
        if (stop != digits) {
            *out = (char)code;
            in += is_hex + (stop - digits);
        } else {
            const char *letter = strchr(letters, *in);
            *out = (char)(letter ? "\a\b\f\n\r\t\v"[letter - letters] : *in);
            in++;
        }
    }
    return (st_text){text, (size_t)(out - text)};
}

static st_value read_bits(struct job *job, const struct variable *variable, st_text bits)
{
    st_value value = {.kind = variable->signal->kind};
    uint64_t word = 0;
    for (size_t i = 0; i < bits.length; i++) {
        char bit = bits.bytes[i];
        if (bit != '0' && bit != '1' && !strchr("lLhH", bit))
            return (st_value){.kind = ST_VALUE_NONE};
        word = word << 1 | (bit == '1' || bit == 'h' || bit == 'H');
    }
    if (value.kind == ST_VALUE_TEXT) {
        for (; bits.length > 1 && *bits.bytes == '0'; bits.length--)
            bits.bytes++;
        value.text = bits;
    } else if (value.kind == ST_VALUE_BOOL && word <= 1) {
        value.boolean = word;
    } else if (value_kind_is_integer(value.kind) && bits.length <= 64) {
        bool negative = value.kind == ST_VALUE_INT && variable->width > 0 && variable->width < 64 &&
                        word >> (variable->width - 1) == 1;
        value.natural = negative ? word | UINT64_MAX << variable->width : word;
    } else {
        job_fail(job, ST_ERROR_FORMAT, "these bits do not fit '%s'", variable->signal->name.text);
    }
    return value;
}

/* `form` is 'b' for bits, 'r' for a real or 's' for a string. */
static st_value read_value(struct job *job, const struct variable *variable, char form,
                           st_text text)
{
    if (form == 'b')
        return read_bits(job, variable, text);
    if (form == 'r' && strcmp(text.bytes, VCD_UNKNOWN_REAL) == 0)
        return (st_value){.kind = ST_VALUE_NONE};
    if (variable->signal->kind == ST_VALUE_TEXT && !variable->is_described) {
        size_t size = ST_VALUE_BUFFER_SIZE(text.length);
        char *buffer = job_buffer(job, size);
        st_text valid = {buffer, text_to_utf8(buffer, size, text.bytes, text.length)};
        return (st_value){.kind = ST_VALUE_TEXT, .text = valid};
    }
    return job_read_value(job, variable->signal, text);
}

static const struct variable *first_with_code(const struct dump *dump, const char *code)
{
    const struct variable *first = dump->variables.items;
    const struct variable *found =
        first ? bsearch(&(struct variable){.code = code}, first, dump->variables.count,
                        sizeof *first, compare_codes)
              : NULL;
    if (!found && !*code)
        job_fail(dump->job, ST_ERROR_FORMAT, "this value has no variable: the file is cut short");
    if (!found)
        job_fail(dump->job, ST_ERROR_FORMAT, "no variable has the identifier '%s'", code);
    while (found != first && compare_codes(found - 1, found) == 0)
        found--;
    return found;
}

static void read_change(struct dump *dump, char *word)
{
    struct job *job = dump->job;
    char form = (char)(*word | 0x20);
    st_text text = {word, 1};
    const char *code = word + 1;
    if (form == 'b' || form == 'r' || form == 's') {
        text = form == 's' ? unescape(word + 1) : value_text(word + 1);
        code = next_word(dump);
    } else if (strchr("01xXzZuUwWlLhH-", *word)) {
        form = 'b';
    } else {
        job_fail(job, ST_ERROR_FORMAT, "'%s' is neither a time nor a value", word);
    }

    const struct variable *variable = first_with_code(dump, code);
    const struct variable *end = dump->variables.items + dump->variables.count;
    const struct variable *first = variable;
    do {
        if (variable != first)
            count_repeated(dump, CHANGE_SIZE + text.length);
        st_value value = read_value(job, variable, form, text);
        job_append(job, variable->signal, job->trace->end, &value);
    } while (++variable != end && strcmp(variable->code, code) == 0);
}

static void read_time(struct dump *dump, const char *digits)
{
    struct job *job = dump->job;
    wide_int time =
        job_read_integer(job, digits, 0) * dump->femtoseconds / FEMTOSECONDS_PER_NANOSECOND;
    if (time > INT64_MAX)
        job_fail(job, ST_ERROR_FORMAT, "the time #%s lies past 292 years", digits);
    if (time < job->trace->end)
        job_fail(job, ST_ERROR_FORMAT, "the time #%s is earlier than the one before it", digits);
    job->trace->end = (int64_t)time;
}

void vcd_read_trace(struct job *job)
{
    size_t length = 0;
    struct dump dump = {.job = job, .next_line = 1, .femtoseconds = FEMTOSECONDS_PER_NANOSECOND};
    dump.cursor = job_load(job, &length);
    read_declarations(&dump);
    add_signals(&dump);

    /* $dumpvars and its kin only bracket ordinary changes. */
    for (char *word = next_word(&dump); *word; word = next_word(&dump)) {
        if (*word == '#')
            read_time(&dump, word + 1);
        else if (*word != '$')
            read_change(&dump, word);
        else if (strcmp(word, "$comment") == 0)
            read_section(&dump);
    }
}
