/* Comparing short strings without a call of the routine. */
#include "arithmetic.h"
#include "words.h"

static struct value argument(struct translator *t, const struct ir_stmt *call, uint32_t number)
{
    return translate_expression(t, t->module->arguments.items[call->c + number]);
}

static struct address text_argument(struct translator *t, const struct ir_stmt *call,
                                    uint32_t number)
{
    struct address text = memory_address_of(t, t->module->arguments.items[call->c + number]);
    if (text.pointer)
        return text;
    return (struct address){memory_advance(t, t->image, argument(t, call, number)), 0};
}

static struct value smaller(struct emitter *e, struct value x, struct value y)
{
    return arithmetic_apply(e, OP_MIN, x.type, (struct value[]){x, y});
}

/* A number that orders as the text does: the bytes before the mask, the first one highest. */
static struct value sort_key(struct translator *t, struct address text, struct value past)
{
    struct value bytes = word_without(&t->e, emit_read(memory_variable(t, text, SCALAR_U64)), past);
    return emit_keep(&t->e,
                     arithmetic_apply(&t->e, OP_BYTE_SWAP, SCALAR_U64, (struct value[2]){bytes}));
}

static struct value order(struct emitter *e, struct value x, struct value y)
{
    struct value above = emit_cast(e, SCALAR_S32, emit_compare(e, GCC_JIT_COMPARISON_GT, x, y));
    struct value below = emit_cast(e, SCALAR_S32, emit_compare(e, GCC_JIT_COMPARISON_LT, x, y));
    return emit_binary(e, GCC_JIT_BINARY_OP_MINUS, above, below);
}

bool text_compare(struct translator *t, const struct ir_stmt *call)
{
    if (call->b != ROUTINE_TEXT_COMPARE || call->a == IR_NONE)
        return false;
    struct emitter *e = &t->e;
    gcc_jit_block *other = emit_new_block(e);
    gcc_jit_block *after = emit_new_block(e);
    struct value left_length = emit_keep(e, argument(t, call, 1));
    struct value right_length = emit_keep(e, argument(t, call, 3));
    struct value shorter = smaller(e, left_length, right_length);
    branch_unless_short(e, other, shorter);

    struct value past = word_past(e, shorter);
    struct value left = sort_key(t, text_argument(t, call, 0), past);
    struct value right = sort_key(t, text_argument(t, call, 2), past);
    struct value result =
        emit_choice(e, emit_compare(e, GCC_JIT_COMPARISON_EQ, left, right), EVEN_ODDS,
                    order(e, left_length, right_length), order(e, left, right));
    emit_assign(e, register_binding(t, call->a)->variable, result);
    emit_jump(e, after);
    emit_enter(e, other);
    call_routine(t, call);
    emit_enter(e, after);
    return true;
}
