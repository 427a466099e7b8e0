/* Completion, signatures and renaming. A '|' in a text marks the place. */
#include <stdio.h>
#include <stdlib.h>

#include <libst/assist.h>

#include "helpers.h"

static const char library[] =
    "TYPE Mode : (Idle, Busy); Point : STRUCT x : INT; END_STRUCT END_TYPE\n"
    "INTERFACE Runs METHOD Go VAR_INPUT speed : INT; END_VAR END_METHOD END_INTERFACE\n"
    "FUNCTION_BLOCK Motor IMPLEMENTS Runs VAR_INPUT on : BOOL; END_VAR\n"
    "VAR_OUTPUT place : Point; END_VAR VAR_TEMP scratch : INT; END_VAR\n"
    "METHOD Go VAR_INPUT speed : INT; END_VAR place.x := speed; END_METHOD\n"
    "METHOD PRIVATE Guard END_METHOD END_FUNCTION_BLOCK\n"
    "FUNCTION Sum : INT VAR_INPUT a, b : INT; END_VAR Sum := a + b + zoom; END_FUNCTION\n"
    "VAR_GLOBAL zoom : INT; END_VAR\n";

#define HEAD "PROGRAM main VAR m : ARRAY[1..2] OF Motor; t : TON; zone : INT; END_VAR\n"

static const struct {
    const char *name, *before, *after;
} forms[] = {
    {"main.st", HEAD, "\nEND_PROGRAM"},
    {"main.st", HEAD "IF t.Q THEN ", "\nzone := 1; END_IF; END_PROGRAM"},
    {"main.TcPOU",
     "<TcPlcObject><POU Name=\"main\"><Declaration><![CDATA[" HEAD
     "]]></Declaration><Implementation><ST><![CDATA[",
     "]]></ST></Implementation></POU></TcPlcObject>"},
};

static st_project *project;
static st_index *view;
static uint32_t offset;

static void tear_down(void)
{
    st_index_free(view);
    st_project_free(project);
    view = NULL;
    project = NULL;
}

static void open_with(int form, const char *statement)
{
    char text[1000];
    int marked = (int)strcspn(statement, "|");
    (void)snprintf(text, sizeof text, "%s%.*s%s%s", forms[form].before, marked, statement,
                   statement + marked + 1, forms[form].after);
    offset = (uint32_t)strlen(forms[form].before) + (uint32_t)marked;
    tear_down();
    project = new_project(ST_DIALECT_AUTO);
    set_source(project, forms[form].name, text);
    set_source(project, "library.st", library);
    ck_assert_int_eq(st_index_new(&view, project, NULL), ST_OK);
}

static void assert_completes(const char *row, const char *wanted)
{
    st_completions found;
    char names[1000] = "";
    ck_assert_int_eq(st_index_complete(&found, view, 0, offset, NULL), ST_OK);
    for (size_t j = 0; j < found.count && j < 10; j++)
        stpcpy(stpcpy(strchr(names, 0), found.items[j].name), " ");
    ck_assert_msg(!strcmp(names, wanted), "%s gives '%s'", row, names);
}

START_TEST(completions)
{
    static const char *const rows[][2] = {
        {"m[zone + 1].|", "Go on place "},
        {"zone := m[1].place.|", "x "},
        {"m[1].P|lace", "place "},
        {"IF Mode.B|", "Busy "},
        {"zone := zo|", "zone zoom "},
        {"t(IN := TRUE, PT|", "PT "},
        {"t(PT := T#1s, PT|", ""},
        {"zone := Bus|", "Busy "},
        {"zone := SQR|", "SQRT "},
        {"(* zo| *)", ""},
        {"zone := 1; whi|", "WHILE "},
        {"m[1].whi|", ""},
        {"(* whi| *)", ""},
        {"zone := 1.|", ""},
        {"nothing.|", ""},
    };
    for (int i = 0; i < COUNT(rows); i++) {
        open_with(_i, rows[i][0]);
        assert_completes(rows[i][0], rows[i][1]);
    }
}
END_TEST

