/* The tree that each construct gives, and the dialects that take it. */
#include <stdio.h>

#include "support.h"

/* The first node of the kind must have this outline. */
static const struct {
    st_dialect dialect;
    st_node_kind kind;
    const char *source, *outline;
} shapes[] = {
    /* Statements */
    {IEC, ST_NODE_IF, BODY("IF a THEN EXIT; ELSIF b THEN ; ELSE RETURN; END_IF;"),
     "IF(BRANCH(condition:a body:BLOCK(EXIT)) BRANCH(condition:b body:BLOCK) else:BLOCK(RETURN))"},
    {IEC, ST_NODE_CASE, BODY("CASE x OF 1, 2..3: f(); EXIT; A: B.c: CONTINUE; ELSE END_CASE;"),
     "CASE(value:x CASE_ARM(1 RANGE(left:2 right:3) body:BLOCK(EVALUATE(value:CALL(target:f)) "
     "EXIT)) CASE_ARM(A body:BLOCK) CASE_ARM(MEMBER(target:B name:c) body:BLOCK(CONTINUE)) "
     "else:BLOCK)"},
    {IEC, ST_NODE_FOR, BODY("FOR i := 1TO 9 BY 2 DO END_FOR;"),
     "FOR(target:i left:1 right:9 step:2 body:BLOCK)"},
    {IEC, ST_NODE_REPEAT, BODY("REPEAT UNTIL a END_REPEAT;"), "REPEAT(body:BLOCK condition:a)"},
    {IEC, ST_NODE_WHILE, BODY("WHILE s=1 DO END_WHILE;"),
     "WHILE(condition:BINARY.EQUAL(left:s right:1) body:BLOCK)"},
    {IEC, ST_NODE_ASSIGN, BODY("a ?= b;"), "ASSIGN.ATTEMPT(target:a value:b)"},
    {CODESYS, ST_NODE_ASSIGN, BODY("a S= b R= c;"),
     "ASSIGN.SET(target:a value:ASSIGN.RESET(target:b value:c))"},
    {SCL, ST_NODE_BLOCK, BODY("GOTO on; on: #a -= 1; unused:\n;"),
     "BLOCK(GOTO(name:on) LABEL(name:on) ASSIGN.SUBTRACT(target:#a value:1) LABEL(name:unused))"},
    {CODESYS, ST_NODE_BLOCK, BODY("unused:\na := 1;"),
     "BLOCK(LABEL(name:unused) ASSIGN.ASSIGN(target:a value:1))"},

    /* Operands */
    {IEC, ST_NODE_CALL, BODY("f(1, a := 2, b => c, NOT d => e, NOT g);"),
     "CALL(target:f ARGUMENT(value:1) ARGUMENT.INPUT(name:a value:2) ARGUMENT.OUTPUT(name:b "
     "value:c) ARGUMENT.NEGATED_OUTPUT(name:d value:e) ARGUMENT(value:UNARY.NOT(value:g)))"},
    {IEC, ST_NODE_CALL, BODY("x := MOD(a, b);"),
     "CALL(target:MOD ARGUMENT(value:a) ARGUMENT(value:b))"},
    {IEC, ST_NODE_SLICE, BODY("x := a[1, 2]^.%B1.2;"),
     "SLICE(target:SLICE(target:DEREF(target:INDEX(target:a 1 2)) value:%B1) value:2)"},
    {IEC, ST_NODE_SLICE, BODY("x := a.1.2;"), "SLICE(target:SLICE(target:a value:1) value:2)"},
    {IEC, ST_NODE_TYPED_LITERAL, BODY("x := INT#-5;"),
     "TYPED_LITERAL(type:INT value:UNARY.NEGATE(value:5))"},
    {IEC, ST_NODE_TYPED_LITERAL, BODY("x := N.Colour#Red;"),
     "TYPED_LITERAL(type:MEMBER(target:N name:Colour) value:Red)"},
    {SCL, ST_NODE_TYPED_LITERAL, BODY("x := W#16#FF;"), "TYPED_LITERAL(type:W value:16#FF)"},
    {IEC, ST_NODE_BINARY, BODY("x := T#1h_2.5s-t#-3x;"),
     "BINARY.SUBTRACT(left:T#1h_2.5s right:t#-3x)"},
    {IEC, ST_NODE_BINARY, BODY("x := DT#2024-13-01-1:2:3.4-TOD#6:30;"),
     "BINARY.SUBTRACT(left:DT#2024-13-01-1:2:3.4 right:TOD#6:30)"},
    {SCL, ST_NODE_BINARY, BODY("x := NOT#a AND\"b c\".#\"d\";"),
     "BINARY.AND(left:UNARY.NOT(value:#a) right:MEMBER(target:\"b c\" name:#\"d\"))"},
    {SCL, ST_NODE_CALL, BODY("f(array := a.to);"),
     "CALL(target:f ARGUMENT.INPUT(name:array value:MEMBER(target:a name:to)))"},
    {CODESYS, ST_NODE_CALL, BODY("f(/* none */);"), "CALL(target:f)"},

    /* Declarations */
    {IEC, ST_NODE_VAR_DECL, VARS("a, b AT %IX0.1 : BOOL R_EDGE := TRUE;"),
     "VAR_DECL(name:a name:b address:%IX0.1 type:BOOL modifier:MODIFIER.R_EDGE value:TRUE)"},
    {IEC, ST_NODE_VAR_DECL, VARS("a : ARRAY[1..2, *] OF WSTRING[3] := [2(1), 3(), (b := [4])];"),
     "VAR_DECL(name:a type:ARRAY_TYPE(RANGE(left:1 right:2) OPEN_RANGE "
     "type:STRING_TYPE.WSTRING(value:3)) value:ARRAY_VALUE(REPEATED_VALUE(left:2 value:1) "
     "REPEATED_VALUE(left:3) STRUCT_VALUE(ARGUMENT.INPUT(name:b value:ARRAY_VALUE(4)))))"},
    {IEC, ST_NODE_VAR_DECL, VARS("a : INT (0..9) := (1);"),
     "VAR_DECL(name:a type:SUBRANGE_TYPE(type:INT RANGE(left:0 right:9)) value:PAREN(value:1))"},
    {CODESYS, ST_NODE_VAR_DECL, VARS("a : ARRAY[1..2] OF F[(1), ()];"),
     "VAR_DECL(name:a type:ARRAY_TYPE(RANGE(left:1 right:2) type:F) "
     "arguments:ARRAY_VALUE(STRUCT_VALUE(ARGUMENT(value:1)) STRUCT_VALUE))"},
    {CODESYS, ST_NODE_STRUCT_VALUE, VARS("a : F(b := 1, );"),
     "STRUCT_VALUE(ARGUMENT.INPUT(name:b value:1))"},
    {CODESYS, ST_NODE_VAR_DECL, VARS("a : T := 1, 2;"),
     "VAR_DECL(name:a type:T value:ARRAY_VALUE(1 2))"},
    {IEC, ST_NODE_TYPE_DECL, "TYPE E : INT (a := 1, b) := b; END_TYPE",
     "TYPE_DECL(name:E type:ENUM_TYPE(type:INT ENUM_ITEM(name:a value:1) ENUM_ITEM(name:b)) "
     "value:b)"},
    {CODESYS, ST_NODE_TYPE_DECL, "TYPE S EXTENDS B : STRUCT p : POINTER TO S; END_STRUCT END_TYPE",
     "TYPE_DECL(name:S base:B type:STRUCT_TYPE.STRUCT(VAR_DECL(name:p "
     "type:POINTER_TYPE.POINTER_TO(type:S))))"},

    {SCL, ST_NODE_VAR_BLOCK, "FUNCTION f CONST n := 4; END_CONST BEGIN END_FUNCTION",
     "VAR_BLOCK.VAR(modifier:MODIFIER.CONSTANT VAR_DECL(name:n value:4))"},
    {SCL, ST_NODE_ARGUMENT, BODY("f(P#DB1.DBX0.0 BYTE 10);"),
     "ARGUMENT(value:P#DB1.DBX0.0 BYTE 10)"},
    {CODESYS, ST_NODE_ASSIGN, BODY("x := 'a\nb$'';"), "ASSIGN.ASSIGN(target:x value:'a\nb$'')"},

    {CODESYS, ST_NODE_CALL, BODY("BEGIN\nREGION [1] a\nf(array := #a);\nEND_REGION"),
     "CALL(target:f ARGUMENT.INPUT(name:array value:#a))"},

    /* POUs */
    {SCL, ST_NODE_DATA_BLOCK, "DATA_BLOCK d Array[0..1] of Int; BEGIN END_DATA_BLOCK",
     "DATA_BLOCK(name:d type:ARRAY_TYPE(RANGE(left:0 right:1) type:Int) body:BLOCK)"},
    {IEC, ST_NODE_FILE, "", "FILE"},
    {IEC, ST_NODE_FUNCTION_BLOCK,
     "FUNCTION_BLOCK FINAL f EXTENDS b IMPLEMENTS i, j USING n; METHOD m : INT END_METHOD "
     "END_FUNCTION_BLOCK",
     "FUNCTION_BLOCK(modifier:MODIFIER.FINAL name:f base:b interface:i interface:j USING(n) "
     "METHOD(name:m type:INT body:BLOCK) body:BLOCK)"},
    {CODESYS, ST_NODE_PROGRAM,
     "PROGRAM p PROPERTY q : INT GET END_GET SET END_SET END_PROPERTY END_PROGRAM "
     "ACTION a: END_ACTION",
     "PROGRAM(name:p PROPERTY(name:q type:INT GETTER(body:BLOCK) SETTER(body:BLOCK)) body:BLOCK "
     "ACTION(name:a body:BLOCK))"},
    {SCL, ST_NODE_DATA_BLOCK, "DATA_BLOCK \"d\"\nNON_RETAIN\n\"T\"\nBEGIN\nEND_DATA_BLOCK",
     "DATA_BLOCK(name:\"d\" modifier:MODIFIER.NON_RETAIN type:\"T\" body:BLOCK)"},
    {SCL, ST_NODE_DATA_BLOCK, "DATA_BLOCK d STRUCT a : Int; END_STRUCT; BEGIN END_DATA_BLOCK",
     "DATA_BLOCK(name:d VAR_BLOCK.VAR(VAR_DECL(name:a type:Int)) body:BLOCK)"},
    {IEC, ST_NODE_RESOURCE,
     "CONFIGURATION c RESOURCE r ON plc TASK t(PRIORITY := 1); "
     "PROGRAM i WITH t : p(f WITH t); END_RESOURCE END_CONFIGURATION",
     "RESOURCE(name:r type:plc TASK(name:t ARGUMENT.INPUT(name:PRIORITY value:1)) "
     "PROGRAM_INSTANCE(name:i task:t type:p TASK_BINDING(name:f task:t)))"},
    {IEC, ST_NODE_VAR_DECL, "VAR_ACCESS a : r.v : INT READ_ONLY; END_VAR",
     "VAR_DECL(name:a address:MEMBER(target:r name:v) type:INT modifier:MODIFIER.READ_ONLY)"},
    {IEC, ST_NODE_VAR_DECL, "VAR_CONFIG r.v AT %QW1 : INT := 1; END_VAR",
     "VAR_DECL(name:MEMBER(target:r name:v) address:%QW1 type:INT value:1)"},
};

