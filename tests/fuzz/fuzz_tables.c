/* Traces, input tables and tag lists. A trace that is read must survive every format. */
#include <glib.h>
#include <zip.h>

#include "base/random.h"
#include "fuzz.h"

static void require_round_trip(const st_trace *trace, const char *path)
{
    st_trace *again = NULL;
    st_error error = {0};
    REQUIRE(st_trace_write(trace, path, &error) == ST_OK &&
                st_trace_read(&again, path, 0, &error) == ST_OK,
            "%s", error.message);
    REQUIRE(st_trace_end(again) == st_trace_end(trace) &&
                st_trace_cycle(again) == st_trace_cycle(trace) &&
                st_trace_signal_count(again) == st_trace_signal_count(trace),
            "%s has another end, cycle or number of signals", path);
    st_comparison *comparison = NULL;
    REQUIRE_OK(st_trace_compare(&comparison, trace, again, NULL, NULL));
    for (size_t i = 0; i < st_trace_signal_count(trace); i++) {
        const char *name = st_trace_signal_name(trace, i);
        st_difference difference = comparison->signals[i].difference;
        require_utf8(name);
        REQUIRE(st_trace_change_count(trace, i) == st_trace_change_count(again, i) &&
                    st_trace_signal_kind(trace, i) == st_trace_signal_kind(again, i) &&
                    (difference == ST_DIFFERENCE_NONE || difference == ST_DIFFERENCE_EMPTY),
                "'%s' is another signal in %s", name, path);
    }
    st_comparison_free(comparison);
    st_trace_free(again);
}

static void read_trace(const char *path, uint64_t *random)
{
    static const char *const copies[] = {"again.csv", "again.json", "again.vcd"};
    st_trace *trace = NULL;
    st_error error = {0};
    if (!accepted(st_trace_read(&trace, path, ST_DEFAULT_CYCLE, &error), &error))
        return;
    require_round_trip(trace, copies[random_below(random, G_N_ELEMENTS(copies))]);
    st_trace_free(trace);
}

static void read_table(const char *path, uint64_t *random)
{
    st_table *table = NULL;
    st_error error = {0};
    if (!accepted(st_table_read(&table, path, &error), &error))
        return;
    for (size_t row = 1; row < st_table_row_count(table); row++)
        REQUIRE(st_table_row_time(table, row - 1, ST_DEFAULT_CYCLE) <=
                    st_table_row_time(table, row, ST_DEFAULT_CYCLE),
                "time goes back");
    for (size_t column = 0; column < st_table_column_count(table); column++) {
        require_utf8(st_table_column_name(table, column));
        st_value_kind kind = random_below(random, ST_VALUE_ENUM + 1);
        for (size_t row = 0; row < st_table_row_count(table); row++) {
            st_value value;
            require_utf8(st_table_cell(table, row, column));
            accepted(st_table_value(&value, table, row, column, kind, &error), &error);
        }
    }
    st_table_free(table);
}

static void read_tags(const char *path)
{
    st_lint *lint = NULL;
    st_error error = {0};
    REQUIRE_OK(st_lint_new(&lint, NULL));
    const char *line = accepted(st_lint_add_tags(lint, path, &error), &error) ? "" : NULL;
    for (size_t i = 0; line; i++) {
        REQUIRE_OK(st_lint_declare_tag(&line, lint, i));
        require_utf8(line);
    }
    st_lint_free(lint);
}

/* A changed byte would seldom get past a ZIP's checksums, so the workbook is packed here. */
static void read_workbook(const struct input *input)
{
    zipFile zip = zipOpen("packed.xlsx", APPEND_STATUS_CREATE);
    for (const struct part *part = input->parts; part < input->parts + input->count; part++) {
        g_autoptr(GString) name = g_string_new(part->name);
        g_string_replace(name, "...", "/", 0);
        zipOpenNewFileInZip(zip, name->str, NULL, NULL, 0, NULL, 0, NULL, 0, 0);
        zipWriteInFileInZip(zip, part->text, part->length);
        zipCloseFileInZip(zip);
    }
    REQUIRE(zipClose(zip, NULL) == ZIP_OK, "cannot pack the workbook");
    read_tags("packed.xlsx");
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    struct input input;
    input_split(&input, data, size);
    const char *path = input.parts[0].name;
    if (input.count > 0 && input_write(&input)) {
        if (g_str_has_prefix(path, "xl...")) {
            read_workbook(&input);
        } else if (g_str_has_prefix(path, "tags.")) {
            read_tags(path);
        } else {
            read_trace(path, &input.random);
            if (g_str_has_suffix(path, ".csv"))
                read_table(path, &input.random);
        }
    }
    input_free(&input);
    return 0;
}
