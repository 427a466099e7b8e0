/* What a PATH brings into a project, and what it refuses. */
#include <stdio.h>
#include <sys/stat.h>
#include <unistd.h>

#include "helpers.h"

#define BYTES(literal) literal, sizeof(literal) - 1

static st_project *project;

static void set_up(void)
{
    enter_scratch_folder();
    project = new_project(ST_DIALECT_AUTO);
}

static void tear_down(void)
{
    st_project_free(project);
    leave_scratch_folder();
}

static void start_over(st_project_options options)
{
    st_project_free(project);
    ck_assert_int_eq(st_project_new(&project, &options, NULL), ST_OK);
}

static void add(const char *path)
{
    st_error error = {0};
    ck_assert_msg(st_project_add_path(project, path, &error) == ST_OK, "%s", error.message);
}

static void refuse(const char *path, st_status status, const char *part)
{
    size_t count = st_project_file_count(project);
    st_error error = {0};
    ck_assert_int_eq(st_project_add_path(project, path, &error), status);
    ck_assert_contains(error.message, part);
    ck_assert_int_eq(st_project_add_path(project, path, NULL), status);
    ck_assert_uint_eq(st_project_file_count(project), count);
}

static void expect_names(const char *expected)
{
    char names[1024] = "";
    char *end = names;
    const st_file *file = NULL;
    for (size_t i = 0; (file = st_project_file(project, i)); i++)
        end = stpcpy(stpcpy(end, i > 0 ? " " : ""), file->name);
    ck_assert_str_eq(names, expected);
}

static st_dialect dialect_of(size_t file)
{
    return st_project_file(project, file)->dialect;
}

START_TEST(a_folder_gives_its_sources_in_order)
{
    static const char *const paths[] = {
        "p/z.st",     "p/sub/b.SCL", "p/a.IecSt",   "p/sub/a.udt",  "p/sub/c.Db", "p/e.EXP",
        "p/notes.md", "p/st",        "p/.git/x.st", "p/a.st.bak",   "p/._z.st",   "p/.#z.st",
        "p/.dot.st",  "p/f.st/g.st", "p/ä ö.st",    "p/sub/t.json",
    };
    for (int i = 0; i < COUNT(paths); i++)
        write_text(paths[i], "");
    add("p/");
    expect_names("p/.dot.st p/a.IecSt p/e.EXP p/f.st/g.st p/sub/a.udt p/sub/b.SCL p/sub/c.Db "
                 "p/z.st p/ä ö.st");
    ck_assert_int_eq(dialect_of(1), ST_DIALECT_CODESYS);
    ck_assert_int_eq(dialect_of(5), ST_DIALECT_SCL);
}
END_TEST

START_TEST(a_named_file_or_dot_folder_is_taken_at_its_word)
{
    write_text("plain.txt", "x");
    write_text("bare", "y");
    write_text(".hidden/a.st", "z");
    add("plain.txt");
    add("bare");
    add(".hidden");
    expect_names("plain.txt bare .hidden/a.st");
    ck_assert_str_eq(st_project_file(project, 1)->text, "y");
}
END_TEST

START_TEST(shared_extensions_are_judged_by_content)
{
    write_text("export.TXT", "\r\n(* @NESTEDCOMMENTS := 'Yes' *)\r\n");
    write_text("readme.txt", "PROGRAM is a keyword");
    write_text("pom.xml", "<project xmlns=\"http://maven.apache.org/POM/4.0.0\"/>");
    write_bytes("store.db", BYTES("SQLite format 3\0\x10"));
    write_bytes("Thumbs.db", BYTES("\xD0\xCF\x11\xE0\xA1\xB1\x1A\xE1\0\0"));
    add(".");
    expect_names("export.TXT");
}
END_TEST

START_TEST(each_file_comes_once)
{
    write_text("p/a.st", "");
    write_text("p/sub/b.st", "");
    write_text("neighbour.st", "");
    write_text("elsewhere/c.st", "");
    ck_assert_int_eq(link("p/a.st", "p/hard.st"), 0);
    ck_assert_int_eq(symlink("a.st", "p/soft.st"), 0);
    ck_assert_int_eq(symlink("..", "p/sub/back"), 0);
    ck_assert_int_eq(symlink("..", "p/up"), 0);
    ck_assert_int_eq(symlink("self", "p/self"), 0);
    ck_assert_int_eq(symlink("../elsewhere", "p/vendor"), 0);
    ck_assert_int_eq(mkfifo("p/pipe.st", S_IRWXU), 0);
    add("p");
    add("./p/sub/../a.st");
    add("p");
    expect_names("p/a.st p/sub/b.st p/vendor/c.st");
}
END_TEST