START_TEST(shape)
{
    st_tree *tree = parse_clean(shapes[_i].source, shapes[_i].dialect);
    char *text = outline(tree, find_node(tree, shapes[_i].kind));
    ck_assert_str_eq(text, shapes[_i].outline);
    free(text);
    st_tree_free(tree);
}
END_TEST

/* An expression, and the same with each operation in brackets. */
static const char *const groupings[][2] = {
    {"a OR b XOR c AND d", "(a OR (b XOR (c AND d)))"},
    {"a & b OR_ELSE c AND_THEN d", "((a AND b) OR_ELSE (c AND_THEN d))"},
    {"a AND b = c < d <> e", "(a AND ((b = (c < d)) <> e))"},
    {"a >= b + c * d - e", "(a >= ((b + (c * d)) - e))"},
    {"a / b MOD c * d", "(((a / b) MOD c) * d)"},
    {"a * b ** c ** d", "(a * ((b ** c) ** d))"},
    {"-a ** -b.c", "((- a) ** (- b.c))"},
    {"NOT a = + b", "((NOT a) = (+ b))"},
};

static void write_grouped(FILE *out, const st_tree *tree, const st_node *node)
{
    st_node_kind kind = st_node_get_kind(node);
    if (kind != ST_NODE_BINARY && kind != ST_NODE_UNARY) {
        st_text text = st_node_text(tree, node);
        (void)fprintf(out, "%.*s", (int)text.length, text.bytes);
        return;
    }
    const st_node *operand = st_node_first_child(node);
    (void)fputc('(', out);
    if (kind == ST_NODE_BINARY) {
        write_grouped(out, tree, operand);
        (void)fputc(' ', out);
        operand = st_node_next_sibling(operand);
    }
    (void)fprintf(out, "%s ", st_tag_spelling(st_node_tag(node)));
    write_grouped(out, tree, operand);
    (void)fputc(')', out);
}

