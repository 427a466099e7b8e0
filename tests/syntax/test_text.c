/* Tokens, encodings, pragmas, pieces, and the calls that read a tree. */
#include <stdio.h>

#include "support.h"
#include "syntax/tree.h"

static void expect_text(st_text text, const char *expected)
{
    ck_assert_msg(text.length == strlen(expected) && !memcmp(text.bytes, expected, text.length),
                  "'%.*s' is not '%s'", (int)text.length, text.bytes, expected);
}

START_TEST(tokens_have_kinds)
{
    st_tree *tree = parse("PROGRAM step {p}\nTITLE = a b\nVAR set AT %I* : T; END_VAR // c\n"
                          "#set := w.1 + T#1s + 'x' + TRUE @; END_PROGRAM",
                          CODESYS);
    const st_token *tokens = NULL;
    size_t count = 0;
    ck_assert_int_eq(st_tree_tokens(&tokens, &count, tree), ST_OK);
    char listing[1000];
    FILE *out = fmemopen(listing, sizeof listing, "w");
    for (size_t i = 0; i < count; i++) {
        st_text text = st_tree_text(tree, tokens[i].span);
        (void)fprintf(out, "%.3s<%.*s>", st_token_kind_name(tokens[i].kind), (int)text.length,
                      text.bytes);
    }
    (void)fclose(out);
    ck_assert_str_eq(listing,
                     "KEY<PROGRAM>NAM<step>PRA<{p}>KEY<TITLE>TEX<= a b>KEY<VAR>NAM<set>KEY<AT>"
                     "ADD<%I*>SYM<:>NAM<T>SYM<;>KEY<END_VAR>COM<// c>NAM<#set>SYM<:=>NAM<w>SYM<.>"
                     "NUM<1>SYM<+>TIM<T#1s>SYM<+>STR<'x'>SYM<+>KEY<TRUE>INV<@>SYM<;>"
                     "KEY<END_PROGRAM>");
    st_tree_free(tree);
}
END_TEST

START_TEST(only_blanks_lie_between_tokens)
{
    char *text = read_sample(&samples[_i]);
    st_tree *tree = parse_clean(text, samples[_i].dialect);
    const st_token *tokens = NULL;
    size_t count = 0;
    ck_assert_int_eq(st_tree_tokens(&tokens, &count, tree), ST_OK);
    size_t offset = 0;
    for (size_t i = 0; i < count; offset = tokens[i++].span.end)
        ck_assert_uint_eq(offset + strspn(text + offset, " \t\n"), tokens[i].span.start);
    ck_assert_str_eq(text + offset, "\n");
    st_tree_free(tree);
    free(text);
}
END_TEST

/* One program as different editors save it. */
static const char *const savings[] = {
    "PROGRAM p // \xC3\xA4\n\n  gr\xC3\xB6 := 1;\nEND_PROGRAM",
    "\xEF\xBB\xBFPROGRAM p\r\n\r\n\xC2\xA0 GR\xC3\x96\xC2\xA0:= 1;\r\nEND_PROGRAM",
    "PROGRAM p // \xE4\r\r\xA0\tgr\xF6\xA0:= 1;\rEND_PROGRAM\r\x1A",
};

START_TEST(saving_changes_nothing)
{
    st_tree *tree = parse_clean(savings[_i], CODESYS);
    const st_node *statement = find_node(tree, ST_NODE_ASSIGN);
    const st_node *target = st_node_child(statement, ST_ROLE_TARGET);
    ck_assert_uint_eq(target->hash, name_of("gr\xC3\xB6").hash);
    char name[8];
    ck_assert_uint_eq(st_text_to_utf8(name, sizeof name, st_node_name(tree, target)), 4);

    uint32_t line = 0;
    uint32_t column = 0;
    st_tree_position(&line, &column, tree, st_node_span(statement).end);
    ck_assert_uint_eq(line, 3);
    ck_assert_uint_eq(column, 11);
    st_tree_free(tree);
}
END_TEST

START_TEST(comments_and_pragmas_end_where_they_should)
{
    st_tree *tree = parse_clean(BODY("(* a (* b *) /* *) f(); (**) (*)*) /* a /* b */ (* */ f();\n"
                                     "{a := '}'} f(); {don't} f('a'); {a {b}} f(); // (*\nf();"),
                                IEC);
    ck_assert_uint_eq(count_nodes(tree, ST_NODE_CALL), 6);
    st_tree_free(tree);
}
END_TEST

static st_walk stop_at_calls(const st_node *node, size_t depth, void *context)
{
    size_t *visits = context;
    ++*visits;
    if (st_node_get_kind(node) == ST_NODE_CALL) {
        ck_assert_uint_eq(depth, 4);
        return ST_WALK_STOP;
    }
    return st_node_get_kind(node) == ST_NODE_VAR_BLOCK ? ST_WALK_SKIP : ST_WALK_CONTINUE;
}

START_TEST(a_quoted_name_has_no_zero_byte)
{
    static const char text[] = "FUNCTION_BLOCK \"a\0b\"\nBEGIN END_FUNCTION_BLOCK";
    st_tree *tree = parse_bytes(text, sizeof text - 1, _i);
    ck_assert_str_eq(st_tree_diag(tree, 0)->code, "unterminated-string");
    st_tree_free(tree);
}
END_TEST