START_TEST(a_file_that_was_replaced_on_disk_still_comes_once)
{
    write_text("a.st", "");
    add("a.st");
    write_text("saved", "");
    ck_assert_int_eq(rename("saved", "a.st"), 0);
    add("./a.st");
    expect_names("a.st");
}
END_TEST

/* The move does for certain what a file system does when it uses a freed inode again. */
START_TEST(a_file_with_the_inode_that_another_had_is_read)
{
    write_text("a.st", "");
    add("a.st");
    ck_assert_int_eq(rename("a.st", "b.st"), 0);
    if (_i)
        write_text("a.st", "");
    add("b.st");
    expect_names("a.st b.st");
}
END_TEST

START_TEST(a_source_in_memory_wins_over_the_disk)
{
    write_text("a.st", "saved");
    set_source(project, "a.st", "edited");
    add(".");
    expect_names("a.st");
    ck_assert_str_eq(st_project_file(project, 0)->text, "edited");

    ck_assert_int_eq(st_project_remove_source(project, "a.st", NULL), ST_OK);
    add(".");
    ck_assert_str_eq(st_project_file(project, 0)->text, "saved");
}
END_TEST

START_TEST(many_files_come_and_go)
{
    enum { FILES = 300 };
    char names[FILES][16];
    for (int i = 0; i < FILES; i++) {
        (void)snprintf(names[i], sizeof names[i], "%c%03d.st", i % 2 ? 'a' : 'A', i / 2);
        write_text(names[i], "");
    }
    add(".");
    for (int i = 0; i < FILES; i += 3)
        ck_assert_int_eq(st_project_remove_source(project, names[i], NULL), ST_OK);
    ck_assert_uint_eq(st_project_file_count(project), FILES - FILES / 3);
    add("./");
    ck_assert_uint_eq(st_project_file_count(project), FILES);
}
END_TEST

START_TEST(unreadable_paths_are_refused)
{
    refuse("missing.st", ST_ERROR_IO, "'missing.st': No such file");
    refuse("", ST_ERROR_IO, "No such file");
    refuse(".", ST_ERROR_NOT_FOUND, "no source files");
    ck_assert_int_eq(mkfifo("pipe.st", S_IRWXU), 0);
    refuse("pipe.st", ST_ERROR_IO, "nothing was written");
    ck_assert_int_eq(symlink("gone.st", "link.st"), 0);
    refuse(".", ST_ERROR_IO, "'link.st'");

    write_text("huge.st", "");
    ck_assert_int_eq(truncate("huge.st", ST_MAX_SOURCE_SIZE + 1), 0);
    refuse("huge.st", ST_ERROR_LIMIT, "64 MiB");
}
END_TEST

START_TEST(a_failure_leaves_the_project_as_it_was)
{
    write_text("first.st", "END_VAR");
    write_text("p/a.st", "");
    write_bytes("p/b.st", BYTES("\177ELF\0\0"));
    add("first.st");
    ck_assert_int_eq(st_project_check_syntax(project, NULL), ST_OK);
    const st_diag *diag = st_project_diag(project, 0);
    ck_assert_ptr_nonnull(diag);

    refuse("p", ST_ERROR_FORMAT, "'p/b.st'");
    ck_assert_ptr_eq(st_project_diag(project, 0), diag);
    add("p/a.st");
    expect_names("first.st p/a.st");
}
END_TEST

START_TEST(other_encodings_need_their_name)
{
    write_bytes("p/wide.st", BYTES("\xFF\xFE/\0/\0\xE4\0"));
    write_bytes("q/wide.txt", BYTES("(\0*\0 \0@\0P\0A\0T\0H\0"));
    write_bytes("cut.st", BYTES("\xFF\xFE/\0/"));
    refuse("p", ST_ERROR_FORMAT, "--encoding");
    refuse("q", ST_ERROR_FORMAT, "--encoding");

    start_over((st_project_options){.encoding = "UTF-16"});
    add("p");
    ck_assert_str_eq(st_project_file(project, 0)->text, "//ä");
    refuse("cut.st", ST_ERROR_FORMAT, "not valid UTF-16 at byte 4");

    st_project *none = NULL;
    st_error error;
    ck_assert_int_eq(st_project_new(&none, &(st_project_options){.encoding = "EBCDICK"}, &error),
                     ST_ERROR_ARGUMENT);
    ck_assert_contains(error.message, "EBCDICK");
}
END_TEST

