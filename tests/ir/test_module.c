/* The verifier and the listing, on one module that has every kind of statement. */
#include "ir/print.h"
#include "ir/verify.h"
#include "rig.h"

enum { IMAGE = 64, SCAN = 1, HALF = 2 };

static struct rig *sample(void)
{
    struct rig *rig = rig_new(IMAGE);
    struct ir_builder *b = &rig->b;
    ir_declare(b, SCALAR_F32, (uint8_t[]){SCALAR_U32, SCALAR_F32}, 2);
    ir_begin(b, SCAN);
    uint32_t floor = ir_new_register(b, SCALAR_S64);
    uint32_t top = ir_new_label(b);
    ir_emit(b, IR_LOOP_FLOOR, floor, 0, 0, IR_NONE);
    ir_label(b, top);
    ir_emit(b, IR_TICK, 3, floor, 0, 0);
    ir_ref index = ir_freeze(b, load_u32(b, 16));
    ir_emit(b, IR_CHECK, ir_binary_const(b, OP_LT, index, 4), index, 0, 1);
    ir_ref arguments[] = {u32(b, 20), ir_const(b, SCALAR_F32, 0x3FC00000)};
    ir_store(b, (struct ir_place){IR_NONE, 32, index, 8}, ir_call(b, HALF, arguments, 2));
    ir_copy(b, at(40), at(48), u32(b, 16));
    ir_clear(b, at(48), 16);
    VEC_PUSH(b->arena, &b->module->cases, {-2, -1, top, 0});
    VEC_PUSH(b->arena, &b->module->cases, {5, 5, top, 0});
    ir_emit(b, IR_SWITCH, ir_load(b, SCALAR_S8, at(63)), 0, 2, IR_NONE);
    ir_call_routine(b, ROUTINE_TEXT_LENGTH, (ir_ref[]){u32(b, 40), u32(b, 8)});
    ir_ref start = ir_load(b, SCALAR_S64, at(24));
    ir_branch(b, top, ir_op(b, IR_TIMER_REACHED, SCALAR_BOOL, start, start, IR_NONE), false);
    end(b);

    ir_begin(b, HALF);
    ir_ref divisor = ir_load(b, SCALAR_F32, (struct ir_place){ir_register(b, 0), 4, IR_NONE, 0});
    end_with(b, ir_binary(b, OP_DIV, ir_register(b, 1), divisor));
    return rig;
}

/* The first of its kind in or after the scan function. */
static struct ir_stmt *stmt(struct ir_module *module, enum ir_stmt_op op)
{
    struct ir_stmt *found = &module->stmts.items[module->functions.items[SCAN].first_stmt];
    while (found->op != op)
        found++;
    return found;
}

static struct ir_expr *expr(struct ir_module *module, uint32_t op)
{
    struct ir_expr *found = module->exprs.items;
    while (found->op != op)
        found++;
    return found;
}

/* FLAW(the change, part of the message) */
#define FLAWS(FLAW)                                                                      \
    FLAW(m->scan = 9, "start and scan")                                                  \
    FLAW(m->start = HALF, "start and scan")                                              \
    FLAW(m->image_size = 1U << 31, "2 GiB")                                              \
    FLAW(m->image_size--, "outside the image")                                           \
    FLAW(m->functions.items[HALF].stmt_count = UINT32_MAX, "unknown statements")         \
    FLAW(m->functions.items[HALF].register_count++, "unknown registers")                 \
    FLAW(m->functions.items[HALF].parameter_count++, "unknown registers")                \
    FLAW(m->functions.items[HALF].result = 99, "unknown result type")                    \
    FLAW(m->functions.items[SCAN].stmt_count--, "no return at the end")                  \
    FLAW(m->register_types.items[m->register_types.count - 1] = 0, "of an unknown type") \
    FLAW(expr(m, OP_LT)->op = 999, "unknown operation")                                  \
    FLAW(expr(m, OP_LT)->type = SCALAR_VOID, "unknown operation or type")                \
    FLAW(expr(m, OP_LT)->type = SCALAR_U8, "wrong result type")                          \
    FLAW(expr(m, OP_DIV)->op = OP_REM, "wrong result type")                              \
    FLAW(expr(m, OP_DIV)->op = OP_SIN, "wrong result type")                              \
    FLAW(expr(m, OP_DIV)->operands[1] = 0, "wrong operand type")                         \
    FLAW(expr(m, OP_DIV)->operands[0] = m->exprs.count - 1, "does not come before")      \
    FLAW(expr(m, OP_DIV)->operands[1] = IR_NONE, "does not come before")                 \
    FLAW(expr(m, OP_DIV)->depth--, "depth below")                                        \
    FLAW(expr(m, OP_DIV)->depth = IR_MAX_EXPR_DEPTH + 1, "depth out of range")           \
    FLAW(expr(m, IR_CONST)->bits = -1, "constant outside its type")                      \
    FLAW(expr(m, IR_REGISTER)->reg = 0, "mistyped register")                             \
    FLAW(expr(m, IR_REGISTER)->reg = 99, "unknown or mistyped register")                 \
    FLAW(expr(m, IR_LOAD)->place.offset = IMAGE - 3, "outside the image")                \
    FLAW(m->exprs.items[expr(m, OP_DIV)->operands[1]].place.base = 0, "not a register")  \
    FLAW(stmt(m, IR_SET)->op = 99, "unknown statement")                                  \
    FLAW(stmt(m, IR_SET)->a = 0, "wrong type")                                           \
    FLAW(stmt(m, IR_SET)->b = m->exprs.count, "unknown expression")                      \
    FLAW(stmt(m, IR_STORE)->a = stmt(m, IR_STORE)->b, "not a place")                     \
    FLAW(stmt(m, IR_STORE)->b = 0, "wrong type")                                         \
    FLAW(m->exprs.items[stmt(m, IR_COPY)->c].bits++, "outside the image")                \
    FLAW(stmt(m, IR_CLEAR)->a = 0, "wrong type")                                         \
    FLAW(stmt(m, IR_LABEL)->a = 1, "label that is unknown")                              \
    FLAW(*stmt(m, IR_TICK) = *stmt(m, IR_LABEL), "placed twice")                         \
    FLAW(*stmt(m, IR_LABEL) = *stmt(m, IR_TICK), "not placed")                           \
    FLAW(stmt(m, IR_JUMP_UNLESS)->b = 0, "wrong type")                                   \
    FLAW(stmt(m, IR_SWITCH)->b = 1, "unknown cases")                                     \
    FLAW(m->cases.items[1].low = -1, "out of order")                                     \
    FLAW(m->cases.items[1].high = 128, "outside their type")                             \
    FLAW(m->functions.items[0].label_count = UINT32_MAX, "too many labels")              \
    FLAW(m->cases.items[1].label = 7, "not placed")                                      \
    FLAW(stmt(m, IR_CALL)->b = 3, "unknown function")                                    \
    FLAW(stmt(m, IR_CALL)->a = 0, "mistyped register")                                   \
    FLAW(stmt(m, IR_CALL)->c = 2, "wrong type")                                          \
    FLAW(stmt(m, IR_ROUTINE)->b = ROUTINE_COUNT, "unknown routine")                      \
    FLAW(stmt(m, IR_ROUTINE)->c++, "unknown arguments")                                  \
    FLAW(stmt(m, IR_RETURN)->a = 0, "wrong type")                                        \
    FLAW(m->stmts.items[m->stmts.count - 1].a = IR_NONE, "without a value")              \
    FLAW(stmt(m, IR_CHECK)->b = stmt(m, IR_CHECK)->a, "wrong type")                      \
    FLAW(stmt(m, IR_TICK)->b = 1, "mistyped register")                                   \
    FLAW(stmt(m, IR_LOOP_FLOOR)->a = IR_NONE, "unknown or mistyped register")

