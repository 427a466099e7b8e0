/* Making the observing variant. Expressions change nothing and cannot fault, so what a statement
 * reads is reported before it runs, by evaluating the addresses once more. */
#include "ir/observing.h"

#include "ir/operands.h"
#include "ir/statements.h"
#include "ir/variant.h"

/* IR_NONE stands for 0. */
static void report(struct ir_builder *b, enum machine_event event, ir_ref address, ir_ref first,
                   ir_ref second)
{
    ir_ref arguments[] = {
        address == IR_NONE ? ir_const(b, SCALAR_U32, 0) : address,
        ir_const(b, SCALAR_U32, event),
        first == IR_NONE ? ir_const(b, SCALAR_U64, 0) : ir_convert(b, SCALAR_U64, first),
        second == IR_NONE ? ir_const(b, SCALAR_U64, 0) : ir_convert(b, SCALAR_U64, second),
    };
    ir_call_routine(b, ROUTINE_OBSERVE, arguments);
}

static void report_reads(struct ir_builder *b, ir_ref ref, bool carried);

static void report_operands(struct ir_builder *b, ir_ref ref, bool carried)
{
    ir_ref operands[IR_MAX_OPERANDS];
    uint32_t count = ir_operands(operands, ir_at(b, ref));
    for (uint32_t i = 0; i < count; i++)
        report_reads(b, operands[i], carried);
}

static void report_load(struct ir_builder *b, ir_ref load, ir_ref size, bool carried)
{
    report_operands(b, load, false);
    ir_ref address = ir_address(b, ir_at(b, load)->place);
    report(b, carried ? EVENT_CARRY : EVENT_READ, address, size, IR_NONE);
}

/* `carried` if the expression's value is only stored. */
static void report_reads(struct ir_builder *b, ir_ref ref, bool carried)
{
    if (ref == IR_NONE)
        return;
    struct ir_expr expr = *ir_at(b, ref);
    switch (expr.op) {
    case IR_LOAD:
        report_load(b, ref, ir_const(b, SCALAR_U32, scalar_size(expr.type)), carried);
        break;
    case IR_TIMER_REACHED:
        report_operands(b, ref, false);
        report(b, EVENT_DEADLINE, IR_NONE,
               ir_op(b, IR_TIMER_ELAPSED, SCALAR_S64, expr.operands[0], IR_NONE, IR_NONE),
               expr.operands[1]);
        break;
    case IR_CLOCK:
    case IR_TIMER_START:
    case IR_TIMER_ELAPSED:
        report(b, carried ? EVENT_CARRY_CLOCK : EVENT_READ_CLOCK, IR_NONE, IR_NONE, IR_NONE);
        report_operands(b, ref, carried);
        break;
    default:
        report_operands(b, ref, carried);
    }
}

static ir_ref argument(const struct ir_builder *b, const struct ir_stmt *stmt, uint32_t index)
{
    return b->module->arguments.items[stmt->c + index];
}

static void report_arguments(struct ir_builder *b, const struct ir_stmt *stmt)
{
    for (uint32_t i = 0; i < ir_argument_count(b->module, stmt); i++)
        report_reads(b, argument(b, stmt, i), false);
}

/* The argument at `index` is an address, and the next is a length in units of that size. */
static void report_text(struct ir_builder *b, const struct ir_stmt *stmt, uint32_t index,
                        uint32_t unit)
{
    ir_ref size = ir_binary_const(b, OP_MUL, argument(b, stmt, index + 1), unit);
    report(b, EVENT_READ, argument(b, stmt, index), size, IR_NONE);
}

/* A capacity can be as large as the heap, so the text is measured to see how far it is read. */
static void report_measuring(struct ir_builder *b, const struct ir_stmt *stmt, uint32_t unit)
{
    ir_ref arguments[] = {argument(b, stmt, 0), argument(b, stmt, 1)};
    ir_ref seen = ir_binary_const(b, OP_ADD, ir_call_routine(b, stmt->b, arguments), 1);
    ir_ref size = ir_binary_const(b, OP_MUL, ir_binary(b, OP_MIN, seen, arguments[1]), unit);
    report(b, EVENT_READ, arguments[0], size, IR_NONE);
}