START_TEST(a_project_file_sets_paths_and_settings)
{
    write_text("p/src/b.st", "\xC6");
    write_text("p/lib/a.st", "");
    write_text("p/old/c.st", "");
    write_text("p/stproject.json", "\xEF\xBB\xBF{\"paths\": [\"src\", \"lib\\\\a.st\"],\r\n"
                                   "\"dialect\": \"IEC\", \"pou\": \"Line\", \"cycle\": \"T#20ms\","
                                   "\"encoding\": \"CP1251\"}");
    add(_i == 0 ? "p" : "p/stproject.json");
    expect_names("p/src/b.st p/lib/a.st");
    ck_assert_str_eq(st_project_file(project, 0)->text, "Ж");
    ck_assert_int_eq(dialect_of(1), ST_DIALECT_IEC);
    ck_assert_str_eq(st_project_get_settings(project)->pou, "Line");
    ck_assert_int_eq(st_project_get_settings(project)->cycle, 20000000);
}
END_TEST

START_TEST(a_project_files_dialect_covers_its_own_files)
{
    write_text("p/a.st", "");
    write_text("p/stproject.json", "{\"dialect\": \"iec\", \"pou\": \"First\"}");
    write_text("q/b.st", "");
    write_text("q/stproject.json", "{\"pou\": \"Second\"}");
    add("p/a.st");
    add("p");
    add("q");
    ck_assert_int_eq(dialect_of(0), ST_DIALECT_IEC);
    ck_assert_int_eq(dialect_of(1), ST_DIALECT_CODESYS);
    ck_assert_str_eq(st_project_get_settings(project)->pou, "First");

    start_over((st_project_options){.dialect = ST_DIALECT_SCL});
    add("p");
    ck_assert_int_eq(dialect_of(0), ST_DIALECT_SCL);
}
END_TEST

static const struct {
    const char *json, *message;
} bad_manifests[] = {
    {"\n", "stproject.json: the file is empty"},
    {"{\n  \"pou\": main\n}", "stproject.json:2:10: not valid JSON"},
    {"{} {}", "stproject.json:1:4: not valid JSON"},
    {"[]", "expected a JSON object"},
    {"{\"dialetc\": \"iec\"}", "\"dialetc\": unknown key; did you mean \"dialect\"?"},
    {"{\"entry\": \"main\"}", "\"entry\": unknown key; the keys are"},
    {"{\"pou\": \"a\", \"POU\": \"b\"}", "\"POU\": the key is given twice"},
    {"{\"dialect\": \"pascal\"}", "\"dialect\": expected \"iec\""},
    {"{\"pou\": 1}", "\"pou\": expected"},
    {"{\"cycle\": 10}", "\"cycle\": expected a duration"},
    {"{\"cycle\": \"soon\"}", "\"cycle\": "},
    {"{\"cycle\": \"0ms\"}", "longer than zero"},
    {"{\"encoding\": \"none such\"}", "\"encoding\": unknown encoding"},
    {"{\"paths\": \"src\"}", "\"paths\": expected a list"},
    {"{\"paths\": []}", "\"paths\": expected a list"},
    {"{\"paths\": [\"a.st\", null]}", "\"paths\": item 2"},
    {"{\"paths\": [\"stproject.json\"]}", "cannot list another"},
};

START_TEST(a_bad_project_file_names_the_place)
{
    write_text("a.st", "");
    write_text("stproject.json", bad_manifests[_i].json);
    refuse(".", ST_ERROR_FORMAT, bad_manifests[_i].message);
}
END_TEST

START_TEST(a_missing_listed_path_names_the_project_file)
{
    write_text("a.st", "");
    write_text("stproject.json", "{\"paths\": [\".\", \"gone\"], \"pou\": \"x\"}");
    refuse(".", ST_ERROR_IO, "stproject.json: \"paths\": cannot read 'gone'");
    ck_assert_ptr_null(st_project_get_settings(project)->pou);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("paths");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_folder_gives_its_sources_in_order);
    tcase_add_test(tests, a_named_file_or_dot_folder_is_taken_at_its_word);
    tcase_add_test(tests, shared_extensions_are_judged_by_content);
    tcase_add_test(tests, each_file_comes_once);
    tcase_add_test(tests, a_file_that_was_replaced_on_disk_still_comes_once);
    tcase_add_loop_test(tests, a_file_with_the_inode_that_another_had_is_read, 0, 2);
    tcase_add_test(tests, a_source_in_memory_wins_over_the_disk);
    tcase_add_test(tests, many_files_come_and_go);
    tcase_add_test(tests, unreadable_paths_are_refused);
    tcase_add_test(tests, a_failure_leaves_the_project_as_it_was);
    tcase_add_test(tests, other_encodings_need_their_name);
    tcase_add_loop_test(tests, a_project_file_sets_paths_and_settings, 0, 2);
    tcase_add_test(tests, a_project_files_dialect_covers_its_own_files);
    tcase_add_loop_test(tests, a_bad_project_file_names_the_place, 0, COUNT(bad_manifests));
    tcase_add_test(tests, a_missing_listed_path_names_the_project_file);
    return suite_of(tests);
}