START_TEST(precedence)
{
    char text[200];
    (void)snprintf(text, sizeof text, BODY("x := %s;"), groupings[_i][0]);
    st_tree *tree = parse_clean(text, CODESYS);
    FILE *out = fmemopen(text, sizeof text, "w");
    write_grouped(out, tree, st_node_child(find_node(tree, ST_NODE_ASSIGN), ST_ROLE_VALUE));
    (void)fclose(out);
    ck_assert_str_eq(text, groupings[_i][1]);
    st_tree_free(tree);
}
END_TEST

static const char *const soft_words[] = {
    "step",          "set",      "get",       "end",       "on",      "char",     "tp",
    "min",           "override", "interval",  "priority",  "single",  "task",     "resource",
    "action",        "time",     "date",      "ref",       "class",   "public",   "method",
    "property",      "type",     "begin",     "constant",  "retain",  "at",       "with",
    "region",        "title",    "name",      "version",   "author",  "string",   "pointer",
    "goto",          "continue", "using",     "overlap",   "s",       "r",        "extends",
    "const",         "final",    "interface", "namespace", "end_set", "unlinked", "reference",
    "configuration",
};

/* Every `@` is the word as a name. */
START_TEST(soft_word_is_a_name)
{
    static const char pattern[] = "TYPE\n@ : (@, b);\nEND_TYPE\n"
                                  "FUNCTION @ : @\nVAR\n@ : @;\n@, a : INT;\nEND_VAR\n"
                                  "@ := @.@ + 1;\n@(@ := @, @ => @);\n@.a[@] := 1;\n"
                                  "IF @=1 THEN\n@ := 2;\nEND_IF;\n"
                                  "CASE @ OF\n@: ;\nEND_CASE;\nEND_FUNCTION\n"
                                  "PROGRAM p\n@ := 1;\nEND_PROGRAM";
    enum { OTHER_NAMES = 5 };
    char text[1000];
    char *end = text;
    size_t uses = 0;
    for (const char *letter = pattern; *letter; letter++) {
        end = *letter == '@' ? stpcpy(end, soft_words[_i]) : mempcpy(end, letter, 1);
        uses += *letter == '@';
    }
    for (st_dialect dialect = IEC; dialect <= SCL; dialect++) {
        st_tree *tree = parse_bytes(text, (size_t)(end - text), dialect);
        ck_assert_msg(count_diags(tree) == 0, "%s", soft_words[_i]);
        ck_assert_uint_eq(count_nodes(tree, ST_NODE_NAME), uses + OTHER_NAMES);
        st_tree_free(tree);
    }
}
END_TEST