/* It has no default, so that the compiler asks about every new routine. */
static void report_routine(struct ir_builder *b, const struct ir_stmt *stmt)
{
    report_arguments(b, stmt);
    switch ((enum ir_routine)stmt->b) {
    case ROUTINE_TEXT_LENGTH:
    case ROUTINE_WIDE_LENGTH:
        report_measuring(b, stmt, stmt->b == ROUTINE_WIDE_LENGTH ? 2 : 1);
        break;
    case ROUTINE_TEXT_COMPARE:
    case ROUTINE_TEXT_FIND:
        report_text(b, stmt, 0, 1);
        report_text(b, stmt, 2, 1);
        break;
    case ROUTINE_WIDE_COMPARE:
    case ROUTINE_WIDE_FIND:
        report_text(b, stmt, 0, 2);
        report_text(b, stmt, 2, 2);
        break;
    case ROUTINE_WIDEN:
    case ROUTINE_NARROW:
        report_text(b, stmt, 1, stmt->b == ROUTINE_NARROW ? 2 : 1);
        break;
    case ROUTINE_READ_INTEGER:
    case ROUTINE_READ_REAL:
    case ROUTINE_READ_LREAL:
    case ROUTINE_READ_BOOL:
    case ROUTINE_READ_TIME:
        report_text(b, stmt, 0, 1);
        break;
    case ROUTINE_HOST:
        /* Like the time, its answer may differ in any scan. */
        report(b, EVENT_READ_CLOCK, IR_NONE, IR_NONE, IR_NONE);
        break;
    case ROUTINE_WRITE_SIGNED:
    case ROUTINE_WRITE_UNSIGNED:
    case ROUTINE_WRITE_REAL:
    case ROUTINE_WRITE_LREAL:
    case ROUTINE_WRITE_TIME:
    case ROUTINE_CYCLE:
    case ROUTINE_PERIOD_BEGINS:
    case ROUTINE_MARK:
    case ROUTINE_UNMARK:
    case ROUTINE_HOLD:
    case ROUTINE_OBSERVE:
    case ROUTINE_COUNT:
        break;
    }
}

static void report_statement_reads(struct ir_builder *b, const struct ir_stmt *stmt)
{
    switch ((enum ir_stmt_op)stmt->op) {
    case IR_STORE:
        report_operands(b, stmt->a, false);
        report_reads(b, stmt->b, true);
        break;
    case IR_COPY:
        report_operands(b, stmt->a, false);
        report_reads(b, stmt->c, false);
        report_load(b, stmt->b, stmt->c, true);
        break;
    case IR_CLEAR:
        report_operands(b, stmt->a, false);
        report_reads(b, stmt->b, false);
        break;
    case IR_SET:
    case IR_JUMP_IF:
    case IR_JUMP_UNLESS:
        report_reads(b, stmt->b, false);
        break;
    case IR_SWITCH:
    case IR_RETURN:
    case IR_CHECK:
        report_reads(b, stmt->a, false);
        break;
    case IR_CALL:
        report_arguments(b, stmt);
        break;
    case IR_ROUTINE:
        report_routine(b, stmt);
        break;
    case IR_LABEL:
    case IR_JUMP:
    case IR_LOOP_FLOOR:
    case IR_TICK:
        break;
    }
}

/* A routine that writes returns how many characters it wrote. */
static ir_ref size_written_by(struct ir_builder *b, const struct ir_stmt *routine)
{
    if (routine->a == IR_NONE)
        return IR_NONE;
    return ir_binary_const(b, OP_MUL, ir_register(b, routine->a),
                           routine->b == ROUTINE_WIDEN ? 2 : 1);
}

static void repeat_and_report_write(struct ir_builder *b, const struct ir_stmt *stmt)
{
    struct ir_write write;
    if (!ir_write_of(&write, b, stmt)) {
        ir_repeat(b, stmt);
        return;
    }
    ir_ref address = ir_freeze(b, ir_address(b, write.place));
    ir_ref size = ir_freeze(b, write.size);
    ir_repeat(b, stmt);
    report(b, EVENT_WRITE, address, stmt->op == IR_ROUTINE ? size_written_by(b, stmt) : size,
           ir_const(b, SCALAR_U64, write.kept));
}

static void observe(struct ir_builder *b, const struct ir_stmt *stmt, const void *context)
{
    const enum observing *observing = context;
    bool reports_call = *observing == OBSERVING_CALLS && stmt->op == IR_CALL;
    if (*observing == OBSERVING_READS)
        report_statement_reads(b, stmt);
    if (reports_call)
        report(b, EVENT_CALL, IR_NONE, ir_const(b, SCALAR_U32, stmt->site), IR_NONE);
    repeat_and_report_write(b, stmt);
    if (reports_call)
        report(b, EVENT_RETURN, IR_NONE, ir_const(b, SCALAR_U32, stmt->site), IR_NONE);
}

void ir_observing_variant(struct ir_module *out, struct arena *arena, const struct ir_module *in,
                          enum observing observing)
{
    ir_variant(out, arena, in, observe, &observing);
}
