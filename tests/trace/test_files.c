/* Traces in memory and in files: round trips, stored fixtures, other tools' files and damage. */
#include <glob.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <unistd.h>

#include "support.h"

static const char *const paths[] = {"t.csv", "t.json", "t.vcd"};
static const char *const fixtures[] = {FIXTURES "/version1.csv", FIXTURES "/version1.json",
                                       FIXTURES "/version1.vcd"};

static st_status append(st_trace *trace, size_t signal, int64_t time, int64_t integer)
{
    return st_trace_append(trace, signal, time * MS,
                           &(st_value){.kind = ST_VALUE_INT, .integer = integer});
}

static void assert_reads_as(const char *path, const char *expected)
{
    st_trace *trace = read_trace(path);
    const char *found = dump_trace(trace);
    ck_assert_msg(strcmp(found, expected) == 0, "%s gave\n%.1500s\nand not\n%.1500s", path, found,
                  expected);
    st_trace_free(trace);
}

START_TEST(only_changes_are_kept)
{
    st_trace *trace = NULL;
    st_trace_new(&trace, MS);
    st_trace_add_signal(NULL, trace, "n", ST_VALUE_INT, NULL);
    static const int64_t appended[][2] = {{0, 9}, {0, 1}, {1, 1},  {2, 2},
                                          {2, 1}, {3, 5}, {3, -7}, {4, -7}};
    for (size_t i = 0; i < COUNT_OF(appended); i++)
        ck_assert_int_eq(append(trace, 0, appended[i][0], appended[i][1]), ST_OK);
    ck_assert_int_eq(append(trace, 0, 3, 0), ST_ERROR_ARGUMENT);
    ck_assert_int_eq(append(trace, 1, 9, 0), ST_ERROR_ARGUMENT);
    ck_assert_int_eq(st_trace_append(trace, 0, 9 * MS, &(st_value){.kind = ST_VALUE_BOOL}),
                     ST_ERROR_ARGUMENT);
    ck_assert_int_eq(st_trace_add_signal(NULL, trace, "N", ST_VALUE_INT, NULL), ST_ERROR_ARGUMENT);
    ck_assert_str_eq(dump_trace(trace), "cycle 1ms end 4ms\nn INT 0ms=1 3ms=-7");
    ck_assert_uint_eq(st_trace_change_count(trace, 0), 2);
    st_trace_free(trace);
}
END_TEST

START_TEST(the_cursor_merges_in_order)
{
    uint64_t seed = 1;
    st_trace *trace = random_trace(&seed);
    size_t left = 0;
    for (size_t i = 0; i < st_trace_signal_count(trace); i++)
        left += st_trace_change_count(trace, i);
    st_trace_cursor *cursor = NULL;
    st_trace_cursor_new(&cursor, trace, ST_ALL_SIGNALS);
    for (st_change change, last = {.time = -1}; st_trace_cursor_next(&change, cursor); left--) {
        ck_assert(change.time > last.time ||
                  (change.time == last.time && change.signal > last.signal));
        last = change;
    }
    ck_assert_uint_eq(left, 0);
    st_trace_cursor_free(cursor);
    st_trace_free(trace);
}
END_TEST

START_TEST(the_cursor_reads_in_batches_of_any_size)
{
    enum { MOST = 7 };
    uint64_t seed = 1;
    st_trace *trace = random_trace(&seed);
    for (size_t capacity = 1; capacity <= MOST; capacity++) {
        st_trace_cursor *single = NULL;
        st_trace_cursor *batched = NULL;
        st_change batch[MOST];
        st_change one;
        st_trace_cursor_new(&single, trace, ST_ALL_SIGNALS);
        st_trace_cursor_new(&batched, trace, ST_ALL_SIGNALS);
        ck_assert_uint_eq(st_trace_cursor_read(NULL, 0, batched), 0);
        for (size_t count = capacity; count == capacity;) {
            count = st_trace_cursor_read(batch, capacity, batched);
            for (size_t i = 0; i < count; i++) {
                char wanted[256];
                char found[256];
                ck_assert(st_trace_cursor_next(&one, single));
                ck_assert(batch[i].time == one.time && batch[i].signal == one.signal);
                st_value_format(wanted, sizeof wanted, &one.value, ST_STYLE_LITERAL);
                st_value_format(found, sizeof found, &batch[i].value, ST_STYLE_LITERAL);
                ck_assert_str_eq(found, wanted);
            }
        }
        ck_assert(!st_trace_cursor_next(&one, single));
        ck_assert_uint_eq(st_trace_cursor_read(batch, capacity, batched), 0);
        st_trace_cursor_free(single);
        st_trace_cursor_free(batched);
    }
    st_trace_free(trace);
}
END_TEST

