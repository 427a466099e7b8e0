/* Edits through the API: what happens between preparing and writing one, and without memory. */
#include <string.h>

#include <libst/edit.h>

#include "allocations.h"
#include "base/read.h"
#include "scratch.h"
#include "suite.h"

#define OLD "FUNCTION F : INT VAR_INPUT a : INT; END_VAR F := 1; END_FUNCTION"
#define NEW "FUNCTION F : INT VAR_INPUT a : INT; END_VAR F := 2; END_FUNCTION"

static const char *const scope[] = {"F"};

static st_edit_request replacement(const char *text)
{
    return (st_edit_request){
        .action = ST_EDIT_REPLACE, .name = "F", .text = text, .scope = scope, .scope_count = 1};
}

static st_project *loaded(void)
{
    write_text("f.st", OLD);
    write_text("p.st", "PROGRAM P VAR n : INT; END_VAR n := F(1); END_PROGRAM");
    st_project *project = NULL;
    ck_assert_int_eq(st_project_new(&project, NULL, NULL), ST_OK);
    ck_assert_int_eq(st_project_add_path(project, ".", NULL), ST_OK);
    return project;
}

static st_edit *prepared(st_project *project, const char *text)
{
    st_edit_request request = replacement(text);
    st_edit *edit = NULL;
    ck_assert_int_eq(st_edit_prepare(&edit, project, &request, NULL), ST_OK);
    return edit;
}

static st_edit_refusal written(st_edit *edit)
{
    ck_assert_int_eq(st_edit_write(edit, NULL), ST_OK);
    st_edit_refusal refusal = st_edit_get_result(edit)->refusal;
    st_edit_free(edit);
    return refusal;
}

static void assert_on_disk(const char *text)
{
    struct bytes bytes;
    ck_assert_int_eq(read_path(&bytes, "f.st", ST_MAX_SOURCE_SIZE, NULL), ST_OK);
    ck_assert_str_eq(bytes.data, text);
    bytes_free(&bytes);
}

START_TEST(edits_follow_each_other_on_one_project)
{
    st_project *project = loaded();
    st_edit *first = prepared(project, NEW);
    st_edit *overtaken = prepared(project, "// late\n" OLD);
    ck_assert_str_eq(st_project_file(project, 0)->text, OLD);
    ck_assert_int_eq(written(first), ST_EDIT_ACCEPTED);
    ck_assert_str_eq(st_project_file(project, 0)->text, NEW);
    ck_assert_int_eq(written(overtaken), ST_EDIT_STALE);
    assert_on_disk(NEW);
    ck_assert_int_eq(written(prepared(project, OLD)), ST_EDIT_ACCEPTED);
    assert_on_disk(OLD);
    st_project_free(project);
}
END_TEST

START_TEST(a_file_that_changed_on_disk_is_left_alone)
{
    st_project *project = loaded();
    write_text("f.st", OLD " ");
    ck_assert_int_eq(written(prepared(project, NEW)), ST_EDIT_STALE);
    assert_on_disk(OLD " ");
    ck_assert_str_eq(st_project_file(project, 0)->text, OLD);
    st_project_free(project);
}
END_TEST

START_TEST(each_allocation_may_fail)
{
    st_edit_request request = replacement("FUNCTION F : SINT F := 1; END_FUNCTION");
    st_project *project = loaded();
    for (long allowed = 0;; allowed++) {
        st_edit *edit = NULL;
        allocations_left = allowed;
        st_status status = st_edit_prepare(&edit, project, &request, NULL);
        bool failed = allocations_left < 0;
        allocations_left = -1;
        if (status == ST_OK)
            ck_assert_int_eq(written(edit), ST_EDIT_BREAKS_USERS);
        else
            ck_assert_int_eq(status, ST_ERROR_MEMORY);
        if (!failed)
            break;
    }
    st_project_free(project);
}
END_TEST

START_TEST(a_block_that_is_not_closed_takes_no_variable)
{
    write_text("g.st", "VAR_GLOBAL a : INT;");
    st_project *project = loaded();
    st_edit_request request = {.action = ST_EDIT_ADD,
                               .name = "b",
                               .file = "./g.st",
                               .text = "b : INT;",
                               .scope = (const char *[]){"b"},
                               .scope_count = 1};
    st_edit *edit = NULL;
    ck_assert_int_eq(st_edit_prepare(&edit, project, &request, NULL), ST_OK);
    ck_assert_int_eq(st_edit_get_result(edit)->refusal, ST_EDIT_SYNTAX);
    st_edit_free(edit);
    st_project_free(project);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("edit");
    tcase_add_checked_fixture(tests, enter_scratch_folder, leave_scratch_folder);
    tcase_add_test(tests, edits_follow_each_other_on_one_project);
    tcase_add_test(tests, a_file_that_changed_on_disk_is_left_alone);
    tcase_add_test(tests, a_block_that_is_not_closed_takes_no_variable);
    tcase_add_test(tests, each_allocation_may_fail);
    Suite *suite = suite_create("edit");
    suite_add_tcase(suite, tests);
    return suite;
}