/* Sources with one extension, and whether codesys and scl take it. */
static const struct {
    bool codesys, scl;
    const char *source;
} extensions[] = {
    {true, true, BODY("IF a THEN END_IF")},
    {true, true, BODY("x *= 2;")},
    {true, true, BODY("x := #x;")},
    {true, true, BODY("a := b := 0;")},
    {true, true, BODY("BEGIN")},
    {true, true, BODY("REGION a\nEND_REGION")},
    {true, true, BODY("f(a := );")},
    {true, true, BODY("f(a, );")},
    {true, true, BODY("GOTO a; a: ;")},
    {true, true, BODY("REPEAT UNTIL a; END_REPEAT;")},
    {true, true, BODY("gr\xC3\xB6\xC3\x9F := 1;")},
    {true, true, VARS("a : STRUCT b : INT; END_STRUCT;")},
    {true, true, VARS("a : T := (1, 2);")},
    {true, true, VARS("a AT b : INT;")},
    {true, true, "PROGRAM \"p\" END_PROGRAM"},
    {true, true, "PROGRAM p\nVERSION : 0.1\nEND_PROGRAM"},
    {true, true, "TYPE s : STRUCT END_STRUCT END_TYPE"},
    {true, true, "TYPE s STRUCT END_STRUCT; END_TYPE"},
    {true, true, "ORGANIZATION_BLOCK b END_ORGANIZATION_BLOCK"},
    {true, true, BODY("x := 10. + y;")},
    {true, true, BODY("x := 1.E3;")},
    {true, true, "INTERFACE i EXTENDS a,\nMETHOD m END_METHOD END_INTERFACE"},
    {false, true, "FUNCTION f CONST n := 4; END_CONST END_FUNCTION"},
    {true, false, BODY("x := a AND_THEN b;")},
    {true, false, BODY("a REF= b;")},
    {true, false, BODY("x;")},
    {true, false, BODY("x := .y;")},
    {true, false, VARS("a : POINTER TO INT;")},
    {true, false, VARS("a : STRING(9);")},
    {true, false, VARS("a : F(1);")},
    {true, false, "PROGRAM p VAR_STAT END_VAR END_PROGRAM"},
    {true, false, "PROGRAM p f(); METHOD m END_METHOD END_PROGRAM"},
    {true, false, "TYPE e : (a) INT; END_TYPE"},
    {true, false, "TYPE u : UNION END_UNION; END_TYPE"},
    {true, false, "FUNCTIONBLOCK f END_FUNCTION_BLOCK"},
};