START_TEST(nodes_can_be_read)
{
    st_tree *tree = NULL;
    const char *text = "FUNCTION \"a b\" VAR x : INT; END_VAR #\"c\"(); g(); END_FUNCTION";
    ck_assert_int_eq(st_tree_parse(&tree, "block.SCL", text, strlen(text), ST_DIALECT_AUTO), ST_OK);
    const st_node *function = st_node_first_child(st_tree_root(tree));
    expect_text(st_node_name(tree, function), "a b");
    expect_text(st_node_text(tree, function), text);
    expect_text(st_node_name(tree, st_tree_root(tree)), "");
    expect_text(st_node_text(tree, find_node(tree, ST_NODE_VAR_DECL)), "x : INT");
    expect_text(st_node_name(tree, st_node_first_child(find_node(tree, ST_NODE_CALL))), "c");
    expect_text(st_tree_text(tree, (st_span){0, 900, 1000}), "");
    ck_assert_ptr_null(st_node_child(st_node_child(function, ST_ROLE_TYPE), ST_ROLE_NAME));

    size_t visits = 0;
    ck_assert(!st_node_walk(st_tree_root(tree), stop_at_calls, &visits));
    ck_assert_uint_eq(visits, 7);
    st_tree_free(tree);
}
END_TEST

/* The tests below use the internal interface. */
struct parsed {
    struct arena arena;
    struct source source;
    struct diag_list diags;
    struct syntax syntax;
};

static void parse_pieces(struct parsed *out, const char *text, const struct syntax_piece *pieces,
                         uint32_t count)
{
    *out = (struct parsed){
        .source = {.text = text,
                   .length = (uint32_t)strlen(text),
                   .dialect = dialect_for(CODESYS, NULL),
                   .arena = &out->arena},
        .diags = {.arena = &out->arena},
    };
    syntax_parse_pieces(&out->syntax, &out->arena, &out->source, pieces, count, &out->diags);
}

START_TEST(attributes_are_found)
{
    const char *text = "{attribute 'far'} TYPE {attribute 'pack_mode' := '1'} (* c *)\n"
                       "{ ATTRIBUTE 'Strict' } t : INT; END_TYPE";
    struct parsed parsed;
    parse_pieces(&parsed, text, &(struct syntax_piece){.end = (uint32_t)strlen(text)}, 1);
    const st_node *block = parsed.syntax.root->first;
    uint32_t offset = block->first->start;
    struct name value;
    ck_assert(syntax_attribute(&value, &parsed.syntax, offset, "pack_mode"));
    ck_assert(name_is(value, "1"));
    ck_assert(syntax_attribute(&value, &parsed.syntax, offset, "strict"));
    ck_assert_uint_eq(value.length, 0);
    ck_assert(!syntax_attribute(NULL, &parsed.syntax, offset, "pack"));
    ck_assert(!syntax_attribute(NULL, &parsed.syntax, offset, "far"));
    ck_assert(syntax_attribute(NULL, &parsed.syntax, block->start, "far"));
    arena_free(&parsed.arena);
}
END_TEST

START_TEST(pieces_are_one_text)
{
    const char *text = "<[PROGRAM p]junk[f(); // c]'[]><[METHOD m : INT]x[m := 1;]";
    const char *keywords[] = {NULL, NULL, "END_PROGRAM", NULL, "END_METHOD"};
    struct syntax_piece pieces[COUNT_OF(keywords)];
    const char *end = text;
    for (size_t i = 0; i < COUNT_OF(pieces); i++) {
        const char *start = strchr(end, '[') + 1;
        end = strchr(start, ']');
        pieces[i] =
            (struct syntax_piece){(uint32_t)(start - text), (uint32_t)(end - text), keywords[i]};
    }
    struct parsed parsed;
    parse_pieces(&parsed, text, pieces, COUNT_OF(pieces));
    ck_assert_uint_eq(parsed.diags.error_count, 0);
    const st_node *body = node_child(parsed.syntax.root->first, ST_ROLE_BODY);
    ck_assert_int_eq(body->first->kind, ST_NODE_EVALUATE);
    ck_assert_int_eq(node_child(body->next, ST_ROLE_BODY)->first->kind, ST_NODE_ASSIGN);
    arena_free(&parsed.arena);

    pieces[4].end--;
    parse_pieces(&parsed, text, pieces, COUNT_OF(pieces));
    ck_assert_uint_eq(parsed.diags.error_count, 1);
    ck_assert_uint_eq(parsed.diags.all.items[0]->span.start, pieces[4].end);
    arena_free(&parsed.arena);
}
END_TEST

Suite *test_suite(void)
{
    TCase *cases = tcase_create("text");
    tcase_add_test(cases, tokens_have_kinds);
    tcase_add_loop_test(cases, only_blanks_lie_between_tokens, 0, SAMPLE_COUNT);
    tcase_add_loop_test(cases, saving_changes_nothing, 0, COUNT_OF(savings));
    tcase_add_test(cases, comments_and_pragmas_end_where_they_should);
    tcase_add_loop_test(cases, a_quoted_name_has_no_zero_byte, CODESYS, SCL + 1);
    tcase_add_test(cases, nodes_can_be_read);
    tcase_add_test(cases, attributes_are_found);
    tcase_add_test(cases, pieces_are_one_text);
    Suite *suite = suite_create("text");
    suite_add_tcase(suite, cases);
    return suite;
}
