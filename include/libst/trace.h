/* Traces, which hold the changes of named signals over time, and tables of inputs.
 *
 * Times are nanoseconds from the start of the run. A value holds from its change until the next
 * one. A run of N scans ends at N * cycle, when the next scan would have run. The file formats are
 * described in docs/traces.md. */
#ifndef LIBST_TRACE_H
#define LIBST_TRACE_H

#include <libst/value.h>

ST_BEGIN_DECLS

/* Make one with st_trace_new() or st_trace_read(), or take a simulator's recording with
 * st_sim_take_trace(). */
typedef struct st_trace st_trace;

/* `cycle` is the time between scans, or 0 if that is unknown. Release with st_trace_free(). */
ST_API st_status st_trace_new(st_trace **out, int64_t cycle);
ST_API void st_trace_free(st_trace *trace);

/* Signals are numbered from 0 as they are added. The name is copied. Names ignore case, and one
 * that is empty or taken is ST_ERROR_ARGUMENT. `index` may be NULL. */
ST_API st_status st_trace_add_signal(size_t *index, st_trace *trace, const char *name,
                                     st_value_kind kind, st_error *error);

/* Records the value, which is copied, unless the signal has it already. It is of the signal's kind
 * or NONE. Each signal's times must not decrease, and a second value for one time replaces the
 * first. Fails with ST_ERROR_ARGUMENT or ST_ERROR_MEMORY, and then changes nothing. */
ST_API st_status st_trace_append(st_trace *trace, size_t signal, int64_t time,
                                 const st_value *value);

/* The end is never before the last time appended, whatever is set. */
ST_API void st_trace_set_end(st_trace *trace, int64_t end);
ST_API int64_t st_trace_end(const st_trace *trace);
/* The time between scans, or 0 if that is unknown. */
ST_API int64_t st_trace_cycle(const st_trace *trace);

/* Signals count from 0. A name is borrowed from the trace; past the last signal it is NULL, and
 * there are no changes. */
ST_API size_t st_trace_signal_count(const st_trace *trace);
ST_API const char *st_trace_signal_name(const st_trace *trace, size_t signal);
ST_API st_value_kind st_trace_signal_kind(const st_trace *trace, size_t signal);
ST_API size_t st_trace_change_count(const st_trace *trace, size_t signal);

/* Ignores case. The message of ST_ERROR_NOT_FOUND suggests a similar name. */
ST_API st_status st_trace_find_signal(size_t *index, const st_trace *trace, const char *name,
                                      st_error *error);

/* The value is borrowed until the trace changes. */
typedef struct st_change {
    size_t signal;
    int64_t time;
    st_value value;
} st_change;

/* Walks changes in order of time, and within one time in order of signal. The trace must not
 * change meanwhile. */
typedef struct st_trace_cursor st_trace_cursor;

/* For st_trace_cursor_new(), in place of one signal. */
#define ST_ALL_SIGNALS SIZE_MAX

/* `signal` is an index or ST_ALL_SIGNALS. Release with st_trace_cursor_free(). */
ST_API st_status st_trace_cursor_new(st_trace_cursor **out, const st_trace *trace, size_t signal);
ST_API void st_trace_cursor_free(st_trace_cursor *cursor);

/* False after the last change. */
ST_API bool st_trace_cursor_next(st_change *out, st_trace_cursor *cursor);

/* The next changes, up to `capacity` of them, for hosts whose calls are dear. Returns how many. */
ST_API size_t st_trace_cursor_read(st_change *out, size_t capacity, st_trace_cursor *cursor);

/* Files */

/* The formats of a trace on disk. */
typedef enum st_trace_format { ST_TRACE_CSV, ST_TRACE_JSON, ST_TRACE_VCD } st_trace_format;

/* By extension: .csv, .json or .vcd. Any other is ST_ERROR_ARGUMENT. */
ST_API st_status st_trace_format_of(st_trace_format *out, const char *path, st_error *error);

/* The format follows the extension. The file is replaced whole or not at all. */
ST_API st_status st_trace_write(const st_trace *trace, const char *path, st_error *error);

/* The format follows the extension. `cycle` matters only to a CSV file whose rows are scans rather
 * than times; if it is 0, such a file is ST_ERROR_ARGUMENT. Release *out with st_trace_free(). */
ST_API st_status st_trace_read(st_trace **out, const char *path, int64_t cycle, st_error *error);

/* Tables. A table is a CSV file as a person or a spreadsheet wrote it. Its cells stay text until
 * the caller says which kind it wants. Messages start with the file and line. */

/* The columns and rows of one file, which count from 0. */
typedef struct st_table st_table;

/* Release with st_table_free(). A table has at least one column and one row. */
ST_API st_status st_table_read(st_table **out, const char *path, st_error *error);
ST_API void st_table_free(st_table *table);

/* The time or scan column is not counted, nor are the header, titles and blank rows. */
ST_API size_t st_table_column_count(const st_table *table);
ST_API size_t st_table_row_count(const st_table *table);
ST_API const char *st_table_column_name(const st_table *table, size_t column);

/* Lines count from 1. */
ST_API size_t st_table_header_line(const st_table *table);
ST_API size_t st_table_row_line(const st_table *table, size_t row);

/* When the row takes effect. Times do not decrease, and need not be multiples of `cycle`, which
 * turns scan numbers into times. A time past INT64_MAX is INT64_MAX. */
ST_API int64_t st_table_row_time(const st_table *table, size_t row, int64_t cycle);

/* The cell as written, in UTF-8, or NULL for a blank one, which means "unchanged". */
ST_API const char *st_table_cell(const st_table *table, size_t row, size_t column);

/* The cell as st_value_parse() reads it, given the table's decimal mark and any unit in the
 * column's header. A blank cell is NONE. The value is borrowed until the next call. */
ST_API st_status st_table_value(st_value *out, st_table *table, size_t row, size_t column,
                                st_value_kind kind, st_error *error);

ST_END_DECLS

#endif