static void expect_refusal(struct rig *rig, const char *change, const char *message)
{
    st_error error = {0};
    ck_assert_msg(ir_verify(&rig->module, &error) == ST_ERROR_FORMAT &&
                      strstr(error.message, message),
                  "%s gave \"%s\"", change, error.message);
    rig_free(rig);
}

START_TEST(verifier_names_each_flaw)
{
    struct rig *rig = sample();
    ck_assert_int_eq(ir_verify(&rig->module, NULL), ST_OK);
    rig_free(rig);

    struct ir_module *m = NULL;
#define TRY_FLAW(change, message) \
    rig = sample();               \
    m = &rig->module;             \
    (change);                     \
    expect_refusal(rig, #change, message);
    FLAWS(TRY_FLAW)
}
END_TEST

TCase *verify_tests(void)
{
    TCase *tests = tcase_create("verify");
    tcase_add_test(tests, verifier_names_each_flaw);
    return tests;
}

START_TEST(listing_has_names_and_source_lines)
{
    struct rig *rig = sample();
    struct site sites[] = {
        {.kind = SITE_RUNAWAY, .file = "main.st", .line = 4},
        {.kind = SITE_INDEX, .file = "main.st", .line = 5},
        {.kind = SITE_CALL},
    };
    struct program program = {.module = rig->module,
                              .function_names = (const char *[]){"start", "main", "Half"},
                              .sites = {sites, COUNT_OF(sites), COUNT_OF(sites)},
                              .state_size = 48};
    ck_assert_str_eq(ir_print(&rig->arena, &program),
                     "image 64 bytes, state 48 bytes\n"
                     "start start@0\n"
                     "scan main@1\n"
                     "\n"
                     "function start@0()\n"
                     "    return\n"
                     "\n"
                     "function main@1()\n"
                     "    r0: s64 = loop_floor\n"
                     "  L0:\n"
                     "    tick 3 floor r0  ; runaway at main.st:4\n"
                     "    r1: u32 = u32[16]\n"
                     "    check lt.u32(r1, 4) value r1  ; index at main.st:5\n"
                     "    r2: f32 = call Half@2(20, 1.5)  ; call\n"
                     "    f32[32 + r1 within 8] = r2\n"
                     "    copy [40] from [48] size 16\n"
                     "    clear [48] size 16\n"
                     "    switch s8[63]\n"
                     "        -2..-1 -> L0\n"
                     "        5 -> L0\n"
                     "    r3: u32 = routine text_length(40, 8)\n"
                     "    jump L0 unless timer_reached(s64[24], s64[24])\n"
                     "    return\n"
                     "\n"
                     "function Half@2(r0: u32, r1: f32): f32\n"
                     "    return div.f32(r1, f32[r0 + 4])\n");
    rig_free(rig);
}
END_TEST

TCase *print_tests(void)
{
    TCase *tests = tcase_create("print");
    tcase_add_test(tests, listing_has_names_and_source_lines);
    return tests;
}
