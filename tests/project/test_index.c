/* What only the index's API offers. tests/cli/test_index.py has the rest. */
#include <libst/index.h>

#include "helpers.h"

static const char source[] = "PROGRAM main VAR t : TON; n : INT; r : REAL; END_VAR\n"
                             "t(IN := n > 1); r := r * n;\n"
                             "END_PROGRAM\n";

static st_project *project;
static st_index *view;

static void set_up(void)
{
    project = new_project(ST_DIALECT_AUTO);
    set_source(project, "main.st", source);
    ck_assert_int_eq(st_index_new(&view, project, NULL), ST_OK);
}

static void tear_down(void)
{
    st_index_free(view);
    st_project_free(project);
}

static const st_reference *at(const char *text, uint32_t further)
{
    const st_reference *found = NULL;
    uint32_t offset = (uint32_t)(strstr(source, text) - source) + further;
    ck_assert_int_eq(st_index_at(&found, view, 0, offset, NULL), ST_OK);
    return found;
}

START_TEST(a_name_is_found_up_to_its_end)
{
    for (uint32_t i = 0; i <= 2; i++)
        ck_assert_str_eq(at("IN :=", i)->symbol->path, "TON.IN");
    ck_assert_ptr_null(at("IN :=", 3));
    ck_assert(!at("IN :=", 0)->symbol->in_source);
    ck_assert_ptr_eq(at("t(", 0)->symbol->type_symbol, at("TON", 0)->symbol);
    ck_assert_ptr_eq(at("n >", 0)->symbol, at("n : INT", 0)->symbol);
}
END_TEST

static st_walk note_type(const st_node *node, size_t depth, void *list)
{
    (void)depth;
    const char *type = NULL;
    ck_assert_int_eq(st_index_type_of(&type, view, 0, node, NULL), ST_OK);
    if (type)
        stpcpy(stpcpy(strchr(list, 0), type), " ");
    return st_node_get_kind(node) == ST_NODE_EVALUATE ? ST_WALK_SKIP : ST_WALK_CONTINUE;
}

START_TEST(expressions_have_their_own_types)
{
    const st_node *root = NULL;
    char types[200] = "";
    ck_assert_int_eq(st_index_tree(&root, view, 0, NULL), ST_OK);
    st_node_walk(root, note_type, types);
    /* The assignment, r, the product, r and n. */
    ck_assert_str_eq(types, "REAL REAL REAL REAL INT ");
}
END_TEST

START_TEST(an_outdated_index_refuses)
{
    st_symbols symbols;
    ck_assert_int_eq(st_index_symbols(&symbols, view, 1, NULL), ST_ERROR_ARGUMENT);
    ck_assert_int_eq(st_index_symbols(&symbols, view, 0, NULL), ST_OK);
    const st_symbol *first = symbols.items[0];
    set_source(project, "main.st", "PROGRAM other END_PROGRAM");
    ck_assert_int_eq(st_index_symbols(&symbols, view, 0, NULL), ST_ERROR_ARGUMENT);
    ck_assert_str_eq(first->name, "main");
}
END_TEST

START_TEST(a_path_has_each_namespace_once)
{
    static const char *const rows[][2] = {
        {"NAMESPACE A.B FUNCTION F END_FUNCTION END_NAMESPACE", "A.B.F"},
        {"NAMESPACE ; FUNCTION F END_FUNCTION END_NAMESPACE", "F"},
        {"NAMESPACE A NAMESPACE ; FUNCTION F END_FUNCTION END_NAMESPACE END_NAMESPACE", "A.F"},
    };
    const st_symbol *symbol = NULL;
    st_index_free(view);
    set_source(project, "main.st", rows[_i][0]);
    ck_assert_int_eq(st_index_new(&view, project, NULL), ST_OK);
    ck_assert_int_eq(st_index_find(&symbol, view, "F", NULL), ST_OK);
    ck_assert_str_eq(symbol->path, rows[_i][1]);
}
END_TEST

Suite *test_suite(void)
{
    TCase *tests = tcase_create("index");
    tcase_add_checked_fixture(tests, set_up, tear_down);
    tcase_add_test(tests, a_name_is_found_up_to_its_end);
    tcase_add_test(tests, expressions_have_their_own_types);
    tcase_add_test(tests, an_outdated_index_refuses);
    tcase_add_loop_test(tests, a_path_has_each_namespace_once, 0, 3);
    return suite_of(tests);
}