START_TEST(random_traces_read_back_whole)
{
    uint64_t seed = 2;
    for (int i = 0; i < 200; i++) {
        st_trace *trace = random_trace(&seed);
        ck_assert_int_eq(st_trace_write(trace, paths[_i], NULL), ST_OK);
        char *expected = strdup(dump_trace(trace));
        assert_reads_as(paths[_i], expected);
        free(expected);

        st_trace *back = read_trace(paths[_i]);
        st_comparison *result = NULL;
        ck_assert_int_eq(st_trace_compare(&result, trace, back, NULL, NULL), ST_OK);
        ck_assert(result->equal);
        st_comparison_free(result);
        st_trace_free(back);
        st_trace_free(trace);
    }
}
END_TEST

START_TEST(an_empty_trace_reads_back)
{
    st_trace *trace = NULL;
    st_trace_new(&trace, MS);
    st_trace_set_end(trace, 5 * MS);
    st_trace_write(trace, paths[_i], NULL);
    assert_reads_as(paths[_i], "cycle 1ms end 5ms");
    st_trace_add_signal(NULL, trace, "b", ST_VALUE_BOOL, NULL);
    st_trace_write(trace, paths[_i], NULL);
    assert_reads_as(paths[_i], "cycle 1ms end 5ms\nb BOOL");
    st_trace_free(trace);
}
END_TEST

/* Never regenerate these files: they stand for what users have stored. */
START_TEST(version_1_still_opens)
{
    assert_reads_as(fixtures[_i], "cycle 10ms end 50ms\n"
                                  "run BOOL 0ms=FALSE 10ms=TRUE\n"
                                  "line.pump[2].t.ET TIME 0ms=T#0ms 20ms=T#1s500ms\n"
                                  "line.grid[1,2] INT 0ms=-9223372036854775808 40ms=7\n"
                                  "hash UINT 0ms=18446744073709551615\n"
                                  "level REAL 0ms=0.1 10ms=NaN 20ms=-Inf\n"
                                  "\"flow rate\" LREAL 10ms=1.0E+200 30ms=?\n"
                                  "stamp LDT 0ms=LDT#2554-07-21-23:34:33.709551615\n"
                                  "note TEXT 0ms='' 30ms='=1+1; \"ä\",$L$00'\n"
                                  "state ENUM 0ms=IDLE(0) 10ms=BUSY(5) 20ms=9(9)");
}
END_TEST

START_TEST(no_csv_cell_starts_a_formula)
{
    uint64_t seed = 3;
    for (int i = 0; i < 100; i++) {
        st_trace *trace = random_trace(&seed);
        st_trace_write(trace, "t.csv", NULL);
        st_trace_free(trace);
        const char *text = read_file("t.csv");
        ck_assert_ptr_null(strpbrk(text, ";\t\r"));
        bool quoted = false;
        for (const char *at = text; *at; at++) {
            quoted ^= *at == '"';
            const char *cell = at + 1 + (*at == ',' && at[1] == '"');
            if (quoted || *at != ',' || !strchr("=+-@", *cell))
                continue;
            bool is_number = strspn(cell, "-+.E0123456789") == strcspn(cell, ",");
            if (*cell != '-' || !(is_number || strncmp(cell, "-Inf,", 5) == 0))
                ck_abort_msg("a cell starts with %.20s", cell);
        }
    }
}
END_TEST

