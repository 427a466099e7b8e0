/* Remembering the lengths of strings, so that each is measured once and not at every use.
 *
 * A string has a variable for its length. As the code is written out, in order, two sets tell what
 * those variables are worth. A write takes out what it may overlap, and a label keeps what holds on
 * every way to it. A loop's head cannot wait for the ways back, so there nothing is certain: each
 * way back puts UNMEASURED into what the loop has spoilt, and a use looks for that. */
#include "base/literal.h"
#include "ir/statements.h"
#include "translate.h"

static const uint32_t UNMEASURED = UINT32_MAX;

/* The string's member of the sets, or 0 if it cannot have one. */
static uint64_t member_for(struct translator *t, struct reach characters)
{
    for (uint32_t i = 0; i < t->text_count; i++) {
        if (reach_is_same(t->texts[i].characters, characters))
            return UINT64_C(1) << i;
    }
    if (!characters.origin || t->text_count == COUNT_OF(t->texts))
        return 0;
    t->texts[t->text_count] = (struct noted_text){characters, emit_local(&t->e, SCALAR_U32)};
    return UINT64_C(1) << t->text_count++;
}

static struct variable length_of(const struct translator *t, uint64_t members)
{
    return t->texts[__builtin_ctzll(members)].length;
}

static uint64_t member_measured_by(struct translator *t, const struct ir_stmt *stmt)
{
    if (stmt->op != IR_ROUTINE || stmt->b != ROUTINE_TEXT_LENGTH || stmt->a == IR_NONE)
        return 0;
    const ir_ref *arguments = &t->module->arguments.items[stmt->c];
    const struct ir_expr *capacity = expr_at(t, arguments[1]);
    if (capacity->op != IR_CONST)
        return 0;
    return member_for(t, reach_of_address(t, arguments[0], capacity->bits));
}

static void learn(struct translator *t, uint64_t member, struct value length)
{
    if (member)
        emit_assign(&t->e, length_of(t, member), length);
    t->lengths.kept |= member;
    t->lengths.certain |= member;
}

static void forget(struct translator *t, struct reach written)
{
    for (uint32_t i = 0; i < t->text_count; i++) {
        if (reach_may_overlap(t->texts[i].characters, written))
            t->lengths.kept &= ~(UINT64_C(1) << i);
    }
    t->lengths.certain &= t->lengths.kept;
}

/* Makes the variables of those members say that they are not known, unless they are. */
static void keep(struct translator *t, uint64_t members)
{
    for (uint64_t rest = members & ~t->lengths.kept; rest; rest &= rest - 1)
        emit_assign(&t->e, length_of(t, rest), emit_constant(&t->e, SCALAR_U32, UNMEASURED));
    t->lengths.kept |= members;
}

bool lengths_recall(struct translator *t, const struct ir_stmt *call)
{
    uint64_t member = member_measured_by(t, call);
    if (!member)
        return false;
    struct emitter *e = &t->e;
    struct variable result = register_binding(t, call->a)->variable;
    gcc_jit_block *after = emit_new_block(e);
    if (t->lengths.kept & member)
        emit_assign(e, result, emit_read(length_of(t, member)));
    if (t->lengths.certain & member)
        emit_jump(e, after);
    else if (t->lengths.kept & member)
        emit_branch(e, after,
                    emit_compare_const(e, GCC_JIT_COMPARISON_NE, emit_read(result), UNMEASURED),
                    true, EVEN_ODDS);
    if (e->block)
        call_routine(t, call);
    emit_enter(e, after);
    learn(t, member, emit_read(result));
    return true;
}

/* Whether it may write anywhere. An inlined call has had its statements noted. */
static bool is_unbounded(const struct translator *t, const struct ir_stmt *stmt)
{
    if (stmt->op == IR_CALL)
        return t->plan->functions[stmt->b].uses_image && !t->plan->functions[stmt->b].inlined;
    return stmt->op == IR_ROUTINE && stmt->b != ROUTINE_TEXT_LENGTH &&
           stmt->b != ROUTINE_TEXT_COMPARE && stmt->b != ROUTINE_TEXT_FIND &&
           stmt->b != ROUTINE_READ_INTEGER && stmt->b != ROUTINE_READ_REAL &&
           stmt->b != ROUTINE_READ_LREAL;
}

void lengths_note(struct translator *t, const struct ir_stmt *stmt)
{
    if (ir_writes_place(stmt))
        forget(t, reach_of_access(t, stmt, expr_at(t, stmt->a)));
    else if (ir_writes_literal(stmt))
        forget(t, reach_of_address(t, t->module->arguments.items[stmt->c], LITERAL_SIZE));
    else if (is_unbounded(t, stmt))
        t->lengths = (struct lengths){0};

    if (stmt->op == IR_STORE && stmt->c != 0) {
        struct ir_place end = expr_at(t, stmt->c)->place;
        learn(t, member_for(t, reach_of_start(t, end, end.extent - 1)),
              translate_expression(t, end.index));
    }
}

void lengths_leave_for(struct translator *t, struct junction *junction)
{
    if (junction->is_passed) {
        keep(t, junction->lengths.kept);
    } else if (junction->is_sought) {
        junction->lengths.kept &= t->lengths.kept;
        junction->lengths.certain &= t->lengths.certain;
    } else {
        junction->lengths = t->lengths;
    }
    junction->is_sought = true;
}

void lengths_enter(struct translator *t, struct junction *junction)
{
    if (t->e.block)
        lengths_leave_for(t, junction);
    junction->is_passed = true;
    t->lengths = junction->lengths;
}

void lengths_enter_loop(struct translator *t, struct junction *head, uint32_t from, uint32_t to)
{
    for (uint32_t i = from; i <= to && t->e.block; i++)
        keep(t, member_measured_by(t, statement_at(t, i)));
    lengths_enter(t, head);
    t->lengths.certain = 0;
}
