/* Traces as CSV: a row for each time at which something changed, and a last one for the end.
 *
 * The description is the heading of an empty last column, so that any CSV reader sees a plain
 * rectangle. Text is written as ST literals: no cell starts a formula, and none spans lines. */
#include <csv.h>

#include "base/literal_scan.h"
#include "trace/table.h"

/* A cell as it stands in the file, with the comma before it. */
typedef VEC(char) cell_bytes;

/* Most cells are copied as this many bytes, which is faster than copying their own length. */
enum { USUAL_CELL = 16 };

/* Makes room for `length` bytes and one more. */
static char *room_in(struct job *job, cell_bytes *bytes, size_t length)
{
    if (length >= bytes->capacity)
        bytes->items = arena_grow(&job->arena, bytes->items, 1, &bytes->capacity, length + 1);
    return bytes->items;
}

/* Where a semicolon separates cells, what follows one inside a text would start a cell. */
static st_text escape_semicolons(struct job *job, cell_bytes *scratch, st_text text)
{
    static const char escape[] = "$3B";
    char *end = room_in(job, scratch, text.length * strlen(escape));
    for (size_t i = 0; i < text.length; i++)
        end = text.bytes[i] == ';' ? stpcpy(end, escape) : mempcpy(end, text.bytes + i, 1);
    return (st_text){scratch->items, (size_t)(end - scratch->items)};
}

static void set_cell(struct job *job, cell_bytes *cell, cell_bytes *scratch, st_text text)
{
    const char *special = strpbrk(text.bytes, ",\";");
    if (special)
        text = escape_semicolons(job, scratch, text);
    *room_in(job, cell, 2 * text.length + USUAL_CELL) = ',';
    if (special)
        text.length = csv_write(cell->items + 1, cell->capacity - 1, text.bytes, text.length);
    else
        memcpy(cell->items + 1, text.bytes, text.length);
    cell->count = (uint32_t)text.length + 1;
}

static void set_value(struct job *job, cell_bytes *cell, cell_bytes *scratch, const st_value *value)
{
    if (!value_is_short(value)) {
        set_cell(job, cell, scratch, job_spell(job, value));
        return;
    }
    char *comma = room_in(job, cell, VALUE_SHORT_SIZE);
    cell->count = (uint32_t)(value_put_short(comma + 1, value, ST_STYLE_LITERAL) - comma);
    *comma = ',';
}

/* Whether a name reads back as itself, and is nothing to a spreadsheet but text. */
static bool is_plain_path(const char *name)
{
    bool in_index = false;
    for (const char *at = name; *at; at++) {
        const char *also = in_index ? "0123456789,-]" : at == name ? "%" : "0123456789.[^";
        if (!strchr(also, *at) && (in_index || !is_name_start(*at)))
            return false;
        in_index = *at == '[' || (in_index && *at != ']');
    }
    return !in_index && !name_is(name_of(name), "TRUE") && !name_is(name_of(name), "FALSE");
}

static void write_header(struct job *job, const st_trace *trace, cell_bytes *scratch)
{
    cell_bytes cell = {0};
    job_print(job, "time_ms");
    for (uint32_t i = 0; i < trace->signals.count; i++) {
        const char *name = trace->signals.items[i]->name.text;
        st_value text = {.kind = ST_VALUE_TEXT, .text = value_text(name)};
        st_value_style style = is_plain_path(name) ? ST_STYLE_PLAIN : ST_STYLE_LITERAL;
        set_cell(job, &cell, scratch, job_format(job, &text, style));
        job_write(job, (st_text){cell.items, cell.count});
    }
    job_print(job, ",#");
    description_write(job, trace);
    job_print(job, "\n");
}

static void write_row(struct job *job, int64_t time, const cell_bytes *cells, size_t count)
{
    char *end = literal_put_digits(job_room(job, LITERAL_SIZE), (uint64_t)(time / MILLISECOND), 1);
    if (time % MILLISECOND) {
        end = literal_put_digits(stpcpy(end, "."), (uint64_t)(time % MILLISECOND), 6);
        while (end[-1] == '0')
            end--;
    }
    job_wrote(job, end);
    for (const cell_bytes *cell = cells; cell < cells + count; cell++) {
        if (cell->count > USUAL_CELL)
            job_write(job, (st_text){cell->items, cell->count});
        else
            job_wrote(job, (char *)memcpy(job_room(job, USUAL_CELL), cell->items, USUAL_CELL) +
                               cell->count);
    }
    job_print(job, ",\n");
}