/* GTKWave stops at the first byte that is not ASCII, and drops an index that has no range. */
START_TEST(vcd_suits_gtkwave)
{
    st_trace *trace = read_trace(write_file("f.csv", "größe[1],s[1]\n1.5,ä\n"));
    st_trace_write(trace, "t.vcd", NULL);
    st_trace_free(trace);
    const char *text = read_file("t.vcd");
    assert_contains(text, " gr%C3%B6%C3%9Fe[1] [63:0] $end");
    assert_contains(text, " s[1] [0:0] $end");
    while (*text)
        ck_assert_uint_lt((uint8_t)*text++, 0x80);
}
END_TEST

/* A file's name, its text and its trace. */
static const char *const foreign[][3] = {
    {"f.csv", "time_s;on;n;x;ET (ms);who\n0;1;1;1;0;a\n0,5;FALSE;2;2,5;20;7\n",
     "cycle 0ms end 500ms\non BOOL 0ms=TRUE 500ms=FALSE\nn INT 0ms=1 500ms=2\n"
     "x LREAL 0ms=1.0 500ms=2.5\nET TIME 0ms=T#0ms 500ms=T#20ms\nwho TEXT 0ms='a' 500ms='7'"},
    {"f.csv", "n\n1\n1\n2\n", "cycle 10ms end 30ms\nn INT 0ms=1 20ms=2"},
    /* Ours, after a spreadsheet's user deleted one column and moved another. */
    {"f.csv", "time_ms;#libst-trace=1 cycle=1ms a:BOOL x:REAL;x\n0;;0,1\n2;;0,1\n",
     "cycle 1ms end 2ms\nx REAL 0ms=0.1"},
    {"f.VCD",
     "$date today $end\r\n$timescale\n\t100ps\n$end\n$scope module tb $end\n"
     "$var wire 1 ! clk $end $var wire 1 $ CLK $end\n$var reg 8 # data [7:0] $end\n"
     "$scope module dut $end\n$var wire 1 ! clk $end\n$var integer 4 a n $end\n"
     "$var real 64 A x $end\n$var string 1 s s $end\n$var wire 72 w wide[71:0] $end\n"
     "$upscope $end\n$upscope $end\n$enddefinitions $end\n"
     "$dumpvars x! 0$ bxxxx # b1111 a r1e-3 A sa\\040b\\x21 s b0101 w $end\n"
     "#50\n1!\nB101 #\n$comment #9 $end\n#100 z! b1z # b111 a\n#150\n",
     "cycle 0ms end 15ns\nclk BOOL 5ns=TRUE 10ns=?\nCLK#2 BOOL 0ms=FALSE\ndata UINT 5ns=5 10ns=?\n"
     "dut.clk BOOL 5ns=TRUE 10ns=?\ndut.n INT 0ms=-1 10ns=7\ndut.x LREAL 0ms=0.001\n"
     "dut.s TEXT 0ms='a b!'\ndut.wide TEXT 0ms='101'"},
};

START_TEST(files_from_elsewhere_are_read)
{
    assert_reads_as(write_file(foreign[_i][0], foreign[_i][1]), foreign[_i][2]);
}
END_TEST

#define JSON_HEAD "{\"format\":\"libst-trace\",\"version\":1,\"cycle_ns\":1,\"end_ns\":9,"
#define JSON_INT(times, values)                                                   \
    JSON_HEAD "\"signals\":[{\"name\":\"n\",\"kind\":\"INT\",\"times_ns\":" times \
              ",\"values\":" values "}]}"
#define VCD_HEAD "$var wire 1 ! b $end\n$enddefinitions $end\n"