START_TEST(completions_in_a_method)
{
    static const char *const rows[][2] = {
        {"VAR_INST zest : INT; END_VAR ze|", "zest "},
        {"VAR n : Motor := (on := TRUE, pla|); END_VAR", "place "},
        {"VAR n : Motor := (place := (x := 1), pla|); END_VAR", ""},
        {"VAR n : Outer := (on := TRUE, inner := (pla|)); END_VAR", "place "},
        {"VAR n : Motor := (pla|\nEND_VAR", "place "},
        {"VAR n : ARRAY[1..2] OF Motor := [(on := TRUE), (pla|)]; END_VAR", "place "},
        {"VAR n : Outer := (inner := (place := (x := 1), scr|)); END_VAR", ""},
        {"VAR n : Built(gai|n := 1); END_VAR", "gain "},
        {"VAR built : Built(gai|\nEND_VAR", "gain "},
        {"VAR n : Built(bIni|); END_VAR", ""},
        {"VAR n : Built(gain := 1) := (pla|); END_VAR", "plan "},
        {"VAR p : POINTER TO Built; END_VAR p := __NEW(Built(gai|", "gain "},
        {"VAR built : Built; END_VAR CASE zoom OF 1: built(pla|", "plan "},
        {"VAR n : Motor; a : ARRAY[1..2, 1..2] OF INT; END_VAR n(on := a[1, pla|", ""},
        {"zoom := Mode#B|", "Busy "},
        {"zoom := Mode#|", "Idle Busy "},
        {"zoom := Tc2_Standard.INSE|", "INSERT INSERT2 "},
        {"xo|", "XOR "},
        {"VAR n : Motor; := (pla|); END_VAR", ""},
    };
    char text[700];
    (void)snprintf(text, sizeof text, "END_PROGRAM FUNCTION_BLOCK B METHOD M %s %s", rows[_i][0],
                   "END_METHOD END_FUNCTION_BLOCK TYPE Outer : STRUCT on : BOOL; inner : Motor; "
                   "END_STRUCT END_TYPE FUNCTION_BLOCK Built VAR_INPUT plan : INT; END_VAR "
                   "METHOD FB_init VAR_INPUT bInitRetains, bInCopyCode : BOOL; gain : INT; END_VAR "
                   "END_METHOD END_FUNCTION_BLOCK PROGRAM other");
    open_with(0, text);
    assert_completes(rows[_i][0], rows[_i][1]);
}
END_TEST

START_TEST(signatures)
{
    static const char *const rows[][2] = {
        {"zone := Sum(|", "Sum.a"},
        {"zone := Sum(Sum(1, 2), (3 + |", "Sum.b"},
        {"zone := Sum(b := m[zone|", "Sum.b"},
        {"m[1].Go(|)", "Motor.Go.speed"},
        {"t(IN := TRUE, Q => |", "TON.Q"},
        {"zone := Sum(1, 2) + |", ""},
    };
    for (int i = 0; i < COUNT(rows); i++) {
        st_signature found;
        open_with(_i, rows[i][0]);
        ck_assert_int_eq(st_index_signature(&found, view, 0, offset, NULL), ST_OK);
        ck_assert_str_eq(found.active == SIZE_MAX ? "" : found.parameters.items[found.active]->path,
                         rows[i][1]);
    }
}
END_TEST

static size_t rename_count(const char *path, const char *name, const char *complaint)
{
    const st_symbol *symbol = NULL;
    st_spans spans;
    st_error error = {0};
    ck_assert_int_eq(st_index_find(&symbol, view, path, NULL), ST_OK);
    st_status status = st_index_rename(&spans, view, symbol, name, &error);
    ck_assert_msg(complaint ? strstr(error.message, complaint) != NULL : status == ST_OK,
                  "%s to %s: %s", path, name, error.message);
    return spans.count;
}

START_TEST(renaming)
{
    open_with(_i, "m[1].Go(speed := Sum(zone, zoom));|");
    ck_assert_uint_eq(rename_count("Motor.Go", "Start", NULL), 3);
    ck_assert_uint_eq(rename_count("Runs.Go.speed", "rpm", NULL), 4);
    ck_assert_uint_eq(rename_count("Sum", "Total", NULL), 3);
    ck_assert_uint_eq(rename_count("main", "Line", NULL), 1 + (_i == 2));
    rename_count("zone", "zoom", "would change what a name means");
    rename_count("zone", "t", "would cause an error");
    rename_count("zone", "IF", "would cause an error");
    rename_count("zone", "a b", "is not a name");
}
END_TEST

static void add_and_index(const char *name, const char *text)
{
    st_index_free(view);
    set_source(project, name, text);
    ck_assert_int_eq(st_index_new(&view, project, NULL), ST_OK);
}