START_TEST(extension)
{
    const bool takes[] = {
        [IEC] = false, [CODESYS] = extensions[_i].codesys, [SCL] = extensions[_i].scl};
    for (st_dialect dialect = IEC; dialect <= SCL; dialect++) {
        st_tree *tree = parse(extensions[_i].source, dialect);
        ck_assert_uint_eq(count_diags(tree), !takes[dialect]);
        if (!takes[dialect])
            ck_assert_str_eq(st_tree_diag(tree, 0)->code, "not-in-dialect");
        ck_assert(!st_node_is_repaired(st_tree_root(tree)));
        st_tree_free(tree);
    }
}
END_TEST

START_TEST(a_lost_equals_sign_makes_no_label)
{
    st_tree *tree = parse(BODY("x : f();"), CODESYS);
    ck_assert_uint_eq(count_diags(tree), 1);
    ck_assert_str_eq(st_tree_diag(tree, 0)->fix->replacement, ":=");
    st_tree_free(tree);
}
END_TEST

START_TEST(double_quotes_follow_the_dialect)
{
    st_tree *wide = parse_clean(BODY("x := \"a\";"), CODESYS);
    ck_assert_int_eq(st_node_tag(find_node(wide, ST_NODE_LITERAL)), ST_TAG_WSTRING);
    st_tree_free(wide);

    st_tree *named = parse_clean(BODY("x := \"a$\";"), SCL);
    const st_node *value = st_node_child(find_node(named, ST_NODE_ASSIGN), ST_ROLE_VALUE);
    ck_assert_int_eq(st_node_tag(value), ST_TAG_QUOTED);
    st_tree_free(named);
}
END_TEST

Suite *test_suite(void)
{
    TCase *cases = tcase_create("shapes");
    tcase_add_loop_test(cases, shape, 0, COUNT_OF(shapes));
    tcase_add_loop_test(cases, precedence, 0, COUNT_OF(groupings));
    tcase_add_loop_test(cases, soft_word_is_a_name, 0, COUNT_OF(soft_words));
    tcase_add_loop_test(cases, extension, 0, COUNT_OF(extensions));
    tcase_add_test(cases, a_lost_equals_sign_makes_no_label);
    tcase_add_test(cases, double_quotes_follow_the_dialect);
    Suite *suite = suite_create("shapes");
    suite_add_tcase(suite, cases);
    return suite;
}