/* A file's name, its text and a part of its message. */
static const char *const bad[][3] = {
    {"b.txt", "", "must end in .csv, .json or .vcd"},
    {"b.csv", "time_ms,n,#libst-trace=2\n0,1\n", "format version 2"},
    {"b.csv", "time_ms,n,#libst-trace=1 n:INT\n0,1\n1,x\n", "b.csv:3: n: 'x' is not an integer"},
    {"b.csv", "time_ms,e,#libst-trace=1 e:ENUM A=1\n0,B\n", "'B' is not among the values"},
    {"b.csv", "time_ms,n,#libst-trace=1 n:SHORT\n0,1\n", "'SHORT' is not a kind"},
    {"b.json", "", "b.json: the file is empty"},
    {"b.vcd", "\n", "b.vcd: the file is empty"},
    {"b.vcd", "$scope modu", "b.vcd:1: this section has no $end"},
    {"b.json", "{", "b.json:1: this is not valid JSON"},
    {"b.json", "{\n}\nx", "b.json:3: this is not valid JSON"},
    {"b.json", "[1]", "not a libst trace"},
    {"b.json", "{\"format\":\"libst-trace\",\"version\":2}", "format version 2"},
    {"b.json", JSON_INT("[0,1]", "[1]"), "not as many times as values"},
    {"b.json", JSON_INT("[1,0]", "[1,2]"), "go backwards"},
    {"b.json", JSON_INT("[-1]", "[1]"), "\"times_ns\" holds"},
    {"b.json", JSON_INT("[0]", "[1.5]"), "not of its kind"},
    {"b.json", JSON_INT("[0]", "[1e18]"), "not of its kind"},
    {"b.vcd", "hello", "not a VCD file"},
    {"b.vcd", "$comment libst-trace=2 $end", "format version 2"},
    {"b.vcd", "\n$var wire 1\n", "b.vcd:2: this section has no $end"},
    {"b.vcd", "$timescale 1 week $end", "time scale"},
    {"b.vcd", VCD_HEAD "#0\n1?\n", "b.vcd:4: no variable has the identifier '?'"},
    {"b.vcd", VCD_HEAD "#5\n#4\n", "b.vcd:4: the time #4 is earlier"},
    {"b.vcd", VCD_HEAD "b10 !\n", "do not fit 'b'"},
};

START_TEST(bad_files_name_the_cause)
{
    st_trace *trace = NULL;
    st_error error;
    ck_assert_int_ne(st_trace_read(&trace, write_file(bad[_i][0], bad[_i][1]), 0, &error), ST_OK);
    ck_assert_ptr_null(trace);
    assert_contains(error.message, bad[_i][2]);
}
END_TEST

START_TEST(a_huge_file_is_refused)
{
    st_trace *trace = NULL;
    ck_assert_int_eq(truncate(write_file("huge.vcd", ""), (off_t)1 << 31), 0);
    ck_assert_int_eq(st_trace_read(&trace, "huge.vcd", 0, NULL), ST_ERROR_LIMIT);
}
END_TEST

static bool reads_equal_to(const st_trace *whole, const char *path)
{
    st_trace *trace = NULL;
    st_comparison *result = NULL;
    st_status status = st_trace_read(&trace, path, MS, NULL);
    ck_assert(status == ST_OK || status == ST_ERROR_FORMAT);
    bool equal = trace && !st_trace_compare(&result, whole, trace, NULL, NULL) && result->equal;
    st_comparison_free(result);
    st_trace_free(trace);
    return equal;
}

START_TEST(a_file_cut_short_is_never_equal)
{
    st_trace *whole = read_trace(fixtures[_i]);
    char *text = strdup(read_file(fixtures[_i]));
    text[strlen(text) - 1] = '\0';
    /* A CSV file's last row says nothing new after its time. */
    size_t needed =
        _i == ST_TRACE_CSV ? (size_t)(strrchr(text, '\n') + 2 - text) : strlen(text) - 1;
    for (size_t length = needed + 1; length-- > 0;) {
        text[length] = '\0';
        ck_assert_msg(!reads_equal_to(whole, write_file(paths[_i], text)), "at %zu", length);
    }
    free(text);
    st_trace_free(whole);
}
END_TEST