START_TEST(names_that_count_outside_the_code)
{
    open_with(0, "zone := library.zoom + Plant.rate;|");
    add_and_index("Plant.TcGVL",
                  "<TcPlcObject><GVL Name=\"Plant\"><Declaration>"
                  "VAR_GLOBAL rate : INT; END_VAR</Declaration></GVL></TcPlcObject>");
    add_and_index(
        "Cycle.TcTTO",
        "<TcPlcObject><Task Name=\"Cycle\"><CycleTime>1000</CycleTime>"
        "<Priority>1</Priority><PouCall><Name>main</Name></PouCall></Task></TcPlcObject>");
    add_and_index("more.st",
                  "FUNCTION_BLOCK Tank METHOD FB_exit\n"
                  "VAR_INPUT bInCopyCode : BOOL; END_VAR END_METHOD END_FUNCTION_BLOCK\n"
                  "FUNCTION CheckDivDInt : DINT VAR_INPUT d : DINT; END_VAR END_FUNCTION");
    const st_diag *diag = st_project_diag(project, 0);
    ck_assert_msg(!diag, "%s", diag ? diag->message : "");
    ck_assert_uint_eq(rename_count("main", "Line", NULL), 2);
    ck_assert_uint_eq(rename_count("Plant", "Site", NULL), 2);
    rename_count("library", "Site", "named after its file");
    rename_count("Tank.FB_exit", "Leave", "because of its name");
    rename_count("CheckDivDInt", "Guarded", "because of its name");
    rename_count("Motor.Guard", "FB_reinit", "would change what a name means");
}
END_TEST

START_TEST(one_error_does_not_pay_for_another)
{
    open_with(0, "zone := size;|");
    add_and_index("more.st", "VAR_GLOBAL title : STRING; END_VAR");
    rename_count("title", "size", "would cause an error");
}
END_TEST

START_TEST(keywords_follow_the_dialect)
{
    st_completions found;
    project = new_project(_i ? ST_DIALECT_CODESYS : ST_DIALECT_IEC);
    add_and_index("new.st", "and_");
    ck_assert_int_eq(st_index_complete(&found, view, 0, 4, NULL), ST_OK);
    ck_assert_uint_eq(found.count, _i);
}
END_TEST

START_TEST(a_built_in_block_has_its_source)
{
    const st_reference *found = NULL;
    const char *text = NULL;
    uint32_t at = 0;
    st_spans spans;
    open_with(0, "t(|PT := T#1s);");
    ck_assert_int_eq(st_index_at(&found, view, 0, offset, NULL), ST_OK);
    ck_assert_int_eq(st_index_built_in_source(&text, &at, view, found->symbol, NULL), ST_OK);
    ck_assert_mem_eq(text + at, "PT :", 4);
    ck_assert_int_eq(st_index_built_in_source(&text, &at, view, found->symbol->parent, NULL),
                     ST_OK);
    ck_assert_mem_eq(text + at, "TON", 3);
    ck_assert_int_eq(st_index_rename(&spans, view, found->symbol, "x", NULL), ST_ERROR_ARGUMENT);
}
END_TEST

START_TEST(a_transition_is_renamed_once)
{
    open_with(0, "|");
    add_and_index("Fb.TcPOU",
                  "<TcPlcObject><POU Name=\"Fb\"><Declaration>FUNCTION_BLOCK Fb</Declaration>"
                  "<Transition Name=\"Ready\"><Implementation><ST>TRUE</ST></Implementation>"
                  "</Transition></POU></TcPlcObject>");
    ck_assert_uint_eq(rename_count("Fb.Ready", "Done", NULL), 1);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("assist");
    tcase_add_checked_fixture(tests, NULL, tear_down);
    tcase_add_loop_test(tests, completions, 0, COUNT(forms));
    tcase_add_loop_test(tests, signatures, 0, COUNT(forms));
    tcase_add_loop_test(tests, renaming, 0, COUNT(forms));
    tcase_add_test(tests, names_that_count_outside_the_code);
    tcase_add_loop_test(tests, keywords_follow_the_dialect, 0, 2);
    tcase_add_test(tests, one_error_does_not_pay_for_another);
    tcase_add_loop_test(tests, completions_in_a_method, 0, 19);
    tcase_add_test(tests, a_built_in_block_has_its_source);
    tcase_add_test(tests, a_transition_is_renamed_once);
    return suite_of(tests);
}
