/* st-solve takes only a request whose terms can be followed. */
#include "prove/request.h"
#include "suite.h"

enum { COUNTER = TERM_TRUE + 1, DOUBLED, TERM_COUNT };

struct request {
    struct request_header header;
    struct term_node nodes[TERM_COUNT];
    struct system_var var;
} __attribute__((packed));

static const struct request sound = {
    {REQUEST_REVISION, 1, TERM_COUNT, 1, {TERM_TRUE, TERM_FALSE, TERM_FALSE}},
    {{.op = TERM_CONST, .type = SCALAR_VOID},
     {.op = TERM_CONST, .type = SCALAR_BOOL},
     {.op = TERM_CONST, .type = SCALAR_BOOL, .bits = 1},
     {.op = TERM_VARIABLE, .type = SCALAR_U8},
     {.op = OP_ADD, .type = SCALAR_U8, .operands = {COUNTER, COUNTER}}},
    {.kind = VAR_STATE, .self = COUNTER, .next = DOUBLED},
};

static const char *refusal_of(const struct request *request)
{
    struct arena arena = {0};
    struct system system;
    uint32_t method = 0;
    const char *refusal =
        request_read(&system, &method, &arena, (const uint8_t *)request, sizeof *request);
    arena_free(&arena);
    return refusal;
}

#define ASSERT_REFUSED(member, value, words)                            \
    do {                                                                \
        struct request damaged = sound;                                 \
        damaged.member = value;                                         \
        const char *refusal = refusal_of(&damaged);                     \
        ck_assert_msg(refusal &&strstr(refusal, words), "%s", #member); \
    } while (0)

START_TEST(damage_is_refused)
{
    ck_assert_ptr_null(refusal_of(&sound));
    ASSERT_REFUSED(header.revision, 0, "another version");
    ASSERT_REFUSED(header.var_count, 2, "another version");
    ASSERT_REFUSED(header.roots.bad, TERM_COUNT, "damaged");
    ASSERT_REFUSED(nodes[DOUBLED].op, TERM_STAMP, "damaged");
    ASSERT_REFUSED(nodes[DOUBLED].type, SCALAR_TYPE_COUNT, "damaged");
    ASSERT_REFUSED(nodes[DOUBLED].operands[0], DOUBLED, "damaged");
    ASSERT_REFUSED(nodes[DOUBLED].operands[1], TERM_NONE, "damaged");
    ASSERT_REFUSED(nodes[COUNTER].bits, 1, "damaged");
    ASSERT_REFUSED(var.next, TERM_NONE, "damaged");
    ASSERT_REFUSED(var.flags[3], TERM_COUNT, "damaged");
}
END_TEST

Suite *test_suite(void)
{
    Suite *suite = suite_create("request");
    TCase *tests = tcase_create("request");
    tcase_add_test(tests, damage_is_refused);
    suite_add_tcase(suite, tests);
    return suite;
}