START_TEST(damaged_files_are_read_or_refused)
{
    static const char damage[] = "\"',;.:=$#%\\[]{} \n\t-09abrsx?\xC3";
    uint64_t seed = 4;
    st_trace *whole = read_trace(fixtures[_i]);
    int noticed = 0;
    for (int i = 0; i < 1000; i++) {
        char *text = strdup(read_file(fixtures[_i]));
        for (int count = 0; count < 2; count++)
            text[random_below(&seed, strlen(text))] = damage[random_below(&seed, strlen(damage))];
        noticed += !reads_equal_to(whole, write_file(paths[_i], text));
        free(text);
    }
    ck_assert_int_gt(noticed, 500);
    st_trace_free(whole);
}
END_TEST

START_TEST(a_failed_write_keeps_the_old_file)
{
    st_trace *trace = read_trace(fixtures[0]);
    write_file(paths[_i], "old");
    struct rlimit usual;
    getrlimit(RLIMIT_FSIZE, &usual);
    setrlimit(RLIMIT_FSIZE, &(struct rlimit){100, usual.rlim_max});
    st_error error;
    st_status status = st_trace_write(trace, paths[_i], &error);
    setrlimit(RLIMIT_FSIZE, &usual);

    ck_assert_int_eq(status, ST_ERROR_IO);
    assert_contains(error.message, "cannot write it: File too large");
    ck_assert_str_eq(read_file(paths[_i]), "old");
    glob_t drafts;
    ck_assert_int_eq(glob(".*.tmp", 0, NULL, &drafts), GLOB_NOMATCH);
    ck_assert_int_eq(st_trace_write(trace, "no/folder.csv", NULL), ST_ERROR_IO);
    st_trace_free(trace);
}
END_TEST

START_TEST(replacing_keeps_links_and_modes)
{
    st_trace *trace = read_trace(fixtures[0]);
    ck_assert(chmod(write_file("real.csv", "old"), 0640) == 0 && !symlink("real.csv", "link.csv"));
    ck_assert_int_eq(st_trace_write(trace, "link.csv", NULL), ST_OK);
    struct stat facts;
    ck_assert(lstat("link.csv", &facts) == 0 && S_ISLNK(facts.st_mode));
    ck_assert(stat("real.csv", &facts) == 0 && (facts.st_mode & ACCESSPERMS) == 0640);
    assert_contains(read_file("real.csv"), "time_ms,run,");
    st_trace_free(trace);
}
END_TEST

Suite *test_suite(void)
{
    TCase *cases = NULL;
    Suite *suite = suite_in_folder(&cases, "trace files");
    tcase_add_test(cases, only_changes_are_kept);
    tcase_add_test(cases, the_cursor_merges_in_order);
    tcase_add_test(cases, the_cursor_reads_in_batches_of_any_size);
    tcase_add_loop_test(cases, random_traces_read_back_whole, 0, COUNT_OF(paths));
    tcase_add_loop_test(cases, an_empty_trace_reads_back, 0, COUNT_OF(paths));
    tcase_add_loop_test(cases, version_1_still_opens, 0, COUNT_OF(paths));
    tcase_add_test(cases, vcd_suits_gtkwave);
    tcase_add_test(cases, no_csv_cell_starts_a_formula);
    tcase_add_loop_test(cases, files_from_elsewhere_are_read, 0, COUNT_OF(foreign));
    tcase_add_loop_test(cases, bad_files_name_the_cause, 0, COUNT_OF(bad));
    tcase_add_loop_test(cases, a_file_cut_short_is_never_equal, 0, COUNT_OF(paths));
    tcase_add_loop_test(cases, damaged_files_are_read_or_refused, 0, COUNT_OF(paths));
    tcase_add_loop_test(cases, a_failed_write_keeps_the_old_file, 0, COUNT_OF(paths));
    tcase_add_test(cases, a_huge_file_is_refused);
    tcase_add_test(cases, replacing_keeps_links_and_modes);
    return suite;
}