void csv_write_trace(struct job *job, const st_trace *trace, st_trace_cursor *cursor)
{
    size_t count = trace->signals.count;
    cell_bytes scratch = {0};
    cell_bytes *cells = ARENA_ARRAY(&job->arena, cell_bytes, count);
    for (size_t i = 0; i < count; i++)
        set_cell(job, &cells[i], &scratch, value_text(""));
    write_header(job, trace, &scratch);

    int64_t time = -1;
    for (st_change change; st_trace_cursor_next(&change, cursor); time = change.time) {
        if (change.time != time && time >= 0)
            write_row(job, time, cells, count);
        set_value(job, &cells[change.signal], &scratch, &change.value);
    }
    int64_t end = st_trace_end(trace);
    if (time != end && time >= 0)
        write_row(job, time, cells, count);
    write_row(job, end, cells, count);
}

static st_text respell(struct job *job, st_table *table, size_t row, size_t column,
                       st_value_kind kind)
{
    st_text text;
    st_error error;
    const struct table_column *heading = &table->columns.items[column];
    job->line = st_table_row_line(table, row);
    if (table_respell(&text, table, heading, st_table_cell(table, row, column), kind, &error))
        job_fail(job, ST_ERROR_FORMAT, "%s: %s", heading->name, error.message);
    return text;
}

static bool column_fits(struct job *job, st_table *table, size_t column, st_value_kind kind)
{
    for (size_t row = 0; row < table->rows.count; row++) {
        const char *cell = st_table_cell(table, row, column);
        if (!cell || strcmp(cell, "?") == 0)
            continue;
        st_text text = respell(job, table, row, column, kind);
        st_value value;
        if (st_value_parse(&value, NULL, kind, text.bytes, text.length, NULL) != ST_OK)
            return false;
    }
    return true;
}

static st_value_kind guess_kind(struct job *job, st_table *table, size_t column)
{
    if (table->columns.items[column].unit && column_fits(job, table, column, ST_VALUE_TIME))
        return ST_VALUE_TIME;
    for (size_t i = 0; i < VALUE_GUESS_COUNT; i++)
        if (column_fits(job, table, column, value_guesses[i]))
            return value_guesses[i];
    return ST_VALUE_TEXT;
}

static void read_row(struct job *job, st_table *table, size_t row, const char **above)
{
    int64_t time = st_table_row_time(table, row, job->cycle);
    for (size_t column = 0; column < table->columns.count; column++) {
        const char *cell = st_table_cell(table, row, column);
        if (!cell || (above[column] && strcmp(cell, above[column]) == 0))
            continue;
        above[column] = cell;
        const struct signal *signal = job->trace->signals.items[column];
        st_value value =
            job_read_value(job, signal, respell(job, table, row, column, signal->kind));
        job_append(job, signal, time, &value);
    }
    job->trace->end = time;
}

void csv_read_trace(struct job *job)
{
    st_table *table = ARENA_NEW(&job->arena, st_table);
    table_load(table, job);
    if (table->description)
        description_read(job, table->description);
    if (table->clock != CLOCK_TIMES && job->cycle <= 0)
        job_fail(job, ST_ERROR_ARGUMENT, "the rows are scans, so the cycle must be given");

    for (size_t column = 0; column < table->columns.count; column++) {
        const char *name = table->columns.items[column].name;
        if (!description_add_signal(job, name))
            job_add_signal(job, job->trace, name, guess_kind(job, table, column));
    }
    const char **above = ARENA_ARRAY(&job->arena, const char *, table->columns.count);
    for (size_t row = 0; row < table->rows.count; row++)
        read_row(job, table, row, above);

    if (table->clock == CLOCK_TIMES)
        return;
    job->trace->cycle = job->cycle;
    if (table->rows.count && __builtin_add_overflow(job->trace->end, job->cycle, &job->trace->end))
        job_fail(job, ST_ERROR_FORMAT, "the last scan lies past 292 years");
}
